//! The steps that adopt a message which has passed the screen.

use jiff::Timestamp;

use super::budget::{Amounts, Resource};
use super::state::State;
use super::transition::{Ending, Files, Refusal, Transition, require};
use crate::compute::sdaqf::envelope::Message;
use crate::compute::sdaqf::values::instant;
use crate::records::sdaqf::*;

impl State {
    /// Refuses a message that is addressed rightly but cannot be true. Unlike a rejection, this undoes the tick.
    pub(super) fn check_adoptable(
        &self,
        message: &MailboxMessageContent,
        task: Option<usize>,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        require(instant(&message.recorded_at) <= now, "it is dated later than now")?;
        let current = task.map(|task| &self.tasks[task]);
        match &message.payload {
            MessagePayload::CapabilityObservation(_) => require(
                message.sensitivity == Sensitivity::Public
                    && message.provenance.is_empty()
                    && message.causal_parent_message_ids.is_empty(),
                "a report of capabilities is public, and has no provenance and no parents",
            ),
            MessagePayload::ApprovalDecision(approval) => {
                require(approval.transition == "dispatch", "an approval is for the transition \"dispatch\"")?;
                let is_this_effect = current.is_some_and(|task| task.effect_digest == approval.effect_digest);
                require(is_this_effect, "its effect_digest is not that of the task")
            }
            MessagePayload::TaskResult(result) => {
                let held = current.and_then(|task| task.attempt.as_ref()).map(|it| it.held).unwrap_or_default();
                let usage = Amounts::of_usage(&result.budget_usage);
                Resource::RESERVED.into_iter().find(|it| usage[*it] > held[*it]).map_or(Ok(()), |over| {
                    let (name, used, reserved) = (over.as_str(), usage[over], held[over]);
                    Err(Refusal(format!("it reports {used} for {name}, but its dispatch reserved {reserved}")))
                })
            }
            _ => Ok(()),
        }
    }
}

