//! The rounds of review. Each draws from the judgments that are new, and keeps its own selection and history, so a
//! review stays valid whatever is drawn later.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ebo_contracts::__private::compute::ebo::calibration::Outcome as Standing;
use ebo_contracts::__private::{Reading, quoted};
use ebo_contracts::records::ebo::{BehaviorAssertion, ReviewSourceSet, SavedReviews};
use ebo_contracts::{Record, Valid};
use ebo_host::read::inspect_file;
use ebo_host::shown;
use ebo_host::walk::{DirEntry, Walk, has_extension};

use super::layout::{HISTORY_FILE, JUDGMENTS, REVIEWS, RUNS, SELECTION_FILE};
use super::outcome::Outcome;
use crate::calibration::files::StudyFiles;
use crate::calibration::locate::{Locator, Remap};
use crate::calibration::{PathStyle, Selection, review_page, unstratified_criteria, wanted_sources};
use crate::{Clock, Error, Progress, Result, read_record};

/// The order of a draw also depends on each assertion's digest, so no study needs a seed of its own.
const SEED: &str = "study";
const LOCK_WAIT: Duration = Duration::from_secs(120);

pub(super) struct Rounds<'a> {
    folder: &'a Path,
    all: Vec<Round>,
}

struct Round {
    number: u32,
    selection: Selection,
    selection_file: PathBuf,
    history_file: PathBuf,
}

impl<'a> Rounds<'a> {
    pub fn read(folder: &'a Path) -> Result<Self> {
        let mut rounds = Self { folder, all: Vec::new() };
        for entry in std::fs::read_dir(folder.join(REVIEWS)).into_iter().flatten().flatten() {
            let number = entry.file_name().to_str().and_then(|name| name.parse().ok());
            if let Some(number) = number.filter(|_| entry.path().join(SELECTION_FILE).exists()) {
                rounds.all.push(Round::at(&entry.path(), number, Selection::read)?);
            }
        }
        rounds.all.sort_by_key(|round| round.number);
        Ok(rounds)
    }

    /// Records the saved reviews in the study's folder, and those in `named`. No file is changed or moved.
    pub fn record(&self, named: &[PathBuf], outcome: &mut Outcome) {
        let mut files = Vec::new();
        for path in self.saved_files().iter().chain(named) {
            match read_record::<SavedReviews>(path) {
                Ok(saved) => files.push((path.clone(), saved)),
                Err(error) => outcome.refused_reviews.push(error),
            }
        }
        // Of two saves by one reviewer, the history should show both, the earlier first.
        files.sort_by_key(|(_, saved)| {
            saved.reviews.iter().filter_map(|it| it.decided_at.parse::<jiff::Timestamp>().ok()).max()
        });
        for (path, saved) in files {
            if let Err(error) = self.record_file(&saved, outcome) {
                outcome.refused_reviews.push(error.context(shown(&path)));
            }
        }
    }

    fn saved_files(&self) -> Vec<PathBuf> {
        let is_searched =
            |entry: &DirEntry| entry.depth() != 1 || ![RUNS, JUDGMENTS].iter().any(|it| entry.file_name() == *it);
        let paths = Walk::new(self.folder).keeping(is_searched).flatten().map(|entry| entry.into_path());
        let is_saved = |path: &PathBuf| {
            let record = inspect_file(path, &Reading::default());
            record.is_ok_and(|record| record.contract().is_some_and(|it| it.name() == SavedReviews::CONTRACT))
        };
        let is_json = |path: &PathBuf| has_extension(path, &["json"]) && path.is_file();
        paths.filter(is_json).filter(is_saved).collect()
    }

