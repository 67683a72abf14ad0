//! The folder from which the scheduler and the solver take every path, be it a user's or a record's.

#![cfg_attr(not(feature = "scheduler"), allow(dead_code))]

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use ebo_contracts::__private::json::sdaqf::{sha256, written};
use ebo_contracts::__private::link;
use ebo_contracts::records::sdaqf::{FileReference, TaskGraph};
use ebo_contracts::{Context, Finding, Record, Valid};
use ebo_host::store::Confined;
use ebo_host::walk::has_extension;
use ebo_host::{Error, Result, shown, store};

use crate::files::MAX_RECORD_BYTES;
use crate::pinning::{MAX_BYTES, Pinned, inspect};

pub(crate) const JSON: &str = "json";

/// What the file system says of a file. While that stays the same, the file has not been written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    /// Unlike the time above, a program cannot set this back.
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let found = path.symlink_metadata().ok()?;
        Some(Self {
            size: found.len(),
            modified: found.modified().ok(),
            #[cfg(unix)]
            inode_and_change: (found.ino(), found.ctime(), found.ctime_nsec()),
        })
    }
}

/// A root from which relative paths start. It remembers which files were read through it.
#[derive(Debug)]
pub(crate) struct RootFolder {
    folder: Confined,
    /// SDAQF's solver commands let the path of a record step back, as long as it stays inside.
    allows_parent: bool,
    read: Mutex<HashMap<String, Option<Stamp>>>,
}

impl RootFolder {
    pub fn open(path: &Path) -> Result<Self> {
        // Without its final `/` or `/.`, a link is seen as one.
        let path: PathBuf = path.components().collect();
        if path.is_symlink() {
            return Err(Error::refused(format!("the root, {}, is a symbolic link", shown(&path))));
        }
        Ok(Self { folder: Confined::new(&path)?, allows_parent: false, read: Mutex::default() })
    }

    pub fn open_for_solver(path: &Path) -> Result<Self> {
        let absolute = std::path::absolute(path).map_err(|cause| Error::io("read", path, cause))?;
        if absolute.components().any(|it| it == Component::ParentDir) || absolute.ancestors().any(Path::is_symlink) {
            return Err(Error::refused(format!("the way to the root, {}, has `..` or a symbolic link", shown(path))));
        }
        Ok(Self { allows_parent: true, ..Self::open(path)? })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        let path = self.path().join(name);
        path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned)
    }

    /// The `/`-separated name below the root of a path that a user gave. It need not exist.
    pub fn name_of(&self, path: &Path) -> Result<String> {
        let refuse = |why: &str| Error::refused(format!("{} {why}", shown(path)));
        let outside = || refuse(&format!("is not inside the root, {}", shown(self.path())));
        let mut roots = std::path::absolute(self.path()).into_iter().chain(self.path().canonicalize());
        let below = if path.is_absolute() { roots.find_map(|root| path.strip_prefix(root).ok()) } else { Some(path) };
        let may_step_back = self.allows_parent && has_extension(path, &[JSON]);
        let mut names = Vec::new();
        for component in below.ok_or_else(outside)?.components() {
            match component {
                Component::Normal(name) => names.push(name.to_str().ok_or_else(|| refuse("is not UTF-8"))?),
                Component::CurDir => {}
                Component::ParentDir if may_step_back => _ = names.pop().ok_or_else(outside)?,
                _ => return Err(refuse("must stay below the root, without `..`")),
            }
            if !names.is_empty() && self.path_of(&names.join("/")).is_symlink() {
                return Err(refuse("is, or lies behind, a symbolic link"));
            }
        }
        Ok(names.join("/"))
    }

    /// As `name_of`, for a file whose name must end in the extension.
    pub fn name_with(&self, path: &Path, extension: &str) -> Result<String> {
        if !has_extension(path, &[extension]) {
            return Err(Error::refused(format!("the name of {} must end in .{extension}", shown(path))));
        }
        self.name_of(path)
    }

    /// Where a new file may be written: nothing has its name, and its folder exists.
    pub fn output(&self, path: &Path, extension: &str) -> Result<PathBuf> {
        let output = self.path_of(&self.name_with(path, extension)?);
        if !store::folder_of(&output).is_dir() {
            return Err(Error::refused(format!("the folder of {} does not exist", shown(&output))));
        }
        store::refuse_existing(&output).map(|()| output)
    }

    /// Writes a new file in SDAQF's written form.
    pub fn write(&self, path: &Path, value: &impl serde::Serialize) -> Result<()> {
        store::write_new(&self.output(path, JSON)?, written(value).as_bytes())
    }

    /// Reads the file of a record that a user named.
    pub fn input(&self, path: &Path) -> Result<Pinned> {
        self.file(&self.name_with(path, JSON)?)
    }

    /// Reads a file of up to 1 MiB, which is all that the scheduler and the solver take.
    pub fn file(&self, name: &str) -> Result<Pinned> {
        self.file_up_to(name, MAX_BYTES)
    }

    /// Reads a record of any size that SDAQF allows, such as a baseline or a workflow's state.
    pub fn large_file(&self, name: &str) -> Result<Pinned> {
        self.file_up_to(name, MAX_RECORD_BYTES)
    }

    fn file_up_to(&self, name: &str, limit: u64) -> Result<Pinned> {
        let path = self.path_of(name);
        let bytes = ebo_contracts::Root::read(self, name, limit).map_err(|cause| Error::io("read", &path, cause))?;
        Ok(Pinned { path, reference: FileReference::new(name, sha256(&bytes)), bytes })
    }

    /// Reads the file that a record pins, which must be unchanged.
    pub fn pinned(&self, reference: &FileReference) -> Result<Pinned> {
        let file = self.file(&reference.path)?;
        if file.reference != *reference {
            return Err(Error::refused(format!(
                "{} does not have the digest that is pinned for it",
                shown(&file.path)
            )));
        }
        Ok(file)
    }

    /// A record that holds with every file that it rests on. `forbids` picks the warnings that count as errors.
    pub fn check<T: Record>(&self, shown_as: &Path, bytes: &[u8], forbids: fn(&Finding) -> bool) -> Result<Valid<T>> {
        let (record, mut context) = (inspect::<T>(bytes), Context::default());
        context.root = Some(self);
        let report = link(&record, &[], context).report;
        let faults: Vec<_> = report.findings().iter().filter(|it| it.is_error() || forbids(it)).cloned().collect();
        if faults.is_empty() { Ok(record.into_valid()?) } else { Err(Error::in_file(shown_as, faults)) }
    }

    pub fn check_graph(&self, shown_as: &Path, bytes: &[u8]) -> Result<Valid<TaskGraph>> {
        self.check(shown_as, bytes, |_| false)
    }

    /// Whether a file that was read has been written since. If so, all are forgotten.
    pub fn take_changes(&self) -> bool {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let has_changed = read.iter().any(|(name, stamp)| Stamp::of(&self.path().join(name)) != *stamp);
        if has_changed {
            read.clear();
        }
        has_changed
    }
}

impl ebo_contracts::Root for RootFolder {
    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        // Stamped first, so that a write during the reading shows later.
        let stamp = Stamp::of(&self.path().join(path));
        let bytes = ebo_contracts::Root::read(&self.folder, path, limit)?;
        self.read.lock().unwrap_or_else(PoisonError::into_inner).entry(path.to_owned()).or_insert(stamp);
        Ok(bytes)
    }
}
