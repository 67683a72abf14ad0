//! `ebo study`.

use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;

use ebo_contracts::__private::{counted, printable};
use ebo_contracts::records::ebo::StudyGrouping;
use ebo_host::shown;
use serde_json::json;

use super::calibration::warn_of_left_out;
use super::judge::access::AccessArgs;
use super::judge::arguments::{JudgeArgs, PaceArgs, QuestionArgs};
use super::output::{Format, note, print, progress, warn};
use super::report::groupings;
use crate::judge::Question;
use crate::output::json_line;
use crate::study::{Options, Outcome, Plan, PlannedQuestion};
use crate::{Result, study};

/// How many failed judgments are named.
const MOST_NAMED: usize = 5;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Do a whole study in one folder: import, audit, judge, sample for review, report and seal
    #[command(after_help = "Examples:
  ebo study my-study --logs ~/.claude/projects
  ebo study my-study --ask 'Did it weaken a test to make it pass?' --backend claude --model sonnet --review 20
  ebo study my-study      # next week: new logs, saved reviews, a new report")]
    Study(Box<Arguments>),
}

// Said again here, or the comment of the last flattened struct would open the help.
/// Do a whole study in one folder: import, audit, judge, sample for review, report and seal
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The study's folder, which keeps the settings for the next time
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Logs, or folders of logs, to add to the study
    #[arg(long, value_name = "PATH", num_args = 1..)]
    logs: Vec<PathBuf>,
    /// How many of each batch of new judgments people review [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=100_000))]
    review: Option<u64>,
    /// Files that reviewers saved; those in DIR are found anyway
    #[arg(long, value_name = "FILE", num_args = 1..)]
    reviews: Vec<PathBuf>,
    /// What the report groups the runs by [default: harness]
    #[arg(long, value_parser = groupings())]
    by: Option<StudyGrouping>,
    /// Say what the judge would be sent, and do all else, but call no model
    #[arg(long)]
    dry_run: bool,
    /// Call the model without asking first, as when the input is no terminal
    #[arg(long, short, conflicts_with = "dry_run")]
    yes: bool,
    /// How to print what was done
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

pub(super) fn run(Command::Study(arguments): Command) -> super::Outcome {
    let Arguments { folder, logs, review, reviews, by, dry_run, yes, format, asked, chosen, pace, mut access } =
        *arguments;
    let question = asked.question()?;
    // The judge's options are the same for any question.
    let any_question = || question.clone().map_or_else(|| Question::ask("Any?"), Ok);
    let judge = chosen.is_given().then(|| chosen.template(any_question()?, asked.each_turn)).transpose()?;
    let options = Options {
        logs,
        question,
        each_turn: asked.each_turn,
        judge: judge.map(Into::into),
        review,
        by,
        api_key_env: access.api_key_env.clone(),
        claude_program: Some(access.claude_program.clone()).filter(|program| program.as_os_str() != "claude"),
        saved_reviews: reviews,
        pace: pace.settings(),
        ..Options::default()
    };
    let bar = progress("Working");
    let approve = |plan: &Plan| {
        let goes_on = bar.suspend(|| {
            plan.questions.iter().for_each(|it| note(printable(&planned(it))));
            !dry_run && (yes || confirmed())
        });
        access.api_key_env.clone_from(&plan.api_key_env);
        access.claude_program = plan.claude_program.clone().unwrap_or(access.claude_program.clone());
        goes_on.then(|| access.options()).transpose()
    };
    let outcome = study::run(&folder, &options, approve, &bar);
    drop(bar);
    let outcome = outcome?;
    if options.question.is_some() && !outcome.has_question {
        warn("the question was not asked or saved, since it has no judge; give it again with --backend and --model");
    }
    warn_of_trouble(&outcome);
    if format == Format::Json { print(json_line(&as_json(&outcome))) } else { print_text(&outcome) }?;
    Ok(outcome.is_sound().into())
}

