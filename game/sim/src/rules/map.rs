//! Reading a room's map, which has one character to a square metre.

use super::room::{Room, RoomFields, RoomKind, Tile};
use crate::math::{Rect, Vec2, vec2};

const LEGEND: &str = "`.` air, `#` solid, `=` platform, `P` player, `D` door, `R` reward, \
                      `e` enemy, `f` flyer, `^` hazard, `%` false wall, `C` secret chest, \
                      `M` merchant, `B` bench, and for a boss `1`, `2`, `3` and `!`";
const LARGEST: [usize; 2] = [120, 40];
const PLATFORM_THICKNESS: f32 = 0.4;
/// The symbols that stand for different things in different phases.
const SHIFTING: [char; 4] = ['1', '2', '3', '!'];

/// What is wrong with a map, and on which of its lines, counted from 0.
pub(crate) struct MapError {
    pub line: usize,
    pub cause: String,
}

/// A map's rows from the bottom up, each with the number of its line.
struct Map(Vec<(usize, Vec<char>)>);

impl Map {
    fn read(text: &str) -> Result<Self, MapError> {
        let lines = text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty());
        let mut rows: Vec<(_, Vec<_>)> = lines.map(|(at, it)| (at, it.chars().collect())).collect();
        let columns = rows.first().map_or(0, |(_, row)| row.len());
        if !(8..=LARGEST[0]).contains(&columns) || !(4..=LARGEST[1]).contains(&rows.len()) {
            let [widest, tallest] = LARGEST;
            let size = format!("{columns} by {}", rows.len());
            let cause =
                format!("the map is {size}; it may be from 8 by 4 to {widest} by {tallest}");
            return Err(MapError { line: 0, cause });
        }
        rows.reverse();
        if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != columns) {
            let cause = format!("this row is {} wide, but the first is {columns}", row.len());
            return Err(MapError { line: *line, cause });
        }
        Ok(Self(rows))
    }

    /// With each shifting symbol as what it is in a phase, counted from 0.
    fn in_phase(&self, phase: usize) -> Self {
        let settled = |symbol: &char| match (*symbol, phase) {
            ('1', 0) | ('2', 1..) | ('3', 2..) => '=',
            ('!', 1..) => '^',
            (symbol, _) if SHIFTING.contains(&symbol) => '.',
            (symbol, _) => symbol,
        };
        Self(self.0.iter().map(|(line, row)| (*line, row.iter().map(settled).collect())).collect())
    }

    /// From the bottom row up.
    fn marks(&self, symbol: char) -> Vec<Vec2> {
        let squares = self.0.iter().enumerate().flat_map(|(y, (_, row))| {
            row.iter().enumerate().map(move |(x, it)| (vec2(x as f32 + 0.5, y as f32), *it))
        });
        squares.filter(|(_, it)| *it == symbol).map(|(place, _)| place).collect()
    }

    /// The unbroken stretches of any of these symbols in each row, from the bottom up.
    fn stretches(&self, symbols: &str) -> Vec<Rect> {
        let mut stretches: Vec<Rect> = Vec::new();
        for (y, (_, row)) in self.0.iter().enumerate() {
            for x in (0..row.len()).filter(|x| symbols.contains(row[*x])) {
                let min = vec2(x as f32, y as f32);
                let max = min + vec2(1.0, 1.0);
                match stretches.last_mut().filter(|last| last.max == vec2(min.x, max.y)) {
                    Some(last) => last.max = max,
                    None => stretches.push(Rect { min, max }),
                }
            }
        }
        stretches
    }

    /// Stretches of equal width that lie on one another are one block.
    fn blocks(&self, symbols: &str) -> Vec<Rect> {
        let mut blocks: Vec<Rect> = Vec::new();
        for row in self.stretches(symbols) {
            let carries =
                |it: &&mut Rect| it.min.x == row.min.x && it.max == vec2(row.max.x, row.min.y);
            match blocks.iter_mut().find(carries) {
                Some(below) => below.max.y = row.max.y,
                None => blocks.push(row),
            }
        }
        blocks
    }

    fn platforms(&self, symbol: &str) -> Vec<Rect> {
        let thin = |it: Rect| Rect { min: vec2(it.min.x, it.max.y - PLATFORM_THICKNESS), ..it };
        self.stretches(symbol).into_iter().map(thin).collect()
    }

    fn check_symbols(&self) -> Result<(), MapError> {
        for (y, (line, row)) in self.0.iter().enumerate() {
            for (x, &symbol) in row.iter().enumerate() {
                let column = x + 1;
                let supported = y > 0 && "#=".contains(self.0[y - 1].1[x]);
                let cause = match symbol {
                    '.' | '#' | '=' | '%' | 'f' => continue,
                    _ if !"PDRe^CMB".contains(symbol) => unknown_symbol(symbol, column),
                    _ if supported => continue,
                    _ => format!("the `{symbol}` in column {column} has nothing to stand on"),
                };
                return Err(MapError { line: *line, cause });
            }
        }
        Ok(())
    }

    /// The mark that a map may have once.
    fn at_most_one(&self, symbol: char) -> Result<Option<Vec2>, MapError> {
        match self.marks(symbol)[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(MapError { line: 0, cause: format!("a map may have only one `{symbol}`") }),
        }
    }
}

