//! `ebo sdaqf`: baselines, gates and evidence.

mod agents;
mod approve;
mod baseline;
mod context;
mod evaluation;
mod evidence;
mod gate;
mod json;
mod migrate;
mod new;
mod options;
mod places;
mod planning;
mod project;
mod release;
mod results;
#[cfg(feature = "scheduler")]
mod scheduler;
mod solver;
mod tools;
#[cfg(feature = "scheduler")]
mod workflow;

use super::Outcome;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Check an agent's work against its specification: baselines, evidence and gates
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf ingest spec.md --output baseline.json")]
    Sdaqf(Sdaqf),
}

#[derive(clap::Subcommand)]
pub(super) enum Sdaqf {
    #[command(flatten)]
    Project(project::Command),
    /// Read the requirements of a Markdown specification into a baseline
    #[command(after_help = "Example:\n  ebo sdaqf ingest spec.md --output baseline.json")]
    Ingest(baseline::Ingest),
    /// List the changes between two baselines, and those that need the owner's approval
    #[command(after_help = "Example:\n  ebo sdaqf compare baseline-1.json baseline-2.json --approval approval.json")]
    Compare(baseline::Compare),
    #[command(flatten)]
    Planning(planning::Command),
    /// Start a record, with its ids, digests and candidate filled in
    #[command(after_help = new::EXAMPLE)]
    New(new::Arguments),
    /// As the owner, approve a change, a finding, a probe or a migration
    #[command(after_help = approve::EXAMPLE)]
    Approve(approve::Arguments),
    /// Decide a quality gate
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf gate requirements baseline.json")]
    Gate(gate::Command),
    /// Print the identity of the working tree, which ledgers and reviews state
    #[command(after_help = "Example:\n  ebo sdaqf candidate spec.md")]
    Candidate(gate::CandidateArguments),
    /// Record evidence in a ledger
    #[command(subcommand, after_help = evidence::EXAMPLE)]
    Evidence(evidence::Command),
    /// Install the project from a fresh copy, run it, and record the trace as evidence
    #[command(after_help = evidence::INSTALL_EXAMPLE)]
    Install(evidence::Install),
    #[command(flatten)]
    Release(release::Command),
    /// Plan and schedule agents' work, and check what they report
    #[command(subcommand, after_help = agents::EXAMPLE)]
    Agents(agents::Command),
    /// Check skills and templates
    #[command(subcommand, after_help = agents::SKILLS_EXAMPLE)]
    Skills(agents::Skills),
    /// Find out whether registered programs are there
    #[command(subcommand, after_help = tools::EXAMPLE)]
    Tools(tools::Command),
    /// Read the checkpoint of a tool's probe
    #[command(subcommand, after_help = tools::CHECKPOINT_EXAMPLE)]
    Checkpoint(tools::Checkpoint),
    /// Convert an agent or tool registry from 1.0 to 2.0, under the owner's approval
    #[command(after_help = migrate::EXAMPLE)]
    Migrate(migrate::Args),
    /// Change the version of a record
    #[command(subcommand, after_help = migrate::SCHEMA_EXAMPLE)]
    Schema(migrate::Schema),
    /// Choose what an agent is shown, within a budget
    #[command(
        subcommand,
        after_help = "Example:\n  ebo sdaqf context select graph.json query.json --output selection.json"
    )]
    Context(context::Command),
    /// Compare runs that had the same inputs and different instructions
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf eval compare evals/suite.json")]
    Eval(evaluation::Command),
    /// Solve a finite problem, and check the result
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf solver verify solver/result.json")]
    Solver(solver::Command),
    /// Take an intent, through a plan and its tasks, to an outcome
    #[cfg(feature = "scheduler")]
    #[command(subcommand, after_help = "Example:\n  ebo sdaqf workflow status")]
    Workflow(workflow::Command),
}

pub(super) fn run(Command::Sdaqf(command): Command) -> Outcome {
    match command {
        Sdaqf::Ingest(arguments) => baseline::ingest(arguments),
        Sdaqf::Compare(arguments) => baseline::compare(arguments),
        Sdaqf::Context(command) => context::run(command),
        Sdaqf::Eval(command) => evaluation::run(command),
        Sdaqf::Project(command) => project::run(command),
        Sdaqf::Planning(command) => planning::run(command),
        Sdaqf::New(arguments) => new::run(arguments),
        Sdaqf::Approve(arguments) => approve::run(arguments),
        Sdaqf::Install(arguments) => evidence::install(arguments),
        Sdaqf::Release(command) => release::run(command),
        Sdaqf::Agents(command) => agents::run(command),
        Sdaqf::Skills(command) => agents::skills(command),
        Sdaqf::Tools(command) => tools::run(command),
        Sdaqf::Checkpoint(command) => tools::checkpoint(command),
        Sdaqf::Gate(command) => gate::run(command),
        Sdaqf::Migrate(arguments) | Sdaqf::Schema(migrate::Schema::Migrate(arguments)) => migrate::run(arguments),
        Sdaqf::Solver(command) => solver::run(command),
        Sdaqf::Candidate(arguments) => gate::candidate(arguments),
        #[cfg(feature = "scheduler")]
        Sdaqf::Workflow(command) => workflow::run(command),
        Sdaqf::Evidence(command) => evidence::run(command),
    }
}
