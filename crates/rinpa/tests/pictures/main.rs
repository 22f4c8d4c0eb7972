//! Small reference pictures, on both tiers. `cargo xtask snapshots` rewrites them; look before committing.

use std::path::Path;

use image::RgbImage;
use image::imageops::{FilterType, resize};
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
    ("garden", "garden", &["meadow.blades=200000", "meadow.width=0.035"], "pond.reeds=0.2"),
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

fn draw(gpu: &Gpu, preset: &str, settings: &[&str]) -> RgbImage {
    let garden = Garden::open(preset, settings).unwrap();
    let picture = Offscreen::new(gpu, &garden.world).unwrap().render(1.0, SIZE).unwrap();
    image::DynamicImage::from(image::RgbaImage::from_raw(SIZE[0], SIZE[1], picture.rgba).unwrap()).into_rgb8()
}

fn worst_difference(a: &RgbImage, b: &RgbImage) -> u8 {
    let [a, b] =
        [a, b].map(|picture| resize(picture, SIZE[0] / SQUARE, SIZE[1] / SQUARE, FilterType::Triangle));
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn pictures_match_their_references_and_a_small_loss_is_noticed() {
    for tier in [Tier::Basic, Tier::Compute] {
        let mut options = GpuOptions::default();
        options.tier = Some(tier);
        let gpu = Gpu::new(&options).unwrap();
        for &(name, preset, settings, loss) in CASES {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
            let picture = draw(&gpu, preset, settings);
            if tier == Tier::Basic && std::env::var_os("RINPA_UPDATE_PICTURES").is_some() {
                picture.save(&path).unwrap();
            }
            let reference = image::open(&path).unwrap().into_rgb8();
            let drawn = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{tier}.png"));
            picture.save(&drawn).unwrap();
            let off = worst_difference(&picture, &reference);
            assert!(off <= TOLERANCE, "{} is off by {off} from {}", drawn.display(), path.display());
            let lacking = draw(&gpu, preset, &[settings, &[loss]].concat());
            assert!(worst_difference(&lacking, &reference) > TOLERANCE, "{name} does not notice {loss}");
        }
    }
}
