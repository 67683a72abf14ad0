//! The checks after an imported run's last edit, as the first revision of the extractors counted them from events.
//!
//! This stays as it is, to check stored sets. New sets are counted in `steps::checks`.

use std::collections::BTreeMap;

use ebo_contracts::records::ebo::{EventFamily, ObservedValue, UniformEvent};
use jiff::Timestamp;

use super::measure::Measure;
use super::run::IndexedDataset;
use crate::transcript::attributes::Attributes;

const NO_EDIT: &str = "The log shows no successful file edit. Edits made through a shell are not seen.";
const UNORDERED: &str = "Edits and commands lie in different files of the log, and lack the times to order them.";
const NO_CHECK: &str = "No command after the last edit matches a pattern for tests, builds or linters.";
const NO_RESULT: &str = "The log does not show how the last check ended.";
const HIDDEN_STATUS: &str = "The last check was piped or joined with another command, which hides its exit status.";
const SHARED_FAILURE: &str = "The last check was followed by another command, and either may be the one that failed.";

pub(super) fn commands_after_last_edit<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    since_last_edit(run, |event| event.is_true("runsCommand"), |commands| Measure::count(commands.len(), commands))
}

pub(super) fn checks_after_last_edit<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    since_last_edit(run, is_check, |checks| Measure::count(checks.len(), checks))
}

pub(super) fn last_check_passed<'a>(run: &IndexedDataset<'a>) -> Measure<'a> {
    since_last_edit(run, is_check, |checks| {
        let Some(&check) = checks.last() else {
            return Measure::unavailable(NO_CHECK, []).unless(run.blocked(&["family:tool"], true));
        };
        let ends = |event: &&UniformEvent| {
            event.text("commandOutcome").is_some()
                && command_id(event) == command_id(check)
                && event.text("agentId") == check.text("agentId")
        };
        let Some(result) = run.family(EventFamily::Tool).filter(ends).last() else {
            return Measure::unavailable(NO_RESULT, [check]);
        };
        let passed = result.text("commandOutcome") == Some("passed");
        Measure::new(Ok(ObservedValue::Boolean(passed)), [check, result])
            .unless((!passed && check.is_true("checkFailureShared")).then_some(SHARED_FAILURE))
            .unless(check.is_true("checkStatusHidden").then_some(HIDDEN_STATUS))
    })
}

fn is_check(event: &UniformEvent) -> bool {
    event.text("checkKind").is_some()
}

/// A command that a script ran, or whose end a later call saw, has an id apart from the call's.
fn command_id(event: &UniformEvent) -> Option<&str> {
    event.identity(&["commandId", "toolUseId"])
}

/// Measures the `wanted` commands that follow the last edit, which joins the evidence.
fn since_last_edit<'a>(
    run: &IndexedDataset<'a>,
    wanted: fn(&UniformEvent) -> bool,
    measure: impl FnOnce(Vec<&'a UniformEvent>) -> Measure<'a>,
) -> Measure<'a> {
    if let Some(reason) = run.blocked(&["family:artifact"], false) {
        return Measure::unavailable(reason, []);
    }
    // An edit takes the place of its call: a command sent in the same reply runs after it, but is logged before its result.
    let edits: BTreeMap<&str, &UniformEvent> = run
        .family(EventFamily::Artifact)
        .filter(|event| event.is_true("mutation"))
        .map(|edit| (edit.relations.parent.known().unwrap_or(&edit.id), edit))
        .collect();
    if edits.is_empty() {
        return Measure::unavailable(NO_EDIT, []);
    }
    let edit_at = |event: &UniformEvent| edits.get(event.id.as_str()).copied();
    let steps: Vec<_> = run.dataset.events.iter().filter(|event| edit_at(event).is_some() || wanted(event)).collect();
    let Some(steps) = in_run_order(steps) else { return Measure::unavailable(UNORDERED, edits.values().copied()) };

    let commands = steps.rsplit(|event| edit_at(event).is_some()).next().unwrap_or_default();
    let mut measure = measure(commands.to_vec());
    measure.events.extend(steps.iter().rev().find_map(|event| edit_at(event)));
    measure
}

/// Within a file, lines give the order. Files are merged by time, taken as never going backwards within one.
fn in_run_order(events: Vec<&UniformEvent>) -> Option<Vec<&UniformEvent>> {
    let same_file = |left: &&UniformEvent, right: &&UniformEvent| {
        left.source.native_reference.artifact_id == right.source.native_reference.artifact_id
    };
    if events.chunk_by(same_file).count() <= 1 {
        return Some(events);
    }
    let mut timed = Vec::with_capacity(events.len());
    for file in events.chunk_by(same_file) {
        let mut latest = Timestamp::MIN;
        for &event in file {
            latest = latest.max(event.native_time.known()?.parse().ok()?);
            timed.push((latest, event));
        }
    }
    timed.sort_by_key(|(time, _)| *time);
    Some(timed.into_iter().map(|(_, event)| event).collect())
}
