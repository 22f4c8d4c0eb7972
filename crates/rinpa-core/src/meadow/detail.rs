//! Detail levels. A blade at level L has 2^L segments, and between two levels its odd rows slide onto
//! the even ones, so nothing pops. Gains keep its area and its mean tone the same at every level.

use super::Meadow;

/// Eight segments.
pub const FINEST_LEVEL: u32 = 3;

/// The level whose mesh is fine enough for a blade at this distance or any greater, given the distance
/// beyond which it is one triangle. The level rises by 2 for each eightfold step closer.
#[inline]
pub fn mesh_level(distance: f32, plain_distance: f32) -> usize {
    [1.0, 8f32.sqrt(), 8.0].iter().filter(|&&closer| distance * closer < plain_distance).count()
}

impl Meadow {
    /// The distance beyond which a blade is one triangle, for a view in which a metre at one metre's
    /// distance spans `focal` pixels. Blades that curve more keep their segments for longer.
    pub fn plain_distance(&self, focal: f32, max_push: f32) -> f32 {
        const PLAIN_PIXELS: f32 = 32.0;
        let curve = 0.5 + 2.0 * self.settings.arch + max_push / 1.5;
        self.settings.height[1] * focal * curve * self.settings.detail / PLAIN_PIXELS
    }

    /// For each level, what the width is multiplied by to give the true outline's area.
    pub fn width_gains(&self) -> [f32; 4] {
        [1, 2, 4, 8].map(|segments| {
            self.outline_mean(256, |_| 1.0, |_| 1.0) / self.outline_mean(segments, |_| 1.0, |_| 1.0)
        })
    }

    /// For each level, what the share of tip colour is multiplied by to give the true mean. Higher
    /// parts count for more, since the lower ones are mostly hidden.
    pub fn tip_gains(&self) -> [f32; 4] {
        let share = |segments: u32| {
            let ramp = |height: f32| libm::powf(height, self.settings.tip_power);
            self.outline_mean(segments, ramp, |height| height)
                / self.outline_mean(segments, |_| 1.0, |height| height)
        };
        [1, 2, 4, 8].map(|segments| share(256) / share(segments))
    }

    /// The integral over a blade's height of its width, times `weight`, times `value` taken at its
    /// rows and interpolated between them.
    fn outline_mean(&self, segments: u32, value: impl Fn(f32) -> f32, weight: impl Fn(f32) -> f32) -> f32 {
        const STEPS: u32 = 256;
        let width =
            |height: f32| if height < 1.0 { 1.0 - self.settings.taper * height * height } else { 0.0 };
        let slice = |step: u32| {
            let height = (step as f32 + 0.5) / STEPS as f32;
            let row = height * segments as f32;
            let [below, above] = [row.floor(), row.floor() + 1.0].map(|row| row / segments as f32);
            let between = |low: f32, high: f32| low + (high - low) * row.fract();
            between(width(below), width(above)) * between(value(below), value(above)) * weight(height)
        };
        (0..STEPS).map(slice).sum::<f32>() / STEPS as f32
    }
}
