//! The scheduler: it runs a task graph under leases and a budget, and keeps every step in an SQLite store.
//!
//! It starts no agent. A [`Host`] takes its requests and answers them.
//!
//! ```no_run
//! use ebo_contracts::records::sdaqf::{ObservedEffect, TaskOutcome};
//! use ebo_host::{Clock, Result};
//! use ebo_sdaqf::scheduler::{Answer, Assignment, Host, LeasePolicy, Report, Scheduler};
//!
//! struct Desk;
//!
//! impl Host for Desk {
//!     fn id(&self) -> &str {
//!         "HST-DESK"
//!     }
//!
//!     fn attend(&mut self, work: &Assignment) -> Result<Option<Answer>> {
//!         // An agent would do the task here, and write these two files.
//!         let report = Report::new(TaskOutcome::Succeeded, ObservedEffect::None, format!("{}.json", work.task.role_id));
//!         Ok(Some(Answer::Result(report.with_evidence("log.txt"))))
//!     }
//! }
//!
//! let mut scheduler = Scheduler::create(".", "graph.json", "run.sqlite3", LeasePolicy::default(), Clock::System)?;
//! scheduler.run(&mut Desk, Clock::System)?;
//! assert!(scheduler.status()?.is_complete());
//! # Ok::<(), ebo_host::Error>(())
//! ```

mod answers;
mod draft;
mod evidence;
mod export;
mod handle;
mod host;
mod migration;
mod receipts;
mod simulation;
mod skills;
mod solving;
mod status;
mod store;

pub use answers::{Answer, Report};
pub use draft::build_graph;
pub(crate) use draft::envelope as draft_envelope;
pub use ebo_contracts::__private::compute::sdaqf::scheduler::{LeasePolicy, Receipt, Rejection, WaitKind, WaitReport};
pub(crate) use evidence::{Evidence, SolverEvidence};
pub use export::ExportKind;
pub use handle::{Scheduler, Tick, check_store, is_store, validate_graph};
pub use host::{Assignment, Duty, Host};
pub(crate) use receipts::holds_record;
pub(crate) use simulation::at;
pub use simulation::{Scenario, Simulation};
pub use status::{ResourceStatus, Status, TaskStatus};
pub use store::NeedsMigration;
pub(crate) use store::{Contents, Rewind};
