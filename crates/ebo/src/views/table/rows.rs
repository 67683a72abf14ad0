//! From logs to rows.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ebo_contracts::__private::quoted;

use super::cell::Cell;
use super::columns::{self, Column, Subject};
use super::figures::{Figures, Recorded};
use super::forms::Row;
use super::sums::{By, CountedRun, Sums};
use crate::audit::RuleFinder;
use crate::views::choice::Run;
use crate::views::logs::{Coverage, Logs};
use crate::views::name::RunName;
use crate::views::prices::Prices;
use crate::views::text::Secrets;
use crate::{Error, Progress, Result};

/// What a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// A run, with its subagents.
    Runs,
    /// A turn: from one prompt to the next.
    Turns,
    /// A step.
    Steps,
}

/// A table to be made.
///
/// ```
/// use ebo::views::{Cell, Choice, Level, Logs, Tabulation};
///
/// let logs = Logs::find(&["../../examples/logs/claude-transcript.jsonl"], Choice::default())?;
/// let (rows, _) = Tabulation::new(Level::Runs, &[])?.rows(&logs, &())?;
/// assert_eq!(rows[0].get("shell_commands"), Some(&Cell::Count(3)));
/// # Ok::<(), ebo::Error>(())
/// ```
pub struct Tabulation {
    level: Level,
    by: Vec<By>,
    columns: Vec<Column>,
    /// For logs that state no cost.
    pub prices: Prices,
    /// Which commands are checks.
    pub rules: RuleFinder,
    /// Whether secrets are masked.
    pub secrets: Secrets,
}

/// What is known when all rows have been made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tabulated {
    /// The sums of all rows, for the columns that add up.
    pub total: Row,
    /// The models that have no cost because no list has their price.
    pub unlisted_models: BTreeSet<String>,
    /// What was read, and what was left out.
    pub coverage: Coverage,
}

impl Tabulation {
    /// A table with all its columns: of single rows, or of sums if `by` is not empty.
    ///
    /// # Errors
    ///
    /// `CannotRun` if runs or turns are to be grouped by what only a step has.
    pub fn new(level: Level, by: &[By]) -> Result<Self> {
        if let Some(by) = by.iter().find(|by| level != Level::Steps && !matches!(by, By::Turn(_))) {
            return Err(Error::cannot_run(format!("only steps can be added up by {}", by.name())));
        }
        let by: Vec<_> = by.iter().enumerate().filter(|(at, it)| !by[..*at].contains(it)).map(|(_, it)| *it).collect();
        let columns = if by.is_empty() { row_columns(level) } else { sum_columns(level) };
        let rules = RuleFinder::new(None)?;
        Ok(Self { level, by, columns, prices: Prices::built_in(), rules, secrets: Secrets::Masked })
    }

