//! `ebo sdaqf solver verify` and `ebo sdaqf migrate`.

#![cfg(all(feature = "cli", feature = "sdaqf"))]
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod migration;
mod plain_solver;
mod replay;
mod verify;

use serde_json::Value;

fn example(name: &str) -> Value {
    support::example(&format!("sdaqf/{name}.json"))
}
