//! The command line.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use rinpa::low_level::{Draft, model_setting, text_setting};
use rinpa::scene::{DEFAULT_PRESET, palette_names, preset_names};
use rinpa::{Garden, Gpu, GpuOptions, MAX_PICTURE_SIDE, Tier};

use crate::progress;

/// Living gardens, painted like a Japanese folding screen. With no command, opens a window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open a window, with a panel to change the scene and save it
    View(ViewArgs),
    /// Draw a picture or a video
    Render(crate::render::RenderArgs),
    /// Draw your model in every preset, or one preset with many seeds, to choose from
    Sheet(crate::sheet::SheetArgs),
    /// Save the garden as a GLB file; needs no GPU
    Export(crate::export::ExportArgs),
    /// Say what was loaded and grown; needs no GPU
    Info(InfoArgs),
    /// Time frames on the CPU and the GPU
    Bench(BenchArgs),
    /// Print a commented scene file to start from
    New {
        /// The built-in scene to print
        #[arg(value_parser = PossibleValuesParser::new(preset_names()), ignore_case = true)]
        preset: String,
    },
    /// List the palettes, or print one's file to start your own from
    Palettes {
        /// The built-in palette to print
        #[arg(value_parser = PossibleValuesParser::new(palette_names()), ignore_case = true)]
        name: Option<String>,
    },
    /// List the plants, or print one's file to start your own from
    Plants {
        /// The built-in plant to print
        #[arg(value_parser = crate::plants::names(), ignore_case = true)]
        name: Option<String>,
        /// List them as JSON, each with its name and its kind
        #[arg(long, conflicts_with = "name")]
        json: bool,
    },
    /// Print the JSON Schema of scene files
    Schema,
    /// Print a script that lets a shell complete commands, options, presets and files
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct ViewArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The window's size at first, in pixels [default: 1280x720 points]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Keep the full resolution even when frames run late
    #[arg(long)]
    pub fixed_resolution: bool,
    #[command(flatten)]
    pub gpu: GpuArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// The picture that a composition is arranged for. Only its shape matters
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    pub size: [u32; 2],
}

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    pub size: [u32; 2],
    /// Frames to draw before timing any
    #[arg(long, value_name = "N", default_value_t = 45, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub warmup: u32,
    /// Frames to time, at 60 to the scene's second
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub gpu: GpuArgs,
}

#[derive(Args, Clone)]
pub struct SceneArgs {
    /// A preset, a .toml scene file, or a model or logo to stand among flowers
    #[arg(default_value = DEFAULT_PRESET)]
    pub scene: PathBuf,
    /// Replace the scene's host with this model (glTF, FBX, OBJ, STL, PLY, 3MF) or logo (SVG, PNG, JPEG, WebP)
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Replace the scene's host with these words; \n breaks the line
    #[arg(long, value_name = "WORDS", conflicts_with = "model", value_parser = words)]
    pub text: Option<String>,
    /// Let models read textures and other side files from this folder too; may be repeated
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub assets: Vec<PathBuf>,
    /// Grow another garden from the same settings
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u32>,
    /// Change a key of the scene, such as wind.strength=0.8; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<String>,
}

impl SceneArgs {
    /// Grows the scene, and prints its warnings.
    pub fn open(&self) -> Result<Garden, rinpa::Error> {
        self.open_with(&[])
    }

    /// The same, with some settings that come after the user's.
    fn open_with(&self, last: &[String]) -> Result<Garden, rinpa::Error> {
        let own = self.settings();
        let settings: Vec<_> = own.iter().chain(last).map(String::as_str).collect();
        let garden = progress::showing("Growing the garden", || Garden::open(&self.scene, &settings))?;
        garden.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(garden)
    }

    /// The same, while the GPU starts, which takes about as long.
    pub fn open_on(&self, gpu: &GpuArgs, last: &[String]) -> Result<(Garden, Gpu), rinpa::Error> {
        let (garden, gpu) =
            rinpa_core::util::parallel::join(|| self.open_with(last), || Gpu::new(&gpu.options()));
        Ok((garden?, gpu?))
    }

    /// What the options change, in order.
    pub fn settings(&self) -> Vec<String> {
        let model = self.model.as_deref().map(model_setting);
        let host = model.or(self.text.as_deref().map(text_setting));
        let seed = self.seed.map(|seed| format!("seed={seed}"));
        let folders = self.assets.iter().map(|folder| toml::Value::from(folder.to_string_lossy().as_ref()));
        let assets = folders.map(|folder| format!("assets=[{folder}]"));
        host.into_iter().chain(seed).chain(assets).chain(self.set.iter().cloned()).collect()
    }
}

#[derive(Args)]
pub struct GpuArgs {
    /// How much of the GPU to use [default: the most that it has]
    #[arg(long, ignore_case = true)]
    tier: Option<TierName>,
    /// The graphics API [default: the best that is installed]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    backend: Option<Backend>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TierName {
    Basic,
    Compute,
}

#[derive(Clone, Copy, ValueEnum)]
enum Backend {
    Vulkan,
    Metal,
    Dx12,
    #[value(aliases = ["opengl", "gles"])]
    Gl,
}

impl GpuArgs {
    pub fn options(&self) -> GpuOptions {
        let mut options = GpuOptions::default();
        options.tier = self.tier.map(|tier| match tier {
            TierName::Basic => Tier::Basic,
            TierName::Compute => Tier::Compute,
        });
        options.backends = self.backend.map(|backend| match backend {
            Backend::Vulkan => wgpu::Backends::VULKAN,
            Backend::Metal => wgpu::Backends::METAL,
            Backend::Dx12 => wgpu::Backends::DX12,
            Backend::Gl => wgpu::Backends::GL,
        });
        options
    }
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .map(|(width, height)| [width, height].map(|side| side.trim().parse()));
    match sides {
        Some([Ok(width @ 1..=MAX_PICTURE_SIDE), Ok(height @ 1..=MAX_PICTURE_SIDE)]) => Ok([width, height]),
        Some([Ok(_), Ok(_)]) => Err(format!("each side must be from 1 to {MAX_PICTURE_SIDE} pixels")),
        _ => Err("write it as WIDTHxHEIGHT, such as 1920x1080".into()),
    }
}

pub fn seconds(text: &str) -> Result<f64, String> {
    const LIMIT: f64 = 1e9;
    let time = text.parse().ok().filter(|time: &f64| time.abs() <= LIMIT);
    time.ok_or_else(|| format!("it must be a number of seconds from -{LIMIT} to {LIMIT}"))
}

fn setting(text: &str) -> Result<String, String> {
    text.contains('=')
        .then(|| text.into())
        .ok_or_else(|| "write it as KEY=VALUE, such as wind.strength=0.8".into())
}

pub fn number_within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("it must be a number from {least} to {most}"))
    }
}

/// Options that are each right, but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

/// Found out before the work, which may take minutes. Call it again once the garden's own files are known.
pub fn check_writable(output: &Path) -> Result<(), rinpa::Error> {
    Draft::beside(output).map(drop)
}

/// A shell cannot easily pass a line break, so `\n` stands for one. `\\n` is a backslash and an n.
fn words(text: &str) -> Result<String, Infallible> {
    Ok(text.split(r"\\n").map(|part| part.replace(r"\n", "\n")).collect::<Vec<_>>().join(r"\n"))
}

fn folder(text: &str) -> Result<PathBuf, String> {
    // Absolute, so that it still holds in a scene that the window saves elsewhere.
    let path = std::path::absolute(text).ok().filter(|path| path.is_dir());
    path.ok_or_else(|| "there is no such folder".into())
}
