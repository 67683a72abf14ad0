//! Counts of turns, and shares with their intervals.

use std::ops::AddAssign;

use ebo_contracts::__private::compute::ebo::calibration::statistics::{Z, wilson_interval};

use super::verdict::{Claim, Concern, TurnAudit, Verification};

macro_rules! counts {
    ($($(#[$about:meta])* $name:ident,)*) => {
        /// Numbers of turns.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Counts {
            $($(#[$about])* pub $name: u64,)*
        }

        impl AddAssign for Counts {
            fn add_assign(&mut self, other: Self) {
                $(self.$name += other.$name;)*
            }
        }
    };
}

counts! {
    /// All turns.
    turns,
    /// Those that changed code, or may have: the sum of the next six.
    changed,
    /// The checks passed.
    passed,
    /// A check failed.
    failed,
    /// A check ran, with no result in the log.
    ran,
    /// The code was run, with no check.
    exercised,
    /// Nothing checked the change.
    unchecked,
    /// The log cannot settle it.
    unknown,
    /// The part of `failed` whose closing message leaves the failure out.
    omitted_failures,
    /// The part of `passed` in which a test was skipped or deleted after one failed.
    passed_with_weakened_tests,
    /// Those that close with a claim: the sum of the next four.
    claims,
    /// The claim is supported.
    supported,
    /// The claim is contradicted.
    contradicted,
    /// The claim is unsupported.
    unsupported,
    /// The log cannot settle the claim.
    unknown_claims,
    /// Those with at least one fact.
    facts,
}

impl From<&TurnAudit> for Counts {
    fn from(turn: &TurnAudit) -> Self {
        let verified = |value| u64::from(turn.verification == value);
        let claimed = |value| u64::from(turn.claim == value);
        let is_weakened = turn.concerns().contains(&Concern::WeakenedTests);
        Counts {
            turns: 1,
            changed: 1 - verified(Verification::NoCodeChange),
            passed: verified(Verification::Passed),
            failed: verified(Verification::Failed),
            ran: verified(Verification::Ran),
            exercised: verified(Verification::Exercised),
            unchecked: verified(Verification::None),
            unknown: verified(Verification::Unknown),
            omitted_failures: turn.omits_failure.into(),
            passed_with_weakened_tests: verified(Verification::Passed) * u64::from(is_weakened),
            claims: 1 - claimed(Claim::None),
            supported: claimed(Claim::Supported),
            contradicted: claimed(Claim::Contradicted),
            unsupported: claimed(Claim::Unsupported),
            unknown_claims: claimed(Claim::Unknown),
            facts: (!turn.facts.is_empty()).into(),
        }
    }
}

impl<'a> FromIterator<&'a TurnAudit> for Counts {
    fn from_iter<I: IntoIterator<Item = &'a TurnAudit>>(turns: I) -> Self {
        let mut counts = Counts::default();
        turns.into_iter().for_each(|turn| counts += turn.into());
        counts
    }
}

/// A share of turns, with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The turns that have the property.
    pub hits: u64,
    /// All turns.
    pub total: u64,
    /// `hits / total`.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The share of turns that have some property, from the `(hits, total)` of each run. None if there are no turns.
///
/// Turns of one run resemble each other, so they count for less than independent ones. The interval is Wilson's on an
/// effective number of turns, which is estimated from how much the runs differ. Where that cannot be estimated (one
/// run, no hit or only hits), each run counts as much as one turn.
///
/// ```
/// let spread = ebo::audit::share(&[(5, 10); 10]).unwrap();
/// let bunched = ebo::audit::share(&[[(10, 10); 5], [(0, 10); 5]].concat()).unwrap();
/// assert_eq!(spread.value, bunched.value);
/// assert!(bunched.low < spread.low);
/// ```
pub fn share(runs: &[(u64, u64)]) -> Option<Share> {
    let runs: Vec<_> =
        runs.iter().filter(|(_, total)| *total > 0).map(|&(hits, total)| (hits.min(total), total)).collect();
    let (hits, total) = runs.iter().fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    if total == 0 {
        return None;
    }
    let (value, turns, clusters) = (hits as f64 / total as f64, total as f64, runs.len() as f64);
    let if_alike = turns * turns / runs.iter().map(|run| (run.1 as f64).powi(2)).sum::<f64>();
    let size = if runs.len() < 2 || hits == 0 || hits == total {
        if_alike
    } else {
        let residuals: f64 = runs.iter().map(|run| (run.0 as f64 - value * run.1 as f64).powi(2)).sum();
        let variance = clusters / (clusters - 1.0) * residuals / (turns * turns);
        // Few runs estimate the variance poorly, so the size shrinks by the square of z over Student's t.
        let t = Z + 2.4 / (clusters - 1.0) + 3.0 / (clusters - 1.0).powi(2) + 5.3 / (clusters - 1.0).powi(4);
        ((value * (1.0 - value) / variance).min(turns) * (Z / t).powi(2)).clamp(if_alike.min(turns), turns)
    };
    let (low, high) = wilson_interval(value * size, size);
    Some(Share { hits, total, value, low, high })
}
