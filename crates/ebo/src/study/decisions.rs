//! What people decided about each assertion, over all of a study's histories and single reviews.

use std::collections::{BTreeMap, HashMap, HashSet};

use ebo_contracts::__private::compute::ebo::calibration::{Ledger, Outcome, identity};
use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::ebo::calibration::Roster;
use ebo_contracts::records::ebo::{
    AssertionBinding, DecisionState, ReviewHistory, ReviewOutcome, ReviewState, StudyReview,
};
use jiff::Timestamp;

use crate::calibration::files::Records;

/// By the identity of each assertion.
#[derive(Default)]
pub(super) struct Decisions(HashMap<String, OnAssertion>);

#[derive(Default)]
struct OnAssertion {
    /// Each reviewer's latest review, in whichever history it lies, with its time if it has one.
    reviews: BTreeMap<String, (Option<Timestamp>, StudyReview)>,
    /// Where each history or single review leaves the assertion.
    outcomes: Vec<Outcome>,
}

impl OnAssertion {
    fn add(&mut self, time: Option<Timestamp>, review: StudyReview) {
        if self.reviews.get(&review.reviewer).is_none_or(|(known, _)| *known <= time) {
            self.reviews.insert(review.reviewer.clone(), (time, review));
        }
    }
}

impl Decisions {
    /// Reads the decisions of a study, and notes those that cannot be counted.
    pub(super) fn of(records: &mut Records) -> Self {
        let (mut decided, mut left_out) = (Self::default(), Vec::new());
        // A backup of a history is an earlier state of it, whose outcomes may have been overturned since.
        let decisions = records.histories.iter().flat_map(|located| &located.record.decisions);
        let earlier: HashSet<_> = decisions.filter_map(|it| Some(&it.previous_history.as_ref()?.digest)).collect();
        for located in
            records.histories.iter().filter(|located| !earlier.contains(&located.record.digest().to_string()))
        {
            left_out.extend(decided.add_history(&located.record, records).err().map(|reason| located.left_out(reason)));
        }
        for located in &records.reviews {
            let record = &located.record;
            let (state, outcome) = match record.state {
                ReviewState::Confirmed => (DecisionState::Confirmed, Outcome::Confirmed),
                ReviewState::Rejected => (DecisionState::Rejected, Outcome::Rejected),
                ReviewState::Disputed => (DecisionState::Disputed, Outcome::Unresolved),
                ReviewState::InsufficientEvidence => (DecisionState::InsufficientEvidence, Outcome::Unresolved),
                _ => continue,
            };
            if !records.found_assertions.contains(&record.assertion.digest) {
                left_out.push(located.left_out("its assertion was not found, or has changed"));
                continue;
            }
            let decided_on = decided.0.entry(identity(&record.assertion)).or_default();
            if let Some(reviewer) = &record.reviewer {
                let mut review = StudyReview::new(&reviewer.id, state);
                review.rationale.clone_from(&record.rationale);
                decided_on.add(None, review);
            }
            decided_on.outcomes.push(outcome);
        }
        records.left_out.extend(left_out);
        decided
    }

    fn add_history(&mut self, history: &ReviewHistory, records: &Records) -> Result<(), String> {
        let selection = records.selections.iter().find(|located| located.record.digest() == history.selection.digest);
        let selection = &selection.ok_or("its selection was not found, or has changed")?.record;
        let roster = Roster::new(selection);
        for assertion in history.decisions.iter().map(|decision| &decision.assertion) {
            if let Some(fault) = roster.fault(assertion) {
                return Err(fault.to_string());
            }
            if !records.found_assertions.contains(&assertion.digest) {
                return Err(format!("the reviewed assertion {} was not found, or has changed", quoted(&assertion.id)));
            }
        }
        let ledger = Ledger::of(history);
        for candidate in &selection.candidates {
            let standing = ledger.standing(&candidate.assertion);
            if standing.outcome() == Outcome::Unreviewed {
                continue;
            }
            let decided_on = self.0.entry(identity(&candidate.assertion)).or_default();
            for decision in standing.reviews() {
                let mut review = StudyReview::new(&decision.reviewer.id, decision.state);
                (review.assessment, review.rationale) = (decision.assessment, Some(decision.rationale.clone()));
                decided_on.add(decision.decided_at.parse().ok(), review);
            }
            decided_on.outcomes.push(standing.outcome());
        }
        Ok(())
    }

    /// The latest review of an assertion by each person.
    pub(super) fn reviews(&self, assertion: &AssertionBinding) -> Vec<StudyReview> {
        let decided_on = self.0.get(&identity(assertion));
        decided_on.iter().flat_map(|decided_on| decided_on.reviews.values()).map(|(_, review)| review.clone()).collect()
    }

    /// An assertion is settled only if every history and review that speaks of it settles it the same way.
    pub(super) fn outcome(&self, assertion: &AssertionBinding, assessed: bool) -> ReviewOutcome {
        let Some(decided_on) = self.0.get(&identity(assertion)) else { return ReviewOutcome::Unreviewed };
        let all = |outcome| assessed && decided_on.outcomes.iter().all(|it| *it == outcome);
        if all(Outcome::Confirmed) {
            ReviewOutcome::Confirmed
        } else if all(Outcome::Rejected) {
            ReviewOutcome::Rejected
        } else {
            ReviewOutcome::Unresolved
        }
    }
}
