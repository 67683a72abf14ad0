//! How far the capsule got, and whether everything in the trace tells the same story about it.

use super::{Companions, NEGOTIATION_STATE};
use crate::json::Document;
use crate::records::kdna::{BoundaryComparison, DeliveryStatus, JudgmentTrace, NegotiationState};
use crate::rules::Code;
use crate::rules::kdna::audit::{Audit, Source};
use crate::rules::kdna::codes::{
    TRACE_CAPSULE_DELIVERY_DIGEST_MISMATCH as DELIVERY_MISMATCH, TRACE_NEGOTIATION_EVIDENCE_MISMATCH,
    TRACE_UNDELIVERED_HOST_EVIDENCE as UNDELIVERED_EVIDENCE,
};
use crate::rules::kdna::receipt::NO_MISMATCH;
use crate::rules::kdna::request::DECLARED_DIGEST;

const BOUNDARY: &str = "/capsule_delivery_evidence/host_boundary_comparison";
const REQUEST_ID: &str = "/capsule_delivery_evidence/request_id";
const PROFILE: &str = "/projection_actual/profile";
const DEVIATED: &str = "/projection_actual/profile_deviated_from_plan";

// The places of the capsule's digest, as the sender and as the host computed it.
const OBSERVED: &str = "/capsule_delivery_evidence/observed";
const PROJECTED: &str = "/projection_actual/capsule_delivery_digest";
const RECEIPT_SENT: &str = "/host_receipt/runtime_receipt/sender_capsule_delivery_digest";
const RECEIPT_RECOMPUTED: &str = "/host_receipt/runtime_receipt/host_recomputed_capsule_delivery_digest";
const RECEIPT_ECHOED: &str = "/host_receipt/runtime_receipt/echoed_capsule_delivery_digest";
const RECOMPUTED: &str = "/capsule_delivery_evidence/host_recomputed";
const ECHOED: &str = "/capsule_delivery_evidence/host_echoed";

/// Whether a capsule was built, or `None` after reporting that the trace is wrong about that as a whole.
pub(super) fn was_capsule_built(trace: &JudgmentTrace, given: &Companions, audit: &mut Audit) -> Option<bool> {
    let delivery = &trace.capsule_delivery_evidence;
    let selected = trace.runtime_contract.negotiation_state == NegotiationState::Selected;
    match delivery.host_boundary_comparison {
        BoundaryComparison::Unavailable if given.capsule.node().is_some() => {
            let message = format!("the trace says that no capsule was built, but {} is given", given.capsule.holder());
            if selected {
                audit.error(UNDELIVERED_EVIDENCE, BOUNDARY, message);
            } else {
                audit.error(TRACE_NEGOTIATION_EVIDENCE_MISMATCH, NEGOTIATION_STATE, message);
            }
            None
        }
        BoundaryComparison::NotDelivered if !selected && delivery.observed.is_none() => {
            audit.error(UNDELIVERED_EVIDENCE, BOUNDARY, "no capsule was built, so this must be \"unavailable\"");
            None
        }
        boundary => Some(boundary != BoundaryComparison::Unavailable),
    }
}

pub(super) fn check(trace: &JudgmentTrace, given: &Companions, audit: &mut Audit) {
    let boundary = trace.capsule_delivery_evidence.host_boundary_comparison;
    let (sender_code, host_code, status) = match boundary {
        BoundaryComparison::Matched => (DELIVERY_MISMATCH, DELIVERY_MISMATCH, DeliveryStatus::CorrelatedResponse),
        BoundaryComparison::Mismatched => {
            (UNDELIVERED_EVIDENCE, DELIVERY_MISMATCH, DeliveryStatus::RejectedBeforeExecution)
        }
        BoundaryComparison::NotObserved => {
            (UNDELIVERED_EVIDENCE, UNDELIVERED_EVIDENCE, DeliveryStatus::RejectedBeforeExecution)
        }
        BoundaryComparison::NotDelivered | BoundaryComparison::Unavailable => {
            (UNDELIVERED_EVIDENCE, UNDELIVERED_EVIDENCE, DeliveryStatus::NotDelivered)
        }
    };
    let because = format_args!("host_boundary_comparison is \"{boundary}\"");
    if trace.execution.delivery_status != status {
        audit.error(host_code, "/execution/delivery_status", format!("{because}, so this must be \"{status}\""));
    }
    let answered = matches!(boundary, BoundaryComparison::Matched | BoundaryComparison::Mismatched);
    if trace.host_receipt.is_some() != answered {
        let wanted = if answered { "the host's receipt" } else { "null" };
        audit.error(host_code, "/host_receipt", format!("{because}, so this must be {wanted}"));
    }
    check_projection(trace, given, sender_code, audit);
    if boundary == BoundaryComparison::Unavailable {
        return;
    }
    check_digests(boundary, given, sender_code, audit);
    if trace.capsule_delivery_evidence.request_id.is_some() {
        let requested = given.request.at("/request_id");
        let witness = requested.or(given.receipt.at("/request_id"));
        let agreed = audit.agree(host_code, &["/host_receipt/request_id", REQUEST_ID], witness);
        audit.equal(host_code, agreed.holder(), requested);
    }
}

