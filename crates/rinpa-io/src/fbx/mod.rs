//! Reads FBX, binary or text, through ufbx, which also poses it. The model comes out in metres with y up.

mod clip;
mod material;

use std::collections::{BTreeSet, HashMap};

use glam::{DAffine3, DVec2, DVec3, DVec4};
use rinpa_core::model::Model;
use rinpa_core::scene::Axis;
use ufbx::{AllocatorOpts, ErrorType, Node, Scene};

use self::clip::ClipReader;
use crate::error::{Result, check_limit, damaged};
use crate::images::Images;
use crate::limits::{
    MAX_FBX_MEMORY, MAX_NODE_DEPTH, MAX_PRIMITIVES, MAX_TRIANGLES, MAX_VERTICES, short_name,
};
use crate::place::normal_matrix;
use crate::polygons::{Corner, Part, Polygons};
use crate::side_files::SideFiles;
use crate::text::unmarked;
use crate::{Loaded, ModelError, Pose};

pub fn read(bytes: &[u8], pose: &Pose, side_files: &mut SideFiles, images: &mut Images) -> Result<Loaded> {
    let loaded = ufbx::load_memory(&unmarked(bytes), load_options()).map_err(refusal)?;
    let names = loaded.anim_stacks.iter().map(|clip| short_name(&clip.element.name)).enumerate();
    let clips: Vec<_> =
        names.map(|(index, name)| if name.is_empty() { index.to_string() } else { name }).collect();
    let clip = pose.clip_among(&clips)?.map(|clip| &loaded.anim_stacks[clip]);
    let posed = clip.map(|clip| evaluated(&loaded, clip, pose.time.into(), true)).transpose()?;
    let scene: &Scene = posed.as_deref().unwrap_or(&loaded);

    let shown = shown_meshes(scene)?;
    let (mut polygons, mut materials) = (Polygons::default(), UsedMaterials::default());
    // A clip that cannot be played still gives its pose.
    let mut clip_reader = clip.map(|_| Ok(ClipReader::default()));
    for &(node, mesh) in &shown {
        add_mesh(node, mesh, &mut polygons, &mut materials)?;
        if let Some(Ok(reader)) = &mut clip_reader {
            match reader.vertices(node, mesh) {
                Ok(vertices) => polygons.clip_vertices.extend(vertices),
                Err(error) => clip_reader = Some(Err(error)),
            }
        }
    }
    let mut warnings = BTreeSet::new();
    let paint = |material| material::paint(scene, material, images, side_files, &mut warnings);
    let paints = materials.list.into_iter().map(paint).collect::<Result<_>>()?;
    let model = polygons.into_model(paints, std::mem::take(&mut images.list), &mut warnings)?;
    let bones = bones(scene).map(|ends| ends.map(|end| (end - model.origin).as_vec3()));
    let bones = bones.filter(|ends| ends.iter().all(|end| end.is_finite())).collect();
    let clip = clip_reader.zip(clip).map(|(reader, clip)| {
        reader
            .and_then(|reader| reader.finish(&loaded, clip, model.origin))
            .map_err(|error| error.to_string())
    });
    Ok(Loaded {
        model: Model { bones, clip, up: Some(Axis::Y), ..model },
        clips,
        warnings: warnings.into_iter().collect(),
    })
}

/// At so many seconds into a clip.
fn evaluated(
    scene: &Scene,
    clip: &ufbx::AnimStack,
    time: f64,
    evaluate_skinning: bool,
) -> Result<ufbx::SceneRoot> {
    let options = ufbx::EvaluateOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        evaluate_skinning,
        ..Default::default()
    };
    let time = (clip.time_begin + time).min(clip.time_end.max(clip.time_begin));
    ufbx::evaluate_scene(scene, &clip.anim, time, options).map_err(refusal)
}

fn allocator() -> AllocatorOpts {
    AllocatorOpts { memory_limit: MAX_FBX_MEMORY as usize, ..Default::default() }
}

/// With these, ufbx opens no file of its own.
fn load_options() -> ufbx::LoadOpts<'static> {
    ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        evaluate_skinning: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        node_depth_limit: MAX_NODE_DEPTH as u32,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ..Default::default()
    }
}

fn refusal(error: ufbx::Error) -> ModelError {
    let too_many = |what, limit: u64| ModelError::TooLarge { what, asked: limit + 1, limit };
    match error.type_ {
        ErrorType::TruncatedFile | ErrorType::EmptyFile => ModelError::Truncated,
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => {
            too_many("or more bytes of memory", MAX_FBX_MEMORY)
        }
        ErrorType::NodeDepthLimit => too_many("or more levels of nodes", MAX_NODE_DEPTH),
        _ => damaged!("it cannot be read as FBX ({})", error.description.to_lowercase()),
    }
}

