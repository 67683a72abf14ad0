//! The figures of each group of runs.

use std::collections::BTreeMap;

use ebo_contracts::records::ebo::{
    Assessment, AssessmentRate, CountSpread, DimensionResult, StructuralCount, StudyFacts, StudyGroup, StudyRun,
};

use super::cases::{Basis, Case, Cases, Status};
use super::shares::{agreement, share};

pub(super) fn groups(facts: &StudyFacts, results: &[Cases<'_>]) -> Vec<StudyGroup> {
    let mut members: BTreeMap<&str, Vec<&StudyRun>> = BTreeMap::new();
    facts.runs.iter().for_each(|run| members.entry(&run.group).or_default().push(run));
    let groups = members.into_iter().map(|(name, runs)| {
        let is_member = |run: u64| facts.runs.get(run as usize).is_some_and(|run| run.group == name);
        StudyGroup::new(
            name,
            runs.len() as u64,
            agreement(facts.assertions.iter().filter(|it| is_member(it.run))),
            results.iter().map(|cases| result(cases, name)).collect(),
            facts.units.iter().map(|(extractor, unit)| count(extractor, unit.as_deref(), &runs)).collect(),
        )
    });
    groups.collect()
}

fn result(cases: &Cases<'_>, group: &str) -> DimensionResult {
    let members: Vec<_> = cases.all.iter().filter(|case| case.group == group).collect();
    let count = |holds: &dyn Fn(&Case<'_>) -> bool| members.iter().filter(|case| holds(case)).count() as u64;
    let is_of_turns = cases.question.each_turn;
    let mut result = DimensionResult::new(
        &cases.question.name,
        count(&|it| matches!(it.status(), Status::Assessed(_))),
        count(&|it| it.status() == Status::Conflicting),
        count(&|it| it.status() == Status::Abstained),
        count(&|it| it.status() == Status::Failed),
        count(&|it| it.status() == Status::Unjudged),
        count(&|it| it.is_rejected()),
        rates(&members, Basis::Proposed, is_of_turns, &cases.population(Basis::Proposed)),
        rates(&members, Basis::Confirmed, is_of_turns, &cases.population(Basis::Confirmed)),
    );
    result.turns = is_of_turns.then_some(members.len() as u64);
    result.earlier_state = Some(count(&|it| it.is_of_earlier_state())).filter(|count| *count > 0);
    result
}

fn rates(cases: &[&Case<'_>], basis: Basis, is_of_turns: bool, population: &str) -> Vec<AssessmentRate> {
    let rate = |&assessment: &Assessment| {
        let hits = cases.iter().filter(|case| case.assessment(basis) == Some(assessment));
        let assertions = hits.flat_map(|case| case.on(basis)).map(|(position, _)| position).collect();
        let counted: Vec<_> = cases.iter().filter_map(|case| case.counted(basis, assessment)).collect();
        AssessmentRate::new(assessment, share(&counted, is_of_turns, population), assertions)
    };
    Assessment::ALL.iter().map(rate).collect()
}

fn count(extractor: &str, unit: Option<&str>, runs: &[&StudyRun]) -> StructuralCount {
    let mut values: Vec<f64> = runs.iter().filter_map(|run| run.counts.get(extractor)).copied().collect();
    values.sort_by(f64::total_cmp);
    let mut count = StructuralCount::new(extractor, values.len() as u64, (runs.len() - values.len()) as u64);
    count.values = unit.and_then(|unit| {
        let middle = values.get(values.len().checked_sub(1)? / 2..=values.len() / 2)?;
        Some(CountSpread::new(unit, mean(&values), mean(middle), *values.first()?, *values.last()?))
    });
    count
}

/// The mean of one or more values.
pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
