//! `ebo sdaqf solver verify` and `ebo sdaqf migrate`.

mod migration;
mod plain_solver;
mod replay;
mod verify;

use ebo_contracts::__private::json::sdaqf::digest;
use serde_json::Value;

use crate::support::Edit;

fn example(name: &str) -> Value {
    crate::support::example(&format!("sdaqf/{name}.json"))
}

/// An envelope with the id of its content.
pub fn sealed(envelope: Value) -> Value {
    let (prefix, _) = envelope["artifact_id"].as_str().unwrap().rsplit_once('-').unwrap();
    let id = format!("{prefix}-{}", digest(&envelope["content"]));
    envelope.set("/artifact_id", id)
}
