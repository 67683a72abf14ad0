//! The rules: which commands are checks, how runners report, and which files are code.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use ebo_contracts::Record;
use ebo_contracts::records::ebo::{CheckRules, CommandPatterns};
use ebo_host::read::read_bytes;

use super::commands::{Commands, Patterns, Phrases};
use super::kinds::Kinds;
use super::paths::Globs;
use super::summaries::{Signs, Summaries};
use crate::{Error, Result};

/// The built-in rules, as an `ebo-rs.check-rules/v1` record.
pub const BUILT_IN_RULES: &str = include_str!("rules.json");

static BUILT_IN: LazyLock<Rules> = LazyLock::new(|| {
    // A test holds the file to its schema.
    let rules = serde_json::from_str(BUILT_IN_RULES).unwrap_or_else(|_| CheckRules::new());
    let mut phrases = Phrases::default();
    add_phrases(&mut phrases, 0, &rules);
    let summaries = vec![Arc::new(Summaries::new(rules.summaries.as_deref().unwrap_or_default()))];
    Rules(Arc::new(Tables { commands: Commands { phrases, patterns: Vec::new() }, summaries, globs: Globs::default() }))
});

/// Which commands are checks, how runners report their results, and which files are code. Cloning is cheap.
#[derive(Clone)]
pub struct Rules(Arc<Tables>);

#[derive(Clone)]
struct Tables {
    commands: Commands,
    summaries: Vec<Arc<Summaries>>,
    globs: Globs,
}

impl Rules {
    /// The rules that come with the program.
    pub fn built_in() -> Rules {
        BUILT_IN.clone()
    }

    /// The built-in rules and those of a file, which is an `ebo-rs.check-rules/v1` or `ebo.command-patterns/v1` record.
    ///
    /// # Errors
    ///
    /// `CannotRun` if the file cannot be read, is invalid, or holds a pattern that does not compile.
    pub fn read(path: impl AsRef<Path>) -> Result<Rules> {
        let path = path.as_ref();
        let bytes = read_bytes(path)?;
        let invalid = |it: ebo_contracts::Invalid| Error::cannot_run(Error::in_file(path, it.findings()));
        let rules = if ebo_contracts::validate(&bytes).contract() == Some(CommandPatterns::CONTRACT) {
            Rules::with_patterns(&ebo_contracts::parse::<CommandPatterns>(&bytes).map_err(invalid)?.into_inner())
        } else {
            Rules::with(&ebo_contracts::parse::<CheckRules>(&bytes).map_err(invalid)?.into_inner())
        };
        rules.map_err(|error| error.context(format!("cannot use {}", ebo_host::shown(path))))
    }

    /// The built-in rules and these. Where both have the same command, these decide.
    ///
    /// # Errors
    ///
    /// `CannotRun` if a regular expression or a glob does not compile.
    pub fn with(rules: &CheckRules) -> Result<Rules> {
        let mut tables = Tables::clone(&BUILT_IN.0);
        add_phrases(&mut tables.commands.phrases, 1, rules);
        let summaries = Summaries::new(rules.summaries.as_deref().unwrap_or_default());
        summaries.compiled().map_err(|cause| unusable(cause.clone()))?;
        tables.summaries.push(Arc::new(summaries));
        tables.globs = Globs { code: globs(&rules.code)?, not_code: globs(&rules.not_code)? };
        Ok(Rules(Arc::new(tables)))
    }

    /// The built-in rules, and as checks also the commands that match these regular expressions.
    ///
    /// # Errors
    ///
    /// `CannotRun` if a regular expression does not compile.
    pub fn with_patterns(patterns: &CommandPatterns) -> Result<Rules> {
        BUILT_IN.and_patterns(patterns)
    }

    pub(super) fn and_patterns(&self, patterns: &CommandPatterns) -> Result<Rules> {
        let mut tables = Tables::clone(&self.0);
        tables.commands.patterns.push(Patterns::new(patterns).map_err(unusable)?);
        Ok(Rules(Arc::new(tables)))
    }

    pub(super) fn commands(&self) -> &Commands {
        &self.0.commands
    }

    pub(super) fn globs(&self) -> &Globs {
        &self.0.globs
    }

    /// Does now what the first check would otherwise wait for.
    pub(crate) fn compile_summaries(&self) {
        self.0.summaries.iter().for_each(|summaries| _ = summaries.compiled());
    }

    pub(super) fn signs(&self, lines: &[&str]) -> Signs {
        Signs::read(lines, &self.0.summaries.iter().map(Arc::as_ref).collect::<Vec<_>>())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").finish_non_exhaustive()
    }
}

fn add_phrases(phrases: &mut Phrases, source: usize, rules: &CheckRules) {
    fn listed(list: &Option<Vec<String>>) -> &[String] {
        list.as_deref().unwrap_or_default()
    }
    let checks = [
        (&rules.test, Kinds::TEST),
        (&rules.build, Kinds::BUILD),
        (&rules.types, Kinds::TYPES),
        (&rules.lint, Kinds::LINT),
    ];
    for (list, kinds) in checks {
        phrases.add(source, listed(list), |meaning| meaning.kinds |= kinds);
    }
    phrases.add(source, listed(&rules.exercise), |meaning| meaning.exercises = true);
    phrases.add(source, listed(&rules.wrappers), |meaning| meaning.wraps = true);
    phrases.add(source, listed(&rules.task_runners), |meaning| meaning.runs_tasks = true);
    phrases.add(source, listed(&rules.ignore), |_| {});
}

fn globs(list: &Option<Vec<String>>) -> Result<Vec<glob::Pattern>> {
    let compile = |text: &String| {
        // As in an ignore file, a folder stands for all that it holds.
        let whole = if text.ends_with('/') { format!("{text}**") } else { text.clone() };
        glob::Pattern::new(whole.trim_start_matches("./").trim_start_matches('/'))
            .map_err(|cause| Error::cannot_run(format!("{text} is not a usable glob: {cause}")).caused_by(cause))
    };
    list.iter().flatten().map(compile).collect()
}

fn unusable(cause: regex::Error) -> Error {
    Error::cannot_run(format!("a pattern is not a usable regular expression: {cause}")).caused_by(cause)
}
