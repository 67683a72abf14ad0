//! Times for people: the dates and ages that they type, and the days and durations that they read.

use std::ops::Range;

use ebo_contracts::__private::quoted;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ToSpan};

use crate::{Clock, Error, Result};

/// The time that a text stands for. "Since" means its start, and "until" its end.
///
/// A day (`2026-05-01`, `today`, `yesterday`) or a month (`2026-05`) is whole. A time (`2026-05-01T09:30`) or an age
/// (`12h`, `7d`, `2 weeks`) is a moment. Without an offset, all are in UTC.
///
/// ```
/// let may = ebo::views::period("2026-05", ebo::Clock::System)?;
/// assert_eq!(may.end.to_string(), "2026-06-01T00:00:00Z");
/// # Ok::<(), ebo::Error>(())
/// ```
///
/// # Errors
///
/// `CannotRun` for any other text. `01/02/2026` is refused, since its order differs by country.
pub fn period(text: &str, clock: Clock) -> Result<Range<Timestamp>> {
    read(&text.trim().to_lowercase().replace('/', "-"), clock.now()).ok_or_else(|| {
        let forms = "a day (2026-05-01, today), a month (2026-05), a time (2026-05-01T09:30) or an age (30min, 12h, 7d, 2w, 3mo)";
        Error::cannot_run(format!("{} is not a date: give {forms}", quoted(text)))
    })
}

fn read(text: &str, now: Timestamp) -> Option<Range<Timestamp>> {
    let in_utc = |time: DateTime| TimeZone::UTC.to_timestamp(time).ok();
    let whole =
        |first: Date, length: Span| Some(in_utc(first.into())?..in_utc(first.checked_add(length).ok()?.into())?);
    match text {
        "today" => whole(day_of(now), 1.day()),
        "yesterday" => whole(day_of(now).yesterday().ok()?, 1.day()),
        _ if text.contains(':') => {
            let moment = text.parse().ok().or_else(|| in_utc(text.parse().ok()?))?;
            Some(moment..moment)
        }
        _ if text.ends_with(|last: char| last.is_ascii_digit()) => match text.parse() {
            Ok(day) => whole(day, 1.day()),
            Err(_) => whole(format!("{text}-01").parse().ok()?, 1.month()),
        },
        // People write `3m` for months and for minutes.
        _ if text.trim_start_matches(|first: char| first.is_ascii_digit()).trim() == "m" => None,
        _ => {
            let age = text.parse::<Span>().ok()?.abs();
            let moment = in_utc(TimeZone::UTC.to_datetime(now).checked_sub(age).ok()?)?;
            Some(moment..moment)
        }
    }
}

/// The day in UTC, so that a table is the same wherever it is made.
pub(super) fn day_of(time: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(time).date()
}

/// The seconds from one time to another. Clocks in logs can go backwards, and the answer is then unknown.
pub(super) fn seconds_between(start: Option<Timestamp>, end: Option<Timestamp>) -> Option<f64> {
    Some(end?.duration_since(start?).as_secs_f64()).filter(|seconds| *seconds >= 0.0)
}

/// `42s`, `5m 03s`, `2h 10m`.
pub(super) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..60 => format!("{seconds}s"),
        seconds @ ..3600 => format!("{}m {:02}s", seconds / 60, seconds % 60),
        seconds => format!("{}h {:02}m", seconds / 3600, seconds / 60 % 60),
    }
}
