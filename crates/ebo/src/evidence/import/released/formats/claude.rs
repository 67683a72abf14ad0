//! What Claude Code's transcript and stream share: `user` and `assistant` records that hold an API message.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::{ActorKind, EventFamily, EventPhase, ImportGapKind};

use crate::evidence::import::released::calls::{Calls, End, Start, Work};
use crate::evidence::import::released::draft::{Draft, UsageNames};
use crate::evidence::import::released::fields::is_injected;
use crate::evidence::import::released::mapping::{Mapping, Unmapped};
use crate::evidence::import::released::shell::Script;
use crate::logs::fields::Fields;

pub(super) const USAGE: &UsageNames = &[
    ("inputTokens", "input_tokens"),
    ("outputTokens", "output_tokens"),
    ("cacheReadInputTokens", "cache_read_input_tokens"),
    ("cacheCreationInputTokens", "cache_creation_input_tokens"),
];

/// The model of a notice that the program wrote itself, such as an API error.
const NO_MODEL: &str = "<synthetic>";

#[derive(Default)]
pub(super) struct Conversation {
    calls: Calls,
    /// The event of each response in this file so far. A response has a line for each block, and the last one counts.
    requests: HashMap<String, Draft>,
    earlier_requests: HashSet<String>,
    /// Calls whose work goes on after their result.
    pub background: BTreeSet<String>,
    /// The calls that started a subagent, each with the subagent's id if its result gives that.
    pub delegations: BTreeMap<String, Option<String>>,
    boundaries: HashSet<String>,
    awaits_summary: bool,
}

impl Conversation {
    /// Maps a line of a response. `usage` adds its figures to the request's event, where they can be trusted.
    pub fn assistant(&mut self, record: Node, usage: impl FnOnce(Draft) -> Draft, out: &mut Mapping) -> Unmapped {
        let message = record.get("message");
        if message.text("model") == Some(NO_MODEL) {
            let notice = out.message(ActorKind::Harness).flag("apiError", record.is("isApiErrorMessage"));
            out.add(notice.content_at("message", record, "/message/content"));
            return Unmapped::Bookkeeping;
        }
        let id = message.name("id").or_else(|| record.name("requestId"));
        let model = message.name("model");
        let request = out.draft(EventFamily::ModelRequest, EventPhase::After, ActorKind::Model);
        let request = usage(request.maybe("requestId", id.clone()).maybe("model", model));
        let unmapped = self.blocks(record, ActorKind::Model, None, out);
        match id {
            Some(id) if self.earlier_requests.contains(&id) => {}
            Some(id) if message.member("usage").is_none() => _ = self.requests.entry(id).or_insert(request),
            Some(id) => _ = self.requests.insert(id, request),
            None => _ = out.add(request),
        }
        unmapped
    }

    /// Maps a prompt, injected text or tool results. `detail` is the structured copy of a result.
    pub fn user(&mut self, record: Node, detail: Option<Node>, out: &mut Mapping) -> Unmapped {
        // Early versions write a compaction's summary, but no boundary before it.
        if record.is("isCompactSummary") && !std::mem::take(&mut self.awaits_summary) && self.is_new(record) {
            out.add(out.compaction());
        }
        let injected = ["isMeta", "isSynthetic", "isCompactSummary"].iter().any(|mark| record.is(mark))
            || record.text("promptSource") == Some("system")
            || record.get("origin").text("kind").is_some_and(|kind| kind != "human") && !out.is_subagent();
        self.blocks(record, if injected { ActorKind::Harness } else { ActorKind::User }, detail, out)
    }

    pub fn compaction(&mut self, record: Node, metadata: Option<Node>, out: &mut Mapping) -> Unmapped {
        self.awaits_summary = true;
        if self.is_new(record) {
            out.add(out.compaction().maybe("trigger", metadata.name("trigger")));
        }
        Unmapped::Repeat
    }

