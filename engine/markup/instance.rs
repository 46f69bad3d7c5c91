//! One loading of a page: its document and its running script. A reload makes another.

use std::cell::{Cell, RefMut};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use web_time::Instant;

use super::document::Document;
use super::files::{Files, at_line};
use super::script::{Message, Script, Shared, Source};
use super::{Call, html};
use crate::asset::Error;

/// What the program has given the page, which every instance starts from.
pub struct Given {
    pub size: [u32; 2],
    pub scale: f32,
    pub style: String,
    /// As JSON.
    pub data: BTreeMap<String, String>,
    pub seconds: f64,
}

pub struct Instance {
    script: Script,
    shared: Rc<Shared>,
    /// Since it was last taken.
    script_time: Cell<Duration>,
}

impl Instance {
    /// `kept` is what [`Message::Keep`] gave, or null.
    pub fn open(files: Arc<Files>, given: &Given, kept: &Value) -> Result<Self, Error> {
        let markup = files.text(&files.page, None)?;
        let parsed =
            html::parse_page(&markup).map_err(|cause| Error::new(files.page_file(), cause))?;
        for (line, cause) in parsed.mistakes {
            files.note(at_line(files.page_file(), line, cause));
        }
        let shared = Shared::new(files.clone());
        let instance =
            Self { script: Script::new(shared.clone())?, shared, script_time: Cell::default() };
        instance.follow(given)?;
        for (name, json) in &given.data {
            instance.tell(&Message::Set { name, json })?;
        }
        let sources: Vec<Source> =
            instance.send(&Message::Build { path: &files.page, root: parsed.root, kept })?;
        sources
            .into_iter()
            .try_for_each(|source| instance.timed(|| instance.script.run(source)))?;
        instance.tell(&Message::Ready)?;
        instance.document().lay_out();
        instance.document().check_shaders();
        Ok(instance)
    }

    pub fn document(&self) -> RefMut<'_, Document> {
        self.shared.document.borrow_mut()
    }

    pub fn files(&self) -> &Arc<Files> {
        &self.shared.files
    }

    pub fn take_calls(&self) -> Vec<Call> {
        self.shared.calls.take()
    }

    pub fn take_script_time(&self) -> Duration {
        self.script_time.take()
    }

    pub fn send<T: DeserializeOwned>(&self, message: &Message) -> Result<T, Error> {
        self.timed(|| self.script.send(message))
    }

    /// For a message whose answer does not matter.
    pub fn tell(&self, message: &Message) -> Result<(), Error> {
        self.send::<IgnoredAny>(message).map(drop)
    }

    /// Takes up the size, the style and the time, and runs the timers that are due.
    pub fn follow(&self, given: &Given) -> Result<(), Error> {
        let Given { size, scale, ref style, seconds, .. } = *given;
        self.document().set_program_style(style);
        self.document().set_time(seconds);
        let is_resized = self.document().resize(size, scale);
        if is_resized {
            let [width, height] = size.map(|side| side as f32 / scale);
            self.tell(&Message::Resize { width, height, scale })?;
        }
        let scrolled = self.document().take_scrolled().into_iter().map(|it| it.as_u64()).collect();
        self.tell(&Message::Tick { milliseconds: seconds * 1e3, scrolled })
    }

    /// A layout that a script forces counts as layout.
    fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        let layout_before = self.document().layout_time;
        let started = Instant::now();
        let answer = work();
        let layout = self.document().layout_time - layout_before;
        self.script_time.update(|time| time + started.elapsed().saturating_sub(layout));
        answer
    }
}

/// Blitz panics on some pages that nobody has tried before, and a mod must not end the program.
pub fn contained<T>(files: &Files, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let words = words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason is given");
        Err(Error::new(files.page_file(), format!("the page cannot be shown: {words}")))
    })
}
