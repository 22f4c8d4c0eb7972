//! Blender's OpenVAT. A vertex's last UV set gives its first texel, and its frames run down from there.

use glam::{U64Vec2, Vec3};
use rinpa_core::bloom::BloomRequest;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Files, Frames};
use crate::ModelError;
use crate::blooms::head::Head;
use crate::blooms::opening::moments;
use crate::blooms::unfit;
use crate::error::Result;
use crate::gltf::animated::Figure;
use crate::limits::short_name;

#[derive(Deserialize)]
pub struct Info {
    #[serde(rename = "os-remap")]
    remap: Remap,
    animations: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Remap {
    min: Vec3,
    max: Vec3,
    frames: f64,
}

fn from_blender(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.z, -vector.y)
}

impl Info {
    pub fn read_head(
        &self,
        request: &BloomRequest,
        clip: Option<&str>,
        mesh: Figure,
        files: &mut Files,
    ) -> Result<Head> {
        let (Remap { min, max, .. }, all) = (&self.remap, Frames::all(self.remap.frames)?);
        let frames = self.clip(clip, all)?;
        let texture = files.texture(&files.paths(&[""], &["_vat"], &["exr", "png"]), "its texture")?;
        let lacks_uvs =
            || unfit!("its mesh has no UV map to find its vertices by; export it with VAT_UV as the last");
        let starts = mesh
            .vertices
            .iter()
            .map(|vertex| Some((vertex.last_uv? * texture.size.as_vec2()).as_uvec2().as_u64vec2()));
        let starts: Vec<_> = starts.collect::<Option<_>>().ok_or_else(lacks_uvs)?;
        let texel = |vertex: usize, frame: u32| starts[vertex] + U64Vec2::Y * u64::from(frame);
        let rest = mesh.rest();

        let pose = |moment| {
            frames.at(moment, rest.count(), |vertex, frame| {
                let offset = *min + texture.get(texel(vertex, frame))?.truncate() * (*max - *min);
                Ok(rest.moved(vertex, from_blender(offset)))
            })
        };
        let moments = moments(request, pose)?;
        let mut head = Head::new(mesh, moments, pose)?;

        let half = u64::from(texture.size.y / 2);
        let has_room = starts.iter().all(|start| start.y + u64::from(all.0[1]) < half);
        let (normals, lower) = match files.texture_if_any(&files.paths(&[""], &["_vnrm"], &["exr", "png"]))? {
            Some(own) => (own, 0),
            None if has_room => (texture, half),
            None => return Ok(head),
        };
        frames.fill_normals(&mut head, moments, |vertex, frame| {
            let stored = normals.get(texel(vertex, frame) + U64Vec2::Y * lower)?.truncate();
            // Black is room that was left empty.
            Ok(if stored == Vec3::ZERO {
                stored
            } else {
                rest.turned(vertex, from_blender(stored * 2.0 - 1.0))
            })
        })?;
        Ok(head)
    }

    fn clip(&self, wanted: Option<&str>, all: Frames) -> Result<Frames> {
        let clips: Vec<_> = self.animations.iter().flatten().collect();
        let names = || clips.iter().map(|(name, _)| short_name(name)).collect::<Vec<_>>();
        let (name, clip) = match (wanted, &clips[..]) {
            (None, []) => return Ok(all),
            (None, [only]) => only,
            (None, _) => {
                return Err(unfit!("it has several clips; set `clip` to one of: {}", names().join(", ")));
            }
            (Some(wanted), _) => {
                let clip = clips
                    .iter()
                    .find(|(name, _)| *name == wanted)
                    .or_else(|| clips.get(wanted.parse::<usize>().ok()?));
                clip.ok_or_else(|| ModelError::UnknownClip { wanted: wanted.into(), clips: names() })?
            }
        };
        // Blender counts from 1, unless the scene was set to start at 0.
        let first =
            if clips.iter().any(|(_, clip)| clip["startFrame"].as_f64() == Some(0.0)) { 0.0 } else { 1.0 };
        match ["startFrame", "endFrame"]
            .map(|key| clip[key].as_f64().map(|frame| ((frame - first) as u32).min(all.0[1])))
        {
            [Some(start), Some(end)] if start < end => Ok(Frames([start, end])),
            _ => Err(unfit!(
                "clip \"{}\" needs a startFrame before its endFrame, within its {} frames",
                short_name(name),
                self.remap.frames
            )),
        }
    }
}
