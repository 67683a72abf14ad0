//! The confusion table: the judge's labels against the reviewers'.

use std::collections::BTreeMap;

use ebo_contracts::records::ebo::{
    Assessment, ConfusionCell, DecisionState, StudyAnswer, StudyAssertion, StudyQuestion,
};

use super::words::word;

/// A confirmation gives the judge's own label. A review that abstains gives none, and is not counted.
pub(super) fn cells<'a>(assertions: impl Iterator<Item = &'a StudyAssertion>) -> Vec<ConfusionCell> {
    let mut counts: BTreeMap<(Assessment, Option<Assessment>), u64> = BTreeMap::new();
    for (judged, reviews) in assertions.filter_map(|it| it.assessment.zip(it.reviews.as_ref())) {
        for review in reviews.iter().filter(|it| it.state != DecisionState::InsufficientEvidence) {
            let label = if review.state == DecisionState::Confirmed {
                Some(judged)
            } else {
                review.assessment.filter(|it| *it != judged)
            };
            *counts.entry((judged, label)).or_default() += 1;
        }
    }
    let cells = counts.into_iter().map(|((judged, label), reviews)| {
        let mut cell = ConfusionCell::new(judged, reviews);
        cell.reviewer = label;
        cell
    });
    cells.collect()
}

/// The reviews by the judge's label and the reviewer's.
pub(super) struct Confusion<'a> {
    pub columns: Vec<&'a str>,
    pub rows: Vec<(&'a str, Vec<Cell>)>,
}

pub(super) struct Cell {
    pub reviews: u64,
    pub class: &'static str,
}

impl<'a> Confusion<'a> {
    pub fn of(answer: &StudyAnswer, question: &'a StudyQuestion) -> Option<Self> {
        let cells = &answer.confusion;
        let all = Assessment::ALL.iter().copied();
        let judged: Vec<_> = all.clone().filter(|label| cells.iter().any(|it| it.judge == *label)).collect();
        let is_used =
            |label: &Option<Assessment>| cells.iter().any(|it| it.reviewer == *label || Some(it.judge) == *label);
        let given: Vec<_> = all.map(Some).chain([None]).filter(is_used).collect();
        let cell = |judge: Assessment, reviewer: Option<Assessment>| {
            let reviews =
                cells.iter().filter(|it| it.judge == judge && it.reviewer == reviewer).map(|it| it.reviews).sum();
            let class = if reviewer == Some(judge) { "agrees" } else { "differs" };
            Cell { reviews, class: if reviews == 0 { "empty" } else { class } }
        };
        let rows =
            judged.into_iter().map(|judge| (word(question, judge), given.iter().map(|it| cell(judge, *it)).collect()));
        let columns = given.iter().map(|label| label.map_or("something else", |it| word(question, it))).collect();
        (!cells.is_empty()).then(|| Self { columns, rows: rows.collect() })
    }
}
