//! Pictures in the blocks of 4 × 4 texels that a GPU reads as they are, in a quarter of the memory.

use basisu::fastenc::bc7f;
use glam::Vec3;
use rayon::prelude::*;

use super::texture_class::{Class, Encoding, Usage};
use crate::asset::{Image, ImageFile, prepared};

/// No side of a picture's small copy is longer. A picture that is itself this small stays as it is.
const SMALL_SIDE: u32 = 256;
/// Raise it with any change to what is made.
const RECIPE: &str = "blocks 1";
const BLOCK_BYTES: usize = 16;
/// BC5 makes every normal a unit long. That loses nothing while they are, on average, this close to
/// it: a mip's shorter normals are what make distant bumps rough.
const MOST_SHORTENING: f32 = 0.01;

pub(super) struct Compressed {
    pub class: Class,
    /// One of its mips as it was, for rays, whose atlas cannot hold blocks.
    pub small: Image,
    /// Of every mip, largest first.
    blocks: Vec<u8>,
}

impl Compressed {
    /// Not a picture that is small, or that a program made and may replace at any moment.
    pub fn suits(image: &Image) -> bool {
        image.file().is_some() && !is_small(image.size())
    }

    /// From the cache, or made and left there. `plain` is the class that it would otherwise have.
    pub fn of(image: &Image, usage: Usage, plain: Class) -> Option<Self> {
        let file = image.file()?;
        let class = plain.with_size(plain.size.map(|side| side.next_multiple_of(4)));
        let recipe =
            format!("{RECIPE} {} {:?} {usage:?} {:?}", file.hash, image.size(), class.size);
        let key = blake3::hash(recipe.as_bytes());
        let bytes = prepared::cached(key, || encode(image, file, usage, class));

        let (&is_bc5, rest) = bytes.split_first()?;
        let size = class.mip_sizes().find(|&size| is_small(size))?;
        let (small, blocks) = rest.split_at_checked(4 * (size[0] * size[1]) as usize)?;
        Some(Self {
            class: class.with_encoding(if is_bc5 == 1 { Encoding::Bc5 } else { Encoding::Bc7 }),
            small: Image::new(size, small.as_chunks().0.to_vec()),
            blocks: blocks.to_vec(),
        })
    }

    pub fn mips(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.blocks[..];
        self.class.mip_sizes().map_while(move |size| rest.split_off(..bytes_of_blocks(size)))
    }
}

fn is_small(size: [u32; 2]) -> bool {
    size[0].max(size[1]) <= SMALL_SIDE
}

fn bytes_of_blocks([width, height]: [u32; 2]) -> usize {
    width.div_ceil(4) as usize * height.div_ceil(4) as usize * BLOCK_BYTES
}

/// A byte that is 1 for BC5, the small copy, then the blocks.
fn encode(image: &Image, file: &ImageFile, usage: Usage, class: Class) -> Vec<u8> {
    let mips = class.mips(image, usage);
    let has_alpha = usage.is_premultiplied();
    // Encoding what was decoded from blocks would lose detail a second time.
    let transcoded = |mip: &Image| (!has_alpha).then(|| file.bc7_mip(mip.size())).flatten();
    let is_bc5 = usage == Usage::Normal
        && transcoded(&mips[0]).is_none()
        && mips.iter().take(4).all(|mip| shortening(mip) <= MOST_SHORTENING);

    let mut bytes = vec![u8::from(is_bc5)];
    let small = mips.iter().find(|mip| is_small(mip.size())).expect("the last is one texel");
    bytes.extend(small.pixels().as_flattened());
    for mip in &mips {
        bytes.extend(match (is_bc5, has_alpha) {
            (true, _) => blocks(mip, bc5),
            (_, true) => blocks(mip, bc7),
            _ => transcoded(mip).unwrap_or_else(|| blocks(mip, opaque_bc7)),
        });
    }
    bytes
}

fn shortening(normals: &Image) -> f32 {
    let of_texel = |&[x, y, z, _]: &[u8; 4]| {
        let normal = Vec3::from([x, y, z].map(f32::from)) / 127.5 - 1.0;
        f64::from((1.0 - normal.with_z(normal.z.max(0.0)).length()).abs())
    };
    (normals.pixels().iter().map(of_texel).sum::<f64>() / normals.pixels().len() as f64) as f32
}

type Texels = [[u8; 4]; 16];

fn blocks(image: &Image, encode: fn(Texels) -> [u8; BLOCK_BYTES]) -> Vec<u8> {
    let [width, height] = image.size();
    let across = width.div_ceil(4);
    let block = |index: u32| {
        encode(std::array::from_fn(|texel| {
            let x = index % across * 4 + texel as u32 % 4;
            let y = index / across * 4 + texel as u32 / 4;
            image.pixel(x.min(width - 1), y.min(height - 1))
        }))
    };
    let all = (0..across * height.div_ceil(4)).into_par_iter().with_min_len(256);
    all.map(block).collect::<Vec<_>>().into_flattened()
}

fn bc7(texels: Texels) -> [u8; BLOCK_BYTES] {
    let mut block = [0; BLOCK_BYTES];
    bc7f::fast_pack_bc7_auto_rgba(&mut block, &texels, bc7f::flags::DEFAULT_PARTIALLY_ANALYTICAL);
    block
}

/// An alpha that nothing reads would only take bits from the colour.
fn opaque_bc7(texels: Texels) -> [u8; BLOCK_BYTES] {
    bc7(texels.map(|[red, green, blue, _]| [red, green, blue, 255]))
}

fn bc5(texels: Texels) -> [u8; BLOCK_BYTES] {
    let mut block = [0; BLOCK_BYTES];
    for (channel, half) in block.as_chunks_mut().0.iter_mut().enumerate() {
        basisu::uastc::bc4::encode_bc4(half, &texels.map(|texel| texel[channel]));
    }
    block
}
