//! Reading a chat endpoint's reply.

use std::time::Duration;

use serde_json::{Value, json};

use super::service::ServiceError;
use super::{Call, Trace, items, parse_answer, text};
use crate::judge::failure::{Failure, Kind, sanitized};

/// The failure that a reply states, under `error` or at its top. Google puts it all in a list.
pub(super) fn stated_error(reply: &Value, status: Option<u64>, body: &str, retry_after: Option<Duration>) -> Failure {
    let reply = reply.get(0).unwrap_or(reply);
    let error = reply.get("error").unwrap_or(reply);
    let message = [&error["message"], error, &error["detail"]].into_iter().find_map(Value::as_str).unwrap_or(body);
    let codes = format!("{} {}", text(&error["code"]), text(&error["type"]));
    ServiceError { status: status.or(error["code"].as_u64()), message, codes: &codes, retry_after }.into()
}

pub(super) fn read(reply: &Value, call: &Call, trace: &mut Trace) -> Result<Value, Failure> {
    let usage = &reply["usage"];
    trace.report_model(text(&reply["model"]));
    if let Some((input, output)) = usage["prompt_tokens"].as_u64().zip(usage["completion_tokens"].as_u64()) {
        trace.report_tokens(input, output);
    }
    // The standard has no cost, but gateways such as OpenRouter add one.
    trace.report_cost(&usage["cost"], Some(1), usage, &Value::Null);
    let [choice] = items(&reply["choices"]) else {
        return Err(stated_error(reply, None, "the reply does not have exactly one choice", None));
    };
    let message = &choice["message"];
    let content = content(&message["content"]);
    if !content.is_empty() {
        trace.raw_model_response = trace.bounded(&json!({"content": content}), false);
    }
    if choice["error"].is_object() {
        return Err(stated_error(choice, None, "", None));
    }
    check_prompt_was_whole(reply, call)?;
    if !items(&message["tool_calls"]).is_empty() || !message["function_call"].is_null() {
        return Err(Failure::provider("The model asked for a tool."));
    }
    if let Some(words) = message["refusal"].as_str().filter(|words| !words.is_empty()) {
        return Err(Failure::provider(format!("The model refused: {}", sanitized(words))));
    }
    match text(&choice["finish_reason"]) {
        "length" | "model_length" | "max_tokens" => {
            Err(Kind::OutputLimit.because("The server cut the response off at its own limit of tokens."))
        }
        reason @ ("content_filter" | "tool_calls" | "error" | "abort") => {
            Err(Failure::provider(format!("The response ended with the reason {reason}.")))
        }
        _ => parse_answer(&content),
    }
}

/// A string, or the text among a list of chunks. Mistral sends its model's thinking as a chunk too.
fn content(content: &Value) -> String {
    let texts = items(content).iter().filter(|chunk| chunk["type"] == "text").map(|chunk| text(&chunk["text"]));
    texts.chain(content.as_str()).collect()
}

/// Ollama drops the start of a prompt that does not fit, and only its count of tokens gives that away.
fn check_prompt_was_whole(reply: &Value, call: &Call) -> Result<(), Failure> {
    let count = |name: &str| reply["usage"][name].as_u64().unwrap_or(0);
    let (counted, bytes) = (count("prompt_tokens"), (call.wording.system.len() + call.wording.user.len()) as u64);
    // Some gateways count apart what came from a cache.
    let cached = count("cache_read_input_tokens").saturating_add(count("cache_creation_input_tokens"));
    let least = (least_tokens(&call.wording.system) + least_tokens(&call.wording.user)).min(bytes / 5) * 9 / 10;
    // A prompt that was cut just fills the context, or half of it and the first tokens.
    let fills_context = (11..20).any(|power| [(1 << power) - 1, 1 << power, (1 << power) + 2].contains(&counted));
    let is_cut = counted.saturating_add(cached) < least
        || fills_context && (reply["system_fingerprint"] == "fp_ollama" || counted * 4 < bytes);
    if counted == 0 || !is_cut {
        return Ok(());
    }
    Err(Failure::provider(format!(
        "The server cut the prompt: it read {counted} tokens of {bytes} bytes, so the judge did not see all the \
         evidence. Give it a larger context (for Ollama, OLLAMA_CONTEXT_LENGTH), or lower maxInputChars."
    )))
}

/// A tokenizer does not join two words, or more than three digits, so a text has at least this many tokens.
fn least_tokens(text: &str) -> u64 {
    let runs = text.as_bytes().chunk_by(|left, right| {
        left.is_ascii_digit() == right.is_ascii_digit() && left.is_ascii_alphabetic() == right.is_ascii_alphabetic()
    });
    let tokens = runs.map(|run| match run[0] {
        b'0'..=b'9' => run.len().div_ceil(3),
        b'a'..=b'z' | b'A'..=b'Z' => 1,
        _ => usize::from(run.len() > 2) + run.iter().filter(|byte| !byte.is_ascii()).count() / 12,
    });
    tokens.sum::<usize>() as u64
}
