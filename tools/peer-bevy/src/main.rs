//! Draws Ferrite's scene files with Bevy, and compares the two. `./compare` is the way in.

mod compare;
mod decals;
mod draw;
mod instances;
mod materials;
mod mode;
mod motion;
mod resolved;
mod sky;
mod world;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [command, job] if command == "draw" => {
            println!("{}", serde_json::to_string(&draw::run(&serde_json::from_str(job)?)?)?);
            Ok(())
        }
        [command, ferrite, out, size, frames, scenes @ ..] if command == "compare" => {
            compare::Bench {
                ferrite: ferrite.into(),
                out: out.into(),
                size: size.clone(),
                frames: frames.parse()?,
            }
            .run(scenes)
        }
        _ => bail!("usage: peer-bevy compare FERRITE OUT WxH FRAMES SCENE..."),
    }
}
