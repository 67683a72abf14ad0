//! The way to native records, and the rules that hold a dataset against them (R5 to R7, R12).

use std::fmt::Arguments;

use foldhash::HashSet;

use super::place;
use crate::json::Digest;
use crate::records::ebo::{NativeReference, NormalizedDataset};
use crate::rules::{Findings, codes, quoted};

codes! {
    /// The evidence has nothing at this reference. The dataset was made from another bundle, or the bundle has lost
    /// records since. Give the bundle that the dataset was made from.
    UNRESOLVED_REFERENCE = "unresolved-reference";
    /// The native record belongs to another run or attempt than the dataset. Give the bundle of the dataset's attempt.
    FOREIGN_RECORD = "foreign-record";
    /// The native record does not have the digest that the dataset lists: one of the two has changed, and what was
    /// said about the record may no longer hold. Restore the evidence, or build the dataset again and judge anew.
    STALE_RECORD = "stale-record";
}

/// Finds the native records that references name.
///
/// A run bundle is one resolver. Implement this to check datasets and assertions against evidence kept elsewhere.
pub trait Resolver: Sync {
    /// Who owns what `reference` names, and its digest; `None` if there is no such thing.
    ///
    /// For a pointer into a record, the target must exist, and the digest is that of the whole record.
    fn resolve(&self, reference: &NativeReference) -> Option<Resolution<'_>>;

    /// The record that `reference` names. It is asked for only to check the `workspace` of a claim.
    fn record(&self, reference: &NativeReference) -> Option<serde_json::Value>;
}

/// What a [`Resolver`] knows about a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolution<'a> {
    /// The run whose evidence holds the record.
    pub run_id: &'a str,
    /// The attempt whose evidence holds the record.
    pub attempt_id: &'a str,
    /// The digest of the record.
    pub digest: Digest,
}

impl<'a> Resolution<'a> {
    /// A record of the given run and attempt.
    pub fn new(run_id: &'a str, attempt_id: &'a str, digest: Digest) -> Self {
        Self { run_id, attempt_id, digest }
    }
}

/// Checks that every record and content that a dataset lists is in the evidence, its own and unchanged (R5 to R7).
///
/// Events refer only to what is listed (R9, R17), so this covers their references too (R12).
pub fn check_native_records(dataset: &NormalizedDataset, resolver: &dyn Resolver, findings: &mut Findings) {
    let mut audit = Audit::new(dataset, resolver);
    for (i, record) in dataset.native_records.iter().enumerate() {
        audit.check(&record.reference, &record.digest, format_args!("/nativeRecords/{i}"), findings);
    }
    for (i, content) in dataset.content_references.iter().enumerate() {
        audit.check(&content.reference, &content.digest, format_args!("/contentReferences/{i}"), findings);
    }
}

/// Resolves references of one dataset, and reports each foreign owner and each changed record once.
pub(super) struct Audit<'a> {
    dataset: &'a NormalizedDataset,
    resolver: &'a dyn Resolver,
    foreign: HashSet<(&'a str, &'a str)>,
    changed: HashSet<Digest>,
}

impl<'a> Audit<'a> {
    pub(super) fn new(dataset: &'a NormalizedDataset, resolver: &'a dyn Resolver) -> Self {
        Self { dataset, resolver, foreign: HashSet::default(), changed: HashSet::default() }
    }

    /// Whether `reference` resolves to the dataset's attempt and to the `listed` digest.
    pub(super) fn check(
        &mut self,
        reference: &NativeReference,
        listed: &str,
        pointer: Arguments,
        findings: &mut Findings,
    ) -> bool {
        let Some(Resolution { run_id, attempt_id, digest }) = self.resolver.resolve(reference) else {
            findings.error(UNRESOLVED_REFERENCE, pointer, format!("the evidence has no {}", place(reference)));
            return false;
        };
        if run_id != self.dataset.run_id || attempt_id != self.dataset.attempt_id {
            if self.foreign.insert((run_id, attempt_id)) {
                let (attempt, run) = (quoted(attempt_id), quoted(run_id));
                let message = format!("{} belongs to attempt {attempt} of run {run}", place(reference));
                findings.error(FOREIGN_RECORD, pointer, message);
            }
            return false;
        }
        let unchanged = digest == listed;
        if !unchanged && self.changed.insert(digest) {
            let message = format!("{} has digest {digest}, but the dataset lists {listed}", place(reference));
            findings.error(STALE_RECORD, pointer, message);
        }
        unchanged
    }
}
