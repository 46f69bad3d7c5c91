//! What a menu reads and changes.

use std::path::Path;

use circuitmind_career::{Career, Command, Payout, apply};
use circuitmind_sim::Id;

use crate::content::Content;
use crate::controls::Device;
use crate::online::Online;
use crate::playback::Playback;
use crate::run::Run;
use crate::save::Store;
use crate::sound::SoundQueue;

pub struct MenuContext<'a> {
    pub content: &'a Content,
    pub store: &'a mut Store,
    pub online: &'a mut Option<Online>,
    /// Without one, no server can be joined.
    pub data_folder: Option<&'a Path>,
    pub sounds: &'a mut SoundQueue,
    pub run: &'a Run,
    pub payout: Option<&'a Payout>,
    /// By the run that was last paid for.
    pub earned_stickers: &'a [Id],
    pub playback: Option<&'a mut Playback>,
    pub device: Device,
    /// A skin that has been bought, and that the locker has yet to reveal.
    pub new_skin: &'a mut Option<Id>,
}

/// The server's, if one has been joined, and otherwise the local one.
pub fn current_career<'a>(store: &'a Store, online: &'a Option<Online>) -> &'a Career {
    online.as_ref().map_or(&store.get().career, Online::career)
}

impl MenuContext<'_> {
    pub fn career(&self) -> &Career {
        current_career(self.store, self.online)
    }

    /// It changes whenever the career or a setting does.
    pub fn revision(&self) -> [u64; 2] {
        [self.store.revision(), self.online.as_ref().map_or(0, Online::revision)]
    }

    pub fn has_run(&self) -> bool {
        self.online.as_ref().map_or(self.store.get().run.is_some(), Online::has_run)
    }

    pub fn has_a_leaderboard(&self) -> bool {
        self.online.as_ref().is_some_and(|online| online.standings.board.is_some())
    }

    /// False if the rules refuse it.
    pub fn give(&mut self, command: Command) -> bool {
        let Content { shop, tree, .. } = self.content;
        match self.online {
            Some(online) => online.give(command, self.content),
            None => self.store.edit(|save| apply(shop, tree, &mut save.career, &command).is_ok()),
        }
    }
}
