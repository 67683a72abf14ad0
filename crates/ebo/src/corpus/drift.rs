//! Where an index and its corpus have come apart.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use ebo_contracts::__private::printable;
use ebo_contracts::records::ebo::CorpusIndexEntry;

use super::Index;
use crate::transcript::collation::collation_key;
use crate::{Progress, Result};

/// One way in which an index does not describe a sound corpus.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Drift {
    /// The manifest, below the root of the corpus.
    pub path: String,
    /// What kind of fault it is.
    pub kind: DriftKind,
    /// The fault, as a sentence.
    pub message: String,
}

/// The kinds of [`Drift`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum DriftKind {
    /// The index has the path twice.
    Duplicate,
    /// The manifest is indexed, but gone.
    Missing,
    /// The manifest's bytes have changed.
    DigestMismatch,
    /// The entry differs from what the manifest and its files give now.
    Stale,
    /// The manifest is not indexed.
    Unindexed,
    /// The manifest or one of its files is invalid.
    Evidence,
}

impl From<DriftKind> for &str {
    fn from(kind: DriftKind) -> Self {
        match kind {
            DriftKind::Duplicate => "duplicate",
            DriftKind::Missing => "missing",
            DriftKind::DigestMismatch => "digest-mismatch",
            DriftKind::Stale => "stale",
            DriftKind::Unindexed => "unindexed",
            DriftKind::Evidence => "evidence",
        }
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]: {}", self.path, <&str>::from(self.kind), printable(&self.message))
    }
}

impl Index {
    /// Builds the index of `root` again and compares. There is no drift if this one is current and every file is intact.
    pub fn validate(&self, root: impl AsRef<Path>, progress: &dyn Progress) -> Result<Vec<Drift>> {
        let rebuilt = Index::build(root, progress)?;
        let on_disk: HashMap<_, _> = rebuilt.entries().iter().map(|entry| (&entry.manifest_path, &**entry)).collect();
        let mut drift = Vec::new();
        let mut add = |entry: &CorpusIndexEntry, kind, message: &str| {
            drift.push(Drift { path: entry.manifest_path.clone(), kind, message: message.to_owned() });
        };
        let mut indexed = HashSet::new();
        for entry in self.entries() {
            if !indexed.insert(&entry.manifest_path) {
                add(entry, DriftKind::Duplicate, "Manifest path occurs more than once in the index.");
                continue;
            }
            match on_disk.get(&entry.manifest_path) {
                None => add(entry, DriftKind::Missing, "Indexed manifest is missing from the corpus."),
                Some(now) if now.manifest_digest != entry.manifest_digest => {
                    add(entry, DriftKind::DigestMismatch, "Indexed manifest digest does not match current bytes.");
                }
                Some(now) if without_messages(now) != without_messages(entry) => {
                    add(entry, DriftKind::Stale, "Indexed fields no longer match the current manifest or evidence.");
                }
                Some(_) => {}
            }
        }
        for entry in rebuilt.entries() {
            if !indexed.contains(&entry.manifest_path) {
                add(entry, DriftKind::Unindexed, "Corpus manifest is absent from the index.");
            }
            for issue in &entry.issues {
                add(entry, DriftKind::Evidence, &format!("{}: {}", issue.field, issue.message));
            }
        }
        drift.sort_by_cached_key(|drift| [&drift.path, <&str>::from(drift.kind), &drift.message].map(collation_key));
        Ok(drift)
    }
}

/// Upstream words its issues differently, and so may another release, so only their fields are compared.
fn without_messages(entry: &CorpusIndexEntry) -> CorpusIndexEntry {
    let mut entry = entry.clone();
    entry.issues.iter_mut().for_each(|issue| issue.message.clear());
    entry.issues.dedup();
    entry
}
