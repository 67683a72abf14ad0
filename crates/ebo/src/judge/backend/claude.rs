//! The `claude` program, given no tools, settings, skills, plugins, MCP servers or saved session.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use ebo_contracts::__private::quoted;
use ebo_contracts::records::ebo::{JudgeEffort, JudgeEnvironment};
use serde_json::{Value, json};

use super::process::{OutputLimit, Process};
use super::scratch::Scratch;
use super::service::ServiceError;
use super::trace::OutputTail;
use super::{Backend, Call, Trace, items, network, parse_strictly, text};
use crate::judge::failure::{Failure, Kind, Retry, sanitized};
use crate::judge::text::head;

/// Variables that would override the request, or send evidence to a collector. The list is recorded, in this order.
const REMOVED: [&str; 13] = [
    "ANTHROPIC_MODEL",
    "ANTHROPIC_DEFAULT_OPUS_MODEL",
    "ANTHROPIC_DEFAULT_SONNET_MODEL",
    "ANTHROPIC_DEFAULT_HAIKU_MODEL",
    "CLAUDE_MODEL",
    "CLAUDE_CODE_EFFORT_LEVEL",
    "MAX_THINKING_TOKENS",
    "CLAUDE_CODE_ENABLE_TELEMETRY",
    "CLAUDE_CODE_ENHANCED_TELEMETRY_BETA",
    "CLAUDE_CODE_OTEL_DIAG_STDERR",
    "ENABLE_BETA_TRACING_DETAILED",
    "BETA_TRACING_ENDPOINT",
    "OTEL_*",
];

/// Variables that load code into the program or add to its output. The Agent SDK drops them too.
const DROPPED: [&str; 2] = ["NODE_OPTIONS", "DEBUG"];

/// Isolation that the program has no flags for.
const SET: [(&str, &str); 5] = [
    // Or it attaches each local file that the prompt mentions.
    ("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1"),
    // Or it sends the evidence a second time, to get a title for the session.
    ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
    ("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1"),
    ("CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK", "1"),
    // It is ended as it announces its one retry, which is the only way to learn how long the service asks to wait.
    ("CLAUDE_CODE_MAX_RETRIES", "1"),
];

/// The built-in tool through which the model gives its response.
const RESPONSE_TOOL: &str = "StructuredOutput";
const OUTPUT_LIMIT: OutputLimit = OutputLimit { mebibytes: 8, kind: Kind::OutputLimit };

pub(super) struct Claude {
    pub program: PathBuf,
}

impl Backend for Claude {
    fn version(&self) -> &str {
        "unknown"
    }

    fn environment(&self) -> JudgeEnvironment {
        JudgeEnvironment::new(true, REMOVED.map(String::from).into())
    }

    fn ask(&self, call: &Call, trace: &mut Trace) -> Result<Value, Failure> {
        let scratch = Scratch::create()?;
        let mut process = Process::start("claude", &mut self.command(call, &scratch), OUTPUT_LIMIT)?;
        // It lowers an effort that the model lacks without a word, and tells only when asked for its settings.
        let settings =
            json!({"type": "control_request", "request_id": "settings", "request": {"subtype": "get_settings"}});
        let prompt = json!({"type": "user", "message": {"role": "user", "content": call.wording.user}});
        process.write(format!("{settings}\n{prompt}\n"));
        process.close_input();

        let mut tail = trace.tail();
        let response = Session::default().follow(&mut process, call, &mut tail, trace);
        if !tail.is_empty() {
            let messages = tail
                .lines()
                .map(|line| json!({"sequence": line.sequence, "content": line.content, "truncated": line.truncated}));
            trace.raw_response = trace.bounded(&json!({"messages": messages.collect::<Value>()}), tail.is_cut());
        }
        response
    }
}

