//! The calibration report, and the arithmetic that both reports must keep.

use std::collections::{BTreeMap, BTreeSet};

use super::difference::report_differences;
use super::history::bound_history;
use super::ledger::Ledger;
use super::roster::bound_selection;
use super::standing::{Outcome, Standing, States};
use super::statistics::{alpha, proportion};
use super::summary::{IMPOSSIBLE_FIGURES, MISCOUNTED_REVIEWS, check_sum};
use crate::records::ebo::{
    AwaitedDecision, CalibrationReport, DecisionKind, HistoryBinding, JudgeFigures, NamedJudgeFigures, Proportion,
    ReviewCandidate, ReviewHistory, ReviewSample, StandingReview, StudyReport, WaitingAssertion,
};
use crate::rules::{Chain, Findings, Rules, Subject};

/// Each band of the judge's confidence, and the least value that is above it.
const BANDS: [(&str, f64); 4] =
    [("below 0.5", 0.5), ("0.5 to below 0.7", 0.7), ("0.7 to below 0.9", 0.9), ("0.9 and above", f64::INFINITY)];

type Item<'a> = (&'a ReviewCandidate, &'a Standing);

/// Reports on the decisions of `ledger` on `selection`.
pub fn report(selection: &ReviewSample, ledger: &Ledger) -> CalibrationReport {
    let items: Vec<Item> = selection.candidates.iter().map(|it| (it, ledger.standing(&it.assertion))).collect();
    let mut categories: BTreeMap<&str, Vec<Item>> = BTreeMap::new();
    let mut bands = BANDS.map(|(name, above)| (name, above, Vec::new()));
    for &item @ (candidate, _) in &items {
        categories.entry(&candidate.context.category_id).or_default().push(item);
        let confidence = candidate.context.confidence;
        if let Some((.., band)) = bands.iter_mut().find(|(_, above, _)| confidence.is_some_and(|it| it < *above)) {
            band.push(item);
        }
    }
    // Candidates are listed stratum by stratum.
    let mut rest = items.iter().copied();
    let strata = selection.population.strata.iter().map(|stratum| {
        let members: Vec<Item> = rest.by_ref().take(stratum.selected as usize).collect();
        NamedJudgeFigures::new(&stratum.id, figures(&members))
    });
    let reviews = ledger.decisions().iter().filter(|decision| decision.kind == DecisionKind::Review);
    let reviewers: BTreeSet<_> = reviews.map(|review| &review.reviewer.id).collect();
    CalibrationReport::new(
        ledger.selection().clone(),
        HistoryBinding::new(ledger.digest().to_string()),
        reviewers.into_iter().cloned().collect(),
        figures(&items),
        categories.iter().map(|(id, members)| NamedJudgeFigures::new(*id, figures(members))).collect(),
        strata.collect(),
        bands.iter().map(|(name, _, members)| NamedJudgeFigures::new(*name, figures(members))).collect(),
        (1..).zip(&items).filter_map(|(number, item)| waiting(number, *item)).collect(),
    )
}

/// The share of reviews that confirm, given the states of the latest reviews of each assessment.
pub fn agreement_with_judge(assessments: impl IntoIterator<Item = States>) -> Proportion {
    let (confirming, all) = (assessments.into_iter())
        .fold((0, 0), |(confirming, all), states| (confirming + states.confirmed, all + states.compared()));
    proportion(confirming, all, "latest reviews of the judge's assessments, without those that abstain")
}

fn figures(items: &[Item]) -> JudgeFigures {
    let assessed = || items.iter().filter(|(candidate, _)| !candidate.context.abstained).map(|(_, standing)| standing);
    let with = |outcome| assessed().filter(|standing| standing.outcome() == outcome).count() as u64;
    let (confirmed, rejected) = (with(Outcome::Confirmed), with(Outcome::Rejected));
    JudgeFigures::new(
        items.len() as u64,
        confirmed,
        rejected,
        with(Outcome::Unresolved),
        with(Outcome::Unreviewed),
        (items.len() - assessed().count()) as u64,
        agreement_with_judge(assessed().map(|standing| standing.states())),
        proportion(confirmed, confirmed + rejected, "assessments that people confirmed or rejected"),
        alpha(
            items.iter().map(|(_, standing)| standing.states().comparable()),
            "assertions with two or more latest reviews that do not abstain",
        ),
    )
}

