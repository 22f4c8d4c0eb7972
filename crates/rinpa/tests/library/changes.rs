//! Changing a garden that has grown.

use std::fs;
use std::sync::Arc;

use rinpa::{Color, Garden};

#[test]
fn a_setting_reads_no_file_again_unless_that_has_changed_and_a_mistake_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let spike = |height: u32| {
        format!("v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 {height} 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n")
    };
    write("spike.obj", &spike(2));
    write("own.toml", "background = '#102030'");
    write("scene.toml", "host.model = 'spike.obj'\nlook.palette = 'own.toml'\nvines.count = 5");
    let mut garden = Garden::open(folder.path().join("scene.toml"), &[]).unwrap();
    let host = |garden: &Garden| Arc::clone(garden.world.layers.host.as_ref().unwrap());
    let (first, files) = (host(&garden), garden.files.clone());

    garden.set(&["vines.count=6"]).unwrap();
    assert!(Arc::ptr_eq(&host(&garden), &first) && garden.files == files);

    let before = Arc::clone(&garden.world);
    assert!(
        garden.set(&["vines.count=7", "vines.cuont=1"]).is_err()
            && garden.set(&["host.model=no.obj"]).is_err()
    );
    assert!(Arc::ptr_eq(&garden.world, &before));

    write("own.toml", "background = '#405060' # longer");
    garden.set(&[]).unwrap();
    assert!(garden.world.palette().background == Color::hex(0x405060) && Arc::ptr_eq(&host(&garden), &first));

    write("spike.obj", &spike(30));
    garden.set(&[]).unwrap();
    assert!(
        host(&garden).model != first.model
            && garden.world.scene.vines.as_ref().unwrap().count == before.scene.vines.as_ref().unwrap().count
    );
}
