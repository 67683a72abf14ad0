//! The scheduler's state machine.
//!
//! One function, `State::take`, checks a step's guard and gives the next state with the records of one event. A tick
//! only chooses steps, and a replay reads them back from stored events, so the two cannot disagree. The time and what
//! files hold are passed in.

mod adopting;
mod budget;
mod dispatching;
mod history;
mod readiness;
mod replay;
mod screen;
mod state;
mod step;
mod tick;
mod transition;
mod waiting;

pub use budget::{Amounts, Resource};
pub use history::History;
pub(super) use readiness::APPROVAL_REQUIRED;
pub use readiness::{SOLVER_TOKEN_PREFIX, solver_token};
pub use replay::UnreadFiles;
pub use screen::Rejection;
pub use state::{Attempt, Consumption, LeasePolicy, SCHEDULER_ID, State, TaskState, is_host_id};
pub use tick::Receipt;
pub(super) use transition::require;
pub use transition::{Entry, Files, Refusal};
pub use waiting::{WaitKind, WaitReport};

pub use super::envelope::{Envelope, Message, Sealed};
