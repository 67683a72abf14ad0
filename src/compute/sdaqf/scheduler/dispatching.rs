//! The steps that the scheduler takes of its own accord: toward a dispatch, and at an attempt's end.

use super::budget::Resource;
use super::readiness::*;
use super::state::Consumption;
use super::transition::{Ending, Files, Refusal, Transition, require};
use crate::records::sdaqf::*;

impl Transition<'_> {
    fn is_ready(&self, task: usize) -> bool {
        self.state.tasks[task].projection.state == WorkStatus::Ready
    }

    /// Whether the task is ready. The only other task that can be dispatched is one whose worktree has been seen.
    fn check_dispatchable(&self, task: usize) -> Result<bool, Refusal> {
        require(self.is_ready(task) || self.state.tasks[task].awaits_dispatch(), "the task is not ready")?;
        Ok(self.is_ready(task))
    }

    fn check_affordable(&self, task: usize, context_bytes: u64) -> Result<(), Refusal> {
        require(self.state.shortage(task, context_bytes).is_none(), "the budget does not cover the task")
    }

    pub(super) fn refresh_readiness(&mut self, task: usize, host: Option<&str>) -> Result<EventCause, Refusal> {
        let readiness = self.state.new_readiness(task, host).ok_or("the task's readiness has not changed")?;
        let projection = self.projection(task);
        (projection.state, projection.blockers) = readiness;
        self.event.lease_id = None;
        Ok(EventCause::ReadinessRefreshed)
    }

    pub(super) fn block_for_budget(&mut self, task: usize, files: &dyn Files) -> Result<EventCause, Refusal> {
        let is_ready = self.check_dispatchable(task)?;
        let size = files.context_size(self.state.context(task))?;
        require(size.is_none_or(|size| self.state.shortage(task, size).is_some()), "the budget covers the task")?;
        if is_ready {
            self.projection(task).state = WorkStatus::Blocked;
            self.event.lease_id = None;
        }
        self.block(task, blocker(BUDGET_EXHAUSTED, []));
        Ok(EventCause::DispatchBudgetBlocked)
    }

    /// A ready task gets a provisional lease, so that an approval can name the very attempt.
    pub(super) fn block_for_approval(&mut self, task: usize, host: &str) -> Result<EventCause, Refusal> {
        let is_ready = self.check_dispatchable(task)?;
        require(!self.state.open_stops(task, self.now).is_empty(), "the task lacks no approval")?;
        if is_ready {
            self.ensure_lease(task, host)?;
            self.event.actor = self.attempt(task)?.owner().to_owned();
            self.projection(task).state = WorkStatus::Blocked;
        }
        self.block(task, blocker(APPROVAL_REQUIRED, []));
        Ok(EventCause::DispatchApprovalBlocked)
    }

    pub(super) fn block_for_worktree(&mut self, task: usize) -> Result<EventCause, Refusal> {
        require(self.is_ready(task), "the task is not ready")?;
        let holder = self.state.worktree_holder(task).ok_or("no other task holds the worktree")?;
        let blocker = blocker(WORKTREE_UNAVAILABLE, [holder]);
        self.projection(task).state = WorkStatus::Blocked;
        self.block(task, blocker);
        Ok(EventCause::ReadinessRefreshed)
    }

    /// Takes a slot for a ready task.
    fn start(&mut self, task: usize, host: &str) -> Result<(), Refusal> {
        require(self.state.has_slot(), "as many tasks are running as the budget allows")?;
        self.ensure_lease(task, host)?;
        self.reserve(Resource::Concurrency, 1);
        let projection = self.projection(task);
        (projection.state, projection.outcome) = (WorkStatus::Running, TaskOutcome::None);
        projection.blockers.clear();
        Ok(())
    }

    pub(super) fn request_worktree(
        &mut self,
        task: usize,
        host: &str,
        files: &dyn Files,
    ) -> Result<EventCause, Refusal> {
        let graph = self.state.graph.clone();
        let definition = &graph.content.tasks[task];
        let worktree = definition.worktree_assignment.as_ref().ok_or("the task has no worktree")?;
        let plan = graph.content.worktree_plan.clone().ok_or("the graph has no worktree plan")?;
        require(self.is_ready(task), "the task is not ready")?;
        require(self.state.worktree_holder(task).is_none(), "another task holds the worktree")?;
        self.check_affordable(task, files.context_size(self.state.context(task))?.unwrap_or(0))?;
        require(self.state.open_stops(task, self.now).is_empty(), "the task lacks an approval")?;
        self.start(task, host)?;
        let payload = MessagePayload::WorktreeRequest(WorktreeRequest::new(worktree, definition.owned_paths.clone()));
        let request = self.send(task, MessageType::WorktreeRequest, payload, None)?;
        let attempt = self.attempt(task)?;
        attempt.worktree_request = Some(request);
        let requested = WorktreeLeaseContent {
            graph_id: graph.artifact_id.clone(),
            task_id: definition.task_id.clone(),
            worktree_plan: plan,
            base_commit: graph.content.candidate.git_head.clone(),
            worktree: worktree.clone(),
            owner_id: attempt.owner().to_owned(),
            owned_paths: definition.owned_paths.clone(),
            fence: attempt.lease.content.fence,
            observed_digest: None,
            status: WorktreeLeaseStatus::Requested,
            integration_state: IntegrationState::Requested,
            ambiguous: false,
            recovery_guidance: "Await the exact host worktree observation.".to_owned(),
        };
        self.set_worktree(task, requested);
        Ok(EventCause::WorktreeRequest)
    }

    pub(super) fn consume_approval(&mut self, task: usize, stop: ApprovalType) -> Result<EventCause, Refusal> {
        self.check_dispatchable(task)?;
        require(!self.attempt(task)?.passed_stops.contains(&stop), "an approval was consumed for this stop already")?;
        let usable = self.state.usable_approvals(task, self.now).find(|(_, approval)| approval.approval_type == stop);
        let (message, approval) = usable.ok_or("the stop has no usable approval")?;
        let (message_id, approval_id) = (message.artifact_id.clone(), approval.approval_id.clone());
        (self.event.message_id, self.event.approval_id) = (Some(message_id.clone()), Some(approval_id.clone()));
        let task_id = self.projection(task).task_id.clone();
        let consumption = Consumption { message_id, task_id, event_sequence: self.event.sequence };
        self.state.consumed_approvals.insert(approval_id, consumption);
        self.attempt(task)?.passed_stops.push(stop);
        Ok(EventCause::ApprovalConsumed)
    }

    pub(super) fn dispatch(&mut self, task: usize, host: &str, files: &dyn Files) -> Result<EventCause, Refusal> {
        let graph = self.state.graph.clone();
        let (definition, is_ready) = (&graph.content.tasks[task], self.check_dispatchable(task)?);
        require(!is_ready || definition.worktree_assignment.is_none(), "the task's worktree has not been seen")?;
        let size = files.context_size(self.state.context(task))?.ok_or("the size of the snapshot is not known")?;
        self.check_affordable(task, size)?;
        let passed = self.state.tasks[task].attempt.as_ref().map_or(&[][..], |attempt| &attempt.passed_stops);
        require(definition.approval_stops.iter().all(|stop| passed.contains(stop)), "the task lacks an approval")?;
        if is_ready {
            self.start(task, host)?;
        }
        let (reservation, policy) = (self.state.reservation(task, size), self.state.policy);
        let intent = DispatchIntent {
            effect_digest: self.state.tasks[task].effect_digest.clone(),
            lease_ttl_seconds: policy.lease_seconds(),
            heartbeat_interval_seconds: policy.heartbeat_seconds(),
            required_capabilities: definition.required_capabilities.clone(),
            required_tools: definition.required_tools.clone(),
            context_bytes: size,
            budget_reservation: reservation.as_reservation(),
        };
        let parent = self.attempt(task)?.observation_id.clone();
        let message = self.send(task, MessageType::DispatchIntent, MessagePayload::DispatchIntent(intent), parent)?;
        let attempt = self.attempt(task)?;
        (attempt.dispatch, attempt.held) = (Some(message), reservation);
        for resource in Resource::RESERVED {
            self.reserve(resource, reservation[resource]);
        }
        self.charge(Resource::Dispatches, 1);
        let projection = self.projection(task);
        projection.dispatch_phase = DispatchPhase::IntentPending;
        projection.blockers.clear();
        Ok(EventCause::DispatchIntent)
    }

    pub(super) fn request_cancellation(&mut self, task: usize, reason: &str) -> Result<EventCause, Refusal> {
        let attempt = self.state.tasks[task].attempt.as_ref();
        let started = attempt.and_then(|attempt| attempt.dispatch.as_ref().or(attempt.worktree_request.as_ref()));
        let parent = started.ok_or("the task is not running")?.artifact_id.clone();
        require(self.attempt(task)?.cancel_request.is_none(), "the task's host has been asked to stop already")?;
        let payload = MessagePayload::CancelRequest(CancelRequest::new(reason));
        let request = self.send(task, MessageType::CancelRequest, payload, Some(parent))?;
        self.attempt(task)?.cancel_request = Some(request);
        self.projection(task).dispatch_phase = DispatchPhase::CancellationRequested;
        Ok(EventCause::CancelRequest)
    }

    pub(super) fn expire(&mut self, task: usize) -> Result<EventCause, Refusal> {
        let now = self.now;
        let attempt = self.attempt(task)?;
        require(now >= attempt.expires_at, "the lease has not expired")?;
        let (is_provisional, held) = (attempt.is_provisional(), attempt.held);
        if is_provisional {
            // Nothing was attempted, so the attempt's number is free again.
            self.release_lease(task, TaskOutcome::None)?;
            let projection = self.projection(task);
            (projection.attempt, projection.fence) = (projection.attempt - 1, projection.fence - 1);
            (projection.state, projection.blockers) = (WorkStatus::Ready, Vec::new());
            self.event.reason = Some("approval-proposal-expired".to_owned());
            return Ok(EventCause::ApprovalProposalExpired);
        }
        let ending = match self.state.is_retryable(task) {
            true => Ending::retry("lease-expired-safe-retry"),
            false => Ending::unknown("lease-expired-ambiguous"),
        };
        self.end_attempt(task, ending, held)?;
        Ok(EventCause::LeaseExpired)
    }

    pub(super) fn verify(&mut self, task: usize) -> Result<EventCause, Refusal> {
        let (definition, current) = (self.state.definition(task), &self.state.tasks[task]);
        let result = current.result.as_ref().filter(|_| current.projection.state == WorkStatus::Verification);
        let result = result.ok_or("the task has no result to verify")?;
        let has_evidence =
            matches!(&result.content.payload, MessagePayload::TaskResult(result) if !result.evidence_refs.is_empty());
        let unreviewable: Vec<_> = definition.review_targets.iter().filter(|id| !self.state.is_completed(id)).collect();
        let obstacle = if !has_evidence && !definition.evidence_predicate.is_empty() {
            Some(blocker("evidence-predicate-unsatisfied", unreviewable))
        } else {
            (!unreviewable.is_empty()).then(|| blocker(REVIEW_TARGETS_UNSATISFIED, unreviewable))
        };
        self.event.result_id = Some(result.artifact_id.clone());
        let projection = self.projection(task);
        let Some(obstacle) = obstacle else {
            projection.state = WorkStatus::Completed;
            return Ok(EventCause::VerificationCompleted);
        };
        (projection.state, projection.outcome) = (WorkStatus::Blocked, TaskOutcome::Unknown);
        self.block(task, obstacle);
        Ok(EventCause::VerificationBlocked)
    }
}
