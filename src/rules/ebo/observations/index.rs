//! An index entry names a manifest inside its corpus.

use crate::compute::devices::is_device_name;
use crate::records::ebo::CorpusIndexEntry;
use crate::rules::{Findings, Rules, Subject, codes};

codes! {
    /// The path of an indexed manifest could leave its corpus, or mean another file on another system. A folder's name
    /// has only ASCII letters, digits and `._-`, starts with a letter or digit, does not end in a dot, and is not a
    /// Windows device name. Rename the folder, and build the index again.
    UNSAFE_INDEX_PATH = "unsafe-index-path";
}

/// Whether a `/`-separated path is relative, stays below its root, and means the same on every system.
pub fn is_safe_path(path: &str) -> bool {
    let is_safe = |segment: &str| {
        segment.len() <= 255
            && segment.starts_with(|first: char| first.is_ascii_alphanumeric())
            && segment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
            && !segment.ends_with('.')
            && !is_device_name(segment)
    };
    path.len() <= 1024 && path.split('/').count() <= 64 && path.split('/').all(is_safe)
}

impl Rules for CorpusIndexEntry {
    fn alone(entry: Subject<Self>, findings: &mut Findings) {
        if !is_safe_path(&entry.manifest_path) {
            findings.error(UNSAFE_INDEX_PATH, "/manifestPath", "this is not a portable path below the corpus");
        }
    }
}
