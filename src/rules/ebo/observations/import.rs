//! An import manifest is named after its own content, and its patterns can be used.

use std::collections::HashSet;

use regex::Regex;
use serde_json::{Value, json};

use crate::json::{self, Digest};
use crate::records::ebo::{CommandPatterns, ImportManifest, LogRole};
use crate::rules::ebo::bundle::MANIFEST_FILE;
use crate::rules::{Findings, Rules, Subject, codes};

codes! {
    /// The attempt id of an import is derived from its manifest, and no longer fits: the manifest was edited.
    /// To give a run another task, model or patterns, import its folder again with them.
    IMPORT_ID_MISMATCH = "import-id-mismatch";
    /// The files of an import are the log, with the id `main`, and then its children as `child1`, `child2` and so on,
    /// each in a file of its own.
    IMPORT_FILES_MISNAMED = "import-files-misnamed";
    /// An import lists itself among those that it supersedes, and so would never be counted.
    IMPORT_SUPERSEDES_ITSELF = "import-supersedes-itself";
    /// A command pattern is not a regular expression of the `regex` crate, which has no look-around and no
    /// back-references. In JSON, a backslash is written twice.
    INVALID_COMMAND_PATTERN = "invalid-command-pattern";
}

/// A prefix and 96 bits of a digest: short, since every event repeats it.
pub fn import_id(prefix: &str, digest: Digest) -> String {
    format!("{prefix}-{:.24}", digest.hex())
}

/// The id that follows from a manifest, less what depends on where and when its log was imported.
pub fn import_attempt_id(manifest: &ImportManifest) -> String {
    let mut content = json!(manifest);
    let forget = |object: &mut Value, name| _ = object.as_object_mut().map(|members| members.remove(name));
    forget(&mut content, "attemptId");
    forget(&mut content, "supersedes");
    // Only the first adapter let what a user says of a log decide its events.
    if manifest.adapter_version.is_some() {
        ["taskId", "modelId", "commandPatterns"].into_iter().for_each(|label| forget(&mut content, label));
    }
    let files = content.get_mut("files").and_then(Value::as_array_mut);
    files.into_iter().flatten().for_each(|file| forget(file, "name"));
    import_id("attempt", json::digest(&content))
}

impl Rules for ImportManifest {
    fn alone(manifest: Subject<Self>, findings: &mut Findings) {
        if manifest.attempt_id != import_attempt_id(&manifest) {
            findings.error(
                IMPORT_ID_MISMATCH,
                "/attemptId",
                "this id does not follow from the manifest, which was edited",
            );
        }
        let mut paths = HashSet::from([MANIFEST_FILE]);
        for (index, file) in manifest.files.iter().enumerate() {
            let id = if index == 0 { "main".to_owned() } else { format!("child{index}") };
            if file.id != id || (file.role == LogRole::Main) != (index == 0) || !paths.insert(&file.relative_path) {
                let role = if index == 0 { "the role" } else { "another role than" };
                let message = format!("this file must have the id `{id}`, {role} `main`, and a path of its own");
                findings.error(IMPORT_FILES_MISNAMED, format_args!("/files/{index}"), message);
            }
        }
        if let Some(index) = manifest.supersedes.iter().position(|id| *id == manifest.attempt_id) {
            findings.error(
                IMPORT_SUPERSEDES_ITSELF,
                format_args!("/supersedes/{index}"),
                "this is the import's own id",
            );
        }
    }
}

impl Rules for CommandPatterns {
    fn alone(patterns: Subject<Self>, findings: &mut Findings) {
        let lists = [
            ("launchers", &patterns.launchers),
            ("test", &patterns.test),
            ("build", &patterns.build),
            ("lint", &patterns.lint),
        ];
        for (name, list) in lists {
            for (index, error) in list.iter().enumerate().filter_map(|(index, it)| Some((index, Regex::new(it).err()?)))
            {
                // The last line names the fault; those above it draw the pattern.
                let error = error.to_string();
                let fault = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
                findings.error(
                    INVALID_COMMAND_PATTERN,
                    format_args!("/{name}/{index}"),
                    format!("not a regular expression: {fault}"),
                );
            }
        }
    }
}
