//! A record as rules see it: the generated type beside the document that it was read from.

use std::any::Any;
use std::ops::Deref;
use std::sync::OnceLock;

use super::Entry;
use crate::json::{Digest, Document, Node};
use crate::schema::{AnyRecord, Record};

/// A record of any contract, with what is computed from it only once.
pub(crate) struct Member {
    pub document: Document,
    /// Absent when the document broke its schema, or only the schema was asked for.
    pub record: Option<AnyRecord>,
    pub rules: Option<&'static Entry>,
    digest: OnceLock<Digest>,
    cache: Cache,
}

impl Member {
    pub fn new(document: Document) -> Self {
        Self { document, record: None, rules: None, digest: OnceLock::new(), cache: Cache::default() }
    }

    pub fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| self.document.digest())
    }

    pub fn subject<T: Record>(&self) -> Option<Subject<'_, T>> {
        Some(Subject { record: self.record.as_ref()?.downcast_ref()?, member: self })
    }
}

/// A list that only grows, with one value for each type.
#[derive(Default)]
struct Cache(OnceLock<Box<(Box<dyn Any + Send + Sync>, Cache)>>);

/// A record that passed its schema. It derefs to the generated type.
pub struct Subject<'a, T> {
    record: &'a T,
    member: &'a Member,
}

impl<'a, T> Subject<'a, T> {
    /// The typed record, for as long as the document lives.
    pub fn record(self) -> &'a T {
        self.record
    }

    /// The document that it was read from.
    pub fn document(self) -> &'a Document {
        &self.member.document
    }

    /// The document's top-level value, from which digests of its parts are taken.
    pub fn node(self) -> Node<'a> {
        self.member.document.root()
    }

    /// The digest of the whole document.
    pub fn digest(self) -> Digest {
        self.member.digest()
    }

    /// A value derived from the record, such as an index, built once however many chains the record is in.
    /// `build` must not itself call `cached` on the same record.
    pub fn cached<I: Any + Send + Sync>(self, build: impl Fn() -> I) -> &'a I {
        let mut cache = &self.member.cache;
        loop {
            let (value, rest) = &**cache.0.get_or_init(|| Box::new((Box::new(build()), Cache::default())));
            match value.downcast_ref() {
                Some(value) => return value,
                None => cache = rest,
            }
        }
    }

    /// Whether both are the same file, not merely equal.
    pub fn is<U>(self, other: Subject<'_, U>) -> bool {
        self.address() == other.address()
    }

    pub(super) fn address(self) -> *const Member {
        self.member
    }
}

impl<T> Clone for Subject<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Subject<'_, T> {}

impl<T> Deref for Subject<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.record
    }
}
