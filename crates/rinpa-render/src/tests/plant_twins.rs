//! Probes of the plants' vertex shaders against their twins in Rust, each beside a broken one that must fail.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rinpa_core::World;
use rinpa_core::bloom::FRAMES;
use rinpa_core::plant::{Air, Bed, FallCycle, Floret, Leaf, LoosePetal, Pose, Segment, Stage};

use super::rig::{Rig, Sabotage, layer, rigs, view_of, world};
use crate::Frame;
use crate::gpu::shaders::source;
use crate::plant::records::{SHEET_TEXELS, SITE_TEXELS};
use crate::plant::{Field, PlantLayer};

const TIME: f64 = 365.0 * 86_400.0 + 3.3;

/// More plants than a row of their texture holds, away from the origin.
const SCENE: &str = r#"
    sun.shadows = false
    ground.relief = 1
    wind = { mode = "noise", strength = 0.8 }
    [flowers]
    count = 50
    scale = 1.3
    sway = 0.4
    thickness = [0.015, 0.015]
    leaf_size = 0.2
    shed = { rise = 1, spread = 0.5, stagger = 0.5 }
    species = [{ base = "bush.toml" }]
    anchors = [{ position = [3, -2], radius = [2, 1] }]
"#;

/// Stem, risen, bloom and shed.
const STAGES: [[f32; 4]; 6] = [
    [0.3, 0.3, 0.0, 0.0],
    [0.62, 0.62, 0.3, 0.0],
    [0.8, 0.8, 0.7, 0.0],
    [1.0, 1.0, 1.0, 0.0],
    [1.0, 1.0, 1.0, 0.3],
    [0.4, 1.0, 1.0, 0.8],
];

/// Of each list, so many are probed.
const ORGANS: usize = 12;
const SITE: usize = 3;

/// The field's last plant, at one of its sites.
struct Subject {
    world: Arc<World>,
    /// Where the frame has the bed's centre, and its eye.
    center: Vec3,
    eye: Vec3,
    /// Its first records.
    site: u32,
    sheets: u32,
    segments: u32,
    leaves: Vec<u32>,
    florets: u32,
}

impl Subject {
    fn new(rig: &Rig) -> Self {
        let world = world(SCENE, &[]);
        let (bed, frame) = (&world.layers.flowers.as_ref().unwrap().bed, Frame::new(&world, TIME, [64, 64]));
        let (canvas, view) = (rig.canvas(&world, None), view_of(&world, &frame));
        let records = &layer::<PlantLayer<Field>>(&canvas.renderer).unwrap().0.records;
        let (sheets, lists) = &records.species[0];
        let lists = &lists[bed.plants[49].sites[SITE].specimen];
        Self {
            center: view.local(bed.center).extend(0.0).xzy(),
            eye: view.eye,
            site: records.sites[49] + SITE as u32 * SITE_TEXELS,
            sheets: *sheets,
            segments: lists.segments,
            leaves: lists.leaves.clone(),
            florets: lists.florets[0],
            world: Arc::clone(&world),
        }
    }

    fn bed(&self) -> &Bed {
        &self.world.layers.flowers.as_ref().unwrap().bed
    }

    fn specimen(&self) -> &rinpa_core::plant::Specimen {
        let plant = &self.bed().plants[49];
        self.bed().specimen(plant, &plant.sites[SITE])
    }

    /// `twin` of each of the first organs at each stage, in the order that they are probed.
    fn twins<T>(&self, organs: &[T], twin: impl Fn(&Pose, &Air, &T) -> Vec3) -> Vec<Vec3> {
        let (bed, wind) = (self.bed(), self.world.wind.at(TIME));
        let stem = &bed.plants[49].sites[SITE];
        let floor = &|point: Vec2| self.world.ground_height(bed.center + point.as_dvec2());
        let air = Air { drift: self.world.wind.mean_push(), floor };
        let pose = |[grown, risen, bloom, shed]: [f32; 4]| Pose {
            stage: Stage { site: SITE, stem: grown, risen, bloom, shed },
            push: wind.push(bed.center + stem.root.xz().as_dvec2()),
            flutter: wind.flutter,
            to_viewer: (self.eye - self.center - stem.root - 0.7 * stem.tip).normalize(),
            is_on_level_ground: false,
            ..Pose::still(stem, self.specimen())
        };
        let at_each_stage = |organ| STAGES.map(|stage| self.center + twin(&pose(stage), &air, organ));
        organs[..ORGANS].iter().flat_map(at_each_stage).collect()
    }

