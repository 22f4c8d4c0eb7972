//! Some models on the GPU, with their pipelines.

use std::sync::Arc;

use rinpa_core::model::Alpha;
use rinpa_core::palette::ModelPaint;

use super::instances::{INSTANCE_LAYOUT, Instances};
use super::mesh::{Batch, GpuMesh, VERTEX_LAYOUT};
use super::surface::{BoundSurface, Surfaces};
use super::viewpoint::Viewpoint;
use crate::Target;
use crate::gpu::{Gpu, Output, Pass, Pipeline};
use crate::layer::Phase;
use crate::shadow::MAPS;
use crate::view::{HostTravel, View};

pub(super) struct ModelSet {
    models: Vec<Placed>,
    surfaces: Surfaces,
    /// Those that it casts into.
    shadow_maps: &'static [usize],
    /// Of the prepared frame.
    camera: Option<Viewpoint>,
    sun: [Option<Viewpoint>; MAPS],
}

struct Placed {
    mesh: Arc<GpuMesh>,
    instances: Instances,
    /// For each batch: its surface, and its pipelines for the shadow, solid and blended phases.
    batches: Vec<(BoundSurface, [Option<wgpu::RenderPipeline>; 3])>,
}

impl ModelSet {
    pub fn new(gpu: &Gpu, shadow_maps: &'static [usize]) -> Self {
        Self {
            models: Vec::new(),
            surfaces: Surfaces::new(gpu),
            shadow_maps,
            camera: None,
            sun: [None; MAPS],
        }
    }

    pub fn add(&mut self, gpu: &Gpu, mesh: Arc<GpuMesh>, instances: Instances, target: Target) {
        let bind = |batch: &Batch| {
            let pipeline = |phase| pipeline(gpu, &self.surfaces.layout, batch, phase, target);
            let pipelines = [Phase::Shadow(0), Phase::Solid, Phase::Blended].map(pipeline);
            (self.surfaces.bind(gpu, &mesh, batch), pipelines)
        };
        let batches = mesh.batches.iter().map(bind).collect();
        self.models.push(Placed { mesh, instances, batches });
    }

    /// `paint` is given a model's index, and that of a host within it.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        view: &View,
        motion: Option<HostTravel>,
        paint: &dyn Fn(usize, usize) -> ModelPaint,
    ) {
        self.camera = Some(Viewpoint::of_camera(view).following(motion));
        self.sun = std::array::from_fn(|map| Some(Viewpoint::of_shadow_map(view, map)?.following(motion)));
        self.surfaces.prepare(gpu, &view.palette);
        for (index, Placed { mesh, batches, .. }) in self.models.iter_mut().enumerate() {
            mesh.levels.prepare(gpu, view.detail);
            for (batch, (surface, _)) in mesh.batches.iter().zip(batches) {
                surface.paint(gpu, batch, paint(index, batch.member));
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        self.models
            .iter()
            .map(|placed| placed.mesh.levels.bytes() / Arc::strong_count(&placed.mesh) as u64)
            .sum()
    }

    pub fn draw(&self, phase: Phase, pass: &mut Pass) {
        let (slot, viewpoint) = match phase {
            Phase::Shadow(map) if self.shadow_maps.contains(&map) => (0, &self.sun[map]),
            Phase::Shadow(_) => return,
            Phase::Solid => (1, &self.camera),
            Phase::Blended => (2, &self.camera),
        };
        let Some(viewpoint) = viewpoint else { return };
        for Placed { mesh, instances, batches } in &self.models {
            for (batch, (surface, pipelines)) in mesh.batches.iter().zip(batches) {
                let Some(pipeline) = &pipelines[slot] else { continue };
                let list = batch.list;
                for (run, (visible, level)) in instances.visible(viewpoint, &mesh.levels, list).enumerate() {
                    if run == 0 {
                        pass.set_pipeline(pipeline);
                        pass.set_bind_group(1, &surface.group, &[]);
                        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                        pass.set_vertex_buffer(1, instances.buffer.slice(..));
                    }
                    mesh.levels.draw(pass, level, visible);
                }
            }
        }
    }
}

/// `None` if the batch is not drawn in that phase.
fn pipeline(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    batch: &Batch,
    phase: Phase,
    target: Target,
) -> Option<wgpu::RenderPipeline> {
    let (material, solid) = (&batch.material, Output::Opaque(target));
    let (vertex, fragment, output) = match (phase, material.alpha) {
        (Phase::Shadow(_), Alpha::Opaque) => ("model_shadow", None, Output::Shadow),
        (Phase::Shadow(_), _) => ("model_vertex", Some("model_cut_shadow"), Output::Shadow),
        (Phase::Solid, Alpha::Opaque) if material.foliage => {
            ("foliage_vertex", Some("foliage_fragment"), solid)
        }
        (Phase::Solid, Alpha::Opaque) => ("model_vertex", Some("model_opaque"), solid),
        (Phase::Solid, Alpha::Blend) if !batch.reaches_full_alpha => return None,
        (Phase::Solid, _) => ("model_vertex", Some("model_cut"), solid),
        (Phase::Blended, Alpha::Blend) => ("model_vertex", Some("model_blended"), Output::Blended(target)),
        _ => return None,
    };
    let (groups, buffers) = (&[&gpu.shared_layout, layout], &[Some(VERTEX_LAYOUT), Some(INSTANCE_LAYOUT)]);
    let pipeline = Pipeline { shader: "model::draw", vertex, fragment, groups, buffers, output };
    Some(gpu.culling_pipeline(pipeline, (!material.double_sided).then_some(wgpu::Face::Back)))
}
