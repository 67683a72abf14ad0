//! Negotiation: whether a host can take part in a plan.

use super::codes::HOST_CAPSULE_PAIR_UNSUPPORTED;
use super::limits;
use crate::records::kdna::{AgentHostCapabilities, AgentHostRequest, CapabilityBasis, ConsumptionPlan, JudgmentTrace};
use crate::rules::{Chain, Findings, Rules, Subject};

impl Rules for AgentHostCapabilities {
    fn alone(host: Subject<Self>, findings: &mut Findings) {
        limits::check(host.document(), findings);
    }

    fn linked(host: Subject<Self>, chain: &mut Chain) {
        // A trace records the negotiation, failed or not, and its own rules check that account.
        if super::holds::<JudgmentTrace>(chain) {
            return;
        }
        let negotiates =
            super::holds::<AgentHostRequest>(chain) || chain.companion::<ConsumptionPlan>("plan").is_some();
        if negotiates && let Some(Obstacle { member, reason }) = obstacle(&host) {
            let message = format!("negotiation fails: {reason}");
            chain.findings().error(HOST_CAPSULE_PAIR_UNSUPPORTED, format_args!("/{member}"), message);
        }
    }
}

/// The member of a host's capabilities that blocks negotiation.
pub(super) struct Obstacle {
    pub(super) member: &'static str,
    pub(super) reason: &'static str,
}

/// The schemas leave plan, core and host one capsule version and one protocol, and make each offer them. So those
/// always agree, and only the host's ability to vouch for a capsule is open.
pub(super) fn obstacle(host: &AgentHostCapabilities) -> Option<Obstacle> {
    if host.capability_basis != CapabilityBasis::RegisteredDescriptor {
        Some(Obstacle { member: "capability_basis", reason: "the host's capabilities are assumed, not registered" })
    } else if host.capsule_digest_profiles.is_empty() {
        Some(Obstacle { member: "capsule_digest_profiles", reason: "the host lists no way to digest a capsule" })
    } else {
        None
    }
}
