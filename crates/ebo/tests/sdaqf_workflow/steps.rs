//! `run`, `resume`, `status`, `recover` and `supersede`.

use serde_json::json;

use super::project::*;
use crate::sdaqf_solver::sealed;
use crate::support::Edit;

const SUCCESS: &str = "succeeded --effect none --evidence .sdaqf/notes.md";

#[test]
fn each_step_continues_the_last_and_a_repeat_adds_nothing() {
    let project = Project::planned([task("A")]);
    project.refuses("resume", "the plan has no state yet");
    project.write(".sdaqf/outbox/.keep", "");
    let run = "run workflow/plan.json --output-state workflow/s1.json --output-event workflow/e1.json --host-outbox .sdaqf/outbox";
    let first = project.json(run);
    assert_eq!(
        json!([first["event"]["content"]["cause"], first["host_dispatch_performed"]]),
        json!(["runtime-started", true])
    );
    assert_eq!(first["outgoing_intent_ids"], json!([project.request()]));
    assert_eq!(
        project.read_json(format!(".sdaqf/outbox/{}.json", project.request()))["content"]["recipient"],
        "HST-M8-RUNTIME"
    );
    assert_eq!(
        (&project.read_json("workflow/s1.json"), &project.read_json("workflow/e1.json")),
        (&first["state"], &first["event"])
    );
    let before = project.files();
    assert_eq!(project.json(run)["state"], first["state"]);
    assert!(project.files() == before);
    project.refuses("run --output-state workflow/other.json", "the plan has been started");

    let resume = format!("resume workflow/s1.json --message {}", project.answer("a", json!([]), SUCCESS));
    let second = project.json(&resume);
    assert_eq!(second["event"]["content"]["prior_state_id"], first["state"]["artifact_id"]);
    assert_eq!(second["state"]["content"]["tasks"][0]["state"], "completed");
    assert_eq!(project.json(&resume)["state"], second["state"]);
    project.refuses("outcome workflow/s1.json", "the state is not the plan's latest");
    let status = project.json("status workflow/s1.json");
    assert_eq!(
        json!([status["is_epoch_head"], status["scheduler_advanced"], status["epoch_phase"]]),
        json!([false, true, "active"])
    );
    assert_eq!(status["authoritative_state_id"], second["state"]["artifact_id"]);

    project.refuses("report", "the plan has not been closed");
    assert_eq!(project.json("outcome")["outcome"]["content"]["disposition"], "completed");
    project.refuses("resume", "the plan has been closed");
    project.workflow("report --check").exits(0).says("no work was checked");
    project.run("validate workflow --root .").exits(0);
}

#[test]
fn outputs_are_new_json_files_under_workflow() {
    let project = Project::planned([task("A")]);
    std::os::unix::fs::symlink("../workflow", project.path(".sdaqf/link")).unwrap();
    for output in [
        "state.json",
        "workflow/state.txt",
        "workflow/PLAN.json",
        "workflow/absent/s.json",
        "workflow/../s.json",
        ".sdaqf/link/s.json",
    ] {
        assert_eq!(project.refuses(&format!("run --output-state {output}"), "error")["error"], "m8-workflow-invalid");
    }
    project.refuses("run --output-state workflow/x.json --output-event workflow/X.json", "error");
    project.refuses("run --host-outbox .sdaqf/absent", "is no folder");
}

#[test]
fn an_intent_approves_nothing() {
    let project = Project::planned([task("A").set("/approval_stops", json!(["owner"]))]);
    let waiting = project.json("run");
    assert_eq!(
        json!([waiting["event"]["content"]["cause"], waiting["outgoing_intent_ids"]]),
        json!(["approval-blocked", []])
    );
    assert_eq!(blockers(&waiting["state"]), ["approval-required"]);
    project.agents(&format!("mailbox approve {STORE} --task TSK-A -o .sdaqf/approval.json")).exits(0);
    let started = project.json("resume --message .sdaqf/approval.json");
    assert_eq!(started["event"]["content"]["cause"], "approval-revalidated");
    assert_eq!(
        ["outgoing_intent_ids", "protected_effect_ids", "approval_ids"].map(|it| started[it].as_array().unwrap().len()),
        [1; 3]
    );
    assert_eq!(started["state"]["content"]["approval_ids"], started["approval_ids"]);
}

