//! From a reviewed change to a release: the UI gate, G4, and local readiness for G5. They read the checkout's files,
//! and run nothing but Git.
//!
//! ```no_run
//! use ebo_sdaqf::{read_strictly, release};
//!
//! let checkout = release::observe(".", "spec.md")?;
//! let manifest = read_strictly(".sdaqf/manifest.json".as_ref())?;
//! assert!(release::ui(&manifest, &read_strictly(".sdaqf/ui.json".as_ref())?, &checkout)?.passed);
//! # Ok::<(), ebo_host::Error>(())
//! ```

mod audit;
pub(crate) mod browser_trace;
mod dependencies;
pub(crate) mod install_trace;
pub(crate) mod licence;
mod packages;
mod plan;
pub(crate) mod png;
pub(crate) mod publication;
mod published;
mod python_project;
mod tree_audit;
mod ui;

use std::path::Path;

pub use audit::audit;
use ebo_host::{Error, Result, shown};
pub(crate) use plan::rollback_guidance;
pub use plan::{ReleasePlan, ReleaseRecords};
pub use publication::{Declaration, Readiness, publication_readiness};
pub(crate) use published::Published;
pub use ui::ui;

use crate::checkout::{Checkout, require_recordable_branch};

/// Observes a whole repository, for a release or a handoff.
///
/// # Errors
///
/// As for [`Checkout::observe`]. Also refused unless `root` is the top folder, and the branch has a name that SDAQF's
/// records can hold.
pub fn observe(root: impl AsRef<Path>, specification: impl AsRef<Path>) -> Result<Checkout> {
    let checkout = Checkout::observe(&root, specification)?;
    if !root.as_ref().canonicalize().is_ok_and(|real| real == checkout.root()) {
        let (root, top) = (shown(root.as_ref()), shown(checkout.root()));
        return Err(Error::refused(format!("{root} is not the top of its repository; run this in {top}")));
    }
    require_recordable_branch(checkout.branch())?;
    Ok(checkout)
}
