//! The command line: arguments and printing, nothing else.

mod audit;
mod calibration;
mod comparison;
mod corpus;
mod digest;
mod evidence;
mod explain;
mod findings;
mod help;
mod import;
mod judge;
mod logs;
mod manual;
mod observations;
mod output;
mod remap;
mod report;
mod schema;
#[cfg(feature = "sdaqf")]
mod sdaqf;
mod search;
mod share;
mod show;
mod signals;
mod study;
mod tabulate;
mod validate;
mod values;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use output::{Format, Stdout, print, progress, warn};

use crate::{ErrorKind, Result};

/// A command's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    /// Valid, supported, passed, proposed, done: exit 0.
    Yes,
    /// Invalid, unsupported, a failed gate or judgment: exit 1.
    No,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

type Outcome = Result<Verdict>;

/// Says whether AI coding agents checked their work, and whether records of it can be trusted
#[derive(Parser)]
#[command(name = "ebo", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "Examples:
  ebo audit ~/.claude/projects
  ebo validate record.json

Exit status: 0 yes (valid, passed, done), 1 no (invalid, refused, failed), 2 could not run.";

// The flattened commands are deferred: building all their arguments would be a tenth of the time of one record.
#[derive(Subcommand)]
enum Command {
    Audit(audit::Arguments),
    Validate(validate::Arguments),
    Verify(verify::Arguments),
    Explain(explain::Arguments),
    Digest(digest::Arguments),
    #[command(flatten)]
    Show(show::Command),
    #[command(flatten)]
    Search(search::Command),
    #[command(flatten)]
    Table(tabulate::Command),
    #[command(flatten)]
    Import(import::Command),
    #[command(flatten)]
    Evidence(evidence::Command),
    #[command(flatten)]
    Observations(observations::Command),
    #[command(flatten)]
    Corpus(corpus::Command),
    #[command(flatten)]
    Judge(judge::Command),
    #[command(flatten)]
    Calibration(calibration::Command),
    #[command(flatten)]
    Study(study::Command),
    #[command(flatten)]
    Report(report::Command),
    #[command(flatten)]
    Share(share::Command),
    #[command(flatten)]
    Comparison(comparison::Command),
    #[cfg(feature = "sdaqf")]
    #[command(flatten)]
    Sdaqf(sdaqf::Command),
    #[command(flatten)]
    Schema(schema::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

/// The program with `validate` alone. Building the other commands would be half of the work on one record.
#[derive(Parser)]
#[command(name = "ebo")]
enum Validating {
    Validate(validate::Arguments),
}

fn parse(words: &[OsString]) -> clap::error::Result<Arguments> {
    match words.get(1).is_some_and(|word| word == "validate").then(|| Validating::try_parse_from(words)) {
        Some(Ok(Validating::Validate(arguments))) => Ok(Arguments { command: Command::Validate(arguments) }),
        _ => Arguments::try_parse_from(words),
    }
}

/// Runs the program on its name and arguments, and gives its exit status.
pub fn main(words: Vec<OsString>) -> u8 {
    let arguments = match parse(&words) {
        Ok(arguments) => arguments,
        Err(error) => {
            // Help is laid out only when it is asked for, since that needs every command.
            let error = help::by_job(Arguments::command()).try_get_matches_from(&words).err().unwrap_or(error);
            _ = error.print();
            // To an agent, a hook's exit status 2 means "keep working", and a mistyped option would never let it stop.
            let is_hook = words.iter().any(|word| word == "--hook");
            return match (error.use_stderr(), is_hook) {
                (false, _) => 0,
                (true, true) => 1,
                (true, false) => 2,
            };
        }
    };
    let outcome = match arguments.command {
        Command::Audit(arguments) => audit::run(arguments),
        Command::Validate(arguments) => validate::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Digest(arguments) => digest::run(arguments),
        Command::Manual(command) => manual::run(command),
        Command::Show(command) => show::run(command),
        Command::Search(command) => search::run(command),
        Command::Table(command) => tabulate::run(command),
        Command::Import(command) => import::run(command),
        Command::Evidence(command) => evidence::run(command),
        Command::Observations(command) => observations::run(command),
        Command::Corpus(command) => corpus::run(command),
        Command::Judge(command) => judge::run(command),
        Command::Calibration(command) => calibration::run(command),
        Command::Study(command) => study::run(command),
        Command::Report(command) => report::run(command),
        Command::Share(command) => share::run(command),
        Command::Comparison(command) => comparison::run(command),
        #[cfg(feature = "sdaqf")]
        Command::Sdaqf(command) => sdaqf::run(command),
        Command::Schema(command) => schema::run(command),
    };
    match outcome {
        Ok(Verdict::Yes) => 0,
        Ok(Verdict::No) => 1,
        Err(error) => {
            output::complain(&error);
            if error.kind() == ErrorKind::Refused { 1 } else { 2 }
        }
    }
}
