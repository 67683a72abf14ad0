//! The temporary home in which `codex` runs, and the configuration that leaves its model no tools.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use ebo_contracts::__private::quoted;
use ebo_contracts::records::ebo::{JudgeEffort, RequestedJudge};
use ebo_contracts::{Digest, json};
use ebo_host::store;
use serde_json::{Map, Value, json};

use crate::Error;
use crate::judge::backend::process::{OutputLimit, Process};
use crate::judge::backend::scratch::Scratch;
use crate::judge::backend::{Watch, items, parse_strictly, text};
use crate::judge::failure::{Failure, Kind, sanitized};

/// The variables that point at the temporary home, and those that are passed on. Besides them it gets only those for
/// proxies and certificates.
pub(super) const HOME_KEYS: [&str; 2] = ["HOME", "CODEX_HOME"];
pub(super) const PASSED_KEYS: [&str; 4] = ["PATH", "LANG", "LC_ALL", "TMPDIR"];

const DISABLED_FEATURES: [&str; 26] = [
    "shell_tool",
    "unified_exec",
    "apps",
    "plugins",
    "hooks",
    "memories",
    "multi_agent",
    "multi_agent_v2",
    "browser_use",
    "browser_use_external",
    "computer_use",
    "image_generation",
    "view_image",
    "code_mode",
    "code_mode_host",
    "goals",
    "skill_search",
    "skill_mcp_dependency_install",
    "tool_suggest",
    "remote_plugin",
    "recommended_plugins",
    "shell_snapshot",
    "workspace_dependencies",
    "sleep_tool",
    "default_mode_request_user_input",
    "request_permissions_tool",
];

/// Members of a catalog entry that give its model tools even though their features are disabled.
const TOOL_SWITCHES: [&str; 2] = ["tool_mode", "multi_agent_version"];

const PROBE_TIME: Duration = Duration::from_secs(20);
const PROBE_LIMIT: OutputLimit = OutputLimit { mebibytes: 4, kind: Kind::Provider };
const INSTRUCTIONS: &str = "instructions.md";
const CATALOG: &str = "models.json";

/// Removed when dropped.
pub(super) struct Home<'a> {
    program: &'a Path,
    network: &'a [(&'static str, OsString)],
    scratch: Scratch,
}

