//! The rules of the judge's request, input and judgment, from single edits of the examples.

#![cfg(feature = "ebo")]

use ebo_contracts::__private::rules::ebo::behavior::{questions, vocabulary};
use ebo_contracts::__private::rules::ebo::judge::starter_rubric;
use ebo_contracts::{Context, Report};
use serde_json::{Value, json};

use crate::ebo_rules::{dataset, digest, example};
use crate::support::Edit;

fn request() -> Value {
    example("semantic-judge-request")
}

fn input() -> Value {
    example("semantic-judge-input")
}

fn judgment() -> Value {
    example("semantic-judgment")
}

fn assertion() -> Value {
    example("behavior-assertion-judged")
}

/// A set for the example dataset: a count with two source events, and an outcome with none.
fn observations() -> Value {
    let observation = |extractor: &str, events: &[&str]| {
        json!({
            "schemaVersion": "ebo.structural-observation/v1",
            "id": format!("example-attempt:{extractor}"),
            "runId": "example-run",
            "attemptId": "example-attempt",
            "extractor": {"id": extractor, "version": "1.0.0", "requiredCapabilities": []},
            "definition": "A synthetic count.",
            "denominator": {"scope": "attempt", "id": "example-attempt", "value": 1, "unit": "attempt"},
            "value": {"status": "known", "value": 1, "unit": "things"},
            "sourceEventIds": events,
            "sourceRecordCount": 0,
            "citations": [],
        })
    };
    let coverage = example("adapter-coverage-report");
    json!({
        "schemaVersion": "ebo.structural-observation-set/v1",
        "runId": "example-run",
        "attemptId": "example-attempt",
        "assessmentMode": "unknown",
        "extractorVersion": "1.0.0",
        "normalization": {"datasetDigest": digest(&dataset()), "adapter": coverage["adapter"], "coverage": coverage},
        "observations": [
            observation("outcome-terminal-state", &[]),
            observation("greeting-count", &["request", "start"]),
        ],
    })
}

/// A judgment that is bound to these, as somebody who changed them and recomputed the digests would leave it.
fn rebound(input: Value, assertion: Value) -> Vec<Value> {
    vec![judgment().set("/input/digest", digest(&input)).set("/assertion/digest", digest(&assertion)), input, assertion]
}

fn reports(chain: &[Value]) -> Vec<Report> {
    crate::support::reports(chain, Context::default())
}

/// Each chain has one fault, and must give exactly the one finding.
fn snapshot(name: &str, cases: Vec<(&str, &str, Vec<Value>)>) {
    let mut text = String::new();
    for (case, code, chain) in cases {
        let reports = reports(&chain);
        let told = crate::support::told(case, &reports);
        assert_eq!(crate::support::codes(&reports), [code], "{told}");
        text += &told;
    }
    crate::support::snapshot(&format!("findings/{name}"), &text);
}

#[test]
fn the_examples_bind_each_other_whichever_comes_first() {
    let mut chain = vec![judgment(), input(), assertion(), request(), dataset()];
    for _ in 0..chain.len() {
        let reports = reports(&chain);
        assert!(reports.iter().all(Report::is_valid), "{}", crate::support::told("chain", &reports));
        chain.rotate_left(1);
    }
}

#[test]
fn absent_companions_are_named() {
    let unchecked = |chain: &[Value]| reports(chain)[0].unchecked().join(" ");
    assert_eq!(unchecked(&[judgment()]), "assertion input");
    assert_eq!(unchecked(&[example("semantic-judgment-codex-timeout")]), "input");
    assert_eq!(unchecked(&[input()]), "dataset");
    assert_eq!(unchecked(&[request().set("/selection/includeOutcomeObservations", true)]), "dataset observations");
}

#[test]
fn every_dimension_has_a_starter_rubric_that_makes_a_valid_request() {
    for dimension in vocabulary().categories.iter().flat_map(|category| &category.dimensions) {
        let rubric = starter_rubric(&dimension.id).unwrap();
        for word in ["constructive:", "adverse:", "mixed:", "context-dependent:", "Abstain"] {
            assert!(rubric.instructions.contains(word), "{} lacks {word}", dimension.id);
        }
        assert!(reports(&[request().set("/rubric", json!(rubric))])[0].is_valid());
    }
}

