//! The strict reader: RFC 8259 into a flat tree, with a named cause for each way that people break it.

use foldhash::HashMapExt;

use super::causes::cause_at;
use super::codes::{DUPLICATE_KEY, INVALID_JSON, LIMIT_EXCEEDED, LONE_SURROGATE};
use super::shapes::Shapes;
use super::strings::{for_each_escape, next_special, unescape};
use super::tree::{Kind, Slot, Tree, name_bit};
use crate::finding::{Code, Finding, Findings, Severity, quoted};

const MAX_DEPTH: usize = 127;
/// Up to this many members, comparing every pair of names is quicker than hashing them.
const FEW_MEMBERS: usize = 48;
/// A string that is shorter loses its escapes at once, since putting that off would take more room than its text.
const MIN_DEFERRED_BYTES: usize = 64;

/// Which of two members of one name a salvaged document keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The one written first.
    First,
    /// The one written last, as JavaScript does.
    Last,
}

/// A value, and the place after it. The place is passed along, and so stays in a register.
pub(super) type Read = Result<(Slot, usize), Finding>;

/// Fills `tree`, and gives the flaws that did not stop the reading.
///
/// A text that is salvaged is a log's. Its long strings keep their escapes until they are read.
pub(super) fn read(source: &str, salvage: Option<Keep>, tree: &mut Tree) -> Result<Vec<Finding>, Finding> {
    tree.clear_for(source.len());
    let (names, values, shapes) = (Vec::with_capacity(48), Vec::with_capacity(48), Shapes::for_text_of(source.len()));
    let mut reader = Reader { source, salvage, tree, names, values, shapes, flaws: Findings::new() };
    if token(source.as_bytes(), 0).0.is_none() {
        return Err(error(INVALID_JSON, 0, "there is nothing to read: the input is empty"));
    }
    let end;
    (reader.tree.root, end) = reader.value(source.as_bytes(), 0, 0)?;
    match token(source.as_bytes(), end) {
        (None, _) => Ok(reader.flaws.into_vec()),
        (Some(b'{' | b'['), at) => {
            Err(error(INVALID_JSON, at, "a second value begins here; JSON Lines has one on each line"))
        }
        (_, at) => Err(reader.unexpected(at, "the end of the input")),
    }
}

#[cold]
pub(super) fn error(code: Code, offset: usize, message: impl Into<String>) -> Finding {
    Finding::new(code, Severity::Error, "", message).at_offset(offset)
}

/// The first byte from `at` on that is no white space, and its place.
#[inline(always)]
fn token(bytes: &[u8], mut at: usize) -> (Option<u8>, usize) {
    loop {
        match bytes.get(at) {
            Some(&byte) if byte <= b' ' && matches!(byte, b' ' | b'\n' | b'\r' | b'\t') => at += 1,
            byte => return (byte.copied(), at),
        }
    }
}

pub(super) struct Reader<'a> {
    pub source: &'a str,
    salvage: Option<Keep>,
    pub tree: &'a mut Tree,
    /// The names and the values in the containers that are still open.
    names: Vec<Slot>,
    values: Vec<Slot>,
    shapes: Shapes,
    pub flaws: Findings,
}

