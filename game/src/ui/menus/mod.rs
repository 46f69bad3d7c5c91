//! Everything around a run: the title, the pause menu, the locker, the shop, the tree and the
//! settings.

mod bindings;
mod coach;
mod dialog;
mod energy;
mod locker;
mod options;
mod parts;
mod settings;
mod shelf;
mod shop;
mod showcase;
mod strip;
mod title;
mod tree;
mod turntable;
mod workshop;

pub use coach::Coach;
pub use parts::{earnings, saving_state};
pub use settings::{Section, SettingsScreen};
pub use showcase::{Pictures, Showcase};
pub use title::Menu;
pub use workshop::{Steering, Workshop};

use crate::career::{Career, Store};
use crate::content::Content;
use crate::sound::SoundQueue;

/// What a menu reads and changes.
pub struct MenuContext<'a> {
    pub content: &'a Content,
    pub store: &'a mut Store,
    pub sounds: &'a mut SoundQueue,
}

impl MenuContext<'_> {
    fn career(&self) -> &Career {
        self.store.career()
    }
}
