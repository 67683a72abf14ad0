//! The KDNA rules, on the example chains with one edit each.
#![cfg(feature = "kdna")]
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod chain;
mod findings;
mod limits;
mod one_edit;
mod verdicts;
