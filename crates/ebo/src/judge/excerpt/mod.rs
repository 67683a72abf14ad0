//! The part of a transcript that a judge reads: whole turns, chosen for the question, and a note on all that is not.
//!
//! Steps are chosen at their shortest. The room that is then left goes to showing more of each.

mod choice;
mod describe;
mod frame;
mod rank;
mod run;

use std::collections::{BTreeMap, HashSet};

use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{
    PackagedCitation, PackagedItem, PackagedItemKind, PackagedSelection, PackagedTranscript, SemanticJudgeRequest,
};
pub(super) use run::Run;

use self::choice::{BRIEF_UNITS, Choice, Shown};
use self::run::Entry;
use super::input::{Package, without_evidence};
use super::prompt;
use super::question::Question;
use super::screen::{Removed, Screen};
use super::text::units;
use crate::evidence::Evidence;
use crate::views::Secrets;
use crate::{Error, Result};

/// `run` is the transcript of `evidence`.
pub(super) fn package(
    evidence: &Evidence,
    run: &Run,
    request: &SemanticJudgeRequest,
    secrets: Secrets,
) -> Result<Package> {
    let question = Question { behavior: request.behavior.clone(), rubric: request.rubric.clone() };
    let (turn, limits) = (request.turn(), &request.limits);
    let judged = run.entries(turn)?;
    let models = run.transcript.models.iter().map(String::as_str).chain(evidence.manifest().model_id());
    let screen = Screen::new(request, models, secrets)?;
    let caveats: Vec<_> = frame::caveats(&run.transcript).into_iter().map(note).collect();
    let length = |items: &[PackagedItem]| units(&prompt::around_transcript(&question, turn, items));

    let (needed, allowed) = (length(&caveats), limits.max_input_chars as usize);
    let ranking = rank::rank(&request.behavior.dimension_id, run, judged.clone());
    let mut choice = Choice::new(run, &screen, limits, allowed.saturating_sub(needed));
    choice.fill(&ranking, &run.context_of(judged.start))?;
    let shown = choice.shown;
    if needed > allowed || !judged.is_empty() && shown.range(judged.clone()).next().is_none() {
        return Err(Error::refused(format!(
            "no step of the run fits the limits: of {allowed} characters of input, the rubric takes {needed}"
        )));
    }

    let layout =
        Layout { evidence, run, shown: &shown, judged: judged.clone(), most: limits.max_record_chars as usize };
    let with_length = |step_units| [caveats.clone(), layout.items(step_units)].concat();
    let (mut low, mut high) = (BRIEF_UNITS, layout.most);
    while low < high {
        // Most runs fit whole, so that is tried first.
        let middle = if high == layout.most { high } else { (low + high).div_ceil(2) };
        (low, high) = if length(&with_length(middle)) <= allowed { (middle, high) } else { (low, middle - 1) };
    }
    let mut items = with_length(low);
    for (number, item) in items.iter_mut().filter(|item| item.kind == PackagedItemKind::Note).enumerate() {
        item.id = format!("note-{}", number + 1);
    }

    let mut selection = PackagedSelection::new(Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new(), Vec::new());
    selection.transcript.insert(PackagedTranscript::new(run.digest(judged.clone())?)).turn = turn;
    selection.frame = Some(frame::frame(run, judged, ranking.rule, |position| shown.contains_key(&position)));
    let removed: Removed = shown.values().map(|step| step.description.removed).sum();
    let events: HashSet<_> = shown.keys().flat_map(|&position| &run.step(position).events).collect();
    let mut input = without_evidence(request, evidence, selection, removed);
    input.evidence = items;
    Package::new(input, removed, events.len())
}

fn note(words: String) -> PackagedItem {
    PackagedItem::new(PackagedItemKind::Note, "note", words, false)
}

struct Layout<'a> {
    evidence: &'a Evidence,
    run: &'a Run,
    shown: &'a BTreeMap<usize, Shown>,
    judged: std::ops::Range<usize>,
    /// The length that no step may pass.
    most: usize,
}

impl Layout<'_> {
    /// The steps in the order of the run, with a note before each turn and in each gap.
    fn items(&self, step_units: usize) -> Vec<PackagedItem> {
        let (mut items, mut next, mut turn) = (Vec::new(), self.judged.start, None);
        if self.shown.range(..next).next().is_some() {
            let first = self.run.all.get(next).map_or(self.run.transcript.turns.len(), |entry| entry.at.turn) + 1;
            items.push(note(format!("Steps before turn {first} are not to be judged. A few are shown as context.")));
        }
        for (&position, shown) in self.shown {
            if position >= next {
                items.extend(gap(&self.run.all[next..position]));
                next = position + 1;
            }
            let at = self.run.all[position].at;
            if turn.replace(at.turn) != Some(at.turn) {
                items.push(note(format!("Turn {}", at.turn + 1)));
            }
            let (content, truncated) = shown.text(step_units, self.most);
            let handle = format!("t{}s{}", at.turn + 1, at.step + 1);
            let mut item = PackagedItem::new(PackagedItemKind::Step, handle, content, truncated);
            let events = &self.run.step(position).events;
            item.citation = events.first().and_then(|id| self.citation(id));
            item.result_citation = events.iter().skip(1).next_back().and_then(|id| self.citation(id));
            items.push(item);
        }
        items.extend(gap(&self.run.all[next..self.judged.end]));
        items
    }

    fn citation(&self, event_id: &str) -> Option<PackagedCitation> {
        Some(PackagedCitation::new(event_id, self.evidence.event(event_id)?.source.native_reference.clone()))
    }
}

/// It must stay within `choice::GAP_UNITS`.
fn gap(left_out: &[Entry]) -> Option<PackagedItem> {
    let (first, last) = (left_out.first()?.at.turn + 1, left_out.last()?.at.turn + 1);
    let turns = if first == last { format!("turn {first}") } else { format!("turns {first} to {last}") };
    let count = |noun, wanted: fn(&Entry) -> bool| counted(left_out.iter().filter(|entry| wanted(entry)).count(), noun);
    Some(note(format!(
        "Left out: {} of {turns}, with {}, {} and {}.",
        count("step", |_| true),
        count("edit", |entry| entry.edits),
        count("command", Entry::is_command),
        count("failure", |entry| entry.failed)
    )))
}
