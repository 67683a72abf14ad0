//! The steps that a record takes with its companions.

use super::{EditReport, Inspected, Reading, Report};
use crate::finding::{Finding, Severity};
use crate::rules::{Chain, Context, Linked, Member};
use crate::schema::Contract;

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
    let mut link = link_each(record, companions, context);
    if companions.is_empty() {
        return link;
    }
    let in_chain = || link.companions.iter().flatten();
    let unchecked =
        link.companions.iter().flatten().chain([&link.report]).flat_map(Report::unchecked).copied().collect();
    link.report.set_unchecked(unchecked);
    if let Some(invalid) = in_chain().find(|companion| !companion.is_valid()).filter(|_| link.report.is_valid()) {
        let kind = invalid.contract().map(|contract| format!(", a record of {contract},")).unwrap_or_default();
        let message = format!("its companion{kind} is invalid");
        link.report.add(record.place(vec![Finding::new(INVALID_COMPANION, Severity::Error, "", message)]));
    }
    link
}

/// As `link`, but each report holds only what was found of its own record.
pub fn link_each(record: &Inspected, companions: &[&Inspected], context: Context<'_>) -> Link {
    let as_alone = || companions.iter().map(|companion| Some(companion.report())).collect();
    if !record.is_typed() {
        return Link { report: record.report(), companions: as_alone() };
    }
    if companions.is_empty() {
        let alone = Chain::run(&[&record.member], context, inspect_pinned).pop().unwrap_or_default();
        return Link { report: record.report_with(alone), companions: Vec::new() };
    }
    let records = || [record].into_iter().chain(companions.iter().copied());
    let linked = Chain::run(&records().map(|record| &record.member).collect::<Vec<_>>(), context, inspect_pinned);
    let in_chain = connected_to_first(&linked);
    let mut reports =
        records().zip(linked).zip(in_chain).map(|((record, linked), bound)| bound.then(|| record.report_with(linked)));
    let report = reports.next().flatten().unwrap_or_else(|| record.report());
    // A record that broke its schema cannot say what it binds or excuses, so the others get no blame for the gap.
    let has_gap = companions.iter().any(|companion| !companion.is_typed() && !companion.is_valid());
    Link { report, companions: if has_gap { as_alone() } else { reports.collect() } }
}

fn inspect_pinned(contract: &str, bytes: Vec<u8>) -> Result<Member, Finding> {
    let file = Inspected::new(bytes, &Reading { contract: Contract::named(contract), ..Reading::default() });
    match file.report().findings().iter().find(|finding| finding.is_error()) {
        Some(finding) => Err(finding.clone()),
        None => Ok(file.member),
    }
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
    /// Whether the record passed its schema and has a generated type, so that rules can run on it.
    pub fn is_typed(&self) -> bool {
        self.member.record.is_some()
    }

    fn report_with(&self, linked: Linked) -> Report {
        let mut report = self.report();
        report.add(self.place(linked.findings.into_vec()));
        report.set_unchecked(linked.unchecked);
        report
    }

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
