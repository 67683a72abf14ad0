//! What a call needs that a request does not hold.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The version of `codex` whose isolation has been checked.
pub const CODEX_VERSION: &str = "0.153.4";

/// How to reach a judge from this machine. It has no `Debug`, since it may hold a key.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// Set it, from any thread or a signal handler, to end the call with a failure of the kind `interrupted`.
    pub cancel: Arc<AtomicBool>,
    /// The bearer token for a chat endpoint. It is never recorded.
    pub api_key: Option<String>,
    /// The `claude` program, as a name on the search path or as a path.
    pub claude_program: PathBuf,
    /// The one version of `codex` that is accepted. It is recorded in the judgment and the assertion.
    pub codex_version: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cancel: Arc::default(),
            api_key: None,
            claude_program: "claude".into(),
            codex_version: CODEX_VERSION.to_owned(),
        }
    }
}
