//! In this repository's development builds, presets and palettes are read from their files at run time.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=RINPA_LIVE_SOURCES");
    println!("cargo::rustc-check-cfg=cfg(live_sources)");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|set| set == value);
    if is("RINPA_LIVE_SOURCES", "1") && is("PROFILE", "debug") && !is("CARGO_CFG_TARGET_FAMILY", "wasm") {
        println!("cargo::rustc-cfg=live_sources");
    }
}
