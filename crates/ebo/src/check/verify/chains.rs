//! Each record with its companions, through the same rules as `--with`.

use std::path::Path;

use ebo_contracts::__private::{Binding, EditReport, Findings, Inspected, Need, link_each, quoted};
use ebo_contracts::records::ebo::{CorpusIndexEntry, SemanticJudgment, StudyReport};
use ebo_contracts::{Context, Record, Report, Severity};
use ebo_host::store::Confined;
use foldhash::HashSet;
use rayon::prelude::*;

use super::attempts::{attempt_of, binds_dataset};
use super::codes::{MISSING_COMPANION, STALE_COMPANION};
use super::finder::{Companion, Finder, Offer};
use super::notes::Notes;
use crate::inventory::{Entry, Inventory, is_named_as_store, store_report};
use crate::judge::check_raw_files;

/// Records that do not say where their sources lie. They are checked alone, and their reports say so.
const NOT_FOLLOWED: [(&str, &str); 2] = [(CorpusIndexEntry::CONTRACT, "corpus"), (StudyReport::CONTRACT, "study")];

pub(super) type Bound<'a> = (&'static Binding, Companion<'a>);

pub(super) struct Chains<'a> {
    pub study: &'a Inventory,
    pub severity_of_missing: Severity,
    /// Each record's companions, but for datasets, which exist only while their bundles are open.
    bound: Vec<Vec<Bound<'a>>>,
    /// Which records are checked in the chain of one above them.
    is_governed: Vec<bool>,
}

impl<'a> Chains<'a> {
    pub fn find(study: &'a Inventory, severity_of_missing: Severity) -> Self {
        let finder = Finder::new((0..study.len()).map(|index| offer(study, index)));
        let find_all = |entry: &Entry| {
            // What a record that broke its schema seems to name is not to be relied on.
            let is_followed = entry.record.is_typed() && !is_named_as_store(&entry.place.path);
            let bindings = Binding::of(entry.contract()).filter(|(_, binding)| is_followed && !binds_dataset(binding));
            bindings.map(|binding| (binding.1, finder.find(binding, entry))).collect()
        };
        let bound: Vec<Vec<Bound<'a>>> = study.par_iter().map(find_all).collect();
        let mut is_governed = vec![false; study.len()];
        for (_, companion) in bound.iter().flatten().filter(|(binding, _)| binding.governs) {
            companion.offers().iter().for_each(|offer| is_governed[offer.index] = true);
        }
        Self { study, severity_of_missing, bound, is_governed }
    }

    /// Checks the records that need no bundle.
    pub fn check_without_runs(&self, context: Context<'_>, root: Option<&Path>) -> Notes {
        let check = |index: usize| {
            let mut notes = Notes::default();
            if let Some(report) = store_report(&self.study[index].place, &self.study[index].record, root) {
                notes.report(index, report);
            } else if !self.is_governed[index] && attempt_of(&self.study[index]).is_none() {
                let mut report = self.check(index, None, context, &mut notes);
                if let Some((_, role)) = NOT_FOLLOWED.iter().find(|(name, _)| *name == self.study[index].contract()) {
                    report.set_unchecked(vec![role]);
                }
                notes.report(index, report);
            }
            self.check_raw_files(index, &mut notes);
            notes
        };
        (0..self.study.len()).into_par_iter().map(check).collect::<Vec<_>>().into_iter().collect()
    }

    /// The record's own report. What concerns its companions goes to `notes`.
    pub fn check(&self, index: usize, dataset: Option<&Bound<'_>>, context: Context<'_>, notes: &mut Notes) -> Report {
        let (mut members, mut seen) = (vec![index], HashSet::from_iter([index]));
        let mut companions: Vec<Offer<'_>> = Vec::new();
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            for (binding, companion) in &self.bound[member] {
                for offer in companion.offers().iter().filter(|offer| seen.insert(offer.index)) {
                    companions.push(*offer);
                    members.extend(binding.governs.then_some(offer.index));
                }
            }
            next += 1;
        }
        // Where nothing is governed, each companion has a chain of its own, and its neighbours here need not be its own.
        let reported = if members.len() > 1 { companions.len() } else { 0 };
        companions.extend(dataset.iter().flat_map(|(_, dataset)| dataset.offers()));

        let records: Vec<&Inspected> = companions.iter().map(|offer| offer.record).collect();
        let mut link = link_each(&self.study[index].record, &records, context);
        for (offer, report) in companions.iter().zip(link.companions).take(reported) {
            let mut report = report.unwrap_or_else(|| offer.record.report());
            if self.is_governed[offer.index] {
                self.bound[offer.index]
                    .iter()
                    .for_each(|bound| self.note_binding(offer.index, bound, &mut report, notes));
            }
            // What a companion lacks here, it has in a chain of its own, or has no need of under this record.
            report.set_unchecked(Vec::new());
            notes.report(offer.index, report);
        }
        self.bound[index].iter().for_each(|bound| self.note_binding(index, bound, &mut link.report, notes));
        dataset.into_iter().for_each(|bound| self.note_binding(index, bound, &mut link.report, notes));
        link.report
    }

    fn note_binding(&self, index: usize, (binding, companion): &Bound<'_>, report: &mut Report, notes: &mut Notes) {
        let (role, pointer) = (binding.role, binding.pointer());
        companion.offers().iter().for_each(|offer| notes.rests_on(index, offer.index));
        match companion {
            Companion::Stale(offer) => {
                let (own, other) = (&self.study[index].place, &self.study[offer.index].place);
                let remark = format!("stale: {own} binds another version of the {role} than {other}");
                if !report.remark(pointer, &remark) {
                    notes.finding(self.study, index, (STALE_COMPANION, Severity::Error), pointer, remark);
                }
            }
            Companion::Absent
                if binding.need == Need::Always
                    || binding.need == Need::IfUnchecked && report.unchecked().contains(&role) =>
            {
                let what = if binds_dataset(binding) { "bundle or dataset" } else { role.trim_end_matches('s') };
                self.note_missing(index, pointer, format!("the {what} that this names"), notes);
            }
            _ => {}
        }
    }

    pub fn note_missing(&self, index: usize, pointer: &str, what: String, notes: &mut Notes) {
        let message = format!("{what} is not among the paths given");
        notes.finding(self.study, index, (MISSING_COMPANION, self.severity_of_missing), pointer, message);
    }

    /// A judge's raw replies are no records, and are bound by their names beside the judgment.
    fn check_raw_files(&self, index: usize, notes: &mut Notes) {
        let entry = &self.study[index];
        let Some(judgment) = entry.record.get::<SemanticJudgment>() else { return };
        let raw_files = || judgment.record().raw_response.iter().chain(&judgment.record().raw_model_response);
        let mut findings = Findings::new();
        let absent = match Confined::new(entry.folder()) {
            Ok(folder) => check_raw_files(judgment.record(), &folder, &mut findings),
            Err(_) => raw_files().map(|file| file.path.as_str()).collect(),
        };
        notes.raw_files += raw_files().count() - absent.len();
        for name in absent {
            self.note_missing(index, "", format!("the judge's raw reply {}", quoted(name)), notes);
        }
        let mut report = entry.record.report();
        report.add(entry.record.place(findings.into_vec()));
        notes.report(index, report);
    }
}

pub(super) fn offer(study: &Inventory, index: usize) -> Offer<'_> {
    Offer { index, path: &study[index].real_path, record: &study[index].record }
}
