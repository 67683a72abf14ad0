//! The account, for the user and the judge, of how much of a run was chosen.

use ebo_contracts::records::ebo::{CapabilityStatus, EventFamily, JudgeFrame, JudgeStratum};

use super::steps::{Kind, Step};
use crate::evidence::Evidence;
use crate::judge::text::head;

const MAX_NOTE: usize = 1024;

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
    let gaps: Vec<_> = evidence.gaps().iter().map(ToString::to_string).collect();
    let after_last_edit =
        steps.iter().rposition(Step::edits).and_then(|edit| steps.get(edit + 1..)).unwrap_or_default();
    let all_events = JudgeStratum::new("event", evidence.events().len() as u64, 0, events as u64);
    let strata = [
        noted(all_events, Some(&gaps.join("; "))),
        count("step", steps, |_| true),
        count("user-message", steps, |step| step.kind == Kind::Instruction),
        count("agent-message", steps, |step| step.kind == Kind::Statement),
        noted(count("call", steps, |step| step.kind == Kind::Call), shortfall(evidence, EventFamily::Tool)),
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

fn noted(mut stratum: JudgeStratum, note: Option<&str>) -> JudgeStratum {
    stratum.unavailable = note.filter(|note| !note.is_empty()).map(|note| head(note, MAX_NOTE).to_owned());
    stratum
}

/// Why the run cannot show all the events of a family.
fn shortfall(evidence: &Evidence, family: EventFamily) -> Option<&str> {
    let capability = evidence.dataset().capability_profile.family(family);
    let detail = capability.detail.as_deref().unwrap_or("The harness does not record them all.");
    (capability.status != CapabilityStatus::Available).then_some(detail)
}
