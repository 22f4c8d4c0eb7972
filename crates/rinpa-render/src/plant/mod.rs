//! Plants: the flower field, the vines, and those that stand for good.
//!
//! Every organ is a record in one texture. Each frame the CPU culls plants and lists runs of their organs, and shaders grow
//! and bend them. All axes and sheets share ten draws, and each kind of flower adds one for each level of detail in view.

mod batches;
mod grids;
mod masks;
pub(crate) mod materials;
mod pipelines;
pub(crate) mod records;

use std::marker::PhantomData;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ordered_float::OrderedFloat;
use rinpa_core::bloom::LEVELS;
use rinpa_core::host::Host;
use rinpa_core::host::riding::Binder;
use rinpa_core::plant::{FallCycle, Lifespan, Stage};
use rinpa_core::scene::{ModelSource, Scene};
use rinpa_core::util::is_same;
use rinpa_core::vines::Vines;
use rinpa_core::{Bounds, Layers, plant};
use wgpu::BindingResource::TextureView;

use self::batches::{Batch, Draws, Near, Sight, Standing};
use self::grids::GRIDS;
use self::materials::GpuMaterials;
use self::pipelines::Pipelines;
use self::records::{Records, SITE_TEXELS};
use crate::gpu::{Gpu, Mesh, Pass, Uniform, binding, shader_struct};
use crate::layer::{Layer, Phase};
use crate::model::viewpoint::Viewpoint;
use crate::shadow::{PLANT_MAP, PROP_MAPS};
use crate::shared::uniforms::Globals;
use crate::view::{HostTravel, View};
use crate::{RenderError, Stats, Target};

pub(crate) const BED_BINDINGS: [wgpu::BindingType; 3] =
    [binding::UNIFORM, binding::UINT_TEXTURE, binding::UINT_TEXTURE];

/// A shadow is blurred, so its casters are graded as if its texels were this many times as wide.
const SHADOW_COARSENESS: f32 = 2.0;

shader_struct!(Bed {
    center: Vec3,
    fall_phase: f32,
    shed: Vec3,
    is_under_props: f32,
    drift: Vec2,
    rides: u32,
    _pad: u32,
});

/// One of a world's beds.
pub(crate) trait BedOf: 'static + wgpu::WasmNotSendSync {
    const SHADOW_MAPS: &[usize];

    /// Whether a scene is likely to grow one.
    fn is_in(scene: &Scene) -> bool;
    fn bed(layers: &Layers) -> Option<&plant::Bed>;
    fn is_same(one: &Layers, other: &Layers) -> bool;

    /// `None` for a bed that does not move with the host.
    fn vines(_: &Layers) -> Option<&Vines> {
        None
    }
}

pub(crate) struct Field;
pub(crate) struct Climbing;
pub(crate) struct Planted;

impl BedOf for Field {
    const SHADOW_MAPS: &[usize] = &[PLANT_MAP];

    fn is_in(scene: &Scene) -> bool {
        scene.flowers().is_some()
    }

    fn bed(layers: &Layers) -> Option<&plant::Bed> {
        layers.flowers.as_ref().map(|flowers| &flowers.bed)
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.flowers, &other.flowers)
    }
}

impl BedOf for Climbing {
    const SHADOW_MAPS: &[usize] = &[PLANT_MAP];

    fn is_in(scene: &Scene) -> bool {
        scene.vines().is_some() && scene.hosts().next().is_some()
    }

    fn bed(layers: &Layers) -> Option<&plant::Bed> {
        layers.vines.as_ref().map(|vines| &vines.bed)
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.vines, &other.vines)
    }

    fn vines(layers: &Layers) -> Option<&Vines> {
        layers.vines.as_deref()
    }
}

impl BedOf for Planted {
    const SHADOW_MAPS: &[usize] = &PROP_MAPS;

    fn is_in(scene: &Scene) -> bool {
        scene.props.iter().any(|prop| prop.enabled && matches!(prop.model, ModelSource::Plant(_)))
    }

    fn bed(layers: &Layers) -> Option<&plant::Bed> {
        layers.planted.as_deref()
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        is_same(&one.planted, &other.planted)
    }
}

pub(crate) struct PlantLayer<Which>(pub GpuBed, PhantomData<Which>);

