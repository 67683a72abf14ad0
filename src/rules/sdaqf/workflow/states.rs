//! A plan's events, states and outcome.

use super::{LARGE, SMALL, bind_by_id, check_binding, check_copied, check_envelope, check_time, inconsistent};
use crate::compute::sdaqf::workflow::{gates_of, outcome};
use crate::records::sdaqf::*;
use crate::rules::difference::report_differences;
use crate::rules::sdaqf::codes::INCONSISTENT_WORKFLOW;
use crate::rules::sdaqf::lists::{check_ascending, check_unique};
use crate::rules::sdaqf::references::check_pinned_files;
use crate::rules::sdaqf::text::check_path_free;
use crate::rules::{Chain, Findings, Rules, Subject};

const MAX_CHAIN: usize = 4096;
const MAX_VALUE_CHARS: usize = 128;

/// What a state and an outcome both say of the work.
struct Summary<'a> {
    gates: &'a [GateStanding],
    blockers: &'a [WorkflowBlocker],
    measurements: &'a [Measurement],
    observations: &'a [RecordBinding],
    handoff: [&'a Option<String>; 2],
    is_completed: bool,
}

impl Summary<'_> {
    fn check(&self, findings: &mut Findings) {
        check_ascending(self.gates.iter().map(|gate| gate.gate_id), "/content/gates", "/gate_id", findings);
        check_ascending(self.blockers.iter().map(|it| (&it.code, &it.references)), "/content/blockers", "", findings);
        let observed = self.observations.iter().map(|binding| &binding.artifact_id);
        check_ascending(observed, "/content/observation_artifacts", "/artifact_id", findings);
        if self.handoff[0].is_some() != self.handoff[1].is_some() {
            inconsistent("handoff_status", "a handoff has both an id and a status", findings);
        }
        for (index, gate) in self.gates.iter().enumerate() {
            let has_passed = gate.status == EvidenceStatus::Pass;
            if has_passed != gate.blocker_codes.is_empty() || (has_passed && gate.evidence_ids.is_empty()) {
                let message = "a gate that has passed has evidence and no blocker, and any other has a blocker";
                inconsistent(format_args!("gates/{index}"), message, findings);
            } else if self.is_completed && !has_passed {
                inconsistent(
                    format_args!("gates/{index}/status"),
                    "the work is called completed all the same",
                    findings,
                );
            }
        }
        if self.is_completed && !self.blockers.is_empty() {
            inconsistent("blockers", "the work is called completed all the same", findings);
        }
        for (index, measurement) in self.measurements.iter().enumerate() {
            let (at, has_value) = (format!("measurements/{index}"), measurement.value != MeasuredValue::Null);
            if has_value != (measurement.status == MeasurementStatus::Observed)
                || (!has_value && measurement.unit.is_some())
            {
                inconsistent(&at, "an observed figure has a value, and any other has neither value nor unit", findings);
            } else if let MeasuredValue::String(text) = &measurement.value {
                check_path_free(text, format_args!("/content/{at}/value"), findings);
                if text.chars().count() > MAX_VALUE_CHARS {
                    inconsistent(format_args!("{at}/value"), "this is longer than 128 characters", findings);
                }
            }
        }
    }
}

fn bind_plan<'a>(
    record: crate::json::Node<'_>,
    plan_id: &str,
    chain: &mut Chain<'a>,
) -> Option<Subject<'a, IntegratedPlan>> {
    let plan = bind_by_id::<IntegratedPlan>(plan_id, chain)?;
    check_copied(record, plan.node(), "plan", &["candidate", "sensitivity"], chain.findings());
    Some(plan)
}

impl Rules for WorkflowEvent {
    fn alone(event: Subject<Self>, findings: &mut Findings) {
        check_envelope(event.document(), SMALL, findings);
        let content = &event.content;
        check_time(&content.recorded_at, "recorded_at", findings);
        check_path_free(&content.actor, "/content/actor", findings);
        if let Some(prior) = &content.prior_state {
            check_binding(prior, "workflow-state", content.prior_state_id.as_ref(), "prior_state", findings);
        }
    }

    fn linked(event: Subject<Self>, chain: &mut Chain) {
        let content = &event.content;
        bind_plan(event.node(), &content.plan_id, chain);
        if let Some(prior) = content.prior_state_id.as_ref().and_then(|id| bind_by_id::<WorkflowState>(id, chain)) {
            let before = &prior.content;
            let continues = (&content.plan_id, content.before_status) == (&before.plan_id, before.status)
                && content.scheduler_event_head_before == before.scheduler_event_head_sha256;
            if !continues {
                inconsistent("prior_state_id", "the event does not start where this state stands", chain.findings());
            }
        }
        check_pinned_files(event.node(), &[], chain);
    }
}

