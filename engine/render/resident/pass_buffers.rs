//! The buffers that users' passes bind.

use std::sync::{Arc, Mutex};

use wgpu::BufferUsages as Usage;

use crate::error::Error;
use crate::gpu::{Gpu, Residents, key_of};
use crate::view::{BufferContents, PassBuffer};

#[derive(Default)]
pub(crate) struct PassBuffers(Residents<Mutex<BufferContents>, Uploaded>);

struct Uploaded {
    name: Arc<str>,
    buffer: wgpu::Buffer,
    revision: Option<u64>,
}

impl PassBuffers {
    /// Uploads only what the CPU has written since last time, so that what passes wrote stays.
    pub fn update(&mut self, gpu: &Gpu, source: &PassBuffer) -> Result<(), Error> {
        let PassBuffer { name, .. } = source;
        let BufferContents { bytes, revision } = &*source.contents();
        let size = bytes.len() as u64;
        let most = gpu.limits.max_storage_buffer_binding_size.min(gpu.limits.max_buffer_size);
        if size > most {
            let cause = format!("holds {size} bytes, and this adapter allows {most}");
            return Err(Error::Limit(format!("the buffer {name:?} {cause}")));
        }
        let usage = Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST;
        let allocate = || Uploaded {
            name: name.clone(),
            buffer: gpu.buffer(name, size, usage),
            revision: None,
        };
        let uploaded = self.0.get_or_insert(&source.contents, allocate);
        if uploaded.buffer.size() != size {
            *uploaded = allocate();
        }
        if uploaded.revision != Some(*revision) {
            uploaded.revision = Some(*revision);
            gpu.queue.write_buffer(&uploaded.buffer, 0, bytes);
        }
        Ok(())
    }

    pub fn find(&self, source: &PassBuffer) -> Option<&wgpu::Buffer> {
        self.0.get(key_of(&source.contents)).map(|uploaded| &uploaded.buffer)
    }

    pub fn memory(&self) -> impl Iterator<Item = (String, u64)> {
        self.0.values().map(|uploaded| (uploaded.name.to_string(), uploaded.buffer.size()))
    }

    pub fn sweep(&mut self) {
        self.0.sweep();
    }
}
