//! The strict reader: RFC 8259 into a flat tree, with a named cause for each way that people break it.

use foldhash::HashMapExt;

use super::codes::{DUPLICATE_KEY, INEXACT_INTEGER, INVALID_JSON, LIMIT_EXCEEDED, LONE_SURROGATE, NUMBER_OUT_OF_RANGE};
use super::document::Keep;
use super::shapes::Shapes;
use super::strings::{Escape, escape_at, plain_run, same};
use super::tree::{Kind, Slot, Tree};
use crate::finding::{Code, Finding, Findings, Severity, quoted};

const MAX_DEPTH: usize = 127;
/// Up to this many members, comparing every pair of names is quicker than hashing them.
const FEW_MEMBERS: usize = 24;
const MAX_EXACT_INTEGER: u64 = 1 << 53;

pub(super) fn read(source: &str, keep: Keep) -> Result<(Tree, Vec<Finding>), Finding> {
    let tree = Tree::with_room_for(source.len());
    let (names, values, shapes) = (Vec::with_capacity(48), Vec::with_capacity(48), Shapes::for_text_of(source.len()));
    let mut reader = Reader { source, at: 0, keep, tree, names, values, shapes, flaws: Findings::new() };
    if reader.next_token().is_none() {
        return Err(error(INVALID_JSON, 0, "there is nothing to read: the input is empty"));
    }
    reader.tree.root = reader.value(0)?;
    if let Some(byte) = reader.next_token() {
        return Err(match byte {
            b'{' | b'[' => {
                error(INVALID_JSON, reader.at, "a second value begins here; JSON Lines has one on each line")
            }
            _ => reader.unexpected("the end of the input"),
        });
    }
    Ok((reader.tree, reader.flaws.into_vec()))
}

#[cold]
fn error(code: Code, offset: usize, message: impl Into<String>) -> Finding {
    Finding::new(code, Severity::Error, "", message).at_offset(offset)
}

struct Reader<'a> {
    source: &'a str,
    at: usize,
    keep: Keep,
    tree: Tree,
    /// The names and the values in the containers that are still open.
    names: Vec<Slot>,
    values: Vec<Slot>,
    shapes: Shapes,
    flaws: Findings,
}

