//! The thread that grows gardens and watches their files, so that the window never waits for either.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use rinpa::{Canvas, Error, Garden, Gpu, RenderError, Scene, Upload, Uploader, World};
use rinpa_core::{GrowthPlan, Request};

use super::reload::{POLL_PERIOD, Watcher};
use super::{Message, MessageSender};

pub enum Order {
    Grow(Box<Job>),
    /// The scene's file, and when it was read.
    Watch(Option<(PathBuf, SystemTime)>),
}

/// A garden to change to another scene, and the way to its GPU.
pub struct Job {
    pub garden: Garden,
    pub scene: Scene,
    pub uploader: Uploader,
    pub factory: CanvasFactory,
}

pub struct Grown {
    pub garden: Garden,
    pub upload: Upload,
}

/// The device and the format that canvases are made for.
#[derive(Clone)]
pub struct CanvasFactory {
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
}

impl CanvasFactory {
    pub fn canvas(&self, world: Arc<World>) -> Result<Canvas, Error> {
        let Gpu { device, queue, tier, .. } = &self.gpu;
        self.catching_errors(|| Canvas::new(device, queue, world, *tier, self.format))
    }

    /// A garden too large for the GPU is an error here, and leaves the device as it was.
    fn catching_errors<T>(&self, upload: impl FnOnce() -> Result<T, RenderError>) -> Result<T, Error> {
        let device = &self.gpu.device;
        let [memory, validation] = [wgpu::ErrorFilter::OutOfMemory, wgpu::ErrorFilter::Validation]
            .map(|filter| device.push_error_scope(filter));
        let uploaded = upload();
        let [invalid, too_large] = [validation, memory].map(|scope| pollster::block_on(scope.pop()));
        too_large.or(invalid).map_or(Ok(uploaded?), |error| Err(Error::Gpu(error.to_string())))
    }
}

#[derive(Default)]
pub struct Grower {
    scene_file: Watcher,
    assets: Watcher,
    /// Those printed last, which a slider would otherwise repeat at every step.
    warnings: Vec<String>,
}

impl Grower {
    /// Takes over from a garden whose files began to be read at `read_at`.
    pub fn after(garden: &Garden, read_at: SystemTime) -> Self {
        let mut grower = Self { warnings: garden.warnings.clone(), ..Self::default() };
        grower.assets.watch(assets_of(garden), read_at);
        grower
    }

    pub fn start(self, sender: MessageSender) -> Sender<Order> {
        let (grower, orders) = mpsc::channel();
        std::thread::spawn(move || self.run(&orders, &sender));
        grower
    }

