//! What becomes of a staged bundle in a corpus that may hold its run already.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use ebo_contracts::records::ebo::RunLabels;
use ebo_host::shown;

use super::held::HeldBundle;
use super::stage::{Imported, StagedBundle};
use crate::evidence::labels;
use crate::{Error, Result};

pub(super) enum Fate {
    Imported(Box<Imported>),
    Unchanged { bundle: PathBuf, is_relabelled: bool },
    Skipped(String),
}

/// Publishes a staged bundle, unless one of `earlier`, the bundles of its session, shows as much of the same run.
///
/// Those that had lost a file, and got it back, are added to `restored`.
pub(super) fn place(
    corpus: &Path,
    mut staged: StagedBundle,
    mut labels: RunLabels,
    log: &Path,
    earlier: &mut Vec<HeldBundle>,
    restored: &mut Vec<PathBuf>,
) -> Result<Fate> {
    let mut supersedes = Vec::new();
    for old in earlier.iter_mut() {
        let (new, is_same_format) = (&staged.manifest, old.manifest.format == staged.manifest.format);
        let has_same_log = old.manifest.files.first().map(|it| &it.digest) == new.files.first().map(|it| &it.digest);
        let is_same_run = old.manifest.run_id == new.run_id;
        if !(is_same_run || has_same_log || !is_same_format && old.manifest.session_id.is_some()) {
            continue;
        }
        let cure = "restore that bundle or remove it, and import again";
        let damaged = |why: Error| {
            Error::cannot_run(format_args!("the corpus has a damaged bundle of this session; {cure}: {why}"))
                .caused_by(why)
        };
        restored.extend(old.restore(&staged).map_err(damaged)?.then(|| old.root.clone()));
        let Some(order) = old.compare(&staged)? else { continue };
        let is_relabelled;
        (labels, is_relabelled) = old.labels_with(labels)?;
        if order == Ordering::Greater {
            // Another format is another run id, and whoever reads the corpus sets the lesser one aside.
            let replaced = old.manifest.supersedes.iter().chain([&old.manifest.attempt_id]);
            supersedes.extend(replaced.filter(|_| is_same_run).cloned());
            continue;
        }
        if is_relabelled {
            labels::write(&old.root, labels)?;
        }
        return Ok(match order {
            Ordering::Equal => Fate::Unchanged { bundle: old.root.clone(), is_relabelled },
            _ if is_same_format => Fate::Skipped(format!("{} holds more of this log", shown(&old.root))),
            _ => Fate::Skipped(format!("{} holds the same run, in a format that shows more", shown(&old.root))),
        });
    }
    supersedes.retain(|id| *id != staged.manifest.attempt_id);
    supersedes.sort();
    supersedes.dedup();
    staged.manifest.supersedes = supersedes;
    let id = staged.manifest.attempt_id.trim_start_matches("attempt-");
    let (bundle, fingerprint) = (corpus.join(format!("{}-{id}", staged.manifest.format)), staged.fingerprint.clone());
    let imported = staged.publish(labels, log.to_owned(), bundle.clone())?;
    let imported = imported.ok_or_else(|| Error::cannot_run(format_args!("{} is in the way", shown(&bundle))))?;
    earlier.retain(|old| !imported.manifest.supersedes.contains(&old.manifest.attempt_id));
    earlier.push(HeldBundle {
        root: bundle,
        manifest: (*imported.manifest).clone(),
        fingerprint: Some(fingerprint),
        is_checked: true,
    });
    Ok(Fate::Imported(Box::new(imported)))
}
