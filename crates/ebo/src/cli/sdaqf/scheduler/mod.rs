//! `ebo sdaqf agents schedule`, `mailbox`, `recover` and `simulate`.

mod mailbox;
mod schedule;
mod shared;
mod text;

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_host::shown;
use serde_json::json;

use self::shared::{Common, Store};
use super::json::file_name;
use crate::cli::Outcome;
use crate::cli::values::one_of;
use crate::sdaqf::scheduler::Scenario;

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Run a task graph under leases and a budget
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf agents schedule status run.sqlite3")]
    Schedule(schedule::Command),
    /// Read and answer the scheduler's messages
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf agents mailbox pending run.sqlite3")]
    Mailbox(mailbox::Command),
    /// Copy a store's history into a new store, and rebuild the rest from it
    #[command(after_help = "Example:\n  ebo sdaqf agents recover run.sqlite3 --output recovered.sqlite3")]
    Recover {
        #[command(flatten)]
        store: Store,
        /// The new store
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
    },
    /// Play a scenario on a copy of a task graph, with a fixed clock and a store that is thrown away
    #[command(after_help = "Example:\n  ebo sdaqf agents simulate graph.json --scenario host-timeout")]
    Simulate {
        /// The task graph; most scenarios need one of a single task
        graph: PathBuf,
        /// What happens
        #[arg(long, value_parser = one_of(Scenario::ALL, Scenario::name))]
        scenario: Scenario,
        /// The agent result that the simulated host reports, of the task's role
        #[arg(long, value_name = "FILE")]
        agent_result: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Schedule(command) => schedule::run(command),
        Command::Mailbox(command) => mailbox::run(command),
        Command::Recover { store, output } => store.run("recover", |scheduler, printing| {
            let state = scheduler.recover(&output)?;
            let printed = json!({"artifact_id": state.artifact_id, "output": file_name(&output), "valid": true});
            let events = counted(state.content.event_sequence, "event");
            printing.print(&printed, || format!("Replayed {events} into {}.", shown(&output)))
        }),
        Command::Simulate { graph, scenario, agent_result, common } => common.run("simulate", || {
            let simulation = scenario.run(&common.root, &graph, agent_result.as_deref())?;
            common.printing.print(&simulation, || text::simulation(&simulation))
        }),
    }
}
