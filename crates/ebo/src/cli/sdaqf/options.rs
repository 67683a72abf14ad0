//! The options that many of SDAQF's commands share.

use std::fmt::Display;
use std::path::PathBuf;

use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::{Record, Valid};
use jiff::Timestamp;

use crate::cli::output::{Format, print};
use crate::{Clock, Result, sdaqf};

// These have no doc comments, since clap would take one for the description of every command that uses it.

// `--format json`, which SDAQF's own tools spell `--json`.
#[derive(Clone, Copy, clap::Args)]
pub(in crate::cli) struct Printing {
    /// Text for people, or JSON for programs
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Printing {
    pub fn is_json(self) -> bool {
        self.json || self.format == Format::Json
    }

    /// Prints the value as JSON, or else the text. Users' text in that must have passed through `printable`.
    pub fn print<T: Display>(self, value: &impl serde::Serialize, text: impl FnOnce() -> T) -> Result<()> {
        if self.is_json() { print_record(value) } else { print(text()) }
    }
}

/// Prints a record as SDAQF's tools write it, which is ASCII throughout.
pub(super) fn print_record(record: &impl serde::Serialize) -> Result<()> {
    print(written(record).trim_end())
}

/// Sentences that are safe to print, each indented on a line of its own.
pub(super) fn lines(sentences: &[String]) -> String {
    sentences.iter().map(|sentence| format!("  {sentence}")).collect::<Vec<_>>().join("\n")
}

/// Reads one of a contract's values, as it is written there or in small letters with hyphens.
pub(super) fn in_any_spelling<T>(
    values: &'static [T],
) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static
where
    T: Copy + Display + Sync,
{
    let plain = |text: &str| text.to_ascii_lowercase().replace('_', "-");
    move |given| {
        let names = || values.iter().map(|value| plain(&value.to_string()));
        let found = names().position(|name| name == plain(given)).map(|index| values[index]);
        found.ok_or_else(|| format!("expected one of: {}", names().collect::<Vec<_>>().join(", ")))
    }
}

/// Reads `NAME=ONE,OTHER`.
pub(super) fn named_list(given: &str) -> Result<(String, Vec<String>), &'static str> {
    let (name, items) = given.split_once('=').ok_or("write a name, `=`, and a list with commas between its items")?;
    Ok((name.to_owned(), items.split(',').map(str::to_owned).collect()))
}

// `--at TIME`.
#[derive(Clone, Copy, clap::Args)]
pub(in crate::cli) struct At {
    /// The time to take for the present, such as 2026-03-02T09:00:00Z [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Timestamp>,
}

impl At {
    pub fn clock(self) -> Clock {
        self.at.into()
    }

    pub fn now(self) -> Timestamp {
        self.clock().now()
    }
}

// `--approval FILE`, and the time at which approvals must be current.
#[derive(clap::Args)]
pub(in crate::cli) struct Approvals {
    /// An approval; repeatable
    #[arg(long = "approval", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub at: At,
}

impl Approvals {
    pub fn read<T: Record>(&self) -> Result<Vec<Valid<T>>> {
        self.files.iter().map(|file| sdaqf::read(file)).collect()
    }

    pub fn read_strictly<T: Record>(&self) -> Result<Vec<Valid<T>>> {
        self.files.iter().map(|file| sdaqf::read_strictly(file)).collect()
    }

    pub fn now(&self) -> Timestamp {
        self.at.now()
    }
}
