//! Selects entries of an index.

use ebo_contracts::records::ebo::CorpusIndexEntry;

/// Exact values that an entry must all have. The default accepts every entry.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Filter {
    /// The kind of manifest: run, export, import or unknown.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub kind: Option<String>,
    /// The run id.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub run: Option<String>,
    /// The run id, as upstream has it, or the trial's index.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub trial: Option<String>,
    /// The attempt id.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub attempt: Option<String>,
    /// The task id.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub task: Option<String>,
    /// The model id.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub model: Option<String>,
    /// The harness id.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub harness: Option<String>,
    /// The assessment mode: observational or verified.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub assessment_mode: Option<String>,
    /// The terminal state: completed, failed, stopped or interrupted.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub terminal: Option<String>,
    /// The failure class: none, infrastructure or task.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub failure_class: Option<String>,
    /// A verifier's status on the final workspace: passed, failed or error.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub verifier_status: Option<String>,
    /// The capture report's verdict: qualified or incomplete.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub capture: Option<String>,
    /// An export's status.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub export_status: Option<String>,
    /// An export's sharing class.
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Filters"))]
    pub sharing_class: Option<String>,
}

impl Filter {
    pub(super) fn accepts(&self, entry: &CorpusIndexEntry) -> bool {
        let members = [
            (&self.run, &entry.run_id),
            (&self.attempt, &entry.attempt_id),
            (&self.task, &entry.task_id),
            (&self.model, &entry.model_id),
            (&self.harness, &entry.harness_id),
            (&self.assessment_mode, &entry.assessment_mode),
            (&self.terminal, &entry.terminal_state),
            (&self.failure_class, &entry.failure_class),
            (&self.capture, &entry.capture_qualification),
            (&self.export_status, &entry.export_status),
            (&self.sharing_class, &entry.sharing_class),
        ];
        members.into_iter().all(|(wanted, stated)| wanted.is_none() || wanted == stated)
            && self.kind.iter().all(|kind| kind == entry.manifest_kind.as_str())
            && (self.trial.is_none() || self.trial == entry.run_id || self.trial == entry.trial_id)
            && self.verifier_status.iter().all(|status| entry.verifier_statuses.contains(status))
    }
}
