//! Where a browser keeps what is saved: the site's local storage, under the paths that the files
//! would have. Each write there is whole, and is done before a closing page is gone.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::JsValue;

use super::files::names_aside;

/// The right to write. The page holds the lock, and starts no game without it.
pub struct Files {
    folder: PathBuf,
}

impl Files {
    pub fn lock(folder: &Path, _: &str) -> Result<Self, String> {
        storage().map_err(|error| error.to_string())?;
        Ok(Self { folder: folder.to_owned() })
    }

    /// Gives the file's new name, which no other file has.
    pub fn set_aside(&self, name: &str) -> io::Result<String> {
        let is_free = |name: &String| matches!(get(&self.folder.join(name)), Ok(None));
        let free = names_aside(name).find(is_free).ok_or(io::ErrorKind::AlreadyExists)?;
        let file = self.folder.join(name);
        set(&self.folder.join(&free), &get(&file)?.unwrap_or_default())?;
        storage()?.remove_item(&file.to_string_lossy()).map_err(refusal)?;
        Ok(free)
    }

    pub fn replace(&self, name: &str, _draft_name: &str, text: &str) -> io::Result<()> {
        set(&self.folder.join(name), text)
    }
}

pub fn read(path: &Path, _most: u64) -> Result<Option<Vec<u8>>, String> {
    let text = get(path).map_err(|error| format!("cannot be read ({error})"))?;
    Ok(text.map(String::into_bytes))
}

/// A site has room for few, so it keeps the latest alone, and the page offers that as a download.
pub fn keep_replay(file: &Path, json: &str) -> anyhow::Result<()> {
    Ok(set(&file.with_file_name("latest.json"), json)?)
}

/// No other site can read it anyway.
pub fn make_private_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

fn get(path: &Path) -> io::Result<Option<String>> {
    storage()?.get_item(&path.to_string_lossy()).map_err(refusal)
}

fn set(path: &Path, text: &str) -> io::Result<()> {
    let written = storage()?.set_item(&path.to_string_lossy(), text);
    written.map_err(|_| io::Error::other("this site's storage in the browser is full"))
}

fn storage() -> io::Result<web_sys::Storage> {
    let storage = web_sys::window().map(|window| window.local_storage()).transpose();
    storage.map_err(refusal)?.flatten().ok_or_else(|| refusal(JsValue::NULL))
}

fn refusal(_: JsValue) -> io::Error {
    io::Error::other("the browser does not let this site store anything")
}
