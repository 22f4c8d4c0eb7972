//! Grows a specimen from its organs. Each axis has its own random stream, so adding one leaves the rest as they were.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ordered_float::OrderedFloat;

use super::anatomy::{Anatomy, Source};
use super::axis::Limb;
use super::crowding::Crowd;
use super::file::{Between, Flower, LeafShape, MAX_ORGANS, Organ, Placement};
use super::nodes::{Seat, seats};
use super::pose::midrib;
use super::shed::FallCycle;
use super::specimen::{Attachment, Floret, Leaf, Ring, Segment, Specimen};
use super::training::Training;
use crate::math::Rotation;
use crate::math::random::{Purpose, Stream, hash};
use crate::{Looping, smoothstep};

/// The growth by which every axis is at its full length. The last leaves and flowers unfold in the rest.
const EXTENDED: f32 = 0.8;

/// How many times as many leaves lie under a tree in autumn as are falling.
const LITTER: usize = 7;

/// A place in the cycle of a fall at which any leaf has landed.
const LYING: f32 = 0.6;

/// An organ of a plant's file, by its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Borne {
    Axis(usize),
    Leaf(usize),
    Flower(usize),
}

impl Borne {
    /// Differs for each organ.
    pub fn stream(self) -> u32 {
        match self {
            Self::Axis(index) => index as u32,
            Self::Leaf(index) => 100 + index as u32,
            Self::Flower(index) => 200 + index as u32,
        }
    }
}

impl Specimen {
    /// One node's worth of an organ, at the tip of `ring`, with all that grows on it. Births are left as distances.
    /// An axis is left out unless `has_room` for its segments.
    pub(crate) fn sprig(
        anatomy: &Anatomy,
        organ: Borne,
        ring: Ring,
        seed: u32,
        has_room: &dyn Fn(&[Segment]) -> bool,
    ) -> Self {
        let mut grower =
            Grower { perch: Some((organ, Limb::stub(ring, seed))), ..Grower::new(anatomy, seed) };
        grower.grow_axes(None, &|_| true, has_room);
        grower.organs()
    }

    /// Readies organs that were gathered from sprigs to be drawn. `leaf_size` is taken out of its leaves, for a stem to put back.
    pub(crate) fn settle(&mut self, anatomy: &Anatomy, leaf_size: f32) {
        self.segments.sort_by_cached_key(|segment| OrderedFloat(-segment.ends[0].radius));
        self.leaves.iter_mut().for_each(|all| all.sort_by_cached_key(|leaf| hash(leaf.tone.to_bits())));
        self.florets.iter_mut().for_each(|all| all.sort_by_cached_key(|floret| hash(floret.tone.to_bits())));
        // The florets of a raceme are meant to touch, and are too small to need room among the leaves.
        if anatomy
            .file
            .flowers
            .first()
            .is_some_and(|flower| flower.shape.size.most() > 0.3 * anatomy.file.leaf_length())
        {
            self.uncrowd(anatomy.file.flowers.len(), 0.2);
        }
        self.leaves.iter_mut().flatten().for_each(|leaf| leaf.at.size /= leaf_size);
        if anatomy.sheets.first().is_some_and(|sheet| sheet.source == Source::Replaced) {
            let modelled = std::mem::take(&mut self.leaves[0]).into_iter().map(as_floret);
            self.florets[anatomy.heads.len() - 1].extend(modelled);
        }
        self.measure(anatomy);
    }

    /// With `reach`, one more bough grows to that point.
    pub fn grow(anatomy: &Anatomy, seed: u32, looping: Looping, reach: Option<Vec3>) -> Self {
        let mut grower = Grower::new(anatomy, seed);
        grower.grow_axes(reach, &|_| true, &|_| true);
        Self::finish(grower, looping)
    }

    pub(crate) fn train(anatomy: &Anatomy, seed: u32, looping: Looping, training: &Training) -> Self {
        let mut grower = Grower { guided: training.limbs(&anatomy.file, seed), ..Grower::new(anatomy, seed) };
        grower.grow_axes(None, training.has_room, &|segments| {
            (training.has_room)(segments[0].ends[1].position)
        });
        Self::finish(grower, looping)
    }

