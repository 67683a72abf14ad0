//! A run at a glance: the tool and status of each event, whichever harness's attributes hold them.

use std::collections::HashMap;

use ebo_contracts::records::ebo::{ActorKind, AttributeValue, EventFamily, ScopeKind, UniformEvent};

use super::Evidence;

/// An event with what a person looks for first.
pub(crate) struct Row<'a> {
    pub(crate) event: &'a UniformEvent,
    pub(crate) tool: Option<&'a str>,
    pub(crate) status: Option<&'a str>,
}

impl Row<'_> {
    /// Whether the record itself says that something failed or was declined.
    pub(crate) fn failed(&self) -> bool {
        matches!(self.status, Some("failed" | "error" | "declined" | "denied"))
    }
}

/// A row for each event, in order. A result gets the tool of its call.
pub(crate) fn rows(evidence: &Evidence) -> impl Iterator<Item = Row<'_>> {
    let events = evidence.events();
    let tools: HashMap<&str, &str> = events.iter().filter_map(|event| operation(event).zip(tool(event))).collect();
    events.iter().map(move |event| Row {
        event,
        tool: tool(event).or_else(|| tools.get(operation(event)?).copied()),
        status: status(event),
    })
}

fn first_text<'a>(event: &'a UniformEvent, names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| match event.attributes.get(*name)? {
        AttributeValue::String(text) => Some(text.as_str()),
        _ => None,
    })
}

fn operation(event: &UniformEvent) -> Option<&str> {
    let scope = event.scope.id.as_deref().filter(|_| event.scope.kind == ScopeKind::Operation);
    first_text(event, &["toolUseId", "toolCallId", "callId"]).or(scope)
}

fn tool(event: &UniformEvent) -> Option<&str> {
    let is_work = matches!(event.family, EventFamily::Tool | EventFamily::Artifact);
    let actor = event.actor.id.as_deref().filter(|_| event.actor.kind == ActorKind::Tool);
    first_text(event, if is_work { &["toolName", "name", "itemType"] } else { &["toolName"] }).or(actor)
}

fn status(event: &UniformEvent) -> Option<&str> {
    let flag = |name: &str, value| event.attributes.get(name) == Some(&AttributeValue::Boolean(value));
    let failed = flag("isError", true)
        || flag("failed", true)
        || event.attributes.contains_key("errorScope")
        || first_text(event, &["hook"]) == Some("PostToolUseFailure");
    if failed {
        return Some("failed");
    }
    first_text(event, &["status", "toolStatus", "commandOutcome", "executionStatus", "state", "decision"])
        .or(flag("isError", false).then_some("ok"))
}
