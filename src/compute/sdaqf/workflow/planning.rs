//! A plan from an intent: the task graph must stay within what the intent asks and allows.

use std::collections::HashSet;

use jiff::Timestamp;

use super::decisions::{Rejected, decisions};
use super::effects::{code_of, is_under, protected_effect, tools_of};
use super::sources::Sources;
use crate::compute::sdaqf::scheduler::{Envelope, History, LeasePolicy, Resource, solver_token};
use crate::compute::sdaqf::values::sorted;
use crate::records::sdaqf::DecisionReason::*;
use crate::records::sdaqf::*;

/// What a plan's tasks are sorted by.
pub fn task_order(task: &PlannedTask) -> (u64, u64, u64, &str, &str) {
    (task.phase, task.topological_rank, task.wave, &task.task_kind, &task.task_id)
}

/// The plan of sources that belong together and are current.
pub fn plan(sources: &Sources) -> Result<IntegratedPlan, Rejected> {
    let (intent, graph) = (&sources.intent.content, &sources.task_graph.content);
    check_links(sources)?;
    check_budget(&graph.budget, &intent.budget)?;
    graph.tasks.iter().try_for_each(|task| check_task(sources, task))?;
    let sensitivity = checked_sensitivity(sources)?;

    let start = History::begin(sources.task_graph.clone(), LeasePolicy::default(), Timestamp::UNIX_EPOCH);
    let start = start.map_err(|why| Rejected::new(why.0))?;
    let ranked = graph.tasks.iter().zip(&intent.task_links).zip(&start.state().tasks);
    let mut tasks: Vec<_> = ranked.map(|((task, link), state)| planned(task, link, state.rank)).collect();
    tasks.sort_by(|one, other| task_order(one).cmp(&task_order(other)));
    let mut effects: Vec<_> = graph.tasks.iter().filter_map(|task| protected_effect(sources, task)).collect();
    effects.sort_by(|one, other| one.effect_id.cmp(&other.effect_id));
    let intent = intent.clone();
    Ok(IntegratedPlan::of(IntegratedPlanContent {
        intent: sources.intent_binding.clone(),
        project_id: intent.project_id,
        candidate: intent.candidate,
        sensitivity,
        completion_profile: intent.completion_profile,
        specification: intent.specification,
        requirement_baseline_id: intent.requirement_baseline_id,
        requirement_baseline: intent.requirement_baseline,
        context_graph: intent.context_graph,
        context_query: intent.context_query,
        context_selection: intent.context_selection,
        context_snapshot: intent.context_snapshot,
        task_graph: intent.task_graph,
        solver_registry: intent.solver_registry,
        solver_requests: intent.solver_requests,
        tasks,
        decisions: decisions(sources, &effects),
        protected_effects: effects,
        budget: as_workflow_budget(&graph.budget),
        required_gate_ids: intent.required_gate_ids,
        observation_slots: intent.observation_slots,
        ui_required: intent.ui_required,
        predecessor_plan_id: intent.predecessor_plan_id,
        predecessor_state_id: intent.predecessor_state_id,
        predecessor_outcome_id: intent.predecessor_outcome_id,
        predecessor_plan: intent.predecessor_plan,
        predecessor_state: intent.predecessor_state,
        predecessor_outcome: intent.predecessor_outcome,
    }))
}

fn planned(task: &Task, link: &TaskLink, rank: u64) -> PlannedTask {
    PlannedTask {
        task_id: task.task_id.clone(),
        phase: match task.kind {
            TaskKind::Discovery => 0,
            TaskKind::Solver => 1,
            TaskKind::Implementation => 2,
            TaskKind::Test | TaskKind::Tool => 3,
            TaskKind::Review => 4,
            TaskKind::Integration => 5,
            TaskKind::Handoff => 6,
        },
        topological_rank: rank,
        wave: task.wave,
        task_kind: task.kind.to_string(),
        dependencies: task.dependencies.clone(),
        role_id: task.role_id.clone(),
        context_snapshot_id: task.context_snapshot_id.clone(),
        requirement_ids: link.requirement_ids.clone(),
        acceptance_ids: link.acceptance_ids.clone(),
        context_node_ids: link.context_node_ids.clone(),
        solver_request_ids: link.solver_request_ids.clone(),
        effect_kind: task.effect_kind,
        approval_stops: task.approval_stops.iter().copied().map(code_of).collect(),
        evidence_predicates: sorted(task.evidence_predicate.iter().map(|predicate| predicate.as_str())),
        terminal_predicates: vec!["agent-result-valid".to_owned()],
    }
}