impl Claude {
    fn command(&self, call: &Call, scratch: &Scratch) -> Command {
        let (evaluator, limits) = (&call.request.evaluator, &call.request.limits);
        let mut command = Command::new(&self.program);
        command
            .args(["--print", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"])
            .args(["--model", &evaluator.model, "--effort", evaluator.effort.as_str()])
            .args(["--max-turns", &limits.max_turns.to_string()])
            .args(["--system-prompt", &call.wording.system, "--json-schema", &call.wording.schema])
            .args(["--tools", "", "--setting-sources=", "--strict-mcp-config", "--disable-slash-commands"])
            .args(["--permission-mode", "dontAsk", "--no-session-persistence"])
            // It leaves sockets and folders among the temporary files, where other sessions would find them.
            .env("TMPDIR", scratch.root())
            .current_dir(scratch.working_folder());
        if let Some(budget) = limits.max_budget_usd {
            command.args(["--max-budget-usd", &budget.to_string()]);
        }
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_removed(name)) {
            command.env_remove(name);
        }
        let network = network::variables();
        // Its runtime knows more certificates by this name only. The user's own value, if any, follows and wins.
        let certificates = network.iter().find(|(key, _)| *key == "SSL_CERT_FILE");
        command.envs(certificates.map(|(_, file)| ("NODE_EXTRA_CA_CERTS", file))).envs(network.clone()).envs(SET);
        command
    }
}

fn is_removed(name: &OsStr) -> bool {
    REMOVED.iter().chain(&DROPPED).any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => name.as_encoded_bytes().starts_with(prefix.as_bytes()),
        None => name == *pattern,
    })
}

/// What the messages so far have shown.
#[derive(Default)]
struct Session {
    isolated: bool,
    /// Its own name for an error of the service, such as `billing_error`.
    error: String,
    result: Option<Value>,
}

impl Session {
    fn follow(
        mut self,
        process: &mut Process,
        call: &Call,
        tail: &mut OutputTail,
        trace: &mut Trace,
    ) -> Result<Value, Failure> {
        while let Some(line) = process.next_line(call.watch)? {
            tail.push(&line);
            let message = parse_strictly(&line)
                .map_err(|why| Failure::provider(format!("`claude` printed a line that is not JSON: {why}.")))?;
            self.note(message, &call.request.evaluator.model, trace)?;
        }
        let exit = process.finish(call.watch);
        let Some(result) = &self.result else {
            return exit.and(Err(Failure::provider("`claude` ended without a result.")));
        };
        self.check_success(result)?;
        exit?;
        if !self.isolated {
            return Err(Failure::setup("`claude` sent no init message, so its isolation is unknown."));
        }
        let response = result.get("structured_output").filter(|response| !response.is_null());
        response.cloned().ok_or_else(|| Kind::MalformedResponse.because("The result has no structured output."))
    }

    fn note(&mut self, message: Value, model: &str, trace: &mut Trace) -> Result<(), Failure> {
        match (text(&message["type"]), text(&message["subtype"])) {
            ("system", "init") => {
                let version = head(text(&message["claude_code_version"]).trim(), 64);
                trace.version = (!version.is_empty()).then(|| version.to_owned());
                check_isolation(&message, model)?;
                self.isolated = true;
                trace.report_model(text(&message["model"]));
            }
            ("system", "api_retry") => {
                let retry_after = message["retry_delay_ms"].as_f64().map(|wait| Duration::from_millis(wait as u64));
                let (status, message) = (message["error_status"].as_u64(), text(&message["error"]));
                let failure = Failure::from(ServiceError { status, message, codes: "", retry_after });
                return Err(if status.is_none() { failure.retried(Retry::AfterWait(None)) } else { failure });
            }
            ("system", _) => trace.report_model(text(&message["fallback_model"])),
            ("control_response", _) => {
                trace.effort = match message["response"]["response"]["applied"].get("effort") {
                    Some(Value::Null) => Some(JudgeEffort::Unstated),
                    applied => applied.and_then(|effort| text(effort).parse().ok()),
                };
            }
            ("assistant", _) => {
                // A message of the program's own, such as an error, has the model `<synthetic>`.
                let author = text(&message["message"]["model"]);
                if !author.starts_with('<') {
                    trace.report_model(author);
                }
                text(&message["error"]).clone_into(&mut self.error);
                let is_tool =
                    |block: &&Value| text(&block["type"]).ends_with("tool_use") && block["name"] != RESPONSE_TOOL;
                if let Some(block) = items(&message["message"]["content"]).iter().find(is_tool) {
                    return Err(Failure::provider(format!(
                        "The model asked for the tool {}.",
                        quoted(text(&block["name"]))
                    )));
                }
            }
            ("control_request", _) => return Err(Failure::provider("`claude` asked for a permission or a tool.")),
            ("result", _) => {
                trace.report_timing(&message["duration_ms"], &message["duration_api_ms"]);
                let turns = message["num_turns"].as_u64();
                trace.report_cost(&message["total_cost_usd"], turns, &message["usage"], &message["modelUsage"]);
                self.result = Some(message);
            }
            _ => {}
        }
        Ok(())
    }

