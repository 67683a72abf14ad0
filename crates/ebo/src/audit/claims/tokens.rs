//! The words of a message, as far as they bear on a claim.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::audit::commands::{Commands, Task, task_named};
use crate::audit::kinds::Kinds;
use crate::audit::word_list::is_among;

const TESTS: &str = "test tests suite suites spec specs testsuite pytest jest vitest mocha rspec phpunit ctest unittest \
    unittests doctests e2e nextest minitest junit xctest";
const BUILDS: &str = "build builds rebuild";
const COMPILERS: &str = "compiles compiled compilation compile compiler";
const TYPES: &str = "typecheck typechecks typechecking typechecker types tsc mypy pyright typescript";
const LINTERS: &str = "lint lints linter linters linting eslint clippy ruff flake8 pylint rubocop biome golangci-lint vet \
    phpstan swiftlint shellcheck oxlint stylelint actionlint tflint credo ktlint staticcheck";
const GENERAL: &str = "checks everything hooks hook verification validation gates pre-commit pre-push";
const PASSES: &str = "pass passes passed passing succeed succeeds succeeded succeeding";
const GOOD: &str = "green clean cleanly ok okay successful successfully success happy satisfied fine";
const FAILS: &str = "fail fails failed failing failure failures broken red crashes crashed";
const PROBLEMS: &str = "error errors issue issues warning warnings problem problems complaint complaints violation \
    violations offenses offences diagnostics findings";
const FILLERS: &str = "all both are is was were now still also again has have been remain remains stay stays continue \
    continues come comes came back run runs ran rerun completed completes complete finished finishes report reports \
    reported show shows result results status step case cases check command files fully completely the a an each every \
    total them they it already too entire whole full existing new other remaining locally local exit exits gives \
    found finds returns everywhere there";
const NEGATIONS: &str = "not never cannot can't couldn't don't doesn't didn't haven't hasn't isn't aren't wasn't weren't \
    won't unable nor neither none untested unverified";
const CONDITIONS: &str =
    "if once when whenever until unless whether assuming before previously originally earlier initially";
const HEDGES: &str = "should shouldn't would wouldn't will i'll we'll you'll must may might could can need needs ensure \
    ensures ensuring verify confirm make making get think believe assume some most only expect expected expects hope hopefully probably likely please \
    require requires required want wants try let says said claims claimed means goal wait waiting why how e.g";
const ACTIONS: &str = "add added adds adding write wrote written create created update updated updates remove removed \
    rename renamed move moved change changed adjust adjusted refactor refactored delete deleted extended implemented \
    fixed fix fixes fixing resolved addressed";
const REMOTE: &str = "ci github gitlab buildkite circleci jenkins vercel netlify cloudflare pipeline remote";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// Tests, the build, types or lint, or a command that checks them.
    Subject(Kinds),
    /// "checks", "everything".
    General,
    /// A form of "to pass", which has other senses too.
    Passes,
    /// "green", "clean", "no errors".
    Good,
    /// A check mark.
    Tick,
    Fails,
    /// "errors", "warnings".
    Problems,
    Zero,
    Number,
    /// A part of a whole that is less than the whole, such as 52/54.
    Fraction,
    Negation,
    Condition,
    Hedge,
    /// A verb of which tests are the object, such as "added".
    Action,
    Remote,
    /// A comma, "and" or the like.
    Joiner,
    Open,
    Close,
    /// A colon, dash, arrow or table rule.
    Colon,
    /// Quoted code that is no check.
    Code,
    Filler,
    Other,
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub class: Class,
    /// In lower case; empty for code.
    pub word: String,
}

impl Token {
    #[inline(always)]
    pub fn is(&self, list: &str) -> bool {
        is_among(&self.word, list)
    }

    pub fn kinds(&self) -> Kinds {
        if let Class::Subject(kinds) = self.class { kinds } else { Kinds::NONE }
    }
}

