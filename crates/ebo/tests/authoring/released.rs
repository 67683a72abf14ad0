//! snapshots/released/ holds each of our contracts as it was released. A schema may widen from there, and no more.

use std::collections::BTreeMap;
use std::fs;

use ebo_codegen::Schemas;

use crate::support::{Ran, command, files_under, repository};

const RELEASED: &str = "snapshots/released";

#[test]
fn no_released_schema_is_narrowed() {
    let root = repository();
    let diff = Ran::of(command(&root).args(["schema", "diff", RELEASED, "schemas"]));
    assert_eq!(diff.status, 0, "{}{}Make this change in a new version: see docs/schemas.md.", diff.stdout, diff.stderr);

    // A widening that is not recorded could be taken back unnoticed.
    let mut current = BTreeMap::new();
    for schema in Schemas::read(root.join("schemas")).unwrap().standalone() {
        let file = root.join(RELEASED).join(schema.origin("").file.strip_prefix(root.join("schemas")).unwrap());
        if schema.contract().is_some() {
            current.insert(file, format!("{}\n", schema.without_prose()));
        }
    }
    let recorded = files_under(&root.join(RELEASED));
    if crate::is_regenerating() {
        recorded.iter().filter(|file| !current.contains_key(*file)).for_each(|moved| fs::remove_file(moved).unwrap());
        for (file, text) in current {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
    } else {
        assert_eq!(diff.stdout.lines().count(), 1, "{}{RELEASED} is behind\n{}", diff.stdout, crate::REGENERATE);
    }
}
