//! Pads and lotuses, instanced: one draw for each kind and level of detail. Their foam and shadows are
//! drawn from the same instances, with the stones'.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3Swizzles, Vec4};
use rinpa_core::pond::floating::Moment;
use rinpa_core::pond::lotus::{self, LotusVertex};
use rinpa_core::pond::stones::Stone;
use rinpa_core::pond::{Kind, Pond, pad};

use super::targets::{FOAM_FORMAT, HEIGHTS_FORMAT};
use super::{LodView, PipelineFactory};
use crate::RenderError;
use crate::gpu::{Mesh, Output, Pass, instances_of, vertices_of};

const LEVELS: usize = 3;

/// A plant takes the next level of detail below each of these radii, in pixels.
const LEVEL_RADII: [f32; LEVELS - 1] = [24.0, 5.0];

/// So few of a kind are one draw, at the level that the largest needs.
const FEW: usize = 64;

const STONE: u32 = 2;

/// The twin of the instance in `floating.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Floating {
    place: Vec2,
    turn: Vec2,
    tilt: Vec2,
    size: [f32; 4],
    seed: u32,
    kind: u32,
}

impl From<&Stone> for Floating {
    fn from(stone: &Stone) -> Self {
        let size = [stone.radii.x, stone.radii.z, 0.35 * stone.radii.y, 0.0];
        Self { place: stone.place, turn: stone.turn, tilt: Vec2::ZERO, size, seed: stone.seed, kind: STONE }
    }
}

pub(super) struct Plants {
    /// For each kind, at each level.
    sorted: [[Vec<Floating>; LEVELS]; 2],
    ranges: [[Range<u32>; LEVELS]; 2],
    /// The stones, and then all of `sorted`.
    instances: wgpu::Buffer,
    stones: u32,
    meshes: [Mesh; 2],
    paint: [wgpu::RenderPipeline; 2],
    shadow: wgpu::RenderPipeline,
    foam: wgpu::RenderPipeline,
}

impl Plants {
    pub fn new(factory: &PipelineFactory, pond: &Pond) -> Result<Self, RenderError> {
        let (gpu, edged) = (factory.gpu, factory.edged());
        let counts = [Kind::Pad, Kind::Lotus].map(|kind| pond.count(kind));
        let mut all: Vec<_> = pond.stones.iter().map(Floating::from).collect();
        all.resize(all.len() + counts[0] + counts[1] + 1, Floating::default());
        let floating = || {
            instances_of::<Floating>(
                &const {
                    wgpu::vertex_attr_array![6 => Float32x2, 7 => Float32x2, 8 => Float32x2, 9 => Float32x4, 10 => Uint32x2]
                },
            )
        };
        let pad = vertices_of::<Vec2>(&wgpu::vertex_attr_array![0 => Float32x2]);
        let lotus = vertices_of::<LotusVertex>(
            &const { wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4] },
        );
        Ok(Self {
            sorted: counts.map(|count| std::array::from_fn(|_| Vec::with_capacity(count))),
            ranges: Default::default(),
            instances: gpu.filled(
                "the pads and lotuses",
                &all,
                wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            )?,
            stones: pond.stones.len() as u32,
            meshes: [
                Mesh::new(gpu, "a pad", [[96, 3], [32, 2], [12, 1]].map(pad::grid))?,
                Mesh::new(gpu, "a lotus", [[4, 12], [2, 5], [2, 2]].map(lotus::mesh))?,
            ],
            paint: [
                factory.pipeline("pond::pad", "pad", 3, &[pad, floating()], edged),
                factory.pipeline("pond::lotus", "lotus", 2, &[lotus, floating()], edged),
            ],
            shadow: factory.pipeline(
                "pond::casters",
                "caster",
                2,
                &[floating()],
                Output::Greatest(HEIGHTS_FORMAT),
            ),
            foam: factory.pipeline("pond::foam", "collar", 2, &[floating()], Output::Greatest(FOAM_FORMAT)),
        })
    }

    pub fn prepare(&mut self, queue: &wgpu::Queue, pond: &Pond, moment: Moment, lod: LodView) {
        self.sorted.iter_mut().flatten().for_each(Vec::clear);
        pond.float(moment, |floater, plant| {
            let pixels = lod.pixels(plant.radius, plant.place.extend(0.0).xzy());
            let level = LEVEL_RADII.iter().filter(|&&radius| pixels < radius).count();
            let height = if floater.kind == Kind::Lotus { lotus::HEIGHT } else { 0.0 };
            self.sorted[floater.kind as usize][level].push(Floating {
                place: plant.place,
                turn: plant.turn,
                tilt: plant.tilt,
                size: (Vec4::new(1.0, 1.0, height, 0.0) * plant.radius).with_w(plant.stir).into(),
                seed: floater.seed,
                kind: floater.kind as u32,
            });
        });
        for levels in
            self.sorted.iter_mut().filter(|levels| levels.iter().map(Vec::len).sum::<usize>() <= FEW)
        {
            let mut used = levels.iter_mut().filter(|plants| !plants.is_empty());
            if let Some(finest) = used.next() {
                used.for_each(|coarser| finest.append(coarser));
            }
        }
        let mut first = self.stones;
        for (plants, range) in self.sorted.iter().flatten().zip(self.ranges.iter_mut().flatten()) {
            *range = first..first + plants.len() as u32;
            if !plants.is_empty() {
                queue.write_buffer(
                    &self.instances,
                    u64::from(first) * size_of::<Floating>() as u64,
                    bytemuck::cast_slice(plants),
                );
            }
            first = range.end;
        }
    }

    pub fn render_shadows(&self, pass: &mut Pass) {
        self.draw_squares(pass, &self.shadow)
    }

    pub fn render_foam(&self, pass: &mut Pass) {
        self.draw_squares(pass, &self.foam)
    }

    pub fn render(&self, pass: &mut Pass) {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        for kind in [Kind::Pad as usize, Kind::Lotus as usize] {
            pass.set_pipeline(&self.paint[kind]);
            for (level, range) in self.ranges[kind].iter().enumerate() {
                self.meshes[kind].draw(pass, level, range.clone());
            }
        }
    }

    fn draw_squares(&self, pass: &mut Pass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..6, 0..self.ranges[1][LEVELS - 1].end);
    }
}
