//! Two jobs that need large tables. A page uses its browser's, and saves 18 kB of download.

pub(crate) fn lowercase(text: &str) -> String {
    cfg_select! {
        all(target_family = "wasm", target_os = "unknown") => js_sys::JsString::from(text).to_lower_case().into(),
        _ => text.to_lowercase(),
    }
}

/// For a number as TOML or Rust writes it. What is not finite may come out as NaN.
pub(crate) fn parse_float(text: &str) -> f64 {
    cfg_select! {
        all(target_family = "wasm", target_os = "unknown") => js_sys::parse_float(text),
        _ => text.parse().unwrap_or(f64::NAN),
    }
}
