//! A record with its place.

use std::path::Path;

use ebo_contracts::Valid;
use ebo_contracts::records::ebo::LeftOutFile;

use crate::inventory::Place;

/// The ids of a run and its attempt.
pub(crate) type Attempt = (String, String);

/// A record, and where it was read.
pub(crate) struct Located<T> {
    pub place: Place,
    pub record: Valid<T>,
}

impl<T> Located<T> {
    /// The file, and in JSON Lines the line.
    pub fn path(&self) -> String {
        path_of(&self.place)
    }

    pub fn left_out(&self, reason: impl ToString) -> LeftOutFile {
        LeftOutFile::new(self.path(), reason.to_string())
    }
}

pub(super) fn path_of(place: &Place) -> String {
    let line = place.line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("{}{line}", place.path.to_string_lossy())
}

pub(crate) fn left_out(path: &Path, reason: impl ToString) -> LeftOutFile {
    LeftOutFile::new(path.to_string_lossy(), reason.to_string())
}
