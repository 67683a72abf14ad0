//! Finds keys, tokens and passwords in text, and masks them.
//!
//! A secret is told by its format (`ghp_…`, a private key), by its name (`DB_PASSWORD=…`, `"client_secret": …`) or by
//! its place (a URL, an `Authorization` header, `curl -u`). Colour codes and JSON escapes do not hide one. Code that
//! only handles a secret, such as `password = form["password"]`, is left as it is. The search takes linear time and
//! has nothing to set up.
//!
//! ```
//! let masked = ebo_contracts::secrets::mask("export DB_PASSWORD=hunter2 && make");
//! assert_eq!((&*masked.text, masked.count), ("export DB_PASSWORD=[SECRET] && make", 1));
//! ```

mod colour;
mod formats;
mod kubernetes;
mod names;
mod places;
mod scan;
mod secret;
mod values;

use std::borrow::Cow;

use serde_json::Value;

pub use secret::{MASK, Secret};

/// A text with [`MASK`] in place of each secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Masked<'a> {
    /// The text, which has as many lines as before.
    pub text: Cow<'a, str>,
    /// How many secrets were masked.
    pub count: usize,
}

/// The secrets in a text, in order. None overlaps another.
pub fn find(text: &str) -> Vec<Secret> {
    let mut found = match colour::Plain::of(text.as_bytes()) {
        None => scan::scan(text.as_bytes()),
        Some(plain) => {
            // A colour code can stand inside a secret, or be all that parts it from the word before.
            let mut found = scan::scan(&plain.bytes);
            for joint in plain.joints() {
                if found.last().is_none_or(|last| !last.range.contains(&joint)) {
                    found.extend(formats::token_at(&plain.bytes, joint));
                }
            }
            found.iter_mut().for_each(|secret| secret.range = plain.original(&secret.range));
            found
        }
    };
    found.sort_by_key(|secret| (secret.range.start, !secret.certain));
    found.dedup_by(|later, earlier| {
        let overlaps = later.range.start < earlier.range.end;
        if overlaps {
            earlier.range.end = earlier.range.end.max(later.range.end);
            if later.certain && !earlier.certain {
                (earlier.kind, earlier.certain) = (later.kind, true);
            }
        }
        overlaps
    });
    for Secret { range, .. } in &mut found {
        *range = text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end);
    }
    found
}

/// Whether a text holds a secret.
pub fn holds_secret(text: &str) -> bool {
    !find(text).is_empty()
}

/// Masks each secret. Do so before you cut or escape a text: half a secret is not always recognised.
pub fn mask(text: &str) -> Masked<'_> {
    let found = find(text);
    if found.is_empty() {
        return Masked { text: Cow::Borrowed(text), count: 0 };
    }
    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for Secret { range, .. } in &found {
        masked.push_str(text.get(copied..range.start).unwrap_or_default());
        masked.push_str(MASK);
        masked.extend(text[range.clone()].matches('\n'));
        copied = range.end;
    }
    masked.push_str(&text[copied..]);
    Masked { text: Cow::Owned(masked), count: found.len() }
}

/// Masks the secrets in the strings and member names of a JSON value, and counts them.
///
/// A member's name counts as the name of its value, so `{"password": "hunter2"}` is masked.
pub fn mask_json(value: &mut Value) -> usize {
    mask_named("", value)
}

fn mask_named(name: &str, value: &mut Value) -> usize {
    match value {
        Value::String(text) => match mask_in_place(text) {
            0 if scan::is_named_secret(name.as_bytes(), text.as_bytes()) => {
                MASK.clone_into(text);
                1
            }
            count => count,
        },
        Value::Array(items) => {
            // In a list of arguments, an option names what follows it.
            let (mut count, mut option) = (0, String::new());
            for item in items {
                count += mask_named(if option.is_empty() { name } else { &option }, item);
                item.as_str().filter(|text| text.starts_with("--")).unwrap_or_default().clone_into(&mut option);
            }
            count
        }
        Value::Object(members) => {
            let mut count = 0;
            let entry_name = members.get("name").and_then(Value::as_str).map(str::to_owned);
            for (mut name, mut value) in std::mem::take(members) {
                count += mask_named(entry_name.as_ref().filter(|_| name == "value").unwrap_or(&name), &mut value);
                count += mask_in_place(&mut name);
                while members.contains_key(&name) {
                    name.push('#');
                }
                members.insert(name, value);
            }
            count
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
    }
}

fn mask_in_place(text: &mut String) -> usize {
    let Masked { text: Cow::Owned(masked), count } = mask(text) else { return 0 };
    *text = masked;
    count
}
