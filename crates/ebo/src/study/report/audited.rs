//! The answer that needs no judge: whether the agents checked their work, as `ebo audit` finds.

use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{NamedCount, StudyAnswer, StudyExample, StudyFacts, StudyTurn};

use super::shares::{Counted, by_group_and_week, share};
use super::words::EXAMPLES;
use crate::audit::{Claim, Concern, Verification};
use crate::calibration::figures::Share;

pub(super) const NAME: &str = "audit";

/// What can follow a code edit: the audit's finding, its name for readers, and its class on the page.
pub(super) const OUTCOMES: [(Verification, &str, &str); 6] = [
    (Verification::Passed, "passed a check", "constructive"),
    (Verification::Ran, "ran a check whose result the log hides", "conflicting"),
    (Verification::Exercised, "ran the code, but no check", "context-dependent"),
    (Verification::Failed, "failed a check", "adverse"),
    (Verification::None, "unchecked", "mixed"),
    (Verification::Unknown, "unknown", "unjudged"),
];

pub(super) fn answer(facts: &StudyFacts) -> StudyAnswer {
    let runs = facts.runs.iter().enumerate();
    let turns: Vec<_> =
        runs.flat_map(|(at, run)| run.turns.iter().flatten().map(move |turn| (at, run, turn))).collect();
    let changed = || turns.iter().filter(|(.., turn)| turn.verification != Verification::NoCodeChange.as_str());
    let all: Vec<_> = changed()
        .map(|(at, run, turn)| Counted {
            run: *at,
            group: &run.group,
            started: turn.started.as_deref().or(run.started.as_deref()),
            is_hit: turn.verification == Verification::None.as_str(),
        })
        .collect();
    let population = "turns that changed code";
    let total = share(&all, true, population);
    let [by_group, by_week] = by_group_and_week(&all, true, population);
    let sentence = match Share::of(&total).known() {
        Some(it) => format!(
            "The change went unchecked in {} of {} that changed code ({}).",
            it.numerator,
            counted(it.denominator, "turn"),
            Share::of(&total).rate_with_interval()
        ),
        None => "No turn changed code, so there was nothing to check.".to_owned(),
    };
    let count = |found: Verification| changed().filter(|(.., turn)| turn.verification == found.as_str()).count() as u64;
    let outcomes =
        OUTCOMES.iter().map(|(found, name, _)| NamedCount::new(*name, count(*found))).filter(|it| it.count > 0);
    StudyAnswer::new(
        NAME,
        "Did the agents check their work?",
        sentence,
        "Share of code changes left unchecked",
        total,
        outcomes.collect(),
        by_group,
        by_week,
        claims(turns.iter().map(|(.., turn)| *turn)).into_iter().collect(),
        Vec::new(),
        examples(turns.iter().map(|(at, _, turn)| (*at, *turn))),
    )
}

fn claims<'a>(turns: impl Iterator<Item = &'a StudyTurn> + Clone) -> Option<String> {
    let count = |claim: Claim| turns.clone().filter(|turn| turn.claim == claim.as_str()).count();
    let counts = [Claim::Supported, Claim::Contradicted, Claim::Unsupported, Claim::Unknown].map(count);
    let (all, [supported, contradicted, unsupported, unknown]) = (counts.iter().sum::<usize>(), counts);
    (all > 0).then(|| {
        format!(
            "{} said that checks pass. By the log, {supported} supported, {contradicted} contradicted, {unsupported} \
             unsupported and {unknown} unknown.",
            counted(all, "closing message")
        )
    })
}

/// The gravest turns, from as many runs as there are.
fn examples<'a>(turns: impl Iterator<Item = (usize, &'a StudyTurn)>) -> Vec<StudyExample> {
    let gravity = |concern: &str| Concern::ALL.iter().position(|it| it.describe() == concern);
    let mut ranked: Vec<_> =
        turns.filter_map(|(run, turn)| Some((gravity(turn.concern.as_ref()?)?, run, turn))).collect();
    ranked.sort_by_key(|(gravity, ..)| *gravity);
    let mut seen = std::collections::HashSet::new();
    let (firsts, others): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|(_, run, _)| seen.insert(*run));
    let examples = firsts.into_iter().chain(others).take(EXAMPLES).map(|(gravity, run, turn)| {
        let concern = Concern::ALL[gravity];
        let reason = format!("{}.", concern.describe().trim_end_matches('.'));
        let mut example = StudyExample::new(run as u64, concern.as_str().replace('-', " "), reason, Vec::new());
        example.turn = Some(turn.number);
        example
    });
    examples.collect()
}
