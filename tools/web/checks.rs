//! What `tools/platforms` asks of a browser, to compare with a desktop. It is not in the site.

use std::path::Path;

use circuitmind_sim::{Replay, Rules};
use ferrite::asset::{Assets, Pack};
use ferrite::render::{AntiAliasing, Quality, Renderer};
use ferrite::scene::SceneFile;
use wasm_bindgen::prelude::*;

/// The game's own pack.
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

    /// The PNG file that `ferrite render` would write.
    pub async fn render(&self, scene: &str, size: &[u32], high: bool) -> Result<Vec<u8>, JsError> {
        let mut file = SceneFile::open_in(std::slice::from_ref(&self.0), Path::new(scene))?;
        let mut view = file.view(size.try_into()?);
        if high {
            view.settings.set_quality(Quality::High);
            view.settings.anti_aliasing = AntiAliasing::Off;
            // A whole bake takes SwiftShader many minutes.
            view.settings.bounced_light.probes = 256;
            view.settings.bounced_light.rounds = 1;
        }
        let mut renderer = Renderer::with_options_async(&Default::default()).await?;
        renderer.render_moment(&mut file, &mut view, 0.0)?;
        let picture = renderer.read_async(&view).await?;
        // A browser reports a fault in a frame only after it.
        renderer.wait()?;
        Ok(picture.to_png())
    }

    /// The state that a replay leads to here, where `usize` has 32 bits.
    pub fn state_hash(&self, replay: &str) -> Result<String, JsError> {
        let assets = Assets::new([self.0.clone()]);
        let paths = assets.list("data").into_iter().filter(|path| path.ends_with(".toml"));
        let read = |path: String| Ok((path.clone(), assets.text(&path)?.to_string()));
        let files: Vec<_> = paths.map(read).collect::<Result<_, JsError>>()?;
        let (state, _) = Replay::from_json(replay)?.play(&Rules::load(files)?)?;
        Ok(state.hash())
    }
}
