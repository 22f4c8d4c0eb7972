//! The schemes: where the tree, the host, the water and the empty space go, for a wide picture and for a tall one.
//!
//! Places are [x, y] in shares of the picture, with the tree on the left. Lines run well past its edges, since a picture
//! may be a little larger than the shape that it was composed for.

use glam::Vec2;

use crate::camera::window::Window;
use crate::math::random::Stream;
use crate::scene::Scheme;

/// Pictures narrower than this, in width over height, take the tall schemes.
pub(super) const NARROWEST_WIDE: f32 = 0.9;

type Line = &'static [[f32; 2]];

pub(super) struct Template {
    /// Its middle across, and its foot.
    pub host: [f32; 2],
    trunk: Line,
    /// How far along the trunk each forks, its share of the trunk's girth, and its line from there.
    boughs: &'static [(f32, f32, Line)],
    /// The line that each meanders about, from its source, how far it swings to each side, and what its widths are multiplied by.
    streams: [(Line, f32, f32); 2],
    /// A middle and two radii, as a meadow's drift has.
    pool: [f32; 4],
    /// The same, and then a height in units. The first lies under the host: its middle is counted from the host's foot, and it reaches as far back as it must.
    mounds: [[f32; 5]; 4],
    meadows: &'static [[f32; 4]],
    /// The line that the feet of drifts step along.
    steps: Line,
    /// The feet of trees in a grove, nearest first, and how far up each reaches.
    grove: [[f32; 3]; 3],
}

/// A scheme as one seed draws it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sketch {
    pub trunk: Vec<Vec2>,
    pub boughs: Vec<(f32, f32, Vec<Vec2>)>,
    pub streams: [(Vec<Vec2>, f32, f32); 2],
    pub pool: [f32; 4],
    pub mounds: [[f32; 5]; 4],
    pub meadows: Vec<[f32; 4]>,
    pub steps: Vec<Vec2>,
    pub grove: [[f32; 3]; 3],
}

