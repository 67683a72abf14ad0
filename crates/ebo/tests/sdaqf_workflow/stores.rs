//! Version 2 of the store, the migration to it, and skills.

use ebo::sdaqf::scheduler::{ExportKind, Scheduler};
use serde_json::json;

use super::project::*;
use crate::sdaqf_scheduler::run::{Run, reader, success};
use crate::sdaqf_solver::sealed;
use crate::support::Edit;

#[test]
fn a_store_is_migrated_once_under_an_approval_of_exactly_that_copy() {
    let mut run = Run::of([reader("A"), reader("B")]);
    run.tick(&[]);
    let refusal = run.folder.run("sdaqf workflow status --scheduler-state run.sqlite3 --json").json();
    assert_eq!(json!([refusal["error"], refusal["operation"]]), json!(["migration-required", "status"]));
    let migrate = |run: &Run, output: &str, approval: &str| {
        run.agents_now(&format!(
            "schedule migrate run.sqlite3 --to-version 2 --output {output} --approval {approval} --json"
        ))
    };
    let refused = |run: &Run, output: &str, approval: &str, why: &str| {
        assert_ne!(migrate(run, output, approval).says(why).status, 0);
        assert!(!run.folder.path(output).exists());
    };
    run.agents_now("schedule approve-migration run.sqlite3 --to new.sqlite3 -o early.json").exits(0);
    refused(&run, "other.sqlite3", "early.json", "is for another migration");
    run.reply("A", success());
    refused(&run, "new.sqlite3", "early.json", "source_current_event_head_id");

    run.agents_now("schedule approve-migration run.sqlite3 --to new.sqlite3 -o approval.json").exits(0);
    run.seconds = 3600;
    refused(&run, "new.sqlite3", "approval.json", "approval.json");
    run.seconds = 3599;
    let before = run.bytes();
    assert_eq!(migrate(&run, "new.sqlite3", "approval.json").exits(0).json()["source_preserved"], true);
    assert!(run.bytes() == before);
    let mut migrated = Scheduler::open(run.folder.root(), "new.sqlite3").unwrap();
    assert_eq!(migrated.records(ExportKind::Events, 0, 1000).unwrap(), run.records(ExportKind::Events));
    assert!(migrated.records(ExportKind::WorkflowEpochs, 0, 1000).unwrap().is_empty());
    run.agents_now("schedule approve-migration new.sqlite3 --to newer.sqlite3 -o again.json")
        .says("of version 2 already");

    std::fs::remove_file(run.folder.path("new.sqlite3")).unwrap();
    refused(&run, "new.sqlite3", "approval.json", "APR-");
}

#[test]
fn epochs_are_replayed_and_only_their_heads_can_be_rebuilt() {
    let project = Project::planned([task("A")]);
    project.workflow("run").exits(0);
    project.workflow("outcome").exits(0);
    let epochs =
        |store| Scheduler::open(project.root(), store).unwrap().records(ExportKind::WorkflowEpochs, 0, 1000).unwrap();
    let (events, sound) = (epochs(STORE), std::fs::read(project.path(STORE)).unwrap());
    let causes =
        events.iter().map(|event| event["content"]["cause"].as_str().unwrap().replace("artifact-publication-", ""));
    let expected = "epoch-opened confirmed transition-reserved confirmed confirmed \
        terminal-reserved confirmed confirmed confirmed terminal-confirmed";
    assert_eq!(Vec::from_iter(causes).join(" "), expected);
    for (damage, is_curable) in [
        ("DELETE FROM workflow_epoch_events WHERE sequence = 4", false),
        (
            "UPDATE workflow_epoch_events SET artifact_json = replace(artifact_json, 'plan-outcome', 'plan-other')",
            false,
        ),
        ("UPDATE workflow_epoch_events SET cause = 'epoch-opened'", false),
        ("UPDATE current_workflow_epoch_heads SET phase = 'active'", true),
    ] {
        project.write(STORE, &sound);
        rusqlite::Connection::open(project.path(STORE)).unwrap().execute_batch(damage).unwrap();
        project.refuses("status", "is not a valid scheduler store");
        let recovery = project.agents(&format!("recover {STORE} -o .sdaqf/mended.sqlite3"));
        assert_eq!(recovery.status == 0, is_curable, "{damage}: {recovery:?}");
    }
    assert_eq!(epochs(".sdaqf/mended.sqlite3"), events);
}

#[test]
fn a_task_that_needs_a_skill_must_have_it_and_its_result_cites_it() {
    let (path, skill) =
        (".agents/skills/slugs/SKILL.md", "---\nname: slugs\ndescription: Makes slugs.\n---\n\nA synthetic skill.\n");
    let capability = format!("m2-skill-v1-{}", ebo_contracts::json::Digest::of_bytes(skill.as_bytes()).hex());
    let project = Project::with_files(&[(path, skill)], [task("A").set("/required_capabilities", json!([capability]))]);
    project.plan("").exits(0);
    project.agents(&format!("mailbox offer {STORE} --host-id HST-M8-RUNTIME --capability {capability}")).exits(0);
    project.workflow("run").exits(0);
    let message = project.answer("a", json!([]), "succeeded --effect none --evidence .sdaqf/notes.md");
    project
        .write_json(".sdaqf/silent.json", &sealed(project.read_json(&message).set("/content/provenance", json!([]))));
    project.refuses("resume --message .sdaqf/silent.json", "skill");
    project.workflow(&format!("resume --message {message}")).exits(0);
    project.workflow("outcome").exits(0);
    assert_eq!(project.json("report")["claims"][0]["rationale"], "skill-supported-inference");

    project.write(path, format!("{skill}One more line.\n"));
    assert_ne!(project.agents("schedule validate .sdaqf/run/tasks.json").says("skill").status, 0);
}
