//! The native records of a bundle, as an adapter gets them.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use ebo_contracts::json::{Document, Node};
use ebo_contracts::records::ebo::{
    EvidenceDescriptor, EvidenceKind, FailureClass, NativeReference, RunManifest, TerminalState,
};
use rayon::prelude::*;
use serde::Serialize;

use super::manifest::MANIFEST_ID;
use super::record::line_of;
use super::{Manifest, NativeRecord, RecordKind, RecordShape};
use crate::Error;

const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";

/// A bundle whose files are intact and whose structure is qualified, before its records are interpreted.
#[derive(Debug)]
pub struct Capture {
    root: PathBuf,
    manifest: Manifest,
    records: Vec<NativeRecord>,
    all_records: Vec<NativeRecord>,
}

impl Capture {
    pub(super) fn new(root: &Path, manifest: Manifest, shape: RecordShape, all_records: Vec<NativeRecord>) -> Self {
        let in_dataset = |record: &&NativeRecord| shape == RecordShape::Wrapped || record.kind() == RecordKind::Session;
        let records = all_records.iter().filter(in_dataset).cloned().collect();
        Self { root: root.to_owned(), manifest, records, all_records }
    }

    /// The bundle's folder, as it was given.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What the bundle says of itself.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The manifest of a captured run, or the refusal of an imported one.
    pub fn run_manifest(&self) -> Result<&RunManifest, Error> {
        self.manifest.captured().ok_or_else(|| self.refuse("this adapter reads captured runs, not imported logs"))
    }

    /// The records that the dataset must list, in order. An imported log has none here: it is streamed.
    pub fn records(&self) -> &[NativeRecord] {
        &self.records
    }

    /// Every record of a captured run, whatever the adapter's shape: telemetry, verifier and terminal too.
    pub fn outcome_records(&self) -> &[NativeRecord] {
        &self.all_records
    }

    /// Whether the manifest claims that the agent finished its work, rightly or not. The records must then show it.
    pub fn expects_completion(&self) -> bool {
        let terminal = self.manifest.terminal();
        terminal.is_some_and(|end| end.state == TerminalState::Completed || end.failure_class == FailureClass::Task)
    }

    /// The error that refuses the bundle.
    pub fn refuse(&self, why: impl Display) -> Error {
        Error::refused(format!("{}: {why}", self.root.display()))
    }

    /// The error that refuses the bundle for one record. It names the file and line.
    pub fn refuse_at(&self, record: &NativeRecord, why: impl Display) -> Error {
        Error::refused(format!("{}: {why}", self.place(record.reference())))
    }

    /// Refuses a record whose `sequence` is not its line number: lines were then removed, added or moved.
    pub fn require_sequence(&self, record: &NativeRecord) -> Result<(), Error> {
        match (record.line(), record.document().get("sequence").and_then(Node::as_u64)) {
            (Some(line), Some(sequence)) if line == sequence => Ok(()),
            _ => Err(self.refuse_at(record, "`sequence` is not the number of this line")),
        }
    }

    /// `path:line`, or the path and locator of what is no line.
    pub(super) fn place(&self, reference: &NativeReference) -> String {
        let file = self.manifest.file(&reference.artifact_id);
        let path = file.map_or_else(|| self.root.clone(), |file| self.root.join(file.relative_path));
        match (line_of(reference), reference.record_locator.as_str()) {
            (Some(line), _) => format!("{}:{line}", path.display()),
            (None, "#") => path.display().to_string(),
            (None, locator) => format!("{}{locator}", path.display()),
        }
    }
}

