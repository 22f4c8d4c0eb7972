//! Moss: a skin of triangles just over the host, with a value at each corner that says how early it grows there.
//!
//! Its painted edge is where that value, with some noise, crosses the level that `growth` sets.

mod field;
mod skin;

use glam::Vec3;

use self::field::Field;
use crate::host::Host;
use crate::host::riding::{Binder, Rider};
use crate::palette::Palette;
use crate::regions::Regions;
use crate::scene::MossSettings;
use crate::smoothstep;
use crate::vines::graph::Scaffold;

/// Positions are relative to the host's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moss {
    pub vertices: Vec<MossVertex>,
    pub triangles: Vec<[u32; 3]>,
    /// Of what it grows on, which its grain follows.
    pub size: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct MossVertex {
    /// On the host.
    pub position: Vec3,
    /// 1 where it starts, 0 at its full-grown edge, and less beyond.
    pub lushness: f32,
    pub normal: Vec3,
}

impl Moss {
    #[inline(never)]
    pub(crate) fn grow(
        settings: &MossSettings,
        seed: u32,
        host: &Host,
        scaffold: &Scaffold,
        regions: &Regions,
    ) -> Self {
        let mut moss =
            Self { size: scaffold.graphs.first().map_or(host.size, |graph| graph.size), ..Self::default() };
        for graph in &scaffold.graphs {
            let field = Field::new(graph, &scaffold.weights, regions, settings.coverage, seed);
            skin::add(&mut moss, &field, graph, &host.surface);
        }
        moss
    }

    /// For each vertex.
    pub fn riders(&self, binder: &Binder) -> Vec<Rider> {
        self.vertices.iter().map(|vertex| binder.bind(vertex.position, self.size)).collect()
    }

    /// The lushness at its edge. At a growth of 0 it is beyond the reach of any noise.
    pub fn level(growth: f32) -> f32 {
        1.7 * (1.0 - growth) * (1.0 - 0.3 * growth)
    }

    /// Where a vertex is on its cushion. The twin of `moss_vertex` in `moss/draw.wesl`.
    pub fn raised(&self, vertex: &MossVertex, growth: f32) -> Vec3 {
        let swollen = smoothstep(0.0, 0.5, vertex.lushness - Self::level(growth));
        vertex.position + vertex.normal * (self.size * (0.0008 + 0.004 * swollen))
    }

    /// Its linear colour so far above its level, without the shader's pools and dots.
    pub fn color(palette: &Palette, depth: f32) -> Vec3 {
        let [rim, body, light] = palette.moss.map(|color| color.linear().map(f32::sqrt));
        let root =
            rim.lerp(body, smoothstep(-0.05, 0.2, depth)).lerp(light, 0.6 * smoothstep(0.25, 1.0, depth));
        root * root
    }
}