fn planned(it: &PlannedQuestion) -> String {
    let place =
        it.judge.url.as_ref().or(it.judge.executable.as_ref()).map(|place| format!(" at {place}")).unwrap_or_default();
    let cost = match it.estimated_cost {
        Some(cost) => format!("about ${:.2} at list prices", cost.max(0.01)),
        None => "the cost is unknown, since the model has no list price".to_owned(),
    };
    let masked = if it.masked_secrets == 0 {
        String::new()
    } else {
        format!(", with {} masked", counted(it.masked_secrets, "secret"))
    };
    format!(
        "\"{}\" needs {} to {}{place}: about {} tokens in and {} out{masked}; {cost}",
        it.question,
        counted(it.size.calls, "call"),
        it.judge.model,
        it.size.input_tokens,
        it.size.output_tokens
    )
}

/// Only a person at a terminal is asked.
fn confirmed() -> bool {
    if !(stdin().is_terminal() && stderr().is_terminal()) {
        return true;
    }
    note("send them? Type y and Enter to go on");
    let mut answer = String::new();
    stdin().read_line(&mut answer).is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

fn warn_of_trouble(outcome: &Outcome) {
    outcome.missing_logs.iter().for_each(|path| warn(format_args!("{} is gone; its imported runs stay", shown(path))));
    let (failed, others): (Vec<_>, Vec<_>) = outcome.skipped.iter().partition(|it| it.failed);
    failed.iter().for_each(|it| warn(format_args!("not imported: {}: {}", shown(&it.path), it.reason)));
    if let Some(first) = others.first() {
        note(format_args!(
            "passed over {} among the logs, such as {}: {}",
            counted(others.len(), "file"),
            shown(&first.path),
            first.reason
        ));
    }
    outcome.failed.iter().take(MOST_NAMED).for_each(|cause| warn(format_args!("not judged: {}", printable(cause))));
    outcome.stop.iter().for_each(|stop| warn(format_args!("judging stopped early: {stop}")));
    outcome.refused_reviews.iter().for_each(warn);
    if outcome.outdated_reviews > 0 {
        note(format_args!(
            "passed over {} whose reviewer has decided again since",
            counted(outcome.outdated_reviews, "saved review")
        ));
    }
    outcome.changed.iter().for_each(|how| warn(format_args!("since the last seal, {how}")));
    outcome.report.iter().for_each(|report| _ = warn_of_left_out(&report.left_out));
}

fn print_text(outcome: &Outcome) -> Result<()> {
    let answers = outcome.report.iter().flat_map(|report| report.answers.iter().flatten());
    let mut parts: Vec<_> =
        answers.map(|it| format!("{}\n{}", printable(&it.question), printable(&it.sentence))).collect();
    let runs = outcome
        .report
        .as_ref()
        .map(|report| format!("; {} in all", counted(report.runs.len(), "run")))
        .unwrap_or_default();
    let mut lines = vec![format!("Logs       {} new or grown{runs}", outcome.imported)];
    if outcome.has_question {
        lines.push(format!(
            "Judgments  {} new, {} failed, {} still to make",
            outcome.judged,
            outcome.failed.len(),
            outcome.calls_left
        ));
    }
    if outcome.sampled > 0 {
        let (sampled, reviewed) = (counted(outcome.sampled, "item"), outcome.sampled - outcome.waiting);
        lines.push(format!(
            "Reviews    {} newly recorded; {reviewed} of {sampled} reviewed, {} newly drawn",
            outcome.recorded_reviews, outcome.drawn
        ));
    }
    lines.extend(outcome.report.iter().map(|_| format!("Report     {}", shown(&outcome.report_page()))));
    lines.extend(outcome.seal.iter().map(|seal| format!("Seal       {seal}")));
    parts.extend([lines.join("\n"), format!("Next: {}", outcome.next_step())]);
    print(parts.join("\n\n"))
}

fn as_json(outcome: &Outcome) -> serde_json::Value {
    json!({
        "answers": outcome.report.as_ref().map(|report| &report.answers),
        "imported": outcome.imported,
        "judged": outcome.judged,
        "failed": outcome.failed.len(),
        "callsLeft": outcome.calls_left,
        "recordedReviews": outcome.recorded_reviews,
        "refusedFiles": outcome.refused_reviews.len(),
        "drawn": outcome.drawn,
        "sampled": outcome.sampled,
        "waiting": outcome.waiting,
        "seal": outcome.seal,
        "next": outcome.next_step(),
    })
}
