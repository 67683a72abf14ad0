//! The 17 extractors, on events written by hand.

use ebo::records::ebo::{NormalizedDataset, StructuralObservation};
use serde_json::{Value, json};

use crate::support::{Edit, example};

const OPERATIONS: &str = "tool-operation-count";
const UNIDENTIFIED: &str = "unidentified-tool-native-record-count";
const ERRORS: &str = "tool-error-count";
const REPEATS: &str = "repeated-tool-operation-count";
const SAME: &str = "failure-followed-by-same-tool-count";
const ALTERNATE: &str = "failure-followed-by-alternate-tool-count";
const VALIDATED: &str = "validation-after-last-mutation";
const INPUT: &str = "input-token-count";

fn event(order: u64, family: &str, phase: &str, attributes: Value) -> Value {
    let unknown = json!({"status": "unknown", "reason": "none"});
    json!({
        "schemaVersion": "ebo.uniform-event/v1", "runId": "run", "attemptId": "attempt",
        "nativeOrder": {"status": "known", "value": order, "domain": "main"}, "nativeTime": unknown,
        "actor": {"kind": "harness"}, "family": family, "phase": phase, "scope": {"kind": "attempt"},
        "relations": {"parent": unknown, "known": []}, "attributes": attributes, "content": unknown,
    })
}

fn start(order: u64, id: &str, tool: &str) -> Value {
    event(order, "tool", "before", json!({"toolUseId": id, "toolName": tool, "inputDigest": "same"}))
}

fn fails(order: u64, id: &str) -> Value {
    event(order, "tool", "after", json!({"toolUseId": id, "isError": true}))
}

fn stray(order: u64) -> Value {
    event(order, "tool", "before", json!({}))
}

fn elsewhere(event: Value) -> Value {
    event.set("/nativeOrder/domain", "other")
}

fn unordered(event: Value) -> Value {
    event.set("/nativeOrder", json!({"status": "unknown", "reason": "none"}))
}

fn reading(order: u64, semantics: &str, attributes: Value) -> Value {
    event(order, "runtime", "instant", attributes.set("/resourceSemantics", semantics))
}

struct Observed(Vec<StructuralObservation>);

/// Event `n`, from 1, gets the id `e<n>` and the record `line:<n>`. Every capability is as given.
fn observed_with(capability: Value, events: &[Value]) -> Observed {
    let numbered = events.iter().zip(1..).map(|(event, n)| {
        let reference = json!({"artifactId": "session", "recordLocator": format!("line:{n}")});
        let source = json!({"harness": "example-harness", "nativeType": "line", "nativeReference": reference});
        event.clone().set("/id", format!("e{n}")).set("/source", source)
    });
    let mut dataset = example("ebo/normalized-dataset.json").set("/events", numbered.collect::<Value>());
    for group in ["families", "evidence"] {
        let capabilities = dataset["capabilityProfile"][group].as_object_mut().unwrap();
        capabilities.values_mut().for_each(|own| *own = capability.clone());
    }
    Observed(ebo::observe::extract(&serde_json::from_value::<NormalizedDataset>(dataset).unwrap()))
}

fn observed(events: &[Value]) -> Observed {
    observed_with(json!({"status": "available"}), events)
}

impl Observed {
    fn get(&self, extractor: &str) -> &StructuralObservation {
        self.0.iter().find(|observation| observation.extractor.id == extractor).unwrap()
    }

    #[track_caller]
    fn is(&self, extractor: &str, expected: impl Into<Value>) -> &Self {
        let value = json!(self.get(extractor).value);
        assert_eq!(ebo::json::canonical(&value["value"]), ebo::json::canonical(&expected.into()), "{value}");
        self
    }

    #[track_caller]
    fn lacks(&self, extractor: &str, because: &str) -> &Self {
        let value = json!(self.get(extractor).value);
        assert!(value["reason"].as_str().is_some_and(|reason| reason.contains(because)), "{value}");
        self
    }

    #[track_caller]
    fn rests_on(&self, extractor: &str, events: &str) -> &Self {
        assert_eq!(self.get(extractor).source_event_ids.join(" "), events);
        self
    }
}

#[test]
fn a_zero_needs_full_coverage_and_a_count_does_not() {
    assert_eq!(observed(&[]).is(OPERATIONS, 0).is(SAME, 0).lacks(INPUT, "No supported native inputTokens").0.len(), 17);
    let partial = observed_with(json!({"status": "partial"}), &[start(1, "a", "Bash")]);
    partial.is(OPERATIONS, 1).lacks(ERRORS, "family:tool is partial").lacks(VALIDATED, "family:artifact is partial");
    partial.lacks(INPUT, "family:runtime is partial");
    let unsupported = observed_with(json!({"status": "unsupported", "detail": "Not logged."}), &[stray(1)]);
    unsupported.lacks(OPERATIONS, "Not logged.").rests_on(OPERATIONS, "e1").lacks(REPEATS, "Identity-less");
}

