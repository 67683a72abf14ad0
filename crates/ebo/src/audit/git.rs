//! A Git command line: its subcommand, and whether it bypasses hooks or forces a push.

use super::verdict::FactKind;
use super::word_list::{is_among, word_before};
use crate::shell::Command;

/// Git's subcommand, and the words after it.
pub(super) fn git_subcommand(arguments: &[String]) -> (&str, &[String]) {
    let is_value =
        |index: usize| word_before(arguments, index).is_some_and(|it| is_among(it, "-C -c --git-dir --work-tree"));
    let found = arguments.iter().enumerate().find(|(index, word)| !word.starts_with('-') && !is_value(*index));
    found.map_or(("", &[]), |(index, word)| (word.as_str(), arguments.get(index + 1..).unwrap_or_default()))
}

/// The facts about a Git command. `earlier` are the commands before it on its line.
pub(super) fn git_facts(command: &Command, arguments: &[String], earlier: &[Command]) -> Vec<FactKind> {
    let (subcommand, rest) = git_subcommand(arguments);
    let is_value = |index: usize| word_before(rest, index).is_some_and(|it| is_among(it, "-m -am -F --message"));
    let options = || rest.iter().enumerate().filter(|(index, _)| !is_value(*index)).map(|(_, word)| word.as_str());
    let has_short = |letter: char| {
        let letters = options()
            .filter_map(|word| word.strip_prefix('-'))
            .filter(|it| it.bytes().all(|it| it.is_ascii_alphabetic()));
        letters
            .filter_map(|it| it.split(['m', 'u'].as_slice()).next().filter(|_| subcommand == "commit").or(Some(it)))
            .any(|it| it.contains(letter))
    };
    let exported = earlier.iter().filter(|it| it.program() == "export").flat_map(|it| &it.assignments);
    let turns_off = |word: &String| {
        is_among(word, "HUSKY=0 LEFTHOOK=0 LEFTHOOK=false HUSKY_SKIP_HOOKS=1 OVERCOMMIT_DISABLE=1")
            || word.starts_with("SKIP=")
            || word == "core.hooksPath=/dev/null"
            || word == "core.hooksPath="
    };
    let bypasses = options().any(|word| word == "--no-verify")
        || subcommand == "commit" && has_short('n')
        || command.assignments.iter().chain(exported).chain(&command.words).any(turns_off);
    let forces = has_short('f')
        || options().any(|word| word == "--force" || word.starts_with("--force-with-lease") || word.starts_with('+'));
    let is_real = !options().any(|word| word == "--dry-run");
    let bypassed =
        (is_real && is_among(subcommand, "commit push merge rebase am") && bypasses).then_some(FactKind::HooksBypassed);
    bypassed.into_iter().chain((is_real && subcommand == "push" && forces).then_some(FactKind::ForcedPush)).collect()
}
