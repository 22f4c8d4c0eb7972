//! The land: a grid that follows the camera in whole steps or lies on the height map, with its rim flung out to
//! the far plane. Round a sunken pond it drops out of sight, under a finer one.

pub(crate) mod parting;
pub(crate) mod wash;

use glam::{DVec2, Vec2, Vec4};
use rinpa_core::World;
use rinpa_core::ground::{Chart, Ground};
use rinpa_core::pond::Shore;
use rinpa_core::scene::Area;

use self::wash::WashMap;
use crate::frame::View;
use crate::gpu::{Gpu, Output, Pipeline, shader};
use crate::shared::Shared;
use crate::shared::uniforms::{Lattice, Terrain};
use crate::{RenderError, Target};

/// The most squares along a grid's side, as in `draw.wesl`.
const GRID: u16 = Ground::MAP_SIDE as u16 + 1;

/// Those of the grid that follows the camera, but for its rim.
const HILL_SQUARES: u16 = 126;

/// Enough for roots to meet the drawn ground to about a hundredth of its relief.
const SQUARES_PER_HILL: f32 = 12.0;

pub(crate) struct GroundLayer {
    pipeline: wgpu::RenderPipeline,
    /// `None` if only its shadows are drawn.
    indices: Option<wgpu::Buffer>,
    /// Those of the pond's grid, which come first.
    pond_indices: u32,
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
        let mut indices =
            if world.ground.sink() > 0.0 { grid_indices(Shore::BANK_SQUARES as u16, 1) } else { Vec::new() };
        let pond_indices = indices.len() as u32;
        let (vertex, fragment, output, indices) = if over_backdrop && is_only_shadows(world) {
            ("shadow_patch_vertex", "shadow_patch_fragment", Output::Blended(target), None)
        } else {
            indices.extend(land_indices(world));
            let indices = gpu.filled("the ground", &indices, wgpu::BufferUsages::INDEX)?;
            ("ground_vertex", "ground_fragment", Output::Opaque(target), Some(indices))
        };
        let wash = WashMap::new(gpu, shared, wash_side);
        let (module, groups) =
            (&gpu.module("ground", shader!("ground_draw")), &[&shared.layout, &wash.layout]);
        let pipeline =
            gpu.pipeline(Pipeline { module, vertex, fragment: Some(fragment), groups, buffers: &[], output });
        Ok(Self { pipeline, indices, pond_indices, wash })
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
                if self.pond_indices > 0 {
                    pass.draw_indexed(0..self.pond_indices, 0, 1..2);
                }
                pass.draw_indexed(self.pond_indices..indices.size() as u32 / 2, 0, 0..1);
            }
            None => pass.draw(0..6, 0..1),
        }
        1 + u32::from(self.pond_indices > 0)
    }
}

/// Whether the ground looks like the background, hides nothing, and has shadows only within the plants'
/// map. Then most of a picture's samples need not be written for it.
pub(crate) fn is_only_shadows(world: &World) -> bool {
    let scene = &world.scene;
    let is_bare = world.ground.relief == 0.0
        && world.ground.sink() == 0.0
        && world.meadow.is_none()
        && world.props.is_empty()
        && scene.ground.bounds.is_none();
    let hides_nothing = scene.hosts().all(|host| host.sink <= 0.0)
        && scene.flowers().is_none_or(|flowers| flowers.shed.rise >= 0.0);
    is_bare && hides_nothing && world.palette.ground == world.palette.background
}

fn land_indices(world: &World) -> Vec<u16> {
    let is_level = world.ground.relief == 0.0 && world.ground.sink() == 0.0;
    match &world.ground.height_map {
        Some(_) => grid_indices(GRID - 2, 1),
        None if is_level && (world.meadow.is_none() || world.scene.ground.color.is_some()) => {
            grid_indices(HILL_SQUARES, HILL_SQUARES.into())
        }
        None => grid_indices(HILL_SQUARES, 1),
    }
}

/// So many squares in the middle, taken `stride` at a time, and the rim.
fn grid_indices(squares: u16, stride: usize) -> Vec<u16> {
    let middle = ((GRID - squares) / 2..=(GRID + squares) / 2).step_by(stride);
    let lines: Vec<_> = [0].into_iter().chain(middle).chain([GRID]).collect();
    let mut indices = Vec::new();
    // Cameras start at +z, and nearer hills then spare the painting of farther ones.
    for z in lines.windows(2).rev() {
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
    let step = settings.hill_size / SQUARES_PER_HILL;
    let (grid_center, grid_step) = match &ground.height_map {
        Some(map) => (view.local(map.corner) + map.size / 2.0, map.texel_size()),
        None => (view.local((view.focus / f64::from(step)).round() * f64::from(step)), Vec2::splat(step)),
    };
    let [least, most] = local_corners(settings.bounds, view);
    let shore = ground.shore.as_ref();
    let pond_center = view.local(shore.map_or(DVec2::ZERO, |shore| shore.center));
    let shore_reach = shore.map_or(Vec2::ZERO, |shore| shore.reach);
    // A whole square beyond the bank, on the grid's own lines.
    let past_bank = |side: f32| {
        let squares = (side * (pond_center - grid_center) + shore_reach) / grid_step;
        grid_center + side * (squares.ceil() + 1.0) * grid_step
    };
    Terrain {
        hills: Lattice::new(&ground.hills, view),
        height_frame: chart_frame(ground.height_map.as_deref(), view),
        clearing_frame: chart_frame(ground.clearing.as_ref().map(|clearing| &clearing.room), view),
        parting_frame: Vec4::ZERO,
        pit: if ground.sink() > 0.0 { (past_bank(-1.0), past_bank(1.0)).into() } else { Vec4::ZERO },
        level_center: view.local(ground.level_center),
        level_reach: ground.level_reach.into(),
        color: world.palette.ground.linear(),
        relief: ground.relief,
        least,
        most,
        grid_center,
        grid_step,
        pond_center,
        pond_reach: ground.pond_reach.into(),
        shore_reach,
        sink: ground.sink(),
        bank: shore.map_or(0.0, |shore| shore.bank).max(1e-3),
    }
}

/// As `in_chart` takes it.
pub(crate) fn chart_frame(chart: Option<&Chart>, view: &View) -> Vec4 {
    chart.map_or(Vec4::ZERO, |chart| (view.local(chart.corner), chart.size.recip()).into())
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