#[test]
fn what_others_did_to_the_store_is_taken_over_before_anything_else() {
    let project = Project::planned([task("A")]);
    project.workflow("run").exits(0);
    project.agents(&format!("mailbox reply {STORE} {} accept", project.request())).exits(0);
    project.workflow("status").exits(0).says("the scheduler has moved since");
    project.refuses("outcome", "resume first");
    let resume = format!("resume --message {}", project.answer("a", json!([]), SUCCESS));
    project.refuses(&resume, "resume once without messages");
    project.workflow("resume").exits(0).says("0 of 1 task completed");
    project.workflow(&resume).exits(0).says("1 of 1 task completed");
}

#[test]
fn a_state_that_was_edited_or_lost_is_not_believed_and_can_be_written_again() {
    let project = Project::of([task("A")]);
    project.write("workflow/.gitignore", "*\n");
    project.plan("").exits(0);
    let (state, path) = (project.json("run")["state"].clone(), "workflow/plan-state-1.json");
    let forged = sealed(state.clone().set("/content/measurements/0/value", 99));
    project.write_json(".sdaqf/forged.json", &forged);
    project.workflow("validate .sdaqf/forged.json").exits(0);
    project.refuses("status .sdaqf/forged.json", "no receipt");
    project.refuses("outcome .sdaqf/forged.json", "not the plan's latest");
    project.write_json(path, &forged);
    for command in ["status", "resume", "outcome", "recover"] {
        project.refuses(command, path);
    }
    project.run(&format!("validate {STORE} --root .")).exits(1).says(path);

    std::fs::remove_file(project.path(path)).unwrap();
    project.refuses("recover --event workflow/plan.json", "error");
    let recovered = project.json("recover --event workflow/plan-event-1.json");
    assert_eq!(
        json!([recovered["event"]["content"]["cause"], recovered["source_preserved"]]),
        json!(["recovery-observed", true])
    );
    assert_eq!(recovered["state"]["content"]["scheduler_state_id"], state["content"]["scheduler_state_id"]);
    assert_eq!(project.read_json(path), state);
}

#[test]
fn a_plan_for_a_new_candidate_takes_over_from_one_that_was_superseded() {
    let project = Project::of([task("A")]);
    project.write("workflow/.gitignore", "*\n");
    project.plan("--profile plan-only").exits(0);
    project.workflow("run").exits(0);
    project.refuses("supersede --successor-intent .sdaqf/intent.json", "only an intent for another candidate");
    let (mut store, mut earlier, mut lineage) = (STORE.to_owned(), String::new(), 1);
    for name in ["second", "third"] {
        project.write("NEWS.md", name);
        project.prepare(name);
        let start = format!("intent .sdaqf/{name}/tasks.json --objective Slugs --profile plan-only");
        let heir = format!("{start} -o .sdaqf/{name}/heir.json --predecessor-scheduler-state {store}");
        project.workflow(&format!("{start} -o .sdaqf/{name}/intent.json")).exits(0);
        project.refuses(&heir, "has no superseded plan");
        let outcome = &project
            .json(&format!("supersede --scheduler-state {store} --successor-intent .sdaqf/{name}/intent.json"))["outcome"];
        assert_eq!(
            (blockers(outcome), outcome["content"]["lineage_plan_ids"].as_array().unwrap().len()),
            (vec!["predecessor-superseded"], lineage)
        );
        project.workflow(&format!("report --check --scheduler-state {store}")).exits(1).says("The plan was superseded");
        assert_eq!(
            project.json(&format!("status --scheduler-state {store} {earlier}"))["epoch_phase"],
            "terminal-confirmed"
        );

        project.workflow(&heir).exits(0);
        (earlier, store, lineage) =
            (format!("--predecessor-scheduler-state {store}"), format!("workflow/{name}.sqlite3"), lineage + 1);
        let plan = format!("plan .sdaqf/{name}/heir.json -o workflow/{name}.json --scheduler-state {store}");
        project.refuses(&plan, "give --predecessor-scheduler-state");
        project.refuses(&format!("{plan} --predecessor-scheduler-state {store}"), "a store of its own");
        project.workflow(&format!("{plan} {earlier}")).exits(0);
        project.workflow(&format!("run --scheduler-state {store} {earlier}")).exits(0);
    }
    let outcome = &project.json(&format!("outcome --scheduler-state {store}"))["outcome"]["content"];
    assert_eq!(
        (outcome["disposition"].as_str(), outcome["lineage_plan_ids"].as_array().unwrap().len()),
        (Some("completed"), 3)
    );
}
