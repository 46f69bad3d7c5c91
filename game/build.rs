//! Gives the Windows program its icon, name and version.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=icon/icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set("ProductName", "CircuitMind").set("FileDescription", "CircuitMind");
    resource.set_icon("icon/icon.ico").compile()
}
