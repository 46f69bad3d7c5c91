//! Rooms: their floors, their marks and what is asked in them.

use std::sync::OnceLock;

use serde::Deserialize;
use toml::Spanned;

use super::gear::usual_weight;
use crate::id::Id;
use crate::math::{Rect, Vec2, cell, vec2};
use crate::routes::Graph;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomFields {
    pub id: Id,
    pub name: Id,
    #[serde(default)]
    pub kind: RoomKind,
    #[serde(default)]
    pub sectors: Vec<Spanned<Id>>,
    #[serde(default = "usual_weight")]
    pub weight: f32,
    #[serde(default)]
    pub waves: Vec<Vec<Spanned<Id>>>,
    #[serde(default)]
    pub advancing: bool,
    pub objective: Option<Objective>,
    pub map: Spanned<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoomKind {
    #[default]
    Fight,
    Repair,
    Boss,
    Miniboss,
}

/// What a fight asks for, beyond its waves.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Objective {
    /// Stay near the pedestal for this long, while enemies keep coming.
    Hold { seconds: f32, radius: f32 },
    /// Reach a door, ahead of a flood that rises by `speed` metres a second.
    Escape { speed: f32 },
    /// Catch this enemy before it gets away, for a rare item.
    Hunt { enemy: Spanned<Id>, seconds: f32 },
    /// Clear the room before the vault seals, for a rare item.
    Vault { seconds: f32 },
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
    /// False walls, which can be walked into.
    pub veils: Vec<Rect>,
    /// The secret chest.
    pub cache: Option<Vec2>,
    /// Every platform that is there in only some of a boss's phases.
    pub shifting: Vec<Rect>,
    pub kind: RoomKind,
    pub(crate) merchant: Option<Vec2>,
    pub(crate) bench: Option<Vec2>,
    pub(crate) objective: Option<Objective>,
    /// Each wave waits further along the way than the last.
    pub(crate) advancing: bool,
    /// The same room in a boss's second and third phases, if it changes.
    pub(crate) later_phases: Vec<Room>,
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
    pub(super) tiles: Vec<Tile>,
    pub(crate) graph: OnceLock<Graph>,
}

impl Room {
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

    /// As it stands in a boss's phase, counted from 0.
    pub fn in_phase(&self, phase: usize) -> &Self {
        self.later_phases.iter().take(phase).next_back().unwrap_or(self)
    }

    /// The part of `left..right` that is one unbroken floor with the feet.
    pub(crate) fn level_stretch(&self, feet: Vec2, left: f32, right: f32) -> [f32; 2] {
        let y = cell(feet.y + 0.01);
        let is_floor =
            |x: &i32| self.tile(*x, y - 1) != Tile::Air && self.tile(*x, y) != Tile::Solid;
        let x = cell(feet.x);
        let first = (cell(left)..=x).rev().take_while(is_floor).last().unwrap_or(x + 1);
        let last = (x..=cell(right)).take_while(is_floor).last().unwrap_or(x - 1);
        [left.max(first as f32), right.min((last + 1) as f32)]
    }

    /// Whether a false wall hides someone standing here.
    pub fn is_veiled(&self, feet: Vec2) -> bool {
        self.veils.iter().any(|veil| veil.distance(feet + vec2(0.0, 0.5)) == 0.0)
    }
}