    fn finish(mut grower: Grower, looping: Looping) -> Self {
        let Grower { anatomy, seed, .. } = grower;
        let file = &anatomy.file;
        let mut plant = grower.organs();
        plant.segments.sort_by_cached_key(|segment| OrderedFloat(-segment.ends[0].radius));

        // Leaves that only a season brings are set aside, so that the plant is the same with and without them.
        let seasonal = (0..file.leaves.len()).filter(|&index| file.leaves[index].shape.needs_season);
        let seasonal: Vec<_> =
            seasonal.map(|index| (index, std::mem::take(&mut plant.leaves[index]))).collect();
        // A stalk's parts are scaled apart, so how near they are here says nothing.
        if !file.heading.field.stalk {
            plant.uncrowd(file.flowers.len(), 0.45);
        }
        plant.measure(anatomy);
        if let (true, Some([stalk, ..])) = (file.heading.field.stalk, grower.limbs.first().map(Vec::as_slice))
        {
            plant.spine = stalk.ring(1.0).position.y.max(1e-3);
        }
        for (index, leaves) in seasonal {
            let longest = leaves.iter().map(|leaf| leaf.at.size * anatomy.sheets[index].reach());
            (plant.largest[0], plant.leaves[index]) = (longest.fold(plant.largest[0], f32::max), leaves);
        }
        plant.schedule();
        plant.tint();
        plant.let_fall(anatomy, seed, looping);
        plant
    }

    /// The first so many of its heads are flowers. `leaf_radius` is a share of a leaf's length.
    fn uncrowd(&mut self, flowers: usize, leaf_radius: f32) {
        let florets = &mut self.florets[..flowers];
        if florets.iter().all(Vec::is_empty) {
            return;
        }
        let mut crowd = Crowd::new(florets.iter().flatten().map(|floret| floret.at.size).fold(0.0, f32::max));
        florets.iter_mut().flatten().for_each(|floret| crowd.admit(floret));
        for leaves in &mut self.leaves {
            leaves.retain(|Leaf { at, .. }| {
                ![0.45, 0.85].iter().any(|along| {
                    crowd.touches(at.position + at.direction * (along * at.size), leaf_radius * at.size)
                })
            });
        }
    }

    fn measure(&mut self, anatomy: &Anatomy) {
        let (mut height, mut radius, mut give) = (1e-3_f32, 0.0_f32, 0.0_f32);
        for ring in self.segments.iter().flat_map(|segment| [0.0, 0.5, 1.0].map(|share| segment.ring(share)))
        {
            (height, give) = (height.max(ring.position.y), give.max(ring.give.x));
            radius = radius.max(ring.position.xz().length() + 1.5 * ring.radius);
        }
        for (leaves, sheet) in self.leaves.iter().zip(&anatomy.sheets) {
            for Leaf { at, arch, .. } in leaves {
                let points = [0.5, 0.75, 1.0].map(|along| midrib(along, *arch).0 * at.size);
                let heights =
                    points.map(|point| (at.position + at.direction * point.x + at.normal * point.y).y);
                height = heights.into_iter().fold(height, f32::max);
                self.largest[0] = self.largest[0].max(at.size * sheet.reach());
            }
        }
        for Floret { at, .. } in self.florets.iter().flatten() {
            (height, self.largest[1]) =
                (height.max(at.position.y + 0.8 * at.size), self.largest[1].max(at.size));
        }
        let (mut sum, mut count) = (Vec3::ZERO, 0.0);
        for at in self.attachments() {
            (sum, count, radius) = (sum + at.position, count + 1.0, radius.max(at.position.xz().length()));
        }
        self.crown = if count > 0.0 { sum / count } else { Vec3::Y * height };
        (self.height, self.spine, self.radius, self.give) = (height, height, radius, give);
    }

    /// Turns distances along the wood into growth.
    fn schedule(&mut self) {
        let wood = self.segments.iter().map(|segment| segment.ends[1].birth).fold(1e-4, f32::max);
        let rate = EXTENDED / self.attachments().map(|at| at.birth + EXTENDED * at.span).fold(wood, f32::max);
        self.segments.iter_mut().flat_map(|segment| &mut segment.ends).for_each(|ring| ring.birth *= rate);
        for at in self.attachments() {
            at.birth *= rate;
            at.span = (at.span * rate).max(1.0 - EXTENDED).min(1.0 - at.birth);
        }
    }

