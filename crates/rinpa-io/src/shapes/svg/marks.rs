//! Lists an SVG's fills and strokes as outlines, in the order they are painted.

use glam::{Vec3, Vec4};
use i_overlay::core::fill_rule::FillRule;
use rinpa_core::Color;
use usvg::tiny_skia_path::{Path, PathBuilder, PathStroker, StrokeDash};
use usvg::{BlendMode, ClipPath, Group, Mask, MaskType, Node, Paint, PaintOrder, Stop, Stroke, Transform};

use super::filter;
use crate::shapes::crossings;
use crate::shapes::error::Result;
use crate::shapes::grid::{Grid, Ring};
use crate::shapes::solid::color_of;

pub(super) enum Mark {
    Shape {
        rings: Vec<Ring>,
        rule: FillRule,
        paint: FlatPaint,
    },
    /// Marks that show only through a stencil.
    Stencilled {
        marks: Vec<Mark>,
        stencil: Vec<Mark>,
        lets_through: Through,
    },
}

#[derive(Clone, Copy)]
pub(super) struct FlatPaint {
    pub color: Color,
    pub opacity: f32,
    /// It fades out, or has a blend mode, as a gloss or a shading does. It never recolours what is beneath it.
    pub is_shading: bool,
}

/// Which parts of a stencil are open.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Through {
    Any,
    Light,
}

pub(super) struct Tracer<'a> {
    grid: &'a mut Grid,
}

impl<'a> Tracer<'a> {
    pub fn new(grid: &'a mut Grid) -> Self {
        Self { grid }
    }

    pub fn marks(mut self, root: &Group, transform: Transform) -> Result<Vec<Mark>> {
        let marks = self.group(root, transform, 1.0)?;
        let mut rings = Vec::new();
        gather_rings(&marks, &mut rings);
        crossings::check(rings)?;
        Ok(marks)
    }

    fn group(&mut self, group: &Group, transform: Transform, opacity: f32) -> Result<Vec<Mark>> {
        let (transform, opacity) = (transform.pre_concat(group.transform()), opacity * group.opacity().get());
        let mut marks = Vec::new();
        for node in group.children() {
            match node {
                Node::Group(inner) => marks.extend(self.group(inner, transform, opacity)?),
                Node::Text(text) => marks.extend(self.group(text.flattened(), transform, opacity)?),
                Node::Path(path) if path.is_visible() => marks.extend(self.path(path, transform, opacity)?),
                _ => {}
            }
        }
        for filter in group.filters() {
            if let Some(color) = filter::apply(filter, &mut marks) {
                let rings = self.grid.rings(&PathBuilder::from_rect(filter.rect().to_rect()), transform)?;
                let paint = FlatPaint { opacity, ..FlatPaint::solid(color) };
                marks.insert(0, Mark::Shape { rings, rule: FillRule::NonZero, paint });
            }
        }
        if group.blend_mode() != BlendMode::Normal {
            for_each_paint(&mut marks, &mut |paint| paint.is_shading = true);
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            marks = self.clipped(marks, clip, transform)?;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            marks = self.masked(marks, mask, transform)?;
        }
        Ok(marks)
    }

    fn clipped(&mut self, marks: Vec<Mark>, clip: &ClipPath, transform: Transform) -> Result<Vec<Mark>> {
        let stencil = self.group(clip.root(), transform.pre_concat(clip.transform()), 1.0)?;
        Ok(vec![Mark::Stencilled { marks, stencil, lets_through: Through::Any }])
    }

    fn masked(&mut self, marks: Vec<Mark>, mask: &Mask, transform: Transform) -> Result<Vec<Mark>> {
        let lets_through = if mask.kind() == MaskType::Luminance { Through::Light } else { Through::Any };
        Ok(vec![Mark::Stencilled { marks, stencil: self.group(mask.root(), transform, 1.0)?, lets_through }])
    }

