//! Refuses a schema that applies itself to the same value: checking a record against it would never end.

use std::collections::HashMap;

use super::keywords::IN_PLACE;
use super::{Graph, Id};
use crate::Error;

/// Bounds the recursion of everything that follows references without entering a member or an item.
const MAX_CHAIN: usize = 100;

pub(super) fn check(graph: &Graph) -> Result<(), Error> {
    let mut lengths = HashMap::new();
    graph.ids().try_for_each(|id| longest_chain(graph, id, &mut Vec::new(), &mut lengths).map(drop))
}

fn longest_chain(graph: &Graph, id: Id, path: &mut Vec<Id>, lengths: &mut HashMap<Id, usize>) -> Result<usize, Error> {
    let place = &graph[id].place;
    let known = lengths.get(&id).copied();
    if path.contains(&id) {
        return Err(Error::at(place, "this schema refers to itself without entering a member or an item"));
    }
    if path.len() + known.unwrap_or(0) > MAX_CHAIN {
        return Err(Error::at(place, format_args!("over {MAX_CHAIN} schemas in a row apply to one value here")));
    }
    if let Some(length) = known {
        return Ok(length);
    }
    path.push(id);
    let mut length = 0;
    for child in IN_PLACE.iter().flat_map(|keyword| graph[id].children(keyword)) {
        length = length.max(1 + longest_chain(graph, child, path, lengths)?);
    }
    path.pop();
    lengths.insert(id, length);
    Ok(length)
}
