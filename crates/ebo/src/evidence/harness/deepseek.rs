//! DeepSeek Harness: the JSON-RPC traffic between a client and the runtime, for a session and its subagents.

use std::collections::{HashMap, HashSet};

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::ActorKind::{Agent, Harness, Model, User};
use ebo_contracts::records::ebo::CapabilityStatus::{Available, Partial, Unsupported};
use ebo_contracts::records::ebo::EventFamily::{
    Artifact, Context, Delegation, Message, ModelRequest, Outcome, Runtime, Tool, Validation,
};
use ebo_contracts::records::ebo::{ActorKind, CapabilityProfile, EventFamily, EventPhase, RelationKind, ScopeKind};

use super::native::{millis_to_time, safe_count, short, string, text};
use super::profile::Profile;
use crate::Result;
use crate::evidence::{Adapter, Capture, Event, Manifest, NativeRecord, Projection};

const HARNESS: &str = "deepseek-harness";
const VERSIONS: &[&str] = &["0.1.1-rc.2"];

const REQUEST: &str = "request";
const RESPONSE: &str = "response";
const NOTIFICATION: &str = "notification";
/// The kinds of record that are no JSON-RPC message, and so need no method.
const LOCAL_KINDS: [&str; 4] = ["composition", "capability", "diagnostic", "error"];

const INITIALIZE: &str = "initialize";
const PROMPT: &str = "session/prompt";
const EVENT: &str = "session.event";
const STATUS: &str = "session.status";
const SUBAGENT_STARTED: &str = "subagent.started";
const SUBAGENT_FINISHED: &str = "subagent.finished";
const CLOSE: &str = "client.close";
const METHODS: [&str; 7] = [INITIALIZE, PROMPT, EVENT, STATUS, SUBAGENT_STARTED, SUBAGENT_FINISHED, CLOSE];

const INBOX_SPLICED: &str = "agent/inbox/spliced";

/// A family, an actor, and whether the payload is content.
type Row = (EventFamily, ActorKind, bool);

/// The types of session event that are mapped. The first that fits decides; one that ends in `/` is a prefix.
const SESSION_EVENTS: [(&str, Row); 13] = [
    ("user/", (Message, User, true)),
    ("assistant/", (Message, Model, true)),
    ("tool/", (Tool, ActorKind::Tool, true)),
    ("request/", (ModelRequest, Model, true)),
    ("compaction/", (Context, Harness, true)),
    ("session/end-seed", (Context, Harness, false)),
    ("validation/", (Validation, Harness, true)),
    ("artifact/", (Artifact, Harness, false)),
    ("turn/end", (Outcome, Harness, false)),
    ("turn/", (Runtime, Harness, false)),
    ("step/", (Runtime, Harness, false)),
    ("hook/", (Runtime, Harness, false)),
    (INBOX_SPLICED, (Runtime, Harness, false)),
];

const PROFILE: Profile = Profile {
    families: [
        (Available, ""),   // message
        (Available, ""),   // model request
        (Available, ""),   // tool
        (Available, ""),   // context
        (Unsupported, ""), // permission
        (Available, ""),   // delegation
        (Partial, ""),     // artifact
        (Partial, ""),     // validation
        (Available, ""),   // runtime
        (Available, ""),   // outcome
    ],
    evidence: [
        (Partial, ""), // native order
        (Partial, ""), // native time
        (Partial, ""), // parentage
        (Partial, ""), // content
    ],
};

pub(super) struct DeepSeek;

impl Adapter for DeepSeek {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.harness_id() == HARNESS
    }

    fn version(&self, manifest: &Manifest) -> Result<String> {
        Ok(manifest.require_version(VERSIONS)?.to_owned())
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile> {
        let root = capture.own_session()?;
        let lines = capture.records().iter().map(|record| Line::read(capture, record)).collect::<Result<Vec<_>>>()?;
        check_ownership(capture, &lines, root)?;
        check_start(capture, &lines, root)?;
        if let Some(lack) = lack_of_completion(&lines, root) {
            capture.require(
                !capture.expects_completion(),
                format_args!("the manifest says that the run ended, but {lack}"),
            )?;
            out.lower(lack);
        }

        // A cause may come after its effect. Of two events with one `seq`, the later is meant.
        let mapped = lines.iter().filter(|line| line.row().is_some());
        let causes = mapped.filter_map(|line| Some(((line.session?, line.in_event("/seq")?.as_i64()?), line.sequence)));
        let mapper = Mapper { attempt: capture.manifest().attempt_id(), causes: causes.collect() };
        for line in &lines {
            let native_type = line.method.unwrap_or(line.kind);
            let record = out.list(line.record, native_type);
            match line.row() {
                Some(row) => out.event(record, mapper.event(line, row)),
                None => out.unmapped(record, format!("native record {native_type} has no uniform mapping")),
            }
        }
        Ok(PROFILE.build("deepseek-harness-sdk", HARNESS, LOCAL_KINDS.into_iter().chain(METHODS)))
    }
}

