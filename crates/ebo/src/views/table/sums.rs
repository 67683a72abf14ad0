//! A run's figures, split among groups.

use std::collections::BTreeMap;

use super::figures::{Figures, Recorded};
use crate::audit::RunAudit;
use crate::transcript::{Step, Transcript, Turn};
use crate::views::choice::Run;
use crate::views::name::Group;
use crate::views::prices::Spending;
use crate::views::step::kind_of;

/// What to add up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// The group of the turn. By model, tokens and cost go to the model that used them, and the rest to the main one.
    Turn(Group),
    /// The kind of step.
    Kind,
    /// The tool of a step.
    Tool,
}

impl By {
    /// Every way.
    pub const ALL: [Self; Group::ALL.len() + 2] = {
        let mut all = [Self::Kind; Group::ALL.len() + 2];
        let mut position = 0;
        while position < Group::ALL.len() {
            all[position] = Self::Turn(Group::ALL[position]);
            position += 1;
        }
        all[position + 1] = Self::Tool;
        all
    };

    /// Its name in options and headings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Turn(group) => group.name(),
            Self::Kind => "kind",
            Self::Tool => "tool",
        }
    }

    fn key(self, run: &Transcript, turn: &Turn, step: Option<&Step>, model: Option<&String>) -> Option<String> {
        match self {
            Self::Turn(Group::Model) if model.is_some() => model.cloned(),
            Self::Turn(group) => group.key(run, turn),
            Self::Kind => Some(kind_of(step?).to_owned()),
            Self::Tool => Some(step?.call.as_ref()?.tool.clone()),
        }
    }
}

/// Figures by key. A key has a part for each way of grouping, which is None where the log does not say.
pub(super) type Sums = BTreeMap<Vec<Option<String>>, Figures>;

/// A run with what is known of its turns.
pub(super) struct CountedRun<'a> {
    pub run: &'a Run,
    pub audit: Option<RunAudit>,
    /// For each usage of each turn.
    pub spending: Vec<Vec<Spending>>,
    pub recorded: Recorded,
}

impl CountedRun<'_> {
    fn work(&self, position: usize, turn: &Turn) -> Figures {
        Figures::of_work(turn, self.audit.as_ref().and_then(|audit| audit.turns.get(position)), self.recorded)
    }

    fn usage(&self, position: usize, turn: &Turn) -> Vec<Figures> {
        let parts = turn.usage.iter().zip(self.spending.get(position).into_iter().flatten());
        parts.map(|(usage, spending)| Figures::of_usage(usage, spending, self.recorded)).collect()
    }

    pub fn turn(&self, position: usize, turn: &Turn) -> Figures {
        let mut sum = self.work(position, turn);
        self.usage(position, turn).iter().for_each(|part| sum.add(part));
        sum
    }

    pub fn whole(&self) -> Figures {
        let mut sum = Figures::default();
        self.run.chosen_turns().for_each(|(position, turn)| sum.add(&self.turn(position, turn)));
        self.finished(sum, true)
    }

    /// `is_all` says that no other group has a part of the run.
    fn finished(&self, mut figures: Figures, is_all: bool) -> Figures {
        let run = &self.run.transcript;
        if let Some(stated) = Spending::of_session(run).filter(|_| is_all && self.run.turns.len() == run.turns.len()) {
            figures.spending = stated;
        }
        figures.into_run(self.recorded)
    }

    /// The sums of its turns or of its steps. The run counts once in each group that it has a part in.
    pub fn split(&self, by: &[By], of_steps: bool) -> Sums {
        let mut sums = Sums::new();
        for (position, turn) in self.run.chosen_turns() {
            let mut add = |figures: &Figures, step: Option<&Step>| {
                let key = by.iter().map(|by| by.key(&self.run.transcript, turn, step, figures.usage.model.as_ref()));
                sums.entry(key.collect()).or_default().add(figures);
            };
            if of_steps {
                Figures::of_steps(turn, self.recorded)
                    .zip(&turn.steps)
                    .for_each(|(figures, step)| add(&figures, Some(step)));
            } else {
                add(&self.work(position, turn), None);
                self.usage(position, turn).iter().for_each(|figures| add(figures, None));
            }
        }
        let is_all = sums.len() == 1 && !of_steps;
        sums.into_iter().map(|(key, figures)| (key, self.finished(figures, is_all))).collect()
    }
}
