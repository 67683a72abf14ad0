//! Taking whole steps while they fit, so that packaging later omits nothing.

use std::collections::HashSet;

use serde_json::json;

use super::steps::Step;
use crate::Result;
use crate::judge::package::Gatherer;
use crate::judge::prompt::weight;

/// Each try reads records, so the search for a step that still fits ends after this many that did not.
const MAX_MISSES: usize = 16;

/// What the limits still allow.
pub(super) struct Room {
    pub items: usize,
    pub units: usize,
}

/// The digests of the records to show. `order` gives the steps by their positions, the most needed first.
pub(super) fn choose<'a>(
    steps: &[Step<'a>],
    order: &[usize],
    gatherer: &Gatherer,
    mut room: Room,
) -> Result<HashSet<&'a str>> {
    let (mut chosen, mut tried, mut misses) = (HashSet::new(), HashSet::new(), 0);
    for step in order.iter().filter(|position| tried.insert(**position)).filter_map(|position| steps.get(*position)) {
        let new: Vec<_> = step.parts.iter().filter(|part| !chosen.contains(part.record)).collect();
        if new.len() > room.items {
            continue;
        }
        let mut units = 0;
        for part in &new {
            let item = gatherer.event(part.event)?;
            // An event is also listed as requested, as included, and perhaps as truncated.
            units += item.weight + 3 * (weight(&json!(item.packaged.label()).to_string()) + 1);
        }
        if units <= room.units {
            room = Room { items: room.items - new.len(), units: room.units - units };
            chosen.extend(new.iter().map(|part| part.record));
        } else {
            misses += 1;
            if misses == MAX_MISSES {
                break;
            }
        }
    }
    Ok(chosen)
}
