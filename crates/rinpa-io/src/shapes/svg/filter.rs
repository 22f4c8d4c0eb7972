//! The filters that only change colours. Illustrator makes its opacity masks with them.

use filtra_types::{ColorInterpolation, ColorMatrix, Flood, Input, Node, Primitive};
use glam::{Vec3, Vec4};
use rinpa_core::{Color, srgb_from_linear};
use usvg::Group;
use usvg::filter::Filter;

use super::marks::Mark;
use crate::shapes::solid::color_of;

/// Recolours the marks, and returns the colour of any flood that is laid behind them. Other filters, such
/// as shadows and blurs, change nothing.
pub(super) fn apply(filter: &Filter, marks: &mut [Mark]) -> Option<Color> {
    let is_plain = |node: &Node<Group>| {
        matches!(node.primitive, Primitive::ColorMatrix(_) | Primitive::Flood(_) | Primitive::Blend(_))
            && !node.inputs.contains(&Input::SourceAlpha)
    };
    if !filter.nodes().iter().all(is_plain) {
        return None;
    }
    let (mut flood, mut behind) = (None, None);
    for node in filter.nodes() {
        match &node.primitive {
            Primitive::ColorMatrix(ColorMatrix::Matrix(rows)) => {
                recolor(marks, rows, node.color_interpolation == ColorInterpolation::LinearRgb);
            }
            Primitive::Flood(Flood { color, opacity }) => {
                flood =
                    (color.a * opacity > 0.5).then(|| color_of(255.0 * Vec3::new(color.r, color.g, color.b)));
            }
            Primitive::Blend(_) => behind = flood,
            _ => {}
        }
    }
    behind
}

fn recolor(marks: &mut [Mark], rows: &[f32], is_linear: bool) {
    for mark in marks {
        match mark {
            Mark::Stencilled { marks, .. } => recolor(marks, rows, is_linear),
            Mark::Shape { paint, .. } => {
                let own =
                    if is_linear { paint.color.linear() } else { paint.color.linear().map(srgb_from_linear) };
                let row = |row: &[f32]| Vec4::from_slice(row).dot(own.extend(paint.opacity)) + row[4];
                let new = Vec4::from([0, 1, 2, 3].map(|index| row(&rows[5 * index..])))
                    .clamp(Vec4::ZERO, Vec4::ONE);
                let encoded: Vec3 =
                    if is_linear { new.truncate().map(srgb_from_linear) } else { new.truncate() };
                (paint.color, paint.opacity) = (color_of(255.0 * encoded), new.w);
            }
        }
    }
}
