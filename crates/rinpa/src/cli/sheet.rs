//! `rinpa sheet`: one host in every preset, or one preset with many seeds, side by side and labelled.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rinpa::glam::UVec2;
use rinpa::low_level::lettering;
use rinpa::scene::{DEFAULT_PRESET, preset, preset_names};
use rinpa::{Garden, Gpu, Image, MAX_PICTURE_SIDE, Offscreen, PictureFormat, PictureOptions};

use crate::args::{GpuArgs, SceneArgs, WrongCall, check_writable, size};

const PAPER: [u8; 4] = [246, 242, 234, 255];
const INK: [u8; 3] = [42, 36, 32];

#[derive(Args)]
#[command(mut_arg("scene", |arg| arg.help("A model or a logo to show in every preset. With --seeds, a preset or a scene file will do too")))]
pub struct SheetArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// A .png, .jpg or .webp picture
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Show one preset this many ways, from --seed or 1 upwards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    seeds: Option<u32>,
    /// The preset that --seeds shows a model in [default: garden]
    #[arg(long, value_name = "NAME", requires = "seeds", ignore_case = true)]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(preset_names()))]
    preset: Option<String>,
    /// Of each picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = size)]
    size: [u32; 2],
    /// For each pixel: 4 is what the window draws, and more is cleaner and slower
    #[arg(long, value_name = "N", default_value = "16", value_parser = clap::value_parser!(u32).range(1..=64))]
    samples: u32,
    #[command(flatten)]
    gpu: GpuArgs,
}

pub fn run(args: &SheetArgs) -> Result<()> {
    let cells = args.cells()?;
    let mut sheet = Sheet::new(cells.len() as u32, args.size.into())?;
    let format = PictureFormat::of(&args.output)
        .ok_or(WrongCall("a sheet is a .png, .jpg or .webp picture".into()))?;
    if let Some(objection) = format.objection([sheet.image.width, sheet.image.height], false) {
        return Err(WrongCall(objection.into()).into());
    }
    check_writable(&args.output)?;
    let gpu = Gpu::new(&args.gpu.options())?;
    let progress = ProgressBar::new(cells.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} pictures")?);
    let (mut shown, mut warnings) = (None::<(Garden, Offscreen)>, Vec::new());
    for (index, (label, scene)) in (0..).zip(&cells) {
        let settings = scene.settings();
        let garden = Garden::open(&scene.scene, &settings.iter().map(String::as_str).collect::<Vec<_>>())?;
        check_writable(&args.output)?;
        for warning in &garden.warnings {
            if !warnings.contains(warning) {
                progress.suspend(|| eprintln!("warning: {warning}"));
                warnings.push(warning.clone());
            }
        }
        let mut offscreen = match shown.take() {
            Some((_, mut offscreen)) => offscreen.set_world(&garden.world).map(|()| offscreen)?,
            None => Offscreen::new(&gpu, &garden.world)?,
        };
        offscreen.set_samples(args.samples);
        sheet.place(index, &offscreen.render(0.0, args.size)?, label)?;
        shown = Some((garden, offscreen));
        progress.inc(1);
    }
    progress.finish_and_clear();
    rinpa::save_picture(&sheet.image, &args.output, PictureOptions::default())?;
    eprintln!("Wrote {} ({} pictures)", args.output.display(), cells.len());
    Ok(())
}