    /// An error of the service comes with the subtype `success`, too.
    fn check_success(&self, result: &Value) -> Result<(), Failure> {
        if result["subtype"] == "success" && result["is_error"] == false {
            return Ok(());
        }
        let subtype = Some(&result["subtype"]).filter(|subtype| *subtype != "success");
        let parts = subtype.into_iter().chain(items(&result["errors"])).chain([&result["result"]]);
        let words = parts.filter_map(Value::as_str).collect::<Vec<_>>().join(": ");
        let status = result["api_error_status"].as_u64().or_else(|| status_in(&words));
        if status.is_none() && self.error == "authentication_failed" {
            return Err(Failure::setup(format!("Authentication failed: {}", sanitized(&words))));
        }
        // It calls every 403 a failed authentication.
        let codes = if status == Some(403) { "" } else { &self.error };
        Err(ServiceError { status, message: &words, codes, retry_after: None }.into())
    }
}

/// Older versions give the HTTP status only in the text of the error.
fn status_in(words: &str) -> Option<u64> {
    words.split_once("API Error: ")?.1.get(..3)?.parse().ok()
}

/// Managed settings load whatever the flags say, so the program's own account of the session is checked.
fn check_isolation(init: &Value, model: &str) -> Result<(), Failure> {
    let is_empty = |member: &str| init[member].as_array().is_some_and(Vec::is_empty);
    let expectations = [
        ("tools", init["tools"].as_array().is_some_and(|tools| tools.iter().all(|tool| tool == RESPONSE_TOOL))),
        ("mcp_servers", is_empty("mcp_servers")),
        // A version that does not report these has none.
        (
            "plugins",
            init["plugins"].is_null() || init["plugins"].as_array().is_some_and(|all| all.iter().all(is_built_in)),
        ),
        ("skills", init["skills"].is_null() || is_empty("skills")),
        ("permissionMode", init["permissionMode"] == "dontAsk"),
        ("model", is_model(text(&init["model"]), model)),
    ];
    match expectations.into_iter().find(|(_, met)| !met) {
        Some((member, _)) => Err(Failure::setup(format!(
            "`claude` is not isolated as asked: its init message has {member} {}.",
            sanitized(&init[member].to_string())
        ))),
        None => Ok(()),
    }
}

/// These are parts of the program. A tool, skill or server that one brought would show in the other lists.
fn is_built_in(plugin: &Value) -> bool {
    plugin["path"] == "builtin" || text(&plugin["source"]).ends_with("@builtin")
}

/// The program may add a date or a region to a model's name, and resolves an alias such as `sonnet` as it likes.
fn is_model(reported: &str, requested: &str) -> bool {
    let name = requested.split('[').next().unwrap_or(requested);
    reported.contains(name) || name.chars().all(|character| character.is_ascii_alphabetic())
}
