//! Reflections, as level strokes on the water. The CPU places them whenever the eye moves.

use glam::{DVec3, Vec4};
use rinpa_core::Layers;
use rinpa_core::scenery::{Mirrored, Mirrors};
use rinpa_core::util::is_same;

use crate::gpu::{Gpu, Output, Pass, Pipeline, instances_of};
use crate::layer::{Layer, Phase};
use crate::shared::uniforms::Globals;
use crate::view::View;
use crate::{RenderError, Target};

/// Its middle and half its length, and then its colour and opacity.
type Stroke = [Vec4; 2];

pub(crate) struct ReflectionLayer {
    mirrors: Mirrors,
    /// With the eye that they were placed for.
    strokes: Option<(DVec3, Vec<Mirrored>)>,
    buffer: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
    count: u32,
}

impl Layer for ReflectionLayer {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        Ok(Mirrors::of(layers).map(|mirrors| Self {
            buffer: gpu.buffer(
                "reflections",
                mirrors.most() * size_of::<Stroke>(),
                wgpu::BufferUsages::VERTEX,
            ),
            pipeline: gpu.pipeline(Pipeline {
                shader: "scenery::reflection",
                vertex: "reflection_vertex",
                fragment: Some("reflection_fragment"),
                groups: &[&gpu.shared_layout],
                buffers: &[Some(instances_of::<Stroke>(
                    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
                ))],
                output: Output::Blended(target),
            }),
            mirrors,
            strokes: None,
            count: 0,
        }))
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.host, &other.host)
            && is_same(&one.planted, &other.planted)
            && is_same(&one.pond, &other.pond)
            && is_same(&one.ground.scenery, &other.ground.scenery)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let eye =
            view.fixed_distance.map_or(view.camera.eye, |_| view.camera.target - view.camera.forward() * 1e4);
        self.strokes.take_if(|(seen_from, _)| *seen_from != eye);
        let (_, placed) = self.strokes.get_or_insert_with(|| (eye, self.mirrors.seen_from(eye, view.layers)));
        let colors = self.mirrors.colors(placed, view.layers, view.scene, &view.palette);
        let stroke = |(own, color): (&Mirrored, glam::Vec3)| {
            let opacity =
                view.scene.look.reflections * self.mirrors.shown(own, view.layers, view.scene, view.growth);
            [(own.position - view.origin).as_vec3().extend(own.half_length), color.extend(opacity)]
        };
        let strokes: Vec<Stroke> =
            placed.iter().zip(colors).map(stroke).filter(|stroke| stroke[1].w > 0.0).collect();
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&strokes));
        self.count = strokes.len() as u32;
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        if phase == Phase::Blended {
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            pass.draw(0..6, 0..self.count);
        }
    }
}
