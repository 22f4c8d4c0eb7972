//! What one frame shows, and the matrices that follow from it.

use glam::camera::rh::proj::directx;
use glam::camera::rh::view::look_to_mat4;
use glam::{DVec2, DVec3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::camera::Camera;
use rinpa_core::wind::WindField;

/// The inputs of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// In seconds.
    pub time: f64,
    pub camera: Camera,
    /// From bare ground at 0 to full at 1. It starts as the scene's, and may change in any order.
    pub growth: f32,
    /// How far gusts have travelled. See [`rinpa_core::wind::Wind::after`].
    pub wind_travel: DVec2,
    /// The whole picture's size in pixels, which sets the levels of detail.
    pub picture: UVec2,
    /// The part of the picture that is drawn. The target has this size.
    pub tile: Tile,
    /// Whether it is one of a run of frames that someone is watching. After a stall, koi then carry on from
    /// where they were. Otherwise they are simulated up to the frame's time.
    pub is_live: bool,
    /// A [`Canvas`](crate::Canvas) draws at this share of the width and height, and stretches the result.
    pub resolution: f32,
    pub(crate) water_level: f32,
}

/// A rectangle of pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Frame {
    /// A whole picture of the world at a time, from the scene's own camera.
    pub fn new(world: &World, time: f64, size: impl Into<UVec2>) -> Self {
        let picture = size.into().max(UVec2::ONE);
        Self {
            time,
            camera: world.camera_for(time, picture.x as f32 / picture.y as f32),
            growth: world.scene.growth,
            wind_travel: world.wind.velocity() * time,
            picture,
            tile: Tile { corner: UVec2::ZERO, size: picture },
            is_live: false,
            resolution: 1.0,
            water_level: world.ground.shore.as_ref().map_or(0.0, |shore| shore.level()),
        }
    }

    /// Where a point of the picture, in pixels from its top left, meets the level of a pond's water.
    pub fn on_water(&self, pixel: Vec2) -> Option<DVec2> {
        let (eye, ray) = (self.camera.eye, self.camera.ray(pixel, self.picture.as_vec2()).as_dvec3());
        let distance = (f64::from(self.water_level) - eye.y) / ray.y;
        (distance > 0.0 && distance.is_finite()).then(|| (eye + ray * distance).xz())
    }

    /// The frame that layers draw.
    pub(crate) fn at_its_resolution(&self) -> Self {
        let share = self.resolution.clamp(0.1, 1.0);
        let scaled = |pixels: UVec2| (pixels.as_vec2() * share).round().as_uvec2();
        let tile = Tile { corner: scaled(self.tile.corner), size: scaled(self.tile.size).max(UVec2::ONE) };
        Self { picture: scaled(self.picture).max(UVec2::ONE), tile, ..*self }
    }
}

/// A frame, worked out. "Local" is world space less [`Self::origin`], which stays near the eye so
/// that `f32` is precise anywhere.
pub(crate) struct View {
    pub frame: Frame,
    pub growth: f32,
    pub origin: DVec3,
    pub eye: Vec3,
    pub focus: DVec2,
    pub clip_from_view: Mat4,
    pub clip_from_local: Mat4,
    /// Pixels spanned by a metre at one metre's distance.
    pub focal: f32,
    /// The size here of one pixel of a picture whose shorter side is 1080.
    pub pixel: f32,
    pub wind: WindField,
}

impl View {
    pub fn new(world: &World, frame: &Frame, reversed_depth: bool) -> Self {
        const ORIGIN_STEP: f64 = 256.0;
        let camera = &frame.camera;
        let origin = ((camera.eye / ORIGIN_STEP).round() * ORIGIN_STEP).with_y(0.0);
        let eye = (camera.eye - origin).as_vec3();
        let forward = camera.forward().as_vec3();

        let picture = frame.picture.as_vec2();
        let focal = camera.focal(picture);
        let (near, far) = if reversed_depth { (camera.far, camera.near) } else { (camera.near, camera.far) };
        let top_left = (frame.tile.corner.as_vec2() - picture / 2.0) * near / focal;
        let bottom_right = top_left + frame.tile.size.as_vec2() * near / focal;
        let clip_from_view =
            directx::frustum(top_left.x, bottom_right.x, -bottom_right.y, -top_left.y, near, far);
        Self {
            frame: *frame,
            growth: frame.growth.clamp(0.0, 1.0),
            origin,
            eye,
            focus: camera.focus(&world.ground),
            clip_from_view,
            clip_from_local: clip_from_view * look_to_mat4(eye, forward, camera.up()),
            focal,
            pixel: picture.min_element() / 1080.0,
            wind: world.wind.after(frame.wind_travel, frame.time),
        }
    }

    /// A point on the ground, relative to the origin.
    #[inline]
    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.origin.xz()).as_vec2()
    }
}
