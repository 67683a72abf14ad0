//! A suite from its folder to its counts.

use serde_json::{Value, json};

use super::{Repository, SPECIFICATION};
use crate::support::Edit;

const COMPARE: &str = "eval compare out/suite.json";

fn drafted() -> Repository {
    let repository = Repository::with(&[
        ("out/tide/specification.md", SPECIFICATION),
        ("out/tide/task.md", "Build it."),
        ("out/tide/structured.md", "Follow the baseline."),
        ("out/tide/unstructured.md", "Go ahead."),
        ("out/tide/structured/tests.txt", "3 passed"),
        ("out/tide/unstructured/tests.txt", "1 failed"),
    ]);
    repository.sdaqf("eval new out --model small --client agent").exits(0).says("4 records");
    repository
}

fn edit_run(repository: &Repository, edit: impl FnOnce(Value) -> Value) {
    repository.edit("out/tide/structured.json", edit);
}

#[test]
fn a_new_run_is_blocked_until_somebody_says_what_it_did() {
    let repository = drafted();
    repository.sdaqf(&format!("{COMPARE} --fail-on-blocker")).exits(1).says("4 hard blockers").says("unavailable");
    edit_run(&repository, |run| run.set("/requirements_implemented/-", "FR-1").set("/evidence/0/status", "PASS"));
    let result = repository.sdaqf(&format!("{COMPARE} --fail-on-blocker --json")).exits(0).json();
    let blockers = ["tide:unstructured:EVIDENCE:NOT_VERIFIED:EV-1", "tide:unstructured:MISSED-MUST:FR-1"];
    assert_eq!(result["hard_blockers"], json!(blockers));

    let validate = "eval validate out/suite.json --result out/result.json";
    repository.write_json("out/result.json", &result);
    repository.run("validate out/result.json").exits(0);
    repository.sdaqf(validate).exits(0).says("1 project, 2 hard blockers");
    repository.write_json("out/result.json", &result.set("/pairs/0/structured/rework", false));
    repository.sdaqf(validate).exits(1).says("is not what the suite gives");
}

#[test]
fn runs_are_held_to_their_files() {
    let repository = drafted();
    for (file, cause) in [
        ("specification.md", "expectation.json is not what"),
        ("task.md", "was not run with this tide/task.md"),
        ("unstructured.md", "was not run with this tide/unstructured.md"),
        ("structured/tests.txt", "has changed since RUN-TIDE-STRUCTURED"),
    ] {
        let name = format!("out/tide/{file}");
        let text = repository.read(&name);
        repository.write(&name, format!("{text}\n"));
        repository.sdaqf(COMPARE).exits(1).says(cause);
        repository.write(&name, text);
    }
    edit_run(&repository, |run| run.set("/input_identity/model_id", "large"));
    repository.sdaqf(COMPARE).exits(1).says("differ in their input_identity");
    edit_run(&repository, |run| run.set("/requirements_implemented/-", "FR-9"));
    repository.sdaqf(COMPARE).exits(1).says("names FR-9");
}

#[test]
fn a_second_draft_changes_nothing() {
    let repository = drafted();
    std::fs::remove_file(repository.path("out/tide/expectation.json")).unwrap();
    repository.sdaqf("eval new out --model small --client agent").exits(1).says("already exists");
    assert!(!repository.path("out/tide/expectation.json").exists());
}
