//! The land: a grid that follows the camera in whole steps or lies on the height map, with its rim flung out to
//! the far plane. Round a sunken pond it drops out of sight, under a finer one.

pub(crate) mod parting;
pub(crate) mod wash;

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4};
use rinpa_core::Layers;
use rinpa_core::ground::{FloatMap, Ground};
use rinpa_core::palette::Palette;
use rinpa_core::pond::Shore;
use rinpa_core::scene::{Area, Scene};

use self::wash::WashMap;
use crate::gpu::{Gpu, Output, Pass, Pipeline};
use crate::layer::{Layer, Phase};
use crate::shadow::{PLANT_MAP, PROP_MAPS};
use crate::shared::Shared;
use crate::shared::uniforms::{Globals, Lattice, Terrain};
use crate::timer::Timer;
use crate::view::View;
use crate::{RenderError, Stats, Target};

/// The most squares along a grid's side, as in `draw.wesl`.
const GRID: u16 = Ground::MAP_SIDE as u16 + 1;

/// Those of the grid that follows the camera, but for its rim.
const HILL_SQUARES: u16 = 126;

/// Enough for roots to meet the drawn ground to about a hundredth of its relief.
const SQUARES_PER_HILL: f32 = 12.0;

pub(crate) struct GroundLayer {
    indices: wgpu::Buffer,
    /// Those of the pond's grid, which come first. The land's follow, and then a few that do for level land of one colour.
    pond_indices: u32,
    land_indices: Range<u32>,
    wash: WashMap,
    /// What the prepared frame draws, with its pipeline.
    drawn: Option<(Style, wgpu::RenderPipeline)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Land,
    Plain,
    /// Only its shadows, over the background.
    Shadows,
}

impl Layer for GroundLayer {
    fn upload(gpu: &Gpu, layers: &Layers, _: Target) -> Result<Option<Self>, RenderError> {
        let (has_pit, has_map) = shape(layers);
        let mut indices = if has_pit { grid_indices(Shore::BANK_SQUARES as u16, 1) } else { Vec::new() };
        let pond_indices = indices.len() as u32;
        indices.extend(grid_indices(if has_map { GRID - 2 } else { HILL_SQUARES }, 1));
        let land_indices = pond_indices..indices.len() as u32;
        indices.extend(grid_indices(HILL_SQUARES, HILL_SQUARES.into()));
        let indices = gpu.filled("the ground", &indices, wgpu::BufferUsages::INDEX)?;
        Ok(Some(Self { indices, pond_indices, land_indices, wash: WashMap::new(gpu), drawn: None }))
    }

    fn precompile(gpu: &Gpu, scene: &Scene, target: Target) {
        // Elsewhere the ground is often bare.
        if scene.ground.visible && (scene.composition().is_some() || scene.meadow().is_some()) {
            pipeline(gpu, &WashMap::new(gpu), Style::Land, target);
        }
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        shape(one) == shape(other)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let (ground, settings) = (&view.layers.ground, &view.scene.ground);
        let is_level = ground.relief == 0.0 && ground.sink() == 0.0 && ground.height_map.is_none();
        let has_wash = settings.visible
            && view.scene.look.wash.enabled
            && view.shadows.clip_from_local[PLANT_MAP].is_some();
        let has_far_shadows =
            view.scene.look.wash.enabled && view.shadows.clip_from_local[PROP_MAPS[0]].is_some();
        let style = if view.target.has_backdrop() && !has_far_shadows && is_bare(view.layers, &view.palette) {
            has_wash.then_some(Style::Shadows)
        } else if is_level && (view.layers.meadow.is_none() || settings.color.is_some()) {
            settings.visible.then_some(Style::Plain)
        } else {
            settings.visible.then_some(Style::Land)
        };
        self.wash.fit(gpu, has_wash.then_some(view.shadows.wash_side));
        if self.drawn.as_ref().map(|drawn| drawn.0) != style {
            self.drawn = style.map(|style| (style, pipeline(gpu, &self.wash, style, view.target)));
        }
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, shared: &Shared, timer: &mut Timer) {
        self.wash.blur(encoder, shared, timer)
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        let phase_of = |style| if style == Style::Shadows { Phase::Blended } else { Phase::Solid };
        let Some((style, pipeline)) = self.drawn.as_ref().filter(|drawn| phase_of(drawn.0) == phase) else {
            return;
        };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, &self.wash.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..self.pond_indices, 1..2);
        match style {
            Style::Land => pass.draw_indexed(self.land_indices.clone(), 0..1),
            Style::Plain => pass.draw_indexed(self.land_indices.end..self.indices.size() as u32 / 2, 0..1),
            Style::Shadows => pass.draw(0..6, 0..1),
        }
    }

    fn add_stats(&self, stats: &mut Stats) {
        stats.gpu_bytes += self.wash.bytes();
    }
}

