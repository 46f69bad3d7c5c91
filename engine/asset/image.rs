//! Decoded pictures.

use std::sync::Arc;

use glam::Vec3;

/// Eight-bit RGBA with straight alpha, in rows from the top. Its use decides whether it is sRGB.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
    mips: Vec<Image>,
}

impl Image {
    /// `size` is the width and the height, in pixels.
    ///
    /// # Panics
    /// If a side is zero, or `pixels` does not fill `size` exactly.
    pub fn new(size: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        let area = size[0] as usize * size[1] as usize;
        assert!(area > 0 && pixels.len() == area, "pixels must fill {size:?}");
        Self { size, pixels, mips: Vec::new() }
    }

    /// Calls `pixel` with each x and y, counted from the top left.
    ///
    /// # Panics
    /// If a side is zero.
    pub fn from_fn(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let [width, height] = size;
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        Self::new(size, pixels.collect())
    }

    /// Width and height. Neither is zero.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Row after row from the top, with no padding.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Counted from the top left.
    ///
    /// # Panics
    /// If the place is past the last pixel. An `x` past the width runs on into the next row.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    /// Gives the smaller levels, halving down to one pixel, in place of generated ones.
    #[doc(hidden)]
    pub fn with_mips(self, mips: Vec<Image>) -> Self {
        Self { mips, ..self }
    }

    pub(crate) fn mips(&self) -> &[Image] {
        &self.mips
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.size[0], self.size[1])
    }
}

/// An equirectangular panorama in linear light. Its middle column looks along -Z.
#[derive(Debug)]
pub struct HdrImage {
    pub(crate) size: [u32; 2],
    /// Finite and not negative, in rows from the top.
    pub(crate) pixels: Vec<Vec3>,
}

/// Something to sample: a picture, or what a view drew last.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Texture {
    /// Pixels from memory. Share the `Arc` to share the upload.
    Image(Arc<Image>),
    /// A view's latest picture, which stays on the GPU.
    View(ViewTarget),
}

impl From<Arc<Image>> for Texture {
    fn from(image: Arc<Image>) -> Self {
        Self::Image(image)
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::Image(Arc::new(image))
    }
}

/// Names a view's target, and keeps it alive.
#[derive(Clone, Debug)]
pub struct ViewTarget(pub(crate) Arc<()>);
