//! The Codex app-server: JSON-RPC traffic, of which one turn of one thread is the run.

mod gates;

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::CapabilityStatus::{Available, Partial, Unsupported};
use ebo_contracts::records::ebo::{
    ActorKind as Actor, CapabilityProfile, EventFamily as Family, EventPhase, ScopeKind,
};

use self::gates::{Message, Owned};
use super::native::{millis_to_time, string};
use super::profile::Profile;
use crate::Error;
use crate::evidence::{Adapter, Capture, Event, Manifest, Projection};

const HARNESS: &str = "codex-app-server";
const VERSIONS: &[&str] = &["0.150.1", "0.153.4"];

const UNMAPPED: &str = "native record has no supported uniform mapping";
const NO_TIME: &str = "Native record omitted a lifecycle timestamp.";
const BAD_TIME: &str = "Native lifecycle timestamp is invalid or outside the supported range.";
const NO_PARENT: &str = "Codex native records retain scope IDs but no uniform parent event identity.";
const NO_CONTENT: &str = "This mapped record has no projected content body.";

const NATIVE_TYPES: [&str; 8] = [
    "item/completed",
    "turn/completed",
    "turn/plan/updated",
    "thread/compacted",
    "thread/tokenUsage/updated",
    "model/rerouted",
    "hook/completed",
    "server-request",
];

const PERMISSION_REQUESTS: [&str; 7] = [
    "item/commandExecution/requestApproval",
    "item/fileChange/requestApproval",
    "item/permissions/requestApproval",
    "item/tool/requestUserInput",
    "mcpServer/elicitation/request",
    "applyPatchApproval",
    "execCommandApproval",
];

const TOKEN_COUNTS: [&str; 6] = [
    "totalTokens",
    "inputTokens",
    "cachedInputTokens",
    "cacheWriteInputTokens",
    "outputTokens",
    "reasoningOutputTokens",
];

const PROFILE: Profile = Profile {
    families: [
        (Partial, "Completed user and agent message items are projected."),
        (Unsupported, "Inference requests are not inferred from turns or model changes."),
        (Partial, "Only completed native tool items are projected; deltas stay native."),
        (Partial, "Plans and compaction are projected when emitted."),
        (Partial, "Server requests and unattended decisions stay native; request events are projected."),
        (Partial, "Completed exposed collaboration items are projected when present."),
        (Partial, "Completed file-change items are projected."),
        (Unsupported, "Verifier evidence is packaged outside the Codex native normalizer."),
        (Partial, "Usage, reroutes, and completed hooks are projected when emitted."),
        (Available, "Matching turn/completed is authoritative for turn outcome."),
    ],
    evidence: [
        (Available, "The retained receive/write sequence is one stdio ordering domain."),
        (Partial, "Item lifecycle timestamps are native; other records retain observation time separately."),
        (Partial, "Thread and turn scopes are retained; item relations remain source-specific."),
        (Partial, "Mapped content references retained native payloads without copying bodies."),
    ],
};

pub(super) struct Codex;

impl Adapter for Codex {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.harness_id() == HARNESS
    }

    fn version(&self, manifest: &Manifest) -> Result<String, Error> {
        manifest.require_version(VERSIONS).map(|_| "0.1.0".to_owned())
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile, Error> {
        let version = capture.manifest().require_version(VERSIONS)?;
        let messages = capture.records().iter().map(|record| Message::read(capture, record));
        let messages = messages.collect::<Result<Vec<_>, _>>()?;
        let owned = gates::owned_turn(capture, &messages, version)?;
        for message in &messages {
            let listed = out.list(message.record, native_type(message));
            match owned.and_then(|owned| event(message, owned)) {
                Some(event) => out.event(listed, event),
                None => out.unmapped(listed, UNMAPPED),
            }
        }
        Ok(PROFILE.build(format!("ebo-codex-app-server-v{version}"), HARNESS, NATIVE_TYPES))
    }
}

fn native_type<'a>(message: &Message<'a>) -> &'a str {
    if message.from_server && message.kind == "request" {
        "server-request"
    } else {
        message.method.unwrap_or(message.kind)
    }
}

