//! Strings of a log that keep their escapes until they are read. Most are tools' output, which few commands look at.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::strings::unescape;

/// A long string of a salvaged document that has escapes.
#[derive(Clone, Debug)]
pub(super) struct Deferred {
    /// The bytes of the source between its quotation marks.
    inside: Range<usize>,
    text: OnceLock<String>,
}

impl Deferred {
    pub fn new(inside: Range<usize>) -> Self {
        Self { inside, text: OnceLock::new() }
    }

    pub fn text(&self, source: &str) -> &str {
        self.text.get_or_init(|| without_escapes(source.get(self.inside.clone()).unwrap_or_default()))
    }

    /// None once the text has been read.
    pub fn still_escaped(&self, source: &str) -> Option<Escaped> {
        source.get(self.inside.clone()).filter(|_| self.text.get().is_none()).map(|inside| Escaped(inside.into()))
    }
}

/// A copy of a string as it was written. It is never empty.
#[derive(Clone)]
pub struct Escaped(Arc<str>);

impl Escaped {
    /// How much memory it takes.
    pub fn written_bytes(&self) -> usize {
        self.0.len()
    }

    /// The text.
    pub fn text(&self) -> String {
        without_escapes(&self.0)
    }
}

fn without_escapes(inside: &str) -> String {
    let mut text = String::with_capacity(inside.len());
    unescape(inside, 0, &mut text, |_| {});
    text
}
