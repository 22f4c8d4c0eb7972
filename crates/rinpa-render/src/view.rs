//! A frame, worked out for the layers that draw it.

use glam::{DVec2, DVec3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::camera::Camera;
use rinpa_core::motion::wind::{Wind, WindField};
use rinpa_core::palette::Palette;
use rinpa_core::pond::Simulation;
use rinpa_core::scene::Scene;
use rinpa_core::{Bounds, Frustum, Layers, World};

use crate::gpu::Detail;
use crate::shadow::ShadowPlan;
use crate::{Frame, Target, Tile};

/// "Local" is the layers' space less [`Self::origin`], which stays near the eye so that `f32` is precise anywhere.
pub(crate) struct View<'a> {
    pub world: &'a World,
    pub layers: &'a Layers,
    /// Read only its live keys. The rest may not be those that the layers grew from.
    pub scene: &'a Scene,
    pub palette: Palette,
    /// From 0 for a black host to 1 for a white one.
    pub host_lightness: f32,
    pub host: HostTravel,
    pub time: f64,
    pub growth: f32,
    /// The unit vector towards it.
    pub sun: Vec3,
    pub wind: Wind,
    pub gusts: WindField,
    pub pond_life: Option<&'a Simulation>,

    pub target: Target,
    /// At the resolution that is drawn.
    pub picture: UVec2,
    pub tile: Tile,
    pub camera: Camera,
    /// As [`Frame::framed`].
    pub framed: Camera,
    pub origin: DVec3,
    pub eye: Vec3,
    pub focus: DVec2,
    pub clip_from_eye: Mat4,
    pub clip_from_local: Mat4,
    /// Pixels spanned by a metre at one metre's distance.
    pub focal: f32,
    /// In an orthographic view, the distance at which everything is taken to be, for its size and its detail.
    pub fixed_distance: Option<f32>,
    /// The size here of one pixel of a picture whose shorter side is 1080.
    pub pixel: f32,

    pub detail: Detail,
    pub frustum: Frustum,
    /// Tests compare with a frame that is not.
    pub is_culled: bool,
    /// The strongest push that culling allows for, from the wind and from whatever parts the grass.
    pub culled_push: f32,
    pub shadows: ShadowPlan,
    /// Whether the caller's own objects cast shadows.
    pub has_casters: bool,
}

/// What the hosts are doing in one frame.
#[derive(Clone, Copy)]
pub(crate) struct HostTravel {
    /// How far they have gone, and their velocity over the ground.
    pub travel: DVec3,
    pub velocity: Vec2,
    /// Whether one plays, and whether they either play or travel.
    pub is_posed: bool,
    pub moves: bool,
    /// How far playing may take any of them from where they stand.
    pub reach: f32,
}

impl HostTravel {
    fn new(layers: &Layers, scene: &Scene, time: f64) -> Self {
        let playing = layers.host.as_ref().filter(|host| scene.host_plays() && host.can_play());
        let travels = layers.host.is_some() && layers.looping.period.is_none();
        Self {
            travel: layers.host_travel(scene, time),
            velocity: DVec2::from(scene.host_velocity()).as_vec2() * f32::from(travels),
            is_posed: playing.is_some(),
            moves: scene.host_moves(),
            reach: playing.map_or(0.0, |host| host.clip_reach),
        }
    }
}

impl<'a> View<'a> {
    /// `resolution` is the share of the frame's width and height to draw.
    pub fn new(world: &'a World, frame: &'a Frame, resolution: f32, target: Target) -> Self {
        const ORIGIN_STEP: f64 = 256.0;
        let (layers, wind) = (&world.layers, frame.wind());
        let camera = layers.ground.localize(frame.camera);
        let origin = ((camera.eye / ORIGIN_STEP).round() * ORIGIN_STEP).with_y(0.0);
        let eye = (camera.eye - origin).as_vec3();
        let palette = frame.palette();
        let (picture, tile) = frame.scaled(resolution);
        let clip_from_eye =
            crop(picture, tile) * camera.clip_from_eye(picture.as_vec2(), target.reversed_depth);
        let clip_from_local = clip_from_eye * Mat4::from_translation(-eye);
        Self {
            world,
            layers,
            host: HostTravel::new(layers, &frame.scene, frame.time),
            scene: &frame.scene,
            host_lightness: layers.host.as_ref().map_or(1.0, |host| host.lightness(&frame.scene, &palette)),
            palette,
            time: frame.time,
            growth: frame.growth.clamp(0.0, 1.0),
            sun: frame.scene.sun_direction(),
            gusts: wind.after(frame.wind_travel, frame.time),
            culled_push: wind.max_push(),
            wind,
            pond_life: None,
            target,
            picture,
            tile,
            camera,
            framed: layers.ground.localize(frame.framed),
            origin,
            eye,
            focus: layers.ground.focus(&camera),
            clip_from_eye,
            clip_from_local,
            focal: camera.focal(picture.as_vec2()),
            fixed_distance: camera.is_orthographic().then_some(clip_from_eye.w_axis.w),
            pixel: picture.min_element() as f32 / 1080.0,
            detail: match frame.is_live {
                _ if resolution > 1.0 => Detail::Whole,
                true => Detail::WhenReady,
                false => Detail::Awaited,
            },
            frustum: Frustum::new(clip_from_local),
            shadows: ShadowPlan::default(),
            is_culled: true,
            has_casters: false,
        }
    }

    /// The height in metres of the scene's own picture, at its target.
    pub fn span(&self) -> f32 {
        let picture = self.picture.as_vec2();
        self.framed.eye.distance(self.framed.target) as f32 * picture.y / self.framed.focal(picture)
    }

    /// Where the hosts have got to, in local space.
    pub fn host_position(&self) -> Vec3 {
        self.layers
            .host
            .as_ref()
            .map_or(Vec3::ZERO, |host| (host.position + self.host.travel - self.origin).as_vec3())
    }

    /// A point on the ground, relative to the origin.
    #[inline]
    pub fn local(&self, point: DVec2) -> Vec2 {
        (point - self.origin.xz()).as_vec2()
    }

    /// The distance that sets the size in the picture of something within a box, which is relative to a local point.
    #[inline]
    pub fn distance_to(&self, bounds: Bounds, relative_to: Vec3) -> f32 {
        self.fixed_distance.unwrap_or_else(|| bounds.distance_to(self.eye - relative_to))
    }
}

/// From the whole picture's clip space to a tile's.
fn crop(picture: UVec2, Tile { corner, size }: Tile) -> Mat4 {
    let [picture, corner, size] = [picture, corner, size].map(|pixels| pixels.as_vec2());
    let shift = (picture - 2.0 * corner - size) / size * Vec2::new(1.0, -1.0);
    Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale((picture / size).extend(1.0))
}
