//! From a pixel to the host under it, and from a point back to its pixel.

use glam::{DVec3, Vec2, Vec3Swizzles};
use rinpa::{Camera, Frame, World};
use rinpa_core::host::Host;

pub struct Picker<'a> {
    pub world: &'a World,
    pub host: &'a Host,
    camera: Camera,
    picture: Vec2,
}

#[derive(Clone, Copy)]
pub struct Hit {
    /// In the scene's metres.
    pub point: DVec3,
    /// The metres that a pixel spans there.
    pub footprint: f64,
}

impl<'a> Picker<'a> {
    /// `None` if there is no host.
    pub fn new(world: &'a World, frame: &Frame) -> Option<Self> {
        let host = world.layers.host.as_deref()?;
        Some(Self { world, host, camera: frame.camera, picture: frame.picture.as_vec2() })
    }

    /// Plants are seen through. What is outside the picture or under the ground cannot be painted.
    pub fn hit(&self, pixel: Vec2) -> Option<Hit> {
        if pixel.cmplt(Vec2::ZERO).any() || pixel.cmpgt(self.picture).any() {
            return None;
        }
        let ray = self.camera.ray(pixel, self.picture);
        let from = (self.camera.eye - self.host.position).as_vec3() + ray * self.camera.near;
        let point = self.host.position + self.host.surface.raycast(from, ray)?.point.as_dvec3();
        let footprint = self.depth(point) / f64::from(self.camera.focal(self.picture));
        (point.y + footprint >= self.world.ground_height(point.xz()).into())
            .then_some(Hit { point, footprint })
    }

    /// Its pixel, and the pixels that a metre spans there. `None` if it is too near or behind the eye.
    pub fn project(&self, point: DVec3) -> Option<(Vec2, f32)> {
        let depth = self.depth(point) as f32;
        let (forward, offset) = (self.camera.forward().as_vec3(), (point - self.camera.eye).as_vec3());
        let right = forward.cross(self.camera.up()).normalize();
        let across = Vec2::new(offset.dot(right), offset.dot(forward.cross(right)));
        let scale = self.camera.focal(self.picture) / depth;
        (depth > self.camera.near / 2.0).then(|| (self.picture / 2.0 + across * scale, scale))
    }

    fn depth(&self, point: DVec3) -> f64 {
        (point - self.camera.eye).dot(self.camera.forward())
    }
}

#[cfg(test)]
mod tests {
    use rinpa::{Garden, Scene};

    use super::*;

    #[test]
    fn a_pixel_finds_a_host_that_stands_far_out_but_not_its_buried_part() {
        let scene = "host = { size = 2, position = [3000, -40], up = 'y', sink = 0.5 }
                     camera = { position = [3000, 1, -35], target = [3000, 1, -40], orbit_period = 0 }";
        let wall = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
        let garden = Garden::grow_on(Scene::from_toml(scene).unwrap(), &wall, &[[0, 1, 2], [0, 2, 3]]);
        let world = garden.unwrap().world;
        let picker = Picker::new(&world, &Frame::new(&world, 0.0, [400, 300])).unwrap();
        let seen_again = |point: DVec3| picker.hit(picker.project(point)?.0);

        let point = DVec3::new(3000.7, 1.2, -40.0);
        let (hit, (pixel, scale)) = (seen_again(point).unwrap(), picker.project(point).unwrap());
        assert!(hit.point.distance(point) < 1e-4 && pixel.x > 200.0 && pixel.y < 150.0);
        assert!((hit.footprint * f64::from(scale) - 1.0).abs() < 1e-4);
        assert!(seen_again(point.with_y(1.6)).is_none() && seen_again(point.with_y(-0.2)).is_none());
        assert!(picker.project(point.with_z(-30.0)).is_none());
    }
}
