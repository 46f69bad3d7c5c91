//! Screens written in HTML, CSS and JavaScript. It needs the `markup` feature.
//!
//! The program publishes data and pictures, the page shows them, and its scripts call back:
//!
//! ```no_run
//! use ferrite::app::{self, Frame, Window};
//! use ferrite::asset::{Assets, Pack};
//! use ferrite::markup::Page;
//!
//! // <button onclick="engine.call('quit')">Goodbye, {{ name }}</button>
//! let mut page = Page::new(&Assets::new([Pack::folder("ui")?]), "menu.html");
//! page.set("name", "Ada");
//! app::run(Window::new("Menu"), move |frame: &mut Frame| {
//!     page.show(frame)?;
//!     if page.take_calls().iter().any(|call| call.name() == "quit") {
//!         frame.close();
//!     }
//!     Ok(())
//! })?;
//! # Ok::<(), app::Failure>(())
//! ```
//!
//! `docs/pages.md` says what a page can use.

mod actions;
mod call;
mod document;
mod files;
mod html;
mod input;
mod instance;
mod limits;
mod page;
mod repaint;
mod resources;
mod script;
mod watch;

pub use call::Call;
#[doc(hidden)]
pub use document::Text;
pub use page::Page;
