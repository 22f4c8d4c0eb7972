//! Shares each level's triangles among the petals, so that an artist's head costs about what a built-in one does.

use glam::Vec3;
use meshoptimizer_rs::{
    Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace, simplify_sloppy,
    simplify_with_attributes,
};
use rinpa_core::bloom::{BloomVertex, FRAMES, Island, LEVELS, MAX_REACH, ModelledVertex, VertexAnimation};

use super::head::{KEY_FRAMES, Point, face, used_points};
use super::petals::Petal;
use super::rim::{self, DEEPEST};
use super::unfit;
use crate::error::Result;

/// The fewest triangles that a petal is drawn with.
const FEWEST: f32 = 2.0;

/// A solid with less area than this is a stamen or the like, which lines would blacken.
const LEAST_CREASED_AREA: f32 = 0.06;

/// A petal at one level.
struct Cut {
    points: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    inside: Vec<f32>,
}

pub fn bake(petals: &[Petal], has_colors: bool, squares: [f32; LEVELS]) -> Result<[VertexAnimation; LEVELS]> {
    let mut levels =
        [(); LEVELS].map(|()| VertexAnimation { frames: vec![Vec::new(); FRAMES], ..Default::default() });
    // Each level is thinned from the one before.
    let mut thinned: Vec<_> = petals.iter().map(|petal| petal.triangles.clone()).collect();
    let has_creases = |petal: &Petal| {
        petal.is_solid
            && petal.area > LEAST_CREASED_AREA
            && !rim::inked_edges(&petal.points, &petal.triangles, true).is_empty()
    };
    let creases: Vec<_> = petals.iter().map(has_creases).collect();
    let total_weight: f32 = petals.iter().map(|petal| petal.area.sqrt()).sum();
    for (index, level) in levels.iter_mut().enumerate() {
        let budget = 2.0 * squares[index];
        // A head at the last level is too small to show ink.
        let is_inked = index < LEVELS - 1;
        let fits = thinned.iter().map(Vec::len).sum::<usize>() as f32 <= 0.75 * budget;
        // When there are too few triangles to go round, petals are left out and the next is widened.
        let (mut credit, mut area_owed) = (FEWEST, 0.0);
        for (rank, (petal, triangles)) in petals.iter().zip(&mut thinned).enumerate() {
            credit += budget * petal.area.sqrt() / total_weight;
            area_owed += petal.area;
            if credit < FEWEST && !fits {
                continue;
            }
            let draw = |triangles: &[[u32; 3]]| Cut::new(petal, triangles, is_inked, creases[rank]);
            let mut cut = if fits { draw(triangles) } else { thin_to(credit, petal, triangles, draw)? };
            if !fits && index > 0 {
                cut.widen(area_owed);
            }
            (credit, area_owed) = (credit - cut.triangles.len() as f32, 0.0);
            cut.append_to(level, petal, (rank as f32 + 0.5) / petals.len() as f32, has_colors);
        }
    }
    for index in 0..LEVELS {
        levels[index].parents = parents(&levels[index], levels.get(index + 1));
    }
    Ok(levels)
}

/// For each vertex, the nearest of its own petal in the next level, when the flower is open.
fn parents(level: &VertexAnimation, coarser: Option<&VertexAnimation>) -> Vec<Option<u32>> {
    let nearest = |(vertex, [position, _]): (&ModelledVertex, &[Vec3; 2])| {
        let (coarser, order) = (coarser?, vertex.island.order);
        let first = coarser.modelled.partition_point(|other| other.island.order < order);
        let end = coarser.modelled.partition_point(|other| other.island.order <= order);
        let gap = |other: &usize| coarser.frames[FRAMES - 1][*other][0].distance_squared(*position).to_bits();
        (first..end).min_by_key(gap).map(|parent| parent as u32)
    };
    level.modelled.iter().zip(&level.frames[FRAMES - 1]).map(nearest).collect()
}

/// Ink adds triangles, and how many is known only afterwards.
fn thin_to(
    most: f32,
    petal: &Petal,
    triangles: &mut Vec<[u32; 3]>,
    draw: impl Fn(&[[u32; 3]]) -> Cut,
) -> Result<Cut> {
    let mut target = most.min(triangles.len() as f32);
    loop {
        *triangles = simplified(&petal.points, triangles, target.max(FEWEST) as usize)?;
        let cut = draw(triangles);
        if cut.triangles.len() as f32 <= most + 1.0 || target <= FEWEST {
            return Ok(cut);
        }
        target *= (most / cut.triangles.len() as f32).clamp(0.5, 0.9);
    }
}

