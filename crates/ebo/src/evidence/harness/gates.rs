//! The words in which adapters state their gates.

use std::fmt::Display;

use ebo_contracts::json::Node;

use super::native::text;
use crate::Result;
use crate::evidence::{Capture, NativeRecord};

impl Capture {
    /// Refuses the bundle, saying `otherwise`, unless `holds`.
    pub(super) fn require(&self, holds: bool, otherwise: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.refuse(otherwise)) }
    }

    /// Refuses the bundle at a record, saying `otherwise`, unless `holds`.
    pub(super) fn require_at(&self, record: &NativeRecord, holds: bool, otherwise: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.refuse_at(record, otherwise)) }
    }

    /// Requires an envelope of the given version, whose `sequence` is its line.
    pub(super) fn require_envelope(&self, record: &NativeRecord, version: &str) -> Result<()> {
        self.member(record, "schemaVersion", version, |it| it.as_str().filter(|it| *it == version))?;
        self.require_sequence(record)
    }

    /// A member that a record must have, as `read` takes it; `what` says what `read` accepts.
    pub(super) fn member<'r, T>(
        &self,
        record: &'r NativeRecord,
        name: &str,
        what: &str,
        read: impl FnOnce(Node<'r>) -> Option<T>,
    ) -> Result<T> {
        let value = record.document().get(name).and_then(read);
        value.ok_or_else(|| self.refuse_at(record, format_args!("`{name}` must be {what}")))
    }

    /// As [`member`](Self::member), for one that may be absent.
    pub(super) fn optional_member<'r, T>(
        &self,
        record: &'r NativeRecord,
        name: &str,
        what: &str,
        read: impl FnOnce(Node<'r>) -> Option<T>,
    ) -> Result<Option<T>> {
        record.document().get(name).map(|_| self.member(record, name, what, read)).transpose()
    }

    /// A member that must be a string that is not blank.
    pub(super) fn text<'r>(&self, record: &'r NativeRecord, name: &str) -> Result<&'r str> {
        self.member(record, name, "a string that is not blank", |it| text(Some(it)))
    }

    /// As [`text`](Self::text), for one that may be absent.
    pub(super) fn optional_text<'r>(&self, record: &'r NativeRecord, name: &str) -> Result<Option<&'r str>> {
        record.document().get(name).map(|_| self.text(record, name)).transpose()
    }

    /// The one record of a kind that a session has exactly one of.
    pub(super) fn only<'r>(
        &self,
        kind: &str,
        mut found: impl Iterator<Item = &'r NativeRecord>,
    ) -> Result<&'r NativeRecord> {
        match (found.next(), found.next()) {
            (Some(record), None) => Ok(record),
            (_, Some(second)) => Err(self.refuse_at(second, format_args!("this is a second {kind} record"))),
            (None, None) => Err(self.refuse(format_args!("the session has no {kind} record"))),
        }
    }

    /// The session that the manifest says the run had.
    pub(super) fn own_session(&self) -> Result<&str> {
        let session = self.manifest().session_id().filter(|id| !id.trim().is_empty());
        session.ok_or_else(|| self.refuse("the manifest has no run.native.sessionId"))
    }
}
