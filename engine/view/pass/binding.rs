//! What a user's pass reads and writes: its own targets, buffers and textures.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;
use naga::{AddressSpace, ImageClass, ImageDimension, ScalarKind, StorageFormat, TypeInner};

use crate::asset::{Image, Texture};
use crate::wgsl::Module;

/// A picture that passes write and read. Clones name the same one.
///
/// Each view has a copy, which starts as zeros and keeps its contents from frame to frame until its
/// size changes.
#[derive(Clone, Debug)]
pub struct PassTarget {
    pub(crate) identity: Arc<()>,
    pub(crate) name: Arc<str>,
    pub(crate) format: TargetFormat,
    pub(crate) size: TargetSize,
}

impl PassTarget {
    /// The profiler and errors call it `name`.
    pub fn new(name: &str, format: TargetFormat, size: TargetSize) -> Self {
        Self { identity: Arc::default(), name: name.into(), format, size }
    }
}

/// What a [`PassTarget`]'s texels hold. In lower case, these are their names in WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetFormat {
    /// As the engine's own light. `ferrite_store` writes only this.
    Rgba16Float,
    /// From 0 to 1, in 256 steps.
    Rgba8Unorm,
    /// Read it with `textureLoad`, since no sampler can filter it.
    R32Float,
    /// Read it with `textureLoad`, since no sampler can filter it.
    Rgba32Float,
}

/// How large a [`PassTarget`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetSize {
    /// As the G-buffer: the view's size, times its supersampling.
    Full,
    /// The full width and height over this, rounded up.
    DividedBy(u32),
    /// This width and height, whatever the view's.
    Pixels([u32; 2]),
}

impl TargetSize {
    pub(crate) fn pixels(self, full: [u32; 2]) -> [u32; 2] {
        match self {
            Self::Full => full,
            Self::DividedBy(0) => [0; 2],
            Self::DividedBy(divisor) => full.map(|side| side.div_ceil(divisor)),
            Self::Pixels(size) => size,
        }
    }
}

/// Memory that passes read and write as a `var<storage>`, or read as a `var<uniform>`.
/// Clones name the same one.
///
/// All of a renderer's views share it, and it keeps its contents from frame to frame.
#[derive(Clone, Debug)]
pub struct PassBuffer {
    pub(crate) name: Arc<str>,
    pub(crate) contents: Arc<Mutex<BufferContents>>,
}

/// What the CPU last gave.
#[derive(Debug)]
pub(crate) struct BufferContents {
    pub bytes: Vec<u8>,
    /// Counts the writes.
    pub revision: u64,
}

impl PassBuffer {
    /// The profiler and errors call it `name`. Lay the values out as WGSL does, where a `vec3f`
    /// starts on a multiple of 16 bytes.
    pub fn new<T: Pod>(name: &str, values: &[T]) -> Self {
        let contents = BufferContents { bytes: padded_bytes(values), revision: 0 };
        Self { name: name.into(), contents: Arc::new(Mutex::new(contents)) }
    }

    /// Replaces the contents, and the length, before the next frame that binds it.
    pub fn write<T: Pod>(&self, values: &[T]) {
        let mut contents = self.contents();
        contents.bytes = padded_bytes(values);
        contents.revision += 1;
    }

    pub(crate) fn contents(&self) -> MutexGuard<'_, BufferContents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A GPU copies and binds whole words.
fn padded_bytes<T: Pod>(values: &[T]) -> Vec<u8> {
    let mut bytes = bytemuck::cast_slice(values).to_vec();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// What [`Pass::bind`](super::Pass::bind) takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Binding {
    /// For a `texture_2d<f32>`, or a `texture_storage_2d` of its format.
    Target(PassTarget),
    /// For a `var<storage>` or a `var<uniform>`.
    Buffer(PassBuffer),
    /// For a `texture_2d<f32>`: an image with mipmaps, or what another view drew last.
    /// Either is read as it is stored, so a colour is sRGB.
    Texture(Texture),
}

impl From<&PassTarget> for Binding {
    fn from(target: &PassTarget) -> Self {
        Self::Target(target.clone())
    }
}

impl From<&PassBuffer> for Binding {
    fn from(buffer: &PassBuffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl From<Texture> for Binding {
    fn from(texture: Texture) -> Self {
        Self::Texture(texture)
    }
}

impl From<Arc<Image>> for Binding {
    fn from(image: Arc<Image>) -> Self {
        Self::Texture(image.into())
    }
}

impl Binding {
    /// Whether it suits the resource `name`. The GPU's own refusal would name neither.
    pub(crate) fn check(&self, module: &Module, name: &str) -> Result<(), String> {
        let Some(global) = module.resource(name) else { return Ok(()) };
        let kind = &module.ir.types[global.ty].inner;
        let class = match *kind {
            TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class } => Some(class),
            _ => None,
        };
        let is_sampled =
            class == Some(ImageClass::Sampled { kind: ScalarKind::Float, multi: false });
        match (self, class) {
            (Self::Target(_) | Self::Texture(_), _) if is_sampled => Ok(()),
            (Self::Target(target), Some(ImageClass::Storage { format, .. }))
                if format == storage_format(target.format) =>
            {
                Ok(())
            }
            (Self::Target(target), _) => Err(format!(
                "to take the target {:?}, `{name}` must be a `texture_2d<f32>` or a \
                 `texture_storage_2d<{}, write>`",
                target.name,
                format!("{:?}", target.format).to_lowercase()
            )),
            (Self::Texture(_), _) => {
                Err(format!("to take a texture, `{name}` must be a `texture_2d<f32>`"))
            }
            (Self::Buffer(buffer), _) if global.space == AddressSpace::Handle => Err(format!(
                "to take the buffer {:?}, `{name}` must be a `var<storage>` or a `var<uniform>`",
                buffer.name
            )),
            (Self::Buffer(buffer), _) => {
                let needed = kind.size(module.ir.to_ctx()) as usize;
                let held = buffer.contents().bytes.len();
                let buffer = &buffer.name;
                let short = || format!("`{name}` needs {needed} bytes; {buffer:?} holds {held}");
                (held >= needed).then_some(()).ok_or_else(short)
            }
        }
    }
}

fn storage_format(format: TargetFormat) -> StorageFormat {
    match format {
        TargetFormat::Rgba16Float => StorageFormat::Rgba16Float,
        TargetFormat::Rgba8Unorm => StorageFormat::Rgba8Unorm,
        TargetFormat::R32Float => StorageFormat::R32Float,
        TargetFormat::Rgba32Float => StorageFormat::Rgba32Float,
    }
}
