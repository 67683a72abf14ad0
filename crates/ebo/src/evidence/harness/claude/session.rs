//! Messages of the SDK: one event for each, and more for its tool blocks and for a result's totals.

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::EventPhase::{After, Before, During, Instant};
use ebo_contracts::records::ebo::{ActorKind as Actor, EventFamily as Family, ScopeKind};

use super::links::{Draft, Key, Rank};
use super::{Meaning, Source, copy, text};
use crate::evidence::Event;
use crate::evidence::harness::native::string;

const NO_TIME: &str = "Agent SDK message has no originating timestamp";
const NO_CONTENT: &str = "Native message content remains in the source record";
const NO_RESOURCE_CONTENT: &str = "Native resource details remain in the Agent SDK result record";

pub(super) const NATIVE_TYPES: [&str; 11] = [
    "assistant",
    "auth_status",
    "conversation_reset",
    "prompt_suggestion",
    "rate_limit_event",
    "result",
    "stream_event",
    "system",
    "tool_progress",
    "tool_use_summary",
    "user",
];

const ATTRIBUTES: &[(&str, &str)] = &[
    ("messageId", "/uuid"),
    ("model", "/message/model"),
    ("isSynthetic", "/isSynthetic"),
    ("isError", "/is_error"),
    ("stopReason", "/stop_reason"),
    ("numTurns", "/num_turns"),
    ("toolName", "/tool_name"),
    ("elapsedSeconds", "/elapsed_time_seconds"),
    ("durationMs", "/duration_ms"),
    ("apiDurationMs", "/duration_api_ms"),
];

const RATE_LIMIT_ATTRIBUTES: &[(&str, &str)] = &[
    ("rateLimitStatus", "/rate_limit_info/status"),
    ("rateLimitType", "/rate_limit_info/rateLimitType"),
    ("utilization", "/rate_limit_info/utilization"),
];

const TOKEN_COUNTS: [&str; 4] = ["inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"];

struct Message<'a> {
    source: Source<'a>,
    body: Node<'a>,
    native_type: &'a str,
    subtype: Option<&'a str>,
    session_id: Option<&'a str>,
}

