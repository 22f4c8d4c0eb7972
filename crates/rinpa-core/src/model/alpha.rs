//! What a model's alpha leaves of it.

use glam::{Vec2, Vec3};

use super::{Alpha, Image, Mesh, Model, Texture, Wrap};

/// Exporters round, and compression leaves specks, so this much counts as all.
const FULL: f32 = 0.98;

/// A blended surface that is fainter than this is not there to climb on.
const FAINTEST: f32 = 0.15;

/// A corner's place, uv and alpha.
type Corner = (Vec3, Vec2, f32);

impl Model {
    /// Makes opaque the materials that claim to be cut out or blended, and hide nothing.
    pub(crate) fn settle_alpha(&mut self) {
        let mut least = vec![1f32; self.materials.len()];
        for mesh in &self.meshes {
            least[mesh.material] =
                mesh.colors.iter().fold(least[mesh.material], |least, color| least.min(color.w));
        }
        let mut least_in_images = vec![None; self.images.len()];
        for (material, least) in self.materials.iter_mut().zip(least) {
            let enough = match material.alpha {
                Alpha::Opaque => continue,
                Alpha::Mask(cutoff) => cutoff,
                Alpha::Blend => FULL,
            };
            let in_texture = material.texture.map_or(u8::MAX, |Texture { image, .. }| {
                let alphas = self.images[image].rgba.iter().skip(3).step_by(4);
                *least_in_images[image]
                    .get_or_insert_with(|| alphas.fold(u8::MAX, |least, &own| least.min(own)))
            });
            if material.color.w * least * f32::from(in_texture) / 255.0 >= enough {
                material.alpha = Alpha::Opaque;
            }
        }
    }

    /// Gives what can be seen of each of a mesh's triangles, with its index. Cut-outs are followed to within `fineness`.
    pub(crate) fn visible_triangles(&self, mesh: &Mesh, fineness: f32, emit: &mut dyn FnMut(u32, [Vec3; 3])) {
        let material = &self.materials[mesh.material];
        let cutoff = match material.alpha {
            Alpha::Opaque => {
                return (0..).zip(mesh.corners()).for_each(|(index, corners)| emit(index, corners));
            }
            Alpha::Mask(cutoff) => cutoff,
            Alpha::Blend => FAINTEST,
        };
        let texture = material.texture.map(|texture| (&self.images[texture.image], texture.wrap));
        let is_seen = |uv: Vec2, alpha: f32| {
            material.color.w * alpha * texture.map_or(1.0, |(image, wrap)| alpha_at(image, wrap, uv))
                >= cutoff
        };
        for (number, triangle) in (0..).zip(&mesh.triangles) {
            let emit = &mut |corners| emit(number, corners);
            let corners = triangle.map(|index| {
                let (index, uvs, colors) = (index as usize, &mesh.uvs, &mesh.colors);
                let alpha = colors.get(index).map_or(1.0, |color| color.w);
                (mesh.positions[index], uvs.get(index).copied().unwrap_or_default(), alpha)
            });
            if bisect(corners, fineness, &is_seen, emit) {
                emit(corners.map(|corner| corner.0));
            }
        }
    }
}

/// Returns true if all of the triangle is seen. Otherwise it has given `emit` the parts that are.
fn bisect(
    mut corners: [Corner; 3],
    fineness: f32,
    is_seen: &dyn Fn(Vec2, f32) -> bool,
    emit: &mut dyn FnMut([Vec3; 3]),
) -> bool {
    let lengths = Vec3::from([0, 1, 2].map(|side| corners[side].0.distance(corners[(side + 1) % 3].0)));
    corners.rotate_left(lengths.max_position());
    let [a, b, c] = corners;
    // Going by area as well keeps a sliver from being cut into thousands.
    let area = (b.0 - a.0).cross(c.0 - a.0).length() / 2.0;
    if lengths.max_element() <= fineness || area <= fineness * fineness / 16.0 {
        return is_seen((a.1 + b.1 + c.1) / 3.0, (a.2 + b.2 + c.2) / 3.0);
    }
    let middle = (a.0.midpoint(b.0), a.1.midpoint(b.1), a.2.midpoint(b.2));
    let halves = [[a, middle, c], [middle, b, c]];
    let whole = halves.map(|half| bisect(half, fineness, is_seen, emit));
    if whole[0] != whole[1] {
        emit(halves[usize::from(whole[1])].map(|corner| corner.0));
    }
    whole == [true; 2]
}

fn alpha_at(image: &Image, wrap: [Wrap; 2], uv: Vec2) -> f32 {
    let [x, y] = [(0, image.width), (1, image.height)].map(|(axis, texels)| {
        let share = match wrap[axis] {
            Wrap::Repeat => uv[axis] - uv[axis].floor(),
            Wrap::Mirror => (uv[axis] - 2.0 * (uv[axis] / 2.0 + 0.5).floor()).abs(),
            Wrap::Clamp => uv[axis],
        };
        ((share * texels as f32) as usize).min(texels as usize - 1)
    });
    f32::from(image.rgba[4 * (y * image.width as usize + x) + 3]) / 255.0
}
