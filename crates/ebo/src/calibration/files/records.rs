//! The records that count in a study, sorted by kind. Copies of a record count once.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use ebo_contracts::Record;
use ebo_contracts::records::ebo::{
    BehaviorAssertion, BehaviorReview, JudgmentStatus, LeftOutFile, ReviewHistory, ReviewSample, SemanticJudgeInput,
    SemanticJudgment, SharedStudy,
};
use ebo_host::read::version_of;
use ebo_host::shown;
use ebo_host::walk::has_extension;

use super::asked::Asked;
use super::located::{Attempt, Located, left_out, path_of};
use crate::inventory::{Entry, Found, Inventory, Judgments, Origin, Place};

/// The contracts whose records a figure can rest on. Bundles are checked as they are opened.
const COUNTED: &[&str] = &[
    BehaviorAssertion::CONTRACT,
    BehaviorReview::CONTRACT,
    ReviewHistory::CONTRACT,
    ReviewSample::CONTRACT,
    SemanticJudgment::CONTRACT,
    SharedStudy::CONTRACT,
];

/// An assertion that may count, with what it answers.
pub(crate) struct Asserted {
    pub located: Located<BehaviorAssertion>,
    pub asked: Asked,
}

/// A judgment that gave no assertion.
pub(crate) struct Failed {
    pub place: Place,
    pub attempt: Attempt,
    pub turn: Option<u64>,
    pub asked: Asked,
}

#[derive(Default)]
pub(crate) struct Records {
    pub assertions: Vec<Asserted>,
    pub failures: Vec<Failed>,
    pub reviews: Vec<Located<BehaviorReview>>,
    pub selections: Vec<Located<ReviewSample>>,
    pub histories: Vec<Located<ReviewHistory>>,
    pub shared_copies: Vec<Located<SharedStudy>>,
    /// The digests of all assertions that were found, whether they count or not.
    pub found_assertions: HashSet<String>,
    /// What failed a check.
    pub left_out: Vec<LeftOutFile>,
    /// What is sound and does not count, by cause.
    pub set_aside: BTreeMap<&'static str, u64>,
}

impl Records {
    pub(super) fn of(study: Inventory) -> Self {
        let mut records = Self::default();
        let mut seen = HashSet::new();
        let judgments = Judgments::of(&study);
        let mut classify = |entry: &Entry| {
            let is_first = entry.record.digest().is_none_or(|digest| seen.insert(digest));
            match is_first.then(|| records.classify(entry, &study, &judgments))? {
                Ok(kept) => kept,
                Err(reason) => {
                    records.left_out.push(LeftOutFile::new(path_of(&entry.place), reason));
                    None
                }
            }
        };
        let kept: Vec<Option<Kept>> = study.iter().map(&mut classify).collect();
        for (entry, kept) in study.into_entries().zip(kept) {
            records.keep(entry, kept);
        }

        let known = records.assertions.iter().map(|it| &it.asked).chain(records.failures.iter().map(|it| &it.asked));
        let known: BTreeSet<_> = known.cloned().collect();
        records.assertions.iter_mut().for_each(|it| it.asked.complete_from(&known));
        records
    }

    pub fn set_aside(&mut self, cause: &'static str) {
        *self.set_aside.entry(cause).or_default() += 1;
    }

