//! The tests that stand between a task and its dispatch.

use jiff::Timestamp;

use super::budget::{Amounts, Resource};
use super::state::State;
use crate::compute::sdaqf::envelope::Message;
use crate::compute::sdaqf::values::{instant, is_digest};
use crate::records::sdaqf::*;

/// How the capability starts by which a task names its solver contract.
pub const SOLVER_TOKEN_PREFIX: &str = "m7-solver-v1@";
/// A blocker's record holds no more references.
const MAX_REFERENCES: usize = 64;

pub(crate) const APPROVAL_REQUIRED: &str = "approval-required";
pub(super) const BUDGET_EXHAUSTED: &str = "budget-exhausted";
pub(super) const DEPENDENCY_BLOCKED: &str = "dependency-terminal-blocker";
pub(super) const MISSING_CAPABILITY: &str = "missing-capability";
pub(super) const REVIEW_TARGETS_UNSATISFIED: &str = "review-targets-unsatisfied";
pub(super) const WORKTREE_UNAVAILABLE: &str = "worktree-unavailable";

/// The capability that reserves a task for one solver contract.
pub fn solver_token(contract_id: &str, policy: &ResourcePolicy) -> String {
    format!("{SOLVER_TOKEN_PREFIX}{contract_id}@{}@{}", policy.max_solve_steps, policy.max_verification_steps)
}

/// The steps that a task's token reserves, if it has just one and that is well formed.
fn token_steps(task: &Task) -> Option<u64> {
    let mut tokens = task.required_capabilities.iter().filter_map(|name| name.strip_prefix(SOLVER_TOKEN_PREFIX));
    let (Some(token), None) = (tokens.next(), tokens.next()) else { return None };
    let [digest, solve, verify] = token.strip_prefix("M7-SOLVER-CONTRACT-")?.split('@').collect::<Vec<_>>()[..] else {
        return None;
    };
    let steps = |text: &str| text.parse::<u64>().ok().filter(|n| (1..=1_000_000).contains(n) && n.to_string() == text);
    is_digest(digest).then_some(steps(solve)? + steps(verify)?)
}

pub(super) fn blocker<'a>(code: &str, references: impl IntoIterator<Item = &'a String>) -> TaskBlocker {
    TaskBlocker::new(code, references.into_iter().take(MAX_REFERENCES).cloned().collect())
}

/// The decision that a message carries, if it approves and is in effect.
pub(super) fn granted(message: &Message, now: Timestamp) -> Option<&ApprovalDecision> {
    let MessagePayload::ApprovalDecision(approval) = &message.content.payload else { return None };
    let is_current = (instant(&approval.approved_at)..instant(&approval.expires_at)).contains(&now);
    (approval.decision == ApprovalVerdict::Approved && is_current).then_some(approval)
}

impl State {
    /// The state and blockers that a task's dependencies and its host's capabilities give it. The host is the owner
    /// of its lease, if it has one.
    pub(super) fn readiness(&self, task: usize, host: Option<&str>) -> (WorkStatus, Vec<TaskBlocker>) {
        use WorkStatus::{Blocked, Completed, Planned, Ready, Rejected, Superseded};
        let (definition, current) = (self.definition(task), &self.tasks[task]);
        let dependencies = || current.dependencies.iter().map(|other| self.tasks[*other].projection.state);
        if dependencies().any(|state| matches!(state, Blocked | Rejected | Superseded)) {
            return (Blocked, vec![blocker(DEPENDENCY_BLOCKED, &definition.dependencies)]);
        } else if dependencies().any(|state| state != Completed) {
            return (Planned, Vec::new());
        }
        let host = current.attempt.as_ref().map(|attempt| attempt.owner()).or(host);
        let offered = host.and_then(|host| self.capabilities.get(host)).map_or(&[][..], Vec::as_slice);
        let missing = definition.required_capabilities.iter().filter(|name| !offered.contains(name));
        let mut blockers = vec![blocker(MISSING_CAPABILITY, missing)];
        blockers.retain(|blocker| !blocker.references.is_empty());
        if definition.kind == TaskKind::Solver && !self.has_solver_contract(definition) {
            blockers.push(blocker("solver-contract-unavailable", [&definition.task_id]));
        }
        (if blockers.is_empty() { Ready } else { Blocked }, blockers)
    }

