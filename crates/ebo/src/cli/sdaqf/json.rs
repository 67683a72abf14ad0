//! The shapes of JSON that several of SDAQF's commands print: a refusal, a summary, and the name of an output.

use serde_json::{Value, json};

use super::options::{Printing, print_record};
use crate::Error;
use crate::cli::Outcome;

/// Runs a command. If it fails and JSON was asked for, that says so too, under the code `error`.
pub(super) fn reported(error: &str, operation: &str, printing: Printing, run: impl FnOnce() -> Outcome) -> Outcome {
    reported_as(|_| json!({"error": error}), operation, printing, run)
}

/// The same, where the code and any further members depend on the failure.
pub(super) fn reported_as(
    kind: impl FnOnce(&Error) -> Value,
    operation: &str,
    printing: Printing,
    run: impl FnOnce() -> Outcome,
) -> Outcome {
    let outcome = run();
    if let (Err(why), true) = (&outcome, printing.is_json()) {
        print_record(&with_members(&kind(why), json!({"operation": operation, "reason": why.to_string()})))?;
    }
    outcome
}

/// An object with the members of another as well.
pub(super) fn with_members(object: &impl serde::Serialize, members: Value) -> Value {
    let mut whole = json!(object);
    if let (Value::Object(whole), Value::Object(members)) = (&mut whole, members) {
        whole.extend(members);
    }
    whole
}

/// The last segment of a path, by which the JSON names an output.
pub(super) fn file_name(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
