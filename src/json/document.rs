//! A parsed document: its text, and a flat table of the values in it.

use std::borrow::Cow;

use serde::Serialize;

use super::codes::{INVALID_ENCODING, INVALID_JSON, LIMIT_EXCEEDED};
use super::reader::{self, Keep};
use super::tree::{Kind, Slot, Tree};
use super::{Digest, Node};
use crate::finding::{Code, ExcerptPolicy, Finding, Severity, place};

/// The largest document that is read.
pub const MAX_DOCUMENT_BYTES: usize = 512 << 20;

/// One JSON value, read strictly, that remembers where each of its parts was written. The default is `null`.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(super) source: String,
    pub(super) tree: Tree,
    size: usize,
    has_mark: bool,
    pub(crate) original: Option<Box<Original>>,
}

/// The text in another notation, such as YAML, that a document was made from. Findings are placed in it.
#[derive(Clone, Debug)]
pub struct Original {
    /// What the user wrote.
    pub text: String,
    /// In order, the byte at which each value and name begins in the JSON, and the byte for it in `text`.
    pub places: Vec<(usize, usize)>,
}

impl Original {
    pub(crate) fn place(&self, findings: &mut [Finding], excerpt_policy: ExcerptPolicy) {
        for finding in findings.iter_mut() {
            let begun = self.places.partition_point(|(in_json, _)| Some(*in_json) <= finding.offset());
            *finding = finding.clone().at_offset(self.places[..begun].last().map_or(0, |(_, in_text)| *in_text));
        }
        place(findings, &self.text, excerpt_policy);
    }
}

/// An error at a byte of a text that could not be read.
pub fn error_in_text(code: Code, message: impl Into<String>, text: &str, offset: usize) -> Finding {
    placed(Finding::new(code, Severity::Error, "", message).at_offset(offset), text)
}

impl Document {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. A repeated member name or half a surrogate pair is an error.
    pub fn parse(bytes: &[u8]) -> Result<Self, Finding> {
        Self::parse_owned(Cow::Borrowed(bytes))
    }

    /// The document that a value serializes to.
    pub fn of(value: &impl Serialize) -> Result<Self, Finding> {
        let bytes = serde_json::to_vec(value);
        Self::parse_owned(
            bytes.map_err(|error| Finding::new(INVALID_JSON, Severity::Error, "", error.to_string()))?.into(),
        )
    }

    /// Reads a line of a log: a repeated name keeps one of its values, and half a surrogate pair becomes U+FFFD.
    pub fn salvage(bytes: &[u8], keep: Keep) -> Result<Self, Finding> {
        let mut document = Self::default();
        salvage_into(&mut document, bytes, keep).map(|()| document)
    }

    pub(crate) fn parse_owned(bytes: Cow<'_, [u8]>) -> Result<Self, Finding> {
        Self::with_warnings(bytes).map(|(document, _)| document)
    }

    /// As `parse`, with the warnings that it leaves out.
    pub fn with_warnings(bytes: Cow<'_, [u8]>) -> Result<(Self, Vec<Finding>), Finding> {
        let (document, flaws) = Self::read(bytes)?;
        let flaws = document.place(flaws, ExcerptPolicy::Outline);
        flaws.iter().find(|flaw| flaw.is_error()).cloned().map_or(Ok((document, flaws)), Err)
    }

    /// The document, with the flaws that did not stop the reading.
    pub(crate) fn read(bytes: Cow<'_, [u8]>) -> Result<(Self, Vec<Finding>), Finding> {
        let mut document = Self::default();
        document.note_size_and_mark(&bytes)?;
        document.source = decode(bytes)?;
        let mut flaws = document.read_source(None)?;
        for flaw in &mut flaws {
            flaw.set_pointer(document.root().pointer_to(flaw.offset().unwrap_or(0)));
        }
        Ok((document, flaws))
    }

    fn note_size_and_mark(&mut self, bytes: &[u8]) -> Result<(), Finding> {
        (self.size, self.has_mark) = (bytes.len(), encoding_rs::Encoding::for_bom(bytes).is_some());
        if self.size > MAX_DOCUMENT_BYTES { Err(Self::too_large()) } else { Ok(()) }
    }

    fn read_source(&mut self, salvage: Option<Keep>) -> Result<Vec<Finding>, Finding> {
        reader::read(&self.source, salvage, &mut self.tree).map_err(|finding| placed(finding, &self.source))
    }