    fn record_file(&self, saved: &SavedReviews, outcome: &mut Outcome) -> Result<()> {
        if let Some(misfit) =
            saved.reviews.iter().find(|it| !self.all.iter().any(|round| round.selection.has(&it.assertion)))
        {
            return Err(Error::refused(format!(
                "nothing was recorded, and the file is untouched: it reviews {}, which this study did not draw. It was \
                 saved from the page of the selection {}. Move it to that study and run `ebo study` there, or run \
                 `ebo calibration decide SELECTION HISTORY --file FILE` with that selection",
                quoted(&misfit.assertion.id),
                misfit.selection.as_ref().unwrap_or(&saved.selection).digest
            )));
        }
        for round in &self.all {
            let own = saved.reviews.iter().filter(|it| round.selection.has(&it.assertion)).count();
            if own > 0 {
                let applied = round.selection.apply_own(&round.history_file, saved, LOCK_WAIT)?;
                outcome.recorded_reviews += applied.appended;
                outcome.outdated_reviews += own - applied.appended - applied.known;
            }
        }
        Ok(())
    }

    /// Draws up to `size` of the assessments that no round could draw yet. Without any, it fills the sample up to `size`.
    pub fn extend(&mut self, size: u64, clock: Clock, progress: &dyn Progress) -> Result<usize> {
        if size == 0 || !self.folder.join(JUDGMENTS).exists() {
            return Ok(0);
        }
        let candidates = || self.all.iter().flat_map(|round| &round.selection.record().candidates);
        let drawn: HashSet<_> = candidates().map(|it| it.assertion.digest.clone()).collect();
        let mut seen = HashSet::new();
        for round in &self.all {
            let record = round.selection.record();
            let locator = Locator::of(record, &round.selection_file, &Remap::new())?;
            seen.extend(
                record.sources.sources.iter().filter_map(|it| locator.locate(&it.assertion_path).canonicalize().ok()),
            );
        }
        // No review can confirm an abstention, so people's time goes to assessments.
        let is_undrawn = |it: &Valid<BehaviorAssertion>| {
            it.judgment.assessed().is_some() && !drawn.contains(&it.digest().to_string())
        };
        let undrawn =
            wanted_sources(&mut StudyFiles::find(&[self.folder.to_owned()], progress)?, &is_undrawn, progress)?;
        let (old, new): (Vec<_>, Vec<_>) = undrawn
            .into_iter()
            .partition(|it| Path::new(&it.assertion_path).canonicalize().is_ok_and(|path| seen.contains(&path)));
        let (sources, size) = if new.is_empty() { (old, size.saturating_sub(drawn.len() as u64)) } else { (new, size) };
        if sources.is_empty() || size == 0 {
            return Ok(0);
        }

        let (sources, criteria) = (Valid::new(ReviewSourceSet::new(sources))?, unstratified_criteria(size, SEED)?);
        let number = self.all.last().map_or(1, |round| round.number.saturating_add(1));
        let draw = |file: &Path| Selection::draw_at(clock, &sources, &criteria, file, PathStyle::Relative, progress);
        let round = Round::at(&self.folder.join(REVIEWS).join(number.to_string()), number, draw)?;
        let drawn = round.selection.record().candidates.len();
        self.all.push(round);
        Ok(drawn)
    }

    /// How many assertions were drawn, and how many of them nobody has reviewed.
    pub fn count(&self) -> Result<(usize, usize)> {
        let (mut drawn, mut waiting) = (0, 0);
        for round in &self.all {
            let (ledger, candidates) =
                (round.selection.ledger(&round.history_file)?, &round.selection.record().candidates);
            drawn += candidates.len();
            waiting +=
                candidates.iter().filter(|it| ledger.standing(&it.assertion).outcome() == Standing::Unreviewed).count();
        }
        Ok((drawn, waiting))
    }

    pub fn page(&self, progress: &dyn Progress) -> Result<String> {
        let files: Vec<_> = self.all.iter().map(|it| (it.selection_file.clone(), it.history_file.clone())).collect();
        review_page(&files, progress)
    }
}

impl Round {
    fn at(folder: &Path, number: u32, selection: impl FnOnce(&Path) -> Result<Selection>) -> Result<Self> {
        let (selection_file, history_file) = (folder.join(SELECTION_FILE), folder.join(HISTORY_FILE));
        Ok(Self { number, selection: selection(&selection_file)?, selection_file, history_file })
    }
}
