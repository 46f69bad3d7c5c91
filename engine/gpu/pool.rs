//! A view's own textures and buffers, found by name and remade only when their size changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use wgpu::{TextureFormat as Format, TextureUsages as Usage, TextureViewDimension as Dimension};

use super::{Gpu, Residents, key_of, stored_size};

/// A target that no pass has asked for in this many frames is freed.
const IDLE_FRAMES: u64 = 120;

/// A texture that passes draw to.
#[derive(Clone, PartialEq)]
pub(crate) struct Target {
    /// The first layer, with all its mips.
    pub view: wgpu::TextureView,
    /// All layers, as an array.
    pub array: wgpu::TextureView,
    /// Each layer, or for a pyramid each mip.
    layers: Arc<[wgpu::TextureView]>,
}

impl Target {
    pub const COLOR: Format = Format::Rgba16Float;
    pub const DEPTH: Format = Format::Depth32Float;

    pub fn new(gpu: &Gpu, label: &str, size: [u32; 3], format: Format) -> Self {
        let usage = match format {
            Self::COLOR | Format::Rgba8Unorm | Format::R32Float | Format::Rgba32Float => {
                Usage::RENDER_ATTACHMENT | Usage::STORAGE_BINDING
            }
            Format::Rg32Float => Usage::STORAGE_BINDING,
            _ => Usage::RENDER_ATTACHMENT,
        };
        let texture = gpu.texture(label, size, 1, format, usage);
        let view = |dimension, base_array_layer, count| {
            let label = Some(label);
            let dimension = Some(dimension);
            let array_layer_count = Some(count);
            texture.create_view(&wgpu::TextureViewDescriptor {
                label,
                dimension,
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        let layers: Arc<[_]> = (0..size[2]).map(|layer| view(Dimension::D2, layer, 1)).collect();
        Self { view: layers[0].clone(), array: view(Dimension::D2Array, 0, size[2]), layers }
    }

    /// A colour target with every mip, each of which is a [`Self::layer`].
    fn pyramid(gpu: &Gpu, label: &str, [width, height]: [u32; 2]) -> Self {
        let levels = width.max(height).ilog2() + 1;
        let texture =
            gpu.texture(label, [width, height, 1], levels, Self::COLOR, Usage::STORAGE_BINDING);
        let view = |dimension, base_mip_level, count| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                label: Some(label),
                dimension: Some(dimension),
                base_mip_level,
                mip_level_count: Some(count),
                ..Default::default()
            })
        };
        Self {
            view: view(Dimension::D2, 0, levels),
            array: view(Dimension::D2Array, 0, levels),
            layers: (0..levels).map(|level| view(Dimension::D2, level, 1)).collect(),
        }
    }

    /// One layer, to draw to.
    pub fn only_layer(&self, index: usize) -> Self {
        Self { view: self.layers[index].clone(), ..self.clone() }
    }

    pub fn texture(&self) -> &wgpu::Texture {
        self.view.texture()
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture().width(), self.texture().height()]
    }

    pub fn layer(&self, index: usize) -> &wgpu::TextureView {
        &self.layers[index]
    }
}

