//! A specification file, and what a baseline records about it.

use std::path::{Component, Path, PathBuf};

use ebo_contracts::__private::json::decode;
use ebo_contracts::__private::json::sdaqf::sha256;
use ebo_contracts::records::sdaqf::BaselineSource;
use ebo_host::walk::has_extension;
use ebo_host::{Error, Result, shown};
use jiff::Timestamp;

use crate::files::read_bytes;
use crate::time::utc;

const MAX_BYTES: u64 = 2 * 1024 * 1024;

/// A Markdown specification that can be ingested.
#[derive(Clone, Debug)]
pub struct Specification {
    path: PathBuf,
    text: String,
    sha256: String,
    size: u64,
    modified_at: Timestamp,
}

impl Specification {
    /// Reads a regular file; a link is refused.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_bytes(path, MAX_BYTES)?;
        let modified = path.metadata().and_then(|file| file.modified()?.try_into().map_err(std::io::Error::other));
        Self::new(path, bytes, modified.map_err(|cause| Error::io("read", path, cause))?)
    }

    /// A specification from the bytes of its file. It must be named `*.md` or `*.markdown`, and be at most 2 MiB of
    /// text. A byte-order mark is part of its digest, and not of its text.
    pub fn new(path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>, modified_at: Timestamp) -> Result<Self> {
        let (path, bytes) = (path.into(), bytes.as_ref());
        let refuse = |why: &str| Error::refused(format!("{} {why}", shown(&path)));
        let size = bytes.len() as u64;
        if !has_extension(&path, &["md", "markdown"]) {
            return Err(refuse("is not a specification: its name must end in .md or .markdown"));
        }
        if size > MAX_BYTES {
            return Err(refuse(&format!("has {size} bytes, over the limit of {MAX_BYTES}")));
        }
        let text = decode(bytes.into()).map_err(|finding| {
            refuse(&format!("is not UTF-8 text, from line {}; save it as UTF-8", finding.line().unwrap_or(1)))
        })?;
        if text.contains('\0') {
            return Err(refuse("holds a NUL character, so it is binary or in another encoding; save it as UTF-8"));
        }
        Ok(Self { sha256: sha256(bytes), path, text, size, modified_at })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        error.context(format_args!("cannot ingest {}", shown(&self.path)))
    }

    pub(super) fn source(&self, imported_at: Timestamp) -> BaselineSource {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let path = portable(&self.path).unwrap_or_else(|| name.to_string());
        BaselineSource::new(name, path, &self.sha256, self.size, utc(self.modified_at), utc(imported_at))
    }
}

/// The path with `/` between its segments, unless it would tell where the user keeps their files.
fn portable(path: &Path) -> Option<String> {
    let segments = path.components().filter(|segment| *segment != Component::CurDir).map(|segment| match segment {
        Component::Normal(name) => Some(name.to_string_lossy()),
        _ => None,
    });
    Some(segments.collect::<Option<Vec<_>>>()?.join("/"))
}
