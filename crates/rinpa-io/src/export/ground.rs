//! The land, in rings round the middle of the meadow, with a hole for the pond.

use std::f32::consts::{PI, TAU};

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rinpa_core::model::GridMesh;
use rinpa_core::plant::Lifespan;
use rinpa_core::pond::Shore;
use rinpa_core::scene::Area;
use rinpa_core::smoothstep;

use super::paint::MaterialSpec;
use super::primitive::{Primitive, Vertex};
use super::{Layer, Plan, Snapshot, meadow, on_ground};

const SECTORS: u32 = 192;

/// `None` where the ground is level and of the background's colour, which a picture does not show either.
pub(super) fn plan<'a>(snapshot: &'a Snapshot) -> Option<Plan<'a>> {
    let (world, settings) = (snapshot.world, &snapshot.world.scene.ground);
    let has_turf = world.layers.meadow.is_some() && snapshot.options.layers.contains(&Layer::Meadow);
    let radii = [if has_turf { snapshot.options.radius } else { 0.0 }, reach(snapshot)];
    let is_seen = world.layers.meadow.is_some()
        || settings.color.is_some()
        || world.layers.ground.relief + world.layers.ground.sink() > 0.0;
    let bytes = Primitive::grid_bytes([SECTORS, steps(radii).len() as u32]);
    let plan = Plan::group(on_ground(snapshot.center), bytes, move |document| {
        let land = document.simplified(ring(snapshot, radii));
        document.part("land", land, MaterialSpec::MATTE, None).into_iter().collect()
    });
    (settings.visible && is_seen && radii[1] > radii[0]).then_some(plan)
}

/// The radius that takes in everything which stands on the ground, with a margin.
fn reach(snapshot: &Snapshot) -> f32 {
    let world = snapshot.world;
    let host = world.layers.host.iter().map(|host| (host.position.xz(), host.radius()));
    let pond = world.layers.pond.iter().map(|pond| (pond.shore.center, pond.shore.radius() + 0.5));
    let props = world.layers.props.iter().flat_map(|prop| &prop.sites).map(|site| (site.position.xz(), 1.0));
    let beds = world.layers.flowers.iter().map(|flowers| &flowers.bed).chain(world.layers.planted.as_deref());
    let flowers = beds.flat_map(|bed| {
        let margin = f32::from(bed.plants.iter().any(|plant| plant.life == Lifespan::Permanent));
        bed.stems().map(move |(stem, _)| (bed.center + stem.root.xz().as_dvec2(), margin))
    });
    let circles = host.chain(pond).chain(props).chain(flowers);
    1.2 * circles.map(|(middle, radius)| middle.distance(snapshot.center) as f32 + radius).fold(0.0, f32::max)
}

/// The radii of the rings, which lie farther apart as they widen.
fn steps([inner, outer]: [f32; 2]) -> Vec<f32> {
    let next = |&radius: &f32| {
        (radius < outer).then(|| outer.min(radius + (radius * TAU / SECTORS as f32).max(0.15)))
    };
    std::iter::successors(Some(inner), next).collect()
}

/// The ground between two distances from the middle.
pub(super) fn ring(snapshot: &Snapshot, radii: [f32; 2]) -> Primitive {
    let (ground, steps) = (&snapshot.world.layers.ground, steps(radii));
    let rows = steps.len() as u32 - 1;
    let grid = GridMesh::grid([SECTORS, rows], |place| {
        let radius = steps[(place.y * rows as f32).round() as usize];
        let point = snapshot.center + (Vec2::from_angle(place.x * PI) * radius).as_dvec2();
        snapshot.world.scene.ground.bounds.map_or(point, |area| nearest_in(area, point))
    });
    let is_wet =
        |&point: &DVec2| ground.shore.as_ref().is_some_and(|shore| shore.inside(shore.local(point)) > 0.0);
    let is_wet: Vec<_> = grid.vertices.iter().map(is_wet).collect();
    let vertices = grid.vertices.iter().zip(&is_wet).map(|(&point, &is_wet)| {
        let point = ground.shore.as_ref().filter(|_| is_wet).map_or(point, |shore| out_to(shore, point));
        let height = |x: f64, z: f64| ground.land_height(point + DVec2::new(x, z));
        let normal =
            Vec3::new(height(-0.1, 0.0) - height(0.1, 0.0), 0.2, height(0.0, -0.1) - height(0.0, 0.1));
        let position = (point - snapshot.center).as_vec2().extend(height(0.0, 0.0)).xzy();
        Vertex { normal: Some(normal), ..Vertex::new(position, color(snapshot, point)) }
    });
    let mut triangles = grid.indices.as_chunks().0.to_vec();
    triangles.retain(|corners| !corners.iter().all(|&corner| is_wet[corner as usize]));
    let mut primitive = Primitive::default();
    primitive.add(&vertices.collect::<Vec<_>>(), &triangles);
    primitive
}

fn nearest_in(area: Area, point: DVec2) -> DVec2 {
    point.max(area.min.into()).min(area.max.into())
}

/// From a point in the water to the nearest shore.
fn out_to(shore: &Shore, point: DVec2) -> DVec2 {
    let place = shore.local(point);
    let corners = shore.outline.iter().copied();
    let nearest = corners.min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)));
    shore.center + nearest.unwrap_or(place).as_dvec2()
}

/// As `turf` in `meadow/paint.wesl`: dark under blades, and the field's own colour where they end.
fn color(snapshot: &Snapshot, point: DVec2) -> Vec3 {
    let (world, bare) = (snapshot.world, snapshot.palette.ground.linear());
    let covering = world.layers.meadow.as_ref().filter(|meadow| {
        world.scene.ground.color.is_none()
            && meadow.settings.bounds.is_none_or(|area| nearest_in(area, point) == point)
    });
    let Some(meadow) = covering else { return bare };
    let dryness = meadow.settings.bands * smoothstep(0.05, 0.35, meadow.bands.sample(point));
    let field = meadow::field_color(snapshot, meadow, point, dryness);
    let under = snapshot.palette.grass.root.linear().lerp(field, 0.35 + 0.45 * dryness);
    // Level land catches more light than the upright blades that it stands for.
    let field = field * if world.scene.look.lit { 0.85 } else { 1.0 };
    let under_blades = if snapshot.options.layers.contains(&Layer::Meadow) {
        meadow::fullness(snapshot, point)
    } else {
        0.0
    };
    let sown = meadow.density.as_ref().map_or(1.0, |map| map.at(point).sqrt());
    let lush = smoothstep(0.3, 1.0, meadow.lushness(&world.layers.ground, point) * sown);
    bare.lerp(field.lerp(under, under_blades * lush * lush), world.scene.growth * lush)
}