impl Template {
    pub fn of(scheme: Scheme, aspect: f32) -> &'static Self {
        &(if aspect < NARROWEST_WIDE { &TALL } else { &WIDE })[scheme as usize]
    }

    /// What lies on the ground near the host follows it to where it is. With no host, the water spreads into its place.
    pub fn sketch(
        &self,
        aspect: f32,
        host: Window,
        [has_host, has_water]: [bool; 2],
        random: &mut Stream,
    ) -> Sketch {
        let (planned, foot) = (Vec2::from(self.host), Vec2::new(host.middle().x, host.max.y));
        let mut jostled =
            |place: Vec2, by: f32| place + random.in_disc() * by / Vec2::new(aspect.max(1.0), 1.0);
        // In a very wide picture the tree keeps its own proportions near the edge, and only its boughs reach further.
        let squeeze = (1.9 / aspect).min(1.0);
        // With nothing else to look at, it comes further in and hangs lower.
        let alone = f32::from(!has_host && !has_water) * squeeze;
        let in_air = |&[x, y]: &[f32; 2]| {
            let out = x.clamp(0.0, 1.0);
            Vec2::new(x * (squeeze + (1.0 - squeeze) * 0.75 * out), y)
                + alone * Vec2::new(0.13 * (1.0 - out) * crate::smoothstep(-0.25, 0.0, x), 0.12 * out)
        };
        let on_ground =
            |place: Vec2| place + (foot - planned) * crate::smoothstep(0.6, 0.1, place.distance(planned));
        let (spread, drawn_in) = if has_host { (1.0, 0.0) } else { (1.35, 0.32) };
        let of_water =
            |place: Vec2| on_ground(place) + (foot - Vec2::Y * 0.15 - place) * Vec2::new(drawn_in, 0.0);
        let mut trunk: Vec<_> = self.trunk.iter().map(|place| jostled(in_air(place), 0.032)).collect();
        // With no shore to stand on, it rises from the bottom edge, as the first mound does.
        if !has_water && trunk[0].x > 0.0 && trunk[0].y < 1.0 {
            trunk[1] = trunk[0];
            trunk[0] = Vec2::new(trunk[0].x + 0.07 * squeeze, 1.12);
        } else if trunk[0].x > 0.0 && trunk[0].y < 1.0 {
            // It shares the host's mound, so it follows that down.
            let lower = (foot.y - planned.y).max(0.0);
            trunk.iter_mut().zip([1.0, 0.6, 0.3]).for_each(|(place, share)| place.y += share * lower);
        }
        let boughs = self.boughs.iter().map(|&(fork, girth, line)| {
            (fork, girth, line.iter().map(|place| jostled(in_air(place), 0.05)).collect())
        });
        let boughs = boughs.collect();
        let streams = self.streams.map(|(line, swing, width)| {
            (
                line.iter().map(|&place| jostled(of_water(place.into()), 0.025)).collect(),
                swing * spread,
                width * spread,
            )
        });
        // They dip to pass below a host, and with none they show their feet.
        let step = |[x, y]: [f32; 2]| {
            if has_host { on_ground(Vec2::new(x, y)) } else { Vec2::new(x, 0.2 + 0.71 * y) }
        };
        let steps = self.steps.iter().map(|&place| jostled(step(place), 0.04)).collect();
        let mut patch = |middle: Vec2, radii: [f32; 2]| {
            let (middle, radii) = (jostled(middle, 0.025), jostled(Vec2::ONE, 0.14) * Vec2::from(radii));
            [middle.x, middle.y, radii.x, radii.y]
        };
        let mounds = std::array::from_fn(|index| {
            let [x, y, across, down, height] = self.mounds[index];
            let middle = match (index, has_water) {
                (0, true) => {
                    let is_headland = !has_host && aspect >= NARROWEST_WIDE;
                    let y = if is_headland { (foot.y + y).max(1.03) } else { foot.y.max(planned.y) + y };
                    Vec2::new(foot.x + x + 0.5 * drawn_in * x.signum(), y)
                }
                (0, false) => Vec2::new(foot.x + 0.5 * x, (foot.y + y).max(1.04)),
                (_, true) => Vec2::new(x, y),
                (1, false) => Vec2::new(x.max(trunk[1].x - 0.08).min(x + 0.3), y.max(1.0)),
                (_, false) => Vec2::new(x, y.max(1.0)),
            };
            let [x, y, across, down] = patch(middle, [across, down + 0.7 * (middle.y - y)]);
            [x, y, across, down, height]
        });
        let [x, y, across, down] = self.pool;
        let pool = patch(
            of_water(Vec2::new(x, y)) - Vec2::Y * (0.1 * drawn_in),
            [across, down].map(|radius| radius * spread.sqrt()),
        );
        let meadows =
            self.meadows.iter().map(|&[x, y, across, down]| patch(Vec2::new(x, y), [across, down])).collect();
        Sketch { trunk, boughs, streams, pool, mounds, meadows, steps, grove: self.grove }
    }
}

