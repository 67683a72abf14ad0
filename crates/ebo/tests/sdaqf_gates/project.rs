//! The example project as a Git repository in `work/`, with its records beside it.

use std::process::Command;

use serde_json::Value;

use crate::support::{Ran, Scratch, command};

pub const G2: &str =
    "sdaqf gate implementation baseline.json --ledger ledger.json --specification work/spec.md --root work";
pub const G3: &str = "sdaqf gate review review.json --baseline baseline.json --specification work/spec.md --root work";
pub const CANDIDATE: &str = "sdaqf candidate work/spec.md --root work";
pub const ADD: &str = "sdaqf evidence add ledger.json addition.json";

pub struct Project(Scratch);

impl std::ops::Deref for Project {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Project {
    /// The repository, with its baseline ingested.
    pub fn new() -> Self {
        let project = Self(Scratch::new());
        project.copy("examples/sdaqf", "");
        Ran::of(project.isolated(Command::new("sh")).args(["make-repository.sh", "work"])).exits(0);
        project.run("sdaqf ingest work/spec.md --output baseline.json").exits(0);
        project
    }

    /// Git is found on the PATH, and reads none of this machine's configuration.
    fn isolated(&self, mut command: Command) -> Command {
        command.current_dir(self.root()).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CEILING_DIRECTORIES", self.root().parent().unwrap());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut ebo = self.isolated(command(self.root()));
        ebo.args(line.split_whitespace());
        ebo
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    pub fn git(&self, line: &str) -> String {
        let mut git = self.isolated(Command::new("git"));
        git.args(["-C", "work", "-c", "user.name=test", "-c", "user.email=test@example.org"]);
        Ran::of(git.args(line.split_whitespace())).exits(0).stdout
    }

    pub fn edit(&self, name: &str, edit: impl FnOnce(Value) -> Value) {
        self.write_json(name, &edit(self.read_json(name)));
    }
}
