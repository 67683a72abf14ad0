//! Reads the files of one run in turn, through their format.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::io::{BufRead, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ebo_contracts::__private::json::salvage_into;
use ebo_contracts::Digest;
use ebo_contracts::json::{Document, Keep, Node, escape};
use ebo_contracts::records::ebo::{ImportGapKind, LogRole};
use jiff::Timestamp;
use rayon::prelude::*;

use super::document::Parts;
use super::fields::Fields;
use super::formats::{Format, Layout, Reader};
use super::record::{Record, TextStore};
use super::recorder::{Recorder, Standing, Unmapped};
use super::run::Transcript;
use super::source::{Hashed, Lines, Packing, Source, unfit, without_mark};
use super::text::SeekableLog;
use super::turns;

/// The most records, and the most events, that a dataset holds.
pub(crate) const MAX_ITEMS: usize = 1_000_000;
/// Within what a capability profile can list.
const MAX_NATIVE_TYPES: usize = 120;
/// How deep documents are followed inside each other. A deeper one counts as a missing subagent.
const MAX_NESTING: usize = 8;

/// The lines of a file are shared among threads only from here on. For most logs that would cost more than it saves.
const BYTES_ON_ONE_THREAD: u64 = 4 << 20;

/// How much is learnt of a run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Steps,
    /// Also what a dataset needs: each record, the digests of records and files, and the records behind each step.
    Evidence,
}

/// A record, as a dataset lists it.
pub(crate) struct Listed {
    pub file: usize,
    pub line: u64,
    /// Its line; in a file that is one document, its position among the file's records.
    pub number: u64,
    /// Its JSON Pointer, in a file that is one document.
    pub pointer: Option<Box<str>>,
    pub bytes: Range<u64>,
    pub digest: Digest,
    pub native_type: Arc<str>,
    pub time: Option<Timestamp>,
    pub unmapped: Unmapped,
}

impl Listed {
    /// How a reference names it.
    pub fn locator(&self) -> String {
        self.pointer.as_deref().map_or_else(|| format!("line:{}", self.line), String::from)
    }
}

/// A file that was read to its end, at [`Depth::Evidence`].
pub(crate) struct FileRead {
    pub digest: Digest,
    pub size: u64,
    /// Kept apart, since a fault of the content means little if the file is not the one that was expected.
    pub content: io::Result<()>,
}

pub(crate) struct RunReader {
    pub out: Recorder,
    format: &'static Format,
    reader: Box<dyn Reader>,
    store: TextStore,
    records: Vec<Listed>,
    native_types: BTreeSet<Arc<str>>,
    last_lines: Vec<u64>,
    file_records: u64,
}

#[derive(Default)]
struct Parsed {
    document: Document,
    /// Whether the record is one whole object. If not, `document` means nothing.
    is_whole: bool,
    digest: Option<Digest>,
    line: u64,
    bytes: Range<u64>,
}

impl Parsed {
    fn new(bytes: &[u8], line: u64, offset: u64, keep: Keep, is_listed: bool) -> Self {
        let mut parsed = Parsed::default();
        parsed.read(bytes, line, offset, keep, is_listed);
        parsed
    }

    fn read(&mut self, bytes: &[u8], line: u64, offset: u64, keep: Keep, is_listed: bool) {
        let is_json = salvage_into(&mut self.document, without_mark(bytes), keep).is_ok();
        self.is_whole = is_json && self.document.root().is_object();
        self.digest = is_listed.then(|| Digest::of_bytes(bytes));
        (self.line, self.bytes) = (line, offset..offset + bytes.len() as u64);
    }
}

impl RunReader {
    pub fn new(format: &'static Format, depth: Depth) -> Self {
        let run = Transcript {
            format: Some(format.id),
            agent: format.agent.to_owned(),
            records_results: format.records_results,
            marks_failures: format.marks_failures,
            ..Transcript::default()
        };
        let out = Recorder { run, notes_sources: depth == Depth::Evidence, ..Recorder::default() };
        let store = TextStore::new(out.notes_sources);
        let (records, native_types, last_lines, file_records) = Default::default();
        RunReader { out, format, reader: (format.reader)(), store, records, native_types, last_lines, file_records }
    }