#[test]
fn a_widening_is_allowed_only_with_its_backend() {
    let (chat, chat_judgment) =
        (example("semantic-judge-request-chat"), example("semantic-judgment-chat-invented-citation"));
    let codex_judgment = example("semantic-judgment-codex-timeout");
    for record in [
        request().set("/evaluator/url", "http://127.0.0.1:8080/v1"),
        request().set("/evaluator/provider", "openai-compatible"),
        request().set("/evaluator/backend", "openai-compatible"),
        example("semantic-judge-request-codex").set("/evaluator/backend", "openai-compatible"),
        chat.clone().without("/evaluator/url"),
        chat.clone().set("/evaluator/url", "https://user:key@judge.example/v1"),
        chat.clone().set("/evaluator/url", "https://judge.example/v1?key=1"),
        chat.clone().set("/evaluator/url", "file:///v1"),
        chat.set("/limits/maxBudgetUsd", 1),
        judgment().without("/usage/value/totalCostUsd"),
        judgment().set("/usage", chat_judgment["usage"].clone()),
        codex_judgment.clone().set("/usage", chat_judgment["usage"].clone()),
        codex_judgment.set("/evaluator/backend/id", "openai-compatible"),
        chat_judgment.set("/evaluator/environment/parentPreserved", true),
    ] {
        assert!(!reports(std::slice::from_ref(&record))[0].is_valid(), "{record:#}");
    }
}

#[test]
fn an_own_question_is_named_from_the_second_built_in_vocabulary() {
    assert!(reports(&[json!(questions())])[0].is_valid());
    let behavior =
        json!({"vocabularyVersion": "ebo-rs-questions/1", "categoryId": "question", "dimensionId": "own-rubric"});
    let own = assertion().set("/behavior", behavior);
    let report = &reports(std::slice::from_ref(&own))[0];
    assert!(report.is_valid() && report.unchecked().join(" ") == "dataset");
    assert_eq!(crate::support::codes(&reports(&[own.set("/behavior/dimensionId", "speed")])), ["unknown-behavior"]);
}

#[test]
fn the_configuration_is_that_of_the_request_when_another_model_answered() {
    let asked = &judgment()["evaluator"];
    let mut chain = rebound(input(), assertion().set("/evaluator/id", "anthropic/fallback"));
    chain[0]["evaluator"]["model"] = json!("fallback");
    chain[0]["evaluator"]["requested"] = json!({"model": asked["model"], "effort": asked["effort"]});
    chain.push(request());
    assert!(reports(&chain).iter().all(Report::is_valid));
    chain[0]["evaluator"]["requested"]["model"] = json!("other");
    assert!(!reports(&chain)[0].is_valid());
}

#[test]
fn requests() {
    let observing = |id: &str| request().set("/selection/structuralObservationIds/-", format!("example-attempt:{id}"));
    assert!(reports(&[observing("greeting-count"), observations()]).iter().all(Report::is_valid));
    let edited = |pointer, value: Value| vec![request().set(pointer, value)];
    let cases = vec![
        ("a rubric id that no assertion can hold", "long-rubric-name", edited("/rubric/id", "é".repeat(257).into())),
        ("more ids than the limit", "too-much-evidence", edited("/limits/maxEvidenceItems", 2.into())),
        ("a transcript and events", "mixed-selection", edited("/selection/transcript", json!({"turn": 2}))),
        ("a function of a provider", "impossible-evaluator", edited("/evaluator/backend", "function".into())),
        ("an undeclared dimension", "unknown-behavior", edited("/behavior/dimensionId", "speed".into())),
        ("more chosen than there is", "impossible-frame", edited("/selection/frame/strata/0/fullRecords", 6.into())),
        ("an unknown event", "unknown-evidence", vec![request().set("/selection/eventIds/1", "lint"), dataset()]),
        ("an unknown observation", "unknown-evidence", vec![observing("lint-count"), observations()]),
        (
            "an observation without events",
            "uncitable-observation",
            vec![observing("outcome-terminal-state"), observations()],
        ),
        (
            "source events past the limit",
            "too-much-evidence",
            vec![observing("greeting-count").set("/limits/maxEvidenceItems", 5), observations()],
        ),
    ];
    snapshot("judge-request", cases);
}

