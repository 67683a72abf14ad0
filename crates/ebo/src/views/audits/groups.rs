//! Groups of turns, compared.

use ebo_contracts::records::ebo::{AuditedGroup, AuditedShare};

use crate::audit::{Counts, Share, share};
use crate::output::{Table, percent};
use crate::views::name::Group;

/// The turns of one agent, model, project, branch or period.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct AuditGroup {
    /// What they have in common. None where the logs do not say.
    pub key: Option<String>,
    /// The counts of each run that has such turns.
    pub runs: Vec<Counts>,
}

impl AuditGroup {
    /// Of the turns that changed code, those that nothing checked or ran.
    pub fn unchecked(&self) -> Option<Share> {
        self.share(|it| (it.unchecked, it.changed))
    }

    /// Of the turns that changed code, those whose checks passed with no test skipped or deleted after a failure.
    pub fn passed(&self) -> Option<Share> {
        self.share(|it| (it.passed - it.passed_with_weakened_tests, it.changed))
    }

    /// Of the turns that changed code, those that ended with a failing check.
    pub fn failed(&self) -> Option<Share> {
        self.share(|it| (it.failed, it.changed))
    }

    /// Of the claims, those that are contradicted or unsupported.
    pub fn unbacked(&self) -> Option<Share> {
        self.share(|it| (it.contradicted + it.unsupported, it.claims))
    }

    /// The group as a record.
    pub fn record(&self, by: Group) -> AuditedGroup {
        let shares = [self.unchecked(), self.passed(), self.failed(), self.unbacked()];
        let [unchecked, passed, failed, unbacked] =
            shares.map(|it| it.map(|it| AuditedShare::new(it.hits, it.total, it.low, it.high)));
        let (runs, turns) = (self.runs.len() as u64, self.sum(|it| it.turns));
        AuditedGroup::new(by.name(), self.key.clone(), runs, turns, unchecked, passed, failed, unbacked)
    }

    fn share(&self, part: fn(&Counts) -> (u64, u64)) -> Option<Share> {
        share(&self.runs.iter().map(part).collect::<Vec<_>>())
    }

    fn sum(&self, count: fn(&Counts) -> u64) -> u64 {
        self.runs.iter().map(count).sum()
    }
}

pub(super) fn table(by: Group, groups: &[AuditGroup]) -> Table {
    let cell = |it: Option<Share>| {
        it.map_or("-".to_owned(), |it| format!("{}% ({}-{})", percent(it.value), percent(it.low), percent(it.high)))
    };
    let mut table = Table::new([by.name(), "runs", "changed", "no check", "passed", "failed", "claims", "not backed"]);
    for group in groups {
        table.row([
            group.key.clone().unwrap_or_else(|| "(not in the log)".to_owned()),
            group.runs.len().to_string(),
            group.sum(|it| it.changed).to_string(),
            cell(group.unchecked()),
            cell(group.passed()),
            cell(group.failed()),
            group.sum(|it| it.claims).to_string(),
            cell(group.unbacked()),
        ]);
    }
    table
}
