//! Every shader validates, the basic tier's fit WebGL2, and their structs agree with Rust's.

use std::sync::LazyLock;

use naga::back::glsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::canvas::finish::Cloth;
use crate::canvas::mount::Overlay;
use crate::gpu::shaders::{all, source};
use crate::ground::wash::Wash;
use crate::meadow::{Block, Grass, raster::Raster};
use crate::model::surface::Surface;
use crate::moss::MossPaint;
use crate::plant::{Bed, materials::Materials};
use crate::pond::style::Pond;
use crate::scenery::SceneryPaint;
use crate::shadow::{ShadowMap, Shadows};
use crate::shared::air::{Banks, Sky};
use crate::shared::uniforms::{Globals, HostMotion, Lattice, Look, Terrain, Wind};
use crate::weather::{Air, Weather};

#[path = "../../build/minify.rs"]
mod minify;

pub static ALL: LazyLock<Vec<(&str, String)>> =
    LazyLock::new(|| all().map(|(name, source)| (name, source.into())).collect());

const COMPUTE_TIER: [&str; 2] = ["meadow::raster", "meadow::resolve"];

pub(crate) struct StructLayout {
    pub name: &'static str,
    pub size: usize,
    pub fields: &'static [(&'static str, usize)],
}

const TWINS: &[StructLayout] = &[
    Air::LAYOUT,
    HostMotion::LAYOUT,
    Weather::LAYOUT,
    Banks::LAYOUT,
    MossPaint::LAYOUT,
    Overlay::LAYOUT,
    SceneryPaint::LAYOUT,
    Sky::LAYOUT,
    Bed::LAYOUT,
    Block::LAYOUT,
    Cloth::LAYOUT,
    Globals::LAYOUT,
    Grass::LAYOUT,
    Lattice::LAYOUT,
    Look::LAYOUT,
    Materials::LAYOUT,
    Pond::LAYOUT,
    Raster::LAYOUT,
    ShadowMap::LAYOUT,
    Shadows::LAYOUT,
    Surface::LAYOUT,
    Terrain::LAYOUT,
    Wash::LAYOUT,
    Wind::LAYOUT,
];

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

fn validate(source: &str) -> (naga::Module, ModuleInfo) {
    let module = parse(source);
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
    (module, info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source))))
}

fn export_to_webgl(source: &str) -> Result<(), glsl::Error> {
    let (module, info) = validate(source);
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    // Only the compute tier writes a sample mask.
    for entry in module.entry_points.iter().filter(|entry| !entry.name.ends_with("_sampled")) {
        let pipeline = glsl::PipelineOptions {
            shader_stage: entry.stage,
            entry_point: entry.name.clone(),
            multiview: None,
        };
        glsl::Writer::new(&mut String::new(), &module, &info, &options, &pipeline, Default::default())?
            .write()?;
    }
    Ok(())
}

#[test]
fn shaders_validate_and_only_the_compute_tiers_exceed_webgl2() {
    for (name, source) in ALL.iter() {
        let exported = export_to_webgl(source);
        assert_eq!(exported.is_err(), COMPUTE_TIER.contains(name), "{name}: {exported:?}");
    }
}

#[test]
fn shaders_minified_for_the_web_validate_and_keep_their_entry_points() {
    let entry_points = |source: &str| -> Vec<_> {
        let (module, _) = validate(source);
        module.entry_points.into_iter().map(|entry| entry.name).collect()
    };
    let sources: Vec<_> = ALL.iter().map(|(_, source)| source.replace('\n', "\n\n")).collect();
    for (source, short) in sources.iter().zip(minify::minified(&sources)) {
        assert!(short.len() < source.len());
        assert_eq!(entry_points(&short), entry_points(source));
    }
}

/// naga writes these with `mix`, which GLSL ES 3.00 has only for floats. Drivers mostly let it pass, and browsers do not.
fn selects_integer_lanes(source: &str) -> bool {
    let (module, info) = validate(source);
    let helpers = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    helpers.chain(entries).any(|(function, info)| {
        let type_of = |handle: naga::Handle<naga::Expression>| info[handle].ty.inner_with(&module.types);
        function.expressions.iter().any(|(_, expression)| {
            matches!(*expression, naga::Expression::Select { condition, accept, .. }
                if matches!(type_of(condition), naga::TypeInner::Vector { .. })
                    && type_of(accept).scalar_kind() != Some(naga::ScalarKind::Float))
        })
    })
}

#[test]
fn no_shader_selects_integers_by_a_vector() {
    assert!(selects_integer_lanes("fn pick(a: vec2u, b: vec2u) -> vec2u { return select(a, b, a < b); }"));
    for (name, source) in ALL.iter() {
        assert!(!selects_integer_lanes(source), "{name}");
    }
}

fn agrees(module: &naga::Module, twin: &StructLayout) -> Option<bool> {
    let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(twin.name))?;
    let naga::TypeInner::Struct { members, span } = &found.inner else { return Some(false) };
    let in_shader = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize));
    let in_rust = twin.fields.iter().copied().filter(|(name, _)| !name.starts_with('_'));
    Some(*span as usize == twin.size && in_shader.eq(in_rust))
}

#[test]
fn structs_have_the_offsets_of_their_rust_twins() {
    let modules: Vec<_> = ALL.iter().map(|(_, source)| parse(source)).collect();
    for twin in TWINS {
        let verdicts: Vec<_> = modules.iter().filter_map(|module| agrees(module, twin)).collect();
        assert!(!verdicts.is_empty() && !verdicts.contains(&false), "{}: {verdicts:?}", twin.name);
    }
    let shifted = parse(&source("meadow::draw").replace("mist_density: f32", "mist_density: vec2f"));
    assert_eq!(agrees(&shifted, &Look::LAYOUT), Some(false));
}

#[test]
fn every_uniform_struct_has_a_twin() {
    fn check(module: &naga::Module, ty: naga::Handle<naga::Type>) {
        if let naga::TypeInner::Struct { members, .. } = &module.types[ty].inner {
            let name = module.types[ty].name.as_deref().unwrap();
            assert!(TWINS.iter().any(|twin| twin.name == name), "{name} is not compared");
            members.iter().for_each(|member| check(module, member.ty));
        }
    }
    for module in ALL.iter().map(|(_, source)| parse(source)) {
        let uniforms =
            module.global_variables.iter().filter(|(_, global)| global.space == naga::AddressSpace::Uniform);
        uniforms.for_each(|(_, global)| check(&module, global.ty));
    }
}
