//! What is learnt from the files of one run: its records, its events and its gaps.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use ebo_contracts::json::{Digest, Document, Keep, Node};
use ebo_contracts::records::ebo::{ActorKind, EventFamily, EventPhase, ImportGapKind};

use super::draft::{Draft, EventKey};
use super::fields::timestamp;
use super::patterns::Patterns;
use crate::logs::gaps::Gaps;
pub(super) use crate::logs::gaps::artifact_id;
pub(super) use crate::logs::recorder::Unmapped;
use crate::logs::source::{Source, unfit, without_mark};

/// The most records, and the most events, that a dataset holds.
const MAX_ITEMS: usize = 1_000_000;
/// Within what a capability profile can list.
const MAX_NATIVE_TYPES: usize = 120;

/// Where a record lies in its file's text.
pub(super) struct Place {
    /// Its line; in a file that is one document, its position among the file's records.
    pub number: u64,
    /// Its JSON Pointer, in a file that is one document.
    pub pointer: Option<String>,
    pub offset: u64,
}

pub(super) struct Record {
    pub file: usize,
    pub place: Place,
    pub length: usize,
    pub digest: Digest,
    pub native_type: Arc<str>,
    pub time: Option<Box<str>>,
    pub events: u32,
    pub unmapped: Unmapped,
}

pub(super) struct Mapping<'p> {
    pub patterns: &'p Patterns,
    /// The position of the file being read; the main log is 0.
    pub file: usize,
    pub records: Vec<Record>,
    pub drafts: Vec<Draft>,
    pub gaps: Gaps,
    agent: Option<Arc<str>>,
    native_types: BTreeSet<Arc<str>>,
}

impl<'p> Mapping<'p> {
    pub fn new(patterns: &'p Patterns) -> Self {
        let (records, drafts, gaps, native_types) = Default::default();
        Mapping { patterns, file: 0, records, drafts, gaps, agent: None, native_types }
    }

    /// Gives each line to `map`. The next lines are read, and the file hashed, meanwhile.
    pub fn lines(
        &mut self,
        source: Source,
        keep: Keep,
        mut map: impl FnMut(Node, &mut Self) -> Unmapped + Send,
    ) -> io::Result<()> {
        let mut lines = source.lines();
        let mut batch = lines.batch()?;
        while !batch.lines.is_empty() {
            let (mapped, next) = rayon::join(
                || {
                    batch.lines.iter().try_for_each(|line| {
                        let place = Place { number: line.number, pointer: None, offset: line.offset };
                        self.record(&batch.bytes[line.range.clone()], place, keep, &mut map)
                    })
                },
                || lines.batch(),
            );
            batch = mapped.and(next)?;
        }
        if lines.broken {
            self.gap(ImportGapKind::DamagedLine, artifact_id(self.file));
        }
        Ok(())
    }

    /// Lists one record, and lets `map` draft its events.
    pub fn record(
        &mut self,
        bytes: &[u8],
        place: Place,
        keep: Keep,
        map: impl FnOnce(Node, &mut Self) -> Unmapped,
    ) -> io::Result<()> {
        let document = Document::salvage(without_mark(bytes), keep).ok().filter(|it| it.root().is_object());
        let object = document.as_ref().map(Document::root);
        let native_type = self.intern(if object.is_some() { "unknown" } else { "damaged" });
        self.records.push(Record {
            file: self.file,
            place,
            length: bytes.len(),
            digest: Digest::of_bytes(bytes),
            native_type,
            time: timestamp(object).map(Box::from),
            events: 0,
            unmapped: Unmapped::Damaged,
        });
        match object {
            Some(object) => {
                let unmapped = map(object, self);
                self.records.last_mut().into_iter().for_each(|record| record.unmapped = unmapped);
            }
            None => self.gap(ImportGapKind::DamagedLine, artifact_id(self.file)),
        }
        self.within_limits()
    }

    pub fn within_limits(&self) -> io::Result<()> {
        if self.records.len().max(self.drafts.len()) > MAX_ITEMS {
            return Err(unfit(format!("the run has more records or events than the limit of {MAX_ITEMS}")));
        }
        Ok(())
    }

    /// Names the type of the current record, from its outermost tag inwards.
    pub fn native_type(&mut self, tags: &[Option<&str>]) {
        let is_tag = |tag: &&str| {
            (1..=64).contains(&tag.len())
                && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        };
        let name = tags.iter().map_while(|tag| tag.filter(is_tag)).collect::<Vec<_>>().join("/");
        if !name.is_empty() && (self.native_types.len() < MAX_NATIVE_TYPES || self.native_types.contains(&*name)) {
            let name = self.intern(&name);
            self.records.last_mut().into_iter().for_each(|record| record.native_type = name.clone());
        }
    }

    fn intern(&mut self, name: &str) -> Arc<str> {
        self.native_types.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.native_types.insert(name.clone());
            name
        })
    }

    /// Says whose the next drafts are: a subagent's, or the main agent's.
    pub fn acting(&mut self, agent: Option<&str>) {
        if self.agent.as_deref() != agent {
            self.agent = agent.map(Arc::from);
        }
    }

    pub fn is_subagent(&self) -> bool {
        self.agent.is_some()
    }

    /// Starts an event of the current record. It can be added later, or never.
    pub fn draft(&self, family: EventFamily, phase: EventPhase, actor: ActorKind) -> Draft {
        let key = EventKey { record: self.records.len().saturating_sub(1), ordinal: 0 };
        Draft {
            key,
            agent: self.agent.clone(),
            family,
            phase,
            actor,
            attributes: Vec::new(),
            content: None,
            parent: None,
        }
    }

    /// A message. In a subagent's log, what stands in the user's role comes from the agent above it.
    pub fn message(&self, actor: ActorKind) -> Draft {
        let actor = if actor == ActorKind::User && self.is_subagent() { ActorKind::Agent } else { actor };
        self.draft(EventFamily::Message, EventPhase::Instant, actor)
    }

    /// The one event that counts for a compaction.
    pub fn compaction(&self) -> Draft {
        self.draft(EventFamily::Context, EventPhase::After, ActorKind::Harness).text("subtype", "compact_boundary")
    }

    /// Something that the harness reports about itself.
    pub fn runtime(&self) -> Draft {
        self.draft(EventFamily::Runtime, EventPhase::Instant, ActorKind::Harness)
    }

    /// The end of a turn, which says nothing of whether the task was done.
    pub fn turn_end(&self, status: &str) -> Draft {
        self.draft(EventFamily::Outcome, EventPhase::After, ActorKind::Harness).text("status", status)
    }

    pub fn add(&mut self, mut draft: Draft) -> EventKey {
        if let Some(record) = self.records.get_mut(draft.key.record) {
            record.events += 1;
            draft.key.ordinal = record.events;
        }
        let key = draft.key;
        self.drafts.push(draft);
        key
    }

    pub fn gap(&mut self, kind: ImportGapKind, subject: String) {
        self.gaps.insert((kind, subject));
    }
}
