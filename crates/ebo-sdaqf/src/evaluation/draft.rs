//! Starting a suite from a folder of projects, with every id and digest filled in.

use std::path::{Path, PathBuf};

use ebo_contracts::records::sdaqf::{
    EvaluationProject, EvaluationRun, EvidenceStatus, PairedSuite, Platform, RunCost, RunCostStatus, RunEvidence,
    RunEvidenceType, RunInputs,
};
use ebo_host::store::{self, Confined};
use ebo_host::walk::Walk;
use ebo_host::{Error, Result, shown};
use jiff::Timestamp;

use super::project::{digest, expected, sides};
use crate::checkout::Tree;
use crate::files::seal;
use crate::time::utc;
use crate::tools::this_platform;

const NOT_RECORDED: &str = "Not recorded.";

/// What all runs of a suite had in common.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conditions {
    /// The model.
    pub model: String,
    /// The program that ran it.
    pub client: String,
    /// A checkout of the repository as it was when the runs began.
    pub starting_repository: PathBuf,
    /// The system that they ran on.
    pub platform: Platform,
}

impl Conditions {
    /// Conditions on this machine's kind of system.
    pub fn new(model: impl Into<String>, client: impl Into<String>, starting_repository: impl Into<PathBuf>) -> Self {
        let platform = this_platform();
        Self { model: model.into(), client: client.into(), starting_repository: starting_repository.into(), platform }
    }
}

/// Writes `suite.json` in a folder, and an expectation and two runs in each of its subfolders. It gives their paths.
///
/// A subfolder holds `specification.md`, `task.md` and, for both `structured` and `unstructured`, `NAME.md` with the
/// instructions and a folder `NAME` of evidence. A new run has implemented nothing and its evidence is not verified,
/// so it is blocked until somebody says otherwise in its file.
///
/// # Errors
///
/// Refused, with nothing written, if a file is missing or one of the records exists.
pub fn draft(folder: impl AsRef<Path>, conditions: &Conditions, now: Timestamp) -> Result<Vec<PathBuf>> {
    let folder = Confined::new(folder.as_ref())?;
    let start = Tree::observe(&conditions.starting_repository, &Default::default())?;
    let (mut pairs, mut outputs) = (Vec::new(), Vec::new());
    for id in names_in(folder.path(), true)? {
        let [specification, task, with, without, expectation, structured, unstructured] = [
            "specification.md",
            "task.md",
            "structured.md",
            "unstructured.md",
            "expectation.json",
            "structured.json",
            "unstructured.json",
        ]
        .map(|name| format!("{id}/{name}"));
        let files =
            EvaluationProject::new(&id, specification, task, with, without, expectation, structured, unstructured);
        let expectation = expected(&folder, &files)?;
        let (specification, task) = (&expectation.source_sha256, digest(&folder, &files.task)?);
        let Conditions { model, client, platform, .. } = conditions;
        let inputs =
            RunInputs::new(&id, specification, task, start.digest(), model, client, *platform, "0.0", 1, "TRIAL-1");
        outputs.push((files.expectation.clone(), seal(&expectation)?.1));
        for (workflow, path, instructions) in sides(&files) {
            let name = path.trim_end_matches(".json");
            let run = EvaluationRun::new(
                format!("RUN-{}", name.replace('/', "-").to_ascii_uppercase()),
                workflow,
                inputs.clone(),
                format!("The instructions in {instructions}."),
                digest(&folder, instructions)?,
                Vec::new(),
                Vec::new(),
                Vec::new(),
                Vec::new(),
                Vec::new(),
                Vec::new(),
                vec![NOT_RECORDED.to_owned()],
                vec![NOT_RECORDED.to_owned()],
                evidence(&folder, name, now)?,
                Vec::new(),
                RunCost::new(RunCostStatus::NotVerified, None, None, None, None, Some(NOT_RECORDED.to_owned())),
                vec!["One run of each kind, as somebody recorded it.".to_owned()],
            );
            outputs.push((path.clone(), seal(&run).map_err(|error| error.context(path))?.1));
        }
        pairs.push(files);
    }
    outputs.push(("suite.json".to_owned(), seal(&PairedSuite::new("EVS-1", pairs, Vec::new(), Vec::new()))?.1));
    let paths: Vec<_> = outputs.iter().map(|(path, _)| folder.path().join(path)).collect();
    paths.iter().try_for_each(|path| store::refuse_existing(path))?;
    paths.iter().zip(&outputs).try_for_each(|(path, (_, text))| store::write_new(path, text.as_bytes()))?;
    Ok(paths)
}

fn evidence(suite: &Confined, folder: &str, now: Timestamp) -> Result<Vec<RunEvidence>> {
    let item = |(number, name): (u32, String)| {
        let (id, path) = (format!("EV-{number}"), format!("{folder}/{name}"));
        let (digest, status) = (digest(suite, &path)?, EvidenceStatus::NotVerified);
        Ok(RunEvidence::new(id, RunEvidenceType::Test, status, path, digest, utc(now), NOT_RECORDED))
    };
    (1..).zip(names_in(&suite.path().join(folder), false)?).map(item).collect()
}

/// The folders, or the files, in a folder. It is an error if there is none.
fn names_in(folder: &Path, folders: bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in Walk::new(folder).keeping(|entry| entry.depth() <= 1) {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy();
        if entry.depth() == 1 && entry.file_type().is_dir() == folders && !name.starts_with('.') {
            names.push(name.into_owned());
        }
    }
    let wanted = if folders { "folder of a project" } else { "file of evidence" };
    if names.is_empty() { Err(Error::refused(format!("{} holds no {wanted}", shown(folder)))) } else { Ok(names) }
}
