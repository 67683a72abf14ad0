//! OpenHands Agent Server: the events of one conversation, as its WebSocket sent them and its REST pages list them.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::CapabilityStatus::{Available, Partial, Unsupported};
use ebo_contracts::records::ebo::EventFamily::{Context, Message, Outcome, Runtime, Tool};
use ebo_contracts::records::ebo::EventPhase::{After, Before, During, Instant};
use ebo_contracts::records::ebo::{
    ActorKind, AttributeScalar, CapabilityProfile, EventFamily, EventPhase, RelationKind, ScopeKind,
};
use regex::Regex;

use super::native::{is_short, safe_count, short, string};
use super::profile::Profile;
use crate::Result;
use crate::evidence::{Adapter, Capture, Event, Manifest, NativeRecord, Projection};

const HARNESS: &str = "openhands-agent-server";
const VERSIONS: &[&str] = &["1.44.1", "1.46.0"];

const SERVER_INFO: &str = "server-info";
const CREATED: &str = "conversation-created";
const FINAL: &str = "conversation-final";
const REST: &str = "rest-event";
const WEBSOCKET: &str = "websocket-event";
/// The channels whose records must name the conversation.
const OWNED_CHANNELS: [&str; 5] = [CREATED, FINAL, REST, WEBSOCKET, "websocket-status"];
const OTHER_CHANNELS: [&str; 4] = [SERVER_INFO, "conversation-create-response", "capture-error", "cleanup"];

/// Each kind of native event that is mapped, with its family, its phase and the pointer to its content.
const KINDS: [(&str, EventFamily, EventPhase, Option<&str>); 15] = [
    ("MessageEvent", Message, Instant, Some("/payload/llm_message/content")),
    ("SystemPromptEvent", Message, Instant, Some("/payload/system_prompt")),
    ("ActionEvent", Tool, Before, Some("/payload/action")),
    ("ObservationEvent", Tool, After, Some("/payload/observation")),
    ("AgentErrorEvent", Tool, After, Some("/payload/error")),
    ("UserRejectObservation", Tool, After, Some("/payload/observation")),
    ("CondensationRequest", Context, Before, None),
    ("Condensation", Context, During, Some("/payload")),
    ("CondensationSummaryEvent", Context, After, Some("/payload/summary")),
    ("ConversationErrorEvent", Runtime, Instant, Some("/payload/detail")),
    ("ServerErrorEvent", Runtime, Instant, Some("/payload/detail")),
    ("HookExecutionEvent", Runtime, Instant, Some("/payload")),
    ("ConversationStateUpdateEvent", Runtime, Instant, None),
    ("InterruptEvent", Runtime, Instant, None),
    ("PauseEvent", Runtime, Instant, None),
];

const PROFILE: Profile = Profile {
    families: [
        (Available, ""), // message
        (Unsupported, "The pinned public event boundary does not expose model requests."),
        (Available, ""), // tool
        (Available, ""), // context
        (Unsupported, "Hook blocking is retained natively but is not projected as a permission event."),
        (Unsupported, "Nested delegate actions remain source-specific tool evidence."),
        (Unsupported, "Workspace outcome is packaged outside the Agent Server event normalizer."),
        (Unsupported, "Verifier evidence is packaged outside the Agent Server event normalizer."),
        (Available, ""), // runtime
        (Partial, "Final conversation state is available when the run reaches the final REST read."),
    ],
    evidence: [
        (Partial, "REST page and WebSocket receipt order remain separate source domains."),
        (Partial, "Event timestamps are available; control records may omit native time."),
        (Partial, "Event parent_id and selected action associations are projected when their targets are captured."),
        (Partial, "Supported content stays in native records and is referenced rather than copied."),
    ],
};

pub(super) struct OpenHands;

impl Adapter for OpenHands {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.harness_id() == HARNESS
    }

    fn version(&self, manifest: &Manifest) -> Result<String> {
        Ok(manifest.require_version(VERSIONS)?.to_owned())
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile> {
        let version = capture.manifest().require_version(VERSIONS)?;
        let session = capture.own_session()?;
        let lines = capture.records().iter().map(|record| Line::read(capture, record)).collect::<Result<Vec<_>>>()?;
        check_gates(capture, &lines, version, session)?;

        let listed: Vec<_> = lines.iter().map(|line| out.list(line.record, line.native_type())).collect();
        let chosen: Vec<_> = choose(&lines).into_iter().filter_map(|i| Some((i, Chosen::of(&lines[i])?))).collect();
        let with_event: HashSet<_> = chosen.iter().map(|(_, chosen)| chosen.id).collect();
        let events = chosen.iter().map(|(i, chosen)| (*i, chosen.event(&with_event)));
        let finals = lines.iter().enumerate().filter(|(_, line)| line.channel == FINAL);
        let mut mapped = vec![false; lines.len()];
        for (i, event) in events.chain(finals.map(|(i, line)| (i, final_event(line)))) {
            out.event(listed[i], event.scope(ScopeKind::Session, Some(session)));
            mapped[i] = true;
        }

        let identified = lines.iter().any(|line| line.session.is_some());
        for (i, line) in lines.iter().enumerate().filter(|&(i, _)| !mapped[i]) {
            let reason = match line.channel {
                _ if !identified => "capture ended before the Agent Server assigned a conversation identity",
                WEBSOCKET if line.native_id().is_some() => "reconciled duplicate; final REST event is canonical",
                _ => "native record has no uniform mapping",
            };
            out.unmapped(listed[i], reason);
        }
        let native_types = KINDS.iter().map(|kind| kind.0).chain([FINAL]);
        Ok(PROFILE.build(format!("{HARNESS}-v{version}"), HARNESS, native_types))
    }
}

