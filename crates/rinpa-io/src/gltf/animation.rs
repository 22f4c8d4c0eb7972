//! Samples a clip at one time and writes the result into the nodes.

use glam::DQuat;
use gltf_json::animation::{Interpolation, Property, Sampler};
use gltf_json::validation::Checked::Valid;

use super::accessor::Accessor;
use super::document::{Document, Node, lookup};
use super::scene::unit_rotation;
use super::source::Source;
use crate::error::{Result, damaged};

pub fn clip_names(document: &Document) -> Vec<String> {
    let names = document.animations.iter().map(|clip| clip.name.clone().filter(|name| !name.is_empty()));
    names.enumerate().map(|(index, name)| name.unwrap_or_else(|| index.to_string())).collect()
}

/// In seconds: the time of its last key.
pub fn duration(source: &Source, clip: usize) -> Result<f64> {
    source.document.animations[clip].samplers.iter().try_fold(0.0, |latest: f64, sampler| {
        let times = Accessor::open(source, sampler.input, &[1])?;
        Ok(latest.max(times.scalar(times.count - 1)))
    })
}

pub fn posed_nodes(source: &Source, clip: usize, time: f64) -> Result<Vec<Node>> {
    let (mut nodes, clip) = (source.document.nodes.clone(), &source.document.animations[clip]);
    for channel in &clip.channels {
        // Other channels belong to extensions that animate materials, lights and cameras.
        let (Some(target), Valid(property)) = (channel.target.node, channel.target.path) else { continue };
        lookup(&nodes, target, "node")?;
        let node = &mut nodes[target.value()];
        let sampler = lookup(&clip.samplers, channel.sampler, "animation sampler")?;
        let moment = |width| Moment::find(source, sampler, width, time);
        match property {
            Property::Translation => node.translation = Some(moment(3)?.value(0)),
            Property::Scale => node.scale = Some(moment(3)?.value(0)),
            Property::Rotation => node.rotation = Some(moment(4)?.rotation()),
            Property::MorphTargetWeights => {
                let moment = moment(1)?;
                source.spend(moment.tracks as u64)?;
                node.weights =
                    Some((0..moment.tracks).map(|track| moment.value::<1>(track)[0] as f32).collect());
            }
        }
    }
    Ok(nodes)
}

/// A time between two keys of a sampler. Outside the keys, both are the nearest one.
struct Moment<'a> {
    output: Accessor<'a>,
    interpolation: Interpolation,
    /// Values in each key: one, or one for each morph target.
    tracks: usize,
    keys: [usize; 2],
    seconds_between: f64,
    fraction: f64,
}

impl<'a> Moment<'a> {
    fn find(source: &'a Source, sampler: &Sampler, width: usize, time: f64) -> Result<Self> {
        let Valid(interpolation) = sampler.interpolation else {
            return Err(damaged!("an animation has an unknown interpolation"));
        };
        let times = Accessor::open(source, sampler.input, &[1])?;
        let per_track = times.count * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let output = Accessor::open_covering(source, sampler.output, &[width], per_track)?;
        let tracks = if width == 1 { output.count / per_track } else { 1 };

        let (mut passed, mut most) = (0, times.count);
        while passed < most {
            let middle = passed.midpoint(most);
            (passed, most) = if times.scalar(middle) <= time { (middle + 1, most) } else { (passed, middle) };
        }
        let keys = [passed.saturating_sub(1), passed.min(times.count - 1)];
        let [start, end] = keys.map(|key| times.scalar(key));
        let fraction = if end > start { (time - start) / (end - start) } else { 0.0 };
        Ok(Self { output, interpolation, tracks, keys, seconds_between: end - start, fraction })
    }

    fn value<const N: usize>(&self, track: usize) -> [f64; N] {
        let ([from, to], t, seconds) = (self.keys, self.fraction, self.seconds_between);
        let terms: &[(usize, f64)] = match self.interpolation {
            Interpolation::Step => &[(from, 1.0)],
            Interpolation::Linear => &[(from, 1.0 - t), (to, t)],
            // Each key holds an in-tangent, a value and an out-tangent.
            Interpolation::CubicSpline => &[
                (3 * from + 1, (2.0 * t - 3.0) * t * t + 1.0),
                (3 * from + 2, seconds * t * (t - 1.0) * (t - 1.0)),
                (3 * to, seconds * t * t * (t - 1.0)),
                (3 * to + 1, (3.0 - 2.0 * t) * t * t),
            ],
        };
        terms.iter().fold([0.0; N], |sum, &(row, weight)| {
            let term = self.output.get::<N>(row * self.tracks + track);
            std::array::from_fn(|lane| sum[lane] + weight * term[lane])
        })
    }

    fn rotation(&self) -> [f64; 4] {
        if self.interpolation != Interpolation::Linear {
            return self.value(0);
        }
        let [from, to] = self.keys.map(|key| unit_rotation(self.output.get(key)));
        DQuat::slerp(from, to, self.fraction).to_array()
    }
}
