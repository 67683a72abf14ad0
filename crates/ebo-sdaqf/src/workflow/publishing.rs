//! Writing the files that a store has promised.

use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::workflow::{Epochs, Step};
use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::__private::rules::sdaqf::is_strict_path;
use ebo_contracts::records::sdaqf::ReceiptStatus;
use ebo_host::store::{self, Lock};
use ebo_host::{Error, Result, shown};

use super::handle::{View, Workflow};
use crate::root_folder::{JSON, RootFolder};
use crate::scheduler::Scheduler;

/// Where a workflow's store and outputs lie.
pub(super) const FOLDER: &str = "workflow/";

fn names_in(folder: &Path) -> impl Iterator<Item = String> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name().to_string_lossy().into_owned())
}

/// Waits until no other command of a workflow writes below this root, and clears what a killed one left half written.
pub(super) fn take_turn(scheduler: &mut Scheduler) -> Result<Lock> {
    let folder = scheduler.root.path_of(FOLDER);
    if !folder.is_dir() {
        return Err(Error::refused(format!("a workflow's files lie in {}, which does not exist", shown(&folder))));
    }
    let turn = Lock::folder(&folder)?;
    let (contents, root) = scheduler.contents()?;
    let receipts = contents.epochs()?.by_plan().values().flat_map(|epoch| &epoch.head.content.receipts);
    for receipt in receipts.filter(|receipt| receipt.status == ReceiptStatus::Reserved) {
        let path = root.path_of(&root.name_of(receipt.path.as_ref())?);
        store::clear_leftovers(store::folder_of(&path));
    }
    Ok(turn)
}

/// The path from the root of an output that no file, receipt or tracked name has, in any case of its letters.
pub(super) fn new_output(root: &RootFolder, epochs: &Epochs, view: &View, given: &Path) -> Result<String> {
    let (name, path) = (root.name_with(given, JSON)?, root.output(given, JSON)?);
    if !name.starts_with(FOLDER) || !is_strict_path(&name) {
        return Err(Error::refused(format!(
            "{} must lie under {FOLDER}, and have only letters, digits and `._-`",
            shown(given)
        )));
    }
    let (folder, file) = (store::folder_of(&path), name.rsplit('/').next().unwrap_or(""));
    let promised = epochs.by_plan().values().flat_map(|epoch| &epoch.head.content.receipts).map(|it| it.path.as_str());
    let mut known = promised.chain(view.checkout.iter().flat_map(|checkout| checkout.published_paths()));
    if known.any(|other| other.eq_ignore_ascii_case(&name))
        || names_in(folder).any(|other| other.eq_ignore_ascii_case(file))
    {
        return Err(Error::refused(format!("the name {name} is taken, though perhaps in other capitals")));
    }
    Ok(name)
}

/// Writes a file, unless it is there already with these very bytes.
pub(super) fn write_once(root: &RootFolder, name: &str, text: &str) -> Result<()> {
    let path = root.path_of(&root.name_of(name.as_ref())?);
    if path.symlink_metadata().is_err() {
        return store::write_new(&path, text.as_bytes());
    }
    check_written(root, name, text)
}

pub(super) fn check_written(root: &RootFolder, name: &str, text: &str) -> Result<()> {
    let cure = "remove what is there, and `ebo sdaqf workflow recover` writes it again";
    match root.large_file(name) {
        Ok(file) if file.bytes == text.as_bytes() => Ok(()),
        _ => Err(Error::refused(format!("{name} is missing, or is not as it was written; {cure}"))),
    }
}

/// The id, path and text of each of a step's records, in the order in which they are written.
pub(super) fn files_of(step: &Step) -> Vec<(&str, &str, String)> {
    let outcome = step.outcome.as_ref().zip(step.outputs.outcome.as_deref());
    let mut files = vec![
        (&*step.event.artifact_id, &*step.outputs.event, written(&step.event)),
        (&*step.state.artifact_id, &*step.outputs.state, written(&step.state)),
    ];
    files.extend(outcome.map(|(outcome, path)| (&*outcome.artifact_id, path, written(outcome))));
    files
}

impl Workflow {
    /// Keeps one promise. It may have been kept before, in whole or in part.
    pub(super) fn publish(&mut self, plan_id: &str, id: &str, path: &str, text: &str) -> Result<()> {
        write_once(&self.scheduler.root, path, text)?;
        self.confirm(plan_id, Some(id))
    }

    pub(super) fn publish_step(&mut self, step: &Step) -> Result<()> {
        let plan_id = &step.event.content.plan_id;
        files_of(step).into_iter().try_for_each(|(id, path, text)| self.publish(plan_id, id, path, &text))?;
        if step.outcome.is_some() { self.confirm(plan_id, None) } else { Ok(()) }
    }

    fn confirm(&mut self, plan_id: &str, id: Option<&str>) -> Result<()> {
        self.scheduler
            .change(|contents, _| contents.epochs_mut()?.0.confirm(plan_id, id).map_err(Error::refused))
            .map(drop)
    }
}
