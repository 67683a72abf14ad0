//! A trace's budget: the plan's limits, the measured values, and the comparison that follows from the two.

use super::Companions;
use crate::records::kdna::BudgetState::{self, Exceeded, NotLimited, NotObserved, WithinLimit};
use crate::records::kdna::{BoundaryComparison, BudgetEvidence, ErrorPhase, JudgmentTrace, TraceStatus};
use crate::rules::kdna::audit::Audit;
use crate::rules::kdna::codes::{
    HOST_USAGE_MISMATCH, PRE_HOST_BUDGET_NOT_EXCEEDED, TRACE_BUDGET_LIMIT_VIOLATION, TRACE_BUDGET_MISMATCH,
    TRACE_PRE_HOST_BUDGET_MISMATCH,
};
use crate::rules::kdna::terms::characters;

const PROJECTION_CHARS: &str = "/budget/actual/projection_chars";
const TASK_CHARS: &str = "/budget/actual/task_chars";
const ELAPSED_MS: &str = "/budget/actual/elapsed_ms";
const TOKENS_USED: &str = "/budget/actual/tokens_used";
const MODEL_CALLS: &str = "/budget/actual/model_calls";

/// One limit of a budget, with what was spent of it and what the trace concludes.
struct Dimension {
    name: &'static str,
    limit_pointer: &'static str,
    value_pointer: &'static str,
    limit: Option<u64>,
    value: Option<u64>,
    stated: BudgetState,
}

impl Dimension {
    fn all(budget: &BudgetEvidence) -> [Self; 5] {
        let BudgetEvidence { limits, actual, comparison, .. } = budget;
        [
            Self {
                name: "projection_chars",
                limit_pointer: "/budget/limits/max_projection_chars",
                value_pointer: PROJECTION_CHARS,
                limit: Some(limits.max_projection_chars),
                value: actual.projection_chars,
                stated: comparison.projection_chars,
            },
            Self {
                name: "task_chars",
                limit_pointer: "/budget/limits/max_task_chars",
                value_pointer: TASK_CHARS,
                limit: Some(limits.max_task_chars),
                value: Some(actual.task_chars),
                stated: comparison.task_chars,
            },
            Self {
                name: "elapsed_ms",
                limit_pointer: "/budget/limits/deadline_ms",
                value_pointer: ELAPSED_MS,
                limit: Some(limits.deadline_ms),
                value: actual.elapsed_ms,
                stated: comparison.elapsed_ms,
            },
            Self {
                name: "tokens_used",
                limit_pointer: "/budget/limits/max_tokens",
                value_pointer: TOKENS_USED,
                limit: limits.max_tokens,
                value: actual.tokens_used,
                stated: comparison.tokens_used,
            },
            Self {
                name: "model_calls",
                limit_pointer: "/budget/limits/max_model_calls",
                value_pointer: MODEL_CALLS,
                limit: limits.max_model_calls,
                value: actual.model_calls,
                stated: comparison.model_calls,
            },
        ]
    }

    fn state(&self) -> BudgetState {
        match (self.limit, self.value) {
            (None, _) => NotLimited,
            (_, None) => NotObserved,
            (Some(limit), Some(value)) if value <= limit => WithinLimit,
            _ => Exceeded,
        }
    }

    fn facts(&self) -> String {
        match (self.limit, self.value) {
            (None, _) => "there is no limit".to_owned(),
            (_, None) => "the value was not observed".to_owned(),
            (Some(limit), Some(value)) => format!("the value is {value} and the limit {limit}"),
        }
    }

    /// Sizes are known, and enforced, before the host is called.
    fn is_size(&self) -> bool {
        matches!(self.value_pointer, PROJECTION_CHARS | TASK_CHARS)
    }
}

pub(super) fn check(trace: &JudgmentTrace, built: bool, given: &Companions, audit: &mut Audit) {
    if let Some(terms) = &given.terms {
        audit.equal(TRACE_BUDGET_MISMATCH, "/budget/limits", terms.budget);
    }
    check_sizes(trace, built, given, audit);
    check_usage(trace, given, audit);
    let dimensions = Dimension::all(&trace.budget);
    check_comparisons(trace, &dimensions, audit);

    let undelivered = trace.capsule_delivery_evidence.host_boundary_comparison == BoundaryComparison::NotDelivered;
    if undelivered && given.request.node().is_none() && given.capsule.node().is_some() {
        check_stop_before_delivery(trace, &dimensions, audit);
    }
}

fn check_sizes(trace: &JudgmentTrace, built: bool, given: &Companions, audit: &mut Audit) {
    let actual = &trace.budget.actual;
    if actual.projection_chars.is_some() != built {
        let message = if built {
            "a capsule was built, so this cannot be null"
        } else {
            "no capsule was built, so this must be null"
        };
        audit.error(TRACE_BUDGET_MISMATCH, PROJECTION_CHARS, message);
    }
    for (name, pointer, stated, counted) in [
        ("capsule", PROJECTION_CHARS, actual.projection_chars, given.capsule.node()),
        ("task", TASK_CHARS, Some(actual.task_chars), given.terms.and_then(|terms| terms.task.node())),
    ] {
        if let Some((stated, counted)) =
            stated.zip(counted.map(characters)).filter(|(stated, counted)| stated != counted)
        {
            audit.error(
                TRACE_BUDGET_MISMATCH,
                pointer,
                format!("this is {stated}, but the {name} has {counted} characters"),
            );
        }
    }
}

