//! Points spread over what shows of the hosts, with their colours. They give the hosts' tone, and their reflection.

use glam::{Vec2, Vec3};

use super::Host;
use crate::Color;
use crate::model::{ColorSource, Model};
use crate::palette::{ModelPaint, Palette};
use crate::scene::Scene;

const RAYS_ACROSS: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Relative to the host's position.
    pub position: Vec3,
    member: usize,
    source: ColorSource,
    uv: Vec2,
    color: Vec3,
}

impl Host {
    /// Where a grid of rays from its telling side meets it.
    pub(super) fn take_samples(&self) -> Vec<Sample> {
        let turn = crate::math::Rotation::facing(self.front, 14.0);
        let bounds: crate::Bounds = self.outline.iter().map(|&point| turn.inverse() * point).collect();
        let sample = |ray: u32| {
            let share = Vec2::new((ray % RAYS_ACROSS) as f32, (ray / RAYS_ACROSS) as f32) + 0.5;
            let from = bounds.min + bounds.extent() * (share / RAYS_ACROSS as f32).extend(1.5);
            let contact = self.surface.raycast(turn * from, turn * Vec3::NEG_Z)?;
            let mesh = &self.model.meshes[contact.at.mesh()];
            let (material, weights) = (&self.model.materials[mesh.material], contact.at.barycentrics);
            let corners = mesh.triangles[contact.at.triangle as usize].map(|corner| corner as usize);
            let [a, b, c] = corners.map(|corner| mesh.uvs.get(corner).copied().unwrap_or_default());
            let uv = a + (b - a) * weights.x + (c - a) * weights.y;
            let own = mesh.colors.get(corners[0]).map_or(Vec3::ONE, |color| color.truncate());
            let texel = material.texture.map_or(Vec3::ONE, |texture| texel(&self.model, texture.image, uv));
            Some(Sample {
                position: contact.point,
                member: self.members.iter().position(|member| member.meshes.contains(&contact.at.mesh()))?,
                source: material.source,
                uv,
                color: material.color.truncate() * own * texel,
            })
        };
        (0..RAYS_ACROSS * RAYS_ACROSS).filter_map(sample).collect()
    }

    /// Its mean lightness as it is painted, from 0 for black to 1 for white.
    pub fn lightness(&self, scene: &Scene, palette: &Palette) -> f32 {
        let sum: f32 = self.samples.iter().map(|sample| sample.color(scene, palette).lightness()).sum();
        sum / self.samples.len().max(1) as f32
    }
}

impl Sample {
    pub fn color(&self, scene: &Scene, palette: &Palette) -> Color {
        let paint = scene
            .hosts()
            .nth(self.member)
            .map_or(ModelPaint::UNCHANGED, |host| ModelPaint::of_host(host, palette));
        let own = match self.source {
            _ if paint.replaces(self.source) => Vec3::ONE,
            ColorSource::Own => self.color,
            _ => self.color * palette.swatch_at(self.uv).linear(),
        };
        Color::from_linear(own * paint.tint()).desaturated(palette.saturation)
    }
}

fn texel(model: &Model, image: usize, uv: Vec2) -> Vec3 {
    let image = &model.images[image];
    let at = (uv.rem_euclid(Vec2::ONE) * Vec2::new(image.width as f32, image.height as f32)).as_usizevec2();
    let pixel = image.rgba.as_chunks::<4>().0.get(at.y * image.width as usize + at.x);
    pixel.map_or(Vec3::ONE, |&[red, green, blue, _]| {
        Color::hex(u32::from_be_bytes([0, red, green, blue])).linear()
    })
}
