//! Printing results, for the commands that draw nothing.

use std::io::{ErrorKind, Write};

use anyhow::Result;
use serde_json::Value;

/// Prints the JSON if it was asked for, and otherwise the lines. A reader that stops early, as `head` does, is no error.
pub fn print(json: Option<Value>, lines: impl IntoIterator<Item = String>) -> Result<()> {
    let text = match json {
        Some(json) => serde_json::to_string_pretty(&json)?,
        None => lines.into_iter().collect::<Vec<_>>().join("\n"),
    };
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// To four decimals, so that single precision's 1.2 is not printed as 1.2000000477.
pub fn tidy(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}
