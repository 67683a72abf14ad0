//! The files that a shell command changes: `sed -i`, a redirection, `rm`, a patch, a Python one-liner.

use super::commands::{Classified, Role};
use super::git::git_subcommand;
use super::inline_programs::{program_text, written_files};
use super::paths::{Project, file_name, is_source, resolve};
use super::word_list::{is_among, word_before};
use crate::shell::Command;

/// What these print is text that the agent chose, and not a report.
const WRITERS: &str = "echo printf cat sed awk head tail jq yq tee grep sort tr envsubst";

/// A change of a code file. The path is empty if the command does not name it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct FileChange {
    pub path: String,
    pub how: How,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum How {
    /// The whole file was written, so it may be new.
    Written,
    Changed,
    Deleted,
}

pub(super) struct ShellEdits<'a> {
    pub project: &'a Project<'a>,
    /// All commands of the line.
    pub commands: &'a [Command],
    /// Where the command runs.
    pub folder: &'a str,
}

impl ShellEdits<'_> {
    pub fn of(&self, command: &Command, classified: &Classified<'_>) -> Vec<FileChange> {
        let (program, arguments) = (classified.program(), classified.arguments());
        let files = || arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-'));
        let has_flag = |letter: char| arguments.iter().any(|it| is_flag_with(it, letter));
        let mut changes = match program {
            "sed" | "gsed" | "perl" | "ruby" | "yq" if has_flag('i') => self.in_place(arguments),
            "awk" | "gawk" if arguments.iter().any(|it| it == "inplace") => self.in_place(arguments),
            "sd" if files().count() > 2 => self.in_place(arguments),
            "ast-grep" if has_flag('U') => vec![unnamed()],
            "curl" | "wget" => {
                let saved = arguments
                    .array_windows()
                    .filter(|[option, file]| is_among(option, "-o -so -Lo -sLo -O --output") && is_source(file));
                self.among(saved.map(|[_, file]| file.as_str()).filter(|file| !file.ends_with(".html")), How::Changed)
            }
            "tee" | "sponge" | "ed" => self.among(files(), How::Changed),
            // A JSON file that is removed without Git is mostly some run's output.
            "rm" | "unlink" | "trash" => {
                self.removed(files().filter(|file| !file.ends_with(".json") || file.starts_with("src/")))
            }
            "cp" | "mv" | "install" => self.copied(&files().collect::<Vec<_>>(), program == "mv"),
            "patch" | "apply_patch" if !arguments.iter().any(|it| it == "--dry-run") => self.patched(command),
            "git" => self.by_git(command, arguments),
            "find" => self.by_find(arguments),
            _ if classified.role == Role::Inline => {
                self.among(written_files(&program_text(command, classified)).into_iter(), How::Changed)
            }
            _ => Vec::new(),
        };
        let is_writer = is_among(program, WRITERS);
        let written = command
            .writes
            .iter()
            .map(String::as_str)
            .filter(|file| is_writer || is_source(file) && !file.ends_with(".html"));
        changes.extend(self.among(written, if command.input.is_some() { How::Written } else { How::Changed }));
        changes
    }

    fn among<'w>(&self, words: impl Iterator<Item = &'w str>, how: How) -> Vec<FileChange> {
        let paths = words.map(|word| resolve(Some(self.folder), word));
        paths.filter(|path| self.project.is_surely_code(path)).map(|path| FileChange { path, how }).collect()
    }

    fn in_place(&self, arguments: &[String]) -> Vec<FileChange> {
        let is_script = |index: usize| word_before(arguments, index).is_some_and(|it| is_flag_with(it, 'e'));
        let has_script = (0..arguments.len()).any(is_script);
        let words = arguments
            .iter()
            .enumerate()
            .filter(|(index, word)| !word.starts_with('-') && !word.is_empty() && !is_script(*index));
        let files: Vec<_> = words.map(|(_, word)| word.as_str()).skip(usize::from(!has_script)).collect();
        let is_unnamed = |file: &&str| {
            matches!(*file, "{}" | "+" | ";")
                || file.starts_with(['$', '`'])
                    && !file.contains("mktemp")
                    && (file.contains(' ') || !file.contains('/'))
        };
        if files.iter().all(is_unnamed) {
            return self.unnamed_files();
        }
        let paths = files.iter().map(|file| resolve(Some(self.folder), file));
        paths.filter(|path| self.project.is_code(path)).map(|path| FileChange { path, how: How::Changed }).collect()
    }

    /// Files that `find`, `grep -l` or a variable give. They count as code, unless the line chooses only other files.
    fn unnamed_files(&self) -> Vec<FileChange> {
        let choosers = self.commands.iter().filter(|it| is_among(it.program(), "find grep rg fd git ls"));
        let globs =
            choosers.flat_map(|it| it.arguments()).filter(|word| word.contains("*.") && !word.contains(['\\', '!']));
        let mut globs = globs.map(|word| word.rsplit('=').next().unwrap_or(word)).peekable();
        let is_code = |name: &str| self.project.is_code(&resolve(Some(self.folder), name));
        let counts = if globs.peek().is_some() { globs.any(is_code) } else { is_code("file") };
        counts.then(unnamed).into_iter().collect()
    }

    fn removed<'w>(&self, files: impl Iterator<Item = &'w str>) -> Vec<FileChange> {
        let paths = files.map(|word| resolve(Some(self.folder), word));
        let code = paths.filter(|path| self.project.is_surely_code(path) || self.project.is_source_folder(path));
        code.map(|path| FileChange { path, how: How::Deleted }).collect()
    }

    fn copied(&self, files: &[&str], moves: bool) -> Vec<FileChange> {
        let Some((target, sources)) = files.split_last() else { return Vec::new() };
        let mut changes = self.among([*target].into_iter(), How::Changed);
        if changes.is_empty() && !file_name(target).contains('.') {
            let placed: Vec<_> = sources.iter().map(|it| format!("{target}/{}", file_name(it))).collect();
            changes = self.among(placed.iter().map(String::as_str).filter(|it| is_source(it)), How::Changed);
        }
        let folder = resolve(Some(self.folder), target);
        let has_folder = sources.iter().any(|source| !file_name(source).contains('.'));
        if changes.is_empty() && has_folder && self.project.is_source_folder(&folder) {
            changes.push(FileChange { path: folder, how: How::Changed });
        }
        // A settings file that is copied to be used, such as `.env`, is set-up.
        changes.retain(|change| !change.path.contains("/.env"));
        if moves && changes.is_empty() {
            changes = self.removed(sources.iter().copied());
        }
        changes
    }

    fn patched(&self, command: &Command) -> Vec<FileChange> {
        let headers = ["+++ ", "*** Update File: ", "*** Add File: ", "*** Delete File: "];
        let lines = command.input.iter().flat_map(|patch| patch.lines());
        let files: Vec<_> = lines.filter_map(|line| headers.iter().find_map(|it| line.strip_prefix(it))).collect();
        if files.is_empty() {
            self.unnamed_files()
        } else {
            self.among(files.iter().map(|it| it.trim().trim_start_matches("b/")), How::Changed)
        }
    }

    fn by_git(&self, command: &Command, arguments: &[String]) -> Vec<FileChange> {
        let (subcommand, rest) = git_subcommand(arguments);
        let files = || rest.iter().map(String::as_str).filter(|word| !word.starts_with('-'));
        match subcommand {
            _ if rest.iter().any(|it| is_among(it, "--cached --check --stat --numstat --dry-run -n")) => Vec::new(),
            "apply" | "am" if !rest.iter().any(|it| is_among(it, "--abort --skip")) => self.patched(command),
            "rm" => self.removed(files()),
            "mv" => self.copied(&files().collect::<Vec<_>>(), true),
            _ => Vec::new(),
        }
    }

    fn by_find(&self, arguments: &[String]) -> Vec<FileChange> {
        let mut action = arguments.iter().skip_while(|word| !is_among(word, "-exec -execdir")).skip(1);
        let edits =
            action.next().is_some_and(|it| is_among(it, "sed gsed perl")) && action.any(|it| is_flag_with(it, 'i'));
        let is_scratch = arguments
            .first()
            .is_some_and(|it| self.project.is_scratch(&resolve(Some(self.folder), &format!("{it}/file"))));
        if edits && !is_scratch { self.unnamed_files() } else { Vec::new() }
    }
}

fn unnamed() -> FileChange {
    FileChange { path: String::new(), how: How::Changed }
}

/// Whether this is a run of short options with the letter in it, such as `-pi.bak`, or the long form of `-i`.
fn is_flag_with(word: &str, letter: char) -> bool {
    let letters = word
        .strip_prefix('-')
        .and_then(|it| it.split('.').next())
        .filter(|it| it.len() < 7 && !it.starts_with(['-', 'M', 'I', 'r']) || *it == "ri");
    letters.is_some_and(|it| it.contains(letter))
        || letter == 'i' && (word.starts_with("--in-place") || word == "--inplace")
}