/// The sender's account of its capsule is there exactly when a capsule was built, and follows the plan.
fn check_projection(trace: &JudgmentTrace, given: &Companions, code: Code, audit: &mut Audit) {
    let (delivery, projection) = (&trace.capsule_delivery_evidence, &trace.projection_actual);
    let built = delivery.host_boundary_comparison != BoundaryComparison::Unavailable;
    for (pointer, present) in [
        (OBSERVED, delivery.observed.is_some()),
        (PROFILE, projection.profile.is_some()),
        (PROJECTED, projection.capsule_delivery_digest.is_some()),
        (DEVIATED, projection.profile_deviated_from_plan.is_some()),
    ] {
        match (built, present) {
            (true, false) => audit.error(code, pointer, "a capsule was built, so this cannot be null"),
            (false, true) => audit.error(code, pointer, "no capsule was built, so this must be null"),
            _ => {}
        }
    }
    if !built {
        return;
    }
    if !delivery.sender_computed {
        let message = "the sender must compute the digest of a capsule that it builds";
        audit.error(code, "/capsule_delivery_evidence/sender_computed", message);
    }
    if projection.profile_deviated_from_plan == Some(true) {
        audit.error(code, DEVIATED, "a capsule must have the profile that its plan asks for");
    }
    audit.equal(code, PROFILE, given.terms.map_or(given.capsule.at("/profile"), |terms| terms.profile));
}

fn check_digests(boundary: BoundaryComparison, given: &Companions, sender_code: Code, audit: &mut Audit) {
    let declared = given.request.at(DECLARED_DIGEST);
    // With no request to declare it, the digest of a capsule given by itself stands in.
    let lone_capsule = given.capsule.node().filter(|_| declared.node().is_none());
    let computed = lone_capsule.map(|capsule| Document::of(&capsule.digest().to_string()).unwrap_or_default());
    let declared = declared.or(Source::new("the capsule", computed.as_ref().map(Document::root)));
    let sent = if boundary == BoundaryComparison::Matched {
        let copies = [OBSERVED, PROJECTED, RECEIPT_SENT, RECEIPT_RECOMPUTED, RECEIPT_ECHOED, RECOMPUTED, ECHOED];
        audit.agree(DELIVERY_MISMATCH, &copies, declared)
    } else {
        let Some(sent) = check_sender_digests(declared, sender_code, audit) else { return };
        sent
    };
    if boundary == BoundaryComparison::Mismatched {
        let copies = [RECOMPUTED, ECHOED, RECEIPT_RECOMPUTED, RECEIPT_ECHOED];
        let witness = given.receipt.at("/runtime_receipt/host_recomputed_capsule_delivery_digest");
        let received = audit.agree(DELIVERY_MISMATCH, &copies, witness);
        if received.node() == sent.node() {
            audit.error(DELIVERY_MISMATCH, received.holder(), NO_MISMATCH);
        }
    }
    audit.equal(sender_code, sent.holder(), declared);
}

/// Without a host that agrees, the sender's digest has only two or three copies. Returns the one to go by.
fn check_sender_digests<'a>(declared: Source, code: Code, audit: &mut Audit<'a, '_>) -> Option<Source<'a>> {
    if !(audit.trusts(OBSERVED) && audit.trusts(PROJECTED)) {
        return None;
    }
    let sent = audit.consensus(&[OBSERVED, PROJECTED, RECEIPT_SENT], declared);
    audit.equal(code, OBSERVED, sent);
    audit.equal(code, PROJECTED, sent);
    audit.equal(DELIVERY_MISMATCH, RECEIPT_SENT, sent);
    Some(sent)
}
