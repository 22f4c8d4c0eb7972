// How far the mesh that is being drawn has slid onto its next coarser level, from 0 to 1. An entry point sets it.

var<private> morph: f32;

// What is the same in both stays exact.
fn morphed(own: vec4f, coarser: vec4f) -> vec4f {
    return own + (coarser - own) * morph;
}
