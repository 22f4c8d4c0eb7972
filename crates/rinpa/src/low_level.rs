//! **Unstable.** What Rinpa's own command line and window are built on. Anything here, and anything reached through
//! it, may change in any release.

pub use rinpa_core::palette::Palette;
pub use rinpa_core::{GrowthPlan, Layers};
pub use rinpa_io::is_decoding;

pub use crate::files::{Draft, read_scene_text};
pub use crate::gpu::gpu_on_instance;
pub use crate::loader::{model_setting, refuse_plant_file, text_setting};
#[cfg(feature = "shapes")]
pub use crate::reader::lettering::{Lettering, lettering};
