//! When an approval is in effect.

use jiff::Timestamp;

use super::codes::{APPROVAL_NOT_CURRENT, ROLE_NOT_ALLOWED};
use super::form::{Form, KIB};
use super::time::timestamp;
use super::tools::{check_command, check_origins, check_scope};
use crate::records::sdaqf::{ApprovalType, MigrationApproval, ToolApprover, ToolExecutionApproval};
use crate::rules::{Chain, Findings, Rules, Subject};

/// Checks that an approval has taken effect at `now`, and has not lapsed. A time that cannot be read is reported
/// with the record's form.
pub fn check_current(approved_at: &str, expires_at: Option<&str>, now: Timestamp, findings: &mut Findings) {
    if let Some(start) = timestamp(approved_at).filter(|start| now < *start) {
        let message = format!("the approval is not in effect yet: it starts at {start}");
        findings.error(APPROVAL_NOT_CURRENT, "/approved_at", message);
    }
    if let Some(end) = expires_at.and_then(timestamp).filter(|end| *end <= now) {
        findings.error(APPROVAL_NOT_CURRENT, "/expires_at", format!("the approval expired at {end}"));
    }
}

/// Checks that there is some time at which the approval is in effect.
pub(super) fn check_period(approved_at: &str, expires_at: Option<&str>, findings: &mut Findings) {
    if timestamp(approved_at).zip(expires_at.and_then(timestamp)).is_some_and(|(start, end)| end <= start) {
        findings.error(APPROVAL_NOT_CURRENT, "/expires_at", "the approval expires no later than it was given");
    }
}

/// Checks that the approval is in effect at the chain's time.
pub(super) fn check_in_effect(approved_at: &str, expires_at: Option<&str>, chain: &mut Chain) {
    match chain.at() {
        Some(now) => check_current(approved_at, expires_at, now, chain.findings()),
        None => chain.unchecked("time"),
    }
}

impl Rules for MigrationApproval {
    fn alone(approval: Subject<Self>, findings: &mut Findings) {
        Form::PLAIN.up_to(64 * KIB).with_values(10_000).check(approval.document(), findings);
        check_period(&approval.approved_at, Some(&approval.expires_at), findings);
    }

    fn linked(approval: Subject<Self>, chain: &mut Chain) {
        check_in_effect(&approval.approved_at, Some(&approval.expires_at), chain);
    }
}

impl Rules for ToolExecutionApproval {
    fn alone(approval: Subject<Self>, findings: &mut Findings) {
        Form::REGISTRY.up_to(64 * KIB).check(approval.document(), findings);
        let scope = &approval.scope;
        check_command(&scope.command, "/scope/command", findings);
        check_scope(&scope.normal_scope, &scope.protected_paths, "/scope", findings);
        check_origins(&scope.network_destinations, "/scope/network_destinations", findings);
        if (approval.approval_type == ApprovalType::Owner) != (approval.approved_by == ToolApprover::Owner) {
            let message = "the owner gives the type \"owner\", and the sandbox's reviewer \"technical_sandbox\"";
            findings.error(ROLE_NOT_ALLOWED, "/approved_by", message);
        }
        check_period(&approval.approved_at, Some(&approval.expires_at), findings);
    }

    fn linked(approval: Subject<Self>, chain: &mut Chain) {
        check_in_effect(&approval.approved_at, Some(&approval.expires_at), chain);
    }
}
