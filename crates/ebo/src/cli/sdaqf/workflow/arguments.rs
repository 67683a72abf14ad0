//! What the workflow's commands share: their arguments, and how they refuse.

use std::error::Error as _;
use std::path::PathBuf;

use serde_json::json;

use super::text;
use crate::cli::sdaqf::json::{reported_as, with_members};
use crate::cli::sdaqf::options::{At, Printing};
use crate::cli::{Outcome, Verdict};
use crate::sdaqf::scheduler::NeedsMigration;
use crate::sdaqf::workflow::{Rejected, StepOptions, Transition, Workflow};
use crate::{Error, Result};

/// Runs a command. If it fails and JSON was asked for, that says so too, with the decision against a proposal.
pub(super) fn reported(operation: &str, printing: Printing, run: impl FnOnce() -> Outcome) -> Outcome {
    let kind = |why: &Error| match why.source().and_then(|cause| cause.downcast_ref::<Rejected>()) {
        Some(rejected) => json!({"error": "m8-workflow-proposal-rejected", "decision": rejected.decision}),
        None if why.source().is_some_and(|cause| cause.is::<NeedsMigration>()) => {
            json!({"error": "migration-required"})
        }
        None => json!({"error": "m8-workflow-invalid"}),
    };
    reported_as(kind, operation, printing, run)
}

// These have no doc comments, since clap would take one for the description of every command that uses it.

#[derive(clap::Args)]
pub(in crate::cli) struct Place {
    /// The top of the Git working tree, from which stores, outputs, messages and the outbox are named
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// The scheduler's store, of version 2
    #[arg(long, value_name = "FILE", default_value = "workflow/run.sqlite3")]
    scheduler_state: PathBuf,
    /// The store of the plan that the intent takes over from
    #[arg(long, value_name = "FILE")]
    predecessor_scheduler_state: Option<PathBuf>,
    #[command(flatten)]
    pub printing: Printing,
}

impl Place {
    pub fn open(&self) -> Result<Workflow> {
        let workflow = Workflow::open(&self.root, &self.scheduler_state)?;
        self.predecessor_scheduler_state.iter().try_fold(workflow, Workflow::with_predecessor)
    }

    pub fn run(&self, operation: &str, run: impl FnOnce(&mut Workflow, Printing) -> Result<()>) -> Outcome {
        reported(operation, self.printing, || run(&mut self.open()?, self.printing).map(|()| Verdict::Yes))
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct TickArguments {
    /// A message for the tick; repeatable
    #[arg(long = "message", value_name = "FILE")]
    messages: Vec<PathBuf>,
    /// A folder into which each request goes that no host has taken up
    #[arg(long, value_name = "DIR")]
    host_outbox: Option<PathBuf>,
}

impl TickArguments {
    pub fn added_to(self, mut options: StepOptions) -> StepOptions {
        (options.messages, options.host_outbox) = (self.messages, self.host_outbox);
        options
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct StepArguments {
    /// The new file for the state [default: named after the plan]
    #[arg(long, value_name = "FILE")]
    output_state: Option<PathBuf>,
    /// The new file for the event [default: named after the plan]
    #[arg(long, value_name = "FILE")]
    output_event: Option<PathBuf>,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    at: At,
}

impl StepArguments {
    /// Takes a step from a state of a plan, and prints it.
    pub fn take(
        self,
        operation: &str,
        (state, plan): (Option<PathBuf>, Option<PathBuf>),
        step: impl FnOnce(&mut Workflow, StepOptions) -> Result<Transition>,
    ) -> Outcome {
        let mut options = StepOptions::default();
        (options.state, options.plan, options.clock) = (state, plan, self.at.clock());
        (options.output_state, options.output_event) = (self.output_state, self.output_event);
        self.place.run(operation, |workflow, printing| {
            let transition = step(workflow, options)?;
            let members = if operation == "recover" { json!({"source_preserved": true}) } else { json!({}) };
            printing.print(&with_members(&transition, members), || text::transition(&transition))
        })
    }
}
