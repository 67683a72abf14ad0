//! One step of a plan: its event, the state after it, and for the last step the outcome.

use serde_json::json;

use super::epochs::{Position, Reservation, request_key};
use super::measurements::Run;
use super::outcome::outcome;
use super::sources::{Observed, Sources, binding};
use super::standing::Standing;
use crate::compute::sdaqf::scheduler::{Envelope, History};
use crate::compute::sdaqf::values::sorted;
use crate::records::sdaqf::*;

/// What a step does.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    /// It notes a tick that began at this position. If that is where the scheduler is, it only takes the store over.
    Tick(&'a Position),
    /// It derives the state again, without a tick.
    Recover,
    /// It closes the plan.
    Close,
    /// It closes the plan in favour of this intent.
    Supersede(&'a RecordBinding),
    /// It starts a simulated plan at its end, with the one blocker that the play has shown.
    Conclude(&'a WorkflowBlocker),
}

/// The paths of a step's files, from the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outputs {
    /// The event's.
    pub event: String,
    /// The state's.
    pub state: String,
    /// The outcome's, for a step that closes the plan.
    pub outcome: Option<String>,
}

/// The records of one step.
#[derive(Clone, Debug)]
pub struct Step {
    /// What happened.
    pub event: WorkflowEvent,
    /// Where the plan stands after it.
    pub state: WorkflowState,
    /// How the plan ended, if it has.
    pub outcome: Option<WorkflowOutcome>,
    /// Where they lie.
    pub outputs: Outputs,
    /// What the step's tick let out.
    pub sent: Sent,
    causes: Vec<WorkflowCause>,
}

/// The ids of what a tick let out, each list sorted.
#[derive(Clone, Debug, Default)]
pub struct Sent {
    /// The messages to hosts.
    pub message_ids: Vec<String>,
    /// The protected effects that those start.
    pub effect_ids: Vec<String>,
    /// The approvals that were consumed for them.
    pub approval_ids: Vec<String>,
    task_ids: Vec<String>,
}

impl Sent {
    fn after(plan: &IntegratedPlanContent, history: &History, sequence: u64) -> Self {
        let entries = || history.entries().iter().skip(usize::try_from(sequence).unwrap_or(usize::MAX));
        let messages = entries().filter_map(|entry| entry.message.as_ref());
        let messages: Vec<_> =
            messages.filter(|it| it.content.direction == MessageDirection::SchedulerToHost).collect();
        let started = messages.iter().map(|it| &it.content).filter(|it| it.message_type != MessageType::CancelRequest);
        let started = sorted(started.filter_map(|message| message.task_id.as_ref()));
        let effects = plan.protected_effects.iter().filter(|effect| started.contains(&effect.task_id));
        let consumed =
            entries().map(|entry| &entry.event.content).filter(|it| it.cause == EventCause::ApprovalConsumed);
        Self {
            message_ids: sorted(messages.iter().map(|message| &message.artifact_id)),
            effect_ids: sorted(effects.map(|effect| &effect.effect_id)),
            approval_ids: sorted(consumed.filter_map(|event| event.approval_id.as_ref())),
            task_ids: sorted(messages.iter().filter_map(|message| message.content.task_id.as_ref())),
        }
    }
}

impl Step {
    /// What a store must promise before the step's files are written.
    pub fn reservation(&self, producer: Producer) -> Reservation {
        let (event, outputs) = (&self.event.content, self.outputs.clone());
        let mut files = vec![
            (PublishedKind::WorkflowEvent, self.event.artifact_id.clone(), outputs.event),
            (PublishedKind::WorkflowState, self.state.artifact_id.clone(), outputs.state),
        ];
        let outcome = self.outcome.as_ref().zip(outputs.outcome);
        files
            .extend(outcome.map(|(outcome, path)| (PublishedKind::WorkflowOutcome, outcome.artifact_id.clone(), path)));
        Reservation {
            plan_id: event.plan_id.clone(),
            key: event.idempotency_key.clone(),
            producer,
            source_state_id: event.prior_state_id.clone(),
            files,
            predecessor: None,
            time: event.recorded_at.clone(),
        }
    }
}

/// A plan at one point of the scheduler's history.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The plan.
    pub plan: &'a IntegratedPlan,
    /// What it was derived from.
    pub sources: &'a Sources,
    /// The scheduler's history up to that point.
    pub history: &'a History,
    /// What the tasks had delivered by then.
    pub observed: &'a Observed,
    /// The plan's last step, if it has one.
    pub prior: Option<&'a Step>,
}

