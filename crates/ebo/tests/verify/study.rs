//! Following the bindings of an EBO study.

use serde_json::{Value, json};

use crate::support::{Edit, Scratch, snapshot};
use crate::verify::{account, example_study, files_named};

#[test]
fn the_example_study_verifies_from_summary_to_log() {
    let ran = example_study().run("verify study").exits(0);
    assert_eq!(ran.stderr, "");
    snapshot("verify/example-study", &ran.stdout);
}

#[test]
fn json_has_a_line_for_each_record_and_then_the_account() {
    let scratch = example_study();
    let ran = scratch.run("verify study study/summary.json --format json").exits(0);
    assert_eq!(ran.json_lines().len(), 18);
    assert_eq!(account(&ran)["assertions"], json!({ "total": 2, "grounded": 2, "confirmed": 1, "unreviewed": 1 }));
    scratch.write("output.jsonl", &ran.stdout);
    scratch.run("validate output.jsonl").exits(0).says("Validated 18 ");
}

#[test]
fn a_study_without_its_logs_is_checked_as_far_as_it_goes() {
    let scratch = example_study();
    std::fs::remove_dir_all(scratch.path("study/runs")).unwrap();
    scratch.run("verify study").exits(1).says("error[missing-companion]");
    let ran = scratch.run("verify study --allow-missing --format json").exits(0).says("\"severity\":\"warning\"");
    assert_eq!(account(&ran)["assertions"], json!({ "total": 2, "grounded": 0, "confirmed": 0, "unreviewed": 1 }));

    std::fs::remove_dir_all(scratch.path("study/observations")).unwrap();
    for judgment in files_named(&scratch, "judgment.json") {
        std::fs::remove_file(scratch.path(judgment)).unwrap();
    }
    let assertion = &files_named(&scratch, "assertion.json")[0];
    scratch.write_json(assertion, &scratch.read_json(assertion).set("/judgment/rationale", "Reworded."));
    scratch.run("verify study --allow-missing").exits(1).says("error[stale-companion]: /candidates/");
}

#[test]
fn manifests_without_their_logs_keep_the_seal() {
    let scratch = example_study();
    scratch.run("verify study --seal seal.json").exits(0);
    for log in files_named(&scratch, "main.jsonl") {
        std::fs::remove_file(scratch.path(log)).unwrap();
    }
    scratch.run("verify study --expect seal.json").exits(1);
    scratch.run("verify study --expect seal.json --allow-missing").exits(0).says("0 grounded").says("2 bindings");
}

#[test]
fn a_changed_byte_of_a_log_invalidates_all_that_rests_on_it() {
    let scratch = example_study();
    let log = &files_named(&scratch, "main.jsonl")[0];
    scratch.write(log, scratch.read(log).replace("4 passed", "5 passed"));
    let ran = scratch.run("verify study --allow-missing --format json").exits(1).says("main.jsonl");
    let invalid: Vec<_> = ran.json_lines().into_iter().filter(|line| line["valid"] == false).collect();
    for contract in ["import-manifest", "behavior-assertion", "semantic-judgment", "calibration-summary"] {
        assert_eq!(
            invalid.iter().filter(|line| line["contract"] == format!("ebo.{contract}/v1")).count(),
            1,
            "{contract}"
        );
    }
    assert_eq!(account(&ran)["assertions"]["grounded"], 1);
    assert_eq!(account(&ran)["seal"], Value::Null);
}

#[test]
fn a_moved_selection_is_followed_through_the_remap() {
    let scratch = example_study();
    for file in ["sources", "selection", "history", "summary"] {
        std::fs::remove_file(scratch.path(format!("study/{file}.json"))).unwrap();
    }
    scratch.run("calibration sources study/runs study/judgments -o sources.json").exits(0);
    scratch.run("calibration sample sources.json study/criteria.json study/selection.json").exits(0);
    let seal = account(&scratch.run("verify study --format json").exits(0))["seal"].clone();

    let old = scratch.path("study").canonicalize().unwrap();
    std::fs::rename(&old, scratch.path("moved")).unwrap();
    scratch.run("verify moved").exits(1).says("--remap");
    let remap = format!("{}=moved", old.display());
    assert_eq!(account(&scratch.ebo(["verify", "moved", "--format=json", "--remap", &remap]).exits(0))["seal"], seal);
}

/// The example bundle with its assertion and review, each in a folder of its own.
fn reviewed_run() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/bundles/codex-run", "runs/one");
    scratch.copy("examples/bundles/codex-run.assertion.json", "one/assertion.json");
    scratch.copy("examples/bundles/codex-run.review.json", "one/review.json");
    scratch
}

