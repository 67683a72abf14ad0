//! What one shell step adds to a run's history.

use super::commands::{Classified, Role};
use super::git::{git_facts, git_subcommand};
use super::history::{Act, Doubt, has_failing_test};
use super::inline_programs::program_text;
use super::kinds::Kinds;
use super::paths::{file_name, is_source, is_test_file, resolve};
use super::reader::Reader;
use super::results::{CheckRun, Ending, Line, known_checks, shown_checks};
use super::shell_edits::{How, ShellEdits};
use super::summaries::{Says, lines_of, without_colours};
use super::verdict::FactKind;
use super::weakened_tests;
use super::word_list::is_among;
use crate::shell::{Command, Joint, Script};
use crate::transcript::{self, Outcome, Step};

/// Reading a line takes time that grows with the square of its commands, so a longer one is not read.
const MAX_COMMANDS: usize = 200;
const MAX_AWAITED: usize = 16;
const NAMES_LOG_FILE: &str = "Output is being written to: ";

/// Adds the edits, checks and facts of a command.
pub(super) fn read(reader: &mut Reader<'_>, step: &Step, shell: &transcript::Command) {
    let outcome = step.outcome().unwrap_or(Outcome::Unknown);
    if outcome == Outcome::Refused {
        return;
    }
    let script = Script::parse(&shell.text);
    if script.commands.len() > MAX_COMMANDS {
        return reader.push(Act::Doubt(Doubt::UnreadableCommand));
    }
    let roles: Vec<_> = script.commands.iter().map(|it| reader.rules.commands().classify(&it.words)).collect();
    if !roles.iter().any(|it| matches!(it.role, Role::Check(_))) {
        reader.read_awaited(&shell.text, shell.output.as_ref());
    }
    let exit = match outcome {
        _ if shell.shared_output => None,
        Outcome::Succeeded => shell.exit.or(Some(0)),
        Outcome::Failed => shell.exit.or(Some(1)),
        _ => shell.exit,
    };
    // Most commands only read files, and their output is most of a log.
    let matters = exit != Some(0) || roles.iter().any(|it| it.role != Role::Ignored || runs_hooks(it));
    let output = shell.output.as_ref().filter(|_| matters).and_then(|text| text.read().ok()).unwrap_or_default();
    let output = without_colours(&output);
    let mut line = Line::new(&script.commands, &roles, lines_of(&output));
    let log_file = memchr::memmem::find(output.as_bytes(), NAMES_LOG_FILE.as_bytes())
        .and_then(|at| output.get(at + NAMES_LOG_FILE.len()..)?.split_whitespace().next());
    line.exit = exit.filter(|_| log_file.is_none() || shell.background);
    line.has_output = exit.is_some() || shell.output.is_some();
    line.shares_output = shell.shared_output;
    line.is_unfinished =
        matches!(outcome, Outcome::Interrupted | Outcome::Pending) || log_file.is_some() && !shell.background;

    let folder = shell.cwd.as_deref().or(reader.transcript.project.as_deref());
    let checks = known_checks(&line, reader.rules);
    let mut walk =
        Walk { reader, line: &line, checks: &checks, folder, log_file: log_file.map(|it| it.trim_end_matches('.')) };
    for (index, (command, classified)) in script.commands.iter().zip(&roles).enumerate() {
        walk.command(index, command, classified);
    }
    if !script.is_complete && exit != Some(2) {
        reader.push(Act::Doubt(Doubt::UnreadableCommand));
    }
}

fn runs_hooks(classified: &Classified<'_>) -> bool {
    classified.program() == "git" && is_among(git_subcommand(classified.arguments()).0, "commit push merge")
}

struct Walk<'a, 'r> {
    reader: &'a mut Reader<'r>,
    line: &'a Line<'a>,
    checks: &'a [(usize, CheckRun)],
    folder: Option<&'a str>,
    /// Where the agent's harness keeps the output of a command in the background.
    log_file: Option<&'a str>,
}

