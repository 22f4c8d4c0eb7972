//! Keeps the garden in step with its document. The last good one stays until the next is ready.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anyhow::{Error, Result, bail};
use rinpa::low_level::GrowthPlan;
use rinpa::scene::{CameraSettings, Stroke};
use rinpa::{Garden, LiveView, Scene};

use super::document::{Document, is_scene_file};
use super::grower::{CanvasFactory, Grown, Job, Order};

const SIDE_FILE_SUFFIXES: [&str; 11] =
    ["bin", "mtl", "png", "jpg", "jpeg", "webp", "ktx2", "tga", "bmp", "tif", "tiff"];

pub struct Editor {
    pub live: LiveView,
    /// The one that is showing.
    garden: Garden,
    /// Why the document is not what is shown.
    pub error: Option<String>,
    document: Document,
    factory: CanvasFactory,
    grower: Sender<Order>,
    /// One garden grows at a time, so a dragged slider never builds up a queue.
    growing: Option<Growing>,
    /// Whether a model's file has changed since the garden was grown.
    has_old_assets: bool,
    /// Whether a file was saved by another program, whose user may be watching the terminal.
    is_reloading: bool,
    /// The document to go back to if a dropped file cannot be grown.
    before_drop: Option<Document>,
    /// Whether the last step was a stroke that has yet to grow. It is undone if it cannot.
    has_new_stroke: bool,
    expects_strokes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Growing {
    Current,
    Outdated,
}

impl Editor {
    pub fn new(
        document: Document,
        garden: Garden,
        live: LiveView,
        factory: CanvasFactory,
        grower: Sender<Order>,
    ) -> Self {
        let editor = Self {
            live,
            garden,
            error: None,
            document,
            factory,
            grower,
            growing: None,
            has_old_assets: false,
            is_reloading: false,
            before_drop: None,
            has_new_stroke: false,
            expects_strokes: false,
        };
        editor.watch();
        editor
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn garden(&self) -> &Garden {
        &self.garden
    }

    pub fn is_growing(&self) -> bool {
        self.growing.is_some()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        change(&mut self.document);
        self.before_drop = None;
        self.update();
    }

    /// While it does, a host with no vines is grown with empty ones, so that the first stroke finds its surface mapped.
    pub fn expect_strokes(&mut self, expects: bool) {
        let did = std::mem::replace(&mut self.expects_strokes, expects);
        if expects && !did && self.error.is_none() && self.garden.world.scene.vines().is_none() {
            self.catch_up();
        }
    }

    pub fn paint(&mut self, strokes: &[Stroke]) -> Result<()> {
        if self.error.is_some() && !self.is_growing() {
            bail!("the scene has an error");
        }
        self.document.paint(strokes)?;
        self.before_drop = None;
        self.update();
        self.has_new_stroke = self.is_growing();
        Ok(())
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

    /// Takes what the grower made. Fails if a dropped file or a stroke could not be grown, and takes that back.
    pub fn receive(&mut self, grown: Result<Box<Grown>>) -> Result<()> {
        match (self.growing.take(), grown.and_then(|grown| self.show(*grown))) {
            (Some(Growing::Current), Ok(())) => {
                self.has_old_assets = false;
                self.report(None);
            }
            (Some(Growing::Current), Err(error)) => match self.before_drop.take() {
                Some(before) => {
                    self.document = before;
                    self.watch();
                    self.change(|document| _ = document.refresh());
                    return Err(error.context("Not opened"));
                }
                None if self.has_new_stroke => {
                    self.change(Document::undo);
                    return Err(error.context("Not painted"));
                }
                None => self.report(Some(error)),
            },
            _ => self.catch_up(),
        }
        Ok(())
    }

    /// Paints the same garden on another device.
    pub fn move_to(&mut self, factory: CanvasFactory) -> Result<()> {
        self.growing = self.growing.map(|_| Growing::Outdated);
        self.factory = factory;
        self.live.replace_canvas(self.factory.canvas(Arc::clone(self.live.world()))?);
        self.update();
        Ok(())
    }

    fn show(&mut self, Grown { garden, upload }: Grown) -> Result<()> {
        self.live.install(upload)?;
        self.garden = garden;
        Ok(())
    }

    /// Returns false, and does nothing, if something would have to grow.
    fn set_live_keys(&mut self, scene: &Scene) -> Result<bool> {
        // A plan reads every point of every stroke, which a new stroke should not wait for twice.
        if strokes_of(scene) != strokes_of(&self.garden.world.scene) {
            return Ok(false);
        }
        let mut plan = GrowthPlan::new(scene.clone())?;
        plan.earlier = Some(Arc::clone(&self.garden.world));
        if self.has_old_assets || !plan.is_instant() {
            return Ok(false);
        }
        self.garden.set_scene(scene.clone())?;
        self.live.set_world(Arc::clone(&self.garden.world))?;
        Ok(true)
    }

    fn watch(&self) {
        _ = self
            .grower
            .send(Order::Watch(self.document.file().map(|(path, read_at)| (path.into(), read_at))));
    }

    /// After any change to the document.
    fn update(&mut self) {
        self.has_new_stroke = false;
        self.catch_up();
    }

    fn catch_up(&mut self) {
        if let Some(growing) = &mut self.growing {
            *growing = Growing::Outdated;
            return;
        }
        let mut scene = match self.document.scene() {
            Ok(scene) => scene,
            Err(error) => return self.report(Some(error)),
        };
        if self.expects_strokes && scene.vines().is_none() {
            let vines = scene.vines.get_or_insert_default();
            (vines.enabled, vines.coverage, vines.count, vines.strokes) = (true, 0.0, None, Vec::new());
        }
        match self.set_live_keys(&scene) {
            Ok(false) => {
                self.growing = Some(Growing::Current);
                let (garden, uploader, factory) =
                    (self.garden.clone(), self.live.uploader(), self.factory.clone());
                _ = self.grower.send(Order::Grow(Job { garden, scene, uploader, factory }.into()));
            }
            outcome => self.report(outcome.err()),
        }
    }

    fn report(&mut self, error: Option<Error>) {
        self.error = error.map(|error| format!("error: {error:#}"));
        (self.before_drop, self.has_new_stroke) = (None, false);
        if std::mem::take(&mut self.is_reloading) {
            eprintln!("{}", self.error.as_deref().unwrap_or("Reloaded"));
        }
    }
}

fn strokes_of(scene: &Scene) -> &[Stroke] {
    scene.vines().map_or(&[], |vines| &vines.strokes)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use rinpa::Gpu;

    use super::*;
    use crate::window::document::Change;

    /// The test stands in for the grower, and so decides how long growing takes.
    fn open() -> (Editor, Receiver<Order>) {
        let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
        let document = Document::open(file.path(), Vec::new()).unwrap();
        let factory = CanvasFactory {
            gpu: Gpu::new(&Default::default()).unwrap(),
            format: wgpu::TextureFormat::Rgba8Unorm,
        };
        let garden = Garden::grow(document.scene().unwrap()).unwrap();
        let live = LiveView::new(factory.canvas(garden.world.clone()).unwrap());
        let (grower, orders) = mpsc::channel();
        (Editor::new(document, garden, live, factory, grower), orders)
    }

    fn set(editor: &mut Editor, key: &str, value: f64) {
        editor.change(|document| document.edit(key, Change::Set(value.into())));
    }

    fn ordered(orders: &Receiver<Order>) -> Vec<Job> {
        orders
            .try_iter()
            .filter_map(|order| if let Order::Grow(job) = order { Some(*job) } else { None })
            .collect()
    }

    fn deliver(editor: &mut Editor, jobs: Vec<Job>) {
        let Ok([Job { mut garden, scene, uploader, .. }]) = <[Job; 1]>::try_from(jobs) else {
            panic!("not one job")
        };
        garden.set_scene(scene).unwrap();
        let upload = uploader.upload(garden.world.clone()).unwrap();
        editor.receive(Ok(Grown { garden, upload }.into())).unwrap();
    }

    fn seed(editor: &Editor) -> u32 {
        editor.live.world().scene.seed
    }

    #[test]
    fn changes_never_wait_for_a_garden_and_only_the_newest_is_grown_next() {
        let (mut editor, orders) = open();
        set(&mut editor, "wind.strength", 2.0);
        editor.change(|document| document.edit("look.palette", Change::Set("night".into())));
        assert_eq!(editor.live.world().scene.look.palette, "night");
        assert!(editor.live.world().scene.wind.strength == 2.0 && ordered(&orders).is_empty());

        (2..50).for_each(|number| set(&mut editor, "seed", number.into()));
        assert_eq!(seed(&editor), 1);
        deliver(&mut editor, ordered(&orders));
        assert_eq!(seed(&editor), 2);
        deliver(&mut editor, ordered(&orders));
        assert!(seed(&editor) == 49 && !editor.is_growing());
    }

    #[test]
    fn a_garden_that_fails_leaves_the_last_good_one_and_is_not_saved() {
        let (mut editor, _orders) = open();
        set(&mut editor, "seed", 2.0);
        editor.receive(Err(anyhow::anyhow!("no such model"))).unwrap();
        assert_eq!((seed(&editor), editor.error.as_deref()), (1, Some("error: no such model")));
        assert!(editor.save(None).is_err());
        editor.change(Document::undo);
        assert!(editor.error.is_none() && !editor.is_growing());
    }

    #[test]
    fn a_stroke_that_cannot_be_grown_is_taken_back_but_not_for_another_changes_fault() {
        let (mut editor, _orders) = open();
        let fail = |editor: &mut Editor| editor.receive(Err(anyhow::anyhow!("too many leaves")));
        editor.paint(&[Stroke::default()]).unwrap();
        assert_eq!(format!("{:#}", fail(&mut editor).unwrap_err()), "Not painted: too many leaves");
        assert!(editor.error.is_none() && !editor.document().is_edited() && !editor.is_growing());

        editor.paint(&[Stroke::default()]).unwrap();
        set(&mut editor, "seed", 2.0);
        (0..2).for_each(|_| fail(&mut editor).unwrap());
        assert!(editor.error.is_some() && editor.paint(&[Stroke::default()]).is_err());
        assert_eq!(strokes_of(&editor.document().scene().unwrap()).len(), 1);
    }

    #[test]
    fn taking_up_a_brush_readies_a_bare_host_without_changing_the_document() {
        let (mut editor, orders) = open();
        (0..2).for_each(|_| editor.expect_strokes(true));
        deliver(&mut editor, ordered(&orders));
        assert_eq!(editor.live.world().scene.vines().unwrap().coverage, 0.0);
        assert!(!editor.is_growing() && editor.document().scene().unwrap().vines.is_none());
    }

    #[test]
    fn a_garden_begun_on_a_lost_device_is_shown_on_the_new_one() {
        let (mut editor, orders) = open();
        set(&mut editor, "seed", 2.0);
        let gpu = Gpu::new(&Default::default()).unwrap();
        editor.move_to(CanvasFactory { gpu: gpu.clone(), ..editor.factory.clone() }).unwrap();
        deliver(&mut editor, ordered(&orders));
        assert!(seed(&editor) == 2 && !editor.is_growing());
        let frame = editor.live.frame([8, 8]);
        crate::window::screenshot::take(&mut editor.live.canvas, &frame, &editor.factory).unwrap();
        gpu.check().unwrap();
    }
}
