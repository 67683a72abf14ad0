//! Turns sources into candidates: each bundle is loaded once, and each of its assertions is grounded in it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{BehaviorAssertion, ReviewCandidate, ReviewSource};
use ebo_host::shown;
use rayon::prelude::*;

use super::locate::{Locator, candidate};
use crate::evidence::Evidence;
use crate::{Error, Progress, Result, read_record};

/// An assertion whose citations resolve, with its file and the candidate that it gives.
pub(super) struct Grounded {
    pub candidate: ReviewCandidate,
    pub assertion: Valid<BehaviorAssertion>,
    pub path: PathBuf,
}

/// The candidate of every source, by bundle. `visit` sees each bundle while it is loaded, and keeps what it needs.
pub(super) fn gather<T: Send>(
    sources: &[ReviewSource],
    locator: &Locator,
    progress: &dyn Progress,
    visit: impl Fn(&Evidence, &[Grounded]) -> Result<T> + Sync,
) -> Result<(Vec<ReviewCandidate>, Vec<T>)> {
    let mut bundles: BTreeMap<PathBuf, Vec<&ReviewSource>> = BTreeMap::new();
    for source in sources {
        bundles.entry(locator.locate(&source.bundle_root)).or_default().push(source);
    }
    progress.start(bundles.len() as u64);
    let load = |(root, sources): (PathBuf, Vec<&ReviewSource>)| {
        let evidence = Evidence::open(root)?;
        let grounded = sources.par_iter().map(|source| ground(source, locator, &evidence));
        let grounded = first_error(grounded)?;
        let kept = visit(&evidence, &grounded)?;
        progress.advance(1);
        Ok((grounded.into_iter().map(|it| it.candidate).collect::<Vec<_>>(), kept))
    };
    let (candidates, kept): (Vec<_>, _) = first_error(bundles.into_par_iter().map(load))?.into_iter().unzip();
    Ok((candidates.into_iter().flatten().collect(), kept))
}

/// Collecting straight into a `Result` would report whichever error a thread met first.
fn first_error<T: Send>(results: impl ParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}

fn ground(source: &ReviewSource, locator: &Locator, evidence: &Evidence) -> Result<Grounded> {
    let path = locator.locate(&source.assertion_path);
    let assertion = read_record::<BehaviorAssertion>(&path)?;
    evidence.ground(&assertion).map_err(|error| {
        Error::in_file(&path, error.findings()).context(format_args!("in the bundle {}", shown(evidence.root())))
    })?;
    Ok(Grounded { candidate: candidate(source, evidence, &assertion)?, assertion, path })
}
