//! Tells the folder of a bundle from any other, even if the bundle is damaged.

use std::fs::File;
use std::path::Path;

use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_contracts::json::{Document, Keep};
use ebo_host::store;
use ebo_host::store::Confined;
use ebo_host::walk::DirEntry;

use super::manifest::MAX_MANIFEST_BYTES;
use crate::Error;

const CAPTURED: &str = "run-manifest/";
pub(super) const IMPORTED: &str = "ebo.import-manifest/";

/// Whether a folder's `manifest.json` claims to be that of a run or an import, be it valid or not.
pub(crate) fn is_bundle(folder: &Path) -> bool {
    contract_family(folder).is_some()
}

/// Whether a search for logs or records takes this entry. What a bundle holds is its evidence, and neither.
pub(crate) fn is_outside_bundles(entry: &DirEntry) -> bool {
    !(entry.file_type().is_dir() && is_bundle(entry.path()))
}

/// Refuses an output that lies in any bundle at all.
pub(crate) fn refuse_inside_bundle(output: &Path) -> Result<(), Error> {
    let places = store::real_places(output)?;
    store::refuse_inside(output, places.iter().flat_map(|place| place.ancestors()).find(|folder| is_bundle(folder)))
}

/// The start of the contract's name. A damaged manifest is known by what is left of it.
pub(super) fn contract_family(folder: &Path) -> Option<&'static str> {
    let path = Some(folder.join(MANIFEST_FILE)).filter(|path| path.is_file())?;
    let Some(bytes) = File::open(path).ok().and_then(|file| Confined::read_open(file, MAX_MANIFEST_BYTES).ok()) else {
        return Some(CAPTURED);
    };
    if let Ok(document) = Document::salvage(&bytes, Keep::Last) {
        let contract = document.root().get("schemaVersion")?.as_str()?;
        return [CAPTURED, IMPORTED].into_iter().find(|family| contract.starts_with(family));
    }
    let marks = [(IMPORTED, IMPORTED), ("\"attemptId\"", IMPORTED), (CAPTURED, CAPTURED), ("\"bundleId\"", CAPTURED)];
    marks
        .into_iter()
        .find(|(mark, _)| memchr::memmem::find(&bytes, mark.as_bytes()).is_some())
        .map(|(_, family)| family)
}
