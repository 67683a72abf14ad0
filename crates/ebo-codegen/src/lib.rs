//! Turns JSON Schemas into Rust types whose round trips keep a record's digest.
//!
//! Whatever the types read, they write back as the same JSON: absent, `null`, `[]` and `{}` stay distinct, open objects
//! keep their members, no default is filled in and no timestamp is respelt. They carry the shape of a record only.
//! Conditions, patterns and bounds are for a validator.
//!
//! In `build.rs`:
//!
//! ```no_run
//! let out = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
//! ebo_codegen::build("schemas", out.join("records.rs"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Then `include!(concat!(env!("OUT_DIR"), "/records.rs"))` in a module of a crate that depends on `serde`, with its
//! `derive` feature, and on `serde_json`.

mod emit;
mod error;
mod ident;
mod json;
mod lower;
mod model;
mod output;
mod schema;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use error::Error;
pub use output::build;
// What is hidden serves `ebo` and `ebo-contracts`, and is not part of the stable interface.
#[doc(hidden)]
pub use {error::Place, output::build_contracts, schema::Standalone};

use schema::{ANNOTATION, Graph};

/// A set of schemas whose references are all resolved.
#[derive(Debug)]
pub struct Schemas {
    path: PathBuf,
    graph: Graph,
}

impl Schemas {
    /// Reads the schemas under a folder, or one schema file and those that it refers to.
    ///
    /// Drafts 2020-12, 2019-09, 7 and 6 are read. A reference names a local file by its relative path or its `$id`, and
    /// nothing is fetched. JSON files in the folder that are not schemas are passed over.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { path: path.to_owned(), graph: Graph::read(path)? })
    }

    /// Each schema file as a self-contained schema, in the order of their paths.
    ///
    /// A file that has only definitions is left out. If no other file uses it, each of its definitions is listed.
    #[doc(hidden)]
    pub fn standalone(&self) -> Vec<Standalone> {
        self.graph.entry_points().into_iter().map(|root| self.graph.bundle(root)).collect()
    }

    /// The contracts among [`standalone`](Self::standalone), without the cost of the others, which each copy all the
    /// definitions that they reach.
    #[doc(hidden)]
    pub fn contracts(&self) -> Vec<Standalone> {
        let contracts = self.graph.entry_points().into_iter().filter(|root| self.graph[*root].has(ANNOTATION));
        contracts.map(|root| self.graph.bundle(root)).collect()
    }

    /// Whether [`standalone`](Self::standalone) would give nothing.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.graph.entry_points().is_empty()
    }

    /// Every regular expression in the schemas, with a place where it stands. This crate does not compile them.
    #[doc(hidden)]
    pub fn patterns(&self) -> BTreeMap<&str, Place> {
        let mut patterns = BTreeMap::new();
        for schema in self.graph.ids().map(|id| &self.graph[id]) {
            patterns.extend(schema.text("pattern").map(|pattern| (pattern, schema.place.join("pattern"))));
            let of_names = schema.entries("patternProperties").iter();
            patterns.extend(of_names.map(|(pattern, id)| (pattern.as_str(), self.graph[*id].place.clone())));
        }
        patterns
    }

    /// Rust source for the types of all the schemas, fit to be a module or to be included in one.
    pub fn bindings(&self) -> Result<String, Error> {
        let lowered = lower::lower(&self.graph, lower::Clashes::Resolve)?;
        if lowered.model.is_empty() {
            return Err(Error::in_file(&self.path, "no schema here describes a type"));
        }
        let source = emit::source(&lowered.model, &self.path)?;
        Ok(format!("{HEADER}\n\n{source}"))
    }
}

/// The first line of [`Schemas::bindings`], by which a generated file can be told from one that a person wrote.
#[doc(hidden)]
pub const HEADER: &str =
    "// Generated from JSON Schemas by ebo-codegen. Do not edit: change the schemas and generate it again.";
