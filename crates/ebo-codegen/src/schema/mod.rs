//! Schema files as one graph in the terms of draft 2020-12, with every reference resolved.

mod annotation;
mod bundle;
mod cycles;
mod files;
mod keywords;
mod load;
mod standalone;
mod uri;

use std::collections::HashSet;
use std::ops::Index;

pub use standalone::Standalone;

use crate::Place;
use crate::json::Json;

/// The annotation by which a contract's records are recognised.
pub(crate) const ANNOTATION: &str = "x-contract";
/// The annotation that names the variants for some of an enumeration's values.
pub(crate) const VARIANT_NAMES: &str = "x-variant-names";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id(usize);

#[derive(Debug, Default)]
pub(crate) struct Graph {
    schemas: Vec<Schema>,
    /// The schemas at the top of the files that were asked for, in the order of their paths.
    roots: Vec<Id>,
}

impl Graph {
    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.schemas.len()).map(Id)
    }

    /// The schemas that stand for themselves: each file that describes a value, and the definitions of a file that
    /// has nothing else, if no other file uses it.
    pub fn entry_points(&self) -> Vec<Id> {
        let references =
            self.schemas.iter().flat_map(|from| from.children("$ref").into_iter().map(move |to| (from, to)));
        let between_files = references.filter(|(from, to)| from.place.file != self[*to].place.file);
        let used: HashSet<_> = between_files.map(|(_, to)| &self[to].place.file).collect();
        let entry_points = |&root: &Id| {
            let schema = &self[root];
            let definitions = [schema.children("$defs"), schema.children("definitions")].concat();
            let says_nothing = |name: &str| keywords::is_inert(name) || keywords::is_unknown(name);
            let only_defines = !definitions.is_empty() && schema.keywords.iter().all(|(name, _)| says_nothing(name));
            match (only_defines, used.contains(&schema.place.file)) {
                (false, _) => vec![root],
                (true, false) => definitions,
                (true, true) => Vec::new(),
            }
        };
        self.roots.iter().flat_map(entry_points).collect()
    }
}

impl Index<Id> for Graph {
    type Output = Schema;

    fn index(&self, id: Id) -> &Schema {
        &self.schemas[id.0]
    }
}

#[derive(Debug)]
pub(crate) struct Schema {
    pub place: Place,
    pub position: Position,
    /// Set for the schemas `true` and `false`, which have no keywords.
    pub boolean: Option<bool>,
    pub keywords: Vec<(String, Keyword)>,
}

/// How a schema stands in its file.
#[derive(Clone, Debug)]
pub(crate) enum Position {
    Root,
    /// Under this key of `$defs`, or of any other object that only references reach.
    Definition(String),
    /// The schema of this member of the parent.
    Member(Id, String),
    /// Under this keyword of the parent.
    Under(Id, String),
}

#[derive(Debug)]
pub(crate) enum Keyword {
    Data(Json),
    Reference(Id),
    One(Id),
    List(Vec<Id>),
    Map(Vec<(String, Id)>),
}

impl Schema {
    pub fn get(&self, name: &str) -> Option<&Keyword> {
        self.keywords.iter().find(|(key, _)| key == name).map(|(_, keyword)| keyword)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn data(&self, name: &str) -> Option<&Json> {
        if let Keyword::Data(data) = self.get(name)? { Some(data) } else { None }
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.data(name)?.as_str()
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.data(name)?.as_f64()
    }

    /// The strings of a keyword that holds one, or a list of them.
    pub fn strings(&self, name: &str) -> Vec<&str> {
        let listed = self.data(name).map_or(&[][..], Json::items).iter().filter_map(Json::as_str);
        self.text(name).into_iter().chain(listed).collect()
    }

    /// The schemas that a keyword holds or refers to.
    pub fn children(&self, name: &str) -> Vec<Id> {
        match self.get(name) {
            None | Some(Keyword::Data(_)) => Vec::new(),
            Some(Keyword::Reference(id) | Keyword::One(id)) => vec![*id],
            Some(Keyword::List(ids)) => ids.clone(),
            Some(Keyword::Map(entries)) => entries.iter().map(|(_, id)| *id).collect(),
        }
    }

    pub fn entries(&self, name: &str) -> &[(String, Id)] {
        if let Some(Keyword::Map(entries)) = self.get(name) { entries } else { &[] }
    }

    /// The name of the schema's file, without `.json` or `.schema.json`.
    pub fn file_stem(&self) -> String {
        let stem = self.place.file.file_stem().unwrap_or_default().to_string_lossy();
        stem.trim_end_matches(".schema").to_owned()
    }
}
