//! A device, and the canvas that it draws on.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use js_sys::{Function, Promise};
use rinpa_render::Tier;
use wasm_bindgen::prelude::*;
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};

// wgpu's callbacks must be `Send`, and a JavaScript function is not.
thread_local! {
    static ON_FINISHED: RefCell<VecDeque<Function>> = const { RefCell::new(VecDeque::new()) };
    static ON_FAILURE: OnceCell<Function> = const { OnceCell::new() };
}

fn fail(message: &str, is_lost: bool) {
    ON_FAILURE
        .with(|tell| tell.get().map(|tell| tell.call2(&JsValue::NULL, &message.into(), &is_lost.into())));
}

#[wasm_bindgen]
pub struct Screen {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) tier: Tier,
    pub(crate) is_transparent: bool,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
}

#[wasm_bindgen]
impl Screen {
    /// `on_failure` gets a message, and whether the device was lost.
    pub async fn open(
        canvas: web_sys::OffscreenCanvas,
        is_transparent: bool,
        on_failure: Function,
    ) -> Result<Screen, JsError> {
        ON_FAILURE.with(|tell| drop(tell.set(on_failure)));
        std::panic::set_hook(Box::new(|panic| fail(panic.payload_as_str().unwrap_or("it stopped"), false)));

        let name = if cfg!(feature = "webgpu") { "WebGPU" } else { "WebGL2" };
        let lacking = |cause: String| JsError::new(&format!("this browser cannot draw with {name}: {cause}"));
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas));
        let surface = surface.map_err(|_| lacking("it offers none in a worker".into()))?;
        // No power preference, so that a background does not wake a laptop's second GPU.
        let request =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter =
            instance.request_adapter(&request).await.map_err(|_| lacking("it offers no adapter".into()))?;
        let tier = Tier::best(&adapter);
        let opened = adapter.request_device(&tier.device_descriptor(&adapter)).await;
        let (device, queue) = opened.map_err(|error| lacking(error.to_string()))?;
        device.on_uncaptured_error(Arc::new(|error: wgpu::Error| {
            fail(&format!("the GPU failed: {error}"), false)
        }));
        device.set_device_lost_callback(|_, message| fail(&format!("the device was lost: {message}"), true));

        let offered = surface.get_capabilities(&adapter);
        let mut config =
            surface.get_default_config(&adapter, 0, 0).ok_or_else(|| lacking("no format".into()))?;
        // The default encodes sRGB by itself on WebGL2 alone. The last pass encodes it on both.
        config.format = config.format.remove_srgb_suffix();
        // A WebGL2 canvas is always premultiplied, though wgpu calls it opaque.
        if is_transparent && offered.alpha_modes.contains(&wgpu::CompositeAlphaMode::PreMultiplied) {
            config.alpha_mode = wgpu::CompositeAlphaMode::PreMultiplied;
        }
        Ok(Self { device, queue, tier, is_transparent, surface, config })
    }

    /// The browser's `GPUDevice`, if it draws with one.
    pub fn webgpu_device(&self) -> JsValue {
        #[cfg(feature = "webgpu")]
        if let Some(device) = self.device.as_webgpu() {
            return device.clone().into();
        }
        JsValue::UNDEFINED
    }
}

impl Screen {
    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub(crate) fn finished(&self) -> Promise {
        Promise::new(&mut |resolve, _| {
            ON_FINISHED.with_borrow_mut(|waiting| waiting.push_back(resolve));
            self.queue.on_submitted_work_done(|| {
                ON_FINISHED.with_borrow_mut(VecDeque::pop_front).map(|resolve| resolve.call0(&JsValue::NULL));
            });
        })
    }

    pub(crate) fn acquire(&mut self, width: u32, height: u32) -> Result<wgpu::SurfaceTexture, JsError> {
        if (self.config.width, self.config.height) != (width, height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            Success(texture) | Suboptimal(texture) => Ok(texture),
            _ => Err(JsError::new("the canvas cannot be drawn on")),
        }
    }
}