    pub fn end_file(&mut self, out: &mut Mapping) {
        for (id, request) in self.requests.drain() {
            out.add(request);
            self.earlier_requests.insert(id);
        }
        for id in std::mem::take(&mut self.background) {
            out.gap(ImportGapKind::BackgroundTask, id);
        }
    }

    fn is_new(&mut self, record: Node) -> bool {
        record.name("uuid").is_none_or(|uuid| self.boundaries.insert(uuid))
    }

    fn blocks(&mut self, record: Node, author: ActorKind, detail: Option<Node>, out: &mut Mapping) -> Unmapped {
        let message = record.get("message");
        if let Some(text) = message.text("content") {
            say(text, author, "/message/content", out);
        }
        let mut unmapped = Unmapped::Unknown;
        for (index, block) in message.list("content").enumerate() {
            let pointer = format!("/message/content/{index}");
            unmapped = Unmapped::Repeat;
            match (block.text("type"), block.text("text")) {
                (Some("text"), Some(text)) => say(text, author, &format!("{pointer}/text"), out),
                (Some("image" | "document"), _) => _ = out.add(out.message(author).set("attachment", true)),
                (Some("tool_use"), _) => self.call(block, pointer, out),
                (Some("tool_result"), _) => self.result(block, detail, pointer, out),
                (Some("thinking" | "redacted_thinking"), _) => unmapped = Unmapped::Reasoning,
                _ => unmapped = Unmapped::Unknown,
            }
        }
        unmapped
    }

    fn call(&mut self, block: Node, pointer: String, out: &mut Mapping) {
        let (id, input) = (block.name("id"), block.get("input"));
        let work = match block.text("name") {
            Some("Bash" | "PowerShell") => Work::Command(Script::of_line(input.text("command").unwrap_or_default())),
            Some("Edit" | "MultiEdit" | "Write" | "NotebookEdit") => Work::Edit,
            Some("Task" | "Agent") => Work::Delegation,
            _ => Work::Other,
        };
        if let Some(id) = id.as_ref().filter(|id| !self.calls.knows(id)) {
            self.background.extend(input.is("run_in_background").then(|| id.clone()));
            self.delegations.extend(matches!(work, Work::Delegation).then(|| (id.clone(), None)));
        }
        let pointer = if input.is_some() { pointer + "/input" } else { pointer };
        self.calls.start(Start { id, name: block.name("name"), input: input.map(Node::digest), pointer, work }, out);
    }

    fn result(&mut self, block: Node, detail: Option<Node>, pointer: String, out: &mut Mapping) {
        let (id, failed) = (block.name("tool_use_id"), block.is("is_error"));
        let mut unfinished = detail.is("interrupted");
        if let Some(id) = &id {
            if self.calls.is_settled(id, failed) {
                return;
            }
            if failed {
                self.background.remove(id);
                self.delegations.remove(id);
            } else if goes_on(detail) {
                self.background.insert(id.clone());
            }
            unfinished |= self.background.contains(id);
            // A skill can run in a subagent too, which only its result tells.
            let delegated = self.delegations.contains_key(id) || detail.text("status") == Some("forked");
            if let Some(agent) = detail.name("agentId").filter(|_| delegated) {
                self.delegations.insert(id.clone(), Some(agent));
            }
        }
        let succeeded = if failed { Some(false) } else { (!unfinished).then_some(true) };
        let pointer = if block.get("content").is_some() { pointer + "/content" } else { pointer };
        self.calls.end(End { id, pointer, succeeded, ..End::default() }, out);
    }
}

/// Whether a result only says that a command, an agent or a workflow has been started.
fn goes_on(detail: Option<Node>) -> bool {
    detail.is("isAsync")
        || detail.text("backgroundTaskId").is_some()
        || matches!(detail.text("status"), Some("async_launched" | "remote_launched"))
}

fn say(text: &str, author: ActorKind, pointer: &str, out: &mut Mapping) {
    let injected = author == ActorKind::User && (is_injected(text) || text.starts_with("[Request interrupted by user"));
    out.add(out.message(if injected { ActorKind::Harness } else { author }).content("message", pointer));
}
