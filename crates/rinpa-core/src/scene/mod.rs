//! Scene files: their sections, defaults and limits. The schema, the reference page and every error
//! message come from these types.

mod calendar;
mod camera;
mod composition;
pub(crate) mod error;
mod flowers;
mod host;
pub(crate) mod keyframes;
mod land;
pub(crate) mod layer;
pub(crate) mod live;
pub(crate) mod load;
mod look;
mod meadow;
mod moss;
mod pond;
mod presets;
mod props;
mod regions;
mod relations;
mod scenery;
mod sky;
pub(crate) mod species;
mod strokes;
pub(crate) mod validate;
pub(crate) mod varieties;
mod vines;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use calendar::{Hemisphere, Hour, LocalTime, Season, WeatherSettings};
pub use camera::{CameraMode, CameraSettings, FovAcross};
pub use composition::{CompositionSettings, Place, Scheme};
pub use error::SceneError;
pub use flowers::{Anchor, FlowerSettings, LifeSettings, ShedSettings};
pub use host::{Align, Axis, HostSettings, MAX_TEXT_CHARACTERS, ModelSource, Part};
pub use keyframes::{Ease, Keyframe, MAX_KEYFRAMES};
pub use land::{Area, GroundSettings, HeightMap, SunSettings, WindMode, WindSettings};
pub use load::{MAX_SCENE_BYTES, SceneText};
pub use look::{ContourSettings, LookSettings, OutlineSettings, ToonSettings, WashSettings, WeaveSettings};
pub use meadow::{DensityMap, MeadowSettings, WildFlowers};
pub use moss::MossSettings;
pub use pond::{KoiStart, PointerCue, PondSettings, PondStyle, TreatCue};
pub use presets::{
    DEFAULT_PALETTE, DEFAULT_PRESET, MODEL_PRESET, palette, palette_names, preset, preset_names,
};
pub use props::{MaskSource, Masks, PropSettings};
pub use regions::Region;
pub use scenery::{MoundSettings, RockSettings, StreamSettings};
pub use sky::{MAX_SEAL_CHARACTERS, MountSettings, SkySettings};
pub use species::SpeciesSettings;
pub use strokes::{Brush, MAX_STROKE_POINTS, MAX_STROKES, Stroke};
pub use varieties::{VarietyName, VarietySettings};
pub use vines::{Climbers, GuideKind, GuideSettings, Root, VineLifeSettings, VineSettings};

pub use crate::plant::{plant, plant_names};

/// The newest version of the scene format that can be read.
pub const VERSION: u32 = 1;

/// The most hosts in a scene.
pub const MAX_HOSTS: usize = 12;

/// A Rinpa scene. Lengths are in metres, angles in degrees and times in seconds; y is up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scene {
    /// The version of the scene format.
    #[schemars(range(min = 1, max = VERSION))]
    pub version: u32,
    /// A preset to start from. This file's keys replace the preset's.
    #[schemars(extend("enum" = preset_names().collect::<Vec<_>>()))]
    pub extends: Option<String>,
    /// Chooses one garden of the many that these settings describe.
    #[schemars(range(max = u32::MAX))]
    pub seed: u32,
    /// How far the garden has grown, from bare ground at 0 to full at 1.
    #[schemars(range(min = 0, max = 1))]
    #[schemars(extend("x-live" = true))]
    pub growth: f32,
    /// The time of year: a name, or a number from spring at 0, through summer at 1, to spring again at 4. `now` follows the calendar. Without it, every plant is at its best.
    pub season: Option<Season>,
    /// The time of day: dawn is 6, dusk 18.5, and from 20.5 to 4 there is moonlight. `now` follows the clock. Without it, it is plain day.
    pub hour: Option<Hour>,
    /// Where `season = "now"` is taken. In the south, January is summer.
    #[schemars(extend("x-live" = true))]
    pub hemisphere: Hemisphere,
    /// How many butterflies visit the flowers, by day and in fair weather, from spring to late summer. Without it, a scene with a `season` has 3.
    #[schemars(range(max = crate::MAX_BUTTERFLIES), extend("x-live" = true))]
    pub butterflies: Option<u32>,
    /// All motion repeats after this long. 0 never repeats.
    #[schemars(range(min = 0, max = 3600))]
    pub period: f64,
    /// Further folders from which models may read textures and other side files, relative to the scene file.
    #[schemars(length(max = 64), extend("items" = {"type": "string", "format": "file"}))]
    pub assets: Vec<PathBuf>,
    pub composition: Option<CompositionSettings>,
    pub camera: CameraSettings,
    #[schemars(extend("x-live" = true))]
    pub sun: SunSettings,
    #[schemars(extend("x-live" = true))]
    pub wind: WindSettings,
    #[schemars(extend("x-live" = true))]
    pub weather: WeatherSettings,
    pub ground: GroundSettings,
    #[schemars(extend("x-live" = true))]
    pub look: LookSettings,
    #[schemars(extend("x-live" = true))]
    pub sky: SkySettings,
    pub mount: MountSettings,
    pub host: Option<HostSettings>,
    /// Further models, which stand with the host. A file's list replaces its preset's.
    #[schemars(length(max = MAX_HOSTS - 1))]
    pub hosts: Vec<HostSettings>,
    pub flowers: Option<FlowerSettings>,
    pub vines: Option<VineSettings>,
    pub moss: Option<MossSettings>,
    /// Places that vines, moss and the field's flowers all keep out of.
    #[schemars(length(max = 64))]
    pub bare: Vec<Region>,
    /// If there are any, the only places where those grow.
    #[schemars(length(max = 64))]
    pub within: Vec<Region>,
    pub meadow: Option<MeadowSettings>,
    pub pond: Option<PondSettings>,
    /// Streams of your own, beside any that the composition adds.
    #[schemars(length(max = 16))]
    pub streams: Vec<StreamSettings>,
    /// Mounds of your own.
    #[schemars(length(max = 64))]
    pub mounds: Vec<MoundSettings>,
    /// Rocks of your own.
    #[schemars(length(max = 256))]
    pub rocks: Vec<RockSettings>,
    /// Plants that stand in the wind. A file's list replaces its preset's.
    #[schemars(length(max = 256))]
    pub props: Vec<PropSettings>,
    /// Values for live keys at given times. Beside `time` and `ease`, each takes any of them, such as `growth` or `camera.fill`.
    #[schemars(length(max = MAX_KEYFRAMES), extend("x-live" = true))]
    pub keyframes: Vec<Keyframe>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            version: VERSION,
            extends: None,
            seed: 1,
            growth: 1.0,
            season: None,
            hour: None,
            hemisphere: Hemisphere::North,
            butterflies: None,
            period: 0.0,
            assets: Vec::new(),
            composition: None,
            camera: CameraSettings::default(),
            sun: SunSettings::default(),
            wind: WindSettings::default(),
            weather: WeatherSettings::default(),
            ground: GroundSettings::default(),
            look: LookSettings::default(),
            sky: SkySettings::default(),
            mount: MountSettings::default(),
            host: None,
            hosts: Vec::new(),
            flowers: None,
            vines: None,
            moss: None,
            bare: Vec::new(),
            within: Vec::new(),
            meadow: None,
            pond: None,
            streams: Vec::new(),
            mounds: Vec::new(),
            rocks: Vec::new(),
            props: Vec::new(),
            keyframes: Vec::new(),
        }
    }
}

