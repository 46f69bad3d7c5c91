//! `bind MODULE.wasm FOLDER` writes the module, and the script that a page loads it with.
//!
//! It stands in for wasm-bindgen's own command, whose version must be the library's: here the
//! lock file sees to that.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: bind MODULE.wasm FOLDER");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(true)
        .remove_name_section(std::env::var_os("FERRITE_KEEP_NAMES").is_none())
        .generate(folder)
}
