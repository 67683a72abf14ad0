//! `ebo events`, `ebo dataset` and `ebo assertions validate`.

mod assertions;
mod events;

use std::path::{Path, PathBuf};

use ebo_contracts::Valid;

use super::output::{Stdout, cannot_write};
use super::{Outcome, Verdict};
use crate::evidence::Evidence;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// List a run's events, or show the native record behind one
    #[command(
        after_help = "Examples:\n  ebo events runs/run-1 --family tool --failed\n  ebo events runs/run-1 main-12"
    )]
    Events(events::Arguments),
    /// Print a bundle's normalized dataset, as canonical JSON
    #[command(after_help = "Examples:\n  ebo dataset runs/run-1 > dataset.json\n  ebo dataset runs/run-1 --digest")]
    Dataset {
        /// The folder of a captured or imported run
        bundle: PathBuf,
        /// Print the coverage report: how many records of each type were mapped
        #[arg(long)]
        coverage: bool,
        /// Print the dataset's digest, which an assertion must name
        #[arg(long, conflicts_with = "coverage")]
        digest: bool,
    },
    /// Check claims about a run against its evidence
    #[command(subcommand, after_help = "Example:\n  ebo assertions validate runs/run-1 assertion.json")]
    Assertions(Assertions),
}

#[derive(clap::Subcommand)]
pub(super) enum Assertions {
    /// Check that every citation of an assertion resolves in a bundle, and that a review is bound to the assertion
    #[command(after_help = "Example:\n  ebo assertions validate runs/run-1 assertion.json review.json")]
    Validate(assertions::Arguments),
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Events(arguments) => events::run(&arguments),
        Command::Dataset { bundle, coverage, digest } => dataset(&bundle, coverage, digest),
        Command::Assertions(Assertions::Validate(arguments)) => assertions::run(&arguments),
    }
}

fn dataset(bundle: &Path, coverage: bool, digest: bool) -> Outcome {
    let evidence = Evidence::open(bundle)?;
    let mut stdout = Stdout::new();
    if coverage {
        stdout.line(Valid::new(evidence.coverage().clone())?.canonical())?;
    } else if digest {
        stdout.line(evidence.digest())?;
    } else {
        evidence.write_dataset(&mut stdout).map_err(cannot_write)?;
        stdout.line("")?;
    }
    stdout.finish()?;
    Ok(Verdict::Yes)
}
