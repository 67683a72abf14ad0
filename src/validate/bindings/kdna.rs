//! What KDNA's records bind.

use super::Key::*;
use super::{Binding, Key, Match, Need, Record, binds};
use crate::records::kdna::*;

const DECLARED: Key = At("/runtime_contract/capsule_delivery_digest");
const REQUEST_ID: (Key, Key) = (At("/request_id"), At("/request_id"));
const TRACED_REQUEST_ID: (Key, Key) = (At("/capsule_delivery_evidence/request_id"), At("/request_id"));
const OBSERVED: Key = At("/capsule_delivery_evidence/observed");
const PLAN_DIGEST: Key = At("/plan_ref/plan_digest");

const fn plan<T: Record>() -> Binding {
    binds::<T, ConsumptionPlan>("plan", &[Match(&[(PLAN_DIGEST, At("/integrity/plan_digest"))])])
        .or_stale(&[(At("/plan_ref/plan_id"), At("/plan_id"))])
        .governs()
}

pub(super) const BINDINGS: &[Binding] = &[
    plan::<JudgmentTrace>(),
    binds::<JudgmentTrace, AgentHostRequest>(
        "request",
        &[Match(&[TRACED_REQUEST_ID, (OBSERVED, DECLARED), (PLAN_DIGEST, PLAN_DIGEST)])],
    )
    .or_stale(&[TRACED_REQUEST_ID])
    .governs(),
    binds::<JudgmentTrace, AgentHostReceipt>("receipt", &[Match(&[(Digest("/host_receipt"), Digest(""))])])
        .or_stale(&[(At("/host_receipt/request_id"), At("/request_id"))])
        .governs(),
    binds::<JudgmentTrace, AgentHostCapabilities>(
        "capabilities",
        &[Match(&[(Digest("/runtime_contract/host_capabilities"), Digest(""))])],
    )
    .needed(Need::Never)
    .governs(),
    binds::<JudgmentTrace, RuntimeCapsule>("capsule", &[Match(&[(OBSERVED, Digest(""))])])
        .needed(Need::IfUnchecked)
        .governs(),
    binds::<AgentHostReceipt, AgentHostRequest>(
        "request",
        &[Match(&[REQUEST_ID, (At("/runtime_receipt/sender_capsule_delivery_digest"), DECLARED)])],
    )
    .or_stale(&[REQUEST_ID])
    .governs(),
    plan::<AgentHostRequest>(),
];
