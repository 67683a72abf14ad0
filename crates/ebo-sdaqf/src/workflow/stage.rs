//! The throwaway project of a simulation: a copy of a plan's inputs, with one task and a store of its own.

use std::path::PathBuf;

use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Error, Result, store};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::handle::{HOST_ID, Planned, Simulated, Workflow};
use super::intent::{IntentOptions, start_intent};
use crate::root_folder::RootFolder;
use crate::scheduler::{Answer, LeasePolicy, Report, Scheduler, at, build_graph, draft_envelope};

pub(super) const TASK: &str = "TSK-SIMULATED";
pub(super) const LOG: &str = "simulation/log.txt";
pub(super) const REQUEST: &str = "simulation/request.json";
pub(super) const INTENT: &str = "simulation/intent.json";
const RESULT: &str = "simulation/agent-result.json";
const STORE: &str = "workflow/simulation.sqlite3";

pub(super) struct Stage {
    pub workflow: Workflow,
    pub intent: DevelopmentIntent,
    /// Seconds since the start of the play.
    pub second: i64,
    pub root: PathBuf,
    _folder: TempDir,
}

impl Stage {
    /// `task` has the members in which the one task differs from a plain one that only reads.
    pub fn build(source: &RootFolder, planned: &Planned, mut task: Value, needs_ui: bool) -> Result<Self> {
        let cannot_make = |cause| Error::io("make", "a temporary folder", cause);
        let folder = tempfile::tempdir().map_err(cannot_make)?;
        let root = folder.path().canonicalize().map_err(cannot_make)?;
        let write = |name: &str, bytes: &[u8]| store::replace(&root.join(name), bytes);
        let (plan, graph) = (&planned.plan.content, &planned.inputs.sources.task_graph.content);
        let context = [&plan.context_graph, &plan.context_query, &plan.context_selection, &plan.context_snapshot]
            .map(|it| &it.reference);
        let files =
            [&graph.agent_registry, &graph.tool_registry, &graph.orchestration_request, &plan.requirement_baseline];
        for file in files.into_iter().chain(context).chain(&graph.worktree_plan) {
            write(&file.path, &source.large_file(&file.path)?.bytes)?;
        }
        store::create_folder(&root.join("workflow"))?;

        let role_id = graph.tasks.first().map_or("", |task| &task.role_id);
        let agents = source.pinned(&graph.agent_registry)?.parse::<AgentRegistry>()?;
        let is_reviewer = agents.agents.iter().any(|role| role.role_id == role_id && role.independent_reviewer);
        let (summary, reviewed) =
            ("Simulated: no agent was started.", Vec::from_iter(is_reviewer.then(|| "AGT-OTHER".to_owned())));
        let result = AgentResult::new(
            "AGT-SIMULATED",
            role_id,
            CompletionStatus::Completed,
            summary,
            Vec::new(),
            Vec::new(),
            reviewed,
        );
        write(RESULT, written(&result).as_bytes())?;
        write(LOG, summary.as_bytes())?;
        let log = RootFolder::open(&root)?.file(LOG)?.reference;
        write("simulation/solvers.json", written(&solver_registry(&log)).as_bytes())?;

        (task["task_id"], task["role_id"]) = (json!(TASK), json!(role_id));
        task["kind"] = json!(if task["solver"].is_null() { "discovery" } else { "solver" });
        let draft = json!({
            "agent_registry": graph.agent_registry.path, "tool_registry": graph.tool_registry.path,
            "orchestration_request": graph.orchestration_request.path, "contexts": [plan.context_snapshot.reference.path],
            "worktree_plan": graph.worktree_plan.as_ref().map(|file| &file.path), "budget": {"cost": graph.budget.cost}, "tasks": [task],
        });
        write("simulation/draft.json", draft.to_string().as_bytes())?;
        build_graph(&root, "simulation/draft.json", "simulation/graph.json")?;
        Scheduler::create_for_workflow(&root, "simulation/graph.json", STORE, LeasePolicy::default(), at(0))?;

        let asked = &planned.inputs.sources.intent.content;
        let mut options =
            IntentOptions::new(&asked.objective, "simulation/graph.json", &plan.requirement_baseline.path);
        options.profile = if needs_ui { CompletionProfile::ReleaseCandidateReady } else { CompletionProfile::PlanOnly };
        (options.project_id, options.requirement_ids) =
            (Some(asked.project_id.clone()), asked.required_requirement_ids.clone());
        (options.effects, options.clearance, options.ui_required) = (EffectKind::ALL.into(), asked.clearance, needs_ui);
        options.records = context.map(|file| PathBuf::from(&file.path)).into();
        let intent = start_intent(&root, &options, INTENT)?.into_inner();

        let mut workflow = Workflow::open(&root, STORE)?;
        workflow.simulated = Some(Simulated { candidate: plan.candidate.clone(), blocker: None });
        workflow.plan(root.join(INTENT), "workflow/simulation.json", at(0))?;
        Ok(Self { workflow, intent, second: 0, root, _folder: folder })
    }

