//! Rain, snow, fireflies and butterflies. Every world has this layer, so that a frame can ask for any of them.

use glam::{UVec4, Vec2, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::math::random::hash;
use rinpa_core::plant::Presence;
use rinpa_core::{ButterflyInputs, Color, Layers, MAX_BUTTERFLIES, smoothstep};

use crate::gpu::{Gpu, Output, Pass, Pipeline, Uniform, binding, shader_struct};
use crate::layer::{Layer, Phase};
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Target};

shader_struct!(Weather {
    snow: Vec3,
    lying: f32,
    snow_shade: Vec3,
    ice: f32,
    ring: Vec3,
    rain: f32,
    rings: Vec2,
    _pad: Vec2,
});

shader_struct!(Air {
    butterflies: [Vec4; 2 * MAX_BUTTERFLIES],
    ends: UVec4,
    counts: Vec4,
    lives: Vec4,
    loops: UVec4,
    rain_color: Vec3,
    slant: f32,
    to_clip: Vec4,
    depths: Vec2,
    width: f32,
    pan: f32,
    flake_fall: f32,
    sideways: f32,
    seed: u32,
    _pad: u32,
});

/// A clock for things that live for a moment, over and over.
struct LifeCycle {
    /// Those gone by, counted round.
    gone: f32,
    /// How many there are before they repeat.
    count: u32,
    seconds: f32,
}

impl LifeCycle {
    fn new(view: &View, seconds: f64) -> Self {
        /// Few enough for `f32` to keep a life smooth.
        const ROUND: f64 = 512.0;
        let period = view.layers.looping.period.unwrap_or(ROUND * seconds);
        let count = (period / seconds).round().max(1.0);
        let gone = (view.time / period).rem_euclid(1.0) * count;
        Self { gone: gone as f32, count: count as u32, seconds: (period / count) as f32 }
    }
}

impl Weather {
    pub fn new(view: &View) -> Self {
        let (settings, palette, rings) = (&view.scene.weather, &view.palette, LifeCycle::new(view, 1.3));
        let ice = view
            .scene
            .season()
            .map_or(0.0, |season| Presence::within([2.45, 3.6], season, 0.45, 0.5).share());
        Self {
            snow: palette.snow.linear(),
            lying: settings.snow.sqrt(),
            snow_shade: palette.snow.linear() * Color::hex(0xb8c6dc).desaturated(palette.saturation).linear(),
            ice,
            ring: palette.stream[1].mix(palette.snow, 0.4).linear(),
            rain: settings.rain,
            rings: Vec2::new(rings.gone, rings.count as f32),
            _pad: Vec2::ZERO,
        }
    }
}

pub(crate) struct WeatherLayer {
    uniform: Uniform<Air>,
    group: wgpu::BindGroup,
    pipeline: wgpu::RenderPipeline,
    instances: u32,
}

impl Layer for WeatherLayer {
    fn upload(gpu: &Gpu, _: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let layout = gpu.layout("weather", wgpu::ShaderStages::VERTEX_FRAGMENT, &[binding::UNIFORM]);
        let uniform = Uniform::new(gpu, "weather");
        Ok(Some(Self {
            group: gpu.group(&layout, &[uniform.binding()]),
            pipeline: gpu.pipeline(Pipeline {
                shader: "weather::draw",
                vertex: "air_vertex",
                fragment: Some("air_fragment"),
                groups: &[&gpu.shared_layout, &layout],
                buffers: &[],
                output: Output::Blended(target),
            }),
            uniform,
            instances: 0,
        }))
    }

    fn is_same(_: &Layers, _: &Layers) -> bool {
        true
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        /// Fireflies, flakes and strokes of rain at their thickest, in a square as wide as the picture is tall.
        const DENSITIES: Vec3 = Vec3::new(26.0, 520.0, 300.0);
        let (scene, picture, span) = (view.scene, view.picture.as_vec2(), view.span());
        let (time, growth, width) = (view.time, view.growth, picture.x / picture.y);
        let inputs =
            ButterflyInputs { scene, time, growth, wind: &view.gusts, camera: &view.framed, picture, span };
        let butterflies = view.world.butterflies(&inputs);
        let summer =
            scene.season().map_or(0.0, |season| Presence::within([0.5, 1.7], season, 0.3, 0.4).share());
        let (rain, snow) = (scene.weather.rain, scene.weather.snow);
        let fireflies = summer * smoothstep(0.2, 0.9, view.palette.daylight.night) * (1.0 - rain.max(snow));
        let counts = Vec3::new(fireflies, snow, rain) * DENSITIES * (width + 0.5).min(8.0);
        let mut ends = [2 * butterflies.len() as u32; 4];
        (0..3).for_each(|kind| ends[kind + 1] = ends[kind] + counts[kind].ceil() as u32);
        self.instances = ends[3];
        if self.instances == 0 {
            return;
        }

        let (forward, palette) = (view.camera.forward().as_vec3(), &view.palette);
        let right = forward.cross(view.camera.up()).normalize();
        let depth_at = |share: f32| {
            let distance = share * view.camera.eye.distance(view.camera.target) as f32;
            view.clip_from_eye.project_point3(forward * distance).z.clamp(0.001, 0.999_99)
        };
        // The garden reaches about as far before and behind its middle as the picture is tall.
        let depth = (span / view.framed.eye.distance(view.framed.target) as f32).min(0.4);
        let lives = [4.5, 3.5, 0.45].map(|seconds| LifeCycle::new(view, seconds));
        let (corner, scale) = (view.tile.corner.as_vec2(), Vec2::new(2.0, -2.0) / view.tile.size.as_vec2());
        // On a dark ground rain is printed in white.
        let darkness = smoothstep(0.4, 0.25, palette.background.lightness());
        let rain_color = palette.outline.blend(palette.snow.mix(palette.background, 0.5), darkness);
        let mut air = Air {
            ends: ends.into(),
            counts: counts.extend(0.0),
            lives: Vec3::from(lives.each_ref().map(|own| own.gone)).extend(0.0),
            loops: [lives[0].count, lives[1].count, lives[2].count, 1].into(),
            rain_color: rain_color.linear(),
            slant: 0.75 * view.wind.mean_push().dot(right.xz()),
            to_clip: (scale * picture.y, Vec2::new(-1.0, 1.0) - corner * scale).into(),
            depths: Vec2::new(depth_at(1.0 - 2.0 * depth), depth_at(1.0 + 0.5 * depth)),
            width,
            // Whole pictures to the turn, so that it joins up as the camera goes round.
            pan: -forward.xz().to_angle() / std::f32::consts::PI,
            flake_fall: 0.075 * lives[1].seconds,
            sideways: forward.xz().length().max(0.14),
            seed: hash(scene.seed) >> 4,
            ..Air::default()
        };
        for (pair, butterfly) in air.butterflies.chunks_mut(2).zip(butterflies) {
            pair[0] =
                (butterfly.position - view.origin).as_vec3().extend(0.027 * span * width.min(1.0).sqrt());
            pair[1] = butterfly.heading.extend(butterfly.wings);
        }
        self.uniform.set(gpu, air);
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        if phase == Phase::Blended && self.instances > 0 {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(1, &self.group, &[]);
            pass.draw(0..6, 0..self.instances);
        }
    }
}
