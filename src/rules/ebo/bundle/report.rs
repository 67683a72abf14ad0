//! A capture report against the manifest that lists it.

use crate::records::ebo::{CaptureReport, RunManifest};
use crate::rules::{Chain, Findings, Rules, Subject, codes, quoted};

codes! {
    /// The capture report names another bundle or assessment mode than the manifest, so it may describe another
    /// capture. A bundle whose modes differ is not admitted as evidence.
    FOREIGN_CAPTURE_REPORT = "foreign-capture-report";
}

impl Rules for CaptureReport {
    fn linked(report: Subject<Self>, chain: &mut Chain) {
        if let Some(manifest) = chain.companion::<RunManifest>("manifest") {
            check_report(&report, &manifest, chain.findings());
        }
    }
}

/// Warns of a report that may belong elsewhere. Pointers are into the report.
pub fn check_report(report: &CaptureReport, manifest: &RunManifest, findings: &mut Findings) {
    if report.bundle_id != manifest.bundle_id {
        let message = format!("the manifest's bundle is {}", quoted(&manifest.bundle_id));
        findings.warning(FOREIGN_CAPTURE_REPORT, "/bundleId", message);
    }
    if super::mode(report.assessment_mode) != manifest.mode() {
        findings.warning(
            FOREIGN_CAPTURE_REPORT,
            "",
            format!("the manifest's assessment mode is `{}`", manifest.mode()),
        );
    }
}
