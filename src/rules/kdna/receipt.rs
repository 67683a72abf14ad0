//! A receipt answers one request, and agrees with itself on what arrived and what it cost.

use super::audit::{Audit, Source};
use super::codes::{
    HOST_CAPSULE_DELIVERY_DIGEST_MISMATCH, HOST_REQUEST_ID_MISMATCH, HOST_USAGE_MISMATCH,
    TRACE_CAPSULE_DELIVERY_DIGEST_MISMATCH, VALIDATION_CONTEXT_INVALID,
};
use super::request::DECLARED_DIGEST;
use super::{holds, limits};
use crate::records::kdna::{AgentHostReceipt, AgentHostRequest, DeliveryComparison, JudgmentTrace, ObservationBasis};
use crate::rules::{Chain, Code, Findings, Rules, Subject};

const SENT: &str = "/runtime_receipt/sender_capsule_delivery_digest";
const RECOMPUTED: &str = "/runtime_receipt/host_recomputed_capsule_delivery_digest";
const ECHOED: &str = "/runtime_receipt/echoed_capsule_delivery_digest";

pub(super) const NO_MISMATCH: &str = "the comparison says \"mismatched\", but the host's digest is the sender's";

impl Rules for AgentHostReceipt {
    fn alone(receipt: Subject<Self>, findings: &mut Findings) {
        limits::check(receipt.document(), findings);
    }

    fn linked(receipt: Subject<Self>, chain: &mut Chain) {
        let under_trace = holds::<JudgmentTrace>(chain);
        let request = chain
            .companion_where("request", |request: Subject<AgentHostRequest>| request.request_id == receipt.request_id);
        let request = Source::of("the request", request);
        let mut audit = Audit::new(receipt.node(), chain.findings());
        if under_trace {
            audit.recode_with(code_under_trace);
        }
        audit.equal(HOST_REQUEST_ID_MISMATCH, "/request_id", request.at("/request_id"));
        check_digests(&receipt, request.at(DECLARED_DIGEST), &mut audit);
        check_usage_is_repeated(&receipt, "", &mut audit);
        for (observed, repeated) in [
            ("/runtime_receipt/usage/tokens_used", "/outcome/usage/tokens_used"),
            ("/runtime_receipt/usage/model_calls", "/outcome/usage/model_calls"),
        ] {
            audit.equal(HOST_USAGE_MISMATCH, repeated, audit.own(observed));
        }
    }
}

fn code_under_trace(code: Code) -> Code {
    if code == HOST_CAPSULE_DELIVERY_DIGEST_MISMATCH {
        TRACE_CAPSULE_DELIVERY_DIGEST_MISMATCH
    } else {
        VALIDATION_CONTEXT_INVALID
    }
}

fn check_digests(receipt: &AgentHostReceipt, declared: Source, audit: &mut Audit) {
    let code = HOST_CAPSULE_DELIVERY_DIGEST_MISMATCH;
    let runtime = &receipt.runtime_receipt;
    if runtime.capsule_delivery_comparison == DeliveryComparison::Matched {
        let agreed = audit.agree(code, &[SENT, RECOMPUTED, ECHOED], declared);
        audit.equal(code, agreed.holder(), declared);
        return;
    }
    audit.equal(code, SENT, declared);
    if audit.trusts(SENT) && runtime.host_recomputed_capsule_delivery_digest == runtime.sender_capsule_delivery_digest {
        audit.error(code, RECOMPUTED, NO_MISMATCH);
    } else {
        audit.equal(code, ECHOED, audit.own(RECOMPUTED));
    }
}

/// An outcome has usage exactly when the host reports usage. `pointer` is where the receipt is in the audited record.
pub(super) fn check_usage_is_repeated(receipt: &AgentHostReceipt, pointer: &str, audit: &mut Audit) {
    let reported = receipt.runtime_receipt.usage.basis == ObservationBasis::HostReported;
    if receipt.outcome.as_ref().is_some_and(|outcome| outcome.usage.is_some() != reported) {
        let message = if reported {
            "the host reports usage in runtime_receipt.usage, so the outcome must repeat it"
        } else {
            "runtime_receipt.usage says that no usage was observed, so this must be null"
        };
        audit.error(HOST_USAGE_MISMATCH, format_args!("{pointer}/outcome/usage"), message);
    }
}
