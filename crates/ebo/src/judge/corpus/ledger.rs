//! The output folder of a corpus, and what earlier commands left in it.
//!
//! A try lies in `<run>/<question>/<n>/` or `<run>/<question>/turn-<t>/<n>/`. Nothing there is ever changed: another
//! try, by whatever rubric or judge, takes the next `n`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::Reading;
use ebo_contracts::records::ebo::{
    JudgeBackendId, JudgeEffort, JudgeParse, JudgeUsage, SemanticJudgeInput, SemanticJudgeRequest, SemanticJudgment,
};
use ebo_contracts::{Digest, Valid};
use ebo_host::walk::Walk;

use crate::evidence::Manifest;
use crate::inventory::{Inventory, Judgments};
use crate::judge::failure::left_unjudged;
use crate::judge::folder::{FAILURE, INPUT, JUDGMENT};
use crate::judge::template::{Template, run_tag};
use crate::{Result, read_record};

/// The request is kept with its judgment, since the user never saw it.
pub(super) const REQUEST: &str = "request.json";

/// How far the earlier tries of this question and judge came with one run or turn.
pub(super) enum Earlier {
    Nothing,
    /// The service or the user broke the last one off.
    Unjudged,
    Failed(PathBuf),
    Proposed(PathBuf),
}

struct Try {
    folder: PathBuf,
    number: u32,
    record: Valid<SemanticJudgment>,
}

pub(super) struct Ledger<'a> {
    output: &'a Path,
    question: String,
    /// The highest `n` of each place, which may be of a command that was killed before it left a record.
    last: HashMap<PathBuf, u32>,
    /// The finished tries of this question and judge, by run and turn.
    tries: HashMap<(String, Option<u64>), Vec<Try>>,
    /// What all the judgments in the folder have reported, in US dollars.
    pub cost: Option<f64>,
}

impl<'a> Ledger<'a> {
    pub fn read(output: &'a Path, template: &Template) -> Result<Self> {
        let question = template.question().name();
        let mut ledger = Self { output, question, last: HashMap::new(), tries: HashMap::new(), cost: None };
        if !output.exists() {
            return Ok(ledger);
        }
        for entry in Walk::new(output).keeping(|entry| entry.depth() <= 4) {
            let entry = entry?;
            if entry.depth() >= 3
                && let Some(number) = entry.file_name().to_str().and_then(|name| name.parse().ok())
            {
                ledger.note(entry.path(), number, template)?;
            }
        }
        Ok(ledger)
    }

    fn note(&mut self, folder: &Path, number: u32, template: &Template) -> Result<()> {
        let last = self.last.entry(folder.parent().unwrap_or(folder).to_owned()).or_default();
        *last = number.max(*last);
        let Some(name) = [JUDGMENT, FAILURE].into_iter().find(|name| folder.join(name).exists()) else { return Ok(()) };
        let record: Valid<SemanticJudgment> = read_record(folder.join(name))?;
        self.cost = add_cost(self.cost, cost_of(&record));
        let request: Valid<SemanticJudgeRequest> = read_record(folder.join(REQUEST))?;
        if asks_the_same(&request, template) {
            let tries = self.tries.entry((record.run_id.clone(), request.turn())).or_default();
            tries.push(Try { folder: folder.to_owned(), number, record });
        }
        Ok(())
    }

    /// The folder that holds the tries for a run or one of its turns.
    pub fn place(&self, run: &Manifest, turn: Option<u64>) -> PathBuf {
        let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let name: String =
            run.run_id().chars().take(48).map(|character| if is_plain(character) { character } else { '-' }).collect();
        let name = format!("{name}-{}", run_tag(run.run_id(), run.attempt_id()));
        let mut place = self.output.join(name.trim_start_matches('-')).join(&self.question);
        place.extend(turn.map(|turn| format!("turn-{turn}")));
        place
    }

