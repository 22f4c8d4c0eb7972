//! Reads a glTF file as one list of vertices that can be posed again and again, as a bloom needs.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::{Affine3A, DAffine3, DVec2, DVec3, Mat3, Vec2, Vec3};
use gltf_json::Index;
use gltf_json::mesh::{Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use rinpa_core::model::{Image, Material, Model};

use super::accessor::Accessor;
use super::document::{Animation, Document, Node, lookup};
use super::instances::Instances;
use super::material::{Materials, Paint};
use super::primitive::{ShapeReader, attribute, triangle_count};
use super::source::Source;
use super::{animation, claims, container, scene, skin};
use crate::blooms::unfit;
use crate::error::{Result, check_limit};
use crate::images::Images;
use crate::limits::{MAX_BLOOM_TRIANGLES, short_name};
use crate::place::{Shape, normal_matrix};
use crate::side_files::SideFile;
use crate::{Loaded, ModelError, texture};

pub struct Gltf<'a> {
    document: Document,
    binary: Option<&'a [u8]>,
    file_bytes: usize,
}

/// The scene before anything moves.
#[derive(Default)]
pub struct Figure {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub warnings: Vec<String>,
}

/// One showing of a primitive.
pub struct Part {
    /// Of its mesh, its node and its material.
    pub names: [String; 3],
    pub material: usize,
    world_from_part: DAffine3,
}

#[derive(Clone, Copy)]
pub struct Vertex {
    pub part: usize,
    /// Its place in the file, with the primitives' vertices laid end to end.
    pub index: u32,
    /// In its part's own space.
    pub position: Vec3,
    pub color: Option<Vec3>,
    /// For its material's texture.
    pub uv: Vec2,
    pub second_uv: Option<Vec2>,
    pub last_uv: Option<Vec2>,
}

/// Where a figure's vertices are, for offsets given in their own parts' space.
pub struct Rest {
    vertices: Vec<(Vec3, usize)>,
    parts: Vec<(Affine3A, Mat3)>,
}

/// A primitive in one pose, for one instance of its node.
struct Showing<'a> {
    node: usize,
    mesh: usize,
    primitive: &'a Primitive,
    shape: &'a Shape,
    paint: Paint,
    world_from_shape: DAffine3,
}

impl<'a> Gltf<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (json, binary) = container::split(bytes)?;
        let document = Document::parse(&json)?;
        let shown = scene::shown_meshes(&document)?;
        claims::check_scene(&document, &document.nodes, &shown)?;
        let mut triangles = 0;
        for (node, mesh) in shown {
            let instances = document.nodes[node].instancing().and_then(|columns| columns.any());
            let copies = instances.map(|any| lookup(&document.accessors, any, "accessor")).transpose()?;
            for primitive in &document.meshes[mesh].primitives {
                triangles += triangle_count(&document, primitive)? * copies.map_or(1, |any| any.count.0);
            }
        }
        check_limit(triangles, MAX_BLOOM_TRIANGLES, "triangles in a bloom")?;
        Ok(Self { document, binary, file_bytes: bytes.len() })
    }

    pub fn has_morphs(&self) -> bool {
        self.most_targets() > 0
    }

    pub fn has_clips(&self) -> bool {
        self.document.animations.iter().any(|clip| !clip.channels.is_empty())
    }

    fn most_targets(&self) -> usize {
        let primitives = self.document.meshes.iter().flat_map(|mesh| &mesh.primitives);
        primitives.map(|primitive| primitive.targets.as_ref().map_or(0, Vec::len)).max().unwrap_or(0)
    }

    pub fn at_rest(&self, side_file: SideFile) -> Result<Figure> {
        figure(&Source::new(&self.document, self.binary, self.file_bytes, side_file))
    }

    /// `sample` gets the figure, and a way to its vertices' places at a moment from 0 to 1.
    pub fn play<T>(
        mut self,
        clip: Option<&str>,
        side_file: SideFile,
        sample: impl FnOnce(Figure, &dyn Fn(f32) -> Result<Vec<Vec3>>) -> Result<T>,
    ) -> Result<T> {
        let is_clip = self.choose_clip(clip)?;
        let source = Source::new(&self.document, self.binary, self.file_bytes, side_file);
        let [start, end] = if is_clip { duration(&source)? } else { [0.0, 1.0] };
        let pose = |moment: f32| {
            let time = f64::from(start + (end - start) * moment);
            let mut nodes = if is_clip {
                animation::posed_nodes(&source, 0, time)?
            } else {
                source.document.nodes.clone()
            };
            if !is_clip {
                nodes.iter_mut().for_each(|node| node.weights = Some(vec![moment]));
            }
            let mut positions = Vec::new();
            let plain = Paint::default();
            show(&source, &nodes, &mut |_| Ok(plain), &mut |Showing { shape, world_from_shape, .. }| {
                positions.extend(
                    shape.positions.iter().map(|&at| world_from_shape.transform_point3(at).as_vec3()),
                );
                Ok(())
            })?;
            Ok(positions)
        };
        sample(figure(&source)?, &pose)
    }

    /// Leaves the document with only the clip to play. Returns false if a lone morph target is to play instead.
    fn choose_clip(&mut self, wanted: Option<&str>) -> Result<bool> {
        let names = animation::clip_names(&self.document);
        if wanted.is_none() && !self.has_clips() {
            return match self.most_targets() {
                1 => Ok(false),
                count => Err(unfit!(
                    "it has {count} morph targets, and no clip to say how they open; animate them, or keep only one"
                )),
            };
        }
        let mut clips = std::mem::take(&mut self.document.animations);
        if let Some(wanted) = wanted {
            let named = clips.iter().position(|clip| clip.name.as_deref() == Some(wanted));
            let index = named.or(wanted.parse().ok().filter(|&index: &usize| index < clips.len()));
            let index = index
                .ok_or_else(|| ModelError::UnknownClip { wanted: wanted.into(), clips: names.clone() })?;
            clips = vec![clips.swap_remove(index)];
        }
        // Blender writes a clip for each object, so clips that move different things play together.
        let (mut all, mut moved) = (Animation::default(), HashSet::new());
        for mut clip in clips {
            let mut own = HashSet::new();
            for channel in &mut clip.channels {
                lookup(&clip.samplers, channel.sampler, "animation sampler")?;
                channel.sampler = Index::new((all.samplers.len() + channel.sampler.value()) as u32);
                if let (Some(node), Valid(property)) = (channel.target.node, channel.target.path) {
                    own.insert((node.value(), property as u8));
                }
            }
            if !own.into_iter().all(|target| moved.insert(target)) {
                return Err(unfit!("it has several clips; set `clip` to one of: {}", names.join(", ")));
            }
            all.channels.append(&mut clip.channels);
            all.samplers.append(&mut clip.samplers);
        }
        self.document.animations = vec![all];
        Ok(true)
    }
}