impl Reader<'_> {
    #[inline]
    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    fn next_token(&mut self) -> Option<u8> {
        if self.peek()? <= b' ' {
            let rest = self.source.as_bytes().get(self.at..)?;
            self.at += rest.iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t')).count();
        }
        self.peek()
    }

    fn rest(&self) -> &str {
        self.source.get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Result<Slot, Finding> {
        match self.next_token() {
            Some(b'"') => self.string(),
            Some(b'{') => self.container(Kind::Object, depth + 1),
            Some(b'[') => self.container(Kind::Array, depth + 1),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b't') => self.word("true", Kind::True),
            Some(b'f') => self.word("false", Kind::False),
            _ => self.word("null", Kind::Null),
        }
    }

    #[inline]
    fn word(&mut self, word: &str, kind: Kind) -> Result<Slot, Finding> {
        if !self.rest().starts_with(word) {
            return Err(self.unexpected("a value"));
        }
        let slot = Slot::new(kind, self.at, 0);
        self.at += word.len();
        Ok(slot)
    }

    fn container(&mut self, kind: Kind, depth: usize) -> Result<Slot, Finding> {
        let (offset, first_name, first) = (self.at, self.names.len(), self.values.len());
        if depth > MAX_DEPTH {
            return Err(error(
                LIMIT_EXCEEDED,
                offset,
                format!("values are nested deeper than the limit of {MAX_DEPTH}"),
            ));
        }
        self.tree.depth = self.tree.depth.max(depth);
        self.at += 1;
        let (close, wanted) = if kind == Kind::Object { (b'}', "`,` or `}`") } else { (b']', "`,` or `]`") };
        while self.next_token() != Some(close) {
            if self.values.len() > first {
                self.comma(close, wanted)?;
            }
            if kind == Kind::Object {
                self.name()?;
            }
            let value = self.value(depth)?;
            self.values.push(value);
        }
        self.at += 1;
        self.tree.values += self.values.len() - first;
        let slot = if kind == Kind::Object {
            let names = self.close_names(first_name, first);
            self.tree.add_object(offset, names, &self.values[first..])
        } else {
            self.tree.add_array(offset, &self.values[first..])
        };
        self.names.truncate(first_name);
        self.values.truncate(first);
        Ok(slot)
    }

    /// Puts the names of the object that has just ended into the tree, unless they are there already.
    #[inline]
    fn close_names(&mut self, first_name: usize, first_value: usize) -> Slot {
        if let Some(shared) = self.shapes.find(&self.names[first_name..], &self.tree, self.source) {
            return shared;
        }
        if self.may_repeat_a_name(first_name) {
            self.drop_repeated_names(first_name, first_value);
        }
        let names = self.tree.add_names(&self.names[first_name..]);
        self.shapes.remember(&self.names[first_name..], names);
        names
    }

    #[inline]
    fn comma(&mut self, close: u8, wanted: &str) -> Result<(), Finding> {
        if self.peek() != Some(b',') {
            return Err(self.unexpected(wanted));
        }
        let comma = self.at;
        self.at += 1;
        if self.next_token() == Some(close) {
            return Err(error(INVALID_JSON, comma, "JSON allows no trailing comma"));
        }
        Ok(())
    }

    #[inline(always)]
    fn name(&mut self) -> Result<(), Finding> {
        if self.peek() != Some(b'"') {
            return Err(self.unexpected("a member name in double quotes"));
        }
        let name = self.string()?;
        self.names.push(name);
        if self.next_token() != Some(b':') {
            return Err(self.unexpected("`:`"));
        }
        self.at += 1;
        Ok(())
    }

    #[inline]
    fn may_repeat_a_name(&self, first: usize) -> bool {
        let names = &self.names[first..];
        let text = |name: &Slot| self.tree.text(*name, self.source).as_bytes();
        let mut lengths_seen = 0u64;
        names.len() > FEW_MEMBERS
            || names.iter().enumerate().any(|(index, name)| {
                let length = 1 << (text(name).len() % 64);
                let seen = lengths_seen & length != 0;
                lengths_seen |= length;
                seen && names[..index].iter().any(|other| same(text(other), text(name)))
            })
    }

    #[cold]
    fn drop_repeated_names(&mut self, first_name: usize, first_value: usize) {
        let (names, values) = (self.names.split_off(first_name), self.values.split_off(first_value));
        let text = |name: &Slot| self.tree.text(*name, self.source);
        let mut kept = foldhash::HashMap::with_capacity(names.len());
        for (index, name) in names.iter().enumerate() {
            let kept_index = kept.entry(text(name)).or_insert(index);
            if *kept_index != index {
                let message = format!("the member {} occurs twice in this object", quoted(text(name)));
                self.flaws.push(error(DUPLICATE_KEY, self.tree.offset(*name), message));
                if self.keep == Keep::Last {
                    *kept_index = index;
                }
            }
        }
        for (index, (name, value)) in names.iter().zip(values).enumerate() {
            if kept.get(text(name)) == Some(&index) {
                self.names.push(*name);
                self.values.push(value);
            }
        }
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Slot, Finding> {
        let offset = self.at;
        let length = plain_run(self.source.as_bytes().get(offset + 1..).unwrap_or_default());
        self.at += 1 + length;
        if self.peek() != Some(b'"') {
            return self.escaped_string(offset);
        }
        self.at += 1;
        Ok(Slot::new(Kind::Text, offset + 1, length))
    }

    fn escaped_string(&mut self, offset: usize) -> Result<Slot, Finding> {
        let start = self.tree.unescaped.len();
        let mut run = offset + 1;
        loop {
            self.tree.unescaped.push_str(self.source.get(run..self.at).unwrap_or_default());
            match self.peek() {
                Some(b'"') => break,
                Some(b'\\') => self.escape()?,
                Some(b'\n' | b'\r') => return Err(error(INVALID_JSON, self.at, "the line ends inside a string")),
                Some(_) => return Err(error(INVALID_JSON, self.at, "a control character in a string must be escaped")),
                None => return Err(self.unexpected("the closing `\"`")),
            }
            run = self.at;
            self.at += plain_run(self.rest().as_bytes());
        }
        self.at += 1;
        Ok(self.tree.add_escaped(offset, start))
    }

    fn escape(&mut self) -> Result<(), Finding> {
        let (character, length) = match escape_at(self.rest().as_bytes()) {
            Escape::Character(character, length) => (character, length),
            Escape::LoneSurrogate => {
                self.flaws.push(error(LONE_SURROGATE, self.at, "this escape is half of a surrogate pair"));
                (char::REPLACEMENT_CHARACTER, r"\uD800".len())
            }
            Escape::Unknown => {
                return Err(error(INVALID_JSON, self.at, r"this is no escape of JSON; a backslash is written `\\`"));
            }
        };
        self.tree.unescaped.push(character);
        self.at += length;
        Ok(())
    }

    fn digits(&mut self) -> Result<(), Finding> {
        let count = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        self.at += count;
        if count == 0 { Err(self.unexpected("a digit")) } else { Ok(()) }
    }

    fn skip_one_of(&mut self, bytes: &[u8]) -> bool {
        let found = self.peek().is_some_and(|byte| bytes.contains(&byte));
        self.at += usize::from(found);
        found
    }

    fn number(&mut self) -> Result<Slot, Finding> {
        let offset = self.at;
        self.skip_one_of(b"-");
        if !self.skip_one_of(b"0") {
            self.digits()?;
        } else if self.peek().is_some_and(|byte| byte.is_ascii_digit()) {
            return Err(error(INVALID_JSON, offset, "a number has no leading zero"));
        }
        let integer_end = self.at;
        if self.skip_one_of(b".") {
            self.digits()?;
        }
        if self.skip_one_of(b"eE") {
            self.skip_one_of(b"+-");
            self.digits()?;
        }
        let text = self.source.get(offset..self.at).unwrap_or_default();
        let mut slot = |kind, bits| Ok(self.tree.add_wide(kind, offset, bits));
        if let Ok(small @ ..=MAX_EXACT_INTEGER) = text.parse() {
            return slot(Kind::Unsigned, small);
        }
        let Some(double) = text.parse::<f64>().ok().filter(|double| double.is_finite()) else {
            return Err(error(NUMBER_OUT_OF_RANGE, offset, "this number is too large for a double"));
        };
        if self.at == integer_end && double.abs() >= MAX_EXACT_INTEGER as f64 && format!("{double:.0}") != text {
            let message = "a double cannot hold this integer, so the digest is that of a rounded one";
            self.flaws.push(Finding::new(INEXACT_INTEGER, Severity::Warning, "", message).at_offset(offset));
        }
        // `1.0` and `1e2` are integers to JSON Schema, and so must be to the types.
        let integer = text.parse::<i128>().ok().or((double.fract() == 0.0).then_some(double as i128));
        match integer.map(|integer| (u64::try_from(integer), i64::try_from(integer))) {
            Some((Ok(unsigned), _)) => slot(Kind::Unsigned, unsigned),
            Some((_, Ok(negative))) => slot(Kind::Negative, negative as u64),
            _ => slot(Kind::Float, double.to_bits()),
        }
    }

    #[cold]
    fn unexpected(&self, wanted: &str) -> Finding {
        let rest = self.rest();
        let begins = |starts: &[&str]| starts.iter().any(|start| rest.starts_with(start));
        let cause = if rest.trim_end().is_empty() || ["true", "false", "null"].iter().any(|word| word.starts_with(rest))
        {
            let end = self.source.trim_end().len();
            return error(INVALID_JSON, end, format!("the input is cut off where {wanted} should follow"));
        } else if begins(&["//", "/*", "#"]) {
            "JSON allows no comments".to_owned()
        } else if begins(&["\0"]) {
            "a NUL byte: the file is binary, or UTF-16 without a byte-order mark".to_owned()
        } else if begins(&["'", "“", "”", "‘"]) {
            "JSON strings take plain double quotes".to_owned()
        } else if begins(&["NaN", "Infinity"]) {
            "JSON has no NaN or Infinity".to_owned()
        } else if begins(&["```"]) {
            "this is a Markdown code fence; save only the JSON inside it".to_owned()
        } else if begins(&["<<<<<<<"]) {
            "this is a marker of an unresolved merge conflict".to_owned()
        } else {
            match rest.chars().next().filter(|character| !character.is_ascii_graphic()) {
                Some(character) => format!("expected {wanted}, not the character U+{:04X}", u32::from(character)),
                None => format!("expected {wanted}"),
            }
        };
        error(INVALID_JSON, self.at, cause)
    }
}
