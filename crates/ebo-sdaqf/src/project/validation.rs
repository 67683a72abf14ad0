//! Checking the files of a project's folder.

use std::collections::HashSet;
use std::path::Path;

use ebo_contracts::__private::rules::sdaqf::is_space;
use ebo_host::shown;
use serde::Serialize;
use serde_json::Value;

use super::init::STATE_FILE;
use super::is_real_folder;
use crate::files::{MAX_RECORD_BYTES, read_bytes};
use crate::workspace::Kept;

type Faults = fn(&Value) -> Vec<String>;

/// The files of a project in SDAQF's first form, in which no schema is run.
const EARLY_FILES: [(&str, Faults); 8] = [
    ("manifest.json", of_manifest),
    ("requirements.json", of_requirements),
    ("evidence.json", of_object),
    ("approval.json", of_object),
    ("execution-attempt.json", of_object),
    ("handoff.json", of_object),
    ("tool-registry.json", of_object),
    ("agent-registry.json", of_object),
];

/// What is wrong with a project's files.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// Whether nothing is.
    pub valid: bool,
    /// A sentence for each fault, which names its file.
    pub errors: Vec<String>,
    /// The files that could be read.
    pub files_checked: Vec<String>,
}

/// Checks the records in `.sdaqf` of a project that has been set up and has a baseline. Any other folder must have the
/// eight files of SDAQF's first form.
pub fn validate(project: impl AsRef<Path>) -> Validation {
    let project = project.as_ref();
    let (mut errors, mut files_checked) = (Vec::new(), Vec::new());
    if !is_real_folder(project) {
        errors.push(format!("{} is missing, or is a file or a link", shown(project)));
    } else if keeps_records(project) && project.join(Kept::Baseline.name()).exists() {
        for kept in Kept::ALL.into_iter().filter(|kept| project.join(kept.name()).symlink_metadata().is_ok()) {
            errors.extend(kept.check(&project.join(kept.name())).err().map(|error| error.to_string()));
            files_checked.push(kept.name().to_owned());
        }
    } else {
        for (name, faults) in EARLY_FILES {
            match read_bytes(&project.join(name), MAX_RECORD_BYTES).map(|bytes| serde_json::from_slice(&bytes)) {
                Ok(Ok(value)) => {
                    errors.extend(faults(&value).into_iter().map(|fault| format!("{name}: {fault}")));
                    files_checked.push(name.to_owned());
                }
                Ok(Err(fault)) => errors.push(format!("{name} is not JSON in plain UTF-8: {fault}")),
                Err(error) => errors.push(error.to_string()),
            }
        }
    }
    Validation { valid: errors.is_empty(), errors, files_checked }
}

/// Whether the project was made by `init`, and is not in the first form.
pub(super) fn keeps_records(project: &Path) -> bool {
    project.join(STATE_FILE).is_file() && !project.join("requirements.json").exists()
}

fn is_made_of(value: &Value, is_allowed: impl Fn(u8) -> bool) -> bool {
    value.as_str().is_some_and(|text| !text.is_empty() && text.bytes().all(is_allowed))
}

fn of_object(value: &Value) -> Vec<String> {
    Vec::from_iter((!value.is_object()).then(|| "it is not an object".to_owned()))
}

fn of_manifest(manifest: &Value) -> Vec<String> {
    let Some(members) = manifest.as_object() else { return of_object(manifest) };
    let missing = ["schema_version", "project_id", "title", "source_spec"].into_iter();
    let mut faults: Vec<_> =
        missing.filter(|name| !members.contains_key(*name)).map(|name| format!("{name} is missing")).collect();
    if !is_made_of(&manifest["project_id"], |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
        faults.push("project_id must be small letters, digits and `-`".to_owned());
    }
    let digest = &manifest["source_spec"]["sha256"];
    if !is_made_of(digest, |byte| byte.is_ascii_hexdigit()) || digest.as_str().map(str::len) != Some(64) {
        faults.push("source_spec must be an object with a sha256 of 64 hexadecimal digits".to_owned());
    }
    faults
}

fn of_requirements(requirements: &Value) -> Vec<String> {
    let Some(items) = requirements.as_array() else { return vec!["it is not an array".to_owned()] };
    let (mut faults, mut ids, mut has_repeats) = (Vec::new(), HashSet::new(), false);
    for (index, item) in items.iter().enumerate() {
        let mut require = |holds: bool, fault: &str| faults.extend((!holds).then(|| format!("/{index}{fault}")));
        if !item.is_object() {
            require(false, " is not an object");
            continue;
        }
        let is_id = is_made_of(&item["id"], |byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'-'));
        let id = item["id"].as_str().filter(|id| is_id && id.starts_with(|first: char| first.is_ascii_uppercase()));
        has_repeats |= id.is_some_and(|id| !ids.insert(id));
        require(id.is_some(), "/id must be a capital, and then capitals, digits and `-`");
        require(item["statement"].as_str().is_some_and(|text| !text.chars().all(is_space)), "/statement must be text");
        let criteria = item["acceptance_criteria"].as_array();
        require(criteria.is_some_and(|list| !list.is_empty()), "/acceptance_criteria must list a criterion");
    }
    faults.extend(has_repeats.then(|| "two requirements have the same id".to_owned()));
    faults
}
