//! Finds a GPU, for programs that have none of their own.

use std::sync::{Arc, OnceLock};

use crate::{Error, RenderError, Tier};

/// What to look for. The default is the fastest that there is.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GpuOptions {
    pub tier: Option<Tier>,
    pub backends: Option<wgpu::Backends>,
}

/// A device, and the tier that it was opened for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub tier: Tier,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Needs no display.
    pub fn new(options: &GpuOptions) -> Result<Self, Error> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let mut attempt = |backends: wgpu::Backends| {
            descriptor.backends = backends;
            let descriptor = wgpu::InstanceDescriptor {
                display: None,
                backend_options: descriptor.backend_options.clone(),
                ..descriptor
            };
            gpu_on_instance(&wgpu::Instance::new(descriptor), None, options)
        };
        // Merely starting GL is slow and noisy on a machine with no display, so it comes last.
        match options.backends {
            Some(backends) => attempt(backends),
            None => attempt(wgpu::Backends::PRIMARY)
                .or_else(|error| attempt(wgpu::Backends::GL).map_err(|_| error)),
        }
    }

    /// The first thing that went wrong on the device, such as running out of memory.
    pub fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |message| Err(Error::Gpu(message.clone())))
    }

    /// Waits until everything submitted has been done.
    pub fn wait(&self) -> Result<(), Error> {
        self.wait_for(None)
    }

    pub(crate) fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), Error> {
        let waited = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        self.check()?;
        waited.map(drop).map_err(|error| Error::Gpu(error.to_string()))
    }
}

/// Chooses among an instance's adapters, for drawing to `surface` if one is given.
pub fn gpu_on_instance(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
    options: &GpuOptions,
) -> Result<Gpu, Error> {
    let request = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: surface,
        ..Default::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&request))
        .map_err(|error| Error::NoAdapter(error.to_string()))?;
    let best = Tier::best(&adapter);
    let tier = options.tier.unwrap_or(best);
    if tier == Tier::Compute && best != tier {
        return Err(RenderError::NoCompute.into());
    }
    let (device, queue) = pollster::block_on(adapter.request_device(&tier.device_descriptor(&adapter)))
        .map_err(|error| Error::Gpu(error.to_string()))?;

    // wgpu would panic. The first failure is kept, since later ones only follow from it.
    let failure = Arc::new(OnceLock::new());
    let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
    device.set_device_lost_callback(move |_, message| {
        _ = on_loss.set(format!("the device was lost: {message}"))
    });
    Ok(Gpu { adapter, device, queue, tier, failure })
}
