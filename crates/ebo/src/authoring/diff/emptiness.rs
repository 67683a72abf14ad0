//! Proves that no value meets a schema. That is how two branches, or a schema and a condition, are shown to be apart.

use std::collections::HashSet;

use serde_json::Value;

use super::view::{Kinds, View};

/// How many schemas one proof may look at. Giving up only makes a verdict more cautious.
const EFFORT: usize = 200;

/// Whether it is certain that no value of these kinds meets the view.
pub(super) fn admits_nothing(view: &View, kinds: &Kinds) -> bool {
    is_empty(view, Some(kinds), &[], &mut { EFFORT })
}

/// Whether it is certain that no value of these kinds meets two of the branches.
pub(super) fn are_exclusive<'a>(branches: &[View<'a>], kinds: &Kinds) -> bool {
    // Long unions are lists of constants, which need not be compared pair by pair.
    let mut seen = HashSet::new();
    let lists_only_new_values =
        |branch: &View| branch.values().is_some_and(|values| values.into_keys().all(|json| seen.insert(json)));
    branches.iter().all(lists_only_new_values)
        || branches
            .iter()
            .enumerate()
            .all(|(index, a)| branches.iter().take(index).all(|b| admits_nothing(&a.and(b), kinds)))
}

/// `split` holds the unions of which the view already includes one branch.
fn is_empty(view: &View, among: Option<&Kinds>, split: &[*const Value], effort: &mut usize) -> bool {
    let mut kinds = view.kinds();
    kinds.retain(|kind| among.is_none_or(|among| among.contains(kind)));
    if kinds.is_empty() {
        return true;
    }
    let Some(left) = effort.checked_sub(1) else { return false };
    *effort = left;
    let members: Vec<_> = match kinds.iter().all(|kind| *kind == "object") {
        true => view.required().into_keys().map(|name| view.member(name)).collect(),
        false => Vec::new(),
    };
    // A tag settles most cases, so it is looked for before any effort goes into depth.
    if members.iter().any(|member| member.kinds().is_empty()) {
        return true;
    }
    let unions = [view.all("oneOf"), view.all("anyOf")].concat();
    match unions.iter().find(|union| !split.contains(&union.address())) {
        Some(union) => {
            let split = [split, &[union.address()]].concat();
            union.items().into_iter().all(|branch| is_empty(&view.and(&View::of([branch])), among, &split, effort))
        }
        None => members.iter().any(|member| is_empty(member, None, &[], effort)),
    }
}
