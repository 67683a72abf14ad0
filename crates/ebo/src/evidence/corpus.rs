//! The bundles under some folders.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::folders::{FolderContents, LeftOut};
use super::recognition::{IMPORTED, contract_family};
use super::{Manifest, import};
use crate::Error;

/// The bundles under a folder, in the order of their paths.
#[derive(Clone, Debug)]
pub struct Corpus {
    current: Vec<PathBuf>,
    superseded: Vec<PathBuf>,
    successors: HashMap<PathBuf, PathBuf>,
    left_out: Vec<LeftOut>,
}

impl Corpus {
    /// Looks at any depth and through links, but not inside a bundle. `folder` may itself be a bundle.
    ///
    /// A damaged bundle is listed too, so that opening it fails and it is not quietly left out of a count.
    ///
    /// # Errors
    ///
    /// If `folder` itself cannot be read. What cannot be read inside it is [`left_out`](Self::left_out).
    pub fn find(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::find_all(&[folder])
    }

    /// As [`find`](Self::find), in several folders. A bundle that several paths lead to is listed once.
    ///
    /// # Errors
    ///
    /// If one of the folders cannot be read.
    pub fn find_all(folders: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let FolderContents { bundles, left_out, .. } = FolderContents::find(folders)?;
        Ok(Self::of(bundles, left_out))
    }

    pub(crate) fn of(bundles: Vec<PathBuf>, left_out: Vec<LeftOut>) -> Self {
        let imports = bundles.par_iter().filter(|root| contract_family(root) == Some(IMPORTED));
        let imports: Vec<_> = imports.filter_map(|root| Some((root, Manifest::read(root).ok()?))).collect();
        let (roots, manifests): (Vec<&PathBuf>, Vec<_>) =
            imports.iter().filter_map(|(root, it)| Some((*root, it.imported()?))).unzip();
        let by_attempt: HashMap<_, _> =
            manifests.iter().zip(&roots).rev().map(|(it, root)| (it.attempt_id.as_str(), *root)).collect();
        let successors = roots.iter().zip(import::superseded_by(&manifests));
        let successors: HashMap<PathBuf, PathBuf> =
            successors.filter_map(|(root, by)| Some(((*root).clone(), (*by_attempt.get(by?)?).clone()))).collect();
        let (superseded, current) = bundles.iter().cloned().partition(|root| successors.contains_key(root));
        Self { current, superseded, successors, left_out }
    }

    /// The bundles that count.
    pub fn current(&self) -> &[PathBuf] {
        &self.current
    }

    /// The imports whose log has grown since, and was imported again. They stay citable, but count no more.
    pub fn superseded(&self) -> &[PathBuf] {
        &self.superseded
    }

    /// The current bundle that replaces a superseded one.
    pub fn successor(&self, superseded: &Path) -> Option<&Path> {
        let later = std::iter::successors(self.successors.get(superseded), |path| self.successors.get(*path));
        later.take(self.successors.len()).last().map(PathBuf::as_path)
    }

    /// The folders and links that could not be looked into. Say so beside any figure: bundles may be in them.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }
}
