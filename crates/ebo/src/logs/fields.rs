//! Reads members of native records, whose shape is never certain.

use ebo_contracts::json::{Digest, Node};
use jiff::Timestamp;

/// Leaves room for a prefix within the 256 characters of an identifier.
const MAX_NAME_BYTES: usize = 200;
/// An id of this length is random. Gateways make up shorter ones, and use them again.
pub(crate) const UNIQUE_ID_BYTES: usize = 24;

/// Where a call is inlined, a member that is absent costs only a few instructions.
pub(crate) trait Fields<'a>: Copy {
    fn member(self, name: &str) -> Option<Node<'a>>;

    #[inline(always)]
    fn text(self, name: &str) -> Option<&'a str> {
        self.member(name)?.as_str()
    }

    #[inline(always)]
    fn is(self, name: &str) -> bool {
        self.member(name).and_then(Node::as_bool) == Some(true)
    }

    fn number(self, name: &str) -> Option<f64> {
        self.member(name)?.as_f64().filter(|number| number.is_finite())
    }

    /// A whole number that is not negative.
    #[inline(always)]
    fn count(self, name: &str) -> Option<u64> {
        self.member(name)?.as_u64()
    }

    fn exit_status(self, name: &str) -> Option<i32> {
        // Windows reports a crash as an unsigned number with the highest bit set.
        self.member(name)?.as_i64().map(|status| status as i32)
    }

    fn instant(self, name: &str) -> Option<Timestamp> {
        self.text(name)?.parse().ok()
    }

    /// A time in milliseconds since 1970.
    fn milliseconds(self, name: &str) -> Option<Timestamp> {
        Timestamp::from_millisecond(self.number(name)? as i64).ok()
    }

    /// The items of an array member; none for anything else.
    fn list(self, name: &str) -> impl Iterator<Item = Node<'a>> {
        self.member(name).filter(|list| list.is_array()).into_iter().flat_map(Node::items)
    }

    /// A string that can serve as an identifier.
    fn name(self, name: &str) -> Option<String> {
        identifier(self.text(name)?)
    }
}

impl<'a> Fields<'a> for Node<'a> {
    #[inline(always)]
    fn member(self, name: &str) -> Option<Node<'a>> {
        self.get(name)
    }
}

impl<'a> Fields<'a> for Option<Node<'a>> {
    #[inline(always)]
    fn member(self, name: &str) -> Option<Node<'a>> {
        self?.get(name)
    }
}

/// The text, unless it is blank. One that is too long is replaced by its digest, which tells the same things apart.
pub(crate) fn identifier(text: &str) -> Option<String> {
    if text.chars().all(|letter| letter.is_whitespace() || letter == '\u{feff}') {
        return None;
    }
    Some(if text.len() <= MAX_NAME_BYTES { text.to_owned() } else { Digest::of_bytes(text.as_bytes()).to_string() })
}
