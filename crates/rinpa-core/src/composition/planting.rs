//! Finds places for the props that come in clumps.

use glam::{Vec2, Vec3Swizzles};

use super::Layout;
use super::motif::METRES_IN_UNIT;
use super::stage::Stage;
use crate::camera::window::Window;
use crate::ground::Ground;
use crate::math::random::{Purpose, Stream, join};
use crate::math::spline;
use crate::props::Site;
use crate::scene::{Place, PropSettings};

const PLANTS_IN_CLUMP: f32 = 4.0;

/// Over this many tries a clump asks for less and less space. In three times as many more it takes any place that is free.
const SPACED_TRIES: u32 = 40;

/// The greatest `count` for a place.
pub(crate) fn most_placed(place: Place) -> u32 {
    match place {
        Place::Bough | Place::Canopy => 1,
        Place::Grove => 18,
        _ => 400,
    }
}

impl Layout {
    /// `size` is the prop's own radius and height, in its own metres. A plant that finds no room is left out.
    pub(crate) fn sites(
        &self,
        settings: &PropSettings,
        place: Place,
        list: u32,
        size: Vec2,
        ground: &Ground,
    ) -> Vec<Site> {
        let stage = &self.stage;
        let scale =
            if settings.height.is_some() { 1.0 } else { settings.scale * stage.unit / METRES_IN_UNIT };
        let units = size * settings.height.map_or(scale, |height| height / size.y.max(1e-6)) / stage.unit;
        let site = |foot: Vec2, vigour: f32, random: &mut Stream| {
            let point = stage.hit(foot, ground);
            Site {
                position: point.extend(ground.height(point).into()).xzy(),
                scale: scale * vigour,
                turn: settings
                    .rotation
                    .map_or(random.direction(), |degrees| Vec2::from_angle(degrees.to_radians())),
                phase: random.unit(),
            }
        };
        let random = |id: u32| Stream::new(self.seed, Purpose::Composition, join(list, id));
        if matches!(place, Place::Bough | Place::Canopy | Place::Grove) {
            let tree =
                |number| site(self.motif_foot(place, number, &mut random(number)), 1.0, &mut random(!number));
            return (0..settings.count).map(tree).collect();
        }
        // Drifts cross the whole picture, so a wider one has more of them.
        let share = if place == Place::Drifts {
            (stage.aspect * stage.height / stage.unit / 1.78).clamp(0.7, 2.2)
        } else {
            1.0
        };
        let count = (settings.count as f32 * share).ceil() as u32;
        let clumps = (count as f32 / PLANTS_IN_CLUMP).ceil() as u32;
        // How far ashore a clump's middle and its members must be, in units. Only water plants wade.
        let [inland, fringe] = if place == Place::Bank { [-0.05, -0.06] } else { [0.06, -0.02] };
        let is_free = |foot: Vec2, shore: f32| {
            let point = stage.hit(foot, ground);
            // Only drifts and water plants may stand on bare gold, where there is a mound to stand on.
            let is_rooted = matches!(place, Place::Drifts | Place::Bank)
                || self.scenery.mounds.is_empty()
                || foot.y > 1.0
                || is_on_mound(foot, stage, ground);
            let is_at_trunk = place == Place::Foot && self.is_at_trunk(foot, units);
            is_rooted
                && !is_at_trunk
                && stage.may_stand(foot, units * Vec2::new(0.85, 1.0))
                && ground.ashore(point) > shore * stage.unit
                && stage.off_host(point).1 > 0.4 * units.x * stage.unit
        };
        let (mut hearts, mut sites) = (Vec::<Vec2>::new(), Vec::new());
        for clump in 0..clumps {
            let random = &mut random(clump);
            let (tries, space) =
                if place == Place::Drifts { (SPACED_TRIES, 0.0) } else { (4 * SPACED_TRIES, 3.0 * units.x) };
            let heart = (0..tries).find_map(|attempt| {
                let heart = self.heart(place, [clump, clumps, attempt], units, ground, random)?;
                let spacing = space * (1.0 - 0.9 * attempt as f32 / SPACED_TRIES as f32).max(0.0);
                let is_apart =
                    hearts.iter().all(|&other| ((other - heart) / stage.span(Vec2::ONE)).length() > spacing);
                (is_apart && is_free(heart, inland)).then_some(heart)
            });
            let Some(heart) = heart else { continue };
            hearts.push(heart);
            let members = (count + clump) / clumps;
            for member in 0..members {
                // A clump is lowest in the middle, as a bunch held in the hand is.
                let aside = (member as f32 + 0.5) / members as f32 * 2.0 - 1.0;
                let foot = (0..6).find_map(|_| {
                    let offset =
                        Vec2::new(aside * 0.8, -0.8 * aside.abs()) + random.in_disc() * Vec2::new(0.2, 0.5);
                    let foot = heart + stage.span(offset * units.x);
                    // Of a clump that rises from below the picture, one that stood higher would hang in the air.
                    let is_at_edge = place == Place::Foot && heart.y > 1.0;
                    Some(if is_at_edge { foot.with_y(foot.y.max(heart.y)) } else { foot })
                        .filter(|&foot| is_free(foot, fringe))
                });
                let vigour = 1.0 - settings.variety * random.unit();
                sites.extend(foot.map(|foot| site(foot, vigour, random)));
            }
        }
        sites
    }

