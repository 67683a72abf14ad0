//! The commands that add a step to a plan. Each promises its files in the transaction of its tick, and then writes them.

use std::path::{Path, PathBuf};

use ebo_contracts::__private::compute::sdaqf::workflow::Step;
use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::records::sdaqf::{Producer, WorkflowEvent, WorkflowOutcome, WorkflowState};
use ebo_host::{Error, Result, shown};
use serde::Serialize;

use super::handle::Workflow;
use super::planning::read_intent;
use super::publishing::{FOLDER, take_turn, write_once};
use super::request::{Request, StepOptions};
use crate::files::read;
use crate::scheduler::Duty;

/// What a step wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Transition {
    /// What happened.
    pub event: WorkflowEvent,
    /// Where the plan stands.
    pub state: WorkflowState,
    /// How it ended, if it has.
    pub outcome: Option<WorkflowOutcome>,
    /// The messages that the tick sent to hosts.
    pub outgoing_intent_ids: Vec<String>,
    /// The protected effects that those start.
    pub protected_effect_ids: Vec<String>,
    /// The approvals that were consumed for them.
    pub approval_ids: Vec<String>,
    /// Whether there were requests for the outbox, and all are in it.
    pub host_dispatch_performed: bool,
    /// The paths of the records, from the root.
    pub paths: Vec<String>,
    /// Why messages were rejected, gates have not passed, or the outbox was not written.
    pub notes: Vec<String>,
}

impl Workflow {
    /// Starts a plan with one tick of the scheduler.
    ///
    /// # Errors
    ///
    /// If the plan is stale or has been started, or a task's tool needs an approval for which the task does not stop.
    /// Like every step, one that was cut short is finished by the same call, and nothing happens twice.
    pub fn run(&mut self, options: &StepOptions) -> Result<Transition> {
        self.step(Producer::WorkflowRun, options, None)
    }

    /// Ticks once more, with the given messages. If others have ticked the store since the last step, it takes that over
    /// in place of a tick.
    ///
    /// # Errors
    ///
    /// If the plan is stale or closed, or a message completes a task with records that cannot count.
    pub fn resume(&mut self, options: &StepOptions) -> Result<Transition> {
        self.step(Producer::WorkflowResume, options, None)
    }

    /// Finishes a step that was cut short, writes lost files again, and adds a state without a tick. `events` may name
    /// the plan's latest event, and the one of that unfinished step.
    ///
    /// # Errors
    ///
    /// If the plan is stale or closed, or an event is not one that the store promised.
    pub fn recover(&mut self, options: &StepOptions, events: &[PathBuf]) -> Result<Transition> {
        let _turn = take_turn(&mut self.scheduler)?;
        let mut request = self.request(Producer::WorkflowRecover, options, None)?;
        let (contents, root) = self.scheduler.contents()?;
        let epoch = request.planned.epoch(contents.epochs()?)?;
        for path in events {
            let id = read::<WorkflowEvent>(path)?.into_inner().artifact_id;
            if !epoch.reservations.iter().rev().take(3).any(|it| it.content.workflow_event_id.as_ref() == Some(&id)) {
                return Err(Error::refused(format!(
                    "{} is not the plan's latest event, nor one that the store promised",
                    shown(path)
                )));
            }
        }
        let mut chain = request.chain(root);
        chain.restores_files = true;
        let last = chain.derive(contents)?;
        let head = epoch.head.content.clone();
        // A recovery that was cut short may have begun by finishing the step that the given state was followed by.
        let finished_source = epoch.reservations.iter().rev().nth(1).and_then(|it| it.content.source_state_id.clone());
        if epoch.is_closed() {
            return Err(Error::refused(
                "the plan has been closed; its files are in place, and it takes no further step",
            ));
        } else if head.producer != Producer::WorkflowRecover && epoch.is_unfinished() {
            last.iter().try_for_each(|step| self.publish_step(step))?;
            request.view = self.view(&request.planned.plan.content.specification.path)?;
            request.state_id = request.state_id.filter(|id| Some(id) != head.source_state_id.as_ref());
        } else if head.producer == Producer::WorkflowRecover
            && request.state_id.is_some()
            && request.state_id == finished_source
        {
            request.state_id = head.source_state_id;
        }
        self.carry_out(&request)
    }

    /// Closes a plan for good, with the outcome of its latest state. That is `completed` only if all is.
    ///
    /// # Errors
    ///
    /// If the plan is stale or closed, or the scheduler has moved since that state.
    pub fn outcome(&mut self, options: &StepOptions) -> Result<Transition> {
        self.step(Producer::WorkflowOutcome, options, None)
    }

