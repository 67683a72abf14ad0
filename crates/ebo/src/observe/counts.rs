//! Counts of requests, tool operations and compactions, and whether a validation follows the last mutation.

use std::collections::{HashMap, HashSet};

use ebo_contracts::records::ebo::{EventFamily, ObservedValue, UniformEvent};

use super::measure::Measure;
use super::run::{IndexedDataset, in_one_order};
use crate::transcript::attributes::{Attributes, Owner};
use crate::transcript::operations::Operation;

/// A request id counts once for each agent or session that uses it.
pub(super) fn model_requests<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    let mut requests: HashMap<&str, (HashSet<Owner>, usize)> = HashMap::new();
    let mut anonymous = 0;
    for event in run.family(EventFamily::ModelRequest) {
        let Some(id) = event.identity(&["requestId", "callId", "llmResponseId"]) else {
            anonymous += 1;
            continue;
        };
        let (owners, ownerless) = requests.entry(id).or_default();
        let owner = event.agent().or_else(|| event.own_session());
        owners.extend(owner);
        *ownerless += usize::from(owner.is_none());
    }
    let ambiguous = requests.values().filter(|(owners, _)| owners.len() > 1).map(|(_, ownerless)| ownerless).sum();
    // These reasons are upstream's, and part of a set's bytes.
    let faults: Vec<String> = [
        (anonymous, "a source-native request identity"),
        (ambiguous, "a native scope while the same request ID occurs in multiple scopes"),
    ]
    .into_iter()
    .filter(|(records, _): &(usize, _)| *records > 0)
    .map(|(records, what)| format!("{records} record(s) lack {what}"))
    .collect();
    let reason =
        (!faults.is_empty()).then(|| format!("Model-request count is unavailable because {}.", faults.join(" and ")));
    let count = requests.values().map(|(owners, _)| owners.len().max(1)).sum();
    Measure::count(count, run.family(EventFamily::ModelRequest)).unless(reason)
}

pub(super) fn tool_operations<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    Measure::count(run.tools.all.len(), tool_evidence(run)).unless(run.tools.incomplete())
}

pub(super) fn tool_records<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    distinct_records(tool_evidence(run))
}

pub(super) fn unidentified_tool_records<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    distinct_records(run.tools.strays.clone())
}

pub(super) fn tool_errors<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    let failed: Vec<_> = run.tools.all.iter().filter(|operation| operation.failed()).collect();
    let ambiguous =
        run.tools.strays.iter().any(|event| event.is_failure()).then_some(
            "Tool failure totals are unavailable because a failure record has ambiguous operation identity.",
        );
    Measure::count(failed.len(), failed.into_iter().flat_map(Operation::events))
        .unless(ambiguous)
        .unless(run.tools.incomplete())
}

pub(super) fn repeated_operations<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    let tools = &run.tools;
    let mut alike: HashMap<_, Vec<&Operation>> = HashMap::new();
    for operation in &tools.all {
        alike.entry(operation.name.zip(operation.input)).or_default().push(operation);
    }
    let measure = if tools.stray_starts().next().is_some() {
        let reason = "Identity-less tool starts make repeated-operation identity ambiguous.";
        Measure::unavailable(reason, tools.events().chain(tools.stray_starts()))
    } else if alike.contains_key(&None) {
        let reason =
            "Repetition requires an explicit tool identity and native-input digest for every logical operation.";
        Measure::unavailable(reason, tools.events())
    } else {
        let repeated = alike.values().filter(|group| group.len() > 1).flatten();
        Measure::count(tools.all.len() - alike.len(), repeated.flat_map(|operation| operation.events()))
    };
    measure.unless(tools.incomplete())
}

pub(super) fn compactions<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    let boundaries: Vec<_> = run.family(EventFamily::Context).filter(|event| event.is_compaction()).collect();
    Measure::count(boundaries.len(), boundaries)
}

pub(super) fn validation_after_last_mutation<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    let mut events: Vec<_> = run.family(EventFamily::Artifact).filter(|event| event.is_true("mutation")).collect();
    let mutated = !events.is_empty();
    events.extend(run.family(EventFamily::Validation));
    if !mutated {
        return Measure::unavailable("No normalized event explicitly identifies a mutation.", events);
    }
    let Some(ordered) = in_one_order(&events) else {
        let reason = "Mutation and validation ordering is unknown or spans unrelated native-order domains.";
        return Measure::unavailable(reason, events);
    };
    let last = |family| ordered.iter().filter(|(_, event)| event.family == family).map(|(order, _)| *order).max();
    Measure::new(Ok(ObservedValue::Boolean(last(EventFamily::Validation) > last(EventFamily::Artifact))), events)
}

fn tool_evidence<'a>(run: &IndexedDataset<'a>) -> Vec<&'a UniformEvent> {
    run.dataset.events.iter().filter(|event| event.family == EventFamily::Tool || event.is_unprojected()).collect()
}

fn distinct_records(events: Vec<&UniformEvent>) -> Measure<'_> {
    let records: HashSet<_> = events.iter().map(|event| event.source.native_reference.key()).collect();
    Measure::count(records.len(), events)
}
