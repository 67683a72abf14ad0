//! `ebo sdaqf solver run` and `verify --state`, which read the scheduler's store.

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_contracts::records::sdaqf::VerificationOutcome;
use ebo_host::shown;
use serde_json::json;

use super::{Inputs, Verify, describe};
use crate::cli::sdaqf::json::file_name;
use crate::cli::sdaqf::options::At;
use crate::cli::{Outcome, Verdict};
use crate::sdaqf::scheduler::Scheduler;

#[derive(clap::Args)]
pub(in crate::cli) struct Run {
    /// The solver request
    request: PathBuf,
    /// The scheduler's store
    #[arg(long, value_name = "FILE")]
    state: PathBuf,
    /// The host that holds the lease
    #[arg(long, value_name = "ID")]
    host_id: String,
    /// The lease under which the task was dispatched
    #[arg(long, value_name = "ID")]
    lease_id: String,
    /// The new file for the result
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    at: At,
}

pub(super) fn solve(Run { request, state, host_id, lease_id, output, inputs, at }: &Run) -> Outcome {
    let request = inputs.read(request)?;
    let result = Scheduler::open(&inputs.root, state)?.solve(&request, host_id, lease_id, output, at.clock())?;
    let found = &result.content;
    let printed = json!({"artifact_id": result.artifact_id, "status": found.status, "output": file_name(output)});
    inputs.printing.print(&printed, || {
        let values = found.witness.iter().flat_map(|witness| &witness.assignments);
        let values: String = values.map(|it| format!("\n{} = {}", it.variable_id, it.value)).collect();
        let objective = found.objective_value.map(|value| format!("\nobjective = {value}")).unwrap_or_default();
        let steps = counted(found.resources.solver_steps, "step");
        format!("{} after {steps}{values}{objective}\nwrote {}", found.status, shown(output))
    })?;
    Ok(Verdict::Yes)
}

/// clap has seen to it that all these options come with --state.
pub(super) fn verify(Verify { result, request, output, state, host_id, lease_id, inputs, .. }: Verify) -> Outcome {
    let [request, output, state] = [request, output, state].map(Option::unwrap_or_default);
    let [host_id, lease_id] = [host_id, lease_id].map(Option::unwrap_or_default);
    let request = inputs.read(&request)?;
    let verification =
        Scheduler::open(&inputs.root, state)?.verify_solution(&request, &host_id, &lease_id, result, &output)?;
    let (id, content) = (&verification.record().artifact_id, &verification.record().content);
    let printed = json!({
        "artifact_id": id, "outcome": content.outcome, "adoption_allowed": content.adoption_allowed,
        "output": file_name(&output),
    });
    inputs.printing.print(&printed, || format!("{}\nwrote {}", describe(&verification), shown(&output)))?;
    Ok((content.outcome != VerificationOutcome::Rejected).into())
}
