//! The meadow's settings as its shaders read them.

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::composition::DRIFT_LUSHNESS;
use rinpa_core::meadow::Meadow;

use crate::gpu::shader_struct;
use crate::ground::{local_corners, map_transform};
use crate::shared::uniforms::Lattice;
use crate::view::View;

shader_struct!(Grass {
    clumps: Lattice,
    bands: Lattice,
    width_gains: Vec4,
    tip_gains: Vec4,
    density_transform: Vec4,
    root_color: Vec3,
    width: f32,
    tip_color: Vec3,
    taper: f32,
    dry_color: Vec3,
    arch: f32,
    far_color: Vec3,
    droop: f32,
    height: Vec2,
    tone: Vec2,
    block_size: Vec2,
    focus: Vec2,
    least: Vec2,
    most: Vec2,
    radius: f32,
    plain_distance: f32,
    flutter: f32,
    clumping: f32,
    gather: f32,
    band_strength: f32,
    sheen: f32,
    fade: f32,
    tip_power: f32,
    stray_slots: u32,
    stray_chance: f32,
    cover: f32,
    bare: f32,
    is_patchy: u32,
    turf_from: f32,
    _pad: u32,
});

impl Grass {
    /// The part that no frame changes.
    pub fn new(meadow: &Meadow) -> Self {
        let settings = &meadow.settings;
        Self {
            width_gains: meadow.width_gains().into(),
            tip_gains: meadow.tip_gains().into(),
            width: settings.width,
            taper: settings.taper,
            arch: settings.arch,
            droop: settings.droop,
            tone: settings.tone.into(),
            block_size: meadow.layout.block_size(),
            radius: meadow.layout.radius().unwrap_or(0.0),
            flutter: settings.flutter,
            clumping: settings.clumping,
            gather: meadow.gather_reach(),
            band_strength: settings.bands,
            sheen: settings.sheen,
            fade: settings.fade,
            tip_power: settings.tip_power,
            stray_slots: meadow.stray_slots(),
            stray_chance: meadow.stray_chance(),
            bare: settings.bare,
            is_patchy: (settings.bare > 0.0 || settings.clearing > 0.0 || meadow.density.is_some()).into(),
            ..Self::default()
        }
    }

    pub fn in_view(self, view: &View, meadow: &Meadow) -> Self {
        let [least, most] = local_corners(meadow.settings.bounds, view);
        let colors = &view.palette.grass;
        Self {
            root_color: colors.root.linear(),
            tip_color: colors.tip.linear(),
            dry_color: colors.dry.linear(),
            far_color: colors.far.linear(),
            turf_from: view.scene.composition().map_or(0.0, |_| DRIFT_LUSHNESS),
            is_patchy: self.is_patchy
                | u32::from(view.layers.ground.scenery.is_some() || view.scene.composition().is_some()),
            clumps: Lattice::new(&meadow.clumps, view),
            bands: Lattice::new(&meadow.bands, view),
            density_transform: map_transform(meadow.density.as_deref(), view),
            focus: view.local(view.focus),
            height: Vec2::from(meadow.settings.height) * view.growth * (1.0 - 0.45 * view.scene.weather.snow),
            // A ground colour that the scene chose is kept.
            cover: if view.scene.ground.color.is_some() { 0.0 } else { view.growth },
            least,
            most,
            plain_distance: meadow.plain_distance(view.focal, view.wind.max_push()),
            ..self
        }
    }
}
