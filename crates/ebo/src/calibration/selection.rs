//! A selection that its evidence reproduces: drawing one, opening one, and finding an assertion in it.

use std::path::Path;

use ebo_contracts::__private::compute::ebo::calibration::{draw, identity};
use ebo_contracts::__private::rules::ebo::calibration::{Roster, check_draw};
use ebo_contracts::__private::{Findings, printable, quoted};
use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{
    AssertionBinding, CandidateContext, ReviewCandidate, ReviewSample, ReviewSampleCriteria, ReviewSourceSet,
    SelectionBinding, SelectionPathBase,
};
use ebo_host::store::absolute;
use ebo_host::{shown, store};

use super::locate::{Locator, Remap, as_text, relative};
use super::pool::{Grounded, gather};
use super::{refuse_output, time_text, write_output};
use crate::evidence::Evidence;
use crate::{Clock, Error, Progress, Result, read_record};

/// How a new selection names its bundles and assertions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStyle {
    /// From the root, as EBO 0.2.1 does. Once moved, the study needs a [`Remap`].
    Absolute,
    /// From the selection's own folder, so that the study moves freely. EBO 0.2.1 does not read such a selection.
    Relative,
}

/// A selection whose sources are all grounded in their bundles, and which its criteria draw from them.
#[derive(Debug)]
pub struct Selection {
    record: Valid<ReviewSample>,
    pub(super) roster: Roster,
}

impl Selection {
    /// Draws a selection and writes it to `destination`. Relative paths in `sources` start at the working directory.
    ///
    /// # Errors
    ///
    /// If `destination` exists or lies in a bundle, a source is not grounded, or an assertion is in two strata.
    pub fn draw(
        sources: &Valid<ReviewSourceSet>,
        criteria: &Valid<ReviewSampleCriteria>,
        destination: &Path,
        style: PathStyle,
        progress: &dyn Progress,
    ) -> Result<Self> {
        Self::draw_at(Clock::System, sources, criteria, destination, style, progress)
    }

    /// As [`draw`](Self::draw), at the time of `clock`, which enters the selection's digest.
    ///
    /// # Errors
    ///
    /// Those of [`draw`](Self::draw).
    pub fn draw_at(
        clock: Clock,
        sources: &Valid<ReviewSourceSet>,
        criteria: &Valid<ReviewSampleCriteria>,
        destination: &Path,
        style: PathStyle,
        progress: &dyn Progress,
    ) -> Result<Self> {
        refuse_output(destination)?;
        let (mut pool, _) = gather(&sources.sources, &Locator::as_typed(), progress, |_, _| Ok(()))?;

        let real_destination = store::real_places(destination)?.pop().unwrap_or_default();
        let folder = real_destination.parent().filter(|_| style == PathStyle::Relative);
        let mut sources = ReviewSourceSet::clone(sources);
        let source_paths = sources.sources.iter_mut().flat_map(|it| [&mut it.bundle_root, &mut it.assertion_path]);
        let pool_paths = pool.iter_mut().flat_map(|it| [&mut it.source.bundle_root, &mut it.source.assertion_path]);
        for path in source_paths.chain(pool_paths) {
            *path = stored_path(Path::new(path), folder)?;
        }

        let drawn = draw(criteria, &pool).map_err(|error| Error::refused(error.to_string()))?;
        let criteria = ReviewSampleCriteria::clone(criteria);
        let mut record =
            ReviewSample::new(time_text(clock.now()), sources, criteria, drawn.population, drawn.candidates);
        record.path_base = folder.map(|_| SelectionPathBase::Selection);
        let (record, text) = Valid::with_canonical(record)?;
        write_output(destination, &text)?;
        Ok(Self { roster: Roster::new(&record), record })
    }

    /// Reads a selection and draws it again from its evidence. Any difference is an error.
    ///
    /// # Errors
    ///
    /// If a file that it names is missing or has changed, or its criteria draw other assertions.
    pub fn open(path: &Path, remap: &Remap, progress: &dyn Progress) -> Result<Self> {
        let selection = Self::read(path)?;
        selection.reproduce(path, remap, progress, |_, _| Ok(()))?;
        Ok(selection)
    }

