//! Looks through folders for bundles and for the files outside them.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_host::shown;
use ebo_host::store::Confined;
use ebo_host::walk::Walk;

use super::recognition::is_bundle;
use crate::Error;

/// A folder or link that could not be looked into. Bundles may be in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// The folder or link.
    pub path: PathBuf,
    /// Why not, as a sentence that does not repeat the path.
    pub why: String,
}

/// What lies under some folders.
#[derive(Default)]
pub(crate) struct FolderContents {
    /// Damaged ones too, so that opening them fails.
    pub bundles: Vec<PathBuf>,
    /// Those outside the bundles.
    pub files: Vec<PathBuf>,
    pub left_out: Vec<LeftOut>,
}

impl FolderContents {
    /// Looks at any depth and through links, but not inside a bundle. What several paths lead to is found once.
    pub fn find(folders: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut waiting = VecDeque::new();
        for folder in folders {
            waiting.push_back((Confined::new(folder.as_ref())?.path().to_owned(), false));
        }
        let (mut contents, mut entered) = (FolderContents::default(), HashSet::new());
        let real_roots: Vec<_> = waiting.iter().filter_map(|(root, _)| root.canonicalize().ok()).collect();
        // Links wait, so that a bundle is known by its own path where it has one.
        while let Some((start, is_link)) = waiting.pop_front() {
            let real = start.canonicalize().unwrap_or_else(|_| start.clone());
            if is_link && !entered.contains(&real) && real_roots.iter().any(|root| root.starts_with(&real)) {
                contents.leave_out(start, "it is a link to a folder above, which is not followed");
                continue;
            }
            let mut walk = Walk::new(&start);
            while let Some(entry) = walk.next() {
                let entry = match entry {
                    Ok(entry) => entry,
                    Err(unlisted) if unlisted.path == start && !is_link => return Err(unlisted.into()),
                    Err(unlisted) => {
                        contents.leave_out(unlisted.path, format_args!("it cannot be read: {}", unlisted.cause));
                        continue;
                    }
                };
                if entry.depth() == 0 || entry.file_type().is_dir() {
                    let is_new = entered.insert(real.join(entry.path().strip_prefix(&start).unwrap_or(Path::new(""))));
                    if !(is_new && contents.folder(entry.path(), entry.depth() == 0 && !is_link)?) {
                        walk.skip_folder();
                    }
                } else if entry.file_type().is_file() {
                    contents.files.push(entry.into_path());
                } else if entry.file_type().is_symlink() {
                    match entry.path().metadata() {
                        Ok(target) if target.is_dir() => waiting.push_back((entry.into_path(), true)),
                        Ok(target) => contents.files.extend(target.is_file().then(|| entry.into_path())),
                        Err(cause) => contents.leave_out(
                            entry.into_path(),
                            format_args!("it is a link that cannot be followed: {cause}"),
                        ),
                    }
                }
            }
        }
        contents.bundles.sort();
        Ok(contents)
    }

    /// Whether to look into a folder.
    fn folder(&mut self, folder: &Path, is_given: bool) -> Result<bool, Error> {
        let manifest = folder.join(MANIFEST_FILE);
        match manifest.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(true),
            Err(cause) if is_given => return Err(Error::io("read", folder, cause)),
            Err(cause) => self.leave_out(folder.to_owned(), format_args!("it cannot be entered: {cause}")),
            // A pipe or a broken link in the place of a manifest cannot say what it was, and so is taken for a run's.
            Ok(_) if is_bundle(folder) || !manifest.is_file() && !manifest.is_dir() => {
                self.bundles.push(folder.to_owned())
            }
            Ok(_) => return Ok(true),
        }
        Ok(false)
    }

    fn leave_out(&mut self, path: PathBuf, why: impl ToString) {
        self.left_out.push(LeftOut { path, why: why.to_string() });
    }
}

/// An error's sentence for a list that names the path already.
pub(crate) fn reason_without_path(error: &Error, path: &Path) -> String {
    let sentence = error.to_string();
    sentence.strip_prefix(&format!("{}: ", shown(path))).unwrap_or(&sentence).to_owned()
}
