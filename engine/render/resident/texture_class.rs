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
    /// Data whose texels are directions.
    Normal,
    /// Data that is resampled to this size, to share an array with a material's other layers.
    Layer([u32; 2]),
    /// The same, but premultiplied as it is displayed.
    Pattern([u32; 2]),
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
    pub encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Encoding {
    Rgba8,
    Bc7,
    /// Red and green alone.
    Bc5,
}

impl Usage {
    pub fn is_premultiplied(self) -> bool {
        matches!(self, Self::Blended | Self::Cutout(_) | Self::Pattern(_) | Self::DecalColor)
    }

    /// For a picture of `size`, on an adapter whose textures have sides of at most `longest`.
    pub(super) fn class(self, size: [u32; 2], longest: u32) -> Class {
        let (usage, size) = match self {
            Self::Color | Self::Blended | Self::Cutout(_) => (Self::Color, size),
            Self::Layer(size) | Self::Pattern(size) => (Self::Data, size),
            Self::Data | Self::Normal => (Self::Data, size),
            Self::Sprite => (self, size),
            Self::DecalColor | Self::OpaqueDecalColor => (Self::DecalColor, [DECAL_SIDE; 2]),
            Self::DecalNormal => (self, [DECAL_SIDE; 2]),
        };
        Class { usage, size: size.map(|side| side.min(longest)), encoding: Encoding::Rgba8 }
    }

    fn prepared(self, image: &Image) -> Cow<'_, Image> {
        Cow::Owned(match self {
            Self::Sprite | Self::Pattern(_) => mips::premultiplied(image),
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

    pub(super) fn with_size(self, size: [u32; 2]) -> Self {
        Self { size, ..self }
    }

    pub(super) fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    pub(super) fn label(self) -> String {
        let encoding = match self.encoding {
            Encoding::Rgba8 => "",
            Encoding::Bc7 => ", BC7",
            Encoding::Bc5 => ", BC5",
        };
        format!("{:?} textures, {}x{}{encoding}", self.usage, self.size[0], self.size[1])
    }

    pub(super) fn mip_sizes(self) -> impl Iterator<Item = [u32; 2]> {
        let count = self.size[0].max(self.size[1]).ilog2() + 1;
        (0..count).map(move |mip| self.size.map(|side| (side >> mip).max(1)))
    }

    pub(super) fn allocate(self, gpu: &Gpu, layers: u32) -> wgpu::TextureView {
        let [width, height] = self.size;
        let label = self.label();
        let format = match self.encoding {
            Encoding::Rgba8 => wgpu::TextureFormat::Rgba8Unorm,
            Encoding::Bc7 => wgpu::TextureFormat::Bc7RgbaUnorm,
            Encoding::Bc5 => wgpu::TextureFormat::Bc5RgUnorm,
        };
        let texture = gpu.texture(
            &label,
            [width, height, layers],
            self.mip_sizes().count() as u32,
            if self.is_color() { format.add_srgb_suffix() } else { format },
            wgpu::TextureUsages::empty(),
        );
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some(&label),
            dimension,
            ..Default::default()
        })
    }

    /// A texture that holds this picture alone.
    pub(super) fn upload_alone(self, gpu: &Gpu, image: &Image, usage: Usage) -> wgpu::Texture {
        let texture = self.allocate(gpu, 1).texture().clone();
        self.upload(gpu, &texture, 0, image, usage);
        texture
    }

    pub(super) fn upload(
        self,
        gpu: &Gpu,
        texture: &wgpu::Texture,
        layer: u32,
        image: &Image,
        usage: Usage,
    ) {
        for (level, mip) in (0..).zip(self.mips(image, usage)) {
            gpu.write_texture(texture, level, layer, mip.pixels().as_flattened());
        }
    }

    /// Largest first.
    pub(super) fn mips(self, image: &Image, usage: Usage) -> Vec<Cow<'_, Image>> {
        let mut mips = vec![self.fitted(usage.prepared(image))];
        for (last, size) in self.mip_sizes().skip(1).enumerate() {
            let halved = |larger: &Image| Cow::Owned(mips::halved(larger, self.is_color()));
            let given = image.mips().get(last).filter(|given| given.size() == size);
            mips.push(match (usage, given) {
                (Usage::Cutout(least), _) if last == 0 => {
                    let passing = |alpha| if alpha >= least { 255 } else { 0 };
                    halved(&self.fitted(Cow::Owned(mips::premultiplied_light(image, passing))))
                }
                (Usage::Cutout(_), _) | (_, None) => halved(&mips[last]),
                (_, Some(given)) => usage.prepared(given),
            });
        }
        mips
    }

    fn fitted(self, image: Cow<'_, Image>) -> Cow<'_, Image> {
        match image.size() == self.size {
            true => image,
            false => Cow::Owned(mips::resized(&image, self.size, self.is_color())),
        }
    }
}
