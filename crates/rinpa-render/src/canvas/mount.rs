//! What is laid over the finished picture: clouds, gold dust, folds, a border and a seal. The twin of the struct in `mount.wesl`.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::Layers;
use rinpa_core::camera::window::Window;
use rinpa_core::math::random::{Purpose, Stream};
use rinpa_core::seal::Seal;

use crate::Frame;
use crate::gpu::shader_struct;

shader_struct!(Overlay {
    bands: [Vec4; 6],
    clear: Vec4,
    host: Vec4,
    background: Vec3,
    folds: f32,
    cloud: Vec3,
    softness: f32,
    gold: Vec3,
    dust: f32,
    brocade: Vec3,
    border: f32,
    seal_color: Vec3,
    seal_side: f32,
    seal: Vec2,
    corner: Vec2,
    width: f32,
    pixel: f32,
    panels: f32,
    seed: u32,
});

pub(super) struct Mount {
    pub overlay: Overlay,
    pub seal: Option<Arc<Seal>>,
}

impl Mount {
    pub fn is_wanted(frame: &Frame, layers: &Layers) -> bool {
        let (sky, mount) = (&frame.scene.sky, &frame.scene.mount);
        sky.clouds + sky.dust + mount.folds + mount.border > 0.0
            || layers.seal.is_some()
            || frame.scene.camera.keep_clear.is_some()
    }

    /// `None` if there is nothing to lay over it. A transparent picture has only its clear area, which is rubbed out.
    pub fn new(frame: &Frame, layers: &Layers, is_transparent: bool) -> Option<Self> {
        /// A rectangle that is far outside any picture.
        const NOWHERE: Vec4 = Vec4::splat(-9.0);
        if !Self::is_wanted(frame, layers) {
            return None;
        }
        let (scene, palette, picture) = (&frame.scene, frame.palette(), frame.picture.as_vec2());
        let shape = Vec2::new(frame.aspect(), 1.0);
        let in_heights = |window: Window| Window { min: window.min * shape, max: window.max * shape };
        let corners =
            |window: Option<Window>| window.map_or(NOWHERE, |window| (window.min, window.max).into());
        let (host, clear) = (
            layers.host_window(&frame.framed, picture).map(in_heights),
            scene.camera.keep_clear.map(|clear| in_heights(clear.into())),
        );
        let plain = Overlay {
            bands: [NOWHERE.with_w(0.0); 6],
            clear: corners(clear),
            host: corners(host),
            background: palette.background.linear(),
            corner: frame.tile.corner.as_vec2() / picture.y,
            width: shape.x,
            pixel: picture.y.recip(),
            softness: if palette.metal_leaf > 0.0 { 0.0 } else { 1.0 },
            seed: scene.seed,
            ..Overlay::default()
        };
        if is_transparent {
            return Some(Self { overlay: plain, seal: None });
        }
        let (unit, mount) = (shape.min_element(), &scene.mount);
        let (seal_side, inset) = (0.062 * unit, Vec2::splat((0.075 + mount.border) * unit));
        let overlay = Overlay {
            bands: cloud_bands(scene.sky.clouds, shape, [host, clear], scene.seed),
            folds: mount.folds,
            panels: (2.0 * (shape.x * 1.6).round()).clamp(2.0, 12.0),
            cloud: palette.sky.clouds.linear(),
            gold: palette.gold.linear(),
            dust: scene.sky.dust,
            brocade: palette.border.linear(),
            border: mount.border * unit,
            seal_color: palette.seal.linear(),
            seal_side: layers.seal.as_ref().map_or(0.0, |_| seal_side),
            seal: (layers.seal_place() * shape).max(inset).min(shape - inset),
            ..plain
        };
        Some(Self { overlay, seal: layers.seal.clone() })
    }
}

/// Each is its two ends, its middle and half its height, in the picture's heights. They come in from the sides in stepped
/// pairs, and stop short of the windows that they `spare`.
fn cloud_bands(amount: f32, shape: Vec2, spare: [Option<Window>; 2], seed: u32) -> [Vec4; 6] {
    /// Its side, how far down it lies, and how far across it reaches.
    const BANDS: [[f32; 3]; 6] = [
        [1.0, 0.015, 0.62],
        [1.0, 0.1, 0.3],
        [-1.0, 0.985, 0.6],
        [-1.0, 0.905, 0.26],
        [-1.0, 0.36, 0.34],
        [1.0, 0.56, 0.24],
    ];
    let random = &mut Stream::new(seed, Purpose::Composition, u32::MAX);
    let mirror = random.signed(1.0).signum();
    BANDS.map(|[side, down, reach]| {
        let (half, y) =
            (random.between(0.04, 0.055) * shape.min_element().sqrt(), down + random.signed(0.015));
        let mut reach =
            reach * shape.x * (1.7 * amount - 0.7 * (1.0 - reach / 0.6)) * random.between(0.8, 1.15);
        let from_side = |window: &Window| if side == mirror { shape.x - window.max.x } else { window.min.x };
        let level = |window: &&Window| (window.min.y - half - 0.05..window.max.y + half + 0.03).contains(&y);
        reach = spare
            .iter()
            .flatten()
            .filter(level)
            .fold(reach, |reach, window| reach.min(from_side(window) - half - 0.07));
        let [start, end] = if side == mirror { [shape.x - reach, shape.x + 1.0] } else { [-1.0, reach] };
        Vec4::new(start, end, y, if reach > 0.0 && amount > 0.0 { half } else { 0.0 })
    })
}
