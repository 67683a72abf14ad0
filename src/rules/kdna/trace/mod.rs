//! A trace agrees with itself, and with the records that it was written from.
//!
//! All rules are in `linked`, because a companion decides which of two disagreeing members is the wrong one. A rule
//! whose companion is absent compares against an absent [`Source`], which costs nothing.

mod budget;
mod delivery;

use super::audit::{Audit, Source};
use super::capabilities::{Obstacle, obstacle};
use super::codes::{
    TRACE_ASSET_IDENTITY_MISMATCH, TRACE_DIGEST_EVIDENCE_MISMATCH, TRACE_EXECUTION_EVIDENCE_MISMATCH,
    TRACE_HOST_RECEIPT_MISMATCH, TRACE_NEGOTIATION_EVIDENCE_MISMATCH, TRACE_PLAN_REF_MISMATCH,
    TRACE_RESULT_DIGEST_MISMATCH, TRACE_TERMINAL_STATE_MISMATCH, TRACE_UNDELIVERED_HOST_EVIDENCE,
};
use super::terms::{Terms, digests};
use super::{limits, receipt};
use crate::records::kdna::{
    AgentHostCapabilities, AgentHostReceipt, AgentHostRequest, BoundaryComparison, ComparisonState, ConsumptionPlan,
    DigestEvidence, JudgmentTrace, NegotiationIssue, NegotiationState, RuntimeCapsule, TraceStatus,
};
use crate::rules::{Chain, Findings, Rules, Subject};

const CAPABILITIES: &str = "/runtime_contract/host_capabilities";
const NEGOTIATION_STATE: &str = "/runtime_contract/negotiation_state";

impl Rules for JudgmentTrace {
    fn alone(trace: Subject<Self>, findings: &mut Findings) {
        limits::check(trace.document(), findings);
    }

    fn linked(trace: Subject<Self>, chain: &mut Chain) {
        let given = Companions::bind(trace.record(), chain);
        let audit = &mut Audit::new(trace.node(), chain.findings());

        if let Some(terms) = &given.terms {
            terms.check_plan_ref(TRACE_PLAN_REF_MISMATCH, audit);
            audit.equal_where_shared(TRACE_ASSET_IDENTITY_MISMATCH, "/asset_identity", terms.asset);
        }
        audit.equal(TRACE_NEGOTIATION_EVIDENCE_MISMATCH, CAPABILITIES, given.capabilities);
        if trace.overall_status == TraceStatus::Blocked {
            audit.equal(TRACE_TERMINAL_STATE_MISMATCH, "/host_receipt", given.receipt);
        }
        // Every rule below depends on whether a capsule was built, and would repeat a finding about that.
        let Some(built) = delivery::was_capsule_built(&trace, &given, audit) else { return };
        check_negotiation(&trace, built, audit);
        check_digest_evidence(&trace, built, &given, audit);
        delivery::check(&trace, &given, audit);
        if trace.overall_status != TraceStatus::Blocked {
            check_execution(&given, audit);
        }
        if let Some(receipt) = &trace.host_receipt {
            receipt::check_usage_is_repeated(receipt, "/host_receipt", audit);
        }
        budget::check(&trace, built, &given, audit);
        check_result(trace, audit);
    }
}

/// The records given with a trace.
struct Companions<'a> {
    terms: Option<Terms<'a>>,
    capabilities: Source<'a>,
    request: Source<'a>,
    receipt: Source<'a>,
    /// The request's capsule, or else one given by itself.
    capsule: Source<'a>,
    evidence: Source<'a>,
}

impl<'a> Companions<'a> {
    /// A role is unchecked only if the trace says that such a record exists.
    fn bind(trace: &JudgmentTrace, chain: &mut Chain<'a>) -> Self {
        let delivery = &trace.capsule_delivery_evidence;
        let plan =
            chain.companion_where("plan", |plan: Subject<ConsumptionPlan>| plan.plan_id == trace.plan_ref.plan_id);
        let capabilities = chain.companion_where("capabilities", |host: Subject<AgentHostCapabilities>| {
            *host == trace.runtime_contract.host_capabilities
        });
        let request = match &delivery.request_id {
            Some(id) => {
                chain.companion_where("request", |request: Subject<AgentHostRequest>| request.request_id == *id)
            }
            None => chain.optional(),
        };
        let receipt = match &trace.host_receipt {
            Some(embedded) => {
                chain.companion_where("receipt", |receipt: Subject<AgentHostReceipt>| receipt.record() == embedded)
            }
            None => chain.optional(),
        };
        let capsule = if delivery.host_boundary_comparison == BoundaryComparison::NotDelivered && request.is_none() {
            chain.companion::<RuntimeCapsule>("capsule")
        } else {
            chain.optional()
        };
        Self {
            terms: plan.map(Terms::of_plan).or_else(|| request.map(Terms::of_request)),
            capabilities: Source::of("the capabilities record", capabilities),
            request: Source::of("the request", request),
            receipt: Source::of("the receipt", receipt),
            capsule: Source::of("the request's capsule", request).at("/capsule").or(Source::of("the capsule", capsule)),
            evidence: Source::of("the digest evidence", chain.optional::<DigestEvidence>()),
        }
    }
}