/// Family, phase, actor, and where the content is.
fn meaning(message: &Message) -> Option<(Family, EventPhase, Actor, Option<&'static str>)> {
    use EventPhase::{After, Before, Instant};
    Some(match (message.kind, message.method?) {
        ("notification", "item/completed") => {
            let (family, actor) = match message.string("/item/type")? {
                "userMessage" => (Family::Message, Actor::User),
                "agentMessage" => (Family::Message, Actor::Agent),
                "commandExecution" | "mcpToolCall" | "dynamicToolCall" | "webSearch" => (Family::Tool, Actor::Tool),
                "fileChange" => (Family::Artifact, Actor::Agent),
                "collabAgentToolCall" => (Family::Delegation, Actor::Agent),
                _ => return None,
            };
            (family, After, actor, Some("/payload/item"))
        }
        ("notification", "turn/completed") => (Family::Outcome, After, Actor::Harness, Some("/payload/turn")),
        ("notification", "turn/plan/updated" | "thread/compacted") => {
            (Family::Context, Instant, Actor::Agent, Some("/payload"))
        }
        ("notification", "thread/tokenUsage/updated" | "model/rerouted" | "hook/completed") => {
            (Family::Runtime, Instant, Actor::Harness, Some("/payload"))
        }
        ("request", method) if PERMISSION_REQUESTS.contains(&method) => {
            (Family::Permission, Before, Actor::Harness, None)
        }
        _ => return None,
    })
}

/// The scope of a message, if it is about the owned turn.
fn scope<'a>(message: &Message, owned: Owned<'a>) -> Option<(ScopeKind, &'a str)> {
    if !message.from_server || message.string("/threadId") != Some(owned.thread) {
        return None;
    }
    let turn = message.at(if message.method == Some("turn/completed") { "/turn/id" } else { "/turnId" });
    match turn.filter(|turn| !turn.is_null()) {
        Some(turn) => (turn.as_str() == Some(owned.turn)).then_some((ScopeKind::Turn, owned.turn)),
        None => (message.method == Some("hook/completed")).then_some((ScopeKind::Session, owned.thread)),
    }
}

fn event(message: &Message, owned: Owned) -> Option<Event> {
    let (family, phase, actor, content) = meaning(message)?;
    let (scope, scope_id) = scope(message, owned)?;
    let method = message.method?;
    let completed_at = message.at("/completedAtMs").filter(|_| method == "item/completed");
    let time = completed_at.and_then(Node::as_f64).and_then(millis_to_time);
    let mut event = Event::new(format!("codex:{}:{}", message.line, method.replace('/', "-")), family, phase, actor)
        .scope(scope, Some(scope_id))
        .order(message.line, "codex-app-server-stdio")
        .time(time, if completed_at.is_some() { BAD_TIME } else { NO_TIME })
        .parent(None::<&str>, NO_PARENT)
        .no_content(NO_CONTENT)
        .set("method", method);
    if content.is_some() {
        event = event.content(content, Some("application/json"), None);
    }
    Some(match method {
        "turn/completed" => event.set("status", message.at("/turn/status")),
        "item/completed" => with_item(event, message.at("/item")?),
        "thread/tokenUsage/updated" => with_usage(event, message.at("/tokenUsage/total")),
        _ => event,
    })
}

fn with_item(event: Event, item: Node) -> Event {
    let changed_files = string(item, "/type") == Some("fileChange") && string(item, "/status") == Some("completed");
    event
        .set("itemType", item.get("type"))
        .set("itemId", item.get("id"))
        .set("status", item.get("status"))
        .set("mutation", changed_files.then_some(true))
}

fn with_usage(event: Event, total: Option<Node>) -> Event {
    let usable = |total: &Node| total.is_object() && total.members().all(|(_, count)| count.as_f64().is_some());
    let Some(total) = total.filter(usable) else { return event };
    let event = TOKEN_COUNTS.iter().fold(event, |event, name| event.set(name, total.get(name)));
    event.set("resourceSemantics", "cumulative-snapshot")
}