    /// Reads the next file of the run, which lies at `path`.
    pub fn read(&mut self, mut file: File, path: &Path, layout: Layout, role: LogRole) -> io::Result<()> {
        let outline = self.begin_file(&mut file, path, layout, role)?;
        self.content(Source::new(file)?, outline)
    }

    /// As [`read`](Self::read), and digests the bytes that it reads.
    pub fn read_and_digest(
        &mut self,
        mut file: File,
        path: &Path,
        layout: Layout,
        role: LogRole,
    ) -> io::Result<FileRead> {
        let outline = self.begin_file(&mut file, path, layout, role);
        file.rewind()?;
        let mut file = Hashed::new(file);
        let content = outline.and_then(|outline| self.content(Source::new(&mut file)?, outline));
        let (digest, size) = file.finish()?;
        Ok(FileRead { digest, size, content })
    }

    /// The run, and at [`Depth::Evidence`] its records.
    pub fn finish(mut self) -> (Transcript, Vec<Listed>) {
        self.reader.end_run(&mut self.out);
        drop(self.reader);
        (turns::finish(self.out, &self.last_lines), self.records)
    }

    /// Gives the outline of a file that is one document.
    fn begin_file(
        &mut self,
        file: &mut File,
        path: &Path,
        layout: Layout,
        role: LogRole,
    ) -> io::Result<Option<Document>> {
        let out = &mut self.out;
        out.place.file = out.run.files.len();
        out.run.files.push(path.to_owned());
        (out.standing, out.is_apart, out.subagent) = (Standing::Own, role == LogRole::Subagent, None);
        self.file_records = 0;
        let is_seekable = Packing::of_file(file)? == Packing::Plain;
        self.store.log = is_seekable.then(|| Arc::new(SeekableLog { path: path.to_owned(), keep: self.format.keep }));
        if layout == Layout::Lines {
            return Ok(None);
        }
        let outline = outline(Source::new(&*file)?.text)?;
        file.rewind()?;
        outline.map(Some).ok_or_else(|| unfit("it is not one JSON object"))
    }

    fn content(&mut self, source: Source, outline: Option<Document>) -> io::Result<()> {
        let last_line = match outline {
            Some(outline) => self.document(Parts::new(source.text, 1, 0)?, outline.root(), "", 0)?,
            None => self.lines(source.lines())?,
        };
        self.last_lines.push(last_line);
        self.reader.end_file(&mut self.out);
        Ok(())
    }

    /// Gives the number of the last line.
    fn lines(&mut self, mut lines: Lines) -> io::Result<u64> {
        let (mut parsed, mut last_line) = (Parsed::default(), 0);
        while let Some((line, bytes)) = lines.next_line()? {
            last_line = line.number;
            parsed.read(bytes, line.number, line.offset, self.format.keep, self.out.notes_sources);
            self.record(&parsed, "", None)?;
            if line.offset > BYTES_ON_ONE_THREAD {
                drop(parsed);
                last_line = self.lines_in_parallel(&mut lines, last_line)?;
                break;
            }
        }
        if lines.broken {
            self.note_damage();
        }
        Ok(last_line)
    }

    /// The next lines are read and parsed while the format takes the last ones.
    fn lines_in_parallel(&mut self, lines: &mut Lines, mut last_line: u64) -> io::Result<u64> {
        let (keep, is_listed) = (self.format.keep, self.out.notes_sources);
        let parse_next = |lines: &mut Lines| -> io::Result<Vec<Parsed>> {
            let batch = lines.batch()?;
            let parsed =
                batch.lines.par_iter().with_min_len(16).map(|line| {
                    Parsed::new(&batch.bytes[line.range.clone()], line.number, line.offset, keep, is_listed)
                });
            Ok(parsed.collect())
        };
        let mut batch = parse_next(lines)?;
        while let Some(last) = batch.last() {
            last_line = last.line;
            let (next, taken) = rayon::join(
                || parse_next(lines),
                || batch.into_iter().try_for_each(|parsed| self.record(&parsed, "", None)),
            );
            batch = taken.and(next)?;
        }
        Ok(last_line)
    }

