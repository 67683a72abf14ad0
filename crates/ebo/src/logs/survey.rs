//! Tells a file's format by its content, and how it relates to other files.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::io::Read;
use std::path::{Path, PathBuf};

use ebo_contracts::json::{Document, Keep, Node};
use ebo_contracts::records::ebo::LogRole;
use ebo_host::{Error, Result, shown};
use serde_json::value::RawValue;

use super::fields::Fields;
use super::formats::{Children, FORMATS, Format, Head, Layout, Opening};
use super::reading::{Depth, RunReader, outline};
use super::recorder::Link;
use super::source::{MAX_LINE_BYTES, Source, failure, unfit, without_mark};

/// Titles and snapshots, which name no format, can open a transcript by the hundred.
const OPENING_LINES: usize = 1000;
/// Enough to hold the names of a database's tables.
const OPENING_BYTES: u64 = 64 << 10;
const SIGNATURE_BYTES: u64 = 16;

/// A file in a known format.
pub(crate) struct Log {
    pub path: PathBuf,
    pub format: &'static Format,
    pub layout: Layout,
    pub head: Head,
    /// The files that it names, in a format whose children do not name their parent.
    pub links: BTreeSet<Link>,
}

/// Why a file is not read.
fn unknown_format() -> String {
    let names: Vec<_> = FORMATS.iter().map(|format| format.name).collect();
    format!("not a log in a known format ({})", names.join(", "))
}

/// Whether this is a line that only a log in a known format has, or a whole log.
pub(crate) fn is_of_log(value: Node) -> bool {
    [Layout::Lines, Layout::Document].into_iter().any(|layout| recognise(value, Path::new(""), layout).is_some())
}

/// A file that was given by name, and so must be a log.
pub(crate) fn survey_named(path: &Path) -> Result<Log> {
    if !path.metadata().map_err(|cause| Error::io("read", path, cause))?.is_file() {
        return Err(Error::cannot_run(format_args!(
            "{} is not a regular file; save the log to one first",
            shown(path)
        )));
    }
    let shape = "a log has one JSON object on each line, or is one JSON object";
    let unknown = || Error::refused(format_args!("{} is {}; {shape}", shown(path), unknown_format()));
    survey(path).map_err(|cause| failure(path, cause))?.ok_or_else(unknown)
}

/// None for a file in no known format.
pub(crate) fn survey(path: &Path) -> io::Result<Option<Log>> {
    let start = |length: u64| {
        let mut bytes = Vec::new();
        File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
    };
    // A database can hold lines of a log beside credentials, and must never be taken for one.
    let is_database = Opening { path, bytes: &start(SIGNATURE_BYTES)? }.is_sqlite();
    let Some(mut log) = (if is_database { None } else { identify(path)? }) else {
        let opening = Opening { path, bytes: &start(OPENING_BYTES)? };
        return FORMATS.iter().find_map(|format| (format.advice)(&opening)).map_or(Ok(None), |why| Err(unfit(why)));
    };
    if let Some(why) = log.head.refusal.take() {
        return Err(unfit(why));
    }
    if log.format.children == Children::NamedByPath {
        let mut reader = RunReader::new(log.format, Depth::Steps);
        reader.read(File::open(path)?, path, log.layout, LogRole::Main)?;
        log.links = reader.out.links;
    }
    Ok(Some(log))
}

/// The time of a log's opening record.
pub(crate) fn started(path: &Path) -> Option<jiff::Timestamp> {
    path.is_file().then(|| identify(path).ok()??.head.started)?
}

fn identify(path: &Path) -> io::Result<Option<Log>> {
    let as_document = || -> io::Result<Option<Log>> {
        Ok(outline(Source::open(path)?.text)?.and_then(|outline| recognise(outline.root(), path, Layout::Document)))
    };
    let mut lines = Source::opening(path)?.lines();
    let mut is_indented = false;
    for position in 0..OPENING_LINES {
        let read = lines.next_line().map(|line| line.map(drop));
        let line = without_mark(lines.last_line()?).trim_ascii_start();
        let opens_object = position == 0 && line.starts_with(b"{");
        match read {
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(cause) if cause.kind() != io::ErrorKind::InvalidData => return Err(cause),
            Err(too_long) if opens_object => return as_document().ok().flatten().map(Some).ok_or(too_long),
            Err(_) => break,
        }
        let found = match Document::salvage(line, Keep::Last) {
            Ok(record) => {
                let whole = opens_object.then(|| recognise(record.root(), path, Layout::Document)).flatten();
                whole.or_else(|| recognise(record.root(), path, Layout::Lines))
            }
            Err(_) if opens_object => {
                is_indented = true;
                as_document().ok().flatten()
            }
            Err(_) => None,
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    if is_indented { refuse_indented_log(path).map(|()| None) } else { Ok(None) }
}

fn recognise(value: Node, path: &Path, layout: Layout) -> Option<Log> {
    FORMATS.iter().find_map(|&format| {
        let sign = if layout == Layout::Lines { format.line_sign } else { format.document_sign };
        let mut head = sign?(value, path)?;
        head.started = head.started.or_else(|| value.instant("timestamp"));
        Some(Log { path: path.to_owned(), format, layout, head, links: BTreeSet::new() })
    })
}

/// Citations name lines, so records that a formatter has spread over many cannot be read as they are.
fn refuse_indented_log(path: &Path) -> io::Result<()> {
    let mut text = Vec::new();
    // Whatever can be read is enough to tell.
    _ = Source::open(path)?.text.take(MAX_LINE_BYTES as u64).read_to_end(&mut text);
    let records = serde_json::Deserializer::from_slice(without_mark(&text)).into_iter::<&RawValue>();
    let is_of_log =
        |record: &RawValue| Document::salvage(record.get().as_bytes(), Keep::Last).is_ok_and(|it| is_of_log(it.root()));
    if records.take(OPENING_LINES).map_while(Result::ok).any(is_of_log) {
        return Err(unfit("the records of this log are indented; put each on one line again, as `jq -c .` does"));
    }
    Ok(())
}
