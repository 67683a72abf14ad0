//! A solver request, and the registry, task and snapshot that it rests on.

use super::codes::{
    BEYOND_BUDGET, BINDING_MISMATCH, REVERSED_RANGE, SENSITIVITY_LOWERED, UNDECLARED_ID, UNRESERVED_SOLVER_TASK,
};
use super::envelope::{self, check_address, is_named};
use super::lists::check_ascending;
use super::references::{Referenced, check_pinned_files};
use super::solver_problem::{check_problem, domain_size, search_space};
use super::task_graph::declared_task;
use crate::compute::sdaqf::scheduler::{SOLVER_TOKEN_PREFIX, solver_token};
use crate::json::sdaqf::digest_of_members;
use crate::records::sdaqf::*;
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

/// The members of a request that its `contract_id` covers.
const CONTRACT: [&str; 6] = ["registry_id", "adapter_id", "problem", "required_claim", "tolerance", "resource_policy"];
/// The id of the one solver that is built in.
pub const REFERENCE_SOLVER: &str = "stdlib-finite-domain-v1";

impl Rules for SolverRegistry {
    fn alone(registry: Subject<Self>, findings: &mut Findings) {
        envelope::check(registry.document(), envelope::FORM, findings);
        let ids = registry.content.adapters.iter().map(|adapter| &adapter.adapter_id);
        check_ascending(ids, "/content/adapters", "/adapter_id", findings);
        for (index, adapter) in registry.content.adapters.iter().enumerate() {
            check_adapter(adapter, &format!("/content/adapters/{index}"), findings);
        }
    }

    fn linked(registry: Subject<Self>, chain: &mut Chain) {
        check_pinned_files(registry.node(), &[], chain);
    }
}

fn check_adapter(adapter: &SolverAdapter, at: &str, findings: &mut Findings) {
    let lists: [(_, Vec<_>); 3] = [
        ("supported_problem_kinds", adapter.supported_problem_kinds.iter().map(|it| it.as_str()).collect()),
        ("supported_profiles", adapter.supported_profiles.iter().map(|it| it.as_str()).collect()),
        ("supported_constraints", adapter.supported_constraints.iter().map(|it| it.as_str()).collect()),
    ];
    for (member, list) in lists {
        check_ascending(list, format_args!("{at}/{member}"), "", findings);
    }
    let files = adapter.provenance.iter().map(|file| (&file.path, &file.sha256));
    check_ascending(files, format_args!("{at}/provenance"), "", findings);
    if adapter.limits.min_scalar > adapter.limits.max_scalar {
        findings.error(REVERSED_RANGE, format_args!("{at}/limits/max_scalar"), "this is below min_scalar");
    }
    if adapter.adapter_id == REFERENCE_SOLVER && adapter.adapter_kind != AdapterKind::Reference {
        findings.error(BINDING_MISMATCH, format_args!("{at}/adapter_kind"), "this id is the reference solver's");
    }
}

impl Rules for SolverRequest {
    fn alone(request: Subject<Self>, findings: &mut Findings) {
        envelope::check(request.document(), envelope::FORM, findings);
        if let Some(content) = request.node().get("content") {
            let digest = digest_of_members(content, |name| CONTRACT.contains(&name));
            check_address(&request.content.contract_id, &digest, "/content/contract_id", findings);
        }
        check_problem(&request.content.problem, findings);
    }

    fn linked(request: Subject<Self>, chain: &mut Chain) {
        let (node, content) = (request.node(), &request.content);
        let registry =
            Referenced::<SolverRegistry>::follow(node, "/content/registry", Some(&content.registry_id), chain);
        let graph = Referenced::<TaskGraph>::follow(node, "/content/task_graph", Some(&content.graph_id), chain);
        let snapshot = Referenced::<ContextSnapshot>::follow(
            node,
            "/content/context_snapshot",
            Some(&content.context_snapshot_id),
            chain,
        );
        let findings = chain.findings();
        if let Some(registry) = registry.get() {
            checked_adapter(&request, &registry, findings);
        }
        if let Some(graph) =
            graph.get().filter(|graph| is_named(node, "graph_id", graph.node(), "task graph", findings))
        {
            check_reservation(content, &graph, findings);
        }
        if let Some(snapshot) = snapshot
            .get()
            .filter(|snapshot| is_named(node, "context_snapshot_id", snapshot.node(), "snapshot", findings))
        {
            check_sensitivity(content, snapshot.content.sensitivity, "snapshot", findings);
        }
    }
}

/// Finds the solver that a request names, and checks that the registry is the request's and that the solver takes
/// the problem. The findings point into the request.
pub fn checked_adapter<'a>(
    request: &SolverRequest,
    registry: &'a SolverRegistry,
    findings: &mut Findings,
) -> Option<&'a SolverAdapter> {
    let request = &request.content;
    if request.registry_id != registry.artifact_id {
        findings.error(BINDING_MISMATCH, "/content/registry_id", format!("the registry is {}", registry.artifact_id));
        return None;
    }
    check_sensitivity(request, registry.content.sensitivity, "registry", findings);
    let adapter = registry.content.adapters.iter().find(|adapter| adapter.adapter_id == request.adapter_id);
    match adapter {
        Some(adapter) => check_capacity(&request.problem, adapter, findings),
        None => {
            let message = format!("the registry has no solver {}", quoted(&request.adapter_id));
            findings.error(UNDECLARED_ID, "/content/adapter_id", message);
        }
    }
    adapter
}

