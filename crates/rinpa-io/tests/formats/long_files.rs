//! Files that are refused without being held in memory.

use std::io::{self, Read};

use rinpa_io::check_model_size;
use rinpa_io::limits::{MAX_FILE_BYTES, MAX_TRIANGLES};

use crate::formats::fixture::*;

fn verdict(name: &str, start: impl AsRef<[u8]>) -> String {
    let file = start.as_ref().chain(io::repeat(0).take(100));
    check_model_size(name, MAX_FILE_BYTES, file).map_or_else(|error| error.to_string(), |()| "fits".into())
}

#[test]
fn stl_and_ply_are_judged_by_their_headers() {
    let ply = |faces: u32| text_ply("", "", "").replace("face 1", &format!("face {faces}"));
    let most = MAX_TRIANGLES as u32;
    for (count, expected) in [(most, "fits"), (most + 1, "20000001 triangles")] {
        assert!(verdict("a.STL", binary_stl("solid", count)).contains(expected));
        assert!(verdict("a.ply", ply(count)).contains(expected));
    }
    assert_eq!(verdict("a.stl", &text_files(TRIANGLE)[1].1), "fits");
}

#[test]
fn obj_is_judged_by_its_faces_and_nothing_else() {
    let others = "# f 1 2 3\r\nfoo 1 2 3\r\nvn 0 0 1\r\ng f 1 2 3\r\nf 1 2 # 3\r\n";
    let full = format!("f{} # 1\r\n{others}", " 1".repeat(1002)).repeat(MAX_TRIANGLES as usize / 1000);
    assert_eq!(verdict("a.obj", &full), "fits");
    assert!(verdict("a.obj", full + "f\t1/1  2/1 3/1").contains("20000001 triangles"));
}
