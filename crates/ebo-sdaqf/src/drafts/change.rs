//! The records about one change: its ledger, its review and its handoff.

use std::collections::BTreeSet;
use std::path::Path;

use ebo_contracts::__private::json::sdaqf::digest;
use ebo_contracts::__private::{counted, quoted};
use ebo_contracts::records::sdaqf::{
    ClaimConfidence, ClaimCriticality, ClaimEvidenceLedger, ClaimState, EvidenceStatus, EvidenceType, HandoffInput,
    IndependentReview, LedgerClaim, Requirement, RequirementBaseline, RequirementPriority, RequirementType, ReviewArea,
    WorkStatus,
};
use ebo_host::{Error, Result};
use serde_json::json;

use super::{Draft, id_of};
use crate::evidence::{Attachment, MAX_CLAIMS};
use crate::gate::{self, require_current_ledger};
use crate::planning::Milestone;
use crate::policy::Policy;
use crate::time::utc;
use crate::workspace::{Kept, Workspace};

const DIFF_REVIEW: &str = "EV-DIFF";
const MAX_REVIEWED_PATHS: usize = 256;

/// A ledger with a claim for each `must` requirement and for those in `further`. SDAQF has no ledger without a review of
/// the whole change that passed, so that is its first evidence: `diff_review` is the file with the reviewer's notes.
/// The claims of an earlier ledger for this baseline are kept, and none of its evidence.
///
/// # Errors
///
/// If the notes cannot be read or are blank, a further requirement is unknown, or there are too many for a ledger.
pub fn ledger(workspace: &Workspace, diff_review: impl AsRef<Path>, further: &[String]) -> Result<Draft> {
    let (baseline, candidate) = (workspace.baseline(), workspace.checkout().candidate());
    if let Some(unknown) = further.iter().find(|id| !baseline.requirements.iter().any(|known| known.id == **id)) {
        return Err(Error::refused(format!("the baseline has no requirement {}", quoted(unknown))));
    }
    let earlier = workspace.read::<ClaimEvidenceLedger>(Kept::Ledger).ok();
    let earlier = earlier.filter(|ledger| ledger.baseline_id == baseline.baseline_id);
    let mut claims = earlier.map(|ledger| ledger.into_inner().claims).unwrap_or_default();
    claims.retain(|claim| is_traceable(claim, baseline));
    let covered: BTreeSet<_> = claims.iter().flat_map(|claim| claim.acceptance_criteria.clone()).collect();
    for requirement in &baseline.requirements {
        let is_wanted = requirement.priority == RequirementPriority::Must || further.contains(&requirement.id);
        if is_wanted && !requirement.acceptance_criteria.iter().all(|criterion| covered.contains(&criterion.id)) {
            let claim = claim_on(requirement);
            claims.retain(|other| other.claim_id != claim.claim_id);
            claims.push(claim);
        }
    }
    if claims.is_empty() {
        return Err(Error::refused(
            "no requirement is a must, so there is nothing to claim; name one with --requirement",
        ));
    }
    claims.sort_by(|one, other| one.claim_id.cmp(&other.claim_id));
    claims.iter_mut().for_each(|claim| claim.state = ClaimState::Implemented);

    let notes = Attachment::of_file(EvidenceStatus::Pass, diff_review)?;
    let reviewed: Vec<_> = claims.iter().take(MAX_CLAIMS).map(|claim| claim.claim_id.clone()).collect();
    let evidence = notes.evidence(DIFF_REVIEW.to_owned(), EvidenceType::SourceReview, &reviewed, workspace);
    let next =
        format!("It has {}. Gather evidence with `ebo sdaqf evidence run -- COMMAND`.", counted(claims.len(), "claim"));
    let ledger = ClaimEvidenceLedger::new(
        &baseline.baseline_id,
        &candidate.source_spec_sha256,
        &candidate.git_head,
        &candidate.repository_digest,
        claims,
        vec![evidence],
        DIFF_REVIEW,
    );
    let draft = Draft::of::<ClaimEvidenceLedger>(workspace.path(Kept::Ledger), &ledger, &next)?;
    Ok(draft.pinning([(workspace.path_of(&notes.artifact().path), notes.bytes().to_vec())]))
}

/// Whether a claim names only requirements of the baseline, and only their criteria.
fn is_traceable(claim: &LedgerClaim, baseline: &RequirementBaseline) -> bool {
    let named: Vec<_> =
        baseline.requirements.iter().filter(|known| claim.requirement_ids.contains(&known.id)).collect();
    let criteria: BTreeSet<_> = named.iter().flat_map(|known| &known.acceptance_criteria).map(|it| &it.id).collect();
    named.len() == claim.requirement_ids.len() && claim.acceptance_criteria.iter().all(|id| criteria.contains(id))
}

fn claim_on(requirement: &Requirement) -> LedgerClaim {
    let Requirement { id, title, priority, .. } = requirement;
    let criteria = requirement.acceptance_criteria.iter().map(|criterion| criterion.id.clone()).collect();
    let criticality =
        if *priority == RequirementPriority::Must { ClaimCriticality::Must } else { ClaimCriticality::Normal };
    let (statement, state) = (format!("{id} is met: {title}"), ClaimState::Implemented);
    LedgerClaim::new(format!("CLM-{id}"), statement, vec![id.clone()], criteria, state, criticality, ClaimConfidence::C)
}

