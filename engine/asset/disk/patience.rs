//! Windows will not rename or replace a file that another program has open, and a virus scanner,
//! an indexer or a sync client opens each new file for a moment.

use std::io;
use std::time::Duration;

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const HELD_OPEN: [i32; 3] = [5, 32, 33];
/// Two seconds in all.
const PAUSES_MS: [u64; 8] = [5, 20, 50, 125, 300, 500, 500, 500];

/// Tries `rename` again while another program may be holding the file.
pub fn once_let_go(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_held = |error: &io::Error| {
        cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD_OPEN.contains(&code))
    };
    for pause in PAUSES_MS {
        match rename() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    rename()
}

#[cfg(all(test, windows))]
#[test]
fn a_file_is_replaced_once_another_program_lets_go_of_it() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_ONLY_READ: u32 = 1;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.toml");
    std::fs::write(&file, "old").unwrap();
    let mut options = std::fs::File::options();
    let scanner = options.read(true).share_mode(OTHERS_MAY_ONLY_READ).open(&file).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(300));
            drop(scanner);
        });
        super::write_atomically(&file, "new").unwrap();
    });
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "new");
}
