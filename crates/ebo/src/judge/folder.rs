//! The files that a judgment leaves: the input first, and its own record last.

use std::path::Path;

use ebo_contracts::__private::rules::ebo::judge::STALE_JUDGMENT;
use ebo_contracts::__private::{Findings, quoted};
use ebo_contracts::json::Document;
use ebo_contracts::records::ebo::{
    BehaviorAssertion, JudgeAssertionFile, JudgeFile, JudgeParse, JudgmentStatus, RecordedJudge, SemanticJudgeInput,
    SemanticJudgment, ValidJudgeParse,
};
use ebo_contracts::{Digest, Valid, json};
use ebo_host::store;
use ebo_host::store::{Confined, Staged};
use jiff::Timestamp;
use serde_json::json;

use super::backend::{Raw, Trace};
use super::failure::Failure;
use crate::Result;

pub(super) const INPUT: &str = "input.json";
const ASSERTION: &str = "assertion.json";
pub(super) const JUDGMENT: &str = "judgment.json";
pub(super) const FAILURE: &str = "failure.json";

/// More than the largest `maxOutputChars`, with each character escaped.
const MAX_RAW_BYTES: u64 = 1 << 20;

/// The folder of a judgment that has begun.
pub(super) struct Folder<'a> {
    path: &'a Path,
    input: &'a Valid<SemanticJudgeInput>,
}

impl<'a> Folder<'a> {
    /// Claims `path` before a model is paid for, with the input and any further `files` in it.
    pub fn create(path: &'a Path, input: &'a Valid<SemanticJudgeInput>, files: &[(&str, &str)]) -> Result<Self> {
        let staged = Staged::beside(path)?;
        for (name, canonical) in [(INPUT, input.canonical().as_str())].iter().chain(files) {
            staged.write(name, format!("{canonical}\n").as_bytes())?;
        }
        staged.publish()?;
        Ok(Self { path, input })
    }

    /// Writes the raw files, the assertion if there is one, and then the record that binds them.
    pub fn finish(
        self,
        id: &str,
        now: Timestamp,
        judge: RecordedJudge,
        trace: Trace,
        proposal: Result<&Valid<BehaviorAssertion>, &Failure>,
    ) -> Result<Valid<SemanticJudgment>> {
        let (name, status, parse): (_, _, JudgeParse) = match proposal {
            Ok(_) => (JUDGMENT, JudgmentStatus::Proposed, ValidJudgeParse::new().into()),
            Err(failure) => (FAILURE, JudgmentStatus::Failed, failure.record().into()),
        };
        let mut record = SemanticJudgment::new(
            id,
            &self.input.run_id,
            &self.input.attempt_id,
            format!("{now:.3}"),
            status,
            JudgeFile::new(INPUT, self.input.digest()),
            judge,
            parse,
            trace.timing,
            trace.usage,
        );
        record.raw_response = trace.raw_response.map(|raw| self.write_raw("raw-response.json", raw)).transpose()?;
        record.raw_model_response =
            trace.raw_model_response.map(|raw| self.write_raw("raw-model-response.json", raw)).transpose()?;
        if let Ok(assertion) = proposal {
            self.write(ASSERTION, &assertion.canonical())?;
            record.assertion = Some(JudgeAssertionFile::new(ASSERTION, assertion.digest(), &assertion.id));
        }
        let record = Valid::new(record)?;
        self.write(name, &record.canonical())?;
        Ok(record)
    }

    fn write_raw(&self, name: &str, raw: Raw) -> Result<JudgeFile> {
        let canonical = json::canonical(&json!({"content": raw.content, "truncated": raw.truncated}));
        self.write(name, &canonical)?;
        let mut file = JudgeFile::new(name, Digest::of_bytes(canonical.as_bytes()));
        file.truncated = Some(raw.truncated);
        Ok(file)
    }

    fn write(&self, name: &str, canonical: &str) -> Result<()> {
        store::write_new(&self.path.join(name), format!("{canonical}\n").as_bytes())
    }
}

/// Checks the raw files that lie in `folder` against a judgment, and gives the names of those that are absent.
///
/// They are no records, so no rule can reach them.
pub(crate) fn check_raw_files<'a>(
    judgment: &'a SemanticJudgment,
    folder: &Confined,
    findings: &mut Findings,
) -> Vec<&'a str> {
    let mut absent = Vec::new();
    for (member, file) in [("rawResponse", &judgment.raw_response), ("rawModelResponse", &judgment.raw_model_response)]
    {
        let Some(file) = file else { continue };
        let fault = match folder.read(&file.path, MAX_RAW_BYTES).map(|bytes| Document::parse(&bytes)) {
            Ok(Ok(document)) if document.digest() == file.digest => continue,
            Ok(Ok(document)) => format!("has the digest {}", document.digest()),
            Ok(Err(_)) => "is not JSON".to_owned(),
            Err(store::Unreadable::Missing) => {
                absent.push(file.path.as_str());
                continue;
            }
            Err(unreadable) => unreadable.to_string(),
        };
        findings.error(STALE_JUDGMENT, format_args!("/{member}/digest"), format!("{} {fault}", quoted(&file.path)));
    }
    absent
}
