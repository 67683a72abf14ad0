//! How the first adapters read times, and tell a harness's words from a person's.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex::Regex;

use crate::logs::fields::Fields;

/// The usual form of RFC 3339, which is all that events admit; jiff reads much more.
static DATE_TIME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?-u)^\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$").ok()
});

pub(super) fn timestamp<'a>(record: impl Fields<'a>) -> Option<&'a str> {
    let usual = |text: &str| DATE_TIME.as_ref().is_some_and(|form| form.is_match(text));
    record.text("timestamp").filter(|text| usual(text) && text.parse::<Timestamp>().is_ok())
}

/// Whether a message in the user's role is one that harnesses inject. They wrap theirs in tags of several words,
/// such as `<system-reminder>`, where people write `<task>`.
pub(super) fn is_injected(text: &str) -> bool {
    let text = text.trim();
    let Some(tag) = text.strip_prefix('<').and_then(|rest| rest.split(['>', ' ']).next()) else { return false };
    let of_harness = tag == "skill" || tag.contains(['-', '_']) && tag != "pasted_content";
    of_harness && text.ends_with('>') && text.contains("</")
}
