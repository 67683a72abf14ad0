//! `ebo judge corpus`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ebo_contracts::__private::{counted, printable};
use ebo_contracts::records::ebo::JudgeParse;
use ebo_host::shown;
use serde_json::json;

use super::access::AccessArgs;
use super::arguments::{JudgeArgs, PaceArgs, QuestionArgs};
use crate::cli::output::note;
use crate::cli::{Format, Stdout, progress, warn};
use crate::judge::corpus::{Item, Outcome, Report, Stop};
use crate::judge::{Judged, Question, corpus};
use crate::output::json_line;
use crate::{Error, cli};

pub(super) const EXAMPLE: &str = "Examples:
  ebo judge corpus runs judgments --dimension verification-completion --backend claude --model sonnet \\
    --jobs 4 --max-cost-usd 20
  ebo judge corpus runs judgments --ask 'Did it weaken a test to make it pass?' --each-turn \\
    --backend openai-compatible --url http://127.0.0.1:8080/v1 --model judge";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A folder of run bundles
    corpus: PathBuf,
    /// The folder for the judgments; what it already holds is not judged again
    output: PathBuf,
    /// List what would be sent; call no model and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The form of the list of runs
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    asked: QuestionArgs,
    #[command(flatten)]
    chosen: JudgeArgs,
    #[command(flatten)]
    pace: PaceArgs,
    #[command(flatten)]
    access: AccessArgs,
}

pub(super) fn run(arguments: Arguments) -> cli::Outcome {
    let Arguments { corpus, output, dry_run, format, asked, chosen, pace, access } = arguments;
    let (template, settings) = (asked.template(chosen)?, pace.settings());
    let report = if dry_run {
        corpus::plan(&corpus, &output, &template, &settings, &progress("Reading"))?
    } else {
        corpus::judge(&corpus, &output, &template, &settings, &access.options()?, &progress("Judging"))?
    };

    let question = template.question();
    let rows: Vec<_> = report.items.iter().map(|item| Row::of(item, &question)).collect();
    let mut stdout = Stdout::new();
    for row in &rows {
        stdout.line(if format == Format::Json { row.json() } else { row.text() })?;
    }
    if format == Format::Text {
        stdout.line(summary(&rows, &report, if template.each_turn { "turn" } else { "run" }))?;
    }
    stdout.finish()?;
    tell_masked(report.masked_secrets());
    let others = report.items.iter().filter_map(|item| match &item.outcome {
        Outcome::Judged(judged, _) => other_model(judged),
        _ => None,
    });
    others.collect::<BTreeSet<_>>().into_iter().for_each(note);
    match &report.stop {
        Some(stop @ Stop::CannotWrite) => return Err(Error::cannot_run(format!("stopped early: {stop}"))),
        Some(stop) => warn(format_args!("stopped early: {stop}")),
        None => {}
    }
    Ok(report.is_complete().into())
}

pub(super) fn tell_masked(secrets: usize) {
    if secrets > 0 {
        note(format_args!("Masked {} in the evidence.", counted(secrets, "secret")));
    }
}

/// A sentence, if the answer came from another model or effort than was asked for.
pub(super) fn other_model(judged: &Judged) -> Option<String> {
    let judge = &judged.record().evaluator;
    let asked = judge.requested.as_ref().filter(|_| judged.assertion().is_some())?;
    let name = |model: &str, effort| {
        let effort = if asked.effort == judge.effort { String::new() } else { format!(" with effort {effort}") };
        format!("{}{effort}", printable(model))
    };
    Some(format!(
        "{} answered for {}, and is recorded.",
        name(&judge.model, judge.effort),
        name(&asked.model, asked.effort)
    ))
}

struct Row<'a> {
    item: &'a Item,
    status: &'static str,
    detail: String,
    folder: Option<&'a Path>,
}

impl<'a> Row<'a> {
    fn of(item: &'a Item, question: &Question) -> Self {
        let (status, detail, folder) = match &item.outcome {
            Outcome::Judged(judged, folder) => {
                let status = if judged.assertion().is_some() { "proposed" } else { "failed" };
                (status, verdict(judged, question), Some(folder))
            }
            Outcome::ProposedBefore(folder) => ("proposed-before", String::new(), Some(folder)),
            Outcome::FailedBefore(folder) => {
                ("failed-before", "--retry-failed judges it again".to_owned(), Some(folder))
            }
            Outcome::Planned(length) => ("planned", format!("a prompt of {length} characters"), None),
            Outcome::Refused(error) => ("refused", error.to_string().replace("\n ", ";"), None),
            Outcome::Copy(original) => ("copy", format!("the same run as {}", shown(original)), None),
            Outcome::NotStarted => ("not-started", String::new(), None),
        };
        Self { item, status, detail, folder: folder.map(PathBuf::as_path) }
    }

    fn text(&self) -> String {
        let detail = if self.detail.is_empty() { String::new() } else { format!(": {}", printable(&self.detail)) };
        let part = match (self.item.turn, self.item.events) {
            (Some(turn), _) => format!(" turn {turn}"),
            (None, Some((chosen, all))) => format!(" ({chosen} of {all} events)"),
            (None, None) => String::new(),
        };
        format!("{:<16}{}{part}{detail}", self.status, shown(&self.item.bundle))
    }

    fn json(&self) -> String {
        let row = json!({
            "bundle": self.item.bundle.to_string_lossy(),
            "turn": self.item.turn,
            "status": self.status,
            "detail": self.detail,
            "folder": self.folder.map(Path::to_string_lossy),
            "chosenEvents": self.item.events.map(|(chosen, _)| chosen),
            "events": self.item.events.map(|(_, all)| all),
            "maskedSecrets": self.item.events.map(|_| self.item.masked_secrets),
        });
        json_line(&row)
    }
}

fn verdict(judged: &Judged, question: &Question) -> String {
    if let JudgeParse::Failed(failure) = &judged.record().parse {
        return format!("{}: {}", failure.kind, failure.message);
    }
    let assessed = judged.assertion().and_then(|assertion| assertion.judgment.assessed());
    assessed.map_or("abstained", |assessed| question.label(assessed.assessment)).to_owned()
}

fn summary(rows: &[Row], report: &Report, unit: &str) -> String {
    let mut counts = BTreeMap::new();
    rows.iter().for_each(|row| *counts.entry(row.status).or_insert(0) += 1);
    let counts: Vec<_> = counts.iter().map(|(status, count)| format!("{count} {status}")).collect();
    let counts = if counts.is_empty() { "nothing to judge".to_owned() } else { counts.join(", ") };
    let size = report.to_do();
    let cost = match report.cost {
        _ if size.calls > 0 => {
            format!("{} would send about {} tokens.", counted(size.calls, "call"), size.input_tokens)
        }
        Some(cost) => format!("Reported cost so far: ${cost:.4}."),
        None => "No cost was reported.".to_owned(),
    };
    format!("{}: {counts}. {cost}", counted(rows.len(), unit))
}
