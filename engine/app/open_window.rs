//! The window, once it is open: turns its events into input, and shows an app's frames in it.

use std::sync::Arc;

use glam::{Vec2, dvec2, vec2};
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::Fullscreen;

use super::cursor::Cursor;
use super::gamepad::Gamepads;
use super::runner::Runner;
use super::surface::Surface;
use super::{App, Error, Input, Key, Mouse, Window, attributes};
use crate::render::Renderer;
use crate::ui::Gui;

/// A touchpad scrolls this many points for one notch of a wheel.
const NOTCH_POINTS: f64 = 40.0;

/// What the event loop should do next.
pub(super) enum Next {
    Draw,
    /// The window cannot be drawn to just now.
    Retry,
    Wait,
    Close,
}

pub(super) struct OpenWindow {
    #[cfg(target_os = "linux")]
    drops: std::cell::OnceCell<Option<super::wayland_drops::Drops>>,
    surface: Surface,
    runner: Runner,
    egui_events: egui_winit::State,
    window: Arc<winit::window::Window>,
    input: Input,
    cursor: Cursor,
    focused: bool,
    gamepads: Gamepads,
}

impl OpenWindow {
    pub fn new(
        event_loop: &ActiveEventLoop,
        settings: &Window,
        renderer: &Renderer,
        context: &egui::Context,
    ) -> Result<Self, Error> {
        let most = renderer.gpu().limits.max_texture_dimension_2d;
        let created = event_loop.create_window(attributes::of(settings, most));
        let window = Arc::new(created.map_err(|error| Error::Window(error.to_string()))?);
        let surface = Surface::new(renderer, window.clone())?;
        Ok(Self {
            #[cfg(target_os = "linux")]
            drops: Default::default(),
            runner: Runner::new(Gui::new(renderer, context.clone(), surface.format())),
            egui_events: egui_winit::State::new(
                context.clone(),
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                window.theme(),
                None,
            ),
            surface,
            window,
            input: Input::default(),
            cursor: Cursor::default(),
            focused: false,
            gamepads: Gamepads::open(),
        })
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn draw(&mut self, app: &mut impl App, renderer: &mut Renderer) -> Result<Next, Error> {
        let most = renderer.gpu().limits.max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(most));
        if size.contains(&0) || self.window.is_minimized() == Some(true) {
            return Ok(Next::Retry);
        }
        let Some(picture) = self.surface.acquire(renderer, size)? else { return Ok(Next::Retry) };
        self.gamepads.poll(&mut self.input, self.focused);
        self.runner.cursor_captured = self.cursor.captured;
        self.runner.requests.fullscreen = self.window.fullscreen().is_some();
        self.note_display_rate();

        #[cfg(target_os = "linux")]
        self.take_wayland_drops();
        let events = self.egui_events.take_egui_input(&self.window);
        let output = self.runner.run(app, renderer, &mut self.input, events, size)?;
        self.runner.gui.paint(renderer, &picture.texture)?;
        // On Wayland this holds the next frame until the display is ready for it.
        if self.runner.requests.vsync {
            self.window.pre_present_notify();
        }
        renderer.gpu().queue.present(picture);

        self.obey_app();
        self.obey_egui(output);
        let requests = &self.runner.requests;
        Ok(match (requests.close, requests.sleep) {
            (true, _) => Next::Close,
            (false, true) => Next::Wait,
            (false, false) => Next::Draw,
        })
    }

    /// It starts to listen on the second frame, by when the clipboard's thread has.
    #[cfg(target_os = "linux")]
    fn take_wayland_drops(&mut self) {
        let context = &self.runner.gui.context;
        if context.cumulative_frame_nr() == 0 {
            return context.request_repaint();
        }
        let listen = || super::wayland_drops::Drops::listen(&self.window, context.clone());
        let drops = self.drops.get_or_init(listen).iter();
        for file in drops.flat_map(|drops| drops.files.try_iter()) {
            _ = self.egui_events.on_window_event(&self.window, &WindowEvent::DroppedFile(file));
        }
    }

