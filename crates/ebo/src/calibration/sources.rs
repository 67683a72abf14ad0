//! Makes a source set from folders of bundles and judgments.

use std::path::PathBuf;

use ebo_contracts::__private::printable;
use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{AssertionStanding, BehaviorAssertion, LeftOutFile, ReviewSource, ReviewSourceSet};

use super::files::StudyFiles;
use super::locate::as_text;
use super::packet::shorten;
use crate::evidence::Evidence;
use crate::transcript::Overlaps;
use crate::{Error, Progress, Result, secrets};

/// A selection repeats the task for each assertion, so a long prompt is cut to its head and tail.
const TASK_CHARS: usize = 3000;

/// What [`sources`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sources {
    /// Each assertion that is grounded in one of the bundles.
    pub set: Valid<ReviewSourceSet>,
    /// The bundles and records that failed a check.
    pub left_out: Vec<LeftOutFile>,
}

/// Pairs each assertion that counts under `folders` with its bundle there. The task context is the run's first prompt.
///
/// # Errors
///
/// If a folder does not exist, or no assertion is grounded in one of the bundles.
pub fn sources(folders: &[PathBuf], progress: &dyn Progress) -> Result<Sources> {
    let mut files = StudyFiles::find(folders, progress)?;
    let sources = wanted_sources(&mut files, &|_| true, progress)?;
    let left_out = files.records.left_out;
    if sources.is_empty() {
        let first = left_out.first().map(|it| format!("; {}: {}", printable(&it.path), it.reason)).unwrap_or_default();
        return Err(Error::refused(format!("no assertion was found together with its bundle{first}")));
    }
    Ok(Sources { set: Valid::new(ReviewSourceSet::new(sources))?, left_out })
}

/// The sources of the assertions that count and are wanted.
pub(crate) fn wanted_sources(
    files: &mut StudyFiles,
    is_wanted: &dyn Fn(&Valid<BehaviorAssertion>) -> bool,
    progress: &dyn Progress,
) -> Result<Vec<ReviewSource>> {
    let mut sources = Vec::new();
    for run in files.open_runs(Some(is_wanted), progress, task_context) {
        for it in run
            .verdicts
            .iter()
            .filter(|it| it.standing != Some(AssertionStanding::Replaced) && is_wanted(&it.located.record))
        {
            if it.located.place.line.is_some() {
                files.records.left_out.push(it.located.left_out("an assertion needs a file of its own to be drawn"));
            } else {
                sources.push(ReviewSource::new(as_text(&it.bundle)?, as_text(&it.located.place.path)?, &run.facts));
            }
        }
    }
    Ok(sources)
}

fn task_context(evidence: &Evidence, overlaps: &Overlaps) -> Result<String> {
    let transcript = overlaps.transcript(evidence)?;
    let prompt = transcript.first_prompt().map(|text| text.read()).transpose()?.unwrap_or_default();
    let prompt = secrets::mask(prompt.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}')).text;
    if !prompt.is_empty() {
        return Ok(shorten(&prompt, TASK_CHARS).into_owned());
    }
    let task = evidence.manifest().task_id().map(|id| format!("Task {id}. ")).unwrap_or_default();
    Ok(format!("{task}The run does not record its prompt."))
}
