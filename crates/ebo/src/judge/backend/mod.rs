//! The ways to reach a model, behind one trait. A backend makes one call, and never tries again.

mod chat;
mod claude;
mod codex;
mod completion;
mod function;
mod network;
mod process;
mod scratch;
mod service;
mod trace;

use std::path::{Path, PathBuf};

use ebo_contracts::json::Document;
use ebo_contracts::records::ebo::{JudgeBackendId, JudgeEnvironment, SemanticJudgeInput, SemanticJudgeRequest};
pub(super) use ebo_host::process::Watch;
use ebo_host::store::absolute;
use jiff::Timestamp;
use serde_json::Value;
pub(super) use trace::{Raw, Trace};

use super::failure::{Failure, Kind};
use super::options::Options;
use super::prompt::Wording;
use crate::Error;

/// What a backend is asked.
pub(super) struct Call<'a> {
    pub request: &'a SemanticJudgeRequest,
    pub input: &'a SemanticJudgeInput,
    pub wording: &'a Wording,
    pub watch: Watch<'a>,
    pub started: Timestamp,
}

pub(super) trait Backend {
    /// The version to record when the call does not report one.
    fn version(&self) -> &str;

    /// How the caller's environment variables are treated.
    fn environment(&self) -> JudgeEnvironment;

    /// Gives the model's response, unread. Whatever the outcome, `trace` holds what was received, and no process or
    /// temporary folder is left.
    fn ask(&self, call: &Call, trace: &mut Trace) -> Result<Value, Failure>;
}

pub(super) fn for_request<'a>(
    request: &SemanticJudgeRequest,
    options: &'a Options,
) -> Result<Box<dyn Backend + 'a>, Error> {
    let evaluator = &request.evaluator;
    Ok(match evaluator.backend_id() {
        JudgeBackendId::ClaudeAgentSdk => Box::new(claude::Claude { program: program_path(&options.claude_program)? }),
        JudgeBackendId::CodexAppServer => Box::new(codex::Codex {
            program: program_path(Path::new(evaluator.executable.as_deref().unwrap_or("codex")))?,
            required_version: &options.codex_version,
            network: network::variables(),
        }),
        JudgeBackendId::OpenaiCompatible => Box::new(chat::Chat::new(evaluator, options.api_key.as_deref())?),
        JudgeBackendId::Function => Box::new(function::Function(options.model.as_deref().ok_or_else(|| {
            Error::refused("the request is for a program's own function, which must be given as `Options::model`")
        })?)),
        other => return Err(Error::refused(format!("the backend {other} is not supported"))),
    })
}

/// A bare name is left for the search path. A path is made absolute, since the program runs in another folder.
pub(crate) fn program_path(program: &Path) -> Result<PathBuf, Error> {
    if program.parent().is_none_or(|folder| folder.as_os_str().is_empty()) {
        return Ok(program.to_owned());
    }
    // Equivalent paths must give one configuration digest, so `..` is resolved, by its letters alone.
    absolute(program)
}

/// Reads JSON as strictly as a record is read. The error says what is wrong, and quotes nothing.
fn parse_strictly(bytes: &[u8]) -> Result<Value, String> {
    Document::parse(bytes).map(|document| document.root().to_value()).map_err(|finding| finding.message().to_owned())
}

/// The JSON that a model wrote, alone or as the whole of one code fence. Words around it are not passed over.
fn parse_answer(answer: &str) -> Result<Value, Failure> {
    let fenced = answer.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let json = fenced.map_or(answer, |code| code.strip_prefix("json").or(code.strip_prefix("JSON")).unwrap_or(code));
    parse_strictly(json.as_bytes())
        .map_err(|why| Kind::MalformedResponse.because(format!("The response is not JSON: {why}.")))
}

/// The items of a JSON array; none for any other value.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The text of a JSON string; empty for any other value.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
