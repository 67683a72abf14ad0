//! The trace of one attempt in a browser.

use std::sync::LazyLock;

use ebo_contracts::__private::compute::sdaqf::values::is_digest;
use ebo_contracts::__private::rules::sdaqf::fold;
use ebo_contracts::records::sdaqf::{Browser, Candidate, EvidenceStatus, FileReference, UiObservation};
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::published::require_all;

const EXECUTABLES: [(Browser, &[&str]); 6] = [
    (Browser::Chromium, &["chromium", "chromium-browser", "chromium.exe"]),
    (Browser::Chrome, &["chrome", "chrome.exe", "google-chrome", "google-chrome-stable"]),
    (Browser::Edge, &["microsoft-edge", "msedge", "msedge.exe"]),
    (Browser::Firefox, &["firefox", "firefox.exe"]),
    (Browser::Safari, &["safari"]),
    (Browser::WebKit, &["playwright-webkit", "webkit"]),
];
const VERSION: &str = r"^[0-9]{1,4}(\.[0-9]{1,8}){1,4}([-+][A-Za-z0-9][A-Za-z0-9._-]{0,63})?$";

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BrowserTrace {
    schema_version: String,
    candidate: Candidate,
    observation: Value,
    screenshots: Vec<FileReference>,
    execution: Execution,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Execution {
    pub runner_id: String,
    pub executable: String,
    pub browser_version: String,
    pub returncode: i64,
    pub duration_ms: u64,
    pub stdout_sha256: String,
    pub stderr_sha256: String,
    pub network_mode: String,
}

/// The browser that has a program of this name.
pub(crate) fn browser_of(executable: &str) -> Option<Browser> {
    EXECUTABLES.into_iter().find(|(_, names)| names.contains(&fold(executable).as_str())).map(|(browser, _)| browser)
}

pub(crate) fn is_browser_version(text: &str) -> bool {
    static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(VERSION).ok());
    PATTERN.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

impl BrowserTrace {
    pub fn new(candidate: &Candidate, attempt: &UiObservation, execution: Execution) -> Self {
        let (candidate, screenshots) = (candidate.clone(), attempt.screenshots.clone());
        Self { schema_version: "1.0".to_owned(), candidate, observation: observed(attempt), screenshots, execution }
    }

    /// The rest of a sentence that says why this is no trace of the attempt.
    pub fn check(&self, candidate: &Candidate, attempt: &UiObservation) -> Result<(), &'static str> {
        let run = &self.execution;
        let is_id_byte = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'-';
        let is_id = |id: &str| (1..=64).contains(&id.len()) && !id.starts_with('-') && id.bytes().all(is_id_byte);
        require_all([
            (self.schema_version == "1.0", "has another schema_version than 1.0"),
            (self.candidate == *candidate, "is about another state of the repository"),
            (self.observation == observed(attempt), "tells of another observation than the attempt's"),
            (self.screenshots == attempt.screenshots, "lists other screenshots than the attempt's"),
            (run.runner_id.strip_prefix("RUN-").is_some_and(is_id), "has a malformed runner_id"),
            (attempt.command.first().map(|word| fold(word)) == Some(fold(&run.executable)), "ran another program"),
            (browser_of(&run.executable) == Some(attempt.browser), "ran a program that is not the attempt's browser"),
            (is_browser_version(&run.browser_version), "has a malformed browser_version"),
            ((-255..=255).contains(&run.returncode), "has a returncode beyond 255"),
            (run.returncode == 0 || attempt.status != EvidenceStatus::Pass, "shows that the browser failed"),
            (run.duration_ms <= 300_000, "took over five minutes"),
            (is_digest(&run.stdout_sha256) && is_digest(&run.stderr_sha256), "has a malformed digest"),
            (run.network_mode == "offline", "was not made offline"),
        ])
    }
}

/// The attempt less its number and its files.
fn observed(attempt: &UiObservation) -> Value {
    let mut value = json!(attempt);
    if let Some(members) = value.as_object_mut() {
        members.retain(|name, _| !matches!(name.as_str(), "attempt" | "screenshots" | "trace"));
    }
    value
}
