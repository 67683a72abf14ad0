//! An intent, and the terms that a plan copies from it.

use super::{SMALL, check_binding, check_envelope, check_paths, inconsistent};
use crate::compute::sdaqf::workflow::gates_of;
use crate::records::sdaqf::*;
use crate::rules::sdaqf::lists::check_ascending;
use crate::rules::sdaqf::references::check_pinned_files;
use crate::rules::sdaqf::text::check_path_free;
use crate::rules::{Chain, Findings, Rules, Subject};

/// The members that an intent and a plan share, and that must agree with each other.
pub(super) struct Terms<'a> {
    pub profile: CompletionProfile,
    pub gates: &'a [GateName],
    pub ui_required: bool,
    pub budget: &'a WorkflowBudget,
    pub solver_registry: &'a Option<RecordBinding>,
    pub solver_requests: &'a [RecordBinding],
    /// The plan, state and outcome, each with the id that is stated beside it.
    pub predecessor: [(&'a Option<RecordBinding>, &'a Option<String>); 3],
}

/// The terms of an intent's or a plan's content.
macro_rules! terms {
    ($content:expr) => {
        super::intent::Terms {
            profile: $content.completion_profile,
            gates: &$content.required_gate_ids,
            ui_required: $content.ui_required,
            budget: &$content.budget,
            solver_registry: &$content.solver_registry,
            solver_requests: &$content.solver_requests,
            predecessor: [
                (&$content.predecessor_plan, &$content.predecessor_plan_id),
                (&$content.predecessor_state, &$content.predecessor_state_id),
                (&$content.predecessor_outcome, &$content.predecessor_outcome_id),
            ],
        }
    };
}
pub(super) use terms;

impl Terms<'_> {
    pub fn check(&self, findings: &mut Findings) {
        let (needed, cost) = (gates_of(self.profile), &self.budget.cost);
        if self.gates != needed {
            let names: Vec<_> = needed.iter().map(|gate| gate.as_str()).collect();
            inconsistent("required_gate_ids", format!("the profile needs exactly {}", names.join(", ")), findings);
        }
        if self.ui_required && self.profile != CompletionProfile::ReleaseCandidateReady {
            inconsistent(
                "ui_required",
                "only the profile \"release-candidate-ready\" looks at a user interface",
                findings,
            );
        }
        if self.budget.max_concurrency > self.budget.max_agents {
            inconsistent("budget/max_concurrency", "this is above max_agents", findings);
        }
        let is_measured = cost.status == Availability::Available;
        if [cost.currency.is_some(), cost.max_microunits.is_some()] != [is_measured; 2] {
            inconsistent("budget/cost", "a cost has a currency and a limit exactly when it is available", findings);
        }
        if self.solver_registry.is_none() && !self.solver_requests.is_empty() {
            inconsistent("solver_registry", "solver requests need a registry", findings);
        }
        let requests = self.solver_requests.iter().map(|request| &request.artifact_id);
        check_ascending(requests, "/content/solver_requests", "/artifact_id", findings);
        let kinds = [("plan", "integrated-plan"), ("state", "workflow-state"), ("outcome", "workflow-outcome")];
        for ((binding, id), (member, kind)) in self.predecessor.into_iter().zip(kinds) {
            if let Some(binding) = binding {
                check_binding(binding, kind, id.as_ref(), &format!("predecessor_{member}"), findings);
            }
        }
    }
}

impl Rules for DevelopmentIntent {
    fn alone(intent: Subject<Self>, findings: &mut Findings) {
        check_envelope(intent.document(), SMALL, findings);
        let content = &intent.content;
        terms!(content).check(findings);
        check_path_free(&content.objective, "/content/objective", findings);
        check_ascending(
            content.task_links.iter().map(|link| &link.task_id),
            "/content/task_links",
            "/task_id",
            findings,
        );
        check_paths(&content.allowed_paths, "/content/allowed_paths", findings);
        check_paths(&content.prohibited_paths, "/content/prohibited_paths", findings);
        let allowed: std::collections::HashSet<_> =
            content.allowed_paths.iter().map(|it| it.to_ascii_lowercase()).collect();
        if let Some(index) = content.prohibited_paths.iter().position(|it| allowed.contains(&it.to_ascii_lowercase())) {
            inconsistent(format_args!("prohibited_paths/{index}"), "this path is allowed too", findings);
        }
        if content.sensitivity > content.clearance {
            inconsistent("sensitivity", "this is above the intent's clearance", findings);
        } else if content.sensitivity == Sensitivity::SecretOrProhibited && content.objective != "[REDACTED]" {
            inconsistent("objective", "a secret intent has \"[REDACTED]\" for its objective", findings);
        }
    }

    fn linked(intent: Subject<Self>, chain: &mut Chain) {
        super::bind_by_id::<TaskGraph>(&intent.content.task_graph.artifact_id, chain);
        check_pinned_files(intent.node(), &[], chain);
    }
}
