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
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { time: 0.0, radius: 8.0, detail: Detail::default(), layers: Layer::ALL.into() }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    Vines,
    Flowers,
    Props,
    Pond,
    Meadow,
    /// The land beyond the meadow's radius, as far as anything stands on it.
    Ground,
    Camera,
    Sun,
}

impl Layer {
    pub const ALL: &[Self] = &[
        Self::Host,
        Self::Vines,
        Self::Flowers,
        Self::Props,
        Self::Pond,
        Self::Meadow,
        Self::Ground,
        Self::Camera,
        Self::Sun,
    ];

    /// The name of its node.
    pub fn name(self) -> &'static str {
        ["host", "vines", "flowers", "props", "pond", "meadow", "ground", "camera", "sun"][self as usize]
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
}
