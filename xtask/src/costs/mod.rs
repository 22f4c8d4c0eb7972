//! `cargo xtask costs`: the time and memory that awkward files and a long film take. Linux only.

mod inputs;

use crate::bench::markdown::table;
use crate::setup::system;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// What to call each, and its arguments.
const CASES: [(&str, &str); 4] = [
    ("A truss of 102,400 long thin triangles, loaded and grown", "info truss.stl"),
    ("10,000 copies of a face, loaded and grown", "info copies.obj"),
    (
        "Ten props of one model with an 8,192-pixel texture, drawn",
        "render props.toml --size 640x360 -o out.png",
    ),
    ("10,000 materials, drawn", "render tiles.obj --size 640x360 -o out.png"),
];

const FILM: &str = "render still --size 160x90 --duration 30 -o frames/%03d.png";

pub fn run(workspace: &Workspace) -> Result<()> {
    system::install(&[system::VULKAN])?;
    let (rinpa, folder) = (workspace.build_rinpa()?, workspace.target.join("costs"));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    write_inputs(&folder)?;

    let mut rows = Vec::new();
    for (name, arguments) in CASES {
        let mut peak = 0;
        let seconds =
            watch(&rinpa, &folder, arguments, |status| peak = peak.max(megabytes(status, "VmHWM")))?;
        rows.push(vec![name.into(), format!("{seconds:.2}"), peak.to_string()]);
    }
    println!("{}", table("Awkward files", "Case | Seconds: | Peak memory, MB:", &rows));

    let (mut first, mut most) = (None, 0);
    watch(&rinpa, &folder, FILM, |status| {
        if folder.join("frames/000.png").exists() {
            most = most.max(megabytes(status, "VmRSS"));
            first.get_or_insert(most);
        }
    })?;
    println!(
        "900 frames of `still`: {} MB after the first, and {most} MB at most.",
        first.unwrap_or_default()
    );
    Ok(())
}

fn write_inputs(folder: &Path) -> Result<()> {
    let ([tiles, tiles_mtl], [poster, poster_mtl, picture]) = (inputs::tiles(), inputs::poster());
    let prop = |index: u8| {
        format!(
            "[[props]]\nmodel = 'poster.obj'\nposition = [{}, 0]\nheight = 1.{index}\n",
            i32::from(index) - 5
        )
    };
    let files: [(&str, Vec<u8>); 8] = [
        ("truss.stl", inputs::truss()),
        ("copies.obj", inputs::copies().into()),
        ("tiles.obj", tiles.into()),
        ("tiles.mtl", tiles_mtl.into()),
        ("poster.obj", poster),
        ("poster.mtl", poster_mtl),
        ("poster.tga", picture),
        ("props.toml", (0..10).map(prop).collect::<String>().into()),
    ];
    Ok(files.into_iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))?)
}

/// Runs the program, shows `look` its `/proc` status again and again, and returns the seconds that it took.
fn watch(rinpa: &Path, folder: &Path, arguments: &str, mut look: impl FnMut(&str)) -> Result<f64> {
    eprintln!("$ rinpa {arguments}");
    let start = Instant::now();
    let mut child = Command::new(rinpa)
        .args(arguments.split(' '))
        .current_dir(folder)
        .stdout(std::process::Stdio::null())
        .spawn()?;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "it failed ({status})");
            return Ok(start.elapsed().as_secs_f64());
        }
        look(&fs::read_to_string(format!("/proc/{}/status", child.id()))?);
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn megabytes(status: &str, field: &str) -> u64 {
    let line = status.lines().find(|line| line.starts_with(field));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).unwrap_or(0) * 1024 / 1_000_000
}
