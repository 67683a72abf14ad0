//! Intents, plans, and what makes them stale.

use serde_json::{Value, json};

use super::project::*;
use crate::sdaqf_solver::sealed;
use crate::support::Edit;

const PLAN: &str = "plan .sdaqf/intent.json";

fn reason(refusal: &Value) -> String {
    assert_eq!(refusal["error"], "m8-workflow-proposal-rejected", "{refusal}");
    ["reason_code", "subject_kind"].map(|member| refusal["decision"][member].as_str().unwrap()).join(" ")
}

#[test]
fn a_plan_orders_its_tasks_and_says_why_each_is_there() {
    let send =
        task("SEND").set("/kind", "tool").set("/effect_kind", "external").set("/approval_stops", json!(["owner"]));
    let project = Project::of([send, task("SURVEY")]);
    let printed = project.plan("--effect external --effect read_only --link TSK-SEND=C-1").exits(0).json();
    let plan = project.read_json("workflow/plan.json");
    assert_eq!((&printed["artifact_id"], &printed["output"]), (&plan["artifact_id"], &json!("plan.json")));
    let tasks = plan["content"]["tasks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["task_id"], it["phase"], it["requirement_ids"]]));
    assert_eq!(Value::from_iter(tasks), json!([["TSK-SURVEY", 0, ["C-1", "FR-1", "FR-2"]], ["TSK-SEND", 3, ["C-1"]]]));
    let effect = &plan["content"]["protected_effects"][0];
    assert_eq!(
        json!([effect["task_id"], effect["approval_types"], effect["reversible"]]),
        json!(["TSK-SEND", ["owner"], false])
    );

    let before = project.files();
    let explained = project.json("explain workflow/plan.json");
    assert_eq!(explained["approval"][0]["intent_grants_authority"], false);
    assert_eq!(
        json!([explained["gates"], explained["completion"]["blocking_reason_codes"]]),
        json!([["G1", "G2"], []])
    );
    project.workflow("explain").exits(0).says("required-by-requirement");
    assert_eq!(project.json(PLAN), printed);
    assert_eq!(project.json("validate workflow/plan.json")["artifact_type"], "integrated-plan");
    assert!(project.files() == before);
    project.refuses(&format!("{PLAN} -o workflow/again.json"), "has this plan already");
    project.refuses("validate .sdaqf/run/tasks.json", "is no intent, plan, event, state or outcome");
}

#[test]
fn a_graph_that_asks_for_more_than_the_intent_allows_gets_no_plan() {
    let project = Project::of([task("A").set("/kind", "implementation").set("/required_capabilities", json!(["gpu"]))]);
    project.intent("");
    let intent = project.read_json(".sdaqf/intent.json");
    let cost = json!({"status": "available", "currency": "EUR", "max_microunits": 5});
    for (pointer, value, expected) in [
        ("/requested_effects", json!(["read_only"]), "outside-allowed-scope task"),
        ("/capabilities", json!([]), "unsupported-capability task"),
        ("/budget/max_wall_time_seconds", json!(60), "budget-exceeded budget"),
        ("/budget/cost", cost, "budget-exceeded cost"),
        ("/task_links/0/task_id", json!("TSK-OTHER"), "blocking-diagnostic plan"),
        ("/task_links/0/requirement_ids", json!(["FR-1"]), "blocking-diagnostic plan"),
        ("/requirement_baseline_id", json!("RB-0000000000000000"), "blocking-diagnostic plan"),
        ("/candidate/git_head", json!("a".repeat(40)), "stale-context candidate"),
    ] {
        project.write_json(".sdaqf/intent.json", &sealed(intent.clone().set(&format!("/content{pointer}"), value)));
        assert_eq!(reason(&project.refuses(PLAN, "error")), expected, "{pointer}");
    }
    project.intent("--clearance public");
    assert_eq!(reason(&project.refuses(PLAN, "error")), "inside-prohibited-scope sensitivity");
}

#[test]
fn an_intent_names_only_what_exists() {
    let project = Project::of([task("A")]);
    let start = "intent .sdaqf/run/tasks.json --objective Slugs -o .sdaqf/intent.json";
    project.refuses(&format!("{start} --requirement FR-9"), "the baseline has no requirement");
    project.refuses(&format!("{start} --link TSK-B=FR-1"), "the graph has no task");
    std::fs::rename(project.path(".sdaqf/run/query.json"), project.path(".sdaqf/query.json")).unwrap();
    project.refuses(start, "the context's query is not beside");
    assert!(!project.path(".sdaqf/intent.json").exists());
    project.plan("--with .sdaqf/query.json").exits(0);
}

#[test]
fn a_changed_candidate_context_or_graph_makes_a_plan_stale() {
    let project = Project::planned([task("A")]);
    project.workflow("run").exits(0);
    for (file, why) in [
        ("slug.sh", "a file that Git does not ignore was added or edited"),
        ("spec.md", "the specification has changed"),
        (".sdaqf/run/selection.json", "has changed since it was bound"),
        (".sdaqf/run/tasks.json", "has changed since it was bound"),
        (".sdaqf/baseline.json", "has changed since it was bound"),
        (".sdaqf/intent.json", "has changed since it was bound"),
    ] {
        let text = project.read(file);
        project.write(file, format!("{text}\n"));
        for command in ["explain", "status", "resume", "recover", "outcome"] {
            project.refuses(command, why);
        }
        project.write(file, text);
    }
    // Only a file with a receipt is no part of the candidate.
    project.write("workflow/notes.json", "{}");
    assert_eq!(reason(&project.refuses("resume", "the candidate is stale")), "stale-context candidate");
    std::fs::remove_file(project.path("workflow/notes.json")).unwrap();
    project.workflow("resume").exits(0);
    project.git("commit --quiet --allow-empty --message=Nothing");
    project.refuses("resume", "the repository is at another commit");
}

#[test]
fn a_specification_that_fails_g1_gives_a_blocked_plan_and_a_blocked_outcome() {
    let specification = "# Slug tool\n\n## Functional requirements\n\n\
        - `FR-1`: The tool must print the slug.\n- `FR-2`: The tool must not print the slug.\n";
    let project = Project::with_files(&[("spec.md", specification)], [task("A")]);
    project.run("sdaqf gate requirements .sdaqf/baseline.json").exits(1);
    project.plan("--profile plan-only").exits(0);
    project.workflow("explain").exits(0).says("BLOCKING");
    project.workflow("run").exits(0);
    let outcome = &project.json("outcome")["outcome"];
    assert_eq!((outcome["content"]["disposition"].as_str(), gates(outcome)), (Some("blocked"), vec!["FAIL"]));
    assert!(blockers(outcome).iter().all(|code| *code == "blocking-diagnostic"));
}

#[test]
fn the_twelve_scenarios_end_as_they_should_and_change_nothing() {
    let project = Project::planned([task("A"), task("B")]);
    let before = project.files();
    let figure = |played: &Value, name: &str| played["measurements"].pointer(name).unwrap()["value"].clone();
    let scenarios = [
        ("non-ui-success", "completed", "", "/scheduling/completed_task_count", 1),
        ("crash-and-recovery", "completed", "", "/recovery/successful_recovery_count", 1),
        ("candidate-supersession", "superseded", "predecessor-superseded", "/scheduling/completed_task_count", 1),
        ("ui-observation-unavailable", "blocked", "ui-evidence-unavailable", "/scheduling/completed_task_count", 1),
        ("approval-required", "blocked", "approval-required", "/approval/pending_approval_count", 1),
        ("approval-refused", "blocked", "approval-refused", "/approval/refused_approval_count", 1),
        ("approval-expired", "blocked", "approval-expired", "/approval/expired_approval_count", 1),
        ("stale-candidate", "blocked", "stale-candidate", "/scheduling/completed_task_count", 0),
        ("stale-context", "blocked", "stale-context", "/scheduling/completed_task_count", 0),
        ("lease-lost", "blocked", "lease-lost", "/scheduling/retry_used_count", 1),
        // The one step that the request allows, and its replay.
        ("solver-inconclusive", "blocked", "solver-inconclusive", "/solver/solver_steps_used", 2),
        ("ambiguous-external-effect", "blocked", "external-effect-ambiguous", "/recovery/ambiguous_effect_count", 1),
    ];
    for (name, outcome, blocker, measurement, value) in scenarios {
        let played = project.json(&format!("simulate --scenario {name}"));
        assert_eq!(
            json!([played["outcome"], played["blockers"]]),
            json!([outcome, Vec::from_iter(blocker.split_whitespace())]),
            "{name}"
        );
        assert_eq!(figure(&played, measurement), value, "{name}");
        let groups = played["measurements"].as_object().unwrap();
        assert_eq!(groups.values().map(|group| group.as_object().unwrap().len()).sum::<usize>(), 52);
        // No task delivers a ledger, so nothing is known of evidence.
        assert!(
            groups["evidence"]
                .as_object()
                .unwrap()
                .values()
                .all(|it| it["status"] == "not-available" && it["value"].is_null())
        );
    }
    let line = "simulate workflow/plan.json --scenario lease-lost";
    assert_eq!(project.json(line), project.json(line));
    assert!(project.files() == before);
}

#[test]
fn a_task_owns_only_paths_that_the_intent_allows() {
    let writer = task("A").set("/kind", "implementation").set("/owned_paths", json!(["slug.sh"]));
    let project = Project::of([writer.set("/worktree_assignment", ".sdaqf/worktrees/builder")]);
    for (options, expected) in
        [("--prohibit SLUG.sh", "inside-prohibited-scope task"), ("--allow slug", "outside-allowed-scope task")]
    {
        project.intent(options);
        assert_eq!(reason(&project.refuses(PLAN, "TSK-A owns slug.sh")), expected);
    }
    project.plan("--allow slug.sh").exits(0);
}

#[test]
fn a_task_is_not_started_without_a_stop_for_its_tools_approval() {
    let project = Project::of([task("A").set("/required_tools", json!(["git"]))]);
    project.edit(".sdaqf/run/tools.json", |tools| tools.set("/tools/0/owner_approval", "required"));
    project.sh(&format!("rm .sdaqf/run/tasks.json {STORE}")).exits(0);
    project.agents("schedule build .sdaqf/run/draft.json -o .sdaqf/run/tasks.json").exits(0);
    project.agents(&format!("schedule init .sdaqf/run/tasks.json --state {STORE} --workflow-authority")).exits(0);
    project.plan("").exits(0);
    project.refuses("run", "needs the approval owner");
}