    /// The finding for input past `MAX_DOCUMENT_BYTES`, for callers that refuse it unread.
    pub fn too_large() -> Finding {
        let message = format!("the document is larger than the limit of {} MiB", MAX_DOCUMENT_BYTES >> 20);
        Finding::new(LIMIT_EXCEEDED, Severity::Error, "", message)
    }

    /// Makes this the document of one string, keeping its buffer.
    pub(crate) fn set_string(&mut self, text: &str) {
        text.clone_into(&mut self.source);
        self.tree.root = Slot::new(Kind::Text, 0, text.len());
    }

    /// The top-level value.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        Node::new(self, &self.tree.root)
    }

    /// SHA-256 of the canonical form.
    pub fn digest(&self) -> Digest {
        self.root().digest()
    }

    /// Whether it has a number of 2^53 or more, which a generated type may not hold.
    pub(crate) fn has_huge_number(&self) -> bool {
        self.tree.has_huge_number
    }

    /// The form to store where the canonical one would round an integer, which then keeps its digits.
    pub(crate) fn with_exact_integers(&self) -> Option<String> {
        self.tree.has_huge_number.then(|| super::canonical::with_exact_integers(self.root()))
    }

    /// The number of bytes that were read.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The greatest number of containers inside each other; the root counts.
    #[cfg_attr(not(any(feature = "kdna", feature = "sdaqf")), allow(dead_code))]
    pub(crate) fn depth(&self) -> usize {
        self.tree.depth
    }

    /// The number of containers and scalars; member names do not count.
    #[cfg_attr(not(feature = "sdaqf"), allow(dead_code))]
    pub(crate) fn values(&self) -> usize {
        self.tree.values
    }

    /// Whether the bytes began with a byte-order mark.
    #[cfg_attr(not(any(feature = "kdna", feature = "sdaqf")), allow(dead_code))]
    pub(crate) fn has_mark(&self) -> bool {
        self.has_mark
    }

    /// Gives findings the line and column of their pointers, or of the nearest value above that exists.
    pub(crate) fn place(&self, findings: Vec<Finding>, excerpt_policy: ExcerptPolicy) -> Vec<Finding> {
        let with_offset = |finding: Finding| {
            let offset = finding.offset().unwrap_or_else(|| self.root().nearest(finding.pointer()).offset());
            finding.at_offset(offset)
        };
        let mut findings: Vec<_> = findings.into_iter().map(with_offset).collect();
        match &self.original {
            Some(original) => original.place(&mut findings, excerpt_policy),
            None => place(&mut findings, &self.source, excerpt_policy),
        }
        findings
    }
}

impl std::str::FromStr for Document {
    type Err = Finding;

    fn from_str(text: &str) -> Result<Self, Finding> {
        Self::parse(text.as_bytes())
    }
}

/// As [`Document::salvage`], in the memory of the line before. After an error, `document` means nothing.
pub fn salvage_into(document: &mut Document, bytes: &[u8], keep: Keep) -> Result<(), Finding> {
    document.note_size_and_mark(bytes)?;
    text_of(bytes)?.as_ref().clone_into(&mut document.source);
    document.read_source(Some(keep)).map(drop)
}

/// Bytes as text: UTF-8 with or without a mark, or UTF-16 with one.
pub fn decode(bytes: Cow<'_, [u8]>) -> Result<String, Finding> {
    let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
    let bytes = match bytes {
        // The text is the buffer itself, and a copy would double the memory of a large dataset.
        Cow::Owned(bytes) if !has_mark => match String::from_utf8(bytes) {
            Ok(text) => return Ok(text),
            Err(error) => error.into_bytes().into(),
        },
        other => other,
    };
    text_of(&bytes).map(Cow::into_owned)
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, Finding> {
    let (text, encoding, damaged) = encoding_rs::UTF_8.decode(bytes);
    if damaged {
        let message =
            format!("these bytes are not {} text: the file is binary, or in another encoding", encoding.name());
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(error_in_text(INVALID_ENCODING, message, &text, offset));
    }
    Ok(text)
}

/// What cannot be read cannot be told from an agent's log, so only its outline is shown.
fn placed(mut finding: Finding, source: &str) -> Finding {
    place(std::slice::from_mut(&mut finding), source, ExcerptPolicy::Outline);
    finding
}
