//! Every record under the paths, and what is noted of each.

use std::collections::HashSet;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use ebo_contracts::steps::{INVALID_COMPANION, Inspected, Reading};
use ebo_contracts::{Code, Finding, Report, Severity};
use rayon::prelude::*;

use crate::check::in_order::map_in_order;
use crate::check::sources::sources;
use crate::check::{Found, Place};

pub(super) struct Entry {
    pub place: Place,
    /// The path without links, by which two names of one file are the same.
    pub real_path: PathBuf,
    pub record: Inspected,
}

impl Entry {
    pub fn contract(&self) -> &str {
        self.record.contract().map_or("", |contract| contract.name())
    }

    pub fn folder(&self) -> &Path {
        self.real_path.parent().unwrap_or(&self.real_path)
    }
}

/// A record is known by its position here.
pub(super) struct Study(Vec<Entry>);

impl Deref for Study {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        &self.0
    }
}

impl Study {
    /// The records, and what else the paths gave.
    pub fn load(paths: &[PathBuf], reading: Reading<'_>) -> (Self, Vec<Found<Report>>) {
        let with_real_path = |place: Place, record: Inspected| {
            let real_path = real_path(&place.path);
            Found::Record(place, (real_path, record))
        };
        let (mut entries, mut others, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let Ok(()) = map_in_order::<_, _, std::convert::Infallible>(
            sources(paths),
            |source| source.inspect(reading, with_real_path),
            |all| {
                for found in all {
                    match found {
                        Found::Record(place, (real_path, record)) => {
                            if seen.insert((real_path.clone(), place.line)) {
                                entries.push(Entry { place, real_path, record });
                            }
                        }
                        Found::Skipped => others.push(Found::Skipped),
                        Found::Unreadable(error) => others.push(Found::Unreadable(error)),
                    }
                }
                Ok(())
            },
        );
        (Self(entries), others)
    }

    /// One report for each record. A record that rests on an invalid one, however far down, is invalid too.
    pub fn reports(&self, notes: Notes) -> Vec<Report> {
        let mut reports: Vec<_> = self.par_iter().map(|entry| entry.record.report()).collect();
        notes.reports.into_iter().for_each(|(index, report)| reports[index].merge(report));
        let mut dependents = vec![Vec::new(); self.len()];
        notes.rests_on.into_iter().for_each(|(record, companion)| dependents[companion].push(record));

        let mut invalid: Vec<_> = (0..self.len()).filter(|index| !reports[*index].is_valid()).collect();
        while let Some(companion) = invalid.pop() {
            for &record in &dependents[companion] {
                if reports[record].is_valid() {
                    let message = format!("its companion {} is invalid", self[companion].place);
                    let finding = Finding::new(INVALID_COMPANION, Severity::Error, "", message);
                    reports[record].add(self[record].record.place(vec![finding]));
                    invalid.push(record);
                }
            }
        }
        reports
    }
}

/// Only the folder's links are resolved: a record that is itself a link still lies beside its companions.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let folder = path.parent().map(|folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
    let real = folder.and_then(|folder| Some(folder.canonicalize().ok()?.join(path.file_name()?)));
    real.unwrap_or_else(|| path.to_owned())
}

/// What following the bindings found.
#[derive(Default)]
pub(super) struct Notes {
    reports: Vec<(usize, Report)>,
    rests_on: Vec<(usize, usize)>,
    /// How many files that are no records were checked through a judgment.
    pub raw_files: usize,
}

impl Notes {
    pub fn report(&mut self, record: usize, report: Report) {
        if !report.findings().is_empty() || !report.unchecked().is_empty() {
            self.reports.push((record, report));
        }
    }

    pub fn finding(
        &mut self,
        study: &Study,
        record: usize,
        (code, severity): (Code, Severity),
        at: &str,
        message: String,
    ) {
        let mut report = study[record].record.report();
        report.add(study[record].record.place(vec![Finding::new(code, severity, at, message)]));
        self.report(record, report);
    }

    pub fn rests_on(&mut self, record: usize, companion: usize) {
        self.rests_on.push((record, companion));
    }

    pub fn append(&mut self, other: Self) {
        self.reports.extend(other.reports);
        self.rests_on.extend(other.rests_on);
        self.raw_files += other.raw_files;
    }
}

impl FromIterator<Self> for Notes {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        let mut notes = Self::default();
        all.into_iter().for_each(|more| notes.append(more));
        notes
    }
}
