//! A solver's result and its verification, as far as they can be judged without a replay.

use super::codes::{IMPOSSIBLE_RESULT, REVERSED_RANGE};
use super::envelope::{self, is_named};
use super::lists::check_ascending;
use super::references::{Referenced, check_agreement, check_pinned_files};
use crate::json::Node;
use crate::records::sdaqf::{
    SolverRequest, SolverResources, SolverResult, SolverResultContent, SolverStatus, SolverVerification,
    TerminationReason,
};
use crate::rules::{Chain, Findings, Rules, Subject};

/// What a result and a verification take over from their request.
const FROM_REQUEST: [(&str, &str); 5] = [
    ("/content/contract_id", "/content/contract_id"),
    ("/content/graph_id", "/content/graph_id"),
    ("/content/task_id", "/content/task_id"),
    ("/content/context_snapshot_id", "/content/context_snapshot_id"),
    ("/content/adapter_id", "/content/adapter_id"),
];

impl Rules for SolverResult {
    fn alone(result: Subject<Self>, findings: &mut Findings) {
        envelope::check(result.document(), envelope::FORM, findings);
        let content = &result.content;
        check_ascending(
            content.provenance.iter().map(|file| (&file.path, &file.sha256)),
            "/content/provenance",
            "",
            findings,
        );
        if let Some(witness) = &content.witness {
            let variables = witness.assignments.iter().map(|assignment| &assignment.variable_id);
            check_ascending(variables, "/content/witness/assignments", "/variable_id", findings);
        }
        if let Some(interval) = content.objective_interval.as_ref().filter(|interval| interval.upper < interval.lower) {
            let message = format!("the interval ends at {}, but starts at {}", interval.upper, interval.lower);
            findings.error(REVERSED_RANGE, "/content/objective_interval/upper", message);
        }
        check_counts(&content.resources, findings);
        check_status(content, findings);
    }

    fn linked(result: Subject<Self>, chain: &mut Chain) {
        check_request(result.node(), &result.content.request_id, chain);
        check_pinned_files(result.node(), &["request"], chain);
    }
}

impl Rules for SolverVerification {
    fn alone(verification: Subject<Self>, findings: &mut Findings) {
        envelope::check(verification.document(), envelope::FORM, findings);
        let content = &verification.content;
        check_ascending(content.checks.iter().map(|check| &check.check_id), "/content/checks", "/check_id", findings);
        check_ascending(&content.reasons, "/content/reasons", "", findings);
    }

    fn linked(verification: Subject<Self>, chain: &mut Chain) {
        let (node, content) = (verification.node(), &verification.content);
        check_request(node, &content.request_id, chain);
        // A result may be rejected for naming another candidate, so nothing but its id is compared.
        if let Some(result) =
            Referenced::<SolverResult>::follow(node, "/content/result", Some(&content.result_id), chain).get()
        {
            check_agreement(node, result.node(), "result", &[("/content/result_id", "/artifact_id")], chain.findings());
        }
    }
}

fn check_request(envelope: Node<'_>, request_id: &str, chain: &mut Chain) {
    if let Some(request) =
        Referenced::<SolverRequest>::follow(envelope, "/content/request", Some(request_id), chain).get()
        && is_named(envelope, "request_id", request.node(), "request", chain.findings())
    {
        check_agreement(envelope, request.node(), "request", &FROM_REQUEST, chain.findings());
    }
}

fn check_counts(work: &SolverResources, findings: &mut Findings) {
    let visited = work.visited_assignments;
    for (holds, member, fault) in [
        (work.solver_steps == visited, "solver_steps", "a step is one assignment, so this must be the number visited"),
        (visited <= work.step_limit, "visited_assignments", "this is over the step limit"),
        (
            visited + work.unvisited_assignments == work.search_space_size,
            "search_space_size",
            "this is not the sum of the visited and the unvisited assignments",
        ),
    ] {
        if !holds {
            findings.error(IMPOSSIBLE_RESULT, format_args!("/content/resources/{member}"), fault);
        }
    }
}

/// The schema has matched the witness, the value and the proof to the status. This matches the work to it.
fn check_status(result: &SolverResultContent, findings: &mut Findings) {
    use SolverStatus as Status;
    use TerminationReason as Stop;

    let (status, work) = (result.status, &result.resources);
    let (steps, has_rest) = (work.solver_steps, work.unvisited_assignments > 0);
    let is_idle = steps == 0 && work.constraint_checks == 0;
    let (stops, has_work, needed_work): (&[Stop], _, _) = match status {
        Status::Satisfiable | Status::Feasible => (&[Stop::WitnessFound], steps > 0, "at least one step"),
        Status::Unsatisfiable | Status::Infeasible | Status::Optimal => {
            (&[Stop::SearchExhausted], !has_rest, "every assignment visited")
        }
        Status::Bounded | Status::Unknown => {
            (&[Stop::StepLimit], steps == work.step_limit && has_rest, "the step limit reached, with assignments left")
        }
        Status::Timeout => (&[Stop::RequestTimeout, Stop::LeaseDeadline], has_rest, "assignments left"),
        Status::Unavailable => (&[Stop::AdapterUnavailable], is_idle, "no step and no constraint check"),
        Status::Error => (&[Stop::AdapterError], is_idle, "no step and no constraint check"),
    };
    let is_closed = result.objective_interval.as_ref().is_some_and(|interval| interval.lower == interval.upper);
    for (holds, member, needed) in [
        (stops.contains(&work.termination_reason), "resources/termination_reason", "another reason for stopping"),
        (has_work, "resources/solver_steps", needed_work),
        (status == Status::Unavailable || work.solver_calls == 1, "resources/solver_calls", "one call of the solver"),
        (status == Status::Timeout || work.elapsed_milliseconds == 0, "resources/elapsed_milliseconds", "a time of 0"),
        (
            result.diagnostic_code.is_none_or(|code| code == work.termination_reason),
            "diagnostic_code",
            "its reason for stopping here",
        ),
        (status != Status::Optimal || is_closed, "objective_interval", "an interval whose ends are equal"),
    ] {
        if !holds {
            findings.error(
                IMPOSSIBLE_RESULT,
                format_args!("/content/{member}"),
                format!("a result that is \"{status}\" needs {needed}"),
            );
        }
    }
}
