//! The study report for a terminal.

use ebo_contracts::__private::{counted, printable};
use ebo_contracts::records::ebo::{DimensionResult, GroupComparison, StudyAnswer, StudyGroup, StudyReport};

use super::confusion::Confusion;
use super::coverage::coverage;
use super::words::{NO_CAUSE, NOTES};
use super::{appendix, words};
use crate::calibration::figures::Share;
use crate::output::Table;

/// A study report as text for a terminal. `with_assertions` adds each assertion with its file and its citations.
pub fn report_text(report: &StudyReport, with_assertions: bool) -> String {
    let mut parts = Vec::new();
    for (position, it) in report.answers.iter().flatten().enumerate() {
        let source = words::source(words::question_of(it, report));
        parts.push(lines([&it.question, &it.sentence, &source].into_iter().chain(&it.notes)));
        if position == 0 {
            parts.push(lines(coverage(report).iter().map(|(name, text)| format!("{name:<10}{text}"))));
        }
        parts.extend(figures(it, report));
    }
    parts.extend(["Appendix".to_owned(), groups(report)]);
    parts.extend(appendix::dimensions(report).iter().map(|(name, groups)| dimension(name, groups, report)));
    parts.push(counts(report));
    parts.extend(report.comparisons.iter().map(comparison));
    if report.comparisons.is_empty() {
        parts.push("No two groups ran a known task in common, so nothing is paired.".to_owned());
    }
    if with_assertions {
        parts.push(assertions(report));
    }
    parts.extend(NOTES.into_iter().chain([NO_CAUSE]).map(str::to_owned));
    parts.join("\n\n")
}

fn lines(texts: impl Iterator<Item = impl AsRef<str>>) -> String {
    texts.map(|text| printable(text.as_ref()).into_owned()).collect::<Vec<_>>().join("\n")
}

/// The answer by group and by week, and the judge's labels against the reviewers'.
fn figures(answer: &StudyAnswer, report: &StudyReport) -> Vec<String> {
    let mut tables = Vec::new();
    for (by, shares) in [(report.grouped_by.as_str(), &answer.groups), ("week", &answer.weeks)] {
        let mut table = Table::new([format!("By {by}"), answer.measure.clone()]);
        shares.iter().for_each(|it| table.row([it.name.clone(), Share::of(&it.share).to_string()]));
        tables.extend((!shares.is_empty()).then_some(table));
    }
    if let Some(confusion) = words::question_of(answer, report).and_then(|question| Confusion::of(answer, question)) {
        let mut table = Table::new(["The judge said / reviewers said"].into_iter().chain(confusion.columns));
        for (word, cells) in confusion.rows {
            table.row([word.to_owned()].into_iter().chain(cells.iter().map(|it| it.reviews.to_string())));
        }
        tables.push(table);
    }
    tables.iter().map(Table::to_string).collect()
}

fn groups(report: &StudyReport) -> String {
    let mut table = Table::new([&format!("By {}", report.grouped_by), "Runs", "Reviews that agree with the judge"]);
    for group in &report.groups {
        table.row([group.name.clone(), group.runs.to_string(), Share::of(&group.agreement).to_string()]);
    }
    table.to_string()
}

fn dimension(name: &str, groups: &[(&StudyGroup, &DimensionResult)], report: &StudyReport) -> String {
    let mut runs =
        Table::new([name, "Assessed", "of which rejected", "Conflicting", "Abstained", "Failed", "Unjudged"]);
    let mut rates = Table::new(["", "Assessment", "Proposed, of those assessed", "Confirmed, of those confirmed"]);
    for (group, it) in groups {
        let name = format!("  {}", group.name);
        let counts = [it.assessed, it.rejected, it.conflicting, it.abstained, it.failed, it.unjudged];
        runs.row([name.clone()].into_iter().chain(counts.map(|count| count.to_string())));
        for (proposed, confirmed) in it.proposed.iter().zip(&it.confirmed) {
            let [as_proposed, as_confirmed] = [proposed, confirmed].map(|rate| Share::of(&rate.share).to_string());
            rates.row([
                name.clone(),
                words::word_in(report, &it.dimension, proposed.assessment).to_owned(),
                as_proposed,
                as_confirmed,
            ]);
        }
    }
    format!("{runs}\n\n{rates}")
}

fn counts(report: &StudyReport) -> String {
    let (counts, uncounted) = appendix::counts(report);
    let mut table = Table::new(["Structural count", "Group"].into_iter().chain(appendix::SPREAD));
    for (extractor, groups) in &counts {
        for (i, (group, count)) in groups.iter().enumerate() {
            let names = [if i == 0 { extractor } else { "" }, &group.name].map(str::to_owned);
            table.row(names.into_iter().chain(appendix::spread(count)));
        }
    }
    if uncounted.is_empty() {
        table.to_string()
    } else {
        format!("{table}\nUnavailable for every run: {}.", printable(&uncounted.join(", ")))
    }
}

fn comparison(it: &GroupComparison) -> String {
    let title = format!("Paired on {}", counted(it.tasks.len(), "shared task"));
    let mut table =
        Table::new([&title, "Tasks", &it.left, &it.right, &format!("{} higher, of tasks that differ", it.left)]);
    for measure in appendix::paired(it) {
        table.row([
            measure.name,
            measure.tasks.to_string(),
            measure.left,
            measure.right,
            measure.left_higher.to_string(),
        ]);
    }
    table.to_string()
}

fn assertions(report: &StudyReport) -> String {
    let mut table = Table::new(["Dimension", "Group", "Judge", "People", "Assertion", "Bundle", "Cited events"]);
    for (_, it, run) in appendix::listings(report).into_values().flatten() {
        let assessment =
            it.assessment.map_or("abstained", |assessment| words::word_in(report, &it.dimension, assessment));
        let cited: Vec<_> = it.citations.iter().map(|citation| citation.event_id.as_str()).collect();
        table.row([
            &it.dimension,
            &run.group,
            assessment,
            it.review.as_str(),
            &it.path,
            &run.bundle_root,
            &cited.join(" "),
        ]);
    }
    table.to_string()
}
