//! Writes a flower as each exporter would.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use exr::prelude::{Image, SpecificChannels, WritableImage};
use glam::{Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::bloom::{Bloom, BloomRequest};
use rinpa_io::ModelError;
use rinpa_io::blooms::{LoadedBloom, read_bloom};
use serde_json::{Value, json};

use crate::blooms::flower::{Flower, SMALL, assert_whole};
use crate::gltf::fixture::{F32, Fixture, U32};

/// Every second one is a frame of the bloom.
const BAKED: u32 = 27;

/// Vertices in one row or column of a texture, so that they wrap.
const WRAP: u32 = 48;

#[derive(Clone)]
pub struct Folder(pub BTreeMap<String, Vec<u8>>);

impl Folder {
    pub fn of<const N: usize>(files: [(&str, Vec<u8>); N]) -> Self {
        Self(files.map(|(name, bytes)| (name.to_owned(), bytes)).into())
    }

    pub fn read(&self, request: &BloomRequest) -> Result<LoadedBloom, ModelError> {
        let mut side_file = |name: &str| self.0.get(name).cloned().ok_or(io::ErrorKind::NotFound.into());
        read_bloom(request, &self.0[request.path.to_str().unwrap()], &mut side_file)
    }

    /// It must be read with no warning.
    #[track_caller]
    pub fn bloom_with(&self, name: &str, change: impl FnOnce(&mut BloomRequest)) -> Bloom {
        let mut request = BloomRequest::new(name);
        change(&mut request);
        let loaded = self.read(&request).unwrap();
        assert!(loaded.warnings.is_empty(), "{:?}", loaded.warnings);
        assert_whole(&loaded.bloom);
        loaded.bloom
    }

    #[track_caller]
    pub fn bloom(&self, name: &str) -> Bloom {
        self.bloom_with(name, |_| {})
    }

    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.into(), bytes.into());
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name).unwrap();
        self
    }

    pub fn edited(self, name: &str, change: impl FnOnce(&mut Value)) -> Self {
        let mut json = serde_json::from_slice(&self.0[name]).unwrap();
        change(&mut json);
        self.with(name, json.to_string())
    }
}

/// Texels that are never set hold junk.
pub struct Picture {
    size: [u32; 2],
    texels: Vec<Vec4>,
}

impl Picture {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: [width, height],
            texels: vec![Vec4::new(77.0, 0.9, -3.0, 1.0); (width * height) as usize],
        }
    }

    fn baked(size: [u32; 2], texel: impl Fn(u32, u32) -> [u32; 2], value: impl Fn(u32, f32) -> Vec4) -> Self {
        let mut picture = Self::new(size[0], size[1]);
        picture.bake(texel, value);
        picture
    }

    fn bake(&mut self, texel: impl Fn(u32, u32) -> [u32; 2], value: impl Fn(u32, f32) -> Vec4) {
        for (vertex, frame) in
            SMALL.vertices().flat_map(|vertex| (0..BAKED).map(move |frame| (vertex, frame)))
        {
            let [x, y] = texel(vertex, frame);
            self.texels[(y * self.size[0] + x) as usize] = value(vertex, frame as f32 / (BAKED - 1) as f32);
        }
    }

    pub fn exr(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|side| side as usize);
        let texel =
            |at: exr::math::Vec2<usize>| <(f32, f32, f32, f32)>::from(self.texels[at.1 * width + at.0]);
        let mut bytes = Cursor::new(Vec::new());
        Image::from_channels((width, height), SpecificChannels::rgba(texel))
            .write()
            .to_buffered(&mut bytes)
            .unwrap();
        bytes.into_inner()
    }

    pub fn png(&self, depth: png::BitDepth) -> Vec<u8> {
        let encode = |value: f32| match depth {
            png::BitDepth::Sixteen => ((value * 65535.0).round() as u16).to_be_bytes().to_vec(),
            _ => vec![(value * 255.0).round() as u8],
        };
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_depth(depth);
        let samples: Vec<_> = self.texels.iter().flat_map(Vec4::to_array).flat_map(encode).collect();
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        bytes
    }
}

pub fn column(flower: Flower, value: impl Fn(u32) -> Vec3) -> Vec<[f64; 3]> {
    flower.vertices().map(|vertex| value(vertex).as_dvec3().to_array()).collect()
}

pub fn uvs(flower: Flower, value: impl Fn(u32) -> Vec2) -> Vec<[f64; 2]> {
    flower.vertices().map(|vertex| value(vertex).as_dvec2().to_array()).collect()
}

