//! The scheduler's files that are no single record: a store, which stands for its state, and an export.

use std::path::Path;

use ebo_contracts::__private::{EditReport, Inspected, Reading};
use ebo_contracts::{Finding, Report, Severity};
use serde_json::value::RawValue;

use super::found::Place;
use crate::{Error, ErrorKind, Result};

ebo_contracts::__private::codes! {
    /// A scheduler's store does not replay: it is damaged or altered, or a snapshot or a result's file under the root
    /// has changed since it was adopted. The message says which. Restore that file; if only the tables that follow
    /// from the history are wrong, `ebo sdaqf agents recover` rebuilds them.
    BROKEN_STORE = "broken-store";
}

/// Whether the file would be read as a store.
pub(crate) fn is_named_as_store(path: &Path) -> bool {
    cfg!(feature = "scheduler") && path.extension().is_some_and(|found| found.eq_ignore_ascii_case("sqlite3"))
}

#[cfg(feature = "scheduler")]
pub(super) use crate::sdaqf::scheduler::is_store;

#[cfg(not(feature = "scheduler"))]
pub(super) fn is_store(_: &Path) -> bool {
    false
}

#[cfg(feature = "scheduler")]
fn replay(store: &Path, root: Option<&Path>) -> Result<Inspected> {
    crate::sdaqf::scheduler::check_store(store, root).map(Inspected::of)
}

#[cfg(not(feature = "scheduler"))]
fn replay(_: &Path, _: Option<&Path>) -> Result<Inspected> {
    Err(Error::cannot_run("this program was built without the scheduler"))
}

fn broken(why: &Error) -> Finding {
    Finding::new(BROKEN_STORE, Severity::Error, "", why.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The state that a store's history leads to. Its digest covers every event, so a seal does too.
pub(super) fn inspect_store(path: &Path) -> Result<Inspected> {
    match replay(path, None) {
        Err(why) if why.kind() == ErrorKind::Refused => Ok(Inspected::unreadable(broken(&why))),
        replayed => replayed,
    }
}

/// The report on a store, which holds its own companions. None for any other file.
pub(crate) fn store_report(place: &Place, state: &Inspected, root: Option<&Path>) -> Option<Report> {
    let mut report = (place.line.is_none() && is_named_as_store(&place.path)).then(|| state.report())?;
    match root {
        _ if !report.is_valid() => {}
        Some(_) => report.add(replay(&place.path, root).err().iter().map(broken).collect()),
        None => report.set_unchecked(vec!["root"]),
    }
    Some(report)
}

/// The records of an export, each with the line on which it starts. None if the document is no export, or is empty.
pub(super) fn exported(path: &Path, document: &Inspected, reading: &Reading<'_>) -> Option<Vec<(usize, Inspected)>> {
    #[derive(serde::Deserialize)]
    struct Export<'a> {
        #[serde(borrow)]
        items: Vec<&'a RawValue>,
    }
    let root = document.root();
    let has_members =
        root.len() == 4 && ["kind", "after_sequence", "limit"].iter().all(|name| root.get(name).is_some());
    if !(document.is_stranger() && has_members && root.at("/items/0/artifact_id").is_some()) {
        return None;
    }
    let text = ebo_contracts::__private::json::decode(ebo_host::read::read_bytes(path).ok()?.into()).ok()?;
    let (mut counted_to, mut line, mut last_line) = (0, 1, 0);
    let record = |item: &RawValue| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted_to, start)..start].matches('\n').count();
        // Records are told apart by their lines, even where the file has been squeezed onto one.
        last_line = line.max(last_line + 1);
        (last_line, Inspected::new(item.get().as_bytes(), &Reading { found_in_folder: false, ..*reading }))
    };
    Some(serde_json::from_str::<Export<'_>>(&text).ok()?.items.into_iter().map(record).collect())
}
