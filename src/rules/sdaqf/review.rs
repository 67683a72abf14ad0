//! The independent review, and the owner's acceptance of one of its findings.

use serde_json::json;

use super::approvals::{check_in_effect, check_period};
use super::baseline::bind_baseline;
use super::codes::{BINDING_MISMATCH, REVIEW_NOT_INDEPENDENT, UNDECLARED_ID};
use super::form::{Form, KIB};
use super::lists::check_ascending;
use super::references::check_agreement;
use crate::json::sdaqf::digest;
use crate::records::sdaqf::{FindingAcceptanceApproval, IndependentReview, ReviewFinding};
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

/// The digest by which an acceptance names a finding. It leaves out what accepting the finding changes.
pub fn finding_sha256(finding: &ReviewFinding) -> String {
    digest(&json!({
        "finding_id": finding.finding_id,
        "severity": finding.severity,
        "statement": finding.statement,
        "specification_refs": finding.specification_refs,
        "evidence_refs": finding.evidence_refs,
    }))
}

impl Rules for IndependentReview {
    fn alone(review: Subject<Self>, findings: &mut Findings) {
        Form::publishable(256 * KIB).check(review.document(), findings);
        check_not_reviewed(&review.reviewer_id, &review.reviewed_agent_ids, findings);
        check_ascending(
            review.findings.iter().map(|finding| &finding.finding_id),
            "/findings",
            "/finding_id",
            findings,
        );
        check_ascending(&review.reviewed_paths, "/reviewed_paths", "", findings);
    }

    fn linked(review: Subject<Self>, chain: &mut Chain) {
        bind_baseline(review.node(), &review.baseline_id, chain);
    }
}

pub(super) fn check_not_reviewed(reviewer: &str, reviewed_agent_ids: &[String], findings: &mut Findings) {
    if let Some(index) = reviewed_agent_ids.iter().position(|agent| agent == reviewer) {
        let message = format!("{} reviews its own work", quoted(reviewer));
        findings.error(REVIEW_NOT_INDEPENDENT, format_args!("/reviewed_agent_ids/{index}"), message);
    }
}

impl Rules for FindingAcceptanceApproval {
    fn alone(approval: Subject<Self>, findings: &mut Findings) {
        Form::publishable(64 * KIB).check(approval.document(), findings);
        check_period(&approval.approved_at, Some(&approval.expires_at), findings);
    }

    fn linked(approval: Subject<Self>, chain: &mut Chain) {
        check_in_effect(&approval.approved_at, Some(&approval.expires_at), chain);
        let scope = &approval.scope;
        let Some(review) = chain.optional_where::<IndependentReview>(|review| review.review_id == scope.review_id)
        else {
            return;
        };
        let pairs = [("/scope/review_id", "/review_id"), ("/scope/candidate", "/candidate")];
        check_agreement(approval.node(), review.node(), "review", &pairs, chain.findings());
        match review.findings.iter().find(|finding| finding.finding_id == scope.finding_id).map(finding_sha256) {
            None => {
                let message = format!("the review has no finding {}", quoted(&scope.finding_id));
                chain.findings().error(UNDECLARED_ID, "/scope/finding_id", message);
            }
            Some(digest) if digest != scope.finding_sha256 => {
                let message = format!("the finding is not the one that was accepted: its digest is {digest}");
                chain.findings().error(BINDING_MISMATCH, "/scope/finding_sha256", message);
            }
            Some(_) => {}
        }
    }
}
