//! The lines of skins. Each says what the weapons' materials become, as the lines of their files.

use super::inlays::{self, Inlay};
use super::ornaments::{self, Ornament};

pub struct Line {
    pub id: &'static str,
    pub name: &'static str,
    /// It is the shell's pattern.
    pub inlay: (&'static str, Inlay),
    /// A sticker, and how metallic it is.
    pub crest: (&'static str, f32),
    /// By their names in the weapons.
    pub materials: [(&'static str, &'static [&'static str]); 5],
    pub glow: u32,
    pub ornament: Ornament,
}

pub const LINES: [Line; 6] = [
    Line {
        id: "midnight",
        name: "Midnight",
        inlay: ("fans", inlays::fans),
        crest: ("moon", 0.5),
        materials: [
            (
                "shell",
                &[
                    "finish = 'velvet'",
                    "albedo = '#0c1038'",
                    "sheen_color = '#3040a0'",
                    "pattern_repeat = 3",
                    "pattern_roughness = 0.32",
                    "pattern_metalness = 0.55",
                ],
            ),
            (
                "accent",
                &[
                    "finish = 'brushed-metal'",
                    "albedo = '#e0a840'",
                    "metalness = 0.9",
                    "roughness = 0.24",
                ],
            ),
            (
                "metal",
                &["finish = 'chrome'", "albedo = '#ffd888'", "metalness = 0.85", "roughness = 0.2"],
            ),
            (
                "frame",
                &[
                    "finish = 'gloss'",
                    "albedo = '#101018'",
                    "wear = 0.25",
                    "wear_color = '#ffcc68'",
                ],
            ),
            ("grip", &["finish = 'velvet'", "albedo = '#500820'"]),
        ],
        glow: 0xb8d0ff,
        ornament: ornaments::crescents,
    },
    Line {
        id: "glacier",
        name: "Glacier",
        inlay: ("facets", inlays::facets),
        crest: ("snowflake", 0.3),
        materials: [
            (
                "shell",
                &[
                    "finish = 'gloss'",
                    "albedo = '#ffffff'",
                    "roughness = 0.2",
                    "metalness = 0.1",
                    "pattern_repeat = 2.4",
                    "pattern_glow = 0.2",
                    "wear = 0.3",
                    "wear_color = '#ffffff'",
                    "wear_roughness = 0.9",
                    "wear_metalness = 0",
                ],
            ),
            (
                "accent",
                &[
                    "finish = 'glass'",
                    "albedo = '#2088ff'",
                    "transmission = 0.7",
                    "wear = 0.3",
                    "wear_color = '#f0faff'",
                    "wear_roughness = 0.9",
                    "wear_metalness = 0",
                ],
            ),
            (
                "metal",
                &["finish = 'chrome'", "albedo = '#e0f0ff'", "metalness = 0.8", "roughness = 0.2"],
            ),
            (
                "frame",
                &[
                    "finish = 'gloss'",
                    "albedo = '#143c80'",
                    "wear = 0.35",
                    "wear_color = '#d8f0ff'",
                    "wear_metalness = 0",
                ],
            ),
            ("grip", &["finish = 'matte'", "albedo = '#0c1c40'"]),
        ],
        glow: 0x90e8ff,
        ornament: ornaments::icicles,
    },
    Line {
        id: "afterglow",
        name: "Afterglow",
        inlay: ("contours", inlays::contours),
        crest: ("sundown", 0.2),
        materials: [
            (
                "shell",
                &[
                    "finish = 'gloss'",
                    "albedo = '#300c78'",
                    "metalness = 0.45",
                    "roughness = 0.28",
                    "pattern_repeat = 2.2",
                    "pattern_metalness = 0",
                    "pattern_glow = 1.1",
                ],
            ),
            ("accent", &["finish = 'pearl'", "albedo = '#ff58c8'", "emission = '#400828'"]),
            (
                "metal",
                &["finish = 'pearl'", "albedo = '#e0d8ff'", "metalness = 0.6", "roughness = 0.2"],
            ),
            (
                "frame",
                &[
                    "finish = 'gloss'",
                    "albedo = '#140828'",
                    "wear = 0.25",
                    "wear_color = '#20e0ff'",
                    "wear_metalness = 0.3",
                ],
            ),
            ("grip", &["finish = 'velvet'", "albedo = '#380c68'", "sheen_color = '#ff60d0'"]),
        ],
        glow: 0x30e8ff,
        ornament: ornaments::neon_fins,
    },
    Line {
        id: "hazard",
        name: "Hazard",
        inlay: ("chevrons", inlays::chevrons),
        crest: ("warning", 0.0),
        materials: [
            (
                "shell",
                &[
                    "finish = 'matte'",
                    "albedo = '#ffb810'",
                    "roughness = 0.45",
                    "pattern_repeat = 3.5",
                    "pattern_offset = [0, 0.4]",
                    "pattern_roughness = 0.7",
                    "wear = 0.55",
                    "wear_metalness = 0.7",
                ],
            ),
            (
                "accent",
                &["finish = 'gloss'", "albedo = '#d83010'", "wear = 0.6", "wear_metalness = 0.7"],
            ),
            ("metal", &["finish = 'brushed-metal'", "metalness = 0.8"]),
            (
                "frame",
                &[
                    "finish = 'matte'",
                    "albedo = '#282c30'",
                    "wear = 0.45",
                    "wear_color = '#a05828'",
                    "wear_metalness = 0.2",
                ],
            ),
            ("grip", &["finish = 'matte'", "albedo = '#1c1c20'"]),
        ],
        glow: 0xff5020,
        ornament: ornaments::chainsaw,
    },
    Line {
        id: "porcelain",
        name: "Porcelain",
        inlay: ("waves", inlays::waves),
        crest: ("blossom", 0.3),
        materials: [
            (
                "shell",
                &[
                    "finish = 'gloss'",
                    "albedo = '#f8faff'",
                    "roughness = 0.15",
                    "pattern_repeat = 2",
                    "wear = 0.5",
                    "wear_color = '#ffc848'",
                    "wear_roughness = 0.3",
                    "wear_metalness = 0.7",
                ],
            ),
            (
                "accent",
                &[
                    "finish = 'pearl'",
                    "wear = 0.35",
                    "wear_color = '#ffc848'",
                    "wear_roughness = 0.3",
                    "wear_metalness = 0.7",
                ],
            ),
            (
                "metal",
                &["finish = 'chrome'", "albedo = '#ffcc60'", "metalness = 0.8", "roughness = 0.22"],
            ),
            (
                "frame",
                &[
                    "finish = 'gloss'",
                    "albedo = '#102c90'",
                    "wear = 0.25",
                    "wear_color = '#ffc848'",
                ],
            ),
            ("grip", &["finish = 'velvet'", "albedo = '#0c1440'", "sheen_color = '#3050c0'"]),
        ],
        glow: 0x4888ff,
        ornament: ornaments::fans,
    },
    Line {
        id: "prototype",
        name: "Prototype",
        inlay: ("tracks", inlays::tracks),
        crest: ("passed", 0.0),
        materials: [
            (
                "shell",
                &[
                    "finish = 'gloss'",
                    "albedo = '#04684c'",
                    "roughness = 0.3",
                    "pattern_repeat = 3.5",
                    "pattern_metalness = 0.7",
                    "pattern_glow = 0.35",
                ],
            ),
            (
                "accent",
                &[
                    "finish = 'glass'",
                    "albedo = '#20d890'",
                    "transmission = 0.85",
                    "wear = 0.25",
                    "wear_color = '#e8fff4'",
                    "wear_metalness = 0",
                ],
            ),
            ("metal", &["finish = 'brushed-metal'", "albedo = '#f8a070'", "metalness = 0.8"]),
            ("frame", &["finish = 'brushed-metal'", "albedo = '#b8c0c8'", "metalness = 0.8"]),
            ("grip", &["finish = 'matte'", "albedo = '#14201c'"]),
        ],
        glow: 0x50ff98,
        ornament: ornaments::valves,
    },
];
