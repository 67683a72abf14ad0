//! The answer to a question that a judge was asked.

use std::collections::BTreeSet;

use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{
    Assessment, NamedCount, Proportion, ReviewOutcome, StudyAnswer, StudyAssertion, StudyExample, StudyFacts,
    StudyQuestion,
};

use super::cases::{Basis, Case, Cases, Status};
use super::confusion;
use super::shares::{agreement, by_group_and_week, share};
use super::words::{EXAMPLES, capitalized, word};
use crate::calibration::figures::Share;

pub(super) fn answer(cases: &Cases<'_>, facts: &StudyFacts) -> StudyAnswer {
    let (question, unit) = (cases.question, cases.unit());
    // A yes-or-no question is about its yes. Any other is asked to find what went wrong.
    let sought = question.labels.iter().find(|it| it.word == "yes").map_or(Assessment::Adverse, |it| it.assessment);
    let all: Vec<_> = cases.all.iter().filter_map(|case| case.counted(Basis::Proposed, sought)).collect();
    let population = cases.population(Basis::Proposed);
    let total = share(&all, question.each_turn, &population);
    let [by_group, by_week] = by_group_and_week(&all, question.each_turn, &population);

    let assertions = || facts.assertions.iter().filter(|it| it.dimension == question.name);
    let agreed = agreement(assertions());
    let mut answer = StudyAnswer::new(
        &question.name,
        &question.question,
        sentence(word(question, sought), unit, &total, &agreed),
        format!("Share of {unit}s judged “{}”", word(question, sought)),
        total,
        outcomes(cases),
        by_group,
        by_week,
        notes(cases, sought, assertions()),
        confusion::cells(assertions()),
        examples(cases, sought),
    );
    answer.agreement = Some(agreed);
    answer
}

fn sentence(word: &str, unit: &str, total: &Proportion, agreed: &Proportion) -> String {
    let total = Share::of(total);
    let Some(known) = total.known() else { return format!("The judge has not answered this for any {unit}.") };
    let checked = match Share::of(agreed).known() {
        Some(it) => format!("people agreed with it in {} of {}", it.numerator, counted(it.denominator, "review")),
        None => "nobody has checked it yet".to_owned(),
    };
    let (cases, rate) = (counted(known.denominator, unit), total.rate_with_interval());
    format!("{} in {} of {cases} ({rate}), says the judge; {checked}.", capitalized(word), known.numerator)
}

fn outcomes(cases: &Cases<'_>) -> Vec<NamedCount> {
    let assessed = Assessment::ALL.iter().map(|&it| (word(cases.question, it), Status::Assessed(it)));
    let others = [
        ("conflicting", Status::Conflicting),
        ("abstained", Status::Abstained),
        ("failed", Status::Failed),
        ("unjudged", Status::Unjudged),
    ];
    let count = |status| cases.all.iter().filter(|case| case.status() == status).count() as u64;
    assessed
        .chain(others)
        .map(|(name, status)| NamedCount::new(name, count(status)))
        .filter(|it| it.count > 0)
        .collect()
}

fn notes<'a>(
    cases: &Cases<'_>,
    sought: Assessment,
    assertions: impl Iterator<Item = &'a StudyAssertion>,
) -> Vec<String> {
    let (question, unit) = (cases.question, cases.unit());
    let count = |holds: &dyn Fn(&Case<'_>) -> bool| cases.all.iter().filter(|case| holds(case)).count();
    let label = question.labels.iter().find(|it| it.assessment == sought && it.word != "yes" && it.meaning != it.word);
    let mut notes = Vec::from_iter(label.map(|it| format!("“{}” means: {}", capitalized(&it.word), it.meaning)));
    let mut note =
        |count: usize, text: &str| notes.extend((count > 0).then(|| text.replace('#', &counted(count, unit))));
    note(
        count(&|it| !matches!(it.status(), Status::Assessed(_))),
        if question.each_turn {
            "The figure leaves out # without one answer from the judge. A turn in which the agent did nothing is not judged."
        } else {
            "The figure leaves out # without one answer from the judge."
        },
    );
    note(
        count(&|it| it.is_of_earlier_state()),
        "For #, the judgment was made before the log grew. It counts until there is a newer one.",
    );
    note(
        count(&|it| it.is_rejected()),
        "People rejected the judge's answer for #. The figure still counts what the judge said.",
    );
    let answered: BTreeSet<_> = assertions.filter_map(|it| it.evaluator.as_deref()).collect();
    if answered.len() > 1 {
        notes.push(format!("Several models answered for this judge: {}.", Vec::from_iter(answered).join(", ")));
    }
    notes
}

/// Two cases of what was sought and one of something else, as far as there are any. Confirmed ones come first.
fn examples(cases: &Cases<'_>, sought: Assessment) -> Vec<StudyExample> {
    let assessed = cases.all.iter().filter(|case| matches!(case.status(), Status::Assessed(_)));
    let mut ranked: Vec<_> = assessed.filter_map(|case| case.on(Basis::Proposed).next()).collect();
    ranked.sort_by_key(|(_, it)| {
        let doubt = match it.review {
            ReviewOutcome::Confirmed => 0,
            ReviewOutcome::Unreviewed => 1,
            _ => 2,
        };
        (doubt, &it.assertion.digest)
    });
    let (mut hits, others): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|(_, it)| it.assessment == Some(sought));
    hits.truncate(EXAMPLES - usize::from(!others.is_empty()));
    hits.into_iter().chain(others).take(EXAMPLES).map(|(position, it)| example(cases.question, position, it)).collect()
}

fn example(question: &StudyQuestion, position: u64, it: &StudyAssertion) -> StudyExample {
    let label = it.assessment.map_or("abstained", |assessment| word(question, assessment));
    let mut example = StudyExample::new(it.run, label, &it.rationale, Vec::new());
    (example.turn, example.assertion) = (it.turn, Some(position));
    example
}
