//! The workflow: from an intent, through a plan and the scheduler's run of its tasks, to an outcome.
//!
//! It has no authority of its own. Tasks are the scheduler's, verdicts are the gates', and a store of version 2 keeps
//! account of every file, so that a command which was cut short can be repeated.
//!
//! ```no_run
//! use ebo_host::Clock;
//! use ebo_sdaqf::workflow::{StepOptions, Workflow};
//!
//! let mut workflow = Workflow::open(".", "workflow/run.sqlite3")?;
//! workflow.plan("workflow/intent.json", "workflow/plan.json", Clock::System)?;
//! workflow.run(&StepOptions::default())?;
//! // A host now carries out the tasks.
//! workflow.resume(&StepOptions::default())?;
//! workflow.outcome(&StepOptions::default())?;
//! std::fs::write("workflow/report.html", workflow.report(None, None, None)?.page()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chain;
mod claims;
mod deliveries;
mod delivery;
mod explain;
mod handle;
mod inputs;
mod intent;
mod planning;
mod publishing;
mod report;
mod request;
mod simulation;
mod stage;
mod status;
mod stepping;

pub use claims::{Claim, Classification, Conclusion, Source};
pub use ebo_contracts::__private::compute::sdaqf::workflow::{Phase, Rejected};
pub use explain::Explanation;
pub use handle::{HOST_ID, Workflow};
pub use inputs::validate;
pub use intent::{IntentOptions, start_intent};
pub use report::{RequirementReport, WorkflowReport};
pub use request::StepOptions;
pub use simulation::{Scenario, Simulation};
pub use status::WorkflowStatus;
pub use stepping::Transition;
