//! [`Evidence`]: a bundle that has passed every check.

use std::io;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use ebo_contracts::__private::compute::ebo::coverage;
use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::ebo::behavior::DatasetIndex;
use ebo_contracts::Digest;
use ebo_contracts::records::ebo::{
    AssessmentMode, CoverageReport, ImportManifest, NativeReference, NormalizedDataset, QualificationStatus,
    UniformEvent, VerifierResult, VerifierStatus,
};
use ebo_host::store::Confined;

use super::body::Body;
use super::capture::Collector;
use super::dataset::{Fault, List};
use super::files::Checked;
use super::import::derived::{self, Derived};
use super::import::reread::Rereader;
use super::import::{ImportedRun, read_run, released};
use super::projection::Projected;
use super::{
    Adapter, Capture, Gap, Manifest, NativeRecord, Projection, RecordShape, dataset, harness, manifest, qualify,
};
use crate::Error;
use crate::logs::reading::Depth;

/// A run whose files are intact, whose structure is qualified, and whose every record is mapped or kept as unmapped.
///
/// It is checked once, when it is opened, and reading it never changes the bundle.
pub struct Evidence {
    pub(super) capture: Capture,
    results: Vec<(String, VerifierResult)>,
    gaps: Vec<Gap>,
    pub(super) body: Body,
    digest: Digest,
    coverage: CoverageReport,
    pub(super) rereader: Option<Rereader>,
    /// The record of a log that was read last: one long line can give thousands of events.
    pub(super) last_read: Mutex<Option<NativeRecord>>,
}