    /// Asking the system can be slow, and a window seldom changes its display.
    fn note_display_rate(&mut self) {
        if self.runner.gui.context.cumulative_pass_nr().is_multiple_of(256) {
            let rate = self.window.current_monitor().and_then(|it| it.refresh_rate_millihertz());
            self.runner.display_hertz = rate.filter(|&rate| rate > 0).map(|rate| rate as f32 / 1e3);
        }
    }

    fn obey_app(&mut self) {
        let requests = &mut self.runner.requests;
        self.surface.set_vsync(requests.vsync);
        self.cursor.capture(&self.window, requests.capture_cursor && self.focused);
        if requests.fullscreen != self.window.fullscreen().is_some() {
            self.window.set_fullscreen(requests.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if let Some(title) = requests.title.take() {
            self.window.set_title(&title);
        }
    }

    fn obey_egui(&mut self, output: egui::FullOutput) {
        self.egui_events.handle_platform_output(&self.window, output.platform_output);
        let commands = output.viewport_output.into_values().flat_map(|viewport| viewport.commands);
        let mut info = egui::ViewportInfo::default();
        let mut actions = Vec::new();
        egui_winit::process_viewport_commands(
            &self.runner.gui.context,
            &mut info,
            commands,
            &self.window,
            &mut actions,
        );
        self.runner.requests.close |= info.close_requested();
        if actions.iter().any(|action| matches!(action, egui_winit::ActionRequested::Paste)) {
            self.paste();
        }
    }

    /// As the keys for it do.
    fn paste(&mut self) {
        let text = self.egui_events.clipboard_text().map(egui::Event::Paste);
        let mut picture = || Some(Arc::new(self.egui_events.clipboard_image()?));
        let event = text.or_else(|| picture().map(egui::Event::PasteImage));
        self.egui_events.egui_input_mut().events.extend(event);
        self.window.request_redraw();
    }

    pub fn move_mouse(&mut self, counts: Vec2) -> Next {
        if !self.cursor.captured {
            return Next::Wait;
        }
        self.input.move_mouse(self.cursor.true_motion(counts));
        Next::Draw
    }

    pub fn take_event(&mut self, event: &WindowEvent) -> Next {
        match *event {
            // Synthetic presses are keys that were already down when the window took the focus,
            // such as Alt+Tab's.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.take_key(event)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                if let Some(button) = Mouse::from_winit(button) {
                    self.input.set(button, state.is_pressed());
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.input.set_pointer(Some(dvec2(position.x, position.y).as_vec2()))
            }
            WindowEvent::CursorLeft { .. } => self.input.set_pointer(None),
            WindowEvent::MouseWheel { delta, .. } => self.input.turn_wheel(self.notches(delta)),
            WindowEvent::Focused(focused) => self.set_focus(focused),
            // A tab can be hidden and keep the focus.
            WindowEvent::Occluded(true) if cfg!(target_family = "wasm") => self.input.lose_focus(),
            _ => {}
        }
        let response = self.egui_events.on_window_event(&self.window, event);
        // A browser captures the cursor at a click, which one on the interface must not do.
        let is_on_interface = response.consumed && matches!(event, WindowEvent::MouseInput { .. });
        if self.focused && !is_on_interface {
            self.cursor.notice(event);
        }
        if response.repaint { Next::Draw } else { Next::Wait }
    }

    fn take_key(&mut self, event: &KeyEvent) {
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = Key::from_winit(code)
        {
            self.input.set(key, event.state.is_pressed());
        }
        if let Some(text) = event.text.as_ref().filter(|_| event.state.is_pressed()) {
            self.input.type_text(text);
        }
    }

    fn notches(&self, delta: MouseScrollDelta) -> Vec2 {
        match delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(pixels) => {
                let points = dvec2(pixels.x, pixels.y) / self.window.scale_factor();
                (points / NOTCH_POINTS).as_vec2()
            }
        }
    }

    fn set_focus(&mut self, focused: bool) {
        // X11 says that a new window has no focus, which is no loss.
        if self.focused && !focused {
            self.input.lose_focus();
            // Not after the next frame, since a minimised window has none.
            self.cursor.lose_focus(&self.window);
        }
        self.focused = focused;
    }
}