    /// Leaves are deepest in the heart of the plant, which gives a crown its form without shadows.
    fn tint(&mut self) {
        for leaves in &mut self.leaves {
            let bounds: crate::Bounds = leaves.iter().map(|leaf| leaf.at.position).collect();
            let weight = 0.45 * smoothstep(20.0, 200.0, leaves.len() as f32);
            for leaf in leaves {
                let within =
                    (leaf.at.position - bounds.center()) / (bounds.extent() / 2.0).max(Vec3::splat(1e-3));
                let exposure = (0.8 * within.length() + 0.25 * within.y).clamp(0.0, 1.0);
                // Whole sprays turn colour together.
                let spray = libm::sinf(leaf.at.position.dot(Vec3::new(2.3, 3.1, 1.7)))
                    * libm::sinf(leaf.at.position.dot(Vec3::new(-1.9, 2.2, 2.9)));
                leaf.tone += ((exposure + 0.7 * spray).clamp(0.0, 1.0) - leaf.tone) * weight;
            }
        }
    }

    fn let_fall(&mut self, anatomy: &Anatomy, seed: u32, looping: Looping) {
        let (copies, random) = (FallCycle::new(looping).copies, &mut Stream::new(seed, Purpose::Petal, 0));
        for (index, sheet) in anatomy.sheets.iter().enumerate() {
            let (sources, count): (Vec<_>, _) = match sheet.source {
                Source::FallenLeaf(organ) => (
                    self.leaves[organ].iter().map(|leaf| leaf.at).collect(),
                    anatomy.file.leaves[organ].shape.falls,
                ),
                Source::Litter(organ) => {
                    let count = LITTER * anatomy.file.leaves[organ].shape.falls as usize;
                    // A stream of its own leaves what falls as it would be without it.
                    let random = &mut Stream::new(seed, Purpose::Petal, 1 + organ as u32);
                    let lying = |leaf: &Leaf| Leaf {
                        at: Attachment { birth: LYING, ..leaf.at },
                        tone: random.unit(),
                        ..*leaf
                    };
                    self.leaves[index] = self.leaves[organ].iter().cycle().take(count).map(lying).collect();
                    continue;
                }
                Source::FallenPetal(organ) => {
                    let open = self.florets[organ].iter().filter(|floret| floret.at.open > 0.5);
                    (open.map(|floret| floret.at).collect(), anatomy.file.flowers[organ].shape.falls)
                }
                _ => continue,
            };
            for &source in
                sources.iter().cycle().take(((count as f32 / copies as f32) + random.unit()) as usize)
            {
                let (tone, start) = (random.unit(), random.unit());
                let copy = |copy: u32| Attachment { birth: (start + copy as f32) / copies as f32, ..source };
                let leaf = |at| Leaf { at, tone, facing: 0.0, arch: 0.0, twist: 0.0 };
                self.leaves[index].extend((0..copies).map(copy).map(leaf));
            }
        }
    }
}

/// An artist's leaf is drawn as a head is.
fn as_floret(leaf: Leaf) -> Floret {
    Floret { at: leaf.at, tone: leaf.tone, facing: 0.0, spent: 0.0, rides: 0.0 }
}

struct Grower<'a> {
    anatomy: &'a Anatomy,
    seed: u32,
    /// For each axis of the file.
    limbs: Vec<Vec<Limb>>,
    /// Those of leaves and flowers.
    stalks: Vec<Segment>,
    seats: usize,
    /// For a sprig, the organ that it starts with and what that grows on. Nothing then grows from the ground.
    perch: Option<(Borne, Limb)>,
    /// For a trained plant, its trunks and boughs, each with the index of its axis.
    guided: Vec<(usize, Limb)>,
}

impl<'a> Grower<'a> {
    fn new(anatomy: &'a Anatomy, seed: u32) -> Self {
        Self {
            anatomy,
            seed,
            limbs: Vec::new(),
            stalks: Vec::new(),
            seats: 0,
            perch: None,
            guided: Vec::new(),
        }
    }