pub fn mesh(flower: Flower, position: impl Fn(u32) -> Vec3) -> Fixture {
    let mut mesh = Fixture::triangle();
    mesh.attribute("POSITION", F32, &column(flower, position));
    mesh.attribute("TEXCOORD_0", F32, &uvs(flower, |vertex| flower.uv(vertex)));
    mesh.indices(U32, &flower.triangles());
    mesh
}

fn offset(vertex: u32, moment: f32) -> Vec3 {
    SMALL.position(vertex, moment) - SMALL.position(vertex, 0.0)
}

fn unsigned(normal: Vec3) -> Vec4 {
    (normal * 0.5 + 0.5).extend(1.0)
}

/// One morph target for each key after the first. Keys are a second apart, from 2 s.
pub fn morphing(flower: Flower, keys: usize, position: impl Fn(u32, f32) -> Vec3) -> Fixture {
    let mut file = mesh(flower, |vertex| position(vertex, 0.0));
    let offsets = |key: usize| {
        column(flower, |vertex| position(vertex, key as f32 / (keys - 1) as f32) - position(vertex, 0.0))
    };
    let targets: Vec<_> =
        (1..keys).map(|key| json!({"POSITION": file.accessor(F32, &offsets(key))})).collect();
    let weights: Vec<_> =
        (0..keys).flat_map(|key| (1..keys).map(move |target| [f64::from(key == target)])).collect();
    let times = file.accessor(F32, &(0..keys).map(|key| [2.0 + key as f64]).collect::<Vec<_>>());
    file.primitive("targets", targets.into()).animate("weights", "LINEAR", &weights);
    file.set("animations/0/samplers/0/input", json!(times));
    file
}

pub fn opening(flower: Flower, keys: usize) -> Fixture {
    morphing(flower, keys, |vertex, moment| flower.position(vertex, moment))
}

pub fn alone(file: &Fixture) -> Folder {
    Folder::of([("a.glb", file.glb())])
}

/// With its normals in a second EXR, or packed below in one 16-bit PNG.
pub fn openvat(is_packed: bool) -> Folder {
    let (size, last) = ([WRAP, if is_packed { 256 } else { 128 }], SMALL.vertices().count() as u32 - 1);
    let texel = |vertex: u32, frame: u32| [(last - vertex) % WRAP, (last - vertex) / WRAP * BAKED + frame];
    let in_blender = |vector: Vec3| Vec3::new(vector.x, -vector.z, vector.y);
    let (min, max) = (Vec3::new(-1.1, -1.2, -0.9), Vec3::new(1.3, 1.0, 0.1));
    let mut offsets = Picture::baked(size, texel, |vertex, at| {
        ((in_blender(offset(vertex, at)) - min) / (max - min)).extend(1.0)
    });
    let normal = |vertex, at| unsigned(in_blender(SMALL.normal(vertex, at)));

    let mut file = mesh(SMALL, |vertex| SMALL.position(vertex, 0.0));
    let start =
        |vertex| (glam::UVec2::from(texel(vertex, 0)).as_vec2() + 0.5) / glam::UVec2::from(size).as_vec2();
    file.attribute("TEXCOORD_1", F32, &uvs(SMALL, |_| Vec2::ZERO));
    file.attribute("TEXCOORD_2", F32, &uvs(SMALL, start));
    let info = json!({"os-remap": {"Min": min, "Max": max, "Frames": BAKED}, "other": 1});
    let folder = Folder::of([("a.glb", file.glb()), ("a-remap_info.json", info.to_string().into())]);
    if is_packed {
        offsets.bake(|vertex, frame| texel(vertex, frame + 128), normal);
        return folder.with("a_vat.png", offsets.png(png::BitDepth::Sixteen));
    }
    folder.with("a_vat.exr", offsets.exr()).with("a_vnrm.exr", Picture::baked(size, texel, normal).exr())
}

