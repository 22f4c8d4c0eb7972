//! The library, through its public names alone.

mod cameras;
mod changes;
mod exported_colors;
mod manual;
mod memory;
mod own_pass;
mod paintings;
mod terrain;

use std::sync::LazyLock;

use rinpa::{Frame, Garden, Gpu, Image, Offscreen, Scene};

const SIZE: [u32; 2] = [192, 128];

/// With no cloth or mist, a colour on the screen is the one that was painted.
const PLAIN: &str = "look = { mist = 0, weave.enabled = false }\n";

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new(&Default::default()).unwrap());

fn scene(text: &str) -> Scene {
    Scene::from_toml(&[PLAIN, text].concat()).unwrap_or_else(|error| panic!("{error}"))
}

fn draw(garden: &Garden, change: impl FnOnce(&mut Frame)) -> Image {
    let mut frame = Frame::new(&garden.world, 1.0, SIZE);
    change(&mut frame);
    Offscreen::new(&GPU, &garden.world).unwrap().render_frame(&frame).unwrap()
}

fn pixels(image: &Image) -> &[[u8; 4]] {
    image.rgba.as_chunks().0
}

/// The share of pixels that differ plainly.
fn unlike(one: &[[u8; 4]], other: &[[u8; 4]]) -> f32 {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|channel| a[channel].abs_diff(b[channel]) > 24);
    one.iter().zip(other).filter(differs).count() as f32 / one.len() as f32
}
