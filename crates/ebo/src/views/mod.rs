//! Runs as people read them: chosen, named, told as a story, searched and tabulated.
//!
//! ```
//! use ebo::views::{Choice, Logs, RunName, Secrets};
//!
//! let mut choice = Choice::default();
//! choice.agents.push("claude".into());
//! let logs = Logs::find(&["../../examples/logs/claude-transcript.jsonl"], choice)?;
//! let (names, coverage) = logs.map(&(), |run| RunName::of(&run.transcript, Secrets::Masked));
//! assert!(names[0].to_string().starts_with("2026-03-02 shop \"The cart total"));
//! assert_eq!(coverage.damaged_lines, 0);
//! # Ok::<(), ebo::Error>(())
//! ```

mod audits;
mod choice;
mod logs;
mod name;
mod period;
mod prices;
mod search;
mod show;
mod step;
mod table;
mod text;

pub use audits::{AuditGroup, AuditReport, AuditReportOptions, AuditedRun};
pub use choice::{Choice, PassedOver, Run};
pub use logs::{Coverage, Logs};
pub use name::{Group, RunName, project_name};
pub use period::period;
pub use prices::{Cost, Prices};
pub use search::{Hit, Part, Pattern, Search};
pub use show::{Ink, Line, Mark, Marks, Page, Passage, Story, Tone};
pub(crate) use show::{TIMELINE_STYLE, Timeline};
pub use step::StepView;
pub use table::{By, Cell, Level, Row, Tabulated, Tabulation};
pub use text::Secrets;
