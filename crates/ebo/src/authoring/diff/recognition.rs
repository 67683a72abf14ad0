//! Changes to `x-contract`. A stored record is also lost if it is no longer recognised, or is taken for another kind.

use serde_json::Value;

use super::document::Document;
use super::view::View;
use super::{Change, Effect};

/// The members of the annotation that decide which records a contract is given.
const MARKS: [&str; 7] = ["name", "equals", "version", "has", "lacks", "each", "priority"];

fn annotation(document: &Document) -> &Value {
    &document.root().value["x-contract"]
}

pub(super) fn changes(old: &Document, new: &Document, all_old: &[Document]) -> Vec<Change> {
    match (old.contract(), new.contract()) {
        (None, None) => Vec::new(),
        (None, Some(_)) => vec![of_addition(new, all_old, "the schema becomes a contract")],
        (Some(_), None) => vec![old.change("/x-contract", Effect::Narrowing, "the schema is no longer a contract")],
        (Some(_), Some(_)) => {
            let changed = MARKS.into_iter().filter(|mark| annotation(old)[mark] != annotation(new)[mark]);
            let change = |mark| {
                let message = format!("`{mark}` changes, so stored records may be recognised differently");
                new.change(&format!("/x-contract/{mark}"), Effect::Undecided, message)
            };
            changed.map(change).collect()
        }
    }
}

/// A new schema or contract is safe unless it takes records from one of the old contracts.
pub(super) fn of_addition(new: &Document, all_old: &[Document], what: &str) -> Change {
    match all_old.iter().filter(|old| may_claim(annotation(new), old)).find_map(Document::contract) {
        Some(name) => {
            new.change("/x-contract", Effect::Undecided, format!("{what}, and may claim stored records of {name}"))
        }
        None => new.change("", Effect::Widening, what),
    }
}

fn tags(marks: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let tags = ["equals", "version"].into_iter().filter_map(|mark| marks[mark].as_object()).flatten();
    tags.map(|(member, tag)| (member.as_str(), tag))
}

/// Whether a new contract with these marks may be chosen for a record of `old`.
fn may_claim(marks: &Value, old: &Document) -> bool {
    let theirs = annotation(old);
    let is_tagged = |marks: &Value| marks["equals"].as_object().is_some_and(|tags| !tags.is_empty());
    let rank = |marks: &Value| (is_tagged(marks), marks["priority"].as_i64().unwrap_or(0));
    // No stored record is expected to carry a tag that its contract does not have.
    let has_own_tag = tags(marks).any(|tag| !tags(theirs).any(|their| their == tag));
    let names = |mark: &str| marks[mark].as_array().into_iter().flatten().filter_map(Value::as_str);
    let is_marked = is_tagged(marks) || names("has").next().is_some();
    let root = View::of([old.root()]);
    let bearer = if marks["each"] == true { root.item(0) } else { root.clone() };
    let may_bear = root.kinds().contains(if marks["each"] == true { "array" } else { "object" })
        && names("has").all(|name| !bearer.member(name).kinds().is_empty())
        && names("lacks").all(|name| !bearer.required().contains_key(name));
    is_marked && may_bear && !has_own_tag && rank(marks) >= rank(theirs)
}