    /// WGSL for the batch of probe `i`, from a list of `T` that starts at `first`.
    fn batch<T>(&self, first: u32, sheet: u32) -> String {
        let stages = STAGES.map(|[a, b, c, d]| format!("vec4f({a:?}, {b:?}, {c:?}, {d:?})")).join(", ");
        let (site, texels, count) = (self.site, size_of::<T>() / 16, STAGES.len());
        let organ = format!("{first}u + i / {count}u % {ORGANS}u * {texels}u");
        format!(
            "Batch(vec4u({site}u, {organ}, {sheet}u, 1u), array({stages})[i % {count}u], vec4f(0.0, 1.0, 0.0, 0.0), 1.0)"
        )
    }

    /// Calls a shader's own entry point, without its projection. `inputs` is WGSL that makes `vertex` and `batch`.
    /// Only the first rig runs the controls.
    fn assert_matches(
        &self,
        rigs: &[Rig],
        [shader, entry]: [&str; 2],
        inputs: &str,
        twins: &[Vec3],
        controls: &[Sabotage],
    ) {
        let as_function = |line: &str| match line.contains(&format!("fn {entry}(")) {
            true => line.replace("@vertex", ""),
            false => line.to_owned(),
        };
        let lines: Vec<_> =
            source(shader).replace("clip_from_local * ", "").lines().map(as_function).collect();
        let (shader, body) = (lines.join("\n"), format!("{inputs} return {entry}(vertex, batch).clip;"));
        let worst = |rig: &Rig, sabotage| {
            let probed = rig.probe(&self.world, TIME, &shader, twins.len() as u32, &body, sabotage);
            assert!(probed.iter().all(|value| value.is_finite()));
            probed.iter().zip(twins).map(|(found, twin)| found.truncate().distance(*twin)).fold(0.0, f32::max)
        };
        for rig in rigs {
            let error = worst(rig, None);
            assert!(error < 1e-3, "{}: {error}", rig.name);
        }
        for &control in controls {
            assert!(worst(&rigs[0], control) > 0.004, "{control:?}");
        }
    }
}

#[test]
fn bark_matches_its_twin() {
    const STIFF: Sabotage = Some(("* plant.pliancy", "* 0.0"));
    const SMOOTH: Sabotage = Some(("(1.0 + lump)", "1.0"));
    let rigs = rigs();
    let subject = Subject::new(&rigs[0]);
    let round = Vec2::from_angle(0.3 * std::f32::consts::PI);
    let twins =
        subject.twins(&subject.specimen().segments, |pose, _, segment| pose.bark(segment, round, 0.93)[0]);
    let inputs = format!(
        "var vertex: AxisVertex; vertex.place = vec4f(0.3, 0.93, 0.0, 0.0); let batch = {};",
        subject.batch::<Segment>(subject.segments, 0)
    );
    subject.assert_matches(&rigs, ["plant::axis", "bark_vertex"], &inputs, &twins, &[STIFF, SMOOTH]);
}

