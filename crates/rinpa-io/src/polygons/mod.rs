//! Turns polygons over shared lists of vertex values, as most formats store them, into a model.

mod normals;

use std::collections::{BTreeSet, HashMap};

use glam::{Affine2, DAffine3, DVec3, Vec2, Vec4};
use rinpa_core::linear_from_srgb;
use rinpa_core::model::{Image, Material, Mesh, Model};

use crate::ModelError;
use crate::error::{Result, check_limit, damaged};
use crate::limits::MAX_TRIANGLES;
use crate::place::{Placer, Shape};
use crate::triangulate::triangulate;

/// Indices into the lists of [`Polygons`], counted from 0 and not yet checked.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Corner {
    pub position: u32,
    /// One beyond the list means no colour.
    pub color: u32,
    pub uv: Option<u32>,
    pub normal: Option<u32>,
}

/// Polygons that become one mesh.
#[derive(Default)]
pub struct Part {
    pub name: String,
    /// An index into the materials given to [`Polygons::into_model`].
    pub material: usize,
    pub corners: Vec<Corner>,
    /// How many of the corners each polygon takes.
    pub sizes: Vec<u32>,
}

impl Part {
    fn polygons(&self) -> impl Iterator<Item = &[Corner]> {
        let mut rest = self.corners.as_slice();
        self.sizes.iter().map_while(move |&size| rest.split_off(..size as usize))
    }
}

/// A material, and how its texture is laid on.
#[derive(Clone)]
pub struct Paint {
    pub material: Material,
    pub uv_transform: Affine2,
    /// The emission's, where that is another.
    pub emission_uv_transform: Option<Affine2>,
}

impl From<Material> for Paint {
    fn from(material: Material) -> Self {
        Self { material, uv_transform: Affine2::IDENTITY, emission_uv_transform: None }
    }
}

#[derive(Default)]
pub struct Polygons {
    pub positions: Vec<DVec3>,
    /// sRGB, from 0 to 1 or to 255.
    pub colors: Vec<Option<Vec4>>,
    /// (0, 0) is the bottom left of the image.
    pub uvs: Vec<Vec2>,
    pub normals: Vec<DVec3>,
    /// Empty, or one for each position.
    pub clip_vertices: Vec<u32>,
    pub parts: Vec<Part>,
    triangle_count: u64,
    has_lines: bool,
}

impl Polygons {
    pub fn add(&mut self, part: usize, corners: &[Corner]) -> Result<()> {
        if corners.len() < 3 {
            self.skip_line();
            return Ok(());
        }
        self.triangle_count += corners.len() as u64 - 2;
        check_limit(self.triangle_count, MAX_TRIANGLES, "triangles")?;
        self.parts[part].corners.extend(corners);
        self.parts[part].sizes.push(corners.len() as u32);
        Ok(())
    }

    pub fn skip_line(&mut self) {
        self.has_lines = true;
    }

