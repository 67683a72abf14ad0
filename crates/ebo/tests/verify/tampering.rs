//! Every value of the example study is changed, one at a time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use crate::support::{Edit, Scratch, pointers, snapshot};
use crate::verify::{account, example_study, files_named};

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
fn is_caught_by_bindings(scratch: &Scratch, change: &str) -> bool {
    let ran = scratch.run("verify study --expect seal.json --format json");
    assert_eq!(ran.status, 1, "{change} went unnoticed");
    account(&ran)["invalid"] != 0
}

fn sealed_study() -> Scratch {
    let scratch = example_study();
    scratch.run("verify study --seal seal.json").exits(0);
    scratch
}

/// Says of each variant of a file whether one run, with all of them in the file's place, shows that it is caught.
///
/// If the seal misses the file, no variant has its digest. The bindings then catch a variant that is itself invalid, and
/// every variant if none of them is the version that another record binds.
fn caught_side_by_side(file: &Path, variants: &[(String, Value)]) -> Vec<bool> {
    let scratch = sealed_study();
    std::fs::remove_file(scratch.path(file)).unwrap();
    let paths = Vec::from_iter((0..variants.len()).map(|number| file.with_file_name(format!("variant-{number}.json"))));
    for (path, (_, variant)) in paths.iter().zip(variants) {
        scratch.write(path, variant.to_string());
    }
    let mut reports = scratch.run("verify study --expect seal.json --format json").exits(1).json_lines();
    let differences = reports.pop().unwrap()["differences"].take();
    let is_file = |name: &str| Path::new("study").join(name) == file;
    let mut removed = differences.as_array().unwrap().iter().filter_map(|it| it.as_str()?.strip_prefix("removed: "));
    let is_missed = removed.any(is_file);

    let path_of = |report: &Value| PathBuf::from(report["path"].as_str().unwrap());
    let invalid: BTreeSet<_> = reports.iter().filter(|report| report["valid"] == false).map(path_of).collect();
    let is_stale = |finding: &Value| {
        let message = finding["message"].as_str().unwrap();
        message.contains("binds another version of") && message.contains("variant-")
    };
    let mut others = reports.iter().filter(|report| !paths.contains(&path_of(report)));
    let none_binds = others.any(|report| report["findings"].as_array().unwrap().iter().any(is_stale));
    paths.iter().map(|path| is_missed && (none_binds || invalid.contains(path))).collect()
}

/// The values of one file that no binding protects.
fn unbound_values(file: &Path) -> Vec<String> {
    let scratch = sealed_study();
    let original = scratch.read_json(file);
    let variant = |pointer: String| {
        let variant = original.clone().set(&pointer, changed(original.pointer(&pointer)?)?);
        Some((pointer, variant))
    };
    let variants: Vec<_> = pointers(&original).into_iter().filter_map(variant).collect();
    let doubtful = variants.iter().zip(caught_side_by_side(file, &variants)).filter(|(_, is_caught)| !is_caught);
    let unbound = doubtful.map(|(variant, _)| variant).filter(|(pointer, variant)| {
        scratch.write_json(file, variant);
        !is_caught_by_bindings(&scratch, &format!("{}#{pointer}", file.display()))
    });
    let any_index = |pointer: &str| {
        pointer.split('/').map(|step| step.parse::<u8>().map_or(step, |_| "*")).collect::<Vec<_>>().join("/")
    };
    let kind = original["schemaVersion"].as_str().unwrap_or("raw reply");
    unbound.map(|(pointer, _)| format!("{kind} {}", any_index(pointer))).collect()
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
    let scratch = sealed_study();
    let logs = files_named(&scratch, ".jsonl");
    assert_eq!(logs.len(), 2);
    for log in logs {
        let original = scratch.read(&log);
        for (end, _) in original.match_indices('\n') {
            scratch.write(&log, format!("{} {}", &original[..end], &original[end..]));
            assert!(is_caught_by_bindings(&scratch, "a space in a log"));
        }
        scratch.write(&log, original);
    }
}
