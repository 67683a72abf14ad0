//! The check of `x-contract`. A misspelt member there would silently change which records are recognised.

use std::collections::HashMap;

use serde_json::Value;

use super::keywords::is_names;
use super::{ANNOTATION, Graph, Position};
use crate::json::Json;
use crate::{Error, Place};

pub(super) fn check(graph: &Graph) -> Result<(), Error> {
    let mut names = HashMap::new();
    for schema in graph.ids().map(|id| &graph[id]) {
        let Some(annotation) = schema.data(ANNOTATION) else { continue };
        let place = schema.place.join(ANNOTATION);
        if !matches!(schema.position, Position::Root) {
            return Err(Error::at(&place, "this belongs at the top of a file: a file holds one contract"));
        }
        for (member, value) in annotation.members() {
            check_member(member, value, &place.join(member))?;
        }
        let Some(name) = annotation.get("name").and_then(Json::as_str) else {
            return Err(Error::at(&place, "expected an object with the contract's `name`"));
        };
        if let Some(other) = names.insert(name, &schema.place) {
            return Err(Error::at(&place.join("name"), format_args!("{name:?} is also the name of {other}")));
        }
    }
    Ok(())
}

fn check_member(member: &str, value: &Json, place: &Place) -> Result<(), Error> {
    let is_word = |name: &str| !name.is_empty() && !name.contains(|c: char| c.is_whitespace() || c.is_control());
    let (sound, expected) = match member {
        "name" => (value.as_str().is_some_and(is_word), "a name without spaces, such as \"acme.order/v1\""),
        "equals" | "version" => (
            value.is_object() && value.members().iter().all(|(_, tag)| tag.as_str().is_some()),
            "an object whose members are strings",
        ),
        "has" | "lacks" => (is_names(value), "a list of member names"),
        "each" | "holdsEvidence" => (value.as_bool().is_some(), "true or false"),
        "priority" => (value.scalar().is_some_and(Value::is_i64), "a whole number"),
        _ => (false, "one of the members name, equals, has, lacks, version, each, priority and holdsEvidence"),
    };
    if sound { Ok(()) } else { Err(Error::at(place, format_args!("expected {expected}"))) }
}
