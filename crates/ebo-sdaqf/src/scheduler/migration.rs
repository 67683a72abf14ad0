//! Copying a store into version 2, under an approval that is exact, current and unspent.

use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::scheduler::Envelope;
use ebo_contracts::__private::compute::sdaqf::workflow::{Epochs, Position};
use ebo_contracts::__private::json::sdaqf::digest;
use ebo_contracts::__private::rules::sdaqf::check_current;
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Clock, Error, Result, shown};
use jiff::SignedDuration;
use serde_json::json;

use super::handle::Scheduler;
use super::store::{self, Contents, EXTENSION};
use crate::files::require;
use crate::migrate::root_identity;
use crate::root_folder::RootFolder;
use crate::spent::SpentApprovals;
use crate::time::in_seconds;

/// The approval that this migration needs, for a period of time.
fn terms(
    root: &RootFolder,
    contents: &Contents,
    [source, output]: [&str; 2],
    [issued, start, end]: [&str; 3],
) -> Result<StoreMigrationApprovalContent> {
    if contents.epochs.is_some() {
        return Err(Error::refused(format!("{source} is of version 2 already")));
    }
    let real = root.path().canonicalize().map_err(|cause| Error::io("read", root.path(), cause))?;
    let (graph_id, head) = (&contents.history.state().graph.artifact_id, Position::of(&contents.history).event_id);
    Ok(StoreMigrationApprovalContent::new(source, output, graph_id, head, root_identity(&real), issued, start, end))
}

impl Scheduler {
    /// Writes the owner's approval to copy this store, as it is now, to `new_store`. It holds for an hour.
    ///
    /// # Errors
    ///
    /// If the store is damaged or of version 2, or the output exists.
    pub fn approve_migration(
        &mut self,
        new_store: impl AsRef<Path>,
        output: impl AsRef<Path>,
        clock: Clock,
    ) -> Result<Valid<StoreMigrationApproval>> {
        let (source, target, now) =
            (self.name.clone(), self.root.name_with(new_store.as_ref(), EXTENSION)?, clock.now());
        let [start, end] = [now, now.checked_add(SignedDuration::from_hours(1)).unwrap_or(now)].map(in_seconds);
        let (contents, root) = self.contents()?;
        let approval =
            Valid::new(StoreMigrationApproval::of(terms(root, contents, [&source, &target], [&start, &start, &end])?))?;
        root.write(output.as_ref(), &*approval).map(|()| approval)
    }

    /// Copies the history into a new store of version 2, and uses the approval up. This store is left as it is.
    ///
    /// # Errors
    ///
    /// If the approval is not for exactly this copy, is not current or has been used, or the output exists.
    pub fn migrate(
        &mut self,
        output: impl AsRef<Path>,
        approval: impl AsRef<Path>,
        clock: Clock,
    ) -> Result<Valid<StoreMigrationResult>> {
        let (source, target) = (self.name.clone(), self.root.name_with(output.as_ref(), EXTENSION)?);
        let (path, file) = (self.root.output(output.as_ref(), EXTENSION)?, self.root.input(approval.as_ref())?);
        let approval = file.parse::<StoreMigrationApproval>()?;
        let given = &approval.content;
        // The write lock keeps the store at the approved event until the copy is there.
        let (result, ..) = self.change(|contents, files| {
            let period = [&*given.issued_at, &given.not_before, &given.expires_at];
            let [needed, stated] =
                [&terms(files.root, contents, [&source, &target], period)?, given].map(|it| json!(it));
            if let Some((member, value)) =
                needed.as_object().into_iter().flatten().find(|(name, it)| stated[name.as_str()] != **it)
            {
                let approval = shown(&file.path);
                return Err(Error::refused(format!(
                    "{approval} is for another migration: this one has {value} for {member}"
                )));
            }
            let now = clock.now();
            require(&file.reference.path, |findings| {
                check_current(&given.not_before, Some(&given.expires_at), now, findings)
            })?;
            let head = &given.source_current_event_head_id;
            let result = Valid::new(StoreMigrationResult::of(StoreMigrationResultContent::new(
                &source,
                &target,
                &given.source_graph_id,
                head,
                &given.root_sha256,
                head,
                &approval.artifact_id,
                in_seconds(now),
            )))?;
            let id = format!("APR-{}", digest(given));
            let scope = json!({
                "approval_id": id, "approved_at": given.not_before, "expires_at": given.expires_at,
                "contract": "m6-scheduler-store-v1-to-v2", "source_version": "1", "target_version": "2",
                "root_sha256": given.root_sha256, "source_path": source, "output_path": target,
                "source_sha256": contents.history.state().head_sha256,
                "tool_registry_path": null, "tool_registry_sha256": null,
            });
            SpentApprovals::of_migrations(files.root.path()).spend(&[(&id, digest(&scope))], clock)?;
            store::create(&path, &Contents { history: contents.history.clone(), epochs: Some(Epochs::default()) })?;
            Ok(result)
        })?;
        Ok(result)
    }
}
