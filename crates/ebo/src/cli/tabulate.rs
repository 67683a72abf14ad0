//! `ebo table`.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use ebo_contracts::__private::counted;

use super::logs::{LogArguments, RulesArgument, refuse_unreadable, say_coverage};
use super::output::{Stdout, note, progress, progress_beside_results};
use super::values::one_of;
use super::{Outcome, Verdict};
use crate::views::{By, Cell, Level, Prices, Row, Tabulated, Tabulation};

const AFTER_HELP: &str = "Examples:
  ebo table runs --since 7d
  ebo table runs logs --by week,model
  ebo table steps logs --format csv > steps.csv

Text has the columns that fit a terminal. CSV and JSON have all of them.";

/// What a narrow terminal can best do without, in that order.
const OPTIONAL_COLUMNS: [&str; 7] =
    ["tool_calls", "output_tokens", "turns", "seconds", "input_tokens", "turns_changed", "turns_failed"];

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// List the runs, turns or steps of agents' logs, with their counts, tokens and cost
    #[command(after_help = AFTER_HELP)]
    Table(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What a row stands for
    #[arg(value_enum, value_name = "ROWS")]
    level: Level,
    /// Add the rows up by these; kind and tool are for steps
    #[arg(long, value_name = "GROUP", value_parser = one_of(&By::ALL, By::name), value_delimiter = ',')]
    by: Vec<By>,
    /// Only these columns, in this order
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    columns: Vec<String>,
    /// Prices to use before the built-in ones: LiteLLM's model_prices_and_context_window.json
    #[arg(long, value_name = "FILE")]
    prices: Option<PathBuf>,
    /// How to write the rows
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    rules: RulesArgument,
    #[command(flatten)]
    logs: LogArguments,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// With a heading; what is unavailable is empty
    Csv,
    /// A line for each row; what is unavailable is null
    #[value(alias = "jsonl")]
    Json,
}

pub(super) fn run(Command::Table(arguments): Command) -> Outcome {
    let mut table = Tabulation::new(arguments.level, &arguments.by)?;
    if !arguments.columns.is_empty() {
        table.keep(&arguments.columns)?;
    } else if arguments.format == Format::Text {
        table.keep(&table.brief_columns())?;
    }
    if let Some(file) = &arguments.prices {
        table.prices = Prices::read(file)?;
    }
    table.rules = arguments.rules.finder()?;
    table.secrets = arguments.logs.secrets();
    let (logs, columns) = (arguments.logs.find()?, table.columns());

    let mut stdout = Stdout::new();
    let tabulated = if arguments.format == Format::Text {
        let (rows, tabulated) = table.rows(&logs, &progress("Reading"))?;
        let optional = match arguments.level {
            _ if !arguments.columns.is_empty() => &[][..],
            Level::Turns if arguments.by.is_empty() => &["tool_calls", "seconds", "cost_usd"],
            _ => &OPTIONAL_COLUMNS,
        };
        stdout.line(Row::text(&columns, optional, &rows, &tabulated.total, Stdout::width().unwrap_or(usize::MAX)))?;
        tabulated
    } else {
        if arguments.format == Format::Csv {
            stdout.line(columns.join(","))?;
        }
        table.for_each(&logs, &progress_beside_results("Reading"), |rows| {
            match arguments.format {
                Format::Csv => stdout.bytes(Row::csv(&rows).as_bytes())?,
                _ => rows.iter().try_for_each(|row| stdout.line(row.json()))?,
            }
            stdout.go_on()
        })?
    };
    stdout.finish()?;
    if columns.contains(&"cost_usd") {
        explain_cost(&tabulated, &arguments);
    }
    explain_gaps(&tabulated.total, &columns);
    say_coverage(&tabulated.coverage);
    refuse_unreadable(&tabulated.coverage)?;
    Ok(Verdict::Yes)
}

fn explain_cost(tabulated: &Tabulated, arguments: &Arguments) {
    if arguments.format == Format::Text && tabulated.total.get("cost_estimated") == Some(&Cell::Flag(true)) {
        let yours = if arguments.prices.is_some() { "your prices, and then " } else { "" };
        note(format_args!("~ marks an estimate from {yours}the list prices of {}", Prices::DATE));
    }
    if !tabulated.unlisted_models.is_empty() {
        let models: Vec<_> = tabulated.unlisted_models.iter().map(|model| model.replace('\n', " ")).collect();
        note(format_args!("no price is known for {}; --prices can give one", models.join(", ")));
    }
}

/// A sum must not lack a run in silence.
fn explain_gaps(total: &Row, columns: &[&str]) {
    let gaps = [
        ("runs_without_results", "tool_failures", "tool failures are"),
        ("runs_without_tokens", "input_tokens", "tokens are"),
        ("runs_without_cost", "cost_usd", "the cost is"),
    ];
    for (lacking, column, what) in gaps {
        if let Some(Cell::Count(runs @ 1..)) = total.get(lacking).filter(|_| columns.contains(&column)) {
            note(format_args!("{what} unavailable for {}", counted(runs, "run")));
        }
    }
    if total.get("tokens_partial") == Some(&Cell::Flag(true)) && !columns.contains(&"tokens_partial") {
        note("some logs show only part of their tokens: see the column tokens_partial");
    }
}

impl clap::ValueEnum for Level {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Runs, Self::Turns, Self::Steps]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Runs => PossibleValue::new("runs").help("A session, with its subagents"),
            Self::Turns => PossibleValue::new("turns").help("From one prompt to the next"),
            Self::Steps => PossibleValue::new("steps").help("A prompt, message, command, edit or other call"),
        })
    }
}
