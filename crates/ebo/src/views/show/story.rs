//! A passage as lines for a terminal.

use std::fmt;

use ebo_contracts::__private::{counted, printable};
use ebo_host::shown;

use super::marks::{Mark, Tone};
use super::outline::{Entry, outline};
use super::passage::{Passage, about_turn};
use crate::Result;
use crate::transcript::{NoticeKind, Step, StepIndex, StepKind, Turn};
use crate::views::name::RunName;
use crate::views::step::StepView;
use crate::views::text::{Secrets, cut, one_line};

/// Lines of prose that are longer are hard to read.
const WIDEST: usize = 110;
const NARROWEST_TEXT: usize = 30;
/// A line of output or code is cut only here.
const LONGEST_LINE: usize = 200;
const GUTTER: usize = 6;
/// How many lines of a text are kept at its start and at its end, unless all is asked for.
type Kept = (usize, usize);
const WORDS: Kept = (40, 15);
const COMMAND: Kept = (6, 0);
const OUTPUT: Kept = (1, 4);
const FAILURE: Kept = (3, 12);
const DIFF: Kept = (24, 0);
const REPORT: Kept = (6, 0);

/// How a passage is told in a terminal.
///
/// ```
/// use ebo::audit::RuleFinder;
/// use ebo::transcript::Transcript;
/// use ebo::views::{Passage, Run, Story};
///
/// let run = Run::whole(Transcript::read("../../examples/logs/claude-transcript.jsonl")?);
/// let lines = Story::default().lines(&Passage::new(run, &RuleFinder::new(None)?)?)?;
/// assert!(lines.iter().any(|line| line.to_string().contains("$ git diff --stat")));
/// # Ok::<(), ebo::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Story {
    /// Whether secrets are masked.
    pub secrets: Secrets,
    /// Every text is whole, and reasoning and subagents' steps are there.
    pub is_full: bool,
    /// How many steps are shown on each side of a line's step.
    pub context: usize,
    /// The width of the terminal, at which prose is wrapped.
    pub width: usize,
}

impl Default for Story {
    fn default() -> Self {
        Self { secrets: Secrets::Masked, is_full: false, context: 3, width: WIDEST }
    }
}

/// What a line holds, for whoever colours it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Ink {
    Heading,
    Plain,
    Faint,
    Prompt,
    Call,
    Added,
    Removed,
}

/// A line of a story. It is safe to print, and displays without colour.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The line of the log on which a step begins, and the indentation.
    pub margin: String,
    /// The text.
    pub text: String,
    /// What the text is.
    pub ink: Ink,
    /// The marks that follow it.
    pub marks: Vec<Mark>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{}{}", self.margin, self.text).trim_end())?;
        self.marks.iter().try_for_each(|mark| write!(f, "  [{}]", mark.label))
    }
}

impl Story {
    /// The lines of a passage.
    ///
    /// # Errors
    ///
    /// If the log was changed or removed since it was read.
    pub fn lines(&self, passage: &Passage) -> Result<Vec<Line>> {
        let run = &passage.run.transcript;
        let mut writer = StoryWriter { story: self, passage, lines: Vec::new(), depth: 0, file: 0 };
        writer.heading(Ink::Heading, RunName::of(run, self.secrets).to_string(), Vec::new());
        let about = [passage.about(self.secrets).join(", "), shown(&run.path)];
        for line in about.into_iter().chain(passage.gaps().into_iter().map(|gap| format!("Note: {gap}"))) {
            writer.heading(Ink::Faint, printable(&line).into_owned(), Vec::new());
        }
        for (position, turn) in passage.run.chosen_turns() {
            writer.turn(position, turn)?;
        }
        Ok(writer.lines)
    }
}

struct StoryWriter<'a> {
    story: &'a Story,
    passage: &'a Passage,
    lines: Vec<Line>,
    /// How many subagents deep the steps are.
    depth: usize,
    /// The log that the last line number was of.
    file: usize,
}

