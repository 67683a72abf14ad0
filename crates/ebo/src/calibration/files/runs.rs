//! The runs of a study, each with the judgments that count for it.
//!
//! A log that has grown has several states, each a bundle. The newest is the run. For each question and turn, the
//! judgments that count are those of the newest state that has any.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use ebo_contracts::__private::quoted;
use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{AssertionStanding, BehaviorAssertion, LeftOutFile};
use ebo_host::shown;
use rayon::prelude::*;

use super::asked::Asked;
use super::located::{Attempt, Located, left_out, path_of};
use super::records::{Asserted, Failed, Records};
use crate::evidence::{Corpus, Evidence, Manifest};
use crate::transcript::Overlaps;
use crate::{Progress, Result};

/// Says whether an assertion is of interest.
pub(crate) type Wanted<'a> = &'a dyn Fn(&Valid<BehaviorAssertion>) -> bool;

/// A run whose newest bundle opened, with what was kept of its evidence.
pub(crate) struct Run<T> {
    pub root: PathBuf,
    pub attempt: Attempt,
    pub facts: T,
    pub verdicts: Vec<Verdict>,
    pub failures: Vec<Failed>,
}

/// An assertion that is grounded in one state of its run.
pub(crate) struct Verdict {
    pub located: Located<BehaviorAssertion>,
    pub asked: Asked,
    pub bundle: PathBuf,
    /// None if it is of the newest state.
    pub standing: Option<AssertionStanding>,
}

/// One bundle of a run.
struct State {
    root: PathBuf,
    attempt: Attempt,
    /// A log only grows, so this puts its earlier states in order.
    bytes: u64,
    assertions: Vec<Asserted>,
    failures: Vec<Failed>,
}

pub(super) fn open<T: Send>(
    corpus: &Corpus,
    overlaps: &Overlaps,
    records: &mut Records,
    only: Option<Wanted<'_>>,
    progress: &dyn Progress,
    describe: impl Fn(&Evidence) -> Result<T> + Sync,
) -> Vec<Run<T>> {
    let mut states = states(corpus, records);
    assign_to_bundles(records, &mut states);
    let mut by_newest: BTreeMap<PathBuf, Vec<State>> = BTreeMap::new();
    for state in states.into_values() {
        by_newest.entry(newest(&state.root, corpus, overlaps).to_owned()).or_default().push(state);
    }
    let mut runs = Vec::new();
    for (newest, mut states) in by_newest {
        states.sort_by_key(|state| (state.root != newest, Reverse(state.bytes), state.root.clone()));
        states.iter().skip(1).for_each(|_| records.set_aside("earlier states or other forms of a log"));
        if only.is_none_or(|wanted| states.iter().flat_map(|it| &it.assertions).any(|it| wanted(&it.located.record))) {
            runs.push(states);
        }
    }

    progress.start(runs.len() as u64);
    let opened = runs.into_par_iter().map(|states| open_run(states, &describe)).inspect(|_| progress.advance(1));
    let (runs, refused): (Vec<_>, Vec<_>) = opened.unzip();
    records.left_out.extend(refused.into_iter().flatten());
    records.left_out.sort_by(|a, b| a.path.cmp(&b.path));
    let mut runs: Vec<Run<T>> = runs.into_iter().flatten().collect();
    runs.sort_by(|a, b| a.attempt.cmp(&b.attempt));
    runs
}

