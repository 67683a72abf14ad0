//! What a plan fixes for the rest of its chain. A request repeats all of it, and stands in when no plan is given.

use super::audit::{Audit, Source};
use crate::json::Node;
use crate::records::kdna::ComparisonTarget::{ChecksumDeclaration, ExternalExpected, ManifestDeclaration};
use crate::records::kdna::{
    AgentHostRequest, ConsumptionPlan, DigestEvidence, ExpectationSource, ExpectedComparison, ExpectedDigest,
    ExpectedDigests, ObservedDigest,
};
use crate::rules::{Code, Subject};

#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub(super) plan_id: Source<'a>,
    pub(super) plan_digest: Source<'a>,
    pub(super) task: Source<'a>,
    pub(super) asset: Source<'a>,
    pub(super) profile: Source<'a>,
    pub(super) budget: Source<'a>,
    expected_digests: &'a ExpectedDigests,
}

impl<'a> Terms<'a> {
    pub(super) fn of_plan(plan: Subject<'a, ConsumptionPlan>) -> Self {
        let source = Source::of("the plan", Some(plan));
        Self {
            plan_id: source.at("/plan_id"),
            plan_digest: source.at("/integrity/plan_digest"),
            task: source.at("/task"),
            asset: source.at("/asset_ref"),
            profile: source.at("/projection_request/profile"),
            budget: source.at("/budget"),
            expected_digests: &plan.record().asset_ref.expected_digests,
        }
    }

    pub(super) fn of_request(request: Subject<'a, AgentHostRequest>) -> Self {
        let source = Source::of("the request", Some(request));
        Self {
            plan_id: source.at("/plan_ref/plan_id"),
            plan_digest: source.at("/plan_ref/plan_digest"),
            task: source.at("/task"),
            asset: source.at("/asset"),
            profile: source.at("/projection_contract/profile"),
            budget: source.at("/budget"),
            expected_digests: &request.record().asset.expected_digests,
        }
    }

    /// The record's `plan_ref` names this plan. Under another id, another digest is no news.
    pub(super) fn check_plan_ref(&self, code: Code, audit: &mut Audit) {
        audit.equal(code, "/plan_ref/plan_id", self.plan_id);
        if audit.trusts("/plan_ref") {
            audit.equal(code, "/plan_ref/plan_digest", self.plan_digest);
        }
    }

    /// The digest evidence at `pointer` shows each digest that is expected of the asset.
    pub(super) fn check_expectations(&self, code: Code, pointer: &str, evidence: &DigestEvidence, audit: &mut Audit) {
        let ExpectedDigests { asset, content, runtime_entry_set, .. } = self.expected_digests;
        for ((name, observed), expected) in digests(evidence).into_iter().zip([asset, content, runtime_entry_set]) {
            if let Some((member, wanted)) = expected.as_ref().and_then(|expected| first_unmet(expected, observed)) {
                let message = format!("{} expects \"{wanted}\" here", self.asset.holder());
                audit.error(code, format_args!("{pointer}/{name}/{member}"), message);
            }
        }
    }
}

/// The first member of an observed digest that is not as expected, and its expected value.
fn first_unmet<'e>(expected: &'e ExpectedDigest, observed: &ObservedDigest) -> Option<(&'static str, &'e str)> {
    let comparison = &observed.comparison;
    let target = match expected.source {
        ExpectationSource::KdnaJsonContentDigest => ManifestDeclaration,
        ExpectationSource::ChecksumsJsonEntrySetDigest => ChecksumDeclaration,
        _ => ExternalExpected,
    };
    let always = [
        ("value", observed.value.as_deref(), expected.value.as_str()),
        ("comparison/state", Some(comparison.state.as_str()), expected.comparison.as_str()),
    ];
    let once_compared = [
        ("comparison/expected", comparison.expected.as_deref(), expected.value.as_str()),
        ("comparison/source", comparison.source.map(|source| source.as_str()), expected.source.as_str()),
        ("comparison/against", comparison.against.map(|against| against.as_str()), target.as_str()),
    ];
    always
        .into_iter()
        .chain(once_compared.into_iter().filter(|_| expected.comparison == ExpectedComparison::Matched))
        .find(|&(_, found, wanted)| found != Some(wanted))
        .map(|(member, _, wanted)| (member, wanted))
}

/// The three digests of an asset, with the names of their members.
pub(super) fn digests(evidence: &DigestEvidence) -> [(&'static str, &ObservedDigest); 3] {
    [("asset", &evidence.asset), ("content", &evidence.content), ("runtime_entry_set", &evidence.runtime_entry_set)]
}

/// The size of a capsule or a task as a budget counts it: the code points of its canonical text.
pub(super) fn characters(node: Node) -> u64 {
    node.canonical().chars().count() as u64
}