impl Transition<'_> {
    pub(super) fn adopt(
        &mut self,
        message: &Message,
        task: Option<usize>,
        files: &dyn Files,
    ) -> Result<EventCause, Refusal> {
        let content = &message.content;
        self.state.check_adoptable(content, task, self.now)?;
        let cause = match (&content.payload, task) {
            (MessagePayload::CapabilityObservation(seen), None) => {
                self.state.capabilities.insert(content.sender.clone(), seen.capabilities.clone());
                EventCause::CapabilityObserved
            }
            (MessagePayload::ApprovalDecision(approval), Some(task)) => {
                self.attempt(task)?.approvals.push(message.clone());
                (self.event.approval_id, self.event.before_state) = (Some(approval.approval_id.clone()), None);
                EventCause::ApprovalReceived
            }
            (MessagePayload::Heartbeat(_), Some(task)) => {
                self.extend_lease(task)?;
                EventCause::Heartbeat
            }
            (MessagePayload::WorktreeObservation(seen), Some(task)) => self.observe_worktree(task, message, seen)?,
            (MessagePayload::DispatchAcknowledgement(answer), Some(task)) => self.acknowledge(task, answer)?,
            (MessagePayload::TaskResult(result), Some(task)) => {
                files.check_result(self.state, task, message)?;
                self.receive_result(task, message, result)?
            }
            (MessagePayload::CancelAcknowledgement(answer), Some(task)) => self.end_cancelled(task, answer)?,
            _ => return Err("only the scheduler sends messages of its type".into()),
        };
        self.event.actor.clone_from(&content.sender);
        self.keep(message);
        Ok(cause)
    }

    fn observe_worktree(
        &mut self,
        task: usize,
        message: &Message,
        seen: &WorktreeObservation,
    ) -> Result<EventCause, Refusal> {
        let held = self.state.tasks[task].worktree.as_ref().ok_or("the task holds no worktree")?;
        let (status, ending) = match seen.state {
            WorktreeState::Created | WorktreeState::Unchanged => (WorktreeLeaseStatus::Observed, None),
            WorktreeState::Integrated => (WorktreeLeaseStatus::Integrated, Some("worktree-already-integrated")),
            WorktreeState::Ambiguous => (WorktreeLeaseStatus::Blocked, Some("ambiguous-worktree")),
        };
        let ambiguous = seen.state == WorktreeState::Ambiguous;
        let version = WorktreeLeaseContent {
            status,
            ambiguous,
            integration_state: if ambiguous { IntegrationState::Ambiguous } else { IntegrationState::Verified },
            observed_digest: seen.observed_digest.clone(),
            recovery_guidance: "Preserve the worktree and require an exact host observation.".to_owned(),
            ..held.content.clone()
        };
        self.attempt(task)?.observation_id = Some(message.artifact_id.clone());
        self.set_worktree(task, version);
        if let Some(reason) = ending {
            self.end_attempt(task, Ending::unknown(reason), Amounts::default())?;
        }
        Ok(EventCause::WorktreeObserved)
    }

    fn acknowledge(&mut self, task: usize, answer: &DispatchAcknowledgement) -> Result<EventCause, Refusal> {
        if answer.accepted {
            let bytes = std::mem::take(&mut self.attempt(task)?.held[Resource::ContextBytes]);
            self.state.reserved[Resource::ContextBytes] -= bytes;
            self.charge(Resource::ContextBytes, bytes);
            self.projection(task).dispatch_phase = DispatchPhase::Accepted;
            return Ok(EventCause::DispatchAccepted);
        }
        let ending = match answer.effect_observed == ObservedEffect::None && self.state.is_retryable(task) {
            true => Ending::retry("unambiguous-dispatch-rejection"),
            false => Ending::unknown("dispatch-rejection-ambiguous"),
        };
        self.end_attempt(task, ending, Amounts::default())?;
        Ok(EventCause::DispatchRejected)
    }

    fn receive_result(&mut self, task: usize, message: &Message, result: &TaskResult) -> Result<EventCause, Refusal> {
        let mut usage = Amounts::of_usage(&result.budget_usage);
        usage[Resource::ContextBytes] = self.attempt(task)?.held[Resource::ContextBytes];
        let ending = match (result.outcome, result.effect_observed) {
            (TaskOutcome::Succeeded, ObservedEffect::None | ObservedEffect::Confirmed) => Ending {
                state: WorkStatus::Verification,
                outcome: TaskOutcome::Succeeded,
                phase: DispatchPhase::Accepted,
                reason: None,
            },
            (TaskOutcome::Failed, ObservedEffect::None) if self.state.is_retryable(task) => {
                Ending::retry("safe-read-only-retry")
            }
            (TaskOutcome::Failed, ObservedEffect::None) => {
                Ending::new(WorkStatus::Rejected, TaskOutcome::Failed, "unambiguous-failure")
            }
            _ => Ending::unknown("ambiguous-external-effect"),
        };
        let has_succeeded = ending.state == WorkStatus::Verification;
        self.end_attempt(task, ending, usage)?;
        self.event.result_id = Some(message.artifact_id.clone());
        self.state.tasks[task].result = has_succeeded.then(|| message.clone());
        Ok(if has_succeeded { EventCause::ResultReceived } else { EventCause::ResultTerminal })
    }

    fn end_cancelled(&mut self, task: usize, answer: &CancelAcknowledgement) -> Result<EventCause, Refusal> {
        let ending = if answer.cancelled && answer.effect_observed == ObservedEffect::None {
            let ending = Ending::new(WorkStatus::Superseded, TaskOutcome::Cancelled, "cancellation-acknowledged");
            Ending { phase: DispatchPhase::CancellationAcknowledged, ..ending }
        } else {
            Ending { phase: DispatchPhase::CancellationRequested, ..Ending::unknown("cancellation-ambiguous") }
        };
        let held = self.attempt(task)?.held;
        self.end_attempt(task, ending, held)?;
        Ok(EventCause::CancelAcknowledgement)
    }
}
