//! A run as turns of steps.

use std::path::{Path, PathBuf};

use ebo_contracts::records::ebo::{CommandPatterns, EventFamily, ImportGapKind, LogFormat};
use foldhash::HashMap;
use jiff::Timestamp;

use super::gaps::{Gaps, hides};
use super::step::{NoticeKind, Place, Step};
use super::text::Text;
use super::usage::Usage;

/// What happened in one run of an agent. What the log does not say is `None`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Transcript {
    /// The main log, or the bundle's folder.
    pub path: PathBuf,
    /// The bundle, if it was read from one.
    pub bundle: Option<PathBuf>,
    /// The main log, then the files of its subagents and continuations.
    pub files: Vec<PathBuf>,
    /// The log's format; none for a captured bundle.
    pub format: Option<LogFormat>,
    /// The program that drove the model, such as `claude-code` or `codex`.
    pub agent: String,
    /// That program's version.
    pub agent_version: Option<String>,
    /// The agent's own id for the session.
    pub session: Option<String>,
    /// The folder in which the agent started.
    pub project: Option<String>,
    /// The Git branch on which it started.
    pub branch: Option<String>,
    /// The commit at which it started.
    pub commit: Option<String>,
    /// A title that the log gives.
    pub title: Option<String>,
    /// The task, as a bundle names it.
    pub task: Option<String>,
    /// The patterns for more checks that its bundle was given.
    pub(crate) patterns: Option<CommandPatterns>,
    /// The models, the main agent's first. If the log names none, the one that its bundle names.
    pub models: Vec<String>,
    /// The start of the first turn.
    pub started: Option<Timestamp>,
    /// The end of the last turn.
    pub ended: Option<Timestamp>,
    /// The run's own turns.
    pub turns: Vec<Turn>,
    /// History that a resumed or forked session copied from another run. It is context, and counts there.
    pub inherited: Vec<Turn>,
    /// The subagents whose steps are in the log.
    pub subagents: Vec<Subagent>,
    /// Lines that could not be read.
    pub damaged_lines: u64,
    /// What the files are known not to show, in sentences that quote no log.
    pub gaps: Vec<String>,
    /// Whether the format has the results of calls.
    pub records_results: bool,
    /// Whether the format marks calls as failed. If not, no mark is no sign of success.
    pub marks_failures: bool,
    pub(crate) known_gaps: Gaps,
    /// The most that the log's running totals can have held before it began.
    pub(crate) carried_at_most: Option<Usage>,
    /// The turn of each event, and its step if it has one.
    pub(crate) by_event: HashMap<Box<str>, (usize, Option<usize>)>,
}

/// From one prompt of a person to the next. Where a log has no prompts, from one start of the agent to the next.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Turn {
    /// Its number, from 1.
    pub number: usize,
    /// Its steps in order, with those of subagents among them.
    pub steps: Vec<Step>,
    /// Its first line in the main agent's log.
    pub first: Place,
    /// The last line before the next turn.
    pub last: Place,
    /// The time of its first step.
    pub started: Option<Timestamp>,
    /// The time at which its last work ended.
    pub ended: Option<Timestamp>,
    /// The Git branch on which it started.
    pub branch: Option<String>,
    /// What it used, subagents included, for each model. Empty if the log does not say. A cost that is stated only
    /// for several models together, or for the whole session on its last turn, has an entry with no model.
    pub usage: Vec<Usage>,
    /// Whether the person broke in, or the turn was aborted.
    pub interrupted: bool,
    pub(crate) spent: Vec<Spent>,
    pub(crate) ends: Vec<TurnEnd>,
}

/// The usage that one record states, or adds to a running total.
#[derive(Clone, Debug)]
pub(crate) struct Spent {
    pub usage: Usage,
    pub record: usize,
    pub subagent: Option<usize>,
    /// As [`Step::key`].
    pub key: u64,
}

/// A record by which the harness ends its turn. A person's turn can have several.
#[derive(Clone, Debug)]
pub(crate) struct TurnEnd {
    pub status: TurnStatus,
    pub milliseconds: Option<u64>,
    pub record: usize,
    pub subagent: Option<usize>,
}

/// It says nothing of whether the task was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnStatus {
    Completed,
    Failed,
    Aborted,
}

/// An agent that another one started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subagent {
    /// The log's id for it.
    pub id: String,
    /// Its name or role.
    pub name: Option<String>,
    /// The subagent that started it; none for the main agent.
    pub parent: Option<usize>,
}

/// The position of a step in [`Transcript::turns`], from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepIndex {
    /// The turn's position.
    pub turn: usize,
    /// The step's position in that turn.
    pub step: usize,
}

impl Transcript {
    /// The log that holds a place.
    pub fn file_of(&self, place: Place) -> &Path {
        self.files.get(place.file).unwrap_or(&self.path)
    }

