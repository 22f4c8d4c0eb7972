// Far grass that hardware draws has fewer and wider blades. Those that go narrow to nothing first, so none pops.

import package::meadow::blade::Blade;
import package::shared::camera::toward_eye;
import package::shared::globals::globals;

// The last of `SHARES` in `thinning.rs`.
const LEAST_SHARE: f32 = 0.25;

// What a blade's width is multiplied by. `rank` is its place in its block, from 0 to 1.
fn thinned_width(blade: Blade, rank: f32) -> f32 {
    // Blades past `cut` are gone, and the last quarter before it are narrowing.
    let cut = max(4.0 / 3.0 * min(globals.grass.thinned_beyond / length(toward_eye(blade.root)), 1.0), LEAST_SHARE);
    let excess = max(cut - 1.0, 0.0);
    let mean = 0.875 * cut - 2.0 * excess * excess / cut;
    return select(saturate(4.0 * (cut - rank) / cut) / mean, 1.0, blade.is_stray);
}
