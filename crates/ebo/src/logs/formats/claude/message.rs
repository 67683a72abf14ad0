//! A record's message, with the members that several steps of the reading need. Each is looked up once.

use ebo_contracts::json::Node;

use crate::logs::fields::Fields;
use crate::logs::text::hash;

pub(super) struct Message<'a> {
    pub id: Option<&'a str>,
    pub model: Option<&'a str>,
    pub usage: Option<Node<'a>>,
    pub content: Option<Node<'a>>,
    /// Content that is one string is one block.
    pub blocks: Vec<Block<'a>>,
}

pub(super) struct Block<'a> {
    pub node: Node<'a>,
    pub kind: Option<&'a str>,
    pub id: Option<&'a str>,
    pub text: Option<&'a str>,
    /// The id of the call that it answers.
    pub call: Option<&'a str>,
    pub is_error: bool,
}

impl<'a> Message<'a> {
    pub fn of(line: Node<'a>) -> Self {
        let message = line.get("message");
        let content = message.member("content");
        let blocks = match content {
            Some(text) if text.as_str().is_some() => vec![Block::of(text)],
            Some(list) => list.items().map(Block::of).collect(),
            None => Vec::new(),
        };
        Message {
            id: message.text("id"),
            model: message.text("model"),
            usage: message.member("usage"),
            content,
            blocks,
        }
    }

    /// Equal for a message that the harness writes again.
    pub fn fingerprint(&self) -> u64 {
        let of_whole = hash((self.id, self.usage.count("output_tokens")));
        self.blocks.iter().fold(of_whole, |all, it| hash((all, it.kind, it.id, it.call, it.is_error, it.text)))
    }
}

impl<'a> Block<'a> {
    fn of(node: Node<'a>) -> Self {
        Block {
            node,
            kind: node.text("type"),
            id: node.text("id"),
            text: node.as_str().or(node.text("text")),
            call: node.text("tool_use_id"),
            is_error: node.is("is_error"),
        }
    }
}
