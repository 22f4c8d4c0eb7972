//! The sun's shadow maps: up to four squares of one texture, so that they take one pass.
//!
//! Each map holds one kind of caster, not one slice of the view. The host gets a map fitted to it
//! alone, and is drawn once. Grass and flowers get one that they do not read, since petals shading petals only
//! flicker. Props get a near and a far map round the camera's focus. Sizes never change with the
//! camera and centres move by whole texels, so edges do not crawl.

mod casters;
mod reach;

use glam::{DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};
use rinpa_core::Frustum;

pub(crate) use self::casters::Casters;
pub use self::casters::ShadowCaster;
use self::reach::Reach;
use crate::gpu::{Gpu, SHADOW_FORMAT, shader_struct};
use crate::timer::Timer;
use crate::view::View;

pub(crate) const MAPS: usize = 4;
pub(crate) const HOST_MAP: usize = 0;
pub(crate) const PLANT_MAP: usize = 1;
pub(crate) const PROP_MAPS: [usize; 2] = [2, 3];

shader_struct!(ShadowMap { center: Vec3, scale: f32, corner: Vec2, depth_scale: f32, texel: f32 });

shader_struct!(Shadows {
    right: Vec3,
    map_texel: f32,
    up: Vec3,
    map_height: f32,
    host: ShadowMap,
    plants: ShadowMap,
    near_props: ShadowMap,
    far_props: ShadowMap,
});

#[derive(Default)]
pub(crate) struct ShadowMaps {
    /// `None` in a frame with no shadows.
    atlas: Option<wgpu::TextureView>,
    /// Texels along one map's side.
    side: u32,
    reach: Option<Reach>,
}

/// Where the maps lie in one frame.
#[derive(Default)]
pub(crate) struct ShadowPlan {
    pub uniform: Shadows,
    /// `None` for a map with nothing to hold.
    pub clip_from_local: [Option<Mat4>; MAPS],
    /// The size of each map's.
    pub texels: [f32; MAPS],
    /// Texels along the wash's map. It need be no finer than its blur.
    pub wash_side: u32,
}

impl ShadowPlan {
    pub fn frustum(&self, map: usize) -> Option<Frustum> {
        self.clip_from_local[map].map(Frustum::new)
    }
}

impl ShadowMaps {
    pub fn atlas(&self) -> Option<&wgpu::TextureView> {
        self.atlas.as_ref()
    }

    pub fn bytes(&self) -> u64 {
        self.atlas().map_or(0, |atlas| 2 * u64::from(atlas.texture().width() * atlas.texture().height()))
    }

    /// Also makes the texture that the frame needs.
    pub fn plan(&mut self, gpu: &Gpu, view: &View) -> ShadowPlan {
        let (scene, layers, sun) = (view.scene, view.layers, view.sun);
        if !(scene.sun.shadows && scene.look.lit && (layers.has_standing_layers() || view.has_casters)) {
            self.atlas = None;
            return ShadowPlan::default();
        }
        // The lower row is the props'.
        let has_props = layers.has_props() || view.has_casters;
        let grid = UVec2::new(2, 1 + u32::from(has_props));
        self.side = scene.sun.shadow_map.clamp(128, gpu.device.limits().max_texture_dimension_2d / 2);
        let size = grid * self.side;
        self.atlas.take_if(|atlas| UVec2::new(atlas.texture().width(), atlas.texture().height()) != size);
        self.atlas.get_or_insert_with(|| gpu.counting().attachment("shadows", size, SHADOW_FORMAT, 1));
        self.reach.take_if(|reach| !reach.is_of(layers, sun));
        let reach = self.reach.get_or_insert_with(|| Reach::new(layers, sun));

        let right = Vec3::Y.cross(sun).normalize_or(Vec3::X);
        let up = sun.cross(right);
        let focus = DVec3::new(view.focus.x, layers.ground.height(view.focus).into(), view.focus.y);
        let host = reach.host.map(|(center, radius)| (center + view.host.travel, radius));
        let (subject, subject_radius) = host.unwrap_or((focus, 0.0));
        let near = f32::max(12.0, 6.0 * subject_radius);

        // Each is a centre, half a side, and how far casters reach along the rays beyond the ground.
        let mut regions = [None; MAPS];
        regions[HOST_MAP] = host.map(|(center, radius)| (center, radius * 1.15 + view.host.reach, 0.0));
        let middle = reach.garden.map_or(subject, |(middle, _)| middle + view.host.travel);
        let radius = reach.plant_radius.max(if layers.meadow.is_some() { 2.5 } else { 0.0 });
        let tallest = layers.meadow.as_ref().map_or(0.0, |meadow| meadow.tallest() / sun.y);
        regions[PLANT_MAP] = (radius > 0.0).then_some((middle, radius, tallest + radius));
        if has_props {
            let height = reach.prop_height.max(f32::from(view.has_casters) * ShadowCaster::GREATEST_HEIGHT);
            regions[PROP_MAPS[0]] = Some((focus, near, height / sun.y));
            regions[PROP_MAPS[1]] = Some((focus, 5.0 * near, height / sun.y));
        }

        let wash_side = ((4.0 * radius / scene.look.wash.blur) as u32).clamp(self.side / 8, self.side / 2);
        let mut plan = ShadowPlan { wash_side, ..ShadowPlan::default() };
        let mut maps = [ShadowMap::default(); MAPS];
        for (index, region) in regions.into_iter().enumerate() {
            let Some((center, half_side, casters)) = region else { continue };
            let texel = 2.0 * half_side / self.side as f32;
            let along = |axis: Vec3| {
                let snapped = (center.dot(axis.as_dvec3()) / f64::from(texel)).round() * f64::from(texel);
                (snapped - view.origin.dot(axis.as_dvec3())) as f32
            };
            let half_depth = half_side / sun.y + casters;
            let map = ShadowMap {
                center: Vec3::new(along(right), along(up), along(sun)),
                scale: half_side.recip(),
                corner: corner(index).as_vec2(),
                depth_scale: 0.5 / half_depth,
                texel,
            };
            let rows = [
                right.extend(-map.center.x) * map.scale,
                up.extend(-map.center.y) * map.scale,
                sun.extend(-map.center.z - half_depth) * -map.depth_scale,
                Vec4::W,
            ];
            plan.clip_from_local[index] =
                Some(Mat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose());
            (maps[index], plan.texels[index]) = (map, texel);
        }
        let [host, plants, near_props, far_props] = maps;
        let [map_texel, map_height] = [self.side, grid.y].map(|count| (count as f32).recip());
        plan.uniform = Shadows { right, map_texel, up, map_height, host, plants, near_props, far_props };
        plan
    }

    /// `None` in a frame with no shadows.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        timer: &mut Timer,
    ) -> Option<wgpu::RenderPass<'a>> {
        let view = self.atlas()?;
        timer.begin("shadows");
        Some(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            timestamp_writes: timer.render_stamps(),
            ..Default::default()
        }))
    }

    /// Sends what is drawn next to one map.
    pub fn select(&self, pass: &mut wgpu::RenderPass, map: usize) {
        let corner = corner(map) * self.side;
        pass.set_viewport(corner.x as f32, corner.y as f32, self.side as f32, self.side as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, self.side, self.side);
    }
}

fn corner(map: usize) -> UVec2 {
    UVec2::new(map as u32 % 2, map as u32 / 2)
}
