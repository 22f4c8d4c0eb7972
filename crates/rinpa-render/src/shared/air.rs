//! The Rust twins of the sky and of the banks of mist in `globals.wesl`, and how each is filled.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::math::random::{hash, unit_pair};
use rinpa_core::smoothstep;

use crate::gpu::shader_struct;
use crate::target::Alpha;
use crate::view::View;

shader_struct!(Banks {
    origin: Vec3,
    amount: f32,
    right: Vec3,
    seed: f32,
    up: Vec3,
    ground: f32,
    ahead: Vec3,
    _after_ahead: u32,
    host: Vec3,
    _after_host: u32,
    host_scale: Vec3,
    _pad: u32,
});

shader_struct!(Sky {
    wash: Vec3,
    wash_strength: f32,
    ridge: Vec3,
    ridges: f32,
    moon_color: Vec3,
    moon_radius: f32,
    halo_color: Vec3,
    halo_strength: f32,
    glow: Vec3,
    glow_strength: f32,
    moon: Vec2,
    corner: Vec2,
    halo: Vec2,
    halo_scale: Vec2,
    pixel: f32,
    horizon: f32,
    pan: f32,
    is_painted: u32,
    moon_strength: f32,
    _pad: [u32; 3],
});

impl Banks {
    pub fn new(view: &View) -> Self {
        let (camera, span) = (&view.framed, view.span());
        let forward = camera.forward().as_vec3();
        let right = forward.cross(camera.up()).normalize();
        let host = view.layers.host.as_deref();
        Self {
            origin: (camera.target - view.origin).as_vec3(),
            amount: view.scene.look.mist_banks,
            right: right / span,
            seed: 40.0 * unit_pair(hash(view.scene.seed)).x,
            up: right.cross(forward) / span,
            ground: view.layers.ground.hill_height(camera.target.xz()),
            ahead: Vec3::Y.cross(right) / span,
            host: host.map_or(Vec3::ZERO, |host| view.host_position() + host.bounds.center()),
            host_scale: host
                .map_or(Vec3::splat(1e6), |host| (0.8 * host.bounds.extent() + 0.08 * host.size).recip()),
            ..Self::default()
        }
    }
}

impl Sky {
    pub fn new(view: &View) -> Self {
        /// How far down the sky reaches when the ground is tipped up past the top of the picture.
        const PAINTERS_HORIZON: f32 = 0.42;
        let (settings, palette, picture) = (&view.scene.sky, &view.palette, view.picture.as_vec2());
        let (shape, forward) = (Vec2::new(picture.x / picture.y, 1.0), view.camera.forward());
        let far = view.camera.eye + forward.with_y(0.0).normalize_or(glam::DVec3::NEG_Z) * 1e5;
        let true_horizon = view.camera.window_round([far].into_iter(), picture).min.y;
        let horizon = if (0.05..=2.0).contains(&true_horizon) { true_horizon } else { PAINTERS_HORIZON };
        // A night with no moon of its own has a small one, on the emptier side, unless it is seen from above.
        let (daylight, usual_moon) =
            (&palette.daylight, Vec2::new(0.2 + 0.6 * view.layers.seal_place().x, 0.2));
        let (moon, moon_size, moon_strength) = match settings.moon {
            Some(moon) => (moon.into(), settings.moon_size, 1.0),
            None => (usual_moon, 0.6 * settings.moon_size, daylight.night * f32::from(forward.y > -0.8)),
        };
        let mut sky = Self {
            wash: palette.sky.wash.linear(),
            wash_strength: settings.wash.max(daylight.wash),
            glow: daylight.glow.linear(),
            glow_strength: daylight.glow_strength,
            moon_strength,
            ridge: palette.sky.ridges.linear(),
            ridges: settings.ridges as f32,
            moon_color: palette.sky.moon.linear(),
            moon_radius: moon_size / 2.0 * shape.min_element() * f32::from(moon_strength > 0.0),
            moon: moon * shape,
            corner: view.tile.corner.as_vec2() / picture.y,
            pixel: picture.y.recip(),
            horizon: settings.horizon.unwrap_or(horizon),
            pan: forward.xz().as_vec2().to_angle() + (view.scene.seed % 61) as f32,
            ..Self::default()
        };
        sky.set_off_host(view, shape);
        let has_paint = sky.wash_strength + sky.ridges + sky.moon_radius + sky.halo_strength > 0.0;
        Self { is_painted: (has_paint && view.target.alpha == Alpha::Unused).into(), ..sky }
    }

    /// A host of the background's own tone gets a wash round it, as painters shade the silk outside a white heron.
    fn set_off_host(&mut self, view: &View, shape: Vec2) {
        let (look, palette) = (&view.scene.look, &view.palette);
        let Some(host) = view.layers.host.as_ref().filter(|_| look.lit && look.weave.enabled) else { return };
        let points =
            host.samples.iter().map(|sample| host.position + view.host.travel + sample.position.as_dvec3());
        let (window, behind) =
            (view.camera.window_round(points, view.picture.as_vec2()), palette.background.lightness());
        if window.size().is_finite() {
            // It goes the way that parts them, unless the ground is too near black or white to go further.
            let is_darkened = behind > 0.8 || behind > 0.35 && view.host_lightness > behind + 0.03;
            let toward = if is_darkened {
                palette.wash.mix(palette.outline, 0.75)
            } else {
                palette.sky.moon.mix(palette.gold, 0.5 * palette.metal_leaf)
            };
            self.halo_color = toward.linear();
            self.halo_strength =
                if is_darkened { 0.22 } else { (0.5 - 0.25 * palette.metal_leaf) * behind + 0.12 }
                    * smoothstep(0.26, 0.1, (view.host_lightness - behind).abs())
                    * (1.0 - palette.daylight.night);
            self.halo = window.middle() * shape;
            self.halo_scale =
                (window.size() * shape * 0.72 + 0.12 * (window.size() * shape).max_element() + 1e-4).recip();
        }
    }
}
