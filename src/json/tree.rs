//! The flat table of a document's values. A large dataset has millions, so each takes only eight bytes.

use std::iter::Zip;
use std::ops::Range;
use std::slice::Iter;

use super::escaped::Deferred;
use super::strings::same;

/// What a slot holds, which decides what its `start` and `extent` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A string with no escapes: a range of the source.
    Text,
    /// A range of slots. The slot before them starts at the place of the bracket.
    Array,
    /// As an array, of the values. The extent of the slot before them is the index of the first of their names,
    /// and the slot before that has the `name_bit` of each name.
    Object,
    // The rest start at their place in the source.
    Null,
    False,
    True,
    // The extent of these four is an index of `Tree::wide`.
    Unsigned,
    Negative,
    Float,
    EscapedText,
    /// Its extent is an index of `Tree::deferred`.
    DeferredText,
}

/// One value or member name: a kind and two numbers of 30 bits, which `MAX_DOCUMENT_BYTES` leaves room for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot(u64);

impl Default for Slot {
    fn default() -> Self {
        Self::new(Kind::Null, 0, 0)
    }
}

impl Slot {
    const KIND_BITS: u32 = 4;
    const NUMBER_BITS: u32 = 30;

    #[inline]
    pub fn new(kind: Kind, start: usize, extent: usize) -> Self {
        Self(((start as u64) << Self::NUMBER_BITS | extent as u64) << Self::KIND_BITS | kind as u64)
    }

    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        self.0 % (1 << Self::KIND_BITS) == kind as u64
    }

    #[inline]
    pub fn kind(self) -> Kind {
        use Kind::{Array, DeferredText, EscapedText, False, Float, Negative, Null, Object, Text, True, Unsigned};
        const KINDS: [Kind; 11] =
            [Text, Array, Object, Null, False, True, Unsigned, Negative, Float, EscapedText, DeferredText];
        KINDS.get(self.0 as usize % (1 << Self::KIND_BITS)).copied().unwrap_or(Null)
    }

    #[inline]
    pub fn is_string(self) -> bool {
        self.is(Kind::Text) || self.is(Kind::EscapedText) || self.is(Kind::DeferredText)
    }

    #[inline]
    fn start(self) -> usize {
        (self.0 >> (Self::KIND_BITS + Self::NUMBER_BITS)) as usize
    }

    #[inline]
    pub fn extent(self) -> usize {
        (self.0 >> Self::KIND_BITS) as usize % (1 << Self::NUMBER_BITS)
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start()..self.start() + self.extent()
    }
}

/// One of 64 bits. Names with different bits differ, which spares nearly all comparing.
#[inline(always)]
pub(super) fn name_bit(name: &[u8]) -> u64 {
    let (middle, last) = (name.get(name.len() / 2).copied().unwrap_or(0), name.last().copied().unwrap_or(0));
    1 << ((name.len() * 9 + usize::from(middle) * 5 + usize::from(last)) % 64)
}

pub(super) type Pairs<'a> = Zip<Iter<'a, Slot>, Iter<'a, Slot>>;

/// Everything that the reader makes of a text.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    pub root: Slot,
    /// The children of containers, each container's side by side. Objects with the same names can share them.
    slots: Vec<Slot>,
    /// What fits no slot: the bits of numbers, and ranges of `unescaped`.
    wide: Vec<u64>,
    pub unescaped: String,
    deferred: Vec<Deferred>,
    pub depth: usize,
    pub values: usize,
    /// Whether a number is 2^53 or more in size, so that a double, or an integer of 64 bits, may not hold it.
    pub has_huge_number: bool,
    pub has_escaped_name: bool,
}

impl Tree {
    /// Makes this the tree of `null`, with room for that of a typical text of `bytes` bytes. Growing would copy it.
    pub fn clear_for(&mut self, bytes: usize) {
        self.slots.clear();
        self.slots.reserve_exact(bytes / 10);
        self.wide.clear();
        self.wide.reserve_exact(bytes / 128);
        self.unescaped.clear();
        self.deferred.clear();
        (self.root, self.depth, self.values) = (Slot::default(), 0, 1);
        (self.has_huge_number, self.has_escaped_name) = (false, false);
    }

    #[inline]
    pub fn add_array(&mut self, offset: usize, items: &[Slot]) -> Slot {
        self.slots.push(Slot::new(Kind::Null, offset, 0));
        self.add_run(Kind::Array, items)
    }

    /// `names` is from `add_names`.
    #[inline]
    pub fn add_object(&mut self, offset: usize, names: Slot, values: &[Slot]) -> Slot {
        self.slots.push(Slot::new(Kind::Null, offset, names.start()));
        self.add_run(Kind::Object, values)
    }

    /// The result reads as an array of them.
    #[inline]
    pub fn add_names(&mut self, names: &[Slot], bits: u64) -> Slot {
        self.slots.push(Slot(bits));
        self.add_run(Kind::Array, names)
    }

    #[inline]
    fn add_run(&mut self, kind: Kind, run: &[Slot]) -> Slot {
        let slot = Slot::new(kind, self.slots.len(), run.len());
        self.slots.extend_from_slice(run);
        slot
    }

