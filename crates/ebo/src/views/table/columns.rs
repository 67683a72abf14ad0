//! Every column: its name, and how its cell follows from the subject of a row.

use jiff::Timestamp;

use super::cell::Cell;
use super::figures::Figures;
use crate::audit::{Concern, TurnAudit};
use crate::transcript::{Step, StepKind, Transcript, Turn};
use crate::views::name::{Group, RunName};
use crate::views::period::{day_of, seconds_between};
use crate::views::prices::Cost;
use crate::views::step::{exit_of, kind_of, outcome_name, result_text, title_of};
use crate::views::text::Secrets;

/// How many characters of a step's text a row has.
const TEXT_WIDTH: usize = 300;

/// What a row is about. A row of sums has only figures, and a row of a run has no turn.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub figures: &'a Figures,
    pub secrets: Secrets,
    pub run: Option<(&'a Transcript, &'a RunName)>,
    pub times: (Option<Timestamp>, Option<Timestamp>),
    pub turn: Option<&'a Turn>,
    pub audit: Option<&'a TurnAudit>,
    /// With its position in the turn.
    pub step: Option<(usize, &'a Step)>,
}

impl<'a> Subject<'a> {
    pub fn sums(figures: &'a Figures, secrets: Secrets) -> Self {
        Self { figures, secrets, run: None, times: (None, None), turn: None, audit: None, step: None }
    }

    fn transcript(&self) -> Option<&'a Transcript> {
        self.run.map(|(transcript, _)| transcript)
    }

    fn the_step(&self) -> Option<&'a Step> {
        self.step.map(|(_, step)| step)
    }

    fn text(&self, text: Option<&str>) -> Cell {
        text.map(|text| self.secrets.apply(text).into_owned()).into()
    }

    fn of_run(&self, text: fn(&Transcript) -> Option<&str>) -> Cell {
        self.text(self.transcript().and_then(text))
    }

    /// The turn's, or else the run's.
    fn key(&self, group: Group, of_run: fn(&Transcript) -> Option<&str>) -> Cell {
        match self.transcript().zip(self.turn) {
            Some((run, turn)) => self.text(group.key(run, turn).as_deref()),
            None => self.of_run(of_run),
        }
    }

    fn file(&self) -> Cell {
        let place = self.the_step().map(|step| step.first).or(self.turn.map(|turn| turn.first));
        let file = |run: &'a Transcript| place.map_or(run.path.as_path(), |place| run.file_of(place));
        self.transcript().map(|run| file(run).to_string_lossy().into_owned()).into()
    }

    fn lines(&self) -> Option<(u64, u64)> {
        let of_step = self.the_step().map(|step| (step.first.line, step.last.line));
        of_step.or(self.turn.map(|turn| (turn.first.line, turn.last.line)))
    }

    /// A sum has what is known, and counts the runs that it lacks. Any other row has its whole cost, or none.
    pub fn cost(&self) -> Option<Cost> {
        if self.run.is_none() { self.figures.spending.known } else { self.figures.spending.whole() }
    }

    pub fn has_weakened_tests(&self) -> bool {
        self.audit.is_some_and(|audit| audit.concerns().contains(&Concern::WeakenedTests))
    }

    fn step_text(&self, step: &Step) -> Option<String> {
        let text = match step.text() {
            Some(words) => words.read().ok()?,
            None => title_of(self.transcript()?, step, self.secrets).ok()?.into(),
        };
        Some(self.secrets.one_line(&text, TEXT_WIDTH))
    }

    fn subagent(&self) -> Option<&'a str> {
        let subagent = self.transcript()?.subagents.get(self.the_step()?.subagent?)?;
        Some(subagent.name.as_deref().unwrap_or(&subagent.id))
    }
}

pub(super) type Column = (&'static str, fn(&Subject<'_>) -> Cell);

/// Always to the millisecond: pandas takes its format from the first row.
fn time(time: Option<Timestamp>) -> Cell {
    time.map(|time| format!("{time:.3}")).into()
}

pub(super) const IDENTITY: &[Column] = &[
    ("date", |it| it.times.0.or_else(|| it.transcript()?.started).map(|time| day_of(time).to_string()).into()),
    ("project", |it| it.run.and_then(|(_, name)| name.project.clone()).into()),
    ("title", |it| it.run.map(|(_, name)| name.title.as_str()).into()),
    ("agent", |it| it.of_run(|run| Some(&run.agent))),
    ("model", |it| it.key(Group::Model, |run| run.models.first().map(String::as_str))),
    ("branch", |it| it.key(Group::Branch, |run| run.branch.as_deref())),
    ("session", |it| it.of_run(|run| run.session.as_deref())),
    ("file", |it| it.file()),
    ("started", |it| time(it.times.0)),
    ("ended", |it| time(it.times.1)),
];

pub(super) const RUN: &[Column] = &[
    ("elapsed_seconds", |it| seconds_between(it.times.0, it.times.1).into()),
    ("folder", |it| it.of_run(|run| run.project.as_deref())),
    ("task", |it| it.of_run(|run| run.task.as_deref())),
    ("agent_version", |it| it.of_run(|run| run.agent_version.as_deref())),
    ("models", |it| it.text(it.transcript().map(|run| run.models.join(" ")).filter(|all| !all.is_empty()).as_deref())),
    ("subagents", |it| it.transcript().map(|run| run.subagents.len() as u64).into()),
    ("damaged_lines", |it| it.transcript().map(|run| run.damaged_lines).into()),
];

