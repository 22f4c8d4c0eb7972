//! Chooses each plant's sites: a short hop from a heart that wanders through the density map.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::f32::consts::TAU;

use super::{Density, Flowers};
use crate::Looping;
use crate::ground::Ground;
use crate::host::Host;
use crate::math::random::{Purpose, Stream};
use crate::plant::{
    Bed, Calendar, Life, Lifespan, Listing, Nursery, Plant, SITES, Scales, Species, Stem, USUAL_SWAY,
};
use crate::regions::Regions;
use crate::scene::{FlowerSettings, Scene, SceneError, SpeciesSettings};

const TRIES: u32 = 32;

impl Flowers {
    /// A plant that finds nowhere to stand is left out. `earlier` has the same settings and seed, and lends its species.
    pub(crate) fn sow(
        settings: &FlowerSettings,
        scene: &Scene,
        ground: &Ground,
        host: Option<&Host>,
        nursery: &Nursery,
        earlier: Option<&Self>,
    ) -> Result<Self, SceneError> {
        let (seed, looping) = (scene.seed, Looping::of(scene));
        // They are lower round a host that lies down, or they would hide it.
        let to_suit = |host: &Host| {
            let scale =
                host.size * (0.38 + 0.12 * crate::smoothstep(0.3, 0.9, host.bounds.max.y / host.size));
            host.sign_span.map_or(scale, |span| scale.min(0.31 * (span * host.size).sqrt()))
        };
        let scale = settings.scale.unwrap_or(host.map_or(1.0, to_suit));
        let usual = FlowerSettings::default();
        let mut species = earlier.map_or(Vec::new(), |earlier| earlier.bed.species.clone());
        for (index, own) in settings.growing().skip(species.len()) {
            let leaves = settings.leaves as f32 / usual.leaves as f32;
            let anatomy = nursery.anatomy_of(own, index, leaves, seed)?;
            let (count, seed) = (settings.count as usize, crate::math::random::join(seed, index as u32));
            species.push(Species::grow(anatomy.into(), Listing::Field(index), count, seed, looping));
        }
        let (mut organs, mut weight) = (0.0, 0.0);
        for ((_, own), species) in settings.growing().zip(&species) {
            (organs, weight) =
                (organs + own.weight * species.specimens[0].organ_count() as f32, weight + own.weight);
        }
        Bed::check_organs("the flowers", u64::from(settings.count) * (organs / weight) as u64)?;
        let spacing = spacing(settings, &species);
        let random = &mut Stream::new(seed, Purpose::Field, 0);
        let density = Density::new(settings, scale * spacing, host, ground.shore.as_ref(), random);
        let bed = Bed {
            center: host.map_or(density.anchors[0].position.into(), |host| host.position.xz()),
            calendar: Calendar::new(&settings.life, looping),
            shed: settings.shed.clone(),
            species,
            plants: Vec::new(),
        };
        let mut flowers = Self { settings: settings.clone(), scale, density, bed };

        let mut sower = Sower { flowers: &flowers, usual, spacing, ground, host, heads: HashMap::new() };
        let hearts = settings.count.div_ceil(settings.plants_per_heart);
        let paths: Vec<_> = (0..hearts)
            .map(|heart| sower.heart_path(heart, &mut Stream::new(seed, Purpose::Heart, heart)))
            .collect();
        let regions = Regions::new(scene, None, flowers.bed.center.extend(0.0).xzy());
        let weights: Vec<_> = settings.growing().map(|(_, species)| species.weight).collect();
        let plant = |index: u32| {
            let mut random = Stream::new(seed, Purpose::Plant, index);
            let heart = index % hearts;
            // Most plants are of their heart's kind, so that colour comes in drifts.
            let kind = if random.unit() < 0.6 { evenly(heart, 0.754_877_7) } else { random.unit() };
            let species = pick(weights.iter().copied(), kind);
            let found: [_; SITES] = std::array::from_fn(|season| {
                sower.site(paths[heart as usize][season], season, species, &mut random)
            });
            // Each is sown as if there were no regions, so that a region changes only the plants in it.
            let luck = evenly(index, 0.618_034);
            let is_welcome = |stem: &Stem| {
                let [root, head] = [stem.root, stem.root + stem.tip];
                regions.clearance(head, stem.head_radius).min(regions.clearance(root, 0.0))
                    * regions.inclusion(root).max(regions.inclusion(head))
                    > luck
            };
            let found = found.map(|site| site.filter(is_welcome));
            let spare = found.iter().flatten().next()?;
            let lateness = (1.0 - spare.opening + 0.5 * random.unit()).min(1.0);
            let life = Life::new(&settings.life, &flowers.bed.calendar, index, lateness, &mut random);
            Some(Plant {
                species,
                life: Lifespan::Field(life),
                sites: found.map(|site| site.unwrap_or(*spare)).into(),
            })
        };
        flowers.bed.plants = (0..settings.count).filter_map(plant).collect();
        Ok(flowers)
    }
}