    /// The axes so far, and all that they bear.
    fn organs(&mut self) -> Specimen {
        let (anatomy, mut plant) = (self.anatomy, Specimen::bare(self.anatomy));
        for (index, sheet) in anatomy.sheets.iter().enumerate() {
            if let Source::Leaf(organ) = sheet.source {
                plant.leaves[index] = self.leaves(organ);
            }
        }
        for (index, head) in anatomy.heads.iter().enumerate() {
            plant.florets[index] = match head.source {
                Source::Leaf(organ) => self.leaves(organ).into_iter().map(as_floret).collect(),
                _ => self.florets(index),
            };
        }
        let limbs = self.limbs.iter().flatten();
        plant.segments = limbs.flat_map(|limb| limb.segments.iter().copied().chain(limb.cap())).collect();
        plant.segments.append(&mut self.stalks);
        plant
    }

    /// Every seat of one organ, with the scale of the axis that bears it.
    fn seats(&mut self, place: &Placement, parents: &[usize], organ: Borne) -> Vec<(Seat, f32)> {
        let mut found = Vec::new();
        let mut limbs: Vec<_> = parents.iter().flat_map(|&parent| &self.limbs[parent]).map(Some).collect();
        let (one, mut place) = (Between([1.0; 2]), place.clone());
        match &self.perch {
            Some((first, stub)) if *first == organ => {
                place = Placement { count: Between(one.0), spacing: None, at: one, chance: 1.0, ..place };
                limbs.push(Some(stub));
            }
            None if parents.is_empty() => limbs.push(None),
            _ => {}
        }
        for limb in limbs {
            // A file's own limit has been checked, but a scene may add leaves or a bough.
            if self.seats + found.len() > 2 * MAX_ORGANS {
                break;
            }
            let (seed, scale) = limb.map_or((self.seed, 1.0), |limb| (limb.seed, limb.scale));
            let own = seats(&place, limb, &mut Stream::new(seed, Purpose::Organ, organ.stream()));
            found.extend(own.into_iter().map(|seat| (seat, scale)));
        }
        self.seats += found.len();
        found
    }

    /// An axis grows only while it `may_reach` on, and is then kept only if it `has_room`.
    fn grow_axes(
        &mut self,
        reach: Option<Vec3>,
        may_reach: &dyn Fn(Vec3) -> bool,
        has_room: &dyn Fn(&[Segment]) -> bool,
    ) {
        let (file, is_trained) = (&self.anatomy.file, !self.guided.is_empty());
        for (index, organ) in file.axes.iter().enumerate() {
            let guided =
                self.guided.extract_if(.., |(axis, _)| *axis == index).map(|(_, limb)| limb).collect();
            if is_trained && file.is_guided(index) {
                self.limbs.push(guided);
                continue;
            }
            let grow = |(seat, scale): (Seat, f32)| {
                let scale = scale * seat.size;
                Limb::grow(organ, index as u32, seat, scale, None, may_reach)
            };
            let mut limbs: Vec<_> =
                self.seats(&organ.place, &organ.parents, Borne::Axis(index)).into_iter().map(grow).collect();
            limbs.retain(|limb| has_room(&limb.segments));
            if let Some(target) = reach.filter(|_| index == file.bough()) {
                limbs.push(Limb::grow(organ, index as u32, self.seat_towards(target), 1.0, reach, may_reach));
            }
            limbs.extend(guided);
            self.limbs.push(limbs);
        }
    }

    /// The fork from which a bough can best arch over to a point.
    fn seat_towards(&self, target: Vec3) -> Seat {
        let forks = self
            .limbs
            .iter()
            .take(1)
            .flatten()
            .flat_map(|trunk| [0.5, 0.65, 0.8, 0.95].map(|at| trunk.ring(at)));
        let cost = |ring: &Ring| ring.position.distance(target) + (target.y - ring.position.y).max(0.0);
        let foot = Ring { radius: f32::MAX, tangent: Vec3::Y, ..Ring::default() };
        let ring = forks.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(foot);
        let way = (target - ring.position).normalize_or(Vec3::Y);
        Seat {
            ring,
            direction: (way + 0.45 * Vec3::Y).normalize_or(way),
            radial: way,
            rank: 1.0,
            size: 1.0,
            is_at_tip: false,
            random: Stream::new(self.seed, Purpose::Organ, u32::MAX),
        }
    }

