//! Verifier results: by themselves, bound to their bundle, and as the ground of the run's outcome.

use std::collections::HashSet;

use super::Contents;
use super::manifest::BUNDLE_PATH_COLLISION;
use super::paths::Claimed;
use crate::records::ebo::{
    AssessmentMode, DiagnosticOrigin, DiagnosticSourceBinding, EvidenceDescriptor, EvidenceKind, FailureClass,
    RunManifest, TerminalState, VerifiedWorkspace, VerifierDiagnostic, VerifierFormat, VerifierProgram, VerifierResult,
    VerifierStatus,
};
use crate::rules::{Chain, Findings, Rules, Subject, codes, quoted};

codes! {
    /// A verifier result has two assertions with one id, or two diagnostics of one stream.
    REPEATED_VERIFIER_ENTRY = "repeated-verifier-entry";
    /// A verifier result or export manifest names another bundle than the manifest does.
    FOREIGN_BUNDLE = "foreign-bundle";
    /// A result does not come from the verifier that the run declares. It must state the same locator, digest and
    /// format.
    FOREIGN_VERIFIER = "foreign-verifier";
    /// A result is about a workspace that the bundle does not hold with that digest and fingerprint, so its verdict
    /// says nothing about this attempt.
    FOREIGN_WORKSPACE = "foreign-workspace";
    /// A diagnostic is tied to the bundle in the wrong way. That of a captured result has no `source` and is not
    /// listed as evidence. That of a sanitized result names a stream of the original, differs from it, and is listed
    /// as a shared diagnostic that says the same.
    UNBOUND_DIAGNOSTIC = "unbound-diagnostic";
    /// A sanitized verifier result tells another story than its original. Only the error text may be redacted.
    ALTERED_VERDICT = "altered-verdict";
    /// A verified run is recorded as completed, or as having failed its task, but no captured verifier result says so
    /// of its final workspace.
    UNVERIFIED_OUTCOME = "unverified-outcome";
}

impl Rules for VerifierResult {
    fn alone(result: Subject<Self>, findings: &mut Findings) {
        let mut ids = HashSet::new();
        for (i, assertion) in result.assertions.iter().enumerate().filter(|(_, one)| !ids.insert(&one.id)) {
            let message = format!("the assertion id {} is already in use", quoted(&assertion.id));
            findings.error(REPEATED_VERIFIER_ENTRY, format_args!("/assertions/{i}/id"), message);
        }
        let (mut streams, mut paths) = (HashSet::new(), Claimed::default());
        for (i, diagnostic) in result.diagnostics.iter().flatten().enumerate() {
            if !streams.insert(diagnostic.stream) {
                let message = format!("{} already has a diagnostic", diagnostic.stream);
                findings.error(REPEATED_VERIFIER_ENTRY, format_args!("/diagnostics/{i}/stream"), message);
            }
            if !paths.claim(&diagnostic.locator) {
                let message = format!("{} collides with the other diagnostic", quoted(&diagnostic.locator));
                findings.error(BUNDLE_PATH_COLLISION, format_args!("/diagnostics/{i}/locator"), message);
            }
        }
    }

    fn linked(result: Subject<Self>, chain: &mut Chain) {
        if let Some(manifest) = chain.companion::<RunManifest>("manifest") {
            check_binding(&result, &Contents::new(&manifest, &[]), chain.findings());
        }
    }
}

/// Checks the result that `file` lists against the rest of its bundle. Pointers are into the result.
pub fn check_result(file: &EvidenceDescriptor, result: &VerifierResult, bundle: &Contents, findings: &mut Findings) {
    check_binding(result, bundle, findings);
    let original_id = file.sanitized_from.as_ref().map(|link| link.artifact_id.as_str());
    let original = original_id.and_then(|id| Some((id, *bundle.results.get(id)?)));
    for (i, diagnostic) in result.diagnostics.iter().flatten().enumerate() {
        let listed = file.is_source() && bundle.evidence_paths.collides(&diagnostic.locator);
        if listed || bundle.colliding_diagnostics.contains(&(file.id.as_str(), i)) {
            let message = format!("{} collides with another file of the bundle", quoted(&diagnostic.locator));
            findings.error(BUNDLE_PATH_COLLISION, format_args!("/diagnostics/{i}/locator"), message);
        }
        let fault = match original {
            Some((id, original)) => sanitized_diagnostic_fault(diagnostic, id, original, bundle),
            None if file.is_source() && diagnostic.source.is_some() => Some("a captured diagnostic has no source"),
            None => None,
        };
        if let Some(fault) = fault {
            findings.error(UNBOUND_DIAGNOSTIC, format_args!("/diagnostics/{i}"), fault);
        }
    }
    if let Some((id, original)) = original {
        for member in altered_members(original, result) {
            findings.error(ALTERED_VERDICT, "", format!("`{member}` is not that of the original, {}", quoted(id)));
        }
    }
}