    fn path(&mut self, path: &usvg::Path, transform: Transform, opacity: f32) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        if let Some(fill) = path.fill() {
            let rule =
                if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
            let rings = self.grid.rings(path.data(), transform)?;
            marks.extend(shape(rings, rule, fill.paint(), opacity * fill.opacity().get()));
        }
        if let Some(stroke) = path.stroke()
            && let Some(outline) = self.outline(path.data(), stroke, transform)?
        {
            let rings = self.grid.rings(&outline, transform)?;
            marks.extend(shape(rings, FillRule::NonZero, stroke.paint(), opacity * stroke.opacity().get()));
        }
        if path.paint_order() == PaintOrder::StrokeAndFill {
            marks.reverse();
        }
        Ok(marks)
    }

    fn outline(&self, path: &Path, stroke: &Stroke, transform: Transform) -> Result<Option<Path>> {
        // The stroker is true to a quarter of a pixel.
        let pixels = 0.25 * self.grid.scale / self.grid.tolerance;
        let resolution = PathStroker::compute_resolution_scale(&transform) * pixels as f32;
        self.grid.expect(path.len() as u64)?;
        let mut dashed = None;
        if let Some(dashes) = stroke.dasharray() {
            let length: f32 = path.points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            self.grid.expect((2.0 * length * dashes.len() as f32 / dashes.iter().sum::<f32>()) as u64)?;
            dashed = StrokeDash::new(dashes.into(), stroke.dashoffset())
                .and_then(|dash| path.dash(&dash, resolution));
        }
        Ok(dashed.as_ref().unwrap_or(path).stroke(&stroke.to_tiny_skia(), resolution))
    }
}

fn gather_rings<'a>(marks: &'a [Mark], all: &mut Vec<&'a Ring>) {
    for mark in marks {
        match mark {
            Mark::Shape { rings, .. } => all.extend(rings),
            Mark::Stencilled { marks, stencil, .. } => {
                [marks, stencil].iter().for_each(|inner| gather_rings(inner, all))
            }
        }
    }
}

fn shape(rings: Vec<Ring>, rule: FillRule, paint: &Paint, opacity: f32) -> Option<Mark> {
    let own = flat(paint)?;
    Some(Mark::Shape { rings, rule, paint: FlatPaint { opacity: opacity * own.opacity, ..own } })
}

/// Every shape's paint, but for those of stencils.
pub(super) fn for_each_paint(marks: &mut [Mark], visit: &mut dyn FnMut(&mut FlatPaint)) {
    for mark in marks {
        match mark {
            Mark::Shape { paint, .. } => visit(paint),
            Mark::Stencilled { marks, .. } => for_each_paint(marks, visit),
        }
    }
}

impl FlatPaint {
    fn solid(color: Color) -> Self {
        Self { color, opacity: 1.0, is_shading: false }
    }
}

/// `None` for a pattern with no shapes, such as a bitmap's.
fn flat(paint: &Paint) -> Option<FlatPaint> {
    match paint {
        Paint::Color(color) => Some(FlatPaint::solid(color_of(levels(*color)))),
        Paint::LinearGradient(gradient) => mean(gradient.stops()),
        Paint::RadialGradient(gradient) => mean(gradient.stops()),
        Paint::Pattern(pattern) => first_paint(pattern.root()),
    }
}

fn first_paint(group: &Group) -> Option<FlatPaint> {
    group.children().iter().find_map(|node| match node {
        Node::Group(inner) => first_paint(inner),
        Node::Path(path) => flat(path.fill().map(usvg::Fill::paint).or(path.stroke().map(Stroke::paint))?),
        _ => None,
    })
}

/// Each stop counts for the part of the gradient that is nearest to it. They mix in sRGB, as SVG's do.
fn mean(stops: &[Stop]) -> Option<FlatPaint> {
    let mut sum = Vec4::ZERO;
    for (index, stop) in stops.iter().enumerate() {
        let halfway = |other: &Stop| stop.offset().get().midpoint(other.offset().get());
        let share = stops.get(index + 1).map_or(1.0, halfway) - stops[..index].last().map_or(0.0, halfway);
        sum += levels(stop.color()).extend(1.0) * share * stop.opacity().get();
    }
    let is_shading = stops.iter().any(|stop| stop.opacity().get() < 0.5 * sum.w);
    (sum.w > 0.0).then(|| FlatPaint { color: color_of(sum.truncate() / sum.w), opacity: sum.w, is_shading })
}

pub(super) fn levels(color: usvg::Color) -> Vec3 {
    Vec3::from([color.red, color.green, color.blue].map(f32::from))
}
