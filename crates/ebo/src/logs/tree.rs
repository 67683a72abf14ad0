//! The logs below a folder, and which of them belong to one run.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ebo_contracts::records::ebo::{ImportGapKind, LogFormat, LogRole};
use ebo_host::Result;
use ebo_host::store::{absolute, folder_of};
use ebo_host::walk::{DirEntry, Walk, has_extension};
use rayon::prelude::*;

use super::fields::identifier;
use super::formats::{Children, Format, Origin};
use super::gaps::UNNAMED;
use super::reading::RunReader;
use super::recorder::Link;
use super::survey::{Log, survey};

/// How far below a single log's folder its children are looked for, apart from the folder named after it.
const NEARBY_DEPTH: usize = 4;

pub(crate) const LOG_EXTENSIONS: &[&str] = &["json", "jsonl", "zst"];

/// A format and an id in it.
type Key = (LogFormat, String);

#[derive(Default)]
pub(crate) struct Tree {
    pub logs: Vec<Log>,
    by_path: BTreeMap<PathBuf, usize>,
    by_id: HashMap<Key, Vec<usize>>,
    by_parent: HashMap<Key, Vec<usize>>,
    /// The logs that some log names by their path, which no other can claim by id.
    named_by_path: HashSet<usize>,
}

/// The folder in which the children of a single log may lie, if its format has any.
pub(crate) fn neighbourhood(log: &Log) -> Option<&Path> {
    let has_children = log.format.children == Children::NameTheirParent || !log.links.is_empty();
    let folder = folder_of(&log.path);
    // Codex files each thread under the day on which it began.
    let is_number =
        |folder: &&Path| folder.file_name().and_then(OsStr::to_str).is_some_and(|it| it.parse::<u16>().is_ok());
    let is_dated = folder.ancestors().take(3).filter(is_number).count() == 3;
    let above =
        folder.ancestors().nth(3).map(|above| if above.as_os_str().is_empty() { Path::new(".") } else { above });
    has_children.then(|| above.filter(|_| is_dated).unwrap_or(folder))
}

/// The files in and a little below `folder` that may be logs of a format. `enters` says which folders to look into.
pub(crate) fn files_near(
    folder: &Path,
    format: &Format,
    enters: fn(&DirEntry) -> bool,
) -> impl Iterator<Item = PathBuf> + use<> {
    files_below(folder, NEARBY_DEPTH, format, enters)
}

/// Those in the folder that is named after a log, which holds its subagents in some formats.
pub(crate) fn own_files(log: &Log, enters: fn(&DirEntry) -> bool) -> Vec<PathBuf> {
    let is_packed = has_extension(&log.path, &["zst"]);
    let folder = if is_packed { log.path.with_extension("") } else { log.path.clone() }.with_extension("");
    neighbourhood(log).map(|_| files_below(&folder, usize::MAX, log.format, enters).collect()).unwrap_or_default()
}

fn files_below(
    folder: &Path,
    depth: usize,
    format: &Format,
    enters: fn(&DirEntry) -> bool,
) -> impl Iterator<Item = PathBuf> + use<> {
    let is_near = move |entry: &DirEntry| entry.depth() == 0 || entry.depth() <= depth && enters(entry);
    let extensions: &[&str] = if format.document_sign.is_some() { LOG_EXTENSIONS } else { &["jsonl", "zst"] };
    let files = Walk::new(folder).keeping(is_near).flatten().filter(|entry| entry.file_type().is_file());
    files.map(DirEntry::into_path).filter(move |path| has_extension(path, extensions))
}

