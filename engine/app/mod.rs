//! A window, its main loop, and the keyboard, mouse and gamepads.
//!
//! ```no_run
//! use ferrite::app::{self, Frame, Key, Window};
//! use ferrite::render::View;
//! use ferrite::scene::{Camera, Scene};
//!
//! let scene = Scene::default();
//! let mut view = View::new(Camera::default(), [1, 1]);
//! app::run(Window::new("Sky"), move |frame: &mut Frame| {
//!     frame.toggle_profiler_with(Key::F3);
//!     if frame.input.pressed(Key::Escape) {
//!         frame.close();
//!     }
//!     Ok(frame.show(&scene, &mut view)?)
//! })?;
//! # Ok::<(), app::Error>(())
//! ```

mod attributes;
mod buttons;
#[cfg_attr(target_family = "wasm", path = "pointer_lock.rs")]
mod cursor;
mod event_loop;
mod frame;
#[cfg_attr(
    not(any(feature = "gamepad", windows, target_os = "macos", target_family = "wasm")),
    path = "no_gamepad.rs"
)]
mod gamepad;
mod headless;
mod input;
mod mesa;
mod open_window;
mod runner;
mod surface;
#[cfg(test)]
mod tests;
#[cfg(target_os = "linux")]
mod wayland_drops;

pub use buttons::{Button, Key, Mouse, Pad};
pub use frame::Frame;
pub use headless::Headless;
pub use input::{Event, Input};
#[doc(hidden)]
pub use mesa::quieten_mesa;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::asset::Image;
use crate::render::{self, Options, Renderer};
use crate::terminal;

crate::with::editable!(Window);

/// Whatever stops an app. `?` turns any error that is `Send` and `Sync` into one, `anyhow`'s too.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A program with a picture. A closure that takes `frame: &mut Frame` is one too.
pub trait App {
    /// Reads the input, moves the world on and shows it. An error ends the app.
    /// It is not called while the window is minimised or cannot be drawn to.
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure>;

    /// Called once when a window's loop ends, short of a panic: the place to save.
    fn closing(&mut self) {}

    /// Called when the window goes out of sight, on systems that say so. No frame may follow: a
    /// browser's tab is closed or reloaded with no other warning, so save here too.
    fn hidden(&mut self) {}
}

impl<F: FnMut(&mut Frame) -> Result<(), Failure>> App for F {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        self(frame)
    }
}

/// The window to open. [`Frame`] changes it from then on.
#[non_exhaustive]
pub struct Window {
    /// "Ferrite" by default.
    pub title: String,
    /// In points, 1280 × 720 by default. A display at 2× scale has twice as many pixels each way.
    /// In a browser, the window is the page's `<canvas id="ferrite">`, and CSS gives its size.
    pub size: [u32; 2],
    /// For the title bar and the task bar, on Windows and X11. Wayland and macOS take theirs from
    /// the installed program.
    pub icon: Option<Image>,
    /// `None` makes one with the default [`Options`]. Make it yourself to choose others, to suit
    /// your settings to its adapter, or to draw with it before the window opens.
    pub renderer: Option<Renderer>,
}

impl Window {
    /// The default window, with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), size: [1280, 720], icon: None, renderer: None }
    }
}

impl Default for Window {
    fn default() -> Self {
        Self::new("Ferrite")
    }
}

/// Why an app stopped before it was closed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system gave no window, or none that the adapter can draw to.
    #[error("cannot open a window: {0}")]
    Window(String),
    /// There is no renderer, or it could not present a frame.
    #[error(transparent)]
    Render(#[from] render::Error),
    /// What [`App::frame`] returned.
    #[error(transparent)]
    App(Failure),
}

/// Opens a window and runs `app` in it until either closes.
///
/// A process can do this once. It blocks, so a browser needs [`run_async`].
///
/// From here on the engine's warnings, such as a bad edit to a shader, go to standard error,
/// unless the program has set a `tracing` subscriber.
///
/// # Panics
/// On any thread but the main one.
pub fn run(window: Window, app: impl App + 'static) -> Result<(), Error> {
    pollster::block_on(run_async(window, app))
}

/// [`run`], awaiting the adapter and the device. The future is ready when the app has ended.
///
/// A desktop's event loop keeps the thread until then. A browser's outlives the call that starts
/// it, which is why an app owns all that it uses.
///
/// # Panics
/// On any thread but the main one.
pub async fn run_async(mut window: Window, app: impl App + 'static) -> Result<(), Error> {
    print_warnings();
    let renderer = match window.renderer.take() {
        Some(renderer) => renderer,
        None => Renderer::with_options_async(&Options::default()).await?,
    };
    event_loop::run(window, renderer, app).await
}

fn print_warnings() {
    let ours = Targets::new().with_target("ferrite", tracing::Level::WARN);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(|| terminal::Log)
        .without_time()
        .with_target(false);
    // This fails if the program has a subscriber of its own, which then gets them.
    tracing_subscriber::registry().with(lines).with(ours).try_init().ok();
}
