//! What a study is about to ask of a model, and what it has done.

use std::path::PathBuf;

use ebo_contracts::__private::counted;
use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{RequestedJudge, StudyReport};
use ebo_host::shown;

use super::layout::{REPORT_PAGE, REVIEW_PAGE};
use crate::Error;
use crate::evidence::import::Skipped;
use crate::judge::corpus::{Size, Stop};

/// The calls that a study would make now. What was judged before is not among them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Each question that has calls to make.
    pub questions: Vec<PlannedQuestion>,
    /// The saved name of the variable with a chat endpoint's key.
    pub api_key_env: Option<String>,
    /// The saved `claude` program.
    pub claude_program: Option<PathBuf>,
}

/// The calls for one question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlannedQuestion {
    /// The question in one line.
    pub question: String,
    /// Who is asked, and where.
    pub judge: RequestedJudge,
    /// The number of calls, and their size.
    pub size: Size,
    /// How many secrets are masked in what is sent.
    pub masked_secrets: usize,
    /// In US dollars at list prices, if the model's are known.
    pub estimated_cost: Option<f64>,
}

/// What one call of [`run`](super::run) did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// The study's folder.
    pub folder: PathBuf,
    /// How many logs were new, or had grown.
    pub imported: usize,
    /// The files among the logs that are in no bundle.
    pub skipped: Vec<Skipped>,
    /// Saved places of logs that are gone. What was imported from them stays.
    pub missing_logs: Vec<PathBuf>,
    /// Whether the study has a question with a judge.
    pub has_question: bool,
    /// How many judgments were made now.
    pub judged: usize,
    /// The runs or turns whose judgment failed, now or before, each with the cause.
    pub failed: Vec<String>,
    /// How many calls are still to make.
    pub calls_left: usize,
    /// Why judging ended early.
    pub stop: Option<Stop>,
    /// How many reviews were recorded now.
    pub recorded_reviews: usize,
    /// How many saved reviews change nothing, because their reviewers' later ones are recorded.
    pub outdated_reviews: usize,
    /// Why files of saved reviews were not recorded. The files are untouched.
    pub refused_reviews: Vec<Error>,
    /// How many assertions were added to the sample now.
    pub drawn: usize,
    /// How many the sample has in all.
    pub sampled: usize,
    /// How many of those nobody has reviewed.
    pub waiting: usize,
    /// The report, unless the study was interrupted.
    pub report: Option<Valid<StudyReport>>,
    /// The digest of the new seal, if the study verifies.
    pub seal: Option<String>,
    /// The judgments and bundles that were changed or removed since the last seal.
    pub changed: Vec<String>,
}

impl Outcome {
    /// Whether all that was tried went well.
    pub fn is_sound(&self) -> bool {
        let has_left_out = self.report.as_ref().is_none_or(|report| !report.left_out.is_empty());
        let has_failed = self.stop.is_some() || !self.failed.is_empty() || self.skipped.iter().any(|it| it.failed);
        self.seal.is_some()
            && self.refused_reviews.is_empty()
            && self.changed.is_empty()
            && !has_failed
            && !has_left_out
    }

    /// The file of the report.
    pub fn report_page(&self) -> PathBuf {
        self.folder.join(REPORT_PAGE)
    }

    /// What to do next, as a sentence or two.
    pub fn next_step(&self) -> String {
        let (path, page) = (shown(&self.folder), |name: &str| shown(&self.folder.join(name)));
        let folder = shlex::try_quote(&path).unwrap_or_default();
        if !self.refused_reviews.is_empty() {
            format!(
                "Move the saved reviews that were refused to where they belong, and run `ebo study {folder}` again."
            )
        } else if self.report.is_some() && self.seal.is_none() {
            format!("The study does not verify, so it was not sealed. `ebo verify {folder}` says why.")
        } else if self.calls_left > 0 || self.stop.is_some() {
            format!("Run `ebo study {folder}` to go on. What was judged is not paid for again.")
        } else if self.waiting > 0 {
            let (page, items) = (page(REVIEW_PAGE), counted(self.waiting, "item"));
            format!(
                "Open {page} and review {items}. Put the file that you save in {folder}, and run `ebo study {folder}`."
            )
        } else if !self.failed.is_empty() {
            format!("Run `ebo study {folder} --retry-failed` to judge again what failed.")
        } else if !self.has_question {
            let ask = "--ask \"QUESTION\" --backend BACKEND --model MODEL";
            format!("Read {}. For a question of your own, run `ebo study {folder} {ask}`.", page(REPORT_PAGE))
        } else {
            format!(
                "Read {}. `ebo share {folder} OUT` makes a copy without the logs for other people.",
                page(REPORT_PAGE)
            )
        }
    }
}
