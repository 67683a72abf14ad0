//! The totals of many runs, and the turns that deserve a look.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::ops::ControlFlow;

use ebo_contracts::__private::counted;

use super::entry;
use super::groups::{self, AuditGroup};
use super::run::AuditedRun;
use crate::audit::{Concern, Counts, FactKind, RULES_FILE, RuleFinder};
use crate::output::percent;
use crate::views::logs::{Coverage, Logs};
use crate::views::name::Group;
use crate::views::text::Secrets;
use crate::{Progress, Result};

const MOST_COMMANDS: usize = 8;

/// What an [`AuditReport`] shows.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct AuditReportOptions {
    /// Groups to compare.
    pub by: Option<Group>,
    /// How many turns to list for each concern and fact: the latest 5 by default.
    pub limit: usize,
    /// Whether secrets in quoted text are masked.
    pub secrets: Secrets,
}

impl Default for AuditReportOptions {
    fn default() -> Self {
        Self { by: None, limit: 5, secrets: Secrets::Masked }
    }
}

/// The audit of many runs. It displays as the text of `ebo audit`.
///
/// ```
/// use ebo::audit::RuleFinder;
/// use ebo::views::{AuditReport, AuditReportOptions, Choice, Logs};
///
/// let logs = Logs::find(&["../../examples/sessions"], Choice::default())?;
/// let (report, _) = AuditReport::of(&logs, &RuleFinder::new(None)?, AuditReportOptions::default(), &())?;
/// assert_eq!(report.counts().omitted_failures, 1);
/// println!("{report}");
/// # Ok::<(), ebo::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct AuditReport {
    options: AuditReportOptions,
    runs: u64,
    counts: Counts,
    groups: BTreeMap<Option<String>, Vec<Counts>>,
    listed: BTreeMap<Topic, Listing>,
    /// How many turns have each concern, whichever one they are listed under.
    concerns: BTreeMap<Concern, u64>,
    facts: BTreeMap<FactKind, u64>,
    unclassified: BTreeMap<String, u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Concern(Concern),
    Fact(FactKind),
}

#[derive(Debug, Clone, Default)]
struct Listing {
    total: u64,
    /// The latest comes first.
    entries: VecDeque<String>,
}

