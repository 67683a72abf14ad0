//! A request repeats its plan, and carries the capsule that the plan asked for.

use super::audit::{Audit, Source};
use super::codes::{
    CAPSULE_DELIVERY_DIGEST_MISMATCH, HOST_ASSET_ID_MISMATCH, HOST_ASSET_REF_MISMATCH, HOST_BUDGET_LIMIT_EXCEEDED,
    HOST_BUDGET_MISMATCH, HOST_DIGEST_EXPECTATION_MISMATCH, HOST_PLAN_REF_MISMATCH, HOST_PROJECTION_CONTRACT_MISMATCH,
    HOST_TASK_MISMATCH, TRACE_BUDGET_LIMIT_VIOLATION, TRACE_REQUEST_MISMATCH,
};
use super::limits;
use super::terms::{Terms, characters};
use crate::json::Node;
use crate::records::kdna::{
    AgentHostCapabilities, AgentHostReceipt, AgentHostRequest, ConsumptionPlan, DeliveryComparison, DigestEvidence,
    JudgmentTrace, RuntimeCapsule, TraceStatus,
};
use crate::rules::{Chain, Code, Findings, Rules, Subject};

pub(super) const DECLARED_DIGEST: &str = "/runtime_contract/capsule_delivery_digest";

impl Rules for AgentHostRequest {
    fn alone(request: Subject<Self>, findings: &mut Findings) {
        limits::check(request.document(), findings);
    }

    fn linked(request: Subject<Self>, chain: &mut Chain) {
        let status = chain.first::<JudgmentTrace>().map(|trace| trace.overall_status);
        // A receipt that refuses an altered capsule is right about it. A trace must also show what was meant to be sent.
        let refused = status.is_none()
            && chain.all::<AgentHostReceipt>().iter().any(|receipt| {
                receipt.request_id == request.request_id
                    && receipt.runtime_receipt.capsule_delivery_comparison == DeliveryComparison::Mismatched
            });
        let plan =
            chain.companion_where("plan", |plan: Subject<ConsumptionPlan>| plan.plan_id == request.plan_ref.plan_id);
        chain.companion::<AgentHostCapabilities>("capabilities");
        let capsule = Source::of("the capsule", chain.optional::<RuntimeCapsule>());
        let evidence = Source::of("the digest evidence", chain.optional::<DigestEvidence>());

        let mut audit = Audit::new(request.node(), chain.findings());
        if status.is_some() {
            audit.recode_with(code_under_trace);
        }
        let terms = plan.map_or_else(|| Terms::of_request(request), Terms::of_plan);
        check_terms(&terms, &mut audit);
        check_capsule(&request, &terms, &mut audit);
        if audit.trusts("/capsule") {
            audit.equal(CAPSULE_DELIVERY_DIGEST_MISMATCH, "/capsule", capsule);
            audit.equal(HOST_DIGEST_EXPECTATION_MISMATCH, "/capsule/digests", evidence);
        }
        if !refused && audit.trusts("/capsule") {
            check_declared_digest(request, &mut audit);
        }
        if status != Some(TraceStatus::Blocked) {
            check_sizes(request, &mut audit);
        }
    }
}

fn code_under_trace(code: Code) -> Code {
    if code == HOST_BUDGET_LIMIT_EXCEEDED { TRACE_BUDGET_LIMIT_VIOLATION } else { TRACE_REQUEST_MISMATCH }
}

fn check_terms(terms: &Terms, audit: &mut Audit) {
    terms.check_plan_ref(HOST_PLAN_REF_MISMATCH, audit);
    audit.equal(HOST_TASK_MISMATCH, "/task", terms.task);
    audit.equal(HOST_ASSET_ID_MISMATCH, "/authority/asset_id", terms.asset.at("/asset_id"));
    audit.equal_where_shared(HOST_ASSET_REF_MISMATCH, "/asset", terms.asset);
    audit.equal(HOST_PROJECTION_CONTRACT_MISMATCH, "/projection_contract/profile", terms.profile);
    audit.equal(HOST_BUDGET_MISMATCH, "/budget", terms.budget);
}

fn check_capsule(request: &AgentHostRequest, terms: &Terms, audit: &mut Audit) {
    audit.equal_where_shared(HOST_ASSET_REF_MISMATCH, "/capsule/asset", terms.asset);
    audit.equal(HOST_ASSET_REF_MISMATCH, "/capsule/access", terms.asset.at("/access"));
    audit.equal(HOST_PROJECTION_CONTRACT_MISMATCH, "/capsule/profile", terms.profile);
    terms.check_expectations(HOST_DIGEST_EXPECTATION_MISMATCH, "/capsule/digests", &request.capsule.digests, audit);
}

fn check_declared_digest(request: Subject<AgentHostRequest>, audit: &mut Audit) {
    if let Some(digest) = request.node().get("capsule").map(|capsule| capsule.digest())
        && digest != *request.runtime_contract.capsule_delivery_digest
    {
        let message = format!("this is not the digest of the request's capsule, which is {digest}");
        audit.error(CAPSULE_DELIVERY_DIGEST_MISMATCH, DECLARED_DIGEST, message);
    }
}

fn check_sizes(request: Subject<AgentHostRequest>, audit: &mut Audit) {
    let budget = &request.budget;
    for (member, limit, pointer) in [
        ("capsule", budget.max_projection_chars, "/budget/max_projection_chars"),
        ("task", budget.max_task_chars, "/budget/max_task_chars"),
    ] {
        check_size(member, request.node().get(member), limit, pointer, audit);
    }
}

pub(super) fn check_size(name: &str, value: Option<Node>, limit: u64, pointer: &str, audit: &mut Audit) {
    if let Some(size) = value.map(characters).filter(|&size| size > limit) {
        let message = format!("the {name} has {size} characters, over its limit of {limit}");
        audit.error(HOST_BUDGET_LIMIT_EXCEEDED, pointer, message);
    }
}
