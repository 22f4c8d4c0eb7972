//! How much of a climber's wood can be seen from outside, by casting rays from it.
//!
//! The host's own hierarchy answers for the host. Leaves are flat cards, cut by their masks, in a uniform grid.
//! Rays suit this better than depth maps, which would need texels far smaller than a leaf across a whole house.

use std::f32::consts::TAU;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::Bounds;
use rinpa_core::host::Host;
use rinpa_core::math::random::{hash, unit_bytes};
use rinpa_core::plant::{Bed, Mask, Plant, Pose, Segment};

use super::on_ground;

/// From each segment.
const RAYS: u32 = 20;

/// The sine of the lowest angle that a garden is seen from.
const LOWEST_VIEW: f32 = -0.2;

/// A grid's most cells along a side, and the most that a ray crosses. Leaves farther off than that hide nothing.
const MOST_CELLS: f32 = 128.0;
const MOST_STEPS: usize = 24;

/// For each segment of each plant, the share of the views that the host leaves open in which no leaf hides it. It is 0
/// where the host leaves none. `poses` has one for each of the bed's plants.
pub fn exposures(bed: &Bed, poses: &[Pose], host: &Host) -> Vec<Vec<f32>> {
    let plants = || bed.plants.iter().zip(poses);
    let mut cards = Vec::new();
    plants().for_each(|(plant, pose)| add_cards(&mut cards, bed, plant, pose));
    let (canopy, to_host) = (Canopy::new(cards), (on_ground(bed.center) - host.position).as_vec3());
    let exposure = |pose: &Pose, segment: &Segment| {
        let [start, end] = [0.0, 1.0].map(|along| {
            pose.bark(segment, Vec2::X, along)[0].midpoint(pose.bark(segment, Vec2::NEG_X, along)[0])
        });
        let (turn, radius) = (unit_bytes(hash(start.x.to_bits()))[0], segment.ends[0].radius);
        let (mut open, mut seen) = (0_u16, 0_u16);
        for ray in 0..RAYS {
            // A Fibonacci spiral over the sky, from places spread along the segment.
            let height = LOWEST_VIEW + (1.0 - LOWEST_VIEW) * (ray as f32 + 0.5) / RAYS as f32;
            let round = Vec2::from_angle(TAU * (turn + 0.618_034 * ray as f32));
            let way = (round * (1.0 - height * height).sqrt()).extend(height).xzy();
            let from = start.lerp(end, (0.754_878 * ray as f32).fract()) + way * (1.5 * radius);
            if !host.surface.blocks(from + to_host, way) {
                open += 1;
                seen += u16::from(!canopy.blocks(from, way));
            }
        }
        f32::from(seen) / f32::from(open.max(1))
    };
    let of_plant = |(plant, pose): (&Plant, &Pose)| {
        bed.specimen(plant, pose.stem).segments.iter().map(|segment| exposure(pose, segment)).collect()
    };
    plants().map(of_plant).collect()
}

/// A leaf as a parallelogram. Its sides are those of its whole mask.
struct Card<'a> {
    middle: Vec3,
    across: Vec3,
    along: Vec3,
    mask: &'a Mask,
}

fn add_cards<'a>(cards: &mut Vec<Card<'a>>, bed: &'a Bed, plant: &Plant, pose: &Pose) {
    let anatomy = &bed.species[plant.species].anatomy;
    for (sheet, leaves) in anatomy.sheets.iter().zip(&bed.specimen(plant, pose.stem).leaves) {
        for leaf in leaves.iter().filter(|leaf| !sheet.falls() && pose.unfolded(&leaf.at) > 0.0) {
            let [left, right, base, tip] = [[0.0, 0.5], [1.0, 0.5], [0.5, 0.0], [0.5, 1.0]]
                .map(|uv| pose.leaf(sheet, leaf, sheet.corner + Vec2::from(uv) * sheet.size)[0]);
            let middle = (left + right + base + tip) / 4.0;
            cards.push(Card {
                middle,
                across: right - left,
                along: tip - base,
                mask: &anatomy.masks[sheet.mask],
            });
        }
    }
}

