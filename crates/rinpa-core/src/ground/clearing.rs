//! Where grass gives way to the host, the flowers and the scenery.
//!
//! Each texel takes the lowest part of them above it. The limit on height then rises gently with distance,
//! which leaves a natural hollow where a hard mask would leave a mown edge.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

use super::{BANK_SLOPE, FloatMap, Ground};
use crate::composition::Layout;
use crate::flowers::Flowers;
use crate::host::Host;
use crate::meadow::Meadow;
use crate::{Bounds, smoothstep};

const SIDE: usize = 256;

/// Metres of height gained for each metre away.
const SLOPE: f32 = 0.9;

/// Grass among flowers keeps below this share of their stems.
const UNDER_HEADS: f32 = 0.45;

/// Tufts thicken into meadow this many times as far out as the clearing is bare.
const FRINGE: f32 = 2.6;

/// It lies this much towards +z, where cameras start, so that grass hides nothing and stands close behind.
const FORWARD: f32 = 1.3;

/// It fans out this much further that way, or the foreground would be all blades.
const APRON: f32 = 6.0;

/// The maps cover the same ground, and their borders leave the grass as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Clearing {
    /// How tall grass may be.
    pub room: FloatMap,
    /// From 0 on bare ground to 1 in the meadow.
    pub lushness: FloatMap,
    /// How far mounds lift the grass above the land.
    pub rise: FloatMap,
}

