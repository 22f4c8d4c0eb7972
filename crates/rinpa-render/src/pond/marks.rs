//! Small marks on and in the water: ripples, treats, and the strokes of currents and gusts.

use std::ops::Range;

use glam::{Vec2, Vec4};
use rinpa_core::model::GridMesh;
use rinpa_core::pond::ripples::{MOST_RIPPLES, Ripple};
use rinpa_core::pond::treats::MOST_TREATS;
use rinpa_core::pond::{Pond, Simulation};

use super::targets::{BENEATH, FOAM_FORMAT};
use super::{PipelineFactory, style};
use crate::RenderError;
use crate::gpu::{Mesh, Output, Pass, instances_of, vertices_of};

/// As in `currents.wesl`.
const STROKES: u32 = 176;
const STROKE_STEPS: u32 = 160;
const STROKE_GAP: f32 = 0.038;
const STROKE_STEP: f32 = 0.042;
const SLANT: f32 = 0.22;
const GREATEST_BEND: f32 = 0.53;

pub(super) struct Marks {
    /// Ripples, and then treats.
    marks: Vec<Vec4>,
    ripples: u32,
    buffer: wgpu::Buffer,
    ripple: wgpu::RenderPipeline,
    treat: wgpu::RenderPipeline,
    stroke: Mesh,
    /// The steps along each stroke that may show, and the strokes.
    strokes: [Range<u32>; 2],
    current: wgpu::RenderPipeline,
    ruffle: Option<(Mesh, wgpu::RenderPipeline)>,
}

impl Marks {
    pub fn new(factory: &PipelineFactory, pond: &Pond) -> Result<Self, RenderError> {
        let most = MOST_RIPPLES + MOST_TREATS;
        let buffers = [instances_of::<Vec4>(&wgpu::vertex_attr_array![0 => Float32x4])];
        let grid = [vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2])];
        let ruffle = || {
            // Fine enough for the finer gusts.
            let squares = (pond.shore.reach * 5.0).ceil().as_uvec2().min(glam::UVec2::splat(128));
            let pipeline =
                factory.pipeline("pond::ruffle", "ruffle", 2, &grid, Output::Greatest(FOAM_FORMAT));
            Ok((Mesh::new(factory.gpu, "the gusts", [GridMesh::grid(squares.into(), |at| at)])?, pipeline))
        };
        Ok(Self {
            ruffle: (pond.settings.ruffle > 0.0).then(ruffle).transpose()?,
            marks: Vec::with_capacity(most),
            ripples: 0,
            buffer: factory.gpu.buffer("ripples", most * size_of::<Vec4>(), wgpu::BufferUsages::VERTEX),
            ripple: factory.pipeline("pond::foam", "ripple", 2, &buffers, Output::Greatest(FOAM_FORMAT)),
            treat: factory.pipeline("pond::treat", "treat", 2, &buffers, Output::Blended(BENEATH)),
            stroke: Mesh::new(factory.gpu, "a current", [GridMesh::grid([1, STROKE_STEPS], |at| at)])?,
            strokes: Default::default(),
            current: factory.pipeline("pond::currents", "current", 2, &grid, Output::Greatest(FOAM_FORMAT)),
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, life: &Simulation, rings: &[Ripple], time: f64) {
        let ripples = life
            .ripples()
            .iter()
            .chain(rings)
            .take(MOST_RIPPLES)
            .map(|ripple| Vec4::from((ripple.place, ripple.age(time).max(0.0), ripple.strength)));
        let treats = life
            .treats()
            .iter()
            .map(|treat| Vec4::new(treat.place.x, -treat.depth, treat.place.y, treat.left()));
        self.ripples = ripples.clone().count() as u32;
        self.marks.clear();
        self.marks.extend(ripples.chain(treats));
        queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.marks));
    }

    /// Keeps the strokes that may cross a rectangle of the water.
    pub fn cull_currents(&mut self, style: &style::Pond, corners: [Vec2; 2]) {
        let [least, most] = corners.map(|corner| corner - style.heights_middle);
        let lines = [least.y + SLANT * least.x - GREATEST_BEND, most.y + SLANT * most.x + GREATEST_BEND];
        let within = |ends: [f32; 2], step: f32, count: u32| {
            let [first, last] = ends.map(|end| end / step + count as f32 / 2.0);
            ((first - 2.0) as u32).min(count)..((last + 3.0) as u32).min(count)
        };
        let strokes = if style.currents > 0.0 { STROKES } else { 0 };
        self.strokes =
            [within([least.x, most.x], STROKE_STEP, STROKE_STEPS), within(lines, STROKE_GAP, strokes)];
    }

    pub fn render_foam(&self, pass: &mut Pass) {
        if let Some((mesh, pipeline)) = &self.ruffle {
            pass.set_pipeline(pipeline);
            mesh.draw(pass, 0, 0..1);
        }
        pass.set_pipeline(&self.current);
        let [steps, strokes] = self.strokes.clone();
        self.stroke.draw_indices(pass, 6 * steps.start..6 * steps.end, strokes);
        self.draw(pass, &self.ripple, 0..self.ripples);
    }

    pub fn render_treats(&self, pass: &mut Pass) {
        self.draw(pass, &self.treat, self.ripples..self.marks.len() as u32)
    }

    fn draw(&self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline, marks: Range<u32>) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..6, marks);
    }
}