/// In the order of [`Scheme`].
#[rustfmt::skip]
static WIDE: [Template; 4] = [
    // A trunk climbs from the bottom edge, and its bough arches over the host.
    Template {
        host: [0.74, 0.88],
        trunk: &[[0.27, 1.2], [0.22, 0.98], [0.12, 0.8], [0.07, 0.56], [0.11, 0.34], [0.19, 0.18], [0.21, -0.04], [0.34, -0.3]],
        boughs: &[
            (0.6, 0.5, &[[0.26, 0.19], [0.36, 0.11], [0.48, 0.13], [0.6, 0.07], [0.74, 0.12], [0.86, 0.22]]),
            (0.74, 0.34, &[[0.1, 0.06], [0.03, 0.12], [-0.02, 0.3]]),
            (0.9, 0.26, &[[0.42, -0.12], [0.56, -0.06], [0.68, -0.02]]),
        ],
        streams: [(&[[0.42, 0.42], [0.38, 0.6], [0.37, 0.84], [0.36, 1.25]], 0.1, 1.15), (&[[0.92, 0.4], [0.98, 0.52], [1.1, 0.7]], 0.07, 0.6)],
        pool: [0.37, 0.87, 0.15, 0.11],
        mounds: [[0.16, 0.16, 0.44, 0.0, 0.16], [-0.04, 1.1, 0.3, 0.2, 0.2], [1.1, 0.78, 0.3, 0.1, 0.22], [0.84, 1.2, 0.36, 0.2, 0.2]],
        meadows: &[[1.0, 0.86, 0.1, 0.12], [0.9, 1.08, 0.16, 0.07], [0.05, 1.04, 0.14, 0.08]],
        steps: &[[0.0, 0.56], [0.2, 0.74], [0.42, 0.96], [0.66, 1.16], [0.86, 1.1], [1.0, 0.9]],
        grove: [[0.24, 1.04, 0.02], [0.46, 0.84, 0.22], [0.9, 0.7, 0.12]],
    },
    // A trunk leans in from the side, over the host's mound. The water has the far half.
    Template {
        host: [0.42, 0.88],
        trunk: &[[-0.2, 0.98], [-0.08, 0.72], [0.04, 0.56], [0.14, 0.42], [0.17, 0.24], [0.27, 0.08], [0.28, -0.3]],
        boughs: &[
            (0.7, 0.48, &[[0.32, 0.17], [0.43, 0.09], [0.55, 0.13], [0.66, 0.13], [0.75, 0.25]]),
            (0.6, 0.36, &[[0.1, 0.2], [0.04, 0.11], [-0.04, 0.16]]),
            (0.92, 0.28, &[[0.42, -0.12], [0.56, -0.04], [0.66, 0.0]]),
        ],
        streams: [(&[[0.84, 0.42], [0.83, 0.6], [0.83, 0.82], [0.8, 1.25]], 0.11, 1.15), (&[[0.1, 0.56], [0.04, 0.66], [-0.1, 0.8]], 0.06, 0.6)],
        pool: [0.82, 0.85, 0.15, 0.12],
        mounds: [[-0.14, 0.17, 0.47, 0.0, 0.14], [-0.08, 0.9, 0.36, 0.14, 0.26], [1.08, 1.16, 0.24, 0.14, 0.16], [0.1, 1.2, 0.4, 0.2, 0.2]],
        meadows: &[[0.06, 0.88, 0.14, 0.12], [0.2, 1.08, 0.16, 0.07], [1.0, 1.08, 0.08, 0.06]],
        steps: &[[0.0, 1.0], [0.16, 1.1], [0.4, 1.2], [0.62, 0.98], [0.8, 0.74], [1.0, 0.52]],
        grove: [[0.78, 1.06, -0.04], [0.12, 0.84, 0.2], [0.3, 0.68, 0.1]],
    },
    // The tree is out of the picture, and a bough hangs across it.
    Template {
        host: [0.73, 0.87],
        trunk: &[[-0.2, 0.85], [-0.17, 0.55], [-0.08, 0.3], [0.03, 0.15], [0.14, 0.07], [0.22, -0.1], [0.26, -0.35]],
        boughs: &[
            (0.58, 0.62, &[[0.2, 0.14], [0.3, 0.12], [0.38, 0.22], [0.46, 0.27], [0.5, 0.42]]),
            (0.72, 0.46, &[[0.34, 0.0], [0.48, 0.05], [0.62, 0.04], [0.76, 0.1], [0.88, 0.17]]),
            (0.42, 0.3, &[[0.04, 0.3], [0.09, 0.36], [0.1, 0.48]]),
        ],
        streams: [(&[[0.28, 0.5], [0.24, 0.64], [0.24, 0.84], [0.26, 1.25]], 0.14, 1.15), (&[[0.94, 0.42], [0.98, 0.54], [1.1, 0.7]], 0.06, 0.6)],
        pool: [0.22, 0.86, 0.19, 0.12],
        mounds: [[0.13, 0.17, 0.46, 0.0, 0.15], [1.12, 0.8, 0.3, 0.12, 0.24], [-0.06, 1.16, 0.24, 0.14, 0.16], [0.9, 1.2, 0.4, 0.2, 0.2]],
        meadows: &[[1.0, 0.84, 0.09, 0.12], [0.88, 1.08, 0.17, 0.07], [0.0, 1.08, 0.08, 0.06]],
        steps: &[[0.0, 0.94], [0.2, 0.62], [0.38, 0.8], [0.56, 1.1], [0.8, 1.2], [1.0, 1.06]],
        grove: [[0.34, 1.02, 0.12], [0.1, 0.8, 0.02], [0.6, 0.68, 0.16]],
    },
    // The tree and the host share a headland, and the water sweeps round it.
    Template {
        host: [0.39, 0.72],
        trunk: &[[0.15, 0.72], [0.11, 0.58], [0.075, 0.44], [0.09, 0.29], [0.15, 0.14], [0.18, -0.05], [0.15, -0.3]],
        boughs: &[
            (0.58, 0.56, &[[0.28, 0.08], [0.4, 0.04], [0.53, 0.09], [0.66, 0.07], [0.78, 0.14], [0.88, 0.28]]),
            (0.46, 0.36, &[[0.04, 0.2], [0.0, 0.14], [-0.06, 0.2]]),
            (0.88, 0.3, &[[0.36, -0.14], [0.52, -0.08], [0.64, -0.03]]),
        ],
        streams: [(&[[0.86, 0.42], [0.86, 0.6], [0.83, 0.84], [0.76, 1.25]], 0.1, 1.1), (&[[0.62, 0.46], [0.68, 0.56], [0.8, 0.7]], 0.04, 0.5)],
        pool: [0.66, 0.9, 0.17, 0.115],
        mounds: [[-0.27, 0.06, 0.5, 0.0, 0.17], [1.08, 1.14, 0.24, 0.17, 0.19], [-0.08, 0.62, 0.26, 0.08, 0.2], [-0.06, 1.16, 0.3, 0.16, 0.15]],
        meadows: &[[0.2, 0.76, 0.1, 0.06], [0.02, 0.76, 0.09, 0.06], [0.96, 1.08, 0.1, 0.08]],
        steps: &[[0.0, 0.6], [0.14, 0.86], [0.36, 1.12], [0.6, 1.06], [0.8, 0.8], [1.0, 0.9]],
        grove: [[0.14, 1.06, -0.02], [0.68, 0.72, 0.14], [0.88, 0.88, 0.26]],
    },
];

