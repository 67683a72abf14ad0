//! All that a report is computed from: the runs with their counts, the verdicts and the reviews.
//!
//! A shared copy stores just this, so it gives the same figures as its study.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ebo_contracts::records::ebo::{
    AssertionStanding, Assessment, NamedCount, StudyAssertion, StudyFacts, StudyFailure, StudyLabel, StudyQuestion,
};

use super::decisions::Decisions;
use super::run_facts::describe;
use crate::calibration::files::{Asked, StudyFiles, Verdict, name_results};
use crate::calibration::locate::binding;
use crate::{Error, Progress, Result};

/// The most characters of a record's text.
const TEXT_CHARS: usize = 8192;

/// The facts of a study, and the ways back to its logs.
pub(super) struct Gathered {
    pub facts: StudyFacts,
    pub origin: Origin,
}

pub(super) enum Origin {
    Logs(Box<Logs>),
    /// A shared copy of the study that has this seal.
    Copy(String),
}

pub(super) struct Logs {
    /// The bundle of each run, and of each assertion.
    pub of_runs: Vec<PathBuf>,
    pub of_assertions: Vec<PathBuf>,
    /// The folders that the agents worked in.
    pub projects: Vec<String>,
}

pub(super) fn gather(paths: &[PathBuf], progress: &dyn Progress) -> Result<Gathered> {
    let mut files = StudyFiles::find(paths, progress)?;
    if let Some(copy) = take_copy(&mut files)? {
        return Ok(copy);
    }
    let decisions = Decisions::of(&mut files.records);
    let runs = files.open_runs(None, progress, describe);
    let verdicts = runs.iter().flat_map(|run| &run.verdicts).map(|it| &it.asked);
    let names = name_results(verdicts.chain(runs.iter().flat_map(|run| &run.failures).map(|it| &it.asked)));
    let name = |asked: &Asked| names.get(asked).cloned().unwrap_or_default();

    let mut records = files.records;
    let mut questions: Vec<_> = names.iter().map(|(asked, name)| question(asked, name)).collect();
    questions.sort_by(|a, b| a.name.cmp(&b.name));
    let mut facts =
        StudyFacts::new(questions, Vec::new(), Vec::new(), Vec::new(), BTreeMap::new(), Vec::new(), Vec::new());
    let mut logs = Logs { of_runs: Vec::new(), of_assertions: Vec::new(), projects: Vec::new() };
    for (position, run) in (0..).zip(runs) {
        for verdict in run.verdicts {
            let mut listed = assertion(&verdict, position, name(&verdict.asked), &decisions);
            let has_turn = |number: u64| run.facts.run.turns.iter().flatten().any(|turn| turn.number == number);
            if listed.standing == Some(AssertionStanding::Replaced) {
                records.set_aside("judgments that a newer one replaces");
            } else if !listed.turn.is_none_or(has_turn) {
                records.set_aside("judgments of a turn that counts in another run");
                listed.standing = Some(AssertionStanding::Replaced);
            }
            if listed.standing != Some(AssertionStanding::Replaced) || listed.reviews.is_some() {
                facts.assertions.push(listed);
                logs.of_assertions.push(verdict.bundle);
            }
        }
        for failed in run.failures {
            let mut failure = StudyFailure::new(position, name(&failed.asked));
            failure.turn = failed.turn;
            facts.failures.push(failure);
        }
        for (extractor, unit) in run.facts.units {
            let known = facts.units.entry(extractor).or_default();
            *known = known.take().or(unit);
        }
        *records.set_aside.entry("damaged lines of logs").or_default() += run.facts.damaged_lines;
        if run.facts.has_gaps {
            records.set_aside("parts of runs whose logs are incomplete");
        }
        facts.runs.push(run.facts.run);
        logs.of_runs.push(run.root);
        logs.projects.extend(run.facts.project);
    }
    records.set_aside.retain(|_, count| *count > 0);
    facts.set_aside = records.set_aside.into_iter().map(|(cause, count)| NamedCount::new(cause, count)).collect();
    facts.left_out = records.left_out;
    Ok(Gathered { facts, origin: Origin::Logs(Box::new(logs)) })
}

/// A shared copy is the study only where there are no bundles.
fn take_copy(files: &mut StudyFiles) -> Result<Option<Gathered>> {
    let copies = std::mem::take(&mut files.records.shared_copies);
    match &copies[..] {
        [copy] if !files.has_bundles() => {
            let mut facts = copy.record.facts.clone();
            facts.left_out.append(&mut files.records.left_out);
            Ok(Some(Gathered { facts, origin: Origin::Copy(copy.record.seal.clone()) }))
        }
        [_, _, ..] if !files.has_bundles() => {
            Err(Error::cannot_run("these are several shared copies; report on one at a time"))
        }
        _ => {
            copies.iter().for_each(|_| files.records.set_aside("shared copies of a study"));
            Ok(None)
        }
    }
}

fn question(asked: &Asked, name: &str) -> StudyQuestion {
    let question = asked.question();
    let or = |text: &str, otherwise: &str| if text.is_empty() { otherwise } else { text }.to_owned();
    let label = |&it: &Assessment| StudyLabel::new(it, question.label(it), or(&question.meaning(it), it.as_str()));
    let labels = Assessment::ALL.iter().map(label).collect();
    StudyQuestion::new(name, or(question.text(), name), asked.rubric(), &asked.judge, asked.each_turn, labels)
}

fn assertion(verdict: &Verdict, run: u64, result: String, decisions: &Decisions) -> StudyAssertion {
    let (record, bound) = (&verdict.located.record, binding(&verdict.located.record));
    let assessment = record.judgment.assessed().map(|assessed| assessed.assessment);
    let (outcome, reviews) = (decisions.outcome(&bound, assessment.is_some()), decisions.reviews(&bound));
    let rationale = record.judgment.rationale();
    let citations = record.judgment.citations().to_vec();
    let mut listed = StudyAssertion::new(bound, verdict.located.path(), run, result, rationale, outcome, citations);
    (listed.assessment, listed.turn, listed.standing) = (assessment, record.turn, verdict.standing);
    listed.evaluator = Some(record.evaluator.id.clone());
    listed.reviews = Some(reviews).filter(|reviews| !reviews.is_empty());
    listed
}

/// A mask can be longer than what it hides.
pub(super) fn within_limit(text: &str) -> String {
    text.chars().take(TEXT_CHARS).collect()
}
