//! How much a page may ask for. docs/pages.md lists them.

use std::time::Duration;

const MEBIBYTE: usize = 1 << 20;

/// For one event, timer or script file.
pub const SCRIPT_TIME: Duration = Duration::from_secs(1);
pub const SCRIPT_BYTES: usize = 64 * MEBIBYTE;
pub const SCRIPT_STACK_BYTES: usize = 400 << 10;
pub const NODES: usize = 20_000;
pub const DEPTH: usize = 64;
/// Of text, attributes and inline styles together.
pub const DOCUMENT_BYTES: usize = 4 * MEBIBYTE;
pub const FILES: usize = 2000;
/// A picture counts as its pixels.
pub const FILE_BYTES: usize = 256 * MEBIBYTE;
/// That the program has not taken yet.
pub const CALLS: usize = 1000;
pub const CALL_BYTES: usize = 64 << 10;
/// Later ones are not reported.
pub const MISTAKES: usize = 100;
pub const LOG_LINES: usize = 1000;
/// Of a mistake or a line of the log.
pub const MESSAGE_CHARACTERS: usize = 300;