impl Walk<'_, '_> {
    fn command(&mut self, index: usize, command: &Command, classified: &Classified<'_>) {
        let folder = resolve(self.folder, command.directory.as_deref().unwrap_or("."));
        let follows_failure =
            self.checks.iter().any(|(at, run)| run.ending == Ending::Failed && self.line.guards(*at, index));
        if follows_failure && !self.line.is_check(index) {
            return;
        }
        let edits = ShellEdits { project: &self.reader.project, commands: self.line.commands, folder: &folder }
            .of(command, classified);
        if !edits.is_empty() {
            if !self.has_failed(index, classified.program()) {
                let adds_skip = || weakened_tests::has_skip_mark(&program_text(command, classified));
                let is_test = edits.iter().any(|it| is_test_file(&it.path) && it.how == How::Changed);
                if is_test && adds_skip() && has_failing_test(&self.reader.events) {
                    self.reader.push(Act::Fact(FactKind::TestSkipped));
                }
                edits.into_iter().for_each(|change| self.reader.change(change));
            }
            return;
        }
        match &classified.role {
            Role::Check(_) => {
                for (_, run) in self.checks.iter().filter(|(at, _)| *at == index) {
                    self.check(run.clone(), command, &folder);
                }
            }
            Role::Ignored => self.ordinary(index, command, classified, &folder),
            Role::Asks if self.is_configured(classified.program()) => self.reader.push(Act::Exercise),
            Role::Asks => {}
            _ => self.possible_check(index, command, classified, &folder),
        }
    }

    fn has_failed(&self, index: usize, program: &str) -> bool {
        let is_own = self.line.exit.is_some_and(|it| it != 0) && self.line.decides_status(index);
        let names = |program: &str| {
            self.line.output_of(index).iter().any(|it| it.strip_prefix(program).is_some_and(|it| it.starts_with(": ")))
        };
        let has_no_folder = self.line.output_of(index).iter().any(|it| it.contains("cd:"));
        is_own && (self.line.suspects(index).next().is_none() || names(program) || has_no_folder)
    }

    fn check(&mut self, mut run: CheckRun, command: &Command, folder: &str) {
        if self.reader.is_stashed {
            return;
        }
        run.check.folder = resolve(Some(folder), &run.check.folder);
        if !run.ending.is_settled() {
            let tee = command.piped_to.and_then(|at| self.line.commands.get(at)).filter(|it| it.program() == "tee");
            let files = command
                .writes
                .iter()
                .chain(tee.and_then(|it| it.words.last()))
                .map(String::as_str)
                .chain(self.log_file);
            for file in files.filter(|file| !file.starts_with("/dev/") && !file.is_empty()) {
                self.reader.awaited.retain(|(other, _)| other != file);
                self.reader.awaited.truncate(MAX_AWAITED - 1);
                self.reader.awaited.insert(0, (file.to_owned(), self.reader.events.len()));
            }
        }
        self.reader.push(Act::Check(run));
    }

    /// Adds the checks that the command's output shows. False if it shows none.
    fn shown(&mut self, index: usize, command: &Command, name: &str, wanted: Kinds, folder: &str) -> bool {
        let neighbours = self.line.neighbours(index);
        let known: Kinds =
            self.checks.iter().filter(|(at, _)| neighbours.contains(at)).map(|(_, run)| run.check.kinds).collect();
        let runs = shown_checks(self.line, index, name, wanted.without(known), self.reader.rules);
        let has_any = !runs.is_empty();
        runs.into_iter().for_each(|run| self.check(run, command, folder));
        has_any
    }

    /// A script, a task or a program that is no known check.
    fn possible_check(&mut self, index: usize, command: &Command, classified: &Classified<'_>, folder: &str) {
        let (name, wanted, act) = match &classified.role {
            // `cargo run` compiles first, which does not make it a check.
            Role::Exercises(name) => (name.as_str(), Kinds::TEST, Act::Exercise),
            Role::Script(path) if is_agents_own(path) => return,
            Role::Script(path) => (file_name(path), Kinds::ALL, Act::Exercise),
            Role::Unclassified(name) if self.is_configured(classified.program()) => {
                (name.as_str(), Kinds::ALL, Act::Exercise)
            }
            Role::Unclassified(name) => (name.as_str(), Kinds::ALL, Act::Doubt(Doubt::Command(name.clone()))),
            _ => {
                let text = program_text(command, classified);
                let is_fed = |it: &Command| it.piped_to == Some(index) && !self.names_edited_file(&it.words.join(" "));
                let act = match () {
                    () if self.line.commands.iter().any(is_fed) && !self.names_edited_file(&text) => return,
                    () if self.names_edited_file(&text) || self.names_edited_file(&self.fed_words(index, command)) => {
                        Act::Exercise
                    }
                    () => Act::Doubt(Doubt::InlineProgram),
                };
                let starts_tests = ["subprocess", "child_process", "test"].iter().any(|it| text.contains(it));
                (classified.program(), if starts_tests { Kinds::ALL } else { Kinds::NONE }, act)
            }
        };
        if !wanted.is_empty() && self.shown(index, command, name, wanted, folder) {
            return;
        }
        let is_alone = self.line.strangers(index).next().is_none();
        let is_missing = || {
            self.line.output_of(index).len() < 12
                && self.reader.rules.signs(self.line.output_of(index)).any(Says::NotStarted)
        };
        if !(is_alone && self.line.exit != Some(0) && is_missing()) {
            self.reader.push(act);
        }
    }

