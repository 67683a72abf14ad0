//! `ebo explain`, and the codes that it knows.

use std::collections::BTreeSet;

use crate::support::{Scratch, files_under, repository};

fn all_codes() -> Vec<String> {
    let lines = Scratch::new().run("explain --format json").exits(0).json_lines();
    lines.iter().map(|line| line["code"].as_str().unwrap().to_owned()).collect()
}

fn snapshots_of_findings() -> String {
    let files = files_under(&repository().join("snapshots/findings"));
    let snapshots = files.iter().filter(|file| file.extension().is_some_and(|end| end == "snap"));
    snapshots.map(|file| std::fs::read_to_string(file).unwrap()).collect()
}

#[test]
fn a_code_is_explained_in_either_case() {
    let scratch = Scratch::new();
    let explained = scratch.run("explain stale-review").exits(0).says("review it again").stdout;
    assert!(explained.starts_with("stale-review\n\n"), "{explained}");
    assert_eq!(scratch.run("explain STALE-REVIEW").exits(0).stdout, explained);
    assert_eq!(scratch.run("explain stale-review --format json").exits(0).json()["code"], "stale-review");
    scratch.run("explain plan_digest_mismatch").exits(0).says("KDNA_PLAN_DIGEST_MISMATCH\n");
}

#[test]
fn an_unknown_code_gets_a_suggestion() {
    let scratch = Scratch::new();
    scratch.run("explain stale-reviw").exits(2).says("did you mean stale-review?");
    scratch.run("explain zzzzzz").exits(2).says("`ebo explain` lists them");
}

#[test]
fn the_list_has_each_code_once() {
    let (codes, mut seen) = (all_codes(), BTreeSet::new());
    let repeated: Vec<_> = codes.iter().filter(|code| !seen.insert(code.to_ascii_lowercase())).collect();
    assert!(repeated.is_empty(), "{repeated:?}");
    let listing = Scratch::new().run("explain").exits(0).stdout;
    assert_eq!(Vec::from_iter(listing.lines().map(|line| line.split(' ').next().unwrap())), codes);
}

#[test]
fn every_code_is_in_a_snapshot() {
    let text = snapshots_of_findings();
    let words: BTreeSet<_> = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').collect();
    let lacking: Vec<_> = all_codes().into_iter().filter(|code| !words.contains(code.as_str())).collect();
    assert!(lacking.is_empty(), "no snapshot under snapshots/findings shows {lacking:?}");
}

#[test]
fn every_code_in_a_snapshot_is_explained() {
    let (text, known) = (snapshots_of_findings(), all_codes());
    let after_severity = ["error[", "warning["].into_iter().flat_map(|severity| text.split(severity).skip(1));
    let shown: BTreeSet<_> = after_severity.map(|rest| rest.split(']').next().unwrap()).collect();
    let unknown: Vec<_> = shown.iter().filter(|code| !known.iter().any(|known| known == *code)).collect();
    assert!(!shown.is_empty() && unknown.is_empty(), "`ebo explain` does not know {unknown:?}");
}