/// A review of the present tree by `reviewer`, of the work of `authors`, that lists the paths to read and no finding.
/// Unless `is_completed`, its status is `blocked`, so it passes nothing until the reviewer says so.
///
/// # Errors
///
/// Refused if the reviewer is one of the authors, or there are more paths than a review can list.
pub fn review(workspace: &Workspace, reviewer: &str, authors: &[String], is_completed: bool) -> Result<Draft> {
    let (checkout, reviewer) = (workspace.checkout(), id_of("AGT", reviewer));
    let paths: Vec<_> = checkout.paths_to_review().collect();
    if paths.len() > MAX_REVIEWED_PATHS {
        let (count, cure) = (paths.len(), "name the last commit that was reviewed with --base");
        return Err(Error::refused(format!(
            "{count} files need review, and one can list {MAX_REVIEWED_PATHS}; {cure}"
        )));
    }
    let record = json!({
        "schema_version": "1.0",
        "review_id": format!("REV-{:.12}", digest(&(checkout.candidate(), &reviewer))),
        "baseline_id": workspace.baseline().baseline_id,
        "candidate": checkout.candidate(),
        "reviewed_at": utc(workspace.now()),
        "reviewer_id": reviewer,
        "reviewed_agent_ids": authors.iter().map(|author| id_of("AGT", author)).collect::<BTreeSet<_>>(),
        "status": if is_completed { "completed" } else { "blocked" },
        "read_only": true,
        "areas": ReviewArea::ALL,
        "findings": [],
        "reviewed_paths": paths,
        "changed_paths": [],
    });
    let files = format!("{} for regressions, security and maintainability", counted(paths.len(), "file"));
    let next = if is_completed {
        format!("It says that {reviewer} read {files}, and found nothing.")
    } else {
        format!("{reviewer} now reads its {files}, adds findings, and sets its status to completed.")
    };
    Draft::of::<IndependentReview>(workspace.path(Kept::Review), &record, &next)
}

/// An account of the work on a milestone, such as `M1`, from what the ledger shows. `next_work` says what to do next.
/// Its status is `running` until each requirement of the milestone is verified, `verification` until G2 passes too, and
/// then `completed`.
///
/// # Errors
///
/// If there is no ledger for the present tree, or the milestone is not `M` and a number, or is not one of the policy's.
pub fn handoff_input(workspace: &Workspace, milestone: &str, next_work: &str) -> Result<Draft> {
    let (baseline, checkout) = (workspace.baseline(), workspace.checkout());
    let ledger = workspace.read::<ClaimEvidenceLedger>(Kept::Ledger)?;
    require_current_ledger(baseline, &ledger, checkout)?;
    let in_state = |state| ledger.claims.iter().filter(move |claim| claim.state == state);
    let verified: BTreeSet<_> = in_state(ClaimState::Verified).flat_map(|claim| &claim.requirement_ids).collect();
    let policy = Policy::find(checkout.root())?;
    let mut unmet = Milestone::new(milestone, baseline, &policy)?.into_requirements();
    unmet.retain(|requirement| !verified.contains(&requirement.id));
    let decisions = unmet.iter().filter(|requirement| requirement.type_ == RequirementType::OpenDecision);
    let status = if !unmet.is_empty() {
        WorkStatus::Running
    } else if gate::implementation(baseline, &ledger, &checkout.clone().with_artifacts(&ledger))?.passed {
        WorkStatus::Completed
    } else {
        WorkStatus::Verification
    };
    let record = json!({
        "schema_version": "1.0",
        "milestone": milestone,
        "status": status,
        "completed": verified,
        "incomplete": unmet.iter().map(|requirement| &requirement.id).collect::<Vec<_>>(),
        "evidence_ids": ledger.evidence.iter().map(|evidence| &evidence.evidence_id).collect::<Vec<_>>(),
        "open_decisions": decisions.map(|requirement| &requirement.id).collect::<Vec<_>>(),
        "known_problems": in_state(ClaimState::KnownProblem).map(|claim| &claim.claim_id).collect::<Vec<_>>(),
        "recommended_next": next_work,
        "primary_folder": "repo/",
        "approval_stops": ["Weakening a requirement, adding a dependency, or any act outside the repository."],
        "next_prompt_context": {
            "role": "Implementer",
            "references": [checkout.specification_path()],
            "change_scope": [format!("What the requirements of {milestone} in {} need.", baseline.baseline_id)],
            "exclusions": ["Whatever no requirement asks for."],
            "completion_criteria": ["Gates G2 and G3 pass."],
            "stop_conditions": ["The specification changes, or a requirement is unclear."],
        },
    });
    let next = format!("Its status is {status}. Add what only you know, and run `ebo sdaqf handoff create`.");
    Draft::of::<HandoffInput>(workspace.path(Kept::HandoffInput), &record, &next)
}
