//! Hosts that play their clips and travel.
//!
//! Vertices are numbered through all the meshes in order. Each turns as one of its triangles does, which holds for skins and
//! morphs alike. [`PosedVertices`] is the twin of `model/posing.wesl` and `shared/ride.wesl`.

use glam::{DVec2, DVec3, Mat3, Vec3, Vec3Swizzles};

use super::riding::Rider;
use super::surface::Surface;
use super::{Host, Member};
use crate::model::weld::first_alike;
use crate::model::{Clip, Mesh, Pose};
use crate::scene::{HostSettings, Scene};
use crate::{Layers, Looping};

/// The most vertices in hosts of which one plays.
pub const MAX_PLAYING_VERTICES: usize = 1_000_000;

/// In seconds. The tip of what hangs is where its base was this long ago.
pub const HANGING_LAG: f64 = 0.16;

impl Scene {
    /// That of the first host, which the others travel with.
    pub fn host_velocity(&self) -> [f64; 2] {
        self.hosts().next().map_or([0.0; 2], |host| host.velocity)
    }

    /// Its own, and that of a host which it follows.
    pub(crate) fn camera_velocity(&self) -> DVec2 {
        DVec2::from(self.camera.velocity) + DVec2::from(self.host_velocity()) * f64::from(self.camera.follow)
    }

    pub fn host_plays(&self) -> bool {
        self.hosts().any(|host| host.play)
    }

    /// Whether a host plays or travels. Vines then let go of the ground.
    pub fn host_moves(&self) -> bool {
        self.host_plays() || self.host_velocity() != [0.0; 2] && self.period == 0.0
    }
}

impl Layers {
    /// How far the hosts have gone over the ground. A straight path never comes round, so a loop holds still.
    pub fn host_travel(&self, scene: &Scene, time: f64) -> DVec3 {
        let Some(host) = self.host.as_ref().filter(|_| self.looping.period.is_none()) else {
            return DVec3::ZERO;
        };
        let (start, gone) = (host.position.xz(), DVec2::from(scene.host_velocity()) * time);
        let rise = if gone == DVec2::ZERO {
            0.0
        } else {
            self.ground.height(start + gone) - self.ground.height(start)
        };
        gone.extend(rise.into()).xzy()
    }
}

impl Member {
    pub fn playable(&self) -> Option<&Clip> {
        self.clip.as_ref()?.as_ref().ok()
    }

    /// `settings` are its own, with the live keys of that time. A loop plays it a whole number of times.
    #[inline(never)]
    pub fn pose_at(&self, settings: &HostSettings, looping: Looping, time: f64) -> Option<Pose> {
        let clip = self.playable()?;
        let start = self.settings.time.min(clip.duration);
        let rate = f64::from(settings.speed / clip.duration.max(1e-3));
        if !settings.play || rate == 0.0 {
            return Some(clip.pose_at(start));
        }
        let fitted = |period: f64| (rate.abs() * period).round().max(1.0).copysign(rate) / period;
        let turns = time * looping.period.map_or(rate, fitted) + f64::from(start / clip.duration.max(1e-3));
        Some(clip.pose_at(turns.rem_euclid(1.0) as f32 * clip.duration))
    }
}

impl Host {
    pub fn vertex_count(&self) -> usize {
        self.model.meshes.iter().map(|mesh| mesh.positions.len()).sum()
    }

    /// Whether any of them has a clip that can be played.
    pub fn can_play(&self) -> bool {
        self.members.iter().any(|member| member.playable().is_some())
            && self.vertex_count() <= MAX_PLAYING_VERTICES
    }

    /// Each mesh, with the index of its member.
    pub fn meshes(&self) -> impl Iterator<Item = (usize, &Mesh)> {
        let own = |(index, member): (usize, &Member)| {
            self.model.meshes[member.meshes.clone()].iter().map(move |mesh| (index, mesh))
        };
        self.members.iter().enumerate().flat_map(own)
    }

    /// Every vertex, given a pose for each member that has a clip.
    pub(super) fn positions(&self, pose_of: &dyn Fn(usize) -> Option<Pose>) -> Vec<Vec3> {
        let poses: Vec<_> = (0..self.members.len()).map(pose_of).collect();
        let mut positions = Vec::new();
        for (member, mesh) in self.meshes() {
            match self.members[member].playable().zip(poses[member].as_ref()) {
                Some((clip, pose)) => {
                    positions.extend(mesh.clip_vertices.iter().map(|&vertex| clip.position(vertex, pose)))
                }
                None => positions.extend(&mesh.positions),
            }
        }
        positions
    }

