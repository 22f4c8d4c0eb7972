//! Real exports, against values decoded from them by another program.

use std::fs;

use glam::Vec3;
use rinpa_core::Bounds;
use rinpa_core::bloom::{Bloom, BloomRequest, FRAMES};
use rinpa_io::blooms::read_bloom;

use crate::blooms::flower::{assert_whole, petal_count};

fn read(file: &str, span: [f32; 2]) -> Bloom {
    let path = crate::common::real_file("vat").join(file);
    let mut request = BloomRequest::new(&path);
    request.span = Some(span);
    let loaded =
        read_bloom(&request, &fs::read(&path).unwrap(), &mut |name| fs::read(path.with_file_name(name)))
            .unwrap();
    assert!(loaded.warnings.is_empty(), "{:?}", loaded.warnings);
    assert_whole(&loaded.bloom);
    loaded.bloom
}

/// The bloom has been scaled, so the bud's width stands for the file's unit.
#[track_caller]
fn assert_extents(bloom: &Bloom, expected: [[f32; 3]; 2]) {
    let extent =
        |frame: usize| bloom.levels[0].frames[frame].iter().map(|[at, _]| *at).collect::<Bounds>().extent();
    for (frame, expected_here) in [0, FRAMES - 1].into_iter().zip(expected) {
        let extent = extent(frame) * expected[0][0] / extent(0).x;
        assert!(extent.abs_diff_eq(expected_here.into(), 2e-3), "{extent}, not {expected_here:?}");
    }
}

/// The mean cosine between the open flower's normals and its faces.
fn agreement(bloom: &Bloom) -> f32 {
    let level = &bloom.levels[0];
    let corners = level
        .triangles
        .iter()
        .map(|triangle| triangle.map(|corner| level.frames[FRAMES - 1][corner as usize]));
    let cosine = |[a, b, c]: [[Vec3; 2]; 3]| (b[0] - a[0]).cross(c[0] - a[0]).normalize_or_zero().dot(a[1]);
    corners.map(cosine).sum::<f32>() / level.triangles.len() as f32
}

#[test]
#[ignore = "needs the files that RINPA_TEST_DATA names"]
fn the_openvat_cloth_drapes_downwards() {
    for file in ["openvat-cloth/Cloth.glb", "openvat-cloth/Cloth-remap_info.json"] {
        let bloom = read(file, [0.0, 1.0]);
        assert_extents(&bloom, [[10.2821, 0.0, 10.2821], [4.9144, 6.0428, 4.8378]]);
        assert!(bloom.levels[0].frames[FRAMES - 1].iter().all(|[at, _]| at.y < 0.05));
        assert!(petal_count(&bloom.levels[0]) == 1 && agreement(&bloom) > 0.95, "{}", agreement(&bloom));
        assert!(
            bloom.levels[0].modelled[0].color.unwrap().abs_diff_eq(Vec3::new(0.0525, 0.2470, 0.8006), 1e-3)
        );
    }
}

#[test]
#[ignore = "needs the files that RINPA_TEST_DATA names"]
fn the_houdini_flag_waves_without_its_markers() {
    for file in ["houdini-softbody/vat3_softBody_mesh.glb", "houdini-softbody/vat3_softBody_data.json"] {
        let bloom = read(file, [0.0, 24.0 / 119.0]);
        assert_extents(&bloom, [[1.0495, 0.9926, 0.2920], [1.0562, 0.9926, 0.3085]]);
        assert!(agreement(&bloom) > 0.8, "{}", agreement(&bloom));
        assert!(bloom.levels[0].modelled[0].color.is_none());
    }
}
