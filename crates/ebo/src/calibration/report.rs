//! The calibration report as a page, and the words that every form of it carries.

use askama::Template;
use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{CalibrationReport, JudgeFigures, NamedJudgeFigures};

use super::figures::{Alpha, Segment, Share, stack};
use crate::Result;
use crate::output::html::{Assets, render};

const STYLE: &str = include_str!("../../templates/report/report.css");

/// What a reader must know of the figures.
pub(super) const NOTES: [&str; 4] = [
    "Agreement counts each reviewer's latest review of an assessment, and only a confirmation agrees. Reviews of one \
     assertion are not independent, so where there are several the interval is too narrow.",
    "Upheld counts each assessment that people confirmed or rejected once, and a current adjudication decides. \
     Assessments that are still contested are left out of it.",
    "Alpha is Krippendorff's, for nominal data, over assertions with two or more latest reviews. A reviewer who \
     abstains counts in neither agreement nor alpha.",
    "Intervals are 95% Wilson score intervals. The figures describe the selection: strata are not weighted back to \
     all assertions. The judge's confidence is its own estimate, not a probability.",
];

/// The ways in which a report divides its selection.
pub(super) fn breakdowns(report: &CalibrationReport) -> Vec<(&'static str, &[NamedJudgeFigures])> {
    let mut breakdowns = vec![("category", &report.categories[..]), ("judge's confidence", &report.confidence[..])];
    if report.strata.len() > 1 {
        breakdowns.push(("stratum", &report.strata));
    }
    breakdowns
}

/// The selected assertions, by what became of them.
pub(super) fn outcomes(figures: &JudgeFigures) -> [(&'static str, u64); 5] {
    [
        ("confirmed", figures.confirmed),
        ("rejected", figures.rejected),
        ("unsettled", figures.unresolved),
        ("unreviewed", figures.unreviewed),
        ("abstained", figures.abstained),
    ]
}

#[derive(Template)]
#[template(path = "report/calibration.html")]
struct Page<'a> {
    assets: Assets,
    report: &'a CalibrationReport,
    outcomes: Vec<Segment>,
    breakdowns: Vec<(&'static str, &'a [NamedJudgeFigures])>,
    notes: &'static [&'static str],
}

/// A calibration report as one self-contained HTML page, with charts and without scripts.
pub fn report_page(report: &CalibrationReport) -> Result<String> {
    let outcomes = stack(&outcomes(&report.totals));
    render(&Page { assets: Assets::new(STYLE, &[]), report, outcomes, breakdowns: breakdowns(report), notes: &NOTES })
}
