//! Printing the reports of `validate` and `verify`, in each of their formats.

mod github;
mod json;
mod sarif;
mod text;

use std::collections::BTreeMap;

use ebo_contracts::Report;

use super::output::{self, Stdout};
use crate::check::Found;
use crate::{Error, Result};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum ReportFormat {
    /// Each finding with its place and source line
    #[default]
    Text,
    /// One line for each record, with its digest
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 log, for code scanning
    Sarif,
}

/// Counts of all that was printed.
#[derive(Default)]
pub(super) struct Tally {
    pub records: usize,
    pub invalid: usize,
    skipped: usize,
    unreadable: usize,
    /// For each companion, the number of valid records that went without it.
    unchecked: BTreeMap<&'static str, usize>,
}

pub(super) struct Printer {
    format: ReportFormat,
    pub stdout: Stdout,
    has_colour: bool,
    sarif: sarif::Log,
    pub tally: Tally,
}

impl Printer {
    pub fn new(format: ReportFormat) -> Self {
        let (stdout, has_colour) = (Stdout::new(), Stdout::has_colour());
        Self { format, stdout, has_colour, sarif: sarif::Log::default(), tally: Tally::default() }
    }

    pub fn print(&mut self, found: Found<Report>) -> Result<()> {
        let (place, report) = match found {
            Found::Record(place, report) => (place, report),
            Found::Skipped => {
                self.tally.skipped += 1;
                return Ok(());
            }
            Found::Unreadable(error) => {
                self.tally.unreadable += 1;
                self.sarif.add_failure(&error);
                output::complain(&error);
                return Ok(());
            }
        };
        self.tally.records += 1;
        if report.is_valid() {
            report.unchecked().iter().for_each(|role| *self.tally.unchecked.entry(role).or_default() += 1);
        } else {
            self.tally.invalid += 1;
        }
        let (out, mut findings) = (&mut self.stdout, report.findings().iter());
        match self.format {
            ReportFormat::Text => findings.try_for_each(|finding| text::write(out, &place, finding, self.has_colour)),
            ReportFormat::Json => json::write(out, &place, &report),
            ReportFormat::Github => findings.try_for_each(|finding| github::write(out, &place, finding)),
            ReportFormat::Sarif => findings.try_for_each(|finding| self.sarif.write(out, &place, finding)),
        }
        .map_err(output::cannot_write)
    }

    /// Prints a closing line where the format is one for people.
    pub fn say(&mut self, line: impl std::fmt::Display) -> Result<()> {
        match self.format {
            ReportFormat::Text | ReportFormat::Github => self.stdout.line(line),
            ReportFormat::Json | ReportFormat::Sarif => Ok(()),
        }
    }

    /// Whether every path could be read, and held something.
    pub fn is_complete(&self) -> bool {
        self.tally.unreadable == 0 && self.tally.records > 0
    }

    /// Ends the output. Having missed a file, or found no record, is a failure to run.
    pub fn finish(mut self) -> Result<()> {
        if self.format == ReportFormat::Sarif {
            self.sarif.finish(&mut self.stdout).map_err(output::cannot_write)?;
        }
        self.stdout.finish()?;
        let Tally { records, skipped, unreadable, unchecked, .. } = self.tally;
        if skipped > 0 {
            output::note(format_args!("skipped {skipped} file(s) or line(s) that hold no record of a known contract"));
        }
        if !unchecked.is_empty() && self.format != ReportFormat::Json {
            let roles: Vec<_> = unchecked.iter().map(|(role, count)| format!("{role} ({count})")).collect();
            output::note(format_args!("unchecked, for want of a companion or option: {}", roles.join(", ")));
        }
        match (unreadable, records) {
            (0, 0) => Err(Error::cannot_run("nothing to validate: no record was found")),
            (0, _) => Ok(()),
            _ => Err(Error::cannot_run(format_args!("{unreadable} path(s) could not be read"))),
        }
    }
}
