//! Works round a leak in the software Vulkan driver of Mesa 22.3, which Debian 12 has, and of its neighbours.
//!
//! That driver folds into a shader the uniforms that its branches test. If this halves the shader, as choosing
//! the wind's mode or level ground does, it compiles the shader again for every draw and frees none of them.
//! So there, every condition is compared with a value that the driver cannot work out.

use std::borrow::Cow;

/// It is true, after one turn of a loop that cannot be unrolled.
const UNKNOWN: &str = "var<private> opaque_true: bool;
fn set_opaque_true() { var root = 1.5; while root > 1.3 { root = sqrt(root); } opaque_true = root < 1.3; }
";

/// `source` has one declaration on each line.
pub(super) fn suited<'a>(device: &wgpu::Device, source: &'a str) -> Cow<'a, str> {
    if cfg!(target_family = "wasm") || !is_affected(&device.adapter_info()) {
        return source.into();
    }
    let mut changed = String::new();
    for line in source.lines() {
        let is_entry = ["@vertex", "@fragment", "@compute"].iter().any(|stage| line.contains(stage));
        let line = if is_entry { line.replacen('{', "{ set_opaque_true();", 1) } else { line.into() };
        for (index, part) in line.split(" if ").enumerate() {
            match index {
                0 => changed += part,
                _ => changed.extend([" if opaque_true == (", &part.replacen('{', ") {", 1)]),
            }
        }
        changed.push('\n');
    }
    (changed + UNKNOWN).into()
}

fn is_affected(adapter: &wgpu::AdapterInfo) -> bool {
    adapter.backend == wgpu::Backend::Vulkan
        && adapter.driver == "llvmpipe"
        && ["Mesa 22.2.", "Mesa 22.3.", "Mesa 23.0."]
            .iter()
            .any(|version| adapter.driver_info.starts_with(version))
}
