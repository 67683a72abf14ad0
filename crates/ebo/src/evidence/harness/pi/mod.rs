//! Pi SDK: Pi's own history of a session, beside what its event stream, an observer and the adapter reported.

mod events;
mod gates;

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::CapabilityProfile;
use ebo_contracts::records::ebo::CapabilityStatus::{Available, Partial, Unsupported};

use super::native::{string, text};
use super::profile::Profile;
use crate::Result;
use crate::evidence::{Adapter, Capture, Manifest, NativeRecord, Projection};

const HARNESS: &str = "pi-sdk";
const VERSIONS: &[&str] = &["0.85.1"];
const ADAPTER_VERSION: &str = "1.0.0";
const ENVELOPE: &str = "ebo.pi-native-record/v1";

const HISTORY: &str = "history";
const STREAM: &str = "stream";
const OBSERVER: &str = "observer";
const ADAPTER: &str = "adapter";
/// The name of the first line of the history, which is also its whole native type.
const HEADER: &str = "session";

/// The names that the profile lists on each channel.
const NATIVE_TYPES: [(&str, &[&str]); 4] = [
    (HISTORY, &[HEADER, "message", "model_change", "thinking_level_change", "compaction", "branch_summary"]),
    (
        STREAM,
        &[
            "agent_start",
            "agent_end",
            "agent_settled",
            "turn_start",
            "turn_end",
            "message_start",
            "message_update",
            "message_end",
            "tool_execution_start",
            "tool_execution_update",
            "tool_execution_end",
            "compaction_start",
            "compaction_end",
            "auto_retry_start",
            "auto_retry_end",
        ],
    ),
    (
        OBSERVER,
        &[
            "session_start",
            "session_shutdown",
            "context",
            "before_provider_request",
            "before_provider_headers",
            "after_provider_response",
            "before_agent_start",
            "tool_call",
            "tool_result",
            "session_before_compact",
            "session_compact",
            "session_compact_failed",
        ],
    ),
    (ADAPTER, &["session_created", "capture_error", "cleanup"]),
];

const PROFILE: Profile = Profile {
    families: [
        (Available, ""), // message
        (Partial, "Available when the caller enables the passive observer."),
        (Available, ""), // tool
        (Available, ""), // context
        (Unsupported, "Pi's selected public SDK events do not expose a distinct permission decision record."),
        (Unsupported, "Child-session/delegation histories are outside this one-session runner."),
        (Partial, "Workspace outcome is authoritative; only tool events explicitly identify mutations."),
        (Partial, "Validation is identified only when the native tool name or command is explicit."),
        (Available, ""), // runtime
        (Available, ""), // outcome
    ],
    evidence: [
        (Partial, "Pi history and subscription/observer records retain separate source-local order domains."),
        (
            Partial,
            "History timestamps are native; adapter receipt timestamps are labeled and not promoted to native time.",
        ),
        (Partial, "Pi session entry IDs and parent IDs remain authoritative in native history."),
        (Partial, "Native content remains restricted and is referenced rather than copied into uniform events."),
    ],
};

pub(super) struct Pi;

impl Adapter for Pi {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.harness_id() == HARNESS
    }

    fn version(&self, manifest: &Manifest) -> Result<String> {
        manifest.require_version(VERSIONS)?;
        Ok(ADAPTER_VERSION.to_owned())
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile> {
        gates::check_runtime(capture)?;
        let session = capture.own_session()?;
        let lines = capture.records().iter().map(|record| Line::read(capture, record)).collect::<Result<Vec<_>>>()?;
        gates::check_session(capture, &lines, session)?;
        if capture.expects_completion() {
            gates::check_completion(capture, &lines)?;
        }

        for line in &lines {
            let record = out.list(line.record, native_type(line.channel, line.name));
            match events::of(line, session) {
                Some(event) => {
                    out.event(record, event);
                    events::usage(line, session).into_iter().for_each(|usage| out.event(record, usage));
                }
                None => out.unmapped(record, why_unmapped(line)),
            }
        }
        let types =
            NATIVE_TYPES.iter().flat_map(|(channel, names)| names.iter().map(|name| native_type(channel, name)));
        Ok(PROFILE.build("pi-sdk/v1", HARNESS, types))
    }
}

fn native_type(channel: &str, name: &str) -> String {
    if (channel, name) == (HISTORY, HEADER) { HEADER.to_owned() } else { format!("{channel}:{name}") }
}

fn why_unmapped(line: &Line) -> String {
    match (line.channel, line.name) {
        (STREAM, "message_update") => {
            "Transient message delta retained natively; final history/message records own counted semantics".to_owned()
        }
        (STREAM, "entry_appended") => {
            "Persistence notification overlaps authoritative native session history".to_owned()
        }
        (OBSERVER, "tool_call" | "tool_result") => {
            "Passive observer duplicate; subscription tool lifecycle owns normalized operation semantics".to_owned()
        }
        (channel, name) => format!("Pi native type {channel}:{name} is retained but has no uniform projection"),
    }
}

/// A line of one of the three shapes: the history's header, an entry of the history, or an envelope.
struct Line<'a> {
    record: &'a NativeRecord,
    number: u64,
    channel: &'a str,
    name: &'a str,
    /// The payload of an envelope, if it is an object; otherwise the whole line.
    body: Node<'a>,
}

impl<'a> Line<'a> {
    fn read(capture: &Capture, record: &'a NativeRecord) -> Result<Self> {
        let whole = record.document();
        let number = record.line().ok_or_else(|| capture.refuse_at(record, "a Pi session must be JSON Lines"))?;
        if string(whole, "/schemaVersion") == Some(ENVELOPE) {
            capture.require_sequence(record)?;
            capture.text(record, "receivedAt")?;
            let is_channel = |name: &&str| [STREAM, OBSERVER, ADAPTER].contains(name);
            let channel = capture.member(record, "channel", "a known channel", |it| it.as_str().filter(is_channel))?;
            let payload = capture.member(record, "payload", "present", Some)?;
            let body = if payload.is_object() { payload } else { whole };
            return Ok(Self { record, number, channel, name: capture.text(record, "nativeType")?, body });
        }

        let name = capture.text(record, "type")?;
        capture.text(record, "id")?;
        let in_place = (name == HEADER) == (number == 1);
        capture.require_at(record, in_place, "a history has its header on line 1, and nowhere else")?;
        if name == HEADER {
            capture.member(record, "version", "3", |it| it.as_u64().filter(|it| *it == 3))?;
            capture.text(record, "cwd")?;
        } else {
            capture.text(record, "timestamp")?;
            let is_parent = |it: &Node| it.is_null() || text(Some(*it)).is_some();
            capture.member(record, "parentId", "null or an id", |it| Some(it).filter(is_parent))?;
        }
        Ok(Self { record, number, channel: HISTORY, name, body: whole })
    }

    fn is(&self, channel: &str, name: &str) -> bool {
        (self.channel, self.name) == (channel, name)
    }

    fn text(&self, pointer: &str) -> Option<&'a str> {
        text(self.body.at(pointer))
    }

    /// The role of the message that the line holds.
    fn role(&self) -> Option<&'a str> {
        self.text("/message/role")
    }
}
