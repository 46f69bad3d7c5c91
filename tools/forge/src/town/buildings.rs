//! The kinds of building: each is a stack of shops, storeys and a roof, on a lot 13 m square.

use super::materials::*;
use super::pictures::SHOPS;
use super::roofs;
use super::shops::{self, BLADES, SHOP_HEIGHT};
use super::storeys::{self, HALF, STOREY};
use super::trees::{self, LEAF_COLORS};
use crate::modelling::{Model, Spot, spot};
use crate::palette::{COPPER, STEEL};
use crate::random::Random;

pub const SIDES: [f32; 4] = [0.0, 90.0, 180.0, 270.0];

/// A piece's name, and how to make it.
type Piece = (&'static str, fn(&mut Model));

const BALCONIED: Piece = ("balconied", storeys::balconied);
const SHUTTERED: Piece = ("shuttered", storeys::shuttered);
const BAYED: Piece = ("bayed", storeys::bayed);
const INDUSTRIAL: Piece = ("industrial", storeys::industrial);
const MEMORY: [Piece; 2] = [
    ("memory-0", |model| storeys::memory(model, [6, 15, 4])),
    ("memory-1", |model| storeys::memory(model, [0, 9, 2])),
];

#[derive(Clone, Copy)]
pub enum Kind {
    Flats,
    Villa,
    Works,
    ValveHouse,
    Pagoda,
    Capacitor,
    MemoryTower,
}

/// The floor of an upper storey, counted from 0.
fn level(storey: u32) -> Spot {
    spot(0.0, SHOP_HEIGHT + storey as f32 * STOREY, 0.0)
}

pub fn build(model: &mut Model, random: &mut Random, kind: Kind, storeys: u32, lot: Spot) {
    let mut site = Site { model, random, storeys };
    site.model.group("building", lot);
    site.shops();
    match kind {
        Kind::Flats => site.flats(),
        Kind::Villa => site.villa(),
        Kind::Works => site.works(),
        Kind::ValveHouse => site.valve_house(),
        Kind::Pagoda => site.pagoda(),
        Kind::Capacitor => site.capacitor(),
        Kind::MemoryTower => site.memory_tower(),
    }
}

struct Site<'a> {
    model: &'a mut Model,
    random: &'a mut Random,
    /// Above the shops.
    storeys: u32,
}

impl Site<'_> {
    fn any_below(&mut self, count: usize) -> usize {
        self.random.between(0.0, count as f32) as usize
    }

    fn shops(&mut self) {
        let ground = spot(0.0, 0.0, 0.0);
        self.model.put("arcade", ground, shops::arcade);
        for side in SIDES.map(|degrees| ground.turned(degrees)) {
            let shop = self.any_below(SHOPS.len());
            let color = ACCENTS[shop % ACCENTS.len()];
            self.model.put("front", side, shops::front);
            self.model.put(&format!("shop-{shop}"), side, |model| shops::trade(model, shop));
            self.model.put(&format!("awning-{color:x}"), side, |model| shops::awning(model, color));
        }
    }

    fn painted_walls(&mut self) {
        let color = self.random.pick(&WALL_COLORS);
        let count = self.storeys;
        self.model.put(&format!("walls-{color:x}-{count}"), level(0), |model| {
            storeys::walls(model, WALL.tint(color), HALF, count)
        });
    }

    /// Dresses every side of every storey in one of the pieces.
    fn facades(&mut self, pieces: &[Piece]) {
        for storey in 0..self.storeys {
            for degrees in SIDES {
                let (name, make) = self.random.pick(pieces);
                self.model.put(name, level(storey).turned(degrees), make);
            }
        }
        self.model.put("terrace", level(self.storeys), roofs::terrace);
        let blade = self.any_below(BLADES.len());
        self.model.put(&format!("blade-{blade}"), level(0), |model| shops::blade(model, blade));
    }

    fn flats(&mut self) {
        self.painted_walls();
        self.facades(&[BALCONIED, BALCONIED, SHUTTERED]);
        let color = self.random.pick(&[COPPER, STEEL, BLUE]);
        let name = format!("heat-sink-{color:x}");
        self.model.put(&name, level(self.storeys), |model| roofs::heat_sink(model, color));
    }

    fn villa(&mut self) {
        self.painted_walls();
        self.facades(&[BAYED, SHUTTERED]);
        let roof = level(self.storeys);
        if self.random.chance(0.5) {
            self.model.put("resistor", roof, roofs::resistor);
        } else {
            let poster = self.any_below(2);
            let name = format!("billboard-{poster}");
            self.model.put(&name, roof, |model| roofs::billboard(model, poster));
            let corner = roof.moved(3.8, -3.4);
            trees::plant(self.model, self.random.pick(&LEAF_COLORS), corner.sized(0.7));
        }
    }

    fn works(&mut self) {
        self.painted_walls();
        self.facades(&[INDUSTRIAL]);
        self.model.put("coil", level(self.storeys), roofs::coil);
    }

    fn valve_house(&mut self) {
        self.painted_walls();
        self.facades(&[BAYED, BALCONIED]);
        self.model.put("valve", level(self.storeys), roofs::valve);
    }

    fn pagoda(&mut self) {
        let mut floor = SHOP_HEIGHT;
        let mut size = 1.0;
        for _ in 0..self.storeys {
            let tier = spot(0.0, floor, 0.0).sized(size);
            self.model.put("tier", tier, |model| storeys::walls(model, BOARD, 4.8, 1));
            for degrees in SIDES {
                self.model.put("pinned", tier.turned(degrees), storeys::pinned);
            }
            floor += STOREY * size;
            size -= 0.07;
        }
        self.model.put("finial", spot(0.0, floor, 0.0).sized(size + 0.07), roofs::finial);
    }

    fn capacitor(&mut self) {
        let count = self.storeys;
        // As with real ones, the colour tells the size.
        let color = [YELLOW, CORAL, TEAL, PLUM, BLUE][count as usize % 5];
        let name = format!("sleeve-{color:x}-{count}");
        self.model.put(&name, level(0), |model| storeys::sleeve(model, color, count));
        for storey in 0..count {
            self.model.put("drum", level(storey).turned(storey as f32 * 90.0), storeys::drum);
            if storey % 3 == 1 {
                self.model.put("gallery", level(storey), storeys::gallery);
            }
        }
        self.model.put(&format!("lid-{color:x}"), level(count), |model| roofs::lid(model, color));
    }

    fn memory_tower(&mut self) {
        let count = self.storeys;
        let name = format!("board-{count}");
        self.model.put(&name, level(0), |model| storeys::walls(model, BOARD, HALF, count));
        self.facades(&MEMORY);
        self.model.put("mast", level(count), roofs::mast);
    }
}
