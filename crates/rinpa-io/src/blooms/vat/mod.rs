//! Vertex animation textures: a still mesh, a picture of every vertex's offset in every frame, and a
//! JSON file that says how to read it.

mod files;
mod houdini;
mod openvat;
mod still;
mod texels;

use glam::Vec3;
use rinpa_core::bloom::{BloomRequest, FRAMES};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::files::Files;
use super::head::Head;
use super::unfit;
use crate::ModelError;
use crate::error::{Result, check_limit};
use crate::gltf::animated::{Figure, Gltf};
use crate::limits::MAX_BLOOM_JSON_BYTES;
use crate::text::{decode, unmarked};

/// What follows a bloom's name in each layout's JSON file.
const JSON_ENDINGS: [&str; 3] = ["-remap_info", "_data", "_meta"];

pub enum Layout {
    OpenVat(openvat::Info),
    Houdini(houdini::Data),
    Still(still::Meta),
}

pub fn is_json(bytes: &[u8]) -> bool {
    matches!(unmarked(bytes).trim_ascii_start(), [b'{' | b'[', ..])
}

pub fn nothing_moves(files: &Files) -> ModelError {
    let [a, b, c] = JSON_ENDINGS.map(|ending| format!("{}{ending}.json", files.name));
    unfit!(
        "nothing in it moves, and there is no \"{a}\", \"{b}\" or \"{c}\" beside it; \
         export it with its animation, or name the JSON of its vertex animation texture"
    )
}

impl Layout {
    /// `None` for a glTF file.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>> {
        let is_large = bytes.len() as u64 > MAX_BLOOM_JSON_BYTES;
        if !is_json(bytes) || (is_large && crate::gltf::is_gltf(bytes)) {
            return Ok(None);
        }
        check_limit(bytes.len() as u64, MAX_BLOOM_JSON_BYTES, "bytes of JSON")?;
        let json: Value = serde_json::from_str(&decode(bytes))
            .map_err(|error| unfit!("its JSON cannot be read: {error}"))?;
        let json = json.get(0).unwrap_or(&json);
        let has = |key| json.get(key).is_some();
        Ok(Some(match () {
            () if has("asset") => return Ok(None),
            () if has("os-remap") => Self::OpenVat(fields(json)?),
            () if has("Bound Min X") => Self::Houdini(fields(json)?),
            () if has("frameCount") => Self::Still(fields(json)?),
            () => {
                return Err(unfit!(
                    "its JSON is not of a layout that Rinpa reads: it has no \"os-remap\" (OpenVAT), \
                     \"Bound Min X\" (Houdini) or \"frameCount\" (Still)"
                ));
            }
        }))
    }

    /// Looks for the JSON that goes with a mesh.
    pub fn beside(files: &mut Files) -> Result<Option<Self>> {
        let mut found = Vec::new();
        for ending in JSON_ENDINGS {
            let folders: &[_] = if ending == "_data" { &["", "../data/"] } else { &[""] };
            found.extend(files.look_for(&files.paths(folders, &[ending], &["json"]))?);
        }
        match &found[..] {
            [] => Ok(None),
            [(path, bytes)] => {
                let layout = Self::read(bytes)
                    .and_then(|layout| layout.ok_or_else(|| unfit!("it is not JSON of a bloom")));
                layout.map(Some).map_err(within(path))
            }
            [(one, _), (other, _), ..] => Err(unfit!(
                "both \"{one}\" and \"{other}\" are beside it; name the one that you mean as `bloom`"
            )),
        }
    }

    pub fn read_mesh(&self, files: &mut Files) -> Result<Figure> {
        let paths = match self {
            Self::OpenVat(_) => files.paths(&[""], &["", "_vat"], &["glb", "gltf"]),
            Self::Houdini(_) => files.paths(&["", "../geo/"], &["_mesh"], &["glb", "gltf"]),
            Self::Still(meta) => [files::named(&meta.glb), files.paths(&[""], &[""], &["glb"])].concat(),
        };
        let (path, bytes) = files.require(&paths, "its mesh, which must be exported as glTF and not FBX,")?;
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let mesh = Gltf::parse(&bytes)
            .and_then(|gltf| gltf.at_rest(&mut |side| files.beside(&format!("{folder}{side}"))));
        mesh.map_err(within(&path))
    }

    pub fn read_head(&self, request: &BloomRequest, mesh: Figure, files: &mut Files) -> Result<Head> {
        let clip = super::clip_of(request);
        match (self, clip) {
            (Self::OpenVat(info), _) => info.read_head(request, clip, mesh, files),
            (_, Some(wanted)) => Err(ModelError::UnknownClip { wanted: wanted.into(), clips: Vec::new() }),
            (Self::Houdini(data), None) => data.read_head(request, mesh, files),
            (Self::Still(meta), None) => meta.read_head(request, mesh, files),
        }
    }
}

fn fields<T: DeserializeOwned>(json: &Value) -> Result<T> {
    T::deserialize(json).map_err(|error| unfit!("in its JSON, {error}"))
}

/// Says which of a bloom's files an error is about.
fn within(path: &str) -> impl Fn(ModelError) -> ModelError {
    move |error| unfit!("in \"{path}\", {error}")
}

/// The first and the last of the frames that an animation has in its textures.
#[derive(Clone, Copy)]
struct Frames([u32; 2]);

impl Frames {
    /// JSON writers may give a count as `120.0`.
    fn all(count: f64) -> Result<Self> {
        if count < 2.0 || count.fract() != 0.0 {
            return Err(unfit!("it has {count} frames, and needs a whole number of at least 2"));
        }
        Ok(Self([0, count as u32 - 1]))
    }

    /// Blends a value for each of so many vertices between the frames either side of a moment from 0 to 1.
    fn at(
        self,
        moment: f32,
        vertices: usize,
        value: impl Fn(usize, u32) -> Result<Vec3>,
    ) -> Result<Vec<Vec3>> {
        let [first, last] = self.0.map(f64::from);
        let frame = first + (last - first) * f64::from(moment);
        let blend = |vertex| {
            Ok(value(vertex, frame as u32)?.lerp(value(vertex, frame.ceil() as u32)?, frame.fract() as f32))
        };
        (0..vertices).map(blend).collect()
    }

    fn fill_normals(
        self,
        head: &mut Head,
        moments: [f32; FRAMES],
        normal: impl Fn(usize, u32) -> Result<Vec3>,
    ) -> Result<()> {
        for (frame, moment) in moments.into_iter().enumerate() {
            let normals = self.at(moment, head.points.len(), &normal)?;
            head.points.iter_mut().zip(normals).for_each(|(point, normal)| point.normals[frame] = normal);
        }
        Ok(())
    }
}
