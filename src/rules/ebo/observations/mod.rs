//! Rules of structural observations, the corpus index and imported logs.

mod import;
mod index;
mod observation;

pub use import::{import_attempt_id, import_id};
pub use index::is_safe_path;
pub use observation::STALE_OBSERVATIONS;

use crate::records::ebo::{CommandPatterns, CorpusIndexEntry, ImportManifest, ObservationSet, StructuralObservation};
use crate::rules::{Area, entry};

pub(crate) const AREA: Area = Area {
    rules: &[
        entry::<StructuralObservation>(),
        entry::<ObservationSet>(),
        entry::<CorpusIndexEntry>(),
        entry::<ImportManifest>(),
        entry::<CommandPatterns>(),
    ],
    codes: &[observation::CODES, index::CODES, import::CODES],
};
