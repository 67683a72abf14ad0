//! A program's output, made fit to keep in a record that others read.

use std::sync::LazyLock;

use ebo_contracts::secrets;
use regex::bytes::Regex;

/// How much must be read past a limit to know a secret that the limit cuts.
pub(crate) const LOOKAHEAD_BYTES: usize = 8192;
const SECRET: &str = "[REDACTED]";

const PRIVATE: &str = r"(?x-u)
      AKIA[0-9A-Z]{16}
    | gh[pousr]_[A-Za-z0-9]{20,}
    | -----BEGIN\ [A-Z\ ]*PRIVATE\ KEY-----
      (?: (?:\s+ (?:[A-Za-z-]+:\ .* | [A-Za-z0-9+/=]+))* \s* -----END\ [A-Z\ ]*PRIVATE\ KEY-----
        | (?:\s+ [A-Za-z0-9+/=]{16,})* )
    | (?<home> (?i: [a-z]:[/\\]+Users[/\\]+ (?:[^/\\\s]+[/\\]?)? | /Users/ (?:[^/\s]+/?)? | /home/[^/\s]+/ ))";

/// The first `limit` bytes as text, without keys, tokens and the names of home folders.
pub(crate) fn redact(bytes: &[u8], limit: usize) -> String {
    static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PRIVATE).ok());
    let Some(pattern) = PATTERN.as_ref() else { return SECRET.to_owned() };
    let marker = |is_home| if is_home { "[REDACTED-PATH]/" } else { SECRET };
    let known =
        pattern.captures_iter(bytes).map(|found| (found.get_match().range(), marker(found.name("home").is_some())));
    let mut hidden: Vec<_> = known.collect();
    // SDAQF knows three shapes of secret, and this project more.
    let mut offset = 0;
    for chunk in bytes.utf8_chunks() {
        let found = secrets::find(chunk.valid()).into_iter();
        hidden.extend(found.map(|secret| (offset + secret.range.start..offset + secret.range.end, SECRET)));
        offset += chunk.valid().len() + chunk.invalid().len();
    }
    hidden.sort_by_key(|(range, _)| range.start);
    let (end, mut from, mut kept) = (bytes.len().min(limit), 0, Vec::<u8>::new());
    for (range, marker) in hidden.into_iter().take_while(|(range, _)| range.start < end) {
        // Ranges that overlap are hidden together, under the first one's marker.
        if let Some(before) = bytes.get(from..range.start) {
            kept.extend([before, marker.as_bytes()].concat());
        }
        from = from.max(range.end);
    }
    kept.extend(bytes.get(from..end).unwrap_or_default());
    String::from_utf8_lossy(&kept).into_owned()
}
