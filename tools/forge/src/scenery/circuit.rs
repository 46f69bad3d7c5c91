//! Lays out and paints a believable circuit board: parts first, then traces that find their way
//! between them.

use std::collections::HashSet;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::theme::Theme;
use crate::painting::{Canvas, Ink, srgb};
use crate::palette::GOLD;
use crate::random::Random;

/// The routing grid, in metres.
const PITCH: f32 = 0.125;
/// The eight headings, in order round the compass.
const HEADINGS: [IVec2; 8] = [
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
    ivec2(0, -1),
    ivec2(1, -1),
];

/// Where a part sits, from the board's top left corner.
pub struct Footprint {
    pub centre: Vec2,
    pub size: Vec2,
}

/// A rectangle of the atlas being filled.
pub struct Board<'a> {
    canvas: &'a mut Canvas,
    theme: &'a Theme,
    mask: u32,
    corner: Vec2,
    cells: IVec2,
    taken: HashSet<IVec2>,
    random: Random,
}

impl<'a> Board<'a> {
    /// Paints a board, and returns the places left for parts.
    pub fn paint(
        canvas: &'a mut Canvas,
        theme: &'a Theme,
        mask: u32,
        corner: Vec2,
        size: Vec2,
    ) -> Vec<Footprint> {
        canvas.rectangle(corner + size / 2.0, size, 0.0, Ink::new(mask, 0.68, 0.0));
        let random = Random::new(theme.seed * 1000 + (corner.x * 31.0 + corner.y * 7.0) as u64);
        let cells = (size / PITCH).as_ivec2();
        let mut board = Self { canvas, theme, mask, corner, cells, taken: HashSet::new(), random };
        let area = size.element_product();
        let parts: Vec<_> =
            (0..60).filter_map(|_| board.place_part()).take((area * 0.3).ceil() as usize).collect();
        for &(low, high) in &parts {
            board.bus(ivec2(high.x + 1, low.y), high.y - low.y + 1, 0);
            board.bus(ivec2(low.x - 1, low.y), high.y - low.y + 1, 4);
        }
        for _ in 0..(area * 5.0) as u32 {
            let start = board.any_cell();
            let lanes = board.random.between(1.0, 4.5) as i32;
            let heading = if board.random.chance(0.5) { 0 } else { 4 };
            board.bus(start, lanes, heading);
        }
        parts.into_iter().map(|(low, high)| board.solder_pads(low, high)).collect()
    }

    fn any_cell(&mut self) -> IVec2 {
        (vec2(self.random.between(0.0, 1.0), self.random.between(0.0, 1.0)) * self.cells.as_vec2())
            .as_ivec2()
    }

    fn is_free(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::splat(2)).all()
            && cell.cmple(self.cells - 2).all()
            && !self.taken.contains(&cell)
    }

    fn position(&self, cell: IVec2) -> Vec2 {
        self.corner + cell.as_vec2() * PITCH
    }

    fn place_part(&mut self) -> Option<(IVec2, IVec2)> {
        let span = [ivec2(5, 4), ivec2(3, 3), ivec2(4, 1), ivec2(6, 2)]
            [self.random.between(0.0, 4.0) as usize];
        let low = self.any_cell();
        let cells: Vec<_> =
            (0..=span.x).flat_map(|x| (0..=span.y).map(move |y| low + ivec2(x, y))).collect();
        let fits = cells
            .iter()
            .all(|&cell| [-1, 0, 1].into_iter().all(|x| self.is_free(cell + ivec2(x, 0))));
        fits.then(|| self.taken.extend(cells)).map(|()| (low, low + span))
    }

    fn solder_pads(&mut self, low: IVec2, high: IVec2) -> Footprint {
        let centre = self.position(low + high).midpoint(self.corner);
        let size = (high - low).as_vec2() * PITCH;
        let silkscreen = Ink {
            color: srgb(self.mask).lerp(srgb(self.theme.lip), 0.6),
            ..Ink::new(0, 0.7, 0.002)
        };
        self.canvas.frame(centre, size + vec2(-0.14, 0.1), 0.022, silkscreen);
        for cell in (low.y..=high.y).flat_map(|y| [ivec2(low.x, y), ivec2(high.x, y)]) {
            let solder = Ink { metalness: 0.6, ..Ink::new(0xdce4ec, 0.3, 0.012) };
            self.canvas.rectangle(self.position(cell), vec2(0.2, 0.075), 0.03, solder);
        }
        Footprint { centre: centre - self.corner, size }
    }

    /// Parallel traces that make the same jog, each running until something is in its way.
    fn bus(&mut self, start: IVec2, lanes: i32, heading: usize) {
        let jog = (heading + if self.random.chance(0.5) { 1 } else { 7 }) % 8;
        let legs = [(heading, 1.0, 8.0), (jog, 2.0, 6.0), (heading, 3.0, 18.0)];
        let legs = legs.map(|(heading, least, most)| {
            (HEADINGS[heading], self.random.between(least, most) as usize)
        });
        let ink = self.trace_ink();
        for lane in 0..lanes {
            let mut route = vec![start + ivec2(0, lane)];
            for step in legs.iter().flat_map(|&(step, count)| std::iter::repeat_n(step, count)) {
                let here = route[route.len() - 1];
                let crosses = [step.with_x(0), step.with_y(0)]
                    .iter()
                    .all(|&side| self.taken.contains(&(here + side)));
                if crosses || !self.is_free(here + step) {
                    break;
                }
                route.push(here + step);
            }
            if self.is_free(route[0]) && route.len() > 3 {
                self.trace(&route, ink);
            }
        }
    }

    /// Most traces lie under the mask; some are bare, and a few carry light.
    fn trace_ink(&mut self) -> Ink {
        let covered = Ink { color: srgb(self.mask) * 1.18 + 0.05, ..Ink::new(0, 0.34, 0.008) };
        // Only floors may draw the eye.
        let quiet = if self.mask == self.theme.deck { 0.0 } else { 0.6 };
        match self.random.between(0.0, 1.0) {
            ..0.5 => covered,
            ..0.82 => Ink {
                color: srgb(self.theme.trace).lerp(covered.color, quiet),
                metalness: 0.35,
                ..covered
            },
            _ => Ink { emission: srgb(self.theme.glow), ..covered },
        }
    }

    fn trace(&mut self, route: &[IVec2], ink: Ink) {
        self.taken.extend(route);
        let path: Vec<Vec2> = route.iter().map(|&cell| self.position(cell)).collect();
        self.canvas.stroke(&path, 0.042, ink);
        for end in [path[0], path[path.len() - 1]] {
            let pad = if ink.metalness > 0.0 { Ink { color: srgb(GOLD), ..ink } } else { ink };
            self.canvas.disc(end, 0.052, pad);
            self.canvas.disc(end, 0.02, Ink::new(self.theme.dark, 0.7, 0.0));
        }
    }
}
