//! Many frames' timings: recording them, and making a report, a trace or a comparison of them.
//! A survey also weighs each technique against the path tracer.
//! Both `profile` commands and the profiler's widget share this.

mod compare;
mod flip;
mod memory;
mod record;
mod report;
mod slow_work;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod trace;

pub use compare::{Change, Comparison, Verdict};
pub use flip::{ErrorMap, Seen};
pub use memory::{Footprint, Memory};
pub use record::{Pipeline, Recording, Sample};
pub use report::{Pass, Report, Spread};
pub use slow_work::{bake, render_unfinished};
pub use survey::{Effort, Finding, Findings, Judged, Survey, Variant};
pub(crate) use survey::{TECHNIQUES, Technique, real_time};
pub(crate) use table::{bytes, milliseconds};

/// What profiles call every page.
pub(crate) const PAGE: &str = "page";
