//! Turns one entry of the catalogue into a JPEG, or an animated WebP for a clip.

use super::catalogue::{Clip, Panel, Picture};
use super::strip;
use crate::process::{Run, command};
use anyhow::Result;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const JPEG_QUALITY: u8 = 76;
const WEBP_OPTIONS: &str = "-c:v libwebp_anim -quality 45 -compression_level 6 -loop 0";

pub struct Runner {
    pub rinpa: PathBuf,
    pub root: PathBuf,
    pub models: PathBuf,
    pub out: PathBuf,
    pub scale: f64,
}

impl Runner {
    /// Returns the file's path. A failure leaves an earlier picture as it was.
    pub fn paint(&self, picture: &Picture) -> Result<PathBuf> {
        let file = self.out.join(picture.file_name());
        // Beside the output, because a rename cannot cross file systems.
        let scratch = tempfile::tempdir_in(&self.out)?;
        if let Some(Clip { duration, fps, options }) = &picture.clip {
            let (frames, draft) = (scratch.path().join("%04d.png"), scratch.path().join("draft.webp"));
            let mut rinpa = self.command(picture, &picture.panels()[0], &frames);
            rinpa.args([format!("--duration={duration}"), format!("--fps={fps}")]).args(options).read()?;
            let mut ffmpeg = command(&format!("ffmpeg -v error -framerate {fps} -i"));
            ffmpeg.arg(frames).args(WEBP_OPTIONS.split(' ')).arg(&draft).run()?;
            fs::rename(draft, &file)?;
            return Ok(file);
        }
        let (png, draft) = (scratch.path().join("panel.png"), scratch.path().join("draft.jpg"));
        let render = |panel| -> Result<RgbImage> {
            self.command(picture, panel, &png).read()?;
            Ok(image::open(&png)?.into_rgb8())
        };
        let panels: Vec<_> = picture.panels().iter().map(render).collect::<Result<_>>()?;

        fs::write(&draft, jpeg(&strip::join(&panels))?)?;
        fs::rename(draft, &file)?;
        Ok(file)
    }

    fn command(&self, picture: &Picture, panel: &Panel, output: &Path) -> Command {
        let [width, height] = picture.panel_size(self.scale);
        let mut rinpa = Command::new(&self.rinpa);
        rinpa.current_dir(&self.root).args(["render", &picture.scene, &format!("--size={width}x{height}")]);
        rinpa.args(panel.time.map(|time| format!("--time={time}")));
        if let Some(model) = &picture.model {
            rinpa.arg("--model").arg(self.models.join(model));
        }
        rinpa.args(panel.settings.iter().flat_map(|setting| ["--set", setting]));
        rinpa.arg("-o").arg(output);
        rinpa
    }
}

pub fn jpeg(picture: &RgbImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(picture)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The encoder has no setting for this, and subsampling would smear the ink lines.
    #[test]
    fn colour_is_not_subsampled() {
        let stripe = |x, _| image::Rgb(if x % 2 == 0 { [200, 40, 40] } else { [40, 40, 200] });
        let stripes = RgbImage::from_fn(16, 16, stripe);
        let decoded = image::load_from_memory(&jpeg(&stripes).unwrap()).unwrap().into_rgb8();
        assert!(stripes.iter().zip(decoded.iter()).all(|(a, b)| a.abs_diff(*b) < 24));
    }
}
