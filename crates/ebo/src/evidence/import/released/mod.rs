//! Version 1.0.0 of the adapter for imported logs, which makes the datasets of bundles that state no version.
//!
//! Stored assertions are bound to those datasets, so nothing here may change what it gives, even where that is wrong:
//! not even the splitting of command lines, which a real shell parser does differently. No figure comes from here,
//! but for those of a stored observation set that is being checked. New work belongs in `logs`.

mod calls;
mod draft;
mod fields;
mod formats;
mod mapping;
pub(crate) mod patterns;
mod profile;
mod reading;
pub(crate) mod shell;
mod steps;

use std::collections::BTreeSet;

use ebo_contracts::__private::rules::ebo::bundle::MANIFEST_FILE;
use ebo_contracts::records::ebo::{CapabilityProfile, NativeReference, ScopeKind};
use ebo_host::store::Confined;

use self::draft::{Draft, EventKey};
use self::mapping::{Mapping, Record};
use self::patterns::Patterns;
use self::profile::{describe, profile};
use self::reading::RunReader;
pub(in crate::evidence) use self::steps::link_steps;
use super::integrity::{open, unaltered};
use super::reread::Span;
use crate::evidence::{Adapter, Capture, Event, Manifest, Projection};
use crate::logs::gaps::artifact_id;
use crate::logs::source::failure;
use crate::{Error, Result};

pub(in crate::evidence) const VERSION: &str = "1.0.0";
const UNSTATED: &str = "Not stated.";

pub(in crate::evidence) struct Importer;

impl Adapter for Importer {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.imported().is_some()
    }

    fn version(&self, _: &Manifest) -> Result<String> {
        Ok(VERSION.to_owned())
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile> {
        let manifest = capture.manifest().imported().ok_or_else(|| capture.refuse("it is not an imported log"))?;
        let root = Confined::new(capture.root())?;
        let patterns = Patterns::new(&manifest.command_patterns)?;
        let mut reader = RunReader::new(manifest.format, &patterns);
        let refuse = |finding| Error::in_file(root.path().join(MANIFEST_FILE), [finding]);
        for (index, entry) in manifest.files.iter().enumerate() {
            let file = open(&root, index, entry).map_err(refuse)?;
            let failed = |cause| failure(&root.path().join(&entry.relative_path), cause);
            let read = reader.read(file, entry.role).map_err(failed)?;
            unaltered(index, entry, read.digest, read.size).map_err(refuse)?;
            read.mapped.map_err(failed)?;
        }

        let RunReader { format, mut mapping, .. } = reader;
        mapping.gaps.extend(manifest.gaps.iter().map(|gap| (gap.kind, gap.subject.clone())));
        let gaps: BTreeSet<_> = mapping.gaps.iter().map(|(kind, _)| *kind).collect();
        gaps.iter().for_each(|kind| out.lower(describe(*kind)));
        let profile = profile(manifest, format.as_ref(), &gaps, &mapping.records);
        drop(format);
        project(mapping, out);
        Ok(profile)
    }
}

fn project(mapping: Mapping, out: &mut Projection) {
    let Mapping { records, mut drafts, .. } = mapping;
    out.reserve(records.len(), drafts.len());
    drafts.sort_unstable_by_key(|draft| draft.key);
    let mut drafts = drafts.into_iter().peekable();
    for (position, record) in records.iter().enumerate() {
        let locator = record.place.pointer.clone().unwrap_or_else(|| format!("line:{}", record.place.number));
        let reference = NativeReference::new(artifact_id(record.file), locator);
        let span = Span { file: record.file, offset: record.place.offset, length: record.length as u64 };
        let listed = out.list_bytes(reference, &*record.native_type, record.digest, span);
        if record.events == 0 {
            out.unmapped(listed, record.unmapped.reason());
        }
        while let Some(draft) = drafts.next_if(|draft| draft.key.record == position) {
            out.event(listed, event(draft, record, &records));
        }
    }
}

/// `main-12` for the first event of line 12, `main-12.2` for its second.
fn event_id(key: EventKey, record: &Record) -> String {
    let first = format!("{}-{}", artifact_id(record.file), record.place.number);
    if key.ordinal == 1 { first } else { format!("{first}.{}", key.ordinal) }
}

fn event(draft: Draft, record: &Record, records: &[Record]) -> Event {
    // Agents that share a file work side by side, so the next line is not the next thing that one of them did.
    let file = artifact_id(record.file);
    let domain = draft.agent.as_ref().map(|agent| format!("{file}:{agent}")).unwrap_or(file);
    let parent = draft.parent.and_then(|key| Some(event_id(key, records.get(key.record)?)));
    let mut event = Event::new(event_id(draft.key, record), draft.family, draft.phase, draft.actor)
        .scope(ScopeKind::Attempt, None)
        .order(record.place.number, domain)
        .time(record.time.as_deref(), UNSTATED)
        .parent(parent, UNSTATED)
        .no_content(UNSTATED)
        .set("agentId", draft.agent.as_deref());
    if let Some((role, pointer)) = &draft.content {
        event = event.content(Some(pointer.as_str()).filter(|pointer| !pointer.is_empty()), None, Some(role));
    }
    draft.attributes.into_iter().fold(event, |event, (name, value)| event.set(name, value))
}
