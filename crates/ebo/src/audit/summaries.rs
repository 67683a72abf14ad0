//! Reads runners' own summaries in a command's output.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use ebo_contracts::records::ebo::RunnerSummary;
use regex::Regex;
use regex::bytes::{RegexSet, RegexSetBuilder};

use super::kinds::Kinds;
use super::verdict::CheckKind;

/// Summaries are short, and a longer line is data.
const MAX_LINE_BYTES: usize = 400;

/// What a line of output says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Says {
    Passed,
    Failed,
    Complaint,
    Empty,
    NotStarted,
}

/// The patterns of one file of rules. They are compiled when first needed.
pub(super) struct Summaries {
    patterns: Vec<String>,
    meanings: Vec<(Says, Kinds)>,
    set: OnceLock<Result<RegexSet, regex::Error>>,
}

impl Summaries {
    pub fn new(summaries: &[RunnerSummary]) -> Self {
        let (mut patterns, mut meanings) = (Vec::new(), Vec::new());
        for summary in summaries {
            let is_listed = |kind: &&CheckKind| summary.kinds.iter().any(|listed| listed.as_str() == kind.as_str());
            let kinds: Kinds = CheckKind::ALL.iter().filter(is_listed).map(|kind| Kinds::of(*kind)).collect();
            let lists = [
                (Says::Passed, &summary.passed),
                (Says::Failed, &summary.failed),
                (Says::Complaint, &summary.complaints),
                (Says::Empty, &summary.empty),
                (Says::NotStarted, &summary.not_started),
            ];
            for (says, list) in lists {
                for pattern in list.iter().flatten() {
                    patterns.push(format!("^(?:{pattern})"));
                    meanings.push((says, kinds));
                }
            }
        }
        Summaries { patterns, meanings, set: OnceLock::new() }
    }

    pub fn compiled(&self) -> Result<&RegexSet, &regex::Error> {
        // Classes of bytes compile many times faster than those of Unicode, which only a few patterns need.
        let patterns = self.patterns.iter().map(|it| if it.is_ascii() { it.clone() } else { format!("(?u){it}") });
        self.set.get_or_init(|| RegexSetBuilder::new(patterns).unicode(false).build()).as_ref()
    }

    fn meanings_of(&self, line: &str, found: &mut Vec<(Says, Kinds)>) {
        if let Ok(set) = self.compiled()
            && set.is_match(line.as_bytes())
        {
            found.extend(set.matches(line.as_bytes()).iter().filter_map(|index| self.meanings.get(index)));
        }
    }
}

/// What some lines of output say, in all. A task runner's lines have no kind.
#[derive(Debug, Clone, Default)]
pub(super) struct Signs(Vec<(Says, Kinds)>);

impl Signs {
    pub fn read(lines: &[&str], summaries: &[&Summaries]) -> Self {
        let mut signs = Vec::new();
        let mut found = Vec::new();
        let mut count_of_tests = "";
        for line in lines.iter().filter(|line| line.len() <= MAX_LINE_BYTES) {
            let (_, rest) = without_label(line);
            // Python's unittest spreads its summary over two lines.
            let joined = if rest.starts_with("OK") { format!("{count_of_tests} {rest}") } else { String::new() };
            count_of_tests = if rest.starts_with("Ran ") { rest } else { count_of_tests };
            for form in [*line, if rest.len() < line.len() { rest } else { "" }, joined.as_str()] {
                summaries.iter().filter(|_| !form.is_empty()).for_each(|it| it.meanings_of(form, &mut found));
            }
            for sign in found.drain(..) {
                if !signs.contains(&sign) {
                    signs.push(sign);
                }
            }
        }
        Signs(signs)
    }

    /// The kinds of the runners that say this.
    pub fn kinds(&self, says: Says) -> Kinds {
        self.0.iter().filter(|sign| sign.0 == says).map(|sign| sign.1).collect()
    }

    /// Whether a task runner, a shell or the like says this.
    pub fn in_general(&self, says: Says) -> bool {
        self.0.contains(&(says, Kinds::NONE))
    }

    pub fn any(&self, says: Says) -> bool {
        self.0.iter().any(|sign| sign.0 == says)
    }

    /// The kinds of the runners whose own summary is there.
    pub fn summarized(&self) -> Kinds {
        self.kinds(Says::Passed) | self.kinds(Says::Failed)
    }
}

/// Splits off what a task runner puts before a task's lines: `[lint] `, `web:test: `, `apps/web test: `, `api-1  | `.
pub(super) fn without_label(line: &str) -> (&str, &str) {
    let is_name = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"@/:._-#".contains(&byte));
    let is_task = |text: &str| is_name(text) && text.starts_with(|it: char| !it.is_ascii_uppercase());
    let Some((first, rest)) = line.split_once(' ') else { return ("", line) };
    let rest = rest.trim_start();
    if let Some(label) = first.strip_prefix('[').and_then(|it| it.strip_suffix(']')).filter(|it| is_name(it)) {
        return (label, rest);
    }
    if let Some(label) = first.strip_suffix(':').filter(|it| is_task(it) && it.contains(':')) {
        let is_place = label.ends_with(|it: char| it.is_ascii_digit());
        return if is_place { ("", line) } else { (label, rest) };
    }
    let is_package = is_task(first) && !first.contains(':');
    match rest.split_once(' ') {
        Some(("|", rest)) if is_package => ("", rest.trim_start()),
        Some((task, rest)) if is_package && is_task(task) && task.ends_with(':') => (task, rest.trim_start()),
        _ => ("", line),
    }
}

pub(super) fn without_colours(output: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]").ok());
    match output.contains('\x1b').then(|| ESCAPE.as_ref()).flatten() {
        Some(escape) => escape.replace_all(output, ""),
        None => output.into(),
    }
}

/// The lines that are not blank, trimmed.
pub(super) fn lines_of(output: &str) -> Vec<&str> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', output.as_bytes()).chain([output.len()]);
    ends.filter_map(|end| output.get(std::mem::replace(&mut start, end + 1)..end))
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect()
}
