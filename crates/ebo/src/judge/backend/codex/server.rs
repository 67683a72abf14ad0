//! JSON-RPC with a running app-server.

use std::collections::VecDeque;
use std::fmt::Display;
use std::process::Command;

use ebo_contracts::__private::quoted;
use serde_json::{Value, json};

use crate::judge::backend::process::{OutputLimit, Process};
use crate::judge::backend::trace::OutputTail;
use crate::judge::backend::{Watch, parse_strictly, text};
use crate::judge::failure::{Failure, Kind, Retry, sanitized};

/// Room for the prompt to be echoed twice, and for a frame with each token of the reply.
const OUTPUT_LIMIT: OutputLimit = OutputLimit { mebibytes: 32, kind: Kind::Provider };
const METHOD_NOT_FOUND: i32 = -32601;

pub(super) struct Server<'a> {
    process: Process,
    watch: Watch<'a>,
    pub tail: OutputTail,
    last_id: u64,
    /// Notifications that came before a reply. A whole turn can precede the reply that gives its id.
    waiting: VecDeque<Value>,
}

impl<'a> Server<'a> {
    pub fn start(command: &mut Command, watch: Watch<'a>, tail: OutputTail) -> Result<Self, Failure> {
        let process = Process::start("codex", command, OUTPUT_LIMIT)?;
        Ok(Self { process, watch, tail, last_id: 0, waiting: VecDeque::new() })
    }

    pub fn send(&self, frame: impl Display) {
        self.process.write(format!("{frame}\n"));
    }

    pub fn send_request(&mut self, method: &str, params: impl Display) {
        self.last_id += 1;
        self.send(format_args!(r#"{{"id":{},"method":"{method}","params":{params}}}"#, self.last_id));
    }

    /// Sends a request and waits for its result.
    pub fn request(&mut self, method: &str, params: impl Display) -> Result<Value, Failure> {
        self.send_request(method, params);
        loop {
            let frame = self.next_frame()?;
            if frame["id"] != self.last_id {
                self.waiting.push_back(frame);
            } else if frame["error"].is_null() {
                return Ok(frame["result"].clone());
            } else {
                let words = sanitized(text(&frame["error"]["message"]));
                return Err(Failure::setup(format!("`codex` refused {method}: {words}")));
            }
        }
    }

    pub fn next_notification(&mut self) -> Result<Value, Failure> {
        self.waiting.pop_front().map_or_else(|| self.next_frame(), Ok)
    }

    /// The next reply or notification. A request from the server, for a tool or an approval, fails the judgment.
    fn next_frame(&mut self) -> Result<Value, Failure> {
        let Some(line) = self.process.next_line(self.watch)? else {
            // Until it has answered once, an exit means that it does not take our settings.
            let retry = if self.last_id == 1 { Retry::AfterRepair } else { Retry::OnRequest };
            self.process.finish(self.watch).map_err(|failure| failure.retried(retry))?;
            return Err(Failure::provider("`codex` ended before the turn did."));
        };
        self.tail.push(&line);
        let frame = parse_strictly(&line)
            .map_err(|why| Failure::provider(format!("`codex` printed a line that is not JSON: {why}.")))?;
        if let (Some(id), Some(method)) = (frame.get("id"), frame["method"].as_str()) {
            self.send(json!({"id": id, "error": {"code": METHOD_NOT_FOUND, "message": "A judge has no tools."}}));
            return Err(Failure::provider(format!("`codex` asked for a tool or an approval: {}.", quoted(method))));
        }
        Ok(frame)
    }
}
