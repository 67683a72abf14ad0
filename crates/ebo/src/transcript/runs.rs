//! Many runs, each counted once.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ebo_host::walk::has_extension;
use rayon::prelude::*;

use super::Transcript;
use super::found::{self, Found};
use super::queue::Queue;
use super::set_aside::{Reason, SetAside};
use crate::evidence::{Corpus, FolderContents, is_outside_bundles};
use crate::logs::copies::Verdict;
use crate::logs::history::Inheritance;
use crate::logs::source::failure;
use crate::logs::survey::{Log, survey, survey_named};
use crate::logs::tree::{LOG_EXTENSIONS, Tree, files_near, from_root, neighbourhood, own_files};
use crate::{Progress, Result};

/// How many runs, and how many bytes of logs, are read side by side.
const BATCH_RUNS: usize = 256;
const BATCH_BYTES: u64 = 64 << 20;

/// The runs in some logs, folders, bundles and corpora.
///
/// ```
/// use ebo::transcript::Runs;
///
/// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"))?;
/// let (turns, set_aside) = Runs::find(&["logs"])?.map(&(), |run| run.turns.len());
/// println!("{} turns; {} files set aside", turns.iter().sum::<usize>(), set_aside.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runs {
    tree: Tree,
    runs: Vec<(Found, Inheritance)>,
    set_aside: Vec<SetAside>,
}

impl Runs {
    /// Finds the runs in logs, folders of logs, bundles and corpora. It reads little more than each file's opening.
    ///
    /// # Errors
    ///
    /// If one of the paths cannot be read, or is a file but no log. What is wrong inside a folder is set aside.
    pub fn find(paths: &[impl AsRef<Path>]) -> Result<Runs> {
        let (folders, files): (Vec<&Path>, Vec<&Path>) =
            paths.iter().map(AsRef::as_ref).partition(|path| path.is_dir());
        let mut logs = files
            .par_iter()
            .map(|path| survey_named(path))
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        let (named, is_alone) = (logs.len(), logs.len() == 1 && folders.is_empty());
        let neighbours = if is_alone { BTreeSet::new() } else { neighbours(&logs) };
        let FolderContents { bundles, files, left_out } = FolderContents::find(&folders)?;
        let left_out = left_out.into_iter().map(|it| SetAside { path: it.path, reason: Reason::Unreadable(it.why) });
        let mut set_aside: Vec<_> = left_out.collect();
        for (path, surveyed) in files.iter().zip(files.par_iter().map(|path| survey(path)).collect::<Vec<_>>()) {
            match surveyed {
                Ok(Some(log)) => logs.push(log),
                Ok(None) if !has_extension(path, LOG_EXTENSIONS) => {}
                Ok(None) => set_aside.push(SetAside { path: path.clone(), reason: Reason::NotALog }),
                Err(cause) => set_aside.push(SetAside::unreadable(path, &failure(path, cause))),
            }
        }
        let mut known = BTreeSet::new();
        let is_new: Vec<bool> = logs.iter().map(|log| known.insert(from_root(&log.path))).collect();
        let named = is_new[..named].iter().filter(|is_new| **is_new).count();
        let mut logs: Vec<_> = logs.into_iter().zip(is_new).filter_map(|(log, is_new)| is_new.then_some(log)).collect();
        let wanted = logs.len();
        let neighbours: Vec<_> = neighbours.into_iter().filter(|path| known.insert(from_root(path))).collect();
        logs.par_extend(neighbours.par_iter().filter_map(|path| survey(path).ok().flatten()));

        let tree = Tree::new(logs);
        let reviewers = tree.logs[named..wanted].iter().filter(|log| log.head.is_reviewer);
        set_aside.extend(reviewers.map(|log| SetAside { path: log.path.clone(), reason: Reason::Reviewer }));
        let roots =
            tree.roots_among(wanted).into_iter().filter(|root| *root < named || !tree.logs[*root].head.is_reviewer);
        let found = roots.map(|root| Found::log(&tree, root, is_alone)).collect();
        Ok(Runs::of(tree, found, &Corpus::of(bundles, Vec::new()), set_aside))
    }

