//! The judgments and reviews of a study, and the runs that they are about. Sampling and the report both start here.

mod asked;
mod located;
mod records;
mod runs;

use std::path::PathBuf;

pub(crate) use asked::{Asked, name_results};
use ebo_contracts::__private::Reading;
pub(crate) use records::Records;
pub(crate) use runs::{Run, Verdict};

use crate::evidence::{Corpus, Evidence};
use crate::inventory::{Inventory, without_evidence};
use crate::transcript::Overlaps;
use crate::{Error, Progress, Result};

/// The bundles and records under some paths.
pub(crate) struct StudyFiles {
    corpus: Corpus,
    overlaps: Overlaps,
    pub records: Records,
}

impl StudyFiles {
    /// Reads the paths as `verify` does. Only a path that is not there at all is an error.
    pub fn find(paths: &[PathBuf], progress: &dyn Progress) -> Result<Self> {
        for path in paths {
            path.metadata().map_err(|cause| Error::io("read", path, cause))?;
        }
        let (inventory, mut others) = Inventory::load(paths, Reading::default(), without_evidence);
        let corpus = inventory.corpus(paths)?;
        Inventory::note_left_out(&corpus, &mut others);
        let mut records = Records::of(inventory);
        records.note_unread(others, paths);
        Ok(Self { overlaps: Overlaps::find(corpus.current(), progress), corpus, records })
    }

    pub fn has_bundles(&self) -> bool {
        !self.corpus.current().is_empty()
    }

    /// Opens each run in parallel, grounds its assertions, and has `describe` keep what it needs of the evidence.
    ///
    /// With `only`, a run is opened if that accepts one of its assertions. Runs come in the order of their ids.
    pub fn open_runs<T: Send>(
        &mut self,
        only: Option<runs::Wanted<'_>>,
        progress: &dyn Progress,
        describe: impl Fn(&Evidence, &Overlaps) -> Result<T> + Sync,
    ) -> Vec<Run<T>> {
        let overlaps = &self.overlaps;
        runs::open(&self.corpus, overlaps, &mut self.records, only, progress, |evidence| describe(evidence, overlaps))
    }
}
