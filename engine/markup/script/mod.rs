//! A page's JavaScript, in a QuickJS runtime that can reach nothing but the page.
//!
//! The DOM is itself JavaScript, in `runtime/`. It calls `host.rs`, and is sent [`Message`]s.

mod guard;
mod host;
mod memory;
mod message;
mod modules;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::context::EvalOptions;
use rquickjs::{
    CatchResultExt, CaughtError, Context, Ctx, Function, Module, Persistent, Runtime, Value,
};

use self::guard::Guard;
use self::memory::Counted;
pub use self::message::{Message, Modifiers, number_of};
use self::modules::Modules;
use super::document::Document;
use super::files::{Files, at_line};
use super::{Call, limits};
use crate::asset::Error;

pub struct Script {
    /// These two hold values of the context, and so are dropped first.
    receive: Persistent<Function<'static>>,
    rejections: Rejections,
    context: Context,
    shared: Rc<Shared>,
}

/// Promises that have failed with nothing to catch them, so far, and why.
type Rejections = Rc<RefCell<Vec<[Persistent<Value<'static>>; 2]>>>;

/// What the script and the page both reach.
pub struct Shared {
    pub document: RefCell<Document>,
    pub files: Arc<Files>,
    pub calls: RefCell<Vec<Call>>,
    guard: Guard,
}

/// A `<script>`.
#[derive(serde::Deserialize)]
pub struct Source {
    /// In the packs. For one that is written in a page, that page's.
    path: String,
    /// `None` is the file's.
    text: Option<String>,
    module: bool,
}

impl Shared {
    pub fn new(files: Arc<Files>) -> Rc<Self> {
        let document = Document::new(files.clone()).into();
        Rc::new(Self { document, files, calls: RefCell::default(), guard: Guard::default() })
    }

    /// Blames the innermost of the page's own files in a stack trace.
    fn blame(&self, cause: &str, stack: &str) -> Error {
        let place = |frame: &str| {
            let place = frame.trim().strip_prefix("at ")?.trim_end_matches(')');
            let place = place.split_once(" (").map_or(place, |(_, place)| place);
            let (path, rest) = place.split_once(':').filter(|_| !modules::is_built_in(place))?;
            let line: u32 = rest.split(':').next()?.parse().ok()?;
            (!path.starts_with('<')).then(|| at_line(self.files.locate(path, None), line, cause))
        };
        stack.lines().find_map(place).unwrap_or_else(|| Error::new(self.files.page_file(), cause))
    }

    fn describe(&self, caught: CaughtError) -> Error {
        let (cause, stack) = match caught {
            CaughtError::Exception(exception) => {
                let name = exception.get::<_, String>("name").unwrap_or_default();
                let message = exception.message().unwrap_or_default();
                (format!("{name}: {message}"), exception.stack().unwrap_or_default())
            }
            CaughtError::Value(value) => {
                let text = value.get::<rquickjs::Coerced<String>>().map(|text| text.0);
                (format!("it threw {}", text.unwrap_or_default()), String::new())
            }
            CaughtError::Error(error) => (error.to_string(), String::new()),
        };
        match self.guard.reason() {
            Some(reason) => self.blame(&format!("the script was stopped: {reason}"), &stack),
            None => self.blame(&cause, &stack),
        }
    }
}

impl Script {
    pub fn new(shared: Rc<Shared>) -> Result<Self, Error> {
        let refuse = |error: rquickjs::Error| Error::new(shared.files.page_file(), error);
        let runtime = Runtime::new_with_alloc(Counted::new(shared.clone())).map_err(refuse)?;
        runtime.set_max_stack_size(limits::SCRIPT_STACK_BYTES);
        runtime.set_loader(Modules(shared.files.clone()), Modules(shared.files.clone()));
        let guarded = shared.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || guarded.guard.should_stop())));
        let rejections = Rejections::default();
        let tracked = Rc::downgrade(&rejections);
        runtime.set_host_promise_rejection_tracker(Some(Box::new(
            move |js, promise, why, caught| {
                let Some(rejections) = tracked.upgrade() else { return };
                let rejection = [promise, why].map(|value| Persistent::save(&js, value));
                let mut rejections = rejections.borrow_mut();
                rejections.retain(|[promise, _]| *promise != rejection[0]);
                let has_room = rejections.len() < limits::MISTAKES;
                rejections.extend((has_room && !caught).then_some(rejection));
            },
        )));

        let context = Context::full(&runtime).map_err(refuse)?;
        shared.guard.begin();
        let receive = context.with(|js| {
            let start = || {
                js.globals().set("host", host::functions(&js, &shared)?)?;
                let main = Module::import(&js, modules::MAIN)?.finish::<rquickjs::Object>()?;
                js.globals().remove("host")?;
                Ok(Persistent::save(&js, main.get::<_, Function>("receive")?))
            };
            start().catch(&js).map_err(|caught| shared.describe(caught))
        });
        match receive {
            Ok(receive) => Ok(Self { receive, rejections, context, shared }),
            Err(error) => {
                rejections.take();
                Err(error)
            }
        }
    }

    /// Gives the runtime's answer. An error is one that the page cannot go on from.
    pub fn send<T: serde::de::DeserializeOwned>(&self, message: &Message) -> Result<T, Error> {
        let refuse = |error: serde_json::Error| Error::new(self.shared.files.page_file(), error);
        let json = serde_json::to_string(message).map_err(refuse)?;
        let answer: String = self.guarded(|js| self.receive.clone().restore(js)?.call((json,)))?;
        serde_json::from_str(&answer).map_err(refuse)
    }

    pub fn run(&self, source: Source) -> Result<(), Error> {
        let Source { path, text, module } = source;
        let text = text.map_or_else(|| self.shared.files.text(&path, None), Ok)?;
        let files = &self.shared.files;
        let own_file = files.locate(&path, None);
        // An error with no stack, such as a failed import, would be put down to the page.
        let blame = |error: Error| match error.file() == files.page_file()
            && !error.cause().starts_with("line ")
        {
            true => Error::new(own_file, error.cause()),
            false => error,
        };
        let outcome = self.guarded(|js| {
            if !module {
                let mut options = EvalOptions::default();
                options.strict = false;
                options.filename = Some(path);
                return js.eval_with_options::<Value, _>(text, options).map(drop);
            }
            match Module::evaluate(js.clone(), path, text)?.finish::<Value>() {
                // It awaits a timer or an event.
                Err(rquickjs::Error::WouldBlock) => Ok(()),
                finished => finished.map(drop),
            }
        });
        outcome.map_err(blame)
    }

    /// Runs `work`, and then the promises' jobs, within the limits.
    fn guarded<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Result<T, Error> {
        let shared = &self.shared;
        shared.guard.begin();
        self.context.with(|js| {
            let finish = || {
                let answer = work(&js)?;
                match js.drain_jobs() {
                    Ok(()) => Ok(answer),
                    Err(failure) => Err(js.throw(failure.into_value(&js)?)),
                }
            };
            let outcome = finish().catch(&js).map_err(|caught| shared.describe(caught));
            let describe = |[_, why]: [Persistent<Value<'static>>; 2]| {
                let thrown = why.restore(&js).and_then(|why| Err::<(), _>(js.throw(why)));
                thrown.catch(&js).err().map(|caught| shared.describe(caught))
            };
            let mut uncaught: Vec<_> =
                self.rejections.take().into_iter().filter_map(describe).collect();
            let answer = outcome?;
            if let Some(reason) = shared.guard.reason() {
                let unplaced = || shared.blame(&format!("the script was stopped: {reason}"), "");
                return Err(uncaught.pop().unwrap_or_else(unplaced));
            }
            uncaught.into_iter().for_each(|mistake| shared.files.note(mistake));
            Ok(answer)
        })
    }
}