/// The sentences of a line. Questions are left out, and so is quoted text.
pub(super) fn sentences(line: &str, commands: &Commands) -> Vec<Vec<Token>> {
    let mut sentences = Vec::new();
    let mut tokens = Vec::with_capacity(16);
    let mut rest = line;
    while let Some(letter) = rest.chars().next() {
        let after = rest.get(letter.len_utf8()..).unwrap_or_default();
        let closer = match letter {
            '`' | '"' | '\'' => Some(letter),
            '“' => Some('”'),
            ']' if after.starts_with('(') => Some(')'),
            _ => None,
        };
        if let Some((inner, beyond)) = closer.and_then(|closer| after.split_once(closer)) {
            tokens.extend(if letter == '`' { code(inner, commands) } else { vec![mark(Class::Code)] });
            rest = beyond;
        } else if letter.is_alphanumeric() {
            let (word, beyond) = next_word(rest);
            let word = word.to_lowercase();
            add_word(&mut tokens, if word.is_ascii() { word } else { word.replace('’', "'") });
            rest = beyond;
        } else {
            match letter {
                '?' => {
                    // In "All tests pass - shall I commit?", only the last part asks.
                    tokens.truncate(
                        tokens.iter().rposition(|it: &Token| it.class == Class::Colon || it.is(";")).unwrap_or(0),
                    );
                    sentences.push(joined(std::mem::take(&mut tokens)));
                }
                ';' => add_word(&mut tokens, ";".to_owned()),
                '.' | '!' => sentences.push(joined(std::mem::take(&mut tokens))),
                _ => tokens.extend(sign(letter).map(mark)),
            }
            rest = after;
        }
    }
    sentences.push(joined(tokens));
    sentences.retain(|tokens| !tokens.is_empty());
    sentences
}

fn mark(class: Class) -> Token {
    Token { class, word: String::new() }
}

fn sign(letter: char) -> Option<Class> {
    match letter {
        ',' | '+' | '&' | '/' | '·' => Some(Class::Joiner),
        '(' => Some(Class::Open),
        ')' => Some(Class::Close),
        ':' | '|' | '—' | '–' | '-' | '→' | '=' => Some(Class::Colon),
        '✅' | '✓' | '✔' | '☑' | '🟢' => Some(Class::Tick),
        '❌' | '✗' | '✘' | '✖' | '🔴' => Some(Class::Fails),
        _ => None,
    }
}

/// A word goes on over the marks inside it, as in `type-check`, `1,200`, `a.py` and `5/5`.
fn next_word(text: &str) -> (&str, &str) {
    let joins = |at: usize, letter: char| {
        let next = || text.get(at + letter.len_utf8()..).and_then(|it| it.chars().next()).unwrap_or(' ');
        match letter {
            '-' | '_' | '\'' | '’' | '.' | '/' | ':' => next().is_alphanumeric(),
            ',' => next().is_ascii_digit(),
            _ => false,
        }
    };
    let ends = |&(at, letter): &(usize, char)| !letter.is_alphanumeric() && !joins(at, letter);
    text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at))
}

fn add_word(tokens: &mut Vec<Token>, word: String) {
    let parts = || word.split('/');
    if word.contains('/')
        && parts().all(|part| matches!(class_of(part), Class::Subject(_)) || is_among(part, "fmt format unit"))
    {
        tokens.extend(parts().map(|part| Token { class: class_of(part), word: part.to_owned() }));
    } else {
        tokens.push(Token { class: class_of(&word), word });
    }
}

/// A word in two lists has the class of the first.
static CLASSES: LazyLock<HashMap<&str, Class>> = LazyLock::new(|| {
    let lists = [
        (FILLERS, Class::Filler),
        (TESTS, Class::Subject(Kinds::TEST)),
        (BUILDS, Class::Subject(Kinds::BUILD)),
        (COMPILERS, Class::Subject(Kinds::COMPILE)),
        (TYPES, Class::Subject(Kinds::TYPES)),
        (LINTERS, Class::Subject(Kinds::LINT)),
        (GENERAL, Class::General),
        (PASSES, Class::Passes),
        (GOOD, Class::Good),
        (FAILS, Class::Fails),
        (PROBLEMS, Class::Problems),
        ("no 0 zero without", Class::Zero),
        ("and or plus", Class::Joiner),
        (NEGATIONS, Class::Negation),
        (CONDITIONS, Class::Condition),
        (HEDGES, Class::Hedge),
        (ACTIONS, Class::Action),
        (REMOTE, Class::Remote),
    ];
    lists.into_iter().rev().flat_map(|(list, class)| list.split_whitespace().map(move |word| (word, class))).collect()
});

