//! The scene's camera and sun. In glTF both look along their own -z.

use glam::{DMat3, DQuat, DVec3, Vec2};
use serde_json::json;

use super::document::Document;
use super::{Plan, Snapshot};

pub(super) fn camera<'a>(snapshot: &'a Snapshot) -> Plan<'a> {
    let camera = snapshot.world.layers.ground.localize(snapshot.world.camera_at(snapshot.options.time));
    let build = move |document: &mut Document| {
        let [near, far] = [camera.near, camera.far].map(|metres| f64::from(metres) / snapshot.unit());
        let picture = Vec2::new(Snapshot::ASPECT, 1.0);
        let fov = 2.0 * libm::atanf(0.5 / camera.focal(picture));
        let lens = json!({"aspectRatio": Snapshot::ASPECT, "yfov": fov, "znear": near, "zfar": far});
        json!({
            "camera": document.camera(json!({"name": "camera", "type": "perspective", "perspective": lens})),
            // glTF has no lens shift, so it turns to the middle of the picture.
            "rotation": looking(camera.ray(picture / 2.0, picture).as_dvec3(), camera.up().as_dvec3()),
            // Undoes the root's, since programs differ over what a scaled camera sees.
            "scale": DVec3::splat(snapshot.unit()),
        })
    };
    Plan { origin: camera.eye, bytes: 0, build: Box::new(build) }
}

pub(super) fn sun<'a>(snapshot: &'a Snapshot) -> Plan<'a> {
    /// Web viewers show white as white at π lux, and most give nearly that much from surroundings of their own.
    const LUX: f32 = 1.0;
    let towards = snapshot.world.sun_direction().as_dvec3();
    let build = move |document: &mut Document| {
        let color = snapshot.palette.light.linear();
        json!({
            "extensions": document.light(json!({"name": "sun", "type": "directional", "color": color, "intensity": LUX})),
            "rotation": looking(-towards, towards.any_orthonormal_vector()),
        })
    };
    Plan { origin: super::on_ground(snapshot.center) + 4.0 * towards, bytes: 0, build: Box::new(build) }
}

fn looking(forward: DVec3, up: DVec3) -> DQuat {
    let forward = forward.normalize();
    let right = forward.cross(up).normalize();
    DQuat::from_mat3(&DMat3::from_cols(right, right.cross(forward), -forward)).normalize()
}
