//! The solver under a lease, and the adoption of its result.

use ebo::records::sdaqf::{ObservedEffect as Effect, SolverResultContent, SolverStatus, TaskOutcome};
use ebo::sdaqf::scheduler::{Answer, Report};
use ebo::sdaqf::solver::{Request, validate_registry};
use ebo_contracts::__private::json::sdaqf::sha256;
use serde_json::{Value, json};

use super::run::*;
use crate::sdaqf_solver::sealed;
use crate::support::{Edit, Scratch};

struct Solving {
    run: Run,
    request: Request,
    lease: String,
}

impl Solving {
    /// The example problem with some members of its request changed, dispatched to the host.
    fn of(edits: &[(&str, Value)]) -> Self {
        Self::in_folder(examples(), edits)
    }

    fn in_folder(folder: Scratch, edits: &[(&str, Value)]) -> Self {
        let edit = |draft: Value, (pointer, value): &(&str, Value)| {
            draft.set(&format!("/tasks/0/solver{pointer}"), value.clone())
        };
        let draft = edits.iter().fold(folder.read_json("scheduler/solver.json"), edit);
        let mut run = Run::of_draft(folder, &draft);
        run.agents_now("mailbox offer run.sqlite3 --host-id HST-A --solver").exits(0).says("sent dispatch_intent");
        let request = Request::read(run.folder.root(), "request.json", None, None).unwrap();
        Self { lease: run.scheduler.state().unwrap().content.lease_ids.remove(0), run, request }
    }

    fn try_solve(&mut self, host: &str) -> ebo::Result<SolverResultContent> {
        let clock = self.run.clock();
        Ok(self.run.scheduler.solve(&self.request, host, &self.lease, "result.json", clock)?.into_inner().content)
    }

    /// The outcome, with the reasons against adoption.
    fn verify(&mut self) -> String {
        let verified =
            self.run.scheduler.verify_solution(&self.request, HOST, &self.lease, "result.json", "verification.json");
        let content = verified.unwrap().record().content.clone();
        [vec![content.outcome.to_string()], content.reasons].concat().join(" ")
    }

    fn report(&mut self, outcome: TaskOutcome) -> Message {
        let report =
            Report::new(outcome, Effect::None, RESULT).with_evidence("verification.json").with_evidence("result.json");
        self.run.message("BERTHS", Answer::Result(report))
    }

    fn refusal(&mut self, message: Message) -> String {
        self.run.try_tick(&[message]).unwrap_err().to_string()
    }
}

#[test]
fn an_optimum_is_found_verified_and_adopted() {
    let mut solving = Solving::of(&[]);
    let result = solving.try_solve(HOST).unwrap();
    let values: Vec<_> = result.witness.unwrap().assignments.iter().map(|it| it.value).collect();
    assert_eq!((result.status, result.objective_value, values), (SolverStatus::Optimal, Some(2), vec![0, 2]));
    assert_eq!(solving.verify(), "verified");

    let (success, failure) = (solving.report(TaskOutcome::Succeeded), solving.report(TaskOutcome::Failed));
    assert!(solving.refusal(failure).contains("succeeds exactly when"));
    assert!(solving.refusal(altered(&success, "/payload/budget_usage/solver_steps", 1)).contains("its usage must be"));
    assert!(solving.refusal(altered(&success, "/payload/evidence_refs", json!([]))).contains("and its verification"));
    solving.run.tick(&[success]);
    assert_eq!(
        (solving.run.task("BERTHS").as_str(), solving.run.spent("solver_steps")),
        ("completed succeeded 1", (72, 0))
    );
}

#[test]
fn what_is_not_proved_is_never_a_success() {
    let policy = |solve: u32, verify: u32| {
        ("/resource_policy", json!({"max_solve_steps": solve, "max_verification_steps": verify}))
    };
    let too_long =
        [("/problem/constraints/0/left_duration", json!(9)), ("/problem/constraints/0/right_duration", json!(9))];
    for (edits, status, verdict) in [
        (&[policy(2, 2)][..], SolverStatus::Unknown, "inconclusive result-unknown"),
        (&[policy(5, 5)], SolverStatus::Bounded, "verified required-claim-unsatisfied"),
        (&[policy(36, 35)], SolverStatus::Optimal, "inconclusive verification-step-limit"),
        (&too_long, SolverStatus::Infeasible, "verified required-claim-unsatisfied"),
    ] {
        let mut solving = Solving::of(edits);
        assert_eq!((solving.try_solve(HOST).unwrap().status, solving.verify().as_str()), (status, verdict));
        let (success, failure) = (solving.report(TaskOutcome::Succeeded), solving.report(TaskOutcome::Failed));
        assert!(solving.refusal(success).contains("succeeds exactly when"));
        solving.run.tick(&[failure]);
        assert_eq!(solving.run.task("BERTHS"), "running none 2");
    }
}

