//! What a change to a schema does to the records that are already stored.
//!
//! A schema is a conjunction of constraints. Each is compared with its counterpart, and a change is called widening
//! only if it cannot refuse a value that was admitted. So when every change is widening, every old record is still
//! valid. The reverse is not promised: a narrowing may be harmless in ways that the comparison does not see.

mod clauses;
mod compare;
mod containers;
mod document;
mod emptiness;
mod limits;
mod recognition;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use document::Document;
use ebo_codegen::Place;

use super::load;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// Refuses nothing that was valid.
    Widening,
    /// Admits nothing that was invalid.
    Narrowing,
    Undecided,
}

impl Effect {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Widening => "widening",
            Self::Narrowing => "narrowing",
            Self::Undecided => "undecided",
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Widening => Self::Narrowing,
            Self::Narrowing => Self::Widening,
            Self::Undecided => Self::Undecided,
        }
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Change {
    /// In the new schema, or in the old one for what is gone.
    pub place: Place,
    pub effect: Effect,
    pub message: String,
}

/// The changes from the schemas at `old` to those at `new`, each with the names of the schemas that it reaches.
pub(crate) fn diff(old: &Path, new: &Path) -> Result<BTreeMap<Change, BTreeSet<String>>> {
    let (before, after) = (read(old)?, read(new)?);
    if old.is_dir() != new.is_dir() {
        return Err(Error::cannot_run("one is a file and the other a folder; give two files or two folders"));
    }
    let mut changes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    let mut note = |document: &Document, found: Vec<Change>| {
        found.into_iter().for_each(|change| _ = changes.entry(change).or_default().insert(document.name()));
    };
    let mut added: Vec<_> = after.iter().collect();
    for was in &before {
        // A contract may move to another file. What has taken its place is its successor only if it has not.
        let by_name = added.iter().position(|now| now.is_same_contract(was));
        let is_successor =
            |now: &&Document| now.key == was.key && !before.iter().any(|other| other.is_same_contract(now));
        match by_name.or_else(|| added.iter().position(is_successor)).map(|index| added.remove(index)) {
            Some(now) => {
                note(now, compare::changes(was, now));
                note(now, recognition::changes(was, now, &before));
            }
            None => note(was, vec![was.change("", Effect::Narrowing, "the schema is removed")]),
        }
    }
    for now in added {
        note(now, vec![recognition::of_addition(now, &before, "the schema is added")]);
    }
    Ok(changes)
}

fn read(path: &Path) -> Result<Vec<Document>> {
    load::read(path)?.standalone().into_iter().map(|schema| Document::new(schema, path)).collect()
}
