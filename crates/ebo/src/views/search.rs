//! Searching the steps of runs, line by line.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;

use regex::{Regex, RegexBuilder};

use super::choice::Run;
use super::step::{body_of, result_of, title_of};
use super::text::Secrets;
use crate::secrets::MASK;
use crate::transcript::{Place, Step, StepIndex, StepKind, Transcript};
use crate::{Error, Result};

/// How many bytes of a long line are kept before its first match, and after it.
const CONTEXT: (usize, usize) = (60, 140);

/// A line, cut, and the places of its matches.
type Excerpt = (String, Vec<Range<usize>>);

/// A part of a step that can be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A person's words.
    Prompt,
    /// The agent's words.
    Message,
    /// A shell command.
    Command,
    /// What a command, another tool or a subagent gave back.
    Output,
    /// An edit's path and diff.
    Edit,
    /// The name and arguments of any other call.
    Tool,
    /// The agent's reasoning.
    Reasoning,
    /// What the harness added.
    Notice,
}

impl Part {
    /// Every part.
    pub const ALL: [Self; 8] = [
        Self::Prompt,
        Self::Message,
        Self::Command,
        Self::Output,
        Self::Edit,
        Self::Tool,
        Self::Reasoning,
        Self::Notice,
    ];

    /// Its name in options and results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Prompt => "prompt",
            Self::Message => "message",
            Self::Command => "command",
            Self::Output => "output",
            Self::Edit => "edit",
            Self::Tool => "tool",
            Self::Reasoning => "reasoning",
            Self::Notice => "notice",
        }
    }

    /// The part that holds what a step says or asks for.
    fn of(step: &Step) -> Self {
        match step.kind {
            StepKind::Prompt(_) => Self::Prompt,
            StepKind::Message(_) => Self::Message,
            StepKind::Reasoning(_) => Self::Reasoning,
            StepKind::Notice(_) => Self::Notice,
            StepKind::Command(_) => Self::Command,
            StepKind::Edit(_) => Self::Edit,
            StepKind::Tool(_) | StepKind::Subagent(_) => Self::Tool,
        }
    }
}

/// What to look for, as grep takes it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pattern {
    /// Regular expressions, of which any may match.
    pub any_of: Vec<String>,
    /// They are plain text, and no expressions.
    pub is_fixed: bool,
    /// Upper and lower case are alike.
    pub ignores_case: bool,
    /// A match must be whole words.
    pub is_words: bool,
}

impl Pattern {
    /// One regular expression.
    pub fn new(expression: &str) -> Self {
        Self { any_of: vec![expression.to_owned()], ..Self::default() }
    }

    fn compile(&self) -> Result<Regex> {
        let build = |source: &str| {
            let built =
                RegexBuilder::new(source).case_insensitive(self.ignores_case).multi_line(true).crlf(true).build();
            built.map_err(|cause| Error::cannot_run(format!("cannot use the pattern: {cause}")).caused_by(cause))
        };
        let mut alternatives = Vec::new();
        for given in &self.any_of {
            let source = if self.is_fixed { regex::escape(given) } else { given.clone() };
            // Each must stand alone, so that an error quotes it as it was typed.
            build(&source)?;
            alternatives.push(format!("(?:{source})"));
        }
        let any = alternatives.join("|");
        build(&if self.is_words { format!(r"\b{{start-half}}(?:{any})\b{{end-half}}") } else { any })
    }
}

/// A line of a step's text that matches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The log that holds it.
    pub file: PathBuf,
    /// The line of that log, from 1: the call's, or for output its last result's.
    pub line: u64,
    /// The step.
    pub step: StepIndex,
    /// The part of the step.
    pub part: Part,
    /// The line of text, masked, and cut around its first match. It is not escaped.
    pub text: String,
    /// Where the matches are in `text`, in bytes. One within a secret has no place.
    pub matches: Vec<Range<usize>>,
}

/// A search over steps. The pattern meets the log's own text, so a leaked key is found; it is masked in the hit.
///
/// ```
/// use ebo::transcript::Transcript;
/// use ebo::views::{Part, Pattern, Run, Search, Secrets};
///
/// let run = Run::whole(Transcript::read("../../examples/logs/claude-transcript.jsonl")?);
/// let hits = Search::new(&Pattern::new("^git "), &[Part::Command], Secrets::Masked)?.hits(&run)?;
/// assert_eq!(hits[0].text, "git diff --stat");
/// # Ok::<(), ebo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    regex: Regex,
    parts: Vec<Part>,
    secrets: Secrets,
}

