//! An SVG, to a model.

mod filter;
mod fonts;
mod guard;
mod marks;
mod modern;
mod paint;
mod source;

use std::sync::atomic::{AtomicBool, Ordering};

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use rinpa_core::Extrusion;
use rinpa_core::model::Model;
use usvg::roxmltree::Document;
use usvg::{ImageHrefResolver, Options, Resolvers, Transform, Tree};

use self::fonts::SvgFonts;
use self::marks::Tracer;
use super::error::Result;
use super::grid::Grid;
use super::region::Region;
use super::solid::extrude;
use super::{InstalledFonts, ShapeError};
use crate::Loaded;
use crate::contain::contained;

/// A marker is copied to every point of a path, which no count of elements would foresee.
const NO_MARKERS: &str = "* { marker: none !important }";

/// Reads an SVG or SVGZ file, and no other that it names. Its text is set in the `installed` fonts.
/// The model is measured in pixels, with the top left of the page at the origin. `keep_all` keeps a white background.
pub fn read_svg(
    bytes: &[u8],
    extrusion: &Extrusion,
    keep_all: bool,
    installed: Option<&dyn InstalledFonts>,
) -> Result<Loaded> {
    let text = source::decode(bytes)?;
    let document = guard::parse(&text)?;
    let rewritten = modern::rewritten(&document);
    let document = rewritten.as_deref().map_or(Ok(document), guard::parse)?;
    let (fonts, has_bitmap) = (SvgFonts::new(installed), AtomicBool::new(false));
    let tree = convert(&document, &fonts, &has_bitmap)?;
    let has_bitmap = has_bitmap.into_inner();

    let mut warnings = fonts.warnings();
    let lacks_fonts = !warnings.is_empty();
    let model = trace(&tree, extrusion, keep_all, &mut warnings).map_err(|error| match error {
        ShapeError::NoShapes if has_bitmap => ShapeError::OnlyBitmap,
        ShapeError::NoShapes if lacks_fonts => ShapeError::OnlyText,
        error => error,
    })?;
    if has_bitmap {
        warnings.push("its bitmaps and linked pictures are left out; trace them to paths".into());
    }
    if document.descendants().any(|node| node.has_tag_name("marker")) {
        warnings.push("its markers are left out; convert the strokes that have them to paths".into());
    }
    Ok(Loaded { model, clips: Vec::new(), warnings })
}

fn convert(document: &Document, fonts: &SvgFonts, has_bitmap: &AtomicBool) -> Result<Tree> {
    let refuse = || {
        has_bitmap.store(true, Ordering::Relaxed);
        None
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| refuse()),
        resolve_string: Box::new(|_, _, _| refuse()),
    };
    let options =
        Options { font_family: "serif".into(), style_sheet: Some(NO_MARKERS.into()), ..Options::default() };
    let resolvers = Resolvers { image_href, font: fonts };
    contained("SVG", || Ok(Tree::from_xmltree(document, &options, &resolvers)))
        .map_err(|_| ShapeError::NotSvg("it could not be laid out".into()))?
        .map_err(|error| ShapeError::NotSvg(error.to_string()))
}

fn trace(tree: &Tree, extrusion: &Extrusion, keep_all: bool, warnings: &mut Vec<String>) -> Result<Model> {
    let upright = |x: f32, y: f32| DVec2::new(x.into(), (-y).into());
    let (width, height) = (tree.size().width(), tree.size().height());
    let drawn = tree.root().abs_stroke_bounding_box().ok_or(ShapeError::NoShapes)?;
    let (left, right) = (drawn.left().max(0.0), drawn.right().min(width));
    let (top, bottom) = (drawn.top().max(0.0), drawn.bottom().min(height));
    let mut grid = Grid::round([upright(left, top), upright(right, bottom)])
        .filter(|_| left < right && top < bottom)
        .ok_or(ShapeError::NoShapes)?;
    let corners = [upright(0.0, 0.0), upright(width, 0.0), upright(width, height), upright(0.0, height)];
    let page = Region::within(&[grid.polygon(corners)?], FillRule::NonZero);

    let marks = Tracer::new(&mut grid).marks(tree.root(), Transform::from_scale(1.0, -1.0))?;
    extrude(&paint::fills(marks, &page, keep_all, warnings)?, &grid, extrusion)
}
