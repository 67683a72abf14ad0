//! `ebo validate`.

use std::path::PathBuf;

use ebo_contracts::Contract;
use ebo_contracts::rules::quoted;
use ebo_contracts::steps::{Reading, closest};
use jiff::Timestamp;

use super::findings::{Printer, ReportFormat};
use super::{Outcome, Verdict};
use crate::check::{Validation, validate};
use crate::{Error, Result};

/// Check records against their schemas and rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ebo validate records/
  ebo validate review.json --with assertion.json --with dataset.json
  ebo validate traces.jsonl --format json")]
pub(super) struct Arguments {
    /// Files, folders, bundles, JSON Lines, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A companion, such as the dataset or bundle of an assertion, or the plan of a trace; repeatable
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// The contract of every PATH, in place of recognition
    #[arg(long, value_name = "NAME")]
    contract: Option<String>,
    /// Check the schema alone: no rules, and no other files
    #[arg(long)]
    schema_only: bool,
    #[command(flatten)]
    shared: Shared,
}

/// The options that `verify` has too.
#[derive(clap::Args)]
pub(super) struct Shared {
    /// The time at which expiry is judged, like 2026-01-31T12:00:00Z [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Timestamp>,
    /// The repository in which SDAQF's references resolve; without it they are unchecked
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// A folder of your own schemas, to use beside the built-in ones
    #[arg(long, value_name = "DIR")]
    schemas: Option<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
}

impl Shared {
    pub fn own_contracts(&self) -> Result<Vec<Contract>> {
        self.schemas.as_deref().map_or(Ok(Vec::new()), |_| Err(Error::cannot_run("no loader yet")))
    }

    pub fn validation<'a>(&'a self, reading: Reading<'a>) -> Validation<'a> {
        let at = self.at.unwrap_or_else(Timestamp::now);
        Validation { reading, at, root: self.root.as_deref(), digests: self.format == ReportFormat::Json }
    }
}

pub(super) fn run(Arguments { paths, with, contract, schema_only, shared }: Arguments) -> Outcome {
    let own_contracts = &shared.own_contracts()?;
    let contract = contract.map(|name| named(&name, own_contracts)).transpose()?;
    let reading = Reading { contract, own_contracts, schema_only, among_strangers: false };
    let mut printer = Printer::new(shared.format);
    validate(&paths, &with, &shared.validation(reading), |found| printer.print(found))?;

    let (records, invalid) = (printer.tally.records, printer.tally.invalid);
    if invalid > 0 {
        printer.say(format_args!("{invalid} of {records} artifact(s) invalid. `ebo explain CODE` says how to mend a finding."))?;
    } else if printer.is_complete() {
        printer.say(format_args!("Validated {records} artifact(s)."))?;
    }
    printer.finish().map(|()| Verdict::from(invalid == 0))
}

fn named<'a>(name: &str, own: &'a [Contract]) -> Result<&'a Contract> {
    let all = || own.iter().chain(Contract::all());
    all().find(|contract| contract.name() == name).ok_or_else(|| {
        let with_version = || all().map(Contract::name).find(|known| known.split('/').next() == Some(name));
        let near = closest(name, all().map(Contract::name)).or_else(with_version);
        let hint = near.map_or("`ebo schema list` names them".to_owned(), |near| format!("did you mean {near}?"));
        Error::cannot_run(format_args!("there is no contract {}; {hint}", quoted(name)))
    })
}
