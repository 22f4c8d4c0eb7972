//! Logos traced from pixels.

use std::f64::consts::PI;
use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::imageops::{FilterType, resize};
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgba, RgbaImage};
use proptest::prelude::*;
use rinpa_core::model::Image;
use rinpa_io::shapes::{read_bitmap, read_pixels};

use crate::common::mutate::config;
use crate::shapes::modern_svg::parts;
use crate::shapes::{assert_solid, corners, unbevelled};

/// A navy disc of radius 40 with an orange one of 20 in it, soft-edged, on 160 by 100.
fn target(background: [u8; 4]) -> RgbaImage {
    let paint = |x: u32, y: u32| match (f64::from(x) - 319.5).hypot(f64::from(y) - 199.5) {
        ..80.0 => Rgba([0xe4, 0x57, 0x2e, 255]),
        ..160.0 => Rgba([0x14, 0x21, 0x3d, 255]),
        _ => Rgba(background),
    };
    resize(&RgbaImage::from_fn(640, 400, paint), 160, 100, FilterType::Triangle)
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn it_is_traced_by_its_alpha_or_against_its_background() {
    let on_white = DynamicImage::from(target([255; 4])).into_rgb8();
    for (name, file, levels, warnings) in [
        ("alpha", encoded(target([0; 4]), ImageFormat::Png), 0, 0),
        ("webp", encoded(target([255, 255, 255, 0]), ImageFormat::WebP), 0, 0),
        ("mint", encoded(target([0x9a, 0xd0, 0xc2, 255]), ImageFormat::Png), 0, 1),
        ("jpeg", encoded(on_white, ImageFormat::Jpeg), 3, 0),
    ] {
        let loaded = read_bitmap(&file, &unbevelled(), false).unwrap();
        assert_solid(&loaded.model);
        let found = parts(&loaded.model);
        assert_eq!((found.len(), loaded.warnings.len()), (2, warnings), "{name}: {found:?}");
        for ((part, area), (color, wanted)) in
            found.into_iter().zip([(0x14213du32, 1200.0 * PI), (0xe4572e, 400.0 * PI)])
        {
            let own = u32::from_str_radix(&part[1..], 16).unwrap().to_be_bytes();
            assert!(
                own.iter().zip(color.to_be_bytes()).all(|(a, b)| a.abs_diff(b) <= levels),
                "{name}: {part}"
            );
            assert!((f64::from(area) / wanted - 1.0).abs() < 0.03, "{name}: {area} of {part}");
        }
    }
    assert_eq!(
        parts(&read_bitmap(&encoded(target([255; 4]), ImageFormat::Png), &unbevelled(), true).unwrap().model)
            .len(),
        3
    );
}

#[test]
fn it_is_turned_as_its_exif_says() {
    let bar = RgbaImage::from_fn(60, 30, |_, y| Rgba([0, 0, 0, if y < 10 { 255 } else { 0 }]));
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder
        .set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec())
        .unwrap();
    encoder.write_image(&bar, 60, 30, image::ExtendedColorType::Rgba8).unwrap();
    let [min, max] = corners(&read_bitmap(&file, &unbevelled(), false).unwrap().model);
    assert!(
        min.distance([20.0, -60.0].into()) < 1.0 && max.distance([30.0, 0.0].into()) < 1.0,
        "{min} {max}"
    );
}

#[test]
fn what_is_no_logo_is_refused_with_the_reason() {
    let noise = RgbaImage::from_fn(64, 64, |x, y| {
        Rgba((rinpa_core::math::random::join(x, y) | 0xff << 24).to_le_bytes())
    });
    for (file, cause) in [
        (encoded(noise, ImageFormat::Png), "photograph"),
        (encoded(RgbaImage::new(9, 9), ImageFormat::Png), "no filled"),
        (vec![], "not a PNG"),
    ] {
        let message = read_bitmap(&file, &unbevelled(), false).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn fuzz_the_pixels(width in 1..7u32, zoom in 1..9u32, blocks in prop::collection::vec(prop::array::uniform4(prop::sample::select(&[0u8, 90, 255][..])), 6..36)) {
        let (wide, tall) = (width * zoom, blocks.len() as u32 / width * zoom);
        let rgba = (0..wide * tall).flat_map(|at| blocks[(at / wide / zoom * width + at % wide / zoom) as usize]).collect();
        if let Ok(loaded) = read_pixels(Image { width: wide, height: tall, rgba }, &Default::default(), false) {
            crate::common::assert_sound(loaded.model);
        }
    }
}
