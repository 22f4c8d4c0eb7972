//! Palette files, and palettes made from a brand's colours.

use rinpa_core::palette::Palette;
use rinpa_core::plant::{Listing, Species};
use rinpa_core::scene::{palette, palette_names};
use rinpa_core::{Asset, Color, Request};

use super::scene;

fn named(name: &str) -> Palette {
    Palette::of(&scene("", &[&format!("look.palette={name}")]), None)
}

fn own(text: &str) -> Result<Palette, String> {
    let read = |request: &Request| {
        assert_eq!(*request, Request::Palette("gardens/own.toml".into()));
        Ok::<_, std::io::Error>(Asset::Text(text.into()))
    };
    let world = rinpa_core::grow(scene("look.palette = 'own.toml'", &[]), read);
    world.map(|world| world.palette()).map_err(|error| error.to_string())
}

#[test]
fn a_copy_of_a_built_in_file_is_that_palette() {
    for name in palette_names() {
        assert_eq!(own(palette(name).unwrap()).unwrap(), named(name), "{name}");
        assert_eq!(palette_names().filter(|other| named(other) == named(name)).count(), 1);
    }
}

#[test]
fn a_file_changes_only_the_colours_that_it_gives() {
    let mut wanted = named("night");
    wanted.grass.tip = Color::hex(0x123456);
    assert_eq!(own("extends = 'night'\n[grass]\ntip = '#123456'").unwrap(), wanted);
    assert_eq!(own("").unwrap(), named("silk"));
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    for (line, words) in [
        ("backgrond = '#ff0000'", "background"),
        ("bark = 'not a colour'", "colour"),
        ("tree = ['#ff0000', '#00a000']", "of 3"),
        ("extends = 'nite'", "night"),
        ("saturation = 2", "0 to 1"),
        ("version = 2", "newer"),
    ] {
        let error = own(&format!("\n{line}")).unwrap_err();
        assert!(error.contains("own.toml:2") && error.contains(words), "{error}");
    }
    assert!(super::read("look.palette = 'nigth'", &[]).unwrap_err().to_string().contains("night"));
}

#[test]
fn a_brands_colours_are_exact_in_their_palette_and_its_line_shows() {
    let shades = [0x000000, 0xffffff, 0x1f3d2b, 0xf2c6c2, 0xff0000, 0x0a2a66, 0xffe600, 0x808080];
    let anatomy =
        crate::plant::anatomy("[[flower]]\nwhorl = [{ palette = 'rose' }, { palette = 'dahlia' }]").into();
    let species = Species { anatomy, specimens: Vec::new(), listing: Listing::Wild("test") };
    let pairs = shades.iter().flat_map(|&a| shades.map(|b| vec![a, b]));
    for brand in pairs.clone().chain(pairs.flat_map(|pair| shades.map(|c| [&pair[..], &[c]].concat()))) {
        let list: Vec<_> = brand.iter().map(|hex| format!("#{hex:06x}")).collect();
        let scene = scene(&format!("look.colors = {list:?}"), &[]);
        let made = Palette::of(&scene, None);
        let petals: Vec<_> = species.paints(&scene, &made).iter().map(|paint| paint.colors[1]).collect();
        let roles = [made.background, made.stem, petals[0], petals[1]].map(Color::to_srgb8);
        assert!(brand.iter().all(|&hex| roles.contains(&Color::hex(hex).to_srgb8())), "{list:?}: {roles:?}");
        let level = |color: Color| color.to_srgb8().map(i32::from).iter().sum::<i32>() / 3;
        assert!(
            level(made.outline) < 60 && (level(made.grass.tip) - level(made.grass.root)) > 40,
            "{list:?}"
        );
    }
}
