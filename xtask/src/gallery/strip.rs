//! Joins panels side by side.

use image::RgbImage;

pub fn join(panels: &[RgbImage]) -> RgbImage {
    let height = panels.iter().map(RgbImage::height).max().unwrap_or(0);
    let mut strip = RgbImage::new(panels.iter().map(RgbImage::width).sum(), height);
    let mut left = 0;
    for panel in panels {
        image::imageops::replace(&mut strip, panel, left, 0);
        left += i64::from(panel.width());
    }
    strip
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every pixel differs, so any that is misplaced shows.
    fn columns(range: std::ops::Range<u32>) -> RgbImage {
        RgbImage::from_fn(range.len() as u32, 3, |x, y| image::Rgb([(range.start + x) as u8, y as u8, 255]))
    }

    #[test]
    fn panels_lie_left_to_right_without_gaps() {
        assert_eq!(join(&[columns(0..2), columns(2..5), columns(5..6)]), columns(0..6));
    }

    #[test]
    fn one_panel_is_unchanged() {
        assert_eq!(join(&[columns(0..4)]), columns(0..4));
    }
}
