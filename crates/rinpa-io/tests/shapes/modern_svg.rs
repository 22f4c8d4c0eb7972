//! SVG as Figma, Illustrator and draw.io write it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rinpa_core::model::Model;
use rinpa_io::shapes::read_svg;

use crate::common::mutate::{config, edited, edits};
use crate::shapes::svg::{page, read};
use crate::shapes::{area, unbevelled};

/// Each part's name and area.
pub fn parts(model: &Model) -> Vec<(&str, i32)> {
    let mut areas = BTreeMap::<_, f64>::new();
    model.meshes.iter().for_each(|mesh| *areas.entry(mesh.name.as_str()).or_default() += area([mesh]));
    areas.into_iter().map(|(name, area)| (name, area.round() as i32)).collect()
}

fn square(attributes: &str) -> String {
    format!("<rect x='10' y='10' width='40' height='40' {attributes}/>")
}

#[test]
fn colours_are_those_that_a_browser_shows_on_a_light_page() {
    for body in [
        square("style='fill:#ff0000;fill:color(display-p3 0.9 0.2 0.1);'"),
        square("fill='color(srgb 1 0 0)'"),
        square("fill='oklch(0.628 0.2577 29.23)'"),
        square("fill='rgb(255 0 0 / 100%)'"),
        square("style='fill: light-dark(rgb(255, 0, 0), rgb(9, 9, 9));'"),
        square("style='fill: var(--unset, light-dark(red, blue))'"),
        format!("<style>:root {{ --brand: #f00 }} rect {{ fill: var(--brand) }}</style>{}", square("")),
    ] {
        assert_eq!(parts(&read(&body).model), [("#ff0000", 1600)], "{body}");
    }
}

#[test]
fn shading_leaves_the_colour_beneath_and_flat_translucent_paint_mixes_with_it() {
    let orange = square("fill='#f08020'");
    let fade = "<linearGradient id='g'><stop stop-opacity='0'/><stop offset='1'/></linearGradient>";
    for over in [
        format!("{fade}{}", square("fill='url(#g)'")),
        square("style='mix-blend-mode:soft-light'"),
        square("opacity='0.2'"),
    ] {
        assert_eq!(parts(&read(&format!("{orange}{over}")).model), [("#f08020", 1600)], "{over}");
    }
    let half = "<rect x='30' y='10' width='40' height='40' opacity='0.5'/>";
    assert_eq!(
        parts(&read(&format!("{orange}{half}")).model),
        [("#784010", 800), ("#808080", 800), ("#f08020", 800)]
    );
}

#[test]
fn a_filter_may_invert_a_mask_or_flood_it() {
    let invert = "<feColorMatrix values='-1 0 0 0 1 0 -1 0 0 1 0 0 -1 0 1 0 0 0 1 0'/>";
    let flood = "<feFlood flood-color='#fff' result='back'/><feBlend in='SourceGraphic' in2='back'/>";
    for (primitives, wanted) in [(invert, 400), (flood, 1200)] {
        let filter = format!(
            "<filter id='f' filterUnits='userSpaceOnUse' x='0' y='0' width='100' height='100'>{primitives}</filter>"
        );
        let mask = "<mask id='m'><g filter='url(#f)'><rect width='30' height='30'/></g></mask>";
        assert_eq!(
            parts(&read(&format!("{filter}{mask}{}", square("mask='url(#m)'"))).model),
            [("#000000", wanted)]
        );
    }
}

#[test]
fn a_coloured_or_rounded_tile_is_kept_and_white_paper_if_asked_for() {
    for (tile, keep_all) in [("fill='#f7df1e'", false), ("fill='#fff' rx='18'", false), ("fill='#fff'", true)]
    {
        let file = page(&format!("<rect width='100' height='100' {tile}/>{}", square("")));
        let loaded = read_svg(file.as_bytes(), &unbevelled(), keep_all, None).unwrap();
        assert!(parts(&loaded.model).len() == 2 && loaded.warnings.is_empty(), "{tile}");
    }
}

#[test]
fn the_notice_that_draw_io_adds_for_old_viewers_is_no_part_of_it() {
    let notice = "<switch><g requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'/><a><text y='90'>Text is not SVG</text></a></switch>";
    assert_eq!(read(&format!("{}{notice}", square(""))).warnings, [""; 0]);
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn fuzz_the_styles(edits in edits()) {
        let css = edited(b"--a:var(--b,red);--b:var(--a);fill:#f00;fill:color(display-p3 1 0 0);stroke:light-dark(var(--a),lab(1 2 3))", &edits);
        let css = String::from_utf8_lossy(&css);
        let file = page(&format!("<style>rect {{ {css} }}</style>{}", square(&format!("style='{css}'"))));
        if let Ok(loaded) = read_svg(file.as_bytes(), &unbevelled(), false, None) {
            crate::common::assert_sound(loaded.model);
        }
    }
}
