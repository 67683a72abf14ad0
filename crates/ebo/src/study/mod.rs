//! A study from logs to a report that can be sent.
//!
//! [`run`] does it all in one folder: import, audit, judge, sample, review page, report and seal. [`report`] reports on
//! any folders of bundles, judgments and reviews, and [`share`] makes a copy without the logs.
//!
//! ```
//! use ebo::records::ebo::StudyGrouping;
//!
//! # let study = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/study");
//! let report = ebo::study::report(&[study.into()], StudyGrouping::Harness, None, &())?;
//! for answer in report.answers.iter().flatten() {
//!     println!("{} {}", answer.question, answer.sentence);
//! }
//! let page = ebo::study::report_page(&report)?;
//! # assert!(page.contains("Study report"));
//! # Ok::<(), ebo::Error>(())
//! ```

mod decisions;
mod facts;
mod folder;
mod report;
mod run_facts;
mod share;

pub use folder::{Judge, Options, Outcome, Plan, PlannedQuestion, run};
pub use report::{report, report_csv, report_page, report_text, write_report};
pub use share::{ShareOptions, Shared, check_share, share};
