//! What stays put: the floor, the water, the bank and the stones, after the shaders of those names.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::model::GridMesh;
use rinpa_core::palette::PondColors;
use rinpa_core::pond::stones::{self, StoneVertex};
use rinpa_core::pond::{Pond, Shore};
use rinpa_core::smoothstep;

use crate::export::Snapshot;
use crate::export::document::Document;
use crate::export::grain::grain;
use crate::export::paint::MaterialSpec;
use crate::export::primitive::{Primitive, Vertex};

/// How far the water lies above the ground at the shore.
const BRIM: f32 = Shore::BRIM;

pub fn add(document: &mut Document, snapshot: &Snapshot, pond: &Pond) -> [Option<usize>; 5] {
    let mut colors = snapshot.palette.pond.clone();
    if pond.is_flat() {
        colors.water = [snapshot.palette.stream[0]; 2];
    }
    let basin = Basin { pond, colors: &colors, inked: f32::from(pond.is_inked() && !pond.is_flat()) };
    let ring = pond.shore.outline.len() as u32;
    let grid = |squares: [u32; 2], vertex: &dyn Fn(Vec2, f32) -> Vertex| {
        let mut primitive = Primitive::default();
        primitive.add_grid(squares, |at| vertex(pond.shore.at_turn(0.5 + 0.5 * at.x), at.y));
        primitive
    };
    let (mut floor, mut water) = (Primitive::default(), Primitive::default());
    floor.add_mesh(&under_water(&pond.shore), |&place| basin.floor(place));
    let mut surface = pond.shore.surface();
    surface.indices.reverse();
    water.add_mesh(&surface, |&place| basin.water(place));
    let bank = grid([3 * ring, if pond.is_flat() { 0 } else { 3 }], &|shore, out| basin.bank(shore, out));
    let wash = grid([3 * ring, basin.inked as u32], &|shore, out| basin.wash(shore, out));
    let mut stones = Primitive::default();
    stones.add_mesh(&stones::mesh(&pond.stones), |vertex| basin.stone(vertex));
    let [floor, stones] = [floor, stones].map(|primitive| document.simplified(primitive));
    [
        document.part("floor", floor, MaterialSpec::MATTE, None),
        document.part("water", water, MaterialSpec { roughness: 0.1, ..MaterialSpec::VEIL }, None),
        document.part("bank", bank, MaterialSpec::MATTE, None),
        document.part("damp ground", wash, MaterialSpec::VEIL, None),
        document.part("stones", stones, MaterialSpec::MATTE, None),
    ]
}

/// The squares of a grid that are at least partly wet, facing up.
fn under_water(shore: &Shore) -> GridMesh<Vec2> {
    let mut mesh =
        GridMesh::grid([Shore::BANK_SQUARES; 2], |at| Vec2::new(at.x, 1.0 - 2.0 * at.y) * shore.reach);
    let is_wet =
        |corners: &&[u32]| corners.iter().any(|&corner| shore.inside(mesh.vertices[corner as usize]) > 0.0);
    mesh.indices = mesh.indices.chunks(3).filter(is_wet).flatten().copied().collect();
    mesh
}

struct Basin<'a> {
    pond: &'a Pond,
    colors: &'a PondColors,
    /// 1 for the ink style, 0 for the toon.
    inked: f32,
}

fn facing_up(place: Vec2, height: f32, color: Vec3, opacity: f32) -> Vertex {
    Vertex { normal: Some(Vec3::Y), opacity, ..Vertex::new(place.extend(height).xzy(), color) }
}

impl Basin<'_> {
    /// Its normals look up, since its depth is painted on it already.
    fn floor(&self, place: Vec2) -> Vertex {
        let (shore, [shallows, deeps]) = (&self.pond.shore, self.colors.water.map(|color| color.linear()));
        let inside = shore.inside(place);
        let (out, pooled) = (inside / shore.widest, self.inked * grain(place * 0.11).x);
        let deep = smoothstep(-0.05, 1.0, out + 0.3 * pooled * (4.0 * out).clamp(0.0, 1.0));
        let thick = (0.15 + 0.5 * deep).lerp(deep, self.inked);
        let bed = 1.0 + 0.3 * self.inked * (1.0 - 5.0 * (out + 0.15 * pooled)).clamp(0.0, 1.0);
        let color = (shallows * bed).lerp(deeps, thick * (1.4 - 0.4 * thick));
        facing_up(place, -shore.depth_at(inside) - 2.0 * BRIM, color, 1.0)
    }

    fn water(&self, place: Vec2) -> Vertex {
        facing_up(place, 0.0, self.colors.water[0].mix(self.colors.water[1], 0.85).linear(), 0.2)
    }

    /// A lip of earth, which rises from under the water and comes down on the ground.
    fn bank(&self, shore: Vec2, across: f32) -> Vertex {
        let (worn, [dark, pale]) = (grain(shore * 0.13) * self.inked, self.colors.pads);
        let lip = (0.02 * self.pond.shore.widest).min(0.03) * (1.0 + worn.y);
        let [inner, outer] =
            [(0.9 + 2.2 * worn.x).max(0.3), (1.2 - worn.x).max(0.6)].map(|share| share * lip);
        let place = shore - self.pond.shore.inwards(shore) * (-inner).lerp(outer, across);
        let height = [-4.0, 0.4, 0.4, -1.0][(3.0 * across).round() as usize] * BRIM;
        let earth = dark.mix(self.colors.stone, 0.3).mix(pale, (0.15 + 0.5 * worn.x).max(0.0));
        facing_up(place, height, earth.linear(), 1.0)
    }

    /// A flat wash with a ragged edge, where its pigment has gathered.
    fn wash(&self, shore: Vec2, across: f32) -> Vertex {
        let width = 0.5 * (self.pond.shore.widest / 1.8).min(1.0);
        let outwards = -self.pond.shore.inwards(shore) * width;
        let worn = grain((shore + 0.4 * outwards) * 0.13).x;
        let place = shore + outwards * across * (0.42 - 0.6 * worn).clamp(0.1, 0.9);
        let [dark, pale] = self.colors.pads;
        let rise = self.pond.shore.sink - self.pond.shore.dip(place);
        facing_up(place, 1.2 * rise - 0.5 * BRIM, dark.mix(pale, 0.7).linear(), 0.3 + 0.1 * across)
    }

    fn stone(&self, vertex: &StoneVertex) -> Vertex {
        let (&StoneVertex { position, normal, tone, .. }, [dark, pale]) = (vertex, self.colors.pads);
        let (height, pooled) =
            (position.y / vertex.height, grain(vertex.unrolled * 0.4 + tone * 7.0) * self.inked);
        let foot = 0.3 * self.inked * smoothstep(0.5, 0.05, height + 0.3 * pooled.y);
        let rock = self.colors.stone.linear() * (0.7 + 0.6 * tone) * (1.0 - foot) * (1.0 + 0.35 * pooled.x);
        let mossy = height + 0.45 * pooled.x - 0.6 - 0.9 * smoothstep(0.3, 0.45, tone);
        let moss = dark.mix(pale, (0.2 + 1.3 * mossy).clamp(0.0, 1.0)).linear();
        let color = rock.lerp(moss, self.inked * smoothstep(-0.04, 0.04, mossy));
        // Its foot is drawn down into the floor's colour, or it would be seen to float.
        match Some(position.xz()).filter(|&place| height < 0.03 && self.pond.shore.inside(place) > 0.0) {
            Some(place) => self.floor(place),
            None => Vertex { normal: Some(normal), ..Vertex::new(position, color) },
        }
    }
}
