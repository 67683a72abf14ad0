//! A solver that shares no code with the replay, and a folder in which its results are verified.

use std::collections::BTreeMap;

use ebo::sdaqf::solver::{Verification, Verifier};
use ebo_contracts::__private::json::sdaqf::{digest, sha256};
use serde_json::{Value, json};

use crate::sdaqf_solver::{example, sealed};
use crate::support::{Edit, Scratch, pretty};

type Assignment = BTreeMap<String, i64>;

/// A registry and a request on disk.
pub struct Posed {
    pub folder: Scratch,
    request: Value,
}

impl Posed {
    /// The example request, with some members of its content changed.
    pub fn new(edits: &[(&str, Value)]) -> Self {
        let folder = Scratch::new();
        let mut request = example("solver-request")
            .set("/content/registry", write(&folder, "registry.json", &example("solver-registry")));
        for (pointer, value) in edits {
            request = request.set(&format!("/content/{pointer}"), value.clone());
        }
        let members = ["registry_id", "adapter_id", "problem", "required_claim", "tolerance", "resource_policy"];
        let contract: Value = members.into_iter().map(|name| (name, request["content"][name].clone())).collect();
        let request = sealed(request.set("/content/contract_id", format!("M7-SOLVER-CONTRACT-{}", digest(&contract))));
        write(&folder, "request.json", &request);
        Self { folder, request }
    }

    /// The faithful result of a search that is given `steps`. Fewer than the request allows means that time ran out.
    pub fn solve(&self, steps: u64) -> Value {
        let asked = &self.request["content"];
        let (problem, policy, objective) =
            (&asked["problem"], &asked["resource_policy"], &asked["problem"]["objective"]);
        let value = |assignment: &Assignment| {
            (!objective.is_null()).then(|| sum(objective, assignment) + number(&objective["constant"]))
        };
        let cost = |assignment: &&Assignment| {
            value(assignment).map(|value| if objective["direction"] == "minimize" { value } else { -value })
        };
        let stops_early = objective.is_null() || asked["required_claim"] == "feasible";

        let (all, limit) = (assignments(problem), policy["max_solve_steps"].as_u64().unwrap());
        let (mut visited, mut checks, mut solutions) = (0, 0, Vec::new());
        for assignment in all.iter().take(steps.min(limit) as usize) {
            visited += 1;
            if items(&problem["constraints"]).inspect(|_| checks += 1).all(|constraint| holds(constraint, assignment)) {
                solutions.push(assignment);
                if stops_early {
                    break;
                }
            }
        }
        let (best, left) = (solutions.into_iter().min_by_key(cost), all.len() as u64 - visited);
        let (status, proof, stop) = match (best.is_some(), objective.is_null()) {
            (true, true) => ("satisfiable", "witness", "witness-found"),
            (true, false) if stops_early => ("feasible", "witness", "witness-found"),
            (true, false) if left == 0 => ("optimal", "exhaustive-enumeration", "search-exhausted"),
            (false, true) if left == 0 => ("unsatisfiable", "exhaustive-enumeration", "search-exhausted"),
            (false, false) if left == 0 => ("infeasible", "exhaustive-enumeration", "search-exhausted"),
            _ if visited < limit => ("timeout", "none", "lease-deadline"),
            (true, false) => ("bounded", "objective-bound", "step-limit"),
            (false, _) => ("unknown", "none", "step-limit"),
        };
        let ideal =
            if status == "bounded" { all.iter().min_by_key(cost) } else { best.filter(|_| status == "optimal") };
        let interval =
            ideal.and_then(value).zip(best.and_then(value)).map(|(a, b)| json!({"lower": a.min(b), "upper": a.max(b)}));
        let witness = best.map(|best| {
            json!({"assignments": Vec::from_iter(best.iter().map(|(name, value)| json!({"variable_id": name, "value": value})))})
        });
        let changes = json!({
            "request": {"path": "request.json", "sha256": sha256(&pretty(&self.request))},
            "request_id": self.request["artifact_id"], "contract_id": asked["contract_id"], "adapter_id": asked["adapter_id"],
            "status": status, "proof_disposition": proof, "diagnostic_code": (proof == "none").then_some(stop),
            "witness": witness, "objective_value": best.and_then(value), "objective_interval": interval,
            "resources": {
                "solver_calls": 1, "solver_steps": visited, "search_space_size": all.len(), "visited_assignments": visited,
                "unvisited_assignments": left, "constraint_checks": checks, "elapsed_milliseconds": 0, "step_limit": limit,
                "timeout_milliseconds": policy["timeout_milliseconds"], "termination_reason": stop,
            },
        });
        let mut result = example("solver-result");
        result["content"].as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        result.set("/content/lease/reserved_solver_steps", limit + policy["max_verification_steps"].as_u64().unwrap())
    }