#[test]
fn each_broken_binding_names_its_files() {
    let findings = |scratch: &Scratch, command| {
        let lines: Vec<_> = scratch.run(command).exits(1).stdout.lines().map(str::to_owned).collect();
        lines.into_iter().filter(|line| line.contains("error[")).collect::<Vec<_>>().join("\n")
    };
    let edited = |pointer, value: &str| {
        let scratch = reviewed_run();
        scratch.write_json("one/assertion.json", &scratch.read_json("one/assertion.json").set(pointer, value));
        scratch
    };
    let unqualified = reviewed_run();
    let manifest = unqualified
        .read_json("runs/one/manifest.json")
        .set("/run/harness/version", "0.0.1")
        .set("/run/runtime/0/version", "0.0.1");
    unqualified.write_json("runs/one/manifest.json", &manifest);
    let seal = reviewed_run();
    seal.run("verify runs --seal seal.json").exits(0);
    let unexpected = seal.run("verify one runs --expect seal.json --format github").exits(1).stdout;
    seal.write_json("seal.json", &seal.read_json("seal.json").without("/records/0"));

    let cases = [
        ("a changed assertion", findings(&edited("/judgment/rationale", "Reworded."), "verify one runs")),
        ("no bundle", findings(&reviewed_run(), "verify one")),
        (
            "another run's dataset",
            findings(&edited("/runId", "other"), "verify one/assertion.json runs --allow-missing"),
        ),
        ("a bundle that does not open", findings(&unqualified, "verify one/assertion.json runs")),
        ("an edited seal", findings(&seal, "verify seal.json")),
        ("another study", unexpected),
    ];
    snapshot("findings/verify", &cases.map(|(name, text)| format!("# {name}\n{text}\n\n")).concat());
}

#[test]
fn runs_may_reuse_an_id_and_the_nearest_stale_one_is_named() {
    let scratch = reviewed_run();
    let (assertion, review) = (scratch.read_json("one/assertion.json"), scratch.read_json("one/review.json"));
    for name in ["early", "two"] {
        let own = assertion.clone().set("/judgment/rationale", name);
        let review = review.clone().set("/assertion/digest", ebo::json::digest(&own).to_string());
        scratch.write_json(format!("{name}/assertion.json"), &own);
        scratch.write_json(format!("{name}/review.json"), &review.set("/state", "rejected"));
    }
    scratch.run("verify .").exits(0).says("3 assertions: 3 grounded, 1 confirmed, 0 unreviewed.");

    scratch.write_json("one/assertion.json", &assertion.set("/judgment/rationale", "Reworded."));
    scratch
        .run("verify .")
        .exits(1)
        .says("./one/review.json binds another version of the assertion than ./one/assertion.json");
}

#[test]
fn dissent_keeps_an_assertion_from_counting_as_confirmed() {
    let scratch = reviewed_run();
    scratch
        .write_json("other.json", &scratch.read_json("one/review.json").set("/id", "other").set("/state", "disputed"));
    scratch.run("verify .").exits(0).says("1 grounded, 0 confirmed, 0 unreviewed.");
}

#[test]
fn a_dataset_file_is_held_against_its_bundle() {
    let scratch = reviewed_run();
    let dataset = scratch.run("dataset runs/one").exits(0).json();
    scratch.write_json("dataset.json", &dataset);
    scratch.run("verify .").exits(0).says("1 grounded");
    scratch.run("verify one dataset.json --allow-missing").exits(0).says("0 grounded");

    scratch.write_json("dataset.json", &dataset.set("/nativeRecords/0/digest", format!("sha256:{}", "0".repeat(64))));
    scratch.run("verify .").exits(1).says("/nativeRecords/0");
}

#[test]
fn nothing_to_verify_and_an_unreadable_path_give_no_seal() {
    let scratch = reviewed_run();
    scratch.write("empty/package.json", "{}");
    scratch.run("verify empty").exits(2);
    let ran = scratch.run("verify runs absent --seal seal.json").exits(2);
    assert!(!ran.stdout.contains("Seal") && !scratch.path("seal.json").exists());
}

#[test]
fn an_assertion_that_was_saved_inside_its_bundle_is_checked() {
    let scratch = reviewed_run();
    std::fs::rename(scratch.path("one"), scratch.path("runs/one/claims")).unwrap();
    for paths in ["runs", "runs/one/manifest.json runs/one/claims"] {
        scratch.run(&format!("verify {paths}")).exits(0).says("1 grounded, 1 confirmed").says("Verified 3 ");
    }
    let file = "runs/one/claims/assertion.json";
    scratch.write_json(file, &scratch.read_json(file).set("/judgment/citations/0/eventId", "invented"));
    scratch.run("verify runs").exits(1).says("error[dangling-citation]");
    std::fs::remove_dir_all(scratch.path("runs/one/claims")).unwrap();
    scratch.write_json(file, &json!({"schemaVersion": "ebo.behavior-assertion/v9"}));
    scratch.run("verify runs").exits(1).says("error[unknown-version]");
}

#[test]
fn the_request_kept_with_a_judgment_is_its_own_whatever_id_it_has() {
    let scratch = example_study();
    let file = &files_named(&scratch, "request.json")[0];
    scratch.write_json(file, &scratch.read_json(file).set("/id", "another"));
    scratch.run("verify study").exits(1).says("judgment.json:1:").says(": /id: ");

    std::fs::rename(scratch.path(file), scratch.path(file.with_file_name("next-request.json"))).unwrap();
    scratch.run("verify study").exits(0);
}

#[test]
fn what_is_not_followed_is_reported_as_unchecked() {
    let scratch = Scratch::new();
    scratch.copy("examples/records/ebo/corpus-index-entry.json", "entry.json");
    scratch.copy("examples/records/ebo/study-report.json", "report.json");
    let reports = scratch.run("verify . --format json").exits(0).json_lines();
    assert_eq!(json!([reports[0]["unchecked"], reports[1]["unchecked"]]), json!([["corpus"], ["study"]]));
}
