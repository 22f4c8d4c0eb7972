//! What to export, and why it may be refused.

/// The largest file, which is also the largest model that Rinpa reads.
pub const MAX_GLB_BYTES: u64 = crate::limits::MAX_FILE_BYTES;

/// The greatest radius of meadow, in metres.
pub const MAX_RADIUS: f32 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The moment, in seconds.
    pub time: f64,
    /// How far the meadow reaches, in the garden's metres: from the host, or else from where the camera looks.
    pub radius: f32,
    pub detail: Detail,
    /// Those that the scene does not have are left out.
    pub layers: Vec<Layer>,
    /// Keeps the scene's own metres, axes and place, instead of taking those of the host's file.
    pub metres: bool,
    /// Adds a looping sway, as morph targets.
    pub animate: bool,
    /// Compresses meshes with `EXT_meshopt_compression`, which not every program reads.
    pub compress: bool,
    /// The most bytes that the file may have. [`super::Glb::reductions`] says what was given up for it.
    pub max_size: Option<u64>,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            time: 0.0,
            radius: 8.0,
            detail: Detail::default(),
            layers: Layer::ALL.into(),
            metres: false,
            animate: false,
            compress: false,
            max_size: None,
        }
    }
}

impl ExportOptions {
    pub(super) fn check(&self) -> Result<(), ExportError> {
        if !self.time.is_finite() {
            return Err(ExportError::Time(self.time));
        }
        if self.radius > 0.0 && self.radius <= MAX_RADIUS {
            Ok(())
        } else {
            Err(ExportError::Radius(self.radius))
        }
    }
}

/// How many triangles plants and koi are given. Hosts and models keep their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    Lowest,
    Low,
    #[default]
    Medium,
    High,
}

impl Detail {
    pub const ALL: &[Self] = &[Self::Lowest, Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        ["lowest", "low", "medium", "high"][self as usize]
    }

    pub(super) fn level(self) -> usize {
        Self::High as usize - self as usize
    }
}

/// A node under the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    Host,
    Moss,
    Vines,
    Flowers,
    Props,
    Pond,
    /// Streams, mounds and rocks.
    Scenery,
    Meadow,
    /// The land beyond the meadow's radius, as far as anything stands on it.
    Ground,
    Camera,
    Sun,
}

impl Layer {
    pub const ALL: &[Self] = &[
        Self::Host,
        Self::Moss,
        Self::Vines,
        Self::Flowers,
        Self::Props,
        Self::Pond,
        Self::Scenery,
        Self::Meadow,
        Self::Ground,
        Self::Camera,
        Self::Sun,
    ];

    /// The name of its node.
    pub fn name(self) -> &'static str {
        ["host", "moss", "vines", "flowers", "props", "pond", "scenery", "meadow", "ground", "camera", "sun"]
            [self as usize]
    }

    /// Whether [`Detail`] changes it.
    pub(super) fn has_detail(self) -> bool {
        !matches!(self, Self::Host | Self::Moss | Self::Scenery | Self::Ground | Self::Camera | Self::Sun)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    #[error("the time must be a number of seconds, and {0} is not")]
    Time(f64),
    #[error("the meadow's radius must be above 0 and at most {MAX_RADIUS} m, and {0} is not")]
    Radius(f32),
    #[error(
        "the GLB would be about {:.1} GiB, and the limit is {} GiB; its largest layer is the {}",
        *bytes as f64 / f64::from(1 << 30), MAX_GLB_BYTES >> 30, largest.name()
    )]
    TooLarge { bytes: u64, largest: Layer },
    /// `smallest` is the size with everything given up that can be.
    #[error(
        "the GLB cannot fit in {}: the smallest that it can be is {}, and its largest layer is then the {}",
        size_text(*max_size), size_text(*smallest), largest.name()
    )]
    CannotFit { max_size: u64, smallest: u64, largest: Layer },
}

/// Rounded up, so that a file of this many bytes fits in the size that is named.
fn size_text(bytes: u64) -> String {
    match bytes {
        ..10_000 => format!("{bytes} B"),
        10_000..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        _ => format!("{} MB", bytes.div_ceil(10_000) as f64 / 100.0),
    }
}