fn as_workflow_budget(budget: &SchedulerBudget) -> WorkflowBudget {
    WorkflowBudget {
        max_agents: budget.max_agents,
        max_concurrency: budget.max_concurrency,
        max_reasoning_effort: budget.max_reasoning_effort,
        max_dispatches: budget.max_dispatches,
        max_retries: budget.max_retries,
        max_wall_time_seconds: budget.max_wall_time_seconds,
        max_tool_calls: budget.max_tool_calls,
        max_context_bytes_per_dispatch: budget.max_context_bytes_per_dispatch,
        max_context_bytes_total: budget.max_context_bytes_total,
        max_solver_calls: budget.max_solver_calls,
        max_solver_steps: budget.max_solver_steps,
        cost: WorkflowCost::new(budget.cost.status, budget.cost.currency.clone(), budget.cost.max_microunits),
    }
}

fn check_links(sources: &Sources) -> Result<(), Rejected> {
    let (intent, baseline, tasks) = (&sources.intent.content, &sources.baseline, &sources.task_graph.content.tasks);
    let links = &intent.task_links;
    if !links.iter().map(|link| &link.task_id).eq(tasks.iter().map(|task| &task.task_id)) {
        return Err(Rejected::new("the intent's task_links must name exactly the tasks of the graph"));
    }
    let criteria =
        baseline.requirements.iter().flat_map(|it| &it.acceptance_criteria).chain(&baseline.source_acceptance_criteria);
    let check = |what: &str, known: HashSet<&String>, required: &[String], ids: fn(&TaskLink) -> &Vec<String>| {
        let linked: HashSet<_> = links.iter().flat_map(ids).collect();
        match (
            links.iter().flat_map(ids).chain(required).find(|id| !known.contains(id)),
            required.iter().find(|id| !linked.contains(id)),
        ) {
            (Some(id), _) => Err(Rejected::new(format!("the intent names the {what} {id}, which does not exist"))),
            (_, Some(id)) => Err(Rejected::new(format!("no task is linked to the required {what} {id}"))),
            _ => Ok(()),
        }
    };
    let requirements = baseline.requirements.iter().map(|it| &it.id).collect();
    check("requirement", requirements, &intent.required_requirement_ids, |link| &link.requirement_ids)?;
    check("criterion", criteria.map(|it| &it.id).collect(), &intent.required_acceptance_ids, |link| {
        &link.acceptance_ids
    })?;
    let nodes = sources.context_graph.content.nodes.iter().map(|node| &node.node_id).collect();
    check("context node", nodes, &[], |link| &link.context_node_ids)?;
    let requests = sources.solver_requests.iter().map(|request| &request.artifact_id).collect();
    check("solver request", requests, &[], |link| &link.solver_request_ids)?;
    match tasks
        .iter()
        .zip(links)
        .find(|(task, link)| task.kind == TaskKind::Solver && link.solver_request_ids.is_empty())
    {
        Some((task, _)) => Err(Rejected::new(format!("the solver task {} is linked to no request", task.task_id))),
        None => Ok(()),
    }
}

