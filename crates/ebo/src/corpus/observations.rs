//! Writes observation sets: of one bundle, or of all that an index selects.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::Path;

use ebo_contracts::__private::json::Hasher;
use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_contracts::json::MAX_DOCUMENT_BYTES;
use ebo_contracts::records::ebo::{CorpusIndexEntry, ManifestKind, ObservationSet};
use ebo_contracts::{Digest, Invalid, Valid, json};
use ebo_host::shown;
use ebo_host::store::{NewFile, Staged, refuse_existing, refuse_inside};
use rayon::prelude::*;

use super::{Filter, Index, Row};
use crate::evidence::{Corpus, Evidence, refuse_inside_bundle};
use crate::observe::observe;
use crate::{Error, Progress, Result};

/// Writes the observations of a bundle to a new file outside it, as canonical JSON, and gives their values.
///
/// # Errors
///
/// If the bundle does not open, or the file exists, lies in a bundle or cannot be written.
pub fn write_observations(bundle: impl AsRef<Path>, output: impl AsRef<Path>) -> Result<Row> {
    let (bundle, output) = (bundle.as_ref(), output.as_ref());
    refuse_output(output, bundle)?;
    let set = observe(&Evidence::open(bundle)?);
    let (row, mut file) = (Row::of_set(output, &set), NewFile::beside(output)?);
    write_set(set, bundle, &mut file, output)?;
    file.publish().map(|()| row)
}

/// Writes the observations of each selected run into the new folder `output`: of all of them, or of none.
///
/// The whole index must be current. Exports and superseded imports are never selected. A set's file is named
/// `sha256-<hex>.json` after the JSON array of its run and attempt ids; the names are given with their entries.
pub fn write_corpus_observations<'i>(
    root: impl AsRef<Path>,
    index: &'i Index,
    filter: &Filter,
    output: impl AsRef<Path>,
    progress: &dyn Progress,
) -> Result<Vec<(String, &'i CorpusIndexEntry)>> {
    let (root, output) = (root.as_ref(), output.as_ref());
    refuse_output(output, root)?;
    if let Some(drift) = index.validate(root, progress)?.first() {
        return Err(Error::refused(format_args!(
            "the index is not current (`ebo corpus validate` lists all): {drift}"
        )));
    }
    refuse_unindexed(root, index)?;
    let selected = select(index, filter)?;
    let folder = Staged::beside(output)?;
    progress.start(selected.len() as u64);
    let write = |(name, entry): &(String, &CorpusIndexEntry)| {
        let manifest = root.join(&entry.manifest_path);
        let bundle = manifest.parent().unwrap_or(root);
        let (set, mut text) = (observe(&Evidence::open(bundle)?), Vec::new());
        write_set(set, bundle, &mut text, output)?;
        progress.advance(1);
        folder.write(name, &text)
    };
    selected.par_iter().map(write).find_first(Result::is_err).unwrap_or(Ok(()))?;
    folder.publish()?;
    Ok(selected)
}

/// An index follows no link, so the runs behind one would be left out.
fn refuse_unindexed(root: &Path, index: &Index) -> Result<()> {
    let indexed: HashSet<_> = index.entries().iter().map(|entry| root.join(&entry.manifest_path)).collect();
    let corpus = Corpus::find(root)?;
    let linked = corpus.current().iter().find(|bundle| !indexed.contains(&bundle.join(MANIFEST_FILE)));
    let why = "it is behind a link, which an index does not follow; copy it into the corpus";
    match linked.map(|path| (path, why)).or(corpus.left_out().first().map(|it| (&it.path, it.why.as_str()))) {
        Some((path, why)) => Err(Error::refused(format_args!("{} would be left out: {why}", shown(path)))),
        None => Ok(()),
    }
}

fn refuse_output(output: &Path, source: &Path) -> Result<()> {
    refuse_inside(output, [source])?;
    refuse_inside_bundle(output)?;
    refuse_existing(output)
}

/// The digest of a valid set, in little more memory than the set itself.
pub(crate) fn set_digest(set: ObservationSet) -> Option<Digest> {
    let (mut hasher, nowhere) = (Hasher::new(), Path::new(""));
    write_set(set, nowhere, &mut hasher, nowhere).ok().map(|()| hasher.finish())
}

/// Checks and writes one observation at a time: the set of a long run would take several times its size at once.
fn write_set(mut set: ObservationSet, bundle: &Path, out: &mut dyn Write, output: &Path) -> Result<()> {
    let invalid = |invalid: Invalid| Error::from(invalid).context(shown(bundle));
    let mut size = 0;
    let mut write = |text: &str| {
        size += text.len();
        if size > MAX_DOCUMENT_BYTES {
            return Err(Error::refused(format_args!("the set is over the limit of {} MiB", MAX_DOCUMENT_BYTES >> 20)));
        }
        out.write_all(text.as_bytes()).map_err(|cause| Error::io("write", output, cause))
    };
    let rest = set.observations.split_off(set.observations.len().min(1));
    let (_, with_first) = Valid::with_canonical(set).map_err(invalid)?;
    // Only two short members follow the list, and neither can hold these characters unescaped.
    let (opening, closing) = with_first.split_at(with_first.rfind(r#"],"runId":"#).unwrap_or(with_first.len()));
    write(opening)?;
    for observation in rest {
        write(",")?;
        write(&Valid::with_canonical(observation).map_err(invalid)?.1)?;
    }
    write(closing)
}

fn select<'i>(index: &'i Index, filter: &Filter) -> Result<Vec<(String, &'i CorpusIndexEntry)>> {
    let mut filter = filter.clone();
    // Only runs and imports have observations, so a filter for any other kind is ignored.
    filter.kind = filter.kind.filter(|kind| kind == "run" || kind == "import");
    let counts = |entry: &&CorpusIndexEntry| {
        matches!(entry.manifest_kind, ManifestKind::Run | ManifestKind::Import) && entry.superseded_by.is_none()
    };
    let mut selected = Vec::new();
    let mut paths = HashMap::new();
    for entry in index.entries().iter().map(|entry| &**entry).filter(counts).filter(|entry| filter.accepts(entry)) {
        let name = format!("sha256-{}.json", json::digest(&serde_json::json!([entry.run_id, entry.attempt_id])).hex());
        if let Some(first) = paths.insert(name.clone(), &entry.manifest_path) {
            return Err(Error::refused(format_args!(
                "{first} and {} are the same run and attempt",
                entry.manifest_path
            )));
        }
        selected.push((name, entry));
    }
    if selected.is_empty() { Err(Error::refused("the filters select no run of the corpus")) } else { Ok(selected) }
}
