//! Works out what shows of each colour once later marks have covered earlier ones.

use std::collections::BTreeMap;

use glam::Vec3;
use rinpa_core::Color;

use super::marks::{FlatPaint, Mark, Through, for_each_paint};
use crate::shapes::error::{Result, check_limit};
use crate::shapes::limits::{MAX_COLORS, MAX_PIECES};
use crate::shapes::region::Region;
use crate::shapes::solid::{Fill, background_warning, color_of};

/// A mark is left out if it is fainter than this share of the strongest, as a shadow or a gloss is.
const FAINT: f32 = 0.4;

/// From this share, it covers what is beneath it.
const SOLID: f32 = 0.95;

/// Each glaze is cut against all that is beneath it, so past this many they cover it instead.
const MOST_GLAZES: usize = 48;

/// Colours that do not overlap, in the order in which each was first painted.
#[derive(Default)]
struct Painting {
    colors: Vec<(Color, Region)>,
    covered: Region,
}

enum Layer {
    Opaque(Painting),
    /// Paint that what is beneath shows through.
    Glaze(FlatPaint, Region),
}

/// What shows on the page. White paper is set aside unless `keep_all`; a coloured or rounded tile is the logo's own.
pub(super) fn fills(
    mut marks: Vec<Mark>,
    page: &Region,
    keep_all: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<Fill>> {
    merge_near_colors(&mut marks);
    let fills_page = lowest_area(&marks, page) > 0.995 * page.area();
    let mut painting = Painting::of(&mut marks)?.within(page);
    // Shapes in the background's colour look like holes, so they go with it.
    if let [(background, _), _, ..] = painting.colors[..]
        && fills_page
        && !keep_all
        && levels(background).min_element() >= 240.0
    {
        warnings.push(background_warning(background));
        painting.colors.remove(0);
    }
    Ok(painting.colors.into_iter().map(|(color, region)| Fill::of_color(color, region)).collect())
}

fn levels(color: Color) -> Vec3 {
    Vec3::from(color.to_srgb8().map(f32::from))
}

/// Leaves at most [`MAX_COLORS`], by giving each cell of an ever coarser grid the first colour that falls in it.
fn merge_near_colors(marks: &mut [Mark]) {
    for step in [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48] {
        let cell = |paint: &FlatPaint| paint.color.to_srgb8().map(|level| level / step);
        let mut first_in_cell = BTreeMap::new();
        for_each_paint(marks, &mut |paint| _ = first_in_cell.entry(cell(paint)).or_insert(paint.color));
        if first_in_cell.len() <= MAX_COLORS {
            return for_each_paint(marks, &mut |paint| paint.color = first_in_cell[&cell(paint)]);
        }
    }
}

/// Of the first shape that is painted, on the page.
fn lowest_area(marks: &[Mark], page: &Region) -> f64 {
    let area = |mark: &Mark| match mark {
        Mark::Shape { rings, rule, paint } if paint.opacity > FAINT => {
            Region::within(rings, *rule).intersection(page).area()
        }
        Mark::Shape { .. } => 0.0,
        Mark::Stencilled { marks, .. } => lowest_area(marks, page),
    };
    marks.iter().map(area).find(|&area| area > 0.0).unwrap_or(0.0)
}

fn layers(marks: &mut [Mark]) -> Result<Vec<Layer>> {
    let mut layers = Vec::new();
    for mark in marks {
        match mark {
            Mark::Shape { paint, .. } if paint.opacity <= FAINT => {}
            Mark::Shape { rings, rule, paint } => {
                let covered = Region::within(rings, *rule);
                layers.push(match paint.opacity < SOLID || paint.is_shading {
                    true => Layer::Glaze(*paint, covered),
                    false => {
                        Layer::Opaque(Painting { colors: vec![(paint.color, covered.clone())], covered })
                    }
                });
            }
            Mark::Stencilled { marks, stencil, lets_through } => {
                merge_near_colors(stencil);
                let is_light = |color: Color| color.linear().dot(Vec3::new(0.21, 0.72, 0.07)) > 0.2;
                let stencil = Painting::of(stencil)?;
                let open = stencil
                    .colors
                    .iter()
                    .filter(|(color, _)| *lets_through == Through::Any || is_light(*color));
                let window = Region::union(open.map(|(_, region)| region));
                layers.extend(self::layers(marks)?.into_iter().map(|layer| match layer {
                    Layer::Opaque(painting) => Layer::Opaque(painting.within(&window)),
                    Layer::Glaze(paint, region) => Layer::Glaze(paint, region.intersection(&window)),
                }));
            }
        }
    }
    let (mut merged, mut run) = (Vec::new(), Vec::new());
    for layer in layers {
        match layer {
            Layer::Opaque(painting) => run.push(painting),
            glaze => merged.extend([Layer::Opaque(Painting::stack(std::mem::take(&mut run))?), glaze]),
        }
    }
    merged.push(Layer::Opaque(Painting::stack(run)?));
    merged.retain(|layer| !matches!(layer, Layer::Opaque(painting) if painting.colors.is_empty()));
    Ok(merged)
}

impl Painting {
    fn of(marks: &mut [Mark]) -> Result<Self> {
        let (mut strongest, mut glazes) = (f32::MIN_POSITIVE, 0);
        for_each_paint(marks, &mut |paint| strongest = strongest.max(paint.opacity));
        for_each_paint(marks, &mut |paint| {
            paint.opacity /= strongest;
            if paint.opacity > FAINT && (paint.opacity < SOLID || paint.is_shading) {
                glazes += 1;
                if glazes > MOST_GLAZES {
                    (paint.opacity, paint.is_shading) = (f32::from(u8::from(!paint.is_shading)), false);
                }
            }
        });
        layers(marks)?.into_iter().try_fold(Self::default(), |lower, layer| match layer {
            Layer::Opaque(upper) => lower.under(upper),
            Layer::Glaze(paint, region) => lower.glazed(paint, region),
        })
    }

    /// Lowest first. Halving keeps each outline in few overlays, however many there are.
    fn stack(mut paintings: Vec<Self>) -> Result<Self> {
        if paintings.len() <= 1 {
            return Ok(paintings.pop().unwrap_or_default());
        }
        let upper = paintings.split_off(paintings.len() / 2);
        Self::stack(paintings)?.under(Self::stack(upper)?)
    }

    /// Flat paint mixes with each colour beneath it, and with the white of the page where there is none.
    fn glazed(self, paint: FlatPaint, region: Region) -> Result<Self> {
        let mixed = |beneath: Vec3| color_of(beneath.lerp(levels(paint.color), paint.opacity));
        let on_page = if paint.is_shading { paint.color } else { mixed(Vec3::splat(255.0)) };
        let mut patches = vec![(on_page, region.clone().without(&self.covered))];
        if !paint.is_shading && self.colors.len() < MAX_COLORS / 2 {
            patches.extend(
                self.colors
                    .iter()
                    .map(|(color, own)| (mixed(levels(*color)), region.clone().intersection(own))),
            );
        }
        patches.retain(|(_, region)| !region.is_empty());
        let patch =
            |(color, covered): (Color, Region)| Self { colors: vec![(color, covered.clone())], covered };
        self.under(Self::stack(patches.into_iter().map(patch).collect())?)
    }

    fn within(self, window: &Region) -> Self {
        let colors = self.colors.into_iter().map(|(color, region)| (color, region.intersection(window)));
        let colors = colors.filter(|(_, region)| !region.is_empty()).collect();
        Self { colors, covered: self.covered.intersection(window) }
    }

    fn under(self, upper: Self) -> Result<Self> {
        if self.colors.is_empty() {
            return Ok(upper);
        }
        let mut colors = self.colors;
        for (color, region) in &mut colors {
            let same = upper.colors.iter().find(|(other, _)| other == color).map(|(_, region)| region);
            // Joined first and then cut by the other colours, or rounding would leave a seam.
            *region = match same {
                Some(same) => {
                    let others = upper.colors.iter().filter(|(other, _)| other != color);
                    let others = Region(others.flat_map(|(_, region)| region.0.iter().cloned()).collect());
                    Region::union([&*region, same]).without(&others)
                }
                None => std::mem::take(region).without(&upper.covered),
            };
        }
        for (color, region) in upper.colors {
            if colors.iter().all(|(own, _)| *own != color) {
                colors.push((color, region));
            }
        }
        colors.retain(|(_, region)| !region.is_empty());
        // Now, since painting the rest would take seconds.
        check_limit(
            colors.iter().map(|(_, region)| region.0.len() as u64).sum(),
            MAX_PIECES,
            "separate pieces",
        )?;
        let covered = match &colors[..] {
            [(_, only)] => only.clone(),
            _ => Region::union([&self.covered, &upper.covered]),
        };
        Ok(Self { colors, covered })
    }
}