#[test]
fn inputs() {
    let edited = |pointer, value: Value| vec![input().set(pointer, value)];
    let foreign_set = observations().set("/normalization/datasetDigest", digest(&json!(1)));
    let cases = vec![
        ("an item taken out", "input-misaccounted", vec![input().without("/evidence/1")]),
        ("an item not listed", "input-misaccounted", vec![input().without("/selection/includedEventIds/1")]),
        ("an item given twice", "input-misaccounted", edited("/evidence/-", input()["evidence"][0].clone())),
        ("a request dropped silently", "input-misaccounted", edited("/selection/requestedEventIds/-", "start".into())),
        (
            "included and omitted",
            "input-misaccounted",
            edited("/selection/omitted/-", "event:answer:maxInputChars".into()),
        ),
        ("a cut not listed", "input-misaccounted", edited("/evidence/0/truncated", true.into())),
        (
            "redacted though retained",
            "input-misaccounted",
            edited("/blinding/evaluatedModelIdentity", "retained".into()),
        ),
        ("an event without a citation", "misplaced-citation", vec![input().without("/evidence/0/citation")]),
        (
            "the citation of another event",
            "misplaced-citation",
            edited("/evidence/0/citation/eventId", "answer".into()),
        ),
        ("a step outside a transcript", "misplaced-citation", {
            let step = input()["evidence"][0].clone().set("/kind", "step").set("/id", "t1s1");
            vec![input().set("/limits/maxInputChars", 99_999).set("/evidence/-", step)]
        }),
        ("too many items", "input-over-limit", edited("/limits/maxEvidenceItems", 2.into())),
        ("too long a record", "input-over-limit", edited("/limits/maxRecordChars", 256.into())),
        ("too long an input", "input-over-limit", edited("/limits/maxInputChars", 1024.into())),
        ("another dataset", "stale-judge-input", vec![input(), dataset().set("/adapter/version", "2.0.0")]),
        ("another run", "stale-judge-input", vec![input().set("/runId", "other-run"), dataset()]),
        ("observations of another dataset", "stale-judge-input", vec![input(), foreign_set]),
        (
            "the record of another event",
            "misplaced-citation",
            vec![input().set("/evidence/0/citation/nativeReference/recordLocator", "line:4"), dataset()],
        ),
        (
            "another rubric than requested",
            "not-as-requested",
            vec![input(), request().set("/rubric/instructions", "Be kind.")],
        ),
    ];
    snapshot("judge-input", cases);
}

#[test]
fn judgments() {
    let edited = |pointer, value: Value| vec![judgment().set(pointer, value), input(), assertion()];
    let unseen = json!({"eventId": "request", "nativeReference": {"artifactId": "session", "recordLocator": "line:2"}});
    let mut over_limit =
        rebound(input().set("/limits/maxCitations", 1), assertion().without("/evaluator/configurationDigest"));
    over_limit[0]["evaluator"]["limits"]["maxCitations"] = 1.into();
    let cases = vec![
        ("a file outside its folder", "bad-judgment-file", vec![judgment().set("/input/path", "..")]),
        (
            "one name for two files",
            "bad-judgment-file",
            vec![judgment().set("/assertion/path", "semantic-judge-input.json")],
        ),
        ("the assertion of another request", "judgment-mismatch", vec![judgment().set("/id", "other")]),
        ("a changed input", "stale-judgment", vec![judgment(), input().set("/evidence/1/content", "{}")]),
        ("a changed assertion", "stale-judgment", vec![judgment(), assertion().set("/judgment/assessment", "adverse")]),
        ("another attempt", "judgment-mismatch", edited("/attemptId", "other".into())),
        ("another model", "judgment-mismatch", edited("/evaluator/model", "other".into())),
        ("another version", "judgment-mismatch", edited("/evaluator/backend/version", "9".into())),
        ("another effort", "judgment-mismatch", edited("/evaluator/effort", "max".into())),
        ("other limits on the input", "judgment-mismatch", edited("/evaluator/limits/maxRecordChars", 999.into())),
        (
            "other instructions",
            "judgment-mismatch",
            rebound(input().set("/rubric/instructions", "Be kind."), assertion()),
        ),
        ("another turn", "judgment-mismatch", rebound(input(), assertion().set("/turn", 2))),
        ("another rubric", "judgment-mismatch", rebound(input(), assertion().set("/rubric/version", "2.0.0"))),
        (
            "an event that was not shown",
            "unseen-citation",
            rebound(input(), assertion().set("/judgment/citations/-", unseen)),
        ),
        ("more citations than allowed", "unseen-citation", over_limit),
        (
            "another judge than requested",
            "not-as-requested",
            vec![judgment(), request().set("/evaluator/effort", "high")],
        ),
    ];
    snapshot("judge-judgment", cases);
}
