//! Files as SDAQF's records name them: by a path from the repository's root, and by the digest of their bytes.

use std::path::{Path, PathBuf};

use ebo_contracts::__private::json::sdaqf::sha256;
use ebo_contracts::__private::rules::sdaqf::is_strict_path;
use ebo_contracts::__private::{Inspected, Reading};
use ebo_contracts::records::sdaqf::FileReference;
use ebo_contracts::{Contract, Record, Valid};
use ebo_host::store::{Confined, Unreadable};
use ebo_host::{Error, Result, shown};

/// No registry, approval or record of a solver may be larger.
pub(crate) const MAX_BYTES: u64 = 1 << 20;

/// A repository's root folder, for files that users name from the working directory. `RootFolder` is for those that they
/// name from the root.
#[derive(Debug)]
pub(crate) struct Root {
    folder: Confined,
    real: PathBuf,
}

/// The bytes that were read of a file, with the reference that pins them.
#[derive(Debug)]
pub(crate) struct Pinned {
    /// Where the file is, for messages.
    pub path: PathBuf,
    pub reference: FileReference,
    pub bytes: Vec<u8>,
}

impl Root {
    pub fn open(path: &Path) -> Result<Self> {
        let real = path.canonicalize().map_err(|cause| Error::io("read", path, cause))?;
        Ok(Self { folder: Confined::new(path)?, real })
    }

    /// The absolute path, with no link in it.
    pub fn real(&self) -> &Path {
        &self.real
    }

    /// How a record names the file at `path`, which need not exist.
    pub fn name_of(&self, path: &Path) -> Result<String> {
        let absolute = std::path::absolute(path).map_err(|cause| Error::io("find", path, cause))?;
        let is_root = |folder: &&Path| folder.canonicalize().is_ok_and(|real| real == self.real);
        let Some(below) = absolute.ancestors().skip(1).find(is_root).and_then(|root| absolute.strip_prefix(root).ok())
        else {
            return Err(Error::refused(format!("{} is not inside the root, {}", shown(path), shown(&self.real))));
        };
        let name = below.iter().map(|name| name.to_string_lossy()).collect::<Vec<_>>().join("/");
        if is_strict_path(&name) {
            Ok(name)
        } else {
            let rule = "below the root it may have only letters, digits and `._-`, and no `..` or device name";
            Err(Error::refused(format!("{} is not a safe path: {rule}", shown(path))))
        }
    }

    /// Reads the file that a user named.
    pub fn pin(&self, path: &Path) -> Result<Pinned> {
        self.read(&self.name_of(path)?)
    }

    /// Reads the file that a record names.
    pub fn read(&self, name: &str) -> Result<Pinned> {
        let path = self.path_of(name);
        let bytes = self.folder.read(name, MAX_BYTES).map_err(|why| unreadable(&path, &why))?;
        Ok(Pinned { path, reference: FileReference::new(name, sha256(&bytes)), bytes })
    }

    /// Whether anything has this name. A link on the way to it is refused.
    pub fn has(&self, name: &str) -> Result<bool> {
        match self.folder.open(name) {
            Ok(_) | Err(Unreadable::NotAFile) => Ok(true),
            Err(Unreadable::Missing) => Ok(false),
            Err(why) => Err(unreadable(&self.path_of(name), &why)),
        }
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned)
    }
}

fn unreadable(path: &Path, why: &Unreadable) -> Error {
    let sentence = format!("{} {why}", shown(path));
    match why {
        Unreadable::Missing | Unreadable::NotAFile | Unreadable::Io(_) => Error::cannot_run(sentence),
        Unreadable::Escapes | Unreadable::Link | Unreadable::TooLarge { .. } => Error::refused(sentence),
    }
}

impl Pinned {
    pub fn parse<T: Record>(&self) -> Result<Valid<T>> {
        ebo_contracts::parse(&self.bytes).map_err(|invalid| Error::in_file(&self.path, invalid.findings()))
    }
}

/// A record with its source, in which further findings can be placed.
pub(crate) fn inspect<T: Record>(bytes: &[u8]) -> Inspected {
    Inspected::new(bytes, &Reading { contract: Contract::named(T::CONTRACT), ..Reading::default() })
}