    /// Git, `curl`, `jq` and the like.
    fn ordinary(&mut self, index: usize, command: &Command, classified: &Classified<'_>, folder: &str) {
        let words = classified.arguments();
        let has = |list: &str| words.iter().any(|word| is_among(word, list));
        match classified.program() {
            "git" => self.git(index, command, words, folder),
            "gh" | "glab"
                if has("checks run ci")
                    || words.iter().any(|it| it.contains("statusCheck") || it.contains("check-runs")) =>
            {
                self.reader.push(Act::RemoteCi);
            }
            "curl" | "wget"
                if words
                    .iter()
                    .any(|it| ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"].iter().any(|host| it.contains(host))) =>
            {
                self.reader.push(Act::Exercise);
            }
            "jq" | "yq"
                if self.names_edited_file(&format!("{} {}", words.join(" "), self.fed_words(index, command))) =>
            {
                self.reader.push(Act::Exercise)
            }
            _ => {}
        }
    }

    fn git(&mut self, index: usize, command: &Command, words: &[String], folder: &str) {
        let (subcommand, rest) = git_subcommand(words);
        let has = |list: &str| rest.iter().any(|word| is_among(word, list));
        match subcommand {
            "stash" if has("pop apply") => self.reader.is_stashed = false,
            "stash" if !has("list show drop clear --keep-index -k") => self.reader.is_stashed = true,
            "restore" if has("--staged") => {}
            "checkout" if !rest.iter().any(|word| word == "--" || word == "." || is_source(word)) => {}
            "restore" | "checkout" | "revert" => self.reader.push(Act::Restore),
            "reset" if has("--hard") => self.reader.push(Act::Restore),
            "worktree" if has("add") => {
                let paths = rest.iter().filter(|word| word.starts_with('/'));
                paths.for_each(|path| self.reader.project.add_root(resolve(Some(folder), path)));
            }
            _ => {}
        }
        let earlier = self.line.commands.get(..index).unwrap_or_default();
        git_facts(command, words, earlier).into_iter().for_each(|fact| self.reader.push(Act::Fact(fact)));
        // A commit and a push in one line share their output, which is read once.
        let is_first =
            !self.line.neighbours(index).any(|at| at < index && self.line.roles.get(at).is_some_and(runs_hooks));
        if is_among(subcommand, "commit push merge") && is_first && command.joint != Joint::Background {
            self.shown(index, command, &format!("git {subcommand} hook"), Kinds::ALL, folder);
        }
    }

    /// The words that say what a command is given to read.
    fn fed_words(&self, index: usize, command: &Command) -> String {
        let feeders = self.line.commands.iter().filter(|it| it.piped_to == Some(index) && it.program() == "cat");
        feeders.flat_map(|it| it.arguments()).chain(&command.reads).map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    fn names_edited_file(&self, text: &str) -> bool {
        self.reader.edited.iter().any(|path| {
            let name = file_name(path);
            let stem = name.split('.').next().unwrap_or_default();
            let is_module = is_source(path) && (text.contains("import") || text.contains("require"));
            let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '-');
            let package = path.rsplit('/').nth(1).filter(|folder| !is_among(folder, "src lib"));
            !name.is_empty() && text.contains(name)
                || is_module && words.any(|word| !word.is_empty() && (word == stem || Some(word) == package))
        })
    }

    /// Whether an edited file holds this program's settings, as `.tool/settings.json` or `tool.yaml` does.
    fn is_configured(&self, program: &str) -> bool {
        let is_named = |name: &str| name.trim_start_matches('.').split('.').next() == Some(program);
        self.reader.edited.iter().any(|path| path.rsplit('/').take(2).any(is_named))
    }
}

/// A script of the agent's plug-ins or skills.
fn is_agents_own(path: &str) -> bool {
    ["/.claude/plugins/", "/.claude/skills/", "/.codex/", "/.agents/skills/", "CLAUDE_PLUGIN_ROOT"]
        .iter()
        .any(|it| path.contains(it))
}
