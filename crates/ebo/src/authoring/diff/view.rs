//! All that applies to one value, however the schema spreads it over `$ref` and `allOf`.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::Value;

use super::document::Node;
use crate::authoring::probe::Pattern;

/// The types of JSON. A number is an `integer` or a `fraction`, so that no two overlap.
pub(super) type Kinds = BTreeSet<&'static str>;
const KINDS: [&str; 7] = ["null", "boolean", "integer", "fraction", "string", "array", "object"];

/// Keywords that constrain nothing by themselves.
const PLUMBING: [&str; 5] = ["$ref", "allOf", "$defs", "$schema", "x-contract"];

/// Keywords that make it depend on the value which members count as evaluated.
const EVALUATING: [&str; 6] = ["anyOf", "oneOf", "if", "dependentSchemas", "patternProperties", "additionalProperties"];

/// Schemas that a value must all meet. With none, any value will do.
#[derive(Clone, Default)]
pub(super) struct View<'a> {
    pub parts: Vec<Node<'a>>,
}

impl<'a> View<'a> {
    pub fn of(schemas: impl IntoIterator<Item = Node<'a>>) -> Self {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        let mut pending: Vec<_> = schemas.into_iter().collect();
        pending.reverse();
        while let Some(schema) = pending.pop() {
            if seen.insert(schema.address()) {
                pending.extend(schema.get("allOf").iter().flat_map(Node::items).rev().chain(schema.target()));
                parts.push(schema);
            }
        }
        Self { parts }
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::of(self.parts.iter().chain(&other.parts).cloned())
    }

    /// The values of a keyword, in all the parts that have it.
    pub fn all(&self, keyword: &str) -> Vec<Node<'a>> {
        self.parts.iter().filter_map(|part| part.get(keyword)).collect()
    }

    /// The keywords that may constrain a value.
    pub fn keywords(&self) -> Vec<&'a str> {
        let keywords = self.parts.iter().filter_map(|part| part.value.as_object()).flat_map(|part| part.keys());
        keywords.map(String::as_str).filter(|keyword| !PLUMBING.contains(keyword)).collect()
    }

    /// The only values that are admitted, by their JSON, if they are listed.
    pub fn values(&self) -> Option<BTreeMap<String, &'a Value>> {
        let constants = self.all("const").into_iter().map(|constant| vec![constant]);
        let lists = constants.chain(self.all("enum").into_iter().map(|list| list.items()));
        let sets = lists.map(|list| BTreeMap::from_iter(list.iter().map(|item| (item.value.to_string(), item.value))));
        sets.reduce(|common, set| common.into_iter().filter(|(json, _)| set.contains_key(json)).collect())
    }

    /// The types that `type`, `enum` and `const` leave.
    pub fn kinds(&self) -> Kinds {
        if self.parts.iter().any(|part| part.value.as_bool() == Some(false)) {
            return Kinds::new();
        }
        let (types, values) = (self.all("type"), self.values());
        let admits = |kind: &&str| {
            let covers = |name: &Value| name == kind || (name == "number" && matches!(*kind, "integer" | "fraction"));
            types
                .iter()
                .all(|names| covers(names.value) || names.value.as_array().is_some_and(|n| n.iter().any(covers)))
                && values.as_ref().is_none_or(|values| values.values().any(|value| kind_of(value) == *kind))
        };
        KINDS.into_iter().filter(admits).collect()
    }

    /// The names that must be present, each with a place that says so.
    pub fn required(&self) -> BTreeMap<&'a str, Node<'a>> {
        let names = self.all("required").into_iter().flat_map(|list| list.items());
        names.filter_map(|name| Some((name.value.as_str()?, name))).collect()
    }

    /// The names that some part declares under `keyword`.
    pub fn names(&self, keyword: &str) -> BTreeSet<&'a str> {
        self.parts.iter().flat_map(|part| part.names(keyword)).collect()
    }

    /// What applies to the member of that name.
    pub fn member(&self, name: &str) -> Self {
        let matches = |pattern: &&str| Pattern::new(pattern).is_some_and(|pattern| pattern.matches(name));
        Self::of(self.parts.iter().flat_map(|part| {
            let mut schemas = Vec::from_iter(part.get("properties").and_then(|declared| declared.get(name)));
            let patterns = part.names("patternProperties").filter(matches);
            schemas.extend(patterns.filter_map(|pattern| part.get("patternProperties")?.get(pattern)));
            if schemas.is_empty() {
                let is_evaluated = || Self::of([part.clone()]).names("properties").contains(name);
                schemas
                    .extend(part.get("additionalProperties").or_else(|| unevaluated(part).filter(|_| !is_evaluated())));
            }
            schemas
        }))
    }

    /// What applies to the item at that index.
    pub fn item(&self, index: usize) -> Self {
        let leading = |part: &Node<'a>| part.get("prefixItems")?.items().into_iter().nth(index);
        Self::of(self.parts.iter().filter_map(|part| leading(part).or_else(|| part.get("items"))))
    }
}

/// A part's `unevaluatedProperties`, where it simply applies to the members that no `properties` within it declares.
pub(super) fn unevaluated<'a>(part: &Node<'a>) -> Option<Node<'a>> {
    let schema = part.get("unevaluatedProperties")?;
    let keywords = View::of([part.clone()]).keywords();
    let is_alone = keywords.iter().filter(|keyword| **keyword == "unevaluatedProperties").count() == 1;
    (is_alone && !keywords.iter().any(|keyword| EVALUATING.contains(keyword))).then_some(schema)
}

pub(super) fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => "integer",
        Value::Number(_) => "fraction",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
