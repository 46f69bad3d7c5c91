//! The time, as the database stores it.

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// Milliseconds since 1970.
pub fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

/// In UTC, such as `2027-01-31`.
pub fn today() -> String {
    TimeZone::UTC.to_datetime(Timestamp::now()).date().to_string()
}
