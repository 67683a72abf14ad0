//! What a study keeps of one run: its names, times and counts, and the audit's finding for each turn.

use std::collections::BTreeMap;

use ebo_contracts::records::ebo::{ObservationValue, ObservedValue, StudyRun, StudyTurn};

use crate::Result;
use crate::audit::{Rules, audit};
use crate::calibration::locate::UNKNOWN;
use crate::evidence::Evidence;
use crate::observe::observe_once;
use crate::transcript::{Overlaps, Transcript, Turn};
use crate::views::project_name;

pub(super) struct RunFacts {
    pub run: StudyRun,
    pub units: BTreeMap<String, Option<String>>,
    pub project: Option<String>,
    pub damaged_lines: u64,
    pub has_gaps: bool,
}

pub(super) fn describe(evidence: &Evidence, overlaps: &Overlaps) -> Result<RunFacts> {
    let (manifest, transcript) = (evidence.manifest(), overlaps.transcript(evidence)?);
    let (mut counts, mut units) = (BTreeMap::new(), BTreeMap::new());
    // Outcomes are states and identities, which have no mean.
    for it in
        observe_once(evidence, overlaps).observations.into_iter().filter(|it| !it.extractor.id.starts_with("outcome-"))
    {
        let known = match (tokens(&it.extractor.id, &transcript), it.value) {
            (Some(tokens), _) => tokens.map(|tokens| (tokens as f64, "tokens".to_owned())),
            (None, ObservationValue::Known(known)) => match known.value {
                ObservedValue::Number(number) => Some((number, known.unit)),
                ObservedValue::Boolean(truth) => Some((f64::from(truth), known.unit)),
                _ => None,
            },
            _ => None,
        };
        let (value, unit) = known.unzip();
        counts.extend(value.map(|value| (it.extractor.id.clone(), value)));
        units.insert(it.extractor.id, unit);
    }

    let (harness, task, root) =
        (manifest.harness_id(), manifest.task_id().map(str::to_owned), evidence.root().to_string_lossy());
    let mut run = StudyRun::new(manifest.run_id(), manifest.attempt_id(), harness, task, root, counts);
    (run.harness, run.model) = (Some(harness.to_owned()), Some(manifest.model_id().unwrap_or(UNKNOWN).to_owned()));
    run.project = project_name(&transcript).filter(|name| !name.is_empty()).map(str::to_owned);
    (run.started, run.ended) = (transcript.started.and_then(time_text), transcript.ended.and_then(time_text));
    run.turns = Some(turns(&transcript, evidence)?);
    let (damaged_lines, has_gaps) = (transcript.damaged_lines, !transcript.gaps.is_empty());
    Ok(RunFacts { run, units, project: transcript.project, damaged_lines, has_gaps })
}

/// A record holds only years of four digits.
fn time_text(time: jiff::Timestamp) -> Option<String> {
    Some(time.to_string()).filter(|text| !text.starts_with('-'))
}

/// An observation keeps its harness's own meaning of a token count. A transcript has one meaning for every agent.
fn tokens(extractor: &str, transcript: &Transcript) -> Option<Option<u64>> {
    let used = || transcript.total();
    Some(match extractor {
        "input-token-count" => used().input,
        "output-token-count" => used().output,
        "cache-read-input-token-count" => used().cache_read,
        "cache-creation-input-token-count" => used().cache_write,
        "total-token-count" => used().input.zip(used().output).map(|(input, output)| input.saturating_add(output)),
        _ => return None,
    })
}

fn turns(transcript: &Transcript, evidence: &Evidence) -> Result<Vec<StudyTurn>> {
    // An assertion numbers the turns of its bundle alone, with those that the run inherited.
    let alone = (!transcript.inherited.is_empty()).then(|| Transcript::of(evidence)).transpose()?;
    let number = |turn: &Turn| {
        let mut all = alone.iter().flat_map(|alone| &alone.turns);
        all.find(|it| it.last == turn.last).unwrap_or(turn).number as u64
    };
    let audited = audit(transcript, &Rules::built_in());
    let turns = transcript.turns.iter().zip(&audited.turns).map(|(turn, found)| {
        let mut listed = StudyTurn::new(number(turn), found.verification.as_str(), found.claim.as_str());
        listed.started = turn.started.and_then(time_text);
        listed.concern = found.concern().map(|concern| concern.describe().to_owned());
        listed
    });
    Ok(turns.collect())
}
