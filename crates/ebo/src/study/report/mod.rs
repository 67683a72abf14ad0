//! The report of a study: the answer to each question, and the figures of each harness or model.

mod answers;
mod appendix;
mod audited;
mod cases;
mod charts;
mod confusion;
mod coverage;
mod csv;
mod examples;
mod file;
mod groups;
mod page;
mod pairing;
mod shares;
mod text;
mod words;

use std::collections::BTreeSet;
use std::path::PathBuf;

use ebo_contracts::__private::{printable, quoted};
use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{StudyFacts, StudyGrouping, StudyReport};

pub use self::csv::report_csv;
pub use self::file::write_report;
pub use self::page::report_page;
pub use self::text::report_text;
use super::facts::{Gathered, Origin, gather, within_limit};
use crate::{Error, Progress, Result, secrets};

/// Reports on the bundles, judgments and reviews under `folders`, which are found by their content, or on a shared copy.
///
/// Every assertion is grounded in its bundle first. What fails a check counts nowhere, and is listed in the report's
/// `left_out`. With `judge`, only the judgments of the evaluator with that id count.
///
/// # Errors
///
/// If a folder does not exist, no run can be counted, or nothing was judged by `judge`.
pub fn report(
    folders: &[PathBuf],
    by: StudyGrouping,
    judge: Option<&str>,
    progress: &dyn Progress,
) -> Result<Valid<StudyReport>> {
    report_on(gather(folders, progress)?, by, judge)
}

pub(super) fn report_on(gathered: Gathered, by: StudyGrouping, judge: Option<&str>) -> Result<Valid<StudyReport>> {
    let Gathered { mut facts, mut origin } = gathered;
    if let Some(judge) = judge {
        keep_judge(&mut facts, &mut origin, judge)?;
    }
    if facts.runs.is_empty() {
        return Err(match facts.left_out.first() {
            Some(first) => {
                Error::refused(format!("no run can be counted; {}: {}", printable(&first.path), first.reason))
            }
            None => Error::cannot_run("no run bundle was found; name the folders of the bundles and the judgments"),
        });
    }
    for run in &mut facts.runs {
        let name = if by == StudyGrouping::Model { &run.model } else { &run.harness };
        run.group = name.as_ref().unwrap_or(&run.group).clone();
    }

    for it in &mut facts.assertions {
        let of_reviews = it.reviews.iter_mut().flatten().filter_map(|review| review.rationale.as_mut());
        of_reviews.chain([&mut it.rationale]).for_each(|text| *text = within_limit(&secrets::mask(text).text));
    }

    let results: Vec<_> = facts.questions.iter().map(|question| cases::Cases::of(question, &facts)).collect();
    let (groups, comparisons) = (groups::groups(&facts, &results), pairing::comparisons(&facts, &results));
    let mut answers: Vec<_> = results.iter().map(|cases| answers::answer(cases, &facts)).collect();
    answers.push(audited::answer(&facts));
    // The report opens with a question that has an answer.
    answers.sort_by_key(|answer| answer.examples.is_empty() && answer.name != audited::NAME);
    if let Origin::Logs(logs) = &origin {
        answers.iter_mut().flat_map(|it| &mut it.examples).try_for_each(|it| examples::add_steps(it, &facts, logs))?;
    }

    let judges: BTreeSet<_> = facts.assertions.iter().filter_map(|it| it.evaluator.clone()).collect();
    let judges = judges.into_iter().collect();
    let mut report = StudyReport::new(by, judges, groups, comparisons, facts.runs, facts.assertions, facts.left_out);
    (report.questions, report.answers, report.set_aside) =
        (Some(facts.questions), Some(answers), Some(facts.set_aside));
    if let Origin::Copy(seal) = origin {
        report.shared_from = Some(seal);
    }
    Ok(Valid::new(report)?)
}

/// Drops the results of every other evaluator. One can be named as it was asked, or as it answered.
fn keep_judge(facts: &mut StudyFacts, origin: &mut Origin, judge: &str) -> Result<()> {
    let asked = facts.questions.iter().map(|it| (&it.judge, &it.name));
    let judges: BTreeSet<_> =
        asked.chain(facts.assertions.iter().filter_map(|it| Some((it.evaluator.as_ref()?, &it.dimension)))).collect();
    let kept: BTreeSet<String> =
        judges.iter().filter(|(id, _)| *id == judge).map(|(_, name)| String::clone(name)).collect();
    if kept.is_empty() {
        let known: Vec<_> = BTreeSet::from_iter(judges.iter().map(|(id, _)| quoted(id))).into_iter().collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        return Err(Error::refused(format!("no judgment by {} was found; the study's judges: {known}", quoted(judge))));
    }
    if let Origin::Logs(logs) = origin {
        let mut assertions = facts.assertions.iter();
        logs.of_assertions.retain(|_| assertions.next().is_some_and(|it| kept.contains(&it.dimension)));
    }
    facts.questions.retain(|it| kept.contains(&it.name));
    facts.assertions.retain(|it| kept.contains(&it.dimension));
    facts.failures.retain(|it| kept.contains(&it.dimension));
    Ok(())
}
