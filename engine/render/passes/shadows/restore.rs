//! Takes dynamic casters out of a map again, by copying the static ones over the tiles that they
//! touched.

use glam::{UVec2, Vec4};

use super::scroll::Piece;
use crate::gpu::{Attachments, Program, Raster, Recorder, Resource, Target};

/// Tiles on a side of a map.
const TILES: u32 = u64::BITS;
/// Past this share of the tiles, copying the whole map is quicker than drawing them.
const MOST_DRAWN: f32 = 0.25;

/// Some of a map's tiles: a row in each number.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tiles([u64; TILES as usize]);

impl Tiles {
    pub const NONE: Self = Self([0; TILES as usize]);

    pub fn add(&mut self, piece: &Piece) {
        let [corner, size] = piece.in_map();
        let tile = tile_side(piece.sheet.size().x as u32);
        let first = corner / tile;
        let last = (corner + size - 1) / tile;
        let row = u64::MAX >> (TILES - 1 - last.x + first.x) << first.x;
        self.0[first.y as usize..=last.y as usize].iter_mut().for_each(|tiles| *tiles |= row);
    }

    fn share(&self) -> f32 {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (TILES * TILES) as f32
    }

    /// Each run of tiles in a row, as its two corners in texture coordinates.
    fn runs(&self, side: u32) -> Vec<Vec4> {
        let corner = |x, y| (UVec2::new(x, y) * tile_side(side)).as_vec2() / side as f32;
        let mut runs = Vec::new();
        for (y, mut row) in (0..).zip(self.0) {
            while row != 0 {
                let start = row.trailing_zeros();
                let end = start + (row >> start).trailing_ones();
                runs.push(Vec4::from((corner(start, y), corner(end, y + 1))));
                row &= u64::MAX.unbounded_shl(end);
            }
        }
        runs
    }
}

fn tile_side(map_side: u32) -> u32 {
    map_side.div_ceil(TILES)
}

pub(super) fn run(recorder: &mut Recorder, [from, to]: [&Target; 2], layer: usize, tiles: &Tiles) {
    let name = &format!("shadow restore {layer}");
    if tiles.share() > MOST_DRAWN {
        return recorder.copy(name, |encoder| copy_layer(encoder, from, to, layer));
    }
    let runs = tiles.runs(to.size()[0]);
    let buffer = recorder.numbered_list(("restored tiles", layer), &runs, 1024);
    let raster = Raster {
        targets: Vec::new(),
        depth: Some((wgpu::CompareFunction::Always, true)),
        ..Raster::quads("fragment", None)
    };
    let static_maps = ("static_maps", Resource::layers(from));
    let program = Program::raster("vertex", raster).with("CASCADE", layer as u32);
    let attachments = Attachments { depth: Some(to.layer(layer)), ..Default::default() };
    let mut pass = recorder.render(name, attachments);
    pass.set("restore", program, &[&static_maps, &("runs", &buffer)]);
    pass.draw_strips(4, 0..runs.len() as u32);
}

fn copy_layer(encoder: &mut wgpu::CommandEncoder, from: &Target, to: &Target, layer: usize) {
    let origin = wgpu::Origin3d { x: 0, y: 0, z: layer as u32 };
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..from.texture().size() };
    let [from, to] = [from, to]
        .map(|maps| wgpu::TexelCopyTextureInfo { origin, ..maps.texture().as_image_copy() });
    encoder.copy_texture_to_texture(from, to, size);
}
