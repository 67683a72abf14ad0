//! Cursor SDK: the message stream of one local run, beside the rows of the SDK's own store.

mod events;
mod gates;

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::CapabilityProfile;
use ebo_contracts::records::ebo::CapabilityStatus::{Available, Partial, Unsupported};

use super::native::{safe_integer, string, text};
use super::profile::Profile;
use crate::Result;
use crate::evidence::{Adapter, Capture, Manifest, NativeRecord, Projection};

const HARNESS: &str = "cursor-sdk";
const VERSIONS: &[&str] = &["1.0.31"];
const ENVELOPE: &str = "ebo.cursor-native-record/v1";

/// The channels other than `stream`. Each is a native type, and any other counts as `error`.
const CHANNELS: [&str; 10] = [
    "configuration",
    "agent-created",
    "run-created",
    "delta",
    "step",
    "terminal",
    "history",
    "billing",
    "error",
    "cleanup",
];

const STREAM_TYPES: [&str; 10] = [
    "stream:assistant",
    "stream:request",
    "stream:status",
    "stream:system",
    "stream:task",
    "stream:thinking",
    "stream:tool_call",
    "stream:usage",
    "stream:user",
    "stream:unknown",
];

const STORE_TYPES: [&str; 5] = ["store:agent", "store:run", "store:run-event", "store:checkpoint", "store:unknown"];

#[derive(Clone, Copy)]
enum Holds {
    Text,
    Integer,
    Number,
}

type Members = &'static [(&'static str, Holds)];

/// Each type of store record: the members that tell it, and those that it needs besides. The first that fits decides.
const STORE_SHAPES: [(&str, Members, Members); 4] = {
    use Holds::{Integer, Number, Text};
    [
        ("store:checkpoint", &[("dataBase64", Text), ("blobId", Text)], &[("agentId", Text)]),
        (
            "store:run-event",
            &[("eventType", Text), ("seq", Integer)],
            &[("runId", Text), ("offset", Text), ("createdAt", Text)],
        ),
        (
            "store:run",
            &[("runId", Text), ("turnNumber", Integer)],
            &[("agentId", Text), ("status", Text), ("createdAt", Number), ("updatedAt", Number)],
        ),
        (
            "store:agent",
            &[("cwd", Text), ("agentId", Text)],
            &[("status", Text), ("createdAt", Number), ("updatedAt", Number)],
        ),
    ]
};

const PROFILE: Profile = Profile {
    families: [
        (Available, "SDK stream user and assistant messages are authoritative for message projection."),
        (Unsupported, "The SDK does not expose source-native inference request boundaries."),
        (
            Available,
            "SDK stream tool_call records are authoritative; detailed callbacks and store history \
             remain overlap evidence.",
        ),
        (
            Partial,
            "Detailed summary and nested-task callback records remain native and are not semantically reconstructed.",
        ),
        (Unsupported, "The public SDK does not expose individual local approval decisions."),
        (Partial, "Task tool records are retained as tool operations without inventing subagent lifecycle boundaries."),
        (
            Unsupported,
            "Tool names express intent, not verified mutations; retained workspace outcome remains authoritative.",
        ),
        (Unsupported, "No validation is inferred from shell command text."),
        (
            Available,
            "Per-turn stream usage is projected as increments; cumulative run and billing readbacks remain separate.",
        ),
        (Available, "run.wait() is authoritative; stream EOF is never treated as completion."),
    ],
    evidence: [
        (Partial, "Serialized callback/stream receipt order is retained and labeled as adapter receipt order."),
        (Partial, "Adapter receipt timestamps are retained separately; absent source timestamps remain unknown."),
        (Partial, "Stable agent, run, and tool-call identities are retained where exposed."),
        (Partial, "Content stays in restricted native records and normalized events carry references only."),
    ],
};

pub(super) struct Cursor;

