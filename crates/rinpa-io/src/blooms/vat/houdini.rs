//! Houdini Labs VAT 3, soft body. A vertex's second UV set gives its first texel, and each frame is a band of rows.

use glam::{DVec2, DVec3, Quat, U64Vec2, Vec3};
use rinpa_core::bloom::{BloomRequest, FRAMES};
use serde::Deserialize;
use serde_json::Value;

use super::{Files, Frames};
use crate::blooms::head::Head;
use crate::blooms::opening::moments;
use crate::blooms::unfit;
use crate::error::Result;
use crate::gltf::animated::Figure;
use crate::limits::short_name;

/// The exporter adds triangles at the corners of the bounds, and marks them with a v past this.
const LAST_V: f32 = 0.9;

/// What the second position texture adds to the first.
const FINE_SCALE: f32 = 0.01;

#[derive(Deserialize)]
pub struct Data {
    #[serde(rename = "Bound Min X")]
    min_x: f64,
    #[serde(rename = "Bound Min Y")]
    min_y: f64,
    #[serde(rename = "Bound Min Z")]
    min_z: f64,
    #[serde(rename = "Bound Max X")]
    max_x: f64,
    #[serde(rename = "Bound Max Y")]
    max_y: f64,
    #[serde(rename = "Bound Max Z")]
    max_z: f64,
    #[serde(rename = "Frame Count")]
    frames: Option<f64>,
    #[serde(rename = "Axis System")]
    axes: Option<String>,
    #[serde(rename = "VAT Type")]
    kind: Option<String>,
    #[serde(default, rename = "Two Position Textures")]
    is_split: Value,
    #[serde(default, rename = "Use HDR Textures")]
    is_hdr: Value,
}

fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or(value.as_f64().map(|number| number != 0.0))
}

/// The share of a padded texture that is used hides in a bound's decimals.
fn used_share(bound: f64) -> f64 {
    let tenths = 10.0 * bound;
    // Bounds have been through single precision.
    let is_whole = (tenths - tenths.round()).abs() <= 1e-6 + 2.4e-7 * tenths.abs();
    if is_whole { 1.0 } else { 1.0 - (tenths.ceil() - tenths) }
}

impl Data {
    pub fn read_head(&self, request: &BloomRequest, mut mesh: Figure, files: &mut Files) -> Result<Head> {
        self.check_settings()?;
        if mesh.vertices.iter().any(|vertex| vertex.second_uv.is_none()) {
            return Err(unfit!("its mesh has no second UV set to find its vertices by; export it with uv2"));
        }
        mesh.retain(|vertex| vertex.second_uv.is_some_and(|uv| uv.y < LAST_V))?;
        let suffixes = if flag(&self.is_hdr) == Some(false) { ["png", "exr"] } else { ["exr", "png"] };
        let coarse =
            files.texture(&files.paths(&["", "../tex/"], &["_pos"], &suffixes), "its position texture")?;
        let (start, suffix) = coarse.path.rsplit_once("_pos").unwrap_or_default();
        let sibling = |ending: &str| [format!("{start}{ending}{suffix}")];
        let fine = (flag(&self.is_split) == Some(true))
            .then(|| files.texture(&sibling("_pos2"), "its second position texture"));
        let fine = fine.transpose()?;
        let (rotations, colors) = (sibling("_rot"), sibling("_col"));
        let is_hdr = coarse.is_float() && flag(&self.is_hdr) != Some(false);

        let used =
            (coarse.size.as_dvec2() * DVec2::new(used_share(self.min_z), used_share(self.max_x))).round();
        let uvs = mesh.vertices.iter().filter_map(|vertex| vertex.second_uv);
        let starts: Vec<_> = uvs.map(|uv| (uv.as_dvec2() * used).as_uvec2().as_u64vec2()).collect();
        let rows = starts.iter().map(|start| start.y + 1).max().unwrap_or(1);
        let count = self.frames.unwrap_or((used.y / rows as f64).round());
        let frames = Frames::all(count)?;
        if used.y < count * rows as f64 {
            return Err(unfit!(
                "\"{}\" has too few rows for {count} frames of its mesh; export them together",
                coarse.path
            ));
        }
        let band = (used.y / count).round() as u64;
        let texel = |vertex: usize, frame: u32| starts[vertex] + U64Vec2::Y * (band * u64::from(frame));
        let [min, max] =
            [DVec3::new(self.min_x, self.min_y, self.min_z), DVec3::new(self.max_x, self.max_y, self.max_z)]
                .map(|bound| bound.as_vec3());
        let rest = mesh.rest();

        let pose = |moment| {
            frames.at(moment, rest.count(), |vertex, frame| {
                let mut stored = coarse.get(texel(vertex, frame))?.truncate();
                if let Some(fine) = &fine {
                    stored += FINE_SCALE * fine.get(texel(vertex, frame))?.truncate();
                }
                Ok(rest.moved(vertex, if is_hdr { stored } else { min + stored * (max - min) }))
            })
        };
        let moments = moments(request, pose)?;
        let mut head = Head::new(mesh, moments, pose)?;
        drop((coarse, fine));

        if let Some(rotations) = files.texture_if_any(&rotations)? {
            frames.fill_normals(&mut head, moments, |vertex, frame| {
                let stored = rotations.get(texel(vertex, frame))?;
                let turn =
                    (if is_hdr { stored } else { stored * 2.0 - 1.0 }).try_normalize().map(Quat::from_vec4);
                Ok(turn.map_or(Vec3::ZERO, |turn| rest.turned(vertex, turn * Vec3::Y)))
            })?;
        }
        if let Some(colors) = files.texture_if_any(&colors)? {
            let color = |vertex, frame| Ok(colors.get(texel(vertex, frame))?.truncate());
            let open = frames.at(moments[FRAMES - 1], rest.count(), color)?;
            for (point, color) in head.points.iter_mut().zip(open).filter(|(_, color)| color.is_finite()) {
                point.color = color.clamp(Vec3::ZERO, Vec3::ONE);
            }
        }
        Ok(head)
    }

    fn check_settings(&self) -> Result<()> {
        let lacks = |text: &&String, part: &str| !text.to_lowercase().contains(part);
        if let Some(kind) = self.kind.as_ref().filter(|kind| lacks(kind, "soft")) {
            return Err(unfit!("it was baked as \"{}\"; bake it as a soft body", short_name(kind)));
        }
        match self.axes.as_ref().filter(|axes| lacks(axes, "right-handed y-up")) {
            Some(axes) => Err(unfit!(
                "its axes are \"{}\"; export it for the Custom engine, as right-handed Y-up",
                short_name(axes)
            )),
            None => Ok(()),
        }
    }
}
