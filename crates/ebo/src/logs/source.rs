//! From a log file's bytes to its lines: decompressed, decoded, and hashed as they pass.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader, Read, Seek};
use std::ops::Range;
use std::path::Path;

use ebo_contracts::__private::json::Hasher;
use ebo_contracts::json::Digest;
use ebo_host::shown;
use encoding_rs_io::DecodeReaderBytes;

use super::unzstd::Unzstd;
use crate::Error;

pub(crate) const MAX_LINE_BYTES: usize = 64 << 20;
const BATCH_BYTES: usize = 256 << 10;
const BUFFER_BYTES: usize = 128 << 10;
/// Most logs are told by their first line.
const OPENING_BUFFER_BYTES: usize = 8 << 10;

/// How a file holds its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Packing {
    Plain,
    Zstd,
    /// What a redirect in Windows PowerShell writes.
    Utf16,
}

impl Packing {
    fn of(start: &[u8]) -> Self {
        match start {
            // pzstd opens with a frame that is to be skipped.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Packing::Zstd,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Packing::Utf16,
            _ => Packing::Plain,
        }
    }

    /// Looks at a file that has just been opened, and leaves it at its start.
    pub fn of_file(file: &mut File) -> io::Result<Self> {
        let mut start = Vec::new();
        Read::by_ref(file).take(4).read_to_end(&mut start)?;
        file.rewind().map(|()| Packing::of(&start))
    }
}

/// The text of a log, as UTF-8 bytes.
pub(crate) struct Source<'a> {
    pub text: Box<dyn BufRead + Send + 'a>,
    pub packing: Packing,
}

impl<'a> Source<'a> {
    pub fn new(file: impl Read + Send + 'a) -> io::Result<Self> {
        Source::buffered(BufReader::with_capacity(BUFFER_BYTES, file))
    }

    /// For a look at the start of a file.
    pub fn opening(path: &Path) -> io::Result<Self> {
        Source::buffered(BufReader::with_capacity(OPENING_BUFFER_BYTES, File::open(path)?))
    }

    fn buffered(mut file: BufReader<impl Read + Send + 'a>) -> io::Result<Self> {
        let packing = Packing::of(file.fill_buf()?);
        let text: Box<dyn BufRead + Send> = match packing {
            Packing::Plain => Box::new(file),
            Packing::Zstd => Box::new(BufReader::new(Unzstd::new(file)?)),
            Packing::Utf16 => Box::new(BufReader::new(DecodeReaderBytes::new(file))),
        };
        Ok(Source { text, packing })
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Source::new(File::open(path)?)
    }

    pub fn lines(self) -> Lines<'a> {
        Lines { source: self, number: 0, offset: 0, lent: 0, joined: Vec::new(), broken: false }
    }
}

/// Physical lines. Only LF ends one: other line separators occur raw inside strings.
pub(crate) struct Lines<'a> {
    source: Source<'a>,
    number: u64,
    offset: u64,
    /// How much of the source's buffer the last line takes, if it lies there whole.
    lent: usize,
    /// The last line, if it does not.
    joined: Vec<u8>,
    /// Whether a compressed stream was cut or damaged, so that the lines end early.
    pub broken: bool,
}

/// A line that is not blank, with its terminator.
pub(crate) struct Line {
    pub number: u64,
    pub offset: u64,
    pub range: Range<usize>,
}

/// Consecutive lines in one buffer.
pub(crate) struct Batch {
    pub bytes: Vec<u8>,
    pub lines: Vec<Line>,
}

impl Lines<'_> {
    /// The next line that is not blank, whose range is all of the bytes given with it.
    pub fn next_line(&mut self) -> io::Result<Option<(Line, &[u8])>> {
        while !self.broken {
            match self.advance() {
                Ok(()) => {}
                Err(cause) if cause.kind() == io::ErrorKind::InvalidData => return Err(cause),
                Err(_) if self.source.packing == Packing::Zstd => self.broken = true,
                Err(cause) => return Err(cause),
            }
            let bytes = self.last_line()?;
            let (length, is_blank) = (bytes.len(), without_mark(bytes).trim_ascii_start().is_empty());
            if length == 0 {
                break;
            }
            self.number += 1;
            let line = Line { number: self.number, offset: self.offset, range: 0..length };
            self.offset += length as u64;
            if length > MAX_LINE_BYTES {
                let limit = MAX_LINE_BYTES >> 20;
                return Err(unfit(format!("line {} is longer than the limit of {limit} MiB", line.number)));
            }
            if !is_blank {
                return Ok(Some((line, self.last_line()?)));
            }
        }
        Ok(None)
    }

    /// The start of the last line, also if that was past the limit.
    pub fn last_line(&mut self) -> io::Result<&[u8]> {
        match self.lent {
            0 => Ok(&self.joined),
            lent => Ok(self.source.text.fill_buf()?.get(..lent).unwrap_or_default()),
        }
    }

    fn advance(&mut self) -> io::Result<()> {
        let text = &mut self.source.text;
        text.consume(std::mem::take(&mut self.lent));
        self.joined.clear();
        loop {
            let buffer = text.fill_buf()?;
            let end = memchr::memchr(b'\n', buffer).map(|at| at + 1);
            if let Some(end) = end.filter(|_| self.joined.is_empty()) {
                self.lent = end;
                return Ok(());
            }
            let taken = end.unwrap_or(buffer.len()).min(MAX_LINE_BYTES + 1 - self.joined.len());
            self.joined.extend_from_slice(&buffer[..taken]);
            text.consume(taken);
            if end.is_some() || taken == 0 {
                return Ok(());
            }
        }
    }

    /// The next lines; none at the end.
    pub fn batch(&mut self) -> io::Result<Batch> {
        let mut batch = Batch { bytes: Vec::with_capacity(2 * BATCH_BYTES), lines: Vec::new() };
        while batch.bytes.len() < BATCH_BYTES
            && let Some((line, bytes)) = self.next_line()?
        {
            let start = batch.bytes.len();
            batch.bytes.extend_from_slice(bytes);
            batch.lines.push(Line { range: start..batch.bytes.len(), ..line });
        }
        if self.joined.capacity() > BATCH_BYTES {
            self.joined = Vec::new();
        }
        Ok(batch)
    }
}

pub(crate) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A fault of the log's content, as opposed to a failure to read it.
pub(crate) fn unfit(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, why.into())
}

/// A refusal for an [`unfit`] log, and otherwise a failure to read it.
pub(crate) fn failure(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::InvalidData => Error::refused(format_args!("{}: {cause}", shown(path))),
        _ => Error::io("read", path, cause),
    }
}

/// Digests a file while it is read, so that the bytes checked are the bytes used.
pub(crate) struct Hashed<R> {
    file: R,
    hasher: Hasher,
    size: u64,
}

impl<R: Read> Hashed<R> {
    pub fn new(file: R) -> Self {
        Hashed { file, hasher: Hasher::new(), size: 0 }
    }

    /// Reads whatever is left, and gives the digest and size of the whole.
    pub fn finish(mut self) -> io::Result<(Digest, u64)> {
        io::copy(&mut BufReader::with_capacity(BUFFER_BYTES, &mut self), &mut io::sink())?;
        Ok((self.hasher.finish(), self.size))
    }
}

impl<R: Read> Read for Hashed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.hasher.update(&buffer[..read]);
        self.size += read as u64;
        Ok(read)
    }
}
