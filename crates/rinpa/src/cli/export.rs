//! `rinpa export`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rinpa::export::{Detail, ExportError, ExportOptions, Glb, Layer, MAX_RADIUS, write_glb};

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
    /// Keep the scene's metres, axes and place, instead of taking those of the model's file
    #[arg(long, alias = "meters")]
    metres: bool,
    /// Add a looping sway
    #[arg(long)]
    animate: bool,
    /// Compress meshes with meshopt, which web viewers read and some editors do not
    #[arg(long)]
    compress: bool,
    /// Give up detail until the file is no larger than this, such as 5MB, 500kB or 4.5MiB
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true)]
    max_size: Option<u64>,
}

pub fn run(args: &ExportArgs) -> Result<()> {
    check_writable(&args.output)?;
    let mut garden = args.scene.open()?;
    if garden.world.scene.follows_clock() {
        let mut scene = garden.world.scene.clone();
        scene.set_clock(rinpa::local_time());
        garden.set_scene(scene)?;
    }
    check_writable(&args.output)?;
    let mut options = ExportOptions::default();
    (options.time, options.radius, options.detail) = (args.time, args.radius, args.detail);
    options.layers = args.layers.clone().unwrap_or(options.layers);
    (options.metres, options.animate) = (args.metres, args.animate);
    (options.compress, options.max_size) = (args.compress, args.max_size);
    let glb = crate::progress::showing("Exporting", || Glb::new(&garden.world, &options));
    let glb = glb.map_err(|error| match remedy(error, &options) {
        Some(remedy) => anyhow!("{error}, so {remedy}"),
        None => error.into(),
    })?;
    write_glb(&glb, &args.output)?;
    eprintln!("Wrote {} ({:.1} MB)", args.output.display(), glb.size() as f64 / 1e6);
    if !glb.reductions().is_empty() {
        eprintln!("To fit it in --max-size:");
        glb.reductions().iter().for_each(|reduction| eprintln!("  {reduction}"));
    }
    Ok(())
}

fn remedy(error: ExportError, options: &ExportOptions) -> Option<String> {
    match error {
        ExportError::TooLarge { largest, .. } => Some(
            match largest {
                Layer::Meadow if options.max_size.is_some() => "lower --radius",
                Layer::Meadow => "lower --radius or --detail",
                Layer::Vines | Layer::Flowers | Layer::Pond if options.max_size.is_none() => {
                    "lower --detail, or leave it out with --layers"
                }
                _ => "leave it out with --layers",
            }
            .into(),
        ),
        ExportError::CannotFit { largest, .. } => {
            let ways = [
                (true, "raise --max-size, "),
                (!options.compress, "add --compress, "),
                (options.animate, "drop --animate, "),
                (largest == Layer::Meadow, "lower --radius, "),
                (true, "or leave that layer out with --layers"),
            ];
            Some(ways.into_iter().filter_map(|(helps, way)| helps.then_some(way)).collect())
        }
        _ => None,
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

/// In bytes. A number alone is refused, since it could mean bytes or megabytes.
fn size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let unit = match &text[number.len()..] {
        "b" | "bytes" => 1,
        "k" | "kb" => 1000,
        "m" | "mb" => 1_000_000,
        "g" | "gb" => 1_000_000_000,
        "kib" => 1 << 10,
        "mib" => 1 << 20,
        "gib" => 1 << 30,
        _ => 0,
    };
    let bytes = number.trim_end().parse().map(|number: f64| (number * f64::from(unit)).round());
    let bytes = bytes.ok().filter(|bytes| (1.0..f64::INFINITY).contains(bytes));
    bytes
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "it must be a size above 0 with its unit, such as 5MB, 500kB or 4.5MiB".into())
}

fn glb_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_glb = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("glb"));
    is_glb.then_some(path).ok_or_else(|| "its name must end in .glb".into())
}
