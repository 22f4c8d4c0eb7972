//! What one frame shows.

use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2, Vec3Swizzles};
use rinpa_core::camera::Camera;
use rinpa_core::motion::wind::Wind;
use rinpa_core::palette::Palette;
use rinpa_core::scene::Scene;
use rinpa_core::{Keyed, World};

/// The inputs of a frame. Any of them may change from one frame to the next, and nothing grows again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// In seconds.
    pub time: f64,
    pub camera: Camera,
    /// From bare ground at 0 to full at 1.
    pub growth: f32,
    /// The palette and every colour, the look, the sun and the wind are read from here, as are all [live
    /// keys](Scene::is_live) but `camera` and `growth`, which the fields above start from. Keyframes have been applied to it.
    pub scene: Scene,
    /// How far gusts have travelled. See [`rinpa_core::motion::wind::Wind::after`].
    pub wind_travel: DVec2,
    /// The whole picture's size in pixels, which sets the levels of detail.
    pub picture: UVec2,
    /// The part of the picture that is drawn. The target has this size.
    pub tile: Tile,
    /// Whether it is one of a run of frames that someone is watching. After a stall, koi then carry on from
    /// where they were. Otherwise they are simulated up to the frame's time.
    pub is_live: bool,
    /// A [`Canvas`](crate::Canvas) draws at this share of the width and height, and stretches the result. At
    /// 2, 3 or 4 it draws larger, with finer detail, and averages.
    pub resolution: f32,
    pub(crate) palette_file: Option<Arc<Palette>>,
    pub(crate) wind_course: Option<DVec2>,
    pub(crate) water_level: f32,
    /// The scene's own camera at time 0, which marks that must stay put are laid out by.
    pub(crate) framed: Camera,
}

/// A rectangle of pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Frame {
    /// A whole picture of the world at a time, as its scene describes it.
    pub fn new(world: &World, time: f64, size: impl Into<UVec2>) -> Self {
        let (picture, ground) = (size.into().max(UVec2::ONE), &world.layers.ground);
        let aspect = picture.x as f32 / picture.y as f32;
        let Keyed { scene, palette_file, wind_course } = world.keyed_at(time);
        Self {
            time,
            camera: world.camera_for(time, aspect),
            framed: world.camera_for(0.0, aspect),
            growth: scene.growth,
            scene,
            wind_travel: wind_course.unwrap_or(world.wind.velocity()) * time,
            wind_course,
            picture,
            tile: Tile { corner: UVec2::ZERO, size: picture },
            is_live: false,
            resolution: 1.0,
            palette_file,
            water_level: ground.datum + ground.shore.as_ref().map_or(0.0, |shore| shore.level()),
        }
    }

    /// Takes what keyframes give from another time. A camera that they leave alone keeps its own motion.
    pub(crate) fn take_keys(&mut self, world: &World, time: f64) {
        let keyed = Self::new(world, time, self.picture);
        if world.has_keyed_camera() {
            self.camera = keyed.camera;
        }
        (self.growth, self.scene, self.palette_file) = (keyed.growth, keyed.scene, keyed.palette_file);
    }

    /// Where a point of the picture, in pixels from its top left, meets the level of a pond's water.
    pub fn on_water(&self, pixel: Vec2) -> Option<DVec2> {
        let picture = self.picture.as_vec2();
        let (from, ray) =
            (self.camera.ray_origin(pixel, picture), self.camera.ray(pixel, picture).as_dvec3());
        let distance = (f64::from(self.water_level) - from.y) / ray.y;
        (distance > 0.0 && distance.is_finite()).then(|| (from + ray * distance).xz())
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.picture.x as f32 / self.picture.y as f32
    }

    pub(crate) fn wind(&self) -> Wind {
        Wind::on_course(&self.scene, self.wind_course)
    }

    pub(crate) fn palette(&self) -> Palette {
        Palette::of(&self.scene, self.palette_file.as_deref())
    }

    /// The picture and the tile, at a share of their width and height.
    pub(crate) fn scaled(&self, share: f32) -> (UVec2, Tile) {
        let scaled = |pixels: UVec2| {
            (pixels.as_vec2() * if share > 1.0 { share.round().min(4.0) } else { share.max(0.1) })
                .round()
                .as_uvec2()
        };
        let tile = Tile { corner: scaled(self.tile.corner), size: scaled(self.tile.size).max(UVec2::ONE) };
        (scaled(self.picture).max(UVec2::ONE), tile)
    }
}
