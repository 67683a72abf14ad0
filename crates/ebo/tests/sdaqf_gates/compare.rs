//! Comparing baselines.

use serde_json::{Value, json};

use crate::support::{Edit, Scratch, snapshot};

const COMPARE: &str = "sdaqf compare 1.json 2.json";

fn baselines() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/sdaqf", "");
    scratch.run("sdaqf ingest project/spec.md --output 1.json").exits(0);
    scratch.run("sdaqf ingest spec-v2.md --output 2.json").exits(0);
    scratch
}

fn statuses(comparison: &Value) -> Vec<&Value> {
    comparison["changes"].as_array().unwrap().iter().map(|change| &change["approval_status"]).collect()
}

#[test]
fn a_weakening_awaits_approval_and_an_addition_does_not() {
    let scratch = baselines();
    snapshot("sdaqf/compare", &scratch.run(COMPARE).exits(0).stdout);
    let ran = scratch.run(&format!("{COMPARE} --format json")).exits(0);
    assert!(ebo::validate(ran.stdout.as_bytes()).is_valid());
    assert_eq!(ran.json()["unresolved_approvals"], scratch.read_json("change-approval.json")["scope"]["change_ids"]);
    assert_eq!(scratch.run("sdaqf compare 1.json 1.json --format json").json()["changes"], json!([]));
}

#[test]
fn an_approval_covers_just_the_changes_that_it_lists() {
    let scratch = baselines();
    let approval = scratch.read_json("change-approval.json");
    scratch.write_json("part.json", &approval.clone().without("/scope/change_ids/1").set("/expires_at", ()));
    let comparison = scratch.run(&format!("{COMPARE} --approval part.json --format json")).exits(0).json();
    assert_eq!(statuses(&comparison), ["not-required", "approved", "required", "approved"]);
    assert_eq!(comparison["unresolved_approvals"], json!([approval["scope"]["change_ids"][1]]));
}

#[test]
fn an_approval_that_does_not_apply_is_refused() {
    let scratch = baselines();
    let approval = scratch.read_json("change-approval.json");
    for (pointer, value) in [
        ("/expires_at", "2026-03-03T00:00:00Z"),
        ("/approved_at", "2098-01-01T00:00:00Z"),
        ("/scope/current_baseline_id", "RB-0000000000000000"),
        ("/scope/change_ids/0", "CHG-000000000000"),
    ] {
        scratch.write_json("bad.json", &approval.clone().set(pointer, value));
        let ran = scratch.run(&format!("{COMPARE} --approval bad.json --at 2026-03-03T00:00:00Z"));
        assert_eq!(ran.exits(1).says(pointer).stdout, "");
    }
    scratch.run("sdaqf compare 2.json 1.json --approval change-approval.json").exits(1);
    let twice = format!("{COMPARE} --approval change-approval.json --approval change-approval.json");
    scratch.run(&twice).exits(1).says("two approvals have the id");
}
