//! What a key comes to when it is left out, so that its control starts from what is in the picture.

use rinpa::World;
use rinpa::scene::{Brush, HostSettings, SpeciesSettings};
use rinpa_core::palette::{KoiColors, ModelPaint};
use rinpa_core::plant::Listing;
use rinpa_core::pond::koi::Coat;
use serde_json::{Value, json};

use crate::window::form::as_typed;

/// Null where that is not known.
pub fn value(world: &World, key: &str) -> Value {
    let (scene, palette) = (&world.scene, world.palette());
    let color = |color: rinpa::Color| as_typed!(&color);
    let steps: Vec<_> = key.split('.').collect();
    let index = steps.get(2).and_then(|step| step.parse().ok()).unwrap_or(usize::MAX);
    match steps[..] {
        ["camera", "position" | "target"] => {
            let camera = world.camera_at(0.0);
            let point = if steps[1] == "target" { camera.target } else { camera.eye };
            let height = point.y - f64::from(world.ground_height(glam::dvec2(point.x, point.z)));
            [point.x, height, point.z].map(|metres| (metres * 100.0).round() / 100.0).into()
        }
        ["camera", "azimuth"] => {
            let back = -world.camera_at(0.0).forward();
            back.z.atan2(back.x).to_degrees().round().into()
        }
        ["camera", "elevation"] => {
            (-world.camera_at(0.0).forward().y).asin().to_degrees().round().max(0.0).into()
        }
        ["host", name] => of_host(world, scene.host.as_ref(), name),
        ["hosts", number, name] => {
            of_host(world, number.parse().ok().and_then(|number: usize| scene.hosts.get(number)), name)
        }
        ["sky", "color"] => color(palette.sky.wash),
        ["sky", "ridge_color"] => color(palette.sky.ridges),
        ["sky", "moon_color"] => color(palette.sky.moon),
        ["mount", "border_color"] => color(palette.border),
        ["ground", "color"] => color(palette.ground),
        ["look", "background"] => color(palette.background),
        ["look", "saturation"] => as_typed!(&palette.saturation),
        ["look", "bark_color"] => color(palette.bark),
        ["look", "tree_colors"] => as_typed!(&palette.tree),
        ["look", "shrub_colors"] => as_typed!(&palette.shrub),
        ["look", "toon", "shade_tint"] => color(palette.shade),
        ["look", "toon", "highlight_tint"] => color(palette.light),
        ["look", "outline", "color"] => color(palette.outline),
        ["look", "wash", "color"] => color(palette.wash),
        ["look", "contour", "color"] => color(palette.contour),
        ["look", "weave", "tint"] => color(palette.cloth),
        ["look", "weave", "leaf"] => as_typed!(&palette.metal_leaf),
        ["flowers", "stem_color"] => color(palette.stem),
        ["flowers", "stem_ink"] => color(palette.stem_ink),
        ["flowers", "species", _, name] => {
            let species = scene.flowers().and_then(|flowers| flowers.species.get(index));
            species.map_or(Value::Null, |species| of_species(world, species, Listing::Field(index), name))
        }
        ["vines", "plant"] => scene.vines().map(|_| scene.climbers()).into(),
        ["vines", name] => of_first_climber(world, name).unwrap_or_default(),
        ["vines", "strokes", _, "plant"] => {
            let stroke = scene.vines().and_then(|vines| vines.strokes.get(index));
            stroke.filter(|stroke| stroke.brush != Brush::Clear).map(|_| scene.climbers()[0]).into()
        }
        ["moss", "colors"] => as_typed!(&palette.moss),
        ["vines", "species", name] => {
            scene.vines().map_or(Value::Null, |vines| of_species(world, &vines.species, Listing::Vines, name))
        }
        ["meadow", "root_color"] => color(palette.grass.root),
        ["meadow", "tip_color"] => color(palette.grass.tip),
        ["meadow", "dry_color"] => color(palette.grass.dry),
        ["meadow", "far_color"] => color(palette.grass.far),
        ["pond", "water_colors"] => as_typed!(&palette.pond.water),
        ["pond", "foam_color"] => color(palette.pond.foam),
        ["pond", "pad_colors"] => as_typed!(&palette.pond.pads),
        ["pond", "lotus_colors"] => as_typed!(&palette.pond.lotus),
        ["pond", "stone_color"] => color(palette.pond.stone),
        ["pond", "treat_color"] => color(palette.pond.treat),
        ["pond", "varieties", _, name] => {
            let variety = scene.pond().and_then(|pond| pond.varieties.get(index));
            let known = variety
                .into_iter()
                .flat_map(|own| [as_typed!(&Coat::of(own)), as_typed!(&KoiColors::of(own))]);
            known.filter_map(|values| values.get(name).cloned()).next().unwrap_or_default()
        }
        _ => Value::Null,
    }
}

