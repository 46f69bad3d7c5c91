//! A command's output. Users' text in it stays text, and a reader that has gone, as `head` does, is
//! no failure.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(windows)]
pub mod windows;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

#[cfg(target_family = "wasm")]
pub use browser::report_panics;

/// Spells out what would start a new line, move the cursor or reverse the text.
pub fn escape(text: &str) -> String {
    let is_active = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_active(letter) {
            escaped.extend(letter.escape_default())
        } else {
            escaped.push(letter)
        }
    }
    escaped
}

/// Each stays one line, whatever it holds.
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
    print(&lines.into_iter().map(|line| escape(&line.to_string()) + "\n").collect::<String>())
}

/// For JSON, and for text whose parts have been [escaped](escape).
pub fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes to standard error.
/// Further lines are indented, so that none can pass for a message of its own.
pub fn say(message: impl Display) {
    let lines: Vec<_> =
        message.to_string().trim_end_matches('\n').split('\n').map(escape).collect();
    let text = lines.join("\n    ");
    #[cfg(target_family = "wasm")]
    browser::log(&text);
    writeln!(io::stderr(), "{text}").ok();
}

/// Says why the program is ending. With no console to say it in, Windows shows it in a box.
pub fn fail(error: impl Display) {
    say(format_args!("error: {error:#}"));
    #[cfg(windows)]
    windows::show_if_unseen(&format!("{error:#}"));
}

/// Gives [`say`] to a logger, which writes each message in one piece.
pub struct Log;

impl Write for Log {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        say(String::from_utf8_lossy(message));
        Ok(message.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