/// One spelling for each path.
pub(crate) fn from_root(path: &Path) -> PathBuf {
    absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl Tree {
    pub fn new(logs: Vec<Log>) -> Self {
        let mut tree = Tree { logs, ..Tree::default() };
        for (index, log) in tree.logs.iter().enumerate() {
            tree.by_path.insert(from_root(&log.path), index);
            for (table, id) in [(&mut tree.by_id, &log.head.id), (&mut tree.by_parent, &log.head.parent)] {
                if let Some(id) = id.as_ref().filter(|_| !log.head.is_reviewer) {
                    table.entry((log.format.id, id.clone())).or_default().push(index);
                }
            }
        }
        tree.named_by_path = tree.all_links().filter_map(|(from, link)| tree.at_path(from, link)).collect();
        tree
    }

    /// One log, first, with those of `files` that could be its children.
    pub fn with_children_among(log: Log, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let (own, format) = (from_root(&log.path), log.format.id);
        let files: BTreeSet<_> = files.into_iter().filter(|path| from_root(path) != own).collect();
        let mut logs = vec![log];
        logs.par_extend(files.par_iter().filter_map(|path| survey(path).ok()?.filter(|it| it.format.id == format)));
        Tree::new(logs)
    }

    /// One log, first, with all the files near it that could be its children.
    pub fn around(log: Log, enters: fn(&DirEntry) -> bool) -> Self {
        let mut files = own_files(&log, enters);
        files.extend(neighbourhood(&log).into_iter().flat_map(|folder| files_near(folder, log.format, enters)));
        Tree::with_children_among(log, files)
    }

    /// The logs that begin a run: no subagent or continuation, and no harness's reviewer.
    pub fn roots(&self) -> Vec<usize> {
        let mut roots = self.roots_among(self.logs.len());
        roots.retain(|root| self.logs[*root].head.parent.is_none() && !self.logs[*root].head.is_reviewer);
        roots
    }

    /// Those of the first `wanted` logs that are no subagent or continuation of another of them.
    pub fn roots_among(&self, wanted: usize) -> Vec<usize> {
        let links = self.all_links().filter(|(from, _)| *from < wanted);
        let named: HashSet<_> = links.filter_map(|(from, link)| self.find(from, link)).collect();
        let has_parent = |index: usize| {
            let parents = self.under(&self.by_id, index, self.logs[index].head.parent.as_deref());
            !self.logs[index].head.is_reviewer && parents.iter().any(|parent| *parent < wanted && *parent != index)
        };
        (0..wanted).filter(|index| !named.contains(index) && !has_parent(*index)).collect()
    }

    /// Harbor keeps a trial's trajectory in its folder `agent`, above the logs that it was made from. This gives
    /// their session, which the trajectory need not name.
    pub fn session_of_trial(&self, index: usize) -> Option<&str> {
        let log = Some(&self.logs[index]).filter(|log| log.format.origin == Origin::Conversion)?;
        let folder = from_root(log.path.parent().filter(|folder| folder.ends_with("agent"))?);
        let below = self.by_path.range(folder.clone()..).take_while(|(path, _)| path.starts_with(&folder));
        let native = below.map(|(_, other)| &self.logs[*other]).filter(|it| it.format.origin != Origin::Conversion);
        let mut sessions = native.filter(|it| it.head.parent.is_none()).filter_map(|it| it.head.session());
        sessions.next().filter(|first| sessions.all(|other| other == *first))
    }

    /// Has `read` read the log `root`, then its children, then theirs, and notes which are missing. Gives all it read.
    pub fn gather(
        &self,
        root: usize,
        reader: &mut RunReader,
        mut read: impl FnMut(&Log, LogRole, &mut RunReader) -> Result<()>,
    ) -> Result<HashSet<usize>> {
        let mut members = HashSet::from([root]);
        let mut waiting = VecDeque::from([(LogRole::Main, root)]);
        while let Some((role, index)) = waiting.pop_front() {
            let log = &self.logs[index];
            read(log, role, reader)?;
            let (run, links) = (&mut reader.out.run, std::mem::take(&mut reader.out.links));
            // A resumed session can begin under the id of the one before it.
            let session = run.session.as_ref().filter(|_| log.head.parent.is_none());
            let (children, missing) = self.children(index, [log.head.id.as_ref(), session], links);
            waiting.extend(children.into_iter().filter(|(_, child)| members.insert(*child)));
            // A subagent that is named only by id may have its steps in its parent's file.
            for Link { role, path, .. } in missing.into_iter().filter(|link| link.path.is_some()) {
                let continues = role == LogRole::Continuation;
                let kind = if continues { ImportGapKind::MissingContinuation } else { ImportGapKind::MissingSubagent };
                run.known_gaps
                    .insert((kind, path.as_deref().and_then(identifier).unwrap_or_else(|| UNNAMED.to_owned())));
            }
        }
        let parent = self.logs[root].head.parent.clone();
        reader.out.run.known_gaps.extend(parent.map(|parent| (ImportGapKind::MissingParent, parent)));
        Ok(members)
    }

    /// The children of the log `from`, in an order that does not depend on where they lie, and the links that lead
    /// nowhere. Children name it by one of `ids`.
    fn children(
        &self,
        from: usize,
        ids: [Option<&String>; 2],
        links: BTreeSet<Link>,
    ) -> (Vec<(LogRole, usize)>, Vec<Link>) {
        let mut by_own_id: HashMap<Option<&str>, usize> = HashMap::new();
        for &index in ids.into_iter().flat_map(|id| self.under(&self.by_parent, from, id.map(String::as_str))) {
            let chosen = by_own_id.entry(self.logs[index].head.id.as_deref()).or_insert(index);
            *chosen = self.longest([*chosen, index]).unwrap_or(index);
        }
        let mut children: Vec<_> = by_own_id.values().map(|index| (LogRole::Subagent, *index)).collect();
        children.sort_by_key(|(_, index)| &self.logs[*index].head.id);

        let mut missing = Vec::new();
        let is_claimed = |link: &Link| link.id.as_deref().is_some_and(|id| by_own_id.contains_key(&Some(id)));
        for link in links.into_iter().filter(|link| !is_claimed(link)) {
            match self.find(from, &link) {
                Some(index) => children.push((link.role, index)),
                None => missing.push(link),
            }
        }
        (children, missing)
    }

    fn all_links(&self) -> impl Iterator<Item = (usize, &Link)> {
        self.logs.iter().enumerate().flat_map(|(from, log)| log.links.iter().map(move |link| (from, link)))
    }

    fn under<'t>(&self, table: &'t HashMap<Key, Vec<usize>>, from: usize, id: Option<&str>) -> &'t [usize] {
        id.and_then(|id| table.get(&(self.logs[from].format.id, id.to_owned()))).map_or(&[], Vec::as_slice)
    }

    /// Of several copies of one child, the one that has grown most.
    fn longest(&self, copies: impl IntoIterator<Item = usize>) -> Option<usize> {
        copies.into_iter().max_by_key(|index| self.logs[*index].path.metadata().map_or(0, |file| file.len()))
    }

    fn find(&self, from: usize, link: &Link) -> Option<usize> {
        let with_id = self.under(&self.by_id, from, link.id.as_deref()).iter().copied().filter(|index| *index != from);
        if self.logs[from].format.children != Children::NamedByPath {
            return self.longest(with_id.filter(|index| self.logs[*index].head.parent.is_some()));
        }
        // These ids need not be unique, so one counts only if it leaves no choice.
        let name = link.path.as_deref().map(Path::new).and_then(Path::file_name);
        let shares_id = link.id == self.logs[from].head.id;
        let mut free = with_id.filter(|index| {
            !self.named_by_path.contains(index) && (!shares_id || self.logs[*index].path.file_name() == name)
        });
        self.at_path(from, link).or_else(|| free.next().filter(|_| free.next().is_none()))
    }

    /// Only surveyed files are looked up, so a path cannot lead out of the tree.
    fn at_path(&self, from: usize, link: &Link) -> Option<usize> {
        let (folder, named) = (self.logs[from].path.parent()?, Path::new(link.path.as_deref()?));
        // An absolute path is one inside the agent's container, whose folder was copied out.
        let beside = named.file_name().filter(|_| named.has_root()).map(|name| from_root(&folder.join(name)));
        let index = *self.by_path.get(&from_root(&folder.join(named))).or_else(|| self.by_path.get(&beside?))?;
        (index != from && self.logs[index].format.id == self.logs[from].format.id).then_some(index)
    }
}