/// The times of the first key and of the last.
fn duration(source: &Source) -> Result<[f32; 2]> {
    let mut ends = [f32::INFINITY, f32::NEG_INFINITY];
    for sampler in source.document.animations.iter().flat_map(|clip| &clip.samplers) {
        let times = Accessor::open(source, sampler.input, &[1])?;
        ends = [ends[0].min(times.scalar(0) as f32), ends[1].max(times.scalar(times.count - 1) as f32)];
    }
    if (ends[1] - ends[0]).is_finite() && ends[0] < ends[1] {
        return Ok(ends);
    }
    Err(unfit!("its clip has no length; give it a key for the bud and a later one for the open flower"))
}

/// Visits the same vertices in the same order, however the nodes are posed.
fn show(
    source: &Source,
    nodes: &[Node],
    paint: &mut dyn FnMut(&Primitive) -> Result<Paint>,
    visit: &mut dyn FnMut(Showing) -> Result<()>,
) -> Result<()> {
    let world_from_node = scene::world_transforms(nodes)?;
    let (mut shapes, mut skins) = (ShapeReader::default(), skin::Skins::default());
    for (node, mesh) in scene::shown_meshes(source.document)? {
        let (posed, json) = (&nodes[node], &source.document.meshes[mesh]);
        let weights = posed.weights.as_deref().or(json.weights.as_deref()).unwrap_or_default();
        let instances = Instances::open(source, posed)?;
        for primitive in &json.primitives {
            if triangle_count(source.document, primitive)? == 0 {
                continue;
            }
            let paint = paint(primitive)?;
            let mut shape = shapes.read(source, primitive, weights, paint)?;
            let is_skinned = match posed.skin {
                Some(skin) => skins.deform(source, skin, &world_from_node, primitive, &mut shape)?,
                None => false,
            };
            let world = if is_skinned { DAffine3::IDENTITY } else { world_from_node[node] };
            for instance in instances.transforms() {
                visit(Showing {
                    node,
                    mesh,
                    primitive,
                    shape: &shape,
                    paint,
                    world_from_shape: world * instance,
                })?;
            }
        }
    }
    Ok(())
}

