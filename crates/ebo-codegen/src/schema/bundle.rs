//! Makes one schema self-contained: it and all that it refers to, in one document.

use std::collections::HashMap;

use super::keywords::{self, DRAFT_2020_12};
use super::{ANNOTATION, Graph, Id, Keyword, Position, Standalone, VARIANT_NAMES};
use crate::Place;
use crate::json::Json;

impl Graph {
    pub fn bundle(&self, root: Id) -> Standalone {
        let mut bundler = Bundler { graph: self, root, names: HashMap::new(), places: HashMap::new(), reached: vec![] };
        let mut members = vec![("$schema".to_owned(), Json::text(DRAFT_2020_12))];
        members.extend(bundler.keywords(root));
        if self[root].boolean == Some(false) {
            members.push(("not".to_owned(), Json::Object(Vec::new())));
        }
        let mut definitions = Vec::new();
        while let Some((name, id)) = bundler.reached.get(definitions.len()).cloned() {
            definitions.push((name, bundler.copy(id)));
        }
        if !definitions.is_empty() {
            members.push(("$defs".to_owned(), Json::Object(definitions)));
        }
        Standalone { json: Json::Object(members), root: self[root].place.clone(), definitions: bundler.places }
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
            if keywords::is_structural(name) || name == VARIANT_NAMES || (name == ANNOTATION && id != self.root) {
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
