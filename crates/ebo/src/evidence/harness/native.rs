//! Small readings that the harnesses' records have in common.

use ebo_contracts::json::{self, Node};
use serde_json::Value;

/// The value, if it is a string that is not blank.
pub(crate) fn text(node: Option<Node<'_>>) -> Option<&str> {
    // ECMAScript's white space, which differs from Unicode's in these two.
    let is_space = |c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}');
    node?.as_str().filter(|text| !text.chars().all(is_space))
}

/// The string at a JSON Pointer.
pub(crate) fn string<'a>(node: Node<'a>, pointer: &str) -> Option<&'a str> {
    node.at(pointer)?.as_str()
}

/// Milliseconds since 1970, cut toward zero, as `YYYY-MM-DDThh:mm:ss.sssZ`. `None` if that form cannot hold the year.
pub(crate) fn millis_to_time(millis: f64) -> Option<String> {
    const YEAR_ZERO: i64 = -62_167_219_200_000;
    let millis = Some(millis as i64).filter(|millis| *millis >= YEAR_ZERO)?;
    Some(format!("{:.3}", jiff::Timestamp::from_millisecond(millis).ok()?))
}

/// The first 32 hex digits of a value's canonical digest.
pub(super) fn short_hash(value: &Value) -> String {
    json::digest(value).hex().chars().take(32).collect()
}
