//! Evaluation (M4): pairs of recorded runs that differ only in their instructions, counted side by side.
//!
//! Nothing is run, and nothing is added up to a score: a hard blocker stands whatever else a run did well.
//!
//! ```no_run
//! let evaluation = ebo_sdaqf::evaluation::evaluate("evals/suite.json")?;
//! for pair in evaluation.pairs() {
//!     println!("{}: {} missed with the baseline", pair.project_id, pair.structured.missed_requirements);
//! }
//! # Ok::<(), ebo_host::Error>(())
//! ```

mod draft;
mod project;

use std::collections::HashSet;
use std::path::Path;

pub use draft::{Conditions, draft};
use ebo_contracts::__private::compute::sdaqf::evaluation::{comparison, hard_blockers};
use ebo_contracts::__private::compute::sdaqf::values::sorted;
use ebo_contracts::json::{Document, digest};
use ebo_contracts::records::sdaqf::{
    EvaluatedChange, EvaluationResult, EvaluationSuite, PairedResult, PairedSuite, RunComparison,
};
use ebo_host::store::{self, Confined};
use ebo_host::{Error, Result, shown};
use serde::Serialize;

use self::project::Project;
use crate::files::{MAX_RECORD_BYTES, read, read_bytes};

/// The counts of a suite. It serializes as the result that goes with the suite's own contract.
#[derive(Clone, Debug)]
pub struct Evaluation {
    result: PairedResult,
    /// Whether the suite is SDAQF's `evaluation-suite`, and not our `paired-suite`.
    is_sdaqf_suite: bool,
}

impl Evaluation {
    /// The suite's id.
    pub fn suite_id(&self) -> &str {
        &self.result.suite_id
    }

    /// The two runs of each project.
    pub fn pairs(&self) -> &[RunComparison] {
        &self.result.pairs
    }

    /// What blocks a release, over all runs.
    pub fn hard_blockers(&self) -> &[String] {
        &self.result.hard_blockers
    }

    /// What the suite and its runs say that they do not show.
    pub fn limitations(&self) -> &[String] {
        &self.result.limitations
    }

    /// Checks that a stored result is this one.
    ///
    /// # Errors
    ///
    /// Refused if it differs.
    pub fn check_stored(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let stored = Document::parse(&read_bytes(path, MAX_RECORD_BYTES)?).map_err(|it| Error::in_file(path, [it]))?;
        if serde_json::to_value(self).is_ok_and(|actual| digest(&actual) == stored.digest()) {
            return Ok(());
        }
        Err(Error::refused(format!("{} is not what the suite gives; print that with `eval compare`", shown(path))))
    }
}

impl Serialize for Evaluation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let it = self.result.clone();
        if self.is_sdaqf_suite {
            EvaluationResult::new(it.suite_id, it.pairs, it.hard_blockers, it.limitations).serialize(serializer)
        } else {
            it.serialize(serializer)
        }
    }
}

/// Holds a suite's runs to their specifications, instructions and evidence, and counts them.
///
/// # Errors
///
/// Refused if a file is missing or has changed, or if the two runs of a project had different inputs. Hard blockers
/// are a result, and no error.
pub fn evaluate(suite: impl AsRef<Path>) -> Result<Evaluation> {
    let path = suite.as_ref();
    let (suite, is_sdaqf_suite) = read_suite(path)?;
    let folder = Confined::new(store::folder_of(path))?;
    let projects = suite.pairs.iter().map(|files| {
        Project::read(&folder, files).map_err(|error| error.context(format_args!("project {}", files.project_id)))
    });
    let projects = projects.collect::<Result<Vec<_>>>()?;
    let runs = || projects.iter().flat_map(|project| &project.runs);
    let mut ids = HashSet::new();
    if let Some(run) = runs().find(|run| !ids.insert(&run.run_id)) {
        return Err(Error::refused(format!("two runs of the suite have the id {}", run.run_id)));
    }
    suite.changes.iter().try_for_each(|change| check_change(change, &projects))?;
    let pairs: Vec<_> = projects.iter().map(|it| comparison(&it.expectation, it.runs.each_ref())).collect();
    let limitations = sorted(runs().flat_map(|run| &run.limitations).chain(&suite.limitations));
    let blockers = hard_blockers(&pairs);
    Ok(Evaluation { result: PairedResult::new(suite.suite_id, pairs, blockers, limitations), is_sdaqf_suite })
}

fn read_suite(path: &Path) -> Result<(PairedSuite, bool)> {
    let document = Document::parse(&read_bytes(path, MAX_RECORD_BYTES)?);
    if document.is_ok_and(|it| it.root().get("schemaVersion").is_some()) {
        return Ok((read::<PairedSuite>(path)?.into_inner(), false));
    }
    let it = read::<EvaluationSuite>(path)?.into_inner();
    Ok((PairedSuite::new(it.suite_id, it.projects, it.changes, it.limitations), true))
}

fn check_change(change: &EvaluatedChange, projects: &[Project]) -> Result<()> {
    let refuse = |why: &str| Error::refused(format!("the change {} {why}", change.change_id));
    let both_orders = projects.iter().flat_map(|Project { runs: [a, b], .. }| [(a, b), (b, a)]);
    let (before, after) = { both_orders }
        .find(|(before, after)| before.run_id == change.before_run_id && after.run_id == change.after_run_id)
        .ok_or_else(|| refuse("must name the two runs of one project"))?;
    let id = format!("{}:{}->{}", change.artifact_type, before.intervention_sha256, after.intervention_sha256);
    if change.artifact_id == id { Ok(()) } else { Err(refuse(&format!("must have the artifact_id {id}"))) }
}
