//! The Codex app-server: one ephemeral thread and one turn, over JSON-RPC on standard input and output.
//!
//! As upstream records them, text that is not JSON and too much text are failures of the kind `provider` here.

mod home;
mod login;
mod server;
mod turn;

use std::ffi::OsString;
use std::path::PathBuf;

use ebo_contracts::__private::quoted;
use ebo_contracts::records::ebo::{JudgeEnvironment, JudgeEnvironmentAuthentication, JudgeEnvironmentMode};
use serde_json::{Value, json};

use self::home::{HOME_KEYS, Home, PASSED_KEYS};
use self::login::Login;
use self::server::Server;
use self::turn::Turn;
use super::{Backend, Call, Trace};
use crate::judge::failure::{Failure, sanitized};
use crate::judge::text::head;

const UNSUPPORTED: [&str; 4] = ["cost", "API-duration", "USD-budget", "models-absent-from-pinned-catalog"];

pub(super) struct Codex<'a> {
    pub program: PathBuf,
    /// Empty if any will do.
    pub required_version: &'a str,
    pub network: Vec<(&'static str, OsString)>,
}

impl Backend for Codex<'_> {
    fn version(&self) -> &str {
        "unknown"
    }

    fn environment(&self) -> JudgeEnvironment {
        let mut environment = JudgeEnvironment::new(false, vec!["*".to_owned()]);
        environment.mode = Some(JudgeEnvironmentMode::Replace);
        environment.allowed_keys = Some(HOME_KEYS.into_iter().chain(PASSED_KEYS).map(String::from).collect());
        environment.authentication = Some(JudgeEnvironmentAuthentication::ExistingAuthJsonOnly);
        let network: Vec<_> = self.network.iter().map(|(key, _)| key.to_string()).collect();
        environment.network_keys = Some(network).filter(|keys| !keys.is_empty());
        environment
    }

    fn ask(&self, call: &Call, trace: &mut Trace) -> Result<Value, Failure> {
        let evaluator = &call.request.evaluator;
        let home = Home::create(&self.program, &self.network, &call.wording.system)?;
        let version_line = home.version_line(call.watch)?;
        let version = head(version_line.trim_start_matches("codex-cli "), 64);
        trace.version = (!version.trim().is_empty()).then(|| version.to_owned());
        if !self.required_version.is_empty() && version != self.required_version {
            let (found, required) = (quoted(&version_line), self.required_version);
            return Err(Failure::setup(format!("`codex` is {found}, but version {required} is required.")));
        }
        let (catalog, effort) = home.write_catalog(evaluator, call.watch)?;
        trace.effort = Some(effort);
        // It is dropped after the server, which is declared later.
        let login = Login::lend(home.root(), call.watch, call.started)?;
        let configuration = home.configuration(evaluator.effort);
        let mut server = Server::start(&mut home.server(&configuration), call.watch, trace.tail())?;

        let mut turn = Turn::new(call.request.limits.max_output_chars);
        let response = converse(&mut server, &mut turn, call, &home, &configuration);
        if turn.is_running() {
            server.send_request("turn/interrupt", json!({"threadId": turn.thread_id, "turnId": turn.id}));
        }
        let payload = json!({
            "frames": server.tail.lines().map(|line| &line.content).collect::<Vec<_>>(),
            "threadId": turn.thread_id,
            "turnId": turn.id,
            "runtimeVersion": version_line,
            "modelCatalogDigest": catalog.to_string(),
            "unsupported": UNSUPPORTED,
        });
        trace.raw_response = trace.bounded(&payload, server.tail.is_cut());
        trace.raw_model_response = turn.model_text().and_then(|(payload, cut)| trace.bounded(&payload, cut));
        trace.report_model(&turn.rerouted_to);
        response.map_err(|mut failure| {
            if login.is_none() && failure.message.starts_with("Authentication failed") {
                failure.message += " There is no auth.json, and a login in the system's keyring cannot be used.";
            }
            failure
        })
    }
}

fn converse(
    server: &mut Server,
    turn: &mut Turn,
    call: &Call,
    home: &Home,
    configuration: &Value,
) -> Result<Value, Failure> {
    let (model, effort) = (&call.request.evaluator.model, call.request.evaluator.effort);
    let client = json!({"name": "ebo-semantic-judge", "version": "1.0.0"});
    server.request("initialize", json!({"clientInfo": client, "capabilities": {"experimentalApi": true}}))?;
    server.send(json!({"method": "initialized", "params": {}}));

    let thread = json!({
        "model": model,
        "modelProvider": "openai",
        "cwd": home.working_folder().to_string_lossy(),
        "approvalPolicy": "never",
        "sandbox": "read-only",
        "ephemeral": true,
        "environments": [],
        "baseInstructions": call.wording.system,
        "developerInstructions": call.wording.system,
        "config": configuration,
    });
    let started = server.request("thread/start", thread)?;
    check_isolation(&started, call)?;
    turn.thread_id = Some(id_of("thread", &started)?);

    let input = json!([{"type": "text", "text": call.wording.user}]);
    // Written as text, so that the schema keeps its order.
    let input = format!(
        r#"{{"threadId":{},"model":{},"effort":"{effort}","environments":[],"input":{input},"outputSchema":{}}}"#,
        json!(turn.thread_id),
        json!(model),
        call.wording.schema
    );
    turn.id = Some(id_of("turn", &server.request("turn/start", input)?)?);
    loop {
        if let Some(response) = turn.note(&server.next_notification()?)? {
            return Ok(response);
        }
    }
}

fn id_of(what: &str, started: &Value) -> Result<String, Failure> {
    let id = started[what]["id"].as_str().filter(|id| !id.is_empty());
    id.map(str::to_owned).ok_or_else(|| Failure::provider(format!("`codex` started a {what} without an id.")))
}

/// The evidence is sent only after the server has confirmed each of these.
fn check_isolation(started: &Value, call: &Call) -> Result<(), Failure> {
    let evaluator = &call.request.evaluator;
    let expectations = [
        ("/thread/ephemeral", json!(true)),
        ("/model", json!(evaluator.model)),
        ("/modelProvider", json!("openai")),
        ("/approvalPolicy", json!("never")),
        ("/reasoningEffort", json!(evaluator.effort)),
        ("/instructionSources", json!([])),
        ("/sandbox/type", json!("readOnly")),
        ("/sandbox/networkAccess", json!(false)),
    ];
    for (pointer, expected) in expectations {
        let reported = started.pointer(pointer).unwrap_or(&Value::Null);
        if *reported != expected {
            let reported = sanitized(&reported.to_string());
            return Err(Failure::setup(format!(
                "`codex` is not isolated as asked: its thread has {pointer} {reported}, not {expected}."
            )));
        }
    }
    Ok(())
}
