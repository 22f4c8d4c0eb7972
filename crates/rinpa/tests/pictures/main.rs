//! Small reference pictures, on both tiers. `cargo xtask snapshots` rewrites them; look before committing.

use std::path::Path;

use image::imageops::{FilterType, crop_imm, resize};
use image::{Rgb, RgbImage};
use rinpa::{Garden, Gpu, GpuOptions, Offscreen, Tier};

const SIZE: [u32; 2] = [384, 216];

/// Drivers place samples and round differently, so pictures are compared in squares of this many pixels.
const SQUARE: u32 = 4;

/// No square's colour may be off by more, in levels of 255.
const TOLERANCE: u8 = 10;

/// A name, a preset, settings, and one more setting that loses something small and must be noticed.
const CASES: &[(&str, &str, &[&str], &str)] = &[
    ("meadow", "meadow", &["meadow.blades=150000", "meadow.width=0.035"], "meadow.strays=0"),
    (
        "flowers",
        "still",
        &[
            "host.enabled=false",
            "flowers.count=12",
            "flowers.life.stagger=0.4",
            "camera={ position = [0, 1.1, 1.5], target = [0, 0.25, 0] }",
        ],
        "flowers.count=11",
    ),
    ("pond", "pond", &[], "pond.lotuses=0"),
    (
        "pond-side",
        "pond",
        &["pond.style=toon", "look.palette=night", "camera={ position = [0, 2.2, 5], fov = 50 }"],
        "pond.koi=8",
    ),
    ("garden", "garden", &["meadow.blades=200000", "meadow.width=0.035"], "pond.koi=3"),
    (
        "stream",
        "stream",
        &["sky={ wash = 0.6, ridges = 2, moon = [0.6, 0.2], clouds = 0.3 }"],
        "composition.rocks=1",
    ),
    ("pines", "pines", &["host.model=lantern", "mount.border=0.04"], "look.mist_banks=0.7"),
    ("still", "still", &[], "vines.flowers=0"),
    (
        "gold",
        "still",
        &["look.palette=gold", "host={ model = 'tree' }", "flowers.count=60"],
        "look.wash.strength=0",
    ),
    (
        "host",
        "meadow",
        &[
            "props=[]",
            "meadow.enabled=false",
            "host={ model = 'tree', size = 3.5 }",
            "camera.target=[0, 1.2, 0]",
        ],
        "sun.shadows=false",
    ),
];

/// A name, a preset, a corner within its 1920 x 1080 picture, and a setting that changes only fine lines.
const CROPS: &[(&str, &str, [u32; 2], &str)] = &[
    ("crop-ink", "still", [580, 300], "look.outline.width=1"),
    ("crop-petals", "still", [260, 320], "flowers.stem_ink=#5a7578"),
    ("crop-shadow", "still", [1400, 800], "look.contour.strength=0"),
    ("crop-koi", "pond", [720, 420], "pond.foam_color=#295c6b"),
];

/// The share of a crop's pixels that may be off by more than [`CROP_LEVELS`].
const CROP_TOLERANCE: f32 = 0.002;
const CROP_LEVELS: u8 = 24;

fn rgb(picture: rinpa::Image) -> RgbImage {
    let picture = image::RgbaImage::from_raw(picture.width, picture.height, picture.rgba).unwrap();
    image::DynamicImage::from(picture).into_rgb8()
}

fn draw(gpu: &Gpu, preset: &str, settings: &[&str]) -> RgbImage {
    let garden = Garden::open(preset, settings).unwrap();
    rgb(as_live(gpu, &garden).render(1.0, SIZE).unwrap())
}

/// With a live view's samples, which is what most people see.
fn as_live(gpu: &Gpu, garden: &Garden) -> Offscreen {
    let mut offscreen = Offscreen::new(gpu, &garden.world).unwrap();
    offscreen.set_samples(4);
    offscreen
}

fn gpu_for(tier: Tier) -> Gpu {
    let mut options = GpuOptions::default();
    options.tier = Some(tier);
    Gpu::new(&options).unwrap()
}

/// It leaves the picture in `target/tmp`, to be looked at.
fn reference_for(picture: &RgbImage, name: &str, tier: Tier) -> RgbImage {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if tier == Tier::Basic && std::env::var_os("RINPA_UPDATE_PICTURES").is_some() {
        picture.save(&path).unwrap();
    }
    picture.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{tier}.png"))).unwrap();
    image::open(&path).unwrap().into_rgb8()
}

fn worst_difference(a: &RgbImage, b: &RgbImage) -> u8 {
    let [a, b] =
        [a, b].map(|picture| resize(picture, SIZE[0] / SQUARE, SIZE[1] / SQUARE, FilterType::Triangle));
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn pictures_match_their_references_and_a_small_loss_is_noticed() {
    for tier in [Tier::Basic, Tier::Compute] {
        let gpu = gpu_for(tier);
        for &(name, preset, settings, loss) in CASES {
            let picture = draw(&gpu, preset, settings);
            let reference = reference_for(&picture, name, tier);
            let off = worst_difference(&picture, &reference);
            assert!(off <= TOLERANCE, "target/tmp/{name}-{tier}.png is off by {off}");
            let lacking = draw(&gpu, preset, &[settings, &[loss]].concat());
            assert!(worst_difference(&lacking, &reference) > TOLERANCE, "{name} does not notice {loss}");
        }
    }
}

fn share_off(a: &RgbImage, b: &RgbImage) -> f32 {
    let is_off =
        |(a, b): &(&Rgb<u8>, &Rgb<u8>)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > CROP_LEVELS);
    a.pixels().zip(b.pixels()).filter(is_off).count() as f32 / a.pixels().len() as f32
}

#[test]
fn crops_at_full_resolution_match_and_a_changed_line_is_noticed() {
    for tier in [Tier::Basic, Tier::Compute] {
        let gpu = gpu_for(tier);
        for crops in CROPS.chunk_by(|one, next| one.1 == next.1) {
            let garden = Garden::open(crops[0].1, &[]).unwrap();
            let mut offscreen = as_live(&gpu, &garden);
            let mut draw = |garden: &Garden| {
                offscreen.set_world(&garden.world).unwrap();
                rgb(offscreen.render(1.0, [1920, 1080]).unwrap())
            };
            let whole = draw(&garden);
            for &(name, _, [x, y], change) in crops {
                let crop = |whole: &RgbImage| crop_imm(whole, x, y, 256, 192).to_image();
                let picture = crop(&whole);
                let reference = reference_for(&picture, name, tier);
                let off = share_off(&picture, &reference);
                assert!(off <= CROP_TOLERANCE, "{off} of target/tmp/{name}-{tier}.png is off");
                let mut changed = garden.clone();
                changed.set(&[change]).unwrap();
                let off = share_off(&crop(&draw(&changed)), &reference);
                assert!(off > CROP_TOLERANCE, "{name} does not notice {change}");
            }
        }
    }
}
