//! Each rule, broken by one edit of the examples.

use ebo_contracts::{Context, json};
use serde_json::{Value, json};

use crate::ebo_rules::example;
use crate::support::{Edit, codes, reports, snapshot, told};

fn other_digest() -> String {
    format!("sha256:{}", "0".repeat(64))
}

fn table(name: &str, cases: Vec<(&str, Vec<Value>)>) {
    let tell = |(case, chain): (&str, Vec<Value>)| {
        let reports = reports(&chain, Context::default());
        assert!(!reports.iter().all(|report| report.is_valid()), "{case} is valid");
        told(case, &reports)
    };
    snapshot(&format!("findings/calibration-{name}"), &cases.into_iter().map(tell).collect::<String>());
}

#[test]
fn the_examples_bind_each_other() {
    for chain in [
        "calibration-summary review-history review-sample review-sample-criteria review-source-set",
        "calibration-report review-history review-sample",
        "human-review-decision-adjudication review-history review-sample",
        "human-review-decision review-history-empty review-sample",
        "review-packet review-sample",
        "saved-reviews review-sample",
        "review-sample-relative",
    ] {
        let reports = reports(&chain.split(' ').map(example).collect::<Vec<_>>(), Context::default());
        assert_eq!((codes(&reports), reports[0].unchecked()), (vec![], &[][..]), "{chain}");
    }
    let with_assertion = reports(&["review-sample", "behavior-assertion"].map(example), Context::default());
    assert_eq!(codes(&with_assertion), [""; 0]);
    assert_eq!(reports(&[example("calibration-summary")], Context::default())[0].unchecked(), ["history", "selection"]);
}

#[test]
fn selections() {
    let edited = |pointer: &str, value: Value| vec![example("review-sample").set(pointer, value)];
    let criteria = |pointer: &str, value: Value| vec![example("review-sample-criteria").set(pointer, value)];
    let sample = example("review-sample");
    let swapped = json!([sample["candidates"][1], sample["candidates"][0]]);
    let sources = example("review-source-set");
    let mut other_confidence = edited("/candidates/0/context/confidence", json!(0.9));
    other_confidence.push(example("behavior-assertion"));
    table(
        "selection",
        vec![
            ("a source twice", vec![sources.clone().set("/sources/-", sources["sources"][0].clone())]),
            ("a stratum id twice", criteria("/strata/1/id", json!("confident"))),
            ("bounds the wrong way round", criteria("/strata/0/filters/confidence/max", json!(0.5))),
            ("a candidate twice", edited("/candidates/1/assertion", sample["candidates"][0]["assertion"].clone())),
            ("a candidate from nowhere", edited("/candidates/0/source/bundleRoot", json!("/elsewhere"))),
            ("a candidate in no stratum", edited("/candidates/0/context/confidence", json!(0.6))),
            ("overlapping strata", edited("/criteria/strata/1/filters", json!({}))),
            ("candidates rearranged", edited("/candidates", swapped)),
            ("an abstention with a confidence", edited("/candidates/1/context/confidence", json!(0.1))),
            ("a context that the assertion contradicts", other_confidence),
            ("a wrong number of sources", edited("/population/sourceCount", json!(3))),
            ("an eligible assertion passed over", edited("/population/strata/0/eligible", json!(2))),
            ("an empty stratum not reported", edited("/population/unavailableStrata", json!([]))),
            ("a candidate that was not eligible", edited("/population/eligibleAssertionIds/0", json!("z"))),
            ("criteria of another draw", vec![sample, example("review-sample-criteria").set("/seed", "other")]),
        ],
    );
}

