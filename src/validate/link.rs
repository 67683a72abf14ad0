//! The steps that a record takes with its companions.

use super::{Inspected, Report};
use crate::finding::{Finding, Severity};
use crate::rules::{Chain, Context, Linked};

crate::codes! {
    /// A record that this one rests on is itself invalid, so this one cannot be trusted either.
    /// Mend the companion first; its findings are listed under its own path.
    INVALID_COMPANION = "invalid-companion";
    /// A file given as a companion has no part in the chain of any record that was validated: it is of the wrong
    /// kind, or the record that would connect them is missing, as the assertion between a review and a dataset.
    /// Give the right file, or add the missing one.
    UNRELATED_COMPANION = "unrelated-companion";
}

/// The outcome for a record and its companions.
pub struct Link {
    /// The record's report.
    pub report: Report,
    /// The report of each companion, or none for one that is not in the record's chain.
    pub companions: Vec<Option<Report>>,
}

/// Runs the rules between a record and its companions.
pub fn link(record: &Inspected, companions: &[&Inspected], context: Context<'_>) -> Link {
    let records: Vec<_> = [record].into_iter().chain(companions.iter().copied()).collect();
    let members: Vec<_> = records.iter().map(|record| &record.member).collect();
    let linked = Chain::run(&members, context);
    let in_chain = connected_to_first(&linked);
    let mut unchecked: Vec<_> = linked
        .iter()
        .zip(&in_chain)
        .filter(|(_, bound)| **bound)
        .flat_map(|(linked, _)| linked.unchecked.clone())
        .collect();
    unchecked.sort_unstable();
    unchecked.dedup();

    let mut reports = records.iter().zip(linked).zip(in_chain).map(|((record, linked), bound)| {
        bound.then(|| {
            let mut report = record.report();
            report.add(record.place(linked.findings.into_vec()));
            report.set_unchecked(linked.unchecked);
            report
        })
    });
    let mut report = reports.next().flatten().unwrap_or_else(|| record.report());
    let companions: Vec<_> = reports.collect();
    report.set_unchecked(unchecked);
    if let Some(invalid) =
        companions.iter().flatten().find(|companion| !companion.is_valid()).filter(|_| report.is_valid())
    {
        let message = format!("its companion, a record of {}, is invalid", invalid.contract().unwrap_or_default());
        report.add(record.place(vec![Finding::new(INVALID_COMPANION, Severity::Error, "", message)]));
    }
    Link { report, companions }
}

/// Which members are joined to the first by bindings, in either direction.
fn connected_to_first(linked: &[Linked]) -> Vec<bool> {
    let mut neighbours: Vec<_> = linked.iter().map(|linked| linked.binds.clone()).collect();
    for (from, linked) in linked.iter().enumerate() {
        linked.binds.iter().for_each(|to| neighbours[*to].push(from));
    }
    let (mut reached, mut waiting) = (vec![false; linked.len()], vec![0]);
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut reached[index], true) {
            waiting.extend(&neighbours[index]);
        }
    }
    reached
}

impl Inspected {
    /// The report of a companion that was in no record's chain.
    pub fn unbound_report(&self) -> Report {
        let mut report = self.report();
        if let Some(contract) = self.contract().filter(|_| self.is_valid()) {
            let message = format!("this record of {} is no companion of what was validated", contract.name());
            report.add(self.place(vec![Finding::new(UNRELATED_COMPANION, Severity::Error, "", message)]));
        }
        report
    }
}