    /// The readiness that a task is due to take, if that differs from where it stands.
    pub(super) fn new_readiness(&self, task: usize, host: Option<&str>) -> Option<(WorkStatus, Vec<TaskBlocker>)> {
        let (current, projection) = (&self.tasks[task], &self.tasks[task].projection);
        let is_open = matches!(projection.state, WorkStatus::Planned | WorkStatus::Ready | WorkStatus::Blocked);
        let readiness = (is_open && !current.is_final()).then(|| self.readiness(task, host));
        readiness.filter(|(state, blockers)| (*state, blockers) != (projection.state, &projection.blockers))
    }

    fn has_solver_contract(&self, task: &Task) -> bool {
        let budget = &self.graph.content.budget;
        token_steps(task).is_some_and(|steps| steps <= budget.max_solver_steps)
            && budget.max_solver_calls > 0
            && task.effect_kind == EffectKind::ReadOnly
            && !task.evidence_predicate.is_empty()
            && task.required_tools.is_empty()
            && task.owned_paths.is_empty()
            && task.worktree_assignment.is_none()
    }

    /// What a dispatch would set aside. It takes all the money that is left, since no task says what it will cost.
    pub(super) fn reservation(&self, task: usize, context_bytes: u64) -> Amounts {
        let (definition, mut amounts) = (self.definition(task), Amounts::default());
        amounts[Resource::ContextBytes] = context_bytes;
        amounts[Resource::Microunits] = self.left(Resource::Microunits);
        amounts[Resource::ToolCalls] = definition.required_tools.len() as u64;
        if definition.kind == TaskKind::Solver {
            amounts[Resource::SolverCalls] = 1;
            amounts[Resource::SolverSteps] = token_steps(definition).unwrap_or(0);
        }
        amounts
    }

    /// How much of a resource is neither reserved nor used.
    pub fn left(&self, resource: Resource) -> u64 {
        resource.limit(&self.graph.content.budget).saturating_sub(self.reserved[resource] + self.used[resource])
    }

    /// The first resource of which too little is left to dispatch a task whose snapshot has this size.
    pub fn shortage(&self, task: usize, context_bytes: u64) -> Option<Resource> {
        let (budget, wanted) = (&self.graph.content.budget, self.reservation(task, context_bytes));
        Resource::ALL.into_iter().find(|&resource| match resource {
            Resource::ContextBytes if context_bytes > budget.max_context_bytes_per_dispatch => true,
            Resource::Dispatches => self.left(resource) == 0,
            Resource::WallTimeSeconds => self.used[resource] > resource.limit(budget),
            _ => wanted[resource] > self.left(resource),
        })
    }

    pub(super) fn has_slot(&self) -> bool {
        self.left(Resource::Concurrency) > 0
    }

    /// Only work that changes nothing is ever repeated.
    pub(super) fn is_retryable(&self, task: usize) -> bool {
        let definition = self.definition(task);
        definition.effect_kind == EffectKind::ReadOnly
            && self.tasks[task].projection.attempt < definition.max_attempts
            && self.left(Resource::Retries) > 0
    }

    /// The approvals under a task's lease that are in effect and not consumed, earliest first.
    pub(super) fn usable_approvals(
        &self,
        task: usize,
        now: Timestamp,
    ) -> impl Iterator<Item = (&Message, &ApprovalDecision)> {
        let arrived = self.tasks[task].attempt.iter().flat_map(|attempt| &attempt.approvals);
        let in_effect = arrived.filter_map(move |message| Some((message, granted(message, now)?)));
        in_effect.filter(|(_, approval)| !self.consumed_approvals.contains_key(&approval.approval_id))
    }

    /// The stops of a task that have no usable approval. One approval id serves one stop.
    pub fn open_stops(&self, task: usize, now: Timestamp) -> Vec<ApprovalType> {
        let mut taken = Vec::new();
        let mut stops = self.definition(task).approval_stops.clone();
        stops.retain(|stop| {
            let mut approvals = self.usable_approvals(task, now).map(|(_, approval)| approval);
            let found = approvals.find(|it| it.approval_type == *stop && !taken.contains(&&it.approval_id));
            taken.extend(found.map(|approval| &approval.approval_id));
            found.is_none()
        });
        stops
    }

    /// The other task that holds this task's worktree.
    pub(super) fn worktree_holder(&self, task: usize) -> Option<&String> {
        let wanted = self.definition(task).worktree_assignment.as_ref()?;
        let held = self.tasks.iter().filter_map(|other| other.worktree.as_ref());
        held.map(|lease| &lease.content).find(|lease| lease.worktree == *wanted).map(|lease| &lease.task_id)
    }
}
