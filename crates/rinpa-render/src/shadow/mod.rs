//! The sun's shadow maps: up to four squares of one texture, so that they take one pass.
//!
//! Each map holds one kind of caster, not one slice of the view. The host gets a map fitted to it
//! alone, and is drawn once. Grass and flowers get one that they do not read, since petals shading petals only
//! flicker. Props get a near and a far map round the camera's focus. Sizes never change with the
//! camera and centres move by whole texels, so edges do not crawl.

use glam::{DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};
use rinpa_core::{Bounds, Frustum, World};

use crate::frame::View;
use crate::gpu::{Gpu, SHADOW_FORMAT, shader_struct};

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

pub(crate) struct ShadowAtlas {
    pub view: wgpu::TextureView,
    /// Texels along one map's side.
    side: u32,
    /// Maps across and down. The lower row is the props'.
    grid: UVec2,
    /// The middle and radius of a ball round the flowers and the host, if there are flowers.
    garden: Option<(DVec3, f32)>,
    /// How far along the sun's rays the tallest prop reaches.
    prop_height: f32,
}

/// Where the maps lie in one frame.
#[derive(Default)]
pub(crate) struct ShadowPlan {
    pub uniform: Shadows,
    /// `None` for a map with nothing to hold.
    pub clip_from_local: [Option<Mat4>; MAPS],
}

impl ShadowPlan {
    pub fn frustum(&self, map: usize) -> Option<Frustum> {
        self.clip_from_local[map].map(Frustum::new)
    }
}

impl ShadowAtlas {
    /// `None` if the scene has no shadows.
    pub fn new(gpu: &Gpu, world: &World) -> Option<Self> {
        let scene = &world.scene;
        (scene.sun.shadows && scene.look.lit && world.has_standing_layers()).then(|| {
            let side = scene.sun.shadow_map.min(gpu.device.limits().max_texture_dimension_2d / 2);
            let heights = world
                .props
                .iter()
                .flat_map(|prop| prop.sites.iter().map(|site| site.scale * prop.bounds.max.y));
            let grid = UVec2::new(2, if world.props.is_empty() { 1 } else { 2 });
            Self {
                view: gpu.attachment("shadows", grid * side, SHADOW_FORMAT, 1),
                side,
                grid,
                garden: garden_ball(world),
                prop_height: heights.fold(0.0, f32::max),
            }
        })
    }

    /// Half the side of the plants' map. The wash is laid out as that is, so a host alone needs it too.
    fn plant_radius(&self, world: &World) -> f32 {
        let radius = self
            .garden
            .map_or(host_ball(world).map_or(0.0, |(_, radius)| 1.25 * radius), |(_, radius)| radius);
        radius.max(if world.meadow.is_some() { 2.5 } else { 0.0 })
    }

    /// Texels along the wash's map. It need be no finer than its blur.
    pub fn wash_side(&self, world: &World) -> u32 {
        ((4.0 * self.plant_radius(world) / world.scene.look.wash.blur) as u32)
            .clamp(self.side / 8, self.side / 2)
    }

    pub fn plan(&self, world: &World, view: &View) -> ShadowPlan {
        let sun = world.sun_direction();
        let right = Vec3::Y.cross(sun).normalize_or(Vec3::X);
        let up = sun.cross(right);
        let focus = DVec3::new(view.focus.x, world.ground.height(view.focus).into(), view.focus.y);
        let host = host_ball(world);
        let (subject, subject_radius) = host.unwrap_or((focus, 0.0));
        let near = f32::max(12.0, 6.0 * subject_radius);

        // Each is a centre, half a side, and how far casters reach along the rays beyond the ground.
        let mut regions = [None; MAPS];
        regions[HOST_MAP] = host.map(|(center, radius)| (center, radius * 1.15, 0.0));
        let (middle, radius) = (self.garden.map_or(subject, |(middle, _)| middle), self.plant_radius(world));
        let tallest = world.meadow.as_ref().map_or(0.0, |meadow| meadow.tallest() / sun.y);
        regions[PLANT_MAP] = (radius > 0.0).then_some((middle, radius, tallest + radius));
        if !world.props.is_empty() {
            regions[PROP_MAPS[0]] = Some((focus, near, self.prop_height / sun.y));
            regions[PROP_MAPS[1]] = Some((focus, 5.0 * near, self.prop_height / sun.y));
        }

        let mut plan = ShadowPlan::default();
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
            maps[index] = map;
        }
        let [host, plants, near_props, far_props] = maps;
        let [map_texel, map_height] = [self.side, self.grid.y].map(|count| (count as f32).recip());
        plan.uniform = Shadows { right, map_texel, up, map_height, host, plants, near_props, far_props };
        plan
    }

    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        stamps: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            timestamp_writes: stamps,
            ..Default::default()
        })
    }

    /// Sends what is drawn next to one map.
    pub fn select(&self, pass: &mut wgpu::RenderPass, map: usize) {
        let corner = corner(map) * self.side;
        pass.set_viewport(corner.x as f32, corner.y as f32, self.side as f32, self.side as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, self.side, self.side);
    }
}

fn host_ball(world: &World) -> Option<(DVec3, f32)> {
    world
        .host
        .as_ref()
        .map(|host| (host.position + host.bounds.center().as_dvec3(), host.bounds.extent().length() / 2.0))
}

fn garden_ball(world: &World) -> Option<(DVec3, f32)> {
    let flowers = world.flowers.as_ref().filter(|flowers| !flowers.plants.is_empty())?;
    let center = DVec3::new(flowers.center.x, 0.0, flowers.center.y);
    let stems = flowers.plants.iter().flat_map(|plant| &plant.sites);
    let mut balls: Vec<_> = stems
        .flat_map(|stem| [stem.root, stem.root + stem.tip].map(|end| (end, 2.0 * stem.head_radius)))
        .collect();
    balls.extend(host_ball(world).map(|(middle, radius)| ((middle - center).as_vec3(), radius)));
    let middle = balls
        .iter()
        .flat_map(|&(center, radius)| [center - radius, center + radius])
        .collect::<Bounds>()
        .center();
    // Only distance across the sun's rays takes room in the map.
    let across = |&(center, radius): &(Vec3, f32)| {
        (center - middle).reject_from_normalized(world.sun_direction()).length() + radius
    };
    Some((center + middle.as_dvec3(), 1.12 * balls.iter().map(across).fold(0.0, f32::max)))
}

fn corner(map: usize) -> UVec2 {
    UVec2::new(map as u32 % 2, map as u32 / 2)
}