impl Rules for WorkflowState {
    fn alone(state: Subject<Self>, findings: &mut Findings) {
        check_envelope(state.document(), LARGE, findings);
        let content = &state.content;
        check_time(&content.recorded_at, "recorded_at", findings);
        check_ascending(content.tasks.iter().map(|task| &task.task_id), "/content/tasks", "/task_id", findings);
        let summary = Summary {
            gates: &content.gates,
            blockers: &content.blockers,
            measurements: &content.measurements,
            observations: &content.observation_artifacts,
            handoff: [&content.handoff_id, &content.handoff_status],
            is_completed: content.status == WorkStatus::Completed,
        };
        summary.check(findings);
        let events = &content.event_chain;
        check_unique(events.iter().map(|event| &event.artifact_id), "/content/event_chain", "/artifact_id", findings);
        for (index, event) in events.iter().enumerate() {
            check_binding(event, "workflow-event", None, &format!("event_chain/{index}"), findings);
        }
        if events.len() as u64 != content.transition_count || events.len() > MAX_CHAIN {
            inconsistent("transition_count", "this is the length of event_chain, and at most 4,096", findings);
        } else if events.last() != Some(&content.latest_event) {
            inconsistent("latest_event", "this is not the last of event_chain", findings);
        }
    }

    fn linked(state: Subject<Self>, chain: &mut Chain) {
        let content = &state.content;
        bind_plan(state.node(), &content.plan_id, chain);
        if let Some(latest) = bind_by_id::<WorkflowEvent>(&content.latest_event.artifact_id, chain) {
            let (event, before) = (&latest.content, content.event_chain.iter().rev().nth(1));
            let follows = (&event.plan_id, event.after_status) == (&content.plan_id, content.status)
                && (event.sequence, &event.recorded_at) == (content.transition_count, &content.recorded_at)
                && event.scheduler_event_head_after == content.scheduler_event_head_sha256
                && event.previous_event_id.as_ref() == before.map(|binding| &binding.artifact_id);
            if !follows {
                inconsistent("latest_event", "the state is not where this event ends", chain.findings());
            }
        }
        check_pinned_files(state.node(), &[], chain);
    }
}

impl Rules for WorkflowOutcome {
    fn alone(ended: Subject<Self>, findings: &mut Findings) {
        check_envelope(ended.document(), LARGE, findings);
        let (content, is_completed) = (&ended.content, ended.content.disposition == OutcomeDisposition::Completed);
        check_time(&content.completed_at, "completed_at", findings);
        check_path_free(&content.next_action, "/content/next_action", findings);
        let summary = Summary {
            gates: &content.gates,
            blockers: &content.blockers,
            measurements: &content.measurements,
            observations: &content.observation_artifacts,
            handoff: [&content.handoff_id, &content.handoff_status],
            is_completed,
        };
        summary.check(findings);
        if is_completed && !content.gates.iter().map(|gate| &gate.gate_id).eq(gates_of(content.completion_profile)) {
            inconsistent("gates", "these are not the gates of the profile", findings);
        }
        if !content.lineage_plan_ids.contains(&content.plan_id) {
            inconsistent("lineage_plan_ids", "the outcome's own plan is missing", findings);
        }
        if is_completed != (content.claim_state == OutcomeClaim::Verified) {
            inconsistent("claim_state", "an outcome is verified exactly when it is completed", findings);
        }
    }

    fn linked(ended: Subject<Self>, chain: &mut Chain) {
        let content = &ended.content;
        let plan = bind_plan(ended.node(), &content.plan_id, chain);
        match (plan, bind_by_id::<WorkflowState>(&content.terminal_state_id, chain)) {
            (Some(plan), Some(state)) if state.content.plan_id == plan.artifact_id => {
                let earlier =
                    if plan.content.predecessor_plan_id.is_some() { &content.lineage_plan_ids[..] } else { &[] };
                let (derived, basis) = (outcome(&plan, earlier, &state), "the plan and its last state");
                report_differences(INCONSISTENT_WORKFLOW, "/content", content, &derived, basis, chain.findings());
            }
            (_, Some(state)) => {
                check_copied(
                    ended.node(),
                    state.node(),
                    "state",
                    &["plan_id", "gates", "measurements"],
                    chain.findings(),
                );
                chain.unchecked("plan");
            }
            (_, None) => chain.unchecked("state"),
        }
        check_pinned_files(ended.node(), &[], chain);
    }
}