/// One bundle for each attempt.
fn states(corpus: &Corpus, records: &mut Records) -> HashMap<Attempt, State> {
    let roots: Vec<_> = corpus.current().iter().chain(corpus.superseded()).collect();
    let manifests: Vec<_> = roots.par_iter().map(Manifest::read).collect();
    let (mut states, mut digests) = (HashMap::<Attempt, State>::new(), HashMap::new());
    for (root, manifest) in roots.into_iter().zip(manifests) {
        let Ok(manifest) = manifest.map_err(|error| records.left_out.push(left_out(root, error))) else { continue };
        let attempt = (manifest.run_id().to_owned(), manifest.attempt_id().to_owned());
        // An import's attempt id follows from its bytes. A captured run's is only a name.
        let is_alike = *digests.entry(attempt.clone()).or_insert(manifest.digest()) == manifest.digest()
            || manifest.imported().is_some();
        match states.get(&attempt) {
            Some(_) if is_alike => records.set_aside("copies of a bundle"),
            Some(first) => {
                let reason = format!("{} is another bundle of the same run and attempt", shown(&first.root));
                records.left_out.push(left_out(root, reason));
            }
            None => {
                let bytes = manifest.imported().iter().flat_map(|it| &it.files).map(|file| file.size_bytes).sum();
                let state = State {
                    root: root.clone(),
                    attempt: attempt.clone(),
                    bytes,
                    assertions: Vec::new(),
                    failures: Vec::new(),
                };
                states.insert(attempt, state);
            }
        }
    }
    states
}

/// Gives each judgment to the bundle that it is about.
fn assign_to_bundles(records: &mut Records, states: &mut HashMap<Attempt, State>) {
    let lacking =
        |(run, attempt): &Attempt| format!("no bundle of run {}, attempt {} was found", quoted(run), quoted(attempt));
    for it in std::mem::take(&mut records.assertions) {
        let attempt = (it.located.record.run_id.clone(), it.located.record.attempt_id.clone());
        match states.get_mut(&attempt) {
            Some(state) => state.assertions.push(it),
            None => records.left_out.push(it.located.left_out(lacking(&attempt))),
        }
    }
    for it in std::mem::take(&mut records.failures) {
        match states.get_mut(&it.attempt) {
            Some(state) => state.failures.push(it),
            None => records.left_out.push(LeftOutFile::new(path_of(&it.place), lacking(&it.attempt))),
        }
    }
}

fn newest<'a>(root: &'a Path, corpus: &'a Corpus, overlaps: &'a Overlaps) -> &'a Path {
    let later = |root: &&'a Path| corpus.successor(root).or_else(|| overlaps.copy_of(root));
    // Manifests that were edited could supersede each other in a ring.
    let most = corpus.current().len() + corpus.superseded().len();
    std::iter::successors(Some(root), later).take(most + 1).last().unwrap_or(root)
}

/// `states` has the newest first.
fn open_run<T>(states: Vec<State>, describe: impl Fn(&Evidence) -> Result<T>) -> (Option<Run<T>>, Vec<LeftOutFile>) {
    let (mut run, mut refused) = (None::<Run<T>>, Vec::new());
    let mut judged_in = HashMap::new();
    for (age, State { root, attempt, assertions, failures, .. }) in states.into_iter().enumerate() {
        let opened = match (age, &mut run) {
            (0, run) => Evidence::open(&root).and_then(|evidence| {
                let facts = describe(&evidence)?;
                *run = Some(Run { root: root.clone(), attempt, facts, verdicts: Vec::new(), failures: Vec::new() });
                Ok(Some(evidence))
            }),
            (_, Some(_)) if !assertions.is_empty() => Evidence::open(&root).map(Some),
            _ => Ok(None),
        };
        let evidence = opened.unwrap_or_else(|error| {
            refused.push(left_out(&root, error));
            None
        });
        for Asserted { located, asked } in assertions {
            let Some((run, evidence)) = run.as_mut().zip(evidence.as_ref()) else {
                refused.push(located.left_out("its bundle was left out"));
                continue;
            };
            if let Err(error) = evidence.ground(&located.record) {
                refused.push(located.left_out(error));
                continue;
            }
            let standing = match *judged_in.entry((asked.clone(), located.record.turn)).or_insert(age) {
                newer if newer < age => Some(AssertionStanding::Replaced),
                _ => (age > 0).then_some(AssertionStanding::EarlierState),
            };
            run.verdicts.push(Verdict { located, asked, bundle: root.clone(), standing });
        }
        if let Some(run) = &mut run {
            run.failures.extend(failures);
        }
    }
    (run, refused)
}
