//! What a Codex session must show before any of it counts: a sound envelope on every line, the declared version, and
//! one thread and turn that this run started itself.

use ebo_contracts::json::Node;

use super::HARNESS;
use crate::Error;
use crate::evidence::harness::native::{string, text};
use crate::evidence::{Capture, NativeRecord};

const CLIENT: &str = "ebo-codex-client";

/// A line of the session whose envelope is sound.
pub(super) struct Message<'a> {
    pub(super) record: &'a NativeRecord,
    pub(super) line: u64,
    pub(super) from_server: bool,
    pub(super) kind: &'a str,
    pub(super) method: Option<&'a str>,
    payload: Option<Node<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Owned<'a> {
    pub(super) thread: &'a str,
    pub(super) turn: &'a str,
}

impl<'a> Message<'a> {
    pub(super) fn read(capture: &Capture, record: &'a NativeRecord) -> Result<Self, Error> {
        capture.require_sequence(record)?;
        let envelope = record.document();
        if let Some(member) = faulty_member(envelope) {
            return Err(capture.refuse_at(record, format!("the Codex envelope has no valid `{member}`")));
        }
        let message = Self {
            record,
            line: record.line().unwrap_or_default(),
            from_server: string(envelope, "/source") == Some(HARNESS),
            kind: string(envelope, "/kind").unwrap_or_default(),
            method: string(envelope, "/method"),
            payload: envelope.get("payload").filter(|payload| payload.is_object()),
        };
        let client_may_send = matches!(
            (message.kind, message.method),
            ("request" | "response", _) | ("notification", Some("initialized"))
        );
        if message.from_server || client_may_send {
            Ok(message)
        } else {
            Err(capture.refuse_at(record, "only the server can be the source of this record"))
        }
    }

    /// The value at a pointer into the payload.
    pub(super) fn at(&self, pointer: &str) -> Option<Node<'a>> {
        self.payload?.at(pointer)
    }

    pub(super) fn string(&self, pointer: &str) -> Option<&'a str> {
        self.at(pointer)?.as_str()
    }

    fn is_from_server(&self, kind: &str, method: &str) -> bool {
        self.from_server && self.kind == kind && self.method == Some(method)
    }

    fn rpc_id(&self) -> Option<Node<'a>> {
        self.record.document().get("id").filter(|id| !id.is_null())
    }
}

fn faulty_member(envelope: Node) -> Option<&'static str> {
    let among = |name, values: &[&str]| envelope.get(name).and_then(Node::as_str).is_some_and(|v| values.contains(&v));
    let has = |name| envelope.get(name).is_some();
    let is_text = |name| text(envelope.get(name)).is_some();
    let is_rpc_id = |id: Node| id.is_null() || id.as_str().is_some() || id.as_f64().is_some();
    let common = [
        ("schemaVersion", among("schemaVersion", &["ebo.protocol-observation/v1"])),
        ("observedAt", is_text("observedAt")),
        ("source", among("source", &[HARNESS, CLIENT])),
        ("stream", !has("stream") || among("stream", &["stdout", "stderr"])),
        ("id", envelope.get("id").is_none_or(is_rpc_id)),
    ];
    let optional =
        ["method", "sourceIdentity", "raw", "status", "capability"].map(|name| (name, !has(name) || is_text(name)));
    let by_kind: &[_] = match string(envelope, "/kind") {
        Some("frame") => &[("payload", has("payload"))],
        Some("request" | "response" | "notification") => &[("method", has("method"))],
        Some("completion") => &[("evidence", has("evidence")), ("status", has("status"))],
        Some("capability") => &[
            ("capability", has("capability")),
            ("status", among("status", &["available", "unsupported", "missing", "not-checked"])),
        ],
        Some("error" | "process") => &[("status", has("status"))],
        _ => &[("kind", false)],
    };
    common.iter().chain(&optional).chain(by_kind).find(|(_, sound)| !sound).map(|(member, _)| *member)
}

/// The thread and turn that the run started. `None` if it ended, as its manifest admits, before a turn began.
pub(super) fn owned_turn<'a>(
    capture: &Capture,
    messages: &[Message<'a>],
    version: &str,
) -> Result<Option<Owned<'a>>, Error> {
    check_version(capture, messages, version)?;
    let thread = Start::find(capture, messages, "thread/start", "/thread/id")?;
    let thread = thread.ok_or_else(|| capture.refuse("no `thread/start` response names a thread"))?;
    if Some(thread.id) != capture.manifest().session_id() {
        return Err(capture.refuse_at(thread.response.record, "the started thread is not the manifest's session"));
    }
    let Some(turn) = Start::find(capture, messages, "turn/start", "/turn/id")? else {
        if capture.expects_completion() {
            return Err(capture.refuse("the manifest records a finished run, but no turn was started"));
        }
        return Ok(None);
    };
    if turn.request.line < thread.response.line {
        return Err(capture.refuse_at(turn.request.record, "the turn is requested before its thread has started"));
    }
    if turn.request.string("/threadId") != Some(thread.id) {
        return Err(capture.refuse_at(turn.request.record, "the turn is requested of a foreign thread"));
    }
    if turn.response.at("/turn/threadId").is_some_and(|id| id.as_str() != Some(thread.id)) {
        return Err(capture.refuse_at(turn.response.record, "the turn starts in a foreign thread"));
    }
    let owned = Owned { thread: thread.id, turn: turn.id };
    check_terminal(capture, messages, owned, turn.response.line)?;
    Ok(Some(owned))
}

