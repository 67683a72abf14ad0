//! The files and bundles that give no run, and why.

use std::fmt;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::printable;
use ebo_host::shown;

use crate::Error;
use crate::evidence::reason_without_path;

/// A file or bundle that gives no run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetAside {
    /// The file or folder.
    pub path: PathBuf,
    /// Why not.
    pub reason: Reason,
}

/// Why a file or bundle gives no run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It is a run that counts elsewhere: in another format, in a later state, or as it is.
    Copy {
        /// The log or bundle that counts.
        of: PathBuf,
    },
    /// It is a harness's own review of the agent, and not the agent's work.
    Reviewer,
    /// It is named like a log, and is in no known format.
    NotALog,
    /// It could not be read, so runs may be missing.
    Unreadable(String),
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", shown(&self.path))?;
        match &self.reason {
            Reason::Copy { of } => write!(f, "the same run as {}", shown(of)),
            Reason::Reviewer => f.write_str("the harness's own reviewer, not the agent"),
            Reason::NotALog => f.write_str("not a log in a known format"),
            Reason::Unreadable(why) => f.write_str(&printable(why)),
        }
    }
}

impl SetAside {
    pub(super) fn unreadable(path: &Path, error: &Error) -> Self {
        SetAside { path: path.to_owned(), reason: Reason::Unreadable(reason_without_path(error, path)) }
    }
}
