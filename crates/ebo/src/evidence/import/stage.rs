//! Makes one bundle: copies a log and its children, reads the copies, and writes the manifest.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_contracts::__private::rules::ebo::observations::{import_attempt_id, import_id};
use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{ImportGap, ImportManifest, ImportedFile, ImportedHarness, LogRole, RunLabels};
use ebo_host::store::Staged;
use serde_json::json;

use super::drafts::Drafts;
use super::{ImportedRun, derived};
use crate::logs::copies::Fingerprint;
use crate::logs::formats::Layout;
use crate::logs::gaps::artifact_id;
use crate::logs::reading::{Depth, MAX_ITEMS, RunReader, too_many};
use crate::logs::recorder::Unmapped;
use crate::logs::run::Transcript;
use crate::logs::source::{Packing, failure, unfit};
use crate::logs::survey::Log;
use crate::logs::tree::Tree;
use crate::{Error, Result};

/// A new bundle.
#[derive(Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The log that it was made from.
    pub log: PathBuf,
    /// Its folder.
    pub bundle: PathBuf,
    /// Its manifest, which lists its files and its gaps.
    pub manifest: Valid<ImportManifest>,
    /// How its records fared.
    pub tally: Tally,
}

/// How the records of a run fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Lines that are not blank; in a log that is one document, its steps or messages.
    pub records: usize,
    /// The events made of them.
    pub events: usize,
    /// Records with no event: the damaged and unknown ones, and reasoning, repeats and bookkeeping.
    pub unmapped: usize,
    /// Lines that are not one whole JSON object.
    pub damaged: usize,
    /// Records of a type or shape that this version does not know.
    pub unknown: usize,
}

impl Tally {
    fn of(run: &ImportedRun) -> Self {
        let unmapped = || run.records.iter().enumerate().filter(|(position, _)| run.events_in(*position).is_empty());
        let because = |reason| unmapped().filter(|(_, record)| record.unmapped == reason).count();
        Tally {
            records: run.records.len(),
            events: run.events.len(),
            unmapped: unmapped().count(),
            damaged: because(Unmapped::Damaged),
            unknown: because(Unmapped::Unknown),
        }
    }
}

/// A bundle that lacks only its labels, its manifest file and its name.
pub(super) struct StagedBundle {
    pub folder: Staged,
    pub manifest: ImportManifest,
    pub fingerprint: Fingerprint,
    /// The logs of the tree that it holds.
    pub members: HashSet<usize>,
    tally: Tally,
}

impl StagedBundle {
    /// Stages the run that begins with the log `root` of the tree.
    pub fn new(tree: &Tree, root: usize, beside: &Path) -> Result<Self> {
        let (folder, log) = (Staged::beside(beside)?, &tree.logs[root]);
        let (mut reader, mut files) = (RunReader::new(log.format, Depth::Evidence), Vec::new());
        let members = tree.gather(root, &mut reader, |log, role, reader| {
            files.push(copy_and_read(log, role, artifact_id(files.len()), &folder, reader)?);
            Ok(())
        })?;
        let (transcript, records) = reader.finish();
        let mut run = ImportedRun { format: log.format, transcript, records, events: Vec::new() };
        Drafts::of(&mut run);
        if run.events.len() > MAX_ITEMS {
            return Err(failure(&log.path, too_many()));
        }
        if run.records.is_empty() && !run.events.is_empty() {
            return Err(failure(
                &log.path,
                unfit("it has totals, but no whole message or step that evidence could cite"),
            ));
        }
        let mut pointers = HashSet::new();
        if !run.records.iter().filter_map(|it| Some((it.file, it.pointer.as_deref()?))).all(|it| pointers.insert(it)) {
            return Err(failure(&log.path, unfit("it has two members of one name, so a citation could mean either")));
        }
        let (tally, fingerprint) = (Tally::of(&run), Fingerprint::of(&run.transcript));
        Ok(StagedBundle { manifest: manifest(log, run.transcript, files)?, fingerprint, folder, members, tally })
    }

    /// Writes the manifest, and gives the bundle its name unless that is taken.
    pub fn publish(mut self, labels: RunLabels, log: PathBuf, bundle: PathBuf) -> Result<Option<Imported>> {
        self.manifest.task_id = labels.task_id;
        self.manifest.model_id = self.manifest.model_id.or(labels.model_id);
        self.manifest.command_patterns = labels.command_patterns.unwrap_or(self.manifest.command_patterns);
        let (manifest, text) = Valid::with_canonical(self.manifest)?;
        self.folder.write(MANIFEST_FILE, text.as_bytes())?;
        if !self.folder.publish_as(&bundle)? {
            return Ok(None);
        }
        // The labels of a bundle that was removed would overrule those that were just given.
        let earlier = crate::evidence::labels::path_of(&bundle);
        if ebo_host::read::read_record::<RunLabels>(&earlier).is_ok_and(|it| it.run_id == manifest.run_id) {
            std::fs::remove_file(&earlier).map_err(|cause| Error::io("remove", &earlier, cause))?;
        }
        Ok(Some(Imported { log, bundle, manifest, tally: self.tally }))
    }
}

fn manifest(log: &Log, run: Transcript, files: Vec<ImportedFile>) -> Result<ImportManifest> {
    // Without a session id, the opening words are what stays the same as a log grows.
    let opening = || {
        run.steps().filter(|step| step.notice().is_none()).find_map(|step| Some(step.text()?.read().ok()?.into_owned()))
    };
    let subagent = log.head.parent.as_ref().and(log.head.id.as_ref());
    let session = json!([log.format.id.as_str(), run.session.clone().or_else(opening), subagent]);
    let mut models = run.models.clone();
    models.sort();
    let mut manifest = ImportManifest::new(
        import_id("run", ebo_contracts::json::digest(&session)),
        String::new(),
        log.format.id,
        run.session,
        ImportedHarness::new(run.agent, run.agent_version),
        None,
        run.models.into_iter().next(),
        models,
        files,
        run.known_gaps.into_iter().map(|(kind, subject)| ImportGap::new(kind, subject)).collect(),
        super::DEFAULTS.clone().ok_or_else(|| Error::cannot_run("the built-in patterns are invalid"))?,
        Vec::new(),
    );
    manifest.adapter_version = Some(derived::VERSION.to_owned());
    manifest.attempt_id = import_attempt_id(&manifest);
    Ok(manifest)
}

/// The log may still be growing, so it is the copy that is read, and only the length that the log had when opened.
fn copy_and_read(
    log: &Log,
    role: LogRole,
    id: String,
    folder: &Staged,
    reader: &mut RunReader,
) -> Result<ImportedFile> {
    let failed = |cause| failure(&log.path, cause);
    let mut source = File::open(&log.path).map_err(failed)?;
    let extension = if log.layout == Layout::Document { "json" } else { "jsonl" };
    let packed = if Packing::of_file(&mut source).map_err(failed)? == Packing::Zstd { ".zst" } else { "" };
    let copy = format!("{id}.{extension}{packed}");
    let length = source.metadata().map_err(failed)?.len();
    io::copy(&mut io::Read::take(source, length), &mut folder.create(&copy)?)
        .map_err(|cause| Error::io("copy", &log.path, cause))?;
    let path = folder.path().join(&copy);
    let read =
        File::open(&path).and_then(|copy| reader.read_and_digest(copy, &path, log.layout, role)).map_err(failed)?;
    read.content.map_err(failed)?;
    let name = log.path.file_name().unwrap_or_default().to_string_lossy();
    Ok(ImportedFile::new(id, role, name, copy, read.digest, read.size))
}
