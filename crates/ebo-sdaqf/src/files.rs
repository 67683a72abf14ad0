//! Reading and writing SDAQF's files, which are regular, never links, and in a written form of their own.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::__private::{Findings, Inspected, Reading, link, quoted};
use ebo_contracts::json::{Document, Node};
use ebo_contracts::{Context, Record, Valid, parse};
use ebo_host::store::{Confined, Unreadable};
use ebo_host::walk::has_extension;
use ebo_host::{Error, Result, shown, store};

use crate::pinning::inspect;

/// Where a project keeps its local state.
pub(crate) const STATE_FOLDER: &str = ".sdaqf";
/// The most that any SDAQF record may hold. Each contract's own limit is one of its rules.
pub(crate) const MAX_RECORD_BYTES: u64 = 16 * 1024 * 1024;

/// The valid record in a regular file.
///
/// # Errors
///
/// If the file cannot be read, is a link, or holds no valid record of this contract.
pub fn read<T: Record>(path: &Path) -> Result<Valid<T>> {
    parse(&read_bytes(path, MAX_RECORD_BYTES)?).map_err(|invalid| Error::in_file(path, invalid.findings()))
}

/// As [`read`], for a file that SDAQF's own tools would read too: it is named `.json`, and has no byte-order mark.
///
/// # Errors
///
/// As for [`read`], and refused for another name or a mark.
pub fn read_strictly<T: Record>(path: &Path) -> Result<Valid<T>> {
    let bytes = read_bytes(path, MAX_RECORD_BYTES)?;
    require_json_name(path)?;
    if matches!(bytes.first(), Some(0xef | 0xfe | 0xff)) {
        return Err(Error::refused(format!("{} starts with a byte-order mark; save it as plain UTF-8", shown(path))));
    }
    parse(&bytes).map_err(|invalid| Error::in_file(path, invalid.findings()))
}

pub(crate) fn require_json_name(path: &Path) -> Result<()> {
    if has_extension(path, &["json"]) {
        Ok(())
    } else {
        Err(Error::refused(format!("{} is no record: its name must end in .json", shown(path))))
    }
}

/// The text of a top-level member, by which to tell which of several contracts a file is of.
pub(crate) fn member_of(path: &Path, name: &str) -> Option<String> {
    let document = Document::parse(&read_bytes(path, MAX_RECORD_BYTES).ok()?).ok()?;
    document.root().get(name)?.as_str().map(str::to_owned)
}

/// The `artifact_type` and `artifact_id` of the valid record in a file. Both are empty if it is no envelope.
pub(crate) fn envelope_type_and_id(path: &Path) -> Result<(String, String)> {
    let record = Inspected::new(read_bytes(path, MAX_RECORD_BYTES)?, &Reading::default());
    let report = link(&record, &[], Context::default()).report;
    if !report.is_valid() {
        return Err(Error::in_file(path, report.findings()));
    }
    let member = |name| record.root().get(name).and_then(Node::as_str).unwrap_or_default().to_owned();
    Ok((member("artifact_type"), member("artifact_id")))
}

/// As [`require`], for the record in a file. A refusal gives the line of each finding.
pub(crate) fn require_of<T: Record>(path: &Path, rules: impl FnOnce(&mut Findings)) -> Result<()> {
    let mut findings = Findings::new();
    rules(&mut findings);
    if !findings.has_errors() {
        return Ok(());
    }
    Err(Error::in_file(path, inspect::<T>(&read_bytes(path, MAX_RECORD_BYTES)?).place(findings.into_vec())))
}

/// The bytes of a regular file. The folders on the way to it are the user's choice, and may be links.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let cannot_read = |cause| Error::io("read", path, cause);
    let refuse = |why: Unreadable| match why {
        Unreadable::Io(cause) => cannot_read(cause),
        why => Error::refused(format!("{} {why}", shown(path))),
    };
    match path.symlink_metadata().map_err(cannot_read)?.file_type() {
        kind if kind.is_symlink() => Err(refuse(Unreadable::Link)),
        kind if kind.is_dir() => Err(cannot_read(io::ErrorKind::IsADirectory.into())),
        kind if kind.is_file() => Confined::read_open(File::open(path).map_err(cannot_read)?, limit).map_err(refuse),
        _ => Err(refuse(Unreadable::NotAFile)),
    }
}

/// A record with the text of its file. It is the text that is validated, since SDAQF limits the size of files.
pub(crate) fn seal<T: Record + serde::Serialize>(record: &T) -> Result<(Valid<T>, String)> {
    let text = written(record);
    Ok((parse(text.as_bytes())?, text))
}

/// Runs rules that reading a record leaves unchecked for want of a companion or the time. A refusal calls it `name`.
pub(crate) fn require(name: &str, rules: impl FnOnce(&mut Findings)) -> Result<()> {
    let mut findings = Findings::new();
    rules(&mut findings);
    if findings.has_errors() { Err(Error::in_file(quoted(name), findings.into_vec())) } else { Ok(()) }
}

/// Writes a command's `--output`: a new file in a folder that exists, in or below the working directory. It appears
/// whole or not at all.
///
/// # Errors
///
/// Refused if the place is another, or if anything has the name already, even a dangling link.
pub fn write_output(path: &Path, text: &str) -> Result<()> {
    check_output(path)?;
    store::write_new(path, text.as_bytes())
}

/// Refuses what [`write_output`] would refuse, so that work need not be done in vain.
pub(crate) fn check_output(path: &Path) -> Result<()> {
    require_in_working_directory(path)?;
    store::refuse_existing(path)
}

/// Refuses a file whose folder is missing or, once links are resolved, outside the working directory.
pub(crate) fn require_in_working_directory(path: &Path) -> Result<()> {
    let here = Path::new(".").canonicalize().map_err(|cause| Error::io("read", ".", cause))?;
    match store::folder_of(path).canonicalize().ok().filter(|folder| folder.is_dir()) {
        Some(folder) if folder.starts_with(here) && path.file_name().is_some() => Ok(()),
        Some(_) => Err(Error::refused(format!("{} is outside the working directory", shown(path)))),
        None => Err(Error::refused(format!("the folder of {} does not exist", shown(path)))),
    }
}

/// The folder `.sdaqf` of a project, made if need be. A new one is ignored by Git, since what is kept there states the
/// digest of the repository and so must not be part of it.
pub(crate) fn create_state_folder(root: &Path) -> Result<PathBuf> {
    let folder = root.join(STATE_FOLDER);
    if folder.symlink_metadata().is_err() {
        let staged = store::Staged::beside(&folder)?;
        staged.write(".gitignore", b"*\n")?;
        staged.publish_as(&folder)?;
    }
    if folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        Ok(folder)
    } else {
        Err(Error::refused(format!("{} is a link or a file, and must be a folder", shown(&folder))))
    }
}