/// Checks that the verifier results bear out the terminal. Pointers are into the manifest.
pub fn check_outcome(bundle: &Contents, findings: &mut Findings) {
    let (manifest, terminal) = (bundle.manifest, &bundle.manifest.terminal);
    let needed = match (manifest.mode(), terminal.state, terminal.failure_class) {
        (AssessmentMode::Verified, TerminalState::Completed, _) => VerifierStatus::Passed,
        (AssessmentMode::Verified, _, FailureClass::Task) => VerifierStatus::Failed,
        _ => return,
    };
    let is_final = |seen: &VerifiedWorkspace| {
        terminal.workspace_artifact_id.as_ref() == Some(&seen.artifact_id) && holds_workspace(bundle, seen)
    };
    let mut results = manifest.sources(EvidenceKind::Verifier).filter_map(|file| bundle.results.get(file.id.as_str()));
    if !results.any(|result| result.status == needed && result.workspace.as_ref().is_some_and(is_final)) {
        let message = format!("no captured verifier result says `{needed}` of the final workspace");
        findings.error(UNVERIFIED_OUTCOME, "/terminal/state", message);
    }
}

pub(super) fn check_bundle_id(id: &str, manifest: &RunManifest, findings: &mut Findings) {
    if id != manifest.bundle_id {
        let message = format!("the manifest's bundle is {}, not {}", quoted(&manifest.bundle_id), quoted(id));
        findings.error(FOREIGN_BUNDLE, "/bundleId", message);
    }
}

fn check_binding(result: &VerifierResult, bundle: &Contents, findings: &mut Findings) {
    check_bundle_id(&result.bundle_id, bundle.manifest, findings);
    if let Some(declared) = &bundle.manifest.run.verifier
        && !result.verifier.as_ref().is_some_and(|ran| is_same_program(declared, ran))
    {
        let message = format!("the result does not state the run's verifier, {}, in full", quoted(&declared.locator));
        findings.error(FOREIGN_VERIFIER, if result.verifier.is_some() { "/verifier" } else { "" }, message);
    }
    if let Some(seen) = result.workspace.as_ref().filter(|seen| !holds_workspace(bundle, seen)) {
        let message =
            format!("the bundle has no workspace {} with this digest and fingerprint", quoted(&seen.artifact_id));
        findings.error(FOREIGN_WORKSPACE, "/workspace", message);
    }
}

fn is_same_program(declared: &VerifierProgram, ran: &VerifierProgram) -> bool {
    let is_module = declared.locator.to_ascii_lowercase().ends_with(".mjs");
    let format = declared.format.unwrap_or(if is_module { VerifierFormat::Module } else { VerifierFormat::Commonjs });
    (&declared.locator, &declared.digest, Some(format)) == (&ran.locator, &ran.digest, ran.format)
}

fn holds_workspace(bundle: &Contents, seen: &VerifiedWorkspace) -> bool {
    bundle.by_id.get(seen.artifact_id.as_str()).is_some_and(|file| {
        file.kind == EvidenceKind::Workspace && file.digest == seen.digest && file.fingerprint == seen.fingerprint
    })
}

fn sanitized_diagnostic_fault(
    diagnostic: &VerifierDiagnostic,
    original_id: &str,
    original: &VerifierResult,
    bundle: &Contents,
) -> Option<&'static str> {
    let origin = |of: &VerifierDiagnostic| {
        DiagnosticOrigin::new(of.stream, &of.locator, &of.digest, of.size_bytes, of.truncated)
    };
    let mut candidates = original.diagnostics.iter().flatten().filter(|one| one.stream == diagnostic.stream);
    let Some(source) = candidates.find(|one| diagnostic.source == Some(origin(one))) else {
        return Some("the source is not the original result's diagnostic of this stream");
    };
    if source.digest == diagnostic.digest {
        return Some("the diagnostic has the bytes of its source");
    }
    let binding = DiagnosticSourceBinding::new(
        original_id,
        source.stream,
        &source.locator,
        &source.digest,
        source.size_bytes,
        source.truncated,
    );
    let listed = bundle.by_path.get(diagnostic.locator.as_str()).is_some_and(|file| {
        file.kind == EvidenceKind::Diagnostic
            && matches!(file.media_type.as_str(), "text/plain" | "application/octet-stream")
            && file.sharing_class.is_shared()
            && (&file.digest, file.size_bytes) == (&diagnostic.digest, diagnostic.size_bytes)
            && file.sanitized_from.as_ref().is_some_and(|link| link.artifact_id == original_id)
            && file.diagnostic_source.as_ref() == Some(&binding)
    });
    (!listed).then_some("the manifest does not list this file as a shared diagnostic with the same bytes and source")
}

fn altered_members(original: &VerifierResult, copy: &VerifierResult) -> impl Iterator<Item = &'static str> {
    fn outcomes(result: &VerifierResult) -> HashSet<(&str, &str)> {
        result.assertions.iter().map(|one| (one.id.as_str(), one.status.as_str())).collect()
    }
    let kept = [
        ("status", original.status == copy.status),
        ("assertions", outcomes(original) == outcomes(copy)),
        ("exitCode", original.exit_code == copy.exit_code),
        ("durationMs", original.duration_ms == copy.duration_ms),
        ("verifier", original.verifier == copy.verifier),
        ("workspace", original.workspace == copy.workspace),
        ("error", original.error == copy.error || copy.error_redacted == Some(true)),
    ];
    kept.into_iter().filter(|(_, same)| !same).map(|(member, _)| member)
}