impl<Which: BedOf> Layer for PlantLayer<Which> {
    fn upload(gpu: &Gpu, layers: &Layers, target: Target) -> Result<Option<Self>, RenderError> {
        let bed = Which::bed(layers).filter(|bed| !bed.plants.is_empty());
        bed.map(|bed| Ok(Self(GpuBed::new(gpu, bed, Which::SHADOW_MAPS, target)?, PhantomData))).transpose()
    }

    fn precompile(gpu: &Gpu, scene: &Scene, target: Target) {
        if Which::is_in(scene) {
            Pipelines::new(gpu, &layout(gpu), |is_modelled| !is_modelled, target);
        }
    }

    fn is_same(one: &Layers, other: &Layers) -> bool {
        Which::is_same(one, other)
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View, _: &mut Globals) {
        let Some(bed) = Which::bed(view.layers) else { return };
        let carried = Which::vines(view.layers).zip(view.layers.host.as_deref()).filter(|_| view.host.moves);
        if let Some((vines, host)) = carried.filter(|_| self.0.rider_bytes.is_none()) {
            self.0.tie_to(gpu, vines, host);
        }
        self.0.prepare(gpu, bed, view, carried.map(|_| view.host));
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        self.0.draw(phase, pass)
    }

    fn add_stats(&self, stats: &mut Stats) {
        stats.gpu_bytes += self.0.batch_buffer.size() + self.0.rider_bytes.unwrap_or(0);
    }
}

pub(crate) struct GpuBed {
    pub group: wgpu::BindGroup,
    pub materials: GpuMaterials,
    uniform: Uniform<Bed>,
    pub records: Records,
    /// `None` until the host first moves, since most never do.
    rider_bytes: Option<u64>,
    grids: Mesh,
    pipelines: Pipelines,
    /// For the camera and then each shadow map: its lists, and where each is in the buffer.
    views: Vec<(Phase, Draws, Vec<Range<u32>>)>,
    batch_buffer: wgpu::Buffer,
    /// These two are kept only for their memory. The second has each plant's distance, index and stage.
    batches: Vec<Batch>,
    risen: Vec<(f32, usize, Stage)>,
    /// Whether the prepared frame is in ink, and this is the bed whose leaves then bleed.
    bleeds: bool,
}

impl GpuBed {
    fn new(gpu: &Gpu, bed: &plant::Bed, maps: &[usize], target: Target) -> Result<Self, RenderError> {
        let materials = GpuMaterials::new(gpu, &bed.species)?;
        let (records, uniform) = (Records::new(gpu, bed, &materials.offsets)?, Uniform::new(gpu, "a bed"));
        let draws = vec![Vec::new(); GRIDS.len() + LEVELS * materials.heads.len()];
        let phases = [Phase::Solid].into_iter().chain(maps.iter().map(|&map| Phase::Shadow(map)));
        let has_heads = |is_modelled| materials.heads.iter().any(|head| head.is_modelled == is_modelled);
        Ok(Self {
            group: bind(gpu, &uniform, [&records.texture; 2]),
            rider_bytes: None,
            pipelines: Pipelines::new(gpu, &layout(gpu), has_heads, target),
            grids: grids::mesh(gpu)?,
            views: phases.map(|phase| (phase, draws.clone(), Vec::new())).collect(),
            batch_buffer: batch_buffer(gpu, 1),
            batches: Vec::new(),
            risen: Vec::new(),
            bleeds: false,
            materials,
            uniform,
            records,
        })
    }

    fn tie_to(&mut self, gpu: &Gpu, vines: &Vines, host: &Host) {
        let gpu = gpu.counting();
        // They are no larger than the records, which fitted.
        if let Ok(riders) = self.records.riders(&gpu, &vines.riders(&Binder::new(host))) {
            self.group = bind(&gpu, &self.uniform, [&self.records.texture, &riders]);
        }
        self.rider_bytes = Some(gpu.counted());
    }

