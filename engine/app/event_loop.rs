//! The event loop: opens the window, and decides when it draws and when it sleeps.

use std::time::Duration;

use futures_channel::oneshot;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::open_window::{Next, OpenWindow};
use super::{App, Error, Window};
use crate::render::Renderer;

/// How soon a frame that could not be shown is tried again.
const RETRY: Duration = Duration::from_millis(100);
const NO_DISPLAY: &str = "no X11 or Wayland display answers, or its libraries are not installed";

pub(super) async fn run(
    settings: Window,
    renderer: Renderer,
    app: impl App + 'static,
) -> Result<(), Error> {
    let event_loop = EventLoop::<Instant>::with_user_event().build().map_err(|error| {
        tracing::debug!("{error}");
        let is_second = matches!(error, winit::error::EventLoopError::RecreationAttempt);
        let cause = if is_second { "a process can run only one main loop" } else { NO_DISPLAY };
        Error::Window(cause.to_owned())
    })?;
    let context = egui::Context::default();
    let proxy = event_loop.create_proxy();
    context.set_request_repaint_callback(move |request| {
        if let Some(due) = Instant::now().checked_add(request.delay) {
            // This fails only once the loop has ended, when there is nothing to repaint.
            proxy.send_event(due).ok();
        }
    });
    let (ending, outcome) = oneshot::channel();
    let ending = Some(ending);
    let host = Host {
        settings,
        app,
        context,
        window: None,
        renderer,
        next_frame: None,
        failure: None,
        ending,
    };
    let ended = start(event_loop, host);
    outcome.await.unwrap_or(Ok(())).and(ended)
}

/// Returns when the loop has ended.
#[cfg(not(target_family = "wasm"))]
fn start(event_loop: EventLoop<Instant>, mut host: Host<impl App>) -> Result<(), Error> {
    let ended = event_loop.run_app(&mut host).map_err(|error| Error::Window(error.to_string()));
    host.end();
    ended
}

/// Returns at once.
#[cfg(target_family = "wasm")]
fn start(event_loop: EventLoop<Instant>, host: Host<impl App + 'static>) -> Result<(), Error> {
    winit::platform::web::EventLoopExtWebSys::spawn_app(event_loop, host);
    Ok(())
}

struct Host<A> {
    settings: Window,
    app: A,
    context: egui::Context,
    window: Option<OpenWindow>,
    renderer: Renderer,
    next_frame: Option<Instant>,
    failure: Option<Error>,
    /// `None` once the app has been told of its end.
    ending: Option<oneshot::Sender<Result<(), Error>>>,
}

impl<A: App> Host<A> {
    fn end(&mut self) {
        if let Some(ending) = self.ending.take() {
            self.app.closing();
            _ = ending.send(self.failure.take().map_or(Ok(()), Err));
        }
    }

    fn schedule(&mut self, due: Instant) {
        self.next_frame = Some(self.next_frame.map_or(due, |sooner| sooner.min(due)));
    }

    fn follow(&mut self, event_loop: &ActiveEventLoop, next: Result<Next, Error>) {
        match next {
            Ok(Next::Draw) => self.schedule(Instant::now()),
            Ok(Next::Retry) => self.schedule(Instant::now() + RETRY),
            Ok(Next::Wait) => {}
            Ok(Next::Close) => event_loop.exit(),
            Err(failure) => {
                self.failure.get_or_insert(failure);
                event_loop.exit();
            }
        }
    }
}

/// The user event is the time at which egui wants its next frame.
impl<A: App> ApplicationHandler<Instant> for Host<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = OpenWindow::new(event_loop, &self.settings, &self.renderer, &self.context);
            let next = opened.map(|window| {
                self.window = Some(window);
                Next::Draw
            });
            self.follow(event_loop, next);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, due: Instant) {
        self.schedule(due);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let next = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Ok(Next::Close),
            WindowEvent::RedrawRequested => window.draw(&mut self.app, &mut self.renderer),
            WindowEvent::Occluded(true) => {
                self.app.hidden();
                Ok(window.take_event(&event))
            }
            _ => Ok(window.take_event(&event)),
        };
        self.follow(event_loop, next);
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(window) = &mut self.window
            && let DeviceEvent::MouseMotion { delta } = event
        {
            let next = window.move_mouse(glam::DVec2::from(delta).as_vec2());
            self.follow(event_loop, Ok(next));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let is_due = self.next_frame.take_if(|due| *due <= Instant::now()).is_some();
        if is_due && let Some(window) = &self.window {
            window.request_redraw();
        }
        let flow = self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil);
        event_loop.set_control_flow(flow);
    }

    /// The surface must go while the display's connection is still open.
    /// After Cmd+Q on macOS the loop never returns, so this is the last chance to save.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
        self.end();
    }
}
