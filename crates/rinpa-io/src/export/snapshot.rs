//! The garden at the export's moment, and where it lies in the file.

use std::cell::OnceCell;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::motion::wind::WindField;
use rinpa_core::palette::Palette;
use rinpa_core::scene::{HostSettings, ModelSource, OutlineSettings};
use serde_json::{Value, json};

use super::quality::Quality;
use super::sway::Breeze;
use super::{ExportOptions, parent_of};

/// What every layer is made from.
pub struct Snapshot<'a> {
    pub world: &'a World,
    pub options: &'a ExportOptions,
    pub palette: Palette,
    /// How strongly ink lines are baked into textures, from 0 to 1. An outline thinner than the default fades them.
    pub line_opacity: f32,
    pub wind: WindField,
    /// `None` unless the file is animated.
    pub breeze: Option<Breeze>,
    pub quality: Quality,
    /// The quality's detail, as a bloom's levels: 0 is the finest of four.
    pub level: usize,
    /// Those of the vines' wood, which are the same at every quality.
    pub exposures: OnceCell<Vec<Vec<f32>>>,
    /// The middle of the meadow's circle.
    pub center: DVec2,
    /// Layers are placed from here, so that a garden far from its origin keeps its detail.
    pub anchor: DVec3,
    /// `None` unless the first host came from a model file, and the export is in its units.
    placing: Option<rinpa_core::host::Placing>,
}

impl<'a> Snapshot<'a> {
    /// The shape of picture that the camera is set for, and that the koi keep within.
    pub const ASPECT: f32 = 16.0 / 9.0;

    pub fn new(world: &'a World, options: &'a ExportOptions) -> Self {
        let (host, ground) = (world.layers.host.as_deref(), &world.layers.ground);
        let focus = || ground.focus(&ground.localize(world.camera_at(options.time)));
        // A font's units and a drawing's pixels are no lengths, so words and logos stay in metres.
        let has_units =
            |first: &HostSettings| matches!(first.model, ModelSource::File(_)) && !first.is_extruded();
        let from_file = host.filter(|host| !options.metres && has_units(&host.members[0].settings));
        Self {
            world,
            options,
            palette: world.palette(),
            line_opacity: (world.scene.look.outline.width / OutlineSettings::default().width).min(1.0),
            wind: world.wind.at(options.time),
            breeze: options.animate.then(|| Breeze::of(&world.scene.wind)),
            quality: Quality::full(options.detail),
            level: options.detail.level(),
            exposures: OnceCell::new(),
            center: host.map_or_else(focus, |host| host.position.xz()),
            anchor: from_file.map_or(DVec3::ZERO, |host| host.position),
            placing: from_file.map(|host| host.placing),
        }
    }

    pub fn set_quality(&mut self, quality: Quality) {
        (self.quality, self.level) = (quality, quality.detail.level());
    }

    /// The length of one of the file's units, in metres.
    pub fn unit(&self) -> f64 {
        self.placing.map_or(1.0, |placing| placing.scale.into())
    }

    pub fn root(&self, layers: Vec<usize>) -> Value {
        let mut root = parent_of(layers);
        root["name"] = "garden".into();
        if let Some(placing) = self.placing {
            root["translation"] = json!(placing.in_file(self.anchor));
            root["rotation"] = json!(placing.rotation.as_dquat().normalize().inverse());
            root["scale"] = json!(DVec3::splat(self.unit().recip()));
        } else if self.world.layers.ground.datum != 0.0 {
            root["translation"] = json!([0.0, self.world.layers.ground.datum, 0.0]);
        }
        root
    }
}
