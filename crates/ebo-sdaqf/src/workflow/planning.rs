//! Making a plan, and making it again to see that it still holds.

use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::scheduler::Envelope;
use ebo_contracts::__private::compute::sdaqf::workflow::{
    self, Phase, Predecessor, Rejected, Reservation, request_key,
};
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Clock, Error, Result};
use serde_json::json;

use super::chain::Chain;
use super::handle::{Planned, View, Workflow, stale_candidate};
use super::inputs::{Inputs, bound, rejected};
use super::publishing::{new_output, take_turn};
use crate::files::seal;
use crate::pinning::Root;
use crate::root_folder::{JSON, RootFolder};
use crate::time::in_seconds;

/// The intent in a file that was named from the working directory, with its binding.
pub(super) fn read_intent(root: &RootFolder, path: &Path) -> Result<(Valid<DevelopmentIntent>, RecordBinding)> {
    let file = Root::open(root.path())?.pin(path)?;
    let intent = file.parse::<DevelopmentIntent>()?;
    let binding = RecordBinding::new(DevelopmentIntent::TYPE, &intent.artifact_id, file.reference);
    Ok((intent, binding))
}

impl Workflow {
    /// Derives the plan of an intent, writes it to a new file under `workflow/`, and opens its epoch in the store. A
    /// plan that is blocked is written too.
    ///
    /// # Errors
    ///
    /// If the intent's files are missing or changed. If the repository is not its candidate, or the task graph asks for
    /// more than it allows, the error's `source` is a [`Rejected`].
    pub fn plan(
        &mut self,
        intent: impl AsRef<Path>,
        output: impl AsRef<Path>,
        clock: Clock,
    ) -> Result<Valid<IntegratedPlan>> {
        let _turn = take_turn(&mut self.scheduler)?;
        let (_, binding) = read_intent(&self.scheduler.root, intent.as_ref())?;
        let inputs = Inputs::read(&self.scheduler.root, &binding)?;
        let view = self.view(&inputs.sources.intent.content.specification.path)?;
        self.check_current(&inputs, &view)?;
        let predecessor = self.check_predecessor(&inputs)?;
        let (plan, text) = seal(&workflow::plan(&inputs.sources).map_err(rejected)?)?;

        let (id, path) = (&plan.artifact_id, self.scheduler.root.name_with(output.as_ref(), JSON)?);
        self.scheduler.change(|contents, files| {
            let (epochs, history) = contents.epochs_mut()?;
            match epochs.by_plan().get(id).and_then(|epoch| epoch.receipt(id)) {
                Some(receipt) if receipt.path == path => return Ok(()),
                Some(receipt) => {
                    return Err(Error::refused(format!("the store has this plan already, as {}", receipt.path)));
                }
                None => new_output(files.root, epochs, &view, output.as_ref())?,
            };
            let reservation = Reservation {
                plan_id: id.clone(),
                key: request_key(&json!({"plan_id": id, "intent_id": binding.artifact_id, "output_path": path})),
                producer: Producer::WorkflowPlan,
                source_state_id: None,
                files: vec![(PublishedKind::IntegratedPlan, id.clone(), path.clone())],
                predecessor,
                time: in_seconds(clock.now()),
            };
            epochs.reserve(reservation, history).map_err(Error::refused)
        })?;
        self.publish(id, id, &path, &text)?;
        Ok(plan)
    }

    /// Checks the inputs against each other, the repository and the store.
    fn check_current(&mut self, inputs: &Inputs, view: &View) -> Result<()> {
        let (history, root) = self.scheduler.read()?;
        let (intent, graph) = (&inputs.sources.intent.content, &history.state().graph);
        view.check_candidate(&intent.candidate)?;
        if graph.content.candidate != intent.candidate {
            return Err(stale_candidate(&intent.candidate, "the store is of another candidate than the intent"));
        }
        inputs.check_context().map_err(rejected)?;
        view.check_snapshot(inputs, root.path())?;
        inputs.check_tasks(root)?;
        match graph.artifact_id == intent.task_graph.artifact_id {
            true => Ok(()),
            false => Err(rejected(Rejected::new("the store is of another task graph than the intent"))),
        }
    }

    /// Refuses a plan that its intent would no longer give.
    pub(super) fn replan(&mut self, planned: &Planned, view: &View) -> Result<()> {
        self.check_current(&planned.inputs, view)?;
        match workflow::plan(&planned.inputs.sources).map_err(rejected)? == planned.plan {
            true => Ok(()),
            false => Err(rejected(Rejected::new("the plan is not the one that its intent gives"))),
        }
    }

    /// The plan that an intent takes over from must have been superseded, in the store that was given for it. Its own
    /// predecessor was checked when it was planned.
    pub(super) fn check_predecessor(&mut self, inputs: &Inputs) -> Result<Option<Predecessor>> {
        let (intent, reject) = (&inputs.sources.intent.content, |why: &str| rejected(Rejected::new(why)));
        let named = intent
            .predecessor_plan
            .as_ref()
            .zip(intent.predecessor_state.as_ref())
            .zip(inputs.sources.predecessor.as_ref());
        let (((plan, state), outcome), store) = match (named, self.predecessor.as_mut()) {
            (None, None) => return Ok(None),
            (Some(named), Some(store)) => (named, store),
            (None, Some(_)) => return Err(reject("the intent has no predecessor, so it takes no predecessor's store")),
            (Some(_), None) => return Err(reject("the intent has a predecessor; give --predecessor-scheduler-state")),
        };
        let (contents, root) = store.contents()?;
        let plan = bound::<IntegratedPlan>(root, plan)?.into_inner();
        let state = bound::<WorkflowState>(root, state)?;
        let earlier = Planned { inputs: Inputs::read(root, &plan.content.intent)?, plan };
        let epoch =
            earlier.epoch(contents.epochs()?).map_err(|_| reject("the predecessor's store does not have its plan"))?;
        if earlier.plan.content.candidate == intent.candidate {
            return Err(reject("a plan takes over only from one of another candidate"));
        } else if (epoch.phase, epoch.head.content.producer) != (Phase::TerminalConfirmed, Producer::WorkflowSupersede)
        {
            return Err(reject("the predecessor has not been superseded"));
        }
        let last = Chain::new(&earlier, root, None).derive(contents)?;
        if !last.is_some_and(|last| last.state == *state && last.outcome.as_ref() == Some(outcome)) {
            return Err(reject("the intent does not name the state and outcome with which its predecessor ended"));
        }
        Ok(Some(
            [&earlier.plan.artifact_id, &epoch.head.artifact_id, &state.artifact_id, &outcome.artifact_id]
                .map(String::clone),
        ))
    }
}