/// What a plant that keeps its proportions is scaled by, before the field's own `scale`.
fn stature(settings: &FlowerSettings, own: &SpeciesSettings) -> f32 {
    own.height.unwrap_or(1.0) * settings.height[0] / FlowerSettings::default().height[0]
}

/// How many times further apart than stalks its plants stand, since bushes need room.
fn spacing(settings: &FlowerSettings, species: &[Species]) -> f32 {
    /// About the radius of a stalk's head and leaves.
    const STALK: f32 = 0.17;
    let (mut room, mut weight) = (0.0, 0.0);
    for ((_, own), species) in settings.growing().zip(species) {
        let specimen = &species.specimens[0];
        let width = (specimen.radius + 0.4 * specimen.largest[0]) * stature(settings, own) / STALK;
        room += own.weight
            * if species.anatomy.file.heading.field.stalk { 1.0 } else { (width * width).max(1.0) };
        weight += own.weight;
    }
    (room / weight).sqrt()
}

/// A sequence that covers 0 to 1 evenly however few of it are taken.
fn evenly(index: u32, step: f64) -> f32 {
    (f64::from(index) * step + 0.2).fract() as f32
}

fn pick(weights: impl Iterator<Item = f32> + Clone, share: f32) -> usize {
    let mut left = share * weights.clone().sum::<f32>();
    let last = weights.clone().count() - 1;
    let is_reached = |weight: f32| {
        left -= weight;
        left < 0.0
    };
    weights.map(is_reached).position(|reached| reached).unwrap_or(last)
}

struct Sower<'a> {
    flowers: &'a Flowers,
    usual: FlowerSettings,
    spacing: f32,
    ground: &'a Ground,
    host: Option<&'a Host>,
    /// The middles and radii of the heads so far, by square of ground and season.
    heads: HashMap<IVec2, [Vec<(Vec3, f32)>; SITES]>,
}

