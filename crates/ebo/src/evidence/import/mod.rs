//! Bundles made from the logs that coding agents keep.
//!
//! A bundle holds the log's bytes unchanged, under a manifest that states only what is known. It opens as
//! [`Evidence`](super::Evidence) like any other.
//!
//! ```
//! use ebo::evidence::{Evidence, import};
//!
//! # let (scratch, log) = (tempfile::tempdir()?, concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/logs/claude-transcript.jsonl"));
//! # let bundle = scratch.path().join("login");
//! let mut options = import::Options::default();
//! options.task = Some("fix-login".into());
//! let imported = import::log(log, &bundle, &options)?;
//! println!("{} damaged lines", imported.tally.damaged);
//! let counts = ebo::observe::observe(&Evidence::open(&bundle)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coverage;
pub(super) mod derived;
mod drafts;
mod events;
mod folder;
mod held;
mod integrity;
mod label_map;
mod options;
mod patterns;
mod placement;
pub(crate) mod released;
mod report;
pub(super) mod reread;
mod run;
mod stage;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ebo_contracts::records::ebo::ImportManifest;
use ebo_host::shown;
use ebo_host::store::refuse_existing;

pub(crate) use self::coverage::Coverage;
pub use self::folder::folder;
pub(super) use self::integrity::{CODES, check_files};
pub use self::label_map::LabelMap;
pub use self::options::Options;
pub use self::patterns::DEFAULT_PATTERNS;
pub(crate) use self::patterns::DEFAULTS;
pub use self::report::{FolderReport, Skipped};
pub(crate) use self::run::{ImportedRun, read_run};
use self::stage::StagedBundle;
pub use self::stage::{Imported, Tally};
use super::{is_outside_bundles, refuse_inside_bundle};
use crate::logs::survey::survey_named;
use crate::logs::tree::{Tree, from_root};
use crate::{Error, Result};

/// Imports one log, with the subagent and continuation files near it, as the new folder `bundle`.
///
/// # Errors
///
/// If the log cannot be read, is in no known format or is past a limit, or if `bundle` exists or lies in a bundle.
pub fn log(log: impl AsRef<Path>, bundle: impl AsRef<Path>, options: &Options) -> Result<Imported> {
    let (path, bundle) = (log.as_ref(), bundle.as_ref());
    let mut log = survey_named(path)?;
    log.path = path.canonicalize().map_err(|cause| Error::io("read", path, cause))?;
    refuse_existing(bundle)?;
    refuse_inside_bundle(bundle)?;
    let staged = StagedBundle::new(&Tree::around(log, is_outside_bundles), 0, bundle)?;
    let (labels, _) = options.labels(&from_root(path), &staged.manifest);
    let imported = staged.publish(labels, path.to_owned(), bundle.to_owned())?;
    imported.ok_or_else(|| Error::refused(format_args!("{} already exists", shown(bundle))))
}

/// For each manifest, the attempt among them that replaces it. Of identical imports, the first replaces the rest.
pub(crate) fn superseded_by<'m>(manifests: &[&'m ImportManifest]) -> Vec<Option<&'m str>> {
    let mut successors = HashMap::new();
    for manifest in manifests {
        for earlier in &manifest.supersedes {
            successors.insert((&manifest.run_id, earlier), manifest.attempt_id.as_str());
        }
    }
    let mut seen = HashSet::new();
    let successor = |manifest: &&'m ImportManifest| {
        let twin = (!seen.insert(&manifest.attempt_id)).then_some(manifest.attempt_id.as_str());
        successors.get(&(&manifest.run_id, &manifest.attempt_id)).copied().or(twin)
    };
    manifests.iter().map(successor).collect()
}
