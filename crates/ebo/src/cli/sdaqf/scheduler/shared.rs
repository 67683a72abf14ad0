//! The arguments that the scheduler's commands share.

use std::path::PathBuf;

use crate::Result;
use crate::cli::sdaqf::json::reported;
use crate::cli::sdaqf::options::Printing;
use crate::cli::{Outcome, Verdict};
use crate::sdaqf::scheduler::Scheduler;

// These have no doc comments, since clap would take one for the description of every command that uses it.

#[derive(clap::Args)]
pub(in crate::cli) struct Common {
    /// The folder from which every path starts, in the arguments and in the records
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub root: PathBuf,
    #[command(flatten)]
    pub printing: Printing,
}

impl Common {
    pub fn run(&self, operation: &str, run: impl FnOnce() -> Result<()>) -> Outcome {
        reported("m6-scheduler-invalid", operation, self.printing, || run().map(|()| Verdict::Yes))
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct Store {
    /// The scheduler's store, a .sqlite3 file
    store: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Store {
    pub fn run(&self, operation: &str, run: impl FnOnce(&mut Scheduler, Printing) -> Result<()>) -> Outcome {
        self.common.run(operation, || run(&mut Scheduler::open(&self.common.root, &self.store)?, self.common.printing))
    }
}