    /// For each vertex, the triangle that it turns with: the largest at its place among those that share its normal, so that
    /// shading has no seam where a texture has one.
    pub fn guides(&self) -> Vec<[u32; 3]> {
        let mut guides = Vec::new();
        for mesh in &self.model.meshes {
            let key = |vertex: usize| {
                let normal = (mesh.normals[vertex] * 64.0).round().as_ivec3().as_uvec3();
                (glam::UVec3::from(mesh.positions[vertex].to_array().map(f32::to_bits)) ^ normal).to_array()
            };
            let (firsts, base) = (first_alike(mesh.positions.len(), &key), guides.len() as u32);
            let mut largest = vec![(0.0, [base; 3]); firsts.len()];
            for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
                let area = (b - a).cross(c - a).length_squared();
                for &corner in triangle {
                    let own = &mut largest[firsts[corner as usize] as usize];
                    if area > own.0 {
                        *own = (area, triangle.map(|corner| base + corner));
                    }
                }
            }
            guides.extend(firsts.iter().map(|&first| largest[first as usize].1));
        }
        guides
    }

    /// About the farthest that playing takes any vertex from where it stands.
    #[inline(never)]
    pub(super) fn find_clip_reach(&self) -> f32 {
        const POSES: usize = 24;
        const VERTICES: usize = 200;
        let (mut reach, stride) = (0.0f32, self.vertex_count().div_ceil(VERTICES).max(1));
        for (member, mesh) in self.meshes() {
            let Some(clip) = self.members[member].playable() else { continue };
            for pose in clip.poses.iter().step_by(clip.poses.len().div_ceil(POSES)) {
                for (&vertex, &stood) in mesh.clip_vertices.iter().zip(&mesh.positions).step_by(stride) {
                    reach = reach.max(1.2 * clip.position(vertex, pose).distance(stood));
                }
            }
        }
        reach
    }

    /// A still copy, in a pose and so far from where it stood.
    pub(crate) fn moved(&self, posed: &PosedVertices, travel: DVec3) -> Self {
        let (mut host, lift) = (self.clone(), Vec3::Y * travel.y as f32);
        let vertices =
            host.model.meshes.iter_mut().flat_map(|mesh| mesh.positions.iter_mut().zip(&mut mesh.normals));
        for (index, (position, normal)) in vertices.enumerate() {
            (*position, *normal) = (posed.positions[index] + lift, posed.turns[index] * *normal);
        }
        host.position += travel.with_y(0.0);
        (host.bounds, host.surface) = (host.model.bounds(), Surface::new(&host.model));
        host
    }
}

/// Every vertex of the hosts at one time.
pub struct PosedVertices {
    pub positions: Vec<Vec3>,
    pub turns: Vec<Mat3>,
    /// Where they were [`HANGING_LAG`] earlier.
    lagging: Vec<Vec3>,
}

impl PosedVertices {
    /// `scene` has the live keys of that time.
    pub fn new(host: &Host, scene: &Scene, looping: Looping, time: f64) -> Self {
        let at = |time: f64| {
            host.positions(&|member| {
                host.members[member].pose_at(
                    scene.hosts().nth(member).filter(|_| scene.host_plays())?,
                    looping,
                    time,
                )
            })
        };
        let (positions, stood) = (at(time), host.positions(&|_| None));
        let axes = |positions: &[Vec3], guide: [u32; 3]| {
            let [a, b, c] = guide.map(|corner| positions[corner as usize]);
            let (along, normal) = ((b + c - 2.0 * a).try_normalize()?, (b - a).cross(c - a).try_normalize()?);
            Some(Mat3::from_cols(along, normal, along.cross(normal)))
        };
        let turn = |guide| Some(axes(&positions, guide)? * axes(&stood, guide)?.transpose());
        let turns = host.guides().into_iter().map(|guide| turn(guide).unwrap_or(Mat3::IDENTITY)).collect();
        Self { turns, lagging: at(time - HANGING_LAG), positions }
    }

    /// Where a point that rides the surface has got to, and how it has turned.
    pub fn carry(&self, rider: &Rider, point: Vec3) -> (Vec3, Mat3) {
        let (mut anchor, mut turn) = (Vec3::ZERO, Mat3::ZERO);
        let hang = rider.hang.max(0.0);
        for (corner, weight) in rider.corners.map(|corner| corner as usize).into_iter().zip(rider.weights()) {
            anchor += self.positions[corner].lerp(self.lagging[corner], hang) * weight;
            turn += self.turns[corner] * weight;
        }
        let plumb = (3.0 * hang).min(1.0);
        let turn = turn * (1.0 - plumb) + Mat3::IDENTITY * plumb;
        (anchor + turn * (point - rider.anchor), turn)
    }
}