impl Clearing {
    /// Where there is no grass, only what falls needs to know how high mounds are. `None` if there are none.
    pub(crate) fn of_mounds(ground: &Ground) -> Option<Self> {
        const SIDE: usize = 96;
        const ANY_HEIGHT: f32 = 1000.0;
        let scenery = ground.scenery.as_deref().filter(|scenery| !scenery.mounds.is_empty())?;
        let vertices = scenery.mounds.iter().flat_map(|mound| &mound.mesh.vertices);
        let bounds: Bounds = vertices.map(|vertex| vertex.position).collect();
        let size = 1.1 * bounds.extent().xz();
        let corner = bounds.center().xz() - size / 2.0;
        let place =
            |index: usize| (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
        let map = |texel: &dyn Fn(usize) -> f32| FloatMap {
            corner: scenery.center + DVec2::from(corner),
            size,
            side: SIDE,
            texels: (0..SIDE * SIDE).map(texel).collect(),
        };
        let rise = map(&|index| scenery.rise(corner + place(index) * size));
        Some(Self { room: map(&|_| ANY_HEIGHT), lushness: map(&|_| 1.0), rise })
    }

    /// `None` if there is nothing to give way to.
    pub(crate) fn new(
        meadow: &Meadow,
        host: Option<&Host>,
        flowers: Option<&Flowers>,
        ground: &Ground,
        layout: Option<&Layout>,
    ) -> Option<Self> {
        let (ceiling, bare) = (meadow.tallest().max(0.01), meadow.settings.clearing);
        let (shore, scenery) = (ground.shore.as_ref().filter(|_| bare > 0.0), ground.scenery.as_deref());
        let origin = host.map(|host| host.position.xz()).or(flowers.map(|flowers| flowers.bed.center));
        let origin = origin.or(shore.map(|shore| shore.center)).or(scenery.map(|scenery| scenery.center));
        let origin = origin.or(layout.map(Layout::origin))?;

        // Each is a place and the height that it allows.
        let mut spots: Vec<Vec3> = Vec::new();
        for (stem, _) in flowers.iter().flat_map(|flowers| flowers.bed.stems()) {
            spots.push((stem.root + 0.7 * stem.tip).with_y(UNDER_HEADS * stem.tip.y));
        }
        if let Some(shore) = shore {
            spots.extend(
                shore.outline.iter().map(|corner| (corner - shore.local(origin)).extend(ceiling).xzy()),
            );
        }
        let in_scenery = scenery.map(|own| own.bounds().shifted(-own.local(origin).extend(0.0).xzy()));
        let in_picture = layout
            .map(|layout| layout.bounds().shifted((layout.origin() - origin).as_vec2().extend(0.0).xzy()));
        let others = [host.map(|host| host.bounds), in_scenery, in_picture].into_iter().flatten();
        let bounds = others.fold(spots.iter().copied().collect(), Bounds::join);
        if !bounds.extent().is_finite() {
            return None;
        }
        // A composition has its own drifts, and may be seen from any side.
        let [apron, forward] = if layout.is_some() { [0.0; 2] } else { [APRON * bare, FORWARD * bare] };
        let margin = f32::max(ceiling / SLOPE, (FRINGE + FORWARD) * bare);
        let reach = bounds.extent().xz() + 2.0 * margin + Vec2::new(2.0, 1.0) * apron;
        let size = reach * SIDE as f32 / (SIDE - 6) as f32;
        let (corner, texel) = (bounds.center().xz() + (Vec2::Y * apron - size) / 2.0, size / SIDE as f32);
        let in_texels = |position: Vec3| ((position.xz() - corner) / texel).extend(position.y);

        let mut room = vec![ceiling; SIDE * SIDE];
        for triangle in host.iter().flat_map(|host| &host.model.meshes).flat_map(|mesh| mesh.corners()) {
            lower_to_triangle(&mut room, triangle.map(in_texels), ceiling);
        }
        let mut distances: Vec<_> =
            room.iter().map(|&room| if room < ceiling { 0.0 } else { f32::MAX }).collect();
        for spot in spots.into_iter().map(in_texels) {
            let index = spot.y as usize * SIDE + spot.x as usize;
            (room[index], distances[index]) = (room[index].min(spot.z), 0.0);
        }
        spread(&mut room, texel, SLOPE);
        fan_forwards(&mut distances, texel, apron);
        distances.rotate_right((forward / texel.y) as usize * SIDE);
        spread(&mut distances, texel, 1.0);
        let lush =
            |distance: f32| if bare > 0.0 { smoothstep(0.4 * bare, FRINGE * bare, distance) } else { 1.0 };
        let mut lushness: Vec<_> = distances.into_iter().map(lush).collect();
        let mut rise = vec![0.0; SIDE * SIDE];
        for index in (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| y * SIDE + x)) {
            let place = corner + (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * texel;
            let point = origin + place.as_dvec2();
            lushness[index] *= layout.map_or(1.0, |layout| layout.lushness(point));
            rise[index] = scenery.map_or(0.0, |scenery| scenery.rise(scenery.local(point)));
            if let Some(scenery) = scenery.filter(|_| lushness[index] > 0.0) {
                let free = (scenery.ashore(scenery.local(point)) - texel.max_element()).max(0.0);
                room[index] = room[index].min(2.0 * BANK_SLOPE * free);
                lushness[index] *= smoothstep(0.0, 0.4 * ceiling, free);
            }
        }
        let map = |texels| FloatMap { corner: origin + DVec2::from(corner), size, side: SIDE, texels };
        Some(Self { room: map(room), lushness: map(lushness), rise: map(rise) })
    }
}

/// Corners are (x, z) in texels, then height. Points are spread under a texel apart, which also
/// catches walls, whose outline from above has no area.
#[inline(never)]
fn lower_to_triangle(heights: &mut [f32], mut corners: [Vec3; 3], ceiling: f32) {
    if corners.iter().all(|corner| corner.z >= ceiling) {
        return;
    }
    // Fanning from the corner opposite the shortest edge keeps slivers cheap.
    let span = |from: Vec3, to: Vec3| from.truncate().distance(to.truncate());
    let opposite = |corner: usize| span(corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
    let apex = (0..3).min_by(|&a, &b| opposite(a).total_cmp(&opposite(b))).unwrap_or(0);
    corners.rotate_left(apex);
    let [a, b, c] = corners;
    let steps = |length: f32| (length * 1.5).ceil().max(1.0) as u32;
    let (along, across) = (steps(span(a, b).max(span(a, c))), steps(span(b, c)));
    for ray in 0..=across {
        let end = b.lerp(c, ray as f32 / across as f32);
        for step in 0..=along {
            let point = a.lerp(end, step as f32 / along as f32);
            let height = &mut heights[point.y as usize * SIDE + point.x as usize];
            *height = height.min(point.z.max(0.0));
        }
    }
}

/// Distances are 0 or `f32::MAX`. Each 0 spreads this far towards +z, in a widening fan.
fn fan_forwards(distances: &mut [f32], texel: Vec2, reach: f32) {
    for index in (1..SIDE).flat_map(|y| (1..SIDE - 1).map(move |x| y * SIDE + x)) {
        let aslant = distances[index - SIDE - 1].min(distances[index - SIDE + 1]) + texel.length();
        distances[index] = distances[index].min(distances[index - SIDE] + texel.y).min(aslant);
    }
    distances.iter_mut().for_each(|distance| *distance = if *distance <= reach { 0.0 } else { f32::MAX });
}

/// A chamfer distance transform: one sweep forwards and one back. The border is left alone.
fn spread(heights: &mut [f32], texel: Vec2, slope: f32) {
    let neighbours = [(1, texel.x), (SIDE - 1, texel.length()), (SIDE, texel.y), (SIDE + 1, texel.length())];
    let inner = (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| y * SIDE + x));
    for index in inner.clone() {
        for (step, distance) in neighbours {
            heights[index] = heights[index].min(heights[index - step] + distance * slope);
        }
    }
    for index in inner.rev() {
        for (step, distance) in neighbours {
            heights[index] = heights[index].min(heights[index + step] + distance * slope);
        }
    }
}
