//! The study report as a page.

use std::collections::BTreeMap;

use askama::Template;
use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{
    Assessment, CitedStep, DimensionResult, ReviewOutcome, StructuralCount, StudyAnswer, StudyExample, StudyQuestion,
    StudyReport, StudyRun,
};

use super::appendix::{Across, Listed, SPREAD, counts, dimensions, listings, number, paired, spread};
use super::audited::OUTCOMES;
use super::charts::Trend;
use super::confusion::Confusion;
use super::coverage::coverage;
use super::shares::day;
use super::words::{NO_CAUSE, NOTES, agreement_sentence, question_of, source, word_in};
use crate::Result;
use crate::calibration::figures::{Segment, Share, stack};
use crate::output::html::{Assets, render};

const STYLE: &str =
    concat!(include_str!("../../../templates/report/report.css"), include_str!("../../../templates/report/study.css"));
const SUMMARY_CHARS: usize = 110;

#[derive(Template)]
#[template(path = "report/study.html")]
struct Page<'a> {
    assets: Assets,
    report: &'a StudyReport,
    title: &'a str,
    grouping: &'static str,
    coverage: Vec<(&'static str, String)>,
    answers: Vec<ShownAnswer<'a>>,
    dimensions: Across<'a, DimensionResult>,
    counts: Across<'a, StructuralCount>,
    uncounted: Vec<&'a str>,
    listings: BTreeMap<(&'a str, &'a str), Vec<Listed<'a>>>,
}

struct ShownAnswer<'a> {
    answer: &'a StudyAnswer,
    source: String,
    has_figure: bool,
    outcomes: Vec<Segment>,
    trend: Option<Trend>,
    agreement: Option<String>,
    confusion: Option<Confusion<'a>>,
    examples: Vec<ShownExample<'a>>,
}

struct ShownExample<'a> {
    example: &'a StudyExample,
    class: &'static str,
    place: String,
    steps: Vec<ShownStep<'a>>,
}

struct ShownStep<'a> {
    step: &'a CitedStep,
    summary: String,
    /// The command or the body, each line with its class.
    lines: Vec<(&'static str, &'a str)>,
}

/// A study report as one self-contained HTML page, with charts and without scripts.
///
/// # Errors
///
/// If the page cannot be rendered.
pub fn report_page(report: &StudyReport) -> Result<String> {
    let (counts, uncounted) = counts(report);
    let answers: Vec<_> = report.answers.iter().flatten().map(|answer| ShownAnswer::of(answer, report)).collect();
    render(&Page {
        assets: Assets::new(STYLE, &[]),
        report,
        title: report.answers.iter().flatten().next().map_or("Study report", |it| it.question.as_str()),
        grouping: if report.grouped_by.as_str() == "harness" { "agent" } else { report.grouped_by.as_str() },
        coverage: coverage(report),
        answers,
        dimensions: dimensions(report),
        counts,
        uncounted,
        listings: listings(report),
    })
}

impl<'a> ShownAnswer<'a> {
    fn of(answer: &'a StudyAnswer, report: &'a StudyReport) -> Self {
        let question = question_of(answer, report);
        let mut outcomes = stack(&answer.outcomes.iter().map(|it| (it.name.as_str(), it.count)).collect::<Vec<_>>());
        for it in &mut outcomes {
            it.class = class(&it.name, question).map_or(it.class.clone(), str::to_owned);
        }
        let examples = answer.examples.iter().map(|example| ShownExample {
            example,
            class: class(&example.label, question).unwrap_or("mixed"),
            place: place(example, report),
            steps: example.steps.iter().map(ShownStep::of).collect(),
        });
        Self {
            answer,
            source: source(question),
            has_figure: Share::of(&answer.share).known().is_some(),
            outcomes,
            trend: Trend::of(&answer.weeks),
            agreement: agreement_sentence(answer),
            confusion: question.and_then(|question| Confusion::of(answer, question)),
            examples: examples.collect(),
        }
    }
}

/// The class that gives an outcome its colour.
fn class(name: &str, question: Option<&StudyQuestion>) -> Option<&'static str> {
    match question {
        Some(question) => question.labels.iter().find(|it| it.word == name).map(|it| it.assessment.as_str()),
        None => OUTCOMES.iter().find(|(_, known, _)| *known == name).map(|(.., class)| *class),
    }
}

fn place(example: &StudyExample, report: &StudyReport) -> String {
    let Some(run) = report.runs.get(example.run as usize) else { return String::new() };
    let review =
        example.assertion.and_then(|position| report.assertions.get(position as usize)).map(|it| match it.review {
            ReviewOutcome::Confirmed => "confirmed by people",
            ReviewOutcome::Rejected => "rejected by people",
            ReviewOutcome::Unreviewed => "not reviewed",
            _ => "reviewed, and not settled",
        });
    let turn = run.turns.iter().flatten().find(|turn| Some(turn.number) == example.turn);
    let started = turn.and_then(|turn| turn.started.as_deref()).or(run.started.as_deref());
    let parts = [
        started.and_then(day).map(|day| day.to_string()),
        run.project.clone(),
        Some(run.group.clone()),
        example.turn.map(|turn| format!("turn {turn}")),
        review.map(str::to_owned),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

impl<'a> ShownStep<'a> {
    fn of(step: &'a CitedStep) -> Self {
        let (lead, gist, shown) = match step.kind.as_str() {
            "command" => ("$", &step.title, &step.title),
            "edit" => ("Edit", &step.title, &step.body),
            "prompt" => ("Prompt:", &step.body, &step.body),
            "message" => ("Agent:", &step.body, &step.body),
            _ => ("", &step.title, &step.body),
        };
        let words: Vec<_> = [lead].into_iter().chain(gist.split_whitespace()).collect();
        let class = |line: &str| match line.as_bytes().first() {
            Some(b'+') if step.kind == "edit" => "added",
            Some(b'-') if step.kind == "edit" => "removed",
            _ => "same",
        };
        let lines = shown.lines().map(|line| (class(line), line)).collect();
        Self { step, summary: words.join(" ").chars().take(SUMMARY_CHARS).collect(), lines }
    }
}

impl Page<'_> {
    /// All of a group's runs, by what became of them in one dimension.
    fn bar(&self, result: &DimensionResult) -> Vec<Segment> {
        let assessed = result.proposed.iter().map(|it| (it.assessment.as_str(), Share::of(&it.share).numerator()));
        let others = [
            ("conflicting", result.conflicting),
            ("abstained", result.abstained),
            ("failed", result.failed),
            ("unjudged", result.unjudged),
        ];
        let mut segments = stack(&assessed.chain(others).collect::<Vec<_>>());
        for (segment, rate) in segments.iter_mut().zip(&result.proposed) {
            segment.name = self.word(&result.dimension, &rate.assessment).to_owned();
        }
        segments
    }

    fn word(&self, result: &str, assessment: &Assessment) -> &str {
        word_in(self.report, result, *assessment)
    }

    /// Where the list of these assertions begins on the page.
    fn first_listed(&self, positions: &[u64]) -> Option<u64> {
        positions
            .iter()
            .copied()
            .min_by_key(|position| self.report.assertions.get(*position as usize).map(|it| it.review))
    }

    fn count_of(run: &StudyRun, extractor: &str) -> String {
        run.counts.get(extractor).map_or_else(|| "–".to_owned(), |value| number(*value))
    }
}
