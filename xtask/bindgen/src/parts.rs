//! What goes into each part of the WebGPU renderer that is fetched on demand. `web/tests/pictures.test.js` checks which parts
//! each preset fetches.
//!
//! A path takes every function whose name holds it, with all that only those call. A function that the compiler would copy into
//! its caller must be marked `#[inline(never)]`, or it has no name to be found by.

pub struct Part {
    pub name: &'static str,
    pub paths: &'static [&'static str],
}

pub const PARTS: [Part; 2] = [Part { name: "land", paths: LAND }, Part { name: "rest", paths: REST }];

/// All that a pond alone does without.
const LAND: &[&str] = &[
    "rinpa_core::composition::",
    "rinpa_core::flowers::",
    "rinpa_core::ground::clearing::Clearing::new",
    "rinpa_core::host::",
    "rinpa_core::moss::",
    "rinpa_core::plant::",
    "rinpa_core::scenery::",
    "rinpa_core::vines::",
    "rinpa_core::world::props::plant",
    "rinpa_render::meadow::",
    "rinpa_render::model::",
    "rinpa_render::plant::",
];

/// What no preset runs.
const REST: &[&str] = &[
    // Keyframes, loops and playing hosts.
    "Host>::find_clip_reach",
    "Member>::pose_at",
    "rinpa_core::host::riding::",
    "rinpa_core::motion::timeline::Timeline::apply",
    "rinpa_core::motion::timeline::Timeline::mean",
    "rinpa_core::motion::timeline::Timeline::of_keyframes",
    "rinpa_core::motion::track::",
    "rinpa_core::pond::koi::circuit::",
    "rinpa_core::scene::keyframes::Keyframe::gather",
    "rinpa_core::scene::keyframes::check",
    "rinpa_core::vines::riders::",
    "rinpa_render::model::posing::Skin::",
    // The user's own models, words, maps, strokes and colours.
    "rinpa_core::ground::Ground::on_terrain",
    "rinpa_core::ground::float_map::FloatMap::of_image",
    "rinpa_core::host::sign::anchors",
    "rinpa_core::model::alpha::bisect",
    "rinpa_core::model::silhouette::",
    "rinpa_core::model::Model as core::clone::Clone",
    "rinpa_core::palette::brand::",
    "rinpa_core::plant::bed::Bed::extremities",
    "rinpa_core::plant::model::",
    "rinpa_core::pond::outline::is_simple",
    "rinpa_core::pond::shore::Shore::keep_beside",
    "rinpa_core::props::model::",
    "rinpa_core::vines::spray::Spray::",
    "rinpa_core::vines::spray::plan",
    "rinpa_core::vines::stroke_path::",
    "rinpa_core::vines::strokes::apply",
    "rinpa_core::world::props::models",
    "rinpa_core::world::props::place",
    "rinpa_core::world::source::Source<E>::map",
    "rinpa_core::world::source::Source<E>::model",
    "rinpa_render::model::texture::halved",
    "rinpa_web::plan::decoded",
    "rinpa_web::view::View::turned_camera",
    // Sections that few scenes have.
    "ContourSettings>::deserialize",
    "OutlineSettings>::deserialize",
    "ToonSettings>::deserialize",
    "WashSettings>::deserialize",
    "land::Area>::deserialize",
    // Errors, and what only their messages need.
    "::Debug>::fmt",
    "float_to_decimal_common_exact",
    "float_to_exponential",
    "::strategy::dragon::",
    "EscapeDebug",
    "escape_debug",
    "rinpa_core::scene::error::",
    "rinpa_core::scene::layer::syntax_fault",
    "rinpa_core::scene::validate::describe",
    "serde_json::error::",
    "serde_json::read::SliceRead::position_of_index",
    "slice_error_fail",
    "strsim::",
    // Rare cases in libraries.
    "decode_ml_",
    "median_of_medians",
    "rem_pio2_large",
    "serde_json::raw::",
    "::path::Components",
    "::path::Display",
    "from_utf8_lossy",
    "linear_mul_reduction",
    "u128_div_rem",
];

/// These are named above, but every scene runs them.
pub const ALWAYS: &[&str] = &[
    "::precompile",
    "Nursery::key",
    "Nursery::wanted",
    "plant::herbarium::",
    "Scene>::host_",
    "Wanted::center",
    "scenery::flat_pond",
    "core::ptr::drop_in_place",
];
