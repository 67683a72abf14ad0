//! The lines that say what a report rests on.

use std::collections::BTreeMap;

use ebo_contracts::__private::counted;
use ebo_contracts::records::ebo::{StudyReport, StudyRun};

use super::shares::day;

/// How many projects, agents or models are named.
const MOST_NAMED: usize = 6;

/// What the study covers and what it does not, as names with their texts.
pub(super) fn coverage(report: &StudyReport) -> Vec<(&'static str, String)> {
    let runs = || report.runs.iter();
    let turns: usize = runs().map(|run| run.turns.as_ref().map_or(0, Vec::len)).sum();
    let mut lines = vec![("Covered", format!("{}, {}", counted(report.runs.len(), "run"), counted(turns, "turn")))];
    let days: Vec<_> =
        runs().flat_map(|run| [&run.started, &run.ended]).filter_map(|time| day(time.as_deref()?)).collect();
    if let Some((first, last)) = days.iter().min().zip(days.iter().max()) {
        let undated = runs().filter(|run| run.started.is_none()).count();
        let undated =
            if undated == 0 { String::new() } else { format!("; {} without a date", counted(undated, "run")) };
        lines.push((
            "Dates",
            if first == last { format!("{first}{undated}") } else { format!("{first} to {last}{undated}") },
        ));
    }
    type Fact = fn(&StudyRun) -> Option<&str>;
    let facts: [(_, Fact); 3] = [
        ("Projects", |it| it.project.as_deref()),
        ("Agents", |it| it.harness.as_deref()),
        ("Models", |it| it.model.as_deref()),
    ];
    lines.extend(facts.map(|(name, fact)| (name, commonest(runs().map(|run| fact(run).unwrap_or("unknown"))))));
    let mut omitted: Vec<_> =
        report.set_aside.iter().flatten().map(|it| format!("{} ({})", it.name, it.count)).collect();
    omitted.extend(
        (!report.left_out.is_empty()).then(|| format!("files that failed a check ({})", report.left_out.len())),
    );
    lines.push(("Left out", if omitted.is_empty() { "nothing".to_owned() } else { omitted.join("; ") }));
    lines.extend(
        report.shared_from.iter().map(|seal| ("Copy", format!("without the logs, of the study with the seal {seal}"))),
    );
    lines
}

/// The commonest names, each with its number of runs.
fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut named: Vec<_> = counts.iter().take(MOST_NAMED).map(|(name, count)| format!("{name} ({count})")).collect();
    named.extend((counts.len() > MOST_NAMED).then(|| format!("and {} more", counts.len() - MOST_NAMED)));
    named.join(", ")
}
