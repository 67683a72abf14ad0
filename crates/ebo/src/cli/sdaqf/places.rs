//! The options that say which repository a command is about, and how it runs a user's program there.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ebo_host::shown;

use super::options::At;
use crate::Result;
use crate::cli::output::warn;
use crate::cli::signals::cancel_on_signals;
use crate::sdaqf::{Checkout, Running, Workspace, release};

// Where the candidate is observed.
#[derive(clap::Args)]
pub(in crate::cli) struct Tree {
    /// The specification, a file of the repository
    #[arg(long, value_name = "SPEC")]
    specification: PathBuf,
    /// The Git repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
}

impl Tree {
    /// `records` are the files that state the candidate.
    pub fn observe<'a>(&self, records: impl IntoIterator<Item = &'a PathBuf>) -> Result<Checkout> {
        Checkout::observe(&self.root, &self.specification).inspect(|checkout| warn_of_included(checkout, records))
    }

    /// The same, for what is about a whole repository.
    pub fn observe_whole<'a>(&self, records: impl IntoIterator<Item = &'a PathBuf>) -> Result<Checkout> {
        release::observe(&self.root, &self.specification).inspect(|checkout| warn_of_included(checkout, records))
    }
}

fn warn_of_included<'a>(checkout: &Checkout, records: impl IntoIterator<Item = &'a PathBuf>) {
    for record in records.into_iter().map(Path::new).filter(|record| checkout.includes(record)) {
        let record = shown(record);
        warn(format_args!("{record} changes the repository digest that it states; have Git ignore it, or move it out"));
    }
}

// `--base REVISION`.
#[derive(clap::Args)]
pub(in crate::cli) struct Base {
    /// A branch, tag or commit that was reviewed before; the review covers what changed since
    #[arg(long, value_name = "REVISION")]
    base: Option<String>,
}

impl Base {
    pub fn narrow(&self, checkout: Checkout) -> Result<Checkout> {
        self.base.iter().try_fold(checkout, |checkout, base| checkout.reviewed_since(base))
    }

    pub fn open(&self, project: &Project) -> Result<Workspace> {
        self.base.iter().try_fold(project.open()?, |workspace, base| workspace.reviewed_since(base))
    }
}

// A project whose records are in their usual places.
#[derive(clap::Args)]
#[command(next_help_heading = "Project")]
pub(in crate::cli) struct Project {
    /// The baseline [default: .sdaqf/baseline.json]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The specification [default: the one that the baseline names]
    #[arg(long, value_name = "SPEC")]
    specification: Option<PathBuf>,
    /// A folder of the Git repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub root: PathBuf,
    #[command(flatten)]
    pub at: At,
}

impl Project {
    pub fn open(&self) -> Result<Workspace> {
        Workspace::open(&self.root, self.baseline.as_deref(), self.specification.as_deref(), self.at.clock())
    }
}

// `--timeout SECONDS`.
#[derive(clap::Args)]
pub(in crate::cli) struct TimeLimit {
    /// End the command after so many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
}

impl TimeLimit {
    /// Does work that runs the user's program. Its output goes to standard error, and an interrupt ends it.
    pub fn run<T>(&self, work: impl FnOnce(Running) -> Result<T>) -> Result<T> {
        let cancel = Arc::new(AtomicBool::new(false));
        cancel_on_signals(&cancel)?;
        // There is nowhere to report that standard error is closed.
        let echo = |bytes: &[u8]| _ = std::io::stderr().write_all(bytes);
        let mut running = Running::default();
        running.time_limit = Duration::from_secs(self.timeout);
        running.cancel = Some(&cancel);
        running.echo = Some(&echo);
        work(running)
    }
}
