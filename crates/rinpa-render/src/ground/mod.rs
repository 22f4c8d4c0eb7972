//! The land: a grid that follows the camera in whole steps, with its rim flung out to the far plane.

pub(crate) mod wash;

use glam::{DVec2, Vec2};
use rinpa_core::World;
use rinpa_core::scene::Area;

use self::wash::WashMap;
use crate::frame::View;
use crate::gpu::{Gpu, Output, Pipeline, shader};
use crate::shared::Shared;
use crate::shared::uniforms::{Lattice, Terrain};
use crate::{RenderError, Target};

/// Squares along the grid's side, as in `draw.wesl`.
const GRID: u16 = 128;

/// Enough for roots to meet the drawn ground to about a hundredth of its relief.
const SQUARES_PER_HILL: f32 = 12.0;

pub(crate) struct GroundLayer {
    pipeline: wgpu::RenderPipeline,
    /// `None` if only its shadows are drawn.
    indices: Option<wgpu::Buffer>,
    pub wash: WashMap,
}

impl GroundLayer {
    /// `over_backdrop` says that the background will have been drawn before anything blended.
    pub fn new(
        gpu: &Gpu,
        world: &World,
        shared: &Shared,
        target: Target,
        wash_side: u32,
        over_backdrop: bool,
    ) -> Result<Self, RenderError> {
        let (vertex, fragment, output, indices) = if over_backdrop && is_only_shadows(world) {
            ("shadow_patch_vertex", "shadow_patch_fragment", Output::Blended(target), None)
        } else {
            let indices = gpu.filled("the ground", &grid_indices(world), wgpu::BufferUsages::INDEX)?;
            ("ground_vertex", "ground_fragment", Output::Opaque(target), Some(indices))
        };
        let wash = WashMap::new(gpu, shared, wash_side);
        let (module, groups) =
            (&gpu.module("ground", shader!("ground_draw")), &[&shared.layout, &wash.layout]);
        let pipeline =
            gpu.pipeline(Pipeline { module, vertex, fragment: Some(fragment), groups, buffers: &[], output });
        Ok(Self { pipeline, indices, wash })
    }

    pub fn is_solid(&self) -> bool {
        self.indices.is_some()
    }

    /// Returns the number of draws.
    pub fn render(&self, pass: &mut wgpu::RenderPass) -> u32 {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(1, &self.wash.group, &[]);
        match &self.indices {
            Some(indices) => {
                pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
                pass.draw_indexed(0..indices.size() as u32 / 2, 0, 0..1);
            }
            None => pass.draw(0..6, 0..1),
        }
        1
    }
}

/// Whether the ground looks like the background, hides nothing, and has shadows only within the plants'
/// map. Then most of a picture's samples need not be written for it.
pub(crate) fn is_only_shadows(world: &World) -> bool {
    let scene = &world.scene;
    let is_bare = world.ground.relief == 0.0
        && world.meadow.is_none()
        && world.props.is_empty()
        && scene.ground.bounds.is_none();
    let hides_nothing = scene.hosts().all(|host| host.sink <= 0.0)
        && scene.flowers().is_none_or(|flowers| flowers.shed.rise >= 0.0);
    is_bare && hides_nothing && world.palette.ground == world.palette.background
}

fn grid_indices(world: &World) -> Vec<u16> {
    let is_plain =
        world.ground.relief == 0.0 && (world.meadow.is_none() || world.scene.ground.color.is_some());
    let lines: Vec<u16> = if is_plain { vec![0, 1, GRID - 1, GRID] } else { (0..=GRID).collect() };
    let mut indices = Vec::new();
    for z in lines.windows(2) {
        for x in lines.windows(2) {
            indices.extend(
                [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)].map(|(i, j)| z[j] * (GRID + 1) + x[i]),
            );
        }
    }
    indices
}

pub(crate) fn terrain(world: &World, view: &View) -> Terrain {
    let (ground, settings) = (&world.ground, &world.scene.ground);
    let grid_step = settings.hill_size / SQUARES_PER_HILL;
    let snapped = (view.focus / f64::from(grid_step)).round() * f64::from(grid_step);
    let [least, most] = local_corners(settings.bounds, view);
    let room = ground.headroom.as_ref();
    Terrain {
        hills: Lattice::new(&ground.hills, view),
        level_center: view.local(ground.level_center),
        level_reach: ground.level_reach.into(),
        room_corner: view.local(room.map_or(DVec2::ZERO, |room| room.corner)),
        room_size: room.map_or(Vec2::ONE, |room| room.size),
        ceiling: room.map_or(0.0, |room| room.ceiling),
        color: world.palette.ground.linear(),
        relief: ground.relief,
        least,
        most,
        grid_center: view.local(snapped),
        grid_step,
        pond_center: view.local(ground.shore.as_ref().map_or(DVec2::ZERO, |shore| shore.center)),
        pond_reach: ground.pond_reach.into(),
        shore_reach: ground.shore.as_ref().map_or(Vec2::ZERO, |shore| shore.reach),
        _pad: [0; 2],
    }
}

/// The corners of an area or, without one, of everything that the camera can see.
pub(crate) fn local_corners(area: Option<Area>, view: &View) -> [Vec2; 2] {
    // The far plane's corners are farther off than its middle.
    let reach = 4.0 * view.frame.camera.far;
    let eye = Vec2::new(view.eye.x, view.eye.z);
    area.map_or([eye - reach, eye + reach], |area| {
        [area.min, area.max].map(|corner| view.local(corner.into()))
    })
}
