//! One request for a step: whether it is its turn, and the tick and promise that it leads to.

use std::path::PathBuf;

use ebo_contracts::__private::compute::sdaqf::scheduler::{History, Receipt};
use ebo_contracts::__private::compute::sdaqf::workflow::{
    Action, Epoch, Epochs, Outputs, Position, Step, unenforced_approval,
};
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Clock, Error, Result};

use super::chain::{Chain, outputs_of};
use super::handle::{HOST_ID, Planned, View};
use super::publishing::new_output;
use crate::files::seal;
use crate::root_folder::RootFolder;
use crate::scheduler::{Contents, Evidence};
use crate::time::in_seconds;

/// The files of one step. What is left out is taken from the store, and outputs then get numbered names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StepOptions {
    /// The plan.
    pub plan: Option<PathBuf>,
    /// The state to start from, which must be the plan's latest.
    pub state: Option<PathBuf>,
    /// The new file for the event.
    pub output_event: Option<PathBuf>,
    /// The new file for the state.
    pub output_state: Option<PathBuf>,
    /// The new file for the outcome, if the step closes the plan.
    pub output_outcome: Option<PathBuf>,
    /// The messages for the tick of `run` or `resume`.
    pub messages: Vec<PathBuf>,
    /// A folder into which those two put each request that a host has not taken up.
    pub host_outbox: Option<PathBuf>,
    /// The time of the step.
    pub clock: Clock,
}

/// One call of a command.
pub(super) struct Request<'a> {
    pub producer: Producer,
    pub options: &'a StepOptions,
    pub planned: Planned,
    pub view: View,
    pub state_id: Option<String>,
    pub messages: Vec<Valid<MailboxMessage>>,
    pub successor: Option<RecordBinding>,
    pub blocker: Option<WorkflowBlocker>,
}

