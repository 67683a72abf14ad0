//! From a schema to its validator.

use std::sync::Arc;

use jsonschema::{Draft, Registry, Retrieve, ValidationError, ValidationOptions, Validator};
use serde_json::{Value, json};

use super::instance::Flat;
use super::{formats, patterns};

/// The step by which the validator of a built-in contract enters its schema.
pub(super) const ENTRY: &str = "/$ref";

fn options<'a>() -> ValidationOptions<'a, Arc<dyn Retrieve>, Flat> {
    jsonschema::options_for::<Flat>()
        .offline()
        .should_validate_formats(true)
        .should_ignore_unknown_formats(false)
        .with_format("date-time", formats::is_date_time)
        .with_format("uri", formats::is_uri)
}

/// A user's schema, which is first checked against the metaschema of its draft.
pub(super) fn own(schema: &Value) -> Result<Validator<Flat>, ValidationError<'static>> {
    options().build(schema)
}

/// The metaschema of draft 2020-12 takes longer to compile than most contracts, and tests hold ours to it. So they
/// are entered by a reference from draft 7, whose metaschema is small.
pub(super) fn built_in(schema: &Value) -> Result<Validator<Flat>, ValidationError<'static>> {
    const URI: &str = "urn:ebo:contract";
    let registry = Registry::new().add(URI, Draft::Draft202012.create_resource_ref(schema))?.prepare()?;
    let options = patterns::AS_FORMATS.into_iter().fold(options(), |all, (name, check)| all.with_format(name, check));
    options.with_registry(&registry).with_draft(Draft::Draft7).build(&json!({"$ref": URI}))
}

#[cfg(test)]
mod tests {
    use crate::Contract;

    #[test]
    fn built_in_schemas_pass_the_metaschema() {
        for contract in Contract::all() {
            assert_eq!(Contract::from_schema(contract.schema()).err().map(|error| error.to_string()), None);
        }
    }
}
