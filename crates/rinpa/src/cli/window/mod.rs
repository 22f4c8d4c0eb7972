//! `rinpa view`: the garden, live in a window.

mod cadence;
mod clock;
mod input;
mod notice;
mod overlay;
mod reload;

mod screen;
mod timings;
mod viewer;

use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use rinpa::World;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use self::reload::{Reloaded, Watcher};
use self::screen::Screen;
use self::viewer::Viewer;
use crate::args::ViewArgs;

pub fn run(args: ViewArgs) -> Result<()> {
    let (world, watcher) = Watcher::open(args.scene.clone())?;
    let event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    let proxy = event_loop.create_proxy();
    let mut app = App { args, unopened: Some((world, watcher, proxy)), viewer: None, outcome: Ok(()) };
    let ran = event_loop.run_app(&mut app);
    app.outcome.and(ran.map_err(Error::from))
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

struct App {
    args: ViewArgs,
    /// A window can be made only once the event loop runs.
    unopened: Option<(Arc<World>, Watcher, EventLoopProxy<Reloaded>)>,
    viewer: Option<Viewer>,
    outcome: Result<()>,
}

impl App {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.viewer = None;
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Reloaded> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((world, watcher, proxy)) = self.unopened.take() else { return };
        match Screen::open(event_loop, &self.args)
            .and_then(|screen| Viewer::new(screen, world, !self.args.fixed_resolution))
        {
            Ok(viewer) => self.viewer = Some(viewer),
            Err(error) => return self.fail(event_loop, error),
        }
        std::thread::spawn(move || watcher.run(|reloaded| proxy.send_event(reloaded).is_ok()));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, reloaded: Reloaded) {
        if let Some(viewer) = &mut self.viewer {
            viewer.reload(reloaded);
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