impl Sower<'_> {
    /// Where a heart is in each season: a closed loop that keeps inside the field.
    fn heart_path(&self, heart: u32, random: &mut Stream) -> [DVec2; SITES] {
        let density = &self.flowers.density;
        let anchor = &density.anchors
            [pick(density.anchors.iter().map(|anchor| anchor.weight), evenly(heart, 0.618_034))];
        let fits = |point: DVec2, least: f32| {
            density.at(point) > least
                && self.ground.ashore(point) > 0.15
                && !self.is_in_host(self.on_ground(point), 0.0)
        };
        let candidate = |_| {
            let offset = Vec2::from_angle(anchor.angle.to_radians())
                .rotate(random.in_disc() * Vec2::from(anchor.radius));
            Some(DVec2::from(anchor.position) + offset.as_dvec2())
                .filter(|&point| fits(point, random.between(0.1, 1.0)))
        };
        let home = (0..4 * TRIES).find_map(candidate).unwrap_or(anchor.position.into());
        let (axis, start) =
            (random.direction() * self.flowers.settings.wander * self.flowers.scale, random.unit());
        std::array::from_fn(|season| {
            let offset = axis
                .rotate(Vec2::from_angle((start + season as f32 / SITES as f32) * TAU) * Vec2::new(1.0, 0.6));
            [1.0, 0.5]
                .map(|share| home + (offset * share).as_dvec2())
                .into_iter()
                .find(|&point| fits(point, 0.1))
                .unwrap_or(home)
        })
    }

    /// Of a few hops that pass the density and clear the host, the one whose head has most room.
    fn site(&mut self, heart: DVec2, season: usize, species: usize, random: &mut Stream) -> Option<Stem> {
        const CANDIDATES: usize = 12;
        let [least, most] = self.flowers.settings.hop.map(|hop| hop * self.flowers.scale * self.spacing);
        // Drawn once, or small heads would win every time.
        let stoutness = random.unit();
        let mut hop = |further: f32, must_pass_density: bool| {
            let point = heart + (random.direction() * (random.between(least, most) + further)).as_dvec2();
            let density = self.flowers.density.at(point);
            let passes = !must_pass_density || density > 0.5 * random.unit();
            (passes && self.ground.ashore(point) > 0.1)
                .then(|| self.stem(point, density, species, stoutness, random))
                .filter(|stem| self.clears_host(stem))
        };
        let mut best: Option<(f32, Stem)> = None;
        for stem in (0..TRIES).filter_map(|_| hop(0.0, true)).take(CANDIDATES) {
            let room = self.room_for(&stem, season);
            best = best.filter(|(most_room, _)| *most_room >= room).or(Some((room, stem)));
            if room == 1.0 {
                break;
            }
        }
        // A heart that is hemmed in hops further and further, to anywhere clear.
        let stride = 0.05 * self.flowers.scale;
        let stem = best
            .map(|(_, stem)| stem)
            .or_else(|| (0..TRIES).find_map(|tried| hop(stride * tried as f32, false)))?;
        let (key, head) = self.head_of(&stem);
        // A square that is hopelessly crowded need not remember more.
        let neighbours = &mut self.heads.entry(key).or_default()[season];
        neighbours.extend((neighbours.len() < 8).then_some(head));
        Some(stem)
    }

    fn stem(&self, point: DVec2, density: f32, species: usize, stoutness: f32, random: &mut Stream) -> Stem {
        let (settings, scale) = (&self.flowers.settings, self.flowers.scale);
        let within = |[least, most]: [f32; 2], share: f32| least + (most - least) * share;
        let (root, vigour) = (self.on_ground(point), libm::powf(density, 0.75));
        // The sixth power gives a low body with a few spires; the fringe is lower still.
        let spire = libm::powf(random.unit(), 6.0);
        let variety = (1.0 - settings.height[0] / settings.height[1]).min(0.6);
        let Species { anatomy, specimens, listing } = &self.flowers.bed.species[species];
        let (file, field) = (&anatomy.file, &anatomy.file.heading.field);
        let own = &settings.species[if let Listing::Field(index) = listing { *index } else { 0 }];
        let thriving = vigour * random.between(0.55, 1.5) - 0.85;
        let away = (root.xz().normalize_or_zero() + random.in_disc() * 0.9).normalize_or(Vec2::X);
        // A clump or a bush leans and nods far less than one stem.
        let pliancy = if field.stalk { 1.0 } else { 0.3 };
        let lean = Vec2::from_angle(pliancy * within(settings.lean, random.unit()).to_radians());
        let nod = lean.y + libm::sinf(pliancy * within(settings.nod, random.unit()).to_radians());
        let (bow, nodding, seed) =
            (random.in_disc(), (away + random.in_disc()).normalize_or(away), random.bits());
        let specimen = seed as usize % specimens.len();
        let grown = &specimens[specimen];

        let (length, head_radius, scales) = if field.stalk {
            let length = scale
                * own.height.unwrap_or(1.0)
                * within(settings.height, spire)
                * (1.0 + variety * thriving);
            let size = field.size * (0.7 + 0.3 * vigour) * (1.0 - 0.2 * spire);
            let head = scale * within(settings.head_size, stoutness * stoutness) * size;
            let over = |own: Option<f32>| own.unwrap_or(1.0).max(1e-4).recip();
            let scales = Scales {
                spread: length / grown.spine,
                girth: scale
                    * within(settings.thickness, stoutness)
                    * over(file.axes.first().map(|axis| axis.shape.radius)),
                leaf: scale
                    * settings.leaf_size
                    * over(file.leaves.first().map(|leaf| leaf.shape.length.at(0.5))),
                flower: head * over(file.flowers.first().map(|flower| flower.shape.size.at(0.5))),
            };
            (length, head / 2.0, scales)
        } else {
            let spread = scale * stature(settings, own) * (1.0 + variety * 0.4 * (thriving + spire));
            // Each part changes as the field's key for it does, and not with the plant's height as well.
            let (usual, part) = (&self.usual, spread * self.usual.height[0] / settings.height[0]);
            let scales = Scales {
                spread,
                girth: part * within(settings.thickness, 0.5) / within(usual.thickness, 0.5),
                leaf: part * settings.leaf_size / usual.leaf_size,
                flower: part * field.size * within(settings.head_size, 0.5) / within(usual.head_size, 0.5),
            };
            (spread * grown.spine, 0.7 * spread * (grown.radius + 0.3 * grown.largest[0]), scales)
        };
        let sway = settings.sway * if field.stalk { 1.0 } else { 0.6 };
        Stem {
            root,
            tip: Vec3::new(away.x * lean.y, lean.x, away.y * lean.y) * length,
            bow: bow * (field.bow * length),
            nod: nodding * nod.min(0.92),
            turn: Vec2::from_angle((seed >> 8 & 255) as f32 * (TAU / 256.0)),
            scales,
            head_radius,
            opening: if field.stalk { 0.32 + 0.68 * vigour } else { 0.8 + 0.2 * vigour },
            sway,
            pliancy: sway / USUAL_SWAY,
            flutter: 1.0,
            specimen,
            seed,
        }
    }

    fn on_ground(&self, point: DVec2) -> Vec3 {
        let local = (point - self.flowers.bed.center).as_vec2();
        Vec3::new(local.x, self.ground.height(point), local.y)
    }

    fn head_of(&self, stem: &Stem) -> (IVec2, (Vec3, f32)) {
        let middle = stem.root + stem.tip;
        let square = self.flowers.settings.head_size[1] * self.flowers.scale * self.spacing;
        ((middle.xz() / square).floor().as_ivec2(), (middle, stem.head_radius * stem.opening.sqrt()))
    }

    /// From 0 on top of another head to 1 clear of them all. Plants of this season and those on either
    /// side of it may be in flower together.
    fn room_for(&self, stem: &Stem, season: usize) -> f32 {
        let (square, (middle, radius)) = self.head_of(stem);
        let squares = (-1..=1).flat_map(|z| (-1..=1).map(move |x| square + IVec2::new(x, z)));
        let others = squares
            .filter_map(|square| self.heads.get(&square))
            .flat_map(|by_season| [SITES - 1, 0, 1].map(|step| &by_season[(season + step) % SITES]));
        others
            .flatten()
            .map(|(other, other_radius)| middle.distance(*other) / (radius + other_radius))
            .fold(1.0, f32::min)
    }

    fn clears_host(&self, stem: &Stem) -> bool {
        const POINTS: u32 = 12;
        let gap = self.flowers.settings.clearance * self.flowers.scale
            + self.flowers.settings.thickness[1] * self.flowers.scale
            + stem.length() / POINTS as f32 / 2.0;
        let at = |step: u32| stem.curve(step as f32 / POINTS as f32, Vec2::ZERO)[0];
        let Some(host) = self.host else { return true };
        !self.is_in_host(at(POINTS), gap + stem.head_radius)
            && !crate::host::sign::is_in_the_way(host, at(POINTS), stem.head_radius)
            && !(0..POINTS).any(|step| host.surface.is_near(at(step), gap))
    }

    /// Near its surface or walled in by it. Rays decide, since real files are open and wound either way.
    fn is_in_host(&self, point: Vec3, gap: f32) -> bool {
        const WAYS_OUT: [Vec3; 4] = [
            Vec3::new(0.1, 1.0, 0.07),
            Vec3::new(1.0, 0.1, 0.13),
            Vec3::new(-0.6, 0.1, 0.8),
            Vec3::new(-0.45, 0.1, -0.9),
        ];
        self.host.is_some_and(|host| {
            host.surface.is_near(point, gap)
                || WAYS_OUT.iter().filter(|&&way| host.surface.blocks(point, way)).count() >= 3
        })
    }
}
