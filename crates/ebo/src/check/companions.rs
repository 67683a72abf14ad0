//! The files given with `--with`: read once, and linked with every record.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ebo_contracts::steps::{Inspected, Reading, link};
use ebo_contracts::{Context, Report};

use super::sources::sources;
use super::{Found, Place, Validation};
use crate::Result;

pub(super) struct Companions {
    list: Vec<Companion>,
    digests: bool,
    schema_only: bool,
}

struct Companion {
    place: Place,
    record: Inspected,
    /// What was found in the chains that it was part of.
    report: Mutex<Option<Report>>,
}

impl Companions {
    pub fn load(paths: &[PathBuf], validation: &Validation<'_>) -> Result<Self> {
        let reading = Reading { contract: None, ..validation.reading };
        let mut list = Vec::new();
        for found in sources(paths).flat_map(|source| source.inspect(reading, Found::Record)) {
            match found {
                Found::Record(place, record) => list.push(Companion { place, record, report: Mutex::new(None) }),
                Found::Skipped => {}
                Found::Unreadable(error) => return Err(error),
            }
        }
        Ok(Self { list, digests: validation.digests, schema_only: reading.schema_only })
    }

    pub fn check(&self, _place: &Place, record: &Inspected, context: Context<'_>) -> Report {
        // A companion may lie in the folder that is validated, and is no second record there.
        let (same, others): (Vec<_>, Vec<_>) = self.list.iter().partition(|companion| companion.is(record));
        let link = link(record, &others.iter().map(|companion| &companion.record).collect::<Vec<_>>(), context);
        same.iter().for_each(|companion| companion.note(companion.record.report()));
        for (companion, report) in others.iter().zip(link.companions) {
            // A record that broke its schema has no rules to ask for companions, and they are not to blame.
            if let Some(report) = report.or_else(|| (!record.is_valid()).then(|| companion.record.report())) {
                companion.note(report);
            }
        }
        link.report
    }

    pub fn into_reports(self) -> impl Iterator<Item = Found<Report>> {
        self.list.into_iter().map(move |Companion { place, record, report }| {
            let report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
            let report = report.unwrap_or_else(|| if self.schema_only { record.report() } else { record.unbound_report() });
            Found::report(place, if self.digests { report.with_digest(&record) } else { report })
        })
    }
}

impl Companion {
    fn is(&self, record: &Inspected) -> bool {
        self.record.contract() == record.contract() && self.record.root() == record.root()
    }

    fn note(&self, report: Report) {
        match &mut *self.report.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(known) => known.merge(report),
            unknown => *unknown = Some(report),
        }
    }
}
