//! The evidence that a candidate installs from its published files alone, and then runs.

use std::collections::BTreeSet;
use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::values::is_digest;
use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::sdaqf::timestamp;
use ebo_contracts::records::sdaqf::{Candidate, ClaimEvidenceLedger, EvidenceStatus, EvidenceType, LedgerEvidence};
use serde::{Deserialize, Deserializer, Serialize};

use super::plan::{ProjectKind, ReleasePlan};
use super::published::{Published, require_all};
use crate::version::Version;

/// The `trace_type` and `network_mode` of SDAQF's trace, whose command cannot use the network.
const PYTHON_TRACE: (&str, &str) = ("bounded-subprocess-v1", "offline");
/// The same for any other command, which is only asked to stay offline.
pub(crate) const DECLARED_TRACE: (&str, &str) = ("ebo-rs.declared-command/v1", "offline-requested");

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct InstallTrace {
    pub schema_version: String,
    pub trace_type: String,
    pub network_mode: String,
    pub command: Vec<String>,
    pub returncode: i64,
    pub duration_ms: u64,
    pub stdout_sha256: String,
    pub stderr_sha256: String,
    pub execution_command: Vec<String>,
    pub execution_returncode: i64,
    pub execution_duration_ms: u64,
    pub execution_stdout_sha256: String,
    pub execution_stderr_sha256: String,
    pub started_at: String,
    pub finished_at: String,
    pub target: String,
    pub source: String,
    pub target_preexisting: bool,
    pub source_preexisting: bool,
    pub git_head: String,
    pub repository_digest: String,
    pub source_repository_digest: String,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub python_version: Option<String>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub executable_sha256: Option<String>,
}

fn present<'de, D: Deserializer<'de>>(text: D) -> Result<Option<String>, D::Error> {
    String::deserialize(text).map(Some)
}

/// SDAQF's commands that install a Python package and start it. Its traces must hold exactly these words.
fn python_commands(module: &str, target: &str) -> (Vec<String>, Vec<String>) {
    let install = format!(
        "python -I -m pip --isolated install --disable-pip-version-check --no-input --no-index --no-build-isolation \
         --no-deps --target {target} {target}-source"
    );
    let script = format!(
        "import importlib.util,pathlib,runpy,sys;t=pathlib.Path('{target}').resolve();sys.path.insert(0,str(t));\
         s=importlib.util.find_spec('{module}');assert s is not None and s.origin is not None and \
         pathlib.Path(s.origin).resolve().is_relative_to(t);sys.argv=['{module}','--help'];\
         runpy.run_module('{module}',run_name='__main__')"
    );
    (install.split(' ').map(str::to_owned).collect(), ["python", "-I", "-S", "-c", &script].map(str::to_owned).into())
}

/// The ledger's record of an installation, and the trace that it pins.
pub(crate) fn recorded<'a>(
    id: &str,
    ledger: &'a ClaimEvidenceLedger,
    tree: &Published,
) -> Result<(&'a LedgerEvidence, InstallTrace), String> {
    let record = ledger.evidence.iter().find(|evidence| evidence.evidence_id == id);
    let record = record.ok_or_else(|| format!("The ledger has no evidence {id}"))?;
    let [trace] = &record.artifacts[..] else { return Err(format!("{id} must have one artifact, the trace")) };
    Ok((record, tree.trace(trace)?))
}

/// Why the installation is not shown.
pub(super) fn check(plan: &ReleasePlan, ledger: &ClaimEvidenceLedger, tree: &Published) -> Result<(), String> {
    let (candidate, id) = (tree.checkout.candidate(), &plan.evidence_id);
    let (install, execution) = match &plan.kind {
        ProjectKind::Python { module, .. } => python_commands(module, &plan.target),
        ProjectKind::Declared { install, execution, .. } => (install.clone(), execution.clone()),
    };
    let (record, trace) = recorded(id, ledger, tree)?;
    let is_current = record.commit == candidate.git_head && record.repository_digest == candidate.repository_digest;
    require_all([
        ((record.type_, record.status) == (EvidenceType::Test, EvidenceStatus::Pass), "is not a TEST that passed"),
        (is_current, "is about another state of the repository"),
        (record.command == install && trace.command == install, "has another command than the release's"),
        (trace.execution_command == execution, "ran the installed program by another command than the release's"),
    ])
    .map_err(|fault| format!("{id} {fault}"))?;
    trace.check(plan, candidate).map_err(|fault| format!("The trace of {id} {fault}"))?;
    check_copy(&trace.source, tree)
}

