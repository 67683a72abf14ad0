//! Walks two schemas side by side, from their roots.

use std::collections::{HashSet, VecDeque};

use serde_json::Value;

use super::document::{Document, Node};
use super::view::{Kinds, View};
use super::{Change, Effect, clauses, containers, limits};

/// Recursive schemas under `allOf` can be paired in exponentially many ways. Past this, the rest is undecided.
const MAX_PAIRS: usize = 200_000;

/// How admitting more at some place bears on the whole schema.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bearing {
    Direct,
    /// The whole admits less, as under `not`.
    Inverse,
    /// Either way, as in a branch of a `oneOf` that may overlap another.
    Unknown,
}

impl Bearing {
    fn then(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            _ if self == inner => Self::Direct,
            _ => Self::Inverse,
        }
    }
}

pub(super) fn changes(old: &Document, new: &Document) -> Vec<Change> {
    if old.root().value == new.root().value {
        return Vec::new();
    }
    let (old_view, new_view) = (View::of([old.root()]), View::of([new.root()]));
    let mut pending = VecDeque::from([Pair::new("a record".to_owned(), old_view, new_view, Bearing::Direct)]);
    let (mut changes, mut seen) = (Vec::new(), HashSet::new());
    while let Some(mut pair) = pending.pop_front() {
        if seen.len() > MAX_PAIRS {
            changes.push(new.change("", Effect::Undecided, "the schemas are too intricate to compare in full"));
            break;
        }
        if seen.insert((addresses(&pair.old), addresses(&pair.new), pair.bearing)) {
            pair.compare();
            changes.extend(pair.changes);
            pending.extend(pair.inner);
        }
    }
    changes
}

fn addresses(view: &View) -> Vec<*const Value> {
    view.parts.iter().map(Node::address).collect()
}

/// What the old and the new schema say of one value, and what comparing them has found.
pub(super) struct Pair<'a> {
    pub old: View<'a>,
    pub new: View<'a>,
    /// What a message calls the value: `the member "id"`.
    pub subject: String,
    /// The types that both admit. A constraint on any other type makes no difference between them.
    pub kinds: Kinds,
    bearing: Bearing,
    changes: Vec<Change>,
    inner: Vec<Pair<'a>>,
}

impl<'a> Pair<'a> {
    fn new(subject: String, old: View<'a>, new: View<'a>, bearing: Bearing) -> Self {
        let kinds = &old.kinds() & &new.kinds();
        Self { old, new, subject, kinds, bearing, changes: Vec::new(), inner: Vec::new() }
    }

    /// Records a change by its effect on this value.
    pub fn report(&mut self, at: &Node, effect: Effect, message: impl Into<String>) {
        let (effect, aside) = match self.bearing {
            Bearing::Direct => (effect, ""),
            Bearing::Inverse => (effect.opposite(), ", under a `not` or an `if`"),
            Bearing::Unknown => (Effect::Undecided, ", where admitting more can refuse a record too"),
        };
        self.changes.push(at.document.change(&at.pointer, effect, message.into() + aside));
    }

    /// Has two schemas within these compared in their turn.
    pub fn descend(&mut self, subject: impl Into<String>, old: View<'a>, new: View<'a>, bearing: Bearing) {
        self.inner.push(Self::new(subject.into(), old, new, self.bearing.then(bearing)));
    }

    fn compare(&mut self) {
        let (was, is) = (self.old.parts.first().cloned(), self.new.parts.first().cloned());
        let (Some(was), Some(is)) = (was.clone().or(is.clone()), is.or(was)) else { return };
        let (at, effect, how) = match (Extent::of(&self.old), Extent::of(&self.new)) {
            (Extent::Nothing, Extent::Nothing) | (Extent::Anything, Extent::Anything) => return,
            (Extent::Nothing, _) => (is, Effect::Widening, "is now allowed"),
            (_, Extent::Nothing) => (was, Effect::Narrowing, "is no longer allowed"),
            (Extent::Anything, _) => (is, Effect::Narrowing, "is now constrained, and could be anything before"),
            (_, Extent::Anything) => (was, Effect::Widening, "can now be anything"),
            (Extent::Some, Extent::Some) => return self.compare_constraints(),
        };
        self.report(&at, effect, format!("{} {how}", self.subject));
    }

    fn compare_constraints(&mut self) {
        if clauses::compare_as_unions(self) {
            return;
        }
        limits::compare(self);
        if self.kinds.contains("object") {
            containers::compare_objects(self);
        }
        if self.kinds.contains("array") {
            containers::compare_arrays(self);
        }
        clauses::compare(self);
    }
}

enum Extent {
    Nothing,
    Some,
    Anything,
}

impl Extent {
    fn of(view: &View) -> Self {
        match (view.kinds().is_empty(), view.keywords().is_empty()) {
            (true, _) => Self::Nothing,
            (false, true) => Self::Anything,
            (false, false) => Self::Some,
        }
    }
}
