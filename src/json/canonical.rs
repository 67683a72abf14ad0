//! The canonical form of RFC 8785.

use std::cmp::Ordering;
use std::fmt::Write;

use serde_json::Value;

use super::strings::next_special;
use super::tree::Slot;
use super::{Digest, Hasher, Items, Node, View};

/// The canonical form (RFC 8785) of a value.
pub fn canonical(value: &Value) -> String {
    let mut text = String::new();
    write_value(value, &mut text);
    text
}

/// SHA-256 of the canonical form of a value.
pub fn digest(value: &Value) -> Digest {
    Digest::of_bytes(canonical(value).as_bytes())
}

/// A digest is taken in pieces of about this size, so that a large document is not held twice.
const PIECE_BYTES: usize = 64 << 10;

pub(super) fn of_node(node: Node<'_>, expected_length: usize) -> String {
    Writer::new(expected_length, None).text_of(node)
}

/// The canonical form, but with all the digits of each integer that it would round.
pub(crate) fn with_exact_integers(node: Node<'_>) -> String {
    Writer { keeps_digits: true, ..Writer::new(0, None) }.text_of(node)
}

pub(super) fn digest_of_node(node: Node<'_>, expected_length: usize) -> Digest {
    let mut hasher = Hasher::new();
    let rest = Writer::new(expected_length.min(2 * PIECE_BYTES), Some(&mut hasher)).text_of(node);
    hasher.update(rest.as_bytes());
    hasher.finish()
}

struct Writer<'a, 'h> {
    out: String,
    /// The sorted members of all open objects, so that an object costs no allocation of its own.
    pending: Vec<(u64, &'a Slot, &'a Slot)>,
    /// Takes the text away as it grows.
    hasher: Option<&'h mut Hasher>,
    keeps_digits: bool,
}

impl<'a, 'h> Writer<'a, 'h> {
    fn new(expected_length: usize, hasher: Option<&'h mut Hasher>) -> Self {
        Self {
            out: String::with_capacity(expected_length),
            pending: Vec::with_capacity(40),
            hasher,
            keeps_digits: false,
        }
    }

    fn text_of(mut self, node: Node<'a>) -> String {
        self.write(node);
        self.out
    }

    #[inline(always)]
    fn write(&mut self, node: Node<'a>) {
        match node.plain_literal() {
            Some(literal) => self.out.push_str(literal),
            None => self.rewrite(node),
        }
    }

    fn rewrite(&mut self, node: Node<'a>) {
        let out = &mut self.out;
        match node.view() {
            View::Null => out.push_str("null"),
            View::Boolean(true) => out.push_str("true"),
            View::Boolean(false) => out.push_str("false"),
            View::Unsigned(number @ ..=0x1f_ffff_ffff_ffff) => out.push_str(itoa::Buffer::new().format(number)),
            View::String(text) => write_string(text, out),
            View::Array(items) => self.write_array(items),
            View::Object(_) => self.write_object(node),
            _ if self.keeps_digits && is_integer_in_digits(node) => {
                out.push_str(node.number_text().unwrap_or_default())
            }
            View::Unsigned(number) => write_double(number as f64, out),
            View::Negative(number) => write_double(number as f64, out),
            View::Float(number) => write_double(number, out),
        }
        if let Some(hasher) = self.hasher.as_mut().filter(|_| self.out.len() >= PIECE_BYTES) {
            hasher.update(self.out.as_bytes());
            self.out.clear();
        }
    }

    fn write_array(&mut self, items: Items<'a>) {
        self.out.push('[');
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.out.push(',');
            }
            self.write(item);
        }
        self.out.push(']');
    }

    fn write_object(&mut self, object: Node<'a>) {
        let (first, node) = (self.pending.len(), |slot| Node::new(object.document, slot));
        for (name, value) in object.members().slots {
            self.pending.push((sort_key(node(name).string_bytes()), name, value));
        }
        self.pending[first..].sort_unstable_by(|(left_key, left, _), (right_key, right, _)| {
            if left_key == right_key { by_name(node(left), node(right)) } else { left_key.cmp(right_key) }
        });
        self.out.push('{');
        for index in first..self.pending.len() {
            let (_, name, value) = self.pending[index];
            if index > first {
                self.out.push(',');
            }
            self.write(node(name));
            self.out.push(':');
            self.write(node(value));
        }
        self.out.push('}');
        self.pending.truncate(first);
    }
}

