//! What a pointer does to a garden: it parts the plants, startles koi and feeds them.

use glam::{Vec2, Vec3Swizzles};
use rinpa_core::{Layers, Pusher};

use crate::{Canvas, Frame};

impl Canvas {
    /// Says which pixel of a frame the pointer is over, if any. It parts the grass and flowers, and koi dart from
    /// one that moves fast.
    pub fn point_at(&mut self, frame: &Frame, pixel: Option<Vec2>) {
        let pusher = pixel.and_then(|pixel| pusher_under(&self.world().layers, frame, pixel));
        self.renderer.parting.springs.set_pointer(pusher);
        if let Some(pond) = self.pond() {
            pond.point_at(pixel.and_then(|pixel| frame.on_water(pixel)));
        }
    }

    /// Clicks a pixel of a frame: that pokes a pad or a lotus, and drops a treat on open water. Returns
    /// whether there is a pond there.
    pub fn click(&mut self, frame: &Frame, pixel: Vec2) -> bool {
        let wind = frame.wind().after(frame.wind_travel, frame.time);
        self.pond()
            .zip(frame.on_water(pixel))
            .is_some_and(|(pond, place)| pond.0.click(place, &wind, frame.growth))
    }
}

fn pusher_under(layers: &Layers, frame: &Frame, pixel: Vec2) -> Option<Pusher> {
    let grass = layers.meadow.as_ref().map(|meadow| meadow.settings.height[1]);
    let tall = grass.or(layers.flowers.as_ref().map(|flowers| 0.6 * flowers.scale))?;
    let (camera, picture) = (layers.ground.localize(frame.camera), frame.picture.as_vec2());
    let from = camera.ray_origin(pixel, picture);
    let place = layers.ground.hit(from, camera.ray(pixel, picture), 0.4 * tall)?;
    // Far off it widens, to stay a hand's breadth in the picture.
    Some(Pusher::new(place, 0.45 * tall + 0.025 * place.distance(from.xz()) as f32))
}
