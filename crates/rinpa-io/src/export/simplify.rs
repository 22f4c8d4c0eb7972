//! Fewer triangles for a mesh that has no levels of detail of its own, such as a host.

use meshoptimizer_rs::{
    Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace, simplify_with_attributes,
};

use super::primitive::Primitive;

/// A smaller mesh saves too little, and is likely to be low-poly by design.
const FEWEST_TRIANGLES: usize = 500;

/// Moves its surface by no more than about `error`, as a share of its longest side. Returns whether it lost triangles.
pub fn simplify(primitive: &mut Primitive, error: f32) -> bool {
    const VALUES: usize = 9;
    const WEIGHTS: [f32; VALUES] = [0.02, 0.02, 0.02, 0.1, 0.1, 0.1, 0.1, 0.05, 0.05];
    let Primitive { positions, normals, colors, uvs, triangles, .. } = &*primitive;
    if triangles.len() < FEWEST_TRIANGLES {
        return false;
    }
    let values = |index: usize| {
        let color = colors.get(index).map_or([0.0; 4], |color| color.map(|level| f32::from(level) / 65535.0));
        let uv = uvs.get(index).copied().unwrap_or_default().to_array();
        normals.get(index).copied().unwrap_or_default().to_array().into_iter().chain(color).chain(uv)
    };
    let values: Vec<_> = (0..positions.len()).flat_map(values).collect();
    // Where each face has its own normals, as in an STL, every edge is a seam. A texture's seams must stay.
    let options = if uvs.is_empty() { SimplifyOptions::PERMISSIVE } else { SimplifyOptions::EMPTY };
    let settings =
        SimplifySettings { target_index_count: FEWEST_TRIANGLES / 2 * 3, target_error: error, options };
    let simplified =
        Attributes::from_interleaved(&values, positions.len(), VALUES, VALUES, 0).and_then(|values| {
            let (points, workspace) =
                (Positions::from_packed(bytemuck::cast_slice(positions)), &mut Workspace::default());
            simplify_with_attributes(
                triangles.as_flattened(),
                points,
                values,
                &WEIGHTS,
                None,
                settings,
                workspace,
            )
        });
    // One that is beyond the simplifier's limits is saved whole.
    let fewer = simplified.ok().filter(|mesh| (1..3 * triangles.len()).contains(&mesh.indices.len()));
    fewer.map(|mesh| keep_only(primitive, &mesh.indices)).is_some()
}

/// Gives it these triangles, and only the vertices that they use, in the order that they first do.
fn keep_only(primitive: &mut Primitive, corners: &[u32]) {
    fn gather<T: Copy>(values: &mut Vec<T>, used: &[u32]) {
        *values = used.iter().filter_map(|&index| values.get(index as usize).copied()).collect();
    }
    let Primitive { positions, normals, colors, uvs, second_uvs, winds, growths, sways, triangles } =
        primitive;
    let (mut places, mut used) = (vec![None; positions.len()], Vec::new());
    let mut place = |index: u32| {
        *places[index as usize].get_or_insert_with(|| {
            used.push(index);
            used.len() as u32 - 1
        })
    };
    *triangles = corners.as_chunks().0.iter().map(|triangle| triangle.map(&mut place)).collect();
    gather(positions, &used);
    gather(normals, &used);
    gather(colors, &used);
    gather(uvs, &used);
    gather(second_uvs, &used);
    gather(winds, &used);
    gather(growths, &used);
    gather(sways, &used);
}
