//! Where a plan stands. Nothing is written.

use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::scheduler::WaitReport;
use ebo_contracts::__private::compute::sdaqf::workflow::{Phase, Step};
use ebo_contracts::records::sdaqf::{Producer, WorkflowState};
use ebo_host::{Error, Result};
use serde::Serialize;

use super::chain::Chain;
use super::deliveries::Deliveries;
use super::handle::{Planned, Workflow};
use crate::files::read;

/// One state of a plan, beside what the store holds now.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorkflowStatus {
    /// The plan.
    pub plan_id: String,
    /// The id of the state that was asked about.
    pub state_id: String,
    /// That state.
    #[serde(skip)]
    pub state: WorkflowState,
    /// The scheduler's state now.
    pub scheduler_state_id: String,
    /// Whether the scheduler has moved since the state.
    pub scheduler_advanced: bool,
    /// Whether the state is the plan's latest.
    pub is_epoch_head: bool,
    /// Where the plan's epoch stands.
    pub epoch_phase: Phase,
    /// The plan's latest state.
    pub authoritative_state_id: Option<String>,
    /// Its outcome, if it has been closed.
    pub authoritative_outcome_id: Option<String>,
    /// The last event of its epoch.
    pub current_workflow_event_head_id: String,
    /// The number of the scheduler's last event.
    pub event_sequence: u64,
    /// What waits for what now.
    pub wait_report: WaitReport,
    /// Why what the tasks have delivered by now is not enough.
    pub notes: Vec<String>,
}

impl Workflow {
    /// Checks a plan and all its steps, and gives the last with what the tasks had delivered by now. A superseded plan
    /// is stale by its nature; any other must not be.
    pub(super) fn check_steps(
        &mut self,
        planned: &Planned,
        needs_predecessor: bool,
    ) -> Result<(Option<Step>, Deliveries)> {
        let producer = planned.epoch(self.scheduler.contents()?.0.epochs()?)?.head.content.producer;
        let view = (producer != Producer::WorkflowSupersede)
            .then(|| self.view(&planned.plan.content.specification.path))
            .transpose()?;
        if needs_predecessor || self.predecessor.is_some() {
            self.check_predecessor(&planned.inputs)?;
        }
        view.iter().try_for_each(|view| self.replan(planned, view))?;
        let (contents, root) = self.scheduler.contents()?;
        let mut chain = Chain::new(planned, root, view.as_ref());
        chain.blocker = self.simulated.as_ref().and_then(|simulated| simulated.blocker.as_ref());
        let last = chain.derive(contents)?;
        let mut past = crate::scheduler::Rewind::new(&contents.history)?;
        // A closed plan knows nothing of later ticks.
        let closed =
            last.as_ref().filter(|step| step.outcome.is_some()).map(|step| step.state.content.scheduler_event_sequence);
        let history = match closed {
            Some(sequence) => past.advance_to(sequence).map(|()| past.history())?,
            None => &contents.history,
        };
        Ok((last, chain.deliveries(history)))
    }

    /// Where a plan stands. Without paths, it is about the latest state of the plan that the store worked on last.
    ///
    /// # Errors
    ///
    /// If the plan is stale or has no state, the store has no receipt for the state, or a step does not derive again.
    pub fn status(&mut self, state: Option<&Path>, plan: Option<&Path>) -> Result<WorkflowStatus> {
        let given = state.map(read::<WorkflowState>).transpose()?;
        let planned = self.planned(plan, given.as_deref())?;
        let (last, deliveries) = self.check_steps(&planned, true)?;
        let state = given.map(|state| state.into_inner()).or(last.map(|step| step.state));
        let state =
            state.ok_or_else(|| Error::refused("the plan has no state yet; `ebo sdaqf workflow run` starts it"))?;
        let contents = self.scheduler.contents()?.0;
        let (epoch, scheduler) = (planned.epoch(contents.epochs()?)?, contents.history.state());
        epoch.receipt(&state.artifact_id).ok_or_else(|| Error::refused("the store has no receipt for the state"))?;
        let head = &epoch.head.content;
        Ok(WorkflowStatus {
            plan_id: planned.plan.artifact_id.clone(),
            state_id: state.artifact_id.clone(),
            scheduler_state_id: scheduler.record().artifact_id,
            scheduler_advanced: scheduler.sequence != state.content.scheduler_event_sequence,
            is_epoch_head: head.workflow_state_id.as_ref() == Some(&state.artifact_id),
            epoch_phase: epoch.phase,
            authoritative_state_id: head.workflow_state_id.clone(),
            authoritative_outcome_id: head.outcome_id.clone(),
            current_workflow_event_head_id: epoch.head.artifact_id.clone(),
            event_sequence: scheduler.sequence,
            wait_report: scheduler.wait_report(),
            notes: deliveries.faults(),
            state,
        })
    }
}
