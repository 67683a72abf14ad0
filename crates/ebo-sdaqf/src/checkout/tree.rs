//! A working tree by itself, for records that name their specification in another way.

use std::collections::BTreeSet;
use std::path::Path;

use ebo_host::Result;
use ebo_host::store::Confined;

use super::git::Repository;
use super::{digests, require_recordable_branch};

pub(crate) struct Tree {
    root: Confined,
    head: String,
    digest: String,
    published: BTreeSet<String>,
}

impl Tree {
    /// Observes the repository that `folder` is in.
    pub fn observe(folder: &Path, left_out: &BTreeSet<String>) -> Result<Self> {
        let repository = Repository::around(folder, left_out)?;
        require_recordable_branch(&repository.branch()?)?;
        let published: BTreeSet<_> = repository.tracked()?.into_iter().chain(repository.untracked()?).collect();
        let root = Confined::new(repository.root())?;
        let (_, digest) = digests(&root, &published, "")?;
        Ok(Self { root, head: repository.head()?, digest, published })
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn head(&self) -> &str {
        &self.head
    }

    pub fn digest(&self) -> &str {
        &self.digest
    }

    pub fn published_paths(&self) -> impl Iterator<Item = &str> {
        self.published.iter().map(String::as_str)
    }
}
