//! What the scheduler knows between two steps.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;

use super::budget::{Amounts, Resource};
use crate::compute::sdaqf::envelope::{Envelope, Message, Sealed};
use crate::compute::sdaqf::values::sorted;
use crate::json::sdaqf::digest;
use crate::records::sdaqf::*;

/// The scheduler's own address in messages.
pub const SCHEDULER_ID: &str = "HST-SCHEDULER";
/// A state record lists no more messages.
const MAX_LISTED_MESSAGES: usize = 1000;

/// Whether the text is `HST-` and 1 to 64 capitals, digits and hyphens, of which the first is no hyphen.
pub fn is_host_id(text: &str) -> bool {
    let is_allowed = |byte: u8| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'-');
    text.strip_prefix("HST-")
        .is_some_and(|name| (1..=64).contains(&name.len()) && !name.starts_with('-') && name.bytes().all(is_allowed))
}

/// How long a lease lasts without a heartbeat, and how often hosts are asked for one. It is fixed for a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeasePolicy {
    lease_seconds: u64,
    heartbeat_seconds: u64,
}

impl Default for LeasePolicy {
    fn default() -> Self {
        Self { lease_seconds: 60, heartbeat_seconds: 15 }
    }
}

impl LeasePolicy {
    /// None unless the lease lasts 30 to 3,600 seconds, and the interval is 5 to 300 and at most half of that.
    pub fn new(lease_seconds: u64, heartbeat_seconds: u64) -> Option<Self> {
        let is_allowed =
            (30..=3600).contains(&lease_seconds) && (5..=300.min(lease_seconds / 2)).contains(&heartbeat_seconds);
        is_allowed.then_some(Self { lease_seconds, heartbeat_seconds })
    }

    /// The seconds from a lease's start or last heartbeat to its expiry.
    pub fn lease_seconds(self) -> u64 {
        self.lease_seconds
    }

    /// The seconds between two heartbeats.
    pub fn heartbeat_seconds(self) -> u64 {
        self.heartbeat_seconds
    }

    /// As the first event states it.
    pub(super) fn as_reason(self) -> String {
        format!("lease-policy-ttl-{}-heartbeat-{}", self.lease_seconds, self.heartbeat_seconds)
    }

    pub(super) fn from_reason(reason: &str) -> Option<Self> {
        let (lease, heartbeat) = reason.strip_prefix("lease-policy-ttl-")?.split_once("-heartbeat-")?;
        Self::new(lease.parse().ok()?, heartbeat.parse().ok()?)
    }
}

/// One lease, and what was adopted under it.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The id of the lease's first version, by which messages name it.
    pub lease_id: String,
    /// The lease's latest version.
    pub lease: Arc<Sealed<Lease>>,
    /// When that version expires.
    pub expires_at: Timestamp,
    /// The request for a worktree.
    pub worktree_request: Option<Message>,
    /// The dispatch intent.
    pub dispatch: Option<Message>,
    /// The request to stop.
    pub cancel_request: Option<Message>,
    /// The stops for which an approval was consumed.
    pub passed_stops: Vec<ApprovalType>,
    pub(super) observation_id: Option<String>,
    /// In order of arrival.
    pub(super) approvals: Vec<Message>,
    pub(super) held: Amounts,
}

impl Attempt {
    /// Whether the lease exists only so that an approval can name it.
    pub fn is_provisional(&self) -> bool {
        self.dispatch.is_none() && self.worktree_request.is_none()
    }

    /// The host that holds the lease.
    pub fn owner(&self) -> &str {
        &self.lease.content.owner_id
    }

    /// The lease as a solver's result states it. None unless it was dispatched with a solver call.
    pub fn solver_lease(&self) -> Option<SolverLease> {
        let (lease, dispatch) = (&self.lease.content, self.dispatch.as_ref()?);
        let MessagePayload::DispatchIntent(intent) = &dispatch.content.payload else { return None };
        (intent.budget_reservation.solver_calls == 1).then(|| {
            SolverLease::new(
                &lease.graph_id,
                &lease.task_id,
                &lease.owner_id,
                lease.attempt,
                &self.lease_id,
                lease.fence,
                &lease.idempotency_key,
                &dispatch.artifact_id,
                &lease.expires_at,
                intent.budget_reservation.solver_steps,
            )
        })
    }
}

