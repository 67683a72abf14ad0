//! Where a report differs from what its source gives when it is worked out again.

use serde::Serialize;
use serde_json::Value;

use crate::rules::{Code, Findings, quoted};

/// Reports under `code` each member of `stated` that is not as in `expected`, which `source` gives.
pub(super) fn report<T: Serialize>(code: Code, source: &str, expected: &T, stated: &T, findings: &mut Findings) {
    let mut differ = |pointer: &str, expected: &Value, stated: &Value| {
        findings.error(code, pointer, format!("{source} gives {}, not {}", brief(expected), brief(stated)));
    };
    walk("", &serde_json::json!(expected), &serde_json::json!(stated), &mut differ);
}

/// Both values are of one generated type, so they are shallow, and their member names need no escaping.
fn walk(pointer: &str, expected: &Value, stated: &Value, differ: &mut impl FnMut(&str, &Value, &Value)) {
    match (expected, stated) {
        _ if expected == stated => {}
        (Value::Object(wanted), Value::Object(members)) => {
            for name in wanted.keys().chain(members.keys().filter(|name| !wanted.contains_key(*name))) {
                walk(&format!("{pointer}/{name}"), &expected[name], &stated[name], differ);
            }
        }
        (Value::Array(wanted), Value::Array(items)) if wanted.len() == items.len() => {
            for (i, (expected, stated)) in wanted.iter().zip(items).enumerate() {
                walk(&format!("{pointer}/{i}"), expected, stated, differ);
            }
        }
        _ => differ(pointer, expected, stated),
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Null => "nothing".to_owned(),
        Value::String(text) => quoted(text),
        Value::Array(items) if items.len() == 1 => "1 entry".to_owned(),
        Value::Array(items) => format!("{} entries", items.len()),
        Value::Object(_) => "an object".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}
