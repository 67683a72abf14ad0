//! JSON that may go to a terminal.

use std::borrow::Cow;

use ebo_contracts::__private::printable;

/// A value as one line of JSON that is safe to print. JSON itself escapes only the controls below U+0020.
pub(crate) fn json_line(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    if matches!(printable(&json), Cow::Borrowed(_)) {
        return json;
    }
    let escape = |character: char| match printable(character.encode_utf8(&mut [0; 4])) {
        Cow::Borrowed(plain) => plain.to_owned(),
        Cow::Owned(_) => format!("\\u{:04x}", u32::from(character)),
    };
    json.chars().map(escape).collect()
}
