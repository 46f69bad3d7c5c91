//! Notices that a page's files have been saved.

use super::files::{Stamps, stamps_of};
use crate::asset::Pack;

const SECONDS_BETWEEN_LOOKS: f32 = 0.2;

#[derive(Default)]
pub struct Watch {
    /// The files as the page last read them.
    read: Stamps,
    /// As they were at the last look.
    seen: Stamps,
    waited: f32,
}

impl Watch {
    /// True if it is time to look.
    pub fn wait(&mut self, seconds: f32) -> bool {
        self.waited += seconds;
        let is_due = self.waited >= SECONDS_BETWEEN_LOOKS;
        if is_due {
            self.waited = 0.0;
        }
        is_due
    }

    /// Watches these too.
    pub fn add(&mut self, stamps: Stamps) {
        for (path, stamps) in stamps {
            self.read.entry(path).or_insert(stamps);
        }
    }

    /// The paths that have changed, once they have stood still from one look to the next, so that
    /// half a file is never read.
    pub fn saved(&mut self, packs: &[Pack]) -> Vec<String> {
        let now: Stamps =
            self.read.keys().map(|path| (path.clone(), stamps_of(packs, path))).collect();
        if std::mem::replace(&mut self.seen, now.clone()) != now {
            return Vec::new();
        }
        let before = std::mem::replace(&mut self.read, now);
        before.into_iter().filter(|(path, then)| self.read[path] != *then).map(|it| it.0).collect()
    }
}
