//! The tables of a report's appendix, arranged once for its text and its page.

use std::collections::BTreeMap;

use ebo_contracts::records::ebo::{
    DimensionResult, GroupComparison, MeasureBasis, PairedMeasure, StructuralCount, StudyAssertion, StudyGroup,
    StudyReport, StudyRun,
};

use crate::calibration::figures::{Share, UNAVAILABLE};
use crate::output::percent;

/// Each group's entry for one dimension or extractor.
pub(super) type Across<'a, T> = BTreeMap<&'a str, Vec<(&'a StudyGroup, &'a T)>>;

fn across<'a, T>(report: &'a StudyReport, entries: fn(&StudyGroup) -> &[T], name: fn(&T) -> &str) -> Across<'a, T> {
    let mut across = Across::new();
    for group in &report.groups {
        entries(group).iter().for_each(|entry| across.entry(name(entry)).or_default().push((group, entry)));
    }
    across
}

pub(super) fn dimensions(report: &StudyReport) -> Across<'_, DimensionResult> {
    across(report, |group| &group.dimensions, |it| &it.dimension)
}

/// The counts that some run has, and the names of those that none has.
pub(super) fn counts(report: &StudyReport) -> (Across<'_, StructuralCount>, Vec<&str>) {
    let counts = across(report, |group| &group.counts, |it| &it.extractor).into_iter();
    let (known, unknown): (Across<_>, Across<_>) =
        counts.partition(|(_, groups)| groups.iter().any(|(_, it)| it.known > 0));
    (known, unknown.into_keys().collect())
}

/// What [`spread`] gives.
pub(super) const SPREAD: [&str; 5] = ["Runs that have it", "Mean", "Median", "Least", "Most"];

/// A count over the runs of a group.
pub(super) fn spread(count: &StructuralCount) -> [String; SPREAD.len()] {
    let runs = format!("{} of {}", count.known, count.known + count.unavailable);
    let unavailable = || [UNAVAILABLE, "", "", ""].map(str::to_owned);
    let values = count.values.as_ref().map(|it| [it.mean, it.median, it.min, it.max].map(number));
    let [mean, median, min, max] = values.unwrap_or_else(unavailable);
    [runs, mean, median, min, max]
}

/// A number to three significant digits, or whole if it has more before the point.
pub(super) fn number(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0);
    let scale = 10_f64.powf(decimals);
    ((value * scale).round() / scale).to_string()
}

/// A paired measure, to be shown.
pub(super) struct Paired<'a> {
    pub name: String,
    pub tasks: u64,
    pub left: String,
    pub right: String,
    pub left_higher: Share<'a>,
}

/// The measures of a comparison that either group shows at all.
pub(super) fn paired(comparison: &GroupComparison) -> Vec<Paired<'_>> {
    let shown = comparison.measures.iter().filter(|it| it.left_mean != 0.0 || it.right_mean != 0.0);
    shown.map(Paired::of).collect()
}

impl<'a> Paired<'a> {
    fn of(it: &'a PairedMeasure) -> Self {
        let value = |mean| if it.basis == MeasureBasis::Count { number(mean) } else { format!("{}%", percent(mean)) };
        let rate = it.assessment.map(|assessment| format!(": {assessment}, {}", it.basis)).unwrap_or_default();
        Self {
            name: format!("{}{rate}", it.subject),
            tasks: it.tasks,
            left: value(it.left_mean),
            right: value(it.right_mean),
            left_higher: Share::of(&it.left_higher),
        }
    }
}

/// An assertion with its run, and its position in the report.
pub(super) type Listed<'a> = (usize, &'a StudyAssertion, &'a StudyRun);

/// The assertions by dimension and group, each list by assessment with the confirmed ones first.
pub(super) fn listings(report: &StudyReport) -> BTreeMap<(&str, &str), Vec<Listed<'_>>> {
    let mut listings: BTreeMap<_, Vec<Listed>> = BTreeMap::new();
    for (position, it) in report.assertions.iter().enumerate() {
        if let Some(run) = report.runs.get(it.run as usize) {
            listings.entry((it.dimension.as_str(), run.group.as_str())).or_default().push((position, it, run));
        }
    }
    listings
        .values_mut()
        .for_each(|list| list.sort_by_key(|(_, it, _)| (it.assessment.is_none(), it.assessment, it.review)));
    listings
}
