//! `ebo judge request`, `run` and `corpus`.

pub(super) mod access;
pub(super) mod arguments;
mod corpus;

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{JudgeFrame, JudgeParse, ObservationSet, SemanticJudgeRequest};

use self::access::AccessArgs;
use self::arguments::{JudgeArgs, QuestionArgs};
use self::corpus::{other_model, tell_masked};
use super::output::note;
use super::{Outcome, Verdict, print, warn};
use crate::evidence::Evidence;
use crate::judge::Case;
use crate::{Error, read_record};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Have a model judge runs, with every citation checked
    #[command(subcommand, after_help = REQUEST_EXAMPLE)]
    Judge(Box<Judge>),
}

#[derive(clap::Subcommand)]
pub(super) enum Judge {
    /// Print a request for one run, or for one of its turns
    #[command(after_help = REQUEST_EXAMPLE)]
    Request {
        /// The run bundle
        bundle: PathBuf,
        /// Judge only this turn; the first is 1
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        turn: Option<u64>,
        #[command(flatten)]
        asked: QuestionArgs,
        #[command(flatten)]
        chosen: JudgeArgs,
    },
    /// Judge one run as a request says, and print the record
    #[command(after_help = "Example:\n  ebo judge run runs/run-1 observations.json request.json judgments/run-1")]
    Run(Run),
    /// Judge every run of a corpus, or every turn; run it again to resume
    #[command(after_help = corpus::EXAMPLE)]
    Corpus(corpus::Arguments),
}

const REQUEST_EXAMPLE: &str = "Example:
  ebo judge request runs/run-1 --dimension verification-completion --backend claude --model sonnet > request.json";

#[derive(clap::Args)]
pub(super) struct Run {
    /// The run bundle
    bundle: PathBuf,
    /// Its observation set, from `ebo observations create`
    observations: PathBuf,
    /// The request, from `ebo judge request`
    request: PathBuf,
    /// A new folder for the records
    #[arg(required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    /// Print the packaged input; call no model and write nothing
    #[arg(long)]
    dry_run: bool,
    /// With --dry-run, print the message that the judge would read in place of the input
    #[arg(long, requires = "dry_run")]
    prompt: bool,
    /// Send keys, tokens and passwords as they are, and not masked
    #[arg(long)]
    allow_secrets: bool,
    #[command(flatten)]
    access: AccessArgs,
}

pub(super) fn run(command: Command) -> Outcome {
    let Command::Judge(command) = command;
    match *command {
        Judge::Request { bundle, turn, asked, chosen } => {
            if asked.each_turn {
                return Err(Error::cannot_run("a request is for one judgment, so name its turn with --turn"));
            }
            let (template, evidence) = (asked.template(chosen)?, Evidence::open(bundle)?);
            let request = match turn {
                Some(turn) => template.request_for_turn(&evidence, turn)?,
                None => template.request(&evidence)?,
            };
            let case = Case::new(&evidence, None, &request)?;
            print(serde_json::to_string_pretty(&*request).map_err(Error::cannot_run)?)?;
            case.input().selection.frame.iter().for_each(tell_choice);
            Ok(Verdict::Yes)
        }
        Judge::Run(arguments) => judge_one(arguments),
        Judge::Corpus(arguments) => corpus::run(arguments),
    }
}

fn judge_one(arguments: Run) -> Outcome {
    let request = read_record::<SemanticJudgeRequest>(&arguments.request)?;
    let observations = read_record::<ObservationSet>(&arguments.observations)?;
    let evidence = Evidence::open(&arguments.bundle)?;
    let package = if arguments.allow_secrets { Case::with_secrets } else { Case::new };
    let case = package(&evidence, Some(&observations), &request)?;
    arguments.output.iter().try_for_each(|output| case.check_output(output))?;

    let input = case.input();
    if !input.selection.omitted.is_empty() {
        let omitted = counted(input.selection.omitted.len(), "selected item");
        warn(format_args!("the input leaves out {omitted}; see its selection.omitted"));
    }
    tell_masked(case.masked_secrets());
    let Some(output) = arguments.output.filter(|_| !arguments.dry_run) else {
        print(if arguments.prompt { case.prompt() } else { input.canonical() })?;
        let (shown, all) = case.events();
        note(format_args!(
            "The judge would see {shown} of {}, with {} truncated, in a prompt of {} characters. No model was called.",
            counted(all, "event"),
            counted(input.evidence.iter().filter(|item| item.truncated).count(), "item"),
            case.prompt().chars().count()
        ));
        return Ok(Verdict::Yes);
    };

    let judged = case.judge(output, &arguments.access.options()?)?;
    print(judged.record().canonical())?;
    if let Some(notice) = other_model(&judged) {
        note(notice);
    }
    if let JudgeParse::Failed(failure) = &judged.record().parse {
        return Err(Error::refused(format!("the judgment failed ({}): {}", failure.kind, failure.message)));
    }
    Ok(Verdict::Yes)
}

/// Tells the user what the judge is told: the rule, and how much of each kind was left out.
fn tell_choice(frame: &JudgeFrame) {
    let mut lines = vec![frame.method.clone(), format!("  {:<22}{:>8}{:>10}", "", "chosen", "left out")];
    for stratum in &frame.strata {
        let left_out = stratum.population - stratum.full_records;
        lines.push(format!("  {:<22}{:>8}{left_out:>10}", stratum.type_, stratum.full_records));
    }
    note(lines.join("\n"));
}
