//! The temporary folder of a backend's program.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::judge::failure::Failure;

/// A new folder that only the user can read, with an empty working folder in it. It is removed when dropped.
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub fn create() -> Result<Self, Failure> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let cannot = |cause| Failure::setup(format!("Cannot create a temporary folder: {cause}."));
        let scratch = Self(builder.prefix("ebo-judge-").tempdir().map_err(cannot)?);
        std::fs::create_dir(scratch.working_folder()).map_err(cannot)?;
        Ok(scratch)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn working_folder(&self) -> PathBuf {
        self.root().join("empty")
    }
}