    #[inline]
    pub fn add_wide(&mut self, kind: Kind, offset: usize, bits: u64) -> Slot {
        self.wide.push(bits);
        Slot::new(kind, offset, self.wide.len() - 1)
    }

    /// The string that is all of `unescaped` from `start` on.
    pub fn add_escaped(&mut self, offset: usize, start: usize) -> Slot {
        self.add_wide(Kind::EscapedText, offset, Slot::new(Kind::Text, start, self.unescaped.len() - start).0)
    }

    /// The string between the quotation marks at `offset` and `end`.
    pub fn add_deferred(&mut self, offset: usize, end: usize) -> Slot {
        self.deferred.push(Deferred::new(offset + 1..end));
        Slot::new(Kind::DeferredText, offset, self.deferred.len() - 1)
    }

    /// The slots inside a container of that kind; none for any other value.
    #[inline]
    pub fn children(&self, slot: Slot, kind: Kind) -> &[Slot] {
        if slot.is(kind) { self.slots.get(slot.range()).unwrap_or_default() } else { &[] }
    }

    /// The names and the values of an object; none for any other value.
    #[inline]
    pub fn members(&self, slot: Slot) -> Pairs<'_> {
        self.slots.get(self.first_name(slot)..).unwrap_or_default().iter().zip(self.children(slot, Kind::Object))
    }

    #[inline(always)]
    fn first_name(&self, object: Slot) -> usize {
        self.slots.get(object.start().wrapping_sub(1)).map_or(0, |bracket| bracket.extent())
    }

    /// The name and the value of an object's member.
    #[inline(always)]
    pub fn member(&self, object: Slot, name: &[u8], source: &str) -> Option<(&Slot, &Slot)> {
        let first_name = object.is(Kind::Object).then(|| self.first_name(object))?;
        let may_have = self.slots.get(first_name.wrapping_sub(1))?.0 & name_bit(name) != 0;
        let index = may_have.then(|| self.position_of(name, first_name..first_name + object.extent(), source))??;
        Some((self.slots.get(first_name + index)?, self.slots.get(object.start() + index)?))
    }

    #[inline(never)]
    fn position_of(&self, name: &[u8], names: Range<usize>, source: &str) -> Option<usize> {
        let names = self.slots.get(names)?;
        if self.has_escaped_name {
            return self.position_among_escaped(name, names, source);
        }
        // The low half of a slot has its kind and its length, and tells most names apart in one step.
        let (like, bytes) = (Slot::new(Kind::Text, 0, name.len()).0 as u32, source.as_bytes());
        for (index, key) in names.iter().enumerate() {
            if key.0 as u32 == like && bytes.get(key.range()).is_some_and(|it| same(it, name)) {
                return Some(index);
            }
        }
        None
    }

    #[cold]
    fn position_among_escaped(&self, name: &[u8], names: &[Slot], source: &str) -> Option<usize> {
        names.iter().position(|key| self.is_name(*key, name, source))
    }

    #[inline]
    pub fn wide(&self, slot: Slot) -> u64 {
        self.wide.get(slot.extent()).copied().unwrap_or_default()
    }

    /// The string in a slot that holds one.
    #[inline(always)]
    pub fn text<'a>(&'a self, slot: Slot, source: &'a str) -> &'a str {
        if slot.is(Kind::Text) { source.get(slot.range()).unwrap_or_default() } else { self.escaped_text(slot, source) }
    }

    #[inline(always)]
    pub fn bytes<'a>(&'a self, slot: Slot, source: &'a str) -> &'a [u8] {
        match slot.is(Kind::Text) {
            true => source.as_bytes().get(slot.range()).unwrap_or_default(),
            false => self.escaped_text(slot, source).as_bytes(),
        }
    }

    /// Whether a member's name is that one.
    #[inline(always)]
    pub fn is_name(&self, slot: Slot, name: &[u8], source: &str) -> bool {
        (slot.extent() == name.len() || !slot.is(Kind::Text)) && same(self.bytes(slot, source), name)
    }

    #[inline(never)]
    fn escaped_text(&self, slot: Slot, source: &str) -> &str {
        match self.deferred(slot) {
            Some(deferred) => deferred.text(source),
            None => self.unescaped.get(Slot(self.wide(slot)).range()).unwrap_or_default(),
        }
    }

    pub fn deferred(&self, slot: Slot) -> Option<&Deferred> {
        self.deferred.get(slot.extent()).filter(|_| slot.is(Kind::DeferredText))
    }

    /// The byte of the source at which a member's name begins. A shared name's slot has the place of an earlier one.
    pub fn name_offset(&self, name: Slot, value: Slot, source: &str) -> usize {
        if !name.is(Kind::Text) {
            return self.offset(name);
        }
        let closing_quote = source.get(..self.offset(value)).and_then(|before| before.rfind('"'));
        closing_quote.unwrap_or(0).saturating_sub(name.extent() + 1)
    }

    /// The byte of the source at which a value begins.
    pub fn offset(&self, slot: Slot) -> usize {
        let before = slot.start().saturating_sub(1);
        match slot.kind() {
            Kind::Text => before,
            Kind::Array | Kind::Object => self.slots.get(before).map_or(0, |bracket| bracket.start()),
            _ => slot.start(),
        }
    }
}
