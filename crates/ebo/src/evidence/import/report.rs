//! What became of each file of a folder that was imported.

use std::path::{Path, PathBuf};

use super::stage::Imported;
use crate::evidence::reason_without_path;
use crate::{Error, ErrorKind};

/// What became of each file of a folder. Paths of logs are below that folder.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FolderReport {
    /// How many files are logs in a known format.
    pub logs: usize,
    /// The new bundles.
    pub imported: Vec<Imported>,
    /// Logs that the corpus already holds, each with its bundle.
    pub unchanged: Vec<(PathBuf, PathBuf)>,
    /// The bundles of those that were given another task, model or patterns.
    pub relabelled: Vec<PathBuf>,
    /// Bundles that had lost a file, which was put back from its log.
    pub restored: Vec<PathBuf>,
    /// Files that are in no bundle.
    pub skipped: Vec<Skipped>,
    /// The line and `log` of each row of the map that matched no log.
    pub unused_labels: Vec<(u64, String)>,
}

/// A file that was not imported.
#[derive(Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// The file.
    pub path: PathBuf,
    /// Why not.
    pub reason: String,
    /// Whether reading or writing failed, so that another try may succeed.
    pub failed: bool,
}

impl FolderReport {
    pub(super) fn below(mut self, folder: &Path) -> Self {
        let below = |path: &mut PathBuf| *path = path.strip_prefix(folder).unwrap_or(path).to_owned();
        self.imported.iter_mut().for_each(|imported| below(&mut imported.log));
        self.unchanged.iter_mut().for_each(|(log, _)| below(log));
        self.skipped.iter_mut().for_each(|skipped| below(&mut skipped.path));
        self.skipped.sort_by(|left, right| left.path.cmp(&right.path));
        self
    }
}

impl Skipped {
    pub(super) fn new(path: &Path, reason: impl Into<String>) -> Self {
        Skipped { path: path.to_owned(), reason: reason.into(), failed: false }
    }

    pub(super) fn for_error(path: &Path, error: &Error) -> Self {
        Skipped { failed: error.kind() == ErrorKind::CannotRun, ..Skipped::new(path, reason_without_path(error, path)) }
    }
}