fn check_budget(asked: &SchedulerBudget, allowed: &WorkflowBudget) -> Result<(), Rejected> {
    let is_over = |resource: Resource, allowed: u64| resource.limit(asked) > allowed;
    let limits = [
        ("max_agents", asked.max_agents > allowed.max_agents),
        ("max_concurrency", is_over(Resource::Concurrency, allowed.max_concurrency)),
        ("max_reasoning_effort", asked.max_reasoning_effort > allowed.max_reasoning_effort),
        ("max_dispatches", is_over(Resource::Dispatches, allowed.max_dispatches)),
        ("max_retries", is_over(Resource::Retries, allowed.max_retries)),
        ("max_wall_time_seconds", is_over(Resource::WallTimeSeconds, allowed.max_wall_time_seconds)),
        ("max_tool_calls", is_over(Resource::ToolCalls, allowed.max_tool_calls)),
        (
            "max_context_bytes_per_dispatch",
            asked.max_context_bytes_per_dispatch > allowed.max_context_bytes_per_dispatch,
        ),
        ("max_context_bytes_total", is_over(Resource::ContextBytes, allowed.max_context_bytes_total)),
        ("max_solver_calls", is_over(Resource::SolverCalls, allowed.max_solver_calls)),
        ("max_solver_steps", is_over(Resource::SolverSteps, allowed.max_solver_steps)),
    ];
    if let Some((name, _)) = limits.into_iter().find(|(_, is_over)| *is_over) {
        let why = format!("the task graph's {name} is above the intent's");
        return Err(Rejected::new(why).because(BudgetExceeded, "budget", None));
    }
    let (asked, allowed) = (&asked.cost, &allowed.cost);
    if allowed.max_microunits.is_some()
        && (asked.currency != allowed.currency || asked.max_microunits > allowed.max_microunits)
    {
        let why = "the intent limits the cost, so the task graph must too, in that currency and no higher";
        return Err(Rejected::new(why).because(BudgetExceeded, "cost", None));
    }
    Ok(())
}

fn check_task(sources: &Sources, task: &Task) -> Result<(), Rejected> {
    let (intent, id) = (&sources.intent.content, &task.task_id);
    let reject = |reason, why: String| Rejected::new(format!("{id} {why}")).because(reason, "task", Some(id));
    if !intent.requested_effects.contains(&task.effect_kind) {
        return Err(reject(
            OutsideAllowedScope,
            format!("has the effect {}, which the intent does not request", task.effect_kind),
        ));
    }
    let requests = sources.solver_requests.iter().map(|it| &it.content).filter(|_| task.kind == TaskKind::Solver);
    let tokens: Vec<_> = requests.map(|request| solver_token(&request.contract_id, &request.resource_policy)).collect();
    if let Some(name) =
        task.required_capabilities.iter().find(|it| !intent.capabilities.contains(it) && !tokens.contains(it))
    {
        let name = crate::finding::quoted(name);
        return Err(reject(UnsupportedCapability, format!("requires {name}, which the intent does not list")));
    }
    for path in &task.owned_paths {
        if intent.prohibited_paths.iter().any(|prohibited| is_under(path, prohibited) || is_under(prohibited, path)) {
            return Err(
                reject(InsideProhibitedScope, format!("owns {path}, which overlaps a prohibited path")).citing([path])
            );
        } else if !intent.allowed_paths.is_empty()
            && !intent.allowed_paths.iter().any(|allowed| is_under(path, allowed))
        {
            return Err(
                reject(OutsideAllowedScope, format!("owns {path}, which is under no allowed path")).citing([path])
            );
        }
    }
    let is_prohibited = |tool: &&Tool| tool.owner_approval == ApprovalPolicy::Prohibited;
    if let Some(tool) = tools_of(sources, task).find(is_prohibited) {
        let registry = format!("TOOL-REGISTRY-{}", sources.task_graph.content.tool_registry.sha256);
        let name = crate::finding::quoted(&tool.name);
        return Err(
            reject(InsideProhibitedScope, format!("uses the tool {name}, which is prohibited")).citing([registry])
        );
    }
    Ok(())
}

fn checked_sensitivity(sources: &Sources) -> Result<Sensitivity, Rejected> {
    let intent = &sources.intent.content;
    let of_context = [
        sources.context_graph.content.sensitivity,
        sources.selection.content.sensitivity,
        sources.snapshot.content.sensitivity,
    ];
    let of_solver = sources.solver_requests.iter().map(|it| it.content.sensitivity);
    let of_solver = of_solver.chain(sources.solver_registry.as_ref().map(|it| it.content.sensitivity));
    let highest = of_context.into_iter().chain(of_solver).fold(intent.sensitivity, Ord::max);
    let reject = |why: String| Rejected::new(why).because(InsideProhibitedScope, "sensitivity", None);
    if highest > intent.clearance {
        let requests = sources.solver_requests.iter().map(|request| &request.artifact_id);
        Err(reject(format!("an input is {highest}, above the intent's clearance of {}", intent.clearance))
            .citing(requests))
    } else if highest == Sensitivity::SecretOrProhibited {
        Err(reject("nothing that is secret can be planned".to_owned()))
    } else {
        Ok(highest)
    }
}
