//! A manifest together with the verifier results that it lists, indexed for the rules.

use std::collections::{HashMap, HashSet};

use super::paths::Claimed;
use crate::records::ebo::{EvidenceDescriptor, RunManifest, VerifierResult};

/// What is known of a bundle: its manifest, and those of its verifier results that are valid by themselves.
pub struct Contents<'a> {
    pub(super) manifest: &'a RunManifest,
    pub(super) by_id: HashMap<&'a str, &'a EvidenceDescriptor>,
    pub(super) by_path: HashMap<&'a str, &'a EvidenceDescriptor>,
    /// By evidence id.
    pub(super) results: HashMap<&'a str, &'a VerifierResult>,
    pub(super) evidence_paths: Claimed,
    /// The diagnostics, as evidence id and position, that collide with the manifest or an earlier result's.
    pub(super) colliding_diagnostics: HashSet<(&'a str, usize)>,
}

impl<'a> Contents<'a> {
    /// Each result comes with its evidence id.
    pub fn new(manifest: &'a RunManifest, results: &[(&'a str, &'a VerifierResult)]) -> Self {
        let mut evidence_paths = Claimed::default();
        for file in &manifest.evidence {
            evidence_paths.claim(&file.relative_path);
        }
        let mut diagnostic_paths = Claimed::by_manifest();
        let mut colliding_diagnostics = HashSet::new();
        for (id, result) in results {
            for (i, diagnostic) in result.diagnostics.iter().flatten().enumerate() {
                if !diagnostic_paths.claim(&diagnostic.locator) {
                    colliding_diagnostics.insert((*id, i));
                }
            }
        }
        Self {
            manifest,
            by_id: manifest.evidence.iter().map(|file| (file.id.as_str(), file)).collect(),
            by_path: manifest.evidence.iter().map(|file| (file.relative_path.as_str(), file)).collect(),
            results: results.iter().copied().collect(),
            evidence_paths,
            colliding_diagnostics,
        }
    }
}
