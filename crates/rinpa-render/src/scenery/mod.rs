//! Streams, rocks and mounds, each one mesh that never changes. Swirls are blended, over the pond too.

pub(crate) mod reflections;

use glam::{Vec3, Vec3Swizzles};
use rinpa_core::Layers;
use rinpa_core::model::GridMesh;
use rinpa_core::scenery::{MoundVertex, RockVertex, SwirlVertex};
use rinpa_core::util::is_same;

use crate::gpu::{Gpu, Mesh, Output, Pass, Pipeline, Uniform, binding, shader_struct, vertices_of};
use crate::layer::{Layer, Phase};
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Target};

shader_struct!(SceneryPaint {
    center: Vec3,
    flow: f32,
    mound_deep: Vec3,
    swirls: f32,
    mound_body: Vec3,
    _after_body: u32,
    mound_pale: Vec3,
    _after_pale: u32,
    rock_dark: Vec3,
    _after_dark: u32,
    rock_body: Vec3,
    _after_rock: u32,
    rock_light: Vec3,
    _after_light: u32,
    lichen: Vec3,
    _after_lichen: u32,
    swirl: Vec3,
    _pad: u32,
});

/// A mesh with a level for each of its things.
type Drawn = Option<(Mesh, wgpu::RenderPipeline)>;

pub(crate) struct SceneryLayer {
    uniform: Uniform<SceneryPaint>,
    group: wgpu::BindGroup,
    rocks: Drawn,
    streams: Drawn,
    swirls: Drawn,
    mounds: Drawn,
    mound_count: usize,
    stream_count: usize,
}

impl Layer for SceneryLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let Some(scenery) = &layers.ground.scenery else { return Ok(None) };
        let layout = gpu.layout("scenery", wgpu::ShaderStages::VERTEX_FRAGMENT, &[binding::UNIFORM]);
        let (uniform, maker) = (Uniform::new(gpu, "scenery"), Maker { gpu, layout: &layout });
        let rock = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x3];
        let (streams, mounds) = (&scenery.streams, &scenery.mounds);
        Ok(Some(Self {
            rocks: maker.make::<RockVertex>(
                "scenery::rock",
                "rock",
                [&scenery.rocks],
                &rock,
                Output::Opaque(target),
            )?,
            streams: maker.make::<Vec3>(
                "scenery::water",
                "stream",
                streams.iter().map(|stream| &stream.mesh),
                &wgpu::vertex_attr_array![0 => Float32x3],
                Output::Opaque(target),
            )?,
            swirls: maker.make::<SwirlVertex>(
                "scenery::water",
                "swirl",
                [&scenery.swirls],
                &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
                Output::Blended(target),
            )?,
            mounds: maker.make::<MoundVertex>(
                "scenery::mound",
                "mound",
                mounds.iter().map(|mound| &mound.mesh),
                &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
                Output::Opaque(target),
            )?,
            group: gpu.group(&layout, &[uniform.binding()]),
            uniform,
            mound_count: mounds.len(),
            stream_count: streams.len(),
        }))
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.ground.scenery, &other.ground.scenery)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let (Some(scenery), palette, looping) =
            (&view.layers.ground.scenery, &view.palette, view.layers.looping)
        else {
            return;
        };
        let [mound_deep, mound_body, mound_pale] = palette.mound.map(|color| color.linear().map(f32::sqrt));
        let [rock_dark, rock_body, rock_light] = palette.rock.map(|color| color.linear().map(f32::sqrt));
        let center = view.local(scenery.center);
        let paint = SceneryPaint {
            center: center.extend(0.0).xzy(),
            flow: looping.phase(view.time, looping.at_most_the_period(7.0)),
            swirls: view
                .layers
                .pond
                .as_ref()
                .filter(|pond| pond.is_flat())
                .map_or(0.5, |pond| pond.settings.currents),
            mound_deep,
            mound_body,
            mound_pale,
            rock_dark,
            rock_body,
            rock_light,
            lichen: palette.lichen.linear(),
            swirl: palette.stream[1].linear(),
            ..SceneryPaint::default()
        };
        self.uniform.set(gpu, paint);
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        let mut draw = |drawn: &Drawn, levels: usize| {
            if let Some((mesh, pipeline)) = drawn {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, &self.group, &[]);
                (0..levels).for_each(|level| mesh.draw(pass, level, 0..1));
            }
        };
        match phase {
            Phase::Shadow(_) => {}
            Phase::Solid => {
                draw(&self.rocks, 1);
                draw(&self.mounds, self.mound_count);
                draw(&self.streams, self.stream_count);
            }
            Phase::Blended => draw(&self.swirls, 1),
        }
    }
}

struct Maker<'a> {
    gpu: &'a Gpu,
    layout: &'a wgpu::BindGroupLayout,
}

impl Maker<'_> {
    /// The entry points are `name` with `_vertex` and `_fragment`.
    fn make<'m, Vertex: bytemuck::Pod>(
        &self,
        shader: &'static str,
        name: &str,
        meshes: impl IntoIterator<Item = &'m GridMesh<Vertex>>,
        attributes: &[wgpu::VertexAttribute],
        output: Output,
    ) -> Result<Drawn, RenderError> {
        let meshes: Vec<_> = meshes.into_iter().cloned().collect();
        if meshes.iter().all(|mesh| mesh.indices.is_empty()) {
            return Ok(None);
        }
        let pipeline = self.gpu.pipeline(Pipeline {
            shader,
            vertex: &format!("{name}_vertex"),
            fragment: Some(&format!("{name}_fragment")),
            groups: &[&self.gpu.shared_layout, self.layout],
            buffers: &[Some(vertices_of::<Vertex>(attributes))],
            output,
        });
        Ok(Some((Mesh::new(self.gpu, "the scenery", meshes)?, pipeline)))
    }
}
