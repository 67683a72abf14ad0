//! How a record is held to the records and files that it names.

use std::collections::HashMap;

use super::codes::{BINDING_MISMATCH, BROKEN_FILE_REFERENCE};
use super::form::{MIB, Place};
use crate::json::Node;
use crate::json::sdaqf::sha256;
use crate::rules::{Chain, Findings, Member, Root, Subject, quoted};
use crate::schema::Record;

/// What is unchecked when references cannot be resolved.
const ROOT: &str = "root";
const MAX_RECORD_BYTES: usize = MIB;
const MAX_FILE_BYTES: usize = 64 * MIB;

/// Compares values of a record with those of another, which `other_name` names in the findings.
/// Each pair has the pointers of a value in the record and in the other.
pub(super) fn check_agreement(
    record: Node<'_>,
    other: Node<'_>,
    other_name: &str,
    pairs: &[(&str, &str)],
    findings: &mut Findings,
) {
    for (pointer, other_pointer) in pairs {
        if let (Some(stated), Some(actual)) = (record.at(pointer), other.at(other_pointer)) {
            check_same(stated, actual, pointer, other_name, findings);
        }
    }
}

/// Of an object, such as a candidate, the members that differ are reported.
fn check_same(stated: Node<'_>, actual: Node<'_>, pointer: &str, other_name: &str, findings: &mut Findings) {
    if stated == actual {
        return;
    }
    let shown = |value: Node<'_>| value.as_str().map_or_else(|| value.canonical(), quoted);
    if !stated.is_object() {
        let message = format!("this is {}, but the {other_name} has {}", shown(stated), shown(actual));
        findings.error(BINDING_MISMATCH, pointer, message);
    }
    for (name, stated, actual) in stated.members().filter_map(|(name, stated)| Some((name, stated, actual.get(name)?)))
    {
        check_same(stated, actual, &format!("{pointer}/{name}"), other_name, findings);
    }
}

/// A record that another pins by path and digest: the file under the root or, without a root, a companion.
pub(super) struct Referenced<'a, T> {
    file: Option<Member>,
    companion: Option<Subject<'a, T>>,
}

impl<'a, T: Record> Referenced<'a, T> {
    /// Follows the reference at `pointer`. `id` tells which of several envelopes among the companions is meant.
    pub fn follow(record: Node<'_>, pointer: &str, id: Option<&str>, chain: &mut Chain<'a>) -> Self {
        let has_id = |other: Subject<'_, T>| other.node().get("artifact_id").and_then(Node::as_str) == id;
        let Some((path, digest)) = record.at(pointer).and_then(pin) else {
            return Self { file: None, companion: None };
        };
        let Some(root) = chain.root() else {
            chain.unchecked(ROOT);
            return Self { file: None, companion: chain.optional_where(has_id) };
        };
        let file = match load::<T>(root, path, digest, chain) {
            Ok(file) => Some(file),
            Err(fault) => {
                chain.findings().error(BROKEN_FILE_REFERENCE, pointer, format!("{} {fault}", quoted(path)));
                None
            }
        };
        for companion in chain.all::<T>() {
            if file.as_ref().is_none_or(|file| file.digest() == companion.digest()) {
                chain.bind(companion);
            }
        }
        Self { file, companion: None }
    }

    /// The record, unless it is absent or has been reported as broken.
    pub fn get(&self) -> Option<Subject<'_, T>> {
        self.file.as_ref().and_then(Member::subject).or(self.companion)
    }
}

fn pin(reference: Node<'_>) -> Option<(&str, &str)> {
    Some((reference.get("path")?.as_str()?, reference.get("sha256")?.as_str()?))
}

fn read(root: &dyn Root, path: &str, limit: usize) -> Result<(String, Vec<u8>), String> {
    let bytes = root.read(path, limit as u64).map_err(|error| format!("cannot be read: {error}"))?;
    Ok((sha256(&bytes), bytes))
}

fn check_digest(actual: &str, pinned: &str) -> Result<(), String> {
    if actual == pinned { Ok(()) } else { Err(format!("has changed: its digest is now {actual}")) }
}

/// Takes a file through its schema and its own rules, or says what is wrong with it.
fn load<T: Record>(root: &dyn Root, path: &str, pinned: &str, chain: &Chain) -> Result<Member, String> {
    let (actual, bytes) = read(root, path, MAX_RECORD_BYTES)?;
    check_digest(&actual, pinned)?;
    chain.inspect::<T>(bytes).map_err(|finding| format!("is no valid record of {}: {finding}", T::CONTRACT))
}

/// Warns of each log, source or picture that is not as the record pins it. Such files are often not kept, and the
/// record holds without them. `followed` names the members whose references are to records.
pub(super) fn check_pinned_files(record: Node<'_>, followed: &[&str], chain: &mut Chain) {
    let mut digests = HashMap::new();
    let mut is_unchecked = false;
    for_each_pin(record, &Place::Root, followed, &mut |place, path, pinned| match chain.root() {
        Some(root) => {
            let actual =
                digests.entry(path).or_insert_with(|| read(root, path, MAX_FILE_BYTES).map(|(digest, _)| digest));
            if let Err(fault) = actual.clone().and_then(|actual| check_digest(&actual, pinned)) {
                chain.findings().warning(BROKEN_FILE_REFERENCE, place, format!("{} {fault}", quoted(path)));
            }
        }
        None => is_unchecked = true,
    });
    if is_unchecked {
        chain.unchecked(ROOT);
    }
}

fn for_each_pin<'a>(
    value: Node<'a>,
    place: &Place<'_>,
    followed: &[&str],
    visit: &mut dyn FnMut(&Place<'_>, &'a str, &'a str),
) {
    // The owner's private folder is not the root.
    let is_private = value.get("root_scope").and_then(Node::as_str) == Some("owner");
    if let Some((path, digest)) = pin(value).filter(|_| !is_private) {
        visit(place, path, digest);
    }
    for (index, item) in value.items().enumerate() {
        for_each_pin(item, &Place::Item(place, index), followed, visit);
    }
    for (name, member) in value.members().filter(|(name, _)| !followed.contains(name)) {
        for_each_pin(member, &Place::Member(place, name), followed, visit);
    }
}
