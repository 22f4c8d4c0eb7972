//! The panel's first page: the few choices that make a picture.

use egui::{Id, Ui, UiBuilder, vec2};
use rinpa::scene::{Place, preset_names};

use super::tree::{Tree, labelled, title};
use super::{controls, plants};
use crate::window::document::Change;
use crate::window::form::{Kind, SCENE, value_at};
use crate::window::input::Action;

pub fn show(ui: &mut Ui, tree: &mut Tree) {
    let (world, document) = (tree.world, tree.document);
    ui.spacing_mut().item_spacing = vec2(ui.spacing().item_spacing.x, 3.0);
    title(ui, "Garden");
    let names: Vec<_> = preset_names().map(String::from).collect();
    let picked =
        labelled(ui, "Painting", |ui| controls::choice(ui, &names, document.preset(), controls::WIDTH));
    tree.actions.extend(picked.and_then(|name| Some(Action::ChoosePreset(name.as_str()?.into()))));
    for (label, key) in [("Model or logo", "host.model"), ("Words", "host.text"), ("Seed", "seed")] {
        tree.lone_row(ui, label, key);
    }

    title(ui, "Paint");
    let prop = |is_tree: bool| {
        let fits = |place: Place| is_tree == matches!(place, Place::Bough | Place::Grove | Place::Canopy);
        world.scene.props.iter().position(|prop| prop.place.is_some_and(fits))
    };
    let Some(Kind::Plant(names)) = SCENE.find("flowers.species.0.base").map(|field| &field.kind) else {
        unreachable!("a species may be any plant")
    };
    for (label, index) in [("Tree", prop(true)), ("Flower", prop(false))] {
        let Some(key) = index.map(|index| format!("props.{index}.model")) else { continue };
        let row =
            |ui: &mut Ui| labelled(ui, label, |ui| plants::one(ui, names, value_at(document.values(), &key)));
        let picked = ui
            .scope_builder(UiBuilder::new().scope_id(Id::unique(&*key)), row)
            .inner
            .filter(|plant| !plant.is_null());
        tree.actions.extend(picked.map(|plant| Action::Edit(key, Change::Set(plant))));
    }
    let of_host = [("Climber", "vines.plant"), ("Subject", "camera.subject")];
    let always = [
        ("Palette", "look.palette"),
        ("Your colours", "look.colors"),
        ("Season", "season"),
        ("Hour", "hour"),
        ("Rain", "weather.rain"),
        ("Snow", "weather.snow"),
    ];
    for (label, key) in of_host.into_iter().filter(|_| world.layers.host.is_some()).chain(always) {
        tree.lone_row(ui, label, key);
    }
}