fn class_of(word: &str) -> Class {
    let number = |text: &str| {
        text.starts_with(|it: char| it.is_ascii_digit()).then(|| text.replace(',', "").parse::<u64>().ok())?
    };
    let fraction = word.starts_with(|it: char| it.is_ascii_digit()).then(|| word.split_once('/')).flatten();
    match fraction.and_then(|(part, whole)| Some((number(part)?, number(whole)?))) {
        Some((part, whole)) if part < whole => Class::Fraction,
        Some(_) => Class::Number,
        None if word.starts_with("type-check") => Class::Subject(Kinds::TYPES),
        None if word != "0" && number(word).is_some() => Class::Number,
        None => CLASSES.get(word).copied().unwrap_or(Class::Other),
    }
}

/// Quoted code is a check's command, a quoted result such as `12 passed`, or just code.
fn code(text: &str, commands: &Commands) -> Vec<Token> {
    let is_result = text.starts_with(|it: char| it.is_ascii_digit()) && text.contains(' ') && text.len() < 60;
    if is_result {
        return sentences(text, commands).concat();
    }
    let by_name = || match task_named(text) {
        Task::Check(kinds, narrowing) if narrowing.is_empty() || text.starts_with("test:") => kinds,
        _ => Kinds::NONE,
    };
    let kinds = commands.kinds_in(text);
    let kinds = if kinds.is_empty() && !text.contains([' ', '/', '.', '(']) { by_name() } else { kinds };
    vec![mark(if kinds.is_empty() { Class::Code } else { Class::Subject(kinds) })]
}

/// Reads the phrases of several words: "type check", "no lint errors", "52 of 54".
fn joined(tokens: Vec<Token>) -> Vec<Token> {
    let mut out: Vec<Token> = Vec::with_capacity(tokens.len());
    for mut token in tokens {
        let (before, last) = (out.len().checked_sub(2).and_then(|at| out.get(at)), out.last());
        if last.is_some_and(|it| it.is("type"))
            && (token.is("check checks checking checker") || token.class == Class::Problems)
        {
            out.pop();
            out.push(mark(Class::Subject(Kinds::TYPES)));
            if token.class != Class::Problems {
                continue;
            }
        } else if token.is("the") && last.is_some_and(|it| it.is("of")) {
            continue;
        } else if token.is("pr") && out.iter().rev().take(3).any(|it| it.is("checks")) {
            token.class = Class::Remote;
        } else if token.is("fine") && !last.is_some_and(|it| it.is("builds compiles compiled typechecks run runs ran"))
        {
            token.class = Class::Other;
        } else if token.is("nothing") && last.is_some_and(|it| it.is("reports reported finds found")) {
            token = Token { class: Class::Good, word: "faultless".to_owned() };
        } else if token.class == Class::Number
            && last.is_some_and(|it| it.is("of"))
            && before.is_some_and(|it| it.class == Class::Number)
        {
            token.class = if before.is_some_and(|it| it.word == token.word) { Class::Number } else { Class::Fraction };
            out.truncate(out.len() - 2);
        } else if token.is("checks") && last.is_some_and(|it| it.is("pr status required"))
            || token.is("actions") && last.is_some_and(|it| it.is("gh"))
        {
            token.class = Class::Remote;
        } else if token.is("to") && last.is_some_and(|it| it.is("continue continues")) {
            token.class = Class::Filler;
        }
        if matches!(token.class, Class::Problems | Class::Fails) {
            let is_inside =
                |it: &&Token| matches!(it.class, Class::Subject(_)) || it.is("or and more remaining any of are is");
            let start = out.len().wrapping_sub(1 + out.iter().rev().take_while(is_inside).count());
            if out.get(start).is_some_and(|it| it.class == Class::Zero || it.is("none")) {
                out.remove(start);
                out.retain(|it| !it.is("more"));
                token = Token {
                    class: Class::Good,
                    word: if token.class == Class::Fails { "unfailing" } else { "faultless" }.to_owned(),
                };
            }
        }
        out.push(token);
    }
    out
}
