//! The lists of approvals that have been used. They have SDAQF's form, so its tools and `ebo` honour each other's.

use std::path::{Path, PathBuf};

use ebo_contracts::__private::compute::sdaqf::values::is_digest;
use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::__private::rules::sdaqf::timestamp;
use ebo_contracts::json::Document;
use ebo_host::store::Lock;
use ebo_host::{Clock, Error, Result, shown, store};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::files::{create_state_folder, read_bytes};
use crate::time::utc;

/// The text of our lock files. SDAQF's tools leave theirs empty.
const OUR_LOCK: &[u8] = b"ebo\n";

pub(crate) struct SpentApprovals {
    root: PathBuf,
    name: &'static str,
    max_entries: usize,
    max_bytes: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct List {
    schema_version: String,
    consumed: Vec<Entry>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    approval_id: String,
    claimed_at: String,
    scope_digest: String,
}

impl SpentApprovals {
    pub fn of_tools(root: &Path) -> Self {
        Self { root: root.into(), name: "execution-approval-consumption", max_entries: 4096, max_bytes: 1_000_000 }
    }

    pub fn of_migrations(root: &Path) -> Self {
        Self { root: root.into(), name: "migration-approval-consumption", max_entries: 1024, max_bytes: 256 * 1024 }
    }

    /// Spends all of the approvals, or none. Each is an id with the digest of its terms. Of any number of processes
    /// that hold one approval, this succeeds in one.
    pub fn spend(&self, approvals: &[(&str, String)], clock: Clock) -> Result<()> {
        let folder = create_state_folder(&self.root)?;
        let _turn = Lock::folder(&folder)?;
        // SDAQF's tools know only a lock file. One of ours that is found while we have the turn was left by a crash.
        let lock = folder.join(self.name).with_extension("lock");
        if !read_bytes(&lock, 16).is_ok_and(|text| text == OUR_LOCK) {
            let busy = format!("{} exists; if no other program is spending an approval, remove it", shown(&lock));
            store::refuse_existing(&lock).map_err(|_| Error::refused(busy))?;
            store::write_new(&lock, OUR_LOCK)?;
        }
        let added = self.add(&lock.with_extension("json"), approvals, clock.now());
        // If it stays, the next caller takes it for one that a crash left.
        _ = std::fs::remove_file(lock);
        added
    }

    fn add(&self, path: &Path, approvals: &[(&str, String)], now: Timestamp) -> Result<()> {
        let mut list = self.read(path, now)?;
        for (id, digest) in approvals {
            let found = list.consumed.binary_search_by(|entry| entry.approval_id.as_str().cmp(id));
            let place = found.err().ok_or_else(|| already_spent(id))?;
            let entry = Entry { approval_id: (*id).to_owned(), claimed_at: utc(now), scope_digest: digest.clone() };
            list.consumed.insert(place, entry);
        }
        let text = written(&list);
        if list.consumed.len() > self.max_entries || text.len() > self.max_bytes {
            let cure = "remove the entries of approvals that have expired";
            return Err(Error::refused(format!("{} is full; {cure}", shown(path))));
        }
        store::replace(path, text.as_bytes())
    }

    fn read(&self, path: &Path, now: Timestamp) -> Result<List> {
        if path.symlink_metadata().is_err_and(|cause| cause.kind() == std::io::ErrorKind::NotFound) {
            return Ok(List { schema_version: "1.0".to_owned(), consumed: Vec::new() });
        }
        let damaged = |why: &str| Error::refused(format!("{} cannot be trusted: {why}", shown(path)));
        let document =
            Document::parse(&read_bytes(path, self.max_bytes as u64)?).map_err(|_| damaged("it is not JSON"))?;
        let list = document.root().read::<List>().ok().filter(|list| list.schema_version == "1.0");
        let list = list.ok_or_else(|| damaged("it is not a list of spent approvals"))?;
        if !list.consumed.is_sorted_by(|one, next| one.approval_id < next.approval_id) {
            return Err(damaged("its ids are repeated or out of order"));
        }
        for Entry { approval_id, claimed_at, scope_digest } in &list.consumed {
            match timestamp(claimed_at).filter(|_| is_approval_id(approval_id) && is_digest(scope_digest)) {
                None => return Err(damaged("an entry has a malformed id, time or digest")),
                Some(time) if time > now => return Err(damaged(&format!("{approval_id} was spent later than now"))),
                Some(_) => {}
            }
        }
        Ok(list)
    }
}

pub(crate) fn already_spent(id: &str) -> Error {
    Error::refused(format!("the approval {id} has already been used; ask for a new one, with a new id"))
}

fn is_approval_id(id: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'-';
    let is_name = |name: &str| (3..=64).contains(&name.len()) && !name.starts_with('-') && name.bytes().all(is_allowed);
    id.strip_prefix("APR-").is_some_and(is_name)
}
