//! Paths inside a pack: text with `/` between the parts, the same on every system.
//! The pack's top is `""`.

use std::path::Path;

/// Without `.`, doubled slashes or backslashes, and with `..` only at the start.
pub fn clean(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn join(folder: &str, path: &str) -> String {
    clean(&format!("{folder}/{path}"))
}

/// What follows `folder`, if `path` is that folder or lies in it.
pub fn inside<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// `None` if the file is elsewhere, or its name is not Unicode.
pub fn from_disk(file: &Path, root: &Path) -> Option<String> {
    Some(file.strip_prefix(root).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.'))
}

/// On any system, since a pack may have been written on another.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..])
}

/// The way from `folder` to `target`.
pub fn relative(folder: &str, target: &str) -> String {
    match inside(target, folder) {
        Some(rest) => rest.to_owned(),
        None => format!("../{}", relative(self::folder(folder), target)),
    }
}
