//! Codex's rollout: `~/.codex/sessions/YYYY/MM/DD/rollout-*.jsonl`, one file for each thread.
//!
//! Much is written twice, as the model saw it (`response_item`) and as the screen showed it (`event_msg`).
//! Messages and calls are taken from the first; the second adds how calls and turns ended.

mod tools;
mod usage;

use std::collections::HashSet;
use std::io;

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::{ActorKind, CapabilityStatus, EventFamily, EventPhase, ImportGapKind, LogFormat};

use self::tools::Tools;
pub(super) use self::tools::succeeded;
pub(super) use self::usage::USAGE;
use self::usage::Usage;
use super::{AVAILABLE, Coverage, Format, NO_PERMISSION, NO_VALIDATION, TOOL_EDITS, keep};
use crate::evidence::import::released::draft::Draft;
use crate::evidence::import::released::fields::is_injected;
use crate::evidence::import::released::mapping::{Mapping, Unmapped, artifact_id};
use crate::logs::fields::Fields;
use crate::logs::source::Source;

/// The oldest files have no envelope: they open with the bare metadata, and go on with bare response items.
fn session_meta(record: Node) -> Option<Node> {
    match record.text("type") {
        Some("session_meta") => record.get("payload"),
        Some(_) => None,
        None => record.get("id").and(record.get("timestamp")).and(record.get("instructions")).and(Some(record)),
    }
}

#[derive(Default)]
pub(super) struct Rollout {
    tools: Tools,
    requests: HashSet<String>,
    /// Whether some thread reports usage without identifying its requests.
    unidentified_requests: bool,
    thread: Thread,
}

/// What is known of the file being read.
#[derive(Default)]
struct Thread {
    id: Option<String>,
    fork: Option<Fork>,
    usage: Usage,
    turns_started: usize,
    /// The ends of turns, and whether each states its duration.
    turn_ends: Vec<(Draft, bool)>,
    /// Whether the latest compaction has had only its first record, and if so whether that was `compacted`.
    half_compaction: Option<bool>,
}

/// A thread that goes on from another file's history, and may open with a replay of it.
struct Fork {
    own_from_ordinal: Option<f64>,
    /// Whether the current record is replayed; none while nothing tells.
    replaying: Option<bool>,
}

impl Format for Rollout {
    fn read(&mut self, source: Source, out: &mut Mapping) -> io::Result<()> {
        out.lines(source, keep(LogFormat::CodexRollout), |record, out| self.record(record, out))?;
        let thread = std::mem::take(&mut self.thread);
        self.tools.end_file(out);
        self.unidentified_requests |= thread.usage.lacks_requests();
        thread.usage.finish(out);
        if thread.turns_started > thread.turn_ends.len() {
            out.gap(ImportGapKind::UnfinishedTurn, artifact_id(out.file));
        }
        // Subagents work during the main thread's turns, so only those add up to a duration, and only if all have one.
        let adds_up = out.file == 0 && thread.turn_ends.iter().all(|(_, timed)| *timed);
        for (end, _) in thread.turn_ends {
            out.add(if adds_up { end.counted() } else { end });
        }
        Ok(())
    }

    fn coverage(&self, family: EventFamily) -> Coverage {
        match family {
            EventFamily::ModelRequest if self.requests.is_empty() => {
                (CapabilityStatus::Unsupported, "This rollout does not identify model requests.")
            }
            EventFamily::ModelRequest if self.unidentified_requests => {
                (CapabilityStatus::Partial, "Only a part of this rollout identifies model requests.")
            }
            EventFamily::Permission => NO_PERMISSION,
            EventFamily::Artifact => TOOL_EDITS,
            EventFamily::Validation => NO_VALIDATION,
            _ => AVAILABLE,
        }
    }
}

impl Rollout {
    fn record(&mut self, record: Node, out: &mut Mapping) -> Unmapped {
        if let Some(meta) = session_meta(record) {
            out.native_type(&[Some("session_meta")]);
            return self.open(meta, out);
        }
        let (kind, payload, at) = match record.get("payload") {
            Some(payload) => (record.text("type"), payload, "/payload"),
            None if record.get("record_type").is_some() => return Unmapped::Bookkeeping,
            None => (Some("response_item"), record, ""),
        };
        let tagged = matches!(kind, Some("response_item" | "event_msg"));
        let tag = payload.text("type").filter(|_| tagged);
        out.native_type(&[kind, tag, payload.get("item").text("type").filter(|_| tag == Some("item_completed"))]);
        if self.thread.replays(record, payload) {
            self.thread.usage.inherit(payload);
            return Unmapped::Replayed;
        }
        match (kind.unwrap_or_default(), tag.unwrap_or_default()) {
            ("response_item", "message" | "agent_message") => message(payload, at, out),
            ("response_item", "reasoning") => return Unmapped::Reasoning,
            ("response_item", "ghost_snapshot" | "compaction") | ("world_state" | "turn_context", _) => {}
            ("response_item", tag) => return self.tools.response_item(tag, payload, at, out),
            ("event_msg", tag) => return self.event(tag, payload, record, out),
            ("compacted", _) => return self.thread.compaction(true, out),
            ("token_usage_record", _) => return self.request(payload, out),
            _ => return Unmapped::Unknown,
        }
        Unmapped::Bookkeeping
    }

