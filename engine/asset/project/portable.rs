//! Names that work on every system. A project with any other cannot be checked out on Windows.

const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Of one file or folder, without those above it.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let is_forbidden = |letter: &char| FORBIDDEN.contains(letter) || *letter < ' ';
    if let Some(letter) = name.chars().find(is_forbidden) {
        return Err(format!("Windows allows no {letter:?} in a name"));
    }
    if name.ends_with(['.', ' ']) {
        return Err("Windows allows no dot or space at the end of a name".to_owned());
    }
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|it| it.chars().count() == 1 && "123456789¹²³".contains(it));
    if is_port || DEVICES.contains(&stem.as_str()) {
        return Err(format!("Windows keeps the name {stem} for a device"));
    }
    Ok(())
}

#[test]
fn only_what_windows_refuses_is_refused() {
    for name in
        ["con", "Aux.glb", "nul .tar.gz", "COM3.png", "lpt²", "a:b", "a?", "a\t", "a.", "a "]
    {
        assert!(check_name(name).is_err(), "{name:?}");
    }
    for name in ["console.glb", "my.con", "COM", "COM10", "com12", "a b.glb", "énorme (2).png"] {
        assert_eq!(check_name(name), Ok(()), "{name:?}");
    }
}