    /// Keeps only these columns, in this order, after those of the groups. Without the audit's, no audit is made.
    ///
    /// # Errors
    ///
    /// `CannotRun` if the table has no such column.
    pub fn keep(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        let mut kept: Vec<Column> = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim()) {
            match self.columns.iter().find(|(known, _)| *known == name) {
                _ if self.by.iter().any(|by| by.name() == name) || kept.iter().any(|(it, _)| *it == name) => {}
                Some(column) => kept.push(*column),
                None => {
                    let all = self.columns().join(", ");
                    return Err(Error::cannot_run(format!("there is no column {}; there are {all}", quoted(name))));
                }
            }
        }
        self.columns = kept;
        Ok(())
    }

    /// The names of the columns.
    pub fn columns(&self) -> Vec<&'static str> {
        self.by.iter().map(|by| by.name()).chain(self.columns.iter().map(|(name, _)| *name)).collect()
    }

    /// The columns that fit a terminal.
    pub fn brief_columns(&self) -> Vec<&'static str> {
        let names = match (self.level, self.by.is_empty()) {
            (Level::Runs, true) => {
                "date project session turns turns_changed turns_unchecked turns_failed input_tokens output_tokens seconds cost_usd title"
            }
            (Level::Turns, true) => "date project session turn tool_calls verification claim seconds cost_usd prompt",
            (Level::Steps, true) => "session turn first_line kind outcome seconds text",
            (Level::Steps, false) => "runs steps tool_calls tool_failures seconds",
            (_, false) => {
                "runs turns turns_changed turns_unchecked turns_failed tool_calls input_tokens output_tokens seconds cost_usd"
            }
        };
        names.split(' ').collect()
    }

    /// All rows at once.
    ///
    /// # Errors
    ///
    /// If a project's file of rules is broken.
    pub fn rows(&self, logs: &Logs, progress: &dyn Progress) -> Result<(Vec<Row>, Tabulated)> {
        let mut all = Vec::new();
        let tabulated = self.for_each(logs, progress, |rows| {
            all.extend(rows);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((all, tabulated))
    }

    /// Hands `take` the rows of one run at a time, oldest first. Rows of sums come together, at the end.
    ///
    /// # Errors
    ///
    /// If a project's file of rules is broken, or if `take` fails.
    pub fn for_each(
        &self,
        logs: &Logs,
        progress: &dyn Progress,
        mut take: impl FnMut(Vec<Row>) -> Result<ControlFlow<()>>,
    ) -> Result<Tabulated> {
        let (mut total, mut sums) = (Figures::default(), Sums::new());
        let coverage = logs.try_for_each(
            progress,
            |run| self.count(&run),
            |(whole, parts, rows)| {
                total.add(&whole);
                parts.into_iter().for_each(|(key, part)| sums.entry(key).or_default().add(&part));
                take(rows)
            },
        )?;
        _ = take(sums.iter().map(|(key, figures)| self.sum_row(key, figures, &self.columns)).collect())?;
        let unlisted = total.spending.unlisted.iter().map(|model| self.secrets.apply(model).into_owned());
        let total_row = self.sum_row(&[], &total, &sum_columns(self.level));
        Ok(Tabulated { total: total_row, unlisted_models: unlisted.collect(), coverage })
    }

    fn has_any(&self, columns: &[&[Column]]) -> bool {
        columns.concat().iter().any(|(name, _)| self.columns.iter().any(|(kept, _)| kept == name))
    }

    fn count(&self, run: &Run) -> Result<(Figures, Sums, Vec<Row>)> {
        let transcript = &run.transcript;
        let is_audited = self.has_any(&[columns::AUDIT_COUNTS, columns::TURN_AUDIT]);
        let audit = is_audited.then(|| self.rules.audit(transcript)).transpose()?;
        let counted = CountedRun {
            run,
            audit,
            spending: self.prices.of_turns(transcript),
            recorded: Recorded::in_run(transcript),
        };
        let is_of_steps = self.level == Level::Steps;
        let whole = if is_of_steps { counted.split(&[], true).into_values().next() } else { Some(counted.whole()) };
        let whole = whole.unwrap_or_default();
        if !self.by.is_empty() {
            return Ok((whole, counted.split(&self.by, is_of_steps), Vec::new()));
        }
        let rows = self.single_rows(&counted, &whole);
        Ok((whole, Sums::new(), rows))
    }

    fn single_rows(&self, counted: &CountedRun<'_>, whole: &Figures) -> Vec<Row> {
        let (run, name) = (counted.run, RunName::of(&counted.run.transcript, self.secrets));
        let row = |subject: Subject<'_>| self.row(&[], &subject, &self.columns);
        let of_run = Subject { run: Some((&run.transcript, &name)), ..Subject::sums(whole, self.secrets) };
        if self.level == Level::Runs {
            let started = run.chosen_turns().filter_map(|(_, turn)| turn.started).min();
            let ended = run.chosen_turns().filter_map(|(_, turn)| turn.ended).max();
            return vec![row(Subject { times: (started, ended), ..of_run })];
        }
        let mut rows = Vec::new();
        for (position, turn) in run.chosen_turns() {
            let audit = counted.audit.as_ref().and_then(|audit| audit.turns.get(position));
            let of_turn = Subject { turn: Some(turn), audit, times: (turn.started, turn.ended), ..of_run };
            if self.level == Level::Turns {
                rows.push(row(Subject { figures: &counted.turn(position, turn), ..of_turn }));
                continue;
            }
            for (step, figures) in turn.steps.iter().enumerate().zip(Figures::of_steps(turn, counted.recorded)) {
                let times = (step.1.started, step.1.ended);
                rows.push(row(Subject { figures: &figures, step: Some(step), times, ..of_turn }));
            }
        }
        rows
    }

    fn sum_row(&self, key: &[Option<String>], figures: &Figures, columns: &[Column]) -> Row {
        self.row(key, &Subject::sums(figures, self.secrets), columns)
    }

    fn row(&self, key: &[Option<String>], subject: &Subject<'_>, columns: &[Column]) -> Row {
        let masked = |part: &Option<String>| Cell::from(part.as_deref().map(|it| self.secrets.apply(it).into_owned()));
        let keys = self.by.iter().zip(key).map(|(by, part)| (by.name(), masked(part)));
        Row::new(keys.chain(columns.iter().map(|(name, cell)| (*name, cell(subject)))).collect(), subject)
    }
}

fn row_columns(level: Level) -> Vec<Column> {
    use columns::{AUDIT_COUNTS, IDENTITY, PLACE, RUN, SECONDS, STEP, TURN, TURN_AUDIT, TURNS, USAGE, WORK};
    match level {
        Level::Runs => [IDENTITY, RUN, SECONDS, TURNS, WORK, AUDIT_COUNTS, USAGE].concat(),
        Level::Turns => [IDENTITY, SECONDS, PLACE, TURN, TURN_AUDIT, WORK, USAGE].concat(),
        Level::Steps => [IDENTITY, SECONDS, PLACE, STEP].concat(),
    }
}

fn sum_columns(level: Level) -> Vec<Column> {
    use columns::{AUDIT_COUNTS, RUNS, SECONDS, TURNS, USAGE, WITHOUT_RESULTS, WITHOUT_USAGE, WORK};
    match level {
        Level::Steps => [RUNS, SECONDS, WORK, WITHOUT_RESULTS].concat(),
        _ => [RUNS, SECONDS, TURNS, WORK, AUDIT_COUNTS, USAGE, WITHOUT_RESULTS, WITHOUT_USAGE].concat(),
    }
}
