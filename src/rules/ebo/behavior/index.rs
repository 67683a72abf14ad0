//! Look-up of a dataset's events by id.

use foldhash::HashMap;

use crate::records::ebo::{NativeRecordEntry, NormalizedDataset, UniformEvent};

/// Finds the events of one dataset by id. It is built once, after which an assertion costs only its citations.
///
/// It holds positions and does not borrow the dataset, so the two can be kept side by side.
#[derive(Clone, Debug)]
pub struct DatasetIndex {
    events: HashMap<Box<str>, Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    event: usize,
    source: Option<usize>,
}

impl DatasetIndex {
    /// Indexes `dataset`. Of events that share an id, the first is found.
    pub fn new(dataset: &NormalizedDataset) -> Self {
        let records: HashMap<_, _> =
            dataset.native_records.iter().enumerate().map(|(i, record)| (record.reference.key(), i)).collect();
        let events = dataset.events.iter().enumerate().rev().map(|(i, event)| {
            let source = records.get(&event.source.native_reference.key()).copied();
            (event.id.as_str().into(), Entry { event: i, source })
        });
        Self { events: events.collect() }
    }

    /// The position of an event in the dataset's `events`.
    pub fn position(&self, id: &str) -> Option<usize> {
        Some(self.events.get(id)?.event)
    }

    /// An event of `dataset`, which must be the one that was indexed.
    pub fn event<'a>(&self, dataset: &'a NormalizedDataset, id: &str) -> Option<&'a UniformEvent> {
        dataset.events.get(self.position(id)?)
    }

    /// The entry of `nativeRecords` that an event came from.
    pub(super) fn source<'a>(&self, dataset: &'a NormalizedDataset, id: &str) -> Option<&'a NativeRecordEntry> {
        dataset.native_records.get(self.events.get(id)?.source?)
    }
}
