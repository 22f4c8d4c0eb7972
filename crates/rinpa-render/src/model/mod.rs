//! The host and the props: triangle models, each drawn at one or more sites.

pub(crate) mod mesh;
pub(crate) mod outline;
mod stand;
mod texture;

use std::sync::Arc;

use glam::{DVec3, Vec3};
use rinpa_core::model::Alpha;
use rinpa_core::props::Site;
use rinpa_core::{Frustum, World};

use self::mesh::{Batch, GpuMesh, VERTEX_LAYOUT};
use self::stand::{INSTANCE_LAYOUT, Stand};
use crate::gpu::{Gpu, Output, Pipeline, binding, shader};
use crate::shared::Shared;
use crate::{RenderError, Target};

/// One way of drawing the parts of models.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coat {
    Opaque,
    Foliage,
    Cut,
    Blended,
    Shadow,
    CutShadow,
}

/// Which parts are drawn, and into what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ModelPass {
    Solid,
    Blended,
    HostShadow,
    PropShadows,
}

impl ModelPass {
    /// With whether back faces are drawn.
    fn coat(self, batch: &Batch) -> Option<(Coat, bool)> {
        let coat = match (self, batch.material.alpha) {
            (Self::Solid, Alpha::Opaque) if batch.material.foliage => Coat::Foliage,
            (Self::Solid, Alpha::Opaque) => Coat::Opaque,
            (Self::Solid, Alpha::Mask(_)) => Coat::Cut,
            (Self::Solid, Alpha::Blend) if batch.reaches_full_alpha => Coat::Cut,
            (Self::Blended, Alpha::Blend) => Coat::Blended,
            (Self::Solid | Self::Blended, _) => return None,
            (_, Alpha::Opaque) => Coat::Shadow,
            _ => Coat::CutShadow,
        };
        Some((coat, batch.material.double_sided))
    }
}

struct Placed {
    /// Props that name one file share it.
    mesh: Arc<GpuMesh>,
    /// One for each of its batches.
    surfaces: Vec<wgpu::BindGroup>,
    stand: Stand,
    shadow_pass: ModelPass,
}

pub(crate) struct ModelLayer {
    models: Vec<Placed>,
    /// Only those that some batch needs, since each takes time to compile.
    pipelines: Vec<((Coat, bool), wgpu::RenderPipeline)>,
}

impl ModelLayer {
    pub fn new(
        gpu: &Gpu,
        world: &World,
        shared: &Shared,
        target: Target,
        max_push: f32,
    ) -> Result<Self, RenderError> {
        use binding::*;
        let kinds = [UNIFORM, TEXTURE, SAMPLER, TEXTURE, SAMPLER];
        let layout = gpu.layout("surface", wgpu::ShaderStages::VERTEX_FRAGMENT, &kinds);
        let mut models = Vec::new();
        if let Some(host) = &world.host {
            let mesh = Arc::new(GpuMesh::new(gpu, &host.model, &[], &host.members)?);
            models.push(Placed {
                surfaces: mesh.surfaces(gpu, &layout, Vec3::ONE, &host.members)?,
                mesh,
                stand: Stand::new(gpu, &[Site::at(host.position)], None, |_| host.bounds)?,
                shadow_pass: ModelPass::HostShadow,
            });
        }
        let (first, props) = (models.len(), world.props.iter().filter(|prop| !prop.sites.is_empty()));
        for (index, prop) in props.clone().enumerate() {
            let mesh = match props
                .clone()
                .take(index)
                .position(|earlier| Arc::ptr_eq(&earlier.model, &prop.model))
            {
                Some(earlier) => Arc::clone(&models[first + earlier].mesh),
                None => Arc::new(GpuMesh::new(gpu, &prop.model, &prop.weights, &[])?),
            };
            models.push(Placed {
                surfaces: mesh.surfaces(gpu, &layout, prop.tint, &[])?,
                mesh,
                stand: Stand::new(gpu, &prop.sites, Some([prop.bend, prop.flutter]), |site| {
                    prop.reach(site, max_push)
                })?,
                shadow_pass: ModelPass::PropShadows,
            });
        }

        let module = gpu.module("models", shader!("model_draw"));
        let mut pipelines: Vec<((Coat, bool), _)> = Vec::new();
        let passes = [ModelPass::Solid, ModelPass::Blended, ModelPass::PropShadows];
        let batches = models.iter().flat_map(|model| &model.mesh.batches);
        for key @ (coat, double_sided) in
            batches.flat_map(|batch| passes.map(|pass| pass.coat(batch))).flatten()
        {
            if pipelines.iter().any(|(made, _)| *made == key) {
                continue;
            }
            let (vertex, fragment, output) = match coat {
                Coat::Opaque => ("model_vertex", Some("model_opaque"), Output::Opaque(target)),
                Coat::Foliage => ("foliage_vertex", Some("foliage_fragment"), Output::Opaque(target)),
                Coat::Cut => ("model_vertex", Some("model_cut"), Output::Opaque(target)),
                Coat::Blended => ("model_vertex", Some("model_blended"), Output::Blended(target)),
                Coat::Shadow => ("model_shadow", None, Output::Shadow),
                Coat::CutShadow => ("model_vertex", Some("model_cut_shadow"), Output::Shadow),
            };
            let (groups, buffers) =
                (&[&shared.layout, &layout], &[Some(VERTEX_LAYOUT), Some(INSTANCE_LAYOUT)]);
            let pipeline = Pipeline { module: &module, vertex, fragment, groups, buffers, output };
            pipelines
                .push((key, gpu.culling_pipeline(pipeline, (!double_sided).then_some(wgpu::Face::Back))));
        }
        Ok(Self { models, pipelines })
    }

    /// Returns the number of draws.
    pub fn render(
        &self,
        pass: &mut wgpu::RenderPass,
        which: ModelPass,
        frustum: &Frustum,
        origin: DVec3,
    ) -> u32 {
        let for_camera = matches!(which, ModelPass::Solid | ModelPass::Blended);
        let mut draws = 0;
        for Placed { mesh, surfaces, stand, .. } in
            self.models.iter().filter(|model| for_camera || model.shadow_pass == which)
        {
            for (batch, surface) in mesh.batches.iter().zip(surfaces) {
                let Some((_, pipeline)) =
                    self.pipelines.iter().find(|(coat, _)| which.coat(batch) == Some(*coat))
                else {
                    continue;
                };
                for (run, instances) in stand.visible(frustum, origin).enumerate() {
                    if run == 0 {
                        pass.set_pipeline(pipeline);
                        pass.set_bind_group(1, surface, &[]);
                        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                        pass.set_vertex_buffer(1, stand.instances.slice(..));
                        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
                    }
                    let indices = if for_camera { &batch.indices } else { &batch.shadow_indices };
                    pass.draw_indexed(indices.clone(), 0, instances);
                    draws += 1;
                }
            }
        }
        draws
    }
}
