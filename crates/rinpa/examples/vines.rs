//! Grows vines on a mesh in memory, with no GPU, and saves them in that mesh's own units and place.

use std::f32::consts::TAU;

use rinpa::export::{ExportOptions, Layer, save_glb};
use rinpa::{Garden, Scene};

const SIDE: u32 = 48;

fn main() -> Result<(), rinpa::Error> {
    // A ring that stands on its edge.
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for (ring, tube) in (0..SIDE).flat_map(|ring| (0..SIDE).map(move |tube| (ring, tube))) {
        let [round, across] = [ring, tube].map(|step| step as f32 / SIDE as f32 * TAU);
        let radius = 1.0 + 0.2 * across.cos();
        positions.push([radius * round.cos(), radius * round.sin(), 0.2 * across.sin()]);
        let at = |along: u32, over: u32| (ring + along) % SIDE * SIDE + (tube + over) % SIDE;
        triangles.extend([[at(0, 0), at(1, 0), at(1, 1)], [at(0, 0), at(1, 1), at(0, 1)]]);
    }

    let scene = Scene::from_toml("vines.coverage = 0.8")?;
    let garden = Garden::grow_on(scene, &positions, &triangles)?;
    let mut options = ExportOptions::default();
    options.layers = vec![Layer::Host, Layer::Vines];
    let bytes = save_glb(&garden.world, &options, "vines.glb")?;
    println!("Wrote {bytes} bytes to vines.glb");
    Ok(())
}
