//! Makes one schema self-contained: it and all that it refers to, in one document.

use std::collections::HashMap;
use std::path::Path;

use super::keywords::DRAFT_2020_12;
use super::{ANNOTATION, Graph, Id, Keyword, Position};
use crate::Place;
use crate::json::Json;

/// Keywords that tie a schema to its file. Resolving the references has used them up.
const FILE_KEYWORDS: [&str; 7] = ["$schema", "$id", "$anchor", "$dynamicAnchor", "$defs", "definitions", ANNOTATION];

/// One schema file with all that it refers to, as a single document of draft 2020-12.
///
/// Its only references are `#` and `#/$defs/NAME`. It holds just the definitions that it reaches.
#[derive(Clone, Debug)]
pub struct Standalone {
    json: Json,
    root: Place,
    definitions: HashMap<String, Place>,
}

impl Standalone {
    pub(crate) fn new(graph: &Graph, root: Id) -> Self {
        let mut bundler = Bundler { graph, root, names: HashMap::new(), places: HashMap::new(), reached: Vec::new() };
        let mut members = vec![("$schema".to_owned(), Json::text(DRAFT_2020_12))];
        members.extend(bundler.keywords(root));
        if graph[root].boolean == Some(false) {
            members.push(("not".to_owned(), Json::Object(Vec::new())));
        }
        let mut definitions = Vec::new();
        while let Some((name, id)) = bundler.reached.get(definitions.len()).cloned() {
            definitions.push((name, bundler.copy(id)));
        }
        if !definitions.is_empty() {
            members.push(("$defs".to_owned(), Json::Object(definitions)));
        }
        Self { json: Json::Object(members), root: graph[root].place.clone(), definitions: bundler.places }
    }

    /// The file that the schema was read from.
    pub fn file(&self) -> &Path {
        &self.root.file
    }

    /// The name in the schema's `x-contract`, if it is a contract.
    pub fn contract(&self) -> Option<&str> {
        self.annotation()?.get("name")?.as_str()
    }

    pub(crate) fn annotation(&self) -> Option<&Json> {
        self.json.get(ANNOTATION)
    }

    /// The document as compact JSON, with members in their author's order.
    pub fn json(&self) -> String {
        self.json.to_string()
    }

    /// Where the value at a JSON pointer into [`json`](Self::json) was written.
    pub fn origin(&self, pointer: &str) -> Place {
        let in_definition = pointer.strip_prefix("/$defs/").and_then(|rest| {
            let (name, inner) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            Some((self.definitions.get(name)?, inner))
        });
        let (start, inner) = in_definition.unwrap_or((&self.root, pointer));
        Place { file: start.file.clone(), pointer: format!("{}{inner}", start.pointer) }
    }
}

struct Bundler<'a> {
    graph: &'a Graph,
    root: Id,
    names: HashMap<Id, String>,
    places: HashMap<String, Place>,
    /// The targets of references, in the order in which they were met.
    reached: Vec<(String, Id)>,
}

impl Bundler<'_> {
    fn copy(&mut self, id: Id) -> Json {
        match self.graph[id].boolean {
            Some(boolean) => Json::Scalar(boolean.into()),
            None => Json::Object(self.keywords(id)),
        }
    }

    fn keywords(&mut self, id: Id) -> Vec<(String, Json)> {
        let mut members = Vec::new();
        for (name, keyword) in &self.graph[id].keywords {
            if FILE_KEYWORDS.contains(&name.as_str()) && !(name == ANNOTATION && id == self.root) {
                continue;
            }
            let value = match keyword {
                Keyword::Data(data) => data.clone(),
                Keyword::Reference(target) if *target == self.root => Json::text("#"),
                Keyword::Reference(target) => Json::text(format!("#/$defs/{}", self.define(*target))),
                Keyword::One(child) => self.copy(*child),
                Keyword::List(children) => Json::Array(children.iter().map(|child| self.copy(*child)).collect()),
                Keyword::Map(entries) => {
                    Json::Object(entries.iter().map(|(key, child)| (key.clone(), self.copy(*child))).collect())
                }
            };
            members.push((name.clone(), value));
        }
        members
    }

    /// Gives a target its name under `$defs`: its own if that is free, else led by its file's.
    fn define(&mut self, id: Id) -> String {
        if let Some(name) = self.names.get(&id) {
            return name.clone();
        }
        let schema = &self.graph[id];
        let own = match &schema.position {
            Position::Root => schema.file_stem(),
            Position::Definition(key) | Position::Member(_, key) | Position::Under(_, key) => key.clone(),
        };
        // These characters need no escape in a pointer or a URI.
        let plain = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c), "_");
        let long = plain(&format!("{}.{own}", schema.file_stem()));
        let mut candidates = [plain(&own), long.clone()].into_iter().chain((2..).map(|n| format!("{long}.{n}")));
        let name = candidates.find(|name| !self.places.contains_key(name)).unwrap_or_default();
        self.names.insert(id, name.clone());
        self.places.insert(name.clone(), schema.place.clone());
        self.reached.push((name.clone(), id));
        name
    }
}