fn figure(source: &Source) -> Result<Figure> {
    let (document, mut figure) = (source.document, Figure::default());
    let (mut images, mut warnings) = (Images::default(), BTreeSet::from_iter(document.warnings.clone()));
    let mut materials = Materials::new(&mut images);
    let (mut first_indices, mut next_index) = (HashMap::new(), 0u32);
    let mut paint = |primitive: &Primitive| materials.paint(source, primitive.material, &mut warnings);
    show(source, &document.nodes, &mut paint, &mut |showing| {
        let Showing { node, mesh, primitive, shape, paint, world_from_shape } = showing;
        let uvs = |set| {
            let index = attribute(primitive, Semantic::TexCoords(set));
            index.map(|index| Accessor::open_covering(source, index, &[2], shape.element_count)).transpose()
        };
        let last_set =
            (1..).take_while(|&set| attribute(primitive, Semantic::TexCoords(set)).is_some()).last();
        let [second_uvs, last_uvs] = [uvs(1)?, uvs(last_set.unwrap_or(0))?];
        let positions = attribute(primitive, Semantic::Positions).map(|index| index.value());
        let first_index = *first_indices.entry(positions).or_insert_with(|| {
            let after = next_index.saturating_add(shape.element_count as u32);
            std::mem::replace(&mut next_index, after)
        });

        let first = figure.vertices.len() as u32;
        figure.triangles.extend(shape.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        for (vertex, &element) in shape.elements.iter().enumerate() {
            let uv_in =
                |set: &Option<Accessor>| set.as_ref().map(|set| DVec2::from(set.get(element)).as_vec2());
            figure.vertices.push(Vertex {
                part: figure.parts.len(),
                index: first_index.saturating_add(element as u32),
                position: shape.positions[vertex].as_vec3(),
                color: shape.colors.get(vertex).map(|color| color.truncate()),
                uv: shape.uvs.get(vertex).copied().unwrap_or_default(),
                second_uv: uv_in(&second_uvs),
                last_uv: uv_in(&last_uvs),
            });
        }
        let material = primitive.material.and_then(|index| document.materials[index.value()].name.as_str());
        let names = [document.meshes[mesh].name.as_deref(), document.nodes[node].name.as_deref(), material];
        let names = names.map(|name| name.map_or_else(|| mesh.to_string(), short_name));
        figure.parts.push(Part { names, material: paint.material, world_from_part: world_from_shape });
        Ok(())
    })?;
    if figure.triangles.is_empty() {
        return Err(ModelError::NoTriangles);
    }

    let model = Model { materials: materials.list, ..Model::default() };
    let mut loaded = Loaded { model, clips: Vec::new(), warnings: warnings.into_iter().collect() };
    texture::decode_all(&mut loaded, images.encoded)?;
    let Loaded { model: Model { materials, images, .. }, warnings, .. } = loaded;
    Ok(Figure { materials, images, warnings, ..figure })
}

impl Figure {
    /// Where each vertex is in the file.
    pub fn places(&self) -> Vec<DVec3> {
        let place = |vertex: &Vertex| {
            self.parts[vertex.part].world_from_part.transform_point3(vertex.position.as_dvec3())
        };
        self.vertices.iter().map(place).collect()
    }

    /// Where each part's own origin is in the file.
    pub fn origins(&self) -> impl Iterator<Item = DVec3> {
        self.parts.iter().map(|part| part.world_from_part.translation)
    }

    pub fn rest(&self) -> Rest {
        let transforms = |part: &Part| {
            let world = part.world_from_part;
            (
                Affine3A::from_cols_array(&world.to_cols_array().map(|value| value as f32)),
                normal_matrix(world.matrix3).as_mat3(),
            )
        };
        Rest {
            vertices: self.vertices.iter().map(|vertex| (vertex.position, vertex.part)).collect(),
            parts: self.parts.iter().map(transforms).collect(),
        }
    }

    /// Drops other vertices, and the triangles that use them.
    pub fn retain(&mut self, keep: impl Fn(&Vertex) -> bool) -> Result<()> {
        let mut next = 0..;
        let numbers: Vec<_> =
            self.vertices.iter().map(|vertex| if keep(vertex) { next.next() } else { None }).collect();
        self.vertices.retain(keep);
        let renumbered = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| numbers[corner as usize]);
            Some([a?, b?, c?])
        };
        self.triangles = self.triangles.iter().filter_map(renumbered).collect();
        if self.triangles.is_empty() { Err(ModelError::NoTriangles) } else { Ok(()) }
    }
}

impl Rest {
    pub fn count(&self) -> usize {
        self.vertices.len()
    }

    pub fn moved(&self, vertex: usize, offset: Vec3) -> Vec3 {
        let (position, part) = self.vertices[vertex];
        self.parts[part].0.transform_point3(position + offset)
    }

    pub fn turned(&self, vertex: usize, normal: Vec3) -> Vec3 {
        self.parts[self.vertices[vertex].1].1 * normal
    }
}