    fn document(
        &mut self,
        parts: Option<Parts<impl BufRead>>,
        outline: Node,
        at: &str,
        depth: usize,
    ) -> io::Result<u64> {
        let Some(mut parts) = parts else { return Ok(0) };
        self.reader.begin_document(outline, &mut self.out);
        while let Some(part) = parts.next(true)? {
            let index = part.index.map(|index| format!("/{index}")).unwrap_or_default();
            let pointer = format!("{at}/{}{index}", escape(&part.member));
            if self.format.inner_documents == Some(&part.member) {
                if let Some(inner) = self::outline(&part.bytes[..])?.filter(|_| depth < MAX_NESTING) {
                    let parts = Parts::new(&part.bytes[..], part.line, part.offset)?;
                    self.document(parts, inner.root(), &pointer, depth + 1)?;
                }
            } else if part.bytes.starts_with(b"{") && self.format.record_members.contains(&part.member.as_str()) {
                let parsed = Parsed::new(&part.bytes, part.line, part.offset, self.format.keep, self.out.notes_sources);
                self.record(&parsed, &part.member, Some(pointer))?;
            }
        }
        if !parts.is_whole {
            self.note_damage();
        }
        self.reader.end_document(&mut self.out);
        Ok(parts.line)
    }

    fn record(&mut self, parsed: &Parsed, member: &str, pointer: Option<String>) -> io::Result<()> {
        let root = parsed.is_whole.then(|| parsed.document.root());
        let out = &mut self.out;
        (out.place.line, out.record, out.time, out.key) =
            (parsed.line, self.records.len(), root.instant("timestamp"), 0);
        self.file_records += 1;
        let unmapped = match root {
            Some(root) => self.reader.record(&Record::new(root, member, parsed.bytes.clone(), &self.store), out),
            None => {
                self.note_damage();
                Unmapped::Damaged
            }
        };
        let Some(digest) = parsed.digest else { return Ok(()) };
        if self.records.len() == MAX_ITEMS {
            return Err(too_many());
        }
        let native_type = self.native_type(root, member);
        self.records.push(Listed {
            file: self.out.place.file,
            line: parsed.line,
            number: if pointer.is_some() { self.file_records } else { parsed.line },
            pointer: pointer.map(String::into_boxed_str),
            bytes: parsed.bytes.clone(),
            digest,
            native_type,
            // No agent ran before 1970, and an event cannot state every earlier year.
            time: self.out.time.filter(|time| time.as_second() >= 0),
            unmapped,
        });
        Ok(())
    }

    fn note_damage(&mut self) {
        self.out.run.damaged_lines += 1;
        self.out.gap(ImportGapKind::DamagedLine);
    }

    /// The record's tags from the outermost inwards, such as `event_msg/token_count`.
    fn native_type(&mut self, record: Option<Node>, member: &str) -> Arc<str> {
        let is_tag = |tag: &&str| {
            (1..=64).contains(&tag.len())
                && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        };
        let payload = record.member("payload");
        let tags = [
            Some(member),
            record.text("type").or(record.text("role")).or(record.text("source")),
            record.text("subtype").or(payload.text("type")),
            record.member("item").or(payload.member("item")).text("type"),
        ];
        let name = tags.into_iter().flatten().filter(is_tag).collect::<Vec<_>>().join("/");
        let has_room = self.native_types.len() < MAX_NATIVE_TYPES || self.native_types.contains(&*name);
        let name = match record {
            None => "damaged",
            Some(_) if name.is_empty() || !has_room => "unknown",
            Some(_) => &name,
        };
        self.native_types.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.native_types.insert(name.clone());
            name
        })
    }
}

pub(super) fn outline(text: impl BufRead) -> io::Result<Option<Document>> {
    Parts::new(text, 1, 0)?.map_or(Ok(None), Parts::outline)
}

pub(crate) fn too_many() -> io::Error {
    unfit(format!("the run has more records or events than the limit of {MAX_ITEMS}"))
}
