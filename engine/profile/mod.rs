//! Many frames' timings: recording them, and making a report, a trace or a comparison of them.
//! Both `profile` commands and the profiler's widget share this.

mod compare;
mod memory;
mod record;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod trace;

pub use compare::{Change, Comparison, Verdict};
pub use memory::{Footprint, Memory};
pub use record::{Pipeline, Recording, Sample};
pub use report::{Pass, Report, Spread};
pub(crate) use table::{bytes, milliseconds};

/// What profiles call every page.
pub(crate) const PAGE: &str = "page";
