//! Draws a model or a skin to `thumbnail.png`, just as `ferrite thumb` would. With no path, it
//! draws the built-in cube.
//!
//! `cargo run --release --example thumbnail -- rifle.glb`

use ferrite::asset::Model;
use ferrite::locker::{Locker, Recipe, Subject};
use ferrite::render::Renderer;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut subject = Subject::from(Model::cube());
    let mut recipe = Recipe::default();
    if let Some(path) = std::env::args_os().nth(1) {
        subject = Subject::open(&path)?;
        recipe = Recipe::open(&path)?;
    }
    let picture = Locker::default().capture(&mut Renderer::new()?, &subject, &recipe)?;
    Ok(picture.save("thumbnail.png")?)
}
