//! `rinpa view`: the garden, live in a window.

mod document;
mod editor;
mod form;
mod grower;
mod input;
mod notice;
mod notifications;
mod output;
mod overlay;
mod painting;
mod panel;
mod playback;
mod reload;
mod saving;
mod screen;
mod screenshot;
mod timings;
mod viewer;

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread::ScopedJoinHandle;
use std::time::SystemTime;

use anyhow::{Error, Result, anyhow};
use rinpa::{Garden, LiveView};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use self::document::Document;
use self::editor::Editor;
use self::grower::{Grower, Grown};
use self::screen::Screen;
use self::viewer::Viewer;
use crate::args::ViewArgs;

/// What other threads tell the window.
enum Message {
    SceneSaved,
    AssetSaved,
    Grown(Result<Box<Grown>>),
    PictureSaved(Result<PathBuf>),
    Made(Result<PathBuf>),
}

type MessageSender = EventLoopProxy<Message>;

pub fn run(args: ViewArgs) -> Result<()> {
    panel::find_serif_meanwhile();
    // Or the first stroke would wait for it.
    std::thread::spawn(|| LazyLock::force(&form::SCENE));
    let started = SystemTime::now();
    // Read first, so that a save made while the garden grows is noticed.
    let document = Document::open(&args.scene.scene, args.scene.settings());
    std::thread::scope(|scope| {
        let growing = scope.spawn(|| args.scene.open());
        let event_loop = EventLoop::with_user_event().build().map_err(no_window);
        let (document, event_loop) = match (document, event_loop) {
            (Ok(document), Ok(event_loop)) => (document, event_loop),
            // The garden's errors say more.
            (Err(error), _) | (_, Err(error)) => return grown(growing).and(Err(error)),
        };
        let (unopened, sender) = (Some((document, growing)), event_loop.create_proxy());
        let mut app = App { args: &args, started, unopened, sender, viewer: None, outcome: Ok(()) };
        let ran = event_loop.run_app(&mut app);
        app.outcome.and(ran.map_err(Error::from))
    })
}

type Growing<'a> = ScopedJoinHandle<'a, Result<Garden, rinpa::Error>>;

fn grown(growing: Growing) -> Result<Garden> {
    Ok(growing.join().unwrap_or_else(|panic| resume_unwind(panic))?)
}

fn no_window(cause: impl ToString) -> Error {
    let cause = cause.to_string();
    // winit starts with a place in its own source.
    let cause = cause
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*cause, |parts| parts.1);
    anyhow!("cannot open a window: {cause}\n`rinpa render -o garden.png` draws a picture without a display.")
}

struct App<'a> {
    args: &'a ViewArgs,
    started: SystemTime,
    /// A window can be made only once the event loop runs.
    unopened: Option<(Document, Growing<'a>)>,
    sender: MessageSender,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some((document, growing)) = self.unopened.take() else { return Ok(()) };
        let screen = Screen::open(event_loop, self.args, &viewer::title(&document));
        let (garden, screen) = (grown(growing)?, screen?);
        let grower = Grower::after(&garden, self.started);
        let factory = screen.factory();
        let live = LiveView::new(factory.canvas(garden.world.clone())?);
        let editor = Editor::new(document, garden, live, factory, grower.start(self.sender.clone()));
        self.viewer = Some(Viewer::new(screen, editor, self.sender.clone(), !self.args.fixed_resolution));
        Ok(())
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        if let Some(viewer) = self.viewer.take() {
            viewer.rescue_edits();
        }
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(error) = self.open(event_loop) {
            self.fail(event_loop, error);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        if let Some(viewer) = &mut self.viewer {
            viewer.receive(message);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(viewer) = &mut self.viewer
            && let Err(error) = viewer.handle(event_loop, &event)
        {
            self.fail(event_loop, error);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(viewer) = &mut self.viewer {
            event_loop.set_control_flow(viewer.schedule());
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.viewer = None;
    }
}
