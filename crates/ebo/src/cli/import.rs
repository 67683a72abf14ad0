//! `ebo import`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::{counted, printable, quoted};
use ebo_host::shown;
use serde_json::{Value, json};

use super::output::{Format, Stdout, print, progress, warn};
use super::{Outcome, Verdict};
use crate::evidence::import;
use crate::evidence::import::{DEFAULT_PATTERNS, FolderReport, Imported, LabelMap, Options, Tally};
use crate::logs::gaps::describe;
use crate::output::json_line;
use crate::{Error, read_record};

const AFTER_HELP: &str = "Examples:
  ebo import ~/.claude/projects runs
  ebo import session.jsonl runs/login --task fix-login

The format is told by content; the manual's page on importing lists the agents.
A bundle holds the whole log, with any secrets in it, and only you can read it.";

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Make a bundle of an agent's log, or a corpus of a folder of logs
    #[command(after_help = AFTER_HELP)]
    Import(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A log, or a folder to search for logs
    #[arg(required_unless_present = "print_patterns")]
    source: Option<PathBuf>,
    /// A new bundle; for a folder, the corpus to make or add to
    #[arg(required_unless_present = "print_patterns")]
    destination: Option<PathBuf>,
    /// The id of the task that the agent was given
    #[arg(long, value_name = "ID", value_parser = label)]
    task: Option<String>,
    /// The model, for logs that name none
    #[arg(long, value_name = "ID", value_parser = label)]
    model: Option<String>,
    /// Tasks and models by log: CSV with the columns log, task and model
    #[arg(long, value_name = "FILE.csv")]
    map: Option<PathBuf>,
    /// Patterns for more commands that are tests, builds and linters
    #[arg(long, value_name = "FILE.json")]
    patterns: Option<PathBuf>,
    /// Print the built-in patterns, to edit and give to --patterns
    #[arg(long, exclusive = true)]
    print_patterns: bool,
    /// A summary, or a JSON line for each log and each skipped file
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn label(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    if (1..=256).contains(&text.chars().count()) { Ok(text.to_owned()) } else { Err("give 1 to 256 characters") }
}

pub(super) fn run(Command::Import(arguments): Command) -> Outcome {
    let Arguments { source: Some(source), destination: Some(destination), task, model, map, patterns, format, .. } =
        arguments
    else {
        return print(DEFAULT_PATTERNS.trim_end()).map(|()| Verdict::Yes);
    };
    let map = map.map(LabelMap::read).transpose()?.unwrap_or_default();
    let options = Options { task, model, map, patterns: patterns.map(read_record).transpose()? };
    if source.is_dir() {
        let report = import::folder(&source, &destination, &options, &progress("Importing"))?;
        return tell_folder(&report, &source, &destination, format);
    }
    let imported = import::log(&source, &destination, &options)?;
    if let Some(named) =
        imported.manifest.model_id.as_ref().filter(|named| options.model.iter().any(|given| given != *named))
    {
        warn(format_args!("the log names the model {}, so --model is not used", quoted(named)));
    }
    match format {
        Format::Json => print(json_line(&json_of(&imported)))?,
        Format::Text => {
            print(format_args!("{}\nNext: ebo observations show {}", text_of(&imported), as_word(&destination)))?
        }
    }
    Ok(Verdict::Yes)
}

/// A path as one argument of a command that may be pasted into a shell.
fn as_word(path: &Path) -> String {
    let path = shown(path);
    shlex::try_quote(&path).map_or_else(|_| path.clone(), String::from)
}

fn text_of(imported: &Imported) -> String {
    let (manifest, Tally { records, events, unmapped, damaged, unknown }) = (&imported.manifest, imported.tally);
    let mut text = format!(
        "Imported {} ({}, {}) as {}.\n  {}, {}; {unmapped} unmapped, of which {damaged} damaged and {unknown} of unknown type.",
        shown(&imported.log),
        manifest.format,
        counted(manifest.files.len(), "file"),
        shown(&imported.bundle),
        counted(records, "record"),
        counted(events, "event"),
    );
    let mut gaps: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    manifest.gaps.iter().for_each(|gap| gaps.entry(gap.kind).or_default().push(&gap.subject));
    for (kind, subjects) in gaps {
        let more = if subjects.len() > 1 { format!(" and {} more", subjects.len() - 1) } else { String::new() };
        text += &format!("\n  Gap ({}{more}): {}", printable(subjects.first().unwrap_or(&"")), describe(kind));
    }
    if !manifest.supersedes.is_empty() {
        text += &format!("\n  It supersedes {}.", counted(manifest.supersedes.len(), "earlier import"));
    }
    text
}

fn json_of(imported: &Imported) -> Value {
    let manifest = &imported.manifest;
    json!({
        "status": "imported", "log": imported.log.to_string_lossy(), "bundle": imported.bundle.to_string_lossy(),
        "format": manifest.format, "runId": manifest.run_id, "attemptId": manifest.attempt_id,
        "files": manifest.files.len(), "tally": imported.tally, "gaps": manifest.gaps, "supersedes": manifest.supersedes,
    })
}

fn tell_folder(report: &FolderReport, folder: &Path, corpus: &Path, format: Format) -> Outcome {
    let FolderReport { imported, unchanged, skipped, unused_labels, relabelled, restored, .. } = report;
    let mut stdout = Stdout::new();
    if format == Format::Json {
        let unchanged = unchanged.iter().map(|(log, bundle)| {
            let status = if restored.contains(bundle) { "restored" } else { "unchanged" };
            let (is_relabelled, log, bundle) =
                (relabelled.contains(bundle), log.to_string_lossy(), bundle.to_string_lossy());
            json!({"status": status, "log": log, "bundle": bundle, "relabelled": is_relabelled})
        });
        let skipped = skipped
            .iter()
            .map(|it| json!({"status": "skipped", "log": it.path.to_string_lossy(), "reason": it.reason}));
        imported
            .iter()
            .map(json_of)
            .chain(unchanged)
            .chain(skipped)
            .try_for_each(|line| stdout.line(json_line(&line)))?;
    } else {
        imported.iter().try_for_each(|imported| stdout.line(text_of(imported)))?;
        for skipped in skipped {
            stdout.line(format_args!("Skipped {}: {}", shown(&skipped.path), printable(&skipped.reason)))?;
        }
        for bundle in restored {
            stdout.line(format_args!("Restored {}: it had lost a file.", shown(bundle)))?;
        }
        let old = unchanged.iter().filter(|(_, bundle)| !restored.contains(bundle)).count();
        let relabelled =
            if relabelled.is_empty() { String::new() } else { format!(" ({} relabelled)", relabelled.len()) };
        let (new, skipped) = (counted(imported.len(), "log"), counted(skipped.len(), "file"));
        stdout
            .line(format_args!("{new} imported, {old} already in {}{relabelled}, {skipped} skipped.", shown(corpus)))?;
    }
    stdout.finish()?;
    for (line, log) in unused_labels {
        warn(format_args!("line {line} of the map matches no log: {}", quoted(log)));
    }
    match skipped.iter().filter(|skipped| skipped.failed).count() {
        0 if report.logs == 0 => Err(Error::refused(format_args!("{} holds no log to import", shown(folder)))),
        0 => Ok(Verdict::Yes),
        failed => Err(Error::cannot_run(format_args!("{} could not be imported", counted(failed, "file")))),
    }
}
