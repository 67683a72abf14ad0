//! Whether an incoming message answers anything that is still open.

use jiff::Timestamp;

use super::readiness::granted;
use super::state::{Attempt, SCHEDULER_ID, State};
use crate::compute::sdaqf::envelope::Message;
use crate::compute::sdaqf::values::instant;
use crate::records::sdaqf::*;

/// Why a message is recorded as rejected, and changes nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    code: &'static str,
    explanation: &'static str,
}

macro_rules! rejections {
    ($($name:ident = $code:literal, $explanation:literal;)*) => {
        $(const $name: Rejection = Rejection { code: $code, explanation: $explanation };)*
        const ALL: &[Rejection] = &[$($name),*];
    };
}

rejections! {
    CONFLICT = "conflicting-idempotency-message", "this attempt already has another message of the same type";
    FOREIGN_GRAPH = "foreign-graph-or-candidate", "it is about another task graph or candidate";
    NO_PARENT = "missing-causal-parent", "it answers a message that the store does not have";
    FOREIGN_HOST = "foreign-host", "only a host's own tick can report its capabilities to the scheduler";
    UNKNOWN_TASK = "unknown-task", "the graph has no such task";
    WRONG_CONTEXT = "context-or-sensitivity-mismatch", "its snapshot is not the task's, or its sensitivity is lower";
    WRONG_STOP = "approval-recipient-mismatch", "it is not addressed to the scheduler, or the task has no such stop";
    WRONG_PROPOSAL = "approval-proposal-mismatch", "it is not for the task's present lease, or its approval id is taken";
    EMPTY_WINDOW = "approval-time-window-invalid", "it expires no later than it takes effect";
    STALE = "stale-foreign-or-late-message", "its lease is not the task's present one, or is another host's";
    WRONG_PHASE = "dispatch-cause-or-phase-mismatch", "it does not answer the dispatch, or comes at the wrong point";
    NO_WORKTREE = "unexpected-worktree-observation", "the task has no worktree";
    WRONG_WORKTREE = "worktree-request-or-assignment-mismatch", "it does not answer the open request for a worktree";
    NO_CANCEL_REQUEST = "cancel-request-missing", "it does not answer a request to cancel";
}

impl Rejection {
    /// The reason as the event states it.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// The reason in plain words.
    pub fn explanation(self) -> &'static str {
        self.explanation
    }

    pub(super) fn from_code(code: &str) -> Option<Self> {
        ALL.iter().copied().find(|rejection| rejection.code == code)
    }
}

fn reject_if(applies: bool, rejection: Rejection) -> Result<(), Rejection> {
    if applies { Err(rejection) } else { Ok(()) }
}

fn answers(message: &MailboxMessageContent, request: Option<&Message>) -> bool {
    request.is_some_and(|request| message.causal_parent_message_ids == [request.artifact_id.as_str()])
}

fn is_under(message: &MailboxMessageContent, attempt: &Attempt) -> bool {
    let lease = &attempt.lease.content;
    message.lease_id.as_ref() == Some(&attempt.lease_id)
        && (message.attempt, message.fence) == (Some(lease.attempt), Some(lease.fence))
        && message.idempotency_key.as_ref() == Some(&lease.idempotency_key)
}