    /// `motion` is that of the host, if that carries it.
    fn prepare(&mut self, gpu: &Gpu, bed: &plant::Bed, view: &View, motion: Option<HostTravel>) {
        self.materials.paint(gpu, &bed.species, view);
        let is_under_props = self.views[1].0 == Phase::Shadow(PLANT_MAP);
        self.bleeds = view.palette.brushwork > 0.0 && !is_under_props;
        let (travel, shed) = (motion.map_or(Vec3::ZERO, |host| host.travel.as_vec3()), &bed.shed);
        let center = view.local(bed.center).extend(0.0).xzy() + travel;
        self.uniform.set(
            gpu,
            Bed {
                center,
                fall_phase: FallCycle::new(view.layers.looping).phase(view.time),
                shed: Vec3::new(shed.rise, shed.spread, shed.stagger),
                is_under_props: is_under_props.into(),
                drift: view.wind.mean_push(),
                rides: motion.is_some().into(),
                _pad: 0,
            },
        );
        self.views.iter_mut().flat_map(|(_, draws, _)| draws).for_each(Vec::clear);
        self.gather(bed, view, center, motion.map_or(0.0, |host| host.reach));

        let (batches, most) =
            (&mut self.batches, gpu.device.limits().max_buffer_size as usize / size_of::<Batch>());
        batches.clear();
        for (_, draws, ranges) in &mut self.views {
            ranges.clear();
            for draw in draws {
                let first = batches.len();
                batches.extend_from_slice(&draw[..draw.len().min(most - first)]);
                ranges.push(first as u32..batches.len() as u32);
            }
        }
        if self.batch_buffer.size() < size_of_val(&batches[..]) as u64 {
            self.batch_buffer = batch_buffer(gpu, (2 * batches.len()).min(most));
        }
        gpu.queue.write_buffer(&self.batch_buffer, 0, bytemuck::cast_slice(batches));
    }

    /// `reach` is how far the host may carry any organ.
    fn gather(&mut self, bed: &plant::Bed, view: &View, center: Vec3, reach: f32) {
        let season = view.scene.season();
        let viewpoint_of = |phase| match phase {
            Phase::Shadow(map) => Viewpoint::of_shadow_map(view, map),
            _ => Some(Viewpoint::of_camera(view)),
        };
        let viewpoints: Vec<_> = self.views.iter().map(|own| viewpoint_of(own.0)).collect();
        self.risen.clear();
        for (index, plant) in bed.plants.iter().enumerate() {
            let stage =
                bed.stage(plant, view.time, view.growth * bed.species[plant.species].anatomy.vigor(season));
            let stem = &plant.sites[stage.site];
            if stage.risen > 0.0 {
                // Its nearest organs are few, so it is graded between them and its middle.
                let core = stem.core(bed.specimen(plant, stem));
                let middle = Bounds { min: core.center(), max: core.center() };
                let distance = 0.4 * view.distance_to(core, center) + 0.6 * view.distance_to(middle, center);
                self.risen.push((distance, index, stage));
            }
        }
        // Nearest first, so that less is painted and then hidden. In a vast field that costs more than it saves.
        if self.risen.len() < 1000 {
            self.risen.sort_by_cached_key(|seen| OrderedFloat(seen.0));
        }
        let pixels_per_metre_at =
            |at: Vec3| view.focal / view.distance_to(Bounds { min: at, max: at }, center).max(1e-3);
        for &(distance, index, stage) in &self.risen {
            let plant = &bed.plants[index];
            let species = &bed.species[plant.species];
            let (stem, (first_sheet, lists)) =
                (&plant.sites[stage.site], &self.records.species[plant.species]);
            let standing = Standing {
                anatomy: &species.anatomy,
                specimen: bed.specimen(plant, stem),
                stem,
                stage,
                season,
                drift: (species.listing == plant::Listing::Vines
                    && species.anatomy.file.heading.climb.drifts > 0.0)
                    .then_some(view.pixel.min(1.0)),
                is_mortal: plant.life != Lifespan::Permanent,
                lists: &lists[stem.specimen],
                site: self.records.sites[index] + stage.site as u32 * SITE_TEXELS,
                first_sheet: *first_sheet,
                first_head: self.materials.offsets[plant.species].head,
            };
            let bounds = stem.bounds(standing.specimen, view.culled_push).padded(Vec3::splat(reach));
            let is_hidden =
                reach == 0.0 && is_behind_host(view, center, stem.core(standing.specimen), standing.specimen);
            let is_shedding = stage.shed > 0.0 || standing.anatomy.sheets.iter().any(|sheet| sheet.falls());
            for ((phase, draws, _), viewpoint) in self.views.iter_mut().zip(&viewpoints) {
                let Some(viewpoint) = viewpoint.as_ref().filter(|_| !(is_hidden && *phase == Phase::Solid))
                else {
                    continue;
                };
                let (sight, margin) = match *phase {
                    Phase::Shadow(map) => (
                        Sight {
                            pixels_per_metre: (SHADOW_COARSENESS * view.shadows.texels[map]).recip(),
                            camera: None,
                        },
                        Vec3::ZERO,
                    ),
                    _ => {
                        let (frustum, slack) =
                            (&view.frustum, stem.slack(standing.specimen, view.culled_push) + reach);
                        let near = Near { frustum, center, slack, pixels_per_metre_at: &pixels_per_metre_at };
                        let pixels_per_metre = view.focal / distance.max(0.15 * stem.tip.y).max(1e-3);
                        // Litter is strewn farther than anything falls.
                        let strewn = 1.6 * bounds.extent().y * f32::from(season.is_some());
                        let margin =
                            (bed.fall_margin(bounds, view.culled_push) + strewn) * f32::from(is_shedding);
                        (Sight { pixels_per_metre, camera: Some(near) }, margin)
                    }
                };
                if viewpoint.needs(bounds.padded(margin).shifted(center)) {
                    standing.gather(&sight, draws);
                }
            }
        }
    }

