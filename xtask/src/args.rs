//! The command line, parsed by hand so that the first `cargo xtask` compiles quickly.

use anyhow::{Context, Result, bail};
use std::path::{PathBuf, absolute};

pub const USAGE: &str = "\
Usage: cargo xtask TASK

  demo        render a garden, and open the window where there is a display
  test        run the checks; --all adds the slow ones, with Next.js, Vite, Firefox and WebKit
  web         build the npm package and the playground; --serve then opens the playground
  snapshots   rewrite the reference pictures
  bench       time Rinpa against Three.js, and check that both draw the same meadow
  costs       measure the time and memory that awkward files and a long film take
  arm         check under qemu that a seed grows the same garden on ARM
  gallery     render the pictures that gallery/pictures.toml lists
  manual      render docs/pictures from the commands that the manual shows beside them

On Debian and Ubuntu each task installs what it lacks, saying so first.

Options of bench:
  --sweep       also time blade counts, wind modes and cell sizes
  --host FILE   also time `still` with this model
  --blades N    such as 250000, 250k or 1M (default 1M)
  --size WxH    (default 2560x1440; 1920x1080 for whole scenes)
  --warmup N    frames before measuring (default 45)
  --frames N    measured frames (default 30; 120 for whole scenes, 240 for cell sizes)
  --out DIR     where the pictures go (default: bench in the target folder)
  --rinpa PATH  use this program instead of building one
  --peer DIR    use this installed copy of bench/peer instead of installing it

Options of gallery:
  --models DIR  where the models are (default: $RINPA_TEST_DATA/models, or ../shared/models)
  --out DIR     where the pictures go (default: gallery)
  --only NAME   just this picture; may be repeated
  --scale F     multiplies every size, such as 0.25 for a quick look
  --rinpa PATH  use this program instead of building one

Options of manual:
  --only NAME   just this picture; may be repeated
  --rinpa PATH  use this program instead of building one";

#[derive(Debug, PartialEq)]
pub enum Task {
    Help,
    Demo,
    Test { takes_all: bool },
    Web { serves: bool },
    Snapshots,
    Arm,
    Costs,
    Bench(BenchOptions),
    Gallery(GalleryOptions),
    Manual(ManualOptions),
}

/// Paths are absolute. What is `None` takes the default of each measurement.
#[derive(Debug, Default, PartialEq)]
pub struct BenchOptions {
    pub sweep: bool,
    pub host: Option<PathBuf>,
    pub blades: Option<u32>,
    pub size: Option<String>,
    pub warmup: Option<u32>,
    pub frames: Option<u32>,
    pub out: Option<PathBuf>,
    pub rinpa: Option<PathBuf>,
    pub peer: Option<PathBuf>,
}

/// Paths are absolute.
#[derive(Debug, Default, PartialEq)]
pub struct GalleryOptions {
    pub models: Option<PathBuf>,
    pub out: Option<PathBuf>,
    pub only: Vec<String>,
    pub scale: Option<f64>,
    pub rinpa: Option<PathBuf>,
}

/// The path is absolute.
#[derive(Debug, Default, PartialEq)]
pub struct ManualOptions {
    pub only: Vec<String>,
    pub rinpa: Option<PathBuf>,
}

pub fn parse(words: &[String]) -> Result<Task> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    if words.iter().any(|word| matches!(*word, "--help" | "-h")) {
        return Ok(Task::Help);
    }
    Ok(match words[..] {
        ["help"] => Task::Help,
        ["demo"] => Task::Demo,
        ["test"] => Task::Test { takes_all: false },
        ["test", "--all"] => Task::Test { takes_all: true },
        ["test", ..] => bail!("`test` takes only --all"),
        ["arm"] => Task::Arm,
        ["costs"] => Task::Costs,
        ["web"] => Task::Web { serves: false },
        ["web", "--serve"] => Task::Web { serves: true },
        ["web", ..] => bail!("`web` takes only --serve"),
        ["snapshots"] => Task::Snapshots,
        ["bench", ref options @ ..] => Task::Bench(bench_options(options)?),
        ["gallery", ref options @ ..] => Task::Gallery(gallery_options(options)?),
        ["manual", ref options @ ..] => Task::Manual(manual_options(options)?),
        [task @ ("help" | "demo" | "snapshots" | "arm" | "costs"), ..] => {
            bail!("`{task}` takes no arguments")
        }
        [task, ..] => bail!("unknown task `{task}`"),
        [] => bail!("name a task"),
    })
}