pub(super) fn events(source: Source<'_>) -> Option<Vec<Draft<'_>>> {
    let envelope = source.record.document();
    let body = envelope.get("message").filter(|body| body.is_object())?;
    let message = Message {
        source,
        body,
        native_type: text(envelope.get("nativeType"))?,
        subtype: text(envelope.get("nativeSubtype")).or(text(body.get("subtype"))),
        session_id: text(envelope.get("sessionId")).or(text(body.get("session_id"))),
    };
    let meaning = message.meaning()?;
    let blocks: Vec<_> = message.tool_blocks().map(|(position, block)| message.tool_event(position, block)).collect();
    let unprojected = blocks.iter().filter(|event| event.is_none()).count();
    let mut events = vec![message.main_event(meaning, unprojected as u64)];
    events.extend(message.resource_event().map(Draft::from));
    events.extend(blocks.into_iter().flatten());
    Some(events)
}

impl<'a> Message<'a> {
    fn meaning(&self) -> Option<Meaning> {
        let synthetic = self.body.get("isSynthetic").and_then(Node::as_bool) == Some(true);
        Some(match self.native_type {
            "assistant" => (Family::Message, Instant, Actor::Model),
            "user" => (Family::Message, Instant, if synthetic { Actor::Harness } else { Actor::User }),
            "stream_event" => (Family::Message, During, Actor::Model),
            "prompt_suggestion" => (Family::Message, After, Actor::Harness),
            "result" => (Family::Outcome, After, Actor::Harness),
            "tool_progress" => (Family::Tool, During, Actor::Tool),
            "tool_use_summary" => (Family::Tool, After, Actor::Harness),
            "auth_status" | "rate_limit_event" => (Family::Runtime, Instant, Actor::Harness),
            "conversation_reset" => (Family::Context, After, Actor::Harness),
            "system" => match self.subtype? {
                "compact_boundary" => (Family::Context, After, Actor::Harness),
                "task_started" => (Family::Delegation, Before, Actor::Agent),
                "task_progress" | "task_updated" | "task_notification" | "worker_shutting_down" => {
                    (Family::Delegation, During, Actor::Agent)
                }
                "files_persisted" => (Family::Artifact, After, Actor::Harness),
                "permission_denied" => (Family::Permission, After, Actor::Harness),
                "init"
                | "status"
                | "hook_started"
                | "hook_progress"
                | "hook_response"
                | "background_tasks_changed"
                | "thinking_tokens"
                | "session_state_changed"
                | "commands_changed"
                | "notification"
                | "informational"
                | "local_command_output"
                | "memory_recall"
                | "elicitation_complete" => (Family::Runtime, Instant, Actor::Harness),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Where the content may be, and its role. The first that is present counts.
    fn content(&self) -> &'static [(&'static str, &'static str)] {
        match (self.native_type, self.subtype) {
            ("assistant", _) => &[("/message/message/content", "assistant-message")],
            ("user", _) => &[("/message/message/content", "user-message")],
            ("result", _) => &[("/message/result", "result"), ("/message/errors", "result")],
            ("prompt_suggestion", _) => &[("/message/suggestion", "suggestion")],
            ("system", Some("local_command_output" | "informational")) => &[("/message/content", "system-message")],
            _ => &[],
        }
    }

    fn event(&self, part: &str, meaning: Meaning) -> Event {
        let time = string(self.body, "/timestamp").filter(|time| is_rfc3339(time));
        self.source.streamed("session", self.session_id, part, meaning).time(time, NO_TIME)
    }

    fn main_event(&self, meaning: Meaning, unprojected: u64) -> Draft<'a> {
        let id = |name| text(self.body.get(name));
        let has_duration =
            self.native_type == "result" && self.body.get("duration_ms").and_then(Node::as_f64).is_some();
        let mut event = copy(self.event("record", meaning), self.body, ATTRIBUTES)
            .actor_id(id("tool_name").filter(|_| self.native_type == "tool_progress"))
            .set("subtype", self.subtype)
            .set("unprojectedToolBlockCount", (unprojected > 0).then_some(unprojected))
            .set("resourceSemantics", has_duration.then_some("cumulative-final"))
            .no_content(NO_CONTENT);
        if self.native_type == "rate_limit_event" {
            event = copy(event, self.body, RATE_LIMIT_ATTRIBUTES);
        }
        let envelope = self.source.record.document();
        if let Some((pointer, role)) = self.content().iter().find(|(pointer, _)| envelope.at(pointer).is_some()) {
            event = event.content(Some(pointer), None, Some(role));
        }
        let task = id("task_id").map(Key::Task);
        let starts_task = (self.native_type, self.subtype) == ("system", Some("task_started"));
        Draft {
            event,
            stands_for: task.filter(|_| starts_task).map(|task| (task, Rank::Substitute)),
            correlates_with: [id("tool_use_id").map(Key::Tool), task],
            parent: id("parent_tool_use_id").map(Key::Tool),
        }
    }

    fn resource_event(&self) -> Option<Event> {
        let models = self.body.get("modelUsage").filter(|models| models.is_object());
        let cost = self.body.get("total_cost_usd");
        if self.native_type != "result" || (models.is_none() && cost.and_then(Node::as_f64).is_none()) {
            return None;
        }
        let total = |name: &str| -> Option<f64> {
            let counts = models.filter(|models| !models.is_empty())?.members();
            counts.map(|(_, usage)| usage.get(name)?.as_f64().filter(|count| *count >= 0.0)).sum()
        };
        let event = self.event("resources", (Family::Runtime, After, Actor::Harness));
        let event = TOKEN_COUNTS.iter().fold(event, |event, name| event.set(name, total(name)));
        let event = copy(event, self.body, &[("totalCostUsd", "/total_cost_usd")]);
        Some(event.set("resourceSemantics", "cumulative-final").no_content(NO_RESOURCE_CONTENT))
    }

    fn tool_blocks(&self) -> impl Iterator<Item = (usize, Node<'a>)> {
        let content = self.body.at("/message/content").filter(|_| matches!(self.native_type, "assistant" | "user"));
        let blocks = content.into_iter().flat_map(Node::items).enumerate();
        blocks.filter(|(_, block)| matches!(string(*block, "/type"), Some("tool_use" | "tool_result")))
    }

    /// `None` for a block that lacks its ids.
    fn tool_event(&self, position: usize, block: Node<'a>) -> Option<Draft<'a>> {
        let start = |part: &str, phase, actor, id, role| {
            self.event(&format!("{part}:{position}"), (Family::Tool, phase, actor))
                .scope(ScopeKind::Operation, Some(id))
                .set("toolUseId", id)
                .content(Some(&format!("/message/message/content/{position}")), None, Some(role))
        };
        Some(if string(block, "/type") == Some("tool_use") {
            let (id, name) = (text(block.get("id"))?, text(block.get("name"))?);
            let event = start("tool-use", Before, Actor::Model, id, "tool-input")
                .set("toolName", name)
                .set("inputDigest", block.get("input").map(Node::digest));
            Draft { stands_for: Some((Key::Tool(id), Rank::Preferred)), ..event.into() }
        } else {
            let id = text(block.get("tool_use_id"))?;
            let event = start("tool-result", After, Actor::Tool, id, "tool-result")
                .set("isError", block.get("is_error").and_then(Node::as_bool));
            Draft { correlates_with: [Some(Key::Tool(id)), None], ..event.into() }
        })
    }
}

/// Whether `time` is a real date and time with an offset, spelled as RFC 3339 asks, and no leap second.
fn is_rfc3339(time: &str) -> bool {
    let shape: String = time.chars().map(|c| if c.is_ascii_digit() { '0' } else { c.to_ascii_uppercase() }).collect();
    let Some(rest) = shape.strip_prefix("0000-00-00T00:00:00") else { return false };
    let zone = rest.strip_prefix(".0").map_or(rest, |fraction| fraction.trim_start_matches('0'));
    let at_most = |start: usize, limit| time.get(start..start + 2).is_some_and(|digits| digits <= limit);
    let offset = matches!(zone, "+00:00" | "-00:00") && at_most(time.len() - 5, "23") && at_most(time.len() - 2, "59");
    (zone == "Z" || offset)
        && time.get(..10).is_some_and(|date| date.parse::<jiff::civil::Date>().is_ok())
        && at_most(11, "23")
        && at_most(14, "59")
        && at_most(17, "59")
}
