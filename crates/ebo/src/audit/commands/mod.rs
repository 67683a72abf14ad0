//! Tells what a simple command is for, through wrappers, interpreters and task runners.

mod interpreters;
mod patterns;
mod phrases;
mod scope;
mod task_runners;
mod tasks;

use interpreters::script;
pub(super) use patterns::Patterns;
use phrases::{Match, is_option, operands};
pub(super) use phrases::{Phrases, plain_name};
pub(super) use scope::{Covers, Invocation};
pub(super) use tasks::{Task, task_named};

use super::kinds::Kinds;
use super::word_list::{is_among, word_before};
use crate::shell::Script;

const MAX_WRAPPERS: usize = 8;
/// How many commands of a quoted line are looked at.
const MAX_QUOTED_COMMANDS: usize = 8;
/// With one of these, a check's program checks nothing.
const ONLY_PRINTS: &str =
    "--help --version -version --co --collect-only --list --listTests --list-tests --print-config";
const SHELLS: &str = "sh bash zsh dash pwsh powershell";
const INTERPRETERS: &str = "python node ruby php perl tsx ts-node vite-node bun Rscript lua julia elixir";
/// What an unknown program does with one of these is no check.
const ONLY_ASKS: &str = "status list ls show view info help version config get search logs login auth init install add \
    capture capture-pane list-sessions list-windows read tail output wait create update remove close kill-session";

/// What a command is for.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Role {
    Check(Invocation),
    /// It runs the project's code or validates a file.
    Exercises(String),
    /// It runs the script at this path.
    Script(String),
    /// An interpreter that is given its program in the command.
    Inline,
    /// It may be a check. With its name.
    Unclassified(String),
    /// An unknown program that only lists or sets something up.
    Asks,
    Ignored,
}

/// A command's role, and its words without the wrappers before them.
pub(super) struct Classified<'a> {
    pub role: Role,
    pub words: &'a [String],
}

/// What the rules know of commands.
#[derive(Clone)]
pub(super) struct Commands {
    pub phrases: Phrases,
    pub patterns: Vec<Patterns>,
}

impl<'a> Classified<'a> {
    pub fn program(&self) -> &'a str {
        self.words.first().map_or("", |it| plain_name(it))
    }

    pub fn arguments(&self) -> &'a [String] {
        self.words.get(1..).unwrap_or_default()
    }
}

