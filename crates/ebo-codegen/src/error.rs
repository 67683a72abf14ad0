//! What is wrong with a set of schemas, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// A schema that cannot be used, or a file that cannot be read or written.
///
/// It prints one line for each fault: the file, the JSON pointer if there is one, and the cause.
#[derive(Debug)]
pub struct Error {
    lines: Vec<String>,
}

impl Error {
    pub(crate) fn at(place: &Place, cause: impl fmt::Display) -> Self {
        Self { lines: vec![format!("{place}: {cause}")] }
    }

    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::at(&Place::root(path), cause)
    }

    /// Fails with all of `errors`, if there are any.
    pub(crate) fn all(errors: Vec<Self>) -> Result<(), Self> {
        let lines: Vec<_> = errors.into_iter().flat_map(|error| error.lines).collect();
        if lines.is_empty() { Ok(()) } else { Err(Self { lines }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// A value in a schema file. It prints as `order.json#/properties/id`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Place {
    /// The file, starting with the path that was given to [`Schemas::read`](crate::Schemas::read).
    pub file: PathBuf,
    /// The JSON pointer within the file.
    pub pointer: String,
}

impl Place {
    pub(crate) fn root(file: &Path) -> Self {
        Self { file: file.to_owned(), pointer: String::new() }
    }

    /// The place of a member or an item of this value.
    pub fn join(&self, key: &str) -> Self {
        let key = key.replace('~', "~0").replace('/', "~1");
        Self { file: self.file.clone(), pointer: format!("{}/{key}", self.pointer) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if !self.pointer.is_empty() {
            f.write_str("#")?;
        }
        self.pointer.chars().try_for_each(|c| match c.is_control() {
            true => write!(f, "{}", c.escape_default()),
            false => write!(f, "{c}"),
        })
    }
}
