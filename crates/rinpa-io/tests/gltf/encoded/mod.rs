//! Our own shapes as the reference encoders pack them, with the entropy coding that `packed.rs` leaves out.

use crate::gltf::fixture::*;

/// Tori of radii 2 and 1 about y, in Draco's standard and valence Edgebreaker, and their triangles.
pub const RINGS: [(&[u8], usize); 2] =
    [(include_bytes!("ring-standard.glb"), 64), (include_bytes!("ring-valence.glb"), 1024)];

/// 16 pixels square: red and green above blue and a half-clear yellow.
pub const QUARTERS: [(&str, &[u8]); 4] = [
    ("ETC1S", include_bytes!("quarters-etc1s.ktx2")),
    ("UASTC", include_bytes!("quarters-uastc.ktx2")),
    ("WebP", include_bytes!("quarters-lossy.webp")),
    ("JPEG", include_bytes!("quarters-progressive.jpg")),
];

/// Busier pictures, whose data use more of each decoder.
pub const RIPPLES: [&[u8]; 3] = [
    include_bytes!("ripples-etc1s.ktx2"),
    include_bytes!("ripples-uastc.ktx2"),
    include_bytes!("ripples-lossless.webp"),
];

#[cfg(feature = "draco")]
#[test]
fn edgebreaker_gives_each_vertex_its_own_values() {
    for (bytes, triangles) in RINGS {
        let model = Fixture::split(bytes).model();
        assert_eq!(model.triangle_count(), triangles);
        let mesh = &model.meshes[0];
        for ((&position, normal), uv) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.uvs) {
            let [around, over] =
                uv.to_array().map(|turn| glam::Vec2::from_angle(turn * std::f32::consts::TAU));
            let outward = glam::Vec3::new(around.x, 0.0, around.y);
            let expected = outward * over.x + glam::Vec3::Y * over.y;
            assert!(normal.abs_diff_eq(expected, 0.06), "{normal} at {uv}");
            assert!(position.abs_diff_eq(2.0 * outward + expected, 0.06), "{position} at {uv}");
        }
        assert_eq!(mesh.uvs.len(), mesh.positions.len());
    }
}

#[test]
fn lossy_textures_keep_their_colours_and_their_top_row() {
    for (format, bytes) in QUARTERS.into_iter().skip(if cfg!(feature = "ktx2") { 0 } else { 2 }) {
        let image = Fixture::triangle().texture(bytes).model().images.remove(0);
        assert_eq!([image.width, image.height], [16; 2], "{format}");
        let alpha = if format == "JPEG" { 255 } else { 128 };
        for (x, y, expected) in [
            (2, 2, [200, 40, 40, 255]),
            (13, 2, [40, 200, 40, 255]),
            (2, 13, [40, 40, 200, 255]),
            (13, 13, [200, 200, 40, alpha]),
        ] {
            let pixel = image.rgba.as_chunks::<4>().0[16 * y + x];
            assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 12), "{format}: {pixel:?}");
        }
    }
}
