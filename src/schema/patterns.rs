//! The patterns that nearly every string of a record meets. A loop checks them several times as fast as a regular
//! expression and needs no compiling, so the validator is given them as formats, each named by its pattern.

use serde_json::Value;

use super::formats::is_ecmascript_space;

type Check = fn(&str) -> bool;

pub(super) const AS_FORMATS: [(&str, Check); 6] = [
    (r"\S", is_not_blank),
    ("^sha256:[0-9a-f]{64}$", |text| is_hex_after::<64>("sha256:", text)),
    ("^sha256:[a-f0-9]{64}$", |text| is_hex_after::<64>("sha256:", text)),
    ("^host_[0-9a-f]{24}$", |text| is_hex_after::<24>("host_", text)),
    ("^plan_[0-9a-f]{16}$", |text| is_hex_after::<16>("plan_", text)),
    ("^trace_[0-9a-f]{16}$", |text| is_hex_after::<16>("trace_", text)),
];

fn is_not_blank(text: &str) -> bool {
    !text.chars().all(is_ecmascript_space)
}

#[inline]
fn is_hex_after<const DIGITS: usize>(prefix: &str, text: &str) -> bool {
    let digits = text.strip_prefix(prefix).and_then(|digits| digits.as_bytes().as_array::<DIGITS>());
    // With no early exit, the compiler tests many digits at once.
    digits.is_some_and(|digits| digits.iter().fold(true, |all, digit| all & matches!(digit, b'0'..=b'9' | b'a'..=b'f')))
}

pub(super) fn is_pattern(format: &str) -> bool {
    AS_FORMATS.iter().any(|(pattern, _)| *pattern == format)
}

/// Restates those patterns in a built-in schema, where no constant looks like one.
pub(super) fn restate_as_formats(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(restate_as_formats),
        Value::Object(keywords) => {
            if keywords.get("pattern").and_then(Value::as_str).is_some_and(is_pattern)
                && !keywords.contains_key("format")
                && let Some(pattern) = keywords.remove("pattern")
            {
                keywords.insert("format".to_owned(), pattern);
            }
            // The finding for a failed `not` is worded from the keywords inside it.
            keywords.iter_mut().filter(|(name, _)| *name != "not").for_each(|(_, inner)| restate_as_formats(inner));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::AS_FORMATS;

    #[test]
    fn each_check_agrees_with_its_pattern() {
        let examples = [("sha256:", 64), ("host_", 24), ("plan_", 16), ("trace_", 16)]
            .map(|(prefix, count)| (prefix, "0123456789abcdef".repeat(4)[..count].to_owned()));
        for (pattern, check) in AS_FORMATS {
            let oracle = jsonschema::validator_for(&serde_json::json!({"pattern": pattern})).unwrap();
            let (prefix, digits) = examples.iter().find(|(prefix, _)| pattern.contains(prefix)).unwrap_or(&examples[0]);
            assert!(check(&format!("{prefix}{digits}")));
            for c in ('\0'..='\u{3001}').chain(['\u{feff}', '\u{10000}']) {
                let within = [format!("{prefix}{}{c}", &digits[1..]), format!("{c}{}{digits}", &prefix[1..])];
                let around = [format!("{c}{prefix}{digits}"), format!("{prefix}{digits}{c}")];
                for text in [String::new(), format!(" {c}\n")].into_iter().chain(within).chain(around) {
                    assert_eq!(check(&text), oracle.is_valid(&text.as_str().into()), "{pattern} on {text:?}");
                }
            }
        }
    }
}
