//! Agents' logs, which are JSON and lie among records, but are none.

use ebo_contracts::__private::Inspected;
use ebo_contracts::__private::schema::UNKNOWN_CONTRACT;
use ebo_contracts::json::{Document, Keep, Node};
use ebo_contracts::{Finding, Severity};

use super::lines::Piece;
use crate::logs::survey::is_of_log;

/// Titles and snapshots, which mark no format, can open a transcript.
const OPENING_LINES: usize = 50;

/// Whether JSON Lines that opens with this piece is a log. A record before the first line of a log says that it is none.
pub(super) fn opens_log(piece: &Piece) -> bool {
    let lines =
        piece.lines().take(OPENING_LINES).filter_map(|(_, line)| Document::salvage(line.ok()?, Keep::Last).ok());
    let is_tagged = |line: Node| line.get("schemaVersion").or(line.get("schema_version")).is_some();
    let mut telling = lines.filter(|line| is_of_log(line.root()) || is_tagged(line.root()));
    telling.next().is_some_and(|line| is_of_log(line.root()))
}

/// Whether a document is a whole log, as an ATIF trajectory is.
pub(super) fn is_log(document: &Inspected) -> bool {
    document.is_stranger() && is_of_log(document.root())
}

/// What is said of a log that was named, once for all its lines.
pub(super) fn refusal() -> Inspected {
    let message = "this is an agent's log, not a record; `ebo import LOG BUNDLE` makes a bundle of it";
    Inspected::unreadable(Finding::new(UNKNOWN_CONTRACT, Severity::Error, "", message))
}
