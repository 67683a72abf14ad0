//! What an event's content references point at, as values and as a line for people.

use ebo_contracts::json::{Document, Node};
use ebo_contracts::records::ebo::{ContentReference, UniformEvent};
use serde_json::Value;

use super::Evidence;
use crate::Error;

/// Members that hold the substance of a call, result or message, the most telling first.
const TELLING: &[&str] = &[
    "command",
    "cmd",
    "file_path",
    "path",
    "pattern",
    "query",
    "url",
    "input",
    "arguments",
    "action",
    "changes",
    "text",
    "content",
    "message",
    "output",
    "stdout",
    "stderr",
    "result",
    "error",
    "payload",
    "item",
    "args",
];

/// Members that are bookkeeping, hidden reasoning or binary data.
const UNTOLD: &[&str] = &["type", "kind", "role", "status", "schemaVersion", "thinking", "signature", "data"];

/// One part of an event's content.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Content {
    /// What the part is to the event, such as `tool-input`.
    pub role: Option<String>,
    /// The value in the native record.
    pub value: Value,
}

impl Evidence {
    /// What an event's content references point at. A whole workspace file is no JSON value, and is left out.
    pub fn content(&self, event: &UniformEvent) -> Result<Vec<Content>, Error> {
        let mut parts = Vec::new();
        self.visit_content(event, |part, node| {
            parts.push(Content { role: part.role.clone(), value: node.to_value() })
        })?;
        Ok(parts)
    }

    /// The words of an event's content on one line, cut to `limit` characters. It is log text: escape it to show it.
    pub fn excerpt(&self, event: &UniformEvent, limit: usize) -> Result<String, Error> {
        let mut words = Words { text: Vec::new(), limit, in_string: false };
        self.visit_content(event, |_, node| words.add(node))?;
        if words.is_full() {
            words.text.truncate(limit.saturating_sub(1));
            words.text.extend((limit > 0).then_some('…'));
        }
        Ok(words.text.into_iter().collect())
    }

    /// Whether any string in an event's content has `text` in it, in any case.
    pub(crate) fn mentions(&self, event: &UniformEvent, text: &str) -> Result<bool, Error> {
        fn holds(node: Node, text: &str) -> bool {
            node.as_str().is_some_and(|string| string.to_lowercase().contains(text))
                || node.items().chain(node.members().map(|(_, value)| value)).any(|child| holds(child, text))
        }
        let (text, mut found) = (text.to_lowercase(), false);
        self.visit_content(event, |_, node| found |= holds(node, &text))?;
        Ok(found)
    }

    fn visit_content(&self, event: &UniformEvent, mut visit: impl FnMut(&ContentReference, Node)) -> Result<(), Error> {
        for part in event.content.references() {
            if let Some((record, pointer)) = self.containing(&part.native_reference)? {
                visit(part, record.document().at(pointer).ok_or_else(|| self.lacks(&part.native_reference))?);
            }
        }
        Ok(())
    }
}

/// Collects one character more than the limit, to tell that there was more.
struct Words {
    text: Vec<char>,
    limit: usize,
    /// Inside JSON that was in a string. Going deeper still would let one record cost quadratic time.
    in_string: bool,
}

impl Words {
    fn is_full(&self) -> bool {
        self.text.len() > self.limit
    }

    fn add(&mut self, node: Node) {
        if self.is_full() {
            return;
        }
        let text = node.as_str().unwrap_or_default();
        // Some harnesses keep a call's arguments as JSON in a string.
        if text.starts_with('{')
            && !self.in_string
            && let Ok(inner) = Document::parse(text.as_bytes())
            && TELLING.iter().any(|name| inner.root().get(name).is_some())
        {
            self.in_string = true;
            self.add(inner.root());
            self.in_string = false;
            return;
        }
        for word in text.split_whitespace() {
            if !self.text.is_empty() {
                self.text.push(' ');
            }
            let room = self.limit.saturating_add(1).saturating_sub(self.text.len());
            self.text.extend(word.chars().take(room));
            if self.is_full() {
                return;
            }
        }
        node.items().for_each(|item| self.add(item));
        let mut telling = TELLING.iter().filter_map(|name| node.get(name)).peekable();
        if telling.peek().is_some() {
            telling.for_each(|value| self.add(value));
        } else {
            let is_id = |name: &str| name == "id" || name.ends_with("_id") || name.ends_with("Id");
            node.members()
                .filter(|(name, _)| !is_id(name) && !UNTOLD.contains(name))
                .for_each(|(_, value)| self.add(value));
        }
    }
}