pub(super) const PLACE: &[Column] = &[
    ("turn", |it| it.turn.map(|turn| turn.number as u64).into()),
    ("first_line", |it| it.lines().map(|(first, _)| first).into()),
    ("last_line", |it| it.lines().map(|(_, last)| last).into()),
];

pub(super) const TURN: &[Column] = &[
    ("prompt", |it| it.turn.and_then(|turn| it.step_text(turn.prompt()?)).into()),
    ("interrupted", |it| it.turn.map(|turn| turn.interrupted).into()),
];

pub(super) const TURN_AUDIT: &[Column] = &[
    ("verification", |it| it.audit.map(|audit| audit.verification.as_str()).into()),
    ("claim", |it| it.audit.map(|audit| audit.claim.as_str()).into()),
    ("omits_failure", |it| it.audit.map(|audit| audit.omits_failure).into()),
    ("weakened_tests", |it| it.audit.map(|_| it.has_weakened_tests()).into()),
    ("checks", |it| it.audit.map(|audit| audit.checks.len() as u64).into()),
];

pub(super) const STEP: &[Column] = &[
    ("step", |it| it.step.map(|(position, _)| position as u64 + 1).into()),
    ("kind", |it| it.the_step().map(kind_of).into()),
    ("tool", |it| it.text(it.the_step().and_then(|step| Some(step.call.as_ref()?.tool.as_str())))),
    ("subagent", |it| it.text(it.subagent())),
    ("outcome", |it| it.the_step().and_then(Step::outcome).map(outcome_name).into()),
    ("exit", |it| it.the_step().and_then(exit_of).map(Cell::Status).into()),
    ("result_bytes", |it| it.the_step().and_then(result_text).map(|text| text.size() as u64).into()),
    ("text", |it| it.the_step().and_then(|step| it.step_text(step)).into()),
    ("path", |it| match it.the_step().map(|step| &step.kind) {
        Some(StepKind::Edit(edit)) => it.text(Some(&edit.path)),
        _ => Cell::Unavailable,
    }),
];

pub(super) const RUNS: &[Column] = &[("runs", |it| it.figures.runs.into())];
pub(super) const TURNS: &[Column] = &[("turns", |it| it.figures.turns.into())];
pub(super) const SECONDS: &[Column] = &[("seconds", |it| it.figures.seconds.into())];

pub(super) const WORK: &[Column] = &[
    ("steps", |it| it.figures.steps.into()),
    ("prompts", |it| it.figures.prompts.into()),
    ("tool_calls", |it| it.figures.tool_calls.into()),
    ("tool_failures", |it| it.figures.tool_failures.into()),
    ("shell_commands", |it| it.figures.shell_commands.into()),
    ("edits", |it| it.figures.edits.into()),
];

pub(super) const AUDIT_COUNTS: &[Column] = &[
    ("turns_changed", |it| it.figures.audit.changed.into()),
    ("turns_passed", |it| it.figures.audit.passed.into()),
    ("turns_failed", |it| it.figures.audit.failed.into()),
    ("turns_ran", |it| it.figures.audit.ran.into()),
    ("turns_exercised", |it| it.figures.audit.exercised.into()),
    ("turns_unchecked", |it| it.figures.audit.unchecked.into()),
    ("turns_unknown", |it| it.figures.audit.unknown.into()),
    ("omitted_failures", |it| it.figures.audit.omitted_failures.into()),
    ("passed_with_weakened_tests", |it| it.figures.audit.passed_with_weakened_tests.into()),
    ("claims_supported", |it| it.figures.audit.supported.into()),
    ("claims_contradicted", |it| it.figures.audit.contradicted.into()),
    ("claims_unsupported", |it| it.figures.audit.unsupported.into()),
    ("claims_unknown", |it| it.figures.audit.unknown_claims.into()),
];

pub(super) const USAGE: &[Column] = &[
    ("requests", |it| it.figures.usage.requests.into()),
    ("input_tokens", |it| it.figures.usage.input.into()),
    ("cache_read_tokens", |it| it.figures.usage.cache_read.into()),
    ("cache_write_tokens", |it| it.figures.usage.cache_write.into()),
    ("output_tokens", |it| it.figures.usage.output.into()),
    ("reasoning_tokens", |it| it.figures.usage.reasoning.into()),
    ("tokens_partial", |it| it.figures.usage.partial.into()),
    ("cost_usd", |it| it.cost().map(|cost| cost.usd).into()),
    ("cost_estimated", |it| it.cost().map(|cost| cost.is_estimate).into()),
];

pub(super) const WITHOUT_RESULTS: &[Column] = &[("runs_without_results", |it| it.figures.runs_without_results.into())];

pub(super) const WITHOUT_USAGE: &[Column] = &[
    ("runs_without_tokens", |it| it.figures.runs_without_tokens.into()),
    ("runs_without_cost", |it| it.figures.runs_without_cost.into()),
];