fn pipeline(gpu: &Gpu, wash: &WashMap, style: Style, target: Target) -> wgpu::RenderPipeline {
    let (vertex, fragment, output) = match style {
        Style::Shadows => ("shadow_patch_vertex", "shadow_patch_fragment", Output::Blended(target)),
        _ => ("ground_vertex", "ground_fragment", Output::Opaque(target)),
    };
    let (shader, groups, fragment) = ("ground::draw", &[&gpu.shared_layout, &wash.layout], Some(fragment));
    gpu.pipeline(Pipeline { shader, vertex, fragment, groups, buffers: &[], output })
}

/// Whether it has a sunken pond, and a height map.
fn shape(layers: &Layers) -> (bool, bool) {
    (layers.ground.sink() > 0.0, layers.ground.height_map.is_some())
}

/// Whether the ground looks like the background and hides nothing. Then only its shadows need be drawn.
pub(crate) fn is_bare(layers: &Layers, palette: &Palette) -> bool {
    let ground = &layers.ground;
    let is_level = ground.relief == 0.0
        && ground.sink() == 0.0
        && ground.bounds.is_none()
        && layers.meadow.is_none()
        && layers.props.is_empty();
    let hides_nothing =
        layers.host.iter().flat_map(|host| &host.members).all(|host| host.settings.sink <= 0.0);
    is_level && hides_nothing && palette.ground == palette.background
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

pub(crate) fn terrain(view: &View) -> Terrain {
    let ground = &view.layers.ground;
    let step = ground.hill_size / SQUARES_PER_HILL;
    let (grid_center, grid_step) = match &ground.height_map {
        Some(map) => {
            (view.local(map.corner) + map.size / 2.0, (map.size - map.texel_size()) / f32::from(GRID - 2))
        }
        None => (view.local((view.focus / f64::from(step)).round() * f64::from(step)), Vec2::splat(step)),
    };
    let [least, most] = local_corners(ground.bounds, view);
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
        height_transform: map_transform(ground.height_map.as_deref(), view),
        clearing_transform: map_transform(ground.clearing.as_ref().map(|clearing| &clearing.room), view),
        parting_transform: Vec4::ZERO,
        pit: if ground.sink() > 0.0 { (past_bank(-1.0), past_bank(1.0)).into() } else { Vec4::ZERO },
        level_center: view.local(ground.level_center),
        level_reach: ground.level_reach.into(),
        color: view.palette.ground.linear(),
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

/// A map's local corner, then one over its size; all 0 for no map.
pub(crate) fn map_transform(map: Option<&FloatMap>, view: &View) -> Vec4 {
    map.map_or(Vec4::ZERO, |map| (view.local(map.corner), map.size.recip()).into())
}

/// The corners of an area or, without one, of everything that the camera can see.
pub(crate) fn local_corners(area: Option<Area>, view: &View) -> [Vec2; 2] {
    // The far plane's corners are farther off than its middle.
    let reach = 4.0 * view.camera.far;
    let eye = Vec2::new(view.eye.x, view.eye.z);
    area.map_or([eye - reach, eye + reach], |area| {
        [area.min, area.max].map(|corner| view.local(corner.into()))
    })
}
