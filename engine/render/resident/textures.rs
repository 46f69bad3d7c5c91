//! Textures in arrays, one for each size and use, so that materials that differ only in their
//! pictures share a draw.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::compressed::Compressed;
use super::texture_class::{Class, Usage};
use crate::asset::{Image, Texture, ViewTarget};
use crate::error::Error;
use crate::gpu::{Gpu, Ranges, Residents, Resource, Target, bytes_of, key_of, stored_size};
use crate::view::View;

/// What a draw has to bind to read a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TextureSource {
    Array(Class),
    View(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layer {
    pub source: TextureSource,
    pub index: u32,
}

impl Layer {
    fn in_array(class: Class, index: u32) -> Self {
        Self { source: TextureSource::Array(class), index }
    }
}

struct Array {
    view: wgpu::TextureView,
    layers: Ranges,
}

/// One way in which a picture is held.
struct Upload {
    usage: Usage,
    /// What was asked for. The class says what came of it.
    compressed: bool,
    class: Class,
    index: u32,
}

pub(crate) struct Textures {
    arrays: BTreeMap<Class, Array>,
    images: Residents<Image, Vec<Upload>>,
    /// Of those that are in blocks.
    small_copies: BTreeMap<Layer, wgpu::Texture>,
    /// For users' passes, which know nothing of layers.
    alone: Residents<Image, wgpu::TextureView>,
    pub views: Residents<(), Target>,
    /// Stands in for a view that has not been drawn.
    pub transparent: Target,
    white: Arc<Image>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            arrays: BTreeMap::new(),
            images: Residents::default(),
            small_copies: BTreeMap::new(),
            alone: Residents::default(),
            views: Residents::default(),
            transparent: Target::new(gpu, "transparent", [1; 3], Target::COLOR),
            white: Arc::new(Image::new([1, 1], vec![[255; 4]])),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, texture: &Texture, usage: Usage) -> Result<Layer, Error> {
        match texture {
            Texture::Image(image) => self.get_image(gpu, image, usage),
            Texture::View(target) => {
                Ok(Layer { source: TextureSource::View(key_of(&target.0)), index: 0 })
            }
        }
    }

    pub fn get_image(
        &mut self,
        gpu: &Gpu,
        image: &Arc<Image>,
        usage: Usage,
    ) -> Result<Layer, Error> {
        self.get_upload(gpu, image, usage, false)
    }

    /// In blocks, if the picture is worth it.
    pub fn get_compressed(
        &mut self,
        gpu: &Gpu,
        texture: &Texture,
        usage: Usage,
    ) -> Result<Layer, Error> {
        match texture {
            Texture::Image(image) if Compressed::suits(image) => {
                self.get_upload(gpu, image, usage, true)
            }
            _ => self.get(gpu, texture, usage),
        }
    }

    fn get_upload(
        &mut self,
        gpu: &Gpu,
        image: &Arc<Image>,
        usage: Usage,
        compressed: bool,
    ) -> Result<Layer, Error> {
        if let Some(layer) = self.find_upload(image, usage, compressed) {
            return Ok(layer);
        }
        let plain = usage.class(image.size(), gpu.limits.max_texture_dimension_2d);
        let blocks = compressed.then(|| Compressed::of(image, usage, plain)).flatten();
        let class = blocks.as_ref().map_or(plain, |blocks| blocks.class);
        let array = self
            .arrays
            .entry(class)
            .or_insert_with(|| Array { view: class.allocate(gpu, 1), layers: Ranges::default() });
        let index = array.take_layer(gpu, class)?;
        let layer = Layer::in_array(class, index);
        match blocks {
            Some(blocks) => {
                for (level, mip) in (0..).zip(blocks.mips()) {
                    gpu.write_texture(array.view.texture(), level, index, mip);
                }
                let class = plain.with_size(blocks.small.size());
                // It is prepared already, and data is taken as it is.
                let small = class.upload_alone(gpu, &blocks.small, Usage::Data);
                self.small_copies.insert(layer, small);
            }
            None => class.upload(gpu, array.view.texture(), index, image, usage),
        }
        self.images.get_or_insert(image, Vec::new).push(Upload { usage, compressed, class, index });
        Ok(layer)
    }

    fn find_upload(&self, image: &Arc<Image>, usage: Usage, compressed: bool) -> Option<Layer> {
        let mut uploads = self.images.get(key_of(image))?.iter();
        let found = uploads.find(|upload| (upload.usage, upload.compressed) == (usage, compressed));
        found.map(|upload| Layer::in_array(upload.class, upload.index))
    }

    /// Uploads the textures of the view's quads, and gives the view's own target.
    pub fn prepare_view(&mut self, gpu: &Gpu, view: &View) -> Result<Target, Error> {
        for quad in &view.quads {
            self.get(gpu, &quad.texture.clone().unwrap_or_else(|| self.white()), Usage::Sprite)?;
        }
        Ok(self.output(gpu, &view.target, &view.name, view.size, Target::COLOR))
    }

    /// What a view or a page draws into. It is replaced when its size changes.
    pub fn output(
        &mut self,
        gpu: &Gpu,
        owner: &ViewTarget,
        name: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Target {
        let allocate = || Target::new(gpu, name, [size[0], size[1], 1], format);
        let target = self.views.get_or_insert(&owner.0, allocate);
        if target.size() != size {
            *target = allocate();
        }
        target.clone()
    }

    /// What a 2D shader reads when it is given nothing.
    pub fn white(&self) -> Texture {
        self.white.clone().into()
    }

    /// Where a quad's texture is, once [`Self::prepare_view`] has seen it.
    pub fn find_sprite(&self, texture: Option<&Texture>) -> Option<Layer> {
        match texture {
            None => self.find_upload(&self.white, Usage::Sprite, false),
            Some(Texture::Image(image)) => self.find_upload(image, Usage::Sprite, false),
            Some(Texture::View(target)) => {
                Some(Layer { source: TextureSource::View(key_of(&target.0)), index: 0 })
            }
        }
    }

    pub fn upload_alone(&mut self, gpu: &Gpu, image: &Arc<Image>) {
        self.alone.get_or_insert(image, || {
            let class = Usage::Data.class(image.size(), gpu.limits.max_texture_dimension_2d);
            class.upload_alone(gpu, image, Usage::Data).create_view(&Default::default())
        });
    }

    /// As a plain 2D texture, for a pass of `reader`, which cannot read its own picture this way.
    pub fn find_alone(&self, texture: &Texture, reader: &View) -> Resource {
        let found = match texture {
            Texture::Image(image) => self.alone.get(key_of(image)),
            Texture::View(target) if key_of(&target.0) == reader.key() => None,
            Texture::View(target) => self.views.get(key_of(&target.0)).map(|target| &target.view),
        };
        Resource::Texture(found.unwrap_or(&self.transparent.view).clone())
    }

    pub fn resource(&self, source: Option<TextureSource>) -> Resource {
        let view = source.and_then(|source| match source {
            TextureSource::Array(class) => self.arrays.get(&class).map(|array| &array.view),
            TextureSource::View(key) => self.views.get(key).map(|target| &target.array),
        });
        Resource::Texture(view.unwrap_or(&self.transparent.array).clone())
    }

    pub fn decal_resource(&self, usage: Usage) -> Resource {
        self.resource(Some(TextureSource::Array(usage.class([1; 2], u32::MAX))))
    }

    /// The array and the layer that hold a picture's texels, or a small copy of them.
    /// A view's target lies in none.
    pub fn texels_of(&self, layer: Layer) -> Option<(&wgpu::Texture, u32)> {
        let TextureSource::Array(class) = layer.source else { return None };
        let small = self.small_copies.get(&layer).map(|small| (small, 0));
        small.or(self.arrays.get(&class).map(|array| (array.view.texture(), layer.index)))
    }

    pub fn memory(&self) -> impl Iterator<Item = (String, u64)> {
        let alone = self.alone.values().map(|view| bytes_of(view.texture())).reduce(|a, b| a + b);
        let arrays = self.arrays.iter();
        let arrays = arrays.map(|(class, array)| (class.label(), bytes_of(array.view.texture())));
        let small = self.small_copies.values().map(bytes_of).reduce(|a, b| a + b);
        let others = [("passes' textures", alone), ("small copies for rays", small)].into_iter();
        arrays.chain(others.filter_map(|(name, bytes)| Some((name.to_owned(), bytes?))))
    }

    pub fn sweep(&mut self) {
        self.views.sweep();
        self.alone.sweep();
        for Upload { class, index, .. } in self.images.sweep().into_iter().flatten() {
            self.small_copies.remove(&Layer::in_array(class, index));
            self.arrays.entry(class).and_modify(|array| array.layers.give_back(index..index + 1));
        }
        self.arrays.retain(|_, array| array.layers.end() > 0);
    }
}

#[cfg(feature = "markup")]
impl Textures {
    /// `None` for a view that has not been drawn.
    pub fn size_of(&self, texture: &Texture) -> Option<[u32; 2]> {
        match texture {
            Texture::Image(image) => Some(image.size()),
            Texture::View(target) => self.views.get(key_of(&target.0)).map(Target::size),
        }
    }

    /// The mip level that suits showing a texture `shrinking` times smaller, and the level's size.
    pub fn level(
        &mut self,
        gpu: &Gpu,
        texture: &Texture,
        shrinking: f32,
    ) -> Result<(wgpu::TextureView, [u32; 2]), Error> {
        let layer = self.get(gpu, texture, Usage::Sprite)?;
        let class = match layer.source {
            TextureSource::Array(class) => class,
            TextureSource::View(key) => {
                let target = self.views.get(key).unwrap_or(&self.transparent);
                return Ok((target.view.clone(), target.size()));
            }
        };
        let array = self.arrays[&class].view.texture();
        let level = (shrinking.log2() as u32).min(array.mip_level_count() - 1);
        let view = array.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: layer.index,
            array_layer_count: Some(1),
            base_mip_level: level,
            mip_level_count: Some(1),
            ..Default::default()
        });
        Ok((view, class.size.map(|side| (side >> level).max(1))))
    }
}

impl Array {
    fn take_layer(&mut self, gpu: &Gpu, class: Class) -> Result<u32, Error> {
        let index = self.layers.take(1).start;
        let most = gpu.limits.max_texture_array_layers;
        if index == most {
            self.layers.give_back(index..index + 1);
            let [width, height] = class.size;
            return Err(Error::Limit(format!(
                "more than {most} textures of {width}x{height} are in use at once"
            )));
        }
        let old = self.view.texture().clone();
        if index == old.depth_or_array_layers() {
            self.view = class.allocate(gpu, (index * 3 / 2 + 1).min(most));
            gpu.submit("grow texture array", |encoder| {
                for mip_level in 0..old.mip_level_count() {
                    let [from, to] = [&old, self.view.texture()].map(|texture| {
                        wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() }
                    });
                    encoder.copy_texture_to_texture(from, to, stored_size(&old, mip_level));
                }
            });
        }
        Ok(index)
    }
}
