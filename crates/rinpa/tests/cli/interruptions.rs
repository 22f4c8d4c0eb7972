//! Work that is cut short leaves the folder as it was.
#![cfg(unix)]

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::folder::Folder;

fn entries(folder: &Folder) -> usize {
    fs::read_dir(folder.path("")).unwrap().count()
}

#[test]
fn ctrl_c_keeps_an_earlier_video() {
    use std::os::unix::process::CommandExt;

    // A terminal signals ffmpeg too, and a render farm may not.
    for (signal, group) in [("INT", "-"), ("TERM", "")] {
        let folder = Folder::new();
        folder.write("old.mp4", "an earlier video");
        let before = (folder.contents(), entries(&folder));
        let call = ["render", "scene.toml", "-o", "old.mp4", "--size", "32x32", "--duration", "3600"];
        let mut child = folder.command(&call).process_group(0).stderr(Stdio::null()).spawn().unwrap();
        while folder.contents().len() == before.0.len() {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(20));
        }
        let kill = format!("kill -s {signal} -- {group}{}", child.id());
        assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
        assert!(!child.wait().unwrap().success());
        assert!((folder.contents(), entries(&folder)) == before, "{signal}");
    }
}

#[test]
fn a_full_disk_keeps_an_earlier_output() {
    let folder = Folder::new();
    let film = "--duration 0.2";
    // With no shader cache a garden is slow to start, and bare cloth is over a kilobyte too.
    folder.write("scene.toml", "look.weave.strength = 1");
    for (name, more) in
        [("old.png", ""), ("old%d.png", film), ("old.mp4", film), ("old.webm", film), ("old.gif", film)]
    {
        folder.write(&name.replace("%d", "0"), "earlier work");
        let before = (folder.contents(), entries(&folder));
        // Writing then fails after a kilobyte, as it would on a full disk.
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; exec \"$0\" render scene.toml --size 160x90 -o {name} {more}"
        );
        let mut bash = Command::new("bash");
        bash.args(["-c", &script, env!("CARGO_BIN_EXE_rinpa")]).current_dir(folder.path(""));
        let output = bash.env("MESA_SHADER_CACHE_DISABLE", "true").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains("too large"), "{name}: {message}");
        assert!((folder.contents(), entries(&folder)) == before, "{name}");
    }
}