fn check_negotiation(trace: &JudgmentTrace, built: bool, audit: &mut Audit) {
    let code = TRACE_NEGOTIATION_EVIDENCE_MISMATCH;
    let negotiation = &trace.runtime_contract;
    match (negotiation.negotiation_state, built) {
        (NegotiationState::Selected, false) => {
            let message = "a trace with no capsule cannot have selected a capsule version";
            return audit.error(TRACE_UNDELIVERED_HOST_EVIDENCE, NEGOTIATION_STATE, message);
        }
        (NegotiationState::Blocked | NegotiationState::NotStarted, true) => {
            return audit.error(code, NEGOTIATION_STATE, "a capsule was built, so this must be \"selected\"");
        }
        _ if !audit.trusts(CAPABILITIES) => return,
        _ => {}
    }
    let issue = NegotiationIssue::HostCapsulePairUnsupported;
    match (negotiation.negotiation_state, obstacle(&negotiation.host_capabilities)) {
        (NegotiationState::Selected, Some(Obstacle { member, reason })) => {
            let message = format!("the trace says that negotiation succeeded, but {reason}");
            audit.error(code, format_args!("{CAPABILITIES}/{member}"), message);
        }
        (NegotiationState::Blocked, None) => {
            audit.error(code, NEGOTIATION_STATE, "nothing in host_capabilities blocks negotiation");
        }
        (NegotiationState::Blocked, Some(Obstacle { reason, .. })) if negotiation.issue_code != Some(issue) => {
            audit.error(code, "/runtime_contract/issue_code", format!("this must be \"{issue}\": {reason}"));
        }
        _ => {}
    }
}

fn check_digest_evidence(trace: &JudgmentTrace, built: bool, given: &Companions, audit: &mut Audit) {
    let code = TRACE_DIGEST_EVIDENCE_MISMATCH;
    for (name, digest) in digests(&trace.digest_evidence) {
        let state = digest.comparison.state;
        let pointer = format_args!("/digest_evidence/{name}/comparison/state");
        if built && matches!(state, ComparisonState::Mismatched | ComparisonState::Unavailable) {
            audit.error(code, pointer, format!("a capsule was built, which a digest that is \"{state}\" forbids"));
        } else if !built && state != ComparisonState::Unavailable {
            let message = "no capsule was built, so this must be \"unavailable\"";
            audit.error(TRACE_UNDELIVERED_HOST_EVIDENCE, pointer, message);
        }
    }
    if !audit.trusts("/digest_evidence") {
        return;
    }
    // A capsule's own rules compare it with the plan and with separate digest evidence.
    audit.equal(code, "/digest_evidence", given.capsule.at("/digests").or(given.evidence));
    if built
        && given.capsule.node().is_none()
        && audit.trusts("/digest_evidence")
        && let Some(terms) = &given.terms
    {
        terms.check_expectations(code, "/digest_evidence", &trace.digest_evidence, audit);
    }
}

fn check_execution(given: &Companions, audit: &mut Audit) {
    audit.equal(TRACE_HOST_RECEIPT_MISMATCH, "/host_receipt", given.receipt);
    let copies = ["/host_receipt/runtime_receipt/model_identity", "/execution/model_identity"];
    audit.agree(TRACE_EXECUTION_EVIDENCE_MISMATCH, &copies, given.receipt.at("/runtime_receipt/model_identity"));
}

fn check_result(trace: Subject<JudgmentTrace>, audit: &mut Audit) {
    const OUTCOME: &str = "/host_receipt/outcome";
    if let Some(result) = &trace.result_ref
        && audit.trusts(OUTCOME)
        && let Some(digest) = trace.node().at(OUTCOME).map(|outcome| outcome.digest())
        && digest != *result.result_digest
    {
        let message = format!("this is not the digest of {OUTCOME}, which is {digest}");
        audit.error(TRACE_RESULT_DIGEST_MISMATCH, "/result_ref/result_digest", message);
    }
}
