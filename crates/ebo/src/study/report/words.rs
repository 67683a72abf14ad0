//! The words that every form of the study report shares.

use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{Assessment, StudyAnswer, StudyQuestion, StudyReport};

use crate::calibration::figures::Share;

/// How many examples an answer has.
pub(super) const EXAMPLES: usize = 3;

pub(super) const NO_CAUSE: &str = "These figures describe the runs. They do not show that a harness or a model caused \
    a difference: groups may also differ in their tasks, their settings and what their logs record.";

/// What a reader must know of the figures.
pub(super) const NOTES: [&str; 3] = [
    "Proposed rates are the judge's word, reviewed or not, over the runs or turns that it gave one assessment. Confirmed \
     rates are over those whose assessment people confirmed, which are only those drawn for review.",
    "Intervals are 95% Wilson score intervals. They allow for turns of one run, but treat runs as independent, \
     so they are too narrow where a task was run several times. They do not cover the judge's errors.",
    "A structural count that a log cannot show is unavailable, and is never taken as zero. Paired figures use only \
     the tasks on which both groups have the measure, and weigh each task the same.",
];

/// What people call an assessment under this question.
pub(super) fn word(question: &StudyQuestion, assessment: Assessment) -> &str {
    question.labels.iter().find(|it| it.assessment == assessment).map_or(assessment.as_str(), |it| it.word.as_str())
}

/// The same for the result that has this name.
pub(super) fn word_in<'a>(report: &'a StudyReport, result: &str, assessment: Assessment) -> &'a str {
    report
        .questions
        .iter()
        .flatten()
        .find(|it| it.name == result)
        .map_or(assessment.as_str(), |it| word(it, assessment))
}

pub(super) fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The question behind an answer. The audit's has none.
pub(super) fn question_of<'a>(answer: &StudyAnswer, report: &'a StudyReport) -> Option<&'a StudyQuestion> {
    report.questions.iter().flatten().find(|it| it.name == answer.name && answer.agreement.is_some())
}

/// Where an answer comes from.
pub(super) fn source(question: Option<&StudyQuestion>) -> String {
    let Some(it) = question else { return "Found in the logs by ebo's audit, with no model.".to_owned() };
    let of = if it.each_turn { "each turn" } else { "each run" };
    format!("Asked of {of}. Judge: {}. Rubric: {}.", it.judge, it.rubric)
}

/// How far people agreed with the judge, in a sentence.
pub(super) fn agreement_sentence(answer: &StudyAnswer) -> Option<String> {
    let share = Share::of(answer.agreement.as_ref()?);
    Some(match share.known() {
        Some(it) => {
            let reviews = counted(it.denominator, "review");
            format!("People agreed in {} of {reviews} ({}).", it.numerator, share.rate_with_interval())
        }
        None => "Nobody has reviewed the judge's answers yet, so it is not known how often they are right.".to_owned(),
    })
}
