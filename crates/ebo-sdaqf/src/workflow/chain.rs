//! A plan's steps, derived again from the store and the tasks' files. A file is believed only if it comes out the same.

use ebo_contracts::__private::compute::sdaqf::scheduler::{Envelope, History};
use ebo_contracts::__private::compute::sdaqf::workflow::{Action, Observed, Outputs, Position, Step, Subject};
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Error, Result};

use super::deliveries::Deliveries;
use super::handle::{Planned, View};
use super::publishing::{check_written, files_of, write_once};
use crate::checkout::Checkout;
use crate::root_folder::RootFolder;
use crate::scheduler::{Contents, Rewind};

pub(super) struct Chain<'a> {
    planned: &'a Planned,
    root: &'a RootFolder,
    /// None unless the repository is still the plan's candidate.
    checkout: Option<&'a Checkout>,
    /// The intent of a `supersede` whose state may not have been written yet.
    pub successor: Option<&'a RecordBinding>,
    /// What a simulation's play has shown.
    pub blocker: Option<&'a WorkflowBlocker>,
    /// Whether a file that has been lost is written again.
    pub restores_files: bool,
}

pub(super) fn outputs_of(reserved: &EpochEventContent) -> Outputs {
    let [event, state] =
        [&reserved.workflow_event_path, &reserved.workflow_state_path].map(|it| it.clone().unwrap_or_default());
    Outputs { event, state, outcome: reserved.outcome_path.clone() }
}

impl<'a> Chain<'a> {
    pub fn new(planned: &'a Planned, root: &'a RootFolder, view: Option<&'a View>) -> Self {
        let checkout = view
            .filter(|view| view.candidate == planned.plan.content.candidate)
            .and_then(|view| view.checkout.as_ref());
        Self { planned, root, checkout, successor: None, blocker: None, restores_files: false }
    }

    pub fn deliveries(&self, history: &History) -> Deliveries {
        Deliveries::of(self.root, self.planned, history.state(), self.checkout)
    }

    pub fn subject<'s>(&'s self, history: &'s History, observed: &'s Observed, prior: Option<&'s Step>) -> Subject<'s> {
        Subject { plan: &self.planned.plan, sources: &self.planned.inputs.sources, history, observed, prior }
    }

    /// The plan's last step, which may be promised and not yet written. Each confirmed file is checked on the way.
    pub fn derive(&self, contents: &Contents) -> Result<Option<Step>> {
        let (epoch, mut past) = (self.planned.epoch(contents.epochs()?)?, Rewind::new(&contents.history)?);
        let (mut prior, mut delivered): (Option<Step>, Option<(usize, Observed)>) = (None, None);
        for pair in epoch.reservations.windows(2) {
            let (before, reserved) = (&pair[0].content, &pair[1].content);
            let starts = possible_starts(&mut past, before, reserved)?;
            // Deliveries change only when a task completes.
            let tasks = past.history().state().tasks.iter();
            let completed = tasks.filter(|task| task.projection.state == WorkStatus::Completed).count();
            let known = delivered.take().filter(|(earlier, _)| *earlier == completed).map(|(_, observed)| observed);
            let observed = known.unwrap_or_else(|| self.observed(past.history(), reserved));
            let step = self.find_step(self.subject(past.history(), &observed, prior.as_ref()), reserved, &starts)?;
            for (id, path, text) in files_of(&step) {
                if epoch.receipt(id).is_some_and(|receipt| receipt.status == ReceiptStatus::Confirmed) {
                    if self.restores_files {
                        write_once(self.root, path, &text)
                    } else {
                        check_written(self.root, path, &text)
                    }?;
                }
            }
            (prior, delivered) = (Some(step), Some((completed, observed)));
        }
        Ok(prior)
    }

    fn written_state(&self, reserved: &EpochEventContent) -> Option<WorkflowStateContent> {
        let file = self.root.large_file(reserved.workflow_state_path.as_ref()?).ok()?;
        Some(file.parse::<WorkflowState>().ok()?.into_inner().content)
    }

    /// Once the repository has changed, the gates cannot be decided again. What they said then is in a state that the
    /// store has a receipt for, and can only be carried into a superseded plan or a step that was promised before.
    fn observed(&self, history: &History, reserved: &EpochEventContent) -> Observed {
        let mut observed = self.deliveries(history).observed;
        let gates = self.checkout.is_none().then(|| self.written_state(reserved)).flatten().map(|state| state.gates);
        for gate in gates.into_iter().flatten().filter(|gate| gate.status == EvidenceStatus::Pass) {
            match gate.gate_id {
                GateName::G2 => observed.passes_g2 = true,
                GateName::G3 => observed.passes_g3 = true,
                GateName::G4 => observed.g4_id = gate.evidence_ids.into_iter().next(),
                _ => {}
            }
        }
        observed
    }

    fn find_step(&self, subject: Subject<'_>, reserved: &EpochEventContent, starts: &[Position]) -> Result<Step> {
        let is_intent = |binding: &RecordBinding| binding.artifact_type == DevelopmentIntent::TYPE;
        let recorded =
            (reserved.producer == Producer::WorkflowSupersede).then(|| self.written_state(reserved)).flatten();
        let recorded = recorded.and_then(|state| state.observation_artifacts.into_iter().find(is_intent));
        let actions: Vec<_> = match reserved.producer {
            Producer::WorkflowRun | Producer::WorkflowResume => starts.iter().map(Action::Tick).collect(),
            Producer::WorkflowRecover => vec![Action::Recover],
            Producer::WorkflowOutcome => vec![Action::Close],
            Producer::WorkflowSupersede => self.successor.into_iter().chain(&recorded).map(Action::Supersede).collect(),
            _ => self.blocker.into_iter().map(Action::Conclude).collect(),
        };
        let mut steps =
            actions.into_iter().map(|action| subject.step(action, outputs_of(reserved), &reserved.recorded_at));
        let is_promised = |step: &Step| {
            [
                Some(&step.event.artifact_id),
                Some(&step.state.artifact_id),
                step.outcome.as_ref().map(|it| &it.artifact_id),
            ] == [&reserved.workflow_event_id, &reserved.workflow_state_id, &reserved.outcome_id].map(Option::as_ref)
        };
        steps.find(is_promised).ok_or_else(|| {
            let (path, producer) = (outputs_of(reserved).state, reserved.producer);
            Error::refused(format!(
                "{path}, of {producer}, does not follow from the store and the files as they are now"
            ))
        })
    }
}

/// Advances to a step's position, and gives those at which its tick can have begun. The store does not say which.
fn possible_starts(
    past: &mut Rewind<'_>,
    before: &EpochEventContent,
    reserved: &EpochEventContent,
) -> Result<Vec<Position>> {
    let (first, last) = (before.scheduler_event_sequence, reserved.scheduler_event_sequence);
    // Only the first step ticks a store that others have moved.
    let is_first = reserved.source_state_id.is_none();
    let position_at = |sequence| past.advance_to(sequence).map(|()| Position::of(past.history()));
    (first..=last).filter(|sequence| is_first || [first, last].contains(sequence)).map(position_at).collect()
}
