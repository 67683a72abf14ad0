//! Records in the formats of Claude Code and Codex, all made up.

use serde_json::{Value, json};

pub use crate::bundles::json_lines as lines;
use crate::support::Edit;

pub fn transcript(kind: &str, content: Value) -> Value {
    json!({
        "type": kind, "sessionId": "session-1", "uuid": "record", "parentUuid": null, "isSidechain": false,
        "version": "2.1.0", "timestamp": "2026-01-05T10:00:00.000Z", "message": {"role": kind, "content": content},
    })
}

pub fn prompt(text: &str) -> Value {
    transcript("user", json!(text))
}

/// One line of the response `id`, which reads 10 tokens and has written `output` so far.
pub fn reply(id: &str, block: Value, output: u64) -> Value {
    transcript("assistant", json!([block]))
        .set("/message/id", id)
        .set("/message/model", "example-model")
        .set("/message/usage", json!({"input_tokens": 10, "output_tokens": output}))
}

pub fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

/// A response that is one call.
pub fn call(id: &str, tool: &str, input: Value) -> Value {
    reply(&format!("msg-{id}"), json!({"type": "tool_use", "id": id, "name": tool, "input": input}), 5)
}

pub fn bash(id: &str, command: &str) -> Value {
    call(id, "Bash", json!({"command": command}))
}

pub fn edit(id: &str) -> Value {
    call(id, "Edit", json!({"file_path": "a.py", "old_string": id, "new_string": "b"}))
}

pub fn result(id: &str) -> Value {
    transcript("user", json!([{"type": "tool_result", "tool_use_id": id, "content": "done"}]))
}

pub fn failure(id: &str) -> Value {
    result(id).set("/message/content/0/is_error", true)
}

/// The call that starts a subagent, and its result.
pub fn delegation(agent: &str) -> [Value; 2] {
    let detail = json!({"agentId": agent, "totalTokens": 9000, "usage": {"input_tokens": 9000}});
    [call(agent, "Agent", json!({"prompt": agent})), result(agent).set("/toolUseResult", detail)]
}

/// The records as a subagent's file has them.
pub fn of_subagent(agent: &str, records: &[Value]) -> Vec<Value> {
    records.iter().map(|record| record.clone().set("/isSidechain", true).set("/agentId", agent)).collect()
}

pub fn rollout(kind: &str, payload: Value) -> Value {
    json!({"timestamp": "2026-01-05T10:00:00.000Z", "type": kind, "payload": payload})
}

pub fn thread(id: &str) -> Value {
    rollout("session_meta", json!({"id": id, "cli_version": "0.150.0", "source": "cli"}))
}

pub fn child_thread(id: &str, parent: &str) -> Value {
    thread(id).set("/payload/source", json!({"subagent": {"thread_spawn": {"parent_thread_id": parent}}}))
}

pub fn function(id: &str, name: &str, arguments: Value) -> Value {
    rollout(
        "response_item",
        json!({"type": "function_call", "call_id": id, "name": name, "arguments": arguments.to_string()}),
    )
}

pub fn output(id: &str, output: impl Into<Value>) -> Value {
    rollout("response_item", json!({"type": "function_call_output", "call_id": id, "output": output.into()}))
}

pub fn event(tag: &str, payload: Value) -> Value {
    rollout("event_msg", payload.set("/type", tag))
}

/// A snapshot of the input tokens so far, and of the last request's.
pub fn tokens(total: u64, last: u64) -> Value {
    let info = json!({"total_token_usage": {"input_tokens": total}, "last_token_usage": {"input_tokens": last}});
    event("token_count", json!({"info": info}))
}
