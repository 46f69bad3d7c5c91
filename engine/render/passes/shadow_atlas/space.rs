//! Hands out square tiles whose sides are powers of two, each aligned to its own side.

/// The side of the smallest tile, in texels.
pub(super) const CELL: u32 = 64;

/// Cells in Z-order, in which every such tile is one run.
#[derive(Clone, Default)]
pub(super) struct Space {
    taken: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tile {
    first_cell: usize,
    pub side: u32,
}

fn cells_in(side: u32) -> usize {
    (side / CELL).pow(2) as usize
}

impl Tile {
    /// The top left one, in texels.
    pub fn corner(self) -> [u32; 2] {
        let every_other_bit = |bits: usize| (0..16).map(|bit| (bits >> (2 * bit) & 1) << bit).sum();
        [0, 1]
            .map(|axis| every_other_bit(self.first_cell >> axis))
            .map(|cell: usize| cell as u32 * CELL)
    }
}

impl Space {
    pub fn new(side: u32) -> Self {
        Self { taken: vec![false; cells_in(side)] }
    }

    /// All of them, or none.
    pub fn take(&mut self, count: usize, side: u32) -> Option<Vec<Tile>> {
        let runs = self.taken.chunks_exact(cells_in(side)).enumerate();
        let free = runs.filter(|(_, cells)| !cells.contains(&true)).take(count);
        let tiles: Vec<_> =
            free.map(|(run, cells)| Tile { first_cell: run * cells.len(), side }).collect();
        (tiles.len() == count).then(|| {
            tiles.iter().for_each(|&tile| self.mark(tile, true));
            tiles
        })
    }

    pub fn give_back(&mut self, tile: Tile) {
        self.mark(tile, false);
    }

    fn mark(&mut self, tile: Tile, taken: bool) {
        self.taken[tile.first_cell..][..cells_in(tile.side)].fill(taken);
    }
}

#[test]
fn tiles_never_overlap_and_their_room_is_reused() {
    let mut space = Space::new(256);
    let small = space.take(1, 64).unwrap();
    let large = space.take(3, 128).unwrap();
    let corners: Vec<_> = small.iter().chain(&large).map(|tile| tile.corner()).collect();
    assert_eq!(corners, [[0, 0], [128, 0], [0, 128], [128, 128]]);
    assert_eq!(space.take(1, 128), None);
    assert_eq!(space.take(4, 64), None);
    space.give_back(small[0]);
    assert_eq!(space.take(1, 128).unwrap()[0].corner(), [0, 0]);
}
