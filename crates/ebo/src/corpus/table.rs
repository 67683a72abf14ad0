//! Observations without their citations: one row for each run, small enough to hold a whole corpus.

use std::path::{Path, PathBuf};

use ebo_contracts::records::ebo::{
    CapabilityStatus, EventFamily, ObservationSet, ObservationValue, ObservedValue, StructuralObservation,
};
use rayon::prelude::*;

use crate::evidence::{Corpus, Evidence};
use crate::observe::observe;
use crate::{Progress, Result};

pub(crate) struct Row {
    /// The bundle, or the file of a set.
    pub source: PathBuf,
    /// The name that an imported log had.
    pub log: Option<String>,
    pub run_id: String,
    pub attempt_id: String,
    pub task: Option<String>,
    pub model: Option<String>,
    pub harness: String,
    pub cells: Vec<Cell>,
}

pub(crate) struct Cell {
    pub extractor: String,
    /// The value and its unit, or why it is unavailable.
    pub value: Result<(ObservedValue, String), String>,
    /// Why a known value may not be the whole truth.
    pub partial: Option<String>,
}

impl Row {
    pub fn of_set(source: &Path, set: &ObservationSet) -> Self {
        Row {
            source: source.to_owned(),
            log: None,
            run_id: set.run_id.clone(),
            attempt_id: set.attempt_id.clone(),
            task: None,
            model: None,
            harness: set.normalization.adapter.harness.clone(),
            cells: set.observations.iter().map(|observation| Cell::of(observation, set)).collect(),
        }
    }

    pub fn of_bundle(bundle: &Path) -> Result<Self> {
        let evidence = Evidence::open(bundle)?;
        let manifest = evidence.manifest();
        Ok(Row {
            log: manifest.imported().and_then(|import| Some(import.files.first()?.name.clone())),
            task: manifest.task_id().map(String::from),
            model: manifest.model_id().map(String::from),
            ..Row::of_set(bundle, &observe(&evidence))
        })
    }

    /// The row of each run that counts, or why it has none.
    pub fn of_corpus(corpus: &Corpus, progress: &dyn Progress) -> Vec<Result<Self>> {
        progress.start(corpus.current().len() as u64);
        corpus.current().par_iter().map(|bundle| Row::of_bundle(bundle)).inspect(|_| progress.advance(1)).collect()
    }

    pub fn cell(&self, extractor: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.extractor == extractor)
    }
}

impl Cell {
    fn of(observation: &StructuralObservation, set: &ObservationSet) -> Self {
        let value = match &observation.value {
            ObservationValue::Known(known) => Ok((known.value.clone(), known.unit.clone())),
            ObservationValue::Unavailable(unavailable) => Err(unavailable.reason.clone()),
            _ => Err(String::new()),
        };
        let families =
            observation.extractor.required_capabilities.iter().filter_map(|name| name.strip_prefix("family:"));
        let partial = families.filter_map(|name| name.parse::<EventFamily>().ok()).find_map(|family| {
            let capability = &set.normalization.coverage.families.get(family).capability;
            let stock = || format!("The adapter shows only some {family} events.");
            (value.is_ok() && capability.status == CapabilityStatus::Partial)
                .then(|| capability.detail.clone().unwrap_or_else(stock))
        });
        Cell { extractor: observation.extractor.id.clone(), value, partial }
    }
}
