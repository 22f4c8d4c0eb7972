//! Render pipelines, by what they draw into.

use super::{Gpu, SHADOW_FORMAT};
use crate::Target;
use crate::target::Alpha;

/// What a render pipeline draws into.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Output {
    Opaque(Target),
    /// Opaque, in as many of a pixel's samples as alpha asks for.
    Covering(Target),
    /// Premultiplied, and leaves depth alone.
    Blended(Target),
    /// Premultiplied, and writes depth.
    SoftEdged(Target),
    /// Only where nothing has been drawn, for a target whose depth is not reversed.
    Behind(Target),
    Shadow,
    /// One colour attachment with no depth.
    Flat(wgpu::TextureFormat),
    /// The same, premultiplied, in some of its channels.
    Over(wgpu::TextureFormat, wgpu::ColorWrites),
    /// The same, keeping the greatest value drawn in each channel.
    Greatest(wgpu::TextureFormat),
}

pub(crate) struct Pipeline<'a> {
    /// The path of a module that `build.rs` lists.
    pub shader: &'static str,
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub output: Output,
}

impl Gpu {
    fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        })
    }

    pub fn pipeline(&self, pipeline: Pipeline) -> wgpu::RenderPipeline {
        self.culling_pipeline(pipeline, None)
    }

    pub fn culling_pipeline(&self, pipeline: Pipeline, culled: Option<wgpu::Face>) -> wgpu::RenderPipeline {
        let Pipeline { shader, vertex, fragment, output, .. } = pipeline;
        let key = ([shader, vertex, fragment.unwrap_or_default()].join(" "), output, culled);
        self.cache_for(shader)
            .render
            .get_or_make(key, || self.compile(&self.shader(shader), pipeline, culled))
    }

    pub fn compute_pipeline(
        &self,
        shader: &'static str,
        entry: &'static str,
        groups: &[&wgpu::BindGroupLayout],
    ) -> wgpu::ComputePipeline {
        self.cache_for(shader).compute.get_or_make(entry, || {
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&self.pipeline_layout(groups)),
                module: &self.shader(shader),
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }

    /// Passes the cache by.
    pub fn compile(
        &self,
        module: &wgpu::ShaderModule,
        pipeline: Pipeline,
        culled: Option<wgpu::Face>,
    ) -> wgpu::RenderPipeline {
        let Pipeline { vertex, fragment, groups, buffers, output, .. } = pipeline;
        let (color, depth_stencil, samples) = output.states();
        let targets = [color];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.unwrap_or(vertex)),
            layout: Some(&self.pipeline_layout(groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: if targets[0].is_some() { &targets } else { &[] },
            }),
            primitive: wgpu::PrimitiveState { cull_mode: culled, ..Default::default() },
            depth_stencil,
            multisample: wgpu::MultisampleState {
                count: samples,
                alpha_to_coverage_enabled: matches!(output, Output::Covering(_)),
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Output {
    fn states(self) -> (Option<wgpu::ColorTargetState>, Option<wgpu::DepthStencilState>, u32) {
        use wgpu::CompareFunction::{Greater, Less, LessEqual};
        const OVER: wgpu::BlendState = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let depth = |format, write, compare| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(write),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        };
        match self {
            Self::Opaque(target)
            | Self::Covering(target)
            | Self::Blended(target)
            | Self::SoftEdged(target) => {
                let writes = !matches!(self, Self::Blended(_));
                let blend = match self {
                    Self::Blended(_) | Self::SoftEdged(_) => Some(OVER),
                    // Alpha has already chosen the samples, and must not thin them as well.
                    Self::Covering(_) if target.alpha == Alpha::Solidity => Some(wgpu::BlendState {
                        alpha: wgpu::BlendComponent::OVER,
                        ..wgpu::BlendState::REPLACE
                    }),
                    _ => None,
                };
                let color = wgpu::ColorTargetState { blend, ..target.color_format.into() };
                let nearer = if target.reversed_depth { Greater } else { Less };
                (Some(color), Some(depth(target.depth_format, writes, nearer)), target.samples)
            }
            Self::Behind(target) => (
                Some(target.color_format.into()),
                Some(depth(target.depth_format, false, LessEqual)),
                target.samples,
            ),
            Self::Shadow => {
                let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 2.0, clamp: 0.0 };
                (None, Some(wgpu::DepthStencilState { bias, ..depth(SHADOW_FORMAT, true, Less) }), 1)
            }
            Self::Flat(format) => (Some(format.into()), None, 1),
            Self::Over(format, write_mask) => {
                (Some(wgpu::ColorTargetState { format, blend: Some(OVER), write_mask }), None, 1)
            }
            Self::Greatest(format) => {
                let (src_factor, dst_factor) = (wgpu::BlendFactor::One, wgpu::BlendFactor::One);
                let most =
                    wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Max };
                let blend = Some(wgpu::BlendState { color: most, alpha: most });
                (Some(wgpu::ColorTargetState { blend, ..format.into() }), None, 1)
            }
        }
    }
}