impl Adapter for Cursor {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.harness_id() == HARNESS
    }

    fn version(&self, manifest: &Manifest) -> Result<String> {
        manifest.require_version(VERSIONS)?;
        Ok("0.1.0".to_owned())
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile> {
        let lines = capture.records().iter().map(|record| Line::read(capture, record)).collect::<Result<Vec<_>>>()?;
        gates::check(capture, &lines)?;
        for line in &lines {
            let record = out.list(line.record, line.native_type);
            match events::of(line, capture.manifest()) {
                Some(event) => out.event(record, event),
                None => out.unmapped(record, why_unmapped(line)),
            }
        }
        Ok(PROFILE.build("ebo-cursor-sdk-v1", HARNESS, CHANNELS.into_iter().chain(STREAM_TYPES).chain(STORE_TYPES)))
    }
}

fn why_unmapped(line: &Line) -> &'static str {
    match line.native_type {
        "delta" | "step" => {
            "Detailed callback evidence overlaps the authoritative stream projection and remains native."
        }
        native_type if native_type == "history" || line.is_stored() => {
            "Durable native history remains authoritative evidence and is not counted as a second \
             operation/message source."
        }
        "billing" => "Eventually consistent billing readback remains separate from per-turn token observations.",
        "stream:thinking" => {
            "Hidden reasoning remains restricted native evidence and is never projected as semantic content."
        }
        _ => "Cursor native record is retained explicitly without a supported semantic mapping.",
    }
}

/// A sound envelope or store record.
struct Line<'a> {
    record: &'a NativeRecord,
    native_type: &'static str,
}

impl<'a> Line<'a> {
    fn read(capture: &Capture, record: &'a NativeRecord) -> Result<Self> {
        let is_envelope = string(record.document(), "/schemaVersion") == Some(ENVELOPE);
        let native_type = if is_envelope { envelope_type(capture, record)? } else { store_type(capture, record)? };
        Ok(Self { record, native_type })
    }

    fn is_stored(&self) -> bool {
        self.native_type.starts_with("store:")
    }

    fn at(&self, pointer: &str) -> Option<Node<'a>> {
        self.record.document().at(pointer)
    }

    fn text(&self, pointer: &str) -> Option<&'a str> {
        text(self.at(pointer))
    }
}

fn envelope_type(capture: &Capture, record: &NativeRecord) -> Result<&'static str> {
    capture.require_sequence(record)?;
    capture.member(record, "receivedAt", "a string", Node::as_str)?;
    let payload = capture.member(record, "payload", "an object", |it| it.is_object().then_some(it))?;
    Ok(match capture.member(record, "channel", "a string", Node::as_str)? {
        "stream" => {
            let type_ = string(payload, "/message/type");
            STREAM_TYPES.into_iter().find(|name| name.strip_prefix("stream:") == type_).unwrap_or("stream:unknown")
        }
        channel => CHANNELS.into_iter().find(|name| *name == channel).unwrap_or("error"),
    })
}

fn store_type(capture: &Capture, record: &NativeRecord) -> Result<&'static str> {
    let has = |&(name, holds): &(&str, Holds)| {
        record.document().get(name).is_some_and(|value| match holds {
            Holds::Text => value.as_str().is_some(),
            Holds::Integer => safe_integer(value).is_some(),
            Holds::Number => value.as_f64().is_some(),
        })
    };
    let Some((native_type, _, required)) = STORE_SHAPES.iter().find(|(_, marks, _)| marks.iter().all(has)) else {
        return Err(
            capture.refuse_at(record, format_args!("this is neither an {ENVELOPE} nor a row of Cursor's store"))
        );
    };
    match required.iter().find(|member| !has(member)) {
        Some((name, _)) => {
            Err(capture.refuse_at(record, format_args!("this {native_type} record has no valid `{name}`")))
        }
        None => Ok(native_type),
    }
}

/// The id of a model, which is given as a string or as an object with parameters.
fn model_id(model: Node<'_>) -> Option<&str> {
    text(Some(model.get("id").unwrap_or(model)))
}