    /// Whether a record is to be kept, or why it is left out.
    fn classify(
        &mut self,
        entry: &Entry,
        study: &Inventory,
        judgments: &Judgments<'_>,
    ) -> Result<Option<Kept>, String> {
        let record = &entry.record;
        if !record.is_valid() {
            return fault(entry).map_or(Ok(None), Err);
        }
        if let Some(judgment) = record.get::<SemanticJudgment>() {
            let input = input_of(&judgment, judgments);
            if judgment.status == JudgmentStatus::Failed {
                let input = input.ok_or("its input was not found, or has changed")?;
                let attempt = (judgment.run_id.clone(), judgment.attempt_id.clone());
                let asked = Asked::of_input(input, judge_of(&judgment));
                self.failures.push(Failed { place: entry.place.clone(), attempt, turn: input.turn(), asked });
            } else if judgment.assertion.as_ref().is_some_and(|file| judgments.bound(&file.digest).is_none()) {
                return Err("its assertion was not found, or has changed".to_owned());
            }
            return Ok(None);
        }
        let Some(assertion) = record.get::<BehaviorAssertion>() else { return Ok(Some(Kept::Other)) };
        self.found_assertions.insert(assertion.digest().to_string());
        let asked = match judgments.origin(assertion.digest()) {
            Origin::Alone => Asked::of_assertion(&assertion, assertion.evaluator.id.clone(), None),
            Origin::Judged(index) => {
                let Some(judgment) = study[index].record.get::<SemanticJudgment>() else { return Ok(None) };
                let input = input_of(&judgment, judgments);
                if input.is_none() && study[index].place.path.with_file_name(&judgment.input.path).exists() {
                    return Err(format!("the input of its judgment {} has changed", study[index].place));
                }
                Asked::of_assertion(&assertion, judge_of(&judgment), input)
            }
            Origin::Changed(index) => {
                return Err(format!("it was changed after its judgment {} was made", study[index].place));
            }
            Origin::Unfinished => {
                self.set_aside("assertions of a judge that was stopped before it had finished");
                return Ok(None);
            }
        };
        Ok(Some(Kept::Assertion(Box::new(asked))))
    }

    fn keep(&mut self, entry: Entry, kept: Option<Kept>) {
        let left_out = &mut self.left_out;
        match (kept, entry.contract()) {
            (Some(Kept::Assertion(asked)), _) => {
                self.assertions.extend(into_located(entry, left_out).map(|located| Asserted { located, asked: *asked }))
            }
            (Some(_), BehaviorReview::CONTRACT) => self.reviews.extend(into_located(entry, left_out)),
            (Some(_), ReviewSample::CONTRACT) => self.selections.extend(into_located(entry, left_out)),
            (Some(_), ReviewHistory::CONTRACT) => self.histories.extend(into_located(entry, left_out)),
            (Some(_), SharedStudy::CONTRACT) => self.shared_copies.extend(into_located(entry, left_out)),
            _ => {}
        }
    }

    /// Lists what could not be read. An error names its own file, and is listed under the folder that was given.
    pub(super) fn note_unread(&mut self, others: Vec<Found>, paths: &[PathBuf]) {
        for other in others {
            match other {
                Found::PassedOver(path, why) => self.left_out.push(left_out(&path, why)),
                Found::Unreadable(error) => {
                    let within = paths.iter().find(|path| error.to_string().contains(&shown(path))).or(paths.first());
                    self.left_out.extend(within.map(|path| left_out(path, &error)));
                }
                _ => {}
            }
        }
    }
}

enum Kept {
    Assertion(Box<Asked>),
    Other,
}

fn into_located<T: Record>(entry: Entry, left_out: &mut Vec<LeftOutFile>) -> Option<Located<T>> {
    let place = entry.place;
    let valid =
        entry.record.into_valid().map_err(|why| left_out.push(LeftOutFile::new(path_of(&place), why.to_string())));
    Some(Located { record: valid.ok()?, place })
}

/// What is wrong with an invalid record, if it is or may have been one that counts.
fn fault(Entry { record, place, .. }: &Entry) -> Option<String> {
    // A shell's `*` also names files that were never meant as JSON.
    let may_be_json = place.path.extension().is_none() || has_extension(&place.path, &["json", "jsonl", "ndjson"]);
    let is_damaged = record.root().is_null() && may_be_json;
    let tag = record.root().get("schemaVersion").and_then(|tag| tag.as_str());
    let report = record.report();
    let first = report.findings().iter().find(|finding| finding.is_error())?;
    (is_damaged || version_of(tag, COUNTED).is_some()).then(|| first.to_string())
}

fn input_of<'a>(judgment: &SemanticJudgment, judgments: &Judgments<'a>) -> Option<&'a SemanticJudgeInput> {
    Some(judgments.bound(&judgment.input.digest)?.record.get::<SemanticJudgeInput>()?.record())
}

/// The model that was asked, since a failed call has no other.
fn judge_of(judgment: &SemanticJudgment) -> String {
    format!("{}/{}", judgment.evaluator.provider, judgment.evaluator.requested_model())
}