/// Keeps the open shape first, but also the bud's and the colours.
fn simplified(points: &[Point], triangles: &[[u32; 3]], target: usize) -> Result<Vec<[u32; 3]>> {
    const VALUES: usize = 9;
    if triangles.len() <= target {
        return Ok(triangles.to_vec());
    }
    let (used, corners) = used_points(triangles);
    let open: Vec<_> = used.iter().map(|&index| points[index].open().to_array()).collect();
    let values = |point: &Point| {
        [point.path[KEY_FRAMES[0]], point.path[KEY_FRAMES[1]], point.color].map(|value| value.to_array())
    };
    let values: Vec<f32> = used.iter().flat_map(|&index| values(&points[index])).flatten().collect();
    let size = open
        .iter()
        .map(|&at| Vec3::from(at))
        .collect::<rinpa_core::Bounds>()
        .extent()
        .max_element()
        .max(1e-3);
    let weights = [[0.4 / size; 3], [0.4 / size; 3], [0.05; 3]];

    let (positions, workspace) = (Positions::from_packed(&open), &mut Workspace::default());
    let settings = SimplifySettings {
        target_index_count: 3 * target,
        target_error: 1e3,
        options: SimplifyOptions::EMPTY,
    };
    let thinned = Attributes::from_interleaved(&values, used.len(), VALUES, VALUES, 0).and_then(|values| {
        let corners = corners.as_flattened();
        let careful = simplify_with_attributes(
            corners,
            positions,
            values,
            weights.as_flattened(),
            None,
            settings,
            workspace,
        )?;
        // Holes and tangles can stop it far short.
        match careful.indices.len() > 3 * (2 * target + 8) {
            true => simplify_sloppy(&careful.indices, positions, None, 3 * (target + 8), 1.0, workspace),
            false => Ok(careful),
        }
    });
    let thinned = thinned.map_err(|cause| unfit!("a petal cannot be simplified: {cause}"))?.indices;
    if thinned.is_empty() {
        let area = |triangle: &[u32; 3]| face(points, *triangle, FRAMES - 1).length();
        let mut largest = triangles.to_vec();
        largest.sort_by(|a, b| area(b).total_cmp(&area(a)));
        largest.truncate(target + 2);
        return Ok(largest);
    }
    Ok(thinned
        .as_chunks()
        .0
        .iter()
        .map(|triangle| triangle.map(|corner| used[corner as usize] as u32))
        .collect())
}

impl Cut {
    fn new(petal: &Petal, triangles: &[[u32; 3]], is_inked: bool, creases: bool) -> Self {
        let (used, mut triangles) = used_points(triangles);
        let mut points: Vec<_> = used.into_iter().map(|index| petal.points[index]).collect();
        let inside = if is_inked {
            let inked = rim::inked_edges(&points, &triangles, creases);
            rim::measure(&mut points, &mut triangles, &inked)
        } else {
            vec![DEEPEST; points.len()]
        };
        Self { points, triangles, inside }
    }

    fn pivot(&self) -> usize {
        let along = |index: &usize| self.points[*index].uv.y;
        (0..self.points.len()).min_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(0)
    }

    /// Spreads it from its midrib, towards the area that it stands for.
    fn widen(&mut self, area: f32) {
        let own: f32 = self
            .triangles
            .iter()
            .map(|&triangle| face(&self.points, triangle, FRAMES - 1).length() / 2.0)
            .sum();
        let widening = (area / own.max(1e-9)).clamp(1.0, 1.6) - 1.0;
        let across = |point: &Point| point.uv.x - 0.5;
        let count = self.points.len() as f32;
        let middle = self.points.iter().map(across).sum::<f32>() / count;
        let variance: f32 = self.points.iter().map(|point| (across(point) - middle).powi(2)).sum();
        for frame in 0..FRAMES {
            // The way across it in this frame, by least squares.
            let side: Vec3 =
                self.points.iter().map(|point| point.path[frame] * (across(point) - middle)).sum();
            for point in &mut self.points {
                let step = side * (widening * (across(point) - middle) / variance.max(1e-3));
                point.path[frame] = (point.path[frame] + step).clamp_length_max(MAX_REACH);
            }
        }
    }

    fn append_to(self, level: &mut VertexAnimation, petal: &Petal, order: f32, has_colors: bool) {
        let first = level.vertices.len() as u32;
        let island = Island { order, pivot: first + self.pivot() as u32 };
        level.triangles.extend(self.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        for (point, inside) in self.points.iter().zip(self.inside) {
            level.vertices.push(BloomVertex {
                uv: point.uv,
                depth: petal.depth,
                is_sepal: point.is_sepal,
                whorl: 0,
            });
            level.modelled.push(ModelledVertex { inside, color: has_colors.then_some(point.color), island });
            for (frame, poses) in level.frames.iter_mut().enumerate() {
                poses.push([point.path[frame], point.normals[frame].normalize_or(Vec3::Y)]);
            }
        }
    }
}
