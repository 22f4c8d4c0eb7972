//! Painted reflections. A few hundred points stand for all that is by the water, and each is mirrored as one level stroke.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::palette::Palette;
use crate::plant::{self, Pose};
use crate::scene::Scene;
use crate::{Color, Layers};

/// The most points that stand for all the plants, and for all the rocks.
const MOST_POINTS: usize = 260;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    /// An index into the host's samples.
    Host(usize),
    Rock,
    /// Indices into the planted bed's species, and into its paints; then its organ, and that one's tone.
    Plant(usize, usize, plant::Source, f32),
}

/// The points of a world.
#[derive(Clone, Debug, Default)]
pub struct Mirrors(Vec<(DVec3, f32, Source)>);

/// A stroke on the water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mirrored {
    pub position: DVec3,
    pub half_length: f32,
    point: usize,
}

impl Mirrors {
    /// `None` for a world with no water, or nothing by it.
    pub fn of(layers: &Layers) -> Option<Self> {
        let scenery = layers.ground.scenery.as_deref();
        if layers.pond.is_none() && scenery.is_none_or(|scenery| scenery.streams.is_empty()) {
            return None;
        }
        let mut points = Vec::new();
        if let Some(host) = &layers.host {
            let size = 0.075 * host.bounds.extent().xz().max_element();
            let samples = host.samples.iter().enumerate();
            points
                .extend(samples.map(|(index, own)| {
                    (host.position + own.position.as_dvec3(), size, Source::Host(index))
                }));
        }
        if let Some(scenery) = scenery {
            let (all, origin) = (&scenery.rocks.vertices, scenery.center.extend(0.0).xzy());
            let some = all.iter().step_by((all.len() / MOST_POINTS) | 1);
            points.extend(some.map(|own| (origin + own.position.as_dvec3(), 0.16 * own.size, Source::Rock)));
        }
        if let Some(bed) = &layers.planted {
            let each = (MOST_POINTS / bed.plants.len().max(1)).max(1);
            for plant in bed.plants.iter().take(MOST_POINTS) {
                let (stem, anatomy) = (&plant.sites[0], &bed.species[plant.species].anatomy);
                let specimen = bed.specimen(plant, stem);
                let pose = Pose::still(stem, specimen);
                let flowers = specimen.florets.iter().zip(&anatomy.heads).flat_map(|(florets, head)| {
                    florets.iter().map(|floret| {
                        (
                            &floret.at,
                            stem.scales.flower,
                            Source::Plant(plant.species, head.whorls[0].1, head.source, floret.tone),
                        )
                    })
                });
                let leaves = specimen.leaves.iter().take(1).flatten();
                let leaves = leaves.map(|leaf| {
                    let source = Source::Plant(
                        plant.species,
                        anatomy.leaf_paint(0),
                        plant::Source::Leaf(0),
                        leaf.tone,
                    );
                    (&leaf.at, 0.3 * stem.scales.leaf, source)
                });
                for (at, scale, source) in
                    flowers.chain(leaves.filter(|_| !anatomy.file.leaves.is_empty())).take(each)
                {
                    let position = bed.center.extend(0.0).xzy() + pose.position(at).as_dvec3();
                    points.push((position, 1.4 * at.size * scale, source));
                }
            }
        }
        (!points.is_empty()).then_some(Self(points))
    }

    /// The most strokes that there can be.
    pub fn most(&self) -> usize {
        self.0.len()
    }

    /// The strokes that fall on water, for an eye at a point. Each is cut short at the bank.
    pub fn seen_from(&self, eye: DVec3, layers: &Layers) -> Vec<Mirrored> {
        let ground = &layers.ground;
        let mirrored = |(point, &(position, size, _)): (usize, &(DVec3, f32, Source))| {
            let level = f64::from(ground.land_height(position.xz()));
            let [above, eye_above] = [position.y - level, eye.y - level];
            let place = position.xz().lerp(eye.xz(), above / (above + eye_above));
            let in_pond = ground.shore.as_ref().map_or(f32::MIN, |shore| shore.inside(shore.local(place)));
            let in_stream = ground.scenery.as_ref().map_or(f32::MIN, |own| own.in_water(own.local(place)));
            let height = match &ground.shore {
                Some(shore) if in_pond > 0.0 => shore.level(),
                _ => ground.land_height(place) + crate::pond::Shore::BRIM,
            };
            let half_length = size.min(0.8 * in_pond.max(in_stream));
            (above > 0.0 && eye_above > 0.0 && half_length > 0.0).then(|| Mirrored {
                position: place.extend(height.into()).xzy(),
                half_length,
                point,
            })
        };
        self.0.iter().enumerate().filter_map(mirrored).collect()
    }

    /// How plain a stroke is, from 0 to 1, at the scene's growth. A host that travels leaves no reflection behind.
    pub fn shown(&self, stroke: &Mirrored, layers: &Layers, scene: &Scene, growth: f32) -> f32 {
        match (self.0[stroke.point].2, &layers.planted) {
            (Source::Plant(species, _, organ, tone), Some(bed)) => {
                let (anatomy, season) = (&bed.species[species].anatomy, scene.season());
                crate::smoothstep(0.75, 1.0, growth * anatomy.vigor(season))
                    * anatomy.presence(organ, season).shown(tone)
            }
            (Source::Host(_), _) => f32::from(scene.host_velocity() == [0.0; 2]),
            _ => 1.0,
        }
    }

    /// The linear colour of each stroke.
    pub fn colors(
        &self,
        strokes: &[Mirrored],
        layers: &Layers,
        scene: &Scene,
        palette: &Palette,
    ) -> Vec<Vec3> {
        let species = layers.planted.iter().flat_map(|bed| &bed.species);
        let paints: Vec<_> = species.map(|species| species.paints(scene, palette)).collect();
        let color = |stroke: &Mirrored| match self.0[stroke.point].2 {
            Source::Host(index) => layers.host.as_ref().map_or(Color::default(), |host| {
                palette.daylight.on(host.samples[index].color(scene, palette))
            }),
            Source::Rock => palette.rock[0],
            Source::Plant(species, paint, ..) => paints[species][paint].colors[1],
        };
        strokes.iter().map(|stroke| color(stroke).linear()).collect()
    }
}