/// A line of the session whose envelope is sound.
struct Line<'a> {
    record: &'a NativeRecord,
    channel: &'a str,
    payload: Node<'a>,
    session: Option<&'a str>,
    channel_sequence: Option<u64>,
}

impl<'a> Line<'a> {
    fn read(capture: &Capture, record: &'a NativeRecord) -> Result<Self> {
        capture.require_envelope(record, "ebo.openhands-native-record/v1")?;
        let is_channel = |name: &&str| OWNED_CHANNELS.contains(name) || OTHER_CHANNELS.contains(name);
        Ok(Self {
            record,
            channel: capture.member(record, "channel", "a known channel", |it| it.as_str().filter(is_channel))?,
            payload: capture.member(record, "payload", "an object", |it| it.is_object().then_some(it))?,
            session: capture.optional_text(record, "session_id")?,
            channel_sequence: capture.optional_member(record, "channelSequence", "a count", safe_count)?,
        })
    }

    fn native_type(&self) -> &'a str {
        string(self.payload, "/kind").unwrap_or(self.channel)
    }

    fn native_id(&self) -> Option<&'a str> {
        string(self.payload, "/id").filter(|id| !id.is_empty())
    }

    fn scalar(&self, name: &str) -> Option<Node<'a>> {
        short(self.payload.get(name))
    }
}

fn check_gates(capture: &Capture, lines: &[Line], version: &str, session: &str) -> Result<()> {
    let on = |channel| lines.iter().filter(move |line| line.channel == channel).map(|line| line.record);
    let server = capture.only(SERVER_INFO, on(SERVER_INFO))?;
    let same_version = string(server.document(), "/payload/version") == Some(version);
    capture.require_at(
        server,
        same_version,
        format_args!("the server is not version {version}, as the manifest says"),
    )?;

    for line in lines {
        let owned = line.session.map_or(!OWNED_CHANNELS.contains(&line.channel), |id| id == session);
        capture.require_at(line.record, owned, "`session_id` is not the conversation of the manifest")?;
        if matches!(line.channel, CREATED | FINAL) {
            let own = string(line.payload, "/id") == Some(session);
            capture.require_at(line.record, own, "`payload.id` is not the conversation of the manifest")?;
        }
        let poses_as_event = line.channel == FINAL && line.native_type() != FINAL;
        capture.require_at(line.record, !poses_as_event, "the final state of a conversation has a `payload.kind`")?;
    }

    if capture.expects_completion() {
        let last = capture.only(FINAL, on(FINAL))?;
        let finished = string(last.document(), "/payload/execution_status") == Some("finished");
        capture.require_at(
            last,
            finished,
            "the manifest says that the run ended, but the conversation did not finish",
        )?;
    }
    Ok(())
}

/// The line that stands for each native event: its last REST copy, or else the first that the WebSocket sent.
fn choose(lines: &[Line]) -> Vec<usize> {
    let mut chosen = Vec::new();
    let mut slots = HashMap::new();
    for channel in [REST, WEBSOCKET] {
        for (i, line) in lines.iter().enumerate().filter(|(_, line)| line.channel == channel) {
            let Some(id) = line.native_id() else { continue };
            let slot = *slots.entry(id).or_insert(chosen.len());
            match chosen.get_mut(slot) {
                None => chosen.push(i),
                Some(earlier) if channel == REST => *earlier = i,
                Some(_) => {}
            }
        }
    }
    chosen
}

/// A native event that can be mapped.
struct Chosen<'a> {
    line: &'a Line<'a>,
    id: &'a str,
    source: &'a str,
    actor: ActorKind,
    kind: (&'static str, EventFamily, EventPhase, Option<&'static str>),
}

fn event_id(native_id: &str) -> String {
    format!("openhands:native:{native_id}")
}

