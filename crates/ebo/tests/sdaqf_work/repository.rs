//! The tutorial's project as a Git repository, and the steps that take it towards a release.

use std::os::unix::fs::PermissionsExt;

use crate::sdaqf_gates::git_folder::GitFolder;
use crate::support::Ran;

pub const TEST: &str = "sdaqf evidence run -- sh test.sh";
pub const INSTALL: &str = "sdaqf install --run {target}/bin/slug -- sh install.sh {target}";

pub struct Repository(GitFolder);

impl std::ops::Deref for Repository {
    type Target = GitFolder;

    fn deref(&self) -> &GitFolder {
        &self.0
    }
}

impl Repository {
    /// Committed with these further files, and set up with its baseline.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let repository = Self(GitFolder::new());
        repository.copy("examples/sdaqf-tutorial", "");
        files.iter().for_each(|(path, text)| _ = repository.write(path, text));
        repository.make_repository();
        repository.run("sdaqf init .").exits(0);
        repository.run("sdaqf ingest spec.md --output .sdaqf/baseline.json").exits(0);
        repository.write(".sdaqf/notes.md", "Synthetic notes: nothing is wrong.\n");
        repository
    }

    /// With a ledger that has only its diff review.
    pub fn with_ledger(files: &[(&str, &str)]) -> Self {
        let repository = Self::with(files);
        repository.run("sdaqf new ledger --diff-review .sdaqf/notes.md").exits(0);
        repository
    }

    /// With every record that G4 reads.
    pub fn for_release(files: &[(&str, &str)]) -> Self {
        let repository = Self::with_ledger(files);
        for line in [
            TEST,
            "sdaqf evidence add --from-file .sdaqf/notes.md --type manual-review",
            INSTALL,
            "sdaqf new review --reviewer checker --of builder --completed",
            "sdaqf new manifest --title Slug",
            "sdaqf new ui-validation",
            "sdaqf new release-candidate --license Apache-2.0",
        ] {
            repository.run(line).exits(0);
        }
        repository
    }

    /// Runs a line that ends in `--` with a shell script as its command.
    pub fn run_script(&self, line: &str, script: &str) -> Ran {
        Ran::of(self.command(line).args(["sh", "-c", script]))
    }

    /// Puts a shell script on the PATH.
    pub fn program(&self, name: &str, script: &str) {
        // A copy made by another process: a file that this one has open for writing may be busy when it is started.
        let source = self.write(".sdaqf/script", format!("#!/bin/sh\n{script}\n"));
        std::fs::create_dir_all(self.path(".sdaqf/bin")).unwrap();
        let program = self.path(".sdaqf/bin").join(name);
        Ran::of(self.isolated("cp").args([&source, &program])).exits(0);
        std::fs::set_permissions(program, std::fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// The evidence of each check that fails, in any gate.
    pub fn failures(&self) -> Vec<String> {
        let stages = self.run("sdaqf gate all --json").json()["stages"].clone();
        let checks = stages.as_array().unwrap().iter().flat_map(|stage| stage["result"]["checks"].as_array().unwrap());
        let failed = checks.filter(|check| check["passed"] == false);
        failed
            .map(|check| format!("{}: {}", check["check_id"].as_str().unwrap(), check["evidence"].as_str().unwrap()))
            .collect()
    }
}

/// Has the shape of a GitHub token, without being one that a scanner finds in this file.
pub fn token() -> String {
    format!("ghp_{}", "x7".repeat(18))
}
