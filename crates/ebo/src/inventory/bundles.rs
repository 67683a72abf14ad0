//! Which records stand for a folder of files.

use std::path::Path;

use ebo_contracts::__private::Inspected;
use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_contracts::records::ebo::{ExportManifest, ImportManifest, RunManifest};

use super::found::Place;

/// The folder of the bundle that this record is the manifest of. A manifest under another name has none.
pub(crate) fn root_of<'a>(place: &'a Place, record: &Inspected) -> Option<&'a Path> {
    let folder = place
        .path
        .parent()
        .filter(|_| place.line.is_none() && lists_files(record) && place.path.ends_with(MANIFEST_FILE))?;
    Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

pub(crate) fn is_manifest(record: &Inspected) -> bool {
    record.get::<RunManifest>().is_some() || record.get::<ImportManifest>().is_some()
}

pub(crate) fn lists_files(record: &Inspected) -> bool {
    is_manifest(record) || record.get::<ExportManifest>().is_some_and(|export| export.artifacts.is_some())
}
