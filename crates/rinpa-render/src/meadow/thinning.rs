//! Far grass that hardware draws has fewer and wider blades, the twin of `thinning.wesl`.
//!
//! It starts only where blades are slivers and have begun to merge into the field's colour, so that no single
//! blade is missed.

use rinpa_core::meadow::Meadow;

use crate::view::View;

/// The shares of a block's blades that there are meshes for.
pub(super) const SHARES: [f32; 5] = [1.0, 0.7, 0.5, 0.35, 0.25];

/// The distance beyond which blades are thinned.
pub(super) fn start(meadow: &Meadow, view: &View) -> f32 {
    const HEIGHTS_AWAY: f32 = 12.0;
    const WIDEST_IN_PIXELS: f32 = 3.0;
    const NEVER: f32 = 1e9;
    let settings = &meadow.settings;
    let merging = HEIGHTS_AWAY * settings.height[1].max(0.3) / settings.fade;
    merging.max(settings.width * view.focal / WIDEST_IN_PIXELS).min(NEVER)
}

/// The distance from which each of [`SHARES`] holds every blade that is left.
pub(super) fn distances(start: f32) -> [f32; SHARES.len()] {
    SHARES.map(|share| if share < 1.0 { start * 4.0 / 3.0 / share } else { 0.0 })
}