impl Card<'_> {
    fn corners(&self) -> [Vec3; 2] {
        let reach = 0.5 * (self.across.abs() + self.along.abs());
        [self.middle - reach, self.middle + reach]
    }

    /// By Cramer's rule, as in Möller and Trumbore's test. A ray in its plane gives NaN, which fails each comparison.
    fn blocks(&self, from: Vec3, way: Vec3) -> bool {
        let (offset, first) = (from - self.middle, way.cross(self.along));
        let scale = self.across.dot(first).recip();
        let u = 0.5 + offset.dot(first) * scale;
        (0.0..1.0).contains(&u) && {
            let second = offset.cross(self.across);
            let v = 0.5 + way.dot(second) * scale;
            let [column, row] = [u, v].map(|share| (share * Mask::SIDE as f32) as usize);
            (0.0..1.0).contains(&v)
                && self.along.dot(second) * scale > 0.0
                && self.mask.texels[row * Mask::SIDE + column][0] > 0.0
        }
    }
}

/// Cards, listed in each cell that their boxes touch.
struct Canopy<'a> {
    cards: Vec<Card<'a>>,
    corner: Vec3,
    cell_size: f32,
    cells: IVec3,
    /// Where each cell's run of `listed` starts, and then where the last ends.
    starts: Vec<u32>,
    listed: Vec<u32>,
}

impl<'a> Canopy<'a> {
    fn new(cards: Vec<Card<'a>>) -> Self {
        let bounds: Bounds = cards.iter().flat_map(Card::corners).chain([Vec3::ZERO]).collect();
        let length = cards.iter().map(|card| card.along.length()).sum::<f32>() / cards.len().max(1) as f32;
        let cell_size = length.max(bounds.extent().max_element() / MOST_CELLS).max(1e-6);
        let cells = (bounds.extent() / cell_size).as_ivec3() + 1;
        let mut canopy =
            Self { cards, corner: bounds.min, cell_size, cells, starts: Vec::new(), listed: Vec::new() };

        // A counting sort: each cell's count, then its end, which filling it moves back to its start.
        let mut starts = vec![0; cells.element_product() as usize + 1];
        canopy.for_each_touch(&mut |cell, _| starts[cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut listed = vec![0; starts[starts.len() - 1] as usize];
        canopy.for_each_touch(&mut |cell, card| {
            starts[cell] -= 1;
            listed[starts[cell] as usize] = card;
        });
        (canopy.starts, canopy.listed) = (starts, listed);
        canopy
    }

    fn index(&self, cell: IVec3) -> Option<usize> {
        let is_inside = cell.min_element() >= 0 && cell.cmplt(self.cells).all();
        is_inside.then(|| ((cell.z * self.cells.y + cell.y) * self.cells.x + cell.x) as usize)
    }

    fn for_each_touch(&self, visit: &mut dyn FnMut(usize, u32)) {
        for (number, card) in (0..).zip(&self.cards) {
            let [least, most] = card.corners().map(|at| ((at - self.corner) / self.cell_size).as_ivec3());
            for z in least.z..=most.z {
                for y in least.y..=most.y {
                    let row = (least.x..=most.x).filter_map(|x| self.index(IVec3::new(x, y, z)));
                    row.for_each(|cell| visit(cell, number));
                }
            }
        }
    }

    /// Walks the ray's cells in order (Amanatides and Woo).
    fn blocks(&self, from: Vec3, way: Vec3) -> bool {
        let at = (from - self.corner) / self.cell_size;
        let (mut cell, sign, strides) =
            (at.floor().as_ivec3(), way.signum(), way.abs().max(Vec3::splat(1e-9)).recip());
        let mut crossings = (0.5 + sign * (0.5 - at.fract_gl())) * strides;
        (0..MOST_STEPS).any(|_| {
            let listed = self.index(cell).map_or(&[][..], |cell| {
                &self.listed[self.starts[cell] as usize..self.starts[cell + 1] as usize]
            });
            let axis = crossings.min_position();
            crossings[axis] += strides[axis];
            cell[axis] = cell[axis].saturating_add(sign[axis] as i32);
            listed.iter().any(|&card| self.cards[card as usize].blocks(from, way))
        })
    }
}
