//! The Rust interface of generated types. A change that is safe for stored records can still break a caller: a
//! member that becomes optional, a new title, another order of `required`.

use std::collections::BTreeSet;
use std::path::Path;

use ebo_codegen::Schemas;
use serde_json::{Value, json};

use crate::support::{Edit, Scratch, repository};

/// One line for each thing that a caller can depend on: a type, field, constant, constructor or variant.
pub fn interface(schemas: &Path) -> BTreeSet<String> {
    let source = Schemas::read(schemas).unwrap().bindings().unwrap();
    let (types, _) = source.split_once("\nmod constants").unwrap();
    let mut lines = types.lines().filter(|line| !line.trim_start().starts_with("///"));
    let (mut items, mut name, mut is_enum) = (BTreeSet::new(), "", false);
    while let Some(line) = lines.next() {
        let item = match line.strip_prefix("    ") {
            None if line.starts_with("pub ") => {
                (name, is_enum) = (line.split([' ', '(']).nth(2).unwrap(), line.starts_with("pub enum"));
                line.trim_end_matches(" {").to_owned()
            }
            None => {
                is_enum = false;
                continue;
            }
            Some("pub fn new(") => {
                let parameters = lines.by_ref().take_while(|line| line.ends_with(',')).map(str::trim);
                format!("fn new({})", Vec::from_iter(parameters).join(" ").trim_end_matches(','))
            }
            // Every enumeration has these.
            Some(member) if member.starts_with("pub const ALL:") || member.starts_with("pub const fn ") => continue,
            Some(member) if member.starts_with("pub const ") => member.split(':').next().unwrap().to_owned(),
            Some(member) if is_enum || member.starts_with("pub ") => {
                member.trim_end_matches(" -> Self {").trim_end_matches(',').to_owned()
            }
            Some(_) => continue,
        };
        items.insert(format!("{name}: {}", item.trim_start_matches("pub ")));
    }
    items
}

/// What a caller of a schema's types loses by an edit.
fn lost_by(edit: impl FnOnce(Value) -> Value) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.copy("examples/schemas", "");
    scratch.write_json("deployment.v1.json", &edit(scratch.read_json("deployment.v1.json")));
    interface(&repository().join("examples/schemas")).difference(&interface(scratch.root())).cloned().collect()
}

#[test]
fn an_optional_member_or_a_value_takes_nothing_away() {
    assert_eq!(lost_by(|schema| schema.set("/properties/cost", json!({"type": "number"}))), [""; 0]);
    assert_eq!(lost_by(|schema| schema.set("/properties/state/enum/-", "undone")), [""; 0]);
}

#[test]
fn what_would_break_a_caller_is_noticed() {
    let reordered = lost_by(|schema| schema.set("/required", json!(["schemaVersion", "state", "artifact"])));
    assert_eq!(reordered, ["Deployment: fn new(artifact: Artifact, state: DeploymentState)"]);
    let relaxed = lost_by(|schema| schema.set("/required", json!(["schemaVersion", "artifact"])));
    assert!(relaxed.contains(&"Deployment: state: DeploymentState".to_owned()), "{relaxed:?}");
    let renamed = lost_by(|schema| schema.set("/properties/state/x-variant-names", json!({"live": "Running"})));
    assert_eq!(renamed, ["DeploymentState: Live"]);
}