/// Where one task stands.
#[derive(Clone, Debug)]
pub struct TaskState {
    /// What events and state records say of it.
    pub projection: TaskProjection,
    /// The length of its longest chain of dependencies.
    pub rank: u64,
    /// The digest of its definition, which an approval must name.
    pub effect_digest: String,
    /// Its lease, until that is released.
    pub attempt: Option<Attempt>,
    /// The latest version of its worktree lease, while it holds the worktree.
    pub worktree: Option<Arc<Sealed<WorktreeLease>>>,
    /// The result that reported its success.
    pub result: Option<Message>,
    /// The places in the graph of its dependencies.
    pub(super) dependencies: Vec<usize>,
    /// The place of its snapshot among the graph's contexts.
    pub(super) context: usize,
}

impl TaskState {
    /// Whether nothing can change it any more.
    pub fn is_final(&self) -> bool {
        match self.projection.state {
            WorkStatus::Completed | WorkStatus::Rejected | WorkStatus::Superseded => true,
            WorkStatus::Blocked => self.projection.outcome == TaskOutcome::Unknown,
            _ => false,
        }
    }

    /// Whether it has a blocker of this code.
    pub fn is_blocked_by(&self, code: &str) -> bool {
        self.projection.blockers.iter().any(|blocker| blocker.code == code)
    }

    /// Whether its worktree has been seen, and only the dispatch is left to do.
    pub(super) fn awaits_dispatch(&self) -> bool {
        self.projection.state == WorkStatus::Running
            && self.projection.dispatch_phase == DispatchPhase::NotDispatched
            && self.worktree.as_ref().is_some_and(|lease| lease.content.status == WorktreeLeaseStatus::Observed)
    }
}

/// The use of an approval.
#[derive(Clone, Debug)]
pub struct Consumption {
    /// The message that carried it.
    pub message_id: String,
    /// The task that it let through.
    pub task_id: String,
    /// The event that consumed it.
    pub event_sequence: u64,
}

/// The scheduler's state after some event. Only a `History` holds one, and it lends it for reading alone.
#[derive(Clone, Debug)]
pub struct State {
    /// The graph that is run.
    pub graph: Arc<TaskGraph>,
    /// The lease times.
    pub policy: LeasePolicy,
    /// The time of the first event.
    pub created_at: Timestamp,
    /// In the graph's order, which is by id.
    pub tasks: Vec<TaskState>,
    /// The places of the tasks by wave, then rank, then id.
    pub dispatch_order: Vec<usize>,
    /// What each host last reported.
    pub capabilities: BTreeMap<String, Vec<String>>,
    /// By approval id.
    pub consumed_approvals: BTreeMap<String, Consumption>,
    /// What running attempts hold.
    pub reserved: Amounts,
    /// What has been charged.
    pub used: Amounts,
    /// The number of the last event.
    pub sequence: u64,
    /// The digest of the last event.
    pub head_sha256: String,
    /// The time of the last event.
    pub updated_at: Timestamp,
    pub(super) messages: BTreeMap<String, Message>,
    /// The type and idempotency key of each adopted message.
    pub(super) message_keys: HashSet<(MessageType, String)>,
    /// The reason for each rejected message, by its id.
    pub(super) rejections: HashMap<String, &'static str>,
    /// By lease id.
    pub(super) ended_attempts: HashMap<String, Attempt>,
}

impl State {
    /// The state before the first event, of a graph that passed its own rules. An error names a task that has no
    /// snapshot.
    pub(super) fn new(graph: Arc<TaskGraph>, policy: LeasePolicy, now: Timestamp) -> Result<Self, String> {
        let definitions = &graph.content.tasks;
        let mut tasks = Vec::with_capacity(definitions.len());
        for task in definitions {
            let context = graph.content.contexts.iter().position(|it| it.artifact_id == task.context_snapshot_id);
            let state = if task.dependencies.is_empty() { WorkStatus::Ready } else { WorkStatus::Planned };
            let (phase, outcome) = (DispatchPhase::NotDispatched, TaskOutcome::None);
            tasks.push(TaskState {
                projection: TaskProjection::new(&task.task_id, state, phase, outcome, 0, 0, Vec::new()),
                rank: 0,
                effect_digest: digest(task),
                attempt: None,
                worktree: None,
                result: None,
                dependencies: task.dependencies.iter().filter_map(|id| place_in(&graph, id)).collect(),
                context: context.ok_or_else(|| task.task_id.clone())?,
            });
        }
        assign_ranks(&mut tasks);
        let mut dispatch_order: Vec<_> = (0..tasks.len()).collect();
        dispatch_order.sort_by_key(|task| (definitions[*task].wave, tasks[*task].rank));
        Ok(Self {
            graph,
            policy,
            created_at: now,
            tasks,
            dispatch_order,
            capabilities: BTreeMap::new(),
            consumed_approvals: BTreeMap::new(),
            reserved: Amounts::default(),
            used: Amounts::default(),
            sequence: 0,
            head_sha256: "0".repeat(64),
            updated_at: now,
            messages: BTreeMap::new(),
            message_keys: HashSet::new(),
            rejections: HashMap::new(),
            ended_attempts: HashMap::new(),
        })
    }

