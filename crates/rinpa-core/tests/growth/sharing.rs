//! Props that name one file.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use rinpa_core::palette::ModelPaint;
use rinpa_core::scene::Scene;
use rinpa_core::{Asset, GrowthPlan, Request};

use super::shapes::{block, loose, sides};

#[test]
fn it_is_read_and_held_once_and_each_keeps_its_own_size_and_colour() {
    let text = "props = [{ model = 'a.glb', height = 2 }, { model = 'b.glb' }, { model = 'a.glb', height = 6, color = '#ff0000' },
        { model = 'a.glb' }, { model = 'a.glb', masks.bend = 'none' }]";
    let (scene, mut asked) = (Scene::from_toml(text).unwrap(), Vec::new());
    let mut model = loose(&sides(block([0.0; 3], [1.0, 4.0, 1.0])));
    model.materials[0].color = Vec4::splat(0.5);
    let read = |request: &Request| {
        asked.push(request.clone());
        Ok::<_, ()>(Asset::Model(model.clone()))
    };
    let props = rinpa_core::grow(scene.clone(), read).unwrap().layers.props;
    assert!(asked.len() == 2 && GrowthPlan::new(scene.clone()).unwrap().requests() == asked);
    let shared: Vec<_> = props.iter().map(|prop| Arc::ptr_eq(&prop.model, &props[0].model)).collect();
    assert_eq!(shared, [true, false, true, true, false]);
    let heights: Vec<_> = props.iter().map(|prop| prop.bounds.max.y * prop.sites[0].scale).collect();
    assert_eq!(heights, [2.0, 4.0, 6.0, 4.0, 4.0]);
    let tint = |index: usize| ModelPaint::of_prop(&scene.props[props[index].listed]).tint();
    assert_eq!([tint(0), tint(2)], [Vec3::ONE, Vec3::X]);
}