    /// Only the first metadata is the file's own; a fork replays its parent's after it.
    fn open(&mut self, meta: Node, out: &mut Mapping) -> Unmapped {
        if self.thread.id.is_some() {
            return Unmapped::Replayed;
        }
        self.thread.id = meta.name("id");
        let own_from_ordinal = meta.number("subagent_history_start_ordinal");
        // Such a file leaves the earlier history in another, but takes over its usage counter.
        let has_base = meta.get("history_base").is_some_and(Node::is_object);
        if has_base || own_from_ordinal.is_some() || meta.text("forked_from_id").is_some() {
            self.thread.fork = Some(Fork { own_from_ordinal, replaying: has_base.then_some(false) });
        } else {
            self.tools.calls.next_scope();
        }
        out.acting(self.thread.id.as_deref().filter(|_| out.file > 0));
        Unmapped::Bookkeeping
    }

    fn event(&mut self, tag: &str, payload: Node, record: Node, out: &mut Mapping) -> Unmapped {
        let item = payload.get("item").text("type");
        match (tag, item.unwrap_or_default()) {
            ("token_count", _) => return self.thread.usage.snapshot(payload, self.thread.inherits(), out),
            ("task_started" | "turn_started", _) => self.thread.turns_started += 1,
            ("task_complete" | "turn_complete" | "turn_aborted", _) => {
                let failed = payload.get("error").is_some_and(|error| !error.is_null());
                let status = if failed { "failed" } else { "completed" };
                let end = out.turn_end(if tag == "turn_aborted" { "aborted" } else { status });
                let duration = payload.number("duration_ms");
                self.thread.turn_ends.push((end.maybe("durationMs", duration), duration.is_some()));
            }
            ("context_compacted", _) | ("item_completed", "ContextCompaction") => {
                return self.thread.compaction(false, out);
            }
            ("error" | "stream_error", _) => _ = out.add(out.runtime().content_at("error", record, "/payload/message")),
            ("agent_reasoning" | "agent_reasoning_raw_content", _) | ("item_completed", "Reasoning") => {
                return Unmapped::Reasoning;
            }
            ("user_message" | "agent_message", _) | ("item_completed", "UserMessage" | "AgentMessage" | "Plan") => {
                return Unmapped::Repeat;
            }
            ("item_started" | "thread_name_updated" | "thread_settings_applied" | "thread_rolled_back", _) => {}
            _ => return self.tools.event(tag, payload, out),
        }
        Unmapped::Bookkeeping
    }

    fn request(&mut self, payload: Node, out: &mut Mapping) -> Unmapped {
        let Some(id) = payload.name("response_id") else { return Unmapped::Unknown };
        if self.requests.insert(id.clone()) {
            let request =
                out.draft(EventFamily::ModelRequest, EventPhase::After, ActorKind::Model).set("requestId", id);
            self.thread.usage.request(request.usage(payload.get("usage"), USAGE));
        }
        Unmapped::Repeat
    }
}

impl Thread {
    /// Whether a record is its parent's history. Ordinals say so; failing them, the ids of turns do, for they are
    /// UUIDs of version 7 and so begin with their time: a turn that is older than the thread is not its own.
    fn replays(&mut self, record: Node, payload: Node) -> bool {
        let Some(fork) = &mut self.fork else { return false };
        if let Some((own_from, ordinal)) = fork.own_from_ordinal.zip(record.number("ordinal")) {
            fork.replaying = Some(ordinal < own_from);
        } else if let Some((turn, thread)) =
            payload.text("turn_id").and_then(uuid_time).zip(self.id.as_deref().and_then(uuid_time))
        {
            fork.replaying = Some(turn < thread);
        }
        fork.replaying == Some(true)
    }

    /// Whether its usage counter may have started from another thread's; none if that cannot be told apart.
    fn inherits(&self) -> Option<bool> {
        self.fork.as_ref().map_or(Some(false), |fork| fork.replaying.map(|_| true))
    }

    /// One compaction writes `compacted`, an event, or both.
    fn compaction(&mut self, is_compacted: bool, out: &mut Mapping) -> Unmapped {
        if self.half_compaction.take() != Some(!is_compacted) {
            self.half_compaction = Some(is_compacted);
            out.add(out.compaction());
        }
        Unmapped::Repeat
    }
}

/// The part of a version 7 UUID that holds its time in milliseconds, which sorts as text.
fn uuid_time(id: &str) -> Option<&str> {
    id.get(..13).filter(|_| id.len() == 36 && id.get(13..15) == Some("-7"))
}

fn message(payload: Node, at: &str, out: &mut Mapping) {
    let mut texts = payload.list("content").filter_map(|part| part.text("text")).peekable();
    let injected = texts.peek().is_some() && texts.all(|text| is_injected(text) || text.starts_with("# AGENTS.md"));
    let actor = match payload.text("role") {
        Some("assistant") => ActorKind::Model,
        Some("user") if !injected => ActorKind::User,
        None if payload.text("type") == Some("agent_message") => ActorKind::Agent,
        _ => ActorKind::Harness,
    };
    let pointer = if payload.get("content").is_some() { format!("{at}/content") } else { at.to_owned() };
    out.add(out.message(actor).content("message", pointer));
}
