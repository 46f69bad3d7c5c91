/// Keeps Mesa from printing `error: XDG_RUNTIME_DIR is invalid…` where nobody is logged in, as in a
/// container.
///
/// Its device-selection layer asks Wayland which GPU to list first, and Ferrite chooses for itself
/// anyway.
///
/// # Safety
///
/// It sets an environment variable, so no other thread may be running.
#[expect(unsafe_code, reason = "the layer has no other switch")]
pub unsafe fn quieten_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|folder| folder.is_empty()) {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