fn shown_meshes(scene: &Scene) -> Result<Vec<(&Node, &ufbx::Mesh)>> {
    let is_shown = |node: &&Node| {
        std::iter::successors(Some(*node), |node| node.parent.as_deref()).all(|node| node.visible)
    };
    let nodes = (&scene.nodes).into_iter().filter(|node| node.mesh.is_some()).filter(is_shown);
    let shown: Vec<_> = nodes.filter_map(|node| Some((node, node.mesh.as_deref()?))).collect();
    let total = |count: fn(&ufbx::Mesh) -> usize| shown.iter().map(|(_, mesh)| count(mesh) as u64).sum();
    check_limit(total(|mesh| mesh.num_triangles), MAX_TRIANGLES, "triangles")?;
    check_limit(total(|mesh| mesh.num_vertices.max(mesh.num_indices)), MAX_VERTICES, "vertices")?;
    check_limit(total(|mesh| mesh.material_parts.len()), MAX_PRIMITIVES, "primitives")?;
    Ok(shown)
}

#[derive(Default)]
struct UsedMaterials<'a> {
    list: Vec<Option<&'a ufbx::Material>>,
    index_of_id: HashMap<Option<u32>, usize>,
}

fn add_mesh<'a>(
    node: &'a Node,
    mesh: &ufbx::Mesh,
    polygons: &mut Polygons,
    materials: &mut UsedMaterials<'a>,
) -> Result<()> {
    let world = if mesh.skinned_is_local { affine(&node.geometry_to_world) } else { DAffine3::IDENTITY };
    let is_mirrored = affine(&node.geometry_to_world).matrix3.determinant() < 0.0;
    let for_normals = normal_matrix(world.matrix3);
    let (positions, normals, colors) = (&mesh.skinned_position, &mesh.skinned_normal, &mesh.vertex_color);
    let first_position = append(
        &mut polygons.positions,
        positions.values.iter().map(|&at| world.transform_point3(vector(at))),
    );
    let first_normal =
        append(&mut polygons.normals, normals.values.iter().map(|&normal| for_normals * vector(normal)));
    let first_color = append(
        &mut polygons.colors,
        colors.values.iter().map(|color| Some(DVec4::new(color.x, color.y, color.z, color.w).as_vec4())),
    );
    // An index that the file leaves out is past the end of its list.
    let at = |first: u32, indices: &[u32], count: usize, corner: usize| {
        indices.get(corner).filter(|&&index| (index as usize) < count).map(|index| first + index)
    };

    let (mut corners, mut first_uvs) = (Vec::new(), HashMap::new());
    for part in mesh.material_parts.iter().filter(|part| part.num_faces > 0) {
        let own = node.materials.get(part.index as usize).map(|material| &**material);
        let material =
            *materials.index_of_id.entry(own.map(|own| own.element.element_id)).or_insert_with(|| {
                materials.list.push(own);
                materials.list.len() - 1
            });
        let named = own
            .and_then(material::uv_set)
            .and_then(|name| mesh.uv_sets.iter().find(|set| *set.name == *name));
        let uvs = named.map_or(&mesh.vertex_uv, |set| &set.vertex_uv);
        let first_uv = *first_uvs.entry(uvs.values.as_ptr()).or_insert_with(|| {
            append(&mut polygons.uvs, uvs.values.iter().map(|uv| DVec2::new(uv.x, uv.y).as_vec2()))
        });
        polygons.parts.push(Part { name: short_name(&node.element.name), material, ..Part::default() });
        for face in part.face_indices.iter().filter_map(|&face| mesh.faces.get(face as usize)) {
            corners.clear();
            for corner in (face.index_begin as usize..).take(face.num_indices as usize) {
                corners.push(Corner {
                    position: at(first_position, &positions.indices, positions.values.len(), corner)
                        .ok_or_else(|| damaged!("a face uses a vertex that is not there"))?,
                    color: at(first_color, &colors.indices, colors.values.len(), corner).unwrap_or(u32::MAX),
                    uv: at(first_uv, &uvs.indices, uvs.values.len(), corner),
                    normal: at(first_normal, &normals.indices, normals.values.len(), corner),
                });
            }
            if is_mirrored {
                corners.reverse();
            }
            polygons.add(polygons.parts.len() - 1, &corners)?;
        }
    }
    Ok(())
}

/// Returns the index of the first.
fn append<T>(list: &mut Vec<T>, values: impl Iterator<Item = T>) -> u32 {
    let first = list.len() as u32;
    list.extend(values);
    first
}

fn bones(scene: &Scene) -> impl Iterator<Item = [DVec3; 2]> {
    (&scene.nodes).into_iter().filter(|node| node.bone.is_some()).filter_map(|node| {
        let parent = node.parent.as_deref().filter(|parent| parent.bone.is_some())?;
        Some([parent, node].map(|joint| affine(&joint.node_to_world).translation))
    })
}

fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> DVec3 {
    DVec3::new(x, y, z)
}

fn affine(matrix: &ufbx::Matrix) -> DAffine3 {
    let ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = *matrix;
    DAffine3::from_cols_array(&[m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23])
}