    /// Whether a plant of this size, in units, would stand in the tree's trunk.
    fn is_at_trunk(&self, foot: Vec2, units: Vec2) -> bool {
        let own = Window::round(
            foot - self.stage.span(units.with_x(0.0)) / 2.0,
            self.stage.span(0.5 * units + 0.05),
        );
        (0..12).any(|step| own.distance_to(spline(&self.sketch.trunk, step as f32 / 30.0)) <= 0.0)
    }

    /// A place to try for the middle of one of so many clumps.
    fn heart(
        &self,
        place: Place,
        [clump, clumps, attempt]: [u32; 3],
        units: Vec2,
        ground: &Ground,
        random: &mut Stream,
    ) -> Option<Vec2> {
        let (stage, host) = (&self.stage, self.stage.subject);
        let anywhere =
            Vec2::new(random.between(0.02, 0.98), random.between(0.5, 1.0 + 0.35 * stage.span(units).y));
        let is_in_picture = |foot: &Vec2| foot.y < 1.0 + 0.2 * stage.span(units).y;
        let has_water = ground.shore.is_some() || !self.scenery.streams.is_empty();
        match place {
            Place::Drifts => {
                // Clumps gather in threes, each lower than the last or higher, with bare ground between one three and the next.
                let (drift, member) = (clump / 3, (clump % 3) as f32 - 1.0);
                let along = (3.0 * drift as f32 + 1.5 + 0.44 * member + random.signed(0.15)) / clumps as f32;
                let on_line = spline(&self.sketch.steps, 1.08 * along - 0.04);
                let step = [[-0.1, 0.13, -0.03], [0.02, -0.12, 0.1]][drift as usize % 2][clump as usize % 3]
                    + random.signed(0.04);
                // One that would hide the host steps below it or above it, whichever is nearer.
                let aside = 0.018 * attempt as f32 * if attempt % 2 == 0 { 1.0 } else { -1.0 };
                let tall = stage.span(units).y;
                Some(on_line + Vec2::Y * (stage.span(Vec2::Y * step).y + aside))
                    .filter(|foot| (0.85 * tall..1.0 + 0.6 * tall).contains(&foot.y))
            }
            Place::Bank if has_water => {
                let point = stage.hit(anywhere, ground);
                // On the far bank, its flowers show against the ground and hide no koi.
                let is_on_far_bank =
                    ground.ashore(point - (stage.toward * units.y * stage.unit).as_dvec2()) > 0.0;
                let is_at_edge = (-0.05..0.005).contains(&(ground.ashore(point) / stage.unit));
                (is_at_edge && anywhere.y > 0.62 && is_on_far_bank && !is_on_mound(anywhere, stage, ground))
                    .then_some(anywhere)
            }
            Place::Beside if !stage.has_host => {
                let spread = host.size() * Vec2::new(0.5, 0.14) * (1.0 + attempt as f32 / 12.0);
                Some(Vec2::new(host.middle().x, host.max.y + 0.04) + random.in_disc() * spread)
            }
            Place::Beside => {
                let side = if (clump + attempt / 12) % 2 == 0 { 1.0 } else { -1.0 };
                let out = host.size().x / 2.0 + stage.span(units).x * random.between(0.0, 2.4);
                Some(Vec2::new(host.middle().x + side * out, host.max.y + random.between(-0.14, 0.14)))
            }
            // With no mound, or no room on one, it rises from below the picture.
            _ if self.scenery.mounds.is_empty() || attempt >= 3 * SPACED_TRIES => {
                Some(anywhere.with_y(1.0 + random.between(0.015, 0.1))).filter(is_in_picture)
            }
            // With no room on a crest, anywhere on a mound will do.
            _ if attempt >= SPACED_TRIES => Some(anywhere).filter(|foot| (0.7..1.0).contains(&foot.y)),
            _ => {
                let mut down = (0..24).map(|step| anywhere.with_y(0.5 + 0.02 * step as f32));
                let crest = down.find(|&foot| is_on_mound(foot, stage, ground))?;
                Some(crest + Vec2::Y * random.between(0.015, 0.1)).filter(is_in_picture)
            }
        }
    }
}

fn is_on_mound(place: Vec2, stage: &Stage, ground: &Ground) -> bool {
    let point = stage.hit(place, ground);
    ground
        .scenery
        .as_ref()
        .is_some_and(|scenery| scenery.mounds.iter().any(|mound| mound.covers(scenery.local(point))))
}
