//! `ebo report`: what a study found.

mod csv;
mod text;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ebo_contracts::records::ebo::StudyGrouping;

use super::calibration::{OutputArgs, warn_of_left_out};
use super::{Outcome, progress};
use crate::study;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Show what was judged and counted in a study, for each harness or model
    #[command(after_help = "Example:\n  ebo report study --by model --format html --output report.html")]
    Report(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Folders that hold the bundles, judgments, selections and histories, at any depth
    #[arg(required = true, value_name = "STUDY")]
    folders: Vec<PathBuf>,
    /// What to group the runs by
    #[arg(long, default_value = "harness", value_parser = groupings())]
    by: StudyGrouping,
    /// Count only this evaluator's judgments, where the study has several
    #[arg(long, value_name = "ID")]
    judge: Option<String>,
    /// The form of the report [default: the ending of --output, or text]
    #[arg(long)]
    format: Option<StudyFormat>,
    /// In text, also list each assertion with its citations, as the other forms always do
    #[arg(long)]
    assertions: bool,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum StudyFormat {
    /// For a terminal
    #[default]
    Text,
    /// One figure a row, for a spreadsheet
    Csv,
    /// A record of ebo.study-report/v1
    Json,
    /// One self-contained page, with charts
    Html,
}

fn groupings() -> impl TypedValueParser<Value = StudyGrouping> {
    PossibleValuesParser::new(StudyGrouping::ALL.iter().map(|by| by.as_str())).try_map(|by| by.parse())
}

pub(super) fn run(Command::Report(arguments): Command) -> Outcome {
    arguments.output.check()?;
    let report =
        study::report(&arguments.folders, arguments.by, arguments.judge.as_deref(), &progress("Reading runs"))?;
    arguments.output.write(&match arguments.output.format(arguments.format) {
        StudyFormat::Text => text::text(&report, arguments.assertions),
        StudyFormat::Csv => csv::csv(&report),
        StudyFormat::Json => report.canonical(),
        StudyFormat::Html => study::report_page(&report)?,
    })?;
    Ok(warn_of_left_out(&report.left_out))
}
