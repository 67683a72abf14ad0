//! The README and the pages under docs/: their commands run, and their links lead somewhere.

#![cfg(all(test, unix, feature = "cli", feature = "sdaqf"))]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod links;
mod page;
mod terminal;