    /// Closes a plan for good, in favour of an intent for the candidate that the repository has become.
    ///
    /// # Errors
    ///
    /// If that intent is of the plan's candidate, or not of the present one.
    pub fn supersede(&mut self, options: &StepOptions, successor_intent: impl AsRef<Path>) -> Result<Transition> {
        self.step(Producer::WorkflowSupersede, options, Some(successor_intent.as_ref()))
    }

    pub(super) fn step(
        &mut self,
        producer: Producer,
        options: &StepOptions,
        successor: Option<&Path>,
    ) -> Result<Transition> {
        let _turn = take_turn(&mut self.scheduler)?;
        let request = self.request(producer, options, successor)?;
        self.carry_out(&request)
    }

    fn request<'a>(
        &mut self,
        producer: Producer,
        options: &'a StepOptions,
        successor: Option<&Path>,
    ) -> Result<Request<'a>> {
        if !self.scheduler.name.starts_with(FOLDER) {
            return Err(Error::refused(format!("a workflow's store lies under {FOLDER}")));
        }
        let state = options.state.as_deref().map(read::<WorkflowState>).transpose()?;
        let planned = self.planned(options.plan.as_deref(), state.as_deref())?;
        let successor = successor.map(|path| read_intent(&self.scheduler.root, path)).transpose()?;
        let specification =
            successor.as_ref().map_or(&planned.plan.content.specification, |(it, _)| &it.content.specification);
        let view = self.view(&specification.path)?;
        let is_closed = planned.epoch(self.scheduler.contents()?.0.epochs()?)?.is_closed();
        if let Some((intent, _)) = successor.as_ref().filter(|_| !is_closed) {
            view.check_candidate(&intent.content.candidate)
                .map_err(|why| why.context("the successor's intent does not hold"))?;
            if view.candidate == planned.plan.content.candidate {
                return Err(Error::refused("only an intent for another candidate supersedes a plan"));
            }
        }
        if let Some(outbox) = &options.host_outbox
            && !self.scheduler.root.path_of(&self.scheduler.root.name_of(outbox)?).is_dir()
        {
            return Err(Error::refused(format!("the outbox {} is no folder", shown(outbox))));
        }
        Ok(Request {
            producer,
            options,
            planned,
            view,
            state_id: state.map(|state| state.into_inner().artifact_id),
            messages: options.messages.iter().map(|path| self.scheduler.read_message(path)).collect::<Result<_>>()?,
            successor: successor.map(|(_, binding)| binding),
            blocker: self.simulated.as_ref().and_then(|simulated| simulated.blocker.clone()),
        })
    }

    fn carry_out(&mut self, request: &Request<'_>) -> Result<Transition> {
        let (contents, root) = self.scheduler.contents()?;
        let epoch = request.planned.epoch(contents.epochs()?)?;
        // A promise is kept whatever has changed since, or a crash and an edit would leave a plan without an end.
        let keeps_promise = request.repeats(epoch, root)? && (epoch.is_unfinished() || epoch.is_closed());
        let current = match request.producer {
            Producer::WorkflowSupersede => Ok(()),
            Producer::WorkflowOutcome => self.replan(&request.planned, &request.view),
            _ => self
                .check_predecessor(&request.planned.inputs)
                .and_then(|_| self.replan(&request.planned, &request.view)),
        };
        let is_current = current.is_ok();
        current.or_else(|why| if keeps_promise { Ok(()) } else { Err(why) })?;
        let ((step, mut notes), ..) = self.scheduler.change(|contents, files| request.reserve(contents, files))?;
        self.publish_step(&step)?;
        let outbox =
            request.options.host_outbox.as_deref().filter(|_| is_current).map(|outbox| self.fill_outbox(outbox));
        let has_sent = outbox.transpose().map_err(|why| notes.push(why.to_string())) == Ok(Some(true));
        let Step { event, state, outcome, outputs, sent, .. } = step;
        Ok(Transition {
            event,
            state,
            outcome,
            outgoing_intent_ids: sent.message_ids,
            protected_effect_ids: sent.effect_ids,
            approval_ids: sent.approval_ids,
            host_dispatch_performed: has_sent,
            paths: [outputs.event, outputs.state].into_iter().chain(outputs.outcome).collect(),
            notes,
        })
    }

    /// Whether there was anything to put in it.
    fn fill_outbox(&mut self, outbox: &Path) -> Result<bool> {
        let mut open = self.scheduler.assignments(None)?;
        open.retain(|assignment| assignment.duty != Duty::Report);
        for request in open.iter().map(|assignment| &assignment.request) {
            let name = self.scheduler.root.name_of(&outbox.join(format!("{}.json", request.artifact_id)))?;
            write_once(&self.scheduler.root, &name, &written(request))
                .map_err(|_| Error::cannot_run(format!("cannot put {name} in the outbox")))?;
        }
        Ok(!open.is_empty())
    }
}