#[test]
fn leaves_on_the_plant_and_fallen_match_their_twins() {
    const STEADY: Sabotage = Some(("0.3 * tremble", "0.0"));
    const STOPPED: Sabotage = Some(("select(bed.fall_phase,", "select(0.0,"));
    let rigs = rigs();
    let subject = Subject::new(&rigs[0]);
    let (sheets, leaves) = (&subject.bed().species[0].anatomy.sheets, &subject.specimen().leaves);
    let fallen = sheets.iter().position(|sheet| sheet.falls()).unwrap();
    let point = sheets[0].corner + Vec2::new(0.8, 0.9) * sheets[0].size;
    let phase = FallCycle::new(subject.world.layers.looping).phase(TIME);
    let twins = [
        subject.twins(&leaves[0], |pose, _, leaf| pose.leaf(&sheets[0], leaf, point)[0]),
        subject.twins(&leaves[fallen], |pose, air, leaf| {
            air.fallen(pose, leaf, leaf.at.size * pose.stem.scales.leaf, phase).point(point)[0]
        }),
    ];
    let [on, off] = [0, fallen].map(|sheet| {
        subject.batch::<Leaf>(subject.leaves[sheet], subject.sheets + sheet as u32 * SHEET_TEXELS)
    });
    let inputs = format!(
        "var vertex: SheetVertex; vertex.place = vec4f(0.6, 0.9, 0.0, 0.0);
        let batch = array({on}, {off})[i / {}u];",
        twins[0].len()
    );
    subject.assert_matches(
        &rigs,
        ["plant::sheet", "sheet_vertex"],
        &inputs,
        &twins.concat(),
        &[STEADY, STOPPED],
    );
}

#[test]
fn petals_on_the_head_and_shed_match_their_twins() {
    const UNTURNED: Sabotage = Some(("floret.facing * plant.bloom", "0.0"));
    const GROUNDED: Sabotage = Some(("+ thrown", ""));
    let rigs = rigs();
    let subject = Subject::new(&rigs[0]);
    let frames = &subject.bed().species[0].anatomy.heads[0].bloom.levels[0].frames;
    let (vertex, order, flat) = (frames[0].len() - 3, 0.25, Vec2::new(0.2, 0.4));
    let twins = subject.twins(&subject.specimen().florets[0], |pose, air, floret| {
        let (head, stood, opening) = (pose.head(floret), pose.at_rest().head(floret), pose.opening(floret));
        let frame = opening * (FRAMES - 1) as f32;
        let baked =
            frames[frame as usize][vertex][0].lerp(frames[frame.ceil() as usize][vertex][0], frame.fract());
        let (reach, shed, seed) = (pose.stem.length(), pose.stage.shed, pose.seed(floret.tone));
        let petal = LoosePetal { start: stood.position, reach, shed, order, seed };
        let size = stood.axes.y_axis.length() * (0.6 + 0.4 * opening);
        air.shed_vertex(&subject.bed().shed, &petal, head.position + head.axes * baked, flat * size)
    });
    let inputs = format!(
        "var vertex: HeadVertex; vertex.numbers.x = {vertex}u; vertex.petal = vec4f(0.0, {order}, {}, {});
        let batch = {};",
        flat.x,
        flat.y,
        subject.batch::<Floret>(subject.florets, 0)
    );
    subject.assert_matches(&rigs, ["plant::head", "head_vertex"], &inputs, &twins, &[UNTURNED, GROUNDED]);
}

#[test]
fn the_gpu_reads_the_bloom_that_was_baked() {
    const FIRST_FRAME_ONLY: Sabotage = Some(("vertex * FRAMES + frame", "vertex * FRAMES"));
    let body = "let posed = baked_at(i / 2u * 3u, 5.25 / f32(FRAMES - 1u));
        return vec4f(select(posed.position, posed.normal, i % 2u == 1u), 0.0);";
    let world = world(SCENE, &["flowers.count=1"]);
    let frames =
        &world.layers.flowers.as_ref().unwrap().bed.species[0].anatomy.heads[0].bloom.levels[0].frames;
    assert_eq!(frames.len(), FRAMES);
    let worst = |rig: &Rig, sabotage| {
        let probed = rig.probe(&world, 0.0, source("plant::head"), 1000, body, sabotage);
        [0, 1].map(|part| {
            let baked = |vertex: usize| frames[5][vertex * 3][part].lerp(frames[6][vertex * 3][part], 0.25);
            (0..500)
                .map(|vertex| probed[2 * vertex + part].truncate().distance(baked(vertex)))
                .fold(0.0, f32::max)
        })
    };
    let rigs = rigs();
    for rig in rigs.iter() {
        let [position, normal] = worst(rig, None);
        assert!(position < 2e-4 && normal < 0.03, "{}: {position}, {normal}", rig.name);
    }
    assert!(worst(&rigs[0], FIRST_FRAME_ONLY)[0] > 0.05);
}
