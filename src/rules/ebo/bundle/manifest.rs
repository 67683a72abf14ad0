//! What a run manifest must satisfy by itself.

use std::collections::{HashMap, HashSet};

use super::paths::Claimed;
use super::sanitized;
use crate::records::ebo::{AssessmentMode, EvidenceKind, FailureClass, RunManifest};
use crate::rules::{Findings, Rules, Subject, codes, quoted};

codes! {
    /// An evidence id is blank or used twice, so a reference to it is ambiguous. Give each file an id of its own.
    AMBIGUOUS_EVIDENCE_ID = "ambiguous-evidence-id";
    /// Two files of a bundle, or a file and `manifest.json`, have the same path but for case, or one lies under the
    /// other. They cannot both exist on every system. Rename one.
    BUNDLE_PATH_COLLISION = "bundle-path-collision";
    /// The same bytes are listed as two kinds of evidence. One file cannot be, say, both a session and a verdict.
    EVIDENCE_KIND_CONFLICT = "evidence-kind-conflict";
    /// An attempt names itself as the one that it repeats. Name the earlier attempt.
    RETRY_OF_ITSELF = "retry-of-itself";
    /// The run declares a session or trace id that no captured session or telemetry file has as its
    /// `nativeReference`.
    UNBACKED_NATIVE_ID = "unbacked-native-id";
    /// No entry of `run.runtime` has the harness's id, as its name or source, together with the harness's version.
    HARNESS_NOT_IN_RUNTIME = "harness-not-in-runtime";
    /// The terminal names a final workspace that is not listed as captured workspace evidence.
    UNKNOWN_FINAL_WORKSPACE = "unknown-final-workspace";
    /// An observational run has no verifier, so it can hold no verifier result and cannot fail its task.
    VERDICT_IN_OBSERVATIONAL_RUN = "verdict-in-observational-run";
}

impl Rules for RunManifest {
    fn alone(manifest: Subject<Self>, findings: &mut Findings) {
        check_listing(&manifest, findings);
        check_identities(&manifest, findings);
        check_terminal(&manifest, findings);
        sanitized::check_copies(&manifest.evidence, findings);
    }
}

fn check_listing(manifest: &RunManifest, findings: &mut Findings) {
    let mut ids = HashSet::new();
    let mut paths = Claimed::by_manifest();
    let mut kinds = HashMap::new();
    for (i, file) in manifest.evidence.iter().enumerate() {
        if file.id.trim().is_empty() || !ids.insert(&file.id) {
            let message = format!("the evidence id {} is blank or already in use", quoted(&file.id));
            findings.error(AMBIGUOUS_EVIDENCE_ID, format_args!("/evidence/{i}/id"), message);
        }
        if !paths.claim(&file.relative_path) {
            let message = format!("{} collides with the manifest or an earlier file", quoted(&file.relative_path));
            findings.error(BUNDLE_PATH_COLLISION, format_args!("/evidence/{i}/relativePath"), message);
        }
        // The schema ties the authority to the kind, so equal kinds have equal authorities.
        let first = *kinds.entry(&file.digest).or_insert(file.kind);
        if first != file.kind {
            let message = format!("the same bytes are listed as {first} and as {} evidence", file.kind);
            findings.error(EVIDENCE_KIND_CONFLICT, format_args!("/evidence/{i}/digest"), message);
        }
    }
}

fn check_identities(manifest: &RunManifest, findings: &mut Findings) {
    let run = &manifest.run;
    if manifest.attempt.retry_of.as_ref() == Some(&manifest.attempt.id) {
        findings.error(RETRY_OF_ITSELF, "/attempt/retryOf", "the attempt is a retry of itself");
    }
    let declared = run.native.iter().flat_map(|ids| {
        [
            ("sessionId", &ids.session_id, "session", EvidenceKind::Session),
            ("traceId", &ids.trace_id, "trace", EvidenceKind::Telemetry),
        ]
    });
    for (member, id, sort, kind) in declared {
        let Some(id) = id else { continue };
        let mut recorded = manifest.sources(kind).filter_map(|file| file.native_reference.as_ref());
        if !recorded.any(|native| native.type_ == sort && native.id == *id) {
            let message = format!("no captured {kind} file records the {sort} {}", quoted(id));
            findings.error(UNBACKED_NATIVE_ID, format_args!("/run/native/{member}"), message);
        }
    }
    let harness = &run.harness;
    let mut at_version = run.runtime.iter().filter(|part| part.version == harness.version);
    if !at_version.any(|part| part.name == harness.id || part.source == harness.id) {
        let message = format!("no entry is the harness {} at {}", quoted(&harness.id), quoted(&harness.version));
        findings.error(HARNESS_NOT_IN_RUNTIME, "/run/runtime", message);
    }
}

fn check_terminal(manifest: &RunManifest, findings: &mut Findings) {
    if let Some(id) = &manifest.terminal.workspace_artifact_id
        && !manifest.sources(EvidenceKind::Workspace).any(|file| file.id == *id)
    {
        let message = format!("{} is not the id of a captured workspace", quoted(id));
        findings.error(UNKNOWN_FINAL_WORKSPACE, "/terminal/workspaceArtifactId", message);
    }
    if manifest.mode() != AssessmentMode::Observational {
        return;
    }
    if manifest.terminal.failure_class == FailureClass::Task {
        let message = "an observational run cannot fail its task";
        findings.error(VERDICT_IN_OBSERVATIONAL_RUN, "/terminal/failureClass", message);
    }
    for (i, file) in manifest.evidence.iter().enumerate() {
        if file.kind == EvidenceKind::Verifier && file.is_source() {
            let message = "an observational run has no verifier result";
            findings.error(VERDICT_IN_OBSERVATIONAL_RUN, format_args!("/evidence/{i}/kind"), message);
        }
    }
}
