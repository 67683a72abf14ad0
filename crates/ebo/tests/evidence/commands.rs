//! `ebo dataset`, `ebo events` and `ebo assertions validate`, as a user runs them.

use serde_json::json;

use crate::bundles::{Bundle, digest};
use crate::support::{Edit, Scratch, example, snapshot};

fn examples() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/bundles", ".");
    scratch
}

#[test]
fn the_printed_dataset_is_valid_and_hashes_to_its_digest() {
    let scratch = examples();
    for bundle in ["codex-run", "claude-run"] {
        let dataset = scratch.ebo(["dataset", bundle]).exits(0).stdout;
        assert_eq!(ebo::validate(dataset.as_bytes()).findings(), []);
        assert_eq!(scratch.ebo(["dataset", bundle, "--digest"]).exits(0).stdout.trim_end(), digest(dataset.trim_end()));
    }
    let coverage = scratch.run("dataset codex-run --coverage").exits(0).json();
    assert_eq!(coverage["records"], json!({ "total": 12, "mapped": 6, "unmapped": 6 }));
}

#[test]
fn events_are_listed_and_filtered() {
    let scratch = examples();
    let lines = [
        "events codex-run",
        "events claude-run --family tool,validation --width 24",
        "events claude-run --tool bash --failed --width 0",
        "events claude-run --actor model --contains 400-YEAR",
        "events codex-run --tool Bash",
        "events codex-run codex:9:item-completed",
        "events codex-run --failed --format json",
    ];
    let told = lines.map(|line| {
        let ran = scratch.run(line).exits(0);
        format!("$ ebo {line}\n{}{}\n", ran.stdout, ran.stderr)
    });
    snapshot("evidence/events", &told.concat());
    let shown = scratch.run("events codex-run codex:9:item-completed --format json").exits(0).json();
    assert_eq!((&shown["place"], &shown["record"]["sequence"]), (&json!("codex-run/session.jsonl:9"), &json!(9)));
    scratch.run("events codex-run codex:6:turn-start").exits(1).says("has no event");
    scratch.run("events codex-run --family tools").exits(2).says("model-request");
    scratch.run("events codex-run codex:9:item-completed --failed").exits(2);
}

#[test]
fn an_excerpt_has_the_telling_words_and_ends_between_characters() {
    let excerpt = |item: serde_json::Value, limit| {
        let item = item.set("/type", "mcpToolCall");
        let evidence = Bundle::codex().line("session", 8, |record| record.set("/payload/item", item)).open().unwrap();
        evidence.excerpt(evidence.event("codex:8:item-completed").unwrap(), limit).unwrap()
    };
    assert_eq!(excerpt(json!({ "arguments": r#"{"workdir": "/w", "cmd": "ls\n  -l"}"# }), 80), "ls -l");
    assert_eq!(excerpt(json!({ "call_id": "c", "thinking": "hidden", "novel": ["a", "b"] }), 80), "a b");
    assert_eq!(excerpt(json!({ "text": "ééé é" }), 5), "ééé é");
    assert_eq!(excerpt(json!({ "text": "ééé éé" }), 5), "ééé …");
}

#[test]
fn log_text_cannot_drive_a_terminal() {
    let scratch = Scratch::new();
    let hostile = "\u{1b}[2J\u{9b}1m\u{202e}\r\nnext line";
    let edit =
        |record: serde_json::Value| record.set("/payload/item/command", hostile).set("/payload/item/status", hostile);
    Bundle::codex().line("session", 8, edit).write(scratch.path("bundle"));
    let listed = scratch.run("events bundle").exits(0).stdout;
    assert_eq!(listed.lines().count(), 6);
    let shown = scratch.run("events bundle codex:8:item-completed").exits(0).stdout;
    let rows = scratch.run("events bundle --format json").exits(0).stdout;
    let record = scratch.run("events bundle codex:8:item-completed --format json").exits(0);
    assert_eq!(record.json()["record"]["payload"]["item"]["command"], hostile);
    assert!(![listed, shown, rows, record.stdout].concat().contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']));
}

#[test]
fn an_assertion_is_validated_with_its_review() {
    let scratch = examples();
    let line = "assertions validate codex-run codex-run.assertion.json codex-run.review.json";
    let ran = scratch.run(line).exits(0);
    assert_eq!(ran.stdout, "Validated behavior assertion \"untested-claim\" (3 citations; review=confirmed).\n");

    let result = scratch.run(&format!("{line} --format json")).exits(0).json();
    let dataset = scratch.run("dataset codex-run").json();
    assert_eq!(result["confirmed"], true);
    assert_eq!(result["citations"][0]["resolution"]["digest"], dataset["nativeRecords"][7]["digest"]);

    let refused = scratch.run("assertions validate claude-run codex-run.assertion.json --format json").exits(1).json();
    assert_eq!(refused["valid"], false);
    assert!(refused["findings"].as_array().unwrap().iter().any(|finding| finding["code"] == "foreign-assertion"));
    scratch.run("assertions validate codex-run gone.json --format json").exits(2).says("cannot read gone.json");
}

#[test]
fn another_vocabulary_must_be_given() {
    let scratch = examples();
    let vocabulary = example("ebo/behavior-vocabulary.json");
    let category = &vocabulary["categories"][0];
    let behavior = json!({
        "vocabularyVersion": vocabulary["version"], "categoryId": category["id"],
        "dimensionId": category["dimensions"][0]["id"],
    });
    scratch.write_json("vocabulary.json", &vocabulary);
    scratch.write_json("a.json", &scratch.read_json("codex-run.assertion.json").set("/behavior", behavior));
    scratch.run("assertions validate codex-run a.json").exits(1).says("/behavior");
    scratch.run("assertions validate codex-run a.json --vocabulary vocabulary.json").exits(0);
    scratch.run("assertions validate codex-run codex-run.assertion.json --vocabulary vocabulary.json").exits(1);
}
