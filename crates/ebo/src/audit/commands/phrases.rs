//! The table of known commands. A phrase is a program, its first arguments, and options that may stand anywhere.

use std::collections::HashMap;

use crate::audit::kinds::Kinds;
use crate::audit::word_list::{is_among, word_before};
use crate::shell::program_name;

/// Options of wrappers and runners that are followed by a value.
const TAKE_A_VALUE: &str = "-C -F -I -P -R -c -e -f -g -j -k -m -n -o -p -t -u -w -pl -run -tags -timeout -count \
    --with --package --from --group --extra --filter --name --env --env-file --workdir --user --using --file --profile \
    --project --prefix --cwd --dir --directory --workspace --scope --python --config --features --target --manifest-path \
    --reporter --format --grep --tests --test --bin --exclude --ignore --deselect --timeout --volume --network --platform \
    --entrypoint --require --import --loader --testNamePattern --testPathPattern --settings --chdir";

/// What the rules say of a phrase. It can be in several lists.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::audit) struct Meaning {
    pub kinds: Kinds,
    pub exercises: bool,
    pub wraps: bool,
    pub runs_tasks: bool,
}

#[derive(Clone, Default)]
pub(in crate::audit) struct Phrases(HashMap<String, Vec<Phrase>>);

#[derive(Clone)]
struct Phrase {
    /// After the program.
    words: Vec<String>,
    meaning: Meaning,
    /// The built-in rules are the first source, and a user's the second.
    source: usize,
}

pub(super) struct Match<'a> {
    pub meaning: Meaning,
    /// The program and the phrase's arguments.
    pub name: String,
    /// The words after those.
    pub rest: &'a [String],
    /// The words between the program and `rest`.
    pub passed_over: &'a [String],
    pub has_operand: bool,
}

impl Phrases {
    /// Adds a list. Where a later source has the same phrase, it replaces the earlier one.
    pub fn add(&mut self, source: usize, list: &[String], mean: impl Fn(&mut Meaning)) {
        for text in list {
            let mut words = text.split_whitespace();
            let phrases = self.0.entry(plain_name(words.next().unwrap_or_default()).to_owned()).or_default();
            let words: Vec<_> = words.map(String::from).collect();
            match phrases.iter_mut().find(|phrase| phrase.words == words && phrase.source == source) {
                Some(phrase) => mean(&mut phrase.meaning),
                None => {
                    let mut meaning = Meaning::default();
                    mean(&mut meaning);
                    phrases.push(Phrase { words, meaning, source });
                }
            }
        }
    }

    pub(super) fn knows(&self, program: &str) -> bool {
        self.0.contains_key(plain_name(program))
    }

    /// The longest phrase that the command fits.
    pub(super) fn find<'a>(&self, words: &'a [String]) -> Option<Match<'a>> {
        let (program, arguments) = words.split_first()?;
        let program = plain_name(program);
        let fitting = self.0.get(program)?.iter().filter_map(|phrase| Some((phrase, phrase.end_in(arguments)?)));
        let (phrase, end) = fitting.max_by_key(|(phrase, _)| (phrase.words.len(), phrase.source))?;
        let named = phrase.words.iter().map(String::as_str).filter(|word| !is_option(word) && *word != "_");
        let name = std::iter::once(program).chain(named).collect::<Vec<_>>().join(" ");
        let (passed_over, rest) = arguments.split_at_checked(end)?;
        let has_operand = phrase.words.iter().any(|word| word == "_");
        Some(Match { meaning: phrase.meaning, name, rest, passed_over, has_operand })
    }
}

impl Phrase {
    /// Where the phrase's arguments end, if they are the command's first and its options are there too.
    fn end_in(&self, arguments: &[String]) -> Option<usize> {
        let mut end = 0;
        for wanted in &self.words {
            if is_option(wanted) {
                arguments.iter().find(|word| word.split('=').next() == Some(wanted))?;
                continue;
            }
            loop {
                let word = arguments.get(end)?;
                let option = word_before(arguments, end).filter(|it| is_option(it) && !it.contains('='));
                end += 1;
                let is_value = option.is_some_and(|option| takes_value(option));
                if word == wanted || wanted == "_" && !is_option(word) && !is_value {
                    break;
                }
                if !is_option(word) && option.is_none() {
                    return None;
                }
            }
        }
        Some(end)
    }
}

pub(super) fn is_option(word: &str) -> bool {
    word.starts_with(['-', '+'])
}

pub(super) fn takes_value(option: &str) -> bool {
    is_among(option, TAKE_A_VALUE)
}

/// The arguments that are neither options nor the values of known ones, with their places.
pub(super) fn operands(arguments: &[String]) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_value = |index: usize| word_before(arguments, index).is_some_and(|before| takes_value(before));
    let words = arguments.iter().map(String::as_str).enumerate();
    words.filter(move |(index, word)| !is_option(word) && !is_value(*index))
}

/// A program's name without its folder and version: `python` for `.venv/bin/python3.12`, `eslint` for `eslint@9`.
pub(in crate::audit) fn plain_name(path: &str) -> &str {
    let name = program_name(path);
    let is_of_node = name.len() < path.len() && path.contains("node_modules/");
    let name = name.split_once('@').map_or(name, |(name, _)| name);
    let name = if is_of_node { name.split('.').next() } else { name.strip_suffix(".phar") }.unwrap_or(name);
    let bare = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.' || it == '-');
    match bare {
        "py" | "pypy" => "python",
        "python" | "pip" | "php" | "ruby" | "gcc" | "g++" | "clang" | "clang++" | "clang-tidy" | "clang-format" => bare,
        _ => name,
    }
}