    pub fn tick(&mut self, messages: &[Valid<MailboxMessage>]) -> Result<()> {
        self.workflow.scheduler.tick(HOST_ID, messages, at(self.second)).map(drop)
    }

    /// Reports how the dispatched task ended.
    pub fn report(&mut self, outcome: TaskOutcome, effect: ObservedEffect, evidence: &[&str]) -> Result<()> {
        let scheduler = &mut self.workflow.scheduler;
        let request =
            scheduler.assignments(None)?.pop().ok_or_else(|| Error::refused("the task was not dispatched"))?.request;
        let report =
            evidence.iter().fold(Report::new(outcome, effect, RESULT), |report, path| report.with_evidence(path));
        let message = scheduler.answer(&request.artifact_id, Answer::Result(report), at(self.second))?;
        self.tick(&[message])
    }

    /// The ids of the scheduler's events of a cause.
    pub fn events(&mut self, cause: EventCause) -> Result<Vec<String>> {
        let events = self.workflow.scheduler.read()?.0.entries().iter().map(|entry| &entry.event);
        let mut ids: Vec<_> = events.filter(|it| it.content.cause == cause).map(|it| it.artifact_id.clone()).collect();
        ids.sort_unstable();
        Ok(ids)
    }

    /// The id of the scheduler's last event, provided that the task has this blocker.
    pub fn blocked_by(&mut self, code: &str) -> Result<Vec<String>> {
        let history = self.workflow.scheduler.read()?.0;
        let last =
            history.entries().last().filter(|_| history.state().tasks.iter().any(|task| task.is_blocked_by(code)));
        Ok(last.map(|entry| entry.event.artifact_id.clone()).into_iter().collect())
    }

    /// Lets the repository be another candidate, or the plan's again.
    pub fn set_candidate(&mut self, candidate: Candidate) {
        self.workflow.simulated = Some(Simulated { candidate, blocker: None });
    }

    pub fn other_candidate(&self) -> Candidate {
        let mut candidate = self.intent.content.candidate.clone();
        candidate.repository_digest = ebo_contracts::__private::json::sdaqf::digest(&candidate);
        candidate
    }
}

/// A problem whose one solution lies beyond the one step that its request allows.
pub(super) fn solver_task() -> Value {
    let problem = json!({
        "problem_kind": "finite-domain-feasibility", "profile": "general", "objective": null,
        "variables": [{"variable_id": "X", "domain": {"kind": "integer-range", "lower": 0, "upper": 1}}],
        "constraints": [{"constraint_id": "ONE", "constraint_type": "clause", "literals": [{"variable_id": "X", "equals": 1}]}],
    });
    let solver = json!({"registry": "simulation/solvers.json", "output": REQUEST, "problem": problem, "resource_policy": {"max_solve_steps": 1}});
    json!({"max_attempts": 1, "solver": solver})
}

/// A registry of the reference solver alone. The contract fixes all of it but the provenance.
fn solver_registry(provenance: &FileReference) -> Value {
    let limits = json!({
        "max_variables": 16, "max_domain_values": 256, "max_search_space": 1_000_000, "max_constraints": 256,
        "max_constraint_variables": 16, "max_table_rows": 4096, "min_scalar": -1_000_000, "max_scalar": 1_000_000,
        "max_artifact_bytes": 1 << 20,
    });
    let adapter = json!({
        "adapter_id": ebo_contracts::__private::rules::sdaqf::REFERENCE_SOLVER, "adapter_kind": "reference",
        "implementation": "sdaqf.adapters.solver.FiniteDomainReferenceAdapter", "version": "1.0.0",
        "supported_problem_kinds": ["finite-domain-feasibility", "finite-domain-optimization"],
        "supported_profiles": ["boolean-sat", "finite-scheduling", "general"],
        "supported_constraints": ["all-different", "clause", "linear", "non-overlap", "table"],
        "numeric_domain": "exact-integer", "limits": limits, "network": false, "optional": false,
        "tool_registry": null, "tool_name": null, "executable": null, "input_format": null, "version_matcher": null,
        "version_observation": null, "approval_requirements": null, "license_expression": "Apache-2.0", "provenance": [provenance],
    });
    draft_envelope::<SolverRegistry>(json!({"sensitivity": "public", "adapters": [adapter]}))
}