impl Request<'_> {
    pub fn chain<'a>(&'a self, root: &'a RootFolder) -> Chain<'a> {
        let mut chain = Chain::new(&self.planned, root, Some(&self.view));
        (chain.successor, chain.blocker) = (self.successor.as_ref(), self.blocker.as_ref());
        chain
    }

    /// Whether this is the request that made the plan's last step.
    pub fn repeats(&self, epoch: &Epoch, root: &RootFolder) -> Result<bool> {
        let (head, options) = (&epoch.head.content, self.options);
        let is_from_source = match (&self.state_id, &head.source_state_id) {
            (Some(given), source) => source.as_ref() == Some(given),
            (None, source) => source.is_none() || epoch.is_unfinished() || epoch.is_closed(),
        };
        let given = [&options.output_event, &options.output_state, &options.output_outcome];
        let mut is_same = head.producer == self.producer && is_from_source;
        for (given, promised) in
            given.into_iter().zip([&head.workflow_event_path, &head.workflow_state_path, &head.outcome_path])
        {
            is_same &=
                given.as_deref().map(|path| root.name_of(path)).transpose()?.is_none_or(|name| Some(name) == *promised);
        }
        Ok(is_same)
    }

    /// The step, promised in the store, with what a reader should know of it.
    pub fn reserve(&self, contents: &mut Contents, files: &Evidence<'_>) -> Result<(Step, Vec<String>)> {
        let (chain, epoch) = (self.chain(files.root), self.planned.epoch(contents.epochs()?)?);
        let prior = match chain.derive(contents)? {
            Some(last) if self.repeats(epoch, files.root)? => {
                return self.check_repeat(&last, &contents.history).map(|()| (last, Vec::new()));
            }
            prior => prior,
        };
        self.check_turn(epoch, prior.as_ref())?;
        let (found, now) = (Position::of(&contents.history), self.options.clock.now());
        let has_moved =
            prior.as_ref().is_some_and(|prior| prior.state.content.scheduler_event_sequence != found.sequence);
        let action = match (self.producer, &self.successor, &self.blocker) {
            (Producer::WorkflowRun | Producer::WorkflowResume, ..) => Action::Tick(&found),
            (Producer::WorkflowRecover, ..) => Action::Recover,
            (Producer::WorkflowSimulate, _, Some(blocker)) => Action::Conclude(blocker),
            (_, Some(successor), _) => Action::Supersede(successor),
            _ => Action::Close,
        };
        let closes = matches!(action, Action::Close | Action::Supersede(_));
        let outputs = self.outputs(files.root, contents.epochs()?, prior.as_ref(), closes)?;
        let mut notes = Vec::new();
        match action {
            Action::Tick(_) if !has_moved => notes = self.tick(contents, files, &chain, now)?,
            Action::Close if has_moved => {
                return Err(Error::refused("the scheduler has moved since the plan's state; resume first"));
            }
            Action::Tick(_) if !self.messages.is_empty() => {
                return Err(Error::refused(
                    "the scheduler has moved since the plan's state; resume once without messages",
                ));
            }
            _ => {}
        }
        let deliveries = chain.deliveries(&contents.history);
        let step = chain.subject(&contents.history, &deliveries.observed, prior.as_ref()).step(
            action,
            outputs,
            &in_seconds(now),
        );
        notes.extend(deliveries.faults());
        seal(&step.event)?;
        seal(&step.state)?;
        step.outcome.as_ref().map(seal).transpose()?;
        let (epochs, history) = contents.epochs_mut()?;
        epochs.reserve(step.reservation(self.producer), history).map_err(Error::refused)?;
        Ok((step, notes))
    }

    /// A repeat does not tick, so it must bring nothing new.
    fn check_repeat(&self, last: &Step, history: &History) -> Result<()> {
        let is_known =
            |id: &String| history.entries().iter().any(|entry| entry.event.content.message_id.as_ref() == Some(id));
        let has_successor =
            self.successor.as_ref().is_none_or(|it| last.state.content.observation_artifacts.contains(it));
        match self.messages.iter().all(|message| is_known(&message.artifact_id)) && has_successor {
            true => Ok(()),
            false => Err(Error::refused(format!(
                "the step to {} was taken with other input; repeat it as it was",
                last.outputs.state
            ))),
        }
    }

    fn check_turn(&self, epoch: &Epoch, prior: Option<&Step>) -> Result<()> {
        let (head, starts) =
            (&epoch.head.content, matches!(self.producer, Producer::WorkflowRun | Producer::WorkflowSimulate));
        let latest = outputs_of(head).state;
        Err(Error::refused(match prior {
            _ if epoch.is_unfinished() => {
                format!("the step to {latest} was cut short; repeat its `{}`", head.producer.as_str().replace('-', " "))
            }
            _ if epoch.is_closed() => {
                format!("the plan has been closed; see {}", head.outcome_path.as_deref().unwrap_or(""))
            }
            Some(_) if starts => format!("the plan has been started; resume from {latest}"),
            None if !starts => "the plan has no state yet; `ebo sdaqf workflow run` starts it".to_owned(),
            Some(prior) if self.state_id.as_ref().is_some_and(|id| *id != prior.state.artifact_id) => {
                format!("the state is not the plan's latest, which is {latest}")
            }
            _ => return Ok(()),
        }))
    }

    fn outputs(&self, root: &RootFolder, epochs: &Epochs, prior: Option<&Step>, closes: bool) -> Result<Outputs> {
        let plan_id = &self.planned.plan.artifact_id;
        let plan = self
            .planned
            .epoch(epochs)?
            .receipt(plan_id)
            .and_then(|receipt| receipt.path.rsplit_once('.'))
            .unwrap_or_default()
            .0;
        let number = prior.map_or(1, |prior| prior.state.content.transition_count + 1);
        let name = |given: &Option<PathBuf>, part: String| {
            new_output(root, epochs, &self.view, &given.clone().unwrap_or_else(|| format!("{plan}-{part}.json").into()))
        };
        Ok(Outputs {
            event: name(&self.options.output_event, format!("event-{number}"))?,
            state: name(&self.options.output_state, format!("state-{number}"))?,
            outcome: closes.then(|| name(&self.options.output_outcome, "outcome".to_owned())).transpose()?,
        })
    }

    /// An error undoes the tick with the transaction, so nothing is dispatched or adopted that the plan cannot account for.
    fn tick(
        &self,
        contents: &mut Contents,
        files: &Evidence<'_>,
        chain: &Chain<'_>,
        now: jiff::Timestamp,
    ) -> Result<Vec<String>> {
        if let Some((task_id, approval)) = unenforced_approval(&self.planned.plan.content) {
            return Err(Error::refused(format!(
                "a tool of {task_id} needs the approval {approval}, so the task must have that stop"
            )));
        }
        let receipts = contents.tick(HOST_ID, &self.messages, now, files)?;
        let is_adopted = |task_id: &String| {
            let mut given = self
                .messages
                .iter()
                .zip(&receipts)
                .filter(|(it, _)| it.content.message_type == MessageType::TaskResult);
            given.any(|(message, receipt)| {
                *receipt == Receipt::Adopted && message.content.task_id.as_ref() == Some(task_id)
            })
        };
        if let Some((task_id, why)) =
            chain.deliveries(&contents.history).observed.unusable.iter().find(|(id, _)| is_adopted(id))
        {
            return Err(Error::refused(format!("the result of {task_id} cannot count, so the tick was undone: {why}")));
        }
        let rejections = self.messages.iter().zip(&receipts).filter_map(|(message, receipt)| match receipt {
            Receipt::Rejected(why) => {
                Some(format!("a {} was rejected: {}", message.content.message_type, why.explanation()))
            }
            _ => None,
        });
        Ok(rejections.collect())
    }
}
