//! Every value of the example study is changed, one at a time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use crate::sealing::seal;
use crate::study::account;
use crate::support::{Edit, Scratch, pointers, snapshot};
use crate::{example_study, files_named};

/// Another value of the same form, so that the schema alone would seldom object. A container changes by its parts.
fn changed(value: &Value) -> Option<Value> {
    Some(match value {
        Value::Null => "x".into(),
        Value::Bool(truth) => (!truth).into(),
        Value::Number(number) => number.as_u64().map_or(Value::from(0.125), |whole| (whole + 1).into()),
        Value::String(text) => match text.rfind(|c: char| c.is_ascii_digit()) {
            Some(at) => format!("{}{}{}", &text[..at], u8::from(&text[at..=at] == "0"), &text[at + 1..]).into(),
            None => format!("{text}x").into(),
        },
        Value::Array(items) if items.is_empty() => vec!["x"].into(),
        Value::Array(_) | Value::Object(_) => return None,
    })
}

/// Asserts that `--expect` catches the present state, and says whether the bindings alone do.
fn is_caught_by_bindings(scratch: &Scratch, paths: &str, seal: &str, change: &str) -> bool {
    let ran = scratch.run(&format!("verify {paths} --expect {seal} --format json"));
    assert_eq!(ran.status, 1, "{change} went unnoticed");
    account(&ran)["invalid"] != 0
}

/// The values of one file that no binding protects.
fn unbound_values(file: &Path) -> Vec<String> {
    let scratch = example_study();
    // Most values are observations, on which only the runs bear, so the rest is left out to save time.
    let is_observations = file.starts_with("study/observations");
    let paths = if is_observations { format!("study/runs {}", file.display()) } else { "study".to_owned() };
    let (seal, original) = (seal(&scratch, &paths), scratch.read_json(file));
    let is_unbound = |pointer: &String| {
        original.pointer(pointer).and_then(changed).is_some_and(|value| {
            scratch.write_json(file, &original.clone().set(pointer, value));
            !is_caught_by_bindings(&scratch, &paths, &seal, &format!("{}#{pointer}", file.display()))
        })
    };
    let any_index = |pointer: String| {
        pointer.split('/').map(|step| step.parse::<u8>().map_or(step, |_| "*")).collect::<Vec<_>>().join("/")
    };
    let kind = original["schemaVersion"].as_str().unwrap_or("raw reply");
    pointers(&original).into_iter().filter(is_unbound).map(|pointer| format!("{kind} {}", any_index(pointer))).collect()
}

#[test]
fn the_seal_catches_every_changed_value_and_the_bindings_all_that_they_cover() {
    let files: Vec<PathBuf> = files_named(&example_study(), ".json");
    assert_eq!(files.len(), 21);
    let unbound: BTreeSet<_> = files.par_iter().flat_map(|file| unbound_values(file)).collect();
    for bound in ["assertion", "judge-input", "review-sample/", "history", "summary", "raw reply"] {
        assert!(
            !unbound.iter().any(|value| value.split(" /").next().is_some_and(|kind| kind.contains(bound))),
            "{bound}: {unbound:#?}"
        );
    }
    snapshot("verify/unbound-values", &unbound.into_iter().collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_bindings_catch_a_change_to_any_line_of_any_log() {
    let scratch = example_study();
    let (seal, logs) = (seal(&scratch, "study"), files_named(&scratch, ".jsonl"));
    assert_eq!(logs.len(), 2);
    for log in logs {
        let original = scratch.read(&log);
        for (end, _) in original.match_indices('\n') {
            scratch.write(&log, format!("{} {}", &original[..end], &original[end..]));
            assert!(is_caught_by_bindings(&scratch, "study", &seal, "a space in a log"));
        }
        scratch.write(&log, original);
    }
}