    pub fn into_model(
        mut self,
        paints: Vec<Paint>,
        images: Vec<Image>,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Model> {
        if self.triangle_count == 0 {
            let is_cloud = !self.positions.is_empty() && !self.has_lines;
            return Err(if is_cloud { ModelError::PointCloud } else { ModelError::NoTriangles });
        }
        if self.has_lines {
            warnings.insert("points and lines are skipped".into());
        }
        self.check_indices()?;
        self.make_colors_linear();
        let smooth_normals = self.complete_normals();
        let mut welder = Welder { first_at_position: vec![None; self.positions.len()] };
        let mut placer = Placer::default();
        let mut meshes = Vec::new();
        for part in self.parts.iter().filter(|part| !part.sizes.is_empty()) {
            let paint = &paints[part.material];
            let (vertices, triangles) = welder.weld(&self.triangles(part)?);
            let shape = Shape { triangles, ..self.values_at(&vertices, &smooth_normals, paint) };
            if paint.material.texture.is_some() && shape.uvs.is_empty() {
                warnings.insert(format!("mesh \"{}\" has a texture but no coordinates for it", part.name));
            }
            let mut mesh = Mesh { name: part.name.clone(), material: part.material, ..Mesh::default() };
            placer.append(&shape, DAffine3::IDENTITY, &mut mesh)?;
            meshes.push(mesh);
        }
        let materials = paints.into_iter().map(|paint| paint.material).collect();
        let mut model = Model { meshes, materials, images, ..Model::default() };
        placer.center(&mut model);
        Ok(model)
    }

    fn check_indices(&mut self) -> Result<()> {
        let check = |index: Option<u32>, count: usize, what: &str| match index {
            Some(index) if index as usize >= count => {
                Err(damaged!("a face uses {what} number {}, and there are {count}", u64::from(index) + 1))
            }
            _ => Ok(()),
        };
        for corner in self.parts.iter_mut().flat_map(|part| &mut part.corners) {
            // Some exporters write indices for lists that they leave out.
            corner.uv = corner.uv.filter(|_| !self.uvs.is_empty());
            corner.normal = corner.normal.filter(|_| !self.normals.is_empty());
            check(Some(corner.position), self.positions.len(), "vertex")?;
            check(corner.uv, self.uvs.len(), "texture coordinate")?;
            check(corner.normal, self.normals.len(), "normal")?;
        }
        Ok(())
    }

    fn make_colors_linear(&mut self) {
        self.colors.iter_mut().for_each(|color| *color = color.filter(|color| color.is_finite()));
        // No format says which range it uses, and 0 to 1 may be overshot a little.
        let is_bytes = self.colors.iter().flatten().any(|color| color.truncate().max_element() > 2.0);
        for color in self.colors.iter_mut().flatten() {
            let levels = color.truncate() / if is_bytes { 255.0 } else { 1.0 };
            *color = levels.map(linear_from_srgb).extend(color.w).clamp(Vec4::ZERO, Vec4::ONE);
        }
    }

    fn points(&self, polygon: &[Corner], points: &mut Vec<DVec3>) {
        points.clear();
        points.extend(polygon.iter().map(|corner| self.positions[corner.position as usize]));
    }

    fn triangles(&self, part: &Part) -> Result<Vec<[Corner; 3]>> {
        let (mut triangles, mut points) = (Vec::new(), Vec::new());
        for polygon in part.polygons() {
            self.points(polygon, &mut points);
            if !points.iter().all(|point| point.is_finite()) {
                return Err(ModelError::NotFinite(part.name.clone()));
            }
            triangulate(&points, |triangle| triangles.push(triangle.map(|corner| polygon[corner])))?;
        }
        Ok(triangles)
    }

    fn values_at(&self, vertices: &[Corner], smooth_normals: &[DVec3], paint: &Paint) -> Shape {
        let normal = |vertex: &Corner| {
            let own = vertex.normal.and_then(|index| self.normals[index as usize].try_normalize());
            own.unwrap_or(smooth_normals[vertex.position as usize])
        };
        let uvs = |transform: Affine2| {
            let uv = |vertex: &Corner| {
                let uv = transform.transform_point2(self.uvs[vertex.uv? as usize]);
                uv.is_finite().then(|| uv.with_y(1.0 - uv.y))
            };
            all_or_none(vertices.iter().map(uv), Vec2::ZERO)
        };
        let color = |vertex: &Corner| *self.colors.get(vertex.color as usize)?;
        Shape {
            positions: vertices.iter().map(|vertex| self.positions[vertex.position as usize]).collect(),
            normals: vertices.iter().map(normal).collect(),
            uvs: uvs(paint.uv_transform),
            emission_uvs: paint.emission_uv_transform.map(uvs).unwrap_or_default(),
            colors: all_or_none(vertices.iter().map(color), Vec4::ONE),
            clip_vertices: vertices
                .iter()
                .map_while(|vertex| self.clip_vertices.get(vertex.position as usize))
                .copied()
                .collect(),
            ..Shape::default()
        }
    }
}

fn all_or_none<T: Copy>(values: impl Iterator<Item = Option<T>> + Clone, filler: T) -> Vec<T> {
    match values.clone().flatten().next() {
        Some(_) => values.map(|value| value.unwrap_or(filler)).collect(),
        None => Vec::new(),
    }
}

/// Makes equal corners one vertex.
struct Welder {
    /// Spares most corners the hashing. All `None` between parts.
    first_at_position: Vec<Option<u32>>,
}

impl Welder {
    fn weld(&mut self, triangles: &[[Corner; 3]]) -> (Vec<Corner>, Vec<[u32; 3]>) {
        let (mut vertices, mut others) = (Vec::new(), HashMap::new());
        let mut vertex_of = |corner: Corner| {
            let next = vertices.len() as u32;
            let first = *self.first_at_position[corner.position as usize].get_or_insert(next);
            let is_first = vertices.get(first as usize).is_none_or(|&vertex| vertex == corner);
            let vertex = if is_first { first } else { *others.entry(corner).or_insert(next) };
            if vertex == next {
                vertices.push(corner);
            }
            vertex
        };
        let triangles = triangles.iter().map(|triangle| triangle.map(&mut vertex_of)).collect();
        vertices.iter().for_each(|vertex| self.first_at_position[vertex.position as usize] = None);
        (vertices, triangles)
    }
}