/// A line of the session whose envelope is sound.
struct Line<'a> {
    record: &'a NativeRecord,
    sequence: u64,
    kind: &'a str,
    method: Option<&'a str>,
    session: Option<&'a str>,
    /// The session event that the line carries, if it is one.
    event: Option<Node<'a>>,
}

impl<'a> Line<'a> {
    fn read(capture: &Capture, record: &'a NativeRecord) -> Result<Self> {
        capture.require_envelope(record, "ebo.deepseek-native-observation/v1")?;
        capture.text(record, "observedAt")?;
        capture.optional_text(record, "sourceIdentity")?;
        capture.optional_member(record, "stream", "stderr", |it| it.as_str().filter(|it| *it == "stderr"))?;
        let is_kind = |kind: &&str| [REQUEST, RESPONSE, NOTIFICATION].contains(kind) || LOCAL_KINDS.contains(kind);
        let kind = capture.member(record, "kind", "a known kind", |it| it.as_str().filter(is_kind))?;
        let method = match LOCAL_KINDS.contains(&kind) {
            true => capture.optional_text(record, "method")?,
            false => Some(capture.text(record, "method")?),
        };
        let event = record.document().at("/payload/event").filter(|event| event.is_object() && method == Some(EVENT));
        let session = capture.optional_text(record, "sessionId")?;
        Ok(Self { record, sequence: record.line().unwrap_or_default(), kind, method, session, event })
    }

    fn is(&self, kind: &str, method: &str) -> bool {
        self.kind == kind && self.method == Some(method)
    }

    fn in_payload(&self, pointer: &str) -> Option<&'a str> {
        string(self.record.document().get("payload")?, pointer)
    }

    fn in_event(&self, pointer: &str) -> Option<Node<'a>> {
        self.event?.at(pointer)
    }

    fn event_type(&self) -> Option<&'a str> {
        self.in_event("/type")?.as_str()
    }

    fn row(&self) -> Option<Row> {
        let by_name = match self.method {
            Some(INITIALIZE | PROMPT | STATUS | CLOSE) => Some((Runtime, Harness, self.is(REQUEST, PROMPT))),
            Some(SUBAGENT_STARTED | SUBAGENT_FINISHED) => Some((Delegation, Agent, false)),
            _ => self.event_type().and_then(|type_| {
                let fits = |name: &str| type_ == name || name.ends_with('/') && type_.starts_with(name);
                SESSION_EVENTS.iter().find(|(name, _)| fits(name)).map(|(_, row)| *row)
            }),
        };
        let family = match self.kind {
            "composition" | "capability" | "diagnostic" => Runtime,
            "error" => Outcome,
            _ => return by_name,
        };
        Some(by_name.map_or((family, Harness, false), |(_, actor, content)| (family, actor, content)))
    }

    fn phase(&self) -> EventPhase {
        let name = self.event_type().or(self.method).unwrap_or_default();
        if self.kind == REQUEST || name.ends_with("/start") {
            EventPhase::Before
        } else if self.kind == RESPONSE || name.ends_with("/end") || name.ends_with("/result") {
            EventPhase::After
        } else if name == STATUS {
            EventPhase::During
        } else {
            EventPhase::Instant
        }
    }
}

/// The root session and all that descend from it, wherever in the file their subagents are announced.
fn owned_sessions<'a>(lines: &[Line<'a>], root: &'a str) -> HashSet<&'a str> {
    let mut children = HashMap::<_, Vec<_>>::new();
    for line in
        lines.iter().filter(|it| it.is(NOTIFICATION, SUBAGENT_STARTED) || it.is(NOTIFICATION, SUBAGENT_FINISHED))
    {
        if let Some(parent) = line.in_payload("/parentSessionId") {
            children.entry(parent).or_default().extend(line.in_payload("/childSessionId"));
        }
    }
    let (mut owned, mut pending) = (HashSet::new(), vec![root]);
    while let Some(session) = pending.pop() {
        owned.insert(session);
        pending.extend(children.remove(session).into_iter().flatten());
    }
    owned
}

fn check_ownership(capture: &Capture, lines: &[Line], root: &str) -> Result<()> {
    let owned = owned_sessions(lines, root);
    for line in lines {
        let stated = line.in_payload("/sessionId");
        let named = [line.session, stated, line.in_payload("/parentSessionId"), line.in_payload("/childSessionId")];
        let is_owned = named.iter().flatten().all(|session| owned.contains(session));
        capture.require_at(line.record, is_owned, "it names a session that does not descend from the manifest's")?;
        let agrees = stated.is_none() || stated == line.session;
        capture.require_at(line.record, agrees, "`sessionId` and `payload.sessionId` differ")?;
    }
    Ok(())
}