    /// The first half of [`open`](Self::open). Nothing may be published before [`reproduce`](Self::reproduce) succeeds.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let record = read_record::<ReviewSample>(path)?;
        Ok(Self { roster: Roster::new(&record), record })
    }

    /// The second half, which shows `visit` each bundle while it is loaded.
    pub(super) fn reproduce<T: Send>(
        &self,
        path: &Path,
        remap: &Remap,
        progress: &dyn Progress,
        visit: impl Fn(&Evidence, &[Grounded]) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let locator = Locator::of(&self.record, path, remap)?;
        let sources = &self.record.sources.sources;
        let mut paths =
            sources.iter().flat_map(|it| [&it.bundle_root, &it.assertion_path]).map(|it| locator.locate(it));
        if let Some(missing) = paths.find(|path| matches!(path.try_exists(), Ok(false))) {
            return Err(Error::cannot_run(format!(
                "{} names {}, which does not exist; if the study was moved, say where to with --remap OLD=NEW",
                shown(path),
                shown(&missing)
            )));
        }

        let (pool, kept) = gather(sources, &locator, progress, visit)?;
        let mut findings = Findings::new();
        check_draw(&self.record, &pool, &mut findings);
        if findings.has_errors() {
            return Err(Error::in_file(path, findings.into_vec()));
        }
        Ok(kept)
    }

    /// The selection as it is stored.
    pub fn record(&self) -> &Valid<ReviewSample> {
        &self.record
    }

    pub(crate) fn binding(&self) -> SelectionBinding {
        SelectionBinding::new(self.record.digest())
    }

    /// The one candidate that `selector` names: an assertion's id, or `ID@sha256:DIGEST`.
    pub fn find(&self, selector: &str) -> Result<&ReviewCandidate> {
        select(&self.record.candidates, selector, |candidate| (&candidate.assertion, &candidate.context))
    }

    /// The candidate that a packet shows under this number, from 1.
    pub fn item(&self, number: usize) -> Result<&ReviewCandidate> {
        let candidates = &self.record.candidates;
        let candidate = number.checked_sub(1).and_then(|position| candidates.get(position));
        candidate
            .ok_or_else(|| Error::refused(format!("there is no item {number}: the selection has {}", candidates.len())))
    }
}

/// A path as a selection stores it: from `folder`, which is a real path, or else from the root.
fn stored_path(typed: &Path, folder: Option<&Path>) -> Result<String> {
    let lexical = absolute(typed)?;
    let Some(folder) = folder else { return Ok(as_text(&lexical)?.to_owned()) };
    // A link may lead into the study or out of it. The way that climbs less is the one that moves with the study.
    let real = lexical.canonicalize().map_err(|cause| Error::io("read", typed, cause))?;
    let climb = |way: &String| way.split('/').take_while(|name| *name == "..").count();
    Ok(std::cmp::min_by_key(relative(folder, &lexical)?, relative(folder, &real)?, climb))
}

/// How many candidates an ambiguous selector lists.
const MOST_LISTED: usize = 20;

/// The one of `items` that `selector` names.
pub(super) fn select<'a, T>(
    items: &'a [T],
    selector: &str,
    describe: impl Fn(&T) -> (&AssertionBinding, &CandidateContext),
) -> Result<&'a T> {
    let named = |item: &T| match describe(item) {
        (assertion, _) if selector.contains("@sha256:") => identity(assertion) == selector,
        (assertion, _) => assertion.id == selector,
    };
    let matches: Vec<_> = (1..).zip(items).filter(|(_, item)| named(item)).collect();
    match matches[..] {
        [(_, only)] => Ok(only),
        [] => Err(Error::refused(format!("no selected assertion matches {}", quoted(selector)))),
        _ => {
            let mut message =
                format!("{} is ambiguous: it matches {} selected assertions", quoted(selector), matches.len());
            for (number, item) in matches.iter().take(MOST_LISTED) {
                let (assertion, context) = describe(item);
                let (name, run) = (identity(assertion), quoted(&context.run_id));
                message.push_str(&format!("\n  {} (item {number}, run {run})", printable(&name)));
            }
            if matches.len() > MOST_LISTED {
                message.push_str(&format!("\n  and {} more", matches.len() - MOST_LISTED));
            }
            Err(Error::refused(message))
        }
    }
}