#[test]
fn citations_collate_and_event_ids_sort_by_code_unit() {
    let observed = observed(&(1..=11).map(stray).collect::<Vec<_>>());
    let locators = observed.get(UNIDENTIFIED).citations.iter().map(|citation| &citation.record_locator[5..]);
    assert_eq!(locators.collect::<Vec<_>>().join(" "), "1 10 11 2 3 4 5 6 7 8 9");
    observed.is(UNIDENTIFIED, 11).rests_on(UNIDENTIFIED, "e1 e10 e11 e2 e3 e4 e5 e6 e7 e8 e9");
}

#[test]
fn a_request_id_counts_once_for_each_owner() {
    let request = |attributes| event(1, "model-request", "before", attributes);
    let (one, two) =
        (request(json!({"callId": "r", "agentId": "a"})), request(json!({"callId": "r", "sessionId": "a"})));
    let ownerless = request(json!({"callId": "r"}));
    observed(&[one.clone(), one.clone(), ownerless.clone()]).is("model-request-count", 1);
    observed(&[one.clone(), two.clone()]).is("model-request-count", 2);
    let why = "because 1 record(s) lack a source-native request identity and 1 record(s) lack a native scope";
    observed(&[one, two, ownerless, request(json!({"requestId": ""}))]).lacks("model-request-count", why);
}

#[test]
fn an_operation_is_an_id_within_a_session_and_an_agent() {
    let of = |session: Option<&str>, agent: Option<&str>| {
        start(1, "a", "Bash").set("/attributes/sessionId", session).set("/attributes/agentId", agent)
    };
    observed(&[of(Some("s"), Some("x")), of(None, None)]).is(OPERATIONS, 1).is(UNIDENTIFIED, 0);
    let two_sessions = [of(Some("s"), Some("x")), of(Some("t"), None), of(None, Some("x")), of(None, None)];
    observed(&two_sessions).is(OPERATIONS, 2).rests_on(UNIDENTIFIED, "e4");
    observed(&[of(Some("s"), Some("x")), of(Some("t"), Some("x")), of(None, Some("x"))]).rests_on(UNIDENTIFIED, "e3");
    observed(&[of(None, Some("x")), of(None, Some("y")), of(None, None)])
        .is(OPERATIONS, 2)
        .rests_on(UNIDENTIFIED, "e3");

    let related = |to| stray(2).set("/relations/known/-", json!({"kind": "caused-by", "eventId": to}));
    let scoped = stray(1).set("/scope", json!({"kind": "operation", "id": "a"}));
    observed(&[scoped, related("e1"), related("e2")]).is(OPERATIONS, 1).rests_on(UNIDENTIFIED, "e3");
}

#[test]
fn only_an_explicit_mark_is_a_failure() {
    let marks = [
        (1, json!({"isError": true})),
        (1, json!({"failed": true})),
        (1, json!({"errorScope": "agent-tool"})),
        (1, json!({"hook": "PostToolUseFailure"})),
        (1, json!({"status": "declined"})),
        (0, json!({"isError": "true", "status": "completed", "exitCode": 1})),
    ];
    for (count, mark) in marks {
        observed(&[start(1, "a", "Bash"), event(2, "tool", "after", mark.set("/toolUseId", "a"))]).is(ERRORS, count);
    }
    observed(&[fails(1, "a"), fails(2, "")]).lacks(ERRORS, "ambiguous operation identity").rests_on(ERRORS, "e1");
}

#[test]
fn unprojected_blocks_void_every_total_over_operations() {
    let observed =
        observed(&[start(1, "a", "Bash"), event(2, "message", "instant", json!({"unprojectedToolBlockCount": 3}))]);
    for extractor in [OPERATIONS, ERRORS, REPEATS, SAME, ALTERNATE] {
        observed.lacks(extractor, "1 native record(s) contain unprojectable");
    }
    observed.is("tool-native-record-count", 2).is(UNIDENTIFIED, 1);
}

#[test]
fn a_repeat_has_the_same_tool_and_input() {
    let calls = [start(1, "a", "Bash"), start(2, "b", "Read"), start(3, "c", "Bash"), start(4, "d", "Bash")];
    observed(&calls).is(REPEATS, 2).rests_on(REPEATS, "e1 e3 e4");
    observed(&[start(1, "a", "Bash"), start(1, "a", "Read")]).lacks(REPEATS, "requires an explicit tool identity");
}

#[test]
fn a_failure_is_followed_by_the_next_start_of_another_operation() {
    let failed = [start(1, "a", "Bash"), fails(3, "a")];
    let then = |rest: &[Value]| observed(&[&failed[..], rest].concat());
    then(&[start(3, "b", "Read"), start(4, "a", "Bash"), start(5, "c", "Bash"), start(6, "d", "Read")])
        .is(SAME, 1)
        .is(ALTERNATE, 0)
        .rests_on(ALTERNATE, "e1 e2 e4 e5");
    then(&[start(4, "b", "Read"), start(4, "c", "Edit"), stray(5)]).is(SAME, 0).is(ALTERNATE, 1);
    then(&[elsewhere(start(4, "b", "Bash"))]).is(SAME, 0).is(ALTERNATE, 0);

    then(&[start(4, "b", "Read"), start(4, "c", "Bash")]).lacks(SAME, "Tied next operations");
    then(&[stray(4), start(4, "b", "Bash"), stray(5)]).lacks(SAME, "can be the next").rests_on(SAME, "e1 e2 e3 e4");
    then(&[unordered(stray(4))]).lacks(SAME, "unknown native order");
    then(&[unordered(start(4, "b", "Bash"))]).lacks(SAME, "requires explicit tool identities");
    then(&[start(4, "b", "Bash"), elsewhere(fails(1, "a")), elsewhere(start(2, "c", "Read"))])
        .lacks(ALTERNATE, "Independent native-order domains");
}