/// Sensitivities are declared from the lowest to the highest.
fn check_sensitivity(request: &SolverRequestContent, floor: Sensitivity, whose: &str, findings: &mut Findings) {
    if request.sensitivity < floor {
        findings.error(SENSITIVITY_LOWERED, "/content/sensitivity", format!("the {whose} is \"{floor}\""));
    }
}

fn check_capacity(problem: &SolverProblem, adapter: &SolverAdapter, findings: &mut Findings) {
    let limits = &adapter.limits;
    let shapes = || problem.constraints.iter().map(Shape::of);
    let is_within = |scalar: i64| (limits.min_scalar..=limits.max_scalar).contains(&scalar);
    let domains = || problem.variables.iter().map(|variable| &variable.domain);
    let of_domains = domains().flat_map(|domain| match domain {
        Domain::IntegerSet(set) => set.values.clone(),
        Domain::IntegerRange(range) => vec![range.lower, range.upper],
    });
    let of_objective =
        problem.objective.iter().flat_map(|objective| coefficients(&objective.terms, objective.constant));
    let mut scalars = of_domains.chain(of_objective).chain(shapes().flat_map(|shape| shape.scalars));
    for (is_taken, what) in [
        (adapter.supported_problem_kinds.contains(&problem.problem_kind), "this kind of problem"),
        (adapter.supported_profiles.contains(&problem.profile), "this profile"),
        (shapes().all(|shape| adapter.supported_constraints.contains(&shape.type_)), "all these kinds of constraint"),
        (problem.variables.len() as u64 <= limits.max_variables, "so many variables"),
        (domains().all(|domain| domain_size(domain) <= limits.max_domain_values), "so large a domain"),
        (search_space(problem) <= limits.max_search_space, "so large a search space"),
        (problem.constraints.len() as u64 <= limits.max_constraints, "so many constraints"),
        (
            shapes().all(|shape| shape.variables as u64 <= limits.max_constraint_variables),
            "so many variables in a constraint",
        ),
        (shapes().all(|shape| shape.rows as u64 <= limits.max_table_rows), "so many rows in a table"),
        (scalars.all(is_within), "such large numbers"),
    ] {
        if !is_taken {
            let message = format!("the solver {} does not take {what}", quoted(&adapter.adapter_id));
            findings.error(BEYOND_BUDGET, "/content/problem", message);
        }
    }
}

/// What a solver's limits measure of a constraint. Values that must lie in a domain are measured there.
struct Shape {
    type_: ConstraintType,
    variables: usize,
    rows: usize,
    scalars: Vec<i64>,
}

impl Shape {
    fn of(constraint: &Constraint) -> Self {
        let plain = |type_, variables| Self { type_, variables, rows: 0, scalars: Vec::new() };
        match constraint {
            Constraint::Linear(linear) => Self {
                scalars: coefficients(&linear.terms, linear.right_hand_side),
                ..plain(ConstraintType::Linear, linear.terms.len())
            },
            Constraint::AllDifferent(different) => plain(ConstraintType::AllDifferent, different.variable_ids.len()),
            Constraint::Table(table) => {
                Self { rows: table.rows.len(), ..plain(ConstraintType::Table, table.variable_ids.len()) }
            }
            Constraint::Clause(clause) => {
                let variables = clause.literals.chunk_by(|one, next| one.variable_id == next.variable_id);
                plain(ConstraintType::Clause, variables.count())
            }
            Constraint::NonOverlap(apart) => Self {
                scalars: vec![apart.left_duration.cast_signed(), apart.right_duration.cast_signed()],
                ..plain(ConstraintType::NonOverlap, 2)
            },
        }
    }
}

fn coefficients(terms: &[LinearTerm], constant: i64) -> Vec<i64> {
    terms.iter().map(|term| term.coefficient).chain([constant]).collect()
}

/// These are the scheduler's terms for running a request. The request's problem is sound without them.
fn check_reservation(request: &SolverRequestContent, graph: &TaskGraph, findings: &mut Findings) {
    let Some(task) = declared_task(graph, &request.task_id, findings) else { return };
    let (policy, budget) = (&request.resource_policy, &graph.content.budget);
    let token = solver_token(&request.contract_id, policy);
    let touches_nothing =
        task.required_tools.is_empty() && task.owned_paths.is_empty() && task.worktree_assignment.is_none();
    for (holds, fault) in [
        (task.kind == TaskKind::Solver && task.effect_kind == EffectKind::ReadOnly, "is no read-only solver task"),
        (touches_nothing, "has tools, paths or a worktree"),
        (!task.evidence_predicate.is_empty(), "demands no evidence"),
        (task.context_snapshot_id == request.context_snapshot_id, "works from another snapshot"),
        (
            task.required_capabilities.iter().filter(|name| name.starts_with(SOLVER_TOKEN_PREFIX)).eq([&token]),
            "does not have this request's token as its only one",
        ),
        (
            budget.max_solver_calls > 0
                && budget.max_solver_steps >= policy.max_solve_steps + policy.max_verification_steps,
            "is in a graph whose budget does not cover this request",
        ),
    ] {
        if !holds {
            findings.warning(UNRESERVED_SOLVER_TASK, "/content/task_id", format!("the task {fault}"));
        }
    }
}
