//! The approvals and comparisons that speak of the changes between two baselines.

use std::collections::HashSet;

use super::approvals::{check_in_effect, check_period};
use super::codes::{BINDING_MISMATCH, REPEATED_ENTRY, STALE_ID, UNDECLARED_ID, UNFOUNDED_SUMMARY};
use super::form::{Form, KIB};
use crate::compute::sdaqf::changes::{change_id, changes};
use crate::records::sdaqf::{
    BaselineChange, BaselineChangeApproval, BaselineComparison, ChangeApprovalStatus, RequirementBaseline,
};
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

/// Checks that an approval names exactly these two baselines, and only changes that occur between them.
pub fn check_change_approval(
    approval: &BaselineChangeApproval,
    previous: &RequirementBaseline,
    current: &RequirementBaseline,
    findings: &mut Findings,
) {
    check_scope(approval, [&previous.baseline_id, &current.baseline_id], &changes(previous, current), findings);
}

fn check_scope(
    approval: &BaselineChangeApproval,
    baselines: [&str; 2],
    changes: &[BaselineChange],
    findings: &mut Findings,
) {
    let scope = &approval.scope;
    if !check_baseline_ids("/scope", [&scope.previous_baseline_id, &scope.current_baseline_id], baselines, findings) {
        return;
    }
    let occurring: HashSet<_> = changes.iter().map(|change| &change.id).collect();
    for (index, id) in scope.change_ids.iter().enumerate().filter(|(_, id)| !occurring.contains(id)) {
        let message = format!("the change {} does not occur between the two baselines", quoted(id));
        findings.error(UNDECLARED_ID, format_args!("/scope/change_ids/{index}"), message);
    }
}

fn check_baseline_ids(at: &str, stated: [&str; 2], actual: [&str; 2], findings: &mut Findings) -> bool {
    for (which, (stated, actual)) in ["previous", "current"].into_iter().zip(stated.into_iter().zip(actual)) {
        if stated != actual {
            let message = format!("this is {}, but the {which} baseline is {}", quoted(stated), quoted(actual));
            findings.error(BINDING_MISMATCH, format_args!("{at}/{which}_baseline_id"), message);
        }
    }
    stated == actual
}

/// Binds the previous and the current baseline, and returns them if both are the ones named.
fn bind_baselines<'a>(
    at: &str,
    ids: [&str; 2],
    chain: &mut Chain<'a>,
) -> Option<(&'a RequirementBaseline, &'a RequirementBaseline)> {
    let given = chain.all::<RequirementBaseline>();
    // A baseline that is neither stands in for a missing one, so that the finding can say what differs.
    let mut others = given.iter().filter(|baseline| !ids.contains(&baseline.baseline_id.as_str()));
    let found = ids.map(|id| given.iter().find(|baseline| baseline.baseline_id == id).or_else(|| others.next()));
    found.into_iter().flatten().for_each(|baseline| chain.bind(*baseline));
    let id = |baseline: Option<&Subject<'a, RequirementBaseline>>| {
        baseline.map(|baseline| baseline.record().baseline_id.as_str())
    };
    let agree =
        check_baseline_ids(at, ids, [id(found[0]).unwrap_or(ids[0]), id(found[1]).unwrap_or(ids[1])], chain.findings());
    let [Some(previous), Some(current)] = found else {
        chain.unchecked("baselines");
        return None;
    };
    agree.then(|| (previous.record(), current.record()))
}

impl Rules for BaselineChangeApproval {
    fn alone(approval: Subject<Self>, findings: &mut Findings) {
        Form::PLAIN.up_to(64 * KIB).check(approval.document(), findings);
        check_period(&approval.approved_at, approval.expires_at.as_deref(), findings);
    }

    fn linked(approval: Subject<Self>, chain: &mut Chain) {
        check_in_effect(&approval.approved_at, approval.expires_at.as_deref(), chain);
        let ids = [approval.scope.previous_baseline_id.as_str(), &approval.scope.current_baseline_id];
        if let Some(comparison) = chain.optional::<BaselineComparison>() {
            let compared = [comparison.previous_baseline_id.as_str(), &comparison.current_baseline_id];
            check_scope(&approval, compared, &comparison.changes, chain.findings());
        } else if let Some((previous, current)) = bind_baselines("/scope", ids, chain) {
            check_change_approval(&approval, previous, current, chain.findings());
        }
        if chain.all::<Self>().iter().any(|other| other.approval_id == approval.approval_id) {
            chain.findings().error(REPEATED_ENTRY, "/approval_id", "another of the approvals has this id too");
        }
    }
}

impl Rules for BaselineComparison {
    fn alone(comparison: Subject<Self>, findings: &mut Findings) {
        Form::PLAIN.check(comparison.document(), findings);
        for (index, change) in comparison.changes.iter().enumerate() {
            let id =
                change_id(&change.requirement_id, change.kind, change.previous.as_deref(), change.current.as_deref());
            if change.id != id {
                findings.error(STALE_ID, format_args!("/changes/{index}/id"), format!("the change gives {id}"));
            }
            if change.approval_required == (change.approval_status == ChangeApprovalStatus::NotRequired) {
                let message = format!(
                    "this is \"{}\", but `approval_required` is {}",
                    change.approval_status, change.approval_required
                );
                findings.error(UNFOUNDED_SUMMARY, format_args!("/changes/{index}/approval_status"), message);
            }
        }
        let waiting =
            comparison.changes.iter().filter(|change| change.approval_status == ChangeApprovalStatus::Required);
        if !waiting.map(|change| &change.id).eq(&comparison.unresolved_approvals) {
            let message = "these are not the changes whose status is \"required\", in their order";
            findings.error(UNFOUNDED_SUMMARY, "/unresolved_approvals", message);
        }
    }

    fn linked(comparison: Subject<Self>, chain: &mut Chain) {
        let ids = [comparison.previous_baseline_id.as_str(), &comparison.current_baseline_id];
        if let Some((previous, current)) = bind_baselines("", ids, chain) {
            let essence = |change: &BaselineChange| (change.id.clone(), change.approval_required);
            if !changes(previous, current).iter().map(essence).eq(comparison.changes.iter().map(essence)) {
                chain.findings().error(
                    BINDING_MISMATCH,
                    "/changes",
                    "these are not the changes between the two baselines",
                );
            }
        }
        let approvals = chain.all::<BaselineChangeApproval>();
        let listed: HashSet<_> = approvals.iter().flat_map(|approval| &approval.record().scope.change_ids).collect();
        for (index, change) in comparison.changes.iter().enumerate() {
            match change.approval_status {
                ChangeApprovalStatus::Approved if approvals.is_empty() => return chain.unchecked("approvals"),
                ChangeApprovalStatus::Approved if !listed.contains(&change.id) => {
                    let pointer = format!("/changes/{index}/approval_status");
                    chain.findings().error(UNFOUNDED_SUMMARY, pointer, "none of the approvals lists this change");
                }
                _ => {}
            }
        }
    }
}
