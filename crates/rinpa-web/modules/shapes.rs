//! Makes words and logos solid. Requests come as JSON.

mod reading;

use rinpa_core::model::Image;
use rinpa_core::{LogoRequest, TextRequest};
use rinpa_io::shapes::{self, Font, Style};
use wasm_bindgen::prelude::*;

use self::reading::Read;

#[wasm_bindgen]
pub fn read_svg(request: &str, bytes: &[u8]) -> Result<Read, JsError> {
    let request: LogoRequest = serde_json::from_str(request)?;
    let loaded = shapes::read_svg(bytes, &request.extrusion, request.keep_all, None)?;
    Read::new(&loaded.model, loaded.warnings)
}

/// For a bitmap that the browser has decoded.
#[wasm_bindgen]
pub fn trace_logo(request: &str, width: u32, height: u32, rgba: Vec<u8>) -> Result<Read, JsError> {
    let request: LogoRequest = serde_json::from_str(request)?;
    let loaded = shapes::read_pixels(Image { width, height, rgba }, &request.extrusion, request.keep_all)?;
    Read::new(&loaded.model, loaded.warnings)
}

#[wasm_bindgen]
pub fn read_text(request: &str, font: Vec<u8>) -> Result<Read, JsError> {
    let request: TextRequest = serde_json::from_str(request)?;
    let loaded = shapes::read_text(&request, &Font::read(font, Style::of(&request))?, None)?;
    Read::new(&loaded.model, loaded.warnings)
}

/// For words that the browser has drawn, in a font that a page cannot read.
#[wasm_bindgen]
pub fn trace_text(request: &str, width: usize, rgba: &[u8]) -> Result<Read, JsError> {
    let coverage: Vec<_> = rgba.iter().skip(3).step_by(4).copied().collect();
    let extrusion = serde_json::from_str::<TextRequest>(request)?.extrusion;
    Read::new(&shapes::read_coverage(&coverage, width, &extrusion)?, Vec::new())
}
