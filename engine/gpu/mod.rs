//! The layer between passes and wgpu: the device, shaders, memory, recording and timing.
//! It knows no technique.

pub(crate) mod adapters;
mod binder;
mod buffers;
mod compiling;
mod device;
mod input;
mod layout;
mod old_lavapipe;
mod pass;
mod pipelines;
mod pool;
mod readback;
mod recorder;
mod residents;
mod timer;
mod timestamps;

pub(crate) use binder::Binder;
pub(crate) use buffers::{GpuVec, Heap, Ranges};
pub use device::{Gpu, Options};
pub(crate) use device::{Sampling, stored_size};
pub(crate) use input::{Input, Inputs, gpu_inputs};
#[cfg(test)]
pub(crate) use layout::{Field, GpuStruct, Layout};
pub(crate) use layout::{gpu_struct, word};
pub(crate) use pass::{ComputePass, RenderPass};
#[cfg(test)]
pub(crate) use pipelines::for_a_browser;
pub(crate) use pipelines::{Pipelines, Program, Raster, Resource};
pub(crate) use pool::{Pool, Target, bytes_of};
pub(crate) use readback::{Readback, block_on};
pub(crate) use recorder::{Attachments, Recorder};
pub(crate) use residents::{Residents, key_of};
pub(crate) use timer::Timer;
pub use timer::{PassProfile, Profile};