    pub fn last_number(&self, place: &Path) -> u32 {
        self.last.get(place).copied().unwrap_or(0)
    }

    fn tries(&self, run: &Manifest, turn: Option<u64>) -> &[Try] {
        self.tries.get(&(run.run_id().to_owned(), turn)).map_or(&[], Vec::as_slice)
    }

    /// Of this very attempt.
    pub fn earlier(&self, run: &Manifest, turn: Option<u64>) -> Earlier {
        let tries = || self.tries(run, turn).iter().filter(|it| it.record.attempt_id == run.attempt_id());
        if let Some(proposed) = tries().find(|it| it.stands(|_| true)) {
            return Earlier::Proposed(proposed.folder.clone());
        }
        match tries().max_by_key(|it| it.number).map(|it| (&it.record.parse, &it.folder)) {
            Some((JudgeParse::Failed(failure), _)) if left_unjudged(failure) => Earlier::Unjudged,
            Some((JudgeParse::Failed(_), folder)) => Earlier::Failed(folder.clone()),
            _ => Earlier::Nothing,
        }
    }

    /// A judgment of an earlier state of an imported log, if it was of just the same steps.
    pub fn of_same_steps(
        &self,
        run: &Manifest,
        turn: Option<u64>,
        steps_digest: impl FnOnce() -> Result<Digest>,
    ) -> Result<Option<PathBuf>> {
        let tries = self.tries(run, turn);
        // The attempts of a captured run are separate trials.
        if tries.is_empty() || run.imported().is_none() {
            return Ok(None);
        }
        let digest = steps_digest()?;
        let is_same = |input: Option<&SemanticJudgeInput>| {
            input.and_then(|input| input.selection.transcript.as_ref()).is_some_and(|it| digest == *it.steps_digest)
        };
        Ok(tries.iter().find(|it| it.stands(is_same)).map(|it| it.folder.clone()))
    }
}

impl Try {
    /// Whether a study counts its assertion, and its input passes `test`. If either was changed, it is judged again.
    fn stands(&self, test: impl Fn(Option<&SemanticJudgeInput>) -> bool) -> bool {
        let Some(assertion) = &self.record.assertion else { return false };
        let (inventory, _) = Inventory::load(std::slice::from_ref(&self.folder), Reading::default(), |_| None);
        let judgments = Judgments::of(&inventory);
        let input = judgments.bound(&self.record.input.digest).and_then(|it| it.record.get::<SemanticJudgeInput>());
        judgments.bound(&assertion.digest).is_some()
            && (input.is_some() || !self.folder.join(INPUT).exists())
            && test(input.map(|input| input.record()))
    }
}

/// Limits and addresses may change between commands: a longer time is how a timeout is mended.
fn asks_the_same(request: &SemanticJudgeRequest, template: &Template) -> bool {
    let (was, is) = (&request.evaluator, &template.evaluator);
    // Before there were transcripts, a chat endpoint was sent no effort when the request said `none`.
    let was_unstated = request.selection.transcript.is_none()
        && (was.backend_id(), was.effort) == (JudgeBackendId::OpenaiCompatible, JudgeEffort::None);
    (was.backend_id(), &was.model) == (is.backend_id(), &is.model)
        && (was.effort == is.effort || was_unstated && is.effort == JudgeEffort::Unstated)
        && (&request.behavior, &request.rubric) == (&template.behavior, &template.rubric)
        && request.blinding.evaluated_model_identity == template.model_identity
}

pub(super) fn cost_of(judgment: &SemanticJudgment) -> Option<f64> {
    if let JudgeUsage::Available(usage) = &judgment.usage { Some(usage.value.total_cost_usd) } else { None }
}

/// A sum of no reported costs is unavailable, not zero.
pub(super) fn add_cost(sum: Option<f64>, cost: Option<f64>) -> Option<f64> {
    sum.into_iter().chain(cost).reduce(|sum, cost| sum + cost)
}