    /// A task's place in the graph, by which the other methods name it.
    pub fn place_of(&self, task_id: &str) -> Option<usize> {
        place_in(&self.graph, task_id)
    }

    /// A task as the graph defines it.
    pub fn definition(&self, task: usize) -> &Task {
        &self.graph.content.tasks[task]
    }

    /// The snapshot from which a task works.
    pub fn context(&self, task: usize) -> &ContextBinding {
        &self.graph.content.contexts[self.tasks[task].context]
    }

    /// The attempt under a lease, be that current or released.
    pub fn attempt(&self, lease_id: &str) -> Option<&Attempt> {
        self.ended_attempts.get(lease_id).or_else(|| self.attempts().find(|attempt| attempt.lease_id == lease_id))
    }

    fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.tasks.iter().filter_map(|task| task.attempt.as_ref())
    }

    pub(super) fn is_completed(&self, task_id: &str) -> bool {
        self.place_of(task_id).is_some_and(|task| self.tasks[task].projection.state == WorkStatus::Completed)
    }

    /// The present totals.
    pub fn ledger(&self) -> Sealed<BudgetLedger> {
        let (budget, available) = (&self.graph.content.budget, Availability::Available);
        Sealed::new(BudgetLedgerContent {
            graph_id: self.graph.artifact_id.clone(),
            limits: budget.clone(),
            reserved: self.reserved.as_record(),
            used: self.used.as_record(),
            availability: ResourceAvailability {
                concurrency: available,
                context_bytes: available,
                dispatches: available,
                microunits: Resource::Microunits.availability(budget),
                retries: available,
                solver_calls: available,
                solver_steps: available,
                tool_calls: available,
                wall_time_seconds: available,
            },
            blocker_codes: Vec::new(),
            event_sequence: self.sequence,
        })
    }

    /// The state as a record.
    pub fn record(&self) -> SchedulerState {
        let in_order = self.dispatch_order.iter().map(|task| &self.tasks[*task].projection);
        let worktrees = self.tasks.iter().filter_map(|task| task.worktree.as_ref());
        SchedulerState::of(SchedulerStateContent {
            graph_id: self.graph.artifact_id.clone(),
            candidate: self.graph.content.candidate.clone(),
            tasks: self.tasks.iter().map(|task| task.projection.clone()).collect(),
            ready_order: in_order.filter(|it| it.state == WorkStatus::Ready).map(|it| it.task_id.clone()).collect(),
            lease_ids: sorted(self.attempts().map(|attempt| &attempt.lease_id)),
            message_ids: self.messages.keys().take(MAX_LISTED_MESSAGES).cloned().collect(),
            budget_ledger_id: self.ledger().artifact_id.clone(),
            worktree_lease_ids: sorted(worktrees.map(|lease| &lease.artifact_id)),
            event_sequence: self.sequence,
            event_head_sha256: self.head_sha256.clone(),
        })
    }
}

fn place_in(graph: &TaskGraph, task_id: &str) -> Option<usize> {
    graph.content.tasks.binary_search_by(|task| task.task_id.as_str().cmp(task_id)).ok()
}

/// Visits each task once all its dependencies have their ranks.
fn assign_ranks(tasks: &mut [TaskState]) {
    let mut dependants = vec![Vec::new(); tasks.len()];
    for (place, task) in tasks.iter().enumerate() {
        task.dependencies.iter().for_each(|dependency| dependants[*dependency].push(place));
    }
    let mut unranked: Vec<_> = tasks.iter().map(|task| task.dependencies.len()).collect();
    let mut ranked: Vec<_> = (0..tasks.len()).filter(|task| unranked[*task] == 0).collect();
    while let Some(task) = ranked.pop() {
        for &dependant in &dependants[task] {
            tasks[dependant].rank = tasks[dependant].rank.max(tasks[task].rank + 1);
            unranked[dependant] -= 1;
            if unranked[dependant] == 0 {
                ranked.push(dependant);
            }
        }
    }
}
