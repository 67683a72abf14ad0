//! Paths that cannot both exist on a file system that ignores case.

use std::collections::HashSet;

/// The files claimed so far, and the folders that they need.
#[derive(Default)]
pub(super) struct Claimed {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl Claimed {
    /// A bundle that holds nothing but its manifest.
    pub(super) fn by_manifest() -> Self {
        let mut claimed = Self::default();
        claimed.claim(super::MANIFEST_FILE);
        claimed
    }

    /// Whether `path` is a claimed file, lies under one, or is the folder of one.
    pub(super) fn collides(&self, path: &str) -> bool {
        let path = path.to_ascii_lowercase();
        self.files.contains(&path) || self.folders.contains(&path) || folders(&path).any(|up| self.files.contains(up))
    }

    /// Adds `path`. False if it collides with an earlier one.
    pub(super) fn claim(&mut self, path: &str) -> bool {
        let free = !self.collides(path);
        let path = path.to_ascii_lowercase();
        self.folders.extend(folders(&path).map(str::to_owned));
        self.files.insert(path);
        free
    }
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').filter_map(|(end, _)| path.get(..end))
}
