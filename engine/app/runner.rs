//! Runs an app's frames, the same in a window and without one.

use egui::{CursorIcon, Event, FullOutput, RawInput};

use super::{App, Error, Frame, Input};
use crate::render::Renderer;
use crate::ui::{Claims, Gui, Profiler};

/// What lasts from one [`Frame`] to the next.
pub(super) struct Runner {
    pub gui: Gui,
    /// While its overlay is open.
    pub profiler: Option<Profiler>,
    pub requests: Requests,
    pub cursor_captured: bool,
    /// `None` with no window, or if the system does not say.
    pub display_hertz: Option<f32>,
    /// The app uses egui itself, and so expects it to repeat a frame now and then.
    pub may_repeat: bool,
    time: Option<f64>,
}

/// What the app has asked of its window.
#[derive(Default)]
pub(super) struct Requests {
    pub capture_cursor: bool,
    pub vsync: bool,
    pub fullscreen: bool,
    pub title: Option<String>,
    pub sleep: bool,
    pub close: bool,
}

impl Runner {
    pub fn new(gui: Gui) -> Self {
        Self {
            gui,
            profiler: None,
            requests: Requests { vsync: true, ..Requests::default() },
            cursor_captured: false,
            display_hertz: None,
            may_repeat: false,
            time: None,
        }
    }

    /// Gives back what egui asks of the window. The picture stays in `gui`, to be painted.
    pub fn run(
        &mut self,
        app: &mut impl App,
        renderer: &mut Renderer,
        input: &mut Input,
        mut events: RawInput,
        size: [u32; 2],
    ) -> Result<FullOutput, Error> {
        let now = events.time.unwrap_or_default();
        let mut seconds = (now - self.time.replace(now).unwrap_or(now)) as f32;
        if self.cursor_captured {
            input.set_pointer(None);
            hide_pointer(&mut events.events);
        }
        self.requests.sleep = false;
        self.gui.begin_frame(renderer, &mut events);

        let mut result = Ok(());
        let mut output = self.gui.context.clone().run_pass(events, |_| {
            if result.is_ok() {
                result = self.call(app, renderer, input, size, std::mem::take(&mut seconds));
                input.end_frame();
            }
        });
        self.gui.end_frame(renderer, &mut output, size);
        result.map(|()| output)
    }

    fn call(
        &mut self,
        app: &mut impl App,
        renderer: &mut Renderer,
        input: &Input,
        size: [u32; 2],
        mut seconds: f32,
    ) -> Result<(), Error> {
        let context = self.gui.context.clone();
        let mut claims = Claims::default();
        if let Some(profiler) = &mut self.profiler {
            claims = Claims::of_overlay(&context);
            seconds = profiler.begin_frame(renderer, seconds);
        }
        let input = &input.without(claims);
        let mut frame = Frame { renderer, input, size, seconds, runner: self, blank: true };
        app.frame(&mut frame).map_err(Error::App)?;
        let showed_no_view = frame.blank;

        if let Some(profiler) = &mut self.profiler {
            if showed_no_view {
                profiler.overlay_without_a_view(&context, renderer, size);
            }
            profiler.note_cpu_time();
        }
        if self.cursor_captured && self.requests.capture_cursor {
            context.set_cursor_icon(CursorIcon::None);
        }
        if !self.may_repeat {
            context.output_mut(|output| output.request_discard_reasons.clear());
        }
        Ok(())
    }
}

/// A captured cursor may still wander unseen, and must not click on the profiler.
/// Releases stay, or egui would take the click that captured it for a drag without end.
fn hide_pointer(events: &mut Vec<Event>) {
    events.retain(|event| {
        !matches!(
            event,
            Event::PointerMoved(_)
                | Event::PointerButton { pressed: true, .. }
                | Event::MouseWheel { .. }
        )
    });
    events.push(Event::PointerGone);
}