impl Reader<'_> {
    #[inline(always)]
    fn value(&mut self, bytes: &[u8], at: usize, depth: usize) -> Read {
        if bytes.get(at) == Some(&b'"') {
            return self.string(bytes, at);
        }
        match token(bytes, at) {
            (Some(b'"'), at) => self.string(bytes, at),
            (Some(b'{'), at) => self.object(at, depth + 1),
            (Some(b'['), at) => self.array(at, depth + 1),
            (Some(b'-' | b'0'..=b'9'), at) => self.number(bytes, at),
            (Some(b't'), at) => self.word(bytes, at, "true", Kind::True),
            (Some(b'f'), at) => self.word(bytes, at, "false", Kind::False),
            (_, at) => self.word(bytes, at, "null", Kind::Null),
        }
    }

    #[inline(always)]
    fn word(&self, bytes: &[u8], at: usize, word: &str, kind: Kind) -> Read {
        match bytes.get(at..at + word.len()) == Some(word.as_bytes()) {
            true => Ok((Slot::new(kind, at, 0), at + word.len())),
            false => Err(self.unexpected(at, "a value")),
        }
    }

    /// Steps into a container, and says whether it holds anything.
    #[inline(always)]
    fn open(&mut self, bytes: &[u8], at: usize, close: u8, depth: usize) -> Result<(bool, usize), Finding> {
        if depth > self.tree.depth {
            if depth > MAX_DEPTH {
                let message = format!("values are nested deeper than the limit of {MAX_DEPTH}");
                return Err(error(LIMIT_EXCEEDED, at, message));
            }
            self.tree.depth = depth;
        }
        let (first, at) = token(bytes, at + 1);
        Ok(if first == Some(close) { (false, at + 1) } else { (true, at) })
    }

    /// Steps over what follows an item or a member, and says whether another comes.
    #[inline(always)]
    fn goes_on(&self, bytes: &[u8], at: usize, close: u8, wanted: &str) -> Result<(bool, usize), Finding> {
        if bytes.get(at..at + 2) == Some(b",\"") {
            return Ok((true, at + 1));
        }
        match token(bytes, at) {
            (Some(b','), comma) => match token(bytes, comma + 1) {
                (next, _) if next == Some(close) => Err(error(INVALID_JSON, comma, "JSON allows no trailing comma")),
                (_, at) => Ok((true, at)),
            },
            (next, at) if next == Some(close) => Ok((false, at + 1)),
            (_, at) => Err(self.unexpected(at, wanted)),
        }
    }

    fn array(&mut self, offset: usize, depth: usize) -> Read {
        let (bytes, first) = (self.source.as_bytes(), self.values.len());
        let (mut goes_on, mut at) = self.open(bytes, offset, b']', depth)?;
        while goes_on {
            let (value, end) = self.value(bytes, at, depth)?;
            self.values.push(value);
            (goes_on, at) = self.goes_on(bytes, end, b']', "`,` or `]`")?;
        }
        self.tree.values += self.values.len() - first;
        let slot = self.tree.add_array(offset, &self.values[first..]);
        self.values.truncate(first);
        Ok((slot, at))
    }

    fn object(&mut self, offset: usize, depth: usize) -> Read {
        let (bytes, first_name, first) = (self.source.as_bytes(), self.names.len(), self.values.len());
        let (mut bits, mut may_repeat) = (0, false);
        let (mut goes_on, mut at) = self.open(bytes, offset, b'}', depth)?;
        while goes_on {
            let (name, bit, after_colon) = self.name(bytes, at)?;
            if bits & bit != 0 {
                may_repeat = may_repeat || self.may_repeat(name, first_name);
            }
            bits |= bit;
            self.names.push(name);
            let (value, end) = self.value(bytes, after_colon, depth)?;
            self.values.push(value);
            (goes_on, at) = self.goes_on(bytes, end, b'}', "`,` or `}`")?;
        }
        self.tree.values += self.values.len() - first;
        if may_repeat {
            self.drop_repeated_names(first_name, first);
        }
        let names = self.shapes.add(&self.names[first_name..], bits, self.tree, self.source);
        let slot = self.tree.add_object(offset, names, &self.values[first..]);
        self.names.truncate(first_name);
        self.values.truncate(first);
        Ok((slot, at))
    }

    /// Reads a member's name and its colon. Also gives its `name_bit`.
    #[inline(always)]
    fn name(&mut self, bytes: &[u8], at: usize) -> Result<(Slot, u64, usize), Finding> {
        if bytes.get(at) == Some(&b'"') {
            let end = next_special(bytes, at + 1);
            if let Some([name @ .., b'"', b':']) = bytes.get(at + 1..end + 2) {
                return Ok((Slot::new(Kind::Text, at + 1, name.len()), name_bit(name), end + 2));
            }
        }
        self.unusual_name(at)
    }

    #[inline(never)]
    fn unusual_name(&mut self, at: usize) -> Result<(Slot, u64, usize), Finding> {
        let bytes = self.source.as_bytes();
        if bytes.get(at) != Some(&b'"') {
            return Err(self.unexpected(at, "a member name in double quotes"));
        }
        let (name, end) = self.string(bytes, at)?;
        self.tree.has_escaped_name |= !name.is(Kind::Text);
        match token(bytes, end) {
            (Some(b':'), colon) => Ok((name, name_bit(self.tree.bytes(name, self.source)), colon + 1)),
            (_, at) => Err(self.unexpected(at, "`:`")),
        }
    }

    #[inline(never)]
    fn may_repeat(&self, name: Slot, first_name: usize) -> bool {
        let (earlier, text) = (&self.names[first_name..], self.tree.bytes(name, self.source));
        earlier.len() > FEW_MEMBERS || earlier.iter().any(|other| self.tree.is_name(*other, text, self.source))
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
                if self.salvage != Some(Keep::First) {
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
    fn string(&mut self, bytes: &[u8], at: usize) -> Read {
        let end = next_special(bytes, at + 1);
        match bytes.get(end) {
            Some(b'"') => Ok((Slot::new(Kind::Text, at + 1, end - at - 1), end + 1)),
            _ => self.escaped_string(at, end),
        }
    }

    #[inline(never)]
    fn escaped_string(&mut self, at: usize, first_special: usize) -> Read {
        if self.salvage.is_some() {
            let end = for_each_escape(self.source.as_bytes(), first_special, |_| {});
            if end - at > MIN_DEFERRED_BYTES {
                return Ok((self.tree.add_deferred(at, end), self.after_string(end)?));
            }
        }
        let start = self.tree.unescaped.len();
        if start == 0 {
            // Most records then need no more room, and growing would copy the text.
            self.tree.unescaped.reserve((self.source.len() - at).min(1024));
        }
        let end = unescape(self.source, at + 1, &mut self.tree.unescaped, |place| {
            self.flaws.push(error(LONE_SURROGATE, place, "this escape is half of a surrogate pair"));
        });
        Ok((self.tree.add_escaped(at, start), self.after_string(end)?))
    }

    fn after_string(&self, end: usize) -> Result<usize, Finding> {
        let cause = match self.source.as_bytes().get(end) {
            Some(b'"') => return Ok(end + 1),
            Some(b'\\') => r"this is no escape of JSON; a backslash is written `\\`",
            Some(b'\n' | b'\r') => "the line ends inside a string",
            Some(_) => "a control character in a string must be escaped",
            None => return Err(self.unexpected(end, "the closing `\"`")),
        };
        Err(error(INVALID_JSON, end, cause))
    }

    #[cold]
    pub fn unexpected(&self, at: usize, wanted: &str) -> Finding {
        let (offset, cause) = cause_at(self.source, at, wanted);
        error(INVALID_JSON, offset, cause)
    }
}
