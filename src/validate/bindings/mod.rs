//! The table of which record binds which, and by what its companion is found among many.

// A build with one family leaves unused what only the others need.
#![cfg_attr(not(all(feature = "ebo", feature = "kdna", feature = "sdaqf")), allow(dead_code))]

#[cfg(feature = "ebo")]
mod ebo;
#[cfg(feature = "kdna")]
mod kdna;
#[cfg(feature = "sdaqf")]
mod sdaqf;

use super::Inspected;
use crate::json::Node;
use crate::schema::Record;

/// A value of a record by which it finds another, or is found.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    /// The value at a pointer.
    At(&'static str),
    /// The digest of the value at a pointer; of the record, for the empty one.
    Digest(&'static str),
    /// The key of each item or member of the value at a pointer.
    Each(&'static str, &'static Key),
    /// The number before the one at a pointer, counting from 1.
    Before(&'static str),
    /// SDAQF's digest of the whole record.
    #[cfg(feature = "sdaqf")]
    SdaqfDigest,
}

use Key::*;

impl Key {
    fn values(self, record: &Inspected, node: Node<'_>) -> Vec<String> {
        let at = |pointer| node.at(pointer).filter(|value| !value.is_null());
        let value = match self {
            At(pointer) => at(pointer).map(|value| value.as_str().map_or_else(|| value.canonical(), str::to_owned)),
            Digest("") if node.offset() == record.root().offset() => record.digest().map(String::from),
            Digest(pointer) => at(pointer).map(|value| value.digest().into()),
            Each(pointer, key) => {
                let children =
                    at(pointer).into_iter().flat_map(|all| all.items().chain(all.members().map(|(_, value)| value)));
                return children.flat_map(|child| key.values(record, child)).collect();
            }
            Before(pointer) => at(pointer)
                .and_then(|value| value.as_u64()?.checked_sub(1).filter(|before| *before > 0))
                .map(|before| before.to_string()),
            #[cfg(feature = "sdaqf")]
            SdaqfDigest => Some(crate::json::sdaqf::digest_of_node(node)),
        };
        value.into_iter().collect()
    }
}

/// Pairs of a key of the record and a key of its companion, which must all be equal. With none, any record matches.
#[derive(Clone, Copy, Debug)]
pub struct Match(&'static [(Key, Key)]);

impl Match {
    /// What the binding record looks for.
    pub fn wanted(self, record: &Inspected) -> Vec<String> {
        Self::joined(self.0.iter().map(|(own, _)| *own), record)
    }

    /// What a companion can be found by.
    pub fn offered(self, companion: &Inspected) -> Vec<String> {
        Self::joined(self.0.iter().map(|(_, its)| *its), companion)
    }

    fn joined(keys: impl Iterator<Item = Key>, record: &Inspected) -> Vec<String> {
        keys.fold(vec![String::new()], |heads, key| {
            let values = key.values(record, record.root());
            heads
                .iter()
                .flat_map(|head| values.iter().map(move |value| format!("{head}{}:{value}", value.len())))
                .collect()
        })
    }
}

/// When a companion's absence is a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Whenever the record names one.
    Always,
    /// When the record's rules report the role as unchecked.
    IfUnchecked,
    /// It adds rules if it is there.
    Never,
}

/// How records of one contract rest on another record.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    /// The binding record's contract, or the start of several names.
    pub from: &'static str,
    /// What the companion is to it; the same word as in `unchecked`.
    pub role: &'static str,
    /// The companion's contract, or the start of several names.
    pub to: &'static str,
    /// Ways to find the very record that is meant, best first.
    pub exact: &'static [Match],
    /// How to find it otherwise. Where there is an exact way, what only this finds is another version, and stale.
    pub identity: Option<Match>,
    /// When its absence is a finding.
    pub need: Need,
    /// Only a record in the same folder is taken on identity.
    pub beside: bool,
    /// If nothing matches, the record under this file name in the same folder is taken, and the rules say what differs.
    pub kept_as: Option<&'static str>,
    /// Every record that matches is a companion, not only the nearest.
    pub many: bool,
    /// The binding record decides what is right for the companion, so they are checked as one chain, not one by one.
    pub governs: bool,
}

impl Binding {
    /// The bindings of a contract.
    pub fn of(contract: &str) -> impl Iterator<Item = (usize, &'static Self)> {
        Self::all().enumerate().filter(move |(_, binding)| contract.starts_with(binding.from))
    }

    /// The whole table.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let families: &[&[Self]] = &[
            #[cfg(feature = "ebo")]
            ebo::BINDINGS,
            #[cfg(feature = "kdna")]
            kdna::BINDINGS,
            #[cfg(feature = "sdaqf")]
            sdaqf::BINDINGS,
        ];
        families.iter().copied().flatten()
    }

    /// Where the record names its companion.
    pub fn pointer(&self) -> &'static str {
        match self.exact.first().and_then(|exact| exact.0.first()) {
            Some((At(pointer) | Digest(pointer) | Each(pointer, _) | Before(pointer), _)) => pointer,
            _ => "",
        }
    }

    const fn or_stale(self, identity: &'static [(Key, Key)]) -> Self {
        Self { identity: Some(Match(identity)), ..self }
    }

    const fn needed(self, need: Need) -> Self {
        Self { need, ..self }
    }

    const fn beside(self) -> Self {
        Self { beside: true, ..self }
    }

    const fn kept_as(self, name: &'static str) -> Self {
        Self { kept_as: Some(name), ..self }
    }

    const fn many(self) -> Self {
        Self { many: true, ..self }
    }

    const fn governs(self) -> Self {
        Self { governs: true, ..self }
    }
}

const fn binds<From: Record, To: Record>(role: &'static str, exact: &'static [Match]) -> Binding {
    let (from, to) = (From::CONTRACT, To::CONTRACT);
    Binding {
        from,
        role,
        to,
        exact,
        identity: None,
        need: Need::Always,
        beside: false,
        kept_as: None,
        many: false,
        governs: false,
    }
}
