//! Rooms, typed as maps with one character to a square metre.

use std::sync::OnceLock;

use serde::Deserialize;
use toml::Spanned;

use super::gear::usual_weight;
use crate::id::Id;
use crate::math::{Rect, Vec2, cell, vec2};
use crate::routes::Graph;

const LEGEND: &str = "`.` air, `#` solid, `=` platform, `P` player, `D` door, `R` reward, \
                      `e` enemy, `f` flyer, `^` vent";
const LARGEST: [usize; 2] = [120, 40];
const PLATFORM_THICKNESS: f32 = 0.4;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomFields {
    pub id: Id,
    name: Id,
    #[serde(default)]
    kind: RoomKind,
    #[serde(default)]
    sectors: Vec<Spanned<Id>>,
    #[serde(default = "usual_weight")]
    weight: f32,
    #[serde(default)]
    waves: Vec<Vec<Spanned<Id>>>,
    pub map: Spanned<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RoomKind {
    #[default]
    Fight,
    Repair,
    Boss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Air,
    Solid,
    Platform,
}

/// A designed room. It spans 0 to `size` in metres, is open to the sky, and has an unseen wall at
/// each end.
#[derive(Debug, Default)]
pub struct Room {
    pub id: Id,
    pub name: Id,
    pub size: Vec2,
    pub solids: Vec<Rect>,
    /// One-way: they are stood on at `max.y`, and passed from below.
    pub platforms: Vec<Rect>,
    /// Gaps in the floor, from the bottom of the room to the lower rim.
    pub pits: Vec<Rect>,
    pub start: Vec2,
    /// Where doors can be. A visit may use fewer.
    pub doors: Vec<Vec2>,
    /// Where jets rise from the floor.
    pub vents: Vec<Vec2>,
    /// Where the reward or the repair station appears.
    pub pedestal: Vec2,
    pub(crate) kind: RoomKind,
    /// Where it can appear; anywhere if empty.
    pub(crate) sectors: Vec<Spanned<Id>>,
    pub(crate) weight: f32,
    /// Fixed waves in place of the sector's, filling the spawn points from the left.
    pub(crate) waves: Vec<Vec<Spanned<Id>>>,
    pub(crate) ground_spawns: Vec<Vec2>,
    pub(crate) air_spawns: Vec<Vec2>,
    pub(crate) columns: i32,
    pub(crate) rows: i32,
    /// From the bottom row up.
    tiles: Vec<Tile>,
    pub(crate) graph: OnceLock<Graph>,
}

/// What is wrong with a map, and on which of its lines, counted from 0.
pub(crate) struct MapError {
    pub line: usize,
    pub cause: String,
}

impl Room {
    pub(crate) fn parse(fields: RoomFields) -> Result<Self, MapError> {
        let RoomFields { id, name, kind, sectors, weight, waves, map } = fields;
        let lines =
            map.get_ref().lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty());
        let lines: Vec<_> = lines.collect();
        let columns = lines.first().map_or(0, |(_, line)| line.chars().count());
        let rows = lines.len();
        if !(8..=LARGEST[0]).contains(&columns) || !(4..=LARGEST[1]).contains(&rows) {
            let cause = format!(
                "the map is {columns} by {rows}; it may be from 8 by 4 to {} by {}",
                LARGEST[0], LARGEST[1]
            );
            return Err(MapError { line: 0, cause });
        }
        let size = vec2(columns as f32, rows as f32);
        let columns = columns as i32;
        let rows = rows as i32;
        let mut room =
            Self { id, name, kind, sectors, weight, waves, size, columns, rows, ..Self::default() };
        let mut starts = Vec::new();
        let mut pedestals = Vec::new();
        for (y, &(line, text)) in (0..).zip(lines.iter().rev()) {
            let error = |cause| Err(MapError { line, cause });
            if text.chars().count() != columns as usize {
                return error(format!(
                    "this row is {} wide, but the first is {columns}",
                    text.chars().count()
                ));
            }
            for (x, symbol) in (0..).zip(text.chars()) {
                room.tiles.push(match symbol {
                    '#' => Tile::Solid,
                    '=' => Tile::Platform,
                    _ => Tile::Air,
                });
                if "PDRe^".contains(symbol) && room.tile(x, y - 1) == Tile::Air {
                    return error(format!(
                        "the `{symbol}` in column {} has nothing to stand on",
                        x + 1
                    ));
                }
                let marks = match symbol {
                    '.' | '#' | '=' => continue,
                    'P' => &mut starts,
                    'R' => &mut pedestals,
                    'D' => &mut room.doors,
                    'e' => &mut room.ground_spawns,
                    'f' => &mut room.air_spawns,
                    '^' => &mut room.vents,
                    _ => return error(unknown_symbol(symbol, x + 1)),
                };
                marks.push(vec2(x as f32 + 0.5, y as f32));
            }
        }
        let needs_spawns = kind != RoomKind::Repair && room.ground_spawns.is_empty();
        let (&[start], &[pedestal], false) =
            (&starts[..], &pedestals[..], room.doors.is_empty() || needs_spawns)
        else {
            let cause = "a map needs one `P`, one `R`, at least one `D` and, unless it is a repair \
                 room, an `e`";
            return Err(MapError { line: 0, cause: cause.into() });
        };
        room.ground_spawns.sort_by(|a, b| a.x.total_cmp(&b.x));
        room.start = start;
        room.pedestal = pedestal;
        room.solids = room.find_solids();
        room.platforms = room.find_platforms();
        room.pits = room.find_pits();
        Ok(room)
    }

    /// A bare floor, for trials.
    pub(crate) fn level(width: u32) -> Self {
        let columns = width as i32;
        let rows = 16;
        let tiles = (0..columns * rows)
            .map(|index| if index < 2 * columns { Tile::Solid } else { Tile::Air })
            .collect();
        let start = vec2(4.5, 2.0);
        let size = vec2(columns as f32, rows as f32);
        Self { size, start, pedestal: start, columns, rows, tiles, ..Self::default() }
    }

    /// Beyond the ends is solid; above and below is air.
    pub(crate) fn tile(&self, x: i32, y: i32) -> Tile {
        if x < 0 || x >= self.columns {
            Tile::Solid
        } else if y < 0 || y >= self.rows {
            Tile::Air
        } else {
            self.tiles[(y * self.columns + x) as usize]
        }
    }

    /// The height of the first floor at or below a point, or `None` over a pit.
    pub fn floor_below(&self, point: Vec2) -> Option<f32> {
        let x = cell(point.x);
        let top = cell(point.y + 0.01).min(self.rows);
        (0..top).rev().find(|&y| self.tile(x, y) != Tile::Air).map(|y| (y + 1) as f32)
    }

    pub(crate) fn suits(&self, sector: &Id, kind: RoomKind) -> bool {
        self.kind == kind
            && (self.sectors.is_empty() || self.sectors.iter().any(|id| id.get_ref() == sector))
    }

    /// The unbroken stretches of one tile in a row.
    fn runs(&self, y: i32, tile: Tile) -> impl Iterator<Item = (i32, i32)> {
        let is = move |x| (0..self.columns).contains(&x) && self.tile(x, y) == tile;
        (0..self.columns)
            .filter(move |&x| is(x) && !is(x - 1))
            .map(move |x| (x, x + (x..).take_while(|&x| is(x)).count() as i32))
    }

    fn find_solids(&self) -> Vec<Rect> {
        let mut solids: Vec<Rect> = Vec::new();
        for y in 0..self.rows {
            for (from, to) in self.runs(y, Tile::Solid) {
                let row =
                    Rect { min: vec2(from as f32, y as f32), max: vec2(to as f32, (y + 1) as f32) };
                match solids
                    .iter_mut()
                    .find(|it| (it.min.x, it.max.x, it.max.y) == (row.min.x, row.max.x, row.min.y))
                {
                    Some(below) => below.max.y = row.max.y,
                    None => solids.push(row),
                }
            }
        }
        solids
    }

    fn find_platforms(&self) -> Vec<Rect> {
        let platform = |top: f32, (from, to): (i32, i32)| Rect {
            min: vec2(from as f32, top - PLATFORM_THICKNESS),
            max: vec2(to as f32, top),
        };
        (0..self.rows)
            .flat_map(|y| {
                self.runs(y, Tile::Platform).map(move |run| platform((y + 1) as f32, run))
            })
            .collect()
    }

    fn find_pits(&self) -> Vec<Rect> {
        let rim = |x| (0..self.rows).take_while(|&y| self.tile(x, y) == Tile::Solid).count() as f32;
        let pit = |(from, to)| Rect {
            min: vec2(from as f32, 0.0),
            max: vec2(to as f32, rim(from - 1).min(rim(to))),
        };
        self.runs(0, Tile::Air).map(pit).collect()
    }
}

fn unknown_symbol(symbol: char, column: i32) -> String {
    let guess = match symbol {
        ' ' | ',' => Some('.'),
        '-' | '_' => Some('='),
        _ => "PDRef".chars().find(|known| known.eq_ignore_ascii_case(&symbol)),
    };
    let guess = guess.map_or_else(|| ".".into(), |known| format!("; did you mean `{known}`?"));
    format!("unknown map symbol `{symbol}` in column {column}{guess} The symbols are {LEGEND}")
}
