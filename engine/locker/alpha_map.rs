//! How opaque a picture is: at a point, and at most over a region.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;

use crate::asset::{Image, Map, Wrap};

/// A region is answered from the finest level at which it spans about this many cells.
const CELLS_ACROSS: usize = 4;

/// A picture's alpha. Places are in texels, after a map's transform and before its wrapping.
pub(super) struct AlphaMap {
    image: Arc<Image>,
    /// Each halves the one before, starting from the picture, and keeps the greatest of four.
    levels: Vec<Vec<u8>>,
}

impl AlphaMap {
    pub fn new(image: Arc<Image>) -> Self {
        let mut alpha = Self { image, levels: Vec::new() };
        while alpha.size(alpha.levels.len()) != [1, 1] {
            alpha.levels.push(alpha.halved(alpha.levels.len()));
        }
        alpha
    }

    pub fn texel(&self, map: &Map, uv: Vec2) -> Vec2 {
        map.transform.transform_point2(uv) * Vec2::from(self.size(0).map(|side| side as f32))
    }

    /// Filtered as the map is when magnified.
    pub fn at(&self, map: &Map, place: Vec2) -> f32 {
        let [width, height] = self.size(0);
        let texel = |place: Vec2| {
            let x = wrapped(place.x, width, map.wrap[0]);
            let y = wrapped(place.y, height, map.wrap[1]);
            f32::from(self.cell(0, x, y)) / 255.0
        };
        if map.nearest {
            return texel(place);
        }
        let first = (place - 0.5).floor();
        let share = place - 0.5 - first;
        let row = |first: Vec2| texel(first) * (1.0 - share.x) + texel(first + Vec2::X) * share.x;
        row(first) * (1.0 - share.y) + row(first + Vec2::Y) * share.y
    }

    /// No less than the alpha anywhere in the box from `low` to `high`.
    pub fn most(&self, map: &Map, low: Vec2, high: Vec2) -> f32 {
        let filter = if map.nearest { 0.0 } else { 0.5 };
        let size = self.size(0);
        let [columns, rows] = [0, 1]
            .map(|axis| spans(low[axis] - filter, high[axis] + filter, size[axis], map.wrap[axis]));
        let boxes = columns.iter().flat_map(|columns| rows.iter().map(move |rows| (columns, rows)));
        let most = boxes.map(|(columns, rows)| self.most_within(columns, rows)).max();
        f32::from(most.unwrap_or(0)) / 255.0
    }

    fn most_within(&self, columns: &RangeInclusive<usize>, rows: &RangeInclusive<usize>) -> u8 {
        let longest = (columns.end() - columns.start()).max(rows.end() - rows.start());
        let level = (longest / CELLS_ACROSS).checked_ilog2().map_or(0, |log| log as usize + 1);
        let cells = |span: &RangeInclusive<usize>| (span.start() >> level)..=(span.end() >> level);
        let row = |y| cells(columns).map(move |x| self.cell(level, x, y));
        cells(rows).flat_map(row).max().unwrap_or(0)
    }

    fn halved(&self, level: usize) -> Vec<u8> {
        let [width, height] = self.size(level);
        let [half_width, half_height] = self.size(level + 1);
        let mut cells = vec![0; half_width * half_height];
        for y in 0..height {
            for x in 0..width {
                let cell = &mut cells[y / 2 * half_width + x / 2];
                *cell = self.cell(level, x, y).max(*cell);
            }
        }
        cells
    }

    fn size(&self, level: usize) -> [usize; 2] {
        self.image.size().map(|side| ((side as usize - 1) >> level) + 1)
    }

    fn cell(&self, level: usize, x: usize, y: usize) -> u8 {
        let index = y * self.size(level)[0] + x;
        match level {
            0 => self.image.pixels()[index][3],
            _ => self.levels[level - 1][index],
        }
    }
}

/// The texel that shows at `place`, along a side of `length`.
fn wrapped(place: f32, length: usize, wrap: Wrap) -> usize {
    let texel = place.floor() as i64;
    let length = length as i64;
    let folded = texel.rem_euclid(2 * length);
    let inside = match wrap {
        Wrap::Repeat => texel.rem_euclid(length),
        Wrap::Mirror => folded.min(2 * length - 1 - folded),
        Wrap::Clamp => texel.clamp(0, length - 1),
    };
    inside as usize
}

/// The texels that show from `low` to `high`.
fn spans(low: f32, high: f32, length: usize, wrap: Wrap) -> Vec<RangeInclusive<usize>> {
    let [first, last] = [low, high].map(|place| wrapped(place, length, wrap));
    let between = first.min(last)..=first.max(last);
    let [first_tile, last_tile] = [low, high].map(|place| (place / length as f32).floor());
    let end = length - 1;
    let span = match wrap {
        _ if wrap == Wrap::Clamp || first_tile == last_tile => between,
        _ if last_tile - first_tile > 1.0 => 0..=end,
        Wrap::Repeat => return vec![first..=end, 0..=last],
        _ if first_tile.rem_euclid(2.0) == 0.0 => *between.start()..=end,
        _ => 0..=*between.end(),
    };
    vec![span]
}
