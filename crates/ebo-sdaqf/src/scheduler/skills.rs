//! A capability that names one version of a skill by its digest.

use ebo_contracts::__private::compute::sdaqf::scheduler::State;
use ebo_contracts::records::sdaqf::{FileReference, Task, TaskGraph};
use ebo_host::{Error, Result};

use crate::Policy;
use crate::agents::skills::{CAPABILITY_PREFIX, skills};
use crate::root_folder::RootFolder;

const FOLDER: &str = ".agents/skills";

/// The digests of the skills that a task needs, as a reference has them.
fn digests(task: &Task) -> Vec<String> {
    let digests = task.required_capabilities.iter().filter_map(|name| name.strip_prefix(CAPABILITY_PREFIX));
    digests.map(str::to_ascii_uppercase).collect()
}

/// The files of the skills that a task needs.
pub(super) fn skill_files(root: &RootFolder, task: &Task) -> Result<Vec<FileReference>> {
    let needed = digests(task);
    let known = if needed.is_empty() {
        Vec::new()
    } else {
        skills(root.path_of(&root.name_of(FOLDER.as_ref())?), &[], &Policy::default())?
    };
    let file = |digest: String| match known.iter().find(|skill| skill.digest == digest) {
        Some(skill) => Ok(FileReference::new(format!("{FOLDER}/{}/SKILL.md", skill.name), digest)),
        None => Err(Error::refused(format!("{} needs a skill that is not in {FOLDER}, or has changed", task.task_id))),
    };
    needed.into_iter().map(file).collect()
}

pub(super) fn check_skills_exist(root: &RootFolder, graph: &TaskGraph) -> Result<()> {
    graph.content.tasks.iter().try_for_each(|task| skill_files(root, task).map(drop))
}

/// The result of a task that needs skills cites its snapshot and then those, all unchanged.
pub(super) fn check_skills_used(
    root: &RootFolder,
    state: &State,
    task: usize,
    provenance: &[FileReference],
) -> Result<()> {
    let (needed, context) = (digests(state.definition(task)), state.context(task));
    if needed.is_empty() {
        return Ok(());
    }
    let is_skill = |file: &FileReference| file.path.starts_with(FOLDER) && file.path.ends_with("/SKILL.md");
    match provenance.split_first() {
        Some((snapshot, skills))
            if *snapshot == FileReference::new(&context.path, &context.sha256)
                && skills.iter().all(is_skill)
                && skills.iter().map(|file| &file.sha256).eq(&needed) =>
        {
            skills.iter().try_for_each(|file| root.pinned(file).map(drop))
        }
        _ => Err(Error::refused("its provenance must be the task's snapshot and then the skills that it needs")),
    }
}
