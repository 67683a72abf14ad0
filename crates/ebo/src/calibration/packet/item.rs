//! One assertion as a reviewer sees it: the question, the verdict, and what the agent did.

use std::collections::BTreeSet;

use ebo_contracts::records::ebo::{
    AssertionBinding, Assessment, BehaviorAssertion, CandidateContext, PacketCitation, ReviewCandidate,
    SemanticJudgeInput,
};
use ebo_contracts::{Record, json};
use serde_json::json;

use super::readable::ShownEvent;
use crate::calibration::files::Asked;
use crate::calibration::locate::UNKNOWN;
use crate::calibration::pool::Grounded;
use crate::evidence::Evidence;
use crate::transcript::{StepIndex, StepKind, Transcript, Turn};
use crate::views::{Mark, Marks, RunName, Secrets, Timeline, Tone};
use crate::{Result, read_record};

/// The bytes of each text of a step. A page holds hundreds of turns.
const STEP_BYTES: usize = 2400;
const TITLE_WIDTH: usize = 90;
/// A prompt of fewer bytes, such as "yes", means little without what came before it.
const SHORT_PROMPT: usize = 24;

pub(super) struct Item {
    /// What the page and `decide --item` call it.
    pub number: usize,
    pub anchor: String,
    pub title: String,
    /// The digest of the selection that drew it.
    pub selection: String,
    pub binding: AssertionBinding,
    pub assertion: BehaviorAssertion,
    pub context: CandidateContext,
    pub question: String,
    pub labels: Vec<Label>,
    /// The names that would give the agent away, as JSON arrays.
    pub models: String,
    pub agents: String,
    /// Those whose reviews are recorded already, as a JSON array.
    pub reviewers: String,
    pub turns: Vec<ShownTurn>,
    /// In a packet: the cited records, each with its own page.
    pub cited: Vec<(PacketCitation, ShownEvent)>,
    pub run_href: Option<String>,
}

pub(super) struct Label {
    pub assessment: Assessment,
    pub word: &'static str,
    pub meaning: String,
    pub is_verdict: bool,
}

pub(super) struct ShownTurn {
    pub heading: String,
    /// Escaped HTML: the message that the prompt answers, if there is one, and the turn itself.
    pub before: Option<String>,
    pub timeline: String,
    pub needs_before: bool,
    /// The ids of the steps that are shown at first, with spaces between.
    pub shown: String,
}

impl Item {
    /// The item without any of its run's text but the task. Its place and its evidence are for the caller to add.
    pub fn new(grounded: &Grounded, evidence: &Evidence, transcript: &Transcript) -> Self {
        let Grounded { candidate: ReviewCandidate { assertion: binding, context, .. }, assertion, path } = grounded;
        let input = read_record::<SemanticJudgeInput>(path.with_file_name("input.json")).ok();
        let question = Asked::of_assertion(assertion, String::new(), input.as_deref()).question();
        let verdict = assertion.judgment.assessed().map(|it| it.assessment);
        let label = |&assessment: &Assessment| Label {
            assessment,
            word: question.label(assessment),
            meaning: question.meaning(assessment),
            is_verdict: verdict == Some(assessment),
        };
        let identity = json::digest(&json!([binding.id, BehaviorAssertion::CONTRACT, binding.digest]));
        Self {
            number: 0,
            anchor: format!("assertion-{:.16}", identity.hex()),
            title: Secrets::Masked.one_line(&context.task_context, TITLE_WIDTH),
            selection: String::new(),
            binding: binding.clone(),
            assertion: BehaviorAssertion::clone(assertion),
            context: context.clone(),
            question: question.text().to_owned(),
            labels: Assessment::ALL.iter().map(label).collect(),
            models: model_names(evidence, transcript),
            agents: agent_names(evidence, transcript),
            reviewers: "[]".to_owned(),
            turns: Vec::new(),
            cited: Vec::new(),
            run_href: None,
        }
    }