impl Search {
    /// A search in these parts, or in all if none is given.
    ///
    /// # Errors
    ///
    /// `CannotRun` if the pattern is no regular expression, or is too large.
    pub fn new(pattern: &Pattern, parts: &[Part], secrets: Secrets) -> Result<Self> {
        let parts = if parts.is_empty() { &Part::ALL } else { parts };
        Ok(Self { regex: pattern.compile()?, parts: parts.to_vec(), secrets })
    }

    /// The hits in the chosen turns of a run, in the order of its steps.
    ///
    /// # Errors
    ///
    /// If the log was changed or removed since it was read.
    pub fn hits<'r>(&self, run: &'r Run) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        for (turn, steps) in run.chosen_turns().map(|(position, turn)| (position, &turn.steps)) {
            for (position, step) in steps.iter().enumerate() {
                let mut search = |part: Part, place: Place, text: &dyn Fn(Secrets) -> Result<Cow<'r, str>>| {
                    let file = run.transcript.file_of(place);
                    let step = StepIndex { turn, step: position };
                    let hit = |(text, matches)| Hit { file: file.into(), line: place.line, step, part, text, matches };
                    self.matching_lines(text).map(|lines| hits.extend(lines.into_iter().map(hit)))
                };
                if self.parts.contains(&Part::of(step)) {
                    search(Part::of(step), step.first, &|_| heading(&run.transcript, step))?;
                    search(Part::of(step), step.first, &|secrets| body_of(step, secrets))?;
                }
                if self.parts.contains(&Part::Output) && !repeats_output(steps, position) {
                    search(Part::Output, step.last, &|_| result_of(step))?;
                }
            }
        }
        Ok(hits)
    }

    fn matching_lines<'r>(&self, text: &dyn Fn(Secrets) -> Result<Cow<'r, str>>) -> Result<Vec<Excerpt>> {
        let plain = text(Secrets::Shown)?;
        if !self.regex.is_match(&plain) {
            return Ok(Vec::new());
        }
        // The whole text is masked, since a secret can span lines.
        let to_show = text(self.secrets)?;
        let masked = self.secrets.apply(&to_show);
        let pairs = plain.lines().zip(masked.lines().chain(std::iter::repeat("")));
        let matching = pairs.filter(|(line, _)| self.regex.is_match(line));
        // The later lines of a secret are empty when it is masked.
        Ok(matching
            .map(|(line, shown)| self.excerpt(if shown.is_empty() && !line.is_empty() { MASK } else { shown }))
            .collect())
    }

    fn excerpt(&self, line: &str) -> Excerpt {
        let first = self.regex.find(line).map(|found| found.start()).or_else(|| line.find(MASK)).unwrap_or(0);
        let is_long = line.len() > CONTEXT.0 + CONTEXT.1;
        let start = if is_long { line.floor_char_boundary(first.saturating_sub(CONTEXT.0)) } else { 0 };
        let end = line.ceil_char_boundary(start + CONTEXT.0 + CONTEXT.1);
        let (before, after) = (if start > 0 { "…" } else { "" }, if end < line.len() { "…" } else { "" });
        let found = self.regex.find_iter(line).take_while(|found| found.start() < end).filter(|it| !it.is_empty());
        let moved = |offset: usize| offset.clamp(start, end) - start + before.len();
        let matches = found.map(|found| moved(found.start())..moved(found.end())).collect();
        (format!("{before}{}{after}", &line[start..end]), matches)
    }
}

/// The log's own words in a step's title, less what its body repeats.
fn heading<'a>(run: &Transcript, step: &'a Step) -> Result<Cow<'a, str>> {
    Ok(match &step.kind {
        StepKind::Command(command) => Cow::Borrowed(&command.text),
        StepKind::Edit(edit) => Cow::Borrowed(&edit.path),
        StepKind::Tool(_) => Cow::Borrowed(step.call.as_ref().map_or("", |call| &call.tool)),
        StepKind::Subagent(_) => Cow::Owned(title_of(run, step, Secrets::Shown)?),
        _ => Cow::Borrowed(""),
    })
}

/// The files of one patch, and the commands of a script with one output, each hold their call's whole result.
fn repeats_output(steps: &[Step], position: usize) -> bool {
    let shares = |step: &Step| match &step.kind {
        StepKind::Command(command) => command.shared_output,
        StepKind::Edit(_) => true,
        _ => false,
    };
    match steps[..=position] {
        [.., ref before, ref step] => {
            step.call.as_ref().is_some_and(|call| !call.is_first)
                && shares(step)
                && shares(before)
                && Part::of(step) == Part::of(before)
        }
        _ => false,
    }
}
