//! A sector's light, air and scenery, as `stage/SECTOR.toml` spells them.

use anyhow::{Result, ensure};
use ferrite::Color;
use ferrite::asset::typed;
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
    #[serde(default)]
    pub motes: Vec<Motes>,
    #[serde(default)]
    pub mists: Vec<Mist>,
    /// The light of the lamps on the parapet.
    pub lamps: Color,
    pub landmark: Option<Landmark>,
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
    /// At High, the fog is lit this strongly in their place. Without it they stay painted.
    pub scattering: Option<f32>,
}

/// The kit's piece `landmark`. In a boss's room it stands in the middle, and nearer.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// Of its axle.
    pub height: f32,
    pub depth: f32,
    pub size: f32,
    pub glow: Color,
}

/// A bank of coloured air, which sets the far scenery apart from the near.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mist {
    pub color: Color,
    pub depth: f32,
    /// It has all of its colour at the first, and none at the second.
    pub height: [f32; 2],
}

/// Dust, embers or snow.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motes {
    pub color: Color,
    pub size: f32,
    pub velocity: Vec3,
    /// Draws each out into a streak, by this many seconds of its travel.
    #[serde(default)]
    pub stretch: f32,
    pub depth: [f32; 2],
    pub count: u8,
}

/// Scenery at one height and in one tint.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrace {
    pub height: f32,
    /// Metres behind the lane at which its strip of board starts and ends, if it has one.
    pub ground: Option<[f32; 2]>,
    pub tint: Color,
    /// Low and Lowest quality leave it out.
    #[serde(default)]
    pub fine: bool,
    /// Its rows repeat this many metres higher, as often as a tall room needs.
    pub rise: Option<f32>,
    /// Those higher rows stand on the kit's `gallery`.
    #[serde(default)]
    pub galleries: bool,
    pub rows: Vec<Row>,
}

/// Props side by side. Pairs are the least and the most.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub pieces: Vec<String>,
    /// More pieces, which are left out if the kit lacks them.
    #[serde(default)]
    pub extras: Vec<String>,
    /// Metres behind the lane; in front of it, negative.
    pub depth: [f32; 2],
    /// The most degrees that a prop is turned, either way.
    #[serde(default)]
    pub turn: f32,
    /// Multiplies a piece's size. Props are 1 m tall.
    pub size: [f32; 2],
    /// Metres from one prop to the next.
    pub spacing: [f32; 2],
}

impl Look {
    pub fn parse(text: &str) -> Result<Self> {
        let look: Self = typed::parse(text, &[]).map_err(anyhow::Error::msg)?;
        ensure!(
            look.version <= VERSION,
            "it is version {}, and this game reads up to {VERSION}",
            look.version
        );
        let is_depth = |[near, far]: [f32; 2]| -10.0 <= near && near <= far && far <= 500.0;
        for depth in look.terraces.iter().flat_map(|terrace| &terrace.ground) {
            ensure!(
                is_depth(*depth) && depth[1] - depth[0] >= 2.0,
                "a terrace spans 2 m or more, within 500 m: not {depth:?}"
            );
        }
        for rise in look.terraces.iter().filter_map(|terrace| terrace.rise) {
            ensure!(rise >= 4.0, "a terrace's rise is 4 m or more: not {rise}");
        }
        for Terrace { height, .. } in look.terraces.iter().filter(|it| it.rise.is_some()) {
            ensure!(*height >= -500.0, "a terrace that rises starts within 500 m: not {height}");
        }
        for Mist { height: height @ [low, high], .. } in &look.mists {
            ensure!(low < high, "a mist's height runs from low to high: not {height:?}");
        }
        for Row { pieces, depth, spacing, .. } in look.rows() {
            ensure!(!pieces.is_empty(), "a row names no pieces");
            ensure!(
                is_depth(*depth),
                "a row's depth runs from near to far, within 500 m: not {depth:?}"
            );
            ensure!(
                spacing.iter().all(|&metres| metres >= 0.5),
                "a row's spacing is 0.5 m or more: not {spacing:?}"
            );
        }
        Ok(look)
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.terraces.iter().flat_map(|terrace| &terrace.rows).chain([&self.clutter])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_that_could_never_be_built_is_refused_with_its_cause() {
        let text = include_str!("../../../assets/stage/board.toml");
        let cases = [
            ("version = 1", "version = 2", "version 2"),
            ("spacing = [5, 12]", "spacing = [0, 9]", "spacing"),
            ("spacing = [5, 12]", "spacing = [nan, 9]", "spacing"),
            ("depth = [2.3, 2.5]", "depth = [2, 1e9]", "within 500 m"),
            ("rise = 20", "rise = 0", "rise is 4 m"),
            ("height = 0\ntint", "height = -1e9\ntint", "starts within 500 m"),
            ("height = [-", "height = [99", "from low to high"),
            ("[sunbeams]", "[sunbeam]", "sunbeam"),
        ];
        for (from, to, cause) in cases {
            let error = Look::parse(&text.replace(from, to)).unwrap_err().to_string();
            assert!(error.contains(cause), "{to}: {error}");
        }
    }
}
