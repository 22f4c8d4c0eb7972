//! `cargo xtask manual`: renders `docs/pictures` from the commands that the manual shows.
//!
//! A page that shows `pictures/NAME.jpg` has a `rinpa` command with `-o NAME.jpg` or `-o NAME.png` in an `sh`
//! block. That command can read `gallery/scenes`, and any `toml` block of the page that starts `# FILE.toml`.

use crate::args::ManualOptions;
use crate::gallery;
use crate::process::Run;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use image::{Rgba, RgbaImage, imageops};
use std::fs;
use std::path::Path;
use std::process::Command;

/// In pixels. A picture keeps the shape that its command gives it.
const AREA_ALONE: f64 = 640.0 * 360.0;
const AREA_IN_TABLE: f64 = 448.0 * 252.0;
const AREA_IN_SHEET: f64 = 256.0 * 144.0;

#[derive(Debug, PartialEq)]
struct Figure {
    name: String,
    /// What follows `rinpa`, with a small size and no output.
    arguments: Vec<String>,
    /// The name and text of each file on its page.
    files: Vec<(String, String)>,
}

pub fn render(workspace: &Workspace, options: ManualOptions) -> Result<()> {
    let mut figures = all_figures(&workspace.root.join("docs"))?;
    for name in &options.only {
        ensure!(
            figures.iter().any(|figure| figure.name == *name),
            "no command makes a picture named `{name}`"
        );
    }
    figures.retain(|figure| options.only.is_empty() || options.only.contains(&figure.name));
    let rinpa = gallery::program(workspace, options.rinpa)?;
    for figure in &figures {
        let jpeg = paint(figure, &rinpa, &workspace.root);
        let jpeg = jpeg.with_context(|| format!("cannot make `{}`", figure.name))?;
        let file = workspace.root.join(format!("docs/pictures/{}.jpg", figure.name));
        fs::write(&file, &jpeg).with_context(|| format!("cannot write {}", file.display()))?;
        println!("{} ({} kB)", file.display(), jpeg.len().div_ceil(1000));
    }
    Ok(())
}

fn paint(figure: &Figure, rinpa: &Path, root: &Path) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let scenes = scratch.path().join("gallery/scenes");
    fs::create_dir_all(&scenes)?;
    for entry in fs::read_dir(root.join("gallery/scenes"))? {
        let entry = entry?;
        fs::copy(entry.path(), scenes.join(entry.file_name()))?;
    }
    for (name, text) in &figure.files {
        fs::write(scratch.path().join(name), text)?;
    }
    Command::new(rinpa).current_dir(&scratch).args(&figure.arguments).args(["-o", "out.png"]).read()?;

    // Checks show through whatever is transparent.
    let picture = image::open(scratch.path().join("out.png"))?.into_rgba8();
    let check = |x, y| if (x / 12 + y / 12) % 2 == 0 { Rgba([255; 4]) } else { Rgba([228, 228, 228, 255]) };
    let mut flat = RgbaImage::from_fn(picture.width(), picture.height(), check);
    imageops::overlay(&mut flat, &picture, 0, 0);
    gallery::jpeg(&image::DynamicImage::from(flat).into_rgb8())
}

fn all_figures(docs: &Path) -> Result<Vec<Figure>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(docs)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "md") {
            all.extend(figures(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?);
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    for pair in all.windows(2) {
        ensure!(pair[0].name != pair[1].name, "two commands make `{}`", pair[0].name);
    }
    Ok(all)
}

fn figures(page: &str) -> Result<Vec<Figure>> {
    let page = page.replace("\r\n", "\n").replace("\\\n", " ");
    let blocks = |language| page.split("```").filter_map(move |block| block.strip_prefix(language));
    let file = |text: &str| {
        let name = text.lines().next()?.strip_prefix("# ")?;
        (name.ends_with(".toml") && !name.contains('/')).then(|| (name.to_owned(), text.to_owned()))
    };
    let files: Vec<_> = blocks("toml\n").filter_map(file).collect();

    let mut figures = Vec::new();
    for line in blocks("sh\n").flat_map(str::lines).filter_map(|line| line.strip_prefix("rinpa ")) {
        let mut arguments = words(line);
        let output = take_option(&mut arguments, "-o").unwrap_or_default();
        let Some((name, "jpg" | "png")) = output.rsplit_once('.') else { continue };
        let link = format!("(pictures/{name}.jpg)");
        let Some(shown) = page.lines().find(|line| line.contains(&link)) else { continue };
        let area = match arguments.first().map(String::as_str) {
            Some("sheet") => AREA_IN_SHEET,
            _ if shown.starts_with('|') => AREA_IN_TABLE,
            _ => AREA_ALONE,
        };
        let size = take_option(&mut arguments, "--size").unwrap_or("16x9".into());
        let size = scaled(&size, area).with_context(|| format!("`{name}` has a bad --size"))?;
        arguments.push(format!("--size={size}"));
        figures.push(Figure { name: name.into(), arguments, files: files.clone() });
    }
    Ok(figures)
}

/// Splits a line as a shell would, knowing only quotes and comments.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match (quote, character) {
            (None, ' ') => words.extend(word.take()),
            (None, '#') if word.is_none() => break,
            (None, '\'' | '"') => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

fn take_option(words: &mut Vec<String>, name: &str) -> Option<String> {
    let place = words.windows(2).position(|pair| pair[0] == name)?;
    words.drain(place..place + 2).next_back()
}

fn scaled(size: &str, area: f64) -> Option<String> {
    let (width, height) = size.split_once('x')?;
    let (width, height): (f64, f64) = (width.parse().ok()?, height.parse().ok()?);
    let scale = (area / (width * height)).sqrt();
    Some(format!("{:.0}x{:.0}", width * scale, height * scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shown_picture_takes_its_command_and_its_pages_files() {
        let page = "| ![A card](pictures/card.jpg) |\n\n```toml\n# card.toml\nseed = 2\n```\n\n```sh\n\
            rinpa render card.toml --text 'A & B' --size 900x1600 \\\n  --set \"c=['#fff']\" -o card.jpg  # tall\n\
            rinpa render statue.glb -o unshown.jpg\n```\n";
        let arguments = ["render", "card.toml", "--text", "A & B", "--set", "c=['#fff']", "--size=252x448"];
        let card = Figure {
            name: "card".into(),
            arguments: arguments.map(String::from).into(),
            files: vec![("card.toml".into(), "# card.toml\nseed = 2\n".into())],
        };
        assert_eq!(figures(page).unwrap(), [card]);
    }

    #[test]
    fn every_picture_but_the_screenshots_has_a_command() {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs");
        let figures = all_figures(&docs).unwrap();
        let names = figures.iter().map(|figure| figure.name.as_str()).chain(["playground", "window"]);
        let mut expected: Vec<_> = names.map(|name| format!("{name}.jpg")).collect();
        let files = fs::read_dir(docs.join("pictures")).unwrap();
        let mut found: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
    }
}
