//! An open workflow: its store, and its view of the repository.

use std::collections::BTreeSet;
use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::workflow::{Epoch, Epochs, Rejected};
use ebo_contracts::records::sdaqf::{
    Candidate, DecisionReason, IntegratedPlan, ReceiptStatus, WorkflowBlocker, WorkflowState,
};
use ebo_host::{Error, Result};

use super::inputs::{Inputs, rejected};
use crate::checkout::Checkout;
use crate::context::{self, Roots};
use crate::files::read;
use crate::scheduler::{Scheduler, holds_record};

/// The host as which the workflow ticks, and so the one to which it dispatches.
pub const HOST_ID: &str = "HST-M8-RUNTIME";

/// The plans of one store.
///
/// The stores, outputs and messages are named from the root, which is the top of a Git working tree. Intents, plans,
/// states and outcomes that are read are named from the working directory.
#[derive(Debug)]
pub struct Workflow {
    pub(super) scheduler: Scheduler,
    pub(super) predecessor: Option<Scheduler>,
    /// In a simulation, which asks Git nothing.
    pub(super) simulated: Option<Simulated>,
}

#[derive(Clone, Debug)]
pub(super) struct Simulated {
    pub candidate: Candidate,
    /// What the play has shown, once it is over.
    pub blocker: Option<WorkflowBlocker>,
}

/// The repository as it is now, less the files that the stores account for.
pub(super) struct View {
    pub candidate: Candidate,
    pub checkout: Option<Checkout>,
    left_out: BTreeSet<String>,
}

/// A plan of the store, with what it was derived from.
pub(super) struct Planned {
    pub plan: IntegratedPlan,
    pub inputs: Inputs,
}

impl Planned {
    pub fn epoch<'a>(&self, epochs: &'a Epochs) -> Result<&'a Epoch> {
        epochs.by_plan().get(&self.plan.artifact_id).ok_or_else(unknown_plan)
    }
}

fn unknown_plan() -> Error {
    Error::refused("the store has no such plan; `ebo sdaqf workflow plan` makes one")
}

/// The store, its journal, and each file that holds the record which a receipt promises.
fn accounted_for(scheduler: &mut Scheduler) -> Result<Vec<String>> {
    let mut names = vec![scheduler.name.clone(), format!("{}-journal", scheduler.name)];
    let (contents, root) = scheduler.contents()?;
    for receipt in contents.epochs()?.by_plan().values().flat_map(|epoch| &epoch.head.content.receipts) {
        names.extend(holds_record(root, receipt)?.then(|| receipt.path.clone()));
    }
    Ok(names)
}

impl Workflow {
    /// Opens a store of version 2.
    ///
    /// # Errors
    ///
    /// If it is damaged. For one of version 1, the error's `source` is a [`NeedsMigration`](crate::scheduler::NeedsMigration).
    pub fn open(root: impl AsRef<Path>, store: impl AsRef<Path>) -> Result<Self> {
        let mut scheduler = Scheduler::open(root, store)?;
        scheduler.contents()?.0.epochs()?;
        Ok(Self { scheduler, predecessor: None, simulated: None })
    }

    /// Adds the store of the plan that this one's intent takes over from.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open), and if it is the same store.
    pub fn with_predecessor(self, store: impl AsRef<Path>) -> Result<Self> {
        let earlier = Self::open(self.scheduler.root.path(), store)?.scheduler;
        if earlier.name == self.scheduler.name {
            return Err(rejected(Rejected::new("a plan that takes over from another needs a store of its own")));
        }
        Ok(Self { predecessor: Some(earlier), ..self })
    }

    /// The store's scheduler, through which a host answers.
    pub fn scheduler(&mut self) -> &mut Scheduler {
        &mut self.scheduler
    }

    /// The plan in a file; or else that of a state; or else the one that the store worked on last.
    pub(super) fn planned(&mut self, plan: Option<&Path>, state: Option<&WorkflowState>) -> Result<Planned> {
        let (contents, root) = self.scheduler.contents()?;
        let (epochs, given) = (contents.epochs()?, plan.map(read::<IntegratedPlan>).transpose()?);
        let last = epochs.events().last().map(|event| &event.content.plan_id);
        let id = given.as_ref().map(|plan| &plan.artifact_id).or(state.map(|state| &state.content.plan_id)).or(last);
        let receipt = id.and_then(|id| epochs.by_plan().get(id)?.receipt(id)).ok_or_else(unknown_plan)?;
        if state.is_some_and(|state| state.content.plan_id != receipt.artifact_id) {
            return Err(Error::refused("the state is of another plan"));
        } else if receipt.status != ReceiptStatus::Confirmed || !holds_record(root, receipt)? {
            return Err(Error::refused(format!(
                "{} has not been written; repeat `ebo sdaqf workflow plan`",
                receipt.path
            )));
        }
        let plan = given.map_or_else(|| root.large_file(&receipt.path)?.parse(), Ok)?.into_inner();
        Ok(Planned { inputs: Inputs::read(root, &plan.content.intent)?, plan })
    }

    /// Observes the repository. `specification` is its path from the root.
    pub(super) fn view(&mut self, specification: &str) -> Result<View> {
        let mut left_out = BTreeSet::new();
        for scheduler in [Some(&mut self.scheduler), self.predecessor.as_mut()].into_iter().flatten() {
            left_out.extend(accounted_for(scheduler)?);
        }
        if let Some(simulated) = &self.simulated {
            return Ok(View { candidate: simulated.candidate.clone(), checkout: None, left_out });
        }
        let root = self.scheduler.root.path();
        let checkout = Checkout::observe_without(root, &root.join(specification), &left_out)?;
        Ok(View { candidate: checkout.candidate().clone(), checkout: Some(checkout), left_out })
    }
}

impl View {
    pub fn check_candidate(&self, expected: &Candidate) -> Result<()> {
        let change = match () {
            () if self.candidate.source_spec_sha256 != expected.source_spec_sha256 => "the specification has changed",
            () if self.candidate.git_head != expected.git_head => "the repository is at another commit",
            () if self.candidate != *expected => "a file that Git does not ignore was added or edited",
            () => return Ok(()),
        };
        Err(stale_candidate(expected, &format!("{change} since the intent was made; undo that, or supersede the plan")))
    }

    /// Makes the snapshot again from the repository's files.
    pub fn check_snapshot(&self, inputs: &Inputs, root: &Path) -> Result<()> {
        let (mut roots, snapshot) = (Roots::new(root), &inputs.sources.snapshot);
        roots.left_out.clone_from(&self.left_out);
        let why =
            match self.checkout.as_ref().map(|_| context::snapshot(&inputs.context_graph, &inputs.selection, &roots)) {
                Some(Err(why)) => why.to_string(),
                Some(Ok(made)) if **made.record() != *snapshot => "its sources now give another snapshot".to_owned(),
                _ => return Ok(()),
            };
        let stale = Rejected::new(format!("the context is stale: {why}"));
        Err(rejected(
            stale
                .because(DecisionReason::StaleContext, "context", Some(&snapshot.artifact_id))
                .citing([&snapshot.artifact_id]),
        ))
    }
}

pub(super) fn stale_candidate(expected: &Candidate, why: &str) -> Error {
    let subject = format!("CANDIDATE-{}", expected.repository_digest);
    rejected(Rejected::new(format!("the candidate is stale: {why}")).because(
        DecisionReason::StaleContext,
        "candidate",
        Some(&subject),
    ))
}
