//! One step under way: the changes that every kind of step shares, and the event that records them.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::budget::{Amounts, Resource};
use super::readiness::blocker;
use super::state::{Attempt, SCHEDULER_ID, State, is_host_id};
use crate::compute::sdaqf::envelope::{Message, Sealed};
use crate::json::sdaqf::{digest, sha256};
use crate::records::sdaqf::*;

/// Why a step cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<&str> for Refusal {
    fn from(why: &str) -> Self {
        Self(why.to_owned())
    }
}

pub(crate) fn require(holds: bool, otherwise: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// What the steps need to know of files.
pub trait Files {
    /// The size of a snapshot's file, which must be the pinned one. None if there is no way to know.
    fn context_size(&self, context: &ContextBinding) -> Result<Option<u64>, Refusal>;

    /// Refuses a result, sent under the task's present lease, that its files do not bear out.
    fn check_result(&self, state: &State, task: usize, message: &MailboxMessage) -> Result<(), Refusal>;
}

/// One event, with the records that it made.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The event.
    pub event: Sealed<SchedulerEvent>,
    /// The digest by which the next event names it.
    pub event_sha256: String,
    /// The message that it adopted or sent.
    pub message: Option<Message>,
    /// A new version of the lease that the event names.
    pub lease: Option<Arc<Sealed<Lease>>>,
    /// A new version of the task's worktree lease.
    pub worktree: Option<Arc<Sealed<WorktreeLease>>>,
    /// The totals, if they changed.
    pub ledger: Option<Box<Sealed<BudgetLedger>>>,
}

/// How an attempt ends.
pub(super) struct Ending {
    pub state: WorkStatus,
    pub outcome: TaskOutcome,
    pub phase: DispatchPhase,
    /// It is also the one blocker.
    pub reason: Option<&'static str>,
}

impl Ending {
    pub fn new(state: WorkStatus, outcome: TaskOutcome, reason: &'static str) -> Self {
        Self { state, outcome, phase: DispatchPhase::NotDispatched, reason: Some(reason) }
    }

    pub fn retry(reason: &'static str) -> Self {
        Self::new(WorkStatus::Ready, TaskOutcome::Failed, reason)
    }

    /// Nobody can say what the attempt did, so the task goes no further.
    pub fn unknown(reason: &'static str) -> Self {
        Self::new(WorkStatus::Blocked, TaskOutcome::Unknown, reason)
    }
}

pub(super) struct Transition<'a> {
    pub state: &'a mut State,
    pub now: Timestamp,
    /// Its cause and the members that tell the state after it are set last.
    pub event: SchedulerEventContent,
    task: Option<usize>,
    message: Option<Message>,
    lease: Option<Arc<Sealed<Lease>>>,
    worktree: Option<Arc<Sealed<WorktreeLease>>>,
}

impl<'a> Transition<'a> {
    pub fn begin(state: &'a mut State, task: Option<usize>, now: Timestamp) -> Self {
        let current = task.map(|task| &state.tasks[task]);
        let event = SchedulerEventContent {
            sequence: state.sequence + 1,
            previous_event_sha256: state.head_sha256.clone(),
            actor: "scheduler".to_owned(),
            cause: EventCause::Initialize,
            graph_id: state.graph.artifact_id.clone(),
            task_id: current.map(|task| task.projection.task_id.clone()),
            candidate: state.graph.content.candidate.clone(),
            context_snapshot_id: task.map(|task| state.context(task).artifact_id.clone()),
            before_state: current.map(|task| task.projection.state),
            after_state: None,
            lease_id: current.and_then(|task| task.attempt.as_ref()).map(|attempt| attempt.lease_id.clone()),
            message_id: None,
            result_id: None,
            approval_id: None,
            budget_deltas: BTreeMap::new(),
            task_projection: None,
            reason: None,
            recorded_at: now.to_string(),
        };
        Self { state, now, event, task, message: None, lease: None, worktree: None }
    }

    pub fn finish(self, cause: EventCause) -> Entry {
        let Self { state, now, mut event, task, message, lease, worktree } = self;
        event.cause = cause;
        event.task_projection = task.map(|task| state.tasks[task].projection.clone());
        event.after_state = event.task_projection.as_ref().map(|projection| projection.state);
        let has_ledger = event.sequence == 1 || !event.budget_deltas.is_empty();
        let event = Sealed::<SchedulerEvent>::new(event);
        let event_sha256 = sha256(event.json().as_bytes());
        (state.sequence, state.updated_at) = (event.content.sequence, now);
        state.head_sha256.clone_from(&event_sha256);
        Entry { event, event_sha256, message, lease, worktree, ledger: has_ledger.then(|| Box::new(state.ledger())) }
    }

