//! Looking into a document.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::escaped::Escaped;
use super::strings::same;
use super::tree::{Kind, Slot};
use super::{Digest, Document, Items, Members, TypeError, canonical};

/// One value of a [`Document`]. Two nodes are equal when their canonical forms are.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    slot: &'a Slot,
}

/// A node taken apart, for code that treats every kind of value.
pub(crate) enum View<'a> {
    Null,
    Boolean(bool),
    Unsigned(u64),
    Negative(i64),
    Float(f64),
    String(&'a str),
    Array(Items<'a>),
    Object(Members<'a>),
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(document: &'a Document, slot: &'a Slot) -> Self {
        Self { document, slot }
    }

    #[inline(always)]
    pub(crate) fn view(self) -> View<'a> {
        match self.slot.kind() {
            Kind::Null => View::Null,
            Kind::False => View::Boolean(false),
            Kind::True => View::Boolean(true),
            Kind::Unsigned => View::Unsigned(self.bits()),
            Kind::Negative => View::Negative(self.bits() as i64),
            Kind::Float => View::Float(f64::from_bits(self.bits())),
            Kind::Text | Kind::EscapedText | Kind::DeferredText => View::String(self.text()),
            Kind::Array => View::Array(self.items()),
            Kind::Object => View::Object(self.members()),
        }
    }

    #[inline]
    fn bits(self) -> u64 {
        self.document.tree.wide(*self.slot)
    }

    /// The string of a node that is one.
    #[inline(always)]
    pub(super) fn text(self) -> &'a str {
        self.document.tree.text(*self.slot, &self.document.source)
    }

    /// A string as it was written, with its quotation marks, if it has no escapes.
    #[inline]
    pub(super) fn plain_literal(self) -> Option<&'a str> {
        let inside = self.slot.is(Kind::Text).then(|| self.slot.range())?;
        self.document.source.get(inside.start.checked_sub(1)?..inside.end + 1)
    }

    #[inline]
    pub(super) fn children(self, kind: Kind) -> &'a [Slot] {
        self.document.tree.children(*self.slot, kind)
    }

    /// As `members`, with each name as a node too.
    #[inline]
    pub(crate) fn pairs(self) -> impl Iterator<Item = [Self; 2]> {
        let pairs = self.document.tree.members(*self.slot);
        pairs.map(move |(name, value)| [Self::new(self.document, name), Self::new(self.document, value)])
    }

    /// The items of an array; none for any other value.
    #[inline]
    pub fn items(self) -> Items<'a> {
        Items { document: self.document, slots: self.children(Kind::Array).iter() }
    }

    /// The members of an object, as they were written; none for any other value.
    #[inline]
    pub fn members(self) -> Members<'a> {
        Members { document: self.document, slots: self.document.tree.members(*self.slot) }
    }

    /// The number of items or members.
    #[inline]
    pub fn len(self) -> usize {
        if self.is_array() || self.is_object() { self.slot.extent() } else { 0 }
    }

    /// Whether there are no items or members.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub(super) fn member(self, name: &[u8]) -> Option<[Self; 2]> {
        let (key, value) = self.document.tree.member(*self.slot, name, &self.document.source)?;
        Some([Self::new(self.document, key), Self::new(self.document, value)])
    }

    /// The member of that name.
    #[inline]
    pub fn get(self, name: &str) -> Option<Self> {
        self.member(name.as_bytes()).map(|[_, value]| value)
    }

    pub(crate) fn document_has_huge_number(self) -> bool {
        self.document.has_huge_number()
    }

    /// The text of the whole document.
    pub(crate) fn source(self) -> &'a str {
        &self.document.source
    }

    /// The byte of the source at which the value begins.
    #[inline]
    pub(crate) fn offset(self) -> usize {
        self.document.tree.offset(*self.slot)
    }

    pub(crate) fn offset_of_name(self, name: &str) -> Option<usize> {
        self.member(name.as_bytes()).map(Self::name_offset)
    }

    pub(super) fn name_offset([name, value]: [Self; 2]) -> usize {
        name.document.tree.name_offset(*name.slot, *value.slot, name.source())
    }

    /// Tells this node from every other that is alive.
    #[inline]
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.slot).addr()
    }

    /// Whether this is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.slot.is(Kind::Null)
    }

    /// Whether this is an array.
    #[inline]
    pub fn is_array(self) -> bool {
        self.slot.is(Kind::Array)
    }

    /// Whether this is an object.
    #[inline]
    pub fn is_object(self) -> bool {
        self.slot.is(Kind::Object)
    }

    #[inline]
    pub(crate) fn is_string(self) -> bool {
        self.slot.is_string()
    }

    /// The bytes of a node that is a string, at less cost than its text.
    #[inline(always)]
    pub(crate) fn string_bytes(self) -> &'a [u8] {
        self.document.tree.bytes(*self.slot, &self.document.source)
    }

    /// Whether this is that string.
    #[inline]
    pub(crate) fn is_text(self, text: &str) -> bool {
        self.is_string() && same(self.string_bytes(), text.as_bytes())
    }

    /// The string, if this is one.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        self.is_string().then(|| self.text())
    }

    /// The boolean, if this is one.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.slot.is(Kind::True) || self.slot.is(Kind::False)).then_some(self.slot.is(Kind::True))
    }

    /// The number, if it is a whole one that fits; `1.0` is.
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        self.slot.is(Kind::Unsigned).then(|| self.bits())
    }

    /// The number, if it is a whole one that fits; `1.0` is.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        if self.slot.is(Kind::Negative) { Some(self.bits() as i64) } else { self.as_u64()?.try_into().ok() }
    }

    /// The number, if this is one.
    #[inline]
    pub fn as_f64(self) -> Option<f64> {
        match self.slot.kind() {
            Kind::Unsigned => Some(self.bits() as f64),
            Kind::Negative => Some(self.bits() as i64 as f64),
            Kind::Float => Some(f64::from_bits(self.bits())),
            _ => None,
        }
    }

    /// The number as it was written, if this is one.
    pub(crate) fn number_text(self) -> Option<&'a str> {
        let rest = self.as_f64().and(self.document.source.get(self.offset()..))?;
        rest.split(|character| !matches!(character, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')).next()
    }

    /// The canonical form (RFC 8785).
    pub fn canonical(self) -> String {
        canonical::of_node(self, self.expected_length())
    }

    /// SHA-256 of the canonical form.
    pub fn digest(self) -> Digest {
        canonical::digest_of_node(self, self.expected_length())
    }

    fn expected_length(self) -> usize {
        if std::ptr::eq(self.slot, &self.document.tree.root) { self.document.source.len() } else { 1024 }
    }

    /// A copy that can be changed.
    pub fn to_value(self) -> Value {
        match self.view() {
            View::Null => Value::Null,
            View::Boolean(boolean) => boolean.into(),
            View::Unsigned(number) => number.into(),
            View::Negative(number) => number.into(),
            View::Float(number) => number.into(),
            View::String(text) => text.into(),
            View::Array(items) => items.map(Self::to_value).collect(),
            View::Object(members) => members.map(|(name, value)| (name, value.to_value())).collect(),
        }
    }

    /// The value as a Rust type. This checks shape only; `parse` is the checked way to a record.
    pub fn read<T: Deserialize<'a>>(self) -> Result<T, TypeError> {
        T::deserialize(super::typed::Typed(self))
    }
}

/// A copy of a string whose escapes have yet to be read, which costs less than its text.
pub fn still_escaped(string: Node<'_>) -> Option<Escaped> {
    string.document.tree.deferred(*string.slot)?.still_escaped(string.source())
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        if self.is_string() {
            return other.is_string() && same(self.string_bytes(), other.string_bytes());
        }
        match (self.view(), other.view()) {
            (View::Null, View::Null) => true,
            (View::Boolean(left), View::Boolean(right)) => left == right,
            (View::Array(left), View::Array(right)) => left.eq(right),
            // Searching for each name is quadratic, which only small objects can afford.
            (View::Object(left), View::Object(_)) if left.len() > 32 => self.canonical() == other.canonical(),
            (View::Object(mut left), View::Object(right)) => {
                left.len() == right.len() && left.all(|(name, value)| other.get(name) == Some(value))
            }
            _ => self.as_f64().is_some() && self.as_f64() == other.as_f64(),
        }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.canonical())
    }
}

/// The canonical form.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.view() {
            View::Array(items) => serializer.collect_seq(items),
            View::Object(members) => serializer.collect_map(members),
            _ => self.to_value().serialize(serializer),
        }
    }
}
