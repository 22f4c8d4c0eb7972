use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::mutate::*;
use crate::formats::fixture::*;

const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 1\nvt 0 1\nvt 2 3\nvn 0 0 1\ng a\nusemtl m\n\
    f 1/1/1 2/2/1 3//1 -1\ng b\nl 1 2\nusemtl n\nf 1 2 3 4 \\\n2 1 3\n";
const MTL: &str =
    "newmtl m\nKd 1 0 1\nd 0.5\nmap_Kd -s 2 2 -o 1 0 0 -clamp on a.png\nnewmtl n\nTr 0.2\nmap_d a.png\n";

/// With everything that a vertex or a face can carry.
fn rich_ply() -> String {
    let properties = |kind, names: &str| -> String {
        names.split(' ').map(|name| format!("property {kind} {name}\n")).collect()
    };
    let colors = properties("uchar", "red green blue alpha");
    text_ply(
        &(properties("float", "nx ny nz s t") + &colors + "comment TextureFile a.png\n"),
        &(properties("list uchar float", "texcoord") + &colors),
        "0 0 0 0 0 1 0 0 9 9 9 9\n1 0 0 0 0 1 1 0 9 9 9 9\n0 1 0 0 0 1 0 1 9 9 9 9\n5 0 1 2 1 0 6 0 0 1 0 0 1 1 2 3 4\n",
    )
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn damaged_stl_and_ply(file: Index, edits in edits()) {
        let files = [every_file(), vec![("a.ply", rich_ply().into()); 3]].concat();
        let (name, bytes) = file.get(&files);
        assert_survived(read_with(name, edited(bytes, &edits), &[("a.png", &png())]));
    }

    #[test]
    fn damaged_obj_and_mtl(is_in_mtl in prop::bool::weighted(0.3), edits in edits()) {
        let mut files = [OBJ, MTL].map(Vec::from);
        files[usize::from(is_in_mtl)] = edited(&files[usize::from(is_in_mtl)], &edits);
        assert_survived(read_with("a.obj", &files[0], &[("a.mtl", &files[1]), ("a.png", &png())]));
    }
}

#[test]
fn the_undamaged_files_are_read_with_their_textures() {
    for (name, text) in [("a.obj", OBJ), ("a.ply", &rich_ply())] {
        let loaded = read_with(name, text, &[("a.mtl", MTL.as_bytes()), ("a.png", &png())]).unwrap();
        assert_eq!(loaded.model.images[0], picture(), "{name}");
    }
}
