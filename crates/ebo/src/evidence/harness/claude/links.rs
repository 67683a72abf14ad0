//! Relations between events. They rest on native ids alone, and only where an id leads to exactly one event.

use std::collections::HashMap;

use ebo_contracts::records::ebo::RelationKind;

use crate::evidence::Event;

const NO_PARENT: &str = "Native record does not establish an emitted parent";
const LOST_PARENT: &str = "Stable parent tool ID has no uniquely mapped tool-call event";

/// A native id in its name space.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    Tool(&'a str),
    Task(&'a str),
    Agent(&'a str),
    Artifact(&'a str),
}

/// How good an event's claim is to stand for an id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rank {
    Preferred,
    Substitute,
}

/// An event whose links are still native ids, since they may lead forward.
pub(super) struct Draft<'a> {
    pub(super) event: Event,
    pub(super) stands_for: Option<(Key<'a>, Rank)>,
    pub(super) correlates_with: [Option<Key<'a>>; 2],
    pub(super) parent: Option<Key<'a>>,
}

impl From<Event> for Draft<'_> {
    fn from(event: Event) -> Self {
        Self { event, stands_for: None, correlates_with: [None; 2], parent: None }
    }
}

/// The event that makes each claim, or `None` where several do.
pub(super) struct Anchors<'a>(HashMap<(Key<'a>, Rank), Option<String>>);

impl<'a> Anchors<'a> {
    pub(super) fn of<'d>(drafts: impl Iterator<Item = &'d Draft<'a>>) -> Self
    where
        'a: 'd,
    {
        let mut claims = HashMap::new();
        for draft in drafts {
            if let Some(claim) = draft.stands_for {
                claims.entry(claim).and_modify(|id| *id = None).or_insert_with(|| Some(draft.event.id().to_owned()));
            }
        }
        Self(claims)
    }

    fn get(&self, key: Key<'a>) -> Option<&str> {
        self.0.get(&(key, Rank::Preferred)).or_else(|| self.0.get(&(key, Rank::Substitute)))?.as_deref()
    }

    pub(super) fn link(&self, draft: Draft<'a>) -> Event {
        let targets = draft.correlates_with.into_iter().filter_map(|key| self.get(key?));
        let mut targets: Vec<_> = targets.filter(|id| *id != draft.event.id()).collect();
        targets.dedup();
        let event = targets.into_iter().fold(draft.event, |event, id| event.relation(RelationKind::CorrelatesWith, id));
        event.parent(
            draft.parent.and_then(|key| self.get(key)),
            if draft.parent.is_some() { LOST_PARENT } else { NO_PARENT },
        )
    }
}
