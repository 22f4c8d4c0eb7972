//! The Rust twins of the structs in `globals.wesl`, and how each is filled.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::math::noise;
use rinpa_core::motion::wind::octaves;
use rinpa_core::scene::WindMode;

use super::air::{Banks, Sky};
use crate::gpu::shader_struct;
use crate::ground::wash::Wash;
use crate::meadow::Grass;
use crate::shadow::Shadows;
use crate::target::Alpha;
use crate::view::View;
use crate::weather::Weather;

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
    height_transform: Vec4,
    clearing_transform: Vec4,
    parting_transform: Vec4,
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
    brushwork: f32,
    swell: f32,
    gold: Vec3,
    creases: f32,
    water: Vec3,
    span: f32,
    crease_color: Vec3,
    host_size: f32,
    daylight: Vec3,
    gleam: f32,
    pooling: f32,
    day_saturation: f32,
    _pad: Vec2,
});

shader_struct!(HostMotion {
    travel: Vec3,
    is_posed: u32,
    heading: Vec2,
    radii: Vec2,
    wake: f32,
    _pad: [u32; 3]
});

shader_struct!(Globals {
    eye: Vec3,
    focal: f32,
    origin: Vec3,
    growth: f32,
    host_position: Vec3,
    perspective: f32,
    toward_viewer: Vec3,
    fixed_distance: f32,
    host: HostMotion,
    look: Look,
    weather: Weather,
    banks: Banks,
    sky: Sky,
    wash: Wash,
    wind: Wind,
    terrain: Terrain,
    shadows: Shadows,
    grass: Grass,
});

impl Globals {
    /// Layers fill in their own parts.
    pub fn new(view: &View) -> Self {
        let wind = Wind {
            broad: Lattice::new(&octaves(&view.gusts)[0], view),
            fine: Lattice::new(&octaves(&view.gusts)[1], view),
            force: view.gusts.force,
            flutter: view.gusts.flutter,
            mode: match view.gusts.mode {
                WindMode::Noise => 1,
                WindMode::Texture => 2,
                _ => 0,
            },
        };
        let (look, terrain) = (Look::new(view), crate::ground::terrain(view));
        Self {
            eye: view.eye,
            focal: view.focal,
            origin: view.origin.as_vec3(),
            growth: view.growth,
            host_position: view.host_position(),
            perspective: view.fixed_distance.is_none().into(),
            toward_viewer: view.fixed_distance.map_or(Vec3::ZERO, |_| -view.camera.forward().as_vec3()),
            fixed_distance: view.fixed_distance.unwrap_or(0.0),
            host: HostMotion::new(view),
            look,
            weather: Weather::new(view),
            banks: Banks::new(view),
            sky: Sky::new(view),
            wash: Wash::new(view),
            wind,
            terrain,
            shadows: view.shadows.uniform,
            grass: Grass::default(),
        }
    }
}

impl HostMotion {
    fn new(view: &View) -> Self {
        /// How long grass takes to stand up again behind it.
        const SPRING_SECONDS: f32 = 1.6;
        let (velocity, is_posed) = (view.host.velocity, view.host.is_posed.into());
        let (heading, extent) =
            (velocity.normalize_or_zero(), view.layers.host.as_ref().map(|host| host.bounds.extent().xz()));
        let half = |way: Vec2| extent.map_or(0.0, |extent| 0.5 * (extent * way).length());
        Self {
            travel: view.host.travel.as_vec3(),
            is_posed,
            heading,
            radii: Vec2::new(half(heading), half(heading.perp()).max(0.3 * half(heading))),
            wake: SPRING_SECONDS * velocity.length(),
            _pad: [0; 3],
        }
    }
}

impl Look {
    fn new(view: &View) -> Self {
        let (settings, palette, camera) = (&view.scene.look, &view.palette, &view.camera);
        Self {
            sun: view.sun,
            lit: settings.lit.into(),
            background: palette.background.linear(),
            mist_density: if settings.mist > 0.0 { settings.mist.max(1e-3).recip() } else { 0.0 },
            shade_tint: palette.shade.linear(),
            mist_start: camera.eye.distance(camera.target) as f32,
            light_tint: palette.light.linear(),
            saturation: palette.saturation,
            line_color: palette.outline.linear(),
            line_width: settings.outline.width * view.pixel,
            toon_steps: (settings.toon.bands.max(2) - 1) as f32,
            toon_cut: settings.toon.cut,
            toon_noise: settings.toon.noise,
            toon_noise_scale: settings.toon.noise_scale,
            pixel: view.pixel,
            backdrop_alpha: if view.target.alpha == Alpha::Solidity { 0.0 } else { 1.0 },
            brushwork: palette.brushwork,
            swell: settings.outline.swell,
            gold: palette.gold.linear(),
            // The bevels of words and logos are not creases to draw.
            creases: settings.outline.creases
                * f32::from(
                    settings.outline.width > 0.0 && !view.scene.hosts().all(|host| host.is_extruded()),
                ),
            water: palette.stream[0].linear(),
            span: view.span(),
            // Ink would not show on a dark host, which painters draw on in gold.
            crease_color: if view.host_lightness < 0.27 {
                palette.gold.linear() * 0.45
            } else {
                palette.outline.linear()
            },
            host_size: view.layers.host.as_ref().map_or(1.0, |host| host.bounds.extent().max_element()),
            daylight: palette.daylight.tint,
            gleam: palette.daylight.gleam,
            day_saturation: palette.daylight.saturation,
            // Paint soaks into cloth, and lies in pools on metal.
            pooling: palette.metal_leaf,
            ..Self::default()
        }
    }
}
