//! What an agent did, as turns of typed steps, whichever agent's log it is.
//!
//! A [`Transcript`] is one run. A [`Turn`] goes from one prompt of a person to the next, and its [`Step`]s are
//! prompts, messages, commands, edits and other calls, each with its result and its lines. [`Runs`] reads many runs,
//! and counts each once. Nothing here writes a file.
//!
//! ```
//! use ebo::transcript::{StepKind, Transcript};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"))?;
//! let run = Transcript::read("logs/claude-transcript.jsonl")?;
//! for step in run.steps() {
//!     if let StepKind::Command(command) = &step.kind {
//!         println!("line {}: {} exited with {:?}", step.first.line, command.text, command.exit);
//!     }
//! }
//! assert_eq!(run.turns.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod attributes;
mod captured;
pub(crate) mod collation;
mod events;
mod found;
mod listing;
pub(crate) mod operations;
mod overlaps;
mod queue;
mod read;
mod runs;
mod set_aside;

use std::ffi::OsString;
use std::path::PathBuf;

pub use self::listing::{EventFilter, EventRow, list_events};
pub use self::overlaps::Overlaps;
pub use self::runs::Runs;
pub use self::set_aside::{Reason, SetAside};
use crate::logs::formats::{Environment, FORMATS};
pub use crate::logs::run::{StepIndex, Subagent, Transcript, Turn};
pub use crate::logs::step::{
    Call, Change, Command, Delegation, Edit, Notice, NoticeKind, Outcome, Place, Replacement, Step, StepKind, Tool,
};
pub use crate::logs::text::Text;
pub use crate::logs::usage::Usage;

/// The folders in which agents keep their logs, those that exist. `variable` gives an environment variable, as
/// `&|name| std::env::var_os(name)` does.
pub fn usual_folders(variable: &dyn Fn(&str) -> Option<OsString>) -> Vec<PathBuf> {
    let folders = FORMATS.iter().flat_map(|format| (format.usual_folders)(&Environment(variable)));
    folders.filter(|folder| folder.is_dir()).collect()
}
