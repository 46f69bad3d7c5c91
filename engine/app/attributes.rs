//! What each system is told of a new window.

use winit::window::{Icon, WindowAttributes};

use super::Window;

/// `longest_side` is the most that the adapter can draw.
pub(super) fn of(settings: &Window, longest_side: u32) -> WindowAttributes {
    let icon = settings.icon.as_ref().and_then(|icon| {
        let [width, height] = icon.size();
        Icon::from_rgba(icon.pixels().concat(), width, height).ok()
    });
    let [width, height] = settings.size.map(|side| side.clamp(1, longest_side));
    let attributes = WindowAttributes::default().with_title(&settings.title).with_window_icon(icon);
    for_this_system(attributes, winit::dpi::LogicalSize::new(width, height).into())
}

/// A desktop finds a window's `.desktop` file, and so its icon, by the program's name.
#[cfg(target_os = "linux")]
fn for_this_system(attributes: WindowAttributes, size: winit::dpi::Size) -> WindowAttributes {
    use winit::platform::wayland::WindowAttributesExtWayland;
    let program = std::env::current_exe().unwrap_or_default();
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    attributes.with_inner_size(size).with_name(name.clone(), name)
}

#[cfg(target_family = "wasm")]
fn for_this_system(attributes: WindowAttributes, size: winit::dpi::Size) -> WindowAttributes {
    use wasm_bindgen::JsCast;
    use winit::platform::web::WindowAttributesExtWebSys;
    let document = web_sys::window().and_then(|window| window.document());
    let canvas = document.and_then(|it| it.get_element_by_id("ferrite")?.dyn_into().ok());
    match canvas {
        Some(canvas) => attributes.with_canvas(Some(canvas)),
        None => attributes.with_inner_size(size).with_append(true),
    }
}

#[cfg(windows)]
fn for_this_system(attributes: WindowAttributes, size: winit::dpi::Size) -> WindowAttributes {
    use winit::platform::windows::WindowAttributesExtWindows;
    let icon = attributes.window_icon.clone();
    attributes.with_inner_size(size).with_taskbar_icon(icon)
}

#[cfg(not(any(target_os = "linux", target_family = "wasm", windows)))]
fn for_this_system(attributes: WindowAttributes, size: winit::dpi::Size) -> WindowAttributes {
    attributes.with_inner_size(size)
}