/// A first value that suits the scene, for a key that has none when it is left out.
pub fn suggestion(world: &World, key: &str) -> Option<Value> {
    let size = world.layers.host.as_ref().map_or(2.0, |host| host.size);
    if key == "vines.leaf_length" {
        return Some(rounded(size / 40.0).max(0.001).into());
    }
    if key == "look.colors" {
        return Some(json!(["#1f3d2b", "#f2c6c2"]));
    }
    let (item, name) = key.rsplit_once('.')?;
    if !is_regions(item.rsplit_once('.')?.0) {
        return for_prop(world, key);
    }
    match name {
        "size" => Some([rounded(size / 2.0); 3].into()),
        "normal" => Some(json!([0, 1, 0])),
        "soft" => Some(rounded(size / 20.0).into()),
        _ => None,
    }
}

/// What to add to a list. A region starts on the host, where it can be seen to do something.
pub fn new_item(world: &World, list: &str) -> Value {
    let Some(host) = world.layers.host.as_ref().filter(|_| is_regions(list)) else { return json!({}) };
    let middle = host.bounds.min.midpoint(host.bounds.max);
    let near = host.surface.nearest(middle, host.bounds.extent().length()).map_or(middle, |near| near.point);
    let center = ((host.position + near.as_dvec3()) * 1e3).round() / 1e3 + 0.0;
    json!({"center": center.to_array(), "radius": rounded(host.size / 4.0)})
}

fn is_regions(list: &str) -> bool {
    matches!(list.strip_prefix("vines.").unwrap_or(list), "bare" | "within")
}

/// To three figures.
fn rounded(metres: f32) -> f64 {
    format!("{metres:.2e}").parse().unwrap_or_default()
}

fn for_prop(world: &World, key: &str) -> Option<Value> {
    let (index, name) = key.strip_prefix("props.")?.split_once('.')?;
    let (index, bed) = (index.parse().ok()?, world.layers.planted.as_deref()?);
    let plant = bed.plants.iter().find(|plant| bed.species[plant.species].listing == Listing::Prop(index))?;
    let (stem, [x, z]) = (&plant.sites[0], world.scene.props.get(index)?.position);
    let height = f64::from(stem.core(bed.specimen(plant, stem)).extent().y);
    let rounded = |metres: f64| (metres * 100.0).round() / 100.0;
    match name {
        "height" => Some(rounded(height).max(0.01).into()),
        "lean" => Some([rounded(0.25 * height), 0.0].into()),
        "reach" => Some([x + 0.8 * height, 0.7 * height, z].map(rounded).into()),
        _ => None,
    }
}

fn of_host(world: &World, settings: Option<&HostSettings>, name: &str) -> Value {
    let members = world.layers.host.iter().flat_map(|host| &host.members);
    match (members.zip(world.scene.hosts()).find(|&(_, host)| Some(host) == settings), name) {
        (Some((member, _)), "up") => as_typed!(&member.up),
        (Some((_, host)), "pale") => as_typed!(&ModelPaint::of_host(host, &world.palette()).pale),
        (Some((_, host)), "dirt") => as_typed!(&ModelPaint::of_host(host, &world.palette()).dirt),
        _ => Value::Null,
    }
}

fn of_first_climber(world: &World, name: &str) -> Option<Value> {
    let species = world.layers.vines.as_ref()?.bed.species.first()?;
    let (file, paints) = (&species.anatomy.file, || species.paints(&world.scene, &world.palette()));
    Some(match name {
        "hang" => as_typed!(&file.heading.climb.hang),
        "leaf_length" => {
            // On words, logos and hosts that stand apart, it follows no one size.
            let host = world.layers.host.as_ref()?;
            let [only] = &host.members[..] else { return None };
            let length = file.heading.climb.leaf * host.bounds.extent().max_element();
            (!only.settings.is_extruded()).then(|| rounded(length))?.into()
        }
        "color" => as_typed!(&paints().first()?.colors[1]),
        "leaf_colors" if !file.leaves.is_empty() => {
            let [deep, _, pale] = paints().get(file.axes.len())?.colors;
            as_typed!(&[deep, pale])
        }
        _ => return None,
    })
}

