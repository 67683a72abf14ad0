//! What every search of a folder passes over. They must agree, or a run could be counted and yet not be sealed.

use walkdir::DirEntry;

use super::STAGING_PREFIX;

/// macOS keeps the attributes of `a.json` in `._a.json`, in archives and on foreign disks.
const ATTRIBUTES_PREFIX: &str = "._";

/// Git's own folder, unfinished outputs, macOS's attributes, and the file of `ebo verify . > report.json`.
pub(crate) fn is_passed_over(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_debris = [STAGING_PREFIX, ATTRIBUTES_PREFIX].iter().any(|prefix| name.starts_with(prefix.as_bytes()));
    entry.depth() > 0 && (name == b".git" || is_debris || is_standard_output(entry))
}

#[cfg(unix)]
fn is_standard_output(entry: &DirEntry) -> bool {
    use std::sync::LazyLock;

    use rustix::fs::{Stat, fstat, lstat};
    use walkdir::DirEntryExt;

    static OUTPUT: LazyLock<Option<Stat>> = LazyLock::new(|| fstat(std::io::stdout()).ok());
    OUTPUT.as_ref().is_some_and(|output| {
        output.st_ino == entry.ino() && lstat(entry.path()).is_ok_and(|file| file.st_dev == output.st_dev)
    })
}

#[cfg(not(unix))]
fn is_standard_output(_: &DirEntry) -> bool {
    false
}
