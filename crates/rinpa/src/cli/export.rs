//! `rinpa export`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rinpa::export::{Detail, ExportError, ExportOptions, Layer, MAX_RADIUS, save_glb};

use crate::args::{SceneArgs, check_writable, seconds};

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// The .glb file to write
    #[arg(short, long, value_name = "FILE", value_parser = glb_path)]
    output: PathBuf,
    /// The moment to save, in seconds
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    time: f64,
    /// How far the meadow reaches from the host, or else from where the camera looks, in metres
    #[arg(long, value_name = "M", default_value_t = ExportOptions::default().radius)]
    #[arg(value_parser = radius, allow_negative_numbers = true)]
    radius: f32,
    /// How many triangles plants and koi are given
    #[arg(long, default_value = Detail::default().name(), ignore_case = true)]
    #[arg(value_parser = one_of(Detail::ALL, Detail::name))]
    detail: Detail,
    /// Save only these, separated by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(Layer::ALL, Layer::name))]
    layers: Option<Vec<Layer>>,
}

pub fn run(args: &ExportArgs) -> Result<()> {
    check_writable(&args.output)?;
    let garden = args.scene.open()?;
    check_writable(&args.output)?;
    let mut options = ExportOptions::default();
    (options.time, options.radius, options.detail) = (args.time, args.radius, args.detail);
    options.layers = args.layers.clone().unwrap_or(options.layers);
    let saved = crate::progress::showing("Exporting", || save_glb(&garden.world, &options, &args.output));
    let bytes = saved.map_err(|error| match error {
        rinpa::Error::Export(ExportError::TooLarge { largest, .. }) => {
            anyhow!("{error}, so {}", remedy(largest))
        }
        error => error.into(),
    })?;
    eprintln!("Wrote {} ({:.1} MB)", args.output.display(), bytes as f64 / 1e6);
    Ok(())
}

fn remedy(largest: Layer) -> &'static str {
    match largest {
        Layer::Meadow => "lower --radius or --detail",
        Layer::Vines | Layer::Flowers | Layer::Pond => "lower --detail, or leave it out with --layers",
        _ => "leave it out with --layers",
    }
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&text))
            .ok_or("it is not on the list")
    })
}

fn radius(text: &str) -> Result<f32, String> {
    let radius = text.parse().ok().filter(|&radius| radius > 0.0 && radius <= MAX_RADIUS);
    radius.ok_or_else(|| format!("it must be a number of metres above 0 and at most {MAX_RADIUS}"))
}

fn glb_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_glb = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("glb"));
    is_glb.then_some(path).ok_or_else(|| "its name must end in .glb".into())
}
