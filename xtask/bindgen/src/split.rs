//! Cuts a module into [parts](crate::parts), so that a page fetches only the code that its scene runs.
//!
//! A function goes to the first part that calls it, or to a later one that names it. Parts import the main module's memory and
//! tables, and each other's functions. `web/src/worker/parts.ts` fetches one when another first calls into it.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};
use walrus::ir::{Visitor, dfs_in_order};
use walrus::passes::gc;
use walrus::{ElementItems, ExportItem, Function, FunctionId, FunctionKind, GlobalKind, ImportKind};
use walrus::{ImportedFunction, Module, ModuleConfig, ValType};

use crate::parts::{ALWAYS, PARTS};
use crate::path_of;

/// A function of no more instructions than this is copied into each part that calls it, where a browser can inline it.
const SMALL: u64 = 24;

/// What the main module is imported as.
const MAIN: &str = "main";

/// The main module, and then each of [`PARTS`]. `wasm` must have its functions' names.
pub fn split(wasm: &[u8]) -> Result<Vec<Vec<u8>>> {
    // Every copy numbers its functions alike, so an index means the same in all.
    let copy =
        || ModuleConfig::new().generate_name_section(false).generate_producers_section(false).parse(wasm);
    let homes = Homes::of(&copy()?)?;
    let mut modules = Vec::new();
    for part in 0..=PARTS.len() {
        let mut module = copy()?;
        cut_down(&mut module, part, &homes);
        modules.push(module.emit_wasm());
    }
    Ok(modules)
}

/// Functions are known by their indices, and parts by their places in what [`split`] gives.
struct Homes {
    /// A function that is copied has none.
    parts: HashMap<usize, usize>,
    /// Those that another part calls.
    exported: BTreeSet<usize>,
}

impl Homes {
    fn of(module: &Module) -> Result<Self> {
        for path in PARTS.iter().flat_map(|part| part.paths) {
            let is_there = module.funcs.iter().any(|function| path_of(function).contains(path));
            ensure!(is_there, "`{path}` has been renamed, or needs `#[inline(never)]`");
        }
        let (mut parts, mut exported) = (HashMap::new(), BTreeSet::new());
        let mut waiting = vec![Vec::new(); PARTS.len() + 1];
        waiting[0] = roots(module);
        for part in 0..waiting.len() {
            let mut seen = BTreeSet::new();
            while let Some(id) = waiting[part].pop() {
                let function = module.funcs.get(id);
                if !seen.insert(id) {
                    continue;
                }
                let home = match function.kind {
                    FunctionKind::Import(_) => 0,
                    _ if is_copied(module, function) => part,
                    _ => *parts.entry(id.index()).or_insert_with(|| part.max(named_part(function))),
                };
                if home == part {
                    waiting[part].extend(callees(function));
                } else {
                    parts.insert(id.index(), home);
                    exported.insert(id.index());
                    waiting[home].push(id);
                }
            }
        }
        Ok(Self { parts, exported })
    }
}

fn named_part(function: &Function) -> usize {
    let names_it = |paths: &[&str]| paths.iter().any(|path| path_of(function).contains(path));
    PARTS.iter().rposition(|part| names_it(part.paths) && !names_it(ALWAYS)).map_or(0, |index| index + 1)
}

/// A script stands in for a part until it has come, and cannot pass on a vector.
fn is_copied(module: &Module, function: &Function) -> bool {
    let (params, results) = module.types.params_results(function.ty());
    let is_small = matches!(&function.kind, FunctionKind::Local(own) if own.size() <= SMALL);
    is_small || params.iter().chain(results).any(|&kind| kind == ValType::V128)
}

/// What a script or a pointer can call.
fn roots(module: &Module) -> Vec<FunctionId> {
    let mut roots = Vec::from_iter(module.start);
    for export in module.exports.iter() {
        if let ExportItem::Function(id) = export.item {
            roots.push(id);
        }
    }
    for element in module.elements.iter() {
        if let ElementItems::Functions(ids) = &element.items {
            roots.extend(ids);
        }
    }
    roots
}

fn callees(function: &Function) -> Vec<FunctionId> {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.push(*id);
        }
    }
    let mut callees = Callees(Vec::new());
    if let FunctionKind::Local(own) = &function.kind {
        dfs_in_order(&mut callees, own, own.entry_block());
    }
    callees.0
}

/// Leaves only one part's own.
fn cut_down(module: &mut Module, part: usize, homes: &Homes) {
    if part > 0 {
        (module.start, module.exports, module.imports) = Default::default();
        (module.data, module.elements) = Default::default();
    }
    for id in module.funcs.iter().map(Function::id).collect::<Vec<_>>() {
        let name = homes.exported.range(..id.index()).count().to_string();
        match homes.parts.get(&id.index()) {
            Some(&home) if home != part => {
                let from = home.checked_sub(1).map_or(MAIN, |index| PARTS[index].name);
                let import = module.imports.add(from, &name, ImportKind::Function(id));
                let function = module.funcs.get_mut(id);
                function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
            }
            Some(_) if homes.exported.contains(&id.index()) => _ = module.exports.add(&name, id),
            _ => {}
        }
    }
    for (name, item) in state(module) {
        match item {
            _ if part == 0 => _ = module.exports.add(&name, item),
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
            ExportItem::Function(_) | ExportItem::Tag(_) => unreachable!("`state` lists none"),
        }
    }
    gc::run(module);
}

/// What all parts share, by the names that they share it under.
fn state(module: &Module) -> Vec<(String, ExportItem)> {
    let memories = module.memories.iter().map(|own| (format!("m{}", own.id().index()), own.id().into()));
    let tables = module.tables.iter().map(|own| (format!("t{}", own.id().index()), own.id().into()));
    let globals = module.globals.iter().map(|own| (format!("g{}", own.id().index()), own.id().into()));
    memories.chain(tables).chain(globals).collect()
}
