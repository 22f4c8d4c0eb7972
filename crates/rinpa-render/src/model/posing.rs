//! Poses a host that plays: one pass writes where each vertex is and how it has turned. The host, its outline, its moss and its
//! vines all read that, in every view, so skins and morphs are worked out once and nothing can slide.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use rinpa_core::host::Host;
use rinpa_core::host::animation::HANGING_LAG;
use rinpa_core::model::{JointMatrix, SkinVertex};
use rinpa_core::util::is_same;
use wgpu::BindingResource::TextureView;
use wgpu::TextureFormat::Rgba32Uint;

use crate::RenderError;
use crate::gpu::{Gpu, Output, Pipeline, binding, overwrite_pass, rows_for};
use crate::timer::Timer;
use crate::view::View;

/// As in `ride.wesl` and `posing.wesl`.
const POSED_TEXELS: usize = 3;
const SKIN_TEXELS: usize = 4;

/// The first joint, which holds the hosts that have no clip.
const STILL: JointMatrix = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO];

#[derive(Default)]
pub(crate) struct Posing {
    host: Option<Arc<Host>>,
    skin: Option<Skin>,
}

struct Skin {
    group: wgpu::BindGroup,
    pipeline: wgpu::RenderPipeline,
    /// For each host with a clip, three rows of each joint and then each morph target's weight.
    joints: wgpu::TextureView,
    posed: wgpu::TextureView,
    bytes: u64,
}

impl Posing {
    /// It is ready whether or not the host plays, so that starting it costs nothing.
    pub fn set_host(&mut self, gpu: &Gpu, host: &Option<Arc<Host>>) -> Result<(), RenderError> {
        if !is_same(&self.host, host) {
            let playable = host.as_deref().filter(|host| host.can_play());
            self.skin = playable.map(|host| Skin::new(&gpu.counting(), host)).transpose()?;
            self.host.clone_from(host);
        }
        Ok(())
    }

    pub fn texture(&self) -> Option<&wgpu::TextureView> {
        self.skin.as_ref().map(|skin| &skin.posed)
    }

    pub fn bytes(&self) -> u64 {
        self.skin.as_ref().map_or(0, |skin| skin.bytes)
    }

    pub fn record(&self, gpu: &Gpu, view: &View, encoder: &mut wgpu::CommandEncoder, timer: &mut Timer) {
        if let (Some(host), Some(skin), true) = (&self.host, &self.skin, view.host.is_posed) {
            timer.begin("posing");
            skin.pose(gpu, host, view, encoder, timer);
        }
    }
}

impl Skin {
    #[inline(never)]
    fn pose(
        &self,
        gpu: &Gpu,
        host: &Host,
        view: &View,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut Timer,
    ) {
        let [now, lagging] = [0.0, HANGING_LAG].map(|lag| {
            let mut texels = Vec::from(rows(&STILL));
            for (member, settings) in host.members.iter().zip(view.scene.hosts()) {
                let pose = member.pose_at(settings, view.layers.looping, view.time - lag).unwrap_or_default();
                texels.extend(pose.joints.iter().flat_map(rows));
                texels.extend(pose.weights.into_iter().map(Vec4::splat));
            }
            texels
        });
        let mut texels: Vec<_> = now.into_iter().zip(lagging).flat_map(<[Vec4; 2]>::from).collect();
        texels.resize(rows_for(texels.len()).element_product() as usize, Vec4::ZERO);
        gpu.write_texture(&self.joints, bytemuck::cast_slice(&texels));
        let mut pass = overwrite_pass(encoder, &self.posed, &self.pipeline, timer.render_stamps());
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }

    /// Each vertex has its own position and its first morph offset; its joints; its guide and its count of offsets; and
    /// where it stands. The offsets follow them all.
    #[inline(never)]
    fn new(gpu: &Gpu, host: &Host) -> Result<Self, RenderError> {
        let with =
            |vector: Vec3, word: u32| [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits(), word];
        let (mut guides, mut texels, mut offsets) = (host.guides().into_iter(), Vec::new(), Vec::new());
        let mut joint_texels = 3;
        for member in &host.members {
            let (clip, first_offset) =
                (member.playable(), (SKIN_TEXELS * host.vertex_count() + offsets.len()) as u32);
            let first_joint = clip.map_or(0, |_| joint_texels);
            if let Some(clip) = clip {
                let first_weight = first_joint + 3 * clip.poses[0].joints.len() as u32;
                offsets
                    .extend(clip.offsets.iter().map(|&(target, offset)| with(offset, first_weight + target)));
                joint_texels = first_weight + clip.poses[0].weights.len() as u32;
            }
            for mesh in &host.model.meshes[member.meshes.clone()] {
                for ((index, &position), [a, b, c]) in mesh.positions.iter().enumerate().zip(&mut guides) {
                    let still =
                        SkinVertex { position, weights: [1.0, 0.0, 0.0, 0.0], ..SkinVertex::default() };
                    let own = clip.map_or(still, |clip| clip.vertices[mesh.clip_vertices[index] as usize]);
                    let influence = |slot: usize| {
                        (first_joint + 3 * own.joints[slot]) << 14
                            | (own.weights[slot] * 16383.0).round() as u32
                    };
                    texels.extend([
                        with(own.position, first_offset + own.offsets[0]),
                        [0, 1, 2, 3].map(influence),
                        [a, b, c, own.offsets[1]],
                        with(position, 0),
                    ]);
                }
            }
        }
        texels.append(&mut offsets);
        let skin = gpu.list("the host's skin", texels, Rgba32Uint)?;
        let joints = gpu.writable_texture("joints", rows_for(2 * joint_texels as usize), Rgba32Uint);
        let layout = gpu.layout("posing", wgpu::ShaderStages::FRAGMENT, &[binding::UINT_TEXTURE; 2]);
        Ok(Self {
            group: gpu.group(&layout, &[TextureView(&skin), TextureView(&joints)]),
            pipeline: gpu.pipeline(Pipeline {
                shader: "model::posing",
                vertex: "posing_vertex",
                fragment: Some("posing_fragment"),
                groups: &[&layout],
                buffers: &[],
                output: Output::Flat(Rgba32Uint),
            }),
            posed: gpu.attachment("posed", rows_for(POSED_TEXELS * host.vertex_count()), Rgba32Uint, 1),
            joints,
            bytes: gpu.counted(),
        })
    }
}

fn rows(columns: &JointMatrix) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Vec4::from(columns.map(|column| column[row])))
}
