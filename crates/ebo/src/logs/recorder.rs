//! What a format tells of each record: steps, usage, the ends of turns, and facts about the run.

use std::collections::BTreeSet;

use ebo_contracts::records::ebo::{ImportGapKind, LogRole};
use foldhash::HashMap;
use jiff::Timestamp;

use super::fields::identifier;
use super::gaps::artifact_id;
use super::run::{Spent, Subagent, Transcript, TurnEnd, TurnStatus};
use super::step::{Notice, NoticeKind, Place, Source, Sources, Step, StepKind};
use super::text::{Text, hash};
use super::usage::Usage;

/// Within what a manifest can list.
const MAX_MODELS: usize = 64;

/// Why a record has no event, should it end up with none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unmapped {
    Damaged,
    Unknown,
    Bookkeeping,
    Reasoning,
    Repeat,
    Replayed,
}

impl Unmapped {
    pub fn reason(self) -> &'static str {
        match self {
            Unmapped::Damaged => "The line is not one whole JSON object.",
            Unmapped::Unknown => "Unknown type or shape of record.",
            Unmapped::Bookkeeping => "Bookkeeping of the harness.",
            Unmapped::Reasoning => "Reasoning stays in the log.",
            Unmapped::Repeat => "Another record says the same.",
            Unmapped::Replayed => "History copied from another log.",
        }
    }
}

/// Another file that a log names as part of its run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub role: LogRole,
    pub id: Option<String>,
    pub path: Option<String>,
}

/// Whether what is recorded counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Standing {
    #[default]
    Own,
    /// History that the log replays from another run.
    Inherited,
    /// A subagent's work as its parent repeats it, which counts only if its own records are missing.
    Repeated,
}

/// Names a step, or the usage of a record.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntryId(pub(super) usize);

impl EntryId {
    /// This and the entries after it, `count` in all.
    pub fn and_next(self, count: usize) -> impl Iterator<Item = EntryId> {
        (self.0..self.0.saturating_add(count)).map(EntryId)
    }
}

pub(super) enum Item {
    Step(Box<Step>),
    Spent(Box<Spent>),
    TurnStart,
    TurnEnd(TurnEnd),
    Branch(String),
}

pub(super) struct Entry {
    pub item: Item,
    pub place: Place,
    pub time: Option<Timestamp>,
    pub subagent: Option<usize>,
    pub standing: Standing,
    pub is_apart: bool,
}

/// A call that started a subagent.
pub(super) struct Spawn {
    pub step: Option<EntryId>,
    pub id: Option<String>,
    /// Whether it is a gap if the subagent has no steps.
    pub is_expected: bool,
}

/// Collects a run. What it is told belongs to the current record, agent and standing.
#[derive(Default)]
pub(crate) struct Recorder {
    /// The run's session, project, title and so on. Its turns come at the end.
    pub run: Transcript,
    /// The time of the current record: its `timestamp`, unless the format sets another.
    pub time: Option<Timestamp>,
    /// The folder in which commands now start.
    pub cwd: Option<String>,
    pub standing: Standing,
    /// Whether the steps are a subagent's that lie apart from the main agent's, and so must be put in order by time.
    pub is_apart: bool,
    /// Those of the files read since it was last emptied.
    pub links: BTreeSet<Link>,
    /// The line of the current record.
    pub place: Place,
    pub(super) record: usize,
    pub(super) notes_sources: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) spawns: Vec<Spawn>,
    /// The steps of which some result said that their work goes on.
    pub(super) still_running: Vec<EntryId>,
    pub(super) subagent: Option<usize>,
    pub(super) subagents: HashMap<String, usize>,
    pub(super) has_main_model: bool,
    pub(super) key: u64,
    pub(super) branch: Option<String>,
}

impl Recorder {
    /// Whether the file being read is the run's first.
    pub fn in_main_log(&self) -> bool {
        self.place.file == 0
    }

    /// Says whose the next steps are: a subagent's, or the main agent's.
    pub fn acting(&mut self, subagent: Option<&str>) {
        self.subagent = subagent.map(|id| match self.subagents.get(id) {
            Some(position) => *position,
            None => {
                self.subagents.insert(id.to_owned(), self.run.subagents.len());
                self.run.subagents.push(Subagent { id: id.to_owned(), name: None, parent: None });
                self.run.subagents.len() - 1
            }
        });
    }

    /// In a subagent's own file, says that it is acting. Without an id it is named after the file.
    pub fn acting_in_own_file(&mut self, id: Option<&str>) {
        if self.is_apart {
            self.acting(Some(id.unwrap_or(&artifact_id(self.place.file))));
        }
    }

    /// The subagent that is acting.
    pub fn subagent(&mut self) -> Option<&mut Subagent> {
        self.run.subagents.get_mut(self.subagent?)
    }

    pub fn is_subagent(&self) -> bool {
        self.subagent.is_some()
    }

    /// Tells the acting agent from any other, and from its parent's repeat of it.
    pub fn actor(&self) -> u64 {
        self.subagent.map_or(0, |position| position as u64 + 1) << 1 | u64::from(self.standing == Standing::Repeated)
    }

    /// Notes a subagent that no known call started. It is a gap unless this file or another has its steps.
    pub fn missing_unless_found(&mut self, id: &str) {
        self.links.insert(Link { role: LogRole::Subagent, id: identifier(id), path: None });
        self.spawns.push(Spawn { step: None, id: identifier(id), is_expected: true });
    }

    /// Gives the next steps and usage of this record a key that a copy in another log has too, and nothing else.
    pub fn identify(&mut self, key: u64) {
        self.key = key;
    }

