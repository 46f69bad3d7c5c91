//! What a picture is used for, which decides the array that it lies in and how its mips are made.

use std::borrow::Cow;

use super::mips;
use crate::asset::Image;
use crate::gpu::Gpu;

/// All decals are one draw, so their pictures are resampled to one size.
const DECAL_SIDE: u32 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Usage {
    /// In sRGB, with an alpha that means nothing.
    Color,
    /// In sRGB, premultiplied.
    Blended,
    /// The same, but its mips hold the share of their texels whose alpha is at least this.
    Cutout(u8),
    Data,
    /// Data that is resampled to this size, to share an array with a material's other layers.
    Layer([u32; 2]),
    /// For 2D shaders: premultiplied, and sampled as it is displayed.
    Sprite,
    /// In sRGB, premultiplied.
    DecalColor,
    /// For a decal whose shape is another picture.
    OpaqueDecalColor,
    DecalNormal,
}

/// Pictures of one class share an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Class {
    usage: Usage,
    pub size: [u32; 2],
}

impl Usage {
    pub fn is_premultiplied(self) -> bool {
        matches!(self, Self::Blended | Self::Cutout(_) | Self::DecalColor)
    }

    /// For a picture of `size`, on an adapter whose textures have sides of at most `longest`.
    pub(super) fn class(self, size: [u32; 2], longest: u32) -> Class {
        let (usage, size) = match self {
            Self::Color | Self::Blended | Self::Cutout(_) => (Self::Color, size),
            Self::Layer(size) => (Self::Data, size),
            Self::Data | Self::Sprite => (self, size),
            Self::DecalColor | Self::OpaqueDecalColor => (Self::DecalColor, [DECAL_SIDE; 2]),
            Self::DecalNormal => (self, [DECAL_SIDE; 2]),
        };
        Class { usage, size: size.map(|side| side.min(longest)) }
    }

    fn prepared(self, image: &Image) -> Cow<'_, Image> {
        Cow::Owned(match self {
            Self::Sprite => mips::premultiplied(image),
            Self::OpaqueDecalColor => mips::premultiplied_light(image, |_| 255),
            _ if self.is_premultiplied() => mips::premultiplied_light(image, |alpha| alpha),
            _ => return Cow::Borrowed(image),
        })
    }
}

impl Class {
    fn is_color(self) -> bool {
        matches!(self.usage, Usage::Color | Usage::DecalColor)
    }

    pub(super) fn label(self) -> String {
        format!("{:?} textures, {}x{}", self.usage, self.size[0], self.size[1])
    }

    pub(super) fn allocate(self, gpu: &Gpu, layers: u32) -> wgpu::TextureView {
        let [width, height] = self.size;
        let label = self.label();
        let format = if self.is_color() {
            wgpu::TextureFormat::Rgba8UnormSrgb
        } else {
            wgpu::TextureFormat::Rgba8Unorm
        };
        let texture = gpu.texture(
            &label,
            [width, height, layers],
            width.max(height).ilog2() + 1,
            format,
            wgpu::TextureUsages::empty(),
        );
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some(&label),
            dimension,
            ..Default::default()
        })
    }

    pub(super) fn upload(
        self,
        gpu: &Gpu,
        texture: &wgpu::Texture,
        layer: u32,
        image: &Image,
        usage: Usage,
    ) {
        let fitted = |level| self.fitted(level);
        let mut level = fitted(usage.prepared(image));
        for mip in 0..texture.mip_level_count() {
            gpu.write_texture(texture, mip, layer, bytemuck::cast_slice(level.pixels()));
            if let (0, Usage::Cutout(least)) = (mip, usage) {
                let passing = |alpha| if alpha >= least { 255 } else { 0 };
                level = fitted(Cow::Owned(mips::premultiplied_light(image, passing)));
            }
            let next_size = level.size().map(|side| (side / 2).max(1));
            let given = image.mips().get(mip as usize).filter(|given| given.size() == next_size);
            level = match given.filter(|_| !matches!(usage, Usage::Cutout(_))) {
                Some(given) => usage.prepared(given),
                None => Cow::Owned(mips::halved(&level, self.is_color())),
            };
        }
    }

    fn fitted(self, image: Cow<'_, Image>) -> Cow<'_, Image> {
        match image.size() == self.size {
            true => image,
            false => Cow::Owned(mips::resized(&image, self.size, self.is_color())),
        }
    }
}
