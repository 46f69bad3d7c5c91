//! The handles of a skin's stickers, over the locker's picture.

use egui::Ui;
use ferrite::asset::Entry;
use ferrite::locker::Subject;

use super::seen::Seen;
use crate::studio::session::Session;

#[derive(Default)]
pub struct Stickers {}

impl Stickers {
    pub fn show(
        &mut self,
        _ui: &mut Ui,
        _session: &mut Session,
        _entry: &Entry,
        _subject: &Subject,
        _seen: &Seen,
    ) {
    }
}
