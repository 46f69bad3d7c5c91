//! Printing results, for the commands that draw nothing.

use anyhow::Result;
use ferrite::terminal;
use serde_json::Value;

/// Prints the JSON if it was asked for, and otherwise the lines.
pub fn print(json: Option<Value>, lines: impl IntoIterator<Item = String>) -> Result<()> {
    match json {
        Some(json) => terminal::print(&(serde_json::to_string_pretty(&json)? + "\n"))?,
        None => terminal::print_lines(lines)?,
    }
    Ok(())
}

/// To four decimals, so that single precision's 1.2 is not printed as 1.2000000477.
pub fn tidy(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}
