//! [`Page`]: all that a program needs of a screen.

mod reload;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::Serialize;
use web_time::Instant;

use super::input::{Actions, Hands};
use super::instance::{Given, Instance, contained};
use super::repaint::Painted;
use super::script::Message;
use super::watch::Watch;
use super::{Call, Text, actions};
use crate::app::{Button, Event, Failure, Frame};
use crate::asset::{Assets, Error, Pack, Texture};
use crate::render::canvas::{Canvas, PageTimes};
use crate::render::{self, Renderer};
use crate::ui::outline_elements;

/// An HTML file, with its style sheets and scripts.
///
/// [`Self::show`] does a whole frame. A program that wants a say between the steps calls
/// [`Self::resize`], [`Self::advance`], [`Self::handle`] and [`Self::draw`] itself.
///
/// It follows its files: one that is saved shows within a second, unless it adds a mistake.
pub struct Page {
    packs: Arc<[Pack]>,
    path: String,
    given: Given,
    actions: Actions,
    state: State,
    hands: Hands,
    watch: Watch,
    /// Paths that have been saved, and not taken up.
    waiting: BTreeSet<String>,
    canvas: Canvas,
    painted: Painted,
    calls: Vec<Call>,
    mistakes: Vec<Error>,
    /// Events that came before it was open.
    early: Vec<(String, String)>,
    repaints: u64,
}

enum State {
    Unopened,
    Running(Box<Instance>),
    Stopped(Error),
}

impl Page {
    /// The file at `path` in the packs. It is read at the first [`Self::advance`], so that its
    /// scripts start with whatever was [`set`](Self::set) until then.
    pub fn new(assets: &Assets, path: &str) -> Self {
        Self {
            packs: assets.packs().into(),
            path: path.to_owned(),
            given: Given {
                size: [1280, 720],
                scale: 1.0,
                style: String::new(),
                data: BTreeMap::new(),
                seconds: 0.0,
            },
            actions: actions::usual(),
            state: State::Unopened,
            hands: Hands::default(),
            watch: Watch::default(),
            waiting: BTreeSet::new(),
            canvas: Canvas::new(crate::profile::PAGE.to_owned()),
            painted: Painted::default(),
            calls: Vec::new(),
            mistakes: Vec::new(),
            early: Vec::new(),
            repaints: 0,
        }
    }

    /// Publishes `value` as `engine.data[name]`, for bindings and `engine.on`.
    /// Nothing happens if it is as it was.
    ///
    /// # Panics
    /// If it cannot be written as JSON, as a map whose keys are not text cannot.
    pub fn set(&mut self, name: &str, value: impl Serialize) {
        let json = to_json(value);
        if self.given.data.get(name) != Some(&json) {
            self.run(|instance, _| instance.tell(&Message::Set { name, json: &json }));
            self.given.data.insert(name.to_owned(), json);
        }
    }

    /// Calls the page's `engine.on(name)` listeners once, and keeps nothing.
    ///
    /// # Panics
    /// As [`Self::set`].
    pub fn emit(&mut self, name: &str, value: impl Serialize) {
        let json = to_json(value);
        match self.state {
            State::Unopened => self.early.push((name.to_owned(), json)),
            _ => _ = self.run(|instance, _| instance.tell(&Message::Emit { name, json: &json })),
        }
    }

    /// What elements with `data-picture="name"` show: an image, or a view's
    /// [`texture`](render::View::texture), which is live. `None` frees it.
    pub fn set_picture(&mut self, name: &str, texture: Option<Texture>) {
        match texture {
            Some(texture) => self.canvas.textures.insert(name.to_owned(), texture),
            None => self.canvas.textures.remove(name),
        };
    }

    /// The name of each picture in sight, set or not, and its element's size in pixels.
    /// A program need draw only these.
    pub fn pictures_in_sight(&mut self) -> Vec<(String, [u32; 2])> {
        self.survey(|document| document.pictures())
    }

    /// A style sheet that comes before the page's own, such as a theme's custom properties.
    pub fn set_style(&mut self, css: impl Into<String>) {
        self.given.style = css.into();
    }

    /// What each button means. At first the arrows, the directional pad and the left stick are
    /// `left`, `right`, `up` and `down`; Enter, Space and the south button are `confirm`; and
    /// Escape and the east button are `back`. Any other name is the page's to act on.
    pub fn actions_mut(&mut self) -> &mut HashMap<Button, String> {
        &mut self.actions
    }

