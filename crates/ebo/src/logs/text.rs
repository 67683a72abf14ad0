//! Text of a log, which a large log leaves in its file until it is asked for.

use std::borrow::Cow;
use std::fs::File;
use std::hash::{BuildHasher, Hash};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use ebo_contracts::__private::json::Escaped;
use ebo_contracts::json::{Document, Keep};
use ebo_host::Result;

use super::source::{failure, unfit, without_mark};

/// A prompt, a message, an output or another text of a log. Nothing in it is masked or escaped.
#[derive(Clone, Default)]
pub struct Text {
    body: Body,
    /// Where it lies in its record, if events are to be made.
    pub(crate) pointer: Option<Arc<str>>,
}

#[derive(Clone)]
enum Body {
    Held(Arc<str>),
    Escaped(Escaped),
    Stored(Box<Stored>),
    Joined(Vec<Body>),
}

impl Default for Body {
    fn default() -> Self {
        Body::Held(Arc::default())
    }
}

/// A log that can be read again at any place.
pub(super) struct SeekableLog {
    pub path: PathBuf,
    pub keep: Keep,
}

#[derive(Clone)]
pub(super) struct Stored {
    pub log: Arc<SeekableLog>,
    /// The bytes of its record.
    pub record: Range<u64>,
    pub pointer: Arc<str>,
    /// Its part of the string at the pointer, or of the canonical form of another value.
    pub part: Range<usize>,
    pub hash: u64,
}

/// A quick hash that is the same on every thread. It is never stored.
pub(crate) fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

impl Text {
    /// The text.
    ///
    /// # Errors
    ///
    /// Only if it was left in a large log, and that has been changed or removed since. Lines added to it do no harm.
    pub fn read(&self) -> Result<Cow<'_, str>> {
        self.body.read()
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.body.is_empty()
    }

    /// Its length in bytes, without reading its file.
    pub fn size(&self) -> usize {
        self.body.size()
    }

    /// Text that is not in the log in this form.
    pub(crate) fn new(text: &str) -> Self {
        Text { body: Body::Held(text.into()), pointer: None }
    }

    pub(super) fn escaped(escaped: Escaped) -> Self {
        Text { body: Body::Escaped(escaped), pointer: None }
    }

    pub(super) fn stored(stored: Stored) -> Self {
        Text { body: Body::Stored(Box::new(stored)), pointer: None }
    }

    /// The parts, each from the start of a line.
    pub(crate) fn lines(parts: impl IntoIterator<Item = Text>) -> Self {
        let joined = parts.into_iter().filter(|part| !part.is_empty()).reduce(|mut all, part| {
            all.append(Text::new("\n"));
            all.append(part);
            all
        });
        joined.unwrap_or_default()
    }

    pub(crate) fn append(&mut self, more: Text) {
        self.body = match std::mem::take(&mut self.body) {
            Body::Joined(mut parts) => {
                parts.push(more.body);
                Body::Joined(parts)
            }
            empty if empty.is_empty() => more.body,
            first => Body::Joined(vec![first, more.body]),
        };
    }

    /// Tells texts apart without reading them.
    pub(crate) fn hash(&self) -> u64 {
        self.body.hash()
    }
}

impl Body {
    fn read(&self) -> Result<Cow<'_, str>> {
        match self {
            Body::Held(text) => Ok(Cow::Borrowed(text)),
            Body::Escaped(escaped) => Ok(Cow::Owned(escaped.text())),
            Body::Stored(stored) => stored.read().map(Cow::Owned).map_err(|cause| failure(&stored.log.path, cause)),
            Body::Joined(parts) => parts.iter().map(Body::read).collect::<Result<String>>().map(Cow::Owned),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Body::Escaped(_) => false,
            Body::Joined(parts) => parts.iter().all(Body::is_empty),
            Body::Held(_) | Body::Stored(_) => self.size() == 0,
        }
    }

    fn size(&self) -> usize {
        match self {
            Body::Held(text) => text.len(),
            Body::Escaped(escaped) => escaped.text().len(),
            Body::Stored(stored) => stored.part.len(),
            Body::Joined(parts) => parts.iter().map(Body::size).sum(),
        }
    }

    fn hash(&self) -> u64 {
        match self {
            Body::Held(text) => hash(&**text),
            Body::Escaped(escaped) => hash(escaped.text().as_str()),
            Body::Stored(stored) => stored.hash,
            Body::Joined(parts) => parts.iter().fold(0, |all, part| hash((all, part.hash()))),
        }
    }
}

impl Stored {
    fn read(&self) -> io::Result<String> {
        let mut file = File::open(&self.log.path)?;
        file.seek(SeekFrom::Start(self.record.start))?;
        let length = self.record.end - self.record.start;
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(length).read_to_end(&mut bytes)?;
        let text = Document::salvage(without_mark(&bytes), self.log.keep).ok().and_then(|record| {
            let value = record.root().at(&self.pointer)?;
            let whole = value.as_str().map_or_else(|| Cow::Owned(value.canonical()), Cow::Borrowed);
            whole.get(self.part.clone()).map(String::from)
        });
        text.filter(|text| hash(text.as_str()) == self.hash).ok_or_else(|| unfit("it has changed since it was read"))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.body {
            Body::Held(text) => fmt::Debug::fmt(text, f),
            Body::Escaped(escaped) => fmt::Debug::fmt(&escaped.text(), f),
            _ => write!(f, "Text({} bytes)", self.size()),
        }
    }
}
