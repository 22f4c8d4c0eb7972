//! What alpha, repeats and masks leave of a host.

use glam::{Vec3, Vec3Swizzles, Vec4};
use rinpa_core::model::{Alpha, Image, Model, Texture, Wrap};

use super::shapes::loose;
use super::vines::{all_trees, centreline, overgrown};
use super::world_with;

/// A unit square in the xy plane, whose texture's left and right halves have these alphas.
fn card(alpha: Alpha, halves: [u8; 2]) -> Model {
    let corner = Vec3::new(1.0, 1.0, 0.0);
    let mut model = loose(&[[Vec3::ZERO, Vec3::X, corner], [Vec3::ZERO, corner, Vec3::Y]]);
    model.meshes[0].uvs = model.meshes[0].positions.iter().map(|position| position.xy()).collect();
    model.images.push(Image { width: 2, height: 1, rgba: halves.map(|alpha| [9, 9, 9, alpha]).concat() });
    (model.materials[0].alpha, model.materials[0].texture) =
        (alpha, Some(Texture { image: 0, wrap: [Wrap::Clamp; 2], nearest: true }));
    model
}

fn stood(model: &Model, more: &str) -> Model {
    world_with(&format!("host.model = 'm.glb'\n{more}"), model).layers.host.unwrap().model.clone()
}

#[test]
fn vines_keep_off_what_is_cut_away() {
    let share_on_the_right = |alpha| {
        let line = centreline(all_trees(&overgrown(&card(alpha, [255, 0]), "")));
        line.iter().filter(|(point, _)| point.x > 0.2).count() as f32 / line.len() as f32
    };
    assert!(share_on_the_right(Alpha::Opaque) > 0.2);
    assert_eq!([Alpha::Mask(0.5), Alpha::Blend].map(share_on_the_right), [0.0; 2]);
}

#[test]
fn alpha_that_hides_nothing_is_opaque() {
    for (alpha, halves, settled) in [
        (Alpha::Blend, [255, 254], Alpha::Opaque),
        (Alpha::Blend, [255, 200], Alpha::Blend),
        (Alpha::Mask(0.5), [255, 200], Alpha::Opaque),
        (Alpha::Mask(0.9), [255, 200], Alpha::Mask(0.9)),
    ] {
        assert_eq!(stood(&card(alpha, halves), "").materials[0].alpha, settled);
    }
    let mut faded = card(Alpha::Blend, [255; 2]);
    faded.meshes[0].colors = vec![Vec4::splat(0.5); 6];
    assert_eq!(stood(&faded, "").materials[0].alpha, Alpha::Blend);
    let unmasked = stood(&faded, "host.vertex_colors = false");
    assert!(unmasked.materials[0].alpha == Alpha::Opaque && unmasked.meshes[0].colors.is_empty());
}

#[test]
fn a_repeated_face_is_kept_once_and_its_back_too() {
    let [a, b, c] = [Vec3::ZERO, Vec3::X, Vec3::Y];
    assert_eq!(stood(&loose(&[[a, b, c], [b, c, a], [a, b, c], [a, c, b]]), "").triangle_count(), 2);
}
