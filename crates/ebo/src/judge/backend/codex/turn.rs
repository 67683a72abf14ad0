//! The notifications of the one Codex turn that is ours.

use ebo_contracts::__private::quoted;
use serde_json::{Value, json};

use crate::judge::backend::service::ServiceError;
use crate::judge::backend::{parse_answer, text};
use crate::judge::failure::{Failure, Retry};
use crate::judge::text::{head, units};

/// Any other item is the use of a tool.
const PLAIN_ITEMS: [&str; 3] = ["agentMessage", "userMessage", "reasoning"];

#[derive(Default)]
pub(super) struct Turn {
    pub thread_id: Option<String>,
    pub id: Option<String>,
    /// The model that the service used in place of the one asked for, or empty.
    pub rerouted_to: String,
    limit: usize,
    streamed: usize,
    completed: usize,
    /// The id and text of the latest agent message, whole or as far as it has come.
    latest: Option<(String, String)>,
    /// The text of the last agent message that was completed.
    answer: Option<String>,
    ended: bool,
}

impl Turn {
    pub fn new(max_output_chars: u64) -> Self {
        Self { limit: max_output_chars as usize, ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.id.is_some() && !self.ended
    }

    /// Takes in one notification, and gives the response once the turn has completed.
    pub fn note(&mut self, frame: &Value) -> Result<Option<Value>, Failure> {
        let (method, params) = (text(&frame["method"]), &frame["params"]);
        let turn_id = if method == "turn/completed" { &params["turn"]["id"] } else { &params["turnId"] };
        if params["threadId"].as_str() != self.thread_id.as_deref() || turn_id.as_str() != self.id.as_deref() {
            return Ok(None);
        }
        match method {
            "item/agentMessage/delta" => self.note_delta(text(&params["itemId"]), text(&params["delta"]))?,
            "item/started" => check_item(&params["item"])?,
            "item/completed" => self.note_item(&params["item"])?,
            "model/rerouted" => text(&params["toModel"]).clone_into(&mut self.rerouted_to),
            // The server would try again, and a judgment is one call.
            "error" if !is_transport_choice(params) => {
                let failure = failure(&params["error"]);
                let is_passing = params["willRetry"] == true && failure.retry == Retry::OnRequest;
                return Err(if is_passing { failure.retried(Retry::AfterWait(None)) } else { failure });
            }
            "turn/completed" => return self.end(&params["turn"]).map(Some),
            _ => {}
        }
        Ok(None)
    }

    fn note_delta(&mut self, item_id: &str, delta: &str) -> Result<(), Failure> {
        match &mut self.latest {
            Some((id, so_far)) if id == item_id => so_far.push_str(delta),
            latest => *latest = Some((item_id.to_owned(), delta.to_owned())),
        }
        self.streamed += units(delta);
        self.check_length()
    }

    fn note_item(&mut self, item: &Value) -> Result<(), Failure> {
        check_item(item)?;
        if item["type"] == "agentMessage" {
            let message = text(&item["text"]);
            self.latest = Some((text(&item["id"]).to_owned(), message.to_owned()));
            self.answer = Some(message.to_owned());
            self.completed += units(message);
        }
        self.check_length()
    }

    fn check_length(&self) -> Result<(), Failure> {
        if self.streamed.max(self.completed) > self.limit {
            return Err(Failure::provider(format!(
                "The model wrote more than {} characters (maxOutputChars).",
                self.limit
            )));
        }
        Ok(())
    }

    fn end(&mut self, turn: &Value) -> Result<Value, Failure> {
        self.ended = true;
        if !turn["error"].is_null() {
            return Err(failure(&turn["error"]));
        }
        if turn["status"] != "completed" {
            return Err(Failure::provider(format!("The turn ended as {}.", quoted(text(&turn["status"])))));
        }
        let answer = self.answer.as_ref().ok_or_else(|| Failure::provider("The turn completed without a message."))?;
        parse_answer(answer).map_err(|failure| Failure::provider(failure.message))
    }

    /// The payload of `raw-model-response.json` if the model wrote anything, and whether it was cut.
    pub fn model_text(&self) -> Option<(Value, bool)> {
        let (item_id, whole) = self.latest.as_ref().filter(|(_, whole)| !whole.is_empty())?;
        let content = head(whole, self.limit);
        let cut = content.len() < whole.len();
        Some((json!({"content": content, "itemId": item_id, "truncated": cut}), cut))
    }
}

fn check_item(item: &Value) -> Result<(), Failure> {
    match text(&item["type"]) {
        kind if PLAIN_ITEMS.contains(&kind) => Ok(()),
        kind => Err(Failure::provider(format!("The model used a tool: {}.", quoted(kind)))),
    }
}

/// Whether the server only failed to open a WebSocket, as behind many proxies, and will go on over HTTPS.
fn is_transport_choice(params: &Value) -> bool {
    let details = text(&params["error"]["additionalDetails"]);
    params["willRetry"] == true
        && status(&params["error"]) != Some(401)
        && ["WebSocket", "url: ws://", "url: wss://"].iter().any(|sign| details.contains(sign))
}

fn failure(error: &Value) -> Failure {
    let message = error["additionalDetails"].as_str().unwrap_or(text(&error["message"]));
    ServiceError { status: status(error), message, codes: text(&error["codexErrorInfo"]), retry_after: None }.into()
}

/// The HTTP status behind an error, which the server states in one of three ways.
fn status(error: &Value) -> Option<u64> {
    match &error["codexErrorInfo"] {
        Value::Object(causes) => causes.values().find_map(|cause| cause["httpStatusCode"].as_u64()),
        cause => match text(cause) {
            "badRequest" => Some(400),
            "unauthorized" => Some(401),
            "modelNotFound" => Some(404),
            "rateLimitExceeded" => Some(429),
            "internalServerError" => Some(500),
            "serverOverloaded" | "flexUnavailable" | "policyCapacityUnavailable" => Some(503),
            // For this status alone, its message is the service's whole reply.
            _ if text(&error["message"]).starts_with('{') => Some(400),
            _ => text(&error["message"]).split_once("unexpected status ")?.1.get(..3)?.parse().ok(),
        },
    }
}
