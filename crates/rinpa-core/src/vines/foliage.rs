//! Sets leaves, flowers and sprigs along a strand.

use glam::{Vec2, Vec3};

use super::canopy::{Canopy, LeafPose};
use super::climber::Bearing;
use super::harvest::Harvest;
use super::trellis::Trellis;
use super::{Knot, Shoot, Strand};
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream};
use crate::plant::{Attachment, Borne, Floret, Leaf, Ring, Segment, Specimen};

/// A node of a strand.
struct Perch {
    knot: Knot,
    ahead: Vec3,
    /// From 0 on old wood to 1 at the tip.
    rank: f32,
    /// Which side of the strand it is on, as 1 or -1.
    hand: f32,
    is_free: bool,
}

impl Trellis<'_> {
    /// What the distance between nodes is multiplied by. With no drifts, a scene counts leaves by the tendril, so
    /// their length does not change it.
    pub fn node_scale(&self) -> f32 {
        let habit = self.climber.habit();
        if habit.drifts > 0.0 { self.scale } else { self.scale * habit.leaf * self.size / self.leaf() }
    }

    /// Adds a strand's wood and all that it bears. With a `lushness` from 0 to 1 it bears all along; with none, it is in a
    /// drift, and only its shoot does.
    pub fn dress(
        &self,
        strand: &Strand,
        vine: usize,
        lushness: Option<f32>,
        canopy: &mut Canopy,
        harvest: &mut Harvest,
    ) {
        let random = |purpose: u32| Stream::new(strand.seed, Purpose::Organ, purpose);
        let (swing, hitch) = (random(u32::MAX).direction(), strand.knots[strand.hitch]);
        let (is_free, mut free) =
            (!matches!(strand.shoot, Shoot::Wrap(_)), Specimen::bare(&self.climber.anatomy));
        for (span, segment) in self.wood(strand, swing) {
            let organs = if is_free && span >= strand.hitch {
                &mut free
            } else {
                harvest.loose(vine, strand.knots[span].position)
            };
            organs.segments.push(segment);
        }
        for bearing in self.climber.bearings.iter().filter(|bearing| bearing.is_on_wood) {
            let random = &mut random(bearing.organ.stream());
            let mut hand = random.signed(1.0).signum();
            for distance in self.nodes(strand, bearing, lushness, random) {
                let span = strand
                    .knots
                    .partition_point(|knot| knot.distance <= distance)
                    .clamp(1, strand.knots.len() - 1);
                let [from, to] = [strand.knots[span - 1], strand.knots[span]];
                let share = (distance - from.distance) / (to.distance - from.distance).max(1e-9);
                let (position, give) =
                    (from.position.lerp(to.position, share), from.give + (to.give - from.give) * share);
                hand = -hand;
                let perch = Perch {
                    knot: Knot { position, give, distance, ..to },
                    ahead: (to.position - from.position).normalize_or(Vec3::Y),
                    rank: 1.0 - ((strand.end() - distance) / (5.0 * self.leaf())).min(1.0),
                    hand,
                    is_free: is_free && span > strand.hitch,
                };
                let mut borne = self.bear(bearing, &perch, swing, canopy, &mut random.fork());
                self.keep_to_regions(&mut borne);
                if perch.is_free { &mut free } else { harvest.loose(vine, position) }.extend(&borne);
            }
        }
        harvest.add_free(vine, hitch.position, free);
    }

    /// The distances from the ground at which a strand bears an organ.
    fn nodes(
        &self,
        strand: &Strand,
        bearing: &Bearing,
        lushness: Option<f32>,
        random: &mut Stream,
    ) -> Vec<f32> {
        let (place, abundance, end) = (&bearing.place, bearing.abundance(self.settings), strand.end());
        let shoot = strand.knots[strand.hitch].distance;
        let Some(spacing) = place.spacing else {
            // Flowers keep to the knots, where dark leaves set them off.
            let chance = libm::powf(place.chance * abundance, 1.45 - 0.65 * lushness.unwrap_or(0.7));
            let count =
                if random.unit() < chance { (place.count.pick(random) + random.unit()) as u32 } else { 0 };
            let at =
                |node: u32| shoot + (end - shoot) * place.at.at((node as f32 + random.unit()) / count as f32);
            return (0..count).map(at).collect();
        };
        // Bare line is as much of the drawing as leaves are, so they keep to the knots too.
        let gap = spacing * self.node_scale()
            / (abundance * lushness.map_or(1.0, |lushness| 0.35 + 1.15 * lushness));
        let start = if lushness.is_some() { strand.knots[1].distance } else { shoot };
        let (mut next, mut nodes) = (start + gap * random.between(0.2, 1.0), Vec::new());
        while next < end {
            nodes.extend((random.unit() < place.chance).then_some(next));
            next = (next + gap * random.between(0.65, 1.35)).max(next.next_up());
        }
        nodes
    }

    fn bear(
        &self,
        bearing: &Bearing,
        perch: &Perch,
        swing: Vec2,
        canopy: &mut Canopy,
        random: &mut Stream,
    ) -> Specimen {
        let (knot, mesh) = (perch.knot, perch.knot.attachment.mesh());
        let (birth, give) = (knot.distance / self.scale, self.give(knot.give, swing));
        let Borne::Leaf(kind) = bearing.organ else {
            let lean = Vec3::new(random.signed(0.45), random.between(0.0, 0.5), random.signed(0.45));
            let tangent = (knot.normal + lean).normalize_or(Vec3::Y);
            let ring = Ring { position: knot.position, radius: knot.radius, tangent, birth, give, tone: 0.0 };
            return self.sprig(bearing.organ, ring, mesh, random.bits());
        };
        let mut borne = Specimen::bare(&self.climber.anatomy);
        let shape = &self.climber.anatomy.file.leaves[kind].shape;
        let length = shape.length.pick(random)
            * self.scale
            * self.settings.leaf_size
            * bearing.place.size_at(perch.rank);
        let (angle, arch) = (
            Vec2::from_angle(bearing.place.angle.pick(random).to_radians()),
            shape.arch.pick(random).to_radians(),
        );
        // It stands out from the vine with its face to the light, and lifts until it has room.
        for lift in [0.0, 0.3, 0.65] {
            let normal =
                Rotation::from_rotation_y(random.signed(if perch.is_free { 1.1 } else { 0.2 })) * knot.normal;
            let outward =
                normal.cross(perch.ahead) * (perch.hand * angle.y) + perch.ahead * angle.x - 0.55 * Vec3::Y;
            let level = outward.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
            let turn =
                Rotation::from_axis_angle(level.cross(normal), random.between(0.1, 0.35) + 0.4 * arch + lift);
            let direction = turn * level;
            let face = Rotation::from_axis_angle(direction, random.signed(0.3)) * (turn * normal);
            let pose = LeafPose { base: knot.position, direction, face, length, arch };
            if self.fit_leaf(canopy, kind, pose, knot.position, mesh) {
                let leaf = self.leaf_record(
                    pose,
                    0.1 + 0.2 * f32::from(perch.is_free)
                        + 0.4 * random.unit()
                        + 0.35 * perch.rank * perch.rank,
                    random,
                );
                let facing = if knot.give > 0.0 { 0.6 + shape.facing } else { 0.0 };
                borne.leaves[kind].push(Leaf { at: Attachment { birth, give, ..leaf.at }, facing, ..leaf });
                break;
            }
        }
        borne
    }

    /// An axis or a flower, less whatever of it has no room. The ring's position and radius are in metres.
    pub fn sprig(&self, organ: Borne, ring: Ring, mesh: usize, seed: u32) -> Specimen {
        let (surface, scale, anatomy) = (&self.host.surface, self.scale, &self.climber.anatomy);
        let is_clear = |point: Vec3, radius: f32| {
            point.y > self.floor(point) + radius
                && !surface.is_near(point, radius)
                && self.has_room(point, mesh, radius)
        };
        let has_room = |segments: &[Segment]| {
            let ends = |segment: &Segment| segment.ends.map(|ring| ring.position * scale);
            segments
                .iter()
                .map(ends)
                .all(|[from, to]| !surface.separates(from, to) && is_clear(to, 0.1 * self.leaf()))
        };
        let start = Ring { position: ring.position / scale, radius: ring.radius / scale, ..ring };
        let mut sprig = Specimen::sprig(anatomy, organ, start, seed, &has_room);
        let fits = |at: &Attachment, ahead: f32, radius: f32| {
            let middle = (at.position + at.direction * (ahead * at.size)) * scale;
            is_clear(middle, radius * at.size * scale) && !surface.separates(at.position * scale, middle)
        };
        for leaves in &mut sprig.leaves {
            leaves.iter_mut().for_each(|leaf| leaf.at.size *= self.settings.leaf_size);
            leaves.retain(|leaf| fits(&leaf.at, 0.55, 0.4));
        }
        let is_roomy = |floret: &Floret| fits(&floret.at, 0.7, 0.65);
        sprig.florets.iter_mut().for_each(|florets| florets.retain(is_roomy));
        // A stalk would be left bare.
        if matches!(organ, Borne::Flower(_)) && sprig.florets.iter().all(Vec::is_empty) {
            sprig.segments.clear();
        }
        sprig
    }

    pub fn is_in_regions(&self, at: &Attachment, tone: f32) -> bool {
        let middle = (at.position + 0.5 * at.size * at.direction) * self.scale;
        self.passes_regions(middle, 0.6 * at.size * self.scale, (1000.0 * tone).fract())
    }

    pub fn keep_to_regions(&self, organs: &mut Specimen) {
        let is_outside =
            |segment: &Segment| !self.passes_regions(segment.ends[1].position * self.scale, 0.0, 0.0);
        if organs.segments.iter().any(is_outside) {
            *organs = Specimen::bare(&self.climber.anatomy);
        }
        organs.leaves.iter_mut().for_each(|all| all.retain(|leaf| self.is_in_regions(&leaf.at, leaf.tone)));
        organs
            .florets
            .iter_mut()
            .for_each(|all| all.retain(|floret| self.is_in_regions(&floret.at, floret.tone)));
    }
}
