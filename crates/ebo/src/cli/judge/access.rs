//! How this machine reaches the model, and how a signal ends a call.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use ebo_contracts::__private::quoted;

use crate::cli::signals::cancel_on_signals;
use crate::judge::Options;
use crate::{Error, Result};

/// How to reach the model from here. None of it is in a request.
#[derive(clap::Args)]
#[command(next_help_heading = "Reaching the model")]
pub(in crate::cli) struct AccessArgs {
    /// The environment variable that holds the key of a chat endpoint
    #[arg(long, value_name = "NAME")]
    pub api_key_env: Option<String>,
    /// The `claude` program
    #[arg(long, value_name = "PATH", default_value = "claude")]
    pub claude_program: PathBuf,
    /// Accept only this version of `codex`
    #[arg(long, value_name = "VERSION", value_parser = NonEmptyStringValueParser::new())]
    codex_version: Option<String>,
}

impl AccessArgs {
    /// From here on, a signal to end the program cancels the judgment instead, so that it leaves its record.
    pub fn options(self) -> Result<Options> {
        let options = Options {
            api_key: self.api_key_env.as_deref().map(read_key).transpose()?,
            claude_program: self.claude_program,
            codex_version: self.codex_version.unwrap_or_default(),
            ..Options::default()
        };
        cancel_on_signals(&options.cancel)?;
        Ok(options)
    }
}

fn read_key(variable: &str) -> Result<String> {
    let key = std::env::var(variable).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    key.ok_or_else(|| {
        Error::cannot_run(format!("--api-key-env names the variable {}, which is not set", quoted(variable)))
    })
}
