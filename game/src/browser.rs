//! What a page calls to play the game.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Parser;
use ferrite::asset::{Assets, Pack};
use ferrite::render::Renderer;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::commands::play;
use crate::content::Content;
use crate::{Cli, log_to_standard_error};

/// The game's own pack, which the page fills as it downloads.
#[wasm_bindgen]
pub struct Files(Pack);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new(paths: Vec<String>) -> Self {
        Self(Pack::arriving("circuitmind", paths))
    }

    pub fn deliver(&self, path: &str, content: Vec<u8>) {
        self.0.deliver(path, content);
    }
}

/// `flags` are the command line's. All but sounds and thumbnails must have been delivered.
/// `ready` is called when the title is up, and the promise is kept when the player quits.
#[wasm_bindgen]
pub async fn play(files: &Files, flags: Vec<String>, ready: Function) -> Result<(), JsError> {
    ferrite::terminal::report_panics();
    run(files.0.clone(), flags, ready).await.map_err(|error| JsError::new(&format!("{error:#}")))
}

async fn run(pack: Pack, flags: Vec<String>, ready: Function) -> Result<()> {
    let cli = Cli::try_parse_from(["circuitmind".to_owned()].into_iter().chain(flags));
    let first_line = |error: clap::Error| {
        let text = error.to_string();
        anyhow!("{}", text.trim_start_matches("error: ").lines().next().unwrap_or_default())
    };
    let Cli { play, global, .. } = cli.map_err(first_line)?;
    log_to_standard_error(global.verbose);
    let renderer = Renderer::with_options_async(&Default::default()).await?;
    let content = Content::load(Arc::new(Assets::new([pack])))?;
    let (window, mut launch) = play::set_up(play, &global, content, || Ok(renderer))?;
    launch.when_ready = Some(Box::new(move || _ = ready.call0(&JsValue::NULL)));
    Ok(ferrite::app::run_async(window, launch).await?)
}
