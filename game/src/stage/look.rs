//! A sector's light, air and scenery, as `stage/SECTOR.toml` spells them.

use anyhow::{Result, ensure};
use ferrite::Color;
use ferrite::render::{Bloom, Grade, ToneMap};
use ferrite::scene::{Fog, Sky, Sun};
use glam::Vec3;
use serde::Deserialize;

const VERSION: u32 = 1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    version: u32,
    /// The model whose named nodes are the sector's pieces.
    pub kit: String,
    pub sun: Sun,
    pub sky: Sky,
    pub fog: Fog,
    #[serde(default)]
    pub tone_map: ToneMap,
    #[serde(default)]
    pub bloom: Bloom,
    #[serde(default)]
    pub grade: Grade,
    pub sunbeams: Option<Sunbeams>,
    pub motes: Option<Motes>,
    /// Small things along the back of each floor.
    pub clutter: Row,
    /// From the nearest to the farthest.
    #[serde(default)]
    pub terraces: Vec<Terrace>,
}

/// Shafts of light among the towers, slanted as the sun is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sunbeams {
    /// Its alpha is their strength.
    pub color: Color,
}

/// Dust, embers or snow, adrift behind the lane.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motes {
    pub color: Color,
    pub size: f32,
    pub velocity: Vec3,
    pub count: u8,
}

/// A strip of board behind the lane, and what stands on it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrace {
    pub height: f32,
    /// Metres behind the lane at which it starts and ends.
    pub depth: [f32; 2],
    pub tint: Color,
    pub rows: Vec<Row>,
}

/// Props side by side. Pairs are the least and the most.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub pieces: Vec<String>,
    pub depth: [f32; 2],
    /// A prop's height in metres.
    pub size: [f32; 2],
    /// Metres from one prop to the next.
    pub spacing: [f32; 2],
}

impl Look {
    pub fn parse(text: &str) -> Result<Self> {
        let look: Self = toml::from_str(text)?;
        ensure!(look.version <= VERSION, "it is version {}, and this game reads up to {VERSION}", look.version);
        let is_depth = |[near, far]: [f32; 2]| 0.0 <= near && near <= far && far <= 500.0;
        for Terrace { depth, .. } in &look.terraces {
            ensure!(
                is_depth(*depth) && depth[1] - depth[0] >= 2.0,
                "a terrace spans 2 m or more, within 500 m: not {depth:?}"
            );
        }
        for Row { pieces, depth, spacing, .. } in
            look.terraces.iter().flat_map(|terrace| &terrace.rows).chain([&look.clutter])
        {
            ensure!(!pieces.is_empty(), "a row names no pieces");
            ensure!(is_depth(*depth), "a row's depth runs from near to far, within 500 m: not {depth:?}");
            ensure!(spacing.iter().all(|&metres| metres >= 0.5), "a row's spacing is 0.5 m or more: not {spacing:?}");
        }
        Ok(look)
    }
}
