//! From a reference to its record, which is held in memory or read again from an imported log.

use std::sync::PoisonError;

use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::ebo::behavior::{Resolution, Resolver};
use ebo_contracts::records::ebo::NativeReference;

use super::natives::{Native, Place};
use super::{Evidence, NativeRecord, RecordKind, RecordShape};
use crate::Error;

impl Evidence {
    /// The record under exactly this reference. That of an imported log is read again, and checked against its digest.
    pub fn record(&self, reference: &NativeReference) -> Result<NativeRecord, Error> {
        let native = self.body.containing(reference).filter(|(_, pointer)| pointer.is_empty());
        let record = native.map(|(native, _)| self.fetch(native, reference)).transpose()?;
        record.flatten().ok_or_else(|| self.lacks(reference))
    }

    /// The record that a reference names or points into, with the pointer. `None` for a file that is not JSON.
    pub(crate) fn containing<'r>(
        &self,
        reference: &'r NativeReference,
    ) -> Result<Option<(NativeRecord, &'r str)>, Error> {
        let (native, pointer) = self.body.containing(reference).ok_or_else(|| self.lacks(reference))?;
        Ok(self.fetch_once(native, reference)?.map(|record| (record, pointer)))
    }

    pub(super) fn lacks(&self, reference: &NativeReference) -> Error {
        let (artifact, locator) = reference.key();
        self.capture.refuse(format!("{} has no record at {}", quoted(artifact), quoted(locator)))
    }

    /// As `fetch`, for one of many pointers into the same record.
    fn fetch_once(&self, native: Native, reference: &NativeReference) -> Result<Option<NativeRecord>, Error> {
        if !matches!(native.place, Place::Stored(_)) {
            return self.fetch(native, reference);
        }
        let last_read = || self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(record) = last_read().as_ref().filter(|last| *last.reference() == without_pointer(reference)) {
            return Ok(Some(record.clone()));
        }
        Ok(self.fetch(native, reference)?.inspect(|record| *last_read() = Some(record.clone())))
    }

    fn fetch(&self, native: Native, reference: &NativeReference) -> Result<Option<NativeRecord>, Error> {
        match (native.place, &self.rereader) {
            (Place::Held(record), _) => Ok(Some(record)),
            (Place::File, _) | (Place::Stored(_), None) => Ok(None),
            (Place::Stored(span), Some(rereader)) => {
                let reference = without_pointer(reference);
                let document = rereader.read(span, native.digest, &reference.record_locator)?;
                Ok(Some(NativeRecord::new(reference, RecordKind::Session, RecordShape::SessionLines, document)))
            }
        }
    }
}

/// The record of an imported log that a reference points into.
fn without_pointer(reference: &NativeReference) -> NativeReference {
    NativeReference::new(&reference.artifact_id, reference.record_locator.split('#').next().unwrap_or_default())
}

impl Resolver for Evidence {
    fn resolve(&self, reference: &NativeReference) -> Option<Resolution<'_>> {
        let (native, pointer) = self.body.containing(reference)?;
        let digest = native.digest;
        // A record is no proof that something inside it exists.
        let exists = pointer.is_empty() || self.fetch_once(native, reference).ok()??.document().at(pointer).is_some();
        exists.then(|| Resolution::new(self.run_id(), self.attempt_id(), digest))
    }

    fn record(&self, reference: &NativeReference) -> Option<serde_json::Value> {
        Some(Evidence::record(self, reference).ok()?.captured())
    }
}
