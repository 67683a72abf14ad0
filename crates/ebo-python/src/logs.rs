//! Agents' logs: their audits, steps and tables.

use std::ops::ControlFlow;
use std::path::PathBuf;

use ebo::audit::RuleFinder;
use ebo::evidence::import;
use ebo::transcript::{Runs, Transcript};
use ebo::views::{AuditedRun, By, Choice, Coverage, Level, Logs, Prices, Run, Secrets, StepView, Tabulation, period};
use ebo::{Clock, Error, Result};
use pyo3::prelude::*;
use serde::Serialize;

use crate::work;

/// Which runs are read, and how.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Reading {
    paths: Vec<PathBuf>,
    since: Option<String>,
    until: Option<String>,
    project: Vec<String>,
    agent: Vec<String>,
    model: Vec<String>,
    rules: Option<PathBuf>,
    show_secrets: bool,
}

impl Reading {
    fn logs(&self) -> Result<Logs> {
        let period = |text: &Option<String>| text.as_deref().map(|text| period(text, Clock::System)).transpose();
        let mut choice = Choice::default();
        (choice.since, choice.until) = (period(&self.since)?.map(|it| it.start), period(&self.until)?.map(|it| it.end));
        (choice.projects, choice.agents, choice.models) =
            (self.project.clone(), self.agent.clone(), self.model.clone());
        Logs::find(&self.paths, choice)
    }
}

fn secrets(shown: bool) -> Secrets {
    if shown { Secrets::Shown } else { Secrets::Masked }
}

fn notes(coverage: &Coverage) -> Vec<String> {
    coverage.notes().into_iter().chain(coverage.unreadable().map(ToString::to_string)).collect()
}

#[pyfunction]
pub(crate) fn audit(py: Python<'_>, reading: Reading) -> PyResult<String> {
    work::run(py, move |interrupt| {
        let (rules, mut turns) = (RuleFinder::new(reading.rules.as_deref())?, Vec::new());
        let each = |run: Run| AuditedRun::of(run, &rules)?.records(secrets(reading.show_secrets));
        let coverage = reading.logs()?.try_for_each(interrupt, each, |records| {
            turns.extend(records);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((turns, notes(&coverage)))
    })
}

#[pyfunction]
pub(crate) fn table(
    py: Python<'_>,
    reading: Reading,
    level: String,
    by: Vec<String>,
    prices: Option<PathBuf>,
) -> PyResult<String> {
    work::run(py, move |interrupt| {
        let level = match level.as_str() {
            "runs" => Level::Runs,
            "turns" => Level::Turns,
            "steps" => Level::Steps,
            other => return Err(Error::cannot_run(format!("a table is of runs, turns or steps, and not {other:?}"))),
        };
        let known = |name: &String| By::ALL.into_iter().find(|by| by.name() == name);
        let unknown = || Error::cannot_run(format!("sums are by {}", By::ALL.map(By::name).join(", ")));
        let by = by.iter().map(|name| known(name).ok_or_else(unknown)).collect::<Result<Vec<_>>>()?;
        let mut table = Tabulation::new(level, &by)?;
        (table.rules, table.secrets) = (RuleFinder::new(reading.rules.as_deref())?, secrets(reading.show_secrets));
        if let Some(file) = prices {
            table.prices = Prices::read(&file)?;
        }
        let (rows, tabulated) = table.rows(&reading.logs()?, interrupt)?;
        Ok((rows, notes(&tabulated.coverage)))
    })
}

#[derive(Serialize)]
struct StepRow {
    turn: usize,
    file: String,
    first_line: u64,
    last_line: u64,
    subagent: Option<String>,
    #[serde(flatten)]
    view: StepView,
}

#[pyfunction]
pub(crate) fn transcript(py: Python<'_>, path: PathBuf, show_secrets: bool) -> PyResult<String> {
    work::run(py, move |_| {
        let run = Transcript::read(path)?;
        let steps = run.turns.iter().flat_map(|turn| turn.steps.iter().map(|step| (turn.number, step)));
        let rows = steps.map(|(turn, step)| {
            Ok(StepRow {
                turn,
                file: run.file_of(step.first).display().to_string(),
                first_line: step.first.line,
                last_line: step.last.line,
                subagent: step.subagent.and_then(|at| run.subagents.get(at)).map(|subagent| subagent.id.clone()),
                view: StepView::of(&run, step, secrets(show_secrets), usize::MAX)?,
            })
        });
        Ok((rows.collect::<Result<Vec<_>>>()?, run.gaps.clone()))
    })
}

#[pyfunction]
pub(crate) fn find_runs(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<String> {
    work::run(py, move |_| {
        let runs = Runs::find(&paths)?;
        let notes: Vec<_> = runs.set_aside().iter().map(ToString::to_string).collect();
        Ok((runs.paths().map(PathBuf::from).collect::<Vec<_>>(), notes))
    })
}

#[pyfunction]
pub(crate) fn ties(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    work::run(py, move |_| Ok((Transcript::read(path)?.ties(), [""; 0])))
}

#[pyfunction]
pub(crate) fn import_logs(py: Python<'_>, folder: PathBuf, corpus: PathBuf) -> PyResult<String> {
    work::run(py, move |interrupt| {
        let report = import::folder(folder, corpus, &import::Options::default(), interrupt)?;
        let notes: Vec<_> = report.skipped.iter().map(|it| format!("{}: {}", it.path.display(), it.reason)).collect();
        Ok((report.imported.into_iter().map(|imported| imported.bundle).collect::<Vec<_>>(), notes))
    })
}
