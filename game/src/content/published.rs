//! A server's pack of skins. It lies over the game's own files in a stack of its own, from which
//! only its skins are taken, so it cannot touch a rule, a page, a shader or another pack.

use std::collections::BTreeSet;
use std::sync::Arc;

use circuitmind_career::pack;
use ferrite::asset::{Assets, Kind, Pack};

pub struct PublishedPack {
    pub hash: String,
    pub(super) assets: Arc<Assets>,
    /// The paths of those that load.
    skins: BTreeSet<String>,
}

impl PublishedPack {
    /// Loads every skin, so call it where no frame waits.
    pub fn load(blob: &[u8], hash: &str, games_own: Pack) -> Result<Self, String> {
        let files = pack::decode(blob, hash)?;
        let is_a_skin = |path: &&String| Kind::of(path) == Some(Kind::Skin);
        let mut skins: BTreeSet<_> = files.keys().filter(is_a_skin).cloned().collect();
        let assets = Arc::new(Assets::new([games_own, Pack::in_memory(hash, files)]));
        let warn = |error: &_| tracing::warn!("a published skin is left out: {error}");
        skins.retain(|path| assets.try_skin(path).inspect_err(warn).is_ok());
        Ok(Self { hash: hash.to_owned(), assets, skins })
    }

    pub(super) fn has_skin(&self, path: &str) -> bool {
        self.skins.contains(path)
    }
}
