//! Interpreters and shells: whether they run a module, a script, or a program given in the command.

use super::phrases::{is_option, plain_name, takes_value};
use super::scope::Invocation;
use super::tasks::{Task, task_named};
use super::{Classified, Commands, Role, SHELLS};
use crate::audit::word_list::{is_among, word_before};

impl Commands {
    pub(super) fn interpreted<'a>(&self, words: &'a [String], depth: usize) -> Classified<'a> {
        let as_is = |role| Classified { role, words };
        let Some((program, arguments)) = words.split_first() else { return as_is(Role::Ignored) };
        let name = plain_name(program);
        let is_shell = is_among(name, SHELLS);
        for (index, word) in arguments.iter().enumerate() {
            let (from_here, after) =
                (arguments.get(index..).unwrap_or_default(), arguments.get(index + 1..).unwrap_or_default());
            let is_value = word_before(arguments, index)
                .is_some_and(|it| is_among(it, "-W -X -d -o -I") || it.starts_with("--") && takes_value(it));
            match (name, word.as_str()) {
                ("python", "-m") if after.first().is_some_and(|module| self.phrases.knows(module)) => {
                    return self.through_wrappers(after, depth + 1);
                }
                ("python", "-m") => return as_is(Role::Script(after.first().cloned().unwrap_or_default())),
                (_, "-c" | "-lc" | "-ec") if is_shell => {
                    return as_is(after.first().map_or(Role::Ignored, |it| self.of_line(it, depth)));
                }
                (_, "-n") if is_shell => return as_is(Role::Exercises(name.to_owned())),
                ("ruby" | "perl" | "node", "-c") | ("php", "-l") | (_, "--check") => {
                    return as_is(Role::Exercises(name.to_owned()));
                }
                (_, "-c" | "-e" | "-E" | "-p" | "--eval" | "--print" | "-") | ("php", "-r") if !is_shell => break,
                ("perl" | "ruby", _) if is_option(word) && word.ends_with('e') => break,
                _ if is_option(word) || is_value => {}
                _ if self.phrases.find(from_here).is_some() => return self.through_wrappers(from_here, depth + 1),
                _ => return as_is(script(word, is_shell)),
            }
        }
        as_is(Role::Inline)
    }
}

/// A shell script that is called `run-tests.sh` is a check. A `test_x.py` may only print, so its output must tell.
pub(super) fn script(path: &str, is_command: bool) -> Role {
    let name = plain_name(path);
    let stem = name.split('.').next().unwrap_or_default();
    let is_shell_script = is_command && (stem == name || [".sh", ".bash", ".ps1"].iter().any(|it| name.ends_with(it)));
    let is_temporary = path.starts_with(['/', '$']) && path.to_ascii_lowercase().contains("tmp");
    match task_named(stem) {
        Task::Check(..) if is_temporary => Role::Script(path.to_owned()),
        Task::Check(kinds, filters) if is_shell_script => {
            Role::Check(Invocation { filters, ..Invocation::task(name, kinds) })
        }
        Task::Check(..) => Role::Unclassified(name.to_owned()),
        _ => Role::Script(path.to_owned()),
    }
}