impl StoryWriter<'_> {
    fn turn(&mut self, position: usize, turn: &Turn) -> Result<()> {
        let findings = self.passage.findings(position);
        let marks = findings.iter().map(|finding| finding.mark.clone()).collect();
        self.heading(Ink::Plain, String::new(), Vec::new());
        self.heading(Ink::Heading, format!("Turn {}: {}", turn.number, about_turn(turn).join(", ")), marks);
        for finding in findings.into_iter().filter(|finding| finding.mark.tone != Tone::Good) {
            self.heading(Ink::Faint, finding.reason, Vec::new());
        }
        self.heading(Ink::Plain, String::new(), Vec::new());
        let Some(focus) = self.passage.focus else {
            return self.entries(position, turn, &outline(turn, 0..turn.steps.len()));
        };
        let is_near = |at: usize| at.abs_diff(focus.step) <= self.story.context;
        let kept =
            turn.steps.iter().enumerate().filter(|(at, it)| is_near(*at) || matches!(it.kind, StepKind::Prompt(_)));
        let mut next = 0;
        for (at, step) in kept.collect::<Vec<_>>() {
            self.skip(at - next);
            self.depth = step.subagent.is_some().into();
            self.step(StepIndex { turn: position, step: at }, step)?;
            next = at + 1;
        }
        self.skip(turn.steps.len() - next);
        Ok(())
    }

    fn skip(&mut self, steps: usize) {
        if steps > 0 {
            self.say(Ink::Faint, format!("… {}", counted(steps, "more step")));
        }
    }

    fn entries(&mut self, position: usize, turn: &Turn, entries: &[Entry]) -> Result<()> {
        let index = |step| StepIndex { turn: position, step };
        for entry in entries {
            match entry.step {
                Some(at) => self.step(index(at), &turn.steps[at])?,
                None => self.say(Ink::Call, "A subagent's work".to_owned()),
            }
            self.depth += 1;
            if self.story.is_full {
                self.entries(position, turn, &entry.inner)?;
            } else if !entry.inner.is_empty() {
                // What the audit rests on stays in view.
                let (marked, folded): (Vec<_>, Vec<_>) =
                    entry.inner_steps().into_iter().partition(|at| self.passage.marks.contains_key(&index(*at)));
                marked.into_iter().try_for_each(|at| self.step(index(at), &turn.steps[at]))?;
                if !folded.is_empty() {
                    self.say(Ink::Faint, format!("… {} of the subagent", counted(folded.len(), "folded step")));
                }
            }
            self.depth -= 1;
        }
        Ok(())
    }

    fn step(&mut self, at: StepIndex, step: &Step) -> Result<()> {
        let is_focus = self.passage.focus == Some(at);
        let is_whole = self.story.is_full || is_focus;
        let is_context = matches!(&step.kind, StepKind::Notice(notice) if matches!(notice.kind, NoticeKind::Context));
        if !is_whole && (is_context || matches!(step.kind, StepKind::Reasoning(_))) {
            return Ok(());
        }
        self.name_log(step.first.file);
        let view = StepView::of(&self.passage.run.transcript, step, self.story.secrets, usize::MAX)?;
        let first = self.lines.len();
        let kept = |kept: Kept| (!is_whole).then_some(kept);
        match &step.kind {
            StepKind::Prompt(_) => self.words(Ink::Prompt, "> ", &view.body, kept(WORDS)),
            StepKind::Message(_) => self.words(Ink::Plain, "", &view.body, kept(WORDS)),
            StepKind::Reasoning(_) => self.words(Ink::Faint, "", &format!("Reasoning: {}", view.body), None),
            StepKind::Notice(_) if is_whole => {
                self.words(Ink::Faint, "", &format!("{}: {}", view.title, view.body), None)
            }
            StepKind::Notice(_) => {
                self.say(Ink::Faint, one_line(&format!("{}: {}", view.title, view.body), self.width()))
            }
            StepKind::Command(_) => {
                self.block(|_| Ink::Call, "  ", &view.title, kept(COMMAND));
                self.lines.iter_mut().skip(first).take(1).for_each(|line| line.text.replace_range(..1, "$"));
            }
            StepKind::Edit(_) => {
                let size = StepView::changed_lines(step)?.map(|(added, removed)| format!(" (+{added} -{removed})"));
                self.say(Ink::Call, format!("Edit {}{}", printable(&view.title), size.unwrap_or_default()));
                self.block(diff_ink, "  ", &view.body, kept(DIFF));
            }
            StepKind::Tool(_) | StepKind::Subagent(_) => {
                let verb = if view.kind == "subagent" { "Subagent " } else { "" };
                self.say(Ink::Call, one_line(&format!("{verb}{}", view.title), self.width()));
                self.block(|_| Ink::Plain, "  ", if is_whole { &view.body } else { "" }, None);
            }
        }
        let result_lines = match view.kind {
            _ if view.failed => Some(FAILURE),
            "command" => Some(OUTPUT),
            "subagent" => Some(REPORT),
            _ => is_whole.then_some(OUTPUT),
        };
        if let Some(lines) = result_lines {
            self.block(|_| Ink::Faint, "  | ", &view.result, kept(lines));
        }
        if self.lines.len() == first {
            self.say(Ink::Faint, format!("(an empty {})", view.kind));
        }
        let line = &mut self.lines[first];
        line.margin.replace_range(..GUTTER, &format!("{:>GUTTER$}", step.first.line));
        line.marks
            .extend(view.status.map(|status| Mark::new(status, if view.failed { Tone::Bad } else { Tone::Mixed })));
        line.marks.extend(self.passage.marks.get(&at).into_iter().flatten().cloned());
        line.marks.extend(is_focus.then(|| Mark::new("here", Tone::Accent)));
        Ok(())
    }

    /// Line numbers are of the main log, until a line says otherwise.
    fn name_log(&mut self, file: usize) {
        if let Some(path) = self.passage.run.transcript.files.get(file).filter(|_| file != self.file) {
            self.say(Ink::Faint, format!("(in {})", shown(path.file_name().map_or(path, std::path::Path::new))));
        }
        self.file = file;
    }

    /// Prose, wrapped.
    fn words(&mut self, ink: Ink, prefix: &str, text: &str, kept: Option<Kept>) {
        let options = textwrap::Options::new(self.width())
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrapped: Vec<_> = text.lines().map(|line| textwrap::fill(&safe(line), &options)).collect();
        self.block(|_| ink, prefix, wrapped.join("\n").trim_start_matches('\n'), kept);
    }

    /// Lines as they are. Unless all is kept, long ones are cut too.
    fn block(&mut self, ink: impl Fn(&str) -> Ink, prefix: &str, text: &str, kept: Option<Kept>) {
        let count = text.lines().count();
        let left_out =
            kept.filter(|(head, tail)| count > head + tail + 1).map_or(0..0, |(head, tail)| head..count - tail);
        let width = if kept.is_some() { LONGEST_LINE } else { usize::MAX };
        for (at, line) in text.lines().enumerate() {
            if !left_out.contains(&at) {
                self.say(ink(line), format!("{prefix}{}", safe(&cut(line, width))));
            } else if at == left_out.start {
                self.say(Ink::Faint, format!("{prefix}… {}", counted(left_out.len(), "more line")));
            }
        }
    }

    /// The room beside the margin and a prefix.
    fn width(&self) -> usize {
        self.story.width.min(WIDEST).saturating_sub(GUTTER + 4 + 4 * self.depth).max(NARROWEST_TEXT)
    }

    fn say(&mut self, ink: Ink, text: String) {
        let margin = " ".repeat(GUTTER + 2 + 4 * self.depth);
        self.lines.push(Line { margin, text, ink, marks: Vec::new() });
    }

    fn heading(&mut self, ink: Ink, text: String, marks: Vec<Mark>) {
        self.lines.push(Line { margin: String::new(), text, ink, marks });
    }
}

fn diff_ink(line: &str) -> Ink {
    match line.as_bytes().first() {
        Some(b'+') => Ink::Added,
        Some(b'-') => Ink::Removed,
        _ => Ink::Faint,
    }
}

fn safe(line: &str) -> String {
    printable(&line.replace('\t', "    ")).into_owned()
}
