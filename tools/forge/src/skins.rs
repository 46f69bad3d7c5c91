//! Weapon skins. A finish is a set of materials; a skin is a weapon wearing one, so an edit to the
//! finish reaches them all.

use crate::palette::*;
use crate::patterns::{self, Pattern};
use crate::{Product, weapons};

const SKINS_PER_WEAPON: usize = 4;

struct Finish {
    id: &'static str,
    name: &'static str,
    pattern: Pattern,
    /// The shell's roughness and metalness.
    sheen: [f32; 2],
    accent: u32,
    metal: u32,
    glow: u32,
}

const FINISHES: [Finish; 6] = [
    Finish {
        id: "midnight",
        name: "Midnight",
        pattern: patterns::honeycomb,
        sheen: [0.3, 0.3],
        accent: 0xe8b040,
        metal: GOLD,
        glow: 0xffc850,
    },
    Finish {
        id: "glacier",
        name: "Glacier",
        pattern: patterns::shards,
        sheen: [0.2, 0.0],
        accent: 0x2878e0,
        metal: WHITE,
        glow: 0x90e8ff,
    },
    Finish {
        id: "afterglow",
        name: "Afterglow",
        pattern: patterns::sunset,
        sheen: [0.25, 0.2],
        accent: 0x20d8e8,
        metal: 0xd8c8ff,
        glow: 0xff50c8,
    },
    Finish {
        id: "hazard",
        name: "Hazard",
        pattern: patterns::chevrons,
        sheen: [0.55, 0.0],
        accent: 0xe03818,
        metal: STEEL,
        glow: 0xff5020,
    },
    Finish {
        id: "porcelain",
        name: "Porcelain",
        pattern: patterns::waves,
        sheen: [0.15, 0.0],
        accent: WHITE,
        metal: GOLD,
        glow: 0x4888ff,
    },
    Finish {
        id: "prototype",
        name: "Prototype",
        pattern: patterns::traces,
        sheen: [0.35, 0.1],
        accent: CREAM,
        metal: COPPER,
        glow: 0x50ff98,
    },
];

impl Finish {
    /// The settings for each of the weapons' materials that a finish replaces.
    fn materials(&self) -> [(&'static str, String); 4] {
        let Self { id, sheen: [roughness, metalness], accent, metal, glow, .. } = self;
        let shell = format!("albedo = \"#ffffff\"\nalbedo_map = \"textures/patterns/{id}.png\"\n");
        [
            (
                "shell",
                format!(
                    "{shell}roughness = {roughness:?}\nmetalness = {metalness:?}\ncoat = 1.0\n"
                ),
            ),
            (
                "accent",
                format!(
                    "albedo = \"#{accent:06x}\"\nroughness = 0.3\nmetalness = 0.0\ncoat = 1.0\n"
                ),
            ),
            ("metal", format!("albedo = \"#{metal:06x}\"\nroughness = 0.3\nmetalness = 0.55\n")),
            (
                "glow",
                format!(
                    "albedo = \"#101010\"\nemission = \"#{glow:06x}\"\nemission_strength = 1.3\n"
                ),
            ),
        ]
    }

    fn material_path(&self, slot: &str) -> String {
        format!("materials/{}/{slot}.material.toml", self.id)
    }

    fn skin(&self, weapon: &str) -> String {
        let slots = self.materials().map(|(slot, _)| {
            format!("\n[materials.{slot}]\nparent = \"{}\"\n", self.material_path(slot))
        });
        format!(
            "name = \"{}\"\nmodel = \"models/weapons/{weapon}.glb\"\n{}",
            self.name,
            slots.concat()
        )
    }
}

pub fn products() -> Vec<Product> {
    let toml = |path: String, text: String| -> Product {
        (path, Box::new(move || format!("version = 1\n{text}").into_bytes()))
    };
    let mut products: Vec<Product> = Vec::new();
    for finish in &FINISHES {
        products.push((
            format!("textures/patterns/{}.png", finish.id),
            Box::new(|| patterns::png(finish.pattern)),
        ));
        products
            .extend(finish.materials().map(|(slot, text)| toml(finish.material_path(slot), text)));
    }
    for (index, (weapon, _)) in weapons::ALL.iter().enumerate() {
        let finishes = FINISHES.iter().cycle().skip(index).take(SKINS_PER_WEAPON);
        products.extend(finishes.map(|finish| {
            toml(format!("skins/{weapon}/{}.skin.toml", finish.id), finish.skin(weapon))
        }));
    }
    products
}
