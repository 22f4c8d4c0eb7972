//! Works out what shows of each colour once later marks have covered earlier ones.

use glam::Vec3;
use rinpa_core::Color;

use super::marks::{Mark, Through};
use crate::shapes::error::{Result, check_limit};
use crate::shapes::limits::{MAX_COLORS, MAX_PIECES};
use crate::shapes::region::Region;
use crate::shapes::solid::Coat;

/// What black becomes: the slate of thinned ink, on which outlines, shade and vines still show.
const INK: u32 = 0x5c6478;

/// A mark is left out if it is fainter than this share of the strongest, as a shadow or a gloss is.
const FAINT: f32 = 0.4;

/// Colours that do not overlap, in the order in which each was first painted.
#[derive(Default)]
struct Painting {
    colors: Vec<(Color, Region)>,
    covered: Region,
}

/// What shows on the page, less any background.
pub(super) fn coats(marks: Vec<Mark>, page: &Region, warnings: &mut Vec<String>) -> Result<Vec<Coat>> {
    let least = FAINT * strongest(&marks);
    let mut painting = Painting::of(&marks, least)?.within(page);
    // Shapes in the background's colour look like holes, so they go with it.
    if let [(background, _), _, ..] = painting.colors[..]
        && painting.covered.area() > 0.97 * page.area()
        && lowest_area(&marks, least)? > 0.97 * page.area()
    {
        warnings.push(format!("its background of {} is left out", name_of(background)));
        painting.colors.remove(0);
    }
    let coat = |(color, region)| Coat { name: name_of(color), color: lifted(color), region };
    Ok(painting.colors.into_iter().map(coat).collect())
}

fn strongest(marks: &[Mark]) -> f32 {
    let opacity = |mark: &Mark| match mark {
        Mark::Shape { opacity, .. } => *opacity,
        Mark::Stencilled { marks, .. } => strongest(marks),
    };
    marks.iter().map(opacity).fold(0.0, f32::max)
}

/// Of the first shape that is painted.
fn lowest_area(marks: &[Mark], least: f32) -> Result<f64> {
    for mark in marks {
        let area = match mark {
            Mark::Shape { .. } => Painting::of(std::slice::from_ref(mark), least)?.covered.area(),
            Mark::Stencilled { marks, .. } => lowest_area(marks, least)?,
        };
        if area > 0.0 {
            return Ok(area);
        }
    }
    Ok(0.0)
}

fn name_of(color: Color) -> String {
    let [red, green, blue] = color.to_srgb8();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Colours darker than ink are brought up towards it, and keep their hue.
fn lifted(color: Color) -> Color {
    let (own, ink) = (color.linear(), Color::hex(INK).linear());
    Color::from_linear(own + ink * (1.0 - own.max_element() / ink.max_element()).max(0.0))
}

impl Painting {
    /// Halving keeps each outline in few overlays, however many marks there are.
    fn of(marks: &[Mark], least: f32) -> Result<Self> {
        match marks {
            [Mark::Shape { rings, rule, color, opacity }] if *opacity > least => {
                let covered = Region::within(rings, *rule);
                Ok(Self { colors: vec![(*color, covered.clone())], covered })
            }
            [Mark::Stencilled { marks, stencil, lets_through }] => {
                let stencil = Self::of(stencil, FAINT * strongest(stencil))?;
                let is_light = |color: Color| color.linear().dot(Vec3::new(0.21, 0.72, 0.07)) > 0.2;
                let open = stencil
                    .colors
                    .iter()
                    .filter(|(color, _)| *lets_through == Through::Any || is_light(*color));
                Ok(Self::of(marks, least)?.within(&Region::union(open.map(|(_, region)| region))))
            }
            [] | [_] => Ok(Self::default()),
            _ => {
                let (lower, upper) = marks.split_at(marks.len() / 2);
                Self::of(lower, least)?.under(Self::of(upper, least)?)
            }
        }
    }

    fn within(self, window: &Region) -> Self {
        let colors = self.colors.into_iter().map(|(color, region)| (color, region.intersection(window)));
        let colors = colors.filter(|(_, region)| !region.is_empty()).collect();
        Self { colors, covered: self.covered.intersection(window) }
    }

    fn under(self, upper: Self) -> Result<Self> {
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
        check_limit(colors.len() as u64, MAX_COLORS, "colours")?;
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