    pub fn projection(&mut self, task: usize) -> &mut TaskProjection {
        &mut self.state.tasks[task].projection
    }

    pub fn attempt(&mut self, task: usize) -> Result<&mut Attempt, Refusal> {
        self.state.tasks[task].attempt.as_mut().ok_or_else(|| "the task has no lease".into())
    }

    /// Makes this the task's one blocker, and its code the event's reason.
    pub fn block(&mut self, task: usize, blocker: TaskBlocker) {
        self.event.reason = Some(blocker.code.clone());
        self.projection(task).blockers = vec![blocker];
    }

    pub fn note_delta(&mut self, resource: Resource, amount: i64) {
        self.event.budget_deltas.insert(resource.as_str().to_owned(), amount);
    }

    pub fn reserve(&mut self, resource: Resource, amount: u64) {
        self.state.reserved[resource] += amount;
        self.note_delta(resource, amount.cast_signed());
    }

    pub fn charge(&mut self, resource: Resource, amount: u64) {
        self.state.used[resource] += amount;
        self.note_delta(resource, amount.cast_signed());
    }

    /// Puts a message in the mailbox, be it a host's or the scheduler's own.
    pub fn keep(&mut self, message: &Message) {
        let content = &message.content;
        self.state.message_keys.extend(content.idempotency_key.clone().map(|key| (content.message_type, key)));
        self.state.messages.insert(message.artifact_id.clone(), message.clone());
        self.event.message_id = Some(message.artifact_id.clone());
        self.message = Some(message.clone());
    }

    /// Sends a message to the owner of the task's lease.
    pub fn send(
        &mut self,
        task: usize,
        message_type: MessageType,
        payload: MessagePayload,
        parent: Option<String>,
    ) -> Result<Message, Refusal> {
        let attempt = self.attempt(task)?;
        let (lease_id, lease) = (attempt.lease_id.clone(), attempt.lease.content.clone());
        let context = self.state.context(task);
        let message = Arc::new(Sealed::<MailboxMessage>::new(MailboxMessageContent {
            message_type,
            direction: MessageDirection::SchedulerToHost,
            sender: SCHEDULER_ID.to_owned(),
            recipient: lease.owner_id,
            graph_id: lease.graph_id,
            task_id: Some(lease.task_id),
            candidate: lease.candidate,
            context_snapshot_id: Some(lease.context_snapshot_id),
            attempt: Some(lease.attempt),
            lease_id: Some(lease_id),
            fence: Some(lease.fence),
            idempotency_key: Some(lease.idempotency_key),
            sensitivity: context.sensitivity,
            provenance: vec![FileReference::new(&context.path, &context.sha256)],
            causal_parent_message_ids: parent.into_iter().collect(),
            recorded_at: self.now.to_string(),
            payload,
        }));
        self.keep(&message);
        Ok(message)
    }

    fn expiry(&self) -> Result<Timestamp, Refusal> {
        let lasts = SignedDuration::from_secs(self.state.policy.lease_seconds().cast_signed());
        self.now.checked_add(lasts).map_err(|_| "a lease would end after the last time that a record can hold".into())
    }