impl SheetArgs {
    /// Each picture's label and scene.
    fn cells(&self) -> Result<Vec<(String, SceneArgs)>, WrongCall> {
        let (mut scene, name) = (self.scene.clone(), self.scene.scene.to_string_lossy());
        let is_scene = preset(&name).is_some()
            || scene.scene.extension().is_none_or(|suffix| suffix.eq_ignore_ascii_case("toml"));
        if !is_scene {
            if scene.model.is_some() || scene.text.is_some() {
                return Err(WrongCall(format!(
                    "{name} is the host already, so leave out --model and --text"
                )));
            }
            scene.model = Some(std::mem::replace(&mut scene.scene, DEFAULT_PRESET.into()));
        }
        let is_named = is_scene && name != DEFAULT_PRESET;
        match (self.seeds, &self.preset) {
            (None, _) if is_named => Err(WrongCall(format!(
                "{name} is not a model's file: add --seeds 9 to show a preset or a scene nine ways"
            ))),
            (_, Some(_)) if is_named => {
                Err(WrongCall(format!("{name} is the scene already, so leave out --preset")))
            }
            (None, _) => Ok(preset_names()
                .map(|name| (name.into(), SceneArgs { scene: name.into(), ..scene.clone() }))
                .collect()),
            (Some(count), preset) => {
                scene.scene = preset.as_ref().map_or(scene.scene, PathBuf::from);
                let seeds = (0..count).map(|step| scene.seed.unwrap_or(1).wrapping_add(step));
                Ok(seeds
                    .map(|seed| (format!("seed {seed}"), SceneArgs { seed: Some(seed), ..scene.clone() }))
                    .collect())
            }
        }
    }
}

struct Sheet {
    image: Image,
    columns: u32,
    cell: UVec2,
    /// Between pictures. A label has twice this.
    gap: u32,
}

impl Sheet {
    /// With the columns that leave it nearest to a screen's shape, and its last row fullest.
    fn new(count: u32, cell: UVec2) -> Result<Self, WrongCall> {
        let gap = (cell.max_element() / 40).max(6);
        let size = |columns: u32| {
            UVec2::new(columns, count.div_ceil(columns)) * (cell + UVec2::new(gap, 3 * gap)) + gap
        };
        let misfit = |columns: &u32| {
            let size = size(*columns).as_vec2();
            (size.x / size.y / 1.5).ln().abs() + 0.12 * (count.next_multiple_of(*columns) - count) as f32
        };
        let columns = (1..=count).min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1);
        let UVec2 { x: width, y: height } = size(columns);
        if width.max(height) > MAX_PICTURE_SIDE {
            let limit = format!("a side may have at most {MAX_PICTURE_SIDE} pixels");
            return Err(WrongCall(format!("the sheet would be {width}x{height}, and {limit}; lower --size")));
        }
        Ok(Self {
            image: Image { width, height, rgba: PAPER.repeat((width * height) as usize) },
            columns,
            cell,
            gap,
        })
    }

    fn place(&mut self, index: u32, picture: &Image, label: &str) -> Result<()> {
        let corner = UVec2::new(index % self.columns, index / self.columns)
            * (self.cell + UVec2::new(self.gap, 3 * self.gap))
            + self.gap;
        for (y, row) in (0..).zip(picture.rgba.chunks(4 * picture.width as usize)) {
            self.row(corner + UVec2::Y * y)[..row.len()].copy_from_slice(row);
        }
        let words = lettering(label, 1.4 * self.gap as f32).context("the labels need a font")?;
        let top = corner + UVec2::Y * (self.cell.y + 7 * self.gap / 4).saturating_sub(words.baseline);
        for (y, covers) in (0..).zip(words.mask.chunks(words.width as usize)) {
            let shown = covers.iter().take(self.cell.x as usize);
            for (pixel, &cover) in self.row(top + UVec2::Y * y).chunks_mut(4).zip(shown) {
                for (paper, ink) in pixel.iter_mut().zip(INK) {
                    *paper -= (u32::from(*paper - ink) * u32::from(cover) / 255) as u8;
                }
            }
        }
        Ok(())
    }

    /// From a pixel to the sheet's right edge.
    fn row(&mut self, from: UVec2) -> &mut [u8] {
        let start = 4 * (from.y * self.image.width) as usize;
        &mut self.image.rgba[start..][4 * from.x as usize..4 * self.image.width as usize]
    }
}
