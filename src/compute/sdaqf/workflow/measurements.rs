//! The 52 figures of a run. One without evidence is not available, and never 0.

use std::collections::HashSet;

use super::sources::{Observed, Sources};
use crate::compute::sdaqf::scheduler::{APPROVAL_REQUIRED, History, Resource, WaitKind};
use crate::records::sdaqf::*;

/// The most characters in a value that is text.
const MAX_TEXT: usize = 128;

/// A value with its unit.
type Figure = Option<(MeasuredValue, &'static str)>;
type Group = Vec<(&'static str, Figure)>;

fn amount(number: u64, unit: &'static str) -> Figure {
    Some((MeasuredValue::Integer(number.cast_signed()), unit))
}

fn count<T>(items: impl IntoIterator<Item = T>) -> Figure {
    amount(items.into_iter().count() as u64, "count")
}

fn text(text: impl Into<String>, unit: &'static str) -> Figure {
    Some((MeasuredValue::String(text.into()), unit))
}

/// A plan whose context is stale, unproven or too sensitive is refused, as is a handoff with anything open.
fn none_by_refusal() -> Figure {
    amount(0, "count")
}

pub(super) struct Run<'a> {
    pub plan: &'a IntegratedPlanContent,
    pub sources: &'a Sources,
    pub history: &'a History,
    pub observed: &'a Observed,
    /// The causes of the plan's events.
    pub causes: &'a [WorkflowCause],
    pub ambiguities: &'a [String],
}

impl Run<'_> {
    pub fn measurements(&self, source_ids: &[String]) -> Vec<Measurement> {
        let groups = [
            ("requirements", self.requirements()),
            ("context", self.context()),
            ("scheduling", self.scheduling()),
            ("solver", self.solver()),
            ("evidence", self.evidence()),
            ("handoff", self.handoff()),
            ("recovery", self.recovery()),
            ("approval", self.approval()),
            ("available_cost", self.cost()),
        ];
        let figures = groups.into_iter().flat_map(|(group, all)| all.into_iter().map(move |it| (group, it)));
        let measurement = |(group, (name, figure)): (&str, (&str, Figure))| Measurement {
            name: format!("{group}.{name}"),
            status: if figure.is_some() { MeasurementStatus::Observed } else { MeasurementStatus::NotAvailable },
            unit: figure.as_ref().map(|(_, unit)| (*unit).to_owned()),
            value: figure.map_or(MeasuredValue::Null, |(value, _)| value),
            source_ids: source_ids.to_vec(),
        };
        figures.map(measurement).collect()
    }

    /// Each claim, with whether some evidence for it has passed.
    fn claims(&self) -> impl Iterator<Item = (&LedgerClaim, bool)> {
        self.observed.ledgers.iter().flat_map(|ledger| {
            let passed = move || ledger.evidence.iter().filter(|it| it.status == EvidenceStatus::Pass);
            ledger.claims.iter().map(move |claim| (claim, passed().any(|it| it.claim_ids.contains(&claim.claim_id))))
        })
    }

    fn with_ledger(&self, figure: Figure) -> Figure {
        figure.filter(|_| !self.observed.ledgers.is_empty())
    }

    fn events(&self, cause: EventCause, has_reason: impl Fn(&str) -> bool) -> u64 {
        let events = self.history.entries().iter().map(|entry| &entry.event.content);
        events.filter(|event| event.cause == cause && has_reason(event.reason.as_deref().unwrap_or(""))).count() as u64
    }

    fn used(&self, resource: Resource) -> Figure {
        amount(self.history.state().used[resource], "count")
    }

    fn requirements(&self) -> Group {
        let (intent, diagnostics) = (&self.sources.intent.content, &self.sources.baseline.diagnostics);
        let required = &intent.required_requirement_ids;
        let shown = self.claims().filter(|(claim, has_passed)| *has_passed && claim.state == ClaimState::Verified);
        let shown: HashSet<_> = shown.flat_map(|(claim, _)| &claim.requirement_ids).collect();
        let (covered, uncovered): (Vec<_>, Vec<_>) = required.iter().partition(|id| shown.contains(id));
        let linked: HashSet<_> = intent.task_links.iter().flat_map(|link| &link.requirement_ids).collect();
        vec![
            ("required_requirement_count", count(required)),
            ("covered_requirement_count", self.with_ledger(count(covered))),
            ("uncovered_requirement_ids", self.with_ledger(text(joined(&uncovered), "identifier-list"))),
            ("scope_addition_count", count(linked.into_iter().filter(|id| !required.contains(id)))),
            ("blocking_diagnostic_count", count(diagnostics.iter().filter(|it| it.status == DiagnosticStatus::Open))),
        ]
    }

    fn context(&self) -> Group {
        let (snapshot, asked) =
            (&self.sources.snapshot.content, &self.sources.selection.content.query.required_node_ids);
        let is_required = |node: &&ContextNode| node.required || asked.contains(&node.node_id);
        vec![
            ("required_reference_count", count(self.sources.context_graph.content.nodes.iter().filter(is_required))),
            ("selected_required_reference_count", count(snapshot.nodes.iter().filter(is_required))),
            ("stale_required_count", none_by_refusal()),
            ("provenance_missing_count", none_by_refusal()),
            ("sensitivity_violation_count", none_by_refusal()),
            ("selected_context_bytes", amount(snapshot.context_bytes, "canonical-utf8-bytes")),
            ("context_budget_bytes", amount(snapshot.budget_bytes, "canonical-utf8-bytes")),
            ("unresolved_contradiction_count", count(&snapshot.unresolved_contradiction_ids)),
        ]
    }

    fn scheduling(&self) -> Group {
        let state = self.history.state();
        let tasks_that_are = |status| count(state.tasks.iter().filter(|task| task.projection.state == status));
        vec![
            ("task_count", count(&state.tasks)),
            ("completed_task_count", tasks_that_are(WorkStatus::Completed)),
            ("blocked_task_count", tasks_that_are(WorkStatus::Blocked)),
            ("retry_used_count", self.used(Resource::Retries)),
            ("duplicate_rejection_count", amount(self.events(EventCause::DuplicateMessage, |_| true), "count")),
            (
                "late_result_rejection_count",
                amount(self.events(EventCause::MessageRejected, |why| why.contains("late")), "count"),
            ),
            ("deadlock_count", amount((state.wait_report().kind == WaitKind::Deadlock).into(), "count")),
        ]
    }

    /// Only a verification that allows adoption completes a task, so all that are observed are verified.
    fn solver(&self) -> Group {
        let verified = &self.observed.verification_ids;
        let statuses = if verified.is_empty() { "none".to_owned() } else { format!("verified:{}", verified.len()) };
        vec![
            ("solver_task_count", count(&self.plan.solver_requests)),
            ("status_counts", text(statuses, "status-counts")),
            ("verified_result_count", count(verified)),
            ("adoptable_result_count", count(verified)),
            ("solver_calls_used", self.used(Resource::SolverCalls)),
            ("solver_steps_used", self.used(Resource::SolverSteps)),
        ]
    }

    fn evidence(&self) -> Group {
        let claims =
            |states: &[ClaimState]| self.with_ledger(count(self.claims().filter(|(it, _)| states.contains(&it.state))));
        vec![
            ("claim_count", claims(ClaimState::ALL)),
            ("verified_claim_count", claims(&[ClaimState::Verified])),
            ("unverified_claim_count", claims(&[ClaimState::Implemented, ClaimState::Unverified])),
            ("known_problem_count", claims(&[ClaimState::KnownProblem])),
            ("missing_evidence_count", self.with_ledger(count(self.claims().filter(|(_, has_passed)| !has_passed)))),
        ]
    }

    fn handoff(&self) -> Group {
        let status = self.observed.handoff.as_ref().map(|(_, status)| *status);
        let figures = [
            ("handoff_created_count", count(status)),
            ("handoff_resume_failure_count", count(status.filter(|status| *status != WorkStatus::Completed))),
            ("incomplete_item_count", none_by_refusal()),
            ("open_decision_count", none_by_refusal()),
            ("known_problem_count", none_by_refusal()),
        ];
        figures.map(|(name, figure)| (name, status.and(figure))).into()
    }

    /// An attempt that failed leaves no event, so attempts cannot be counted.
    fn recovery(&self) -> Group {
        use WorkflowCause::{OutcomeProduced, PlanSuperseded, RecoveryObserved, RuntimeStarted};
        let is_resumption = |cause: &&WorkflowCause| {
            !matches!(cause, RuntimeStarted | RecoveryObserved | PlanSuperseded | OutcomeProduced)
        };
        vec![
            ("resume_attempt_count", None),
            // The first event starts the run, whatever its cause.
            ("successful_resume_count", count(self.causes.iter().skip(1).filter(is_resumption))),
            ("recovery_attempt_count", None),
            ("successful_recovery_count", count(self.causes.iter().filter(|cause| **cause == RecoveryObserved))),
            ("ambiguous_effect_count", count(self.ambiguities)),
        ]
    }

    fn approval(&self) -> Group {
        let state = self.history.state();
        let rejected = |with_windows: bool| {
            self.events(EventCause::MessageRejected, |why| {
                why.starts_with("approval-") && (with_windows || !why.contains("time-window"))
            })
        };
        let is_refusal = |payload: &&MessagePayload| matches!(payload, MessagePayload::ApprovalDecision(it) if it.decision == ApprovalVerdict::Rejected);
        let refusals =
            self.history.messages().map(|message| &message.content.payload).filter(is_refusal).count() as u64;
        let expired = self.events(EventCause::ApprovalProposalExpired, |_| true);
        let failures = rejected(true) + expired + self.events(EventCause::DispatchApprovalBlocked, |_| true);
        vec![
            ("required_approval_count", count(self.plan.protected_effects.iter().flat_map(|it| &it.approval_types))),
            ("consumed_approval_count", count(&state.consumed_approvals)),
            ("refused_approval_count", amount(rejected(false) + refusals, "count")),
            ("expired_approval_count", amount(expired, "count")),
            ("pending_approval_count", count(state.tasks.iter().filter(|task| task.is_blocked_by(APPROVAL_REQUIRED)))),
            ("approval_revalidation_failure_count", amount(failures, "count")),
        ]
    }

    fn cost(&self) -> Group {
        let (cost, used) = (&self.plan.budget.cost, self.history.state().used[Resource::Microunits]);
        let money = |of_limit: &dyn Fn(u64) -> u64| amount(of_limit(cost.max_microunits?), "microunits");
        vec![
            ("status", text(cost.status.as_str(), "availability-status")),
            ("currency", cost.currency.as_ref().and_then(|currency| text(currency, "iso-4217"))),
            ("budget_microunits", money(&|limit| limit)),
            ("used_microunits", money(&|_| used)),
            ("remaining_microunits", money(&|limit| limit.saturating_sub(used))),
        ]
    }
}

/// As many ids as fit, and then the number of the rest, as `FR-1,FR-2,+7`.
fn joined(ids: &[&String]) -> String {
    let first = |shown: usize| {
        let rest = (shown < ids.len()).then(|| format!("+{}", ids.len() - shown));
        ids[..shown].iter().map(|id| (*id).clone()).chain(rest).collect::<Vec<_>>().join(",")
    };
    let fitting = (0..=ids.len().min(MAX_TEXT)).rev().map(first).find(|text| text.len() <= MAX_TEXT);
    fitting.filter(|text| !text.is_empty()).unwrap_or_else(|| "none".to_owned())
}