    /// Gives the task a lease for its next attempt, unless it has one.
    pub fn ensure_lease(&mut self, task: usize, host: &str) -> Result<(), Refusal> {
        let (state, current) = (&*self.state, &self.state.tasks[task]);
        if current.attempt.is_some() {
            return Ok(());
        }
        require(is_host_id(host), "the owner of the lease is no host")?;
        let (graph, number, expires_at) = (&state.graph, current.projection.attempt + 1, self.expiry()?);
        let (task_id, context_id) = (&current.projection.task_id, &state.context(task).artifact_id);
        let identity = json!({
            "graph_id": graph.artifact_id, "task_id": task_id, "attempt": number, "fence": number,
            "candidate": graph.content.candidate, "context_snapshot_id": context_id,
            "effect_digest": current.effect_digest,
        });
        let lease = Arc::new(Sealed::<Lease>::new(LeaseContent {
            graph_id: graph.artifact_id.clone(),
            task_id: task_id.clone(),
            candidate: graph.content.candidate.clone(),
            context_snapshot_id: context_id.clone(),
            attempt: number,
            owner_id: host.to_owned(),
            fence: number,
            idempotency_key: format!("IDEM-{}", digest(&identity)),
            acquired_at: self.now.to_string(),
            heartbeat_at: self.now.to_string(),
            expires_at: expires_at.to_string(),
            ttl_seconds: state.policy.lease_seconds(),
            heartbeat_interval_seconds: state.policy.heartbeat_seconds(),
            status: LeaseStatus::Current,
            release_outcome: TaskOutcome::None,
        }));
        self.event.lease_id = Some(lease.artifact_id.clone());
        self.lease = Some(lease.clone());
        let current = &mut self.state.tasks[task];
        (current.projection.attempt, current.projection.fence) = (number, number);
        current.attempt = Some(Attempt {
            lease_id: lease.artifact_id.clone(),
            lease,
            expires_at,
            worktree_request: None,
            dispatch: None,
            cancel_request: None,
            passed_stops: Vec::new(),
            observation_id: None,
            approvals: Vec::new(),
            held: Amounts::default(),
        });
        Ok(())
    }

    fn revise_lease(&mut self, task: usize, revise: impl FnOnce(&mut LeaseContent)) -> Result<(), Refusal> {
        let attempt = self.attempt(task)?;
        let mut content = attempt.lease.content.clone();
        revise(&mut content);
        attempt.lease = Arc::new(Sealed::new(content));
        self.lease = Some(attempt.lease.clone());
        Ok(())
    }

    pub fn extend_lease(&mut self, task: usize) -> Result<(), Refusal> {
        let (now, expires_at) = (self.now, self.expiry()?);
        self.attempt(task)?.expires_at = expires_at;
        self.revise_lease(task, |lease| {
            (lease.heartbeat_at, lease.expires_at) = (now.to_string(), expires_at.to_string())
        })
    }

    pub fn release_lease(&mut self, task: usize, outcome: TaskOutcome) -> Result<(), Refusal> {
        self.revise_lease(task, |lease| (lease.status, lease.release_outcome) = (LeaseStatus::Released, outcome))?;
        let ended = self.state.tasks[task].attempt.take();
        self.state.ended_attempts.extend(ended.map(|attempt| (attempt.lease_id.clone(), attempt)));
        Ok(())
    }

    /// Records a version of the task's worktree lease. Its status says whether the task still holds the worktree.
    pub fn set_worktree(&mut self, task: usize, content: WorktreeLeaseContent) {
        let is_held = matches!(content.status, WorktreeLeaseStatus::Requested | WorktreeLeaseStatus::Observed);
        let version = Arc::new(Sealed::<WorktreeLease>::new(content));
        self.state.tasks[task].worktree = is_held.then(|| version.clone());
        self.worktree = Some(version);
    }

    /// Releases all that the attempt holds and settles its budget. The lease goes with it, so that happens once.
    pub fn end_attempt(&mut self, task: usize, ending: Ending, charge: Amounts) -> Result<(), Refusal> {
        let held = self.attempt(task)?.held;
        self.release_lease(task, ending.outcome)?;
        if let Some(worktree) = &self.state.tasks[task].worktree {
            let released = WorktreeLeaseContent {
                status: WorktreeLeaseStatus::Released,
                recovery_guidance: "Worktree authority is released; reacquire before reuse.".to_owned(),
                ..worktree.content.clone()
            };
            self.set_worktree(task, released);
        }
        for resource in Resource::RESERVED {
            self.state.reserved[resource] -= held[resource];
            if charge[resource] > 0 {
                self.charge(resource, charge[resource]);
            }
        }
        self.state.reserved[Resource::Concurrency] -= 1;
        self.note_delta(Resource::Concurrency, -1);
        if ending.state == WorkStatus::Ready {
            self.charge(Resource::Retries, 1);
        }
        let projection = self.projection(task);
        (projection.state, projection.outcome, projection.dispatch_phase) =
            (ending.state, ending.outcome, ending.phase);
        projection.blockers.clear();
        if let Some(reason) = ending.reason {
            self.block(task, blocker(reason, []));
        }
        Ok(())
    }
}
