//! Replaces calls of libm's square roots with wasm's own instruction, which stable Rust does not let libm use.
//!
//! Both round correctly, so a seed grows the same garden. In software they took a quarter of the time to grow one.

use std::collections::HashMap;

use walrus::ir::{Instr, InstrLocId, UnaryOp, Unop, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};

const INSTRUCTIONS: [(&str, UnaryOp); 2] =
    [("libm::math::sqrt::sqrtf", UnaryOp::F32Sqrt), ("libm::math::sqrt::sqrt", UnaryOp::F64Sqrt)];

pub fn use_instructions(module: &mut Module) {
    let instruction = |function| {
        let (_, op) = INSTRUCTIONS.iter().find(|(path, _)| *path == crate::path_of(function))?;
        Some((function.id(), *op))
    };
    let mut calls = Calls(module.funcs.iter().filter_map(instruction).collect());
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut calls, function, function.entry_block());
    }
    walrus::passes::gc::run(module);
}

struct Calls(HashMap<FunctionId, UnaryOp>);

impl VisitorMut for Calls {
    fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
        if let Instr::Call(call) = instruction
            && let Some(&op) = self.0.get(&call.func)
        {
            *instruction = Unop { op }.into();
        }
    }
}
