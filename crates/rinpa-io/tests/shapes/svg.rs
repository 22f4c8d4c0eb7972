//! SVGs, by the areas that they are known to cover.

use std::f64::consts::PI;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use glam::DVec2;
use rinpa_core::{Color, Extrusion};
use rinpa_io::Loaded;
use rinpa_io::shapes::read_svg;

use crate::shapes::{area, assert_near, assert_solid, corners, unbevelled};

const SQUARE: &str = "<rect x='10' y='10' width='40' height='40'/>";

pub fn page(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

#[track_caller]
pub fn read(body: &str) -> Loaded {
    read_svg(page(body).as_bytes(), &unbevelled(), false, None)
        .unwrap_or_else(|error| panic!("{body}: {error}"))
}

#[test]
fn a_solid_covers_what_its_drawing_does() {
    let nested = "d='M10 10h40v40h-40z M20 20h20v20h-20z'";
    for (body, wanted) in [
        (SQUARE.into(), 1600.0),
        ("<circle cx='50' cy='50' r='30'/>".into(), PI * 900.0),
        ("<circle cx='50' cy='50' r='30' fill='none' stroke='red' stroke-width='4'/>".into(), PI * 240.0),
        ("<path d='M10 50h80' stroke='red' stroke-width='4' stroke-dasharray='10'/>".into(), 160.0),
        (format!("<path {nested}/>"), 1600.0),
        (format!("<path {nested} fill-rule='evenodd'/>"), 1200.0),
        (format!("<g transform='translate(90 5) rotate(10) scale(-1 0.5)'>{SQUARE}</g>"), 800.0),
        (format!("<g id='a'>{SQUARE}</g><use href='#a' x='20'/>"), 2400.0),
        (format!("<g transform='translate(70)'>{SQUARE}</g>"), 800.0),
        (
            format!(
                "<clipPath id='c'><rect width='30' height='30'/></clipPath><g clip-path='url(#c)'>{SQUARE}</g>"
            ),
            400.0,
        ),
        (
            format!(
                "<mask id='m'><rect width='99' height='99' fill='#fff'/><rect width='30' height='30'/></mask><g mask='url(#m)'>{SQUARE}</g>"
            ),
            1200.0,
        ),
        (format!("<style>circle {{ display: none }}</style><circle r='90'/>{SQUARE}"), 1600.0),
        (format!("<circle r='90' opacity='0.1'/>{SQUARE}"), 1600.0),
    ] {
        let found = area(&read(&body).model.meshes);
        assert!((found / wanted - 1.0).abs() < 0.005, "{body}: {found}");
        assert_solid(&read_svg(page(&body).as_bytes(), &Extrusion::default(), false, None).unwrap().model);
    }
}

#[test]
fn it_stands_the_right_way_up() {
    let [min, max] = corners(&read("<rect x='10' y='20' width='30' height='5'/>").model);
    assert!(min.distance(DVec2::new(10.0, -25.0)) < 0.01 && max.distance(DVec2::new(40.0, -20.0)) < 0.01);
}

#[test]
fn each_colour_keeps_what_later_ones_leave_showing() {
    let model =
        read(&format!("<g fill='#f00'>{SQUARE}</g><rect x='30' y='30' width='50' height='50' fill='#0c0'/>"))
            .model;
    for (name, color, wanted) in [("#ff0000", 0xff0000, 1200.0), ("#00cc00", 0x00cc00, 2500.0)] {
        let mesh = model.meshes.iter().find(|mesh| mesh.name == name).unwrap();
        assert_near(area([mesh]), wanted);
        assert_eq!(model.materials[mesh.material].color.truncate(), Color::hex(color).linear());
    }
}

#[test]
fn a_background_is_left_out_with_the_shapes_that_pass_for_holes() {
    let loaded = read(&format!(
        "<rect width='100' height='100' fill='#fff'/>{SQUARE}<rect x='20' y='20' width='10' height='10' fill='#fff'/>"
    ));
    assert_near(area(&loaded.model.meshes), 1500.0);
    assert!(loaded.warnings[0].contains("background of #ffffff"));
}

#[test]
fn it_is_the_same_however_it_was_saved() {
    let text = page(&format!("\n<title>é</title>{SQUARE}"));
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(text.as_bytes()).unwrap();
    let doctype = "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ns 'http://www.w3.org/2000/svg'>]>";
    for (index, file) in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        format!("\n<?xml version='1.0'?>{text}").into_bytes(),
        format!("{doctype}{}", text.replace("http://www.w3.org/2000/svg", "&ns;")).into_bytes(),
        text.replace("xmlns='http://www.w3.org/2000/svg'", "").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("<?xml version='1.0' encoding='iso-8859-1'?>{text}")
            .chars()
            .map(|letter| letter as u8)
            .collect(),
        text.chars().map(|letter| letter as u8).collect(),
        zipped.finish().unwrap(),
    ]
    .iter()
    .enumerate()
    {
        let loaded =
            read_svg(file, &unbevelled(), false, None).unwrap_or_else(|error| panic!("{index}: {error}"));
        assert!(loaded.model == read(SQUARE).model, "{index}");
    }
}

#[test]
fn what_cannot_be_made_solid_is_refused_with_the_reason() {
    let doubling: String = (0..30)
        .map(|level| format!("<g id='a{}'><use href='#a{level}'/><use href='#a{level}'/></g>", level + 1))
        .collect();
    let scribble: String = (0..3000).map(|step| format!("{} {} ", step * 37 % 101, step * 59 % 97)).collect();
    for (file, expected) in [
        (String::new(), "not an SVG"),
        ("<html></html>".into(), "<html>"),
        (page(SQUARE)[..80].into(), "not an SVG"),
        (page(""), "no filled or stroked shapes"),
        (page("<image href='a.png' width='9' height='9'/>"), "bitmap"),
        (page("<text y='50'>Rinpa</text>"), "convert the text to paths"),
        (page(&format!("<g id='a0'>{SQUARE}</g>{doubling}")), "elements"),
        (page(&format!("{}{SQUARE}{}", "<g>".repeat(101), "</g>".repeat(101))), "levels"),
        (page(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))), "levels"),
        (page("<g id='a'><use href='#a'/></g>"), "refers to itself"),
        (page("<path d='M0 50h100' stroke='red' stroke-dasharray='0.0001'/>"), "points"),
        (page(&format!("<polygon points='{scribble}'/>")), "cross"),
        (format!("<!DOCTYPE svg [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]>{}", page("&b;")), "entities"),
    ] {
        let message =
            read_svg(file.as_bytes(), &unbevelled(), false, None).map(drop).expect_err(expected).to_string();
        assert!(message.contains(expected), "{expected}: {message}");
    }
}
