//! Opening a page, and opening it again when its files are saved.

use std::sync::Arc;

use serde_json::Value;

use super::{Page, State};
use crate::asset::Error;
use crate::markup::files::Files;
use crate::markup::instance::{Instance, contained};
use crate::markup::resources::css_mistakes;
use crate::markup::script::Message;

impl Page {
    pub(super) fn open(&mut self) {
        self.state = match self.load(&Value::Null) {
            Ok(instance) => State::Running(instance),
            Err(error) => State::Stopped(error),
        };
    }

    fn load(&mut self, kept: &Value) -> Result<Box<Instance>, Error> {
        let files = Arc::new(Files::new(self.packs.clone(), &self.path));
        let instance = contained(&files, || Instance::open(files.clone(), &self.given, kept));
        self.watch.add(files.stamps());
        instance.map(Box::new)
    }

    pub(super) fn take_up_saved_files(&mut self) {
        if let State::Running(instance) = &self.state {
            self.watch.add(instance.files().stamps());
        }
        let saved = self.watch.saved(&self.packs);
        if saved.is_empty() {
            return;
        }
        if let State::Stopped(_) = self.state {
            return self.open();
        }
        // A save that was refused is still to be taken up.
        self.waiting.extend(saved);
        let is_style = |path: &String| path.to_lowercase().ends_with(".css");
        let refusals = match self.waiting.iter().all(is_style) {
            true => self.restyle(),
            false => self.start_again(),
        };
        if refusals.is_empty() {
            self.waiting.clear();
        }
        refusals.into_iter().for_each(|refusal| self.report(refusal));
    }

    /// The script runs on, so everything is kept. Gives the mistakes that stand in the way.
    fn restyle(&mut self) -> Vec<Error> {
        let refusals = self.run(|instance, page| {
            let files = Files::new(page.packs.clone(), &page.path);
            let mut refusals = Vec::new();
            for path in &page.waiting {
                for pack in files.holders(path).into_iter().map(Some) {
                    let check = |css: String| css_mistakes(&css, files.locate(path, pack));
                    refusals.extend(files.text(path, pack).map_or_else(|error| vec![error], check));
                }
            }
            refusals.retain(|mistake| !instance.files().knows(mistake));
            if refusals.is_empty() {
                instance.files().renew_allowance();
                instance.document().read_sheets_again();
            }
            Ok(refusals)
        });
        refusals.unwrap_or_default()
    }

    /// The new instance takes the old one's place only if it is as sound.
    fn start_again(&mut self) -> Vec<Error> {
        let Some(kept) = self.run(|instance, _| instance.send(&Message::Keep)) else {
            self.open();
            return Vec::new();
        };
        let new = match self.load(&kept) {
            Ok(new) => new,
            Err(error) => return vec![error],
        };
        let mut refusals = new.files().take_mistakes();
        if let State::Running(old) = &self.state {
            refusals.retain(|mistake| !old.files().knows(mistake));
        }
        if refusals.is_empty() {
            self.state = State::Running(new);
        }
        refusals
    }
}
