//! Observing a Git checkout: everything that the gates need to know about files, read once.

mod git;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ebo_contracts::__private::json::Hasher;
use ebo_contracts::__private::json::sdaqf::{hex, sha256};
use ebo_contracts::__private::quoted;
use ebo_contracts::__private::rules::sdaqf::is_strict_path;
use ebo_contracts::records::sdaqf::{Candidate, ClaimEvidenceLedger};
use ebo_host::store::{Confined, Unreadable};
use ebo_host::{Error, Result, shown, store};

use self::git::Repository;
pub(crate) use self::tree::Tree;

const MAX_BRANCH_BYTES: usize = 200;
const MAX_FILES: usize = 4096;
const MAX_FILE_BYTES: u64 = 1_000_000;
const MAX_TOTAL_BYTES: usize = 64_000_000;
/// Folders for local state, which is never part of what is specified.
const PRIVATE_FOLDERS: [&str; 3] = [".git", ".local", ".sdaqf"];

/// One observed state of a repository and its specification. The working tree may differ from `HEAD`.
#[derive(Clone, Debug)]
pub struct Checkout {
    repository: Repository,
    root: Confined,
    branch: String,
    is_clean: bool,
    candidate: Candidate,
    specification: String,
    published: BTreeSet<String>,
    uncommitted: BTreeSet<String>,
    /// The paths that a review must cover; if there are none, it must cover all.
    to_review: BTreeSet<String>,
    /// The digest of each observed artifact, or why it has none.
    artifacts: BTreeMap<String, Result<String, String>>,
}

impl Checkout {
    /// Observes the repository that `folder` is in. The specification must be one of its files.
    ///
    /// # Errors
    ///
    /// Refused for a detached `HEAD`, an unsafe path, a link, a submodule, a deleted tracked file, or a repository
    /// past SDAQF's limits.
    pub fn observe(folder: impl AsRef<Path>, specification: impl AsRef<Path>) -> Result<Self> {
        Self::observe_without(folder.as_ref(), specification.as_ref(), &BTreeSet::new())
    }

    /// As `observe`, as though Git ignored some files. One that it tracks is never left out.
    pub(crate) fn observe_without(folder: &Path, specification: &Path, left_out: &BTreeSet<String>) -> Result<Self> {
        let repository = Repository::around(folder, left_out)?;
        let (branch, head) = (repository.branch()?, repository.head()?);
        let untracked = repository.untracked()?;
        let published: BTreeSet<_> = repository.tracked()?.into_iter().chain(untracked.iter().cloned()).collect();
        let specification = locate_specification(repository.root(), specification, &published)?;
        let root = Confined::new(repository.root())?;
        let (specification_digest, repository_digest) = digests(&root, &published, &specification)?;
        let modified = repository.modified()?;
        let only_adds = modified.is_empty();
        let uncommitted: BTreeSet<_> = modified.into_iter().chain(untracked).collect();
        let is_clean = uncommitted.is_empty() && !repository.has_staged_changes()?;
        let mut to_review = uncommitted.clone();
        if !uncommitted.is_empty() {
            to_review.extend(committed_work(&repository, &specification, &published, only_adds)?);
        }
        let candidate = Candidate::new(specification_digest, head, repository_digest);
        Ok(Self {
            repository,
            root,
            branch,
            is_clean,
            candidate,
            specification,
            published,
            uncommitted,
            to_review,
            artifacts: BTreeMap::new(),
        })
    }

    /// Makes the paths to review those that changed since `base`, a branch, tag or commit that was reviewed before.
    ///
    /// # Errors
    ///
    /// If the repository has no such commit, or it has no history in common with `HEAD`.
    pub fn reviewed_since(mut self, base: &str) -> Result<Self> {
        let unknown = || Error::cannot_run(format!("the base {} is no commit of this repository", quoted(base)));
        let committed = self.repository.committed_since(&self.repository.commit(base)?.ok_or_else(unknown)?)?;
        self.to_review = self.uncommitted.iter().cloned().chain(committed).collect();
        Ok(self)
    }

