//! Repository-relative paths, and when two of them overlap.

use super::codes::OVERLAPPING_PATHS;
use super::text::fold;
use crate::compute::devices::is_device_name;
use crate::compute::sdaqf::paths::names;
use crate::rules::{Findings, quoted};

const MAX_CHARS: usize = 240;

/// Whether the path has the portable form that evidence, reviews and the scheduler demand.
pub fn is_strict_path(path: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._/-".contains(&byte);
    let is_portable = |name: &str| !name.is_empty() && !name.ends_with('.') && !is_device_name(name);
    path.len() <= MAX_CHARS && path.bytes().all(is_allowed) && path.split('/').all(is_portable)
}

/// Why a path of a registry, an agent result or a worktree plan is refused. Those may have any letters, and spaces.
pub(super) fn loose_path_fault(path: &str) -> Option<&'static str> {
    if path.starts_with(['/', '~']) {
        Some("is not relative")
    } else if path.contains(['\\', ':']) {
        Some("holds a backslash or a colon")
    } else if names(path).next().is_none() {
        Some("names nothing below the root")
    } else if names(path).any(|name| name == "..") {
        Some("goes through `..`")
    } else if names(path).any(|name| name.ends_with(['.', ' '])) {
        Some("has a name that ends in a dot or a space")
    } else if names(path).any(is_device_name) {
        Some("has the name of a Windows device")
    } else {
        None
    }
}

/// A path's names, each with a `/` after it. So a path holds another exactly when it is a prefix of it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NormalPath(String);

impl NormalPath {
    pub fn exact(path: &str) -> Self {
        Self(names(path).flat_map(|name| [name, "/"]).collect())
    }

    pub fn folded(path: &str) -> Self {
        Self::exact(&fold(path))
    }

    /// Whether `other` is this path or lies below it.
    pub fn holds(&self, other: &Self) -> bool {
        other.0.starts_with(&self.0)
    }
}

/// Reports each path that another holds. `owners` has the `owned_paths` of each item of the list at `list`.
pub(super) fn check_disjoint<'a>(
    owners: impl Iterator<Item = &'a Vec<String>>,
    normal: fn(&str) -> NormalPath,
    list: &str,
    findings: &mut Findings,
) {
    let mut paths = Vec::new();
    for (owner, owned) in owners.enumerate() {
        paths.extend(owned.iter().enumerate().map(|(index, path)| (normal(path), owner, index, path)));
    }
    // Once sorted, all that a path holds comes right after it.
    paths.sort_unstable();
    paths.dedup_by(|(inner, owner, index, path), (outer, outer_owner, _, outer_path)| {
        let overlaps = outer.holds(inner);
        if overlaps {
            let message = format!("{} overlaps {}, which {list}/{outer_owner} owns", quoted(path), quoted(outer_path));
            findings.error(OVERLAPPING_PATHS, format_args!("{list}/{owner}/owned_paths/{index}"), message);
        }
        overlaps
    });
}