fn waiting(number: u64, (candidate, standing): Item) -> Option<WaitingAssertion> {
    let states = standing.states();
    let awaited = match standing.outcome() {
        Outcome::Unreviewed => AwaitedDecision::Review,
        Outcome::Confirmed | Outcome::Rejected => return None,
        // No decision changes the outcome of an abstention, and an adjudicator has had the last word on the other.
        Outcome::Unresolved if candidate.context.abstained || standing.adjudication().is_some() => return None,
        Outcome::Unresolved if states.total() == 1 => AwaitedDecision::SecondReview,
        Outcome::Unresolved => AwaitedDecision::Adjudication,
    };
    let reviews =
        standing.reviews().map(|it| StandingReview::new(&it.id, &it.reviewer.id, it.state, &it.rationale)).collect();
    let context = &candidate.context;
    Some(WaitingAssertion::new(
        number,
        candidate.assertion.clone(),
        &context.run_id,
        &context.category_id,
        awaited,
        reviews,
    ))
}

impl Rules for CalibrationReport {
    fn alone(it: Subject<Self>, findings: &mut Findings) {
        check_figures(&it.totals, "/totals", findings);
        for (member, parts) in [("categories", &it.categories), ("strata", &it.strata), ("confidence", &it.confidence)]
        {
            for (i, part) in parts.iter().enumerate() {
                check_figures(&part.figures, &format!("/{member}/{i}/figures"), findings);
            }
        }
    }

    fn linked(it: Subject<Self>, chain: &mut Chain) {
        let selection = bound_selection(&it.selection, chain);
        let empty = Ledger::new(it.selection.clone());
        // A report can be made before there is a file of decisions.
        let expected = if empty.digest() == *it.history.digest && chain.all::<ReviewHistory>().is_empty() {
            selection.map(|selection| report(&selection, &empty))
        } else {
            let history = bound_history(&it.history, &it.selection, chain);
            selection
                .zip(history)
                .map(|(selection, history)| report(&selection, history.cached(|| Ledger::of(&history))))
        };
        if let Some(expected) = expected {
            report_differences(MISCOUNTED_REVIEWS, "", &*it, &expected, "the history", chain.findings());
        }
    }
}

fn check_figures(it: &JudgeFigures, at: &str, findings: &mut Findings) {
    let outcomes = [it.confirmed, it.rejected, it.unresolved, it.unreviewed, it.abstained];
    check_sum(it.selected, outcomes, "the outcomes", &format!("{at}/selected"), findings);
    check_proportion(&it.agreement, &format!("{at}/agreement"), findings);
    check_proportion(&it.upheld, &format!("{at}/upheld"), findings);
}

impl Rules for StudyReport {
    fn alone(study: Subject<Self>, findings: &mut Findings) {
        let sizes = study.groups.iter().map(|group| group.runs);
        check_sum(study.runs.len() as u64, sizes, "the runs of the groups", "/runs", findings);
        for (g, group) in study.groups.iter().enumerate() {
            check_proportion(&group.agreement, &format!("/groups/{g}/agreement"), findings);
            for (d, it) in group.dimensions.iter().enumerate() {
                let at = format!("/groups/{g}/dimensions/{d}");
                let runs = [it.assessed, it.conflicting, it.abstained, it.failed, it.unjudged];
                check_sum(
                    group.runs,
                    runs,
                    &format!("the runs of dimension {d}"),
                    &format!("/groups/{g}/runs"),
                    findings,
                );
                for (member, rates) in [("proposed", &it.proposed), ("confirmed", &it.confirmed)] {
                    for (r, rate) in rates.iter().enumerate() {
                        check_proportion(&rate.share, &format!("{at}/{member}/{r}/share"), findings);
                    }
                }
            }
        }
        for (c, comparison) in study.comparisons.iter().enumerate() {
            for (m, measure) in comparison.measures.iter().enumerate() {
                check_proportion(&measure.left_higher, &format!("/comparisons/{c}/measures/{m}/leftHigher"), findings);
            }
        }
    }
}

fn check_proportion(stated: &Proportion, at: &str, findings: &mut Findings) {
    let Proportion::Available(it) = stated else { return };
    if it.numerator > it.denominator {
        findings.error(IMPOSSIBLE_FIGURES, format_args!("{at}/numerator"), "this is more than the denominator");
        return;
    }
    let expected = proportion(it.numerator, it.denominator, &it.population);
    report_differences(IMPOSSIBLE_FIGURES, at, stated, &expected, "the counts", findings);
}
