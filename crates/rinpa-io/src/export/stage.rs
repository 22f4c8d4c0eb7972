//! The scene's camera and sun. In glTF both look along their own -z.

use glam::{DMat3, DQuat, DVec3, Vec2};
use serde_json::json;

use super::document::Document;
use super::{Plan, Shot};

pub(super) fn camera<'a>(shot: &'a Shot) -> Plan<'a> {
    let camera = shot.world.camera_at(shot.options.time);
    let build = move |document: &mut Document| {
        let [near, far] = [camera.near, camera.far].map(|metres| f64::from(metres) / shot.unit());
        let fov = 2.0 * libm::atanf(0.5 / camera.focal(Vec2::new(Shot::ASPECT, 1.0)));
        let lens = json!({"aspectRatio": Shot::ASPECT, "yfov": fov, "znear": near, "zfar": far});
        json!({
            "camera": document.camera(json!({"name": "camera", "type": "perspective", "perspective": lens})),
            "rotation": looking(camera.forward(), camera.up().as_dvec3()),
            // Undoes the root's, since programs differ over what a scaled camera sees.
            "scale": DVec3::splat(shot.unit()),
        })
    };
    Plan { origin: camera.eye, bytes: 0, build: Box::new(build) }
}

pub(super) fn sun<'a>(shot: &'a Shot) -> Plan<'a> {
    /// Web viewers show white as white at π lux, and most give nearly that much from surroundings of their own.
    const LUX: f32 = 1.0;
    let towards = shot.world.sun_direction().as_dvec3();
    let build = move |document: &mut Document| {
        let color = shot.world.palette.light.linear();
        json!({
            "extensions": document.light(json!({"name": "sun", "type": "directional", "color": color, "intensity": LUX})),
            "rotation": looking(-towards, towards.any_orthonormal_vector()),
        })
    };
    Plan { origin: super::on_ground(shot.center) + 4.0 * towards, bytes: 0, build: Box::new(build) }
}

fn looking(forward: DVec3, up: DVec3) -> DQuat {
    let right = forward.cross(up).normalize();
    DQuat::from_mat3(&DMat3::from_cols(right, right.cross(forward), -forward)).normalize()
}
