//! The input for a request in upstream's form: exactly the events and observations that it selects, as records.

mod item;
mod shorten;

use ebo_contracts::__private::rules::ebo::judge::{UNKNOWN_EVIDENCE, check_observations};
use ebo_contracts::__private::{Findings, quoted};
use ebo_contracts::json;
use ebo_contracts::records::ebo::{
    PackagedItemKind, PackagedSelection, SemanticJudgeInput, SemanticJudgeRequest, StructuralObservation,
};
use serde_json::json;

use self::item::{Item, ItemMaker};
use super::input::{Package, without_evidence};
use super::prompt::{WRAPPER_UNITS, weight};
use super::screen::{Removed, Screen};
use crate::evidence::Evidence;
use crate::views::Secrets;
use crate::{Error, Result};

/// Refuses an id that the run or its `observations` do not have.
pub(super) fn package(
    evidence: &Evidence,
    observations: &[StructuralObservation],
    request: &SemanticJudgeRequest,
    secrets: Secrets,
) -> Result<Package> {
    let mut findings = Findings::new();
    for (i, id) in request.selection.event_ids.iter().enumerate().filter(|(_, id)| evidence.event(id).is_none()) {
        let message = format!("the run has no event {}", quoted(id));
        findings.error(UNKNOWN_EVIDENCE, format_args!("/selection/eventIds/{i}"), message);
    }
    let selected = check_observations(request, observations, &mut findings);
    if findings.has_errors() {
        return Err(Error::in_file("the request", findings.into_vec()));
    }

    // An imported log may name several models, as when its subagents use another.
    let manifest = evidence.manifest();
    let logged = manifest.imported().into_iter().flat_map(|import| &import.models).map(String::as_str);
    let screen = Screen::new(request, logged.chain(manifest.model_id()), secrets)?;
    let limits = &request.limits;
    let maker = ItemMaker { screen, limit: limits.max_record_chars as usize, truncation: limits.truncation };
    let events = selected.events.iter().filter_map(|id| evidence.event(id));
    let events =
        events.map(|event| Ok(maker.event(event, evidence.record(&event.source.native_reference)?.captured())));
    let mut items = events.collect::<Result<Vec<_>>>()?;
    items.extend(selected.observations.iter().map(|observation| maker.observation(observation)));
    pack(request, evidence, &items, &selected.uncitable)
}

/// Packs `items`, in their order, into the room that the request allows, and accounts for those that are left out.
fn pack(
    request: &SemanticJudgeRequest,
    origin: &Evidence,
    items: &[Item],
    uncitable: &[&StructuralObservation],
) -> Result<Package> {
    let kind = PackagedItemKind::StructuralObservation;
    let omitted = uncitable.iter().map(|outcome| format!("{kind}:{}:uncitable-native-evidence", outcome.id)).collect();
    let mut draft = Draft { request, origin, kept: Vec::new(), omitted };
    items.iter().for_each(|item| draft.offer(item));
    draft.omit_unsupported_observations();
    if !draft.fits() {
        return Err(Error::refused(format!(
            "the rubric and the account of the selection alone make a prompt of {} characters; maxInputChars is {}",
            draft.prompt_length(),
            request.limits.max_input_chars
        )));
    }
    let mut input = draft.without_evidence();
    input.evidence = draft.kept.iter().map(|item| item.packaged.clone()).collect();
    let events = input.selection.included_event_ids.len();
    Package::new(input, draft.removed(), events)
}

struct Draft<'a> {
    request: &'a SemanticJudgeRequest,
    origin: &'a Evidence,
    kept: Vec<&'a Item>,
    omitted: Vec<String>,
}

impl<'a> Draft<'a> {
    /// Keeps the item if it fits. The note of an omission takes room too, which the latest items must then give up.
    fn offer(&mut self, item: &'a Item) {
        self.kept.push(item);
        while !self.fits()
            && let Some(last) = self.kept.pop()
        {
            self.omit(last, "maxInputChars");
        }
    }

    /// An observation whose events cannot be cited would be support that nobody can check.
    fn omit_unsupported_observations(&mut self) {
        let events = self.ids(PackagedItemKind::Event);
        let lost_source = |item: &mut &Item| item.sources.iter().any(|source| !events.contains(source));
        let unsupported: Vec<_> = self.kept.extract_if(.., lost_source).collect();
        unsupported.into_iter().rev().for_each(|item| self.omit(item, "source-event-omitted"));
    }

    fn omit(&mut self, item: &Item, reason: &str) {
        self.omitted.push(format!("{}:{reason}", item.packaged.label()));
    }

    fn fits(&self) -> bool {
        self.prompt_length() as u64 <= self.request.limits.max_input_chars
    }

    fn prompt_length(&self) -> usize {
        let items: usize = self.kept.iter().map(|item| item.weight).sum();
        let commas = self.kept.len().saturating_sub(1);
        WRAPPER_UNITS + weight(&json::canonical(&json!(self.without_evidence()))) + items + commas
    }

    fn ids(&self, kind: PackagedItemKind) -> Vec<String> {
        self.kept.iter().filter(|item| item.packaged.kind == kind).map(|item| item.packaged.id.clone()).collect()
    }

    fn without_evidence(&self) -> SemanticJudgeInput {
        let Self { request, origin, kept, omitted } = self;
        let mut selection = PackagedSelection::new(
            request.selection.event_ids.clone(),
            request.selection.structural_observation_ids.clone(),
            self.ids(PackagedItemKind::Event),
            self.ids(PackagedItemKind::StructuralObservation),
            omitted.clone(),
            kept.iter().filter(|item| item.packaged.truncated).map(|item| item.packaged.label()).collect(),
        );
        selection.frame.clone_from(&request.selection.frame);
        without_evidence(request, origin, selection, self.removed())
    }

    fn removed(&self) -> Removed {
        self.kept.iter().map(|item| item.removed).sum()
    }
}