    /// A person's prompt, which begins a turn. In a subagent's log it is the instruction of the agent above.
    pub fn prompt(&mut self, text: Text) -> EntryId {
        if self.is_subagent() {
            return self.notice(NoticeKind::Instruction, text);
        }
        self.begin_turn();
        self.interjection(text)
    }

    /// What a person typed while the agent was working, and which it took into the same turn.
    pub fn interjection(&mut self, text: Text) -> EntryId {
        self.key = text.hash();
        self.step(StepKind::Prompt(text))
    }

    pub fn message(&mut self, text: Text) -> Option<EntryId> {
        (!text.is_empty()).then(|| self.step(StepKind::Message(text)))
    }

    pub fn reasoning(&mut self, text: Text) -> Option<EntryId> {
        (!text.is_empty()).then(|| self.step(StepKind::Reasoning(text)))
    }

    pub fn notice(&mut self, kind: NoticeKind, text: Text) -> EntryId {
        self.step(StepKind::Notice(Notice { kind, text }))
    }

    /// For a log without prompts. It does nothing if the turn has just begun.
    pub fn begin_turn(&mut self) {
        if !self.is_subagent() {
            self.add(Item::TurnStart);
        }
    }

    pub fn end_turn(&mut self, status: TurnStatus, milliseconds: Option<u64>) {
        self.add(Item::TurnEnd(TurnEnd { status, milliseconds, record: self.record, subagent: self.subagent }));
    }

    /// Adds usage to the turn. It must be an increment, with cached tokens in its input.
    pub fn spend(&mut self, usage: Usage) -> EntryId {
        self.model(usage.model.as_deref());
        let spent = Spent { usage, record: self.record, subagent: self.subagent, key: self.next_key() };
        self.add(Item::Spent(Box::new(spent)))
    }

    /// For usage that a later record states again.
    pub fn spent_mut(&mut self, id: EntryId) -> Option<&mut Spent> {
        if let Item::Spent(spent) = &mut self.entries.get_mut(id.0)?.item { Some(spent) } else { None }
    }

    /// Replaces earlier usage by that of the current record.
    pub fn respend(&mut self, id: EntryId, usage: Usage) {
        let record = self.record;
        if let Some(spent) = self.spent_mut(id) {
            (spent.usage, spent.record) = (usage, record);
        }
    }

    pub fn step_mut(&mut self, id: EntryId) -> Option<&mut Step> {
        if let Item::Step(step) = &mut self.entries.get_mut(id.0)?.item { Some(step) } else { None }
    }

    pub fn model(&mut self, model: Option<&str>) {
        let Some(model) = model.filter(|_| self.standing != Standing::Inherited) else { return };
        let models = &mut self.run.models;
        if self.subagent.is_none() && !std::mem::replace(&mut self.has_main_model, true) {
            models.retain(|known| known != model);
            models.insert(0, model.to_owned());
            models.truncate(MAX_MODELS);
        } else if models.len() < MAX_MODELS && !models.iter().any(|known| known == model) {
            models.push(model.to_owned());
        }
    }

    /// The folder in which the agent now works. The first is the run's project.
    pub fn working_in(&mut self, folder: Option<&str>) {
        if folder.is_some_and(|folder| !folder.is_empty()) && folder != self.cwd.as_deref() {
            self.cwd = folder.map(String::from);
            self.run.project = self.run.project.take().or_else(|| self.cwd.clone());
        }
    }

    pub fn on_branch(&mut self, branch: Option<&str>) {
        let Some(branch) = branch.filter(|name| !name.is_empty() && !self.is_subagent()) else { return };
        if self.branch.as_deref() != Some(branch) {
            self.branch = Some(branch.to_owned());
            self.run.branch.get_or_insert_with(|| branch.to_owned());
            self.add(Item::Branch(branch.to_owned()));
        }
    }

    /// The version of the harness that began the main log.
    pub fn version(&mut self, version: Option<String>) {
        if self.in_main_log() && self.run.agent_version.is_none() {
            self.run.agent_version = version;
        }
    }

    /// A gap in the file being read.
    pub fn gap(&mut self, kind: ImportGapKind) {
        self.run.known_gaps.insert((kind, artifact_id(self.place.file)));
    }

    pub(super) fn step(&mut self, mut kind: StepKind) -> EntryId {
        let pointer = match &mut kind {
            StepKind::Prompt(text) | StepKind::Message(text) | StepKind::Reasoning(text) => text.pointer.take(),
            StepKind::Notice(notice) => notice.text.pointer.take(),
            StepKind::Command(_) | StepKind::Edit(_) | StepKind::Tool(_) | StepKind::Subagent(_) => None,
        };
        let own = Source { record: self.record, pointer };
        let step = Step {
            kind,
            subagent: self.subagent,
            first: self.place,
            last: self.place,
            started: self.time,
            ended: self.time,
            call: None,
            events: Vec::new(),
            key: self.next_key(),
            sources: self
                .notes_sources
                .then(|| Box::new(Sources { own, input: None, results: Vec::new(), events: Vec::new() })),
        };
        self.add(Item::Step(Box::new(step)))
    }

    fn next_key(&mut self) -> u64 {
        let key = self.key;
        self.key = if key == 0 { 0 } else { hash(key) };
        key
    }

    fn add(&mut self, item: Item) -> EntryId {
        let Recorder { place, time, subagent, standing, is_apart, .. } = *self;
        self.entries.push(Entry { item, place, time, subagent, standing, is_apart });
        EntryId(self.entries.len() - 1)
    }
}
