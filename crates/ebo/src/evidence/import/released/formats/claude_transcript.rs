//! Claude Code's transcript: `~/.claude/projects/<folder>/<session id>.jsonl`, and the files of its subagents.

use std::collections::HashMap;
use std::io;

use ebo_contracts::json::Node;
use ebo_contracts::records::ebo::{ActorKind, CapabilityStatus, EventFamily, LogFormat};
use jiff::Timestamp;

use super::claude::{Conversation, USAGE};
use super::{AVAILABLE, Coverage, Format, NO_PERMISSION, NO_VALIDATION, TOOL_EDITS, keep};
use crate::evidence::import::released::draft::Draft;
use crate::evidence::import::released::fields::{is_injected, timestamp};
use crate::evidence::import::released::mapping::{Mapping, Unmapped};
use crate::logs::fields::Fields;
use crate::logs::source::Source;

#[derive(Default)]
pub(super) struct Transcript {
    conversation: Conversation,
    /// Version 1 gives its subagents no id, so each is named by its first record. This finds that for any other.
    sidechain_roots: HashMap<String, String>,
    /// The subagent whose file the main log is, if it was imported without its parent.
    main_agent: Option<Option<String>>,
    cost: Cost,
}

/// The running total, subagents included, that newer versions write whenever the program ends.
#[derive(Default)]
struct Cost {
    /// In milliseconds of Unix time, as the start of a count is.
    first_response: Option<f64>,
    /// When the count began, and what it had reached.
    latest: Option<(Option<f64>, f64)>,
    /// The event of the latest total, unless a response has followed it.
    total: Option<Draft>,
    /// Whether some total covers only a part of the session.
    incomplete: bool,
}

impl Cost {
    fn note_response(&mut self, record: Node) {
        let time = || Some(timestamp(record)?.parse::<Timestamp>().ok()?.as_millisecond() as f64);
        self.first_response = self.first_response.or_else(time);
        self.total = None;
    }

    fn note(&mut self, record: Node, out: &Mapping) {
        let Some(cost) = record.number("totalCostUSD").filter(|_| out.file == 0) else { return };
        let start = record.number("startTime");
        let restarted =
            self.latest.replace((start, cost)).is_some_and(|earlier| earlier.0 != start || earlier.1 > cost);
        let started_late = start.zip(self.first_response).is_some_and(|(start, response)| start > response);
        self.incomplete |= restarted || started_late || record.is("hasUnknownModelCost");
        self.total = Some(out.runtime().set("totalCostUsd", cost).text("resourceSemantics", "cumulative-final"));
    }
}

impl Format for Transcript {
    fn read(&mut self, source: Source, out: &mut Mapping) -> io::Result<()> {
        out.lines(source, keep(LogFormat::ClaudeTranscript), |record, out| self.record(record, out))?;
        for (call, agent) in std::mem::take(&mut self.conversation.delegations) {
            // Its own file shows all that it did, in the background too, or else is reported as missing.
            if agent.is_some() {
                self.conversation.background.remove(&call);
            }
        }
        self.conversation.end_file(out);
        if let Cost { total: Some(total), incomplete: false, .. } = std::mem::take(&mut self.cost) {
            out.add(total);
        }
        Ok(())
    }

    fn coverage(&self, family: EventFamily) -> Coverage {
        match family {
            EventFamily::Permission => NO_PERMISSION,
            EventFamily::Artifact => TOOL_EDITS,
            EventFamily::Validation => NO_VALIDATION,
            EventFamily::Outcome => {
                (CapabilityStatus::Unsupported, "A transcript records neither the outcome of a run nor its duration.")
            }
            _ => AVAILABLE,
        }
    }
}

impl Transcript {
    fn record(&mut self, record: Node, out: &mut Mapping) -> Unmapped {
        let kind = record.text("type");
        let subtype = record.text("subtype").filter(|_| kind == Some("system"));
        out.native_type(&[kind, subtype]);
        let agent = self.agent_of(record);
        out.acting(agent.as_deref());
        match (kind.unwrap_or_default(), subtype.unwrap_or_default()) {
            ("assistant", _) => {
                self.cost.note_response(record);
                let usage = |request: Draft| {
                    let request = request.usage(record.at("/message/usage"), USAGE);
                    request.maybe("totalCostUsd", record.number("costUSD")).counted()
                };
                return self.conversation.assistant(record, usage, out);
            }
            ("user", _) => return self.conversation.user(record, record.get("toolUseResult"), out),
            ("system", "compact_boundary") => {
                return self.conversation.compaction(record, record.get("compactMetadata"), out);
            }
            // Only some turns get this record, so it adds up to no total.
            ("system", "turn_duration") => _ = out.add(out.runtime().maybe("durationMs", record.number("durationMs"))),
            ("system", "api_error") => _ = out.add(out.runtime().set("apiError", true)),
            ("cost-state", _) => self.cost.note(record, out),
            ("attachment", _) => queued_prompt(record, out),
            ("system" | "progress" | "summary" | "file-history-snapshot" | "queue-operation" | "last-prompt", _) => {}
            ("custom-title" | "ai-title" | "agent-name" | "permission-mode" | "mode" | "pr-link" | "tag", _) => {}
            _ => return Unmapped::Unknown,
        }
        Unmapped::Bookkeeping
    }

    fn agent_of(&mut self, record: Node) -> Option<String> {
        let uuid = record.name("uuid")?;
        let named = record.name("agentId").filter(|_| record.is("isSidechain"));
        let main_agent = self.main_agent.get_or_insert_with(|| named.clone());
        if !record.is("isSidechain") || named.is_some() && named == *main_agent {
            return None;
        }
        let agent = named.unwrap_or_else(|| {
            let above = record.text("parentUuid").or(record.text("logicalParentUuid"));
            let root = above.and_then(|above| self.sidechain_roots.get(above)).unwrap_or(&uuid).clone();
            self.sidechain_roots.insert(uuid, root.clone());
            root
        });
        Some(agent)
    }
}

/// What the user types while the agent works reaches it as an attachment.
fn queued_prompt(record: Node, out: &mut Mapping) {
    let attachment = record.get("attachment");
    if attachment.text("type") == Some("queued_command") {
        let actor =
            if attachment.text("prompt").is_some_and(is_injected) { ActorKind::Harness } else { ActorKind::User };
        out.add(out.message(actor).content_at("message", record, "/attachment/prompt"));
    }
}
