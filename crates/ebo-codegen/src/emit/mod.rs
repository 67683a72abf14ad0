//! Turns the [`Model`] into Rust source that needs only serde and serde_json.

mod constants;
mod declare;
mod docs;
mod enums;
mod structs;

use std::path::Path;

use quote::quote;
use syn::Item;
use syn::visit_mut::{self, VisitMut};

use crate::Error;
use crate::model::{Body, Model};
use constants::Constants;

/// What the generated types share. Each output has its own copy, and so needs no crate of ours.
const WIRE: &str = include_str!("wire.rs");

/// The source for the model of the schemas at `origin`.
pub(crate) fn source(model: &Model, origin: &Path) -> Result<String, Error> {
    render(model).map_err(|cause| Error::in_file(origin, format_args!("cannot generate types: {cause}")))
}

fn render(model: &Model) -> Result<String, Box<dyn std::error::Error>> {
    if model.is_empty() {
        return Ok(String::new());
    }
    let mut declarations = declare::declare(model)?;
    let mut constants = Constants::default();
    let mut sections = Vec::new();
    for (name, definition) in model {
        let items = match (&definition.body, declarations.remove(name)) {
            (Body::Struct(fields), Some(Item::Struct(item))) => structs::complete(item, fields, &mut constants),
            (Body::Newtype(inner), Some(Item::Struct(item))) => structs::complete_newtype(item, inner),
            (Body::Enum(choices), Some(Item::Enum(item))) => Some(enums::complete_strings(item, choices)),
            (Body::Union { tag, variants }, Some(Item::Enum(item))) => {
                Some(enums::complete_union(item, tag.as_deref(), variants))
            }
            _ => None,
        };
        let items = items.ok_or_else(|| format!("typify did not declare `{name}` as expected"))?;
        let docs = docs::of(&definition.description);
        sections.push(quote!(#(#docs)* #items));
    }
    sections.push(constants.module());
    let mut source = String::new();
    for section in sections {
        let mut file = syn::parse2(section)?;
        Shorten(model).visit_file_mut(&mut file);
        source.extend([&prettyplease::unparse(&file), "\n"]);
    }
    source.push_str("#[allow(unused_imports)]\npub use wire::UnknownValue;\n\n");
    source.push_str("#[allow(dead_code, unused_imports, unused_macros)]\nmod wire {\n");
    source.extend(WIRE.lines().flat_map(|line| [if line.is_empty() { "" } else { "    " }, line, "\n"]));
    Ok(source + "}\n")
}

/// Writes `::std::string::String` as `String`, unless a generated type has that name.
struct Shorten<'a>(&'a Model);

impl VisitMut for Shorten<'_> {
    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        const PRELUDE: [&str; 8] = ["Box", "Default", "From", "Into", "Option", "Result", "String", "Vec"];
        visit_mut::visit_path_mut(self, path);
        let is_free = |name: String| PRELUDE.contains(&name.as_str()) && !self.0.contains_key(&name);
        let is_std = path.segments.first().is_some_and(|first| first.ident == "std");
        if is_std && path.segments.get(2).is_some_and(|name| is_free(name.ident.to_string())) {
            path.leading_colon = None;
            path.segments = path.segments.iter().skip(2).cloned().collect();
        }
    }
}