    /// The steps of all turns.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.turns.iter().flat_map(|turn| &turn.steps)
    }

    /// The step at a position.
    pub fn step(&self, at: StepIndex) -> Option<&Step> {
        self.turns.get(at.turn)?.steps.get(at.step)
    }

    /// The step of an event, in a transcript from [`Transcript::of`]. A count of tokens, say, has none.
    pub fn step_of_event(&self, event_id: &str) -> Option<StepIndex> {
        let (turn, step) = *self.by_event.get(event_id)?;
        Some(StepIndex { turn, step: step? })
    }

    /// The position of an event's turn, in a transcript from [`Transcript::of`].
    pub fn turn_of_event(&self, event_id: &str) -> Option<usize> {
        self.by_event.get(event_id).map(|(turn, _)| *turn)
    }

    /// The step that begins or ends on a line, or else the nearest before it in that file.
    pub fn step_at(&self, place: Place) -> Option<StepIndex> {
        let distance = |to: Place| place.line.checked_sub(to.line).filter(|_| to.file == place.file);
        let distances = self.turns.iter().enumerate().flat_map(|(turn, Turn { steps, .. })| {
            steps.iter().enumerate().filter_map(move |(step, Step { first, last, .. })| {
                Some((distance(*last).or(distance(*first))?, StepIndex { turn, step }))
            })
        });
        distances.min().map(|(_, index)| index)
    }

    /// The words of the first prompt.
    pub fn first_prompt(&self) -> Option<&Text> {
        self.turns.iter().find_map(Turn::prompt)?.text()
    }

    /// What the turns used, for each model.
    pub fn usage(&self) -> Vec<Usage> {
        let mut sums = Usage::by_model(self.turns.iter().flat_map(|turn| &turn.usage));
        sums.iter_mut().for_each(|sum| sum.partial |= self.may_lack_usage());
        sums
    }

    /// What the run used, over all models.
    pub fn total(&self) -> Usage {
        let mut total = Usage::sum(self.turns.iter().flat_map(|turn| &turn.usage));
        total.partial |= self.may_lack_usage();
        total
    }

    /// Whether a subagent's file or a continuation was not found.
    pub(crate) fn lacks_files(&self) -> bool {
        self.known_gaps
            .iter()
            .any(|(kind, _)| matches!(kind, ImportGapKind::MissingSubagent | ImportGapKind::MissingContinuation))
    }

    fn may_lack_usage(&self) -> bool {
        self.known_gaps.iter().any(|(kind, _)| hides(*kind, EventFamily::Runtime))
    }

    /// Works out whatever follows from the steps.
    pub(crate) fn sum_up(&mut self) {
        for turns in [&mut self.turns, &mut self.inherited] {
            turns.iter_mut().enumerate().for_each(|(index, turn)| turn.sum_up(index + 1));
        }
        self.started = self.turns.iter().filter_map(|turn| turn.started).min();
        self.ended = self.turns.iter().filter_map(|turn| turn.ended).max();
    }
}

impl Turn {
    /// The prompt that began it.
    pub fn prompt(&self) -> Option<&Step> {
        self.steps.iter().find(|step| step.is_prompt())
    }

    /// The main agent's last message, unless a call of its own follows that.
    pub fn closing_message(&self) -> Option<&Step> {
        self.after_last_call().find(|step| step.is_message())
    }

    /// As [`closing_message`](Self::closing_message), but one that only answers a task notification gives way to the
    /// message before that.
    pub fn summary_message(&self) -> Option<&Step> {
        let (mut summary, mut is_reply) = (None, true);
        for step in self.after_last_call() {
            if step.is_message() && std::mem::take(&mut is_reply) {
                summary = Some(step);
            }
            is_reply |= step.notice() == Some(NoticeKind::TaskNotification);
        }
        summary
    }

    /// What it used, over all models.
    pub fn total(&self) -> Usage {
        Usage::sum(&self.usage)
    }

    /// The main agent's steps since its last call, the latest first.
    fn after_last_call(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().rev().filter(|step| step.subagent.is_none()).take_while(|step| step.call.is_none())
    }

    fn sum_up(&mut self, number: usize) {
        self.number = number;
        self.usage = Usage::by_model(self.spent.iter().map(|spent| &spent.usage));
        // Notices come while nobody works, and a background command can end in a later turn.
        let work = || self.steps.iter().filter(|step| step.notice().is_none());
        self.started = work().find_map(|step| step.started).or_else(|| self.steps.first()?.started);
        let ends_within = |step: &&Step| step.subagent.is_some() || step.last <= self.last;
        let ends = work().filter(ends_within).filter_map(|step| step.ended);
        self.ended = ends.chain(work().filter_map(|step| step.started)).max().or(self.started);
        let broke_in = |step: &Step| step.subagent.is_none() && step.notice() == Some(NoticeKind::Interruption);
        self.interrupted = self.steps.iter().any(broke_in)
            || self.ends.iter().any(|end| end.subagent.is_none() && end.status == TurnStatus::Aborted);
    }
}