    /// Also observes the files that a ledger's evidence names, which Git may ignore. Gate G2 needs them.
    #[must_use]
    pub fn with_artifacts(mut self, ledger: &ClaimEvidenceLedger) -> Self {
        for artifact in ledger.evidence.iter().flat_map(|evidence| &evidence.artifacts) {
            self.artifacts.entry(artifact.path.clone()).or_insert_with(|| {
                self.root
                    .read(&artifact.path, MAX_FILE_BYTES)
                    .map(|bytes| sha256(&bytes))
                    .map_err(|why| why.to_string())
            });
        }
        self
    }

    /// The identity that ledgers, reviews and acceptances state.
    pub fn candidate(&self) -> &Candidate {
        &self.candidate
    }

    /// The paths that a review must cover, sorted. In a clean tree these are all. Otherwise they are those with
    /// uncommitted changes, and those that were committed since the specification last changed.
    pub fn paths_to_review(&self) -> impl Iterator<Item = &str> {
        let paths = if self.to_review.is_empty() { &self.published } else { &self.to_review };
        // A review cannot name a file with an unsafe path, which by now has been deleted.
        paths.iter().map(String::as_str).filter(|path| is_strict_path(path))
    }

    /// The name of the current branch.
    pub fn branch(&self) -> &str {
        &self.branch
    }

    /// Whether everything is committed.
    pub fn is_clean(&self) -> bool {
        self.is_clean
    }

    /// The files that Git tracks or would add, sorted, by their paths from the top of the working tree.
    pub fn published_paths(&self) -> impl Iterator<Item = &str> {
        self.published.iter().map(String::as_str)
    }

    /// The top of the working tree, with no link in it.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// Whether a file counts towards the repository digest. One that does cannot state that digest.
    pub fn includes(&self, file: impl AsRef<Path>) -> bool {
        relative_to(self.root.path(), file.as_ref())
            .is_ok_and(|path| path.is_some_and(|path| self.published.contains(&path)))
    }

    /// The specification's path from the top of the working tree.
    pub(crate) fn specification_path(&self) -> &str {
        &self.specification
    }

    pub(crate) fn specification_name(&self) -> &str {
        self.specification.rsplit('/').next().unwrap_or_default()
    }

    /// The digest of an artifact, or the rest of a sentence that says why it has none.
    pub(super) fn artifact(&self, path: &str) -> Result<&str, &str> {
        self.artifacts.get(path).ok_or("was not observed")?.as_deref().map_err(String::as_str)
    }
}

/// Refuses a branch whose name SDAQF's records cannot hold.
pub(crate) fn require_recordable_branch(branch: &str) -> Result<()> {
    let is_plain = branch.starts_with(|first: char| first.is_ascii_alphanumeric())
        && branch.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._/-".contains(&byte));
    if !is_plain || branch.len() > MAX_BRANCH_BYTES {
        let rule = format!("up to {MAX_BRANCH_BYTES} ASCII letters, digits and `._/-`");
        return Err(Error::refused(format!("the branch {} needs a name of {rule}", quoted(branch))));
    }
    Ok(())
}

/// The files that were committed to meet the specification as it now is. Where the history cannot tell, all are.
fn committed_work(
    repository: &Repository,
    specification: &str,
    published: &BTreeSet<String>,
    only_adds: bool,
) -> Result<Vec<String>> {
    let Some(change) = repository.last_change(specification)? else { return Ok(Vec::new()) };
    if let Some(before) = repository.commit(&format!("{change}^"))? {
        // Work may have been committed together with the specification.
        let with_it = repository.committed_since(&before)?.into_iter().filter(|path| path != specification);
        return Ok(with_it.chain(repository.committed_since(&change)?).collect());
    }
    // The first commit is where work started from, unless it is the only work that there is.
    let since = repository.committed_since(&change)?;
    let is_unknown = (since.is_empty() && only_adds) || repository.is_shallow()?;
    Ok(if is_unknown { published.iter().cloned().chain(since).collect() } else { since })
}

