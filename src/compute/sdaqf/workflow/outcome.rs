//! How a plan ended, from its last state alone.

use super::standing::{NO_UI_EVIDENCE, blockers, has_passed};
use crate::compute::sdaqf::values::sorted;
use crate::records::sdaqf::*;

/// The next action names no more blockers.
const NAMED_BLOCKERS: usize = 8;

/// The gates that a profile needs.
pub fn gates_of(profile: CompletionProfile) -> &'static [GateName] {
    let count = match profile {
        CompletionProfile::PlanOnly => 1,
        CompletionProfile::ImplementationVerified => 2,
        CompletionProfile::IndependentReviewAccepted => 3,
        CompletionProfile::ReleaseCandidateReady => 4,
    };
    &GateName::ALL[..count]
}

/// The outcome of a plan with this last state. `earlier_plans` are those that it took over from.
pub fn outcome(plan: &IntegratedPlan, earlier_plans: &[String], last: &WorkflowState) -> WorkflowOutcomeContent {
    let state = last.content.clone();
    let is_ended = matches!(state.status, WorkStatus::Rejected | WorkStatus::Superseded);
    let blockers =
        if is_ended || !state.blockers.is_empty() { state.blockers.clone() } else { shortfalls(&plan.content, &state) };
    // These sentences enter the outcome's id.
    let (disposition, next_action) = match state.status {
        WorkStatus::Rejected => (
            OutcomeDisposition::Rejected,
            "Revise the rejected proposal and obtain any required fresh authority.".to_owned(),
        ),
        WorkStatus::Superseded => (
            OutcomeDisposition::Superseded,
            "Create a new candidate-bound Plan with exact predecessor references.".to_owned(),
        ),
        _ if blockers.is_empty() => (
            OutcomeDisposition::Completed,
            "Retain the verified artifacts; no action is executed automatically.".to_owned(),
        ),
        _ => {
            let codes: Vec<_> = blockers.iter().take(NAMED_BLOCKERS).map(|blocker| blocker.code.as_str()).collect();
            let action =
                format!("Resolve the exact blockers ({}) and revalidate without automatic retry.", codes.join(","));
            (OutcomeDisposition::Blocked, action)
        }
    };
    WorkflowOutcomeContent {
        plan_id: plan.artifact_id.clone(),
        lineage_plan_ids: sorted(earlier_plans.iter().chain([&plan.artifact_id])),
        terminal_state_id: last.artifact_id.clone(),
        candidate: state.candidate,
        sensitivity: state.sensitivity,
        disposition,
        claim_state: match disposition {
            OutcomeDisposition::Completed => OutcomeClaim::Verified,
            _ if blockers.is_empty() => OutcomeClaim::Unverified,
            _ => OutcomeClaim::KnownProblem,
        },
        completion_profile: plan.content.completion_profile,
        scheduler_state_id: state.scheduler_state_id,
        solver_verification_ids: state.solver_verification_ids,
        evidence_ids: state.evidence_ids,
        review_ids: state.review_ids,
        approval_ids: state.approval_ids,
        gates: state.gates,
        handoff_id: state.handoff_id,
        handoff_status: state.handoff_status,
        blockers,
        ambiguities: state.ambiguities,
        measurements: state.measurements,
        observation_artifacts: state.observation_artifacts,
        effect_ids: sorted(plan.content.protected_effects.iter().map(|effect| &effect.effect_id)),
        next_action,
        completed_at: state.recorded_at,
    }
}

/// What a state without blockers still lacks.
fn shortfalls(plan: &IntegratedPlanContent, state: &WorkflowStateContent) -> Vec<WorkflowBlocker> {
    let (scheduler, graph) = (state.scheduler_state_id.as_str(), state.scheduler_graph_id.as_str());
    let needs_work = plan.completion_profile != CompletionProfile::PlanOnly;
    let has_succeeded =
        |task: &WorkflowTask| (task.state, task.outcome) == (WorkStatus::Completed, TaskOutcome::Succeeded);
    let lacks_solution = state.solver_verification_ids.len() < plan.solver_requests.len();
    let lacks_review = plan.required_gate_ids.contains(&GateName::G3) && state.review_ids.is_empty();
    let conditions = [
        (plan.ui_required && !has_passed(&state.gates, GateName::G4), NO_UI_EVIDENCE, "G4"),
        (state.status != WorkStatus::Completed, "workflow-state-not-completed", scheduler),
        (needs_work && !state.tasks.iter().all(has_succeeded), "scheduler-not-completed", scheduler),
        (needs_work && lacks_solution, "solver-evidence-unavailable", graph),
        (needs_work && state.handoff_status.as_deref() != Some("completed"), "handoff-not-completed", graph),
        (lacks_review, "review-evidence-unavailable", graph),
    ];
    let unpassed = plan.required_gate_ids.iter().filter(|gate| !has_passed(&state.gates, **gate));
    let unpassed: Vec<_> =
        unpassed.map(|gate| (format!("{}-not-passed", gate.as_str().to_ascii_lowercase()), gate.as_str())).collect();
    let others = conditions.into_iter().filter(|(applies, ..)| *applies).map(|(_, code, reference)| (code, reference));
    blockers(unpassed.iter().map(|(code, gate)| (code.as_str(), *gate)).chain(others))
}
