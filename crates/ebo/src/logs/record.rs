//! One record of a log, as a format sees it.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ebo_contracts::__private::json::still_escaped;
use ebo_contracts::json::{Node, escape};

use super::fields::Fields;
use super::text::{SeekableLog, Stored, Text, hash};

/// How much of a run's text is held in memory. The rest is left in its files.
const HELD_BYTES: usize = 16 << 20;
/// A shorter text takes less room than a note of where it is.
const SHORT_BYTES: usize = 128;

/// Decides which texts of a run are held.
pub(crate) struct TextStore {
    /// The file being read, unless it is compressed or not UTF-8.
    pub(super) log: Option<Arc<SeekableLog>>,
    /// Whether each text notes where it lies in its record.
    notes_pointers: bool,
    held: AtomicUsize,
}

impl TextStore {
    pub fn new(notes_pointers: bool) -> Self {
        TextStore { log: None, notes_pointers, held: AtomicUsize::new(0) }
    }
}

/// A line of a log. In a log that is one document, an item of one of its lists, or one of its other objects.
pub(crate) struct Record<'a> {
    pub root: Node<'a>,
    /// The document's member that it is, or is an item of. Empty for a line.
    pub member: &'a str,
    bytes: Range<u64>,
    store: &'a TextStore,
    strings: OnceCell<Strings<'a>>,
}

impl<'a> Record<'a> {
    pub fn new(root: Node<'a>, member: &'a str, bytes: Range<u64>, store: &'a TextStore) -> Self {
        Record { root, member, bytes, store, strings: OnceCell::new() }
    }

    /// A string of this record, or a part of one. Any other text is copied.
    pub fn quote(&self, text: &str) -> Text {
        self.keep(text, || self.strings().find(text, 0))
    }

    /// A value of this record: a string as it is, and anything else as JSON.
    pub fn json(&self, value: Node) -> Text {
        let is_held_as_it_is = !self.store.notes_pointers && self.store.held.load(Ordering::Relaxed) <= HELD_BYTES;
        if let Some(escaped) = is_held_as_it_is.then(|| still_escaped(value)).flatten() {
            self.store.held.fetch_add(escaped.written_bytes(), Ordering::Relaxed);
            return Text::escaped(escaped);
        }
        match value.as_str() {
            Some(text) => self.quote(text),
            None => self.keep(&value.canonical(), || Some((self.pointer_to(value)?, 0))),
        }
    }

    /// The words of a message or result: a string, a part that has `text`, or a list of either.
    pub fn words(&self, value: Option<Node>) -> Text {
        let Some(value) = value.filter(|value| !value.is_null()) else { return Text::default() };
        if !value.is_array() {
            return self.json(value.get("text").unwrap_or(value));
        }
        let parts = value.items().filter_map(|part| part.as_str().or(part.text("text")));
        let mut text = Text::lines(parts.map(|part| self.quote(part)));
        if value.len() > 1 {
            text.pointer = self.noted_pointer(value);
        }
        text
    }

    /// Where a value lies in this record, if events are to be made.
    pub(super) fn noted_pointer(&self, value: Node) -> Option<Arc<str>> {
        self.store.notes_pointers.then(|| self.pointer_to(value)).flatten()
    }

    fn keep(&self, text: &str, locate: impl FnOnce() -> Option<(Arc<str>, usize)>) -> Text {
        let is_over = text.len() > SHORT_BYTES && self.store.held.fetch_add(text.len(), Ordering::Relaxed) > HELD_BYTES;
        let log = self.store.log.as_ref().filter(|_| is_over);
        let found = (log.is_some() || self.store.notes_pointers).then(locate).flatten();
        let mut kept = match log.zip(found.clone()) {
            Some((log, (pointer, start))) => Text::stored(Stored {
                log: log.clone(),
                record: self.bytes.clone(),
                pointer,
                part: start..start + text.len(),
                hash: hash(text),
            }),
            None => Text::new(text),
        };
        kept.pointer = found.filter(|_| self.store.notes_pointers).map(|(pointer, _)| pointer);
        kept
    }

    /// A node does not know its place, but a string inside it can be found by its address.
    fn pointer_to(&self, value: Node) -> Option<Arc<str>> {
        let (inner, depth) = first_string(value)?;
        self.strings().find(inner, depth).map(|(pointer, _)| pointer)
    }

    fn strings(&self) -> &Strings<'a> {
        self.strings.get_or_init(|| Strings::of(self.root))
    }
}

/// The first string in a value that is not empty, and how many levels down it is.
fn first_string(value: Node<'_>) -> Option<(&str, usize)> {
    match value.as_str() {
        Some(text) => (!text.is_empty()).then_some((text, 0)),
        None => {
            let mut children = value.items().chain(value.members().map(|(_, member)| member));
            children.find_map(first_string).map(|(text, depth)| (text, depth + 1))
        }
    }
}

#[derive(Clone, Copy)]
enum Name<'a> {
    Member(&'a str),
    Item(usize),
}

/// The strings of a record by their addresses in memory, and the way to each.
#[derive(Default)]
struct Strings<'a> {
    /// Each value below the root: the position of its parent in this list, and its name there.
    values: Vec<(Option<usize>, Name<'a>)>,
    addresses: Vec<(Range<usize>, usize)>,
}

impl<'a> Strings<'a> {
    fn of(root: Node<'a>) -> Self {
        let mut strings = Strings { values: Vec::with_capacity(64), addresses: Vec::with_capacity(32) };
        strings.add_children(root, None);
        strings.addresses.sort_unstable_by_key(|(addresses, _)| addresses.start);
        strings
    }

    fn add_children(&mut self, parent: Node<'a>, position: Option<usize>) {
        let items = parent.items().enumerate().map(|(index, item)| (Name::Item(index), item));
        for (name, value) in items.chain(parent.members().map(|(name, member)| (Name::Member(name), member))) {
            let own = self.values.len();
            self.values.push((position, name));
            match value.as_str() {
                Some("") => {}
                Some(text) => self.addresses.push((text.as_ptr().addr()..text.as_ptr().addr() + text.len(), own)),
                None => self.add_children(value, Some(own)),
            }
        }
    }

    /// The pointer to the value `levels` above the string that holds `part`, and where in that string `part` begins.
    fn find(&self, part: &str, levels: usize) -> Option<(Arc<str>, usize)> {
        let start = part.as_ptr().addr();
        let index = self.addresses.partition_point(|(addresses, _)| addresses.start <= start).checked_sub(1)?;
        let (addresses, position) = self.addresses.get(index)?;
        if part.is_empty() || start + part.len() > addresses.end {
            return None;
        }
        let upwards = std::iter::successors(self.values.get(*position), |(parent, _)| self.values.get((*parent)?));
        let names: Vec<Name> = upwards.skip(levels).map(|(_, name)| *name).collect();
        let mut pointer = String::new();
        for name in names.iter().rev() {
            pointer.push('/');
            pointer += &match name {
                Name::Member(name) => escape(name),
                Name::Item(index) => index.to_string(),
            };
        }
        Some((pointer.into(), start - addresses.start))
    }
}
