//! Made-up Claude Code sessions, written a step at a time. Each record comes a second after the one before.

use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::bundles::json_lines;
use crate::support::{Ran, Scratch};

/// The shape of a GitHub token, put together here so that no scanner takes this file for a leak.
pub fn token() -> String {
    ["ghp", "_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat()
}

pub struct Session {
    id: String,
    project: String,
    time: Timestamp,
    model: String,
    usage: Value,
    subagent: Option<String>,
    records: Vec<Value>,
}

impl Session {
    /// Each response reads 1,000 new tokens and writes 100, until `usage` says otherwise.
    pub fn new(id: &str, project: &str) -> Self {
        Self {
            id: id.to_owned(),
            project: project.to_owned(),
            time: "2026-05-06T09:00:00Z".parse().unwrap(),
            model: "claude-sonnet-4-5-20250929".to_owned(),
            usage: json!({"input_tokens": 1000, "output_tokens": 100}),
            subagent: None,
            records: Vec::new(),
        }
    }

    pub fn at(self, time: &str) -> Self {
        Self { time: time.parse().unwrap(), ..self }
    }

    pub fn model(self, model: &str) -> Self {
        Self { model: model.to_owned(), ..self }
    }

    pub fn usage(self, usage: Value) -> Self {
        Self { usage, ..self }
    }

    fn record(mut self, kind: &str, message: Value) -> Self {
        let number = self.records.len();
        self.records.push(json!({
            "type": kind, "sessionId": self.id, "uuid": format!("{}-{number}", self.id), "version": "2.1.0",
            "parentUuid": number.checked_sub(1).map(|parent| format!("{}-{parent}", self.id)),
            "isSidechain": self.subagent.is_some(), "agentId": self.subagent, "cwd": self.project,
            "gitBranch": "main", "timestamp": self.time.to_string(), "message": message,
        }));
        self.time += 1.second();
        self
    }

    fn response(self, block: Value) -> Self {
        let id = format!("msg-{}-{}", self.id, self.records.len());
        let message =
            json!({"id": id, "role": "assistant", "model": self.model, "content": [block], "usage": self.usage});
        self.record("assistant", message)
    }

    pub fn prompt(self, text: &str) -> Self {
        self.record("user", json!({"role": "user", "content": text}))
    }

    pub fn say(self, text: &str) -> Self {
        self.response(json!({"type": "text", "text": text}))
    }

    fn begin_call(self, tool: &str, input: Value) -> (Self, String) {
        let id = format!("call-{}-{}", self.id, self.records.len());
        (self.response(json!({"type": "tool_use", "id": id, "name": tool, "input": input})), id)
    }

    fn result(self, id: &str, text: &str, is_error: bool) -> Self {
        let result = json!({"type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error});
        self.record("user", json!({"role": "user", "content": [result]}))
    }

    /// Two lines: a call and its result.
    pub fn call(self, tool: &str, input: Value, result: &str, is_error: bool) -> Self {
        let (session, id) = self.begin_call(tool, input);
        session.result(&id, result, is_error)
    }

    pub fn run(self, command: &str, exit: i32, output: &str) -> Self {
        let header = if exit == 0 { String::new() } else { format!("Exit code {exit}\n") };
        self.call("Bash", json!({"command": command}), &(header + output), exit != 0)
    }

    pub fn edit(self, file: &str, old: &str, new: &str) -> Self {
        let input = json!({"file_path": format!("{}/{file}", self.project), "old_string": old, "new_string": new});
        self.call("Edit", input, "Updated.", false)
    }

    /// A call whose subagent does `work` in the same file.
    pub fn delegate(self, description: &str, work: impl FnOnce(Self) -> Self) -> Self {
        let input = json!({"description": description, "prompt": "Look around.", "subagent_type": "Explore"});
        let (session, id) = self.begin_call("Task", input);
        let subagent = format!("agent-of-{id}");
        let session = work(Self { subagent: Some(subagent.clone()), ..session }.prompt("Look around."));
        let mut session = Self { subagent: None, ..session }.result(&id, "Found it.", false);
        session.records.last_mut().unwrap()["toolUseResult"] = json!({"agentId": subagent});
        session
    }

    pub fn text(&self) -> String {
        json_lines(&self.records)
    }

    /// Writes `logs/ID.jsonl`.
    pub fn save(self, scratch: &Scratch) {
        scratch.write(format!("logs/{}.jsonl", self.id), self.text());
    }
}

/// `logs/shop.jsonl`. The first turn, on lines 1 to 8, is checked. The second, a week later, is not.
pub fn shop() -> Scratch {
    let scratch = Scratch::new();
    Session::new("shop", "/srv/shop")
        .prompt("Fix the total")
        .run("pytest -q", 1, "FAILED test_total\n1 failed, 3 passed in 0.10s")
        .edit("cart.py", "int(total)", "round(total)")
        .run("pytest -q", 0, "4 passed in 0.10s")
        .say("All tests pass.")
        .at("2026-05-13T09:00:00Z")
        .prompt("Rename it")
        .edit("cart.py", "total", "amount")
        .say("Renamed.")
        .save(&scratch);
    scratch
}

/// One member of each line of JSON.
#[track_caller]
pub fn column(ran: Ran, name: &str) -> Value {
    ran.exits(0).json_lines().iter().map(|row| row.get(name).unwrap().clone()).collect()
}

/// Asserts that a row has these members.
#[track_caller]
pub fn assert_has(row: &Value, members: Value) {
    for (name, value) in members.as_object().unwrap() {
        assert_eq!(row.get(name), Some(value), "{name} of {row}");
    }
}
