//! The form in which the paths of registries and worktree plans are compared and printed.

/// The segments of a path, but for those that are empty or `.`.
pub(crate) fn names(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|name| !matches!(*name, "" | "."))
}

/// The path without empty and `.` segments.
pub fn tidy(path: &str) -> String {
    names(path).collect::<Vec<_>>().join("/")
}
