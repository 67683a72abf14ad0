//! `ebo sdaqf agents schedule`.

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_contracts::records::sdaqf::TaskGraph;
use ebo_host::shown;
use serde_json::{Value, json};

use super::shared::{Common, Store};
use super::text;
use crate::cli::Outcome;
use crate::cli::output::print;
use crate::cli::sdaqf::json::file_name;
use crate::cli::sdaqf::options::At;
use crate::cli::values::one_of;
use crate::sdaqf::scheduler::{ExportKind, LeasePolicy, Scheduler, build_graph, validate_graph};
use crate::{Error, Result};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Make a task graph from a draft, with its digests, ids and solver requests
    #[command(after_help = "Example:\n  ebo sdaqf agents schedule build draft.json --output graph.json")]
    Build {
        /// The tasks, and the paths of the registries, the request and the snapshots
        draft: PathBuf,
        /// The new task graph
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        common: Common,
    },
    /// Check a task graph against the files that it pins
    #[command(after_help = "Example:\n  ebo sdaqf agents schedule validate graph.json")]
    Validate {
        /// The task graph
        graph: PathBuf,
        #[command(flatten)]
        common: Common,
    },
    /// Make the store for one run of a task graph
    #[command(
        after_help = "Example:\n  ebo sdaqf agents schedule init graph.json --state run.sqlite3 --lease-seconds 600"
    )]
    Init {
        /// The task graph
        graph: PathBuf,
        /// The new store, a .sqlite3 file
        #[arg(long, value_name = "FILE")]
        state: PathBuf,
        /// How long a lease lasts without a heartbeat, from 30 to 3600; an approval must come within it too
        #[arg(long, value_name = "SECONDS", default_value_t = LeasePolicy::default().lease_seconds())]
        lease_seconds: u64,
        /// How often hosts are to send a heartbeat, from 5 to 300 and at most half the lease
        #[arg(long, value_name = "SECONDS", default_value_t = LeasePolicy::default().heartbeat_seconds())]
        heartbeat_seconds: u64,
        /// Make a store of version 2, which `ebo sdaqf workflow` needs
        #[arg(long)]
        workflow_authority: bool,
        #[command(flatten)]
        at: At,
        #[command(flatten)]
        common: Common,
    },
    /// End overdue leases, take a host's messages, and dispatch to it what can start
    #[command(
        after_help = "Example:\n  ebo sdaqf agents schedule tick run.sqlite3 --host-id HST-A --message result.json"
    )]
    Tick {
        #[command(flatten)]
        store: Store,
        /// The host that ticks: HST- and up to 64 capitals, digits and hyphens
        #[arg(long, value_name = "ID")]
        host_id: String,
        /// A message for the scheduler; repeatable
        #[arg(long = "message", value_name = "FILE")]
        messages: Vec<PathBuf>,
        #[command(flatten)]
        at: At,
    },
    /// Say what runs, what waits and why
    #[command(after_help = "Example:\n  ebo sdaqf agents schedule status run.sqlite3 --mermaid")]
    Status {
        #[command(flatten)]
        store: Store,
        /// Print the graph as a Mermaid flowchart, with each task's state
        #[arg(long, conflicts_with_all = ["json", "format"])]
        mermaid: bool,
    },
    /// Ask the host of a running task to stop it
    #[command(after_help = "Example:\n  ebo sdaqf agents schedule cancel run.sqlite3 --task TSK-BUILD")]
    Cancel {
        #[command(flatten)]
        store: Store,
        /// The task
        #[arg(long, value_name = "ID")]
        task: String,
        /// Why, in one line
        #[arg(long, value_name = "TEXT", default_value = "Cancelled from the command line.")]
        reason: String,
        #[command(flatten)]
        at: At,
    },
    /// As the owner, approve for an hour that a store is copied into version 2
    #[command(
        after_help = "Example:\n  ebo sdaqf agents schedule approve-migration run.sqlite3 --to run-2.sqlite3 --output approval.json"
    )]
    ApproveMigration {
        #[command(flatten)]
        store: Store,
        /// Where the new store is to be
        #[arg(long, value_name = "FILE")]
        to: PathBuf,
        /// The new file for the approval
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        #[command(flatten)]
        at: At,
    },
    /// Copy a store into version 2, under the owner's approval
    #[command(
        after_help = "Example:\n  ebo sdaqf agents schedule migrate run.sqlite3 --output run-2.sqlite3 --approval approval.json"
    )]
    Migrate {
        #[command(flatten)]
        store: Store,
        /// The new store
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// The version of the new store
        #[arg(long, value_name = "N", default_value = "2", value_parser = ["2"])]
        to_version: String,
        /// The approval, which is used up
        #[arg(long, value_name = "FILE")]
        approval: PathBuf,
        #[command(flatten)]
        at: At,
    },
    /// Write a store's records of one kind to a new file
    #[command(
        after_help = "Example:\n  ebo sdaqf agents schedule export run.sqlite3 --kind events --output events.json"
    )]
    Export {
        #[command(flatten)]
        store: Store,
        /// Which records
        #[arg(long, value_parser = one_of(ExportKind::ALL, ExportKind::as_str))]
        kind: ExportKind,
        /// The new file
        #[arg(long, short, value_name = "FILE")]
        output: PathBuf,
        /// Leave out the records up to this event or, for messages, this message
        #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
        after_sequence: i64,
        /// The most records to write, up to 1000
        #[arg(long, value_name = "N", default_value_t = 1000)]
        limit: usize,
    },
}

