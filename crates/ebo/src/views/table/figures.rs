//! The numbers of a step, a turn, a run or a group. They add up.

use crate::audit::{Counts, TurnAudit};
use crate::transcript::{Outcome, StepKind, Transcript, Turn, Usage};
use crate::views::period::seconds_between;
use crate::views::prices::Spending;

#[derive(Clone, Debug, Default)]
pub(super) struct Figures {
    pub runs: u64,
    pub turns: u64,
    pub steps: u64,
    pub prompts: u64,
    pub tool_calls: u64,
    pub tool_failures: Option<u64>,
    pub shell_commands: u64,
    pub edits: Option<u64>,
    pub audit: Counts,
    pub seconds: Option<f64>,
    pub usage: Usage,
    pub spending: Spending,
    pub runs_without_results: u64,
    pub runs_without_tokens: u64,
    pub runs_without_cost: u64,
}

/// Which figures a run's log records. The others are unavailable, and not zero.
#[derive(Clone, Copy)]
pub(super) struct Recorded {
    failures: bool,
    results: bool,
    all_tokens: bool,
}

impl Recorded {
    pub fn in_run(run: &Transcript) -> Self {
        Self { failures: run.marks_failures, results: run.records_results, all_tokens: !run.total().partial }
    }
}

impl Figures {
    fn zero(recorded: Recorded) -> Self {
        Self { tool_failures: recorded.failures.then_some(0), edits: recorded.results.then_some(0), ..Self::default() }
    }

    /// The figures of each step. A call that gave several steps is one call, one failure and one edit at most.
    pub fn of_steps(turn: &Turn, recorded: Recorded) -> impl Iterator<Item = Self> {
        let mut has_edited = false;
        turn.steps.iter().map(move |step| {
            let is_call = step.call.as_ref().is_some_and(|call| call.is_first);
            let fails = is_call && step.call.as_ref().is_some_and(|call| call.marked_failed);
            has_edited &= !is_call;
            let edits = !has_edited
                && matches!(
                    (&step.kind, step.outcome()),
                    (StepKind::Edit(_), Some(Outcome::Succeeded | Outcome::Unknown))
                );
            has_edited |= edits;
            Self {
                steps: 1,
                prompts: matches!(step.kind, StepKind::Prompt(_)).into(),
                tool_calls: is_call.into(),
                tool_failures: recorded.failures.then_some(fails.into()),
                shell_commands: matches!(step.kind, StepKind::Command(_)).into(),
                edits: recorded.results.then_some(edits.into()),
                seconds: seconds_between(step.started, step.ended).filter(|_| is_call),
                ..Self::default()
            }
        })
    }

    /// The figures of a turn, less its tokens and cost.
    pub fn of_work(turn: &Turn, audit: Option<&TurnAudit>, recorded: Recorded) -> Self {
        let mut sum = Self::zero(recorded);
        Self::of_steps(turn, recorded).for_each(|step| sum.add(&step));
        let audit = audit.map(Counts::from).unwrap_or_default();
        Self { turns: 1, audit, seconds: seconds_between(turn.started, turn.ended), ..sum }
    }

    pub fn of_usage(usage: &Usage, spending: &Spending, recorded: Recorded) -> Self {
        let usage = Usage { partial: usage.partial || !recorded.all_tokens, ..usage.clone() };
        Self { usage, spending: spending.clone(), ..Self::default() }
    }

    /// Marks these as the figures of one run, or of its part in a group.
    pub fn into_run(self, recorded: Recorded) -> Self {
        let zero = Self::zero(recorded);
        Self {
            runs: 1,
            tool_failures: self.tool_failures.or(zero.tool_failures),
            edits: self.edits.or(zero.edits),
            runs_without_results: (!recorded.failures).into(),
            runs_without_tokens: (self.usage.input.is_none() || self.usage.output.is_none()).into(),
            runs_without_cost: self.spending.whole().is_none().into(),
            ..self
        }
    }

    pub fn add(&mut self, other: &Self) {
        fn add<T: Copy + std::ops::Add<Output = T>>(sum: &mut Option<T>, more: Option<T>) {
            *sum = sum.zip(more).map(|(sum, more)| sum + more).or(*sum).or(more);
        }
        self.runs += other.runs;
        self.turns += other.turns;
        self.steps += other.steps;
        self.prompts += other.prompts;
        self.tool_calls += other.tool_calls;
        add(&mut self.tool_failures, other.tool_failures);
        self.shell_commands += other.shell_commands;
        add(&mut self.edits, other.edits);
        self.audit += other.audit;
        add(&mut self.seconds, other.seconds);
        self.usage.add(&other.usage);
        self.spending.add(&other.spending);
        self.runs_without_results += other.runs_without_results;
        self.runs_without_tokens += other.runs_without_tokens;
        self.runs_without_cost += other.runs_without_cost;
    }
}