#[test]
fn histories() {
    let (history, sample) = (|| example("review-history"), || example("review-sample"));
    let edited = |pointer: &str, value: Value| vec![history().set(pointer, value)];
    let review = || example("human-review-decision");
    let head = json!({"schemaVersion": "ebo.review-history/v1", "digest": json::digest(&history()).to_string()});
    let next = |decision: Value| decision.set("/id", "next").set("/previousHistory", head.clone());
    let adjudication =
        |targets: Value| next(example("human-review-decision-adjudication")).set("/adjudicates", targets);
    // The history with one more review, and an adjudication of the first two that is bound to it.
    let after = |review: Value| {
        let history = history().set("/decisions/-", next(review));
        let digest = json::digest(&history).to_string();
        vec![
            adjudication(json!(["review-1", "review-2"])).set("/id", "last").set("/previousHistory/digest", digest),
            history,
        ]
    };
    let saved = || example("saved-reviews");
    let abstention = saved()["reviews"][0]["assertion"].clone();
    table(
        "history",
        vec![
            ("a decision rewritten", edited("/decisions/0/state", json!("rejected"))),
            ("the first decision removed", vec![history().without("/decisions/0")]),
            ("an id used twice", edited("/decisions/2/id", json!("review-1"))),
            ("an adjudication of another assertion", edited("/decisions/2/assertion", abstention)),
            ("another selection", vec![history(), sample().set("/createdAt", "2026-01-05T09:00:01.000Z")]),
            ("an assertion that was not drawn", vec![review().set("/assertion/id", "other"), sample()]),
            ("another text of the assertion", vec![review().set("/assertion/digest", other_digest()), sample()]),
            ("a decision that came too late", vec![review().set("/id", "late"), history()]),
            ("a known id with other content", vec![review().set("/state", "rejected"), history()]),
            ("a review that adjudicates", vec![review().set("/adjudicates", json!(["a", "b"]))]),
            ("an adjudication of nothing", vec![review().set("/kind", "adjudication")]),
            ("an unknown target", vec![adjudication(json!(["review-1", "review-9"])), history()]),
            ("an adjudication as target", vec![adjudication(json!(["review-1", "adjudication-1"])), history()]),
            ("a superseded target", after(review())),
            ("a reviewer left out", after(review().set("/reviewer/id", "synthetic-reviewer-c"))),
            ("two saved reviews of one assertion", vec![saved().set("/reviews/-", saved()["reviews"][0].clone())]),
            (
                "a saved review of another text",
                vec![saved().set("/reviews/0/assertion/digest", other_digest()), sample()],
            ),
        ],
    );
}

#[test]
fn figures() {
    let alone = |name: &str, pointer: &str, value: Value| vec![example(name).set(pointer, value)];
    let summary = |pointer: &str, value: Value| alone("calibration-summary", pointer, value);
    let report = |pointer: &str, value: Value| alone("calibration-report", pointer, value);
    let linked = |record_: Value| vec![record_, example("review-history"), example("review-sample")];
    let both = |member: &str| {
        let summary = example("calibration-summary").set(&format!("/totals/{member}"), 1);
        summary.set(&format!("/categories/1/counts/{member}"), 1)
    };
    table(
        "figures",
        vec![
            ("outcomes that do not add up", summary("/totals/unresolvedAssertions", json!(2))),
            ("more disputed than unresolved", vec![both("disputedAssertions")]),
            ("a flattering rate", summary("/totals/judgeHumanAgreement/rate", json!(0.9))),
            ("pairs that do not add up", summary("/totals/humanHumanAgreement/disagreements", json!(0))),
            ("adjudications that do not add up", summary("/totals/adjudication/unresolved", json!(1))),
            ("categories that do not add up", summary("/totals/humanDecisionAbstentions", json!(1))),
            ("a category twice", summary("/categories/0/categoryId", json!("verification-completion"))),
            ("consistent, but not what the history gives", linked(both("humanDecisionAbstentions"))),
            (
                "the last decision cut off",
                vec![example("calibration-summary"), example("review-history").without("/decisions/2")],
            ),
            ("a narrowed interval", report("/totals/agreement/low", json!(0.4))),
            ("more than all", report("/totals/upheld/numerator", json!(2))),
            ("an invented alpha", linked(example("calibration-report").set("/totals/alpha/value", 0.9))),
        ],
    );
}

#[test]
fn packets() {
    let packet = || example("review-packet");
    table(
        "packet",
        vec![
            ("an assertion reworded", vec![packet().set("/items/0/assertion/judgment/rationale", "Reworded.")]),
            ("a citation left out", vec![packet().without("/items/0/citations/1")]),
            ("a link to another page", vec![packet().set("/items/0/citations/0/href", "evidence/other.html")]),
            ("an item left out", vec![packet().without("/items/1"), example("review-sample")]),
            (
                "another task",
                vec![packet().set("/items/0/context/taskContext", "Another task."), example("review-sample")],
            ),
        ],
    );
}