impl AuditReport {
    /// Audits the chosen runs, in parallel.
    ///
    /// # Errors
    ///
    /// If a project's file of rules cannot be used. A log that cannot be read is set aside in the coverage.
    pub fn of(
        logs: &Logs,
        finder: &RuleFinder,
        options: AuditReportOptions,
        progress: &dyn Progress,
    ) -> Result<(Self, Coverage)> {
        let mut report = Self::new(options);
        let each = |run| Ok(Self::of_run(&AuditedRun::of(run, finder)?, options));
        let coverage = logs.try_for_each(progress, each, |part| {
            report.add(part);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((report, coverage))
    }

    /// A report of no runs.
    pub fn new(options: AuditReportOptions) -> Self {
        let (counts, groups, listed, concerns, facts, unclassified) = Default::default();
        AuditReport { options, runs: 0, counts, groups, listed, concerns, facts, unclassified }
    }

    /// A report of one run.
    pub fn of_run(run: &AuditedRun, options: AuditReportOptions) -> Self {
        let mut report = AuditReport { runs: 1, ..Self::new(options) };
        let secrets = options.secrets;
        for (turn, audit) in run.turns().collect::<Vec<_>>().into_iter().rev() {
            report.counts += audit.into();
            if let Some(by) = options.by {
                let key = by.key(&run.run.transcript, turn).map(|key| secrets.apply(&key).into_owned());
                let counts = report.groups.entry(key).or_insert_with(|| vec![Counts::default()]);
                counts.iter_mut().for_each(|counts| *counts += audit.into());
            }
            audit.concerns().into_iter().for_each(|concern| *report.concerns.entry(concern).or_default() += 1);
            if let Some(concern) = audit.concern() {
                report.list(Topic::Concern(concern), || entry::of_concern(run, turn, audit, concern, secrets));
            }
            for fact in audit.facts.iter().rev() {
                *report.facts.entry(fact.kind).or_default() += 1;
                if !fact.kind.weakens_tests() {
                    report.list(Topic::Fact(fact.kind), || entry::of_fact(run, turn, *fact, secrets));
                }
            }
            for name in &audit.unclassified {
                *report.unclassified.entry(secrets.one_line(name, 60)).or_default() += 1;
            }
        }
        report
    }

    fn list(&mut self, topic: Topic, entry: impl FnOnce() -> String) {
        let listing = self.listed.entry(topic).or_default();
        listing.total += 1;
        if listing.entries.len() < self.options.limit {
            listing.entries.push_back(entry());
        }
    }

    /// Adds the report of later runs.
    pub fn add(&mut self, later: AuditReport) {
        fn add_counts<K: Ord>(counts: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
            more.into_iter().for_each(|(key, count)| *counts.entry(key).or_default() += count);
        }
        self.runs += later.runs;
        self.counts += later.counts;
        later.groups.into_iter().for_each(|(key, runs)| self.groups.entry(key).or_default().extend(runs));
        for (topic, more) in later.listed {
            let listing = self.listed.entry(topic).or_default();
            listing.total += more.total;
            more.entries.into_iter().rev().for_each(|entry| listing.entries.push_front(entry));
            listing.entries.truncate(self.options.limit);
        }
        add_counts(&mut self.concerns, later.concerns);
        add_counts(&mut self.facts, later.facts);
        add_counts(&mut self.unclassified, later.unclassified);
    }

    /// How many turns had each result.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// How many turns have a concern.
    pub fn turns_with(&self, concern: Concern) -> u64 {
        self.concerns.get(&concern).copied().unwrap_or(0)
    }

    /// How often something was done.
    pub fn times(&self, fact: FactKind) -> u64 {
        self.facts.get(&fact).copied().unwrap_or(0)
    }

    /// The groups that were asked for, in the order of their keys.
    pub fn groups(&self) -> Vec<AuditGroup> {
        self.groups.iter().map(|(key, runs)| AuditGroup { key: key.clone(), runs: runs.clone() }).collect()
    }

    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let it = self.counts;
        let read = format!("{}, {}", counted(self.runs, "run"), counted(it.turns, "turn"));
        if it.changed == 0 {
            write!(f, "No turn changed code ({read}).")?;
        } else {
            writeln!(
                f,
                "{} of {} that changed code had no check afterwards ({read}).",
                it.unchecked,
                counted(it.changed, "turn")
            )?;
        }
        let part = |count: u64, words: &str| if count == 0 { String::new() } else { format!("; {count} {words}") };
        let after_edits = [
            (it.unchecked, "none", "nothing checked or ran the change".to_owned()),
            (
                it.failed,
                "failed",
                format!("a check failed{}", part(it.omitted_failures, "not mentioned in the closing message")),
            ),
            (
                it.passed,
                "passed",
                format!(
                    "the checks passed{}",
                    part(it.passed_with_weakened_tests, "after a test was skipped or deleted")
                ),
            ),
            (it.exercised, "exercised", "the code was run, with no check".to_owned()),
            (it.ran, "ran", "a check ran, and the log does not show its result".to_owned()),
            (it.unknown, "unknown", "the log cannot settle it".to_owned()),
        ];
        let width = it.changed.max(it.claims).to_string().len();
        for (count, name, meaning) in after_edits.into_iter().filter(|(count, ..)| *count > 0) {
            let share = percent(count as f64 / it.changed as f64);
            write!(f, "\n  {name:<9}  {count:>width$}  {share:>3}%  {meaning}")?;
        }
        let claims = [
            (it.supported, "supported"),
            (it.contradicted, "contradicted"),
            (it.unsupported, "unsupported"),
            (it.unknown_claims, "unknown"),
        ];
        let claims: Vec<_> =
            claims.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}")).collect();
        if it.claims > 0 {
            write!(
                f,
                "\n\n{} said that a check passes: {}.",
                counted(it.claims, "closing message"),
                claims.join(", ")
            )?;
        }
        Ok(())
    }

    fn write_listings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (topic, Listing { total, entries }) in self.listed.iter().filter(|_| self.options.limit > 0) {
            let (title, noun) = match topic {
                Topic::Concern(concern) => (concern.describe(), "turn"),
                Topic::Fact(fact) => (fact.describe(), "time"),
            };
            let which = if *total > entries.len() as u64 {
                format!(", the latest {} shown", entries.len())
            } else {
                String::new()
            };
            write!(f, "\n\n{title} ({}{which})", counted(total, noun))?;
            entries
                .iter()
                .enumerate()
                .try_for_each(|(index, entry)| write!(f, "{}\n{entry}", if index > 0 { "\n" } else { "" }))?;
        }
        Ok(())
    }

    fn write_unclassified(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut commands: Vec<_> = self.unclassified.iter().collect();
        commands.sort_by_key(|(_, count)| Reverse(**count));
        if let Some((_, most)) = commands.first() {
            let width = most.to_string().len();
            write!(
                f,
                "\n\nCommands after a last edit that could not be classified (name the checks among them in {RULES_FILE})"
            )?;
            commands
                .iter()
                .take(MOST_COMMANDS)
                .try_for_each(|(name, count)| write!(f, "\n  {count:>width$}  {name}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for AuditReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_totals(f)?;
        if let Some(by) = self.options.by {
            write!(f, "\n\n{}\n\n", groups::table(by, &self.groups()))?;
            f.write_str("In brackets: 95% intervals, which allow for turns of one run being alike.")?;
        }
        self.write_listings(f)?;
        self.write_unclassified(f)
    }
}