impl Evidence {
    /// Opens the captured or imported bundle in the folder `root`.
    ///
    /// # Errors
    ///
    /// If it is no bundle, a file is missing or altered, the run is unqualified, or no adapter reads it.
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(root.as_ref(), None)
    }

    /// The same with an adapter of your own, which is asked about a captured run before the built-in ones.
    pub fn open_with(root: impl AsRef<Path>, adapter: &dyn Adapter) -> Result<Self, Error> {
        Self::load(root.as_ref(), Some(adapter))
    }

    fn load(root: &Path, own: Option<&dyn Adapter>) -> Result<Self, Error> {
        let folder = manifest::open_folder(root)?;
        let manifest_bytes = manifest::read_bytes(&folder)?;
        let manifest = Manifest::parse(&folder, &manifest_bytes)?;
        if let Some(imported) =
            manifest.imported().filter(|it| it.adapter_version.as_deref().is_some_and(|it| it != released::VERSION))
        {
            return Self::derive(root, imported, manifest.clone());
        }
        let adapter = adapter_for(root, &manifest, own)?;
        let version = adapter.version(&manifest).map_err(|why| why.context(root.display()))?;

        let (mut checked, mut records) = (Checked::default(), Vec::new());
        if let Some(run) = manifest.captured() {
            let mut collector = Collector::new(root, adapter.shape());
            let mut unparsed = None;
            checked = Checked::read(&folder, run, |position, file, bytes| {
                if unparsed.is_none() {
                    unparsed = collector.add_file(position, file, bytes).err();
                }
            });
            checked.require_intact(root, &manifest_bytes)?;
            records = unparsed.map_or_else(|| collector.finish(run), Err)?;
        }
        let capture = Capture::new(root, manifest, adapter.shape(), records);
        let gaps = match capture.manifest() {
            Manifest::Captured(_) => qualify::qualify(&capture, checked.report.as_ref(), &checked.results)?,
            Manifest::Imported(_) => Vec::new(),
        };

        let mut projection = Projection::new(&capture, gaps);
        let profile = adapter.normalize(&capture, &mut projection)?;
        let Projected { dataset, natives, gaps } = projection.finish(&capture, profile, version)?;
        let (digest, coverage) = (dataset::check(&dataset, &capture)?, coverage(&dataset));
        let mut run =
            capture.manifest().imported().map(|_| read_run(root, capture.manifest(), Depth::Evidence)).transpose()?;
        run.iter_mut().for_each(|run| released::link_steps(run, &dataset.events));
        let rereader =
            capture.manifest().imported().zip(run.as_ref()).map(|(it, run)| Rereader::new(folder, it, run.format.keep));
        let body = Body::Whole { index: DatasetIndex::new(&dataset), dataset: Arc::new(dataset), natives, run };
        Ok(Self {
            capture,
            results: checked.results,
            gaps,
            body,
            digest,
            coverage,
            rereader,
            last_read: Mutex::default(),
        })
    }

    /// An imported log whose events follow from its steps.
    fn derive(root: &Path, imported: &ImportManifest, manifest: Manifest) -> Result<Self, Error> {
        let capture = Capture::new(root, manifest, RecordShape::SessionLines, Vec::new());
        if let Some(version) = imported.adapter_version.as_ref().filter(|version| *version != derived::VERSION) {
            return Err(capture.refuse(format_args!("it needs version {version} of the adapter; use a newer ebo")));
        }
        let derived = Derived::new(read_run(root, capture.manifest(), Depth::Evidence)?, imported);
        let (digest, coverage) =
            (dataset::digest(&derived).map_err(|fault| capture.refuse(fault))?, derived.coverage());
        let gaps = derived.run.transcript.gaps.iter().map(Gap::incomplete).collect();
        let rereader = Some(Rereader::new(Confined::new(root)?, imported, derived.run.format.keep));
        let body = Body::Derived { derived, whole: OnceLock::new() };
        Ok(Self { capture, results: Vec::new(), gaps, body, digest, coverage, rereader, last_read: Mutex::default() })
    }

    /// The bundle's folder, as it was given.
    pub fn root(&self) -> &Path {
        self.capture.root()
    }

    /// What the bundle says of itself: its task, model, harness and end.
    pub fn manifest(&self) -> &Manifest {
        self.capture.manifest()
    }

    /// The run's id.
    pub fn run_id(&self) -> &str {
        self.manifest().run_id()
    }

    /// The attempt's id.
    pub fn attempt_id(&self) -> &str {
        self.manifest().attempt_id()
    }

    /// `qualified`, or `qualified-with-gaps` if there are [`gaps`](Self::gaps). An unqualified bundle does not open.
    pub fn qualification(&self) -> QualificationStatus {
        if self.gaps.is_empty() { QualificationStatus::Qualified } else { QualificationStatus::QualifiedWithGaps }
    }

    /// What the bundle lacks, or what could not be checked.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// The normalized dataset. That of an imported log is built now, and takes about 2 kB for each event.
    pub fn dataset(&self) -> &NormalizedDataset {
        self.body.dataset()
    }

    /// As [`dataset`](Self::dataset), to be kept without a copy.
    pub fn shared_dataset(&self) -> Arc<NormalizedDataset> {
        self.body.dataset().clone()
    }

    /// A dataset that has at least those of `ids` that are events: enough to look those up, and nothing else.
    pub(crate) fn dataset_with<'i>(&self, ids: impl Iterator<Item = &'i str>) -> Arc<NormalizedDataset> {
        self.body.with_events(ids)
    }

    /// The dataset with empty lists: its ids, its adapter and what that can show.
    pub(crate) fn outline(&self) -> NormalizedDataset {
        self.body.lists().outline()
    }

    /// How many events there are.
    pub fn event_count(&self) -> usize {
        self.body.lists().length(List::Events)
    }

    /// The dataset's digest, to which assertions and observations are bound.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// Writes the dataset's canonical form, whose SHA-256 is the digest, a piece at a time.
    pub fn write_dataset(&self, out: &mut impl Write) -> io::Result<()> {
        dataset::write(self.body.lists(), out).map_err(|fault| match fault {
            Fault::Io(cause) => cause,
            fault => io::Error::other(fault),
        })
    }

    /// How many records of each type were mapped, and what the adapter can show.
    pub fn coverage(&self) -> &CoverageReport {
        &self.coverage
    }

    /// The events, in the dataset's order. This builds the [`dataset`](Self::dataset).
    pub fn events(&self) -> &[UniformEvent] {
        &self.dataset().events
    }

    /// The event with this id.
    pub fn event(&self, id: &str) -> Option<&UniformEvent> {
        self.body.event(id)
    }

    /// Where in [`events`](Self::events) the event with this id is.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.body.position(id)
    }

    /// The newest reading of an imported log.
    pub(crate) fn imported_run(&self) -> Option<&ImportedRun> {
        self.body.imported_run()
    }

    /// Every record of a captured run, in the dataset or not: telemetry, verifier and terminal too. None of an import.
    pub fn outcome_records(&self) -> &[NativeRecord] {
        self.capture.outcome_records()
    }

    /// What the verifier said of the final workspace. `None` without one: completion never stands in for success.
    pub fn verifier_outcome(&self) -> Result<Option<VerifierStatus>, Error> {
        let verified = self.manifest().captured().filter(|run| run.mode() == AssessmentMode::Verified);
        let Some(last) = verified.and_then(|run| run.terminal.workspace_artifact_id.as_ref()) else { return Ok(None) };
        let results = self.results.iter().map(|(_, result)| result);
        let mut verdicts =
            results.filter(|result| result.workspace.as_ref().is_some_and(|seen| seen.artifact_id == *last));
        let first = verdicts.next().map(|result| result.status);
        if verdicts.any(|result| Some(result.status) != first) {
            return Err(self.capture.refuse("the verifier results for the final workspace disagree"));
        }
        Ok(first)
    }

    /// `path:line` of a record, for messages.
    pub(crate) fn place(&self, reference: &NativeReference) -> String {
        self.capture.place(reference)
    }
}

impl std::fmt::Debug for Evidence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evidence").field("root", &self.root()).field("digest", &self.digest).finish_non_exhaustive()
    }
}

fn adapter_for<'a>(root: &Path, manifest: &Manifest, own: Option<&'a dyn Adapter>) -> Result<&'a dyn Adapter, Error> {
    // The importer comes first, since it alone checks the files of an import.
    let importer: &dyn Adapter = &released::Importer;
    let mut adapters = [importer].into_iter().chain(own).chain(harness::BUILT_IN.iter().copied());
    adapters.find(|adapter| adapter.reads(manifest)).ok_or_else(|| {
        let (root, harness) = (root.display(), quoted(manifest.harness_id()));
        Error::refused(format!("{root}: the harness {harness} is not supported, and `run.runtime` names no Agent SDK"))
    })
}
