//! snapshots/released/ holds each of our contracts as it was released. A schema may widen from there, and no more.

use std::fs;
use std::path::Path;

use ebo_codegen::Schemas;

use crate::support::{Ran, command, repository};

const RELEASED: &str = "snapshots/released";

/// Writes each contract, less its prose, to its own path under `released`.
fn record(schemas: &Path, released: &Path) {
    for schema in Schemas::read(schemas).unwrap().standalone().into_iter().filter(|s| s.contract().is_some()) {
        let file = released.join(schema.origin("").file.strip_prefix(schemas).unwrap());
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, format!("{}\n", schema.without_prose())).unwrap();
    }
}

#[test]
fn no_released_schema_is_narrowed() {
    let (root, released) = (repository(), repository().join(RELEASED));
    if crate::is_regenerating() && !released.exists() {
        record(&root.join("schemas"), &released);
    }
    let Ran { status, stdout, stderr } = Ran::of(command(&root).args(["schema", "diff", RELEASED, "schemas"]));
    assert_eq!(status, 0, "{stdout}{stderr}Make this change in a new version: see docs/schemas.md.");
    if crate::is_regenerating() {
        fs::remove_dir_all(&released).unwrap();
        record(&root.join("schemas"), &released);
    } else {
        // A widening that is not recorded could be taken back unnoticed.
        assert!(stdout.starts_with("0 widening"), "{stdout}{RELEASED} is behind\n{}", crate::REGENERATE);
    }
}
