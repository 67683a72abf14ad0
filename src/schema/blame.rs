//! One wrong member breaks many keywords. This keeps one finding for it, at the member.

use foldhash::{HashMap, HashSet};

use super::codes::BROKEN_CONDITION;
use super::faults::Fault;
use super::route::Condition;
use super::wording::listed;
use crate::finding::{Finding, Severity};

pub(super) fn findings(mut faults: Vec<Fault<'_>>) -> impl Iterator<Item = Finding> {
    // Of the faults at one place, the one that rests on the fewest conditions is the plainest.
    faults.sort_by_key(|fault| (fault.conditions.len(), fault.stands_for.is_none()));
    let mut blamed = HashSet::default();
    faults.retain(|fault| {
        let is_first = blamed.insert(fault.pointer.clone());
        blamed.extend(fault.stands_for.clone());
        is_first
    });
    drop_consequences(&mut faults, &mut blamed);
    let mut faults = gather_by_trigger(faults);
    let mut blamed = faults.iter().map(|fault| fault.pointer.clone()).collect();
    drop_consequences(&mut faults, &mut blamed);
    faults.into_iter().map(finding)
}

/// Drops the faults of conditions that fired on a member which is itself at fault.
fn drop_consequences(faults: &mut Vec<Fault<'_>>, blamed: &mut HashSet<String>) {
    // From the last, so that of two faults that explain each other the plainer one stays.
    faults.reverse();
    faults.retain(|fault| {
        let is_blamed = |trigger: &String| {
            let mut way = trigger.match_indices('/').map(|(end, _)| &trigger[..end]).chain([trigger.as_str()]);
            way.any(|pointer| pointer != fault.pointer && blamed.contains(pointer))
        };
        let follows = fault.conditions.iter().flat_map(|condition| &condition.triggers).any(is_blamed);
        !(follows && blamed.remove(&fault.pointer))
    });
    faults.reverse();
}

/// When several members disagree with the one that a condition looks at, that one is the likelier to be wrong.
fn gather_by_trigger(faults: Vec<Fault<'_>>) -> Vec<Fault<'_>> {
    let trigger_of = |fault: &Fault<'_>| match fault.conditions.last() {
        Some(Condition { triggers, .. }) if triggers.len() == 1 => triggers.first().cloned(),
        _ => None,
    };
    let mut dissenters: HashMap<String, Vec<String>> = HashMap::default();
    for fault in &faults {
        if let Some(trigger) = trigger_of(fault) {
            dissenters.entry(trigger).or_default().push(fault.pointer.clone());
        }
    }
    let gather = |fault| {
        let Some(trigger) = trigger_of(&fault) else { return Some(fault) };
        match dissenters.remove(&trigger)?.as_slice() {
            [_] => Some(fault),
            several => {
                let more = (several.len() > 3).then(|| format!("{} more", several.len() - 3));
                let message = format!("does not agree with {}", listed(several.iter().take(3).chain(&more), "and"));
                Some(Fault { pointer: trigger, message, offset: None, ..fault })
            }
        }
    };
    faults.into_iter().filter_map(gather).collect()
}

fn finding(fault: Fault<'_>) -> Finding {
    let finding = match fault.conditions.last() {
        None => Finding::new(fault.code, Severity::Error, &fault.pointer, fault.message),
        Some(condition) => {
            let message = match condition.description {
                Some(description) => format!("{}. {description}", fault.message.trim_end_matches('?')),
                None if condition.triggers.contains(&fault.pointer) => fault.message,
                None => format!("{}, because of {}", fault.message, listed(&condition.triggers, "and")),
            };
            Finding::new(BROKEN_CONDITION, Severity::Error, &fault.pointer, message)
        }
    };
    match fault.offset {
        Some(offset) => finding.at_offset(offset),
        None => finding,
    }
}
