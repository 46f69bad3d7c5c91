//! Which cells of the 1 m grid are solid, in a room and in the margin round it.

use std::collections::HashSet;
use std::ops::Range;

use circuitmind_sim::{Rect, Vec2};

/// How far the stage goes on past the room's ends, and below its floor, so that no camera sees it
/// stop.
const MARGIN: i32 = 12;
const FOOTING: i32 = 6;
/// The walls that show where the room ends: their thickness, and how far they rise above it.
const WALL: i32 = 4;
const HEADROOM: i32 = 10;
/// A gap this high or less, between a floor and a ceiling, is a tunnel.
const TUNNEL_HEIGHT: i32 = 4;

/// A stretch of floor that can be stood on.
#[derive(Debug, PartialEq)]
pub struct Floor {
    pub span: Range<i32>,
    pub height: i32,
}

pub struct Terrain {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    solid: HashSet<(i32, i32)>,
}

/// The cells of a rectangle that lies on the grid.
pub fn cells(&Rect { min, max }: &Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
    let column = move |x| (min.y as i32..max.y as i32).map(move |y| (x, y));
    (min.x as i32..max.x as i32).flat_map(column)
}

impl Terrain {
    /// Outside the room, a cell is a wall or else repeats the nearest cell inside.
    pub fn new<'a>(size: Vec2, solids: impl IntoIterator<Item = &'a Rect>) -> Self {
        let width = size.x as i32;
        let height = size.y as i32;
        let inside: HashSet<_> = solids.into_iter().flat_map(cells).collect();
        let is_solid = |&(x, y): &(i32, i32)| {
            (-WALL..0).contains(&x)
                || (width..width + WALL).contains(&x)
                || inside.contains(&(x.clamp(0, width - 1), y.clamp(0, height - 1)))
        };
        let columns = -MARGIN..width + MARGIN;
        let rows = -FOOTING..height + HEADROOM;
        let all = columns.clone().flat_map(|x| rows.clone().map(move |y| (x, y)));
        Self { solid: all.filter(is_solid).collect(), columns, rows }
    }

    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.solid.contains(&(x, y))
    }

    /// Whether a cell is air, with a floor and a ceiling close together.
    pub fn is_tunnel(&self, x: i32, y: i32) -> bool {
        let reach = |way: i32| (1..=TUNNEL_HEIGHT).find(|step| self.is_solid(x, y + step * way));
        !self.is_solid(x, y)
            && reach(1).zip(reach(-1)).is_some_and(|(up, down)| up + down - 1 <= TUNNEL_HEIGHT)
    }

    /// How many solid cells lie between this one and the air, straight up, down or across.
    pub fn burial(&self, x: i32, y: i32, most: i32) -> i32 {
        let is_air = |x, y| y >= self.rows.start && !self.is_solid(x, y);
        let meets_air = |depth: &i32| {
            [-depth - 1, depth + 1]
                .into_iter()
                .any(|step| is_air(x + step, y) || is_air(x, y + step))
        };
        (0..most).find(meets_air).unwrap_or(most)
    }

    pub fn floors(&self) -> Vec<Floor> {
        self.floors_where(|_, _| true)
    }

    /// Those with room for a parapet.
    pub fn open_floors(&self) -> Vec<Floor> {
        self.floors_where(|x, y| !self.is_tunnel(x, y))
    }

    fn floors_where(&self, suits: impl Fn(i32, i32) -> bool) -> Vec<Floor> {
        let mut floors: Vec<Floor> = Vec::new();
        for height in 1..self.rows.end {
            let is_floor = |&x: &i32| {
                self.is_solid(x, height - 1) && !self.is_solid(x, height) && suits(x, height)
            };
            for x in self.columns.clone().filter(is_floor) {
                match floors.last_mut() {
                    Some(floor) if floor.height == height && floor.span.end == x => {
                        floor.span.end += 1
                    }
                    _ => floors.push(Floor { span: x..x + 1, height }),
                }
            }
        }
        floors
    }
}
