//! Imports a tree of logs into a corpus, adding to what is there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use ebo_host::shown;
use ebo_host::store::{Lock, create_folder, folder_of};
use ebo_host::walk::Walk;
use rayon::prelude::*;

use super::held::HeldBundle;
use super::options::Options;
use super::placement::{Fate, place};
use super::report::{FolderReport, Skipped};
use super::stage::StagedBundle;
use crate::evidence::{Corpus, Manifest, is_bundle, is_outside_bundles, refuse_inside_bundle};
use crate::logs::source::failure;
use crate::logs::survey::{Log, survey, survey_named};
use crate::logs::tree::Tree;
use crate::{Error, Progress, Result};

/// Only the holder of the lock works here, so whatever it finds was left by an import that was killed.
const WORK_FOLDER: &str = ".ebo-staged-imports";
/// How many logs are copied and read before they are given their places.
const BATCH: usize = 32;

/// Imports every log below `folder` that `corpus` does not hold yet. Imports into one corpus wait for each other.
///
/// `folder` may also be one log. A log that the corpus holds gets the labels that are given, and makes no new run.
///
/// # Errors
///
/// If `folder` or `corpus` cannot be read, or either is a bundle. What is wrong with one log is in the report.
pub fn folder(
    folder: impl AsRef<Path>,
    corpus: impl AsRef<Path>,
    options: &Options,
    progress: &dyn Progress,
) -> Result<FolderReport> {
    let (given, corpus) = (folder.as_ref(), corpus.as_ref());
    let source = given.canonicalize().map_err(|cause| Error::io("read", given, cause))?;
    refuse_places(given, corpus)?;
    let mut report = FolderReport::default();
    let (tree, base) = match source.is_dir() {
        true => (Tree::new(find_logs(&source, progress, &mut report.skipped)), &*source),
        false => (Tree::around(survey_named(&source)?, is_outside_bundles), folder_of(&source)),
    };
    report.logs = if source.is_dir() { tree.logs.len() } else { 1 };
    if report.logs > 0 {
        create_folder(corpus)?;
        let (_lock, work) = (Lock::folder(corpus)?, corpus.join(WORK_FOLDER));
        _ = fs::remove_dir_all(&work);
        let roots = if source.is_dir() { tree.roots() } else { vec![0] };
        let import = Import { tree: &tree, options, corpus, work: &work };
        import.report(import.all(roots, held_bundles(corpus)?, progress), &mut report);
        _ = fs::remove_dir_all(&work);
    }
    Ok(report.below(base))
}

fn refuse_places(folder: &Path, corpus: &Path) -> Result<()> {
    let (place, why) = if is_bundle(folder) {
        (folder, "is a bundle already")
    } else if is_bundle(corpus) {
        (corpus, "is a bundle; a folder of logs goes into a corpus, which is a folder of bundles")
    } else if folder.canonicalize().ok() == corpus.canonicalize().ok() {
        (corpus, "is the folder of the logs, which is never changed; name another for the bundles")
    } else {
        return refuse_inside_bundle(corpus);
    };
    Err(Error::refused(format_args!("{} {why}", shown(place))))
}

fn find_logs(folder: &Path, progress: &dyn Progress, skipped: &mut Vec<Skipped>) -> Vec<Log> {
    let mut files = Vec::new();
    for entry in Walk::new(folder).keeping(is_outside_bundles) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(entry) => skipped.push(Skipped::new(entry.path(), "a link or special file, which is not followed")),
            Err(unlisted) => skipped.push(Skipped::for_error(&unlisted.path.clone(), &unlisted.into())),
        }
    }
    progress.start(files.len() as u64);
    let surveyed = files.par_iter().map(|path| {
        let log = survey(path).map_err(|cause| Skipped::for_error(path, &failure(path, cause)));
        progress.advance(1);
        log?.ok_or_else(|| Skipped::new(path, "not a log in a known format"))
    });
    let surveyed: Vec<_> = surveyed.collect();
    surveyed.into_iter().filter_map(|log| log.map_err(|why| skipped.push(why)).ok()).collect()
}

/// The imports that count, by their sessions. Those that name no session are under `None`.
type Sessions = HashMap<Option<String>, Vec<HeldBundle>>;

/// A bundle whose manifest is damaged holds nothing that can be compared; validation reports it.
fn held_bundles(corpus: &Path) -> Result<Sessions> {
    let mut sessions = Sessions::new();
    for root in Corpus::find(corpus)?.current() {
        if let Some(manifest) = Manifest::read(root).ok().and_then(|it| it.imported().cloned()) {
            let held = HeldBundle { root: root.clone(), manifest, fingerprint: None, is_checked: false };
            sessions.entry(held.manifest.session_id.clone()).or_default().push(held);
        }
    }
    Ok(sessions)
}