    fn draw(&self, phase: Phase, pass: &mut Pass) {
        let listed = if phase == Phase::Blended && self.bleeds { Phase::Solid } else { phase };
        let Some((.., ranges)) = self.views.iter().find(|own| own.0 == listed) else { return };
        pass.set_bind_group(1, &self.group, &[]);
        pass.set_bind_group(2, &self.materials.group, &[]);
        pass.set_vertex_buffer(1, self.batch_buffer.slice(..));
        if phase == Phase::Blended {
            pass.set_pipeline(&self.pipelines.bleed);
            self.grids.bind(pass);
            return pass.draw(0..6, ranges[grids::SHEETS].start..ranges[GRIDS.len() - 1].end);
        }
        // Wood first, since it is opaque, and then flowers, which hide most.
        let order = (0..grids::SHEETS).chain(GRIDS.len()..ranges.len()).chain(grids::SHEETS..GRIDS.len());
        for draw in order.filter(|&draw| !ranges[draw].is_empty()) {
            let (batches, is_shadow) = (ranges[draw].clone(), phase != Phase::Solid);
            let Some(index) = draw.checked_sub(GRIDS.len()) else {
                pass.set_pipeline(self.pipelines.of_grid(draw, is_shadow));
                self.grids.draw(pass, draw, batches);
                continue;
            };
            let (head, level) = (&self.materials.heads[index / LEVELS], index % LEVELS);
            pass.set_pipeline(self.pipelines.of_head(head, level, is_shadow));
            self.materials.bind_blooms(pass);
            pass.draw_indexed(head.levels[level].clone(), batches);
        }
    }
}

fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.layout("bed", wgpu::ShaderStages::VERTEX_FRAGMENT, &BED_BINDINGS)
}

fn bind(gpu: &Gpu, uniform: &Uniform<Bed>, [records, riders]: [&wgpu::TextureView; 2]) -> wgpu::BindGroup {
    gpu.group(&layout(gpu), &[uniform.binding(), TextureView(records), TextureView(riders)])
}

/// From among the hosts, a vine may be in sight whichever way it lies.
fn is_behind_host(view: &View, center: Vec3, core: Bounds, specimen: &plant::Specimen) -> bool {
    let is_far = |host: &Host| {
        view.distance_to(host.bounds, center) > 0.0
            && view.distance_to(core, center) > 2.0 * core.extent().max_element()
    };
    let to_viewer = if view.fixed_distance.is_some() {
        -view.camera.forward().as_vec3()
    } else {
        view.eye - center - core.center()
    };
    specimen.occlusion.hides_from(to_viewer) && view.layers.host.as_deref().is_some_and(is_far)
}

/// It changes size from frame to frame, so the layer counts it itself.
fn batch_buffer(gpu: &Gpu, batches: usize) -> wgpu::Buffer {
    gpu.counting().buffer("plants' batches", batches * size_of::<Batch>(), wgpu::BufferUsages::VERTEX)
}
