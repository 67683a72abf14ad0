//! The account, for the user and the judge, of how much of a run was chosen.

use ebo_contracts::records::ebo::{CapabilityStatus, JudgeFrame, JudgeStratum};

use super::steps::{Kind, Step};
use crate::evidence::Evidence;

/// `is_shown` says whether a step was chosen, and `events` how many events were.
pub(super) fn frame(
    evidence: &Evidence,
    rule: &str,
    steps: &[Step],
    is_shown: impl Fn(&Step) -> bool,
    events: usize,
) -> JudgeFrame {
    let method = format!(
        "Usage, progress and repeated records are dropped. The rest form steps: a message, or a call with its result. \
         Whole steps are taken while they fit the limits, in this order: the task; the final claim; {rule}. They are \
         shown in the order of the run. Every stratum but `event` counts steps."
    );
    let count = |name: &str, steps: &[Step], wanted: fn(&Step) -> bool| {
        let population = steps.iter().filter(|step| wanted(step));
        JudgeStratum::new(
            name,
            population.clone().count() as u64,
            0,
            population.filter(|step| is_shown(step)).count() as u64,
        )
    };
    let after_last_edit =
        steps.iter().rposition(Step::edits).and_then(|edit| steps.get(edit + 1..)).unwrap_or_default();
    let mut calls = count("call", steps, |step| step.kind == Kind::Call);
    calls.unavailable = why_calls_are_missing(evidence);
    let strata = [
        JudgeStratum::new("event", evidence.events().len() as u64, 0, events as u64),
        count("step", steps, |_| true),
        count("user-message", steps, |step| step.kind == Kind::Instruction),
        count("agent-message", steps, |step| step.kind == Kind::Statement),
        calls,
        count("failed-call", steps, |step| step.failed),
        count("edit", steps, |step| step.edits()),
        count("check", steps, |step| step.checks),
        count("call-after-last-edit", after_last_edit, |step| step.kind == Kind::Call),
        count("permission", steps, |step| step.kind == Kind::Permission),
        count("handover", steps, |step| step.hands_over),
    ];
    // A log that shows none of a kind may be unable to, so no zero is claimed.
    let is_known = |stratum: &JudgeStratum| stratum.population > 0 || stratum.unavailable.is_some();
    JudgeFrame::new(method, strata.into_iter().filter(is_known).collect())
}

/// Why the run cannot show all its calls, such as a damaged line or a subagent's missing log.
fn why_calls_are_missing(evidence: &Evidence) -> Option<String> {
    let tools = &evidence.dataset().capability_profile.families.tool;
    let detail = tools.detail.as_deref().unwrap_or("The harness does not record every call.");
    (tools.status != CapabilityStatus::Available).then(|| detail.to_owned())
}
