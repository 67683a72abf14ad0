//! A capsule given as a file of its own, and the digest evidence in it.

use super::audit::{Audit, Source};
use super::codes::{
    HOST_ASSET_REF_MISMATCH, HOST_DIGEST_EXPECTATION_MISMATCH, HOST_PROJECTION_CONTRACT_MISMATCH,
    RUNTIME_CAPSULE_BUILD_INVALID, RUNTIME_CAPSULE_DIGEST_EVIDENCE_INVALID,
};
use super::terms::{Terms, digests};
use super::{holds, limits, request};
use crate::records::kdna::{
    AgentHostRequest, ComparisonState, ConsumptionPlan, DigestEvidence, JudgmentTrace, RuntimeCapsule,
};
use crate::rules::{Chain, Findings, Rules, Subject};

impl Rules for DigestEvidence {
    fn alone(evidence: Subject<Self>, findings: &mut Findings) {
        limits::check(evidence.document(), findings);
    }
}

impl Rules for RuntimeCapsule {
    fn alone(capsule: Subject<Self>, findings: &mut Findings) {
        limits::check(capsule.document(), findings);
    }

    fn linked(capsule: Subject<Self>, chain: &mut Chain) {
        // A request holds its own copy of the capsule: it compares the two, and checks that copy.
        if holds::<AgentHostRequest>(chain) {
            return;
        }
        let under_trace = holds::<JudgmentTrace>(chain);
        let plan = chain.optional::<ConsumptionPlan>();
        let evidence = Source::of("the digest evidence", chain.optional::<DigestEvidence>());
        let mut audit = Audit::new(capsule.node(), chain.findings());

        if let Some(plan) = plan {
            let terms = Terms::of_plan(plan);
            audit.equal_where_shared(HOST_ASSET_REF_MISMATCH, "/asset", terms.asset);
            audit.equal(HOST_ASSET_REF_MISMATCH, "/access", terms.asset.at("/access"));
            audit.equal(HOST_PROJECTION_CONTRACT_MISMATCH, "/profile", terms.profile);
            terms.check_expectations(HOST_DIGEST_EXPECTATION_MISMATCH, "/digests", &capsule.digests, &mut audit);
        }
        audit.equal(RUNTIME_CAPSULE_DIGEST_EVIDENCE_INVALID, "/digests", evidence);
        if !under_trace {
            check_build(&capsule, &mut audit);
            if let Some(plan) = plan {
                let limit = plan.budget.max_projection_chars;
                request::check_size("capsule", Some(capsule.node()), limit, "", &mut audit);
            }
        }
    }
}

/// KDNA checks these when it builds a capsule, and not when the capsule is part of a request or a trace.
fn check_build(capsule: &RuntimeCapsule, audit: &mut Audit) {
    if audit.trusts("/digests") {
        for (name, digest) in digests(&capsule.digests) {
            if digest.comparison.state == ComparisonState::Matched && digest.comparison.expected != digest.value {
                let message = "the comparison says \"matched\", but this is not the digest's value";
                let pointer = format_args!("/digests/{name}/comparison/expected");
                audit.error(RUNTIME_CAPSULE_DIGEST_EVIDENCE_INVALID, pointer, message);
            }
        }
    }
    for (original, copy) in [("/signature/state", "/trace/signature_state"), ("/profile", "/trace/profile")] {
        if audit.trusts(original) {
            audit.equal(RUNTIME_CAPSULE_BUILD_INVALID, copy, audit.own(original));
        }
    }
}
