//! The window, its device, and the surface between them.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::UVec2;
use rinpa::{Gpu, GpuOptions};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{Fullscreen, Window};

use super::grower::CanvasFactory;
use super::no_window;
use crate::args::ViewArgs;

pub struct Screen {
    /// `None` once it has been lost.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    is_occluded: bool,
    is_minimised: bool,
    /// The window's size in pixels.
    pub size: UVec2,
    pub gpu: Gpu,
    options: GpuOptions,
    instance: wgpu::Instance,
    display: OwnedDisplayHandle,
    pub window: Arc<Window>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, args: &ViewArgs, title: &str) -> Result<Self> {
        let size: Size = match args.size {
            Some(pixels) => PhysicalSize::<u32>::from(pixels).into(),
            None => LogicalSize::new(1280, 720).into(),
        };
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_window)?);
        Self::connect(window, event_loop.owned_display_handle(), args.gpu.options())
    }

    fn connect(window: Arc<Window>, display: OwnedDisplayHandle, options: GpuOptions) -> Result<Self> {
        let mut descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
        descriptor.backends = options.backends.unwrap_or(descriptor.backends);
        let instance = wgpu::Instance::new(descriptor);
        // With no driver at all, it is already the surface that cannot be made.
        let surface = instance
            .create_surface(Arc::clone(&window))
            .map_err(|error| rinpa::Error::NoAdapter(error.to_string()))?;
        let gpu = rinpa::low_level::gpu_on_instance(&instance, Some(&surface), &options)?;
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the GPU cannot draw to this window")?;
        // egui's edges are made to blend encoded colours. The canvas encodes its own.
        let plain = config.format.remove_srgb_suffix();
        if surface.get_capabilities(&gpu.adapter).formats.contains(&plain) {
            config.format = plain;
        }
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let size = UVec2::from_array(window.inner_size().into());
        Ok(Self {
            surface: Some(surface),
            config,
            is_configured: false,
            is_occluded: false,
            is_minimised: false,
            size,
            gpu,
            options,
            instance,
            display,
            window,
        })
    }

    /// Starts again from the drivers, since the adapter too may be gone.
    pub fn replace_device(&mut self) -> Result<()> {
        // A window has room for one surface.
        self.lose_surface();
        *self = Self::connect(Arc::clone(&self.window), self.display.clone(), self.options)?;
        Ok(())
    }

    pub fn lose_surface(&mut self) {
        (self.surface, self.is_configured) = (None, false);
    }

    pub fn toggle_full_screen(&self) {
        self.window.set_fullscreen(self.window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
    }

    pub fn factory(&self) -> CanvasFactory {
        CanvasFactory { gpu: self.gpu.clone(), format: self.format() }
    }

    /// A window wider than any texture is drawn smaller, and stretched.
    pub fn drawn_size(&self, size: UVec2) -> UVec2 {
        let whole = fit(self.size, self.gpu.device.limits().max_texture_dimension_2d);
        (size.as_u64vec2() * whole.as_u64vec2() / self.size.max(UVec2::ONE).as_u64vec2())
            .as_uvec2()
            .max(UVec2::ONE)
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The frames a second to keep. A faster display is welcome to more, but not at the cost of sharpness.
    pub fn frame_rate(&self) -> f64 {
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        millihertz.map_or(60.0, |rate| (f64::from(rate) / 1e3).clamp(20.0, 60.0))
    }

    pub fn is_visible(&self) -> bool {
        !self.is_occluded && !self.is_minimised && self.size.min_element() > 0
    }

    /// Follows the window's size and visibility.
    pub fn observe(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Resized(size) => {
                self.size = UVec2::new(size.width, size.height);
                self.is_configured = false;
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            // No event says that a window was restored, but one always follows.
            _ if self.is_minimised && self.window.is_minimized() != Some(true) => self.is_minimised = false,
            _ => return,
        }
        self.window.request_redraw();
    }

    /// The texture for the next frame, or `None` if there is none just now.
    pub fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        self.is_minimised = self.window.is_minimized() == Some(true);
        if !self.is_visible() {
            return Ok(None);
        }
        let surface = match &self.surface {
            Some(surface) => surface,
            None => self.surface.insert(self.instance.create_surface(Arc::clone(&self.window))?),
        };
        let size = fit(self.size, self.gpu.device.limits().max_texture_dimension_2d);
        if !std::mem::replace(&mut self.is_configured, true) {
            (self.config.width, self.config.height) = size.into();
            // It fails if the grower submits work at that moment.
            let first_try = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            surface.configure(&self.gpu.device, &self.config);
            if pollster::block_on(first_try.pop()).is_some() {
                surface.configure(&self.gpu.device, &self.config);
            }
            self.gpu.check()?;
        }
        match surface.get_current_texture() {
            Acquired::Success(texture) => return Ok(Some(texture)),
            Acquired::Suboptimal(texture) => {
                // A surface smaller than its window can do no better.
                self.is_configured = size != self.size;
                return Ok(Some(texture));
            }
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated => self.is_configured = false,
            Acquired::Lost => self.lose_surface(),
            Acquired::Validation => {
                self.gpu.check()?;
                bail!("the window's surface failed");
            }
        }
        Ok(None)
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) -> Result<()> {
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        Ok(self.gpu.check()?)
    }
}

/// Shrinks a size until no side is over the limit, keeping its shape.
fn fit(size: UVec2, limit: u32) -> UVec2 {
    let longest = u64::from(size.max_element().max(limit));
    (size.as_u64vec2() * u64::from(limit) / longest).as_uvec2().max(UVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_size_over_the_limit_shrinks() {
        assert_eq!(fit(UVec2::new(2048, 777), 2048), UVec2::new(2048, 777));
        assert_eq!(fit(UVec2::new(1000, 4096), 2048), UVec2::new(500, 2048));
        assert_eq!(fit(UVec2::new(30_000, 1), 2048), UVec2::new(2048, 1));
    }
}
