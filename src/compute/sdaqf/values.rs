//! The forms in which SDAQF's records hold lists, times and digests.

use jiff::Timestamp;

/// In order, without repeats.
pub fn sorted(items: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// A time of a valid record. The only one that jiff cannot hold is the last day of 9999, which stands for "never".
pub(super) fn instant(text: &str) -> Timestamp {
    text.parse().unwrap_or(Timestamp::MAX)
}

/// Whether the text is 64 hexadecimal digits, in capitals.
pub fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'A'..=b'F'))
}
