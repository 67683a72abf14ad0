//! `ebo verify`.

mod families;
mod library;
mod reading;
mod sealing;
mod study;
mod tampering;

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Ran, Scratch, files_under};

/// A copy of the example study, at `study`.
fn example_study() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/study", "study");
    scratch
}

/// The files of the study whose paths end so, relative to the scratch folder.
fn files_named(scratch: &Scratch, end: &str) -> Vec<PathBuf> {
    let files = files_under(&scratch.path("study")).into_iter().filter(|file| file.to_string_lossy().ends_with(end));
    files.filter_map(|file| Some(file.strip_prefix(scratch.root()).ok()?.to_owned())).collect()
}

/// The last line of `--format json`.
fn account(ran: &Ran) -> Value {
    ran.json_lines().pop().unwrap_or_default()
}

fn seal(scratch: &Scratch, paths: &str) -> String {
    account(&scratch.run(&format!("verify {paths} --format json")).exits(0))["seal"].as_str().unwrap().to_owned()
}
