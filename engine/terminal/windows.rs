//! One program for both a command line and a double click.
#![expect(unsafe_code, reason = "consoles and message boxes have no safe interface")]

use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW};

/// Nobody can read standard error.
static IS_UNSEEN: AtomicBool = AtomicBool::new(false);

/// For a program that opens no console: it prints to the one that started it, if one did.
pub fn join_console() {
    // SAFETY: it takes no pointer, and leaves redirected streams as they are.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    if std::io::stderr().as_raw_handle().is_null() {
        use_boxes();
    }
}

/// Whether the console was opened for this program alone, as by a double click.
pub fn owns_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has the room that is stated.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

/// Closes the console, which would otherwise vanish over any last message.
pub fn close_console() {
    // SAFETY: later writes to it fail, and each is allowed to.
    unsafe { FreeConsole() };
    use_boxes();
}

fn use_boxes() {
    IS_UNSEEN.store(true, Ordering::Relaxed);
    std::panic::set_hook(Box::new(|panic| show_if_unseen(&panic.to_string())));
}

/// In a box, if there is no console to have said it in.
pub fn show_if_unseen(message: &str) {
    if !IS_UNSEEN.load(Ordering::Relaxed) {
        return;
    }
    let program = std::env::current_exe().unwrap_or_default();
    let title = program.file_stem().unwrap_or_default().to_string_lossy();
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let [message, title] = [message, &title].map(wide);
    let style = MB_ICONERROR | MB_SETFOREGROUND;
    // SAFETY: both strings end in zero, and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), message.as_ptr(), title.as_ptr(), style) };
}