/// Time, tokens and calls are the receipt's. The schema ties each basis to its values, so the bases need no rule.
fn check_usage(trace: &JudgmentTrace, given: &Companions, audit: &mut Audit) {
    let actual = &trace.budget.actual;
    if trace.host_receipt.is_none() {
        for (pointer, value) in
            [(ELAPSED_MS, actual.elapsed_ms), (TOKENS_USED, actual.tokens_used), (MODEL_CALLS, actual.model_calls)]
        {
            if value.is_some() && audit.trusts("/host_receipt") {
                audit.error(TRACE_BUDGET_MISMATCH, pointer, "the trace has no receipt, so this must be null");
            }
        }
        return;
    }
    let reported = given.receipt.at("/runtime_receipt/usage");
    if audit.trusts("/host_receipt/runtime_receipt/usage") {
        let copies = ["/host_receipt/runtime_receipt/usage/elapsed_ms", ELAPSED_MS];
        audit.agree(TRACE_BUDGET_MISMATCH, &copies, reported.at("/elapsed_ms"));
    }
    for (member, observed, repeated, spent) in [
        (
            "/tokens_used",
            "/host_receipt/runtime_receipt/usage/tokens_used",
            "/host_receipt/outcome/usage/tokens_used",
            TOKENS_USED,
        ),
        (
            "/model_calls",
            "/host_receipt/runtime_receipt/usage/model_calls",
            "/host_receipt/outcome/usage/model_calls",
            MODEL_CALLS,
        ),
    ] {
        if audit.trusts(observed) {
            let agreed = audit.consensus(&[observed, repeated, spent], reported.at(member));
            audit.equal(HOST_USAGE_MISMATCH, observed, agreed);
            audit.equal(HOST_USAGE_MISMATCH, repeated, agreed);
            audit.equal(TRACE_BUDGET_MISMATCH, spent, agreed);
        }
    }
}

fn check_comparisons(trace: &JudgmentTrace, dimensions: &[Dimension; 5], audit: &mut Audit) {
    for dimension in dimensions {
        if !(audit.trusts(dimension.limit_pointer) && audit.trusts(dimension.value_pointer)) {
            continue;
        }
        let pointer = format_args!("/budget/comparison/{}", dimension.name);
        let state = dimension.state();
        if dimension.stated != state {
            audit.error(TRACE_BUDGET_MISMATCH, pointer, format!("{}, so this must be \"{state}\"", dimension.facts()));
        } else if state == Exceeded && !may_exceed(trace.overall_status, dimension) {
            let message =
                format!("{}, which a trace that is \"{}\" may not exceed", dimension.facts(), trace.overall_status);
            audit.error(TRACE_BUDGET_LIMIT_VIOLATION, pointer, message);
        }
    }
    // Where a dimension is reported, `overall` may follow either what it says or what it should.
    let computed = overall(dimensions.each_ref().map(Dimension::state));
    let stated = trace.budget.comparison.overall;
    if stated != computed && stated != overall(dimensions.each_ref().map(|dimension| dimension.stated)) {
        let message = format!("the five comparisons make this \"{computed}\"");
        audit.error(TRACE_BUDGET_MISMATCH, "/budget/comparison/overall", message);
    }
}

fn overall(states: [BudgetState; 5]) -> BudgetState {
    [Exceeded, NotObserved].into_iter().find(|worst| states.contains(worst)).unwrap_or(WithinLimit)
}

fn may_exceed(status: TraceStatus, dimension: &Dimension) -> bool {
    status == TraceStatus::Blocked || (status == TraceStatus::TimedOut && !dimension.is_size())
}

/// A capsule that never became a request was stopped by its budget, and KDNA fixes how a trace says that.
fn check_stop_before_delivery(trace: &JudgmentTrace, dimensions: &[Dimension; 5], audit: &mut Audit) {
    let code = TRACE_PRE_HOST_BUDGET_MISMATCH;
    if audit.trusts("/budget")
        && !dimensions.iter().any(|dimension| dimension.is_size() && dimension.stated == Exceeded)
    {
        let message = "a capsule is given with no request, as if the budget had stopped it, but no size is exceeded";
        return audit.error(PRE_HOST_BUDGET_NOT_EXCEEDED, "/budget/comparison", message);
    }
    if trace.execution.model_identity.value.is_some() {
        audit.error(
            code,
            "/execution/model_identity",
            "the budget stopped the capsule, so no host could report a model",
        );
    }
    let [error] = trace.errors.as_slice() else {
        return audit.error(code, "/errors", "a trace that its budget stopped has exactly one error");
    };
    for (member, found, wanted) in [
        ("code", error.code.as_str(), "KDNA_HOST_BUDGET_LIMIT_EXCEEDED"),
        ("phase", error.phase.as_str(), ErrorPhase::Budget.as_str()),
        ("message", error.message.as_str(), "Pre-Host projection or task budget exceeded."),
    ] {
        if found != wanted {
            let message = format!("the budget stopped the capsule, so this must be \"{wanted}\"");
            audit.error(code, format_args!("/errors/0/{member}"), message);
        }
    }
}