    /// The size in pixels, and the pixels to a CSS pixel. They are 1280 × 720 and 1 at first, and
    /// take effect at the next [`Self::advance`].
    pub fn resize(&mut self, size: [u32; 2], scale: f32) {
        self.given.size = size.map(|side| side.max(1));
        self.given.scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.05, 32.0) };
    }

    /// Lets time pass for its timers, animations and shaders.
    ///
    /// An error says why it is stopped: it could not be opened, or a script went past a limit.
    /// It then shows and hears nothing, until a save mends it.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        if let State::Unopened = self.state {
            self.open();
            for (name, json) in &std::mem::take(&mut self.early) {
                self.run(|instance, _| instance.tell(&Message::Emit { name, json }));
            }
        }
        self.given.seconds += f64::from(seconds);
        if self.watch.wait(seconds) {
            self.take_up_saved_files();
        }
        self.run(|instance, page| {
            page.hands.repeat(seconds, instance, &page.actions)?;
            instance.follow(&page.given)?;
            page.hands.hover(instance);
            Ok(())
        });
        match &self.state {
            State::Stopped(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    /// Gives it one of [`Input::events`](crate::app::Input::events).
    /// If that is an action that the page has no use for, it gives the action's name back.
    pub fn handle(&mut self, event: &Event) -> Option<String> {
        self.run(|instance, page| page.hands.handle(event, instance, &page.actions)).flatten()
    }

    /// Whether a text field has the focus, so that keys are not the program's to act on.
    pub fn is_typing(&self) -> bool {
        matches!(&self.state, State::Running(instance) if instance.document().field().is_some())
    }

    /// What its scripts have asked for since the last call, in order.
    pub fn take_calls(&mut self) -> Vec<Call> {
        std::mem::take(&mut self.calls)
    }

    /// What has gone wrong since the last call without stopping it, each with its file and line.
    /// They are also logged as warnings.
    pub fn take_mistakes(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.mistakes)
    }

    /// Paints whatever has changed into [`Self::texture`].
    pub fn render(&mut self, renderer: &mut Renderer) -> Result<(), render::Error> {
        self.canvas.size = self.given.size;
        self.canvas.seconds = self.given.seconds as f32;
        let target = renderer.canvas_target(&self.canvas)?;
        let painted = self.run(|instance, page| {
            let mut document = instance.document();
            document.lay_out();
            let started = Instant::now();
            let repaint =
                page.painted.plan(Some(&mut document), &page.canvas, target.clone(), renderer);
            let times = PageTimes {
                script: instance.take_script_time(),
                layout: std::mem::take(&mut document.layout_time),
                paint: started.elapsed(),
            };
            page.repaints += u64::from(!repaint.parts.is_empty());
            let painted = renderer.paint(&page.canvas, &repaint, times);
            if painted.is_err() {
                page.painted = Painted::default();
            }
            match painted {
                Ok(()) | Err(render::Error::DeviceLost(_)) => Ok(painted),
                Err(error) => Err(Error::new(instance.files().page_file(), error)),
            }
        });
        painted.unwrap_or_else(|| {
            let repaint = self.painted.plan(None, &self.canvas, target, renderer);
            renderer.paint(&self.canvas, &repaint, PageTimes::default())
        })
    }

    /// What it painted last, with a clear background, for a material, a quad or another page.
    pub fn texture(&self) -> Texture {
        Texture::View(self.canvas.target.clone())
    }

    /// [Renders](Self::render) it, and lays it over whatever the frame has shown so far.
    pub fn draw(&mut self, frame: &mut Frame) -> Result<(), render::Error> {
        self.render(frame.renderer)?;
        frame.cover_with(&self.canvas.target);
        outline_elements(frame.overlay(), || {
            let outlines = self.run(|instance, page| {
                let pointed_at = page.hands.target(instance);
                Ok(instance.document().outlines(pointed_at))
            });
            outlines.unwrap_or_default()
        });
        Ok(())
    }

    /// Sizes it to the window, gives it the frame's time and input, and [draws](Self::draw) it.
    pub fn show(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        self.resize(frame.size, frame.scale());
        self.advance(frame.seconds)?;
        for event in frame.input.events() {
            self.handle(event);
        }
        Ok(self.draw(frame)?)
    }

    /// How many times anything in it has been painted. A still page adds none.
    pub fn repaints(&self) -> u64 {
        self.repaints
    }

    /// What can be read on it, from back to front.
    #[doc(hidden)]
    pub fn texts(&mut self) -> Vec<Text> {
        self.survey(|document| document.texts())
    }

    fn survey<T>(&mut self, find: fn(&super::document::Document) -> Vec<T>) -> Vec<T> {
        let found = self.run(|instance, _| {
            instance.document().lay_out();
            Ok(find(&instance.document()))
        });
        found.unwrap_or_default()
    }

    /// `None` unless the page is running, and still is afterwards.
    fn run<T>(&mut self, work: impl FnOnce(&Instance, &mut Self) -> Result<T, Error>) -> Option<T> {
        let instance = match std::mem::replace(&mut self.state, State::Unopened) {
            State::Running(instance) => instance,
            other => {
                self.state = other;
                return None;
            }
        };
        let outcome = contained(instance.files(), || work(&instance, self));
        instance.files().take_mistakes().into_iter().for_each(|mistake| self.report(mistake));
        match outcome {
            Ok(answer) => {
                self.calls.extend(instance.take_calls());
                self.calls.truncate(super::limits::CALLS);
                self.state = State::Running(instance);
                Some(answer)
            }
            Err(error) => {
                self.watch.add(instance.files().stamps());
                self.state = State::Stopped(error);
                None
            }
        }
    }

    fn report(&mut self, mistake: Error) {
        tracing::warn!("{mistake}");
        if self.mistakes.len() < super::limits::MISTAKES {
            self.mistakes.push(mistake);
        }
    }
}

fn to_json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("a page's data is JSON")
}
