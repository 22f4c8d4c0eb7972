//! Finds the best file that is no larger than a size.
//!
//! Qualities form a ladder, on which each rung gives up one thing more than the last. What compression and textures take is
//! known only afterwards, so rungs are built and measured, by bisection.

use super::quality::Quality;
use super::{Detail, ExportError, Glb};

/// Each of the last rungs keeps this share of the foliage of the one before, down to a sixteenth.
const THINNING: f32 = 0.84;
const THINNING_RUNGS: usize = 16;

fn ladder(detail: Detail) -> Vec<Quality> {
    let steps: [fn(&mut Quality); 16] = [
        |quality| quality.is_compact = true,
        |quality| quality.detail = quality.detail.min(Detail::Medium),
        |quality| quality.texture_side = Some(2048),
        |quality| quality.detail = quality.detail.min(Detail::Low),
        |quality| quality.mesh_error = Some(0.0007),
        |quality| quality.detail = Detail::Lowest,
        |quality| quality.texture_side = Some(1024),
        |quality| quality.mesh_error = Some(0.002),
        |quality| quality.wood = 0.6,
        |quality| quality.cards_beyond = 150,
        |quality| quality.wood = 0.3,
        |quality| quality.texture_side = Some(512),
        |quality| quality.mesh_error = Some(0.005),
        |quality| quality.wood = 0.1,
        |quality| quality.cards_beyond = 0,
        |quality| quality.texture_side = Some(256),
    ];
    let thin: fn(&mut Quality) = |quality| quality.foliage *= THINNING;
    let mut quality = Quality::full(detail);
    let mut rungs = vec![quality];
    for step in steps.into_iter().chain([thin; THINNING_RUNGS]) {
        step(&mut quality);
        rungs.push(quality);
    }
    rungs.dedup();
    rungs
}

/// `build` makes the file at one quality, and refuses one whose estimate is above so many bytes.
pub fn fit(
    max_size: u64,
    detail: Detail,
    mut build: impl FnMut(Quality, u64) -> Result<Glb, ExportError>,
) -> Result<Glb, ExportError> {
    // An estimate knows nothing of hidden wood or compression, so only a file far too large goes unbuilt.
    let hopeless = max_size.saturating_mul(30).max(64 << 20);
    let (rungs, fits) = (ladder(detail), |glb: &Glb| glb.size() <= max_size);
    if let Some(glb) = build(rungs[0], hopeless).ok().filter(fits) {
        return Ok(glb);
    }
    let (mut too_large, mut small_enough) = (0, rungs.len() - 1);
    let mut best = build(rungs[small_enough], u64::MAX)?;
    if !fits(&best) {
        return Err(ExportError::CannotFit { max_size, smallest: best.size(), largest: best.largest });
    }
    while too_large + 1 < small_enough {
        let middle = usize::midpoint(too_large, small_enough);
        match build(rungs[middle], hopeless).ok().filter(fits) {
            Some(glb) => (best, small_enough) = (glb, middle),
            None => too_large = middle,
        }
    }

    // One rung may save far more than was needed. The room that it leaves buys back what earlier ones gave up.
    let restorations: [fn(&mut Quality, Quality); 4] = [
        |quality, full| quality.wood = full.wood,
        |quality, full| quality.texture_side = full.texture_side,
        |quality, full| quality.mesh_error = full.mesh_error,
        |quality, full| quality.detail = full.detail,
    ];
    let mut quality = rungs[small_enough];
    for restore in restorations {
        let mut better = quality;
        restore(&mut better, rungs[0]);
        if best.size() < max_size / 5 * 4
            && better != quality
            && !rungs.contains(&better)
            && let Some(glb) = build(better, hopeless).ok().filter(fits)
        {
            (best, quality) = (glb, better);
        }
    }
    Ok(best)
}
