//! A temporary folder in which the program can run Git. All tests of SDAQF that need a repository build on it.

use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

use crate::support::{Ran, Scratch};

pub struct GitFolder(Scratch);

impl std::ops::Deref for GitFolder {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl GitFolder {
    /// Empty, and no repository yet.
    pub fn new() -> Self {
        Self(Scratch::new())
    }

    /// A program to start here. Git reads none of this machine's configuration and finds no repository above, and the
    /// programs of `.sdaqf/bin` come first on the PATH.
    pub fn isolated(&self, program: impl AsRef<OsStr>) -> Command {
        let inherited = std::env::var_os("PATH").unwrap();
        let path = [self.path(".sdaqf/bin")].into_iter().chain(std::env::split_paths(&inherited));
        let mut command = Command::new(program);
        command.current_dir(self.root()).env_clear().env("PATH", std::env::join_paths(path).unwrap());
        command.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CEILING_DIRECTORIES", self.root().parent().unwrap());
        command
    }

    /// The program, with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut ebo = self.isolated(env!("CARGO_BIN_EXE_ebo"));
        ebo.args(line.split_whitespace());
        ebo
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Runs Git, which must succeed, and gives its output.
    pub fn git(&self, line: &str) -> String {
        let mut git = self.isolated("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
        Ran::of(git.args(line.split_whitespace())).exits(0).stdout
    }

    /// Makes the folder a repository on the branch `main`, with its files committed.
    pub fn make_repository(&self) {
        self.git("init --quiet --initial-branch=main");
        self.commit();
    }

    pub fn commit(&self) {
        self.git("add --all");
        self.git("commit --quiet --allow-empty --message=Work");
    }

    pub fn edit(&self, name: &str, edit: impl FnOnce(Value) -> Value) {
        self.write_json(name, &edit(self.read_json(name)));
    }
}
