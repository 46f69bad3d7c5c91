//! Telling that a file has changed without reading it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::disk::Metadata;

/// Changes whenever a file does, and is much quicker to get than its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    bytes: u64,
    /// Tells apart two atomic writes within one tick of the clock.
    inode: u64,
    /// In nanoseconds since 1970.
    pub touched: u64,
}

impl Stamp {
    /// Copying tools put back a file's time of modification, but cannot put back its time of
    /// change.
    #[cfg(unix)]
    pub fn of(metadata: &Metadata) -> Self {
        use cap_std::fs::MetadataExt;
        let changed =
            Duration::new(metadata.ctime().try_into().unwrap_or(0), metadata.ctime_nsec() as u32);
        Self { bytes: metadata.len(), inode: metadata.ino(), touched: changed.as_nanos() as u64 }
    }

    #[cfg(not(unix))]
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().map(super::disk::std_time);
        Self { bytes: metadata.len(), inode: 0, touched: modified.map_or(0, nanoseconds) }
    }

    /// File clocks are coarse, so a file touched after this may change again and keep its stamp.
    pub fn settled_before() -> u64 {
        nanoseconds(SystemTime::now() - Duration::from_millis(50))
    }
}

fn nanoseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64
}
