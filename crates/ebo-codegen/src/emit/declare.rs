//! Has typify declare the types.
//!
//! Given a real schema, typify panics on conditions, drops the members of open objects and confuses absent with null.
//! So it is given the model as plain schemas: every type named, every member required, no constraint.

use std::collections::HashMap;

use schemars::schema::Schema;
use serde_json::{Map, Value, json};
use typify::{TypeSpace, TypeSpaceSettings};

use crate::model::{Body, Model, Presence, Type};

/// The struct or enum for each name of the model. Typify boxes what is recursive.
pub(super) fn declare(model: &Model) -> Result<HashMap<String, syn::Item>, Box<dyn std::error::Error>> {
    let mut settings = TypeSpaceSettings::default();
    settings.with_map_type("::std::collections::BTreeMap");
    let mut space = TypeSpace::new(&settings);
    let schemas = model.iter().map(|(name, definition)| Ok((name, serde_json::from_value(of_body(&definition.body))?)));
    space.add_ref_types(schemas.collect::<serde_json::Result<Vec<(_, Schema)>>>()?)?;
    let file: syn::File = syn::parse2(space.to_stream())?;
    let declarations = file.items.into_iter().filter_map(|item| match &item {
        syn::Item::Struct(declared) => Some((declared.ident.to_string(), item)),
        syn::Item::Enum(declared) => Some((declared.ident.to_string(), item)),
        _ => None,
    });
    Ok(declarations.collect())
}

fn of_body(body: &Body) -> Value {
    match body {
        Body::Struct(fields) => {
            let is_open = fields.iter().any(|field| matches!(field.presence, Presence::Others));
            object(fields.iter().map(|field| (&field.ident, &field.type_)), is_open)
        }
        Body::Enum(choices) => json!({"type": "string", "enum": Vec::from_iter(choices.iter().map(|c| &c.ident))}),
        Body::Union { variants, .. } => {
            // An object with one member is how typify is told the name of a variant.
            let named = variants.iter().map(|variant| match variant.type_ {
                Type::Null => json!({"type": "string", "enum": [variant.ident]}),
                _ => object([(&variant.ident, &variant.type_)].into_iter(), false),
            });
            json!({"oneOf": Vec::from_iter(named)})
        }
        Body::Newtype(inner) => of_type(inner),
    }
}

fn object<'a>(members: impl Iterator<Item = (&'a String, &'a Type)>, is_open: bool) -> Value {
    let properties: Map<_, _> = members.map(|(name, type_)| (name.clone(), of_type(type_))).collect();
    let required = Vec::from_iter(properties.keys());
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": is_open})
}

fn of_type(type_: &Type) -> Value {
    match type_ {
        Type::Any => json!(true),
        Type::Null => json!({"type": "null"}),
        Type::Boolean => json!({"type": "boolean"}),
        Type::Integer { signed } => json!({"type": "integer", "format": if *signed { "int64" } else { "uint64" }}),
        Type::Number => json!({"type": "number"}),
        Type::String => json!({"type": "string"}),
        Type::Array(item) => json!({"type": "array", "items": of_type(item)}),
        Type::Map(value) => json!({"type": "object", "additionalProperties": of_type(value)}),
        Type::Nullable(inner) => json!({"oneOf": [of_type(inner), {"type": "null"}]}),
        Type::Named(name) => json!({"$ref": format!("#/$defs/{name}")}),
    }
}
