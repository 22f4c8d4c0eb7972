//! Keeps the garden in step with its document. The last good one stays until the next is ready.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anyhow::{Error, Result, bail};
use rinpa::Canvas;
use rinpa::scene::CameraSettings;

use super::document::{Document, is_scene_file};
use super::grower::{Easel, Order};

const SIDE_FILE_SUFFIXES: [&str; 11] =
    ["bin", "mtl", "png", "jpg", "jpeg", "webp", "ktx2", "tga", "bmp", "tif", "tiff"];

pub struct Studio {
    pub canvas: Canvas,
    /// Why the document is not what is shown.
    pub error: Option<String>,
    document: Document,
    easel: Easel,
    grower: Sender<Order>,
    /// One garden grows at a time, so a dragged slider never builds up a queue.
    growing: Option<Growing>,
    /// Whether a model's file has changed since the garden was grown.
    has_old_assets: bool,
    /// Whether a file was saved by another program, whose user may be watching the terminal.
    is_reloading: bool,
    /// The document to go back to if a dropped file cannot be grown.
    before_drop: Option<Document>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Growing {
    Current,
    Outdated,
    OnLostDevice,
}

impl Studio {
    pub fn new(document: Document, canvas: Canvas, easel: Easel, grower: Sender<Order>) -> Self {
        let studio = Self {
            canvas,
            error: None,
            document,
            easel,
            grower,
            growing: None,
            has_old_assets: false,
            is_reloading: false,
            before_drop: None,
        };
        studio.watch();
        studio
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn is_growing(&self) -> bool {
        self.growing.is_some()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
        self.before_drop = None;
        self.update();
    }

    /// Returns the keys whose edits the file has overruled.
    pub fn reload_scene(&mut self) -> Vec<String> {
        let overruled = self.document.refresh();
        self.is_reloading = true;
        self.update();
        overruled
    }

    pub fn reload_assets(&mut self) {
        (self.has_old_assets, self.is_reloading) = (true, true);
        self.update();
    }

    /// A scene file replaces the document, and anything else its host.
    pub fn open(&mut self, file: &Path) -> Result<()> {
        // A model may be dropped with its side files, which come one by one.
        let suffix = file.extension().unwrap_or_default().to_ascii_lowercase();
        if self.before_drop.is_some() && SIDE_FILE_SUFFIXES.iter().any(|side| suffix == *side) {
            return Ok(());
        }
        let before = self.document.clone();
        match is_scene_file(file) {
            true => self.document = Document::open(file, Vec::new())?,
            false => self.document.set_model(file),
        }
        self.before_drop.get_or_insert(before);
        self.watch();
        self.update();
        Ok(())
    }

    /// `view` is the camera that the user has moved to, if they have.
    pub fn save(&mut self, view: Option<CameraSettings>) -> Result<()> {
        if self.error.is_some() && !self.is_growing() && self.document.scene().is_ok() {
            bail!("this scene cannot be grown");
        }
        if let Some(camera) = view {
            self.document.set_camera(&camera);
        }
        let saved = self.document.save();
        self.before_drop = None;
        self.watch();
        self.update();
        saved
    }

    /// Takes what the grower made. Fails if that was a dropped file's garden, and the drop is taken back.
    pub fn receive(&mut self, grown: Result<Box<Canvas>>) -> Result<()> {
        match (self.growing.take(), grown) {
            (Some(Growing::Current), Ok(canvas)) => {
                self.hang(*canvas);
                self.has_old_assets = false;
                self.report(None);
            }
            (Some(Growing::Current), Err(error)) => match self.before_drop.take() {
                Some(before) => {
                    self.document = before;
                    self.watch();
                    self.change(|document| _ = document.refresh());
                    return Err(error);
                }
                None => self.report(Some(error)),
            },
            (Some(Growing::Outdated), Ok(canvas)) => {
                self.hang(*canvas);
                self.update();
            }
            _ => self.update(),
        }
        Ok(())
    }

    /// Paints the same garden on another device.
    pub fn move_to(&mut self, easel: Easel) -> Result<()> {
        self.growing = self.growing.map(|_| Growing::OnLostDevice);
        self.easel = easel;
        self.hang(self.easel.canvas(Arc::clone(self.canvas.world()))?);
        self.update();
        Ok(())
    }

    fn hang(&mut self, mut canvas: Canvas) {
        if let Some((pond, earlier)) = canvas.pond().zip(self.canvas.pond()) {
            pond.continue_from(earlier);
        }
        self.canvas = canvas;
    }

    fn watch(&self) {
        _ = self
            .grower
            .send(Order::Watch(self.document.file().map(|(path, read_at)| (path.into(), read_at))));
    }

    fn update(&mut self) {
        if let Some(growing) = &mut self.growing {
            *growing = Growing::Outdated.max(*growing);
            return;
        }
        let mut scene = match self.document.scene() {
            Ok(scene) => scene,
            Err(error) => return self.report(Some(error)),
        };
        // Nothing grows from the preset's name, which a preset opened by itself does not have.
        scene.extends.clone_from(&self.canvas.world().scene.extends);
        if !self.has_old_assets && self.canvas.adjust(&scene) {
            return self.report(None);
        }
        self.growing = Some(Growing::Current);
        _ = self.grower.send(Order::Grow(scene.into(), self.easel.clone()));
    }

    fn report(&mut self, error: Option<Error>) {
        self.error = error.map(|error| format!("error: {error:#}"));
        self.before_drop = None;
        if std::mem::take(&mut self.is_reloading) {
            eprintln!("{}", self.error.as_deref().unwrap_or("Reloaded"));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use rinpa::{Garden, Gpu, Scene};

    use super::*;
    use crate::window::document::Change;

    /// The test stands in for the grower, and so decides how long growing takes.
    fn open() -> (Studio, Receiver<Order>) {
        let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
        let document = Document::open(file.path(), Vec::new()).unwrap();
        let easel =
            Easel { gpu: Gpu::new(&Default::default()).unwrap(), format: wgpu::TextureFormat::Rgba8Unorm };
        let canvas = easel.canvas(Garden::grow(document.scene().unwrap()).unwrap().world).unwrap();
        let (grower, orders) = mpsc::channel();
        (Studio::new(document, canvas, easel, grower), orders)
    }

    fn set(studio: &mut Studio, key: &str, value: f64) {
        studio.change(|document| document.edit(key, Change::Set(value.into())));
    }

    fn ordered(orders: &Receiver<Order>) -> Vec<Scene> {
        orders
            .try_iter()
            .filter_map(|order| if let Order::Grow(scene, _) = order { Some(*scene) } else { None })
            .collect()
    }

    fn deliver(studio: &mut Studio, scenes: Vec<Scene>) {
        let [scene] = <[Scene; 1]>::try_from(scenes).unwrap();
        let canvas = studio.easel.canvas(Garden::grow(scene).unwrap().world).unwrap();
        studio.receive(Ok(canvas.into())).unwrap();
    }

    fn seed(studio: &Studio) -> u32 {
        studio.canvas.world().scene.seed
    }

    #[test]
    fn changes_never_wait_for_a_garden_and_only_the_newest_is_grown_next() {
        let (mut studio, orders) = open();
        set(&mut studio, "wind.strength", 2.0);
        assert!(studio.canvas.world().scene.wind.strength == 2.0 && ordered(&orders).is_empty());

        (2..50).for_each(|number| set(&mut studio, "seed", number.into()));
        assert_eq!(seed(&studio), 1);
        deliver(&mut studio, ordered(&orders));
        assert_eq!(seed(&studio), 2);
        deliver(&mut studio, ordered(&orders));
        assert!(seed(&studio) == 49 && !studio.is_growing());
    }

    #[test]
    fn a_garden_that_fails_leaves_the_last_good_one_and_is_not_saved() {
        let (mut studio, _orders) = open();
        set(&mut studio, "seed", 2.0);
        studio.receive(Err(anyhow::anyhow!("no such model"))).unwrap();
        assert_eq!((seed(&studio), studio.error.as_deref()), (1, Some("error: no such model")));
        assert!(studio.save(None).is_err());
        studio.change(Document::undo);
        assert!(studio.error.is_none() && !studio.is_growing());
    }

    #[test]
    fn a_garden_begun_on_a_lost_device_is_grown_again() {
        let (mut studio, orders) = open();
        set(&mut studio, "seed", 2.0);
        studio.move_to(studio.easel.clone()).unwrap();
        deliver(&mut studio, ordered(&orders));
        assert_eq!(seed(&studio), 1);
        deliver(&mut studio, ordered(&orders));
        assert_eq!(seed(&studio), 2);
    }
}
