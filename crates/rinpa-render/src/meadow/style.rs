//! The meadow's settings as its shaders read them.

use glam::{Vec2, Vec3, Vec4};
use rinpa_core::World;
use rinpa_core::meadow::Meadow;

use crate::frame::View;
use crate::gpu::shader_struct;
use crate::ground::{chart_frame, local_corners};
use crate::shared::uniforms::Lattice;

shader_struct!(Grass {
    clumps: Lattice,
    bands: Lattice,
    width_gains: Vec4,
    tip_gains: Vec4,
    density_frame: Vec4,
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
    _pad: [u32; 2],
});

impl Grass {
    /// The part that no frame changes.
    pub fn new(world: &World, meadow: &Meadow) -> Self {
        let (settings, colors) = (&meadow.settings, &world.palette.grass);
        Self {
            width_gains: meadow.width_gains().into(),
            tip_gains: meadow.tip_gains().into(),
            root_color: colors.root.linear(),
            tip_color: colors.tip.linear(),
            dry_color: colors.dry.linear(),
            far_color: colors.far.linear(),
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

    pub fn seen_from(self, view: &View, world: &World, meadow: &Meadow) -> Self {
        let [least, most] = local_corners(meadow.settings.bounds, view);
        Self {
            clumps: Lattice::new(&meadow.clumps, view),
            bands: Lattice::new(&meadow.bands, view),
            density_frame: chart_frame(meadow.density.as_deref(), view),
            focus: view.local(view.focus),
            height: Vec2::from(meadow.settings.height) * view.growth,
            // A ground colour that the scene chose is kept.
            cover: if world.scene.ground.color.is_some() { 0.0 } else { view.growth },
            least,
            most,
            plain_distance: meadow.plain_distance(view.focal, world.wind.max_push()),
            ..self
        }
    }
}
