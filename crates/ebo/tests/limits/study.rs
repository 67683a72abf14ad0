//! A folder with an input for every command.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::{Edit, Scratch, example, files_under};

/// The arguments of a judge at `url`.
pub fn judge(url: &str) -> String {
    format!("--dimension verification-completion --backend openai-compatible --url {url} --model example")
}

pub fn study() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["bundles", "deployments", "logs", "log-labels.csv", "records", "schemas", "sdaqf"] {
        scratch.copy(&format!("examples/{folder}"), folder);
    }
    for line in [
        "import logs/claude-transcript.jsonl runs/fix",
        "observations create runs/fix set.json",
        "corpus build bundles index.jsonl",
        "verify bundles --seal seal.json",
        "calibration sources bundles --output sources.json",
        "calibration criteria --size 1 --by harness --seed one --output criteria.json",
        "calibration sample sources.json criteria.json selection.json --relative",
        "calibration packet selection.json packet",
        "calibration decide selection.json history.json --item 1 --reviewer synthetic-a --state confirmed --rationale Yes",
        "schema bindings schemas records.rs",
        "sdaqf ingest sdaqf/project/spec.md --output baseline.json",
    ] {
        scratch.run(line).exits(0);
    }
    scratch.write("patterns.json", scratch.run("import --print-patterns").exits(0).stdout);
    scratch
}

/// Writes approval.json for a migration, whose scope holds the path of the folder.
pub fn approve(scratch: &Scratch, migration: &str) {
    let scope = scratch.run(&format!("{migration} --print-scope")).exits(0).json();
    let approval = example("sdaqf/migration-approval.json")
        .set("/scope", scope)
        .set("/approved_at", "2020-01-01T00:00:00Z")
        .set("/expires_at", "2999-01-01T00:00:00Z");
    scratch.write_json("approval.json", &approval);
}

/// Every file below a folder, by its relative path.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let read = |file: PathBuf| (file.strip_prefix(folder).unwrap().to_owned(), std::fs::read(&file).unwrap());
    files_under(folder).into_iter().map(read).collect()
}
