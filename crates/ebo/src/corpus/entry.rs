//! One manifest as a line of the index. A broken manifest is indexed as far as it can be read.

use std::path::Path;

use ebo_contracts::__private::json::by_utf16;
use ebo_contracts::__private::{Inspected, Reading};
use ebo_contracts::json::{Digest, Document, Node, escape};
use ebo_contracts::records::ebo::{ExportManifest, ImportManifest, ManifestKind, RunManifest};
use ebo_contracts::{Finding, Record};
use ebo_host::shown;
use ebo_host::store::Confined;
use serde_json::{Map, Value, json};

use crate::evidence::Manifest;
use crate::evidence::check_files;
use crate::transcript::collation::collation_key;
use crate::{Error, Result};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// A member of an entry, and where a manifest states it. A name that ends in `Digest` takes only a digest.
type Members = [(&'static str, &'static str)];

const OF_RUN: &Members = &[
    ("runId", "/run/id"),
    ("attemptId", "/attempt/id"),
    ("retryOf", "/attempt/retryOf"),
    ("taskId", "/run/task/id"),
    ("taskDigest", "/run/task/digest"),
    ("fixtureId", "/run/fixture/id"),
    ("fixtureDigest", "/run/fixture/digest"),
    ("modelProvider", "/run/model/provider"),
    ("modelId", "/run/model/id"),
    ("modelConfigurationDigest", "/run/model/configurationDigest"),
    ("harnessId", "/run/harness/id"),
    ("harnessVersion", "/run/harness/version"),
    ("harnessConfigurationDigest", "/run/harness/configurationDigest"),
    ("assessmentMode", "/run/assessmentMode"),
    ("configurationDigest", "/configuration/digest"),
    ("captureProfileDigest", "/configuration/captureProfileDigest"),
    ("budgetDigest", "/configuration/budgetDigest"),
    ("toolPolicyDigest", "/configuration/toolPolicyDigest"),
    ("terminalState", "/terminal/state"),
    ("failureClass", "/terminal/failureClass"),
    ("stopReason", "/terminal/stopReason"),
    ("verifierLocator", "/run/verifier/locator"),
    ("verifierDigest", "/run/verifier/digest"),
];
const OF_EXPORT: &Members = &[
    ("runId", "/correlations/runId"),
    ("attemptId", "/correlations/attemptId"),
    ("assessmentMode", "/assessmentMode"),
    ("exportStatus", "/status"),
    ("sharingClass", "/sharingClass"),
    ("policyDigest", "/policyDigest"),
    ("sourceManifestDigest", "/sourceManifestDigest"),
];
const OF_IMPORT: &Members = &[
    ("runId", "/runId"),
    ("attemptId", "/attemptId"),
    ("taskId", "/taskId"),
    ("modelId", "/modelId"),
    ("harnessId", "/harness/id"),
    ("harnessVersion", "/harness/version"),
];

/// An entry that may yet be marked as superseded.
pub(super) struct Described {
    pub members: Map<String, Value>,
    pub import: Option<ImportManifest>,
}

/// Describes the manifest at `path` below the root of the corpus.
pub(super) fn describe(corpus: &Confined, path: &str) -> Result<Described> {
    let file = corpus.path().join(path);
    let bytes =
        corpus.read(path, MAX_FILE_BYTES).map_err(|why| Error::refused(format_args!("{} {why}", shown(&file))))?;
    let digest = Digest::of_bytes(&bytes);
    let manifest = Inspected::new(bytes, &Reading::default());
    let root = manifest.root();
    let (kind, stated, files) = match text(root, "/schemaVersion") {
        Some(RunManifest::CONTRACT) => (ManifestKind::Run, OF_RUN, root.get("evidence")),
        Some(ExportManifest::CONTRACT) => (ManifestKind::Export, OF_EXPORT, root.get("artifacts")),
        Some(ImportManifest::CONTRACT) => (ManifestKind::Import, OF_IMPORT, None),
        _ => (ManifestKind::Unknown, &[][..], None),
    };
    let folder = Confined::new(file.parent().unwrap_or(corpus.path()))?;
    let files = Files { folder, listed: files.into_iter().flat_map(Node::items).collect() };

    let mut members = Map::new();
    let mut set = |name: &str, value: Value| _ = (!value.is_null()).then(|| members.insert(name.to_owned(), value));
    set("schemaVersion", json!(ebo_contracts::records::ebo::CorpusIndexEntry::CONTRACT));
    set("manifestPath", json!(path));
    set("manifestDigest", json!(digest.to_string()));
    set("manifestKind", json!(kind));
    set("assessmentMode", json!(matches!(kind, ManifestKind::Run | ManifestKind::Export).then_some("verified")));
    for (name, pointer) in stated.iter().chain(&[("bundleId", "/bundleId")]) {
        set(name, json!(text(root, pointer).filter(|text| !name.ends_with("Digest") || Digest::parse(text).is_some())));
    }
    let count = |pointer| root.at(pointer).and_then(Node::as_u64).filter(|_| kind == ManifestKind::Run);
    set("trialId", json!(count("/run/trial/index").map(|index| index.to_string())));
    set("attemptNumber", json!(count("/attempt/number").filter(|number| *number >= 1)));
    set("verifierArtifactIds", sorted(files.ids_of("verifier")));
    set("captureArtifactIds", sorted(files.ids_of("capture-report")));
    let exported = files.listed.iter().filter(|_| kind == ManifestKind::Export).filter_map(|file| text(*file, "/id"));
    set("exportArtifactIds", sorted(files.ids_of("export-manifest").chain(exported)));
    let workspace = text(root, "/terminal/workspaceArtifactId").filter(|_| kind == ManifestKind::Run);
    set("verifierStatuses", sorted(files.verdicts_on(workspace).iter().map(String::as_str)));
    set("captureQualification", json!(files.capture_qualification()));
    if let Some(labelled) = (kind == ManifestKind::Import).then(|| Manifest::read(files.folder.path()).ok()).flatten() {
        set("taskId", json!(labelled.task_id()));
        set("modelId", json!(labelled.model_id()));
    }
    set("issues", issues(&manifest, &files));

    let import = manifest.get::<ImportManifest>().filter(|_| manifest.is_valid()).map(|import| import.record().clone());
    Ok(Described { members, import })
}

