//! What is drawn with, and what is drawn into.

use std::fmt;

/// Which of the GPU's abilities are used. Both tiers draw the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tier {
    /// Within the limits of WebGL2.
    Basic,
    /// Also rasterises small blades of grass in a compute shader.
    Compute,
}

impl Tier {
    /// The faster tier that an adapter can run.
    pub fn best(adapter: &wgpu::Adapter) -> Self {
        use wgpu::DownlevelFlags as Flags;
        let needed = Flags::COMPUTE_SHADERS
            | Flags::VERTEX_STORAGE
            | Flags::FRAGMENT_STORAGE
            | Flags::MULTISAMPLED_SHADING;
        if adapter.get_downlevel_capabilities().flags.contains(needed) { Self::Compute } else { Self::Basic }
    }

    /// What to ask of an adapter for this tier: its own limits for sizes, and timestamps if it has them.
    pub fn device_descriptor(self, adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let offered = adapter.limits();
        let least = match self {
            Self::Basic => wgpu::Limits::downlevel_webgl2_defaults(),
            Self::Compute => wgpu::Limits {
                max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
                ..wgpu::Limits::downlevel_defaults()
            },
        };
        wgpu::DeviceDescriptor {
            label: Some("rinpa"),
            required_features: adapter.features()
                & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES),
            required_limits: wgpu::Limits { max_buffer_size: offered.max_buffer_size, ..least }
                .using_resolution(offered),
            ..Default::default()
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Basic => "basic",
            Self::Compute => "compute",
        })
    }
}

/// The attachments of the pass that layers are drawn in. Colours are written as linear light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    pub color_format: wgpu::TextureFormat,
    pub depth_format: wgpu::TextureFormat,
    pub samples: u32,
    /// Depth is 1 at the near plane and 0 at the far one.
    pub reversed_depth: bool,
    pub(crate) alpha: Alpha,
}

/// What a target's alpha channel is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alpha {
    /// The caller's pass: solid things leave 1, and the rest is blended over what is there.
    Coverage,
    /// An opaque canvas, whose last pass writes 1.
    Unused,
    /// A transparent canvas: how much of each colour is not the background's, which is still mixed in.
    Solidity,
}

impl Target {
    /// One sample a pixel, with depth 0 at the near plane.
    pub fn new(color_format: wgpu::TextureFormat, depth_format: wgpu::TextureFormat) -> Self {
        Self { color_format, depth_format, samples: 1, reversed_depth: false, alpha: Alpha::Coverage }
    }

    /// Whether the background is drawn between the solid and the blended layers, as a canvas does.
    pub(crate) fn has_backdrop(self) -> bool {
        self.alpha != Alpha::Coverage
    }
}
