//! Tells a thread's own records from the history of its parent, which a fork writes again under new times.

use ebo_contracts::json::Node;
use foldhash::{HashMap, HashSet};

use crate::logs::fields::{Fields, UNIQUE_ID_BYTES};
use crate::logs::text::hash;

/// The keys of the records in a run's earlier files.
#[derive(Default)]
pub(super) struct Earlier(HashSet<u64>);

/// What is known of the history in the file being read.
#[derive(Default)]
pub(super) struct History {
    thread: Option<String>,
    /// The thread that it was spawned by or forked from.
    origin: Option<String>,
    fork: Option<Fork>,
    /// The turn, or else the thread, in which the current record was first written.
    scope: u64,
    /// How often each key has come.
    keys: HashMap<u64, u32>,
    /// Its running totals of tokens, each with the thread's id.
    totals: HashSet<u64>,
}

/// A thread that goes on from another file's history, and may open with a replay of it.
#[derive(Default)]
struct Fork {
    own_from_ordinal: Option<u64>,
    /// Whether the current record is replayed; none while nothing tells.
    is_replaying: Option<bool>,
}

impl History {
    /// Takes the file's own metadata.
    pub fn open(&mut self, meta: Node, parent: Option<String>) {
        let (forked_from, own_from_ordinal) =
            (meta.name("forked_from_id"), meta.count("subagent_history_start_ordinal"));
        // A file with a base leaves the earlier history in another, but takes over its usage counter.
        let has_base = meta.get("history_base").is_some_and(Node::is_object);
        let replays = own_from_ordinal.is_some() || forked_from.is_some();
        if has_base || replays || parent.is_some() {
            self.fork = Some(Fork { own_from_ordinal, is_replaying: (has_base || !replays).then_some(false) });
        }
        self.thread = meta.name("id");
        self.scope = hash(forked_from.as_deref().filter(|_| !has_base).or(self.thread.as_deref()));
        self.origin = forked_from.or(parent);
    }

    /// Takes later metadata, which a fork replays from its parent.
    pub fn replayed_meta(&mut self, meta: Node) {
        self.scope = hash(meta.name("id").as_deref());
        if meta.name("id") != self.thread {
            self.fork.get_or_insert_default();
        }
    }

    /// Whether the thread's usage counter may have started from another thread's.
    pub fn goes_on_from_another(&self) -> bool {
        self.fork.is_some()
    }

    /// Whether nothing has yet told where the replay ends.
    pub fn is_unclear(&self) -> bool {
        self.fork.as_ref().is_some_and(|fork| fork.is_replaying.is_none())
    }

    /// What a replay of the record has too; 0 for bookkeeping. None if it only repeats a record of this file.
    pub fn key(&mut self, kind: &str, tag: &str, payload: Node) -> Option<u64> {
        if let Some(turn) = payload.text("turn_id").filter(|_| kind == "turn_context" || tag.ends_with("_started")) {
            self.scope = hash(turn);
        }
        let id = payload.text("call_id").or(payload.get("item").text("id"));
        let content = match (kind, tag) {
            ("response_item", "message") => hash((payload.text("role"), payload.list("content").next().text("text"))),
            ("response_item", "reasoning") => hash(payload.list("summary").next().text("text")),
            ("response_item", _) => hash((id, payload.text("arguments").or(payload.text("input")))),
            ("token_usage_record", _) => hash((payload.text("response_id"), figures(payload.get("usage")))),
            (_, "token_count") => hash(running_total(payload)),
            _ if id.is_some() => hash(id),
            _ => return Some(0),
        };
        let key = hash((self.scope, tag, content));
        let count = *self.keys.entry(key).and_modify(|count| *count += 1).or_insert(1);
        let is_call = kind == "response_item" && tag.ends_with("_call");
        let is_unique = kind == "token_usage_record" || is_call && id.is_some_and(|id| id.len() >= UNIQUE_ID_BYTES);
        (count == 1 || !is_unique).then(|| hash((key, count)))
    }

    /// Whether a record is its parent's history. Ordinals say so; failing them, the ids of turns do, for they are
    /// UUIDs of version 7 and so begin with their time: a turn that is older than the thread is not its own.
    pub fn replays(&mut self, key: u64, line: Node, payload: Node, earlier: &Earlier) -> bool {
        let total = running_total(payload);
        self.totals.extend(total.map(|total| hash((&self.thread, total))));
        let Some(fork) = &mut self.fork else { return false };
        let is_copy = earlier.0.contains(&key) || total.is_some_and(|it| earlier.0.contains(&hash((&self.origin, it))));
        let times = payload.text("turn_id").and_then(uuid_time).zip(self.thread.as_deref().and_then(uuid_time));
        if let Some((own_from, ordinal)) = fork.own_from_ordinal.zip(line.count("ordinal")) {
            fork.is_replaying = Some(ordinal < own_from);
        } else if let Some((turn, thread)) = times {
            fork.is_replaying = Some(turn < thread);
        } else if is_copy {
            // The parent's file is at hand, so whatever that lacks is the thread's own.
            fork.is_replaying.get_or_insert(false);
        }
        is_copy || fork.is_replaying == Some(true)
    }
}

impl Earlier {
    pub fn add(&mut self, file: History) {
        self.0.extend(file.keys.into_iter().flat_map(|(key, count)| (1..=count).map(move |nth| hash((key, nth)))));
        self.0.extend(file.totals);
    }
}

fn running_total(token_count: Node) -> Option<(u64, Option<u64>)> {
    figures(token_count.get("info").member("total_token_usage"))
}

fn figures(usage: Option<Node>) -> Option<(u64, Option<u64>)> {
    Some((usage.count("input_tokens")?, usage.count("output_tokens")))
}

/// The part of a version 7 UUID that holds its time in milliseconds, which sorts as text.
fn uuid_time(id: &str) -> Option<&str> {
    id.get(..13).filter(|_| id.len() == 36 && id.get(13..15) == Some("-7"))
}
