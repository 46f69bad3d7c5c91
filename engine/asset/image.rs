//! Decoded pictures.

use std::sync::Arc;

use glam::Vec3;

use super::ktx::Ktx;

/// Eight-bit RGBA with straight alpha, in rows from the top. Its use decides whether it is sRGB.
#[derive(Clone)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
    mips: Vec<Image>,
    file: Option<ImageFile>,
}

/// What a picture remembers of the file that it was decoded from.
#[derive(Clone)]
pub(crate) struct ImageFile {
    pub hash: blake3::Hash,
    /// All of it, if it holds Basis Universal's blocks.
    basis: Option<Arc<[u8]>>,
}

impl ImageFile {
    pub(super) fn new(bytes: &[u8]) -> Self {
        let has_blocks = matches!(Ktx::recognise(bytes), Ok(Some(ktx)) if ktx.has_blocks());
        Self { hash: blake3::hash(bytes), basis: has_blocks.then(|| bytes.into()) }
    }

    /// Its own mip of that size, if it has one in blocks.
    pub fn bc7_mip(&self, size: [u32; 2]) -> Option<Vec<u8>> {
        Ktx::recognise(self.basis.as_ref()?).ok()??.bc7_mip(size)
    }
}

impl Image {
    /// `size` is the width and the height, in pixels.
    ///
    /// # Panics
    /// If a side is zero, or `pixels` does not fill `size` exactly.
    pub fn new(size: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        let area = size[0] as usize * size[1] as usize;
        assert!(area > 0 && pixels.len() == area, "pixels must fill {size:?}");
        Self { size, pixels, mips: Vec::new(), file: None }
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
        Self { mips, file: None, ..self }
    }

    pub(crate) fn mips(&self) -> &[Image] {
        &self.mips
    }

    pub(super) fn with_file(self, file: ImageFile) -> Self {
        Self { file: Some(file), ..self }
    }

    /// `None` if a program made it.
    pub(crate) fn file(&self) -> Option<&ImageFile> {
        self.file.as_ref()
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.pixels, &self.mips) == (other.size, &other.pixels, &other.mips)
    }
}

impl Eq for Image {}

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

impl HdrImage {
    /// A small picture to know it by, exposed so that its typical light is mid grey.
    #[doc(hidden)]
    pub fn preview(&self, longest_side: u32) -> Image {
        let [width, height] = self.size;
        let size = super::codec::fitted(self.size, longest_side);
        let logs = self.pixels.iter().map(|light| f64::from(light.max_element().max(1e-4).ln()));
        let typical = (logs.sum::<f64>() / self.pixels.len() as f64).exp() as f32;
        Image::from_fn(size, |x, y| {
            let columns = x * width / size[0]..(x + 1) * width / size[0];
            let rows = y * height / size[1]..(y + 1) * height / size[1];
            let count = (columns.len() * rows.len()) as f32;
            let indices = rows.flat_map(|row| columns.clone().map(move |x| row * width + x));
            let exposed = indices.map(|index| self.pixels[index as usize] * 0.25 / typical);
            let mean = exposed.map(|light| light / (light + 1.0)).sum::<Vec3>() / count;
            let encoded = mean.map(crate::color::srgb_from_linear).extend(1.0);
            encoded.to_array().map(|channel| (channel * 255.0).round() as u8)
        })
    }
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