/// As EXR with no frame count, or as two padded 8-bit PNGs.
pub fn houdini(is_hdr: bool) -> Folder {
    let (used, rows) = ([WRAP, 3 * BAKED], 3);
    let size = if is_hdr { used } else { [64, 128] };
    let texel = |vertex: u32, frame: u32| [vertex % WRAP, vertex / WRAP + rows * frame];
    let [spare_x, spare_y] = [0, 1].map(|axis| 1.0 - used[axis] as f32 / size[axis] as f32);
    let (min, max) =
        (Vec3::new(-1.1, -0.9, -1.2 - spare_x / 10.0), Vec3::new(1.2 - spare_y / 10.0, 0.3, 1.1));
    let turn = |vertex, at| Vec4::from(Quat::from_rotation_arc(Vec3::Y, SMALL.normal(vertex, at)));

    // The triangle that marks the bounds is a primitive of its own here.
    let mut file = mesh(SMALL, |vertex| SMALL.position(vertex, 0.0));
    let start =
        |vertex| (glam::UVec2::from(texel(vertex, 0)).as_vec2() + 0.5) / glam::UVec2::from(used).as_vec2();
    file.attribute("TEXCOORD_1", F32, &uvs(SMALL, start));
    let marker = json!({"POSITION": 0, "TEXCOORD_1": file.accessor(F32, &[[0.0, 1.0]; 3])});
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({"attributes": marker}));
    let mut data = json!({
        "Bound Min X": min.x, "Bound Min Y": min.y, "Bound Min Z": min.z, "Bound Max X": max.x, "Bound Max Y": max.y,
        "Bound Max Z": max.z, "Houdini FPS": 24.0, "Two Position Textures": u8::from(!is_hdr), "Vertex Count": 8,
    });
    let folder = Folder::of([("a_mesh.glb", file.glb())]);
    if is_hdr {
        let offsets = Picture::baked(size, texel, |vertex, at| offset(vertex, at).extend(1.0));
        let folder = folder
            .with("a_pos.exr", offsets.exr())
            .with("a_rot.exr", Picture::baked(size, texel, turn).exr());
        return folder.with("a_data.json", json!([data]).to_string());
    }
    (data["Frame Count"], data["Use HDR Textures"]) = (json!(BAKED), json!(0));
    let levels = |vertex, at| ((offset(vertex, at) - min) / (max - min) * 255.0).extend(1.0);
    let png = |value: &dyn Fn(u32, f32) -> Vec4| Picture::baked(size, texel, value).png(png::BitDepth::Eight);
    folder
        .with("a_pos.png", png(&|vertex, at| levels(vertex, at).floor() / 255.0))
        .with("a_pos2.png", png(&|vertex, at| levels(vertex, at).fract() / 2.55))
        .with("a_rot.png", png(&|vertex, at| turn(vertex, at) * 0.5 + 0.5))
        .with("a_col.png", png(&|_, at| Vec4::new(at, 0.2, 0.4, 1.0)))
        .with("a_data.json", json!([data]).to_string())
}

/// Its first petal is marked as not being one. The JSON says that normals are compressed, whether or not they are.
pub fn still(is_compressed: bool) -> Folder {
    let size = [3 * (BAKED + 2), WRAP];
    let texel = |vertex: u32, frame: u32| [vertex / WRAP * (BAKED + 2) + frame, WRAP - 1 - vertex % WRAP];
    let offsets = Picture::baked(size, texel, |vertex, at| offset(vertex, at).extend(1.0));
    let normals = Picture::baked(size, texel, |vertex, at| {
        let normal = SMALL.normal(vertex, at);
        let flat = normal.xy() / normal.abs().element_sum();
        let folded = if normal.z < 0.0 { (1.0 - flat.yx().abs()) * flat.signum() } else { flat };
        unsigned(if is_compressed { folded.extend(-1.0) } else { normal })
    });
    let mut file = mesh(SMALL, |vertex| SMALL.position(vertex, 0.0) * Vec3::new(-1.0, 1.0, 1.0));
    file.attribute("COLOR_0", F32, &column(SMALL, |vertex| Vec3::X * f32::from(SMALL.petal(vertex) > 0)));
    let reversed: Vec<_> = SMALL.triangles().into_iter().rev().collect();
    file.indices(U32, &reversed);
    let meta = json!({
        "frameCount": BAKED, "padding": 2, "textureWidth": size[0], "textureHeight": size[1], "compressNormal": true,
        "textures": {"position": "é 1_pos.exr", "normal": "é 1_nrm.png"}, "glb": "a.glb",
    });
    Folder::of([
        ("a.glb", file.glb()),
        ("a_meta.json", meta.to_string().into()),
        ("é 1_pos.exr", offsets.exr()),
        ("é 1_nrm.png", normals.png(png::BitDepth::Eight)),
    ])
}

/// Each with the names of its mesh and its JSON.
pub fn all_layouts() -> [(Folder, [&'static str; 2]); 6] {
    let [blender, labs, article] =
        [["a.glb", "a-remap_info.json"], ["a_mesh.glb", "a_data.json"], ["a.glb", "a_meta.json"]];
    [
        (openvat(false), blender),
        (openvat(true), blender),
        (houdini(true), labs),
        (houdini(false), labs),
        (still(true), article),
        (still(false), article),
    ]
}