impl Scene {
    /// The JSON Schema of scene files.
    pub fn schema() -> serde_json::Value {
        validate::schema_of::<Self>()
    }

    /// The settings of each host that is on, with `host` first.
    pub fn hosts(&self) -> impl Iterator<Item = &HostSettings> {
        self.host.iter().chain(&self.hosts).filter(|host| host.enabled)
    }

    /// Whether a keyframe gives this key a value that passes a test.
    pub(crate) fn is_keyed(&self, key: &str, test: fn(&serde_json::Value) -> bool) -> bool {
        self.keyframes
            .iter()
            .flat_map(|keyframe| &keyframe.keys)
            .any(|(own, value)| own == key && test(value))
    }

    /// Each host, on or off, with the name of its section.
    pub(crate) fn host_sections(&self) -> impl Iterator<Item = (String, &HostSettings)> {
        let further = self.hosts.iter().enumerate().map(|(index, host)| (format!("hosts.{index}"), host));
        self.host.iter().map(|host| ("host".to_owned(), host)).chain(further)
    }

    /// Whether the host of a section plays, now or by a keyframe.
    pub(crate) fn ever_plays(&self, section: &str, host: &HostSettings) -> bool {
        host.play || self.is_keyed(&format!("{section}.play"), |value| *value == true)
    }

    /// The composition's settings, if it is on.
    pub fn composition(&self) -> Option<&CompositionSettings> {
        self.composition.as_ref().filter(|composition| composition.enabled)
    }

    /// The vines' settings, if that layer is on.
    pub fn vines(&self) -> Option<&VineSettings> {
        self.vines.as_ref().filter(|vines| vines.enabled)
    }

    /// The plants that `vines.plant` names, or that suit the hosts.
    pub fn climbers(&self) -> Vec<&str> {
        let Some(vines) = self.vines() else { return Vec::new() };
        let is_astronaut = |host: &HostSettings| host.model == ModelSource::Astronaut && host.text.is_none();
        match &vines.plant {
            Some(names) => names.0.iter().map(String::as_str).collect(),
            None if vines.count.is_some() || self.hosts().next().is_some_and(is_astronaut) => vec!["tendril"],
            None if self.hosts().all(HostSettings::is_extruded) => vec!["climbing-rose"],
            None => vec!["ivy", "morning-glory"],
        }
    }

    /// The moss's settings, if that layer is on.
    pub fn moss(&self) -> Option<&MossSettings> {
        self.moss.as_ref().filter(|moss| moss.enabled)
    }

    /// The flowers' settings, if that layer is on.
    pub fn flowers(&self) -> Option<&FlowerSettings> {
        self.flowers.as_ref().filter(|flowers| flowers.enabled)
    }

    /// The pond's settings, if that layer is on.
    pub fn pond(&self) -> Option<&PondSettings> {
        self.pond.as_ref().filter(|pond| pond.enabled)
    }

    /// The meadow's settings, if that layer is on.
    pub fn meadow(&self) -> Option<&MeadowSettings> {
        self.meadow.as_ref().filter(|meadow| meadow.enabled)
    }
}

/// How far from the origin anything may be placed.
const WORLD_REACH: f64 = 100_000.0;
