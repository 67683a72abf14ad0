//! `ebo sdaqf workflow intent`.

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_contracts::records::sdaqf::{CompletionProfile, EffectKind, Sensitivity};
use ebo_host::shown;
use serde_json::json;

use super::arguments::reported;
use crate::cli::sdaqf::json::file_name;
use crate::cli::sdaqf::options::{Printing, in_any_spelling, named_list};
use crate::cli::{Outcome, Verdict};
use crate::sdaqf::workflow::{IntentOptions, start_intent};

#[derive(clap::Args)]
pub(in crate::cli) struct IntentArguments {
    /// The task graph, whose budget and capabilities the intent allows
    task_graph: PathBuf,
    /// What the work is for, in one line
    #[arg(long, value_name = "TEXT")]
    objective: String,
    /// The new file for the intent, which Git must ignore
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The baseline of requirements
    #[arg(long, value_name = "FILE", default_value = ".sdaqf/baseline.json")]
    baseline: PathBuf,
    /// What must be shown: G1 alone, or the gates up to G2, G3 or G4
    #[arg(long, default_value = "implementation-verified", value_parser = in_any_spelling(CompletionProfile::ALL))]
    profile: CompletionProfile,
    /// The requirements that the work must serve [default: every must]
    #[arg(long = "requirement", value_name = "ID,...", value_delimiter = ',')]
    requirements: Vec<String>,
    /// The requirements that one task serves; repeatable [default: all that are required]
    #[arg(long = "link", value_name = "TASK=ID,...", value_parser = named_list)]
    links: Vec<(String, Vec<String>)>,
    /// An effect that tasks may have; repeatable [default: read-only and local-write]
    #[arg(long = "effect", value_name = "KIND", value_parser = in_any_spelling(EffectKind::ALL))]
    effects: Vec<EffectKind>,
    /// A path below which tasks may own files; repeatable [default: anywhere]
    #[arg(long = "allow", value_name = "PATH")]
    allowed: Vec<String>,
    /// A path that no task may own; repeatable
    #[arg(long = "prohibit", value_name = "PATH")]
    prohibited: Vec<String>,
    /// The most sensitive content that the work may use
    #[arg(long, default_value = "repository-private", value_parser = in_any_spelling(Sensitivity::ALL))]
    clearance: Sensitivity,
    /// A user interface must have been observed
    #[arg(long)]
    ui: bool,
    /// The project's id [default: its manifest's, or made from the root's name]
    #[arg(long, value_name = "ID")]
    project_id: Option<String>,
    /// A record of the context or a solver request that lies elsewhere than the snapshot and the graph; repeatable
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// The store of a superseded plan that this intent takes over from
    #[arg(long, value_name = "FILE")]
    predecessor_scheduler_state: Option<PathBuf>,
    /// The top of the Git working tree, from which every path starts
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    #[command(flatten)]
    printing: Printing,
}

pub(super) fn run(given: IntentArguments) -> Outcome {
    let mut options = IntentOptions::new(given.objective, given.task_graph, given.baseline);
    (options.profile, options.ui_required, options.project_id) = (given.profile, given.ui, given.project_id);
    (options.requirement_ids, options.links) = (given.requirements, given.links);
    (options.allowed_paths, options.prohibited_paths) = (given.allowed, given.prohibited);
    (options.effects, options.clearance) = (given.effects, given.clearance);
    (options.records, options.predecessor_store) = (given.with, given.predecessor_scheduler_state);
    reported("intent", given.printing, || {
        let intent = start_intent(&given.root, &options, &given.output)?;
        let (asked, printed) =
            (&intent.content, json!({"artifact_id": intent.artifact_id, "output": file_name(&given.output)}));
        given.printing.print(&printed, || {
            let (requirements, tasks) =
                (counted(asked.required_requirement_ids.len(), "requirement"), counted(asked.task_links.len(), "task"));
            format!(
                "Wrote {}: {requirements} and {tasks}, for the profile {}.",
                shown(&given.output),
                asked.completion_profile
            )
        })?;
        Ok(Verdict::Yes)
    })
}