impl InstallTrace {
    fn check(&self, plan: &ReleasePlan, candidate: &Candidate) -> Result<(), &'static str> {
        let is_python = matches!(plan.kind, ProjectKind::Python { .. });
        let (trace_type, network_mode) = if is_python { PYTHON_TRACE } else { DECLARED_TRACE };
        let outputs =
            [&self.stdout_sha256, &self.stderr_sha256, &self.execution_stdout_sha256, &self.execution_stderr_sha256];
        let times = timestamp(&self.started_at).zip(timestamp(&self.finished_at));
        let digests = [&self.repository_digest, &self.source_repository_digest];
        let names_python = self.python_version.as_deref().and_then(|text| Version::of(text, 3..=3)).is_some()
            && self.executable_sha256.as_deref().is_some_and(is_digest);
        require_all([
            (self.schema_version == "1.0" && self.trace_type == trace_type, "is of another type or version"),
            (self.network_mode == network_mode, "was not made offline"),
            (self.returncode == 0, "shows that the installation failed"),
            (self.execution_returncode == 0, "shows that the installed program failed"),
            (times.is_some_and(|(start, end)| start <= end), "has times that cannot be read, or run backwards"),
            (self.target == plan.target && self.source == format!("{}-source", plan.target), "names other folders"),
            (!self.target_preexisting && !self.source_preexisting, "shows that a folder was there before"),
            (self.git_head == candidate.git_head, "is about another commit"),
            (digests == [&candidate.repository_digest; 2], "is about another state of the repository"),
            (outputs.into_iter().all(|digest| is_digest(digest)), "has a malformed digest"),
            (!is_python || (self.duration_ms <= 300_000 && self.execution_duration_ms <= 60_000), "took too long"),
            (!is_python || names_python, "lacks Python's version or digest"),
        ])
    }
}

/// The paths in the copy of the published files that are neither such a file nor a folder on the way to one.
pub(crate) fn strays(copy: &str, tree: &Published) -> Result<Vec<String>, String> {
    let files: BTreeSet<_> = tree.paths().map(Path::new).collect();
    let folders: BTreeSet<_> = files.iter().flat_map(|file| file.ancestors().skip(1)).collect();
    let mut strays = Vec::new();
    // Only folders that belong are listed, and whole: a walk would pass over `.git` and the like.
    for folder in &folders {
        let unlisted =
            |cause| format!("{} cannot be listed: {cause}", quoted(&Path::new(copy).join(folder).to_string_lossy()));
        for entry in tree.checkout.root().join(copy).join(folder).read_dir().map_err(unlisted)? {
            let path = folder.join(entry.map_err(unlisted)?.file_name());
            if !files.contains(path.as_path()) && !folders.contains(path.as_path()) {
                strays.push(format!("{copy}/{}", path.to_string_lossy()));
            }
        }
    }
    Ok(strays)
}

/// Checks that a folder has each published file with the same bytes, behind no link.
pub(crate) fn check_copied_files(copy: &str, tree: &Published) -> Result<(), String> {
    tree.paths().try_for_each(|path| {
        let copied = format!("{copy}/{path}");
        let is_same = tree.bytes(&copied)? == tree.bytes(path)?;
        if is_same { Ok(()) } else { Err(format!("{} differs from the published file", quoted(&copied))) }
    })
}

fn check_copy(copy: &str, tree: &Published) -> Result<(), String> {
    check_copied_files(copy, tree)?;
    strays(copy, tree)?.first().map_or(Ok(()), |stray| Err(format!("{} is not a published file", quoted(stray))))
}