fn check_version(capture: &Capture, messages: &[Message], version: &str) -> Result<(), Error> {
    let other = format!("Codex is not at the manifest's harness version, {version}");
    let mut greetings = messages.iter().filter(|message| message.is_from_server("response", "initialize")).peekable();
    if greetings.peek().is_none() {
        return Err(capture.refuse("no `initialize` response tells which Codex ran"));
    }
    if let Some(greeting) = greetings.find(|one| one.string("/userAgent").and_then(agent_version) != Some(version)) {
        return Err(capture.refuse_at(greeting.record, format!("by its `userAgent`, {other}")));
    }
    let disagrees = |record: &&NativeRecord| {
        string(record.document(), "/schemaVersion") == Some("ebo.codex-telemetry/v1")
            && string(record.document(), "/runtime/version") != Some(version)
    };
    if let Some(telemetry) = capture.outcome_records().iter().find(disagrees) {
        return Err(capture.refuse_at(telemetry, format!("by the telemetry, {other}")));
    }
    if capture.run_manifest()?.run.runtime.iter().any(|part| part.name == HARNESS && part.version != version) {
        return Err(capture.refuse(format!("by `run.runtime`, {other}")));
    }
    Ok(())
}

/// The version in `name/version …`.
fn agent_version(user_agent: &str) -> Option<&str> {
    let (name, version) = user_agent.split(char::is_whitespace).next()?.split_once('/')?;
    (!name.is_empty()).then_some(version)
}

fn check_terminal(capture: &Capture, messages: &[Message], owned: Owned, started_at: u64) -> Result<(), Error> {
    let mut terminals = messages.iter().filter(|message| {
        message.is_from_server("notification", "turn/completed")
            && message.string("/threadId") == Some(owned.thread)
            && message.string("/turn/id") == Some(owned.turn)
    });
    match (terminals.next(), terminals.next()) {
        (_, Some(second)) => Err(capture.refuse_at(second.record, "the turn completes a second time")),
        (Some(end), _) if end.line < started_at => {
            Err(capture.refuse_at(end.record, "the turn completes before it starts"))
        }
        _ if !capture.expects_completion() => Ok(()),
        (Some(end), _) if end.string("/turn/status") == Some("completed") => Ok(()),
        (Some(end), _) => Err(capture
            .refuse_at(end.record, "the manifest records a finished run, but the turn did not end as `completed`")),
        (None, _) => Err(capture.refuse("the manifest records a finished run, but the turn never completes")),
    }
}

/// The one exchange that started a thread or turn.
struct Start<'m, 'a> {
    id: &'a str,
    request: &'m Message<'a>,
    response: &'m Message<'a>,
}

impl<'m, 'a> Start<'m, 'a> {
    fn find(capture: &Capture, messages: &'m [Message<'a>], method: &str, id_at: &str) -> Result<Option<Self>, Error> {
        let responses = messages.iter().filter(|message| message.is_from_server("response", method));
        let mut accepted = responses.filter_map(|response| Some((response, text(response.at(id_at))?)));
        let Some((response, id)) = accepted.next() else { return Ok(None) };
        if let Some((second, _)) = accepted.next() {
            return Err(capture.refuse_at(second.record, format!("a second `{method}` succeeds, but a run has one")));
        }
        let rpc_id = response.rpc_id();
        let with_id = |kind: &'static str, from_server| {
            let sent = messages.iter().filter(move |one| one.kind == kind && one.from_server == from_server);
            sent.filter(move |one| rpc_id.is_some() && one.rpc_id() == rpc_id).collect::<Vec<_>>()
        };
        match (with_id("request", false).as_slice(), with_id("response", true).len()) {
            (&[request], 1) if request.method == Some(method) && request.line < response.line => {
                Ok(Some(Self { id, request, response }))
            }
            _ => {
                let why = format!("this is not the only answer to exactly one earlier `{method}` request with its id");
                Err(capture.refuse_at(response.record, why))
            }
        }
    }
}
