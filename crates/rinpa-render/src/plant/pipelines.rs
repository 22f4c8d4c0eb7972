//! The pipelines that draw a bed.

use super::batches::BATCH_LAYOUT;
use super::grids::{self, RIBBONS, SHEETS, SPECK, SQUARE};
use super::materials::{self, GpuMaterials, Head, cut_output};
use crate::Target;
use crate::gpu::{Gpu, Output, Pipeline};

/// Where there are three, they are for what is large, for what is small, and for shadows.
pub(super) struct Pipelines {
    axes: [wgpu::RenderPipeline; 3],
    sheets: [wgpu::RenderPipeline; 3],
    specks: wgpu::RenderPipeline,
    pub bleed: wgpu::RenderPipeline,
    /// Built-in blooms cast the shadows of their cards.
    heads: Option<[wgpu::RenderPipeline; 2]>,
    /// For colour, and for shadows.
    modelled: Option<[wgpu::RenderPipeline; 2]>,
}

impl Pipelines {
    /// `has_heads` is asked about an artist's blooms with `true`, and about built-in ones with `false`.
    pub fn new(
        gpu: &Gpu,
        bed_layout: &wgpu::BindGroupLayout,
        has_heads: impl Fn(bool) -> bool,
        target: Target,
    ) -> Self {
        let groups = [&gpu.shared_layout, bed_layout, &GpuMaterials::layout(gpu)];
        let make = |shader: &'static str, vertex: &str, fragment: Option<&str>, output: Output| {
            let vertices =
                if shader == "plant::head" { materials::VERTEX_LAYOUT } else { grids::VERTEX_LAYOUT };
            let buffers = &[Some(vertices), Some(BATCH_LAYOUT)];
            gpu.pipeline(Pipeline { shader, vertex, fragment, groups: &groups, buffers, output })
        };
        let ((suffix, cut), opaque) = (cut_output(gpu, target), Output::Opaque(target));
        let make_cut =
            |shader, vertex, fragment: &str| make(shader, vertex, Some(&[fragment, suffix].concat()), cut);
        Self {
            axes: [
                make("plant::axis", "bark_vertex", Some("bark_fragment"), opaque),
                make("plant::axis", "ribbon_vertex", Some("ribbon_fragment"), opaque),
                make("plant::axis", "axis_shadow", None, Output::Shadow),
            ],
            sheets: [
                make_cut("plant::sheet", "sheet_vertex", "sheet_fragment"),
                make_cut("plant::sheet", "sheet_vertex", "small_sheet_fragment"),
                make("plant::sheet", "sheet_shadow", Some("sheet_shadow_fragment"), Output::Shadow),
            ],
            specks: make_cut("plant::sheet", "speck_vertex", "speck_fragment"),
            bleed: make("plant::bleed", "bleed_vertex", Some("bleed_fragment"), Output::Blended(target)),
            heads: has_heads(false).then(|| {
                ["head_fragment", "small_head_fragment"]
                    .map(|name| make_cut("plant::head", "head_vertex", name))
            }),
            modelled: has_heads(true).then(|| {
                [
                    make("plant::head", "modelled_vertex", Some("modelled_fragment"), opaque),
                    make("plant::head", "head_shadow", None, Output::Shadow),
                ]
            }),
        }
    }

    pub fn of_grid(&self, grid: usize, is_shadow: bool) -> &wgpu::RenderPipeline {
        if grid == SPECK {
            return &self.specks;
        }
        let (three, is_small) =
            if grid < SHEETS { (&self.axes, grid >= RIBBONS) } else { (&self.sheets, grid >= SQUARE) };
        &three[if is_shadow { 2 } else { is_small.into() }]
    }

    pub fn of_head(&self, head: &Head, level: usize, is_shadow: bool) -> &wgpu::RenderPipeline {
        let (pair, second) =
            if head.is_modelled { (&self.modelled, is_shadow) } else { (&self.heads, level >= 2) };
        &pair.as_ref().expect("there are pipelines for every kind of head")[usize::from(second)]
    }
}