/// A file's path as Git writes it, if it is under the root. A link in the file's own name is not followed.
fn relative_to(root: &Path, file: &Path) -> Result<Option<String>> {
    let cannot_read = |cause| Error::io("read", file, cause);
    file.symlink_metadata().map_err(cannot_read)?;
    let real: PathBuf =
        store::folder_of(file).canonicalize().map_err(cannot_read)?.join(file.file_name().unwrap_or_default());
    let segments = |path: &Path| path.iter().map(|segment| segment.to_string_lossy()).collect::<Vec<_>>().join("/");
    Ok(real.strip_prefix(root).ok().map(segments))
}

fn locate_specification(root: &Path, given: &Path, published: &BTreeSet<String>) -> Result<String> {
    let refuse = |why: &str| Err(Error::refused(format!("the specification {} {why}", shown(given))));
    let is_private = |path: &str| {
        path.split('/').any(|segment| PRIVATE_FOLDERS.iter().any(|name| segment.eq_ignore_ascii_case(name)))
    };
    match relative_to(root, given)? {
        None => refuse(&format!("is outside the repository {}", shown(root))),
        Some(path) if is_private(&path) => refuse("is under .git, .local or .sdaqf, which hold local state"),
        Some(path) if !published.contains(&path) => {
            refuse("is not a file that Git tracks or would add; is it ignored?")
        }
        Some(path) => Ok(path),
    }
}

/// The digests of the specification and of the repository, from one reading of each file.
fn digests(root: &Confined, published: &BTreeSet<String>, specification: &str) -> Result<(String, String)> {
    if published.len() > MAX_FILES {
        let count = published.len();
        return Err(Error::refused(format!("the repository has {count} files, over SDAQF's limit of {MAX_FILES}")));
    }
    let mut paths: Vec<_> = published.iter().collect();
    paths.sort_by_cached_key(|path| {
        let segments: Vec<_> = path.split('/').collect();
        (segments.iter().map(|segment| segment.to_lowercase()).collect::<Vec<_>>(), segments)
    });
    let (mut repository, mut specification_digest, mut total) = (Hasher::new(), String::new(), 0);
    for path in paths {
        let bytes = read_published(root, path)?;
        total += bytes.len();
        if total > MAX_TOTAL_BYTES {
            return Err(Error::refused(format!(
                "the repository's files are over SDAQF's limit of {MAX_TOTAL_BYTES} bytes"
            )));
        }
        if path == specification {
            specification_digest = sha256(&bytes);
        }
        for part in [path.as_bytes(), bytes.len().to_string().as_bytes(), &bytes] {
            repository.update(part);
            repository.update(b"\0");
        }
    }
    Ok((specification_digest, hex(&repository.finish())))
}

fn read_published(root: &Confined, path: &str) -> Result<Vec<u8>> {
    const NESTED: &str = "is a submodule, a nested repository or not a regular file";
    let refuse = |why: &str| Error::refused(format!("the repository cannot be a candidate: {} {why}", quoted(path)));
    // Git lists an untracked repository as a folder.
    if path.ends_with('/') {
        return Err(refuse(NESTED));
    }
    if !is_strict_path(path) {
        return Err(refuse(
            "is an unsafe path; SDAQF allows 240 ASCII letters, digits and `._/-`, with no device name or final dot",
        ));
    }
    root.read(path, MAX_FILE_BYTES).map_err(|why| match why {
        Unreadable::Io(cause) => Error::io("read", root.path().join(path), cause),
        Unreadable::Missing => refuse("is tracked but missing; restore it, or remove it with `git rm`"),
        Unreadable::NotAFile => refuse(NESTED),
        why => refuse(&why.to_string()),
    })
}
