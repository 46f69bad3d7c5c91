//! The event loop: feeds a window's events to an app, and shows its frames.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

use super::surface::Surface;
use super::{Button, Input};
use crate::render::Renderer;
use crate::ui::{App, Failure, Gui};

/// How soon a frame that could not be shown is tried again.
const RETRY: Duration = Duration::from_millis(100);

pub struct WindowOptions {
    pub title: String,
    /// In points: a display at 2× scale has twice as many pixels.
    pub size: [u32; 2],
}

/// Opens a window and runs `app` in it until either closes.
pub fn run(options: WindowOptions, renderer: Renderer, app: &mut impl App) -> Result<(), Failure> {
    let event_loop = EventLoop::<Instant>::with_user_event().build().map_err(|error| {
        tracing::debug!("{error}");
        "cannot open a window: no X11 or Wayland display answers, or its libraries are not \
         installed"
    })?;
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        if let Some(due) = Instant::now().checked_add(request.delay) {
            // This fails only once the loop has ended, when there is nothing to repaint.
            proxy.send_event(due).ok();
        }
    });
    let mut host =
        Host { options, app, context, shell: None, renderer, next_frame: None, failure: None };
    let ended = event_loop.run_app(&mut host);
    host.app.closing();
    host.failure.map_or(ended.map_err(Failure::from), Err)
}

struct Host<'a, A> {
    options: WindowOptions,
    app: &'a mut A,
    context: egui::Context,
    shell: Option<Shell>,
    renderer: Renderer,
    next_frame: Option<Instant>,
    failure: Option<Failure>,
}

/// The window, and everything that lives as long as it does.
struct Shell {
    surface: Surface,
    gui: Gui,
    events: egui_winit::State,
    window: Arc<Window>,
    input: Input,
    focused: bool,
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    gamepads: super::gamepad::Gamepads,
}

impl<A: App> Host<'_, A> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        let [width, height] = self.options.size;
        let attributes = Window::default_attributes().with_title(&self.options.title);
        let window = Arc::new(
            event_loop
                .create_window(attributes.with_inner_size(LogicalSize::new(width, height)))?,
        );
        let surface = Surface::new(&self.renderer, window.clone())?;
        let context = self.context.clone();
        let scale = Some(window.scale_factor() as f32);
        self.shell = Some(Shell {
            gui: Gui::new(&self.renderer, context.clone(), surface.format()),
            events: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                scale,
                window.theme(),
                None,
            ),
            surface,
            window,
            input: Input::default(),
            focused: false,
            #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
            gamepads: super::gamepad::Gamepads::open(),
        });
        self.schedule(Instant::now());
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        let Some(shell) = &mut self.shell else { return Ok(()) };
        let most = self.renderer.gpu().device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(shell.window.inner_size()).map(|side| side.min(most));
        let hidden = size.contains(&0) || shell.window.is_minimized() == Some(true);
        let Some(picture) =
            (if hidden { None } else { shell.surface.acquire(&self.renderer, size)? })
        else {
            self.schedule(Instant::now() + RETRY);
            return Ok(());
        };
        #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
        shell.gamepads.poll(&mut shell.input);

        let events = shell.events.take_egui_input(&shell.window);
        let output = shell.gui.run(self.app, &mut self.renderer, &mut shell.input, events, size)?;
        shell.gui.paint(&mut self.renderer, &picture.texture)?;
        shell.window.pre_present_notify();
        self.renderer.gpu().queue.present(picture);
        shell.surface.set_vsync(shell.gui.vsync);

        shell.events.handle_platform_output(&shell.window, output.platform_output);
        let commands = output.viewport_output.into_values().flat_map(|viewport| viewport.commands);
        let mut info = egui::ViewportInfo::default();
        egui_winit::process_viewport_commands(
            &self.context,
            &mut info,
            commands,
            &shell.window,
            &mut Vec::new(),
        );
        if shell.gui.closed || info.close_requested() {
            event_loop.exit();
        }
        Ok(())
    }

    fn schedule(&mut self, due: Instant) {
        self.next_frame = Some(self.next_frame.map_or(due, |sooner| sooner.min(due)));
    }

    fn stop_on_failure(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Failure>) {
        if let Err(failure) = result {
            self.failure.get_or_insert(failure);
            event_loop.exit();
        }
    }
}

impl Shell {
    /// Whether the event calls for a new frame.
    fn take(&mut self, event: &WindowEvent) -> bool {
        match *event {
            // Synthetic presses are keys that were already down when the window took the focus,
            // such as Alt+Tab's.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                is_synthetic: false,
                ..
            } => self.input.set(Button::Key(key), state.is_pressed()),
            WindowEvent::MouseInput { button, state, .. } => {
                self.input.set(Button::Mouse(button), state.is_pressed())
            }
            // X11 says that a new window has no focus, which is no loss.
            WindowEvent::Focused(focused) => {
                if self.focused && !focused {
                    self.input.lose_focus();
                }
                self.focused = focused;
            }
            _ => {}
        }
        self.events.on_window_event(&self.window, event).repaint
    }
}

/// The user event is the time at which egui wants its next frame.
impl<A: App> ApplicationHandler<Instant> for Host<'_, A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shell.is_none() {
            let opened = self.open(event_loop);
            self.stop_on_failure(event_loop, opened);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, due: Instant) {
        self.schedule(due);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            _ if event_loop.exiting() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.draw(event_loop);
                self.stop_on_failure(event_loop, drawn);
            }
            _ => {
                if self.shell.as_mut().is_some_and(|shell| shell.take(&event)) {
                    self.schedule(Instant::now());
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let (Some(shell), Some(_)) =
            (&self.shell, self.next_frame.take_if(|due| *due <= Instant::now()))
        {
            shell.window.request_redraw();
        }
        event_loop
            .set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The surface must go while the display's connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shell = None;
    }
}
