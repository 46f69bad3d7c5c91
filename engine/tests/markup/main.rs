//! Pages, from their files to their pixels.

mod binding;
#[path = "../asset/dice.rs"]
#[expect(dead_code)]
mod dice;
mod dom;
mod input;
mod limits;
mod painting;
mod reload;
mod repainting;
mod support;
