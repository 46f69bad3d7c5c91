//! The device, and hearing from it when something goes wrong.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use wgpu::Backend;

use super::adapters::{self, REQUIRED};
use super::timestamps::Timestamps;
use super::{Resource, old_lavapipe};
use crate::error::Error;

const OPTIONAL: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TEXTURE_COMPRESSION_BC);

/// How to make a [`Renderer`](crate::render::Renderer).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Part of the adapter's name, in any case. `None` takes the fastest kind there is.
    pub adapter: Option<String>,
    /// Turns on debug labels and whatever validation layers the driver has.
    pub validation: bool,
    /// A folder whose files replace the engine's shaders of the same paths, and are reloaded on
    /// save. [`export_shaders`](crate::render::export_shaders) fills one.
    pub shaders: Option<PathBuf>,
    /// Use only the features and limits that every adapter has.
    #[doc(hidden)]
    pub baseline: bool,
}

/// The device, for the interface and the profiler.
#[doc(hidden)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(crate) limits: wgpu::Limits,
    pub(crate) software: bool,
    /// Whether textures may be in BC7 and BC5.
    pub(crate) reads_blocks: bool,
    pub(super) is_old_lavapipe: bool,
    /// A browser does not say what lies beneath it.
    pub(super) may_be_metal: bool,
    pub(super) timestamps: Timestamps,
    /// The first error since it was last taken; those after it are mostly its echoes.
    failure: Arc<Mutex<Option<String>>>,
    /// Why the device is gone, once it is.
    loss: Arc<OnceLock<String>>,
    allocations: AtomicU64,
    samplers: Mutex<FxHashMap<Sampling, wgpu::Sampler>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    pub wrap: [wgpu::AddressMode; 2],
    pub nearest: bool,
    pub anisotropy: u16,
    pub compare: Option<wgpu::CompareFunction>,
}

impl Sampling {
    /// Trilinear, and clamped to the edge.
    pub const LINEAR: Self = Self {
        wrap: [wgpu::AddressMode::ClampToEdge; 2],
        nearest: false,
        anisotropy: 1,
        compare: None,
    };
}

impl Gpu {
    pub(crate) async fn new(options: &Options) -> Result<Self, Error> {
        let flags = if options.validation {
            wgpu::InstanceFlags::debugging()
        } else {
            wgpu::InstanceFlags::empty()
        };
        let descriptor = wgpu::InstanceDescriptor {
            flags,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        };
        let instance = wgpu::Instance::new(descriptor.with_env());
        let offered = adapters::best_first(&instance, options.adapter.as_deref()).await?;
        let open = |adapter| Self::on(instance.clone(), adapter, options);
        adapters::first_usable(offered, open).await
    }

    async fn on(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        options: &Options,
    ) -> Result<Self, wgpu::RequestDeviceError> {
        let (optional, mut limits) = match options.baseline {
            true => (wgpu::Features::empty(), wgpu::Limits::default()),
            false => (adapter.features() & OPTIONAL, adapter.limits()),
        };
        let info = adapter.get_info();
        let is_old_lavapipe = old_lavapipe::is_affected(&info);
        if is_old_lavapipe {
            limits.max_storage_buffers_per_shader_stage =
                adapter.limits().max_storage_buffers_per_shader_stage;
        }
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("ferrite"),
            required_features: REQUIRED | optional,
            required_limits: limits.clone(),
            // The default reserves memory in blocks of up to 256 MB, and nothing is allocated in a
            // steady frame anyway.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        });
        let (device, queue) = request.await?;

        let failure = Arc::<Mutex<Option<String>>>::default();
        let loss = Arc::<OnceLock<String>>::default();
        let first = failure.clone();
        let cause = loss.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error.to_string());
        }));
        device.set_device_lost_callback(move |reason, message| {
            _ = cause.set(if message.is_empty() {
                format!("{reason:?}").to_lowercase()
            } else {
                message
            });
        });
        let software = adapters::is_software(&info);
        Ok(Self {
            instance,
            adapter,
            device,
            queue,
            limits,
            software,
            reads_blocks: optional.contains(wgpu::Features::TEXTURE_COMPRESSION_BC),
            is_old_lavapipe,
            may_be_metal: matches!(info.backend, Backend::Metal | Backend::BrowserWebGpu),
            timestamps: Timestamps::default(),
            failure,
            loss,
            allocations: 0.into(),
            samplers: Mutex::default(),
        })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.loss.get().map_or(Ok(()), |cause| Err(Error::DeviceLost(cause.clone())))?;
        self.failure
            .lock()
            .ok()
            .and_then(|mut first| first.take())
            .map_or(Ok(()), |message| Err(Error::Gpu(message)))
    }

    /// Hears whatever the device has to say, and does not wait.
    pub(crate) fn poll(&self) -> Result<(), Error> {
        _ = self.device.poll(wgpu::PollType::Poll);
        self.check()
    }

    /// Blocks until all submitted work is done. In a browser it returns at once.
    pub(crate) fn wait(&self) -> Result<(), Error> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check().and(waited.map(drop).map_err(|error| Error::Gpu(error.to_string())))
    }

    /// For a buffer that a shader declares as a uniform.
    pub(super) fn uniform_usage(&self) -> wgpu::BufferUsages {
        match self.is_old_lavapipe {
            true => wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE,
            false => wgpu::BufferUsages::UNIFORM,
        }
    }

    /// How many buffers and textures have been made so far.
    pub(crate) fn allocations(&self) -> u64 {
        self.allocations.load(Ordering::Relaxed)
    }

    pub(crate) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.allocations.fetch_add(1, Ordering::Relaxed);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// A 2D texture or array that can be sampled and copied, besides `usage`.
    pub(crate) fn texture(
        &self,
        label: &str,
        [width, height, layers]: [u32; 3],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        use wgpu::TextureUsages as Usage;
        self.allocations.fetch_add(1, Ordering::Relaxed);
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
            view_formats: &[],
        })
    }

    pub(crate) fn sampler(&self, sampling: Sampling) -> Resource {
        let mut samplers = self.samplers.lock().unwrap_or_else(PoisonError::into_inner);
        let sampler = samplers.entry(sampling).or_insert_with(|| {
            self.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(&format!("{sampling:?}")),
                address_mode_u: sampling.wrap[0],
                address_mode_v: sampling.wrap[1],
                mag_filter: if sampling.nearest {
                    wgpu::FilterMode::Nearest
                } else {
                    wgpu::FilterMode::Linear
                },
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                // Software rasterisers filter anisotropically many times slower than they filter at
                // all.
                anisotropy_clamp: if sampling.nearest || self.software {
                    1
                } else {
                    sampling.anisotropy
                },
                compare: sampling.compare,
                ..Default::default()
            })
        });
        Resource::Sampler(sampler.clone())
    }

    /// Fills one level of one layer.
    pub(crate) fn write_texture(
        &self,
        texture: &wgpu::Texture,
        mip_level: u32,
        layer: u32,
        texels: &[u8],
    ) {
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..stored_size(texture, mip_level) };
        let (_, block_height) = texture.format().block_dimensions();
        let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(texels.len() as u32 / (size.height / block_height)),
            ..Default::default()
        };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            texels,
            rows,
            size,
        );
    }

    /// Records and submits work outside any frame.
    pub(crate) fn submit(&self, label: &str, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }
}

/// Of one mip, in whole blocks.
pub(crate) fn stored_size(texture: &wgpu::Texture, mip_level: u32) -> wgpu::Extent3d {
    texture.size().mip_level_size(mip_level, texture.dimension()).physical_size(texture.format())
}
