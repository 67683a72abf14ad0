//! An observation agrees with itself and its set, and a set with the dataset that it names.

use std::collections::HashSet;

use crate::compute::ebo::coverage;
use crate::finding::counted;
use crate::records::ebo::{NormalizedDataset, ObservationSet, StructuralObservation};
use crate::rules::ebo::behavior::{DatasetIndex, check_coverage};
use crate::rules::{Chain, Findings, Rules, Subject, codes, quoted};

codes! {
    /// Two observations of a set have one id, so a judge request could not select either. Create the set again.
    DUPLICATE_OBSERVATION = "duplicate-observation";
    /// An observation, its denominator or the set's coverage report names another run, attempt or adapter than the
    /// record around it. A set holds the observations of one attempt.
    FOREIGN_OBSERVATION = "foreign-observation";
    /// `sourceRecordCount` is the number of an observation's citations, and the two differ.
    CITATION_COUNT_MISMATCH = "citation-count-mismatch";
    /// The set was derived from another dataset than the one given: another run, or this run before its evidence or
    /// its adapter changed. Create the set again with `ebo observations create`.
    STALE_OBSERVATIONS = "stale-observations";
    /// An observation rests on an event or a native record that its run does not have, or leaves out the record of
    /// one of its events. Create the set again.
    DANGLING_OBSERVATION = "dangling-observation";
}

impl Rules for StructuralObservation {
    fn alone(observation: Subject<Self>, findings: &mut Findings) {
        check_observation(&observation, "", findings);
    }
}

impl Rules for ObservationSet {
    fn alone(set: Subject<Self>, findings: &mut Findings) {
        let mut ids = HashSet::new();
        for (index, observation) in set.observations.iter().enumerate() {
            let at = format!("/observations/{index}");
            if !ids.insert(&observation.id) {
                let message = format!("an earlier observation has the id {}", quoted(&observation.id));
                findings.error(DUPLICATE_OBSERVATION, format_args!("{at}/id"), message);
            }
            check_owner(&set, [&observation.run_id, &observation.attempt_id], &at, findings);
            check_observation(observation, &at, findings);
        }
        let (normalization, at) = (&set.normalization, "/normalization/coverage");
        let report = &normalization.coverage;
        check_owner(&set, [&report.run_id, &report.attempt_id], at, findings);
        check_coverage(report, at, findings);
        if report.adapter != normalization.adapter {
            findings.error(FOREIGN_OBSERVATION, format_args!("{at}/adapter"), "this is not the adapter of the set");
        }
    }

    fn linked(set: Subject<Self>, chain: &mut Chain) {
        let named = &set.normalization.dataset_digest;
        let Some(dataset) = chain.companion_where::<NormalizedDataset>("dataset", |it| it.digest() == *named) else {
            return;
        };
        if dataset.digest() != *named {
            let message = format!("the dataset given has the digest {}", dataset.digest());
            return chain.findings().error(STALE_OBSERVATIONS, "/normalization/datasetDigest", message);
        }
        let normalization = &set.normalization;
        for (at, agrees) in [
            ("/normalization/coverage", normalization.coverage == coverage(&dataset)),
            (
                "/normalization/capabilityProfile",
                normalization.capability_profile.iter().all(|it| *it == dataset.capability_profile),
            ),
        ] {
            if !agrees {
                chain.findings().error(STALE_OBSERVATIONS, at, "this is not what the dataset gives");
            }
        }
        check_sources(&set, dataset, chain);
    }
}

fn check_observation(observation: &StructuralObservation, at: &str, findings: &mut Findings) {
    if observation.denominator.id != observation.attempt_id {
        let message = format!("the observation is of the attempt {}", quoted(&observation.attempt_id));
        findings.error(FOREIGN_OBSERVATION, format_args!("{at}/denominator/id"), message);
    }
    if observation.source_record_count != observation.citations.len() as u64 {
        let message = format!("the observation has {}", counted(observation.citations.len(), "citation"));
        findings.error(CITATION_COUNT_MISMATCH, format_args!("{at}/sourceRecordCount"), message);
    }
}

fn check_owner(set: &ObservationSet, [run, attempt]: [&String; 2], at: &str, findings: &mut Findings) {
    for (member, own, expected) in [("runId", run, &set.run_id), ("attemptId", attempt, &set.attempt_id)] {
        if own != expected {
            findings.error(
                FOREIGN_OBSERVATION,
                format_args!("{at}/{member}"),
                format!("the set has {}", quoted(expected)),
            );
        }
    }
}

/// Outcomes may cite records outside the dataset, so a citation without an event can be checked only by a resolver.
fn check_sources(set: &ObservationSet, dataset: Subject<NormalizedDataset>, chain: &mut Chain) {
    let events = dataset.cached(|| DatasetIndex::new(&dataset));
    let resolver = chain.resolver();
    for (index, observation) in set.observations.iter().enumerate() {
        let cited: HashSet<_> = observation.citations.iter().map(|citation| citation.key()).collect();
        for (position, id) in observation.source_event_ids.iter().enumerate() {
            let fault = match events.event(&dataset, id) {
                None => "is not in the dataset",
                Some(event) if !cited.contains(&event.source.native_reference.key()) => {
                    "has a record that is not cited"
                }
                Some(_) => continue,
            };
            let at = format!("/observations/{index}/sourceEventIds/{position}");
            chain.findings().error(DANGLING_OBSERVATION, at, format!("the event {} {fault}", quoted(id)));
        }
        let Some(resolver) = resolver else { continue };
        for (position, citation) in observation.citations.iter().enumerate() {
            if resolver.resolve(citation).is_none_or(|it| it.run_id != set.run_id || it.attempt_id != set.attempt_id) {
                let at = format!("/observations/{index}/citations/{position}");
                chain.findings().error(DANGLING_OBSERVATION, at, "the run has no such record");
            }
        }
    }
    if resolver.is_none() {
        chain.unchecked("bundle");
    }
}