#[rustfmt::skip]
static TALL: [Template; 4] = [
    Template {
        host: [0.58, 0.84],
        trunk: &[[0.06, 1.1], [0.0, 0.84], [0.04, 0.6], [0.1, 0.42], [0.28, 0.27], [0.34, 0.1], [0.55, -0.2]],
        boughs: &[
            (0.64, 0.5, &[[0.46, 0.23], [0.62, 0.17], [0.8, 0.22], [0.94, 0.32]]),
            (0.74, 0.36, &[[0.2, 0.1], [0.08, 0.06], [-0.06, 0.12]]),
        ],
        streams: [(&[[0.8, 0.4], [0.92, 0.56], [1.1, 0.8], [0.8, 0.96], [0.2, 1.12]], 0.14, 1.15), (&[[0.3, 0.46], [0.1, 0.56], [-0.3, 0.7]], 0.1, 0.6)],
        pool: [0.6, 0.94, 0.36, 0.06],
        mounds: [[-0.3, 0.0, 0.9, 0.0, 0.16], [-0.1, 1.08, 0.5, 0.1, 0.16], [1.16, 0.66, 0.44, 0.05, 0.16], [1.16, 1.1, 0.34, 0.08, 0.14]],
        meadows: &[[1.0, 0.72, 0.16, 0.05], [0.2, 1.04, 0.16, 0.04]],
        steps: &[[0.05, 0.3], [0.6, 0.36], [0.0, 0.7], [0.2, 1.0], [0.65, 1.1], [1.0, 1.0]],
        grove: [[0.14, 1.0, 0.04], [0.42, 0.56, 0.1], [0.9, 0.6, 0.2]],
    },
    Template {
        host: [0.48, 0.93],
        trunk: &[[-0.4, 0.72], [-0.16, 0.44], [0.08, 0.32], [0.28, 0.25], [0.38, 0.12], [0.58, 0.02], [0.66, -0.2]],
        boughs: &[
            (0.58, 0.46, &[[0.54, 0.19], [0.72, 0.16], [0.86, 0.23], [0.94, 0.32]]),
            (0.46, 0.4, &[[0.14, 0.17], [0.08, 0.08], [0.16, -0.04]]),
        ],
        streams: [(&[[0.66, 0.38], [0.8, 0.48], [0.94, 0.66], [1.0, 1.2]], 0.2, 1.15), (&[[0.2, 0.46], [0.04, 0.56], [-0.3, 0.7]], 0.1, 0.6)],
        pool: [0.86, 0.64, 0.26, 0.07],
        mounds: [[-0.2, 0.1, 0.95, 0.0, 0.18], [1.14, 1.12, 0.4, 0.09, 0.14], [-0.14, 0.68, 0.44, 0.05, 0.18], [0.4, 1.16, 0.4, 0.1, 0.14]],
        meadows: &[[0.04, 0.7, 0.16, 0.05], [1.0, 1.02, 0.14, 0.05]],
        steps: &[[1.0, 0.26], [0.6, 0.36], [0.15, 0.48], [0.0, 0.8], [0.2, 1.14], [0.95, 1.12]],
        grove: [[0.9, 0.98, 0.06], [0.3, 0.56, 0.06], [0.06, 0.7, 0.22]],
    },
    Template {
        host: [0.56, 0.7],
        trunk: &[[-0.4, 0.7], [-0.32, 0.42], [-0.14, 0.2], [0.08, 0.09], [0.3, 0.04], [0.46, -0.08], [0.56, -0.25]],
        boughs: &[
            (0.55, 0.58, &[[0.3, 0.13], [0.5, 0.11], [0.68, 0.17], [0.84, 0.19], [0.94, 0.28]]),
            (0.38, 0.32, &[[0.04, 0.22], [0.1, 0.3], [0.07, 0.4]]),
        ],
        streams: [(&[[0.06, 0.6], [0.24, 0.75], [0.46, 0.88], [0.5, 1.2]], 0.24, 1.15), (&[[0.96, 0.4], [1.02, 0.48], [1.3, 0.6]], 0.1, 0.6)],
        pool: [0.48, 0.89, 0.38, 0.08],
        mounds: [[0.28, 0.0, 0.85, 0.0, 0.16], [-0.12, 1.1, 0.44, 0.1, 0.16], [1.16, 1.0, 0.34, 0.06, 0.14], [-0.16, 0.56, 0.36, 0.04, 0.14]],
        meadows: &[[0.04, 1.02, 0.16, 0.05], [1.0, 0.84, 0.12, 0.05]],
        steps: &[[0.0, 0.28], [0.5, 0.24], [0.04, 0.62], [0.9, 0.96], [0.5, 1.06], [0.05, 0.96]],
        grove: [[0.1, 0.96, 0.08], [0.62, 0.44, 0.02], [0.94, 0.56, 0.12]],
    },
    Template {
        host: [0.6, 0.62],
        trunk: &[[0.06, 0.6], [0.04, 0.51], [0.12, 0.4], [0.1, 0.28], [0.2, 0.15], [0.16, 0.0], [0.25, -0.2]],
        boughs: &[
            (0.64, 0.5, &[[0.36, 0.1], [0.56, 0.06], [0.76, 0.08], [0.94, 0.16]]),
            (0.45, 0.32, &[[0.02, 0.24], [-0.12, 0.26]]),
        ],
        streams: [(&[[0.96, 0.64], [0.62, 0.73], [0.48, 0.87], [0.46, 1.2]], 0.26, 1.15), (&[[0.14, 0.66], [0.14, 0.74], [0.3, 0.86]], 0.08, 0.6)],
        pool: [0.48, 0.86, 0.38, 0.09],
        mounds: [[-0.3, 0.0, 0.9, 0.0, 0.16], [1.12, 1.1, 0.46, 0.11, 0.18], [-0.14, 1.02, 0.32, 0.06, 0.14], [1.16, 0.5, 0.3, 0.03, 0.12]],
        meadows: &[[0.02, 0.8, 0.14, 0.05], [0.98, 1.02, 0.16, 0.05]],
        steps: &[[0.0, 0.44], [0.1, 0.8], [0.55, 0.92], [1.0, 0.84], [0.75, 1.12], [0.15, 1.1]],
        grove: [[0.12, 0.96, 0.05], [0.92, 0.84, 0.24], [0.4, 0.38, 0.0]],
    },
];
