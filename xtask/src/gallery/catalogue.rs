//! The list of pictures. The head of `gallery/pictures.toml` explains its keys.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::path::Path;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    /// Each model's file name, and where it can be had.
    #[serde(default)]
    models: BTreeMap<String, String>,
    pub pictures: Vec<Picture>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub name: String,
    pub scene: String,
    pub model: Option<String>,
    size: [NonZeroU32; 2],
    time: Option<f64>,
    #[serde(default)]
    settings: Vec<String>,
    #[serde(default)]
    panels: Vec<Panel>,
    pub clip: Option<Clip>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    pub duration: f64,
    pub fps: f64,
    #[serde(default)]
    pub options: Vec<String>,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Panel {
    pub time: Option<f64>,
    pub settings: Vec<String>,
}

impl Catalogue {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(&std::fs::read_to_string(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let catalogue: Self = toml::from_str(text)?;
        let mut names = BTreeSet::new();
        for Picture { name, model, .. } in &catalogue.pictures {
            ensure!(Path::new(name).file_name() == Some(name.as_ref()), "`{name}` is not a plain file name");
            ensure!(names.insert(name), "two pictures are named `{name}`");
            if let Some(model) = model {
                ensure!(catalogue.models.contains_key(model), "[models] does not say where {model} is from");
            }
        }
        Ok(catalogue)
    }

    /// With no names, keeps every picture.
    pub fn keep_only(&mut self, names: &[String]) -> Result<()> {
        for name in names {
            ensure!(
                self.pictures.iter().any(|picture| picture.name == *name),
                "no picture is named `{name}`"
            );
        }
        self.pictures.retain(|picture| names.is_empty() || names.contains(&picture.name));
        Ok(())
    }

    pub fn require_models(&self, folder: &Path) -> Result<()> {
        let used: BTreeSet<_> = self.pictures.iter().filter_map(|picture| picture.model.as_ref()).collect();
        let missing = used.into_iter().filter(|model| !folder.join(model).is_file());
        let list: String = missing.map(|model| format!("\n  {model}: {}", self.models[model])).collect();
        ensure!(
            list.is_empty(),
            "put these models in {}, or name their folder with --models:{list}",
            folder.display()
        );
        Ok(())
    }
}

impl Picture {
    pub fn file_name(&self) -> String {
        format!("{}.{}", self.name, if self.clip.is_some() { "webp" } else { "jpg" })
    }

    /// At least one, each with the picture's own time and settings filled in.
    pub fn panels(&self) -> Vec<Panel> {
        let whole = [Panel::default()];
        let filled_in = |panel: &Panel| Panel {
            time: panel.time.or(self.time),
            settings: [&self.settings[..], &panel.settings].concat(),
        };
        if self.panels.is_empty() { &whole[..] } else { &self.panels }.iter().map(filled_in).collect()
    }

    pub fn panel_size(&self, scale: f64) -> [u32; 2] {
        self.size.map(|side| (f64::from(side.get()) * scale).round().max(1.0) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROSE: &str = "[[pictures]]\nname = 'rose'\nscene = 'still'\nsize = [300, 2]\n";

    fn rose_with(keys: &str) -> Picture {
        Catalogue::parse(&format!("{ROSE}{keys}")).unwrap().pictures.remove(0)
    }

    fn panel(time: f64, settings: &[&str]) -> Panel {
        Panel { time: Some(time), settings: settings.iter().map(|&setting| setting.into()).collect() }
    }

    #[test]
    fn a_picture_without_panels_is_one_panel() {
        assert_eq!(rose_with("time = 2\nsettings = ['seed=1']").panels(), [panel(2.0, &["seed=1"])]);
    }

    #[test]
    fn panels_replace_the_time_and_add_settings() {
        let picture =
            rose_with("time = 2\nsettings = ['seed=1']\npanels = [{ time = -3 }, { settings = ['seed=4'] }]");
        assert_eq!(picture.panels(), [panel(-3.0, &["seed=1"]), panel(2.0, &["seed=1", "seed=4"])]);
    }

    #[test]
    fn scaling_leaves_at_least_a_pixel() {
        assert_eq!(rose_with("").panel_size(0.1), [30, 1]);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, mistake) in [
            (format!("{ROSE}setings = []"), "`setings`"),
            (format!("{ROSE}panels = [{{ when = 1 }}]"), "`when`"),
            (format!("{ROSE}model = 'Bust.glb'"), "Bust.glb"),
            (ROSE.repeat(2), "two pictures"),
            (ROSE.replace("rose", "../rose"), "plain file name"),
            (ROSE.replace("300", "0"), "nonzero"),
        ] {
            let message = Catalogue::parse(&text).unwrap_err().to_string();
            assert!(message.contains(mistake), "{text}\ngave: {message}");
        }
    }

    #[test]
    fn a_missing_model_is_named_with_its_source() {
        let text =
            format!("models = {{ 'Bust.glb' = 'the museum', 'Unused.glb' = '' }}\n{ROSE}model = 'Bust.glb'");
        let (catalogue, folder) = (Catalogue::parse(&text).unwrap(), tempfile::tempdir().unwrap());
        let message = catalogue.require_models(folder.path()).unwrap_err().to_string();
        assert!(message.ends_with("Bust.glb: the museum"), "{message}");
        std::fs::write(folder.path().join("Bust.glb"), "").unwrap();
        catalogue.require_models(folder.path()).unwrap();
    }

    #[test]
    fn the_gallery_page_shows_every_picture() {
        let gallery = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("gallery");
        let page = ["README.md", "../docs/plants.md"]
            .map(|page| std::fs::read_to_string(gallery.join(page)).unwrap());
        let page = page.concat().replace("../gallery/", "");
        for picture in Catalogue::read(&gallery.join("pictures.toml")).unwrap().pictures {
            let file = picture.file_name();
            assert!(page.contains(&format!("({file})")), "gallery/README.md does not show {file}");
        }
    }
}