    pub(super) fn of(tree: Tree, mut found: Vec<Found>, corpus: &Corpus, mut set_aside: Vec<SetAside>) -> Runs {
        let copy =
            |path: &Path, of: &Path| SetAside { path: path.to_owned(), reason: Reason::Copy { of: of.to_owned() } };
        set_aside.extend(corpus.superseded().iter().map(|old| copy(old, corpus.successor(old).unwrap_or(old))));
        let bundles =
            corpus.current().par_iter().map(|root| Found::bundle(root).map_err(|why| SetAside::unreadable(root, &why)));
        for bundle in bundles.collect::<Vec<_>>() {
            match bundle {
                Ok(bundle) => found.push(bundle),
                Err(unreadable) => set_aside.push(unreadable),
            }
        }
        found::sort(&mut found);
        let paths: Vec<_> = found.iter().map(|run| run.path.clone()).collect();
        let mut runs = Vec::new();
        for (verdict, run) in found::verdicts(&found, &tree).into_iter().zip(found) {
            match verdict {
                Verdict::Counts { carried } => runs.push((run, Inheritance::carrying(carried))),
                Verdict::CopyOf(other) => set_aside.push(copy(&run.path, &paths[other])),
            }
        }
        Runs { tree, runs, set_aside }
    }

    /// How many runs were found. Reading can set some more aside.
    pub fn len(&self) -> usize {
        self.runs.len()
    }

    /// The main log or the bundle of each run, oldest first.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.runs.iter().map(|(run, _)| run.path.as_path())
    }

    /// What was set aside before any run was read.
    pub fn set_aside(&self) -> &[SetAside] {
        &self.set_aside
    }

    /// Whether none was found.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Reads the runs in parallel, with a few in memory at a time, and gives what was set aside.
    ///
    /// `each` runs on any thread. `take` gets its results on this one, the oldest run first, and can stop the reading.
    pub fn for_each<T: Send>(
        &self,
        progress: &dyn Progress,
        each: impl Fn(Transcript) -> T + Sync,
        take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Vec<SetAside> {
        self.read(progress, |run, _| each(run), take)
    }

    /// As [`for_each`](Self::for_each), with all results in a list.
    pub fn map<T: Send>(
        &self,
        progress: &dyn Progress,
        each: impl Fn(Transcript) -> T + Sync,
    ) -> (Vec<T>, Vec<SetAside>) {
        let mut results = Vec::with_capacity(self.len());
        let set_aside = self.for_each(progress, each, |result| {
            results.push(result);
            ControlFlow::Continue(())
        });
        (results, set_aside)
    }

    pub(super) fn without_captured(mut self) -> Self {
        self.runs.retain(|(run, _)| !run.is_captured());
        self
    }

    pub(super) fn read<T: Send>(
        &self,
        progress: &dyn Progress,
        each: impl Fn(Transcript, Inheritance) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> Vec<SetAside> {
        progress.start(self.len() as u64);
        let queue = Mutex::new(Queue::new(&self.runs, self.set_aside.clone()));
        let mut done = 0;
        while done < self.len() {
            let batch = done..done + batch_length(&self.runs[done..]);
            done = batch.end;
            // A run that is used as soon as it is read is still in the processor's cache.
            let used = batch.clone().par_bridge().flat_map(|index| {
                let read = self.runs[index].0.read(&self.tree);
                let ready = queue.lock().unwrap_or_else(PoisonError::into_inner).add(index, read);
                ready.into_par_iter().map(|(index, run, inheritance)| (index, each(run, inheritance)))
            });
            let results: BTreeMap<usize, T> = used.collect();
            progress.advance(batch.len() as u64);
            if results.into_values().try_for_each(&mut take).is_break() {
                break;
            }
        }
        let mut set_aside = queue.into_inner().unwrap_or_else(PoisonError::into_inner).set_aside;
        set_aside.sort_by(|left, right| left.path.cmp(&right.path));
        set_aside
    }
}

impl fmt::Debug for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.runs.iter().map(|(run, _)| &run.path)).finish()
    }
}

fn batch_length(runs: &[(Found, Inheritance)]) -> usize {
    let sizes = runs.iter().take(BATCH_RUNS).scan(0, |bytes: &mut u64, (run, _)| {
        *bytes = bytes.saturating_add(run.bytes);
        Some(*bytes)
    });
    sizes.take_while(|bytes| *bytes <= BATCH_BYTES).count().max(1)
}

/// The files that may be children of logs which were given by name.
fn neighbours(logs: &[Log]) -> BTreeSet<PathBuf> {
    let mut searched = BTreeSet::new();
    let folders = logs.iter().filter_map(|log| Some((neighbourhood(log)?, log.format)));
    let folders = folders.filter(|(folder, format)| searched.insert((*folder, format.id)));
    let near = folders.flat_map(|(folder, format)| files_near(folder, format, is_outside_bundles));
    near.chain(logs.iter().flat_map(|log| own_files(log, is_outside_bundles))).collect()
}
