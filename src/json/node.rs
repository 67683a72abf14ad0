//! Looking into a document.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, Kind, Slot};
use super::{Digest, TypeError, canonical, escape};

/// One value of a [`Document`]. Two nodes are equal when their canonical forms are.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document,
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
        let payload = self.slot.payload;
        match self.slot.kind {
            Kind::Null => View::Null,
            Kind::Boolean => View::Boolean(payload != 0),
            Kind::Unsigned => View::Unsigned(payload),
            Kind::Negative => View::Negative(payload as i64),
            Kind::Float => View::Float(f64::from_bits(payload)),
            Kind::Text | Kind::EscapedText => View::String(self.text()),
            Kind::Array => View::Array(self.items()),
            Kind::Object => View::Object(self.members()),
        }
    }

    #[inline]
    fn text(self) -> &'a str {
        self.slot.text(&self.document.source, &self.document.tree.unescaped)
    }

    #[inline]
    fn children(self, kind: Kind) -> &'a [Slot] {
        if self.slot.kind == kind { self.document.tree.slots.get(self.slot.range()).unwrap_or_default() } else { &[] }
    }

    /// The items of an array; none for any other value.
    #[inline]
    pub fn items(self) -> Items<'a> {
        Items { document: self.document, slots: self.children(Kind::Array).iter() }
    }

    /// The members of an object, as they were written; none for any other value.
    #[inline]
    pub fn members(self) -> Members<'a> {
        Members { document: self.document, slots: self.children(Kind::Object).as_chunks().0.iter() }
    }

    /// The number of items or members.
    #[inline]
    pub fn len(self) -> usize {
        match self.slot.kind {
            Kind::Array => self.slot.len(),
            Kind::Object => self.slot.len() / 2,
            _ => 0,
        }
    }

    /// Whether there are no items or members.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    fn member(self, name: &str) -> Option<&'a [Slot; 2]> {
        let is_named =
            |[key, _]: &&'a [Slot; 2]| key.len() == name.len() && Self::new(self.document, key).text() == name;
        self.children(Kind::Object).as_chunks().0.iter().find(is_named)
    }

    /// The member of that name.
    #[inline]
    pub fn get(self, name: &str) -> Option<Self> {
        self.member(name).map(|[_, value]| Self::new(self.document, value))
    }

    /// The value at a JSON Pointer (RFC 6901).
    pub fn at(self, pointer: &str) -> Option<Self> {
        let mut steps = pointer.split('/');
        steps.next().filter(|before_first_slash| before_first_slash.is_empty())?;
        steps.try_fold(self, Self::step)
    }

    fn step(self, step: &str) -> Option<Self> {
        if self.is_array() {
            let is_index = step == "0" || step.starts_with(|first| matches!(first, '1'..='9'));
            self.items().nth(step.parse().ok().filter(|_| is_index)?)
        } else if step.contains('~') {
            let name = step.replace("~1", "/").replace("~0", "~");
            self.get(&name).filter(|_| escape(&name) == step)
        } else {
            self.get(step)
        }
    }

    /// The value at a pointer, or the last one on the way that exists.
    pub(crate) fn nearest(self, pointer: &str) -> Self {
        let reached = pointer.split('/').skip(1).try_fold(self, |node, step| node.step(step).ok_or(node));
        reached.unwrap_or_else(|last| last)
    }

    /// The pointer of the innermost value or member that begins at or before a byte of the source.
    pub(super) fn pointer_to(self, offset: usize) -> String {
        let begun = |slot: &Slot| slot.offset as usize <= offset;
        if let Some(index) = self.children(Kind::Array).partition_point(begun).checked_sub(1) {
            return self
                .items()
                .nth(index)
                .map(|item| format!("/{index}{}", item.pointer_to(offset)))
                .unwrap_or_default();
        }
        let last = self.children(Kind::Object).partition_point(begun).checked_sub(1);
        let member = last.and_then(|index| self.members().nth(index / 2));
        // Each of a thousand flaws below a huge name would hold a copy of it.
        let member = member.filter(|(name, _)| name.len() <= 1024);
        member.map(|(name, value)| format!("/{}{}", escape(name), value.pointer_to(offset))).unwrap_or_default()
    }

    /// The text of the whole document.
    pub(crate) fn source(self) -> &'a str {
        &self.document.source
    }

    /// The byte of the source at which the value begins.
    #[inline]
    pub(crate) fn offset(self) -> usize {
        self.slot.offset as usize
    }

    pub(crate) fn offset_of_name(self, name: &str) -> Option<usize> {
        self.member(name).map(|[name, _]| name.offset as usize)
    }

    /// Tells this node from every other that is alive.
    #[inline]
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.slot).addr()
    }

    /// Whether this is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.slot.kind == Kind::Null
    }

    /// Whether this is an array.
    #[inline]
    pub fn is_array(self) -> bool {
        self.slot.kind == Kind::Array
    }

    /// Whether this is an object.
    #[inline]
    pub fn is_object(self) -> bool {
        self.slot.kind == Kind::Object
    }

    /// The string, if this is one.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        matches!(self.slot.kind, Kind::Text | Kind::EscapedText).then(|| self.text())
    }

    /// The boolean, if this is one.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.slot.kind == Kind::Boolean).then_some(self.slot.payload != 0)
    }

    /// The number, if it is a whole one that fits; `1.0` is.
    #[inline]
    pub fn as_u64(self) -> Option<u64> {
        (self.slot.kind == Kind::Unsigned).then_some(self.slot.payload)
    }

    /// The number, if it is a whole one that fits; `1.0` is.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        if self.slot.kind == Kind::Negative { Some(self.slot.payload as i64) } else { self.as_u64()?.try_into().ok() }
    }

    /// The number, if this is one.
    #[inline]
    pub fn as_f64(self) -> Option<f64> {
        match self.slot.kind {
            Kind::Unsigned => Some(self.slot.payload as f64),
            Kind::Negative => Some(self.slot.payload as i64 as f64),
            Kind::Float => Some(f64::from_bits(self.slot.payload)),
            _ => None,
        }
    }

    /// The number as it was written, if this is one.
    pub fn number_text(self) -> Option<&'a str> {
        let rest = self.as_f64().and(self.document.source.get(self.offset()..))?;
        rest.split(|character| !matches!(character, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')).next()
    }

    /// The canonical form (RFC 8785).
    pub fn canonical(self) -> String {
        let whole = std::ptr::eq(self.slot, &self.document.tree.root);
        let mut text = String::with_capacity(if whole { self.document.source.len() } else { 256 });
        canonical::write_node(self, &mut text, &mut Vec::with_capacity(64));
        text
    }

    /// SHA-256 of the canonical form.
    pub fn digest(self) -> Digest {
        Digest::of_bytes(self.canonical().as_bytes())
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
    #[doc(hidden)]
    pub fn read<T: Deserialize<'a>>(self) -> Result<T, TypeError> {
        T::deserialize(super::typed::Typed(self))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.view(), other.view()) {
            (View::Null, View::Null) => true,
            (View::Boolean(left), View::Boolean(right)) => left == right,
            (View::String(left), View::String(right)) => left == right,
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

/// The items of an array.
#[derive(Clone)]
pub struct Items<'a> {
    document: &'a Document,
    slots: std::slice::Iter<'a, Slot>,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<Node<'a>> {
        self.slots.nth(index).map(|slot| Node::new(self.document, slot))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl ExactSizeIterator for Items<'_> {}

/// The members of an object: each name with its value.
#[derive(Clone)]
pub struct Members<'a> {
    document: &'a Document,
    slots: std::slice::Iter<'a, [Slot; 2]>,
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, Node<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, index: usize) -> Option<Self::Item> {
        let [name, value] = self.slots.nth(index)?;
        Some((Node::new(self.document, name).text(), Node::new(self.document, value)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

impl ExactSizeIterator for Members<'_> {}
