//! A picture in ten lines.

use rinpa::{Garden, Gpu, Offscreen};

fn main() -> Result<(), rinpa::Error> {
    let garden = Garden::open("garden", &["look.palette=gold", "seed=5"])?;
    let gpu = Gpu::new(&Default::default())?;
    let picture = Offscreen::new(&gpu, &garden.world)?.render(12.0, [1280, 720])?;
    rinpa::save_png(&picture, "picture.png")
}
