//! What SDAQF's readers demand of a whole file and of every value in it, whatever the value means.

use std::fmt;

use super::codes::*;
use super::lists::check_unique;
use super::paths::{NormalPath, loose_path_fault};
use super::text::{fold, has_secret, is_space};
use super::time::timestamp;
use crate::json::{Document, Node, escape};
use crate::rules::{Findings, quoted};

pub(super) const KIB: usize = 1024;
pub(super) const MIB: usize = 1024 * KIB;
/// How far below the root a value may lie, wherever the number of values is limited.
const MAX_DEPTH: usize = 64;
const MAX_LINE_CHARS: usize = 500;

/// Members that mean the same in every contract.
const TIMES: [&str; 11] = [
    "acquired_at",
    "approved_at",
    "as_of",
    "expires_at",
    "heartbeat_at",
    "imported_at",
    "modified_at",
    "observed_at",
    "recorded_at",
    "reviewed_at",
    "valid_until",
];
const LOOSE_PATHS: [&str; 5] = ["changed_paths", "normal_scope", "owned_paths", "protected_paths", "worktree"];

/// The demands on one group of contracts.
#[derive(Clone, Copy)]
pub(super) struct Form {
    max_bytes: usize,
    max_values: Option<usize>,
    text: Text,
    verbatim: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Text {
    Prose,
    /// Short lines, in lists that have no repeats even when case is ignored.
    Listed,
    /// Lines without secrets.
    Publishable,
}

impl Form {
    pub const PLAIN: Self = Self { max_bytes: usize::MAX, max_values: None, text: Text::Prose, verbatim: &[] };
    pub const REGISTRY: Self = Self { text: Text::Listed, ..Self::PLAIN.up_to(1_000_000) };
    pub const LEGACY_REGISTRY: Self = Self::PLAIN.up_to(1_000_000).with_values(10_000).verbatim(&["network"]);

    /// Evidence, reviews, and the scheduler's and solver's records.
    pub const fn publishable(max_bytes: usize) -> Self {
        Self { text: Text::Publishable, ..Self::PLAIN.up_to(max_bytes).with_values(10_000) }
    }

    pub const fn up_to(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    pub const fn with_values(self, max_values: usize) -> Self {
        Self { max_values: Some(max_values), ..self }
    }

    /// Exempts the members that hold somebody else's text, or JSON of any form.
    pub const fn verbatim(self, verbatim: &'static [&'static str]) -> Self {
        Self { verbatim, ..self }
    }

    pub fn check(self, document: &Document, findings: &mut Findings) {
        if document.has_mark() {
            let message = "the file starts with a byte-order mark, which SDAQF's tools refuse; save it as plain UTF-8";
            findings.warning(BYTE_ORDER_MARK, "", message);
        }
        let mut limit = |found: usize, limit: usize, unit: &str| {
            if found > limit {
                findings.error(
                    OVER_SDAQF_LIMIT,
                    "",
                    format!("the record has {found} {unit}, over SDAQF's limit of {limit}"),
                );
            }
        };
        limit(document.size(), self.max_bytes, "bytes");
        if let Some(max_values) = self.max_values {
            limit(document.values(), max_values, "values");
            limit(document.depth(), MAX_DEPTH, "levels");
        }
        self.check_value(document.root(), &Place::Root, findings);
    }

    fn check_value(self, value: Node<'_>, place: &Place<'_>, findings: &mut Findings) {
        if let Some(text) = value.as_str() {
            self.check_text(text, place, findings);
        } else if value.number_text().is_some_and(|number| number.contains(['.', 'e', 'E'])) {
            findings.error(NOT_PLAIN_INTEGER, place, "an integer is written without a fraction or an exponent");
        } else if value.is_array() {
            for (index, item) in value.items().enumerate() {
                self.check_value(item, &Place::Item(place, index), findings);
            }
            if self.text == Text::Listed {
                let texts = value.items().filter_map(Node::as_str);
                if LOOSE_PATHS.contains(&place.member()) {
                    check_unique(texts.map(NormalPath::folded), place, "", findings);
                } else {
                    check_unique(texts.map(fold), place, "", findings);
                }
            }
        }
        for (name, member) in value.members().filter(|(name, _)| !self.verbatim.contains(name)) {
            self.check_value(member, &Place::Member(place, name), findings);
        }
    }

    fn check_text(self, text: &str, place: &Place<'_>, findings: &mut Findings) {
        // In prose, the schema says whether a string may be empty.
        if text.chars().all(is_space) && !(text.is_empty() && self.text == Text::Prose) {
            findings.error(BLANK_TEXT, place, "this is blank");
        } else if place.is_time() && timestamp(text).is_none() {
            findings.error(IMPOSSIBLE_TIME, place, format!("{} is no time that SDAQF can read", quoted(text)));
        } else if self.text == Text::Publishable && has_secret(text) {
            findings.error(SECRET_IN_TEXT, place, "this is shaped like a key or token");
        } else if self.text != Text::Prose && text.contains(['\0', '\r', '\n']) {
            findings.error(NOT_ONE_LINE, place, "this holds a line break or NUL");
        } else if self.text == Text::Listed {
            if place.member() != "summary" && text.chars().count() > MAX_LINE_CHARS {
                findings.error(NOT_ONE_LINE, place, format!("this is longer than {MAX_LINE_CHARS} characters"));
            } else if LOOSE_PATHS.contains(&place.member())
                && let Some(fault) = loose_path_fault(text)
            {
                findings.error(UNPORTABLE_PATH, place, format!("the path {} {fault}", quoted(text)));
            }
        }
    }
}

/// Where a value lies. It becomes a JSON Pointer only when it is displayed.
pub(super) enum Place<'a> {
    Root,
    Member(&'a Place<'a>, &'a str),
    Item(&'a Place<'a>, usize),
}

impl Place<'_> {
    /// The name of the member that is the value, or the list that it is in.
    fn member(&self) -> &str {
        match self {
            Self::Root => "",
            Self::Member(_, name) => name,
            Self::Item(list, _) => list.member(),
        }
    }

    /// The names in an environment are its author's, and mean nothing to SDAQF.
    fn is_time(&self) -> bool {
        matches!(self, Self::Member(object, name) if TIMES.contains(name) && object.member() != "environment")
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Member(object, name) => write!(f, "{object}/{}", escape(name)),
            Self::Item(list, index) => write!(f, "{list}/{index}"),
        }
    }
}
