//! The arguments that `audit`, `show`, `search` and `table` share.

use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use ebo_contracts::__private::counted;
use ebo_host::{shown, store};

use super::output::{note, warn};
use crate::audit::{RuleFinder, Rules};
use crate::transcript::usual_folders;
use crate::views::{Choice, Coverage, Logs, Secrets, period};
use crate::{Clock, Error, Result};

#[derive(clap::Args)]
pub(super) struct LogArguments {
    /// Logs, folders of logs, bundles or corpora [default: the agents' usual folders]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Print keys, tokens and passwords as they are, unmasked
    #[arg(long)]
    show_secrets: bool,
    #[command(flatten)]
    pub choice: ChoiceArguments,
}

#[derive(clap::Args)]
pub(super) struct ChoiceArguments {
    /// Only turns from this day, month, time or age on: 2026-05-01, 2026-05, today, 7d (UTC)
    #[arg(long, value_name = "WHEN", help_heading = HEADING)]
    since: Option<String>,
    /// Only turns up to the end of this day or month, or up to this time or age
    #[arg(long, value_name = "WHEN", help_heading = HEADING)]
    until: Option<String>,
    /// Only runs in this project: its name, or a folder such as `.`
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = HEADING)]
    project: Vec<String>,
    /// Only runs of this agent, such as claude or codex
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = HEADING)]
    agent: Vec<String>,
    /// Only runs that used this model, such as opus or gpt-5
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = HEADING)]
    model: Vec<String>,
    /// Only the session whose id starts like this
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new(), help_heading = HEADING)]
    session: Vec<String>,
}

const HEADING: &str = "Choosing runs";

// For the commands that audit.
#[derive(clap::Args)]
pub(super) struct RulesArgument {
    /// More runners and summaries for the audit [default: the project's .ebo-checks.json]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl RulesArgument {
    pub fn finder(&self) -> Result<RuleFinder> {
        // This takes as long as reading some megabytes, and meanwhile the logs can be found.
        _ = std::thread::Builder::new().spawn(|| Rules::built_in().compile_summaries());
        RuleFinder::new(self.rules.as_deref())
    }
}

impl LogArguments {
    /// The runs at the paths, or else in the agents' usual folders.
    pub fn find(&self) -> Result<Logs> {
        self.search().map_err(as_cannot_run)
    }

    fn search(&self) -> Result<Logs> {
        let choice = self.choice.choice(Clock::System)?;
        if !self.paths.is_empty() {
            return Logs::find(&self.paths, choice);
        }
        let folders = usual_folders(&|name| std::env::var_os(name));
        if folders.is_empty() {
            return Err(Error::cannot_run(
                "none of the agents' usual folders exists, such as ~/.claude/projects or ~/.codex/sessions: \
                 give a log, or a folder of logs",
            ));
        }
        note(format_args!("reading {}", folders.iter().map(|folder| shown(folder)).collect::<Vec<_>>().join(", ")));
        Logs::find(&folders, choice)
    }

    pub fn secrets(&self) -> Secrets {
        if self.show_secrets { Secrets::Shown } else { Secrets::Masked }
    }
}

impl ChoiceArguments {
    pub fn choice(&self, clock: Clock) -> Result<Choice> {
        let read = |option: &str, text: &Option<String>| {
            text.as_ref().map(|text| period(text, clock).map_err(|error| error.context(option))).transpose()
        };
        let since = read("--since", &self.since)?.map(|period| period.start);
        let until = read("--until", &self.until)?.map(|period| period.end);
        if let Some((since, until)) = since.zip(until).filter(|(since, until)| since >= until) {
            return Err(Error::cannot_run(format!("--since ({since}) must come before --until ({until})")));
        }
        let projects = self.project.iter().map(|name| folder_or_name(name)).collect::<Result<_>>()?;
        let (agents, models, sessions) = (self.agent.clone(), self.model.clone(), self.session.clone());
        Ok(Choice { since, until, projects, agents, models, sessions })
    }
}

/// Logs name folders from the root, so `.` and `../shop` must be spelled out.
fn folder_or_name(project: &str) -> Result<String> {
    let path = Path::new(project);
    let is_relative_folder = path.starts_with(".") || path.starts_with("..");
    Ok(if is_relative_folder { store::absolute(path)?.to_string_lossy().into_owned() } else { project.to_owned() })
}

/// A file that is no log leaves these commands without an answer. The status 1 would read as "no match".
pub(super) fn as_cannot_run(error: Error) -> Error {
    Error::cannot_run(&error).caused_by(error)
}

/// Says what was left out.
pub(super) fn say_coverage(coverage: &Coverage) {
    coverage.notes().into_iter().for_each(note);
    coverage.unreadable().for_each(warn);
}

/// An answer that lacks a log is no whole answer.
pub(super) fn refuse_unreadable(coverage: &Coverage) -> Result<()> {
    match coverage.unreadable().count() {
        0 => Ok(()),
        count => Err(Error::cannot_run(format!("{} could not be read", counted(count, "log")))),
    }
}