impl<'a> Home<'a> {
    pub fn create(
        program: &'a Path,
        network: &'a [(&'static str, OsString)],
        instructions: &str,
    ) -> Result<Self, Failure> {
        let home = Self { program, network, scratch: Scratch::create()? };
        store::write_new(&home.path(INSTRUCTIONS), instructions.as_bytes()).map_err(cannot_prepare)?;
        Ok(home)
    }

    pub fn root(&self) -> &Path {
        self.scratch.root()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.root().join(name)
    }

    pub fn working_folder(&self) -> PathBuf {
        self.scratch.working_folder()
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.program);
        command
            .env_clear()
            .envs(HOME_KEYS.map(|key| (key, self.scratch.root())))
            .envs(PASSED_KEYS.into_iter().filter_map(|key| Some((key, std::env::var_os(key)?))))
            .envs(self.network.iter().cloned())
            .current_dir(self.working_folder());
        command
    }

    /// What `codex` prints for a short command.
    fn probe(&self, arguments: &[&str], watch: Watch) -> Result<Vec<u8>, Failure> {
        let watch = watch.within(PROBE_TIME);
        let mut process = Process::start("codex", self.command().args(arguments), PROBE_LIMIT)?;
        process.close_input();
        let mut output = Vec::new();
        let mut read = || {
            while let Some(line) = process.next_line(watch)? {
                output.extend(line);
            }
            process.finish(watch)
        };
        // If the time of the whole call is up as well, that takes precedence later.
        read().map_err(|failure| match failure.kind {
            Kind::Timeout => Failure::provider(format!("`codex {}` did not answer in time.", arguments.join(" "))),
            _ => failure,
        })?;
        Ok(output)
    }

    pub fn version_line(&self, watch: Watch) -> Result<String, Failure> {
        Ok(sanitized(&String::from_utf8_lossy(&self.probe(&["--version"], watch)?)))
    }

    /// Writes a catalog that has only the judge's model, without its tools. Gives the digest of that entry, and the
    /// effort that `codex` will send.
    pub fn write_catalog(&self, judge: &RequestedJudge, watch: Watch) -> Result<(Digest, JudgeEffort), Failure> {
        let model = judge.model.as_str();
        let bundled = parse_strictly(&self.probe(&["debug", "models", "--bundled"], watch)?)
            .map_err(|why| Failure::setup(format!("The model catalog of `codex` is not JSON: {why}.")))?;
        let models = items(&bundled["models"]);
        let Some(mut entry) = models.iter().find(|entry| entry["slug"] == model).and_then(Value::as_object).cloned()
        else {
            let known: Vec<_> = models.iter().map(|entry| text(&entry["slug"])).collect();
            let known = sanitized(&known.join(", "));
            return Err(Failure::setup(format!("`codex` has no model {}. It has: {known}.", quoted(model))));
        };
        entry.insert("apply_patch_tool_type".to_owned(), Value::Null);
        entry.insert("experimental_supported_tools".to_owned(), json!([]));
        entry.retain(|name, _| !TOOL_SWITCHES.contains(&name.as_str()));
        let entry = Value::Object(entry);
        store::write_new(&self.path(CATALOG), json!({"models": [entry]}).to_string().as_bytes())
            .map_err(cannot_prepare)?;
        Ok((json::digest(&entry), sent_effort(&entry, judge)?))
    }

    pub fn configuration(&self, effort: JudgeEffort) -> Value {
        let mut features: Map<_, _> = DISABLED_FEATURES.iter().map(|name| (name.to_string(), json!(false))).collect();
        features.insert("skip_host_skill_discovery".to_owned(), json!(true));
        let off = json!({"enabled": false});
        json!({
            "approval_policy": "never",
            "sandbox_mode": "read-only",
            "web_search": "disabled",
            "model_catalog_json": self.path(CATALOG).to_string_lossy(),
            "model_instructions_file": self.path(INSTRUCTIONS).to_string_lossy(),
            "model_reasoning_effort": effort,
            "tools": {"update_plan": off, "experimental_request_user_input": off},
            "features": features,
            "mcp_servers": {},
            "plugins": {},
            "hooks": {},
            "project_doc_max_bytes": 0,
            "orchestrator": {"skills": off},
            "skills": {"bundled": off, "include_instructions": false},
            "analytics": off,
            "otel": {"exporter": "none", "trace_exporter": "none", "log_user_prompt": false},
        })
    }

    /// The command that starts the app-server under `configuration`.
    pub fn server(&self, configuration: &Value) -> Command {
        let mut command = self.command();
        command.args(["app-server", "--listen", "stdio://", "--strict-config"]);
        for (key, value) in configuration.as_object().into_iter().flatten() {
            command.arg("-c").arg(format!("{key}={}", toml(value)));
        }
        command
    }
}

/// `ultra` is a mode of `codex` and not an effort of the service, so it sends the one that the entry names for it.
fn sent_effort(entry: &Value, judge: &RequestedJudge) -> Result<JudgeEffort, Failure> {
    let levels: Vec<_> =
        items(&entry["supported_reasoning_levels"]).iter().map(|level| text(&level["effort"])).collect();
    match judge.effort {
        effort if effort == JudgeEffort::Unstated || !levels.is_empty() && !levels.contains(&effort.as_str()) => {
            let (model, known) = (quoted(&judge.model), sanitized(&levels.join(", ")));
            Err(Failure::setup(format!("`codex` has no effort {effort} for {model}. It has: {known}.")))
        }
        JudgeEffort::Ultra => Ok(text(&entry["multi_agent_reasoning_effort"]).parse().unwrap_or(JudgeEffort::Max)),
        effort => Ok(effort),
    }
}

fn cannot_prepare(cause: Error) -> Failure {
    Failure::setup(format!("Cannot prepare a temporary home for `codex`: {cause}."))
}

/// TOML spells strings, numbers and booleans as JSON does.
fn toml(value: &Value) -> String {
    let Value::Object(members) = value else { return value.to_string() };
    let members: Vec<_> = members.iter().map(|(key, member)| format!("{}={}", json!(key), toml(member))).collect();
    format!("{{{}}}", members.join(","))
}