struct Import<'a> {
    tree: &'a Tree,
    options: &'a Options,
    corpus: &'a Path,
    work: &'a Path,
}

/// What importing one run used and gave.
struct Done {
    root: usize,
    members: HashSet<usize>,
    label_line: Option<u64>,
    restored: Vec<PathBuf>,
    fate: Result<Fate>,
}

impl Import<'_> {
    /// Imports the runs that begin with these logs of the tree, a batch at a time.
    fn all(&self, mut roots: Vec<usize>, mut held: Sessions, progress: &dyn Progress) -> Vec<Done> {
        progress.start(roots.len() as u64);
        // Of the logs of one session, the one that shows most goes first.
        roots.sort_by_cached_key(|root| {
            let log = &self.tree.logs[*root];
            (log.format.origin, Reverse(log.path.metadata().map_or(0, |file| file.len())))
        });
        let mut done = Vec::new();
        for batch in roots.chunks(BATCH) {
            let stage = |root: &usize| StagedBundle::new(self.tree, *root, &self.work.join("bundle"));
            let staged = batch.par_iter().with_max_len(1).map(stage).inspect(|_| progress.advance(1));
            // A resumed session can open under another id, so only now are the sessions known.
            let mut sessions: BTreeMap<Option<String>, Vec<_>> = BTreeMap::new();
            for (&root, staged) in batch.iter().zip(staged.collect::<Vec<_>>()) {
                let own = staged.as_ref().ok().and_then(|staged| staged.manifest.session_id.as_deref());
                sessions
                    .entry(self.tree.session_of_trial(root).or(own).map(String::from))
                    .or_default()
                    .push((root, staged));
            }
            let sessions: Vec<_> =
                sessions.into_iter().map(|(id, logs)| (held.remove(&id).unwrap_or_default(), id, logs)).collect();
            let placed = sessions.into_par_iter().map(|(mut earlier, id, logs)| {
                let done: Vec<_> =
                    logs.into_iter().map(|(root, staged)| self.one(root, staged, &mut earlier)).collect();
                (id, earlier, done)
            });
            for (id, bundles, of_session) in placed.collect::<Vec<_>>() {
                held.insert(id, bundles);
                done.extend(of_session);
            }
        }
        done.sort_by_key(|done| done.root);
        done
    }

    fn report(&self, done: Vec<Done>, report: &mut FolderReport) {
        let (mut members, mut label_lines) = (HashSet::new(), HashSet::new());
        for done in done {
            members.extend(done.members);
            label_lines.extend(done.label_line);
            let log = &self.tree.logs[done.root].path;
            report.restored.extend(done.restored);
            match done.fate {
                Ok(Fate::Imported(imported)) => report.imported.push(*imported),
                Ok(Fate::Unchanged { bundle, is_relabelled }) => {
                    report.relabelled.extend(is_relabelled.then(|| bundle.clone()));
                    report.unchanged.push((log.clone(), bundle));
                }
                Ok(Fate::Skipped(why)) => report.skipped.push(Skipped::new(log, why)),
                Err(error) => report.skipped.push(Skipped::for_error(log, &error)),
            }
        }
        let parentless: HashSet<_> = self.tree.roots_among(report.logs).into_iter().collect();
        let logs = self.tree.logs.iter().enumerate().take(report.logs);
        for (index, log) in logs.filter(|(index, _)| !members.contains(index)) {
            report.skipped.push(Skipped::new(&log.path, why_left_over(log, parentless.contains(&index))));
        }
        let unused = self.options.map.rows().filter(|(line, _)| !label_lines.contains(line));
        report.unused_labels = unused.map(|(line, log)| (line, log.to_owned())).collect();
        report.unused_labels.sort();
    }

    fn one(&self, root: usize, staged: Result<StagedBundle>, earlier: &mut Vec<HeldBundle>) -> Done {
        let log = &self.tree.logs[root].path;
        let (members, mut restored) = (HashSet::from([root]), Vec::new());
        let mut staged = match staged {
            Ok(staged) => staged,
            Err(error) => return Done { root, members, label_line: None, restored, fate: Err(error) },
        };
        let (members, (labels, label_line)) =
            (std::mem::take(&mut staged.members), self.options.labels(log, &staged.manifest));
        let fate = place(self.corpus, staged, labels, log, earlier, &mut restored);
        Done { root, members, label_line, restored, fate }
    }
}

/// Why a log is in no bundle. A subagent gets none of its own: it belongs in its parent's, which may yet come.
fn why_left_over(log: &Log, is_parentless: bool) -> &'static str {
    if log.head.is_reviewer {
        "the harness's own reviewer, which is not the agent"
    } else if is_parentless {
        "a subagent whose parent's log is missing; `ebo table` counts it as a run, so import it by itself to keep it"
    } else {
        "a subagent or continuation that no imported log took; import the file by itself to keep it"
    }
}
