//! Did the agent check its work, and is what it said true?
//!
//! [`audit`] answers that for each turn of a [`Transcript`](crate::transcript::Transcript), with no model. Where the log
//! cannot settle something, the answer is `unknown`, with the reason.

mod backing;
mod claims;
mod command_step;
mod commands;
mod counts;
mod finder;
mod git;
mod history;
mod hook;
mod inline_programs;
mod kinds;
mod paths;
mod reader;
mod results;
mod rules;
mod run;
mod shell_edits;
mod summaries;
mod verdict;
mod verification;
mod weakened_tests;
mod word_list;

pub use counts::{Counts, Share, share};
pub use finder::{RULES_FILE, RuleFinder};
pub use hook::stop_hook;
pub use rules::{BUILT_IN_RULES, Rules};
pub use run::{RunAudit, audit};
pub use verdict::{Check, CheckKind, CheckResult, Claim, Concern, Fact, FactKind, TurnAudit, Verification};
