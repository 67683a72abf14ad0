//! Taking the evaluated model's name out of evidence.

use std::borrow::Cow;
use std::cmp::Reverse;

use regex::Regex;
use serde_json::{Map, Value};

use crate::Error;

const MARKER: &str = "[EVALUATED_MODEL_REDACTED]";

/// Replaces exact occurrences of some names, in strings and in member names.
pub(super) struct Redactor(Option<Regex>);

impl Redactor {
    pub fn new(names: &[&str]) -> Result<Self, Error> {
        let mut patterns: Vec<_> =
            names.iter().filter(|name| !name.is_empty()).map(|name| regex::escape(name)).collect();
        // The first alternative wins, and one name may be the start of another.
        patterns.sort_by_key(|pattern| Reverse(pattern.len()));
        let names = (!patterns.is_empty()).then(|| Regex::new(&patterns.join("|"))).transpose();
        names.map(Self).map_err(|_| Error::refused("the run names too many models to redact them"))
    }

    /// Returns the number of strings and member names that changed.
    pub fn redact(&self, value: &mut Value) -> u64 {
        match value {
            Value::String(text) => u64::from(self.redact_text(text)),
            Value::Array(items) => items.iter_mut().map(|item| self.redact(item)).sum(),
            Value::Object(members) => self.redact_members(members),
            _ => 0,
        }
    }

    fn redact_members(&self, members: &mut Map<String, Value>) -> u64 {
        let mut count = 0;
        for (mut name, mut value) in std::mem::take(members) {
            count += u64::from(self.redact_text(&mut name)) + self.redact(&mut value);
            while members.contains_key(&name) {
                name.push_str("#redacted");
            }
            members.insert(name, value);
        }
        count
    }

    fn redact_text(&self, text: &mut String) -> bool {
        let Some(Cow::Owned(redacted)) = self.0.as_ref().map(|names| names.replace_all(text, MARKER)) else {
            return false;
        };
        *text = redacted;
        true
    }
}