#[test]
fn a_search_ends_at_the_timeout_of_its_request() {
    let wide = |name| json!({"variable_id": name, "domain": {"kind": "integer-range", "lower": 0, "upper": 99}});
    let mut solving = Solving::of(&[
        ("/problem/variables", json!([wide("FERRY"), wide("TRAWLER"), wide("YACHT")])),
        ("/resource_policy", json!({"timeout_milliseconds": 1})),
    ]);
    let result = solving.try_solve(HOST).unwrap();
    assert_eq!(
        (result.status, result.resources.termination_reason.as_str()),
        (SolverStatus::Timeout, "request-timeout")
    );
    assert_eq!(solving.verify(), "inconclusive result-timeout");
}

#[test]
fn solving_needs_the_hosts_current_lease_and_a_heartbeat_voids_the_result() {
    let mut solving = Solving::of(&[]);
    assert!(solving.try_solve("HST-B").unwrap_err().to_string().ends_with("is held by HST-A"));
    solving.run.seconds = 60;
    assert!(solving.try_solve(HOST).unwrap_err().to_string().ends_with("has expired or been released"));
    solving.run.seconds = 1;
    solving.try_solve(HOST).unwrap();
    solving.run.reply("BERTHS", Answer::Heartbeat("Solved.".into()));
    assert_eq!(solving.verify(), "rejected failed-lease-authority");
    let failure = solving.report(TaskOutcome::Failed);
    assert!(solving.refusal(failure).contains("its verification rejects"));
}

#[test]
fn a_verification_that_was_made_up_is_found_out() {
    let mut solving = Solving::of(&[]);
    solving.try_solve(HOST).unwrap();
    solving.verify();
    let folder = &solving.run.folder;
    let result = sealed(folder.read_json("result.json").set("/content/witness/assignments/1/value", 1));
    folder.write_json("result.json", &result);
    let verification = folder.read_json("verification.json").set("/content/result_id", result["artifact_id"].clone());
    let verification = verification.set("/content/result/sha256", sha256(folder.read("result.json").as_bytes()));
    folder.write_json("verification.json", &sealed(verification));
    let success = solving.report(TaskOutcome::Succeeded);
    assert!(solving.refusal(success).contains("gives another verification"));
}

#[test]
fn an_outside_solver_must_be_a_registered_tool_and_is_never_started() {
    let folder = examples();
    let git = folder.read_json("records/sdaqf/tool-registry.json").set("/tools/1/optional", true);
    folder.write_json("tools.json", &git);
    let mut registry = folder.read_json("records/sdaqf/solver-registry.json");
    let reference = registry["content"]["adapters"][1].clone();
    for (member, value) in [
        ("tool_registry", json!({"path": "tools.json", "sha256": sha256(folder.read("tools.json").as_bytes())})),
        ("supported_problem_kinds", reference["supported_problem_kinds"].clone()),
        ("supported_profiles", reference["supported_profiles"].clone()),
        ("supported_constraints", reference["supported_constraints"].clone()),
        ("tool_name", json!("git")),
        ("executable", json!("git")),
    ] {
        registry["content"]["adapters"][0][member] = value;
    }
    folder.write_json("outside.json", &sealed(registry.clone()));
    assert!(validate_registry(folder.root(), "outside.json").unwrap_err().to_string().contains("version_matcher"));
    let matcher = git["tools"][1]["version_pattern"].clone();
    folder.write_json("outside.json", &sealed(registry.set("/content/adapters/0/version_matcher", matcher)));

    let mut solving =
        Solving::in_folder(folder, &[("/registry", json!("outside.json")), ("/adapter_id", json!("example-sat"))]);
    let result = solving.try_solve(HOST).unwrap();
    assert_eq!((result.status, result.resources.solver_calls), (SolverStatus::Unavailable, 0));
    assert_eq!(solving.verify(), "inconclusive result-unavailable");
}

#[test]
fn a_request_is_bound_to_the_very_files_that_it_names() {
    let Solving { run, .. } = Solving::of(&[]);
    let validate = |rest: &str| run.folder.run(&format!("sdaqf solver request validate {rest} --json"));
    assert_eq!(
        validate("request.json --task-graph graph.json").exits(0).json()["adapter_id"],
        "stdlib-finite-domain-v1"
    );
    run.folder.write("copy.json", run.folder.read("graph.json"));
    assert_eq!(validate("request.json --task-graph copy.json").exits(1).json()["operation"], "request-validate");
    let unreserved = run.folder.read_json("records/sdaqf/solver-request.json").set("/content/task_id", "TSK-MERGE");
    run.folder.write_json("unreserved.json", &sealed(unreserved));
    validate("unreserved.json").exits(1).says("unreserved-solver-task");
}