fn summary(graph: &TaskGraph) -> Value {
    json!({"artifact_id": graph.artifact_id, "tasks": graph.content.tasks.len(), "valid": true})
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Build { draft, output, common } => common.run("schedule-build", || {
            let graph = build_graph(&common.root, &draft, &output)?;
            let tasks = counted(graph.content.tasks.len(), "task");
            common.printing.print(&summary(&graph), || format!("Wrote {}, a graph of {tasks}.", shown(&output)))
        }),
        Command::Validate { graph: path, common } => common.run("schedule-validate", || {
            let graph = validate_graph(&common.root, &path)?;
            let tasks = counted(graph.content.tasks.len(), "task");
            common.printing.print(&summary(&graph), || format!("{} is a valid graph of {tasks}.", shown(&path)))
        }),
        Command::Init { graph, state, lease_seconds, heartbeat_seconds, workflow_authority, at, common } => {
            common.run("schedule-init", || {
                let allowed =
                    "a lease lasts 30 to 3600 seconds, with a heartbeat every 5 to 300 and at least twice in it";
                let policy =
                    LeasePolicy::new(lease_seconds, heartbeat_seconds).ok_or_else(|| Error::cannot_run(allowed))?;
                let mut scheduler = match workflow_authority {
    true => Scheduler::create_for_workflow(&common.root, &graph, &state, policy, at.clock())?,
    false => Scheduler::create(&common.root, &graph, &state, policy, at.clock())?,
};
let record = scheduler.state()?;
                let printed = json!({"artifact_id": record.artifact_id, "state": file_name(&state), "valid": true});
                let tasks = counted(record.content.tasks.len(), "task");
                common.printing.print(&printed, || format!("Made {} for {tasks}. A tick starts them.", shown(&state)))
            })
        }
        Command::Tick { store, host_id, messages, at } => store.run("schedule-tick", |scheduler, printing| {
            let messages = messages.iter().map(|path| scheduler.read_message(path)).collect::<Result<Vec<_>>>()?;
            text::print_tick(&scheduler.tick(&host_id, &messages, at.clock())?, &messages, printing)
        }),
        Command::Status { store, mermaid } => store.run("schedule-status", |scheduler, printing| {
            let status = scheduler.status()?;
            if mermaid { print(status.mermaid().trim_end()) } else { printing.print(&status, || text::status(&status)) }
        }),
        Command::Cancel { store, task, reason, at } => store.run("schedule-cancel", |scheduler, printing| {
            let request = scheduler.cancel(&task, &reason, at.clock())?;
            let host = &request.content.recipient;
            printing.print(&json!({"outgoing": [request]}), || {
                format!("Asked {host} to stop {task}. It ends when {host} answers.")
            })
        }),
        Command::ApproveMigration { store, to, output, at } => store.run("schedule-approve-migration", |scheduler, printing| {
            let approval = scheduler.approve_migration(&to, &output, at.clock())?;
            let printed = json!({"artifact_id": approval.artifact_id, "output": file_name(&output)});
            printing.print(&printed, || format!("Wrote {}, which holds until {}.", shown(&output), approval.content.expires_at))
        }),
        Command::Migrate { store, output, to_version, approval, at } => store.run("schedule-migrate", |scheduler, printing| {
            let result = scheduler.migrate(&output, &approval, at.clock())?;
            let printed = json!({"artifact_id": result.artifact_id, "result": result.content, "source_preserved": true, "valid": true});
            printing.print(&printed, || format!("Copied the store to {}, in version {to_version}. Go on with that one.", shown(&output)))
        }),
        Command::Export { store, kind, output, after_sequence, limit } => {
            store.run("schedule-export", |scheduler, printing| {
                let after =
                    u64::try_from(after_sequence).map_err(|_| Error::cannot_run("--after-sequence is negative"))?;
                let count = scheduler.export(kind, after, limit, &output)?;
                let printed = json!({"kind": kind.as_str(), "count": count, "output": file_name(&output)});
                let more = if count == limit && kind != ExportKind::State {
                    " There may be more: see --after-sequence."
                } else {
                    ""
                };
                printing.print(&printed, || format!("Wrote {} to {}.{more}", counted(count, "record"), shown(&output)))
            })
        }
    }
}
