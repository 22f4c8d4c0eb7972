//! The layout of the tools behind "Still". A vertex's index gives its row from the bottom, and its frames
//! run along it. Vertices past the top start again further right.

use glam::{U64Vec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::bloom::BloomRequest;
use serde::Deserialize;

use super::files::named;
use super::texels::Texels;
use super::{Files, Frames};
use crate::blooms::head::Head;
use crate::blooms::opening::moments;
use crate::blooms::unfit;
use crate::error::Result;
use crate::gltf::animated::Figure;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    frame_count: f64,
    padding: f64,
    texture_width: f64,
    texture_height: f64,
    #[serde(default)]
    compress_normal: bool,
    store_delta: Option<bool>,
    #[serde(default)]
    textures: Textures,
    pub glb: Option<String>,
}

#[derive(Default, Deserialize)]
struct Textures {
    position: Option<String>,
    normal: Option<String>,
}

impl Meta {
    pub fn read_head(&self, request: &BloomRequest, mut mesh: Figure, files: &mut Files) -> Result<Head> {
        let frames = Frames::all(self.frame_count)?;
        let paths = [named(&self.textures.position), files.paths(&[""], &["_pos"], &["exr"])].concat();
        let offsets = files.texture(&paths, "its position texture")?;
        self.check_size(&offsets)?;
        if !offsets.is_float() {
            return Err(unfit!(
                "\"{}\" must be an EXR, since a PNG cannot hold offsets below 0",
                offsets.path
            ));
        }
        let (height, stride) =
            (u64::from(offsets.size.y), u64::from((self.frame_count + self.padding.max(0.0)) as u32));
        let rest: Vec<_> =
            mesh.vertices.iter().map(|vertex| (u64::from(vertex.index), vertex.position)).collect();
        let texel = |vertex: usize, frame: u32| {
            let index = rest[vertex].0;
            U64Vec2::new(index / height * stride + u64::from(frame), height - 1 - index % height)
        };
        let mirror = if self.store_delta == Some(false) { Vec3::ZERO } else { Vec3::new(-1.0, 1.0, 1.0) };
        // Vertex colours are marks here, and red is for petals.
        let marks: Vec<_> =
            mesh.vertices.iter_mut().map(|vertex| vertex.color.take().map(|mark| mark.x > 0.5)).collect();

        let pose = |moment| {
            frames.at(moment, rest.len(), |vertex, frame| {
                Ok(rest[vertex].1 * mirror + offsets.get(texel(vertex, frame))?.truncate())
            })
        };
        let moments = moments(request, pose)?;
        let mut head = Head::new(mesh, moments, pose)?;
        drop(offsets);
        if marks.contains(&Some(true)) {
            head.points.iter_mut().zip(marks).for_each(|(point, mark)| point.is_sepal |= mark == Some(false));
        }

        let paths = [named(&self.textures.normal), files.paths(&[""], &["_nrm"], &["png"])].concat();
        let Some(normals) = files.texture_if_any(&paths)? else { return Ok(head) };
        self.check_size(&normals)?;
        let stored = |vertex, frame| Ok(normals.get(texel(vertex, frame))?.truncate() * 2.0 - 1.0);
        // Some exports claim to be compressed, and are not.
        let mut whole = 0;
        for vertex in 0..rest.len() {
            whole += usize::from((stored(vertex, frames.0[1])?.length() - 1.0).abs() < 0.03);
        }
        let is_folded = self.compress_normal && 10 * whole < 9 * rest.len();
        let normal = |vertex, frame| {
            stored(vertex, frame).map(|stored: Vec3| if is_folded { unfolded(stored.xy()) } else { stored })
        };
        frames.fill_normals(&mut head, moments, normal)?;
        Ok(head)
    }

    fn check_size(&self, Texels { path, size, .. }: &Texels) -> Result<()> {
        let (width, height) = (self.texture_width, self.texture_height);
        if size.as_dvec2().to_array() == [width, height] {
            return Ok(());
        }
        Err(unfit!(
            "\"{path}\" has {}x{} pixels, but its JSON says {width}x{height}; export them together",
            size.x,
            size.y
        ))
    }
}

/// From a flattened octahedron.
fn unfolded(flat: Vec2) -> Vec3 {
    let z = 1.0 - flat.abs().element_sum();
    (flat + flat.signum() * z.min(0.0)).extend(z).normalize_or_zero()
}
