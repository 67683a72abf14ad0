//! Times as SDAQF's tools write them.

use jiff::Timestamp;
use jiff::tz::Offset;

/// The time in UTC, such as `2026-03-02T09:00:00+00:00`.
pub(crate) fn utc(time: Timestamp) -> String {
    at_offset(time, Offset::UTC)
}

/// The time with six decimals, unless they are all 0, and its offset as `+hh:mm`.
pub(crate) fn at_offset(time: Timestamp, offset: Offset) -> String {
    let fraction = if time.subsec_microsecond() == 0 { "" } else { "%.6f" };
    time.to_zoned(offset.to_time_zone()).strftime(&format!("%Y-%m-%dT%H:%M:%S{fraction}%:z")).to_string()
}

/// The time as the scheduler's records have it, such as `2026-03-02T09:00:00Z`.
#[cfg(feature = "scheduler")]
pub(crate) fn in_seconds(time: Timestamp) -> String {
    time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}
