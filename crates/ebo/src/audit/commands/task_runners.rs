//! Task runners: which of their words name tasks, and what those are for.

use super::interpreters::script;
use super::phrases::{Match, is_option, takes_value};
use super::scope::Invocation;
use super::tasks::{Task, task_named};
use super::{Classified, Commands, INTERPRETERS, Role};
use crate::audit::kinds::Kinds;
use crate::audit::word_list::{is_among, word_before};

/// Runners that take one task, and hand it the words that follow.
const TAKE_ONE_TASK: &str = "npm pnpm yarn bun node deno vp nr composer mise mix poe hatch pixi pdm rye pipenv";

impl Commands {
    pub(super) fn task<'a>(&self, words: &'a [String], runner: &Match<'a>, depth: usize) -> Classified<'a> {
        let as_is = |role| Classified { role, words };
        let (program, rest) = (runner.name.split(' ').next().unwrap_or_default(), runner.rest);
        let arguments = words.get(1..).unwrap_or_default();
        let takes_one = is_among(program, TAKE_ONE_TASK) && !rest.iter().any(|word| word == ":::");
        // Nx and tox name their tasks with an option, and pnpm's `-w` has no value.
        let naming = if is_among(program, "nx tox nox") {
            "-t --target --targets -e -s"
        } else if program == "pnpm" {
            "-w"
        } else {
            ""
        };
        let is_value = |index: usize| {
            word_before(rest, index).is_some_and(|it| takes_value(it) && !is_among(it, naming) || it == "-x")
        };
        let mut check = Invocation::task("", Kinds::NONE);
        let mut other = None;
        for (index, word) in rest.iter().enumerate().take_while(|(_, word)| *word != "--") {
            let name =
                word.split_once('=').filter(|(option, _)| is_among(option, naming)).map_or(word.as_str(), |it| it.1);
            if is_option(name) || name.contains('=') || is_value(index) || name.bytes().all(|it| it.is_ascii_digit()) {
                continue;
            }
            let from_here = rest.get(index..).unwrap_or_default();
            let is_first = other.is_none() && check.kinds.is_empty();
            if is_first && is_among(program, "pnpm yarn bun hatch pixi pdm rye pipenv") {
                if name.contains('.') && !name.contains(':') {
                    return as_is(script(name, false));
                }
                let inner = self.through_wrappers(from_here, depth + 1);
                if !matches!(inner.role, Role::Ignored) && (self.phrases.knows(name) || is_among(name, INTERPRETERS)) {
                    return inner;
                }
            }
            let listed = self
                .phrases
                .find(&[program.to_owned(), name.to_owned()])
                .map(|it| it.meaning)
                .filter(|it| !it.runs_tasks);
            let task = match listed {
                Some(meaning) if !meaning.kinds.is_empty() => Task::Check(meaning.kinds, Vec::new()),
                _ => task_named(name),
            };
            match task {
                Task::Check(kinds, narrowing) if is_first || !name.contains(['/', '.']) => {
                    check.name = format!("{} {name}", runner.name);
                    check.kinds |= kinds;
                    check.filters.extend(narrowing);
                    if takes_one {
                        check = check.with_targets(from_here.get(1..).unwrap_or_default());
                        break;
                    }
                }
                Task::Runs if is_first => other = Some(Role::Exercises(format!("{} {name}", runner.name))),
                Task::Housekeeping if is_first => other = Some(Role::Ignored),
                Task::Unknown if other.as_ref().is_none_or(|role| *role == Role::Ignored) => {
                    other = Some(Role::Unclassified(format!("{} {name}", runner.name)));
                }
                _ => {}
            }
            if takes_one && !matches!(other, Some(Role::Unclassified(_))) {
                break;
            }
        }
        // With no task, `make` builds; tox runs tests in an environment of any name.
        let by_default = other.is_none() || is_among(program, "tox nox");
        if check.kinds.is_empty() && by_default {
            check = Invocation::task(runner.name.clone(), runner.meaning.kinds);
        }
        match other {
            _ if !check.kinds.is_empty() => as_is(Role::Check(check.with_options(arguments))),
            _ if program == "bun" && rest.first().is_some_and(|it| is_among(it, "-e -p --eval --check")) => {
                self.interpreted(words, depth)
            }
            Some(role) => as_is(role),
            None if is_among(program, "rake just task mage") => as_is(Role::Unclassified(runner.name.clone())),
            None => as_is(Role::Ignored),
        }
    }
}
