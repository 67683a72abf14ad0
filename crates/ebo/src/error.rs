//! The one error of the toolkit.

use std::fmt::{self, Write};
use std::io;
use std::path::Path;

use ebo_contracts::rules::printable;
use ebo_contracts::{Finding, Invalid};

/// How many findings an error's sentence lists.
const LISTED_FINDINGS: usize = 20;

/// The result of anything that reads files or starts programs.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whether the answer is "no", or there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input was read, and does not hold. The program exits with 1.
    Refused,
    /// The work could not be done: wrong arguments, or a file that cannot be read or written. The program exits with 2.
    CannotRun,
}

/// Why something was not done. It reads as a sentence; findings stay data.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.sentence)]
pub struct Error(Box<Parts>);

#[derive(Debug)]
struct Parts {
    kind: ErrorKind,
    sentence: String,
    findings: Vec<Finding>,
}

impl Error {
    fn new(kind: ErrorKind, why: impl fmt::Display) -> Self {
        Self(Box::new(Parts { kind, sentence: why.to_string(), findings: Vec::new() }))
    }

    /// The input does not hold.
    pub fn refused(why: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Refused, why)
    }

    /// The work could not be done.
    pub fn cannot_run(why: impl fmt::Display) -> Self {
        Self::new(ErrorKind::CannotRun, why)
    }

    /// `cannot read a.json: No such file or directory`.
    pub(crate) fn io(verb: &str, path: impl AsRef<Path>, cause: io::Error) -> Self {
        Self::cannot_run(format_args!("cannot {verb} {}: {cause}", shown(path.as_ref())))
    }

    /// A file is refused for these findings, which are listed under its path.
    pub(crate) fn in_file(path: impl AsRef<Path>, findings: impl Into<Vec<Finding>>) -> Self {
        let (path, findings) = (shown(path.as_ref()), findings.into());
        let mut sentence = format!("{path} does not hold");
        for finding in findings.iter().take(LISTED_FINDINGS) {
            let gap = if finding.line().is_some() { "" } else { " " };
            _ = write!(sentence, "\n  {path}:{gap}{finding}");
        }
        if findings.len() > LISTED_FINDINGS {
            _ = write!(sentence, "\n  and {} more", findings.len() - LISTED_FINDINGS);
        }
        Self(Box::new(Parts { kind: ErrorKind::Refused, sentence, findings }))
    }

    /// Says what was being done: `cannot import run.jsonl: line 212: …`.
    pub(crate) fn context(mut self, doing: impl fmt::Display) -> Self {
        self.0.sentence = format!("{doing}: {}", self.0.sentence);
        self
    }

    /// Whether the answer is "no", or there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The findings, if a record was refused.
    pub fn findings(&self) -> &[Finding] {
        &self.0.findings
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        let findings = invalid.findings().to_vec();
        Self(Box::new(Parts { kind: ErrorKind::Refused, sentence: invalid.to_string(), findings }))
    }
}

/// A path, safe to print.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