impl Room {
    pub(crate) fn parse(fields: RoomFields) -> Result<Self, MapError> {
        let map = Map::read(fields.map.get_ref())?;
        let shifting: Vec<_> = ["1", "2", "3"].iter().flat_map(|it| map.platforms(it)).collect();
        let in_phase = |phase| {
            let room = Self::from_map(&fields, &map.in_phase(phase))?;
            Ok(Self { shifting: shifting.clone(), ..room })
        };
        let mut room = in_phase(0)?;
        if SHIFTING.iter().any(|symbol| !map.marks(*symbol).is_empty()) {
            room.later_phases = vec![in_phase(1)?, in_phase(2)?];
        }
        Ok(room)
    }

    fn from_map(fields: &RoomFields, map: &Map) -> Result<Self, MapError> {
        map.check_symbols()?;
        let doors = map.marks('D');
        let mut ground_spawns = map.marks('e');
        ground_spawns.sort_by(|a, b| a.x.total_cmp(&b.x));
        let lacks_spawns = fields.kind != RoomKind::Repair && ground_spawns.is_empty();
        let (&[start], &[pedestal], false) =
            (&map.marks('P')[..], &map.marks('R')[..], doors.is_empty() || lacks_spawns)
        else {
            let cause = "a map needs one `P`, one `R`, at least one `D` and, unless it is a repair \
                 room, an `e`";
            return Err(MapError { line: 0, cause: cause.into() });
        };
        let tile = |symbol: &char| match symbol {
            '#' => Tile::Solid,
            '=' => Tile::Platform,
            _ => Tile::Air,
        };
        let columns = map.0[0].1.len() as i32;
        let rows = map.0.len() as i32;
        let mut room = Self {
            id: fields.id.clone(),
            name: fields.name.clone(),
            kind: fields.kind,
            sectors: fields.sectors.clone(),
            weight: fields.weight,
            waves: fields.waves.clone(),
            objective: fields.objective.clone(),
            advancing: fields.advancing,
            size: vec2(columns as f32, rows as f32),
            columns,
            rows,
            tiles: map.0.iter().flat_map(|(_, row)| row).map(tile).collect(),
            solids: map.blocks("#"),
            platforms: map.platforms("="),
            veils: if map.marks('%').is_empty() { Vec::new() } else { map.blocks("%C") },
            start,
            pedestal,
            doors,
            ground_spawns,
            air_spawns: map.marks('f'),
            vents: map.marks('^'),
            cache: map.at_most_one('C')?,
            merchant: map.at_most_one('M')?,
            bench: map.at_most_one('B')?,
            ..Self::default()
        };
        room.pits = room.find_pits();
        Ok(room)
    }

    fn find_pits(&self) -> Vec<Rect> {
        let open = |x| self.tile(x, 0) == Tile::Air;
        let rim = |x| (0..self.rows).take_while(|&y| self.tile(x, y) == Tile::Solid).count() as f32;
        let pit = |from: i32| {
            let to = from + (from..).take_while(|x| open(*x)).count() as i32;
            Rect { min: vec2(from as f32, 0.0), max: vec2(to as f32, rim(from - 1).min(rim(to))) }
        };
        (0..self.columns).filter(|&x| open(x) && !open(x - 1)).map(pit).collect()
    }
}

fn unknown_symbol(symbol: char, column: usize) -> String {
    let guess = match symbol {
        ' ' | ',' => Some('.'),
        '-' | '_' => Some('='),
        _ => "PDRefCMB".chars().find(|known| known.eq_ignore_ascii_case(&symbol)),
    };
    let guess = guess.map_or_else(|| ".".into(), |known| format!("; did you mean `{known}`?"));
    format!("unknown map symbol `{symbol}` in column {column}{guess} The symbols are {LEGEND}")
}
