//! From the paths that the user gave to pieces of work, and from those to records.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::io::Read;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_contracts::__private::{Inspected, Reading};
use ebo_contracts::json::Document;
use ebo_host::read::{inspect_file, read_stream};
use ebo_host::walk::{Walk, has_extension};

use super::found::{Found, Place};
use super::lines::{Layout, Piece, Stream, layout};
use super::scheduler_files::{exported, inspect_store, is_named_as_store, is_store};
use super::strangers::is_loose_stranger;
use super::{logs, unread, yaml};
use crate::evidence::is_bundle;
use crate::{Contract, Error};

/// What one thread reads at a time.
pub(crate) struct Source {
    path: Arc<Path>,
    content: Content,
    /// It was not named, but found in a folder.
    found_in_folder: bool,
}

enum Content {
    File,
    Yaml,
    Store,
    Stream(Stream),
    TooLarge,
    Lines(Piece),
    /// JSON Lines that opens as an agent's log does. Its pieces follow.
    Log,
    LinesOfLog(Piece),
    Skipped,
    PassedOver(&'static str),
    Unreadable(io::Error),
}

type Sources = Box<dyn Iterator<Item = Source> + Send>;

/// The sources under the paths, in order. A folder is walked, and JSON Lines is read, only as they are taken.
pub(crate) fn sources(paths: &[PathBuf]) -> impl Iterator<Item = Source> + Send {
    paths.iter().flat_map(|path| {
        if path.as_os_str() == "-" {
            of_stream(path, Ok(io::stdin()), false)
        } else if path.is_dir() {
            of_folder(path, None)
        } else {
            of_file(path, false)
        }
    })
}

/// The sources in a bundle's folder, but for the files that are `listed`.
pub(super) fn sources_in_bundle(root: &Path, listed: HashSet<PathBuf>) -> impl Iterator<Item = Source> + Send + use<> {
    of_folder(root, Some(listed))
}

fn one(path: &Path, content: Content, found_in_folder: bool) -> Sources {
    Box::new(once(Source { path: path.into(), content, found_in_folder }))
}

fn is_named_as_lines(path: &Path) -> bool {
    has_extension(path, &["jsonl", "ndjson"])
}

fn is_named_as_yaml(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

fn of_file(path: &Path, found_in_folder: bool) -> Sources {
    if has_extension(path, &["json"]) {
        one(path, Content::File, found_in_folder)
    } else if is_named_as_yaml(path) {
        one(path, Content::Yaml, found_in_folder)
    } else if is_named_as_store(path) {
        one(path, if found_in_folder && !is_store(path) { Content::Skipped } else { Content::Store }, false)
    } else {
        of_stream(path, File::open(path), found_in_folder)
    }
}

fn of_stream(path: &Path, stream: io::Result<impl Read + Send + 'static>, found_in_folder: bool) -> Sources {
    let content = match stream.and_then(|stream| layout(stream, is_named_as_lines(path))) {
        Ok(Layout::Lines(pieces)) => {
            let path: Arc<Path> = path.into();
            let mut pieces = pieces.peekable();
            let is_log = pieces.peek().is_some_and(|first| first.as_ref().is_ok_and(logs::opens_log));
            let lines = if is_log { Content::LinesOfLog } else { Content::Lines };
            let contents = pieces.map(move |piece| piece.map_or_else(Content::Unreadable, lines));
            let contents = is_log.then_some(Content::Log).into_iter().chain(contents);
            return Box::new(contents.map(move |content| Source { path: path.clone(), content, found_in_folder }));
        }
        Ok(Layout::Document(stream)) => Content::Stream(stream),
        Ok(Layout::TooLarge) => Content::TooLarge,
        Ok(Layout::Blank) if found_in_folder => Content::Skipped,
        Ok(Layout::Blank) => Content::Stream(Box::new(io::empty())),
        Err(cause) => Content::Unreadable(cause),
    };
    one(path, content, found_in_folder)
}

/// A bundle stands for its files, unless the folder is one itself and `listed` names them.
fn of_folder(folder: &Path, listed: Option<HashSet<PathBuf>>) -> Sources {
    let (mut walk, real_folder) = (Walk::new(folder), folder.canonicalize().ok());
    let next = move || loop {
        let entry = match walk.next()? {
            Ok(entry) => entry,
            Err(unlisted) => return Some(one(&unlisted.path, Content::Unreadable(unlisted.cause), true)),
        };
        let (path, kind) = (entry.path(), entry.file_type());
        if kind.is_dir() || entry.depth() == 0 {
            if listed.is_none() && is_bundle(path) {
                walk.skip_folder();
                return Some(one(&path.join(MANIFEST_FILE), Content::File, false));
            }
        } else if listed.as_ref().is_some_and(|listed| listed.contains(path)) {
            continue;
        } else if has_extension(path, &["json"])
            || is_named_as_lines(path)
            || is_named_as_yaml(path)
            || is_named_as_store(path)
        {
            // Opening a named pipe would wait for ever.
            let is_special = !kind.is_file() && path.metadata().is_ok_and(|target| !target.is_file());
            return Some(if is_special { one(path, Content::Skipped, true) } else { of_file(path, true) });
        } else if kind.is_symlink() && path.is_dir() {
            return Some(of_linked_folder(path, real_folder.as_deref()));
        } else if kind.is_file() && path.extension().is_none() && listed.is_none() && unread::begins_with_record(path) {
            return Some(one(path, Content::PassedOver(unread::WHY), true));
        }
    };
    Box::new(std::iter::from_fn(next).flatten())
}

/// What is said of a link to a folder. The reader of a whole study follows it instead.
pub(super) const LINKED_FOLDER: &str = "links to folders are not followed; name its target too";

/// A linked bundle counts. Any other link is left to the caller.
fn of_linked_folder(link: &Path, searched: Option<&Path>) -> Sources {
    if link.canonicalize().ok().zip(searched).is_some_and(|(target, searched)| target.starts_with(searched)) {
        one(link, Content::Skipped, true)
    } else if is_bundle(link) {
        one(&link.join(MANIFEST_FILE), Content::File, false)
    } else {
        one(link, Content::PassedOver(LINKED_FOLDER), true)
    }
}

impl Source {
    /// Takes each record through the steps that need no companion, and hands it to `then` before the next is read.
    pub fn inspect<T>(self, reading: Reading<'_>, then: impl Fn(Place, Inspected) -> Found<T>) -> Vec<Found<T>> {
        let reading = Reading { found_in_folder: self.found_in_folder, ..reading };
        let found = |line, record: Inspected| match record.is_stranger() && reading.found_in_folder {
            true => Found::Skipped,
            false => then(Place { path: self.path.clone(), line }, record),
        };
        let of_lines = |piece: Piece, reading: &Reading<'_>, is_wanted: fn(&Inspected) -> bool| {
            let inspect =
                |line: Result<&[u8], _>| line.map_or_else(Inspected::unreadable, |it| Inspected::new(it, reading));
            let records = piece.lines().map(|(number, line)| (number, inspect(line)));
            records
                .filter(|(_, record)| is_wanted(record))
                .map(|(number, record)| found(Some(number), record))
                .collect()
        };
        // A user's own records may look like the lines of a log.
        let is_all_built_in = reading.contract.is_none() && reading.own_contracts.is_empty();
        let unreadable = |cause| Error::io("read", &self.path, cause);
        let has_own_schema = reading.contract.is_some_and(|named| Contract::named(named.name()) != Some(named));
        let of_yaml = |bytes| match yaml::records(bytes, &reading) {
            Ok(records) => records.into_iter().map(|(line, record)| found(line, record)).collect(),
            Err(_) if reading.found_in_folder && !has_own_schema => vec![Found::Skipped],
            Err(finding) => vec![found(None, Inspected::unreadable(finding))],
        };
        let document = match self.content {
            // No tool writes the built-in contracts as YAML.
            Content::Yaml if reading.found_in_folder && !has_own_schema && reading.own_contracts.is_empty() => {
                return Vec::new();
            }
            Content::Yaml => match File::open(&self.path).and_then(|file| read_stream(file, 0)) {
                Ok(Some(bytes)) => return of_yaml(bytes),
                read => read.map(|_| Inspected::unreadable(Document::too_large())).map_err(unreadable),
            },
            Content::LinesOfLog(piece) if is_all_built_in => {
                // Logs are often damaged, which is no finding. A record among their lines is still not lost.
                let is_record = |line: &Inspected| !line.is_stranger() && !line.root().is_null();
                return of_lines(piece, &Reading { found_in_folder: true, ..reading }, is_record);
            }
            Content::Lines(piece) | Content::LinesOfLog(piece) => return of_lines(piece, &reading, |_| true),
            Content::Log if !is_all_built_in => return Vec::new(),
            Content::Log if !reading.found_in_folder => Ok(logs::refusal()),
            Content::Log | Content::Skipped => return vec![Found::Skipped],
            Content::PassedOver(why) => return vec![Found::PassedOver(self.path.to_path_buf(), why.to_owned())],
            Content::File => match inspect_file(&self.path, &reading) {
                Ok(it)
                    if reading.found_in_folder
                        && it.contract().is_none()
                        && it.root().is_null()
                        && is_loose_stranger(&self.path, &reading) =>
                {
                    return vec![Found::Skipped];
                }
                inspected => inspected,
            },
            Content::Store => inspect_store(&self.path),
            Content::Stream(stream) => match read_stream(stream, 0).map_err(unreadable) {
                Ok(Some(bytes)) if has_own_schema && yaml::is_yaml(&bytes) => return of_yaml(bytes),
                Ok(Some(bytes)) => Ok(Inspected::new(bytes, &reading)),
                read => read.map(|_| Inspected::unreadable(Document::too_large())),
            },
            Content::TooLarge => Ok(Inspected::unreadable(Document::too_large())),
            Content::Unreadable(cause) => Err(unreadable(cause)),
        };
        if let Some(records) = document.as_ref().ok().and_then(|document| exported(&self.path, document, &reading)) {
            return records.into_iter().map(|(line, record)| found(Some(line), record)).collect();
        }
        let explained =
            |record| if !reading.found_in_folder && logs::is_log(&record) { logs::refusal() } else { record };
        vec![document.map_or_else(Found::Unreadable, |record| found(None, explained(record)))]
    }
}
