//! The scheduler's events, their hash chain, and the state that names its end.

use std::collections::HashSet;

use jiff::Timestamp;

use super::codes::{BINDING_MISMATCH, BROKEN_EVENT_CHAIN};
use super::envelope::{self, bind_named};
use super::event_replay::check_replay;
use super::lists::check_ascending;
use super::task_graph::declared_task;
use super::time::timestamp;
use crate::json::sdaqf::digest_of_node;
use crate::records::sdaqf::{
    BudgetLedger, EventCause, SchedulerEvent, SchedulerEventContent, SchedulerState, TaskGraph,
};
use crate::rules::{Chain, Findings, Rules, Subject, quoted};

type Event<'a> = Subject<'a, SchedulerEvent>;

impl Rules for SchedulerEvent {
    fn alone(event: Subject<Self>, findings: &mut Findings) {
        envelope::check(event.document(), envelope::FORM, findings);
        let content = &event.content;
        if content.sequence == 1 && content.previous_event_sha256.contains(|digit| digit != '0') {
            let message = "the first event has no predecessor, so this must be 64 zeros";
            findings.error(BROKEN_EVENT_CHAIN, "/content/previous_event_sha256", message);
        }
        if let (Some(task_id), Some(projection)) = (&content.task_id, &content.task_projection) {
            if projection.task_id != *task_id {
                let message =
                    format!("this is {}, but the event is about {}", quoted(&projection.task_id), quoted(task_id));
                findings.error(BINDING_MISMATCH, "/content/task_projection/task_id", message);
            }
            let blockers = projection.blockers.iter().map(|blocker| (&blocker.code, &blocker.references));
            check_ascending(blockers, "/content/task_projection/blockers", "", findings);
        }
    }

    fn linked(event: Subject<Self>, chain: &mut Chain) {
        // Only the first event given checks all, so that the chain is walked once.
        let Some(first_given) = chain.first::<Self>().filter(|first| first.is(event)) else { return };
        let graph = bind_named::<TaskGraph>(event.node(), "graph_id", "task graph", chain);
        chain.bind_all::<Self>();
        let events = in_order([first_given].into_iter().chain(chain.all()));
        let opening = events.first().filter(|first| first.content.sequence == 1);
        match opening {
            Some(_) if events.len() == 1 && chain.first::<SchedulerState>().is_none() => {}
            Some(opening) => check_opening(&opening.content, chain.findings_of(*opening)),
            None => chain.unchecked("events"),
        }
        let start = opening.and_then(|opening| timestamp(&opening.content.recorded_at));
        let (mut previous, mut is_whole) = (None, opening.is_some());
        for &event in &events {
            let mut findings = Findings::new();
            if let Some(previous) = previous.replace(event) {
                check_link(previous, &event.content, start, &mut findings);
            }
            if let (Some(graph), Some(task_id)) = (graph, &event.content.task_id) {
                declared_task(&graph, task_id, &mut findings);
            }
            if !findings.is_empty() {
                is_whole = false;
                chain.findings_of(event).extend(findings.into_vec());
            }
        }
        if let Some(graph) = graph.filter(|_| is_whole) {
            check_replay(&graph, &events, chain);
        }
    }
}

/// The digest by which the next event, or a state, names this one.
fn link_digest(event: Event<'_>) -> &str {
    struct LinkDigest(String);
    &event.cached(|| LinkDigest(digest_of_node(event.node()))).0
}

/// Sorts the events by sequence. One that was given twice counts once.
fn in_order<'a>(events: impl IntoIterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let mut seen = HashSet::new();
    let mut events: Vec<_> = events.into_iter().filter(|event| seen.insert(event.digest())).collect();
    events.sort_by_key(|event| event.content.sequence);
    events
}

fn check_opening(first: &SchedulerEventContent, findings: &mut Findings) {
    if first.cause != EventCause::Initialize {
        findings.error(BROKEN_EVENT_CHAIN, "/content/cause", "the first event of a chain has the cause \"initialize\"");
    }
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let policy =
        first.reason.as_deref().and_then(|reason| reason.strip_prefix("lease-policy-ttl-")?.split_once("-heartbeat-"));
    if !policy.is_some_and(|(lease, heartbeat)| is_number(lease) && is_number(heartbeat)) {
        let message = "the first event of a chain states the policy, as \"lease-policy-ttl-60-heartbeat-15\"";
        findings.error(BROKEN_EVENT_CHAIN, "/content/reason", message);
    }
}

/// `start` is the time of the first event, if that was given.
fn check_link(previous: Event<'_>, event: &SchedulerEventContent, start: Option<Timestamp>, findings: &mut Findings) {
    let mut broken =
        |member: &str, message: String| findings.error(BROKEN_EVENT_CHAIN, format_args!("/content/{member}"), message);
    let (before, sequence) = (&previous.content, previous.content.sequence);
    if event.graph_id != before.graph_id {
        return broken("graph_id", format!("event {sequence} is of another task graph"));
    } else if event.sequence == sequence {
        return broken("sequence", format!("two different events have the number {sequence}"));
    } else if event.sequence != sequence + 1 {
        return broken("sequence", format!("event {} is missing before this one", event.sequence - 1));
    }
    let digest = link_digest(previous);
    if event.previous_event_sha256 != digest {
        broken("previous_event_sha256", format!("the digest of event {sequence} is {digest}"));
    }
    let (Some(then), Some(now)) = (timestamp(&before.recorded_at), timestamp(&event.recorded_at)) else { return };
    if now < then {
        broken("recorded_at", format!("this is earlier than event {sequence}, at {then}"));
    } else if let Some(start) = start {
        let clock_advanced = now.duration_since(start).as_secs() > then.duration_since(start).as_secs();
        match (clock_advanced, event.cause == EventCause::WallTimeObserved) {
            (true, false) => {
                broken("cause", "a further second has passed, so this must be \"wall-time-observed\"".to_owned())
            }
            (false, true) => broken("cause", format!("no further second has passed since event {sequence}")),
            _ => {}
        }
    }
}

impl Rules for SchedulerState {
    fn alone(state: Subject<Self>, findings: &mut Findings) {
        envelope::check(state.document(), envelope::FORM, findings);
    }

    fn linked(state: Subject<Self>, chain: &mut Chain) {
        bind_named::<TaskGraph>(state.node(), "graph_id", "task graph", chain);
        // The ledgers of earlier events are no rivals of the one that the state names.
        let is_current =
            |ledger: &Subject<'_, BudgetLedger>| ledger.content.event_sequence == state.content.event_sequence;
        if chain.all::<BudgetLedger>().iter().any(is_current) {
            bind_named::<BudgetLedger>(state.node(), "budget_ledger_id", "budget ledger", chain);
        }
        chain.bind_all::<SchedulerEvent>();
        let events = in_order(chain.all());
        let (Some(first), Some(last)) = (events.first(), events.last()) else { return chain.unchecked("events") };
        let mut broken = |member: &str, message: String| {
            chain.findings().error(BROKEN_EVENT_CHAIN, format_args!("/content/{member}"), message);
        };
        if first.content.sequence != 1 {
            broken(
                "event_sequence",
                format!("the events start at {}, but a state needs all from the first", first.content.sequence),
            );
        }
        let digest = link_digest(*last);
        if state.content.graph_id != last.content.graph_id {
            broken("graph_id", "the events are of another task graph".to_owned());
        } else if state.content.event_sequence != last.content.sequence {
            broken("event_sequence", format!("the last of the events is number {}", last.content.sequence));
        } else if state.content.event_head_sha256 != digest {
            broken("event_head_sha256", format!("the digest of the last event is {digest}"));
        }
    }
}