/// Requires what every capture has, even one that was cut short: a runtime that started and took the prompt.
fn check_start(capture: &Capture, lines: &[Line], root: &str) -> Result<()> {
    let version = capture.manifest().require_version(VERSIONS)?;
    for line in lines.iter().filter(|line| line.kind == "composition") {
        let same = line.in_payload("/runtime/clientVersion") == Some(version);
        capture.require_at(
            line.record,
            same,
            format_args!("the client is not version {version}, as the manifest says"),
        )?;
    }

    let prompt = lines.iter().rfind(|line| line.is(RESPONSE, PROMPT) && line.session == Some(root));
    let prompt = prompt.ok_or_else(|| capture.refuse("the root session has no session/prompt response"))?;
    let has_id = text(prompt.record.document().at("/payload/messageId")).is_some();
    capture.require_at(prompt.record, has_id, "the last session/prompt response has no `messageId`")?;

    let require = |what: &str, is: fn(&Line) -> bool| {
        capture.require(lines.iter().any(is), format_args!("the session has no {what}"))
    };
    require("composition record", |line| line.kind == "composition")?;
    require("capability record", |line| line.kind == "capability")?;
    require("initialize response", |line| line.is(RESPONSE, INITIALIZE))?;
    require("session.event notification", |line| line.is(NOTIFICATION, EVENT) && line.session.is_some())
}

/// What the capture lacks of a whole run: the prompt received, then the session idle, then the runtime reaped.
fn lack_of_completion(lines: &[Line], root: &str) -> Option<&'static str> {
    let of_root = |line: &Line, method| line.is(NOTIFICATION, method) && line.in_payload("/sessionId") == Some(root);
    let mut prompt = None;
    let receipt = lines.iter().position(|line| {
        if line.is(RESPONSE, PROMPT) && line.session == Some(root) {
            prompt = line.in_payload("/messageId");
        }
        let mut inserted = line.in_event("/data/inserted").into_iter().flat_map(Node::items);
        of_root(line, EVENT)
            && line.event_type() == Some(INBOX_SPLICED)
            && prompt.is_some()
            && inserted.any(|message| string(message, "/id") == prompt)
    });
    let idle = lines.iter().rposition(|line| of_root(line, STATUS) && line.in_payload("/status") == Some("idle"));
    let reap = lines.iter().position(|it| it.is(RESPONSE, CLOSE) && it.in_payload("/status") == Some("runtime-reaped"));
    if receipt.is_none() {
        Some("the session never received the prompt")
    } else if idle <= receipt {
        Some("the session did not become idle after it received the prompt")
    } else if reap <= idle {
        Some("the runtime was not reaped after the session became idle")
    } else {
        None
    }
}

struct Mapper<'a> {
    attempt: &'a str,
    /// The line of each mapped event, by its session and `seq`.
    causes: HashMap<(&'a str, i64), u64>,
}

impl Mapper<'_> {
    fn event_id(&self, sequence: u64) -> String {
        format!("{}-deepseek-{sequence}", self.attempt)
    }

    fn event(&self, line: &Line, (family, actor, has_content): Row) -> Event {
        let scalar = |pointer| short(line.in_event(pointer)).filter(|value| !value.is_null());
        let surface_op = line.in_event("/surfaceOp");
        let event = Event::new(self.event_id(line.sequence), family, line.phase(), actor)
            .parent(None::<String>, "native record does not declare a uniform parent event")
            .set("recordKind", line.kind)
            .set("method", line.method)
            .set("eventType", scalar("/type"))
            .set("eventSeq", scalar("/seq"))
            .set("surface", line.event.map(|_| if surface_op.is_some() { "surface" } else { "log-only" }))
            .set("surfaceOp", scalar("/surfaceOp").filter(|op| op.as_str().is_some()).or(scalar("/surfaceOp/op")))
            .set("turn", scalar("/data/turn"))
            .set("step", scalar("/data/step"))
            .set("callId", scalar("/data/callId"))
            .set("name", scalar("/data/name"))
            .set("status", scalar("/data/status"))
            .set("reason", scalar("/data/reason"));
        let event = match line.session {
            Some(session) => event.scope(ScopeKind::Session, Some(session)),
            None => event.scope(ScopeKind::Attempt, Some(self.attempt)),
        };
        let event = match line.session.zip(line.in_event("/seq").and_then(safe_count)) {
            Some((session, seq)) => event.order(seq, format!("deepseek-session:{session}")),
            None => event.order(line.sequence, "deepseek-sdk-observations"),
        };
        let event = match line.in_event("/time").and_then(Node::as_f64) {
            Some(millis) => {
                event.time(millis_to_time(millis), "native event time is outside the supported timestamp range")
            }
            None => event.time(None::<String>, "native record carries no valid event time"),
        };
        let event = match has_content {
            true => event.content(Some("/payload"), None, None),
            false => event.no_content("native record carries no mapped content"),
        };
        let seqs = line.in_event("/sourceEventSeqs").into_iter().flat_map(Node::items);
        let causes = seqs.filter_map(|seq| self.causes.get(&(line.session?, seq.as_i64()?)));
        causes.fold(event, |event, &cause| event.relation(RelationKind::CausedBy, self.event_id(cause)))
    }
}
