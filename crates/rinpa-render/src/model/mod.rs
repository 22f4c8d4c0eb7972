//! The host and the props: triangle models, each drawn at one or more sites.

pub(crate) mod mesh;
pub(crate) mod outline;
mod stand;
mod texture;

use glam::DVec3;
use rinpa_core::model::Alpha;
use rinpa_core::props::Site;
use rinpa_core::{Frustum, World};

use self::mesh::{GpuMesh, Part, VERTEX_LAYOUT};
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
    fn coat(self, part: &Part) -> Option<Coat> {
        match (self, part.alpha) {
            (Self::Solid, Alpha::Opaque) if part.foliage => Some(Coat::Foliage),
            (Self::Solid, Alpha::Opaque) => Some(Coat::Opaque),
            (Self::Solid, Alpha::Mask(_)) => Some(Coat::Cut),
            (Self::Blended, Alpha::Blend) => Some(Coat::Blended),
            (Self::Solid | Self::Blended, _) => None,
            (_, Alpha::Opaque) => Some(Coat::Shadow),
            _ => Some(Coat::CutShadow),
        }
    }
}

struct Placed {
    mesh: GpuMesh,
    stand: Stand,
    shadow_pass: ModelPass,
}

pub(crate) struct ModelLayer {
    models: Vec<Placed>,
    /// Only those that some part needs, since each takes time to compile.
    pipelines: Vec<(Coat, wgpu::RenderPipeline)>,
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
        let layout = gpu.layout("surface", wgpu::ShaderStages::VERTEX_FRAGMENT, &[UNIFORM, TEXTURE, SAMPLER]);
        let mut models = Vec::new();
        if let Some(host) = &world.host {
            models.push(Placed {
                mesh: GpuMesh::new(gpu, &layout, &host.model, &[], &host.members)?,
                stand: Stand::new(gpu, &[Site::at(host.position)], None, |_| host.bounds)?,
                shadow_pass: ModelPass::HostShadow,
            });
        }
        for prop in world.props.iter().filter(|prop| !prop.sites.is_empty()) {
            models.push(Placed {
                mesh: GpuMesh::new(gpu, &layout, &prop.model, &prop.weights, &[])?,
                stand: Stand::new(gpu, &prop.sites, Some([prop.bend, prop.flutter]), |site| {
                    prop.reach(site, max_push)
                })?,
                shadow_pass: ModelPass::PropShadows,
            });
        }

        let module = gpu.module("models", shader!("model_draw"));
        let mut pipelines: Vec<(Coat, _)> = Vec::new();
        let passes = [ModelPass::Solid, ModelPass::Blended, ModelPass::PropShadows];
        let parts = models.iter().flat_map(|model| &model.mesh.parts);
        for coat in parts.flat_map(|part| passes.map(|pass| pass.coat(part))).flatten() {
            if pipelines.iter().any(|(made, _)| *made == coat) {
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
            pipelines.push((
                coat,
                gpu.pipeline(Pipeline { module: &module, vertex, fragment, groups, buffers, output }),
            ));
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
        for Placed { mesh, stand, .. } in
            self.models.iter().filter(|model| for_camera || model.shadow_pass == which)
        {
            for part in &mesh.parts {
                let Some((_, pipeline)) =
                    self.pipelines.iter().find(|(coat, _)| which.coat(part) == Some(*coat))
                else {
                    continue;
                };
                for (run, instances) in stand.visible(frustum, origin).enumerate() {
                    if run == 0 {
                        pass.set_pipeline(pipeline);
                        pass.set_bind_group(1, &part.surface, &[]);
                        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                        pass.set_vertex_buffer(1, stand.instances.slice(..));
                        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
                    }
                    let indices = if for_camera { &part.indices } else { &part.shadow_indices };
                    pass.draw_indexed(indices.clone(), 0, instances);
                    draws += 1;
                }
            }
        }
        draws
    }
}