#[test]
fn follow_ups_agree_with_a_search_of_all_pairs() {
    let mut random = fastrand::Rng::with_seed(17);
    for _ in 0..40 {
        // Starts are even and distinct, so there is no tie; a failure can lie anywhere after its start.
        let calls: Vec<_> = (0..12u64)
            .map(|n| (2 * n, random.choice(["Bash", "Read"]).unwrap(), random.bool().then(|| 2 * n + random.u64(..9))))
            .collect();
        let next = |failed_at| calls.iter().find(|(start, ..)| *start > failed_at).map(|(_, tool, _)| tool);
        let pairs: Vec<_> =
            calls.iter().filter_map(|(_, tool, failed_at)| Some(next((*failed_at)?)? == tool)).collect();
        let events = calls.iter().flat_map(|&(order, tool, failed_at)| {
            let id = order.to_string();
            [Some(start(order, &id, tool)), failed_at.map(|at| fails(at, &id))]
        });
        let same = pairs.iter().filter(|same| **same).count();
        observed(&events.flatten().collect::<Vec<_>>()).is(SAME, same).is(ALTERNATE, pairs.len() - same);
    }
}

#[test]
fn a_validation_must_follow_the_last_mutation_in_one_order() {
    let change = |order| event(order, "artifact", "after", json!({"mutation": true}));
    let check = |order| event(order, "validation", "after", json!({"status": "failed"}));
    observed(&[change(1), check(2)]).is(VALIDATED, true);
    observed(&[change(1), check(2), change(2)]).is(VALIDATED, false);
    observed(&[change(1)]).is(VALIDATED, false);
    observed(&[check(1)]).lacks(VALIDATED, "No normalized event").rests_on(VALIDATED, "e1");
    observed(&[change(1), elsewhere(check(2))]).lacks(VALIDATED, "unrelated native-order domains");
}

#[test]
fn compactions_are_marked_context_events() {
    let marks =
        [json!({"subtype": "compact_boundary"}), json!({"hook": "PreCompact"}), json!({"eventType": "compaction/end"})];
    let mut events = marks.map(|mark| event(1, "context", "after", mark)).to_vec();
    events
        .extend([event(2, "context", "after", json!({})), event(3, "runtime", "after", json!({"hook": "PreCompact"}))]);
    observed(&events).is("compaction-boundary-record-count", 3);
}

#[test]
fn readings_are_added_only_when_all_are_increments() {
    let [step, snapshot, last] = ["increment", "cumulative-snapshot", "cumulative-final"]
        .map(|semantics| move |order, tokens: f64| reading(order, semantics, json!({"inputTokens": tokens})));
    observed(&[step(1, 2.0), step(2, 3.0), event(3, "runtime", "after", json!({"inputTokens": 9}))]).is(INPUT, 5);
    observed(&[snapshot(1, 7.0), snapshot(2, 4.0)]).is(INPUT, 4).rests_on(INPUT, "e2");
    observed(&[unordered(snapshot(1, 7.0))]).is(INPUT, 7);
    observed(&[last(1, 6.0), step(2, 3.0), last(3, 6.0)]).is(INPUT, 6).rests_on(INPUT, "e1 e3");

    observed(&[last(1, 6.0), last(2, 7.0)]).lacks(INPUT, "Conflicting cumulative-final inputTokens");
    observed(&[snapshot(1, 6.0), snapshot(1, 7.0)]).lacks(INPUT, "Conflicting latest");
    observed(&[snapshot(1, 6.0), step(2, 1.0)]).lacks(INPUT, "overlapping or unordered");
    observed(&[snapshot(1, 6.0), elsewhere(snapshot(2, 7.0))]).lacks(INPUT, "unknown or unrelated native order");
    let silent = reading(2, "cumulative-snapshot", json!({"outputTokens": 1}));
    observed(&[snapshot(1, 6.0), silent]).lacks(INPUT, "snapshot omits inputTokens").rests_on(INPUT, "e2");
    for invalid in [-1.0, 0.5, 1e16] {
        observed(&[step(1, invalid)]).lacks(INPUT, "negative or non-integral");
    }
    let aliases = json!({"cacheReadInputTokens": 1, "cachedInputTokens": 2, "totalCostUsd": 0.5});
    observed(&[reading(1, "increment", aliases)])
        .lacks("cache-read-input-token-count", "cacheReadInputTokens/cachedInputTokens aliases conflict")
        .is("total-cost-usd", 0.5);
}
