//! What `verify` takes for a study's records, and what it passes over.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Edit, Scratch, files_under, snapshot};
use crate::verify::{example_study, seal};

#[test]
fn other_peoples_json_is_no_damage_but_a_record_with_a_comment_is() {
    let scratch = example_study();
    let before = seal(&scratch, "study");
    scratch.write("study/.vscode/settings.json", "// Editor\n{\n  \"tabSize\": 2, /* wide */\n}\n");
    scratch.write("study/results.json", "{\"loss\": NaN}");
    assert_eq!(seal(&scratch, "study"), before);

    let summary = scratch.read("study/summary.json");
    for damaged in [format!("// Mine\n{summary}"), summary[..summary.len() / 2].to_owned(), String::new()] {
        scratch.write("study/summary.json", damaged);
        scratch.run("verify study").exits(1).says("summary.json");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_bundle_is_sealed() {
    let scratch = example_study();
    let before = seal(&scratch, "study");
    let bundle = fs::read_dir(scratch.path("study/runs")).unwrap().next().unwrap().unwrap().path();
    fs::rename(&bundle, scratch.path("elsewhere")).unwrap();
    std::os::unix::fs::symlink(scratch.path("elsewhere"), &bundle).unwrap();
    assert_eq!(seal(&scratch, "study"), before);
}

#[test]
fn an_assertion_that_a_killed_judge_left_is_not_counted() {
    let scratch = example_study();
    let finished = files_under(&scratch.path("study")).into_iter().find(|it| it.ends_with("assertion.json")).unwrap();
    let killed = finished.parent().unwrap().with_file_name("0");
    scratch.write(killed.join("input.json"), scratch.read(finished.with_file_name("input.json")));
    scratch.write_json(killed.join("assertion.json"), &scratch.read_json(&finished).set("/id", "first-try"));
    let ran = scratch.run("verify study").exits(0).says("2 assertions: 2 grounded");
    snapshot("findings/unfinished-judgment", ran.stdout.lines().next().unwrap().rsplit('/').next().unwrap());
}

#[test]
fn a_shared_copy_must_agree_with_its_seal() {
    let scratch = Scratch::new();
    let copy = crate::support::example("ebo/shared-study.json");
    let forged = copy.set("/sealed/0", format!("sha256:{}", "0".repeat(64))).set("/facts/assertions/0/run", 1);
    scratch.write_json("study.json", &forged);
    snapshot("findings/broken-copy", &scratch.run("validate study.json").exits(1).stdout);
}

#[test]
fn a_large_observation_set_is_checked_like_a_small_one() {
    let scratch = Scratch::new();
    let line = |n: usize, kind: &str, content: Value| {
        let message = json!({"id": format!("m{n}"), "role": kind, "content": [content]});
        format!("{}\n", json!({"type": kind, "uuid": format!("{kind}{n}"), "sessionId": "s", "message": message}))
    };
    let call = |n: usize| {
        line(
            n,
            "assistant",
            json!({"type": "tool_use", "id": format!("t{n}"), "name": "Read", "input": {"file_path": n}}),
        ) + &line(n, "user", json!({"type": "tool_result", "tool_use_id": format!("t{n}"), "content": "ok"}))
    };
    scratch.write("log.jsonl", (0..500).map(call).collect::<String>());
    scratch.run("import log.jsonl study/run").exits(0);
    scratch.run("observations create study/run study/set.json").exits(0);
    let set = scratch.read_json("study/set.json");
    let observations = set["observations"].as_array().unwrap();
    assert!(observations.iter().map(|it| it["citations"].as_array().unwrap().len()).sum::<usize>() > 2000);
    scratch.run("verify study").exits(0).says("Verified 2 records");

    let at = observations.iter().position(|it| it["extractor"]["id"] == "tool-operation-count").unwrap();
    scratch.write_json("study/set.json", &set.set(&format!("/observations/{at}/value/value"), 7));
    scratch.run("verify study").exits(1).says("observation-mismatch");
}