    /// Adds the turns that are cited. If none is, the turn that was judged, or else the last.
    pub fn add_turns(&mut self, transcript: &Transcript) -> Result<()> {
        let events = || self.assertion.judgment.citations().iter().map(|it| it.event_id.as_str());
        let cited = events().filter_map(|id| transcript.step_of_event(id));
        let marks: Marks = cited.map(|at| (at, vec![Mark::new("cited", Tone::Accent)])).collect();
        let mut turns: BTreeSet<_> = events().filter_map(|id| transcript.turn_of_event(id)).collect();
        if turns.is_empty() {
            let judged = transcript.turns.iter().position(|turn| Some(turn.number as u64) == self.assertion.turn);
            turns.extend(judged.or(transcript.turns.len().checked_sub(1)));
        }

        let prefix = format!("{}-", self.anchor);
        let timeline =
            Timeline { transcript, marks: &marks, secrets: Secrets::Masked, prefix: &prefix, limit: STEP_BYTES };
        let name = RunName::of(transcript, Secrets::Masked);
        let place: Vec<_> = name.date.map(|date| date.to_string()).into_iter().chain(name.project).collect();
        let mut shown_turns = Vec::new();
        for (index, turn) in turns.iter().filter_map(|index| Some((*index, transcript.turns.get(*index)?))) {
            let ids: Vec<_> = telling_steps(index, turn, &marks).map(|at| timeline.id(at)).collect();
            let heading = [vec![format!("Turn {} of {}", turn.number, transcript.turns.len())], place.clone()]
                .concat()
                .join(" · ");
            let previous = index.checked_sub(1).filter(|previous| !turns.contains(previous));
            let closing = previous.and_then(|previous| {
                let turn = transcript.turns.get(previous)?;
                let message = turn.closing_message()?;
                Some((previous, turn.steps.iter().position(|step| std::ptr::eq(step, message))?))
            });
            shown_turns.push(ShownTurn {
                heading,
                before: closing.map(|(previous, step)| timeline.steps(previous, [step])).transpose()?,
                timeline: timeline.turn(index)?,
                needs_before: turn.prompt().and_then(|it| it.text()).is_some_and(|text| text.size() < SHORT_PROMPT),
                shown: ids.join(" "),
            });
        }
        let prompt = turns.first().and_then(|index| transcript.turns.get(*index)?.prompt()?.text());
        if let Some(prompt) = prompt.filter(|text| !text.is_empty()) {
            let own = Secrets::Masked.one_line(&prompt.read()?, TITLE_WIDTH);
            self.title = if own.len() < SHORT_PROMPT && own != self.title {
                format!("{own} (after: {})", self.title)
            } else {
                own
            };
        }
        self.turns = shown_turns;
        Ok(())
    }
}

/// The prompt, the cited steps, the edits, every command after the first of those, and the closing message.
fn telling_steps<'a>(index: usize, turn: &'a Turn, marks: &'a Marks) -> impl Iterator<Item = StepIndex> + 'a {
    let closing = [turn.closing_message(), turn.summary_message()];
    let mut has_begun = false;
    turn.steps.iter().enumerate().filter_map(move |(step, it)| {
        let at = StepIndex { turn: index, step };
        let is_telling = match it.kind {
            StepKind::Prompt(_) => return Some(at),
            _ if marks.contains_key(&at) => true,
            StepKind::Edit(_) => true,
            StepKind::Command(_) | StepKind::Subagent(_) => has_begun,
            _ => closing.iter().flatten().any(|message| std::ptr::eq(*message, it)),
        };
        has_begun |= is_telling;
        is_telling.then_some(at)
    })
}

fn model_names(evidence: &Evidence, transcript: &Transcript) -> String {
    let manifest = evidence.manifest();
    let logged = manifest.imported().into_iter().flat_map(|import| &import.models).chain(&transcript.models);
    names(logged.map(String::as_str).chain(manifest.model_id()))
}

/// `claude-code` is also known by its first word.
fn agent_names(evidence: &Evidence, transcript: &Transcript) -> String {
    let ids = [evidence.manifest().harness_id(), transcript.agent.as_str()];
    names(ids.into_iter().chain(ids.into_iter().filter_map(|id| id.split(['-', '_', ' ']).next())))
}

fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    json!(names.filter(|name| !name.is_empty() && *name != UNKNOWN).collect::<BTreeSet<_>>()).to_string()
}
