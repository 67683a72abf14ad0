//! A review is bound to one version of one assertion (R38, R39).

use crate::json::Digest;
use crate::records::ebo::{BehaviorAssertion, BehaviorReview, ReviewState};
use crate::rules::{Chain, Findings, Rules, Subject, codes, quoted};

codes! {
    /// The review names another assertion than the one given. Give the assertion with that id, or correct the id.
    FOREIGN_REVIEW = "foreign-review";
    /// The review was written for another version of this assertion, and its verdict says nothing about the current
    /// text. Restore the assertion, or review it again. `ebo digest` prints the digest of an assertion.
    STALE_REVIEW = "stale-review";
}

impl Rules for BehaviorReview {
    fn linked(review: Subject<Self>, chain: &mut Chain) {
        let named = |assertion: Subject<BehaviorAssertion>| assertion.digest() == review.assertion.digest;
        if let Some(assertion) = chain.companion_where("assertion", named) {
            check_review(&review, &assertion, assertion.digest(), chain.findings());
        }
    }
}

/// Checks that a review is of this very assertion (R38, R39).
pub fn check_review(
    review: &BehaviorReview,
    assertion: &BehaviorAssertion,
    assertion_digest: Digest,
    findings: &mut Findings,
) {
    let binding = &review.assertion;
    if binding.id != assertion.id {
        let message = format!("the assertion has the id {}, not {}", quoted(&assertion.id), quoted(&binding.id));
        findings.error(FOREIGN_REVIEW, "/assertion/id", message);
    } else if assertion_digest != binding.digest {
        let message =
            format!("the review is of another version of the assertion, whose digest is now {assertion_digest}");
        findings.error(STALE_REVIEW, "/assertion/digest", message);
    }
}

/// Whether a review that passes [`check_review`] confirms its assertion. Nothing confirms an abstention.
pub fn confirms(review: &BehaviorReview, assertion: &BehaviorAssertion) -> bool {
    review.state == ReviewState::Confirmed && assertion.judgment.assessed().is_some()
}
