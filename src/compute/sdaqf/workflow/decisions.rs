//! What planning took, left out or doubts, and why.

use super::sources::{NONE, Sources};
use crate::compute::sdaqf::values::sorted;
use crate::records::sdaqf::DecisionReason::*;
use crate::records::sdaqf::*;

/// Why there is no plan.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{why}")]
pub struct Rejected {
    /// The reason as a record.
    pub decision: Box<PlanDecision>,
    why: String,
}

impl Rejected {
    /// The proposal as a whole is at fault.
    pub fn new(why: impl Into<String>) -> Self {
        let excluded = DecisionKind::Excluded;
        let decision = PlanDecision::new("plan", "M8-PLAN-PROPOSAL", excluded, BlockingDiagnostic, Vec::new(), true);
        Self { decision: Box::new(decision), why: why.into() }
    }

    /// Names the reason, the kind of thing that is at fault, and that thing if it has an id.
    #[must_use]
    pub fn because(mut self, reason: DecisionReason, subject_kind: &str, subject_id: Option<&str>) -> Self {
        (self.decision.reason_code, self.decision.subject_kind) = (reason, subject_kind.to_owned());
        subject_id.into_iter().for_each(|id| id.clone_into(&mut self.decision.subject_id));
        self
    }

    /// Names what the reason rests on.
    #[must_use]
    pub fn citing(mut self, references: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.decision.references = sorted(references);
        self
    }
}

/// The kind of decision for which a reason is one.
pub fn kind_of(reason: DecisionReason) -> DecisionKind {
    match reason {
        RequiredByIntent
        | RequiredByRequirement
        | RequiredDependency
        | RequiredContext
        | ReviewSeparation
        | GatePrerequisite
        | SolverJustified
        | HandoffRequired => DecisionKind::Selected,
        OutsideAllowedScope
        | InsideProhibitedScope
        | UnsupportedCapability
        | BudgetExceeded
        | ApprovalNotAuthority
        | EvidenceUnavailable
        | SolverNotJustified
        | UiNotApplicable
        | OptionalContextNotSelected => DecisionKind::Excluded,
        OpenDecision
        | BlockingDiagnostic
        | UnresolvedContradiction
        | StaleContext
        | CostNotAvailable
        | CapabilityNotObserved
        | ExternalEffectAmbiguous => DecisionKind::Uncertainty,
    }
}

#[derive(Default)]
struct Decisions(Vec<PlanDecision>);

impl Decisions {
    fn add(&mut self, kind: &str, id: &str, reason: DecisionReason, cites: impl IntoIterator<Item = impl AsRef<str>>) {
        let blocks = matches!(reason, BlockingDiagnostic | UnresolvedContradiction | ExternalEffectAmbiguous);
        self.0.push(PlanDecision::new(kind, id, kind_of(reason), reason, sorted(cites), blocks));
    }
}

pub(super) fn decisions(sources: &Sources, effects: &[ProtectedEffect]) -> Vec<PlanDecision> {
    let (intent, baseline, selection) = (&sources.intent.content, &sources.baseline, &sources.selection);
    let (graph_id, mut all) = (&sources.task_graph.artifact_id, Decisions::default());
    for id in &intent.required_requirement_ids {
        all.add("requirement", id, RequiredByRequirement, [&baseline.baseline_id]);
    }
    for task in &sources.task_graph.content.tasks {
        all.add("task", &task.task_id, RequiredByIntent, task.dependencies.iter().chain([graph_id]));
        if task.kind == TaskKind::Review {
            all.add("task", &task.task_id, ReviewSeparation, &task.review_targets);
        }
    }
    for node in &selection.content.selected {
        all.add("context", &node.node_id, RequiredContext, [&sources.snapshot.artifact_id]);
    }
    for node in &selection.content.excluded {
        all.add("context", &node.node_id, OptionalContextNotSelected, [&selection.artifact_id]);
    }
    for edge_id in &selection.content.unresolved_contradiction_ids {
        all.add("context", edge_id, UnresolvedContradiction, [&selection.artifact_id]);
    }
    for request in &sources.solver_requests {
        all.add("solver", &request.artifact_id, SolverJustified, [graph_id]);
    }
    for gate in &intent.required_gate_ids {
        all.add("gate", gate.as_str(), GatePrerequisite, NONE);
    }
    if !sources.passes_g1 {
        all.add("gate", "G1", BlockingDiagnostic, [&baseline.baseline_id]);
    }
    for diagnostic in baseline.diagnostics.iter().filter(|it| it.status == DiagnosticStatus::Open) {
        all.add("diagnostic", &diagnostic.id, BlockingDiagnostic, &diagnostic.requirement_ids);
    }
    if intent.completion_profile != CompletionProfile::PlanOnly {
        all.add("handoff", "M8-HANDOFF-REQUIRED", HandoffRequired, NONE);
    }
    if !intent.ui_required {
        all.add("ui", "M8-UI-NOT-APPLICABLE", UiNotApplicable, NONE);
    }
    for effect in effects.iter().filter(|effect| !effect.approval_types.is_empty()) {
        all.add("approval", &effect.effect_id, ApprovalNotAuthority, [&effect.task_id]);
    }
    if sources.task_graph.content.budget.cost.max_microunits.is_none() {
        all.add("cost", "M8-COST-NOT-AVAILABLE", CostNotAvailable, [graph_id]);
    }
    if let Some(outcome) = &sources.predecessor {
        for code in &outcome.content.ambiguities {
            // An id is in capitals.
            all.add(
                "predecessor-ambiguity",
                &code.to_ascii_uppercase(),
                ExternalEffectAmbiguous,
                [&outcome.artifact_id],
            );
        }
    }
    all.0.sort_by(|one, other| one.order().cmp(&other.order()));
    all.0.dedup();
    all.0
}

impl PlanDecision {
    /// What a plan's decisions are sorted by.
    pub(crate) fn order(&self) -> (&str, &str, &str, &str, &[String]) {
        (&self.subject_kind, &self.subject_id, self.kind.as_str(), self.reason_code.as_str(), &self.references)
    }
}