    pub fn try_verify(&self, result: &Value) -> ebo::Result<Verification> {
        write(&self.folder, "result.json", &sealed(result.clone()));
        Verifier::new(self.folder.root()).verify(self.folder.path("result.json"))
    }

    /// The outcome and its reasons, on one line.
    #[track_caller]
    pub fn verdict(&self, result: &Value) -> String {
        let verification = self.try_verify(result).unwrap_or_else(|error| panic!("{error}"));
        let content = &verification.record().content;
        assert_eq!(verification.allows_adoption(), content.reasons.is_empty());
        [content.outcome.to_string()].into_iter().chain(content.reasons.clone()).collect::<Vec<_>>().join(" ")
    }
}

/// Writes a record, and returns the reference to it.
fn write(folder: &Scratch, name: &str, record: &Value) -> Value {
    folder.write_json(name, record);
    json!({"path": name, "sha256": sha256(&pretty(record))})
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn assignments(problem: &Value) -> Vec<Assignment> {
    items(&problem["variables"]).fold(vec![Assignment::new()], |partial, variable| {
        let (name, domain) = (variable["variable_id"].as_str().unwrap(), &variable["domain"]);
        let values: Vec<_> = match domain.get("values") {
            Some(values) => items(values).map(number).collect(),
            None => (number(&domain["lower"])..=number(&domain["upper"])).collect(),
        };
        let extended =
            |start: &Assignment, value| start.clone().into_iter().chain([(name.to_owned(), value)]).collect();
        partial.iter().flat_map(|start| values.iter().map(|value| extended(start, *value))).collect()
    })
}

fn sum(owner: &Value, assignment: &Assignment) -> i64 {
    items(&owner["terms"])
        .map(|term| number(&term["coefficient"]) * assignment[term["variable_id"].as_str().unwrap()])
        .sum()
}

fn holds(constraint: &Value, assignment: &Assignment) -> bool {
    let of = |name: &Value| assignment[name.as_str().unwrap()];
    let tuple = || Vec::from_iter(items(&constraint["variable_ids"]).map(of));
    match constraint["constraint_type"].as_str().unwrap() {
        "linear" => {
            let holding = match sum(constraint, assignment) - number(&constraint["right_hand_side"]) {
                ..0 => ["ne", "lt", "le"],
                0 => ["eq", "le", "ge"],
                1.. => ["ne", "gt", "ge"],
            };
            holding.contains(&constraint["relation"].as_str().unwrap())
        }
        "all-different" => std::collections::BTreeSet::from_iter(tuple()).len() == tuple().len(),
        "table" => items(&constraint["rows"]).any(|row| *row == json!(tuple())) == (constraint["mode"] == "allowed"),
        "clause" => items(&constraint["literals"]).any(|literal| of(&literal["variable_id"]) == literal["equals"]),
        _ => {
            let busy = |start: &str, duration: &str| {
                of(&constraint[start])..of(&constraint[start]) + number(&constraint[duration])
            };
            !busy("left_start", "left_duration").any(|moment| busy("right_start", "right_duration").contains(&moment))
        }
    }
}
