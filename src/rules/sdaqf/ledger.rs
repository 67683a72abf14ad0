//! The claim-evidence ledger, and evidence that is to be added to it.

use std::collections::{BTreeMap, HashSet};

use super::baseline::bind_baseline;
use super::codes::{BINDING_MISMATCH, NO_DIFF_REVIEW, REPEATED_ENTRY, SECRET_IN_TEXT, UNDECLARED_ID};
use super::form::{Form, KIB};
use super::lists::{check_ascending, check_unique};
use super::references::check_pinned_files;
use super::text::{check_path_free, has_secret};
use crate::records::sdaqf::{ClaimEvidenceLedger, EvidenceAddition, EvidenceStatus, EvidenceType, FileReference};
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

impl Rules for ClaimEvidenceLedger {
    fn alone(ledger: Subject<Self>, findings: &mut Findings) {
        Form::publishable(256 * KIB).check(ledger.document(), findings);
        check_ascending(ledger.claims.iter().map(|claim| &claim.claim_id), "/claims", "/claim_id", findings);
        check_ascending(
            ledger.evidence.iter().map(|evidence| &evidence.evidence_id),
            "/evidence",
            "/evidence_id",
            findings,
        );
        let claims = claim_ids(&ledger);
        for (index, evidence) in ledger.evidence.iter().enumerate() {
            let at = format!("/evidence/{index}");
            check_claims_exist(&evidence.claim_ids, &claims, &at, findings);
            check_evidence(&evidence.command, &evidence.environment, &evidence.artifacts, &at, findings);
        }
        check_diff_review(&ledger, findings);
    }

    fn linked(ledger: Subject<Self>, chain: &mut Chain) {
        bind_baseline(ledger.node(), &ledger.baseline_id, chain);
        check_pinned_files(ledger.node(), &["environment"], chain);
    }
}

impl Rules for EvidenceAddition {
    fn alone(addition: Subject<Self>, findings: &mut Findings) {
        Form::publishable(64 * KIB).check(addition.document(), findings);
        check_evidence(&addition.command, &addition.environment, &addition.artifacts, "", findings);
    }

    fn linked(addition: Subject<Self>, chain: &mut Chain) {
        if let Some(ledger) = chain.companion::<ClaimEvidenceLedger>("ledger") {
            check_addition(&addition, &ledger, chain.findings());
        }
        check_pinned_files(addition.node(), &["environment"], chain);
    }
}

/// Checks that evidence is new to a ledger, bears on its claims and is about its candidate.
pub fn check_addition(addition: &EvidenceAddition, ledger: &ClaimEvidenceLedger, findings: &mut Findings) {
    if ledger.evidence.iter().any(|evidence| evidence.evidence_id == addition.evidence_id) {
        let message = format!("the ledger already has the evidence {}", quoted(&addition.evidence_id));
        findings.error(REPEATED_ENTRY, "/evidence_id", message);
    }
    check_claims_exist(&addition.claim_ids, &claim_ids(ledger), "", findings);
    for (pointer, stated, actual) in [
        ("/commit", &addition.commit, &ledger.git_head),
        ("/repository_digest", &addition.repository_digest, &ledger.repository_digest),
    ] {
        if stated != actual {
            let message = format!("the evidence is about another candidate: the ledger has {}", quoted(actual));
            findings.error(BINDING_MISMATCH, pointer, message);
        }
    }
}

fn claim_ids(ledger: &ClaimEvidenceLedger) -> HashSet<&String> {
    ledger.claims.iter().map(|claim| &claim.claim_id).collect()
}

fn check_claims_exist(named: &[String], known: &HashSet<&String>, at: &str, findings: &mut Findings) {
    for (index, id) in named.iter().enumerate().filter(|(_, id)| !known.contains(id)) {
        findings.error(
            UNDECLARED_ID,
            format_args!("{at}/claim_ids/{index}"),
            format!("the ledger has no claim {}", quoted(id)),
        );
    }
}

fn check_evidence(
    command: &[String],
    environment: &BTreeMap<String, String>,
    artifacts: &[FileReference],
    at: &str,
    findings: &mut Findings,
) {
    for (index, word) in command.iter().enumerate() {
        check_path_free(word, format_args!("{at}/command/{index}"), findings);
    }
    for (name, value) in environment {
        if has_secret(name) {
            // The pointer of the member would show its name.
            findings.error(SECRET_IN_TEXT, format_args!("{at}/environment"), "a name in this is shaped like a token");
        } else {
            check_path_free(value, format_args!("{at}/environment/{name}"), findings);
        }
    }
    check_unique(artifacts.iter().map(|artifact| &artifact.path), format_args!("{at}/artifacts"), "/path", findings);
}

fn check_diff_review(ledger: &ClaimEvidenceLedger, findings: &mut Findings) {
    let (pointer, id) = ("/diff_review_evidence_id", &ledger.diff_review_evidence_id);
    match ledger.evidence.iter().find(|evidence| evidence.evidence_id == *id) {
        None => findings.error(UNDECLARED_ID, pointer, format!("the ledger has no evidence {}", quoted(id))),
        Some(review) if (review.type_, review.status) != (EvidenceType::SourceReview, EvidenceStatus::Pass) => {
            let message = format!(
                "{} is {} with the status {}, not SOURCE_REVIEW with PASS",
                quoted(id),
                review.type_,
                review.status
            );
            findings.error(NO_DIFF_REVIEW, pointer, message);
        }
        Some(_) => {}
    }
}
