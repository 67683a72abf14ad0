//! A migration's approval must be exact, current and unspent.

use std::path::{Path, PathBuf};

use ebo_contracts::__private::json::sdaqf::digest;
use ebo_contracts::__private::rules::sdaqf::check_current;
use ebo_contracts::__private::rules::sdaqf::codes::BINDING_MISMATCH;
use ebo_contracts::__private::{Findings, Inspected};
use ebo_contracts::json::Document;
use ebo_contracts::records::sdaqf::{MigrationApproval, MigrationScope};
use ebo_host::{Clock, Error, Result};
use serde_json::json;

use crate::files::read_bytes;
use crate::pinning::{MAX_BYTES, Root, inspect};
use crate::spent::{SpentApprovals, already_spent};

/// The first release left an empty file here for each approval that it spent, and those stay spent.
const EARLIER_MARKS: &str = ".sdaqf/spent-migration-approvals";

pub(super) struct Approval {
    path: PathBuf,
    file: Inspected,
    record: MigrationApproval,
    clock: Clock,
}

impl Approval {
    pub fn check(path: &Path, scope: &MigrationScope, root: &Root, clock: Clock) -> Result<Self> {
        let file = inspect::<MigrationApproval>(&read_bytes(path, MAX_BYTES)?);
        let Some(record) =
            file.get::<MigrationApproval>().filter(|_| file.is_valid()).map(|record| record.record().clone())
        else {
            return Err(Error::in_file(path, file.report().findings()));
        };
        let approval = Self { path: path.to_owned(), file, record, clock };
        approval.refuse_other_scope(scope)?;
        approval.refuse_lapsed()?;
        let is_marked = root.has(&format!("{EARLIER_MARKS}/{}", approval.id()))?;
        if is_marked { Err(already_spent(approval.id())) } else { Ok(approval) }
    }

    pub fn id(&self) -> &str {
        &self.record.approval_id
    }

    /// Of any number of processes that hold the approval, this succeeds in one.
    pub fn spend(self, root: &Root) -> Result<()> {
        self.refuse_lapsed()?;
        let MigrationApproval { approval_id, approved_at, expires_at, scope, .. } = &self.record;
        let mut terms = json!(scope);
        for (name, value) in [("approval_id", approval_id), ("approved_at", approved_at), ("expires_at", expires_at)] {
            terms[name] = json!(value);
        }
        SpentApprovals::of_migrations(root.real()).spend(&[(approval_id, digest(&terms))], self.clock)
    }

    fn refuse_other_scope(&self, scope: &MigrationScope) -> Result<()> {
        let needed = Document::of(scope).map_err(Error::cannot_run)?;
        let mut findings = Findings::new();
        for (member, value) in needed.root().members() {
            let pointer = format!("/scope/{member}");
            if self.file.root().at(&pointer) != Some(value) {
                let other = if member == "root_sha256" { "folder" } else { "migration" };
                let message = format!("the approval is for another {other}: this one has {}", value.canonical());
                findings.error(BINDING_MISMATCH, pointer, message);
            }
        }
        self.refuse(findings)
    }

    fn refuse_lapsed(&self) -> Result<()> {
        let mut findings = Findings::new();
        check_current(&self.record.approved_at, Some(&self.record.expires_at), self.clock.now(), &mut findings);
        self.refuse(findings)
    }

    fn refuse(&self, findings: Findings) -> Result<()> {
        if findings.is_empty() { Ok(()) } else { Err(Error::in_file(&self.path, self.file.place(findings.into_vec()))) }
    }
}