impl Commands {
    pub fn classify<'a>(&self, words: &'a [String]) -> Classified<'a> {
        let mut classified = self.through_wrappers(words, 0);
        let last = words.last().map_or("", String::as_str);
        let only_prints = words.iter().any(|word| word.starts_with('-') && is_among(word, ONLY_PRINTS))
            || last == "-h"
            || classified.words.len() == 2 && is_among(last, "version help -V");
        if only_prints && !matches!(classified.role, Role::Script(_) | Role::Exercises(_)) {
            classified.role = Role::Ignored;
        } else if !only_prints
            && !matches!(classified.role, Role::Check(_))
            && let Some(kinds) = self.patterns.iter().find_map(|patterns| patterns.kinds_of(words))
        {
            classified.role = Role::Check(Invocation::task(words.first().map_or("", |it| plain_name(it)), kinds));
        }
        classified
    }

    /// The kinds of the checks in a command line that is quoted in a message or echoed by a task runner.
    pub fn kinds_in(&self, line: &str) -> Kinds {
        let kinds_of = |command: &str| {
            let words: Vec<_> =
                command.split_whitespace().skip_while(|it| it.contains('=')).map(String::from).collect();
            match self.classify(&words).role {
                Role::Check(check) => check.kinds,
                _ => Kinds::NONE,
            }
        };
        line.split(['&', ';', '|']).take(MAX_QUOTED_COMMANDS).map(kinds_of).collect()
    }

    fn through_wrappers<'a>(&self, words: &'a [String], depth: usize) -> Classified<'a> {
        let as_is = |role| Classified { role, words };
        let Some((program, arguments)) = words.split_first().filter(|_| depth < MAX_WRAPPERS) else {
            return as_is(Role::Ignored);
        };
        let name = plain_name(program);
        let Some(found) = self.phrases.find(words) else {
            return match () {
                () if is_among(name, SHELLS) || is_among(name, INTERPRETERS) => self.interpreted(words, depth),
                () if program.contains(['/', '\\']) && !self.phrases.knows(program) => as_is(script(program, true)),
                () => as_is(unknown(name, arguments)),
            };
        };
        let Match { meaning, rest, .. } = found;
        match () {
            () if meaning.wraps => {
                // With no command, `docker run IMAGE` runs the image's own.
                let alone = if found.name.ends_with(" run") && found.has_operand {
                    Role::Exercises(found.name.clone())
                } else {
                    Role::Ignored
                };
                self.wrapped(&found, depth).unwrap_or(as_is(alone))
            }
            () if meaning.runs_tasks => self.task(words, &found, depth),
            () if !meaning.kinds.is_empty() => {
                let check = Invocation { name: found.name, kinds: meaning.kinds, ..Invocation::default() };
                as_is(Role::Check(check.with_options(arguments).with_targets(rest)))
            }
            () if meaning.exercises => as_is(Role::Exercises(found.name)),
            // `./test` is not the shell's own command.
            () if program.starts_with("./") && name == "test" || program.ends_with("scripts/test") => {
                as_is(script(program, true))
            }
            () => as_is(Role::Ignored),
        }
    }

    fn wrapped<'a>(&self, wrapper: &Match<'a>, depth: usize) -> Option<Classified<'a>> {
        let rest = wrapper.rest;
        let is_known = |word: &str| {
            self.phrases.knows(word) || is_among(plain_name(word), SHELLS) || is_among(plain_name(word), INTERPRETERS)
        };
        let is_setting = |word: &str| word.contains('=') && !word.contains(' ') || word == "/c";
        let after_marker =
            rest.iter().position(|word| is_among(word, "-- -c -m --command --run")).map(|index| index + 1);
        let mut candidates = operands(rest).filter(|(_, word)| !is_setting(word));
        let (first, word) = candidates.next().or(after_marker.map(|index| (index, "")))?;
        let follows_option = word_before(rest, first).is_some_and(|it| is_option(it) && it != "--");
        let start = match after_marker {
            Some(marked) if marked <= first || !is_known(word) && is_among(&wrapper.name.replace(' ', "-"), MARKED) => {
                marked
            }
            // The first word may be the value of an option that is not listed.
            _ if !is_known(word) && (follows_option || wrapper.has_operand) => {
                candidates.take(3).find(|(_, word)| is_known(word)).map_or(first, |(index, _)| index)
            }
            _ => first,
        };
        let words = rest.get(start..)?;
        let mut inner = match words {
            [line] if line.contains(' ') => Classified { role: self.of_line(line, depth), words },
            _ => self.through_wrappers(words, depth + 1),
        };
        if let Role::Check(check) = &mut inner.role {
            *check = std::mem::take(check).with_options(wrapper.passed_over);
        }
        Some(inner)
    }

    /// A command line that a wrapper hands to a shell. Its status is known only if `&&` joins its commands.
    fn of_line(&self, line: &str, depth: usize) -> Role {
        let script = Script::parse(line);
        let mut roles: Vec<_> =
            script.commands.iter().map(|it| self.through_wrappers(&it.words, depth + 2).role).collect();
        roles.retain(|role| *role != Role::Ignored);
        let is_chain = script.commands.iter().rev().skip(1).all(|command| command.joint == crate::shell::Joint::And);
        let kinds: Kinds =
            roles.iter().map(|role| if let Role::Check(check) = role { check.kinds } else { Kinds::NONE }).collect();
        match roles.pop() {
            Some(Role::Check(check)) if !is_chain => Role::Unclassified(check.name),
            Some(Role::Check(check)) => Role::Check(Invocation { kinds, ..check }),
            role => role.unwrap_or(Role::Ignored),
        }
    }
}

/// Wrappers that take packages or settings first, and the command after a marker.
const MARKED: &str =
    "mise-exec mise-x nix-develop nix-shell dotenv dotenvx-run fnm-exec op-run doppler-run kubectl-exec";

fn unknown(program: &str, arguments: &[String]) -> Role {
    let is_word = |word: &&str| word.bytes().all(|it| it.is_ascii_lowercase() || it == b'-' || it == b':');
    let mut subcommands = operands(arguments).map(|(_, word)| word).take(2).take_while(is_word);
    if subcommands.clone().any(|word| is_among(word, ONLY_ASKS)) {
        return Role::Asks;
    }
    Role::Unclassified(subcommands.next().map_or(program.to_owned(), |word| format!("{program} {word}")))
}
