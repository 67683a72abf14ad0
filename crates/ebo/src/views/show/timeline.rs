//! A turn's steps as a part of a page. It needs no script.

use askama::Template;
use ebo_contracts::__private::counted;

use super::markdown;
use super::marks::{Mark, Marks, Tone};
use super::outline::{Entry, outline};
use crate::Result;
use crate::output::html::render_part;
use crate::transcript::{StepIndex, Transcript, Turn};
use crate::views::step::StepView;
use crate::views::text::{Secrets, cut};

/// The style of timelines, on the colours that all our pages share.
pub(crate) const TIMELINE_STYLE: &str = include_str!("../../../templates/show/timeline.css");

/// A diff of more lines starts folded.
const SHORT_DIFF: usize = 24;
/// Longer words are folded after their start.
const LONG_PROMPT: usize = 900;
const SUMMARY_WIDTH: usize = 160;

/// Makes the HTML of a run's turns. All text of the log in it is escaped.
pub(crate) struct Timeline<'a> {
    pub transcript: &'a Transcript,
    pub marks: &'a Marks,
    pub secrets: Secrets,
    /// The start of every id, which keeps apart the timelines of one page.
    pub prefix: &'a str,
    /// A text of more bytes loses its middle.
    pub limit: usize,
}

#[derive(Template)]
#[template(path = "show/step.html")]
struct Item<'a> {
    id: String,
    line: u64,
    /// The name of its log, unless that is the main one.
    log: Option<String>,
    view: &'a StepView,
    marks: &'a [Mark],
    /// The title, or else the body, on one line.
    summary: String,
    is_open: bool,
    /// The start of a prompt, and the rest of a long one.
    prompt: (&'a str, &'a str),
    /// HTML.
    markdown: String,
    /// Runs of lines, each with its class.
    diff: Vec<(&'static str, String)>,
    changed: Option<(usize, usize)>,
    /// HTML.
    inner: &'a str,
}

#[derive(Template)]
#[template(path = "show/subagent.html")]
struct Fold {
    summary: String,
    is_open: bool,
    /// HTML.
    steps: String,
}

impl Timeline<'_> {
    pub fn id(&self, at: StepIndex) -> String {
        format!("{}t{}s{}", self.prefix, at.turn + 1, at.step + 1)
    }

    /// A list of all steps of the turn at this position.
    pub fn turn(&self, turn: usize) -> Result<String> {
        self.steps(turn, 0..self.transcript.turns.get(turn).map_or(0, |turn| turn.steps.len()))
    }

    /// A list of only these steps, and of the calls that started their subagents. It says where others were.
    pub fn steps(&self, position: usize, steps: impl IntoIterator<Item = usize>) -> Result<String> {
        let Some(turn) = self.transcript.turns.get(position) else { return Ok(String::new()) };
        let mut is_kept = vec![false; turn.steps.len()];
        steps.into_iter().filter(|at| *at < turn.steps.len()).for_each(|at| is_kept[at] = true);
        self.list(position, turn, &outline(turn, 0..turn.steps.len()), &is_kept)
    }

    fn list(&self, position: usize, turn: &Turn, entries: &[Entry], is_kept: &[bool]) -> Result<String> {
        let mut html = String::from("<ol class=\"timeline\">\n");
        let mut left_out = 0;
        for entry in entries {
            let steps: Vec<_> = entry.step.into_iter().chain(entry.inner_steps()).collect();
            if !steps.iter().any(|at| is_kept[*at]) {
                left_out += steps.len();
                continue;
            }
            html += &gap(std::mem::take(&mut left_out));
            let inner = if entry.inner.is_empty() { String::new() } else { self.fold(position, turn, entry, is_kept)? };
            match entry.step {
                Some(step) => html += &self.item(StepIndex { turn: position, step }, turn, &inner)?,
                None => html.extend(["<li class=\"subagent\">", &inner, "</li>\n"]),
            }
        }
        Ok(html + &gap(left_out) + "</ol>")
    }

    fn fold(&self, position: usize, turn: &Turn, entry: &Entry, is_kept: &[bool]) -> Result<String> {
        let steps = entry.inner_steps();
        let name = entry.subagent.and_then(|at| self.transcript.subagents.get(at)?.name.as_deref());
        let name = name.map_or(String::new(), |name| format!(" {}", self.secrets.one_line(name, SUMMARY_WIDTH)));
        render_part(&Fold {
            summary: format!("{} of the subagent{name}", counted(steps.len(), "step")),
            is_open: steps.iter().any(|step| opens(self.marks_of(StepIndex { turn: position, step: *step }))),
            steps: self.list(position, turn, &entry.inner, is_kept)?,
        })
    }

    fn marks_of(&self, at: StepIndex) -> &[Mark] {
        self.marks.get(&at).map_or(&[], Vec::as_slice)
    }

    fn item(&self, at: StepIndex, turn: &Turn, inner: &str) -> Result<String> {
        let step = &turn.steps[at.step];
        let view = StepView::of(self.transcript, step, self.secrets, self.limit)?;
        let marks = self.marks_of(at);
        let is_telling = match view.kind {
            "command" => view.failed,
            "edit" => !view.failed && (1..=SHORT_DIFF).contains(&view.body.lines().count()),
            _ => false,
        };
        let log = self.transcript.files.get(step.first.file).filter(|_| step.first.file > 0);
        let summary = if step.call.is_some() { &view.title } else { &view.body };
        let summary: Vec<_> = summary.split_whitespace().take(SUMMARY_WIDTH).collect();
        render_part(&Item {
            id: self.id(at),
            line: step.first.line,
            log: log.and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned())),
            summary: cut(&summary.join(" "), SUMMARY_WIDTH).into_owned(),
            is_open: is_telling || opens(marks),
            prompt: start_and_rest(&view.body),
            markdown: if view.kind == "message" { markdown::to_html(&view.body) } else { String::new() },
            diff: if view.kind == "edit" { diff_runs(&view.body) } else { Vec::new() },
            changed: StepView::changed_lines(step)?,
            view: &view,
            marks,
            inner,
        })
    }
}

/// What went well needs no closer look.
fn opens(marks: &[Mark]) -> bool {
    marks.iter().any(|mark| mark.tone != Tone::Good)
}

fn gap(steps: usize) -> String {
    if steps == 0 { String::new() } else { format!("<li class=\"gap\">{}</li>\n", counted(steps, "more step")) }
}

fn start_and_rest(text: &str) -> (&str, &str) {
    if text.len() <= 2 * LONG_PROMPT {
        return (text, "");
    }
    let start = &text[..text.floor_char_boundary(LONG_PROMPT)];
    let (start, rest) = text.split_at(start.rfind('\n').or(start.rfind(' ')).unwrap_or(start.len()));
    (start.trim_end(), rest.trim_start_matches(['\r', '\n']))
}

fn diff_runs(diff: &str) -> Vec<(&'static str, String)> {
    let class = |line: &str| match line.as_bytes().first() {
        Some(b'+') => "added",
        Some(b'-') => "removed",
        Some(b' ') | None => "same",
        Some(_) => "hunk",
    };
    let lines: Vec<_> = diff.lines().collect();
    lines.chunk_by(|a, b| class(a) == class(b)).map(|run| (class(run[0]), run.join("\n") + "\n")).collect()
}