#[inline(never)]
fn by_name(left: Node<'_>, right: Node<'_>) -> Ordering {
    by_utf16(left.text(), right.text())
}

fn is_integer_in_digits(node: Node<'_>) -> bool {
    node.number_text().is_some_and(|text| !text.contains(['.', 'e', 'E']))
}

fn write_value(value: &Value, out: &mut String) {
    match value {
        Value::Null => out.push_str("null"),
        Value::Bool(boolean) => out.push_str(if *boolean { "true" } else { "false" }),
        Value::Number(number) => write_double(number.as_f64().unwrap_or(f64::NAN), out),
        Value::String(text) => write_string(text, out),
        Value::Array(items) => write_list(['[', ']'], items, out, write_value),
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by(|(left, _), (right, _)| by_utf16(left, right));
            write_list(['{', '}'], members, out, |(name, value), out| {
                write_string(name, out);
                out.push(':');
                write_value(value, out);
            });
        }
    }
}

#[inline]
fn write_list<T>(
    [open, close]: [char; 2],
    entries: impl IntoIterator<Item = T>,
    out: &mut String,
    mut write: impl FnMut(T, &mut String),
) {
    out.push(open);
    for (index, entry) in entries.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        write(entry, out);
    }
    out.push(close);
}

/// The start of a name as a number. Names with different keys are in the order of their keys.
#[inline(always)]
fn sort_key(name: &[u8]) -> u64 {
    let key = match (name.first_chunk(), name.first_chunk().zip(name.last_chunk())) {
        (Some(start), _) => u64::from_be_bytes(*start),
        (_, Some((head, tail))) => {
            u64::from(u32::from_be_bytes(*head)) << 32 | u64::from(u32::from_be_bytes(*tail)) << (64 - 8 * name.len())
        }
        _ => name.iter().rfold(0, |key, byte| key >> 8 | u64::from(*byte) << 56),
    };
    // From the first byte that is not ASCII on, all bits are set, and so only `by_utf16` decides.
    match key & 0x8080_8080_8080_8080 {
        0 => key,
        high_bits => key | u64::MAX >> high_bits.leading_zeros(),
    }
}

/// The order of UTF-16 code units, which is byte order but for characters from U+E000 on.
#[inline]
pub fn by_utf16(left: &str, right: &str) -> Ordering {
    match left.bytes().zip(right.bytes()).find(|(left, right)| left != right) {
        Some((0xee.., 0xee..)) => left.encode_utf16().cmp(right.encode_utf16()),
        Some((left, right)) => left.cmp(&right),
        None => left.len().cmp(&right.len()),
    }
}

fn write_double(number: f64, out: &mut String) {
    out.push_str(ryu_js::Buffer::new().format(number));
}

#[inline]
pub(super) fn write_string(text: &str, out: &mut String) {
    out.push('"');
    let mut copied = 0;
    loop {
        let at = next_special(text.as_bytes(), copied);
        out.push_str(text.get(copied..at).unwrap_or_default());
        let Some(special) = text.as_bytes().get(at) else { break };
        match special {
            b'"' => out.push_str("\\\""),
            b'\\' => out.push_str(r"\\"),
            0x08 => out.push_str(r"\b"),
            0x0c => out.push_str(r"\f"),
            b'\n' => out.push_str(r"\n"),
            b'\r' => out.push_str(r"\r"),
            b'\t' => out.push_str(r"\t"),
            control => _ = write!(out, "\\u{control:04x}"),
        }
        copied = at + 1;
    }
    out.push('"');
}
