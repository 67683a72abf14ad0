//! Imported agent logs.

use std::path::Path;

use ebo_contracts::records::ebo::{CapabilityProfile, ImportManifest};
use ebo_contracts::{Code, Finding};

use super::{Adapter, Capture, Manifest, Projection};
use crate::Error;

pub(super) const CODES: &[Code] = &[];

pub(super) struct Importer;

impl Adapter for Importer {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.imported().is_some()
    }

    fn version(&self, _: &Manifest) -> Result<String, Error> {
        Ok("1.0.0".to_owned())
    }

    fn normalize(&self, capture: &Capture, _: &mut Projection) -> Result<CapabilityProfile, Error> {
        Err(capture.refuse("imported logs cannot be read yet"))
    }
}

pub(super) fn check_files(_root: &Path, _manifest: &ImportManifest) -> Vec<Finding> {
    Vec::new()
}

pub(super) fn superseded(manifests: &[&ImportManifest]) -> Vec<bool> {
    vec![false; manifests.len()]
}
