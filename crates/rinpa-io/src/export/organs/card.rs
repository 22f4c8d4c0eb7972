//! Flowers as painted cards. The texture is a picture of the open head from above, which is drawn here.

use glam::{FloatExt, Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::Image;
use rinpa_core::plant::{Floret, Head, HeadKind, Pose};

use super::posed::Posed;
use crate::export::head::{Flower, Heads};
use crate::export::paint::{bake, uv_of};
use crate::export::picture::shrunk;
use crate::export::primitive::{Masks, Primitive, Vertex};

/// The level of detail that is pictured.
pub const PICTURED_LEVEL: usize = 1;

/// The picture is drawn at twice the texture's size.
const SIDE: u32 = 256;

/// A flat card is foreshortened from most sides, as a flower is not, so it is this much wider.
const FLAT_GAIN: f32 = 1.4;

/// The cards of one kind of flower.
pub struct Cards {
    pub primitive: Primitive,
    grid: [u32; 2],
    /// The open head's half width and its height, as shares of its radius.
    reach: f32,
    height: f32,
}

impl Cards {
    pub fn new(kind: &HeadKind, grid: [u32; 2]) -> Self {
        let frames = &kind.bloom.levels[PICTURED_LEVEL].frames;
        let open = frames[frames.len() - 1].iter().map(|[position, _]| *position);
        let reach = open.clone().map(|point| point.xz().abs().max_element()).fold(1e-3, f32::max);
        Self {
            primitive: Primitive::default(),
            grid,
            reach,
            height: open.map(|point| point.y).fold(0.0, f32::max),
        }
    }

    /// A bud is a narrow one, and one that sheds its petals dwindles.
    pub fn add(&mut self, plant: &Posed, floret: &Floret) {
        let left = (1.0 - 3.0 * plant.pose.stage.shed).max(0.0) * (1.0 - 0.8 * floret.spent);
        let is_cupped = self.grid != [1, 1];
        let reach = self.reach * left * 0.3.lerp(1.0, plant.pose.opening(floret));
        let reach = if is_cupped { reach } else { FLAT_GAIN * reach };
        let (masks, height) =
            (plant.organ_masks(&floret.at, floret.at.birth, floret.tone), self.height * left);
        self.primitive.add_grid(self.grid, |corner| {
            let uv = uv_of(corner);
            let point = 2.0 * uv - 1.0;
            let rise = if is_cupped { 0.1 + 0.6 * point.length() } else { 0.5 };
            let own = Vec3::new(point.x * reach, height * rise, -point.y * reach);
            let place = |pose: &Pose| {
                let head = pose.head(floret);
                [head.position + head.axes * own, head.axes.y_axis]
            };
            Vertex { uv, ..plant.vertex(&place, &|_| Vec3::ONE, masks) }
        });
    }

    /// `heads` must be empty, and at [`PICTURED_LEVEL`].
    pub fn picture(&self, mut heads: Heads) -> Image {
        let head = Head { position: Vec3::ZERO, axes: Mat3::IDENTITY };
        let flower = Flower {
            head,
            seed: 0,
            bloom: 1.0,
            spent: 0.0,
            masks: Masks::default(),
            heart_delay: 0.0,
            sway: None,
        };
        heads.add(&flower, |_, attached, _| attached);
        let mut texels = vec![None; (SIDE * SIDE) as usize];
        heads.finish(|primitive, _, ink| self.rasterise(&primitive, &ink(), &mut texels));

        // What is cut away takes the mean colour, so that filtering leaves no dark fringe.
        let drawn = texels.iter().flatten().map(|&(_, color)| color.extend(1.0)).sum::<Vec4>();
        let picture = bake([SIDE; 2], |uv| {
            let [column, row] = (uv * SIDE as f32).as_uvec2().to_array();
            let mean = (drawn / drawn.w.max(1.0)).with_w(0.0);
            texels[(row * SIDE + column) as usize].map_or(mean, |(_, color)| color.extend(1.0))
        });
        shrunk(&picture, SIDE / 2).unwrap_or(picture)
    }

    /// Each texel keeps the height and the colour of the highest petal over it.
    fn rasterise(&self, primitive: &Primitive, ink: &Image, texels: &mut [Option<(f32, Vec3)>]) {
        let ink_size = Vec2::new(ink.width as f32, ink.height as f32);
        for corners in primitive.triangles.iter().map(|triangle| triangle.map(|index| index as usize)) {
            let points = corners.map(|index| primitive.positions[index]);
            let [a, b, c] = points.map(|at| (0.5 + 0.5 * Vec2::new(at.x, -at.z) / self.reach) * SIDE as f32);
            let [least, most] =
                [a.min(b).min(c), a.max(b).max(c)].map(|at| at.as_uvec2().min([SIDE - 1; 2].into()));
            for (row, column) in (least.y..=most.y).flat_map(|row| (least.x..=most.x).map(move |x| (row, x)))
            {
                let at = Vec2::new(column as f32, row as f32) + 0.5;
                let areas =
                    Vec3::from([[b, c], [c, a], [a, b]].map(|[from, to]| (from - at).perp_dot(to - at)));
                let weights = areas / areas.element_sum();
                let (height, texel) =
                    (weights.dot(points.map(|at| at.y).into()), &mut texels[(row * SIDE + column) as usize]);
                if !weights.cmpge(Vec3::ZERO).all() || texel.is_some_and(|(highest, _)| highest >= height) {
                    continue;
                }
                let mix = |value: &dyn Fn(usize) -> Vec4| {
                    (0..3).map(|corner| value(corners[corner]) * weights[corner]).sum::<Vec4>()
                };
                let uv = mix(&|index| primitive.uvs[index].extend(0.0).extend(0.0)).truncate().xy();
                let place = (uv * ink_size).min(ink_size - 1.0).as_uvec2();
                let [r, g, b, alpha] = ink.rgba.as_chunks().0[(place.y * ink.width + place.x) as usize];
                if alpha >= 128 {
                    let color =
                        mix(&|index| primitive.colors[index].map(f32::from).into()) / f32::from(u16::MAX);
                    let inked = Vec3::from([r, g, b].map(|level| linear_from_srgb(f32::from(level) / 255.0)));
                    *texel = Some((height, color.truncate() * inked));
                }
            }
        }
    }
}
