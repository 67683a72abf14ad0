//! Outcomes, which cite the manifest and the verifier whether or not the dataset has events for them.

use serde_json::json;

use crate::bundles::Bundle;
use crate::support::{Edit, snapshot};

fn told(name: &str, bundle: &Bundle) -> String {
    let set = ebo::Valid::new(ebo::observe::observe(&bundle.open().unwrap())).unwrap();
    let lines = set.observations.iter().map(|observation| {
        let value = json!(observation.value);
        let value = ebo::json::canonical(value.get("value").unwrap_or(&value["reason"]));
        let citations: Vec<_> =
            observation.citations.iter().map(|it| format!("{} {}", it.artifact_id, it.record_locator)).collect();
        let events = observation.source_event_ids.len();
        format!("{} = {value}; {events} event(s); {}\n", observation.extractor.id, citations.join(", "))
    });
    format!("# {name}: {}\n{}", set.assessment_mode, lines.collect::<String>())
}

#[test]
fn the_example_bundles_give_these_observations() {
    snapshot("observations/examples", &(told("codex", &Bundle::codex()) + &told("claude", &Bundle::claude())));
}

#[test]
fn an_interrupted_run_may_name_no_final_workspace() {
    let told = told("codex", &Bundle::codex().interrupted().manifest(|it| it.without("/terminal/workspaceArtifactId")));
    assert!(told.contains("outcome-terminal-state = \"interrupted\"; 0 event(s); manifest #/terminal"), "{told}");
    assert!(told.contains("outcome-workspace-outcome-count = \"Terminal outcome does not reference"), "{told}");
}

#[test]
fn two_verifiers_may_use_one_assertion_id() {
    let bundle = Bundle::claude();
    let again = [bundle.bytes("verifier"), b"\n"].concat();
    let told = told("claude", &bundle.add("again", "verifier", "again.json", again, json!({})));
    assert!(told.contains("-2 = \"passed\"; 0 event(s); again #/assertions/0"), "{told}");
}
