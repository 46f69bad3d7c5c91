//! One module for each command, with its `Args` and its `run`.

pub mod affixes;
pub mod build;
pub mod demo;
pub mod export_assets;
mod global;
pub mod play;
pub mod profile;
pub mod replay;
mod report;
pub mod shot;
pub mod sim;
pub mod weapons;

use anyhow::Result;
use circuitmind_sim::Start;
use ferrite::app::Headless;
use ferrite::asset::Image;
use ferrite::render::Renderer;

pub use global::Global;

use crate::app::{Game, Spectator};

const LONGEST_SIDE: u32 = 16_384;

/// The flags that change how a run begins.
#[derive(clap::Args, Default)]
pub struct StartArgs {
    /// Begin with this weapon in hand
    #[arg(long, value_name = "ID")]
    weapon: Option<String>,
    /// Begin in this sector, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    sector: Option<u16>,
    /// Begin in this room
    #[arg(long, value_name = "ID")]
    room: Option<String>,
    /// Play at this tier of difficulty, from 0
    #[arg(long, value_name = "N")]
    tier: Option<u8>,
}

impl StartArgs {
    fn given(&self) -> bool {
        self.weapon.is_some() || self.sector.is_some() || self.room.is_some() || self.tier.is_some()
    }

    fn start(&self) -> Start {
        Start {
            weapon: self.weapon.as_deref().map(Into::into),
            room: self.room.as_deref().map(Into::into),
            sector: self.sector.map(|sector| usize::from(sector) - 1),
            tier: self.tier.unwrap_or(0),
            ..Start::default()
        }
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side =
        |digits: &str| digits.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("write WxH, such as 1280x720, with sides from 1 to {LONGEST_SIDE}"))
}

/// Reads a number from `least` to `most`.
fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("write a number from {least} to {most}"))
    }
}

/// Takes pictures of a game, with no display.
struct Photographer(Headless);

impl Photographer {
    fn new(renderer: Renderer, game: &mut Game, size: [u32; 2]) -> Self {
        game.resize(size);
        let mut headless = Headless::new(renderer, size);
        headless.scale = crate::ui::scale(size);
        Self(headless)
    }

    /// `seconds` have passed since the last picture.
    fn draw(&mut self, game: &mut Game, seconds: f32) -> Result<()> {
        Ok(self.0.frame(&mut Spectator(game), seconds)?)
    }

    fn read(&mut self) -> Result<Image> {
        Ok(self.0.read()?)
    }
}
