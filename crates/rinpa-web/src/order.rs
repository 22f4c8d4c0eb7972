//! `FrameOrder` of `web/src/protocol.ts`, read where it lies.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Order;
    #[wasm_bindgen(method, getter)]
    pub fn width(order: &Order) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn height(order: &Order) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn time(order: &Order) -> f64;
    #[wasm_bindgen(method, getter, js_name = hasJumped)]
    pub fn has_jumped(order: &Order) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn growth(order: &Order) -> Option<f32>;
    #[wasm_bindgen(method, getter, js_name = keyTime)]
    pub fn key_time(order: &Order) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    pub fn interval(order: &Order) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = keptRate)]
    pub fn kept_rate(order: &Order) -> f64;
    #[wasm_bindgen(method, getter, js_name = isTimed)]
    pub fn is_timed(order: &Order) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn pointer(order: &Order) -> Option<Vec<f32>>;
}
