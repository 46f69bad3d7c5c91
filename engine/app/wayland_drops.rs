//! Files dropped on a Wayland window, which winit 0.30 does not report.

use std::io::Read;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_callback::WlCallback;
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::{DndAction, WlDataDeviceManager};
use wayland_client::protocol::wl_data_offer::{self, WlDataOffer};
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{
    Connection, Dispatch, Proxy, QueueHandle, delegate_noop, event_created_child,
};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::Window;

const FILES: &str = "text/uri-list";
/// For the program that the files come from to name them.
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_LIST: u64 = 16 << 20;

/// A thread that listens. It must be dropped before the event loop is.
pub(super) struct Drops {
    pub files: Receiver<PathBuf>,
    connection: Connection,
    queue: QueueHandle<Listener>,
    is_ending: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

struct Listener {
    files: Sender<PathBuf>,
    waker: egui::Context,
    /// What is being dragged over the window.
    dragged: Option<WlDataOffer>,
}

/// Whether an offer has files.
#[derive(Default)]
struct HasFiles(AtomicBool);

impl Drops {
    /// `None` on X11. A compositor may tell only a program's newest listener of a drag, so call
    /// this after the clipboard has made its own.
    #[expect(unsafe_code, reason = "winit gives its connection only as a pointer")]
    pub fn listen(window: &Window, waker: egui::Context) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the display is open until the event loop is dropped, which this is before.
        let backend = unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) };
        let connection = Connection::from_backend(backend);
        let (globals, mut events) = registry_queue_init(&connection).ok()?;
        let queue = events.handle();
        let manager: WlDataDeviceManager = globals.bind(&queue, 3..=3, ()).ok()?;
        let seat: WlSeat = globals.bind(&queue, 1..=1, ()).ok()?;
        let device = manager.get_data_device(&seat, &queue, ());

        let (sender, files) = channel();
        let mut listener = Listener { files: sender, waker, dragged: None };
        let is_ending = Arc::<AtomicBool>::default();
        let should_end = is_ending.clone();
        let thread = std::thread::spawn(move || {
            while !should_end.load(Ordering::SeqCst)
                && events.blocking_dispatch(&mut listener).is_ok()
            {}
            device.release();
        });
        Some(Self { files, connection, queue, is_ending, thread: Some(thread) })
    }
}

impl Drop for Drops {
    fn drop(&mut self) {
        self.is_ending.store(true, Ordering::SeqCst);
        // The answer wakes the thread.
        self.connection.display().sync(&self.queue, ());
        self.connection.flush().ok();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Dispatch<WlDataDevice, ()> for Listener {
    event_created_child!(Listener, WlDataDevice, [
        wl_data_device::EVT_DATA_OFFER_OPCODE => (WlDataOffer, HasFiles::default())
    ]);

    fn event(
        listener: &mut Self,
        _: &WlDataDevice,
        event: wl_data_device::Event,
        (): &(),
        connection: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_data_device::Event::Enter { serial, id: Some(offer), .. } => {
                if offer.data::<HasFiles>().is_some_and(|has| has.0.load(Ordering::Relaxed)) {
                    offer.accept(serial, Some(FILES.to_owned()));
                    offer.set_actions(DndAction::Copy, DndAction::Copy);
                    listener.dragged = Some(offer);
                } else {
                    offer.destroy();
                }
            }
            wl_data_device::Event::Drop => {
                let Some(offer) = listener.dragged.take() else { return };
                match receive(&offer, connection) {
                    Ok(list) => paths(&list).for_each(|file| _ = listener.files.send(file)),
                    Err(error) => tracing::warn!("the dropped files did not arrive: {error}"),
                }
                offer.finish();
                offer.destroy();
                listener.waker.request_repaint();
            }
            wl_data_device::Event::Leave => listener.dragged.take().iter().for_each(destroy),
            wl_data_device::Event::Selection { id } => id.iter().for_each(destroy),
            _ => {}
        }
    }
}

fn destroy(offer: &WlDataOffer) {
    offer.destroy();
}

fn receive(offer: &WlDataOffer, connection: &Connection) -> std::io::Result<String> {
    let (ours, theirs) = UnixStream::pair()?;
    offer.receive(FILES.to_owned(), theirs.as_fd());
    connection.flush().map_err(std::io::Error::other)?;
    drop(theirs);
    ours.set_read_timeout(Some(PATIENCE))?;
    std::io::read_to_string(ours.take(LONGEST_LIST))
}

fn paths(list: &str) -> impl Iterator<Item = PathBuf> {
    list.lines().filter_map(|line| url::Url::parse(line).ok()?.to_file_path().ok())
}

impl Dispatch<WlDataOffer, HasFiles> for Listener {
    fn event(
        _: &mut Self,
        _: &WlDataOffer,
        event: wl_data_offer::Event,
        has_files: &HasFiles,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if matches!(event, wl_data_offer::Event::Offer { mime_type } if mime_type == FILES) {
            has_files.0.store(true, Ordering::Relaxed);
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Listener {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: <WlRegistry as Proxy>::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Listener: ignore WlCallback);
delegate_noop!(Listener: ignore WlSeat);
delegate_noop!(Listener: WlDataDeviceManager);

#[test]
fn a_list_gives_its_local_files_with_their_names_decoded() {
    let list = "# two\r\nfile:///art/big%20gun.glb\r\nhttps://a.org/b.glb\r\nfile:///%C3%A9.png";
    let expected = ["/art/big gun.glb", "/é.png"].map(PathBuf::from);
    assert_eq!(paths(list).collect::<Vec<_>>(), expected);
}
