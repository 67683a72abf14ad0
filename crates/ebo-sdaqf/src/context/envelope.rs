//! Reading any context envelope, and writing a new one.

use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::envelope::Envelope;
use ebo_contracts::{Record, Valid};
use ebo_host::walk::has_extension;
use ebo_host::{Error, Result, shown, store};
use serde::Serialize;

use crate::files::{envelope_type_and_id, seal};

/// A context record that has just been made, and is valid.
#[derive(Clone, Debug)]
pub struct Made<T> {
    record: Valid<T>,
    identity: Identity,
    text: String,
}

impl<T> Made<T> {
    /// The record.
    pub fn record(&self) -> &Valid<T> {
        &self.record
    }

    /// Its type and id.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Writes the record to a new file, whole or not at all.
    ///
    /// # Errors
    ///
    /// As [`check_output`], or if the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        check_output(path.as_ref())?;
        store::write_new(path.as_ref(), self.text.as_bytes())
    }
}

pub(super) fn made<T: Envelope + Record + Serialize>(content: T::Content) -> Result<Made<T>> {
    let envelope = T::of(content);
    let identity = Identity { artifact_type: T::TYPE.to_owned(), artifact_id: envelope.id().to_owned() };
    seal(&envelope).map(|(record, text)| Made { record, identity, text })
}

/// Says beforehand whether a record can be written to `path`.
///
/// # Errors
///
/// Refused unless it is a new name that ends in `.json`, in a folder that exists and is no link.
pub fn check_output(path: &Path) -> Result<()> {
    if !has_extension(path, &["json"]) {
        return Err(Error::refused(format!("the name of the output {} must end in .json", shown(path))));
    }
    if !store::folder_of(path).symlink_metadata().is_ok_and(|folder| folder.is_dir()) {
        return Err(Error::refused(format!("the folder of {} does not exist, or is a link", shown(path))));
    }
    store::refuse_existing(path)
}

/// What an envelope says that it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Identity {
    /// Such as `context-graph`.
    pub artifact_type: String,
    /// The id that its content gives.
    pub artifact_id: String,
}

/// Checks a context record of any type, by itself.
///
/// # Errors
///
/// Refused, with the findings, if the file holds no valid context record.
pub fn validate(path: impl AsRef<Path>) -> Result<Identity> {
    let path = path.as_ref();
    let (artifact_type, artifact_id) = envelope_type_and_id(path)?;
    if !artifact_type.starts_with("context-") {
        return Err(Error::refused(format!("{} is no context record; check it with `ebo validate`", shown(path))));
    }
    Ok(Identity { artifact_type, artifact_id })
}
