//! The runs or turns that one question was asked of, each with what was said of it.

use std::collections::HashMap;

use ebo_contracts::records::ebo::{
    AssertionStanding, Assessment, ReviewOutcome, StudyAssertion, StudyFacts, StudyQuestion,
};

use super::shares::Counted;

/// Every run of the study, or every turn, under one question.
pub(super) struct Cases<'a> {
    pub question: &'a StudyQuestion,
    pub all: Vec<Case<'a>>,
}

/// One run or turn. It counts once, however often it was judged.
pub(super) struct Case<'a> {
    pub run: usize,
    pub group: &'a str,
    pub started: Option<&'a str>,
    /// Its assertions, each with its position in the report.
    pub assertions: Vec<(u64, &'a StudyAssertion)>,
    has_failed: bool,
}

/// What became of a case: the first of these that applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Assessed(Assessment),
    Conflicting,
    Abstained,
    Failed,
    Unjudged,
}

/// Whether a rate rests on all of the judge's assessments, or on those that people confirmed.
#[derive(Clone, Copy)]
pub(super) enum Basis {
    Proposed,
    Confirmed,
}

impl<'a> Cases<'a> {
    pub fn of(question: &'a StudyQuestion, facts: &'a StudyFacts) -> Self {
        let (mut all, mut positions) = (Vec::new(), HashMap::new());
        for (position, run) in facts.runs.iter().enumerate() {
            let of_turns = run.turns.iter().flatten().map(|turn| (Some(turn.number), &turn.started));
            let parts: Vec<_> = if question.each_turn { of_turns.collect() } else { vec![(None, &run.started)] };
            for (turn, started) in parts {
                positions.insert((position as u64, turn), all.len());
                let started = started.as_deref().or(run.started.as_deref());
                all.push(Case { run: position, group: &run.group, started, assertions: Vec::new(), has_failed: false });
            }
        }
        for (position, it) in (0..).zip(&facts.assertions) {
            let counts = it.dimension == question.name && it.standing != Some(AssertionStanding::Replaced);
            if let Some(case) = positions.get(&(it.run, it.turn)).filter(|_| counts) {
                all[*case].assertions.push((position, it));
            }
        }
        for it in facts.failures.iter().filter(|it| it.dimension == question.name) {
            positions.get(&(it.run, it.turn)).into_iter().for_each(|case| all[*case].has_failed = true);
        }
        Self { question, all }
    }

    /// `run` or `turn`.
    pub fn unit(&self) -> &'static str {
        if self.question.each_turn { "turn" } else { "run" }
    }

    /// The denominator of a rate on this basis, in words.
    pub fn population(&self, basis: Basis) -> String {
        match basis {
            Basis::Proposed => format!("{}s that the judge gave one assessment", self.unit()),
            Basis::Confirmed => format!("{}s that have one assessment that people confirmed", self.unit()),
        }
    }
}

impl<'a> Case<'a> {
    /// Its assessments on a basis.
    pub fn on(&self, basis: Basis) -> impl Iterator<Item = (u64, &'a StudyAssertion)> {
        let counts =
            move |it: &StudyAssertion| matches!(basis, Basis::Proposed) || it.review == ReviewOutcome::Confirmed;
        self.assertions.iter().copied().filter(move |(_, it)| it.assessment.is_some() && counts(it))
    }

    /// Its assessment, if it has one and only one.
    pub fn assessment(&self, basis: Basis) -> Option<Assessment> {
        let first = self.on(basis).next()?.1.assessment;
        first.filter(|_| self.on(basis).all(|(_, it)| it.assessment == first))
    }

    /// How it counts in the rate of an assessment, if it has one.
    pub fn counted(&self, basis: Basis, assessment: Assessment) -> Option<Counted<'a>> {
        let is_hit = self.assessment(basis)? == assessment;
        Some(Counted { run: self.run, group: self.group, started: self.started, is_hit })
    }

    pub fn status(&self) -> Status {
        match self.assessment(Basis::Proposed) {
            Some(assessment) => Status::Assessed(assessment),
            None if self.on(Basis::Proposed).next().is_some() => Status::Conflicting,
            None if !self.assertions.is_empty() => Status::Abstained,
            None if self.has_failed => Status::Failed,
            None => Status::Unjudged,
        }
    }

    pub fn is_rejected(&self) -> bool {
        matches!(self.status(), Status::Assessed(_))
            && self.on(Basis::Proposed).all(|(_, it)| it.review == ReviewOutcome::Rejected)
    }

    /// Whether it was judged before its log grew, and not since.
    pub fn is_of_earlier_state(&self) -> bool {
        self.assertions.iter().any(|(_, it)| it.standing == Some(AssertionStanding::EarlierState))
    }
}
