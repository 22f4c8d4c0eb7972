//! The Rust twins of the structs in `globals.wesl`, and how each is filled.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::scene::WindMode;
use rinpa_core::{World, noise};

use crate::Target;
use crate::frame::View;
use crate::gpu::shader_struct;
use crate::ground::wash::Wash;
use crate::meadow::Grass;
use crate::shadow::Shadows;

shader_struct!(Lattice { scale: Vec2, offset: Vec2, tile: Vec2, seed: u32, _pad: u32 });

impl Lattice {
    pub fn new(lattice: &noise::Lattice, view: &View) -> Self {
        let offset = lattice.locate(view.origin.xz());
        Self {
            scale: lattice.scale.as_vec2(),
            offset,
            tile: lattice.tile.as_vec2(),
            seed: lattice.seed,
            _pad: 0,
        }
    }
}

shader_struct!(Wind { broad: Lattice, fine: Lattice, force: Vec2, flutter: f32, mode: u32 });

shader_struct!(Terrain {
    hills: Lattice,
    height_frame: Vec4,
    clearing_frame: Vec4,
    parting_frame: Vec4,
    pit: Vec4,
    color: Vec3,
    relief: f32,
    level_center: Vec2,
    level_reach: Vec2,
    least: Vec2,
    most: Vec2,
    grid_center: Vec2,
    grid_step: Vec2,
    pond_center: Vec2,
    pond_reach: Vec2,
    shore_reach: Vec2,
    sink: f32,
    bank: f32,
});

shader_struct!(Look {
    sun: Vec3,
    lit: u32,
    background: Vec3,
    mist_density: f32,
    shade_tint: Vec3,
    mist_start: f32,
    light_tint: Vec3,
    saturation: f32,
    line_color: Vec3,
    line_width: f32,
    toon_steps: f32,
    toon_cut: f32,
    toon_noise: f32,
    toon_noise_scale: f32,
    pixel: f32,
    backdrop_alpha: f32,
    _pad: [u32; 2],
});

shader_struct!(Globals {
    eye: Vec3,
    focal: f32,
    origin: Vec3,
    growth: f32,
    host_position: Vec3,
    _pad: u32,
    look: Look,
    wash: Wash,
    wind: Wind,
    terrain: Terrain,
    shadows: Shadows,
    grass: Grass,
});

impl Globals {
    pub fn new(world: &World, view: &View, shadows: Shadows, grass: Grass, target: Target) -> Self {
        let wind = Wind {
            broad: Lattice::new(&view.wind.octaves[0], view),
            fine: Lattice::new(&view.wind.octaves[1], view),
            force: view.wind.force,
            flutter: view.wind.flutter,
            mode: match view.wind.mode {
                WindMode::Noise => 1,
                WindMode::Texture => 2,
                _ => 0,
            },
        };
        let (look, terrain) = (Look::new(world, view, target), crate::ground::terrain(world, view));
        Self {
            eye: view.eye,
            focal: view.focal,
            origin: view.origin.as_vec3(),
            growth: view.growth,
            host_position: world
                .host
                .as_ref()
                .map_or(Vec3::ZERO, |host| (host.position - view.origin).as_vec3()),
            _pad: 0,
            look,
            wash: Wash::new(world, view),
            wind,
            terrain,
            shadows,
            grass,
        }
    }
}

impl Look {
    fn new(world: &World, view: &View, target: Target) -> Self {
        let (settings, palette, camera) = (&world.scene.look, &world.palette, &view.frame.camera);
        Self {
            sun: world.sun_direction(),
            lit: settings.lit.into(),
            background: palette.background.linear(),
            mist_density: if settings.mist > 0.0 { settings.mist.max(1e-3).recip() } else { 0.0 },
            shade_tint: palette.shade.linear(),
            mist_start: camera.eye.distance(camera.target) as f32,
            light_tint: palette.light.linear(),
            saturation: palette.saturation,
            line_color: palette.outline.linear(),
            line_width: settings.outline.width * view.pixel,
            toon_steps: (settings.toon.bands - 1) as f32,
            toon_cut: settings.toon.cut,
            toon_noise: settings.toon.noise,
            toon_noise_scale: settings.toon.noise_scale,
            pixel: view.pixel,
            backdrop_alpha: if target.keeps_solidity { 0.0 } else { 1.0 },
            _pad: [0; 2],
        }
    }
}
