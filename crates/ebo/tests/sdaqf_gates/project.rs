//! The example project as a Git repository in `work/`, with its records beside it.

use crate::sdaqf_gates::git_folder::GitFolder;
use crate::support::Ran;

pub const G2: &str =
    "sdaqf gate implementation baseline.json --ledger ledger.json --specification work/spec.md --root work";
pub const G3: &str = "sdaqf gate review review.json --baseline baseline.json --specification work/spec.md --root work";
pub const CANDIDATE: &str = "sdaqf candidate work/spec.md --root work";
pub const ADD: &str = "sdaqf evidence add ledger.json addition.json";

pub struct Project(GitFolder);

impl std::ops::Deref for Project {
    type Target = GitFolder;

    fn deref(&self) -> &GitFolder {
        &self.0
    }
}

impl Project {
    /// The repository, with its baseline ingested.
    pub fn new() -> Self {
        let project = Self(GitFolder::new());
        project.copy("examples/sdaqf", "");
        Ran::of(project.isolated("sh").args(["make-repository.sh", "work"])).exits(0);
        project.run("sdaqf ingest work/spec.md --output baseline.json").exits(0);
        project
    }

    /// Runs Git in `work/`.
    pub fn git(&self, line: &str) -> String {
        self.0.git(&format!("-C work {line}"))
    }
}