impl State {
    /// The first reason to reject a new message that `host` delivers. Otherwise the place of its task, if it has one.
    pub(super) fn screen(
        &self,
        message: &MailboxMessageContent,
        host: &str,
        now: Timestamp,
    ) -> Result<Option<usize>, Rejection> {
        use MessageType::{ApprovalDecision, CapabilityObservation, Heartbeat, WorktreeObservation};
        let kind = message.message_type;
        let may_repeat = matches!(kind, Heartbeat | ApprovalDecision | WorktreeObservation | CapabilityObservation);
        let is_taken = |key: &String| self.message_keys.contains(&(kind, key.clone()));
        reject_if(!may_repeat && message.idempotency_key.as_ref().is_some_and(is_taken), CONFLICT)?;
        let graph = &self.graph;
        reject_if(
            message.graph_id != graph.artifact_id || message.candidate != graph.content.candidate,
            FOREIGN_GRAPH,
        )?;
        reject_if(!message.causal_parent_message_ids.iter().all(|id| self.messages.contains_key(id)), NO_PARENT)?;
        let is_misaddressed = message.recipient != SCHEDULER_ID;
        if kind == CapabilityObservation {
            return reject_if(message.sender != host || is_misaddressed, FOREIGN_HOST).map(|()| None);
        }

        let task = message.task_id.as_deref().and_then(|id| self.place_of(id)).ok_or(UNKNOWN_TASK)?;
        let context = self.context(task);
        let is_other_context = message.context_snapshot_id.as_ref() != Some(&context.artifact_id);
        reject_if(is_other_context || message.sensitivity < context.sensitivity, WRONG_CONTEXT)?;
        let attempt = self.tasks[task].attempt.as_ref().filter(|attempt| is_under(message, attempt));
        if let MessagePayload::ApprovalDecision(approval) = &message.payload {
            let has_stop = self.definition(task).approval_stops.contains(&approval.approval_type);
            reject_if(is_misaddressed || !has_stop, WRONG_STOP)?;
            reject_if(attempt.is_none(), WRONG_PROPOSAL)?;
            reject_if(instant(&approval.expires_at) <= instant(&approval.approved_at), EMPTY_WINDOW)?;
        } else {
            let attempt = attempt.ok_or(STALE)?;
            reject_if(message.sender != attempt.owner() || message.sender != host || is_misaddressed, STALE)?;
            self.screen_answer(message, task, attempt, now)?;
        }
        Ok(Some(task))
    }

    fn screen_answer(
        &self,
        message: &MailboxMessageContent,
        task: usize,
        attempt: &Attempt,
        now: Timestamp,
    ) -> Result<(), Rejection> {
        use DispatchPhase::{Accepted, IntentPending, NotDispatched};
        let phase = self.tasks[task].projection.dispatch_phase;
        let answers_dispatch = answers(message, attempt.dispatch.as_ref());
        match &message.payload {
            MessagePayload::DispatchAcknowledgement(_) => {
                reject_if(!answers_dispatch || phase != IntentPending, WRONG_PHASE)
            }
            MessagePayload::Heartbeat(_) | MessagePayload::TaskResult(_) => {
                reject_if(!answers_dispatch || !matches!(phase, IntentPending | Accepted), WRONG_PHASE)
            }
            MessagePayload::WorktreeObservation(seen) => {
                let assigned = self.definition(task).worktree_assignment.as_ref().ok_or(NO_WORKTREE)?;
                let request = attempt.worktree_request.as_ref().ok_or(WRONG_WORKTREE)?;
                let is_answer = answers(message, Some(request))
                    && phase == NotDispatched
                    && seen.worktree == *assigned
                    && message.sensitivity == request.content.sensitivity
                    && message.provenance == request.content.provenance
                    && instant(&message.recorded_at) <= now;
                reject_if(!is_answer, WRONG_WORKTREE)
            }
            MessagePayload::CancelAcknowledgement(_) => {
                reject_if(!answers(message, attempt.cancel_request.as_ref()), NO_CANCEL_REQUEST)
            }
            _ => Ok(()),
        }
    }

    /// What a message that passes the screen was rejected for before. A message has one fate.
    pub(super) fn earlier_rejection(&self, message: &Message) -> Option<Rejection> {
        Rejection::from_code(self.rejections.get(&message.artifact_id)?)
    }

    /// Rejects an approval whose id is consumed, or is about to be for another stop.
    pub(super) fn reused_approval(&self, message: &Message, now: Timestamp) -> Option<Rejection> {
        let MessagePayload::ApprovalDecision(approval) = &message.content.payload else { return None };
        let mut usable = (0..self.tasks.len()).flat_map(|task| self.usable_approvals(task, now));
        let is_promised = granted(message, now).is_some()
            && usable.any(|(carrier, other)| {
                other.approval_id == approval.approval_id
                    && (&carrier.content.task_id, other.approval_type)
                        != (&message.content.task_id, approval.approval_type)
            });
        (is_promised || self.consumed_approvals.contains_key(&approval.approval_id)).then_some(WRONG_PROPOSAL)
    }
}