fn text<'a>(node: Node<'a>, pointer: &str) -> Option<&'a str> {
    node.at(pointer)?.as_str()
}

fn sorted<'a>(items: impl Iterator<Item = &'a str>) -> Value {
    let mut items: Vec<_> = items.collect();
    items.sort_by(|left, right| by_utf16(left, right));
    json!(items)
}

/// The files that a manifest lists.
struct Files<'a> {
    folder: Confined,
    listed: Vec<Node<'a>>,
}

impl<'a> Files<'a> {
    fn of_kind(&self, kind: &'static str) -> impl Iterator<Item = Node<'a>> {
        self.listed.iter().copied().filter(move |file| text(*file, "/kind") == Some(kind))
    }

    fn ids_of(&self, kind: &'static str) -> impl Iterator<Item = &'a str> {
        self.of_kind(kind).filter_map(|file| text(file, "/id"))
    }

    /// A file's content, if it has the digest that is listed.
    fn read(&self, file: Node) -> Option<Document> {
        let bytes = self.folder.read(text(file, "/relativePath")?, MAX_FILE_BYTES).ok()?;
        (Digest::of_bytes(&bytes) == text(file, "/digest")?).then(|| Document::parse(&bytes).ok())?
    }

    fn verdicts_on(&self, workspace: Option<&str>) -> Vec<String> {
        let captured =
            self.of_kind("verifier").filter(|file| workspace.is_some() && file.get("sanitizedFrom").is_none());
        let results = captured.filter_map(|file| self.read(file));
        let results = results.filter(|result| text(result.root(), "/workspace/artifactId") == workspace);
        results.filter_map(|result| text(result.root(), "/status").map(String::from)).collect()
    }

    fn capture_qualification(&self) -> Option<String> {
        let reports = self.of_kind("capture-report").filter_map(|file| self.read(file));
        reports.filter_map(|report| text(report.root(), "/qualification").map(String::from)).last()
    }

    /// The field under which upstream reports a fault of a file: by its id, where findings have its position.
    fn field(&self, pointer: &str) -> String {
        let mut steps = pointer.splitn(4, '/').skip(1);
        let by_id = match (steps.next(), steps.next()) {
            (Some("artifacts"), _) => Some("/artifacts".to_owned()),
            (Some("evidence"), Some(index)) => {
                index.parse().ok().and_then(|index: usize| self.listed.get(index)).and_then(field_of)
            }
            _ => None,
        };
        by_id.unwrap_or_else(|| if pointer.is_empty() { "/" } else { pointer }.to_owned())
    }

    fn field_of_path(&self, path: &Path) -> Option<String> {
        let is_it =
            |file: &&Node| text(**file, "/relativePath").is_some_and(|listed| self.folder.path().join(listed) == path);
        self.listed.iter().find(is_it).and_then(field_of)
    }
}

fn field_of(file: &Node) -> Option<String> {
    Some(format!("/evidence/{}", escape(text(*file, "/id")?)))
}

/// The errors that `ebo validate` finds in a manifest and its files.
fn issues(manifest: &Inspected, files: &Files) -> Value {
    let mut issues = Vec::new();
    let mut add = |findings: &[Finding], field: Option<String>| {
        for finding in findings.iter().filter(|finding| finding.is_error()) {
            let field = field.clone().unwrap_or_else(|| files.field(finding.pointer()));
            issues.push((field, finding.message().to_owned()));
        }
    };
    add(manifest.report().findings(), None);
    for file in check_files(files.folder.path(), manifest) {
        add(&file.findings, files.field_of_path(&file.path));
    }
    issues.sort_by_cached_key(|(field, message)| (collation_key(field), collation_key(message)));
    issues.dedup();
    issues.into_iter().map(|(field, message)| json!({"field": field, "message": message})).collect()
}