/// A name, and a number for names that several share, such as a pyramid's levels.
type Name = (&'static str, usize);

#[derive(Default)]
pub(crate) struct Pool {
    /// With the frame that last asked.
    targets: BTreeMap<Name, (Target, u64)>,
    /// With their labels. These last as long as their owners, however long they go unused.
    owned: Residents<(), (String, Target)>,
    /// With what was last written.
    buffers: BTreeMap<Name, (wgpu::Buffer, Vec<u8>)>,
    frame: u64,
}

impl Pool {
    pub fn next_frame(&mut self) {
        self.frame += 1;
        self.targets.retain(|_, (_, asked)| self.frame - *asked < IDLE_FRAMES);
        self.owned.sweep();
    }

    pub fn target(&mut self, gpu: &Gpu, name: Name, size: [u32; 3], format: Format) -> Target {
        let kept = self.targets.get(&name).map(|(target, _)| target);
        let kept = kept.filter(|target| target.texture().format() == format);
        let fitting = kept
            .filter(|target| target.size() == size[..2] && target.layers.len() == size[2] as usize);
        let target =
            fitting.cloned().unwrap_or_else(|| Target::new(gpu, &label(name), size, format));
        self.targets.insert(name, (target.clone(), self.frame));
        target
    }

    pub fn pyramid(&mut self, gpu: &Gpu, name: &'static str, size: [u32; 2]) -> Target {
        let kept = self.targets.get(&(name, 0)).map(|(target, _)| target);
        let fitting = kept.filter(|target| target.size() == size);
        let target = fitting.cloned().unwrap_or_else(|| Target::pyramid(gpu, name, size));
        self.targets.insert((name, 0), (target.clone(), self.frame));
        target
    }

    pub fn spare_like(&mut self, gpu: &Gpu, model: &Target, busy: &[Target]) -> Target {
        let [width, height] = model.size();
        let format = model.texture().format();
        let mut name = ("spare", 0);
        while self.targets.get(&name).is_some_and(|(spare, asked)| {
            let is_alike = spare.size() == model.size() && spare.texture().format() == format;
            busy.contains(spare) || !is_alike && *asked == self.frame
        }) {
            name.1 += 1;
        }
        self.target(gpu, name, [width, height, 1], format)
    }

    pub fn owned_target(
        &mut self,
        gpu: &Gpu,
        owner: &Arc<()>,
        label: &str,
        size: [u32; 2],
        format: Format,
    ) -> Target {
        let allocate = || Target::new(gpu, label, [size[0], size[1], 1], format);
        let (_, target) = self.owned.get_or_insert(owner, || (label.to_owned(), allocate()));
        if target.size() != size {
            *target = allocate();
        }
        target.clone()
    }

    pub fn find_owned(&self, owner: &Arc<()>) -> Option<&Target> {
        self.owned.get(key_of(owner)).map(|(_, target)| target)
    }

    /// At least `size` bytes, whose contents are whatever was left there.
    pub fn buffer(
        &mut self,
        gpu: &Gpu,
        name: Name,
        size: usize,
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        if self.buffers.get(&name).is_none_or(|(buffer, _)| buffer.size() < size as u64) {
            let usage = usage | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
            let buffer = gpu.buffer(&label(name), size.next_power_of_two().max(256) as u64, usage);
            self.buffers.insert(name, (buffer, Vec::new()));
        }
        self.buffers[&name].0.clone()
    }

    /// A buffer that holds `bytes`, which are uploaded only if they differ from last time.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        name: Name,
        bytes: &[u8],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        let buffer = self.buffer(gpu, name, bytes.len(), usage);
        if let Some((_, written)) =
            self.buffers.get_mut(&name).filter(|(_, written)| written != bytes)
        {
            gpu.queue.write_buffer(&buffer, 0, bytes);
            bytes.clone_into(written);
        }
        buffer
    }

    pub fn targets(&self) -> impl Iterator<Item = (String, &Target)> {
        let named = self.targets.iter().map(|(&name, (target, _))| (label(name), target));
        named.chain(self.owned.values().map(|(label, target)| (label.clone(), target)))
    }

    pub fn buffers(&self) -> impl Iterator<Item = (String, &wgpu::Buffer)> {
        self.buffers.iter().map(|(&name, (buffer, _))| (label(name), buffer))
    }
}

fn label((name, number): Name) -> String {
    if number == 0 { name.to_owned() } else { format!("{name} {number}") }
}

pub(crate) fn bytes_of(texture: &wgpu::Texture) -> u64 {
    let level = |mip| texture.format().theoretical_memory_footprint(stored_size(texture, mip));
    (0..texture.mip_level_count()).map(level).sum()
}