fn of_species(world: &World, settings: &SpeciesSettings, listing: Listing, name: &str) -> Value {
    let in_field = world.layers.flowers.iter().flat_map(|flowers| &flowers.bed.species);
    let mut grown = in_field.chain(world.layers.vines.iter().flat_map(|vines| &vines.bed.species));
    let Some(species) = grown.find(|species| species.listing == listing) else { return Value::Null };
    let (file, paint) = (&species.anatomy.file, species.petal_paint(&world.scene, &world.palette()));
    match name {
        // Climbers keep their own flowers.
        "base" if listing == Listing::Vines => Value::Null,
        "base" => settings.plant().into(),
        "colors" => as_typed!(&paint.map(|paint| paint.colors)),
        "shade_tint" => as_typed!(&paint.map(|paint| paint.shade)),
        "ink" => as_typed!(&paint.map(|paint| paint.ink)),
        "height" => 1.0.into(),
        "size" | "bow" => as_typed!(&file.heading.field)[name].clone(),
        "taper" | "flare" => as_typed!(&file.axes.first().map(|axis| &axis.shape))[name].clone(),
        "leaf_width" => as_typed!(&file.leaves.first().map(|leaf| leaf.shape.width)),
        "leaf_teeth" => as_typed!(&file.leaves.first().map(|leaf| leaf.shape.teeth)),
        _ => as_typed!(&file.flowers.first().map(|flower| &flower.whorls[0].form))[name].clone(),
    }
}

#[cfg(test)]
mod tests {
    use rinpa::{Garden, Scene};

    use super::*;

    #[test]
    fn a_first_lean_or_reach_suits_a_plant_of_any_size_and_place() {
        let scene =
            Scene::from_toml("props = [{ model = 'iris', height = 0.4, position = [30, -9] }]").unwrap();
        let garden = Garden::grow(scene).unwrap();
        for key in ["props.0.lean", "props.0.reach"] {
            let setting = format!("{key}={}", suggestion(&garden.world, key).unwrap());
            garden.clone().set(&[&setting]).unwrap();
        }
        assert_eq!(suggestion(&garden.world, "props.1.lean"), None);
    }

    #[test]
    fn vines_show_their_first_climbers_values_and_a_new_region_suits_the_host() {
        let wall = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        let grow = |vines: &str| {
            let text = format!(
                "host = {{ size = 10, position = [30, 0], up = 'y' }}\nvines = {{ coverage = 0, {vines} }}"
            );
            Garden::grow_on(Scene::from_toml(&text).unwrap(), &wall, &[[0, 1, 2]]).unwrap().world
        };
        let (ivy, mixed) = (grow("plant = 'ivy'"), grow("plant = ['wisteria', 'ivy'], strokes = [{}]"));
        for key in ["vines.plant", "vines.hang", "vines.leaf_length", "vines.color", "vines.leaf_colors"] {
            assert_ne!(value(&ivy, key), value(&mixed, key), "{key}");
            ivy.scene.with(&[format!("{key}={}", value(&mixed, key))]).unwrap();
        }
        assert_eq!(value(&mixed, "vines.strokes.0.plant"), "wisteria");

        assert_eq!(new_item(&ivy, "vines.bare"), json!({"center": [30.0, 5.0, 0.0], "radius": 2.5}));
        assert_eq!(new_item(&ivy, "props"), json!({}));
        assert_eq!(suggestion(&ivy, "within.0.size"), Some(json!([5.0, 5.0, 5.0])));
    }

    #[test]
    fn a_key_that_is_left_out_shows_its_palettes_or_its_species_value() {
        let grow = |text: &str| Garden::grow(Scene::from_toml(text).unwrap()).unwrap().world;
        let flowers = "flowers = { count = 1, species = [{}, { base = 'plumeria' }] }";
        let (silk, night) = (grow(flowers), grow("look.palette = 'night'"));
        assert_eq!(value(&silk, "flowers.species.1.petals"), 5);
        assert_ne!(value(&silk, "flowers.species.0.petals"), 5);
        assert_ne!(value(&silk, "look.background"), value(&night, "look.background"));
        let written =
            format!("look = {{ palette = 'night', background = {} }}", value(&night, "look.background"));
        assert_eq!(grow(&written).palette(), night.palette());
        assert!(value(&night, "flowers.species.1.petals").is_null());
    }
}