impl<'a> Chosen<'a> {
    fn of(line: &'a Line<'a>) -> Option<Self> {
        let id = line.native_id().filter(|id| event_id(id).encode_utf16().count() <= 255)?;
        let kind = *KINDS.iter().find(|kind| kind.0 == line.native_type())?;
        let source = string(line.payload, "/source")?;
        let actor = match source {
            "user" => ActorKind::User,
            "agent" => ActorKind::Agent,
            "environment" | "hook" => ActorKind::Harness,
            _ => return None,
        };
        Some(Self { line, id, source, actor, kind })
    }

    /// `with_event` holds the native ids that became events, and so can be linked to.
    fn event(&self, with_event: &HashSet<&str>) -> Event {
        let Self { line, kind: (kind, family, phase, content), .. } = *self;
        let member = |pointer| string(line.payload, pointer);
        let linked = |id: Option<&str>| id.filter(|id| with_event.contains(id)).map(event_id);
        let event = Event::new(event_id(self.id), family, phase, self.actor)
            .actor_id(Some(self.source))
            .time(
                time(member("/timestamp")),
                "Agent Server event omitted an RFC 3339 timestamp with an explicit offset.",
            )
            .parent(linked(member("/parent_id")), "No captured mapped parent event is available.")
            .set("nativeSource", self.source)
            .set("toolName", line.scalar("tool_name"))
            .set("toolCallId", line.scalar("tool_call_id"))
            .set("actionId", line.scalar("action_id"))
            .set("llmResponseId", line.scalar("llm_response_id"));
        let event = match (line.channel_sequence, line.channel) {
            (Some(order), REST) => event.order(order, "agent-server-rest"),
            (Some(order), _) => event.order(order, "agent-server-websocket"),
            (None, _) => event.no_order("Agent Server record has no native sequence."),
        };
        let event = match content.filter(|pointer| line.record.document().at(pointer).is_some()) {
            Some(pointer) => event.content(Some(pointer), Some("application/json"), None),
            None => event.no_content("Pinned Agent Server event has no mapped content field."),
        };
        let relation = match kind {
            "ObservationEvent" => linked(member("/action_id")).map(|id| (RelationKind::CausedBy, id)),
            "HookExecutionEvent" => {
                linked(member("/action_id").or(member("/message_id"))).map(|id| (RelationKind::CorrelatesWith, id))
            }
            _ => None,
        };
        let event = relation.into_iter().fold(event, |event, (kind, id)| event.relation(kind, id));
        match kind {
            "AgentErrorEvent" => event.set("errorScope", "agent-tool"),
            "Condensation" => event.set("forgottenEventIds", line.payload.get("forgotten_event_ids").and_then(few_ids)),
            "ConversationErrorEvent" => event.set("errorScope", "conversation").set("errorCode", line.scalar("code")),
            "ServerErrorEvent" => event.set("errorScope", "server").set("errorCode", line.scalar("code")),
            "HookExecutionEvent" => event
                .set("hookEventType", line.scalar("hook_event_type"))
                .set("exitCode", line.scalar("exit_code"))
                .set("success", line.scalar("success"))
                .set("blocked", line.scalar("blocked")),
            "ConversationStateUpdateEvent" => {
                event.set("stateKey", line.scalar("key")).set("stateValue", line.scalar("value"))
            }
            _ => event,
        }
    }
}

fn final_event(line: &Line) -> Event {
    let workspace = line.payload.at("/workspace/kind").filter(|kind| !kind.is_null());
    let id = format!("openhands:control:{FINAL}:{}", line.record.line().unwrap_or_default());
    Event::new(id, Outcome, After, ActorKind::Harness)
        .actor_id(Some(HARNESS))
        .no_order("Conversation status records have no native sequence.")
        .time(
            time(string(line.payload, "/updated_at")),
            "Final conversation record omitted an RFC 3339 update time with an explicit offset.",
        )
        .parent(None::<String>, "Agent Server does not relate final conversation state to one event.")
        .content(Some("/payload"), Some("application/json"), None)
        .set("executionStatus", line.scalar("execution_status"))
        .set("workspaceKind", short(workspace.or(line.payload.at("/workspace/type"))))
}

/// The list, if an attribute can hold it whole.
fn few_ids(list: Node) -> Option<Vec<AttributeScalar>> {
    let ids = list.items().map(|id| Some(id.as_str().filter(|id| is_short(id))?.to_owned().into()));
    (list.is_array() && list.len() <= 16).then(|| ids.collect())?
}

/// The text, if it is a real time with an offset. The server also writes local times, which name no instant.
fn time(text: Option<&str>) -> Option<&str> {
    const SHAPE: &str =
        r"(?-u)^\d{4}-\d\d-\d\d[Tt ]([01]\d|2[0-3])(:[0-5]\d){2}(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$";
    static TIME: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(SHAPE).ok());
    let text = text.filter(|text| TIME.as_ref().is_some_and(|shape| shape.is_match(text)))?;
    text.get(..10)?.parse::<jiff::civil::Date>().is_ok().then_some(text)
}