fn bench_options(words: &[&str]) -> Result<BenchOptions> {
    let mut options = BenchOptions::default();
    let mut words = words.iter().copied();
    while let Some(name) = words.next() {
        let mut value = || value_of(name, words.next());
        let at_least = |least: u32, text: &str| {
            count(text)
                .filter(|&count| count >= least)
                .with_context(|| format!("{name} needs a whole number of at least {least}, not `{text}`"))
        };
        match name {
            "--sweep" => options.sweep = true,
            "--blades" => options.blades = Some(at_least(1, value()?)?),
            "--size" => options.size = Some(size(value()?).context("--size must look like 1280x720")?),
            "--warmup" => options.warmup = Some(at_least(0, value()?)?),
            "--frames" => options.frames = Some(at_least(1, value()?)?),
            "--out" => options.out = Some(absolute(value()?)?),
            "--rinpa" => options.rinpa = Some(absolute(value()?)?),
            "--host" => options.host = Some(absolute(value()?)?),
            "--peer" => options.peer = Some(absolute(value()?)?),
            _ => bail!("unknown option `{name}`"),
        }
    }
    Ok(options)
}

fn gallery_options(words: &[&str]) -> Result<GalleryOptions> {
    let mut options = GalleryOptions::default();
    let mut words = words.iter().copied();
    while let Some(name) = words.next() {
        let mut value = || value_of(name, words.next());
        match name {
            "--models" => options.models = Some(absolute(value()?)?),
            "--out" => options.out = Some(absolute(value()?)?),
            "--only" => options.only.push(value()?.into()),
            "--scale" => options.scale = Some(factor(value()?).context("--scale needs a number above 0")?),
            "--rinpa" => options.rinpa = Some(absolute(value()?)?),
            _ => bail!("unknown option `{name}`"),
        }
    }
    Ok(options)
}

fn manual_options(words: &[&str]) -> Result<ManualOptions> {
    let mut options = ManualOptions::default();
    let mut words = words.iter().copied();
    while let Some(name) = words.next() {
        let mut value = || value_of(name, words.next());
        match name {
            "--only" => options.only.push(value()?.into()),
            "--rinpa" => options.rinpa = Some(absolute(value()?)?),
            _ => bail!("unknown option `{name}`"),
        }
    }
    Ok(options)
}

fn value_of<'a>(option: &str, next: Option<&'a str>) -> Result<&'a str> {
    next.filter(|word| !word.starts_with("--")).with_context(|| format!("{option} needs a value"))
}

fn factor(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&factor: &f64| factor.is_finite() && factor > 0.0)
}

fn count(text: &str) -> Option<u32> {
    let scaled = |suffix, scale: u32| Some((text.strip_suffix(suffix)?, scale));
    let (digits, scale) = scaled('k', 1_000).or(scaled('M', 1_000_000)).unwrap_or((text, 1));
    scale.checked_mul(digits.parse().ok()?)
}

fn size(text: &str) -> Option<String> {
    let (width, height) = text.split_once('x')?;
    let side = |text: &str| text.parse::<std::num::NonZeroU32>().ok();
    Some(format!("{}x{}", side(width)?, side(height)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_line(line: &str) -> Result<Task> {
        parse(&line.split_whitespace().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn reads_bench_options() {
        let expected = BenchOptions {
            sweep: true,
            blades: Some(250_000),
            size: Some("640x360".into()),
            warmup: Some(0),
            peer: Some(std::env::current_dir().unwrap().join("three")),
            ..BenchOptions::default()
        };
        let task = parse_line("bench --blades 250k --sweep --size 640x360 --warmup 0 --peer three");
        assert_eq!(task.unwrap(), Task::Bench(expected));
    }

    #[test]
    fn reads_gallery_options() {
        let expected = GalleryOptions {
            models: Some(std::env::current_dir().unwrap().join("statues")),
            scale: Some(0.25),
            ..GalleryOptions::default()
        };
        assert_eq!(parse_line("gallery --scale 0.25 --models statues").unwrap(), Task::Gallery(expected));
    }

    #[test]
    fn help_wins_over_a_task() {
        assert_eq!(parse_line("test --help").unwrap(), Task::Help);
    }

    #[test]
    fn wrong_calls_name_the_mistake() {
        for (line, mistake) in [
            ("", "name a task"),
            ("tset", "`tset`"),
            ("demo meadow", "no arguments"),
            ("web --srve", "only --serve"),
            ("bench --fast", "`--fast`"),
            ("bench --out --sweep", "--out needs a value"),
            ("bench --frames 0", "at least 1"),
            ("bench --blades 5000M", "`5000M`"),
            ("bench --size 640x0", "--size"),
            ("gallery --sweep", "`--sweep`"),
            ("gallery --scale 0", "above 0"),
            ("gallery --scale NaN", "above 0"),
            ("manual --scale 2", "`--scale`"),
        ] {
            let message = parse_line(line).unwrap_err().to_string();
            assert!(message.contains(mistake), "`{line}` gave: {message}");
        }
    }
}