    fn run(mut self, orders: &Receiver<Order>, sender: &MessageSender) {
        loop {
            let message = match orders.recv_timeout(POLL_PERIOD) {
                Ok(Order::Grow(job)) => {
                    let Job { mut garden, scene, uploader, factory } = *job;
                    let paint = || -> Result<_> {
                        self.grow(&mut garden, scene)?;
                        let upload =
                            factory.catching_errors(|| uploader.upload(Arc::clone(&garden.world)))?;
                        Ok(Box::new(Grown { garden, upload }))
                    };
                    // wgpu may panic if the device is lost meanwhile.
                    let painted = catch_unwind(AssertUnwindSafe(paint));
                    Message::Grown(painted.unwrap_or_else(|_| Err(anyhow!("the garden could not be grown"))))
                }
                Ok(Order::Watch(file)) => {
                    let read_at = file.as_ref().map_or(SystemTime::UNIX_EPOCH, |file| file.1);
                    self.scene_file.watch(file.map(|file| file.0), read_at);
                    continue;
                }
                Err(RecvTimeoutError::Timeout) if self.scene_file.poll() => Message::SceneSaved,
                Err(RecvTimeoutError::Timeout) if self.assets.poll() => Message::AssetSaved,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            _ = sender.send_event(message);
        }
    }

    fn grow(&mut self, garden: &mut Garden, scene: Scene) -> Result<(), Error> {
        let (started, grown) = (SystemTime::now(), garden.set_scene(scene.clone()));
        let files = match &grown {
            Ok(()) => assets_of(garden),
            // Mending the file at fault is a change too.
            Err(Error::Read { path, .. } | Error::Model { path, .. }) => {
                [self.assets.files(), vec![path.clone()]].concat()
            }
            Err(Error::Shape { name, .. }) => [self.assets.files(), vec![name.into()]].concat(),
            Err(Error::Scene(_)) => [self.assets.files(), toml_files(scene)].concat(),
            Err(_) => self.assets.files(),
        };
        self.assets.watch(files, started);
        grown?;
        let unheard = garden.warnings.iter().filter(|warning| !self.warnings.contains(warning));
        unheard.for_each(|warning| eprintln!("warning: {warning}"));
        self.warnings.clone_from(&garden.warnings);
        Ok(())
    }
}

/// Those of its palette and its plants, whose errors are a scene's.
fn toml_files(scene: Scene) -> Vec<PathBuf> {
    let palette = PathBuf::from(&scene.look.palette);
    let requests = GrowthPlan::new(scene).map(|plan| plan.requests()).unwrap_or_default();
    let plant = |request| if let Request::Plant(path) = request { Some(path) } else { None };
    requests.into_iter().filter_map(plant).chain([palette]).collect()
}

fn assets_of(garden: &Garden) -> Vec<PathBuf> {
    garden.files.iter().filter(|&file| Some(file) != garden.scene_file.as_ref()).cloned().collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    fn hosting(model: &std::path::Path) -> Scene {
        Scene::from_toml(&format!("host.model = '{}'", model.display())).unwrap()
    }

    #[test]
    fn a_models_side_file_is_watched_even_while_it_is_broken() {
        const TRIANGLE: &str = r#"{
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "corners.bin", "byteLength": 36}]
        }"#;
        let (folder, mut grower) = (TempDir::new().unwrap(), Grower::default());
        let mut garden = Garden::grow(Scene::default()).unwrap();
        let [model, side_file] = ["triangle.gltf", "corners.bin"].map(|name| folder.path().join(name));
        let corners = [0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
        fs::write(&side_file, &corners).unwrap();
        fs::write(&model, TRIANGLE).unwrap();
        grower.grow(&mut garden, hosting(&model)).unwrap();
        assert_eq!(grower.assets.changes_in(20), 0);
        fs::write(&side_file, &corners[..8]).unwrap();
        assert_eq!(grower.assets.changes_in(20), 1);
        assert!(matches!(grower.grow(&mut garden, hosting(&model)), Err(Error::Model { .. })));
        fs::write(&side_file, &corners).unwrap();
        assert_eq!(grower.assets.changes_in(20), 1);
    }

    #[test]
    fn a_plant_that_is_broken_from_the_start_is_watched() {
        let (folder, mut grower) = (TempDir::new().unwrap(), Grower::default());
        let mut garden = Garden::grow(Scene::default()).unwrap();
        let plant = folder.path().join("mine.toml");
        fs::write(&plant, "[[axis]]\nlenght = 1").unwrap();
        assert!(matches!(grower.grow(&mut garden, hosting(&plant)), Err(Error::Scene(_))));
        assert_eq!(grower.assets.changes_in(20), 0);
        fs::write(&plant, "[[axis]]\nlength = 1.5").unwrap();
        assert_eq!(grower.assets.changes_in(20), 1);
    }

    #[test]
    fn a_model_that_is_missing_is_watched_for() {
        let (folder, mut grower) = (TempDir::new().unwrap(), Grower::default());
        let mut garden = Garden::grow(Scene::default()).unwrap();
        let model = folder.path().join("late.glb");
        assert!(matches!(grower.grow(&mut garden, hosting(&model)), Err(Error::Read { .. })));
        assert_eq!(grower.assets.changes_in(20), 0);
        fs::write(&model, "not a model").unwrap();
        assert_eq!(grower.assets.changes_in(20), 1);
    }
}
