//! Finds a leaf's stalk and midrib, from where its origin is or else from its outline.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

const SLICES: usize = 64;
const HEADINGS: usize = 60;

/// An origin this near the leaf, as a share of its length, touches it.
const TOUCHING: f32 = 0.04;

/// A leaf this many times as long as it is wide lies along its length, however it curves.
const SLENDER: f32 = 2.0;

/// A stalk is narrower than this share of the blade.
const STALK_WIDTH: f32 = 0.14;

/// All its points are relative to the middle of its area.
pub struct Blade {
    pub edges: Vec<[Vec3; 2]>,
    pub normal: Vec3,
}

/// Its outline, cut across one heading.
struct Profile {
    along: Vec3,
    ends: [f32; 2],
    /// The left and the right of each slice.
    slices: [Option<Vec2>; SLICES],
}

impl Blade {
    /// Where it is attached, and the way from there to its tip.
    pub fn stalk(&self, origins: &[Vec3]) -> (Vec3, Vec3) {
        let towards_middle = |base: Vec3| (-base).reject_from_normalized(self.normal).try_normalize();
        // Many pieces may each have an origin of their own, so only the first few and the file's are tried.
        let origins: Vec<_> = origins.iter().take(3).chain(origins.last()).copied().collect();
        for &origin in origins.iter().rev() {
            let Some(along) = towards_middle(origin) else { continue };
            let ([start, end], base) = (self.ends(along), self.nearest(origin));
            let is_at_an_end = origin.dot(along) - start < 0.22 * (end - start);
            if is_at_an_end && base.distance(origin) < TOUCHING * (end - start) {
                return (origin, along);
            }
        }
        let midrib = self.midrib();
        let profile = if midrib.starts_at_stalk(&origins) { midrib } else { self.profile(-midrib.along) };
        let base = self.foot(&profile);
        (base, towards_middle(base).unwrap_or(profile.along))
    }

    fn ends(&self, along: Vec3) -> [f32; 2] {
        let places = self.edges.as_flattened().iter().map(|point| point.dot(along));
        places.fold([f32::MAX, f32::MIN], |[start, end], at| [start.min(at), end.max(at)])
    }

    fn nearest(&self, point: Vec3) -> Vec3 {
        let on_edge = |&[from, to]: &[Vec3; 2]| {
            let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-20);
            from.lerp(to, share.clamp(0.0, 1.0))
        };
        self.edges.iter().map(on_edge).min_by_key(|at| at.distance_squared(point).to_bits()).unwrap_or(point)
    }

    fn profile(&self, along: Vec3) -> Profile {
        let (ends, side, mut slices) = (self.ends(along), along.cross(self.normal), [None::<Vec2>; SLICES]);
        let rate = SLICES as f32 / (ends[1] - ends[0]).max(1e-9);
        for edge in &self.edges {
            let [from, to] =
                edge.map(|end| Vec2::new(end.dot(side), (end.dot(along) - ends[0]) * rate - 0.5));
            let [first, end] = [from.y.min(to.y), from.y.max(to.y)].map(|at| at.ceil() as usize);
            for (index, slice) in slices.iter_mut().enumerate().take(end).skip(first) {
                let x = from.lerp(to, (index as f32 - from.y) / (to.y - from.y)).x;
                *slice = Some(slice.map_or(Vec2::splat(x), |own| Vec2::new(own.x.min(x), own.y.max(x))));
            }
        }
        Profile { along, ends, slices }
    }

    /// Along a slender leaf, or else the line that it is most alike on both sides of.
    fn midrib(&self) -> Profile {
        let first = self.normal.any_orthonormal_vector();
        let heading = |step: usize| {
            let turn = Vec2::from_angle(PI * step as f32 / HEADINGS as f32);
            self.profile(first * turn.x + self.normal.cross(first) * turn.y)
        };
        let mut profiles: Vec<_> = (0..HEADINGS).map(heading).collect();
        let longest = profiles.iter().map(Profile::length).fold(0.0, f32::max);
        let narrowest = (0..HEADINGS).min_by_key(|&step| profiles[step].length().to_bits()).unwrap_or(0);
        let fault = |step: &usize| {
            // Slices may miss a stalk that runs along them, but it shifts the ends of the profile across.
            let (own, across) = (&profiles[*step], &profiles[(step + HEADINGS / 2) % HEADINGS]);
            own.lopsidedness() + 0.5 * across.skew().abs() + 0.1 * (1.0 - own.length() / longest)
        };
        let is_slender = longest > SLENDER * profiles[narrowest].length();
        let may_be = |step: &usize| !is_slender || profiles[*step].length() > 0.9 * longest;
        let best = (0..HEADINGS).filter(may_be).min_by_key(|step| fault(step).to_bits());
        profiles.swap_remove(best.unwrap_or(0))
    }

    /// Where a line up the middle of its first slice meets it, which may be in a notch between two lobes.
    fn foot(&self, profile: &Profile) -> Vec3 {
        let (along, side) = (profile.along, profile.along.cross(self.normal));
        let ends = profile.slices.iter().flatten().next().copied().unwrap_or_default();
        // Of two lobes, one may reach a little farther back.
        let lobes = profile.slices[..3].iter().flatten().last().copied().unwrap_or(ends);
        let x = if lobes.y - lobes.x > 0.3 * profile.length() { lobes } else { ends }.element_sum() / 2.0;
        let crossing = |&[from, to]: &[Vec3; 2]| {
            let share = (x - from.dot(side)) / (to - from).dot(side);
            (0.0..=1.0).contains(&share).then(|| from.lerp(to, share))
        };
        let first =
            self.edges.iter().filter_map(crossing).min_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        first.unwrap_or(along * profile.ends[0])
    }
}

impl Profile {
    fn length(&self) -> f32 {
        self.ends[1] - self.ends[0]
    }

    /// Above 0 if most of its area is near its start.
    fn skew(&self) -> f32 {
        (self.ends[0] + self.ends[1]) / self.length()
    }

    fn widths(&self) -> [f32; SLICES] {
        self.slices.map(|slice| slice.map_or(0.0, |slice| slice.y - slice.x))
    }

    fn lopsidedness(&self) -> f32 {
        let off: f32 = self.slices.iter().flatten().map(|slice| slice.element_sum().abs()).sum();
        off / self.widths().iter().sum::<f32>().max(1e-9)
    }

    /// The stalk's end is the one with a thin stalk, or near an origin, or broader, or lower, in that order.
    fn starts_at_stalk(&self, origins: &[Vec3]) -> bool {
        let mut widths = self.widths();
        let at_start = stalk_slices(&widths);
        widths.reverse();
        let at_end = stalk_slices(&widths);
        if at_start != at_end {
            return at_start > at_end;
        }
        let is_near = |end: f32| origins.iter().any(|at| at.distance(self.along * end) < 0.2 * self.length());
        let [near_start, near_end] = self.ends.map(is_near);
        if near_start != near_end {
            return near_start;
        }
        let skew = self.skew();
        if skew.abs() > 0.02 { skew > 0.0 } else { self.along.dot(Vec3::new(0.3, 1.0, -0.6)) > 0.0 }
    }
}

/// How many of the first slices are a stalk. A drawn-out tip is as thin, but tapers.
fn stalk_slices(widths: &[f32; SLICES]) -> usize {
    let widest = widths.iter().copied().fold(0.0, f32::max);
    let thin = widths.iter().take_while(|&&width| width < STALK_WIDTH * widest).count();
    if thin >= 3 && widths[thin / 4] > 0.62 * widths[3 * thin / 4] { thin } else { 0 }
}