/// Collects the records of a captured bundle from its files, which must come in the manifest's order.
pub(super) struct Collector<'a> {
    root: &'a Path,
    shape: RecordShape,
    records: Vec<NativeRecord>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(root: &'a Path, shape: RecordShape) -> Self {
        Self { root, shape, records: Vec::new() }
    }

    pub(super) fn add_file(&mut self, position: usize, file: &EvidenceDescriptor, bytes: &[u8]) -> Result<(), Error> {
        let path = self.root.join(&file.relative_path);
        let is_session = file.is_source() && file.kind == EvidenceKind::Session;
        if is_session && self.shape == RecordShape::SessionLines && file.media_type != JSON_LINES {
            return Err(Error::refused(format!("{}: this harness's session must be {JSON_LINES}", path.display())));
        }
        // Whatever claims to be JSON must be, even a file that gives no record.
        let documents = match (file.kind, file.media_type.as_str()) {
            (EvidenceKind::Telemetry, _) if file.is_source() => vec![("#".to_owned(), object(&path, None, bytes)?)],
            (_, JSON) => vec![("#".to_owned(), object(&path, None, bytes)?)],
            (_, JSON_LINES) => lines(&path, bytes)?,
            _ => Vec::new(),
        };
        let listing = || format!("#/evidence/{position}");
        let kind = match file.kind {
            _ if !file.is_source() => return Ok(()),
            EvidenceKind::Session => RecordKind::Session,
            EvidenceKind::Hook => RecordKind::Hook,
            EvidenceKind::Telemetry => RecordKind::Telemetry,
            EvidenceKind::Verifier => RecordKind::Verifier,
            EvidenceKind::CaptureReport => RecordKind::CaptureReport,
            EvidenceKind::Workspace => return self.add_of_manifest(&listing(), RecordKind::Workspace, file),
            EvidenceKind::Diagnostic => return self.add_of_manifest(&listing(), RecordKind::Diagnostic, file),
            _ => return Ok(()),
        };
        let shape = self.shape;
        let record =
            |(locator, document)| NativeRecord::new(NativeReference::new(&file.id, locator), kind, shape, document);
        self.records.extend(documents.into_iter().map(record));
        Ok(())
    }

    pub(super) fn finish(mut self, manifest: &RunManifest) -> Result<Vec<NativeRecord>, Error> {
        if let Some(mode) = &manifest.run.assessment_mode {
            self.add_of_manifest("#/run/assessmentMode", RecordKind::AssessmentMode, mode)?;
        }
        self.add_of_manifest("#/terminal", RecordKind::Manifest, &manifest.terminal)?;
        Ok(self.records)
    }

    fn add_of_manifest(&mut self, locator: &str, kind: RecordKind, part: &impl Serialize) -> Result<(), Error> {
        let document = Document::of(part).map_err(|finding| Error::refused(finding.to_string()))?;
        self.records.push(NativeRecord::new(NativeReference::new(MANIFEST_ID, locator), kind, self.shape, document));
        Ok(())
    }
}

/// The lines that are not blank, each with its locator.
fn lines(path: &Path, bytes: &[u8]) -> Result<Vec<(String, Document)>, Error> {
    let numbered = (1..).zip(bytes.split(|byte| *byte == b'\n'));
    let filled: Vec<(usize, &[u8])> = numbered.filter(|(_, line)| !line.trim_ascii().is_empty()).collect();
    if filled.is_empty() {
        return Err(Error::refused(format!("{}: the file holds no record", path.display())));
    }
    let parse = |&(n, line): &(usize, &[u8])| Ok((format!("line:{n}"), object(path, Some(n), line)?));
    // A batch at a time, so that the first bad line is the one reported, and ends the work.
    let mut documents = Vec::with_capacity(filled.len());
    for batch in filled.chunks(8192) {
        let parsed: Vec<Result<_, Error>> = batch.par_iter().with_min_len(256).map(parse).collect();
        for document in parsed {
            documents.push(document?);
        }
    }
    Ok(documents)
}

/// A native record is strict JSON, and an object with members. An error never quotes it: it may hold secrets.
fn object(path: &Path, line: Option<usize>, bytes: &[u8]) -> Result<Document, Error> {
    match Document::parse(bytes) {
        Ok(document) if document.root().is_object() && !document.root().is_empty() => Ok(document),
        Ok(_) => Err(Error::refused(format!(
            "{}:{}: the record is not an object with members",
            path.display(),
            line.unwrap_or(1)
        ))),
        Err(finding) => {
            let (line, column) = (line.or(finding.line()).unwrap_or(1), finding.column().unwrap_or(1));
            let (path, code) = (path.display(), finding.code());
            Err(Error::refused(format!("{path}:{line}:{column}: the record is not strict JSON ({code})")))
        }
    }
}