    /// Also grows its stalk. Its `span` is 0 and its `normal` looks up.
    fn attach(&mut self, seat: &mut Seat, place: &Placement, paint: usize, size: f32) -> Attachment {
        let (ring, direction) = (seat.ring, seat.direction);
        let stalk = place.stalk.pick(&mut seat.random) * seat.size.sqrt();
        let bark = if seat.is_at_tip || ring.radius == f32::MAX { 0.0 } else { 0.8 * ring.radius };
        let position = ring.position + direction * (stalk + bark);
        if stalk > 0.0 {
            let (radius, tangent) = ((0.018 * size).min(0.7 * ring.radius), direction * stalk);
            let from = Ring { radius, tangent: 0.6 * (tangent + ring.tangent * stalk), ..ring };
            let ends = [from, Ring { position, tangent, birth: ring.birth + stalk, ..from }];
            let (reference, paint) = (direction.cross(ring.tangent).normalize_or(seat.radial), paint as u32);
            self.stalks.push(Segment {
                ends,
                reference,
                paint,
                collar: 0.0,
                knots: 0.0,
                joints: 0.0,
                first_ink: 1.0,
            });
        }
        let normal = (Vec3::Y - 0.3 * seat.radial).reject_from_normalized(direction);
        let normal = normal.normalize_or(direction.any_orthonormal_vector());
        Attachment {
            position,
            size,
            direction,
            birth: ring.birth + stalk,
            normal,
            span: 0.0,
            give: ring.give,
            open: 1.0,
        }
    }

    fn leaves(&mut self, index: usize) -> Vec<Leaf> {
        let Organ::<LeafShape> { place, shape, parents, .. } = &self.anatomy.file.leaves[index];
        let paint = parents.last().copied().unwrap_or(self.anatomy.leaf_paint(index));
        let mut leaves = Vec::new();
        for (mut seat, _) in self.seats(place, parents, Borne::Leaf(index)) {
            let length = shape.length.pick(&mut seat.random) * seat.size;
            let at = self.attach(&mut seat, place, paint, length);
            let random = &mut seat.random;
            let [roll, twist] = [0.5, 1.0].map(|share| random.signed(share * shape.twist.to_radians()));
            let at = Attachment {
                normal: Rotation::from_axis_angle(at.direction, roll.clamp(-0.7, 0.7)) * at.normal,
                birth: at.birth + 0.3 * length * random.unit(),
                span: length,
                open: shape.open.pick(random),
                ..at
            };
            let (arch, facing) =
                (shape.arch.pick(random).to_radians(), shape.facing * random.between(1.0, 4.0));
            leaves.push((random.bits(), Leaf { at, tone: random.unit(), facing, arch, twist }));
        }
        shuffled(leaves)
    }

    fn florets(&mut self, index: usize) -> Vec<Floret> {
        let file = &self.anatomy.file;
        let Flower { place, shape, parents, .. } = &file.flowers[index];
        let mut florets = Vec::new();
        for (mut seat, _) in self.seats(place, parents, Borne::Flower(index)) {
            let size = shape.size.pick(&mut seat.random) * seat.size;
            let at = self.attach(&mut seat, place, self.anatomy.heads[index].sepal_paint, size);
            let random = &mut seat.random;
            let ripeness = ((1.0 - seat.rank) / shape.unripe.max(1e-6)).min(1.0);
            let (luck, opening) = (random.unit(), shape.open.pick(random) * ripeness * ripeness);
            let (open, spent) = match luck {
                _ if luck < shape.buds => (0.25 * luck / shape.buds, 0.0),
                _ if luck > 1.0 - shape.spent && ripeness == 1.0 => (1.0, random.between(0.5, 2.0).min(1.0)),
                _ => (opening, 0.0),
            };
            let spin = Vec2::from_angle(random.unit() * std::f32::consts::TAU);
            let normal = at.normal * spin.x + at.normal.cross(at.direction) * spin.y;
            let rides = file.heading.field.stalk && seat.is_at_tip && at.position.xz().length() < 1e-4;
            florets.push((
                random.bits(),
                Floret {
                    at: Attachment { size: size / 2.0, normal, open, ..at },
                    tone: random.unit(),
                    facing: 3.0
                        * shape.facing
                        * smoothstep(0.1, 0.6, random.unit())
                        * smoothstep(0.2, 0.7, open)
                        * (1.0 - spent),
                    spent,
                    rides: f32::from(rides),
                },
            ));
        }
        shuffled(florets)
    }
}

fn shuffled<T>(mut keyed: Vec<(u32, T)>) -> Vec<T> {
    keyed.sort_by_cached_key(|item| item.0);
    keyed.into_iter().map(|item| item.1).collect()
}
