//! The skills of a folder, each a `NAME/SKILL.md`.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ebo_contracts::__private::json::sdaqf::sha256;
use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::sdaqf::{is_space, is_strict_path};
use ebo_host::store::Confined;
use ebo_host::walk::Walk;
use ebo_host::{Error, Result, shown};
use serde::Serialize;

use super::lifecycle::Lifecycle;
use crate::policy::Policy;

pub(crate) const CAPABILITY_PREFIX: &str = "m2-skill-v1-";
const MAX_BYTES: u64 = 64 * 1024;

/// A skill that is well formed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Skill {
    /// The name of its folder.
    pub name: String,
    /// The digest of its file.
    pub digest: String,
    /// The name by which a task asks for exactly this version of it.
    pub capability: String,
    /// Whether it is selected.
    #[serde(flatten)]
    pub lifecycle: Lifecycle,
}

/// Checks every skill under `root`. The policy may name headings that each must have.
///
/// # Errors
///
/// Refused if there is no skill, if one is malformed, or if a selected one is missing or named twice.
pub fn skills(root: impl AsRef<Path>, selected: &[String], policy: &Policy) -> Result<Vec<Skill>> {
    let root = root.as_ref().components().as_path();
    if root.is_symlink() {
        return Err(Error::refused(format!("{} is a symbolic link", shown(root))));
    }
    let (folder, mut walk, mut files) = (Confined::new(root)?, Walk::new(root), Vec::new());
    while let Some(entry) = walk.next().transpose()? {
        if entry.depth() == 1 && entry.path().join("SKILL.md").symlink_metadata().is_ok() {
            files.push(format!("{}/SKILL.md", entry.file_name().to_string_lossy()));
        }
        if entry.depth() == 1 && entry.file_type().is_dir() {
            walk.skip_folder();
        }
    }
    files.sort();
    let read = |file: &String| {
        let name = file.trim_end_matches("/SKILL.md");
        let refuse = |why: String| Error::refused(format!("{} {why}", shown(&root.join(file))));
        let bytes = folder.read(file, MAX_BYTES).map_err(|why| refuse(why.to_string()))?;
        check(name, &bytes, &policy.skills.headings).map_err(refuse)?;
        let lifecycle = Lifecycle::of(false, selected.iter().any(|wanted| wanted == name));
        let digest = sha256(&bytes);
        let capability = capability_of(&digest);
        Ok(Skill { name: name.to_owned(), digest, capability, lifecycle })
    };
    let skills = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    if skills.is_empty() {
        return Err(Error::refused(format!("{} has no skill; each is a NAME/SKILL.md in it", shown(root))));
    }
    let mut seen = HashSet::new();
    for name in selected {
        if !skills.iter().any(|skill| skill.name == *name) {
            return Err(Error::refused(format!("{} has no skill {}", shown(root), quoted(name))));
        }
        if !seen.insert(name) {
            return Err(Error::refused(format!("the skill {name} is selected twice")));
        }
    }
    Ok(skills)
}

/// The capability that names the skill whose file has this digest.
pub(crate) fn capability_of(digest: &str) -> String {
    format!("{CAPABILITY_PREFIX}{}", digest.to_ascii_lowercase())
}

/// What is wrong with a skill, as the rest of a sentence that starts with its file's name.
fn check(name: &str, bytes: &[u8], headings: &[String]) -> Result<(), String> {
    let is_slug = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if !is_slug || name.len() > 64 || !is_strict_path(name) {
        return Err("needs a folder whose name is a small letter and up to 63 small letters, digits and `-`".to_owned());
    }
    let text = std::str::from_utf8(bytes).map_err(|_| "is not UTF-8")?.replace("\r\n", "\n");
    if text.starts_with('\u{feff}') || text.contains('\r') {
        return Err("has a byte-order mark or a lone carriage return; save it as plain UTF-8".to_owned());
    }
    let lines: Vec<_> = text.lines().collect();
    let end = lines.iter().skip(1).position(|line| *line == "---").filter(|_| lines[0] == "---");
    let end =
        end.ok_or("does not start with its name and description between two lines of just `---`, without spaces")?;
    let mut values = HashMap::new();
    for (number, line) in (2..).zip(&lines[1..=end]) {
        let entry = line.split_once(':').map(|(key, value)| (key, value.trim_matches(is_space)));
        match entry.filter(|(_, value)| !value.is_empty()).map(|(key, value)| values.insert(key, value)) {
            None => return Err(format!("needs `key: value` on line {number}, all on that line")),
            Some(Some(_)) => return Err(format!("repeats a key on line {number}")),
            Some(None) => {}
        }
    }
    if values.get("name") != Some(&name) || !values.contains_key("description") {
        return Err(format!("needs `name: {name}`, without quotation marks, and a `description`"));
    }
    let has_section = |heading: &&String| {
        let from = lines.iter().skip_while(|line| line.trim_end().strip_prefix("## ") != Some(heading.as_str()));
        from.skip(1).take_while(|line| !line.starts_with("## ")).any(|line| !line.trim().is_empty())
    };
    let missing = headings.iter().find(|heading| !has_section(heading));
    missing.map_or(Ok(()), |heading| Err(format!("needs text under the heading {}", quoted(&format!("## {heading}")))))
}
