//! Which lines are one response of the model, and what it used.

use ebo_contracts::json::Node;
use foldhash::HashMap;

use super::message::Message;
use crate::logs::fields::{Fields, UNIQUE_ID_BYTES, identifier};
use crate::logs::recorder::{EntryId, Recorder};
use crate::logs::text::hash;
use crate::logs::usage::{Usage, dollars};

/// The usage of Anthropic's API.
pub(super) fn usage_of(usage: Option<Node>) -> Usage {
    let apart = Usage {
        input: usage.count("input_tokens"),
        cache_read: usage.count("cache_read_input_tokens"),
        cache_write: usage.count("cache_creation_input_tokens"),
        cache_write_1h: usage.member("cache_creation").count("ephemeral_1h_input_tokens"),
        output: usage.count("output_tokens"),
        reasoning: usage.member("output_tokens_details").count("thinking_tokens"),
        ..Usage::default()
    };
    apart.with_cache_in_input()
}

struct Response {
    /// Its own usage, then that of each iteration which that leaves out.
    spent: Vec<EntryId>,
    input: Option<u64>,
    /// How many user records its agent had before its latest line.
    replies_before: u64,
    key: u64,
}

#[derive(Default)]
pub(super) struct Responses {
    by_id: HashMap<u64, Response>,
    replies: HashMap<u64, u64>,
}

impl Responses {
    pub fn note_user_record(&mut self, out: &Recorder) {
        *self.replies.entry(out.actor()).or_default() += 1;
    }

    /// Counts the response that this line is part of, with the line's tokens if `has_tokens`. A response has a line
    /// for each block, and the last one's figures hold. Gives the key of the response.
    pub fn note(&mut self, line: Node, message: &Message, has_tokens: bool, out: &mut Recorder) -> u64 {
        let (id, request, stated) = (message.id, line.text("requestId"), message.usage);
        let tokens = usage_of(stated);
        let (input, replies) = (tokens.input, self.replies.get(&out.actor()).copied().unwrap_or(0));
        let is_unique = |id: Option<&str>| id.is_some_and(|id| id.len() >= UNIQUE_ID_BYTES);
        // Results can come between the lines of one response, but only another request reads a longer history.
        let is_another = |earlier: &Response| {
            let differs = match earlier.input.zip(input) {
                Some((before, now)) if before > 0 && now > 0 => before != now,
                _ => request.is_none() && !is_unique(id),
            };
            let is_parted = earlier.replies_before != replies;
            if id.or(request).is_none() {
                is_parted || earlier.input != input
            } else {
                is_parted && differs && !is_unique(request)
            }
        };
        let name = hash((id, request, out.actor()));
        let mut response = self.by_id.remove(&name).filter(|earlier| !is_another(earlier)).unwrap_or_else(|| {
            let key = match out.time {
                _ if request.is_some() || is_unique(id) => hash((id, request, input)),
                Some(time) => hash((id, time, input)),
                None => 0,
            };
            Response { spent: Vec::new(), input, replies_before: replies, key }
        });
        (response.input, response.replies_before) = (input.or(response.input), replies);

        let model = message.model.and_then(identifier);
        let own =
            if has_tokens { Usage { cost_usd: dollars(line.number("costUSD")), ..tokens } } else { Usage::default() };
        let own = Usage { model, requests: Some(1), ..own };
        // The top-level figures cover only the iterations of the type `message`.
        let is_apart = |it: &Node| has_tokens && matches!(it.text("type"), Some("advisor_message" | "compaction"));
        let apart = stated.list("iterations").filter(is_apart);
        let apart = apart
            .map(|it| Usage { model: it.name("model").or_else(|| identifier(message.model?)), ..usage_of(Some(it)) });
        for (index, usage) in std::iter::once(own).chain(apart).enumerate() {
            match response.spent.get(index) {
                Some(earlier) if stated.is_some() => out.respend(*earlier, usage),
                Some(_) => {}
                None => {
                    out.identify(part_of(response.key, index));
                    response.spent.push(out.spend(usage));
                }
            }
        }
        let key = response.key;
        self.by_id.insert(name, response);
        key
    }
}

/// The key of one part of a response, if that has a key.
pub(super) fn part_of(response: u64, part: impl std::hash::Hash) -> u64 {
    if response == 0 { 0 } else { hash((response, part)) }
}
