//! Where a plan stands: its gates, its blockers and its status.

use std::collections::{BTreeMap, BTreeSet};

use super::sources::Observed;
use crate::compute::sdaqf::scheduler::State;
use crate::compute::sdaqf::values::sorted;
use crate::records::sdaqf::*;

pub(super) const AMBIGUOUS_EFFECT: &str = "external-effect-ambiguous";
pub(super) const NO_UI_EVIDENCE: &str = "ui-evidence-unavailable";
/// A state lists no more blockers.
const MAX_BLOCKERS: usize = 256;

pub(super) struct Standing {
    pub status: WorkStatus,
    pub gates: Vec<GateStanding>,
    pub blockers: Vec<WorkflowBlocker>,
    pub ambiguities: Vec<String>,
}

/// One blocker for each code and reference or, if those are too many, one for each code.
pub(super) fn blockers<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<WorkflowBlocker> {
    let pairs: BTreeSet<_> = pairs.into_iter().collect();
    let is_short = pairs.len() < MAX_BLOCKERS;
    let mut grouped: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (code, reference) in pairs {
        grouped.entry((code, is_short.then_some(reference))).or_default().push(reference.to_owned());
    }
    grouped.into_iter().map(|((code, _), references)| WorkflowBlocker::new(code, references)).collect()
}

pub(super) fn has_passed(gates: &[GateStanding], gate: GateName) -> bool {
    gates.iter().any(|it| it.gate_id == gate && it.status == EvidenceStatus::Pass)
}

impl Standing {
    pub fn of(plan: &IntegratedPlanContent, state: &State, observed: &Observed) -> Self {
        let tasks = || state.tasks.iter().map(|task| &task.projection);
        let is_done = tasks().all(|task| task.state == WorkStatus::Completed);
        let is_ambiguous = tasks().any(|task| task.outcome == TaskOutcome::Unknown);
        let gates: Vec<_> = plan.required_gate_ids.iter().map(|name| gate(*name, plan, is_done, observed)).collect();

        let blocking = plan.decisions.iter().filter(|decision| decision.blocking);
        let mut pairs: Vec<_> = blocking.map(|it| (it.reason_code.as_str(), it.subject_id.as_str())).collect();
        pairs.extend(tasks().flat_map(|task| task.blockers.iter().map(|it| (it.code.as_str(), task.task_id.as_str()))));
        pairs.extend(observed.unusable.iter().map(|(task_id, _)| ("evidence-unusable", task_id.as_str())));
        pairs.extend(is_ambiguous.then_some((AMBIGUOUS_EFFECT, state.graph.artifact_id.as_str())));
        if is_done {
            pairs.extend(
                gates
                    .iter()
                    .flat_map(|gate| gate.blocker_codes.iter().map(|code| (code.as_str(), gate.gate_id.as_str()))),
            );
            pairs.extend((plan.ui_required && !has_passed(&gates, GateName::G4)).then_some((NO_UI_EVIDENCE, "G4")));
        }
        let blockers = blockers(pairs);

        let first_of = |states: &[WorkStatus]| states.iter().copied().find(|it| tasks().any(|task| task.state == *it));
        let is_plan_only = plan.completion_profile == CompletionProfile::PlanOnly;
        let status = match first_of(&[WorkStatus::Rejected, WorkStatus::Superseded, WorkStatus::Blocked]) {
            _ if is_plan_only || is_done => {
                if blockers.is_empty() {
                    WorkStatus::Completed
                } else {
                    WorkStatus::Blocked
                }
            }
            Some(status) => status,
            None => first_of(&[WorkStatus::Running, WorkStatus::Verification, WorkStatus::Ready])
                .unwrap_or(WorkStatus::Planned),
        };
        Self { status, gates, blockers, ambiguities: sorted(is_ambiguous.then_some(AMBIGUOUS_EFFECT)) }
    }
}

fn gate(name: GateName, plan: &IntegratedPlanContent, is_done: bool, observed: &Observed) -> GateStanding {
    let is_handed_off = observed.handoff.as_ref().is_some_and(|(_, status)| *status == WorkStatus::Completed);
    let evidence = match name {
        GateName::G1 => {
            let reasons = sorted(plan.decisions.iter().filter(|it| it.blocking).map(|it| it.reason_code.as_str()));
            let status = if reasons.is_empty() { EvidenceStatus::Pass } else { EvidenceStatus::Fail };
            return GateStanding::new(name, status, vec![plan.requirement_baseline_id.clone()], reasons);
        }
        GateName::G2 => (observed.passes_g2 && is_handed_off).then(|| observed.evidence_ids()),
        GateName::G3 => observed.passes_g3.then(|| sorted(&observed.review_ids)),
        GateName::G4 => observed.g4_id.clone().map(|id| vec![id]),
    };
    let codes = match evidence.filter(|_| is_done) {
        Some(evidence) => return GateStanding::new(name, EvidenceStatus::Pass, evidence, Vec::new()),
        None if name == GateName::G2 && is_done => sorted(["evidence-unavailable", "handoff-unavailable"]),
        None => vec![format!("{}-not-verified", name.as_str().to_ascii_lowercase())],
    };
    GateStanding::new(name, EvidenceStatus::NotVerified, Vec::new(), codes)
}
