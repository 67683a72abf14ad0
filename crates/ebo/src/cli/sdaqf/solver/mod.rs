//! `ebo sdaqf solver`.

#[cfg(feature = "scheduler")]
mod leased;

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_host::{shown, store};
use serde_json::json;

use super::json::reported;
use super::options::{At, Printing, print_record};
use crate::cli::output::{print, warn};
use crate::cli::{Outcome, Verdict};
use crate::output::Table;
use crate::sdaqf::solver::{Request, Verification, Verifier, validate_registry};

const ERROR: &str = "m7-solver-invalid";
const LEASE_NOTE: &str = "the lease was taken from the result, and not checked against the scheduler's store";
const REGISTRY_EXAMPLE: &str = "Example:\n  ebo sdaqf solver registry validate solver/registry.json";
const REQUEST_EXAMPLE: &str = "Example:\n  ebo sdaqf solver request validate solver/request.json";

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// Check a solver registry
    #[command(subcommand, after_help = REGISTRY_EXAMPLE)]
    Registry(RegistryCommand),
    /// Check a solver request
    #[command(subcommand, after_help = REQUEST_EXAMPLE)]
    Request(RequestCommand),
    /// Solve a request with the reference solver, under its task's lease
    #[cfg(feature = "scheduler")]
    #[command(after_help = "Example:
  ebo sdaqf solver run request.json --state run.sqlite3 --host-id HST-A --lease-id \"$LEASE\" --output result.json")]
    Run(leased::Run),
    /// Replay a solver's result against its request and registry, and with --state against its lease
    #[command(after_help = "Example:\n  ebo sdaqf solver verify solver/result.json --output solver/verification.json")]
    Verify(Verify),
}

#[derive(clap::Subcommand)]
pub(in crate::cli) enum RegistryCommand {
    /// Check a solver registry against the files that it pins
    #[command(after_help = REGISTRY_EXAMPLE)]
    Validate {
        /// The solver registry
        registry: PathBuf,
        /// The folder from which every path starts
        #[arg(long, value_name = "DIR", default_value = ".")]
        root: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
}

#[derive(clap::Subcommand)]
pub(in crate::cli) enum RequestCommand {
    /// Check that a request fits its solver, and that its task is reserved for it
    #[command(after_help = REQUEST_EXAMPLE)]
    Validate {
        /// The solver request
        request: PathBuf,
        #[command(flatten)]
        inputs: Inputs,
    },
}

#[derive(clap::Args)]
pub(in crate::cli) struct Inputs {
    /// The solver registry [default: the one that the request names]
    #[arg(long, value_name = "FILE")]
    registry: Option<PathBuf>,
    /// The task graph [default: the one that the request names]
    #[arg(long, value_name = "FILE")]
    task_graph: Option<PathBuf>,
    /// The folder from which the records' paths start; every file lies below it
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

impl Inputs {
    fn read(&self, request: &std::path::Path) -> crate::Result<Request> {
        Request::read(&self.root, request, self.registry.as_deref(), self.task_graph.as_deref())
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct Verify {
    /// The solver's result
    result: PathBuf,
    /// The request to hold it to [default: the one that the result names]
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,
    /// Write the verification to this new file, whatever its outcome
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The scheduler's store. With it, the arguments' paths start at the root too, and only a rejection exits with 1
    #[cfg(feature = "scheduler")]
    #[arg(long, value_name = "FILE", requires_all = ["host_id", "lease_id", "request", "output"])]
    state: Option<PathBuf>,
    /// The host that held the lease
    #[cfg(feature = "scheduler")]
    #[arg(long, value_name = "ID", requires = "state")]
    host_id: Option<String>,
    /// The lease under which the task was dispatched
    #[cfg(feature = "scheduler")]
    #[arg(long, value_name = "ID", requires = "state")]
    lease_id: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    // A verification has no time in it, but scripts give `run` and `verify` the same options.
    #[command(flatten)]
    _at: At,
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Registry(RegistryCommand::Validate { registry: path, root, printing }) => {
            reported(ERROR, "registry-validate", printing, || {
                let registry = validate_registry(root, &path)?;
                let solvers = registry.content.adapters.len();
                let printed = json!({"artifact_id": registry.artifact_id, "adapters": solvers, "valid": true});
                printing.print(&printed, || {
                    format!("{} is a valid registry of {}.", shown(&path), counted(solvers, "solver"))
                })?;
                Ok(Verdict::Yes)
            })
        }
        Command::Request(RequestCommand::Validate { request: path, inputs }) => {
            reported(ERROR, "request-validate", inputs.printing, || {
                let request = inputs.read(&path)?;
                let (id, asked) = (&request.record().artifact_id, &request.record().content);
                let printed = json!({"artifact_id": id, "adapter_id": asked.adapter_id, "valid": true});
                let text =
                    || format!("{} is a valid request of {} to {}.", shown(&path), asked.task_id, asked.adapter_id);
                inputs.printing.print(&printed, text).map(|()| Verdict::Yes)
            })
        }
        #[cfg(feature = "scheduler")]
        Command::Run(arguments) => reported(ERROR, "run", arguments.inputs.printing, || leased::solve(&arguments)),
        #[cfg(feature = "scheduler")]
        Command::Verify(arguments) if arguments.state.is_some() => {
            reported(ERROR, "verify", arguments.inputs.printing, || leased::verify(arguments))
        }
        Command::Verify(arguments) => verify_files(arguments),
    }
}

fn verify_files(Verify { result, request, output, inputs, .. }: Verify) -> Outcome {
    if inputs.task_graph.is_some() {
        return Err(crate::Error::cannot_run("--task-graph is checked only together with --state"));
    }
    output.as_deref().map(store::refuse_existing).transpose()?;
    let mut verifier = Verifier::new(inputs.root);
    if let Some(request) = request {
        verifier = verifier.request(request);
    }
    if let Some(registry) = inputs.registry {
        verifier = verifier.registry(registry);
    }
    let verification = verifier.verify(result)?;
    output.as_ref().map(|path| verification.write(path)).transpose()?;
    if inputs.printing.is_json() {
        warn(LEASE_NOTE);
        print_record(&**verification.record())?;
    } else {
        let wrote = output.map(|path| format!("\nwrote {}", shown(&path))).unwrap_or_default();
        print(format_args!("{}\nnote: {LEASE_NOTE}{wrote}", describe(&verification)))?;
    }
    Ok(verification.allows_adoption().into())
}

/// The checks, and the verdict.
fn describe(verification: &Verification) -> String {
    let (content, mut table) = (&verification.record().content, Table::new(["check", "result", "why"]));
    for check in &content.checks {
        let why = verification.failures().find(|(id, _)| *id == check.check_id).map_or("", |(_, why)| why);
        table.row([check.check_id.as_str(), if check.passed { "pass" } else { "FAIL" }, why]);
    }
    let adoption = if content.adoption_allowed {
        "may be adopted".to_owned()
    } else {
        format!("may not be adopted ({})", content.reasons.join(", "))
    };
    let steps = counted(content.verification_steps, "step");
    format!("{table}\n\n{} after replaying {steps}: the result {adoption}", content.outcome)
}