impl Subject<'_> {
    /// The blockers that a state would have now.
    pub fn blockers(self) -> Vec<WorkflowBlocker> {
        Standing::of(&self.plan.content, self.history.state(), self.observed).blockers
    }

    /// The next step. One that closes the plan needs a prior step at the same position, and the outcome's path.
    pub fn step(self, action: Action<'_>, outputs: Outputs, time: &str) -> Step {
        let (plan, position) = (&self.plan.content, Position::of(self.history));
        let closed = self.prior.filter(|_| matches!(action, Action::Close | Action::Supersede(_)));
        let mut standing = match closed.map(|prior| prior.state.content.clone()) {
            Some(it) => {
                Standing { status: it.status, gates: it.gates, blockers: it.blockers, ambiguities: it.ambiguities }
            }
            None => Standing::of(plan, self.history.state(), self.observed),
        };
        match action {
            Action::Supersede(successor) => {
                standing.status = WorkStatus::Superseded;
                standing
                    .blockers
                    .push(WorkflowBlocker::new("predecessor-superseded", vec![successor.artifact_id.clone()]));
                standing.blockers.sort_by(|a, b| (&a.code, &a.references).cmp(&(&b.code, &b.references)));
            }
            Action::Conclude(blocker) => {
                (standing.status, standing.blockers) = (WorkStatus::Blocked, vec![blocker.clone()])
            }
            Action::Tick(_) | Action::Recover | Action::Close => {}
        }
        let sent = if let Action::Tick(found) = action {
            Sent::after(plan, self.history, found.sequence)
        } else {
            Sent::default()
        };
        let event = WorkflowEvent::of(self.event(action, &standing, &position, &sent, time));

        let latest = binding(WorkflowEvent::TYPE, &event.artifact_id, &outputs.event, &event);
        let (mut chain, mut causes) =
            self.prior.map(|it| (it.state.content.event_chain.clone(), it.causes.clone())).unwrap_or_default();
        chain.push(latest.clone());
        causes.push(event.content.cause);
        let mut state = match closed {
            Some(prior) => WorkflowStateContent {
                status: standing.status,
                blockers: standing.blockers,
                ..prior.state.content.clone()
            },
            None => self.state(standing, position, (&chain, &latest), &causes),
        };
        if let Action::Supersede(successor) = action {
            state.observation_artifacts.push(successor.clone());
        }
        state.observation_artifacts.sort_by(|one, other| one.artifact_id.cmp(&other.artifact_id));
        (state.transition_count, state.event_chain, state.latest_event) = (chain.len() as u64, chain, latest);
        time.clone_into(&mut state.recorded_at);
        let state = WorkflowState::of(state);
        let earlier_plans = self.sources.predecessor.as_ref().map_or(&[][..], |it| &it.content.lineage_plan_ids);
        let outcome = closed.map(|_| WorkflowOutcome::of(outcome(self.plan, earlier_plans, &state)));
        Step { event, state, outcome, outputs, sent, causes }
    }

    fn cause_of_tick(self, standing: &Standing, sent: &Sent) -> WorkflowCause {
        let mut blockers = self.history.state().tasks.iter().flat_map(|task| &task.projection.blockers);
        if !standing.ambiguities.is_empty() {
            WorkflowCause::AmbiguityRecorded
        } else if blockers.any(|blocker| blocker.code.starts_with("approval-")) {
            WorkflowCause::ApprovalBlocked
        } else if !sent.effect_ids.is_empty() && !sent.approval_ids.is_empty() {
            WorkflowCause::ApprovalRevalidated
        } else if self.prior.is_none() {
            WorkflowCause::RuntimeStarted
        } else {
            WorkflowCause::SchedulerAdvanced
        }
    }

    fn event(
        self,
        action: Action<'_>,
        standing: &Standing,
        now: &Position,
        sent: &Sent,
        time: &str,
    ) -> WorkflowEventContent {
        let (plan_id, before) = (&self.plan.artifact_id, self.prior.map(|prior| &prior.state.content));
        let (state_id, event_id) = self.prior.map(|prior| (&prior.state.artifact_id, &prior.event.artifact_id)).unzip();
        let sequence = before.map_or(1, |before| before.transition_count + 1);
        let found = if let Action::Tick(found) = action { found } else { now };
        let mut inputs = vec![Some(plan_id), state_id, event_id, Some(&found.state_id)];
        let mut reasons: Vec<_> = standing.ambiguities.iter().map(String::as_str).collect();
        let of_tick = json!({"plan_id": plan_id, "sequence": sequence, "prior_state_id": state_id, "scheduler_event_head": now.head_sha256});
        let (actor, cause, key) = match action {
            Action::Tick(_) => {
                reasons.push("no-host-dispatch");
                reasons.extend((!sent.effect_ids.is_empty()).then_some("protected-effect-revalidated"));
                reasons.extend((!sent.approval_ids.is_empty()).then_some("approval-revalidated"));
                ("runtime", self.cause_of_tick(standing, sent), of_tick)
            }
            Action::Recover => {
                reasons.push("source-preserved");
                let key = json!({"plan_id": plan_id, "source_state_id": state_id, "scheduler_state_id": now.state_id, "event_ids": [event_id]});
                ("recovery service", WorkflowCause::RecoveryObserved, key)
            }
            Action::Close => {
                reasons.clear();
                ("outcome service", WorkflowCause::OutcomeProduced, json!({"plan_id": plan_id, "state_id": state_id}))
            }
            Action::Supersede(successor) => {
                inputs.push(Some(&successor.artifact_id));
                reasons.push("predecessor-authority-preserved");
                let key = json!({"plan_id": plan_id, "source_state_id": state_id, "successor_intent_id": successor.artifact_id});
                ("supersession service", WorkflowCause::PlanSuperseded, key)
            }
            Action::Conclude(blocker) => {
                reasons.extend([blocker.code.as_str(), "native-observation-closed"]);
                ("observation finalizer", WorkflowCause::GateEvaluated, of_tick)
            }
        };
        let made = (!matches!(action, Action::Close)).then_some(&now.state_id);
        let only = |ids: &[String]| if let [id] = ids { Some(id.clone()) } else { None };
        WorkflowEventContent {
            sequence,
            previous_event_id: event_id.cloned(),
            prior_state_id: state_id.cloned(),
            prior_state: self
                .prior
                .map(|it| binding(WorkflowState::TYPE, &it.state.artifact_id, &it.outputs.state, &it.state)),
            plan_id: plan_id.clone(),
            candidate: self.plan.content.candidate.clone(),
            sensitivity: self.plan.content.sensitivity,
            cause,
            before_status: before.map_or(WorkStatus::Planned, |before| before.status),
            after_status: standing.status,
            scheduler_event_head_before: before
                .map_or(&found.head_sha256, |it| &it.scheduler_event_head_sha256)
                .clone(),
            scheduler_event_head_after: now.head_sha256.clone(),
            effect_disposition: match cause {
                _ if !standing.ambiguities.is_empty() => EffectDisposition::Ambiguous,
                _ if !sent.effect_ids.is_empty() => EffectDisposition::Revalidated,
                WorkflowCause::ApprovalBlocked => EffectDisposition::Blocked,
                _ => EffectDisposition::NotApplicable,
            },
            actor: format!("M8 workflow {actor}"),
            recorded_at: time.to_owned(),
            idempotency_key: request_key(&key),
            native_input_ids: sorted(inputs.into_iter().flatten()),
            native_output_ids: sorted(
                [&sent.message_ids, &sent.effect_ids, &sent.approval_ids].into_iter().flatten().chain(made),
            ),
            task_id: only(&sent.task_ids),
            effect_id: only(&sent.effect_ids),
            approval_id: only(&sent.approval_ids),
            reason_codes: sorted(reasons.into_iter().chain([cause.as_str()])),
        }
    }

    fn state(
        self,
        standing: Standing,
        position: Position,
        (chain, latest): (&[RecordBinding], &RecordBinding),
        causes: &[WorkflowCause],
    ) -> WorkflowStateContent {
        let Self { plan: record, sources, history, observed, .. } = self;
        let (plan, scheduler) = (&record.content, history.state());
        let inputs = [
            &plan.task_graph,
            &plan.context_graph,
            &plan.context_query,
            &plan.context_selection,
            &plan.context_snapshot,
        ];
        let bound = inputs.into_iter().chain(&observed.bindings).chain(chain).map(|bound| &bound.artifact_id);
        let source_ids = sorted(bound.chain([&record.artifact_id, &position.state_id, &plan.requirement_baseline_id]));
        let run = Run { plan, sources, history, observed, causes, ambiguities: &standing.ambiguities };
        let task = |it: &TaskProjection| {
            let codes = sorted(it.blockers.iter().map(|blocker| &blocker.code));
            WorkflowTask::new(&it.task_id, it.state, it.outcome, it.attempt, it.fence, codes)
        };
        WorkflowStateContent {
            plan_id: record.artifact_id.clone(),
            candidate: plan.candidate.clone(),
            sensitivity: plan.sensitivity,
            status: standing.status,
            scheduler_graph_id: scheduler.graph.artifact_id.clone(),
            scheduler_state_id: position.state_id,
            scheduler_event_sequence: position.sequence,
            scheduler_event_head_sha256: position.head_sha256,
            tasks: scheduler.tasks.iter().map(|it| task(&it.projection)).collect(),
            solver_verification_ids: sorted(&observed.verification_ids),
            evidence_ids: observed.evidence_ids(),
            review_ids: sorted(&observed.review_ids),
            approval_ids: sorted(scheduler.consumed_approvals.keys()),
            measurements: run.measurements(&source_ids),
            gates: standing.gates,
            handoff_id: observed.handoff.as_ref().map(|(id, _)| id.clone()),
            handoff_status: observed.handoff.as_ref().map(|(_, status)| status.to_string()),
            blockers: standing.blockers,
            ambiguities: standing.ambiguities,
            observation_artifacts: observed.bindings.clone(),
            event_chain: chain.to_vec(),
            latest_event: latest.clone(),
            transition_count: chain.len() as u64,
            recorded_at: String::new(),
        }
    }
}
