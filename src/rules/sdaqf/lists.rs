//! Lists that must be sorted, or free of repeats.
//!
//! `list` is the pointer of the list, and `key` that of the key within an item: empty if the whole item is the key.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

use super::codes::{REPEATED_ENTRY, UNSORTED_LIST};
use crate::rules::Findings;

/// Reports each item whose key is not above that of the item before it.
pub(super) fn check_ascending<K: Ord>(
    keys: impl IntoIterator<Item = K>,
    list: impl Display,
    key: &str,
    findings: &mut Findings,
) {
    let mut previous = None;
    for (index, current) in keys.into_iter().enumerate() {
        match previous.as_ref().map(|previous| current.cmp(previous)) {
            Some(Ordering::Less) => {
                let message = "this sorts before the item above it, but the list must be in ascending order";
                findings.error(UNSORTED_LIST, format_args!("{list}/{index}{key}"), message);
            }
            Some(Ordering::Equal) => report_repeat(&list, index - 1, index, key, findings),
            Some(Ordering::Greater) | None => {}
        }
        previous = Some(current);
    }
}

/// Reports each item whose key an earlier one has.
pub(super) fn check_unique<K: Eq + Hash>(
    keys: impl IntoIterator<Item = K>,
    list: impl Display,
    key: &str,
    findings: &mut Findings,
) {
    let mut seen = HashMap::new();
    for (index, current) in keys.into_iter().enumerate() {
        let first = *seen.entry(current).or_insert(index);
        if first != index {
            report_repeat(&list, first, index, key, findings);
        }
    }
}

fn report_repeat(list: &dyn Display, first: usize, index: usize, key: &str, findings: &mut Findings) {
    findings.error(REPEATED_ENTRY, format_args!("{list}/{index}{key}"), format!("this repeats {list}/{first}{key}"));
}
