//! Structural observations: facts about a run that are counted from its steps or its events, with the records they rest on.
//!
//! A value that the evidence cannot establish is unavailable, with a reason. It is never zero. Nothing here touches
//! a file, a clock or a process.
//!
//! ```
//! use ebo::evidence::Evidence;
//! use ebo::records::ebo::ObservationValue;
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")).unwrap();
//! for observation in ebo::observe::observe(&Evidence::open("bundles/codex-run")?).observations {
//!     if let ObservationValue::Known(known) = observation.value {
//!         println!("{}: {:?}", observation.extractor.id, known.value);
//!     }
//! }
//! # Ok::<(), ebo::Error>(())
//! ```

mod checks;
mod counts;
mod extractors;
mod follow_up;
mod measure;
mod outcomes;
mod recompute;
mod resources;
mod run;
mod steps;

use ebo_contracts::Code;
use ebo_contracts::records::ebo::{NormalizedDataset, ObservationSet, ObservedNormalization, StructuralObservation};
use rayon::prelude::*;

use self::extractors::{FIRST_REVISION_CHECKS, STANDARD};
pub use self::recompute::recompute;
use self::run::IndexedDataset;
use crate::evidence::Evidence;
use crate::transcript::Overlaps;

/// The codes of a set that its evidence does not give.
pub(crate) const CODES: &[&[Code]] = &[recompute::CODES];

/// Every observation of a run: its outcomes, the 17 standard extractors, and for an imported log three on its checks.
pub fn observe(evidence: &Evidence) -> ObservationSet {
    match evidence.imported_run() {
        Some(imported) => set(evidence, steps::observe(evidence, imported, &imported.transcript)),
        None => from_events(evidence),
    }
}

/// As [`observe`], without what another bundle of the corpus counts: for sums over runs.
///
/// Where that leaves something out, the set is not the one that [`recompute`] expects of the bundle alone.
pub fn observe_once(evidence: &Evidence, overlaps: &Overlaps) -> ObservationSet {
    let inheritance = overlaps.inheritance(evidence);
    let Some(imported) = evidence.imported_run().filter(|_| !inheritance.is_empty()) else { return observe(evidence) };
    let mut own = imported.transcript.clone();
    inheritance.set_apart(&mut own);
    set(evidence, steps::observe(evidence, imported, &own))
}

/// Upstream's way, which was also the first revision's for imported logs.
fn from_events(evidence: &Evidence) -> ObservationSet {
    let run = IndexedDataset::new(evidence.dataset());
    let own = if evidence.manifest().imported().is_some() { FIRST_REVISION_CHECKS } else { &[] };
    set(evidence, STANDARD.par_iter().chain(own).map(|extractor| extractor.observe(&run)).collect())
}

fn set(evidence: &Evidence, counts: Vec<StructuralObservation>) -> ObservationSet {
    let (dataset, (mode, mut observations)) = (evidence.outline(), outcomes::outcomes(evidence));
    observations.extend(counts);
    let mut source = ObservedNormalization::new(evidence.digest(), dataset.adapter, evidence.coverage().clone());
    source.capability_profile = Some(dataset.capability_profile);
    ObservationSet::new(dataset.run_id, dataset.attempt_id, mode, source, observations)
}

/// The 17 standard extractors on a dataset that has no bundle. Nothing here checks the dataset.
pub fn extract(dataset: &NormalizedDataset) -> Vec<StructuralObservation> {
    let run = IndexedDataset::new(dataset);
    STANDARD.iter().map(|extractor| extractor.observe(&run)).collect()
}

/// The id of every extractor but the outcomes, in the order of a set.
pub(crate) fn extractor_ids() -> impl Iterator<Item = &'static str> {
    STANDARD.iter().chain(FIRST_REVISION_CHECKS).map(|extractor| extractor.label.id)
}
