//! Cuts a renderer's module in two, so that a page which shows a preset does not fetch the code for everything else.
//!
//! The rest is some entries and all that only they call. The main module imports the entries from its script, which fetches
//! the rest when one is first called. The rest imports what it shares, with the memory and the tables, from the main module.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use walrus::passes::gc;
use walrus::{ExportItem, FunctionId, FunctionKind, GlobalKind, ImportKind, ImportedFunction};
use walrus::{Module, ModuleConfig, ValType};

/// Each is `#[inline(never)]`, or it would have no function of its own.
const ENTRIES: &[&str] = &[
    "rinpa_core::host::animation::<impl rinpa_core::host::Host>::find_clip_reach",
    "rinpa_core::host::animation::<impl rinpa_core::host::Member>::pose_at",
    "rinpa_core::host::riding::Binder::new",
    "rinpa_core::host::riding::Binder::bind",
    "rinpa_core::host::sign::anchors",
    "rinpa_core::motion::timeline::Timeline::of_keyframes",
    "rinpa_core::motion::timeline::Timeline::apply",
    "rinpa_core::motion::timeline::Timeline::mean",
    "rinpa_core::motion::track::Track::numbers_at",
    "rinpa_core::scene::keyframes::check",
    "rinpa_core::scene::keyframes::Keyframe::gather",
    "rinpa_core::vines::riders::<impl rinpa_core::vines::Vines>::riders",
    "rinpa_core::vines::strokes::apply",
    "rinpa_render::model::posing::Skin::new",
    "rinpa_render::model::posing::Skin::pose",
    "rinpa_web::plan::decoded",
    "rinpa_web::view::View::turned_camera",
];

pub struct Split {
    pub main: Vec<u8>,
    pub rest: Vec<u8>,
    /// What the main module imports the entries as, and the rest exports them as.
    pub entries: Vec<String>,
}

/// `wasm` must have its functions' names, and `script` is what it imports from.
pub fn split(wasm: &[u8], script: &str) -> Result<Split> {
    // Every copy numbers its functions alike, so an index means the same in all.
    let copy =
        || ModuleConfig::new().generate_name_section(false).generate_producers_section(false).parse(wasm);
    let without_entries = || {
        let mut main = copy()?;
        for entry in entries(&main)? {
            import_function(&mut main, entry, script, &entry_name(entry));
        }
        anyhow::Ok(main)
    };
    let mut kept = without_entries()?;
    gc::run(&mut kept);
    let kept: HashSet<_> = kept.funcs.iter().map(|function| function.id().index()).collect();

    let mut rest = copy()?;
    let entries = entries(&rest)?;
    cut_down(&mut rest, &entries, &kept);
    let shared: HashSet<_> = rest.imports.iter().map(|import| import.name.clone()).collect();
    let mut main = without_entries()?;
    for (name, item) in items(&main).into_iter().filter(|(name, _)| shared.contains(name)) {
        main.exports.add(&name, item);
    }
    gc::run(&mut main);
    let entries = entries.into_iter().map(entry_name).collect();
    Ok(Split { main: main.emit_wasm(), rest: rest.emit_wasm(), entries })
}

/// A generic one is there once for each type.
fn entries(module: &Module) -> Result<Vec<FunctionId>> {
    let mut found = Vec::new();
    for path in ENTRIES {
        let is_it = |name: &str| name.rsplit_once("::h").is_some_and(|(own, _hash)| own == *path);
        let before = found.len();
        for function in module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_it)) {
            let (params, results) = module.types.params_results(function.ty());
            let has_vectors = params.iter().chain(results).any(|&kind| kind == ValType::V128);
            ensure!(!has_vectors, "a script cannot pass on `{path}`'s vectors");
            found.push(function.id());
        }
        found.get(before).with_context(|| format!("`{path}` has been renamed or inlined"))?;
    }
    Ok(found)
}

fn entry_name(function: FunctionId) -> String {
    format!("e{}", function.index())
}

/// All that modules can share, by the names that they share it under.
fn items(module: &Module) -> Vec<(String, ExportItem)> {
    let functions = module.funcs.iter().map(|own| (own.id().index().to_string(), own.id().into()));
    let memories = module.memories.iter().map(|own| (format!("m{}", own.id().index()), own.id().into()));
    let tables = module.tables.iter().map(|own| (format!("t{}", own.id().index()), own.id().into()));
    let globals = module.globals.iter().map(|own| (format!("g{}", own.id().index()), own.id().into()));
    functions.chain(memories).chain(tables).chain(globals).collect()
}

/// Leaves only these entries, and what they call that the main module has not `kept`.
fn cut_down(module: &mut Module, entries: &[FunctionId], kept: &HashSet<usize>) {
    const MAIN: &str = "main";
    (module.start, module.exports, module.imports) = Default::default();
    (module.data, module.elements) = Default::default();
    for (name, item) in items(module) {
        match item {
            ExportItem::Function(id) if entries.contains(&id) => _ = module.exports.add(&entry_name(id), id),
            ExportItem::Function(id) => {
                if kept.contains(&id.index()) || matches!(module.funcs.get(id).kind, FunctionKind::Import(_))
                {
                    import_function(module, id, MAIN, &name);
                }
            }
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                memory.data_segments.clear();
                memory.import = Some(module.imports.add(MAIN, &name, id));
            }
            ExportItem::Table(id) => {
                let table = module.tables.get_mut(id);
                table.elem_segments.clear();
                table.import = Some(module.imports.add(MAIN, &name, id));
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind = GlobalKind::Import(module.imports.add(MAIN, &name, id));
            }
            ExportItem::Tag(_) => unreachable!("`items` lists none"),
        }
    }
    gc::run(module);
}

fn import_function(module: &mut Module, id: FunctionId, from: &str, name: &str) {
    let import = module.imports.add(from, name, ImportKind::Function(id));
    let function = module.funcs.get_mut(id);
    function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
}
