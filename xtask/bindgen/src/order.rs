//! Puts a module's similar functions side by side. A near match is cheaper than a far one, so this shortens a download.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionBody, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are alike by the runs of this many opcodes that they share, since packing gives opcodes a stream.
const RUN: usize = 9;

/// A run that is in more functions than this is always at hand.
const COMMON: usize = 200;

/// How far back a run counts as at hand, in opcodes.
const WINDOW: usize = 30_000;

pub fn for_compression(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(opcodes(&body)?),
            _ => {}
        }
    }
    let order = by_likeness(&bodies);
    let mut indices: Vec<_> = (0..imported + bodies.len() as u32).collect();
    (imported..).zip(&order).for_each(|(new, old)| indices[imported as usize + old] = new);
    let mut module = Module::new();
    Reordering { order, indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// The first byte of each instruction.
fn opcodes(body: &FunctionBody) -> Result<Vec<u8>> {
    let instructions = body.get_operators_reader()?.into_iter_with_offsets();
    instructions.map(|instruction| Ok(body.as_bytes()[instruction?.1 - body.range().start])).collect()
}

/// Always takes next the function that shares most, for its size, with those just before it.
fn by_likeness(bodies: &[Vec<u8>]) -> Vec<usize> {
    let mut holders = HashMap::<&[u8], Vec<usize>>::new();
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let holders = holders.entry(run).or_default();
            holders.extend((holders.last() != Some(&function)).then_some(function));
        }
    }
    let runs: Vec<_> =
        holders.into_values().filter(|holders| (2..=COMMON).contains(&holders.len())).collect();
    let mut runs_of = vec![Vec::new(); bodies.len()];
    for (run, holders) in runs.iter().enumerate() {
        holders.iter().for_each(|&function| runs_of[function].push(run));
    }

    // Whole numbers, so that the order of the runs changes nothing.
    let (mut scores, mut at_hand) = (vec![0_i64; bodies.len()], vec![0; runs.len()]);
    let mut count = |scores: &mut [i64], function: usize, change: i64| {
        for &run in &runs_of[function] {
            let before = at_hand[run].min(1);
            at_hand[run] += change;
            let gain = (at_hand[run].min(1) - before) * (1e9 / (runs[run].len() as f64).sqrt()) as i64;
            if gain != 0 {
                runs[run].iter().for_each(|&holder| scores[holder] += gain);
            }
        }
    };
    let mut left: Vec<_> = (0..bodies.len()).collect();
    let (mut order, mut window, mut bytes) = (Vec::new(), VecDeque::new(), 0);
    while let Some(best) =
        (0..left.len()).max_by_key(|&at| scores[left[at]] / (bodies[left[at]].len() as i64 + 40))
    {
        let function = left.remove(best);
        order.push(function);
        count(&mut scores, function, 1);
        bytes += bodies[function].len();
        while let Some(oldest) = window.pop_front_if(|_| bytes > WINDOW) {
            count(&mut scores, oldest, -1);
            bytes -= bodies[oldest].len();
        }
        window.push_back(function);
    }
    order
}

struct Reordering {
    /// Of the module's own functions.
    order: Vec<usize>,
    /// The new index for each old one, imports included.
    indices: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indices[function as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&function| _ = new.function(types[function]));
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|function| self.parse_function_body(new, bodies[function].clone()))
    }
}
