//! A run as steps: a message, or a call with its result. Usage, progress and repeated records are in no step.

use std::collections::{HashMap, HashSet};

use ebo_contracts::records::ebo::{ActorKind, EventFamily, EventPhase, NormalizedDataset, UniformEvent};
use jiff::Timestamp;

use crate::observe::Attributes;

/// Records that say again what another record of their harness says.
const ECHOES: [&str; 6] = [
    "MessageDisplay",
    "PostToolBatch",
    "assistant/chunk",
    "stream:message_start",
    "stream:message_end",
    "tool_use_summary",
];

/// Most captured runs do not mark a call as an edit. A name is too weak for a count, but will do to choose evidence.
const EDIT_TOOLS: [&str; 8] =
    ["edit", "write", "multiedit", "notebookedit", "apply_patch", "write_file", "edit_file", "str_replace"];

/// A command's own id comes first, since its end may be seen by a later call.
const OPERATION_IDS: [&str; 6] = ["commandId", "toolUseId", "toolCallId", "actionId", "callId", "itemId"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// A person's message to the agent.
    Instruction,
    /// The main agent's message.
    Statement,
    /// A message of the harness or a subagent.
    #[default]
    Aside,
    Call,
    Permission,
    /// A compaction, a plan, or a subagent's start or end that is no call.
    Context,
    /// How the run ended, and what a verifier found.
    Outcome,
}

/// An event, and the digest of its record: equal records are shown once.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub event: &'a UniformEvent,
    pub record: &'a str,
}

#[derive(Default)]
pub(super) struct Step<'a> {
    pub kind: Kind,
    pub parts: Vec<Part<'a>>,
    pub failed: bool,
    /// It runs a test, build or linter.
    pub checks: bool,
    pub runs_command: bool,
    /// It passes the work to another context or agent.
    pub hands_over: bool,
    /// The tool and the digest of its input, which are equal in a repeated call.
    pub call: Option<(&'a str, &'a str)>,
    mutates: bool,
    calls_editor: bool,
    place: Place,
}

/// Where a step lies in the run: its time as far as that is known, then a position among the events.
type Place = (Option<Timestamp>, usize);
const AT_THE_END: Place = (Some(Timestamp::MAX), usize::MAX);

impl<'a> Step<'a> {
    pub fn edits(&self) -> bool {
        self.mutates || (self.calls_editor && !self.failed)
    }

    fn add(&mut self, part: Part<'a>) {
        let (event, is_call) = (part.event, self.kind == Kind::Call);
        let tool = event.text("toolName");
        self.failed |= is_call && event.is_failure();
        self.checks |= is_call && (event.text("checkKind").is_some() || event.family == EventFamily::Validation);
        self.runs_command |= event.is_true("runsCommand")
            || event.text("itemType") == Some("commandExecution")
            || tool.is_some_and(|tool| tool.eq_ignore_ascii_case("bash"));
        self.hands_over |= matches!(event.family, EventFamily::Context | EventFamily::Delegation);
        self.mutates |= event.is_true("mutation");
        self.calls_editor |= tool.is_some_and(|tool| EDIT_TOOLS.iter().any(|name| tool.eq_ignore_ascii_case(name)));
        self.call = self.call.or(tool.zip(event.text("inputDigest")));
        match self.parts.iter_mut().find(|held| repeats(part, **held)) {
            Some(held) if says_more(event, held.event) => *held = part,
            Some(_) => {}
            None => self.parts.push(part),
        }
    }
}

/// Whether two parts of a step are one record, or tell of the same start or end of the same call.
fn repeats(new: Part, held: Part) -> bool {
    let moment = |event: &UniformEvent| (event.family, event.phase);
    let same_call = new.event.text("toolUseId") == held.event.text("toolUseId");
    new.record == held.record
        || (same_call && moment(new.event) == moment(held.event) && new.event.phase != EventPhase::Instant)
}

/// Codex writes a result for its screen and again for its model, and may tell in only one of them how the call ended.
fn says_more(new: &UniformEvent, held: &UniformEvent) -> bool {
    let rank = |event: &UniformEvent| (event.is_failure(), event.number("exitCode").is_some());
    let is_result = |event: &UniformEvent| event.family == EventFamily::Tool && event.phase == EventPhase::After;
    is_result(new) && is_result(held) && domain(new) == domain(held) && rank(new) >= rank(held)
}

/// The steps of a run, in order.
pub(super) fn steps(dataset: &NormalizedDataset) -> Vec<Step<'_>> {
    let digests: HashMap<_, _> =
        dataset.native_records.iter().map(|entry| (entry.reference.key(), entry.digest.as_str())).collect();
    let parts: Vec<_> = dataset
        .events
        .iter()
        .filter_map(|event| Some(Part { event, record: digests.get(&event.source.native_reference.key())? }))
        .collect();
    let call_records: HashSet<_> =
        parts.iter().filter(|part| kind(part.event) == Some(Kind::Call)).map(|part| part.record).collect();

    let mut clock = Clock::new(&parts);
    let mut steps: Vec<Step> = Vec::new();
    let mut by_operation: HashMap<&str, usize> = HashMap::new();
    let mut by_record: HashMap<&str, usize> = HashMap::new();
    for (position, &part) in parts.iter().enumerate() {
        let place = clock.advance(part.event, position);
        let Some(kind) = kind(part.event) else { continue };
        // Harnesses wrap a call or its result in a message, whose record then comes with the call.
        if part.event.family == EventFamily::Message && call_records.contains(part.record) {
            continue;
        }
        let operation = operation(part.event).filter(|_| kind == Kind::Call);
        let earlier = operation.and_then(|id| by_operation.get(id)).or_else(|| {
            // Calls that share a record are steps of their own.
            by_record.get(part.record).filter(|_| operation.is_none() || part.event.family != EventFamily::Tool)
        });
        let index = earlier.copied().unwrap_or(steps.len());
        if index == steps.len() {
            steps.push(Step { kind, place, ..Step::default() });
        }
        steps[index].add(part);
        // The end of a command is also the result of the call that waited for it.
        let waiting =
            part.event.text("toolUseId").filter(|_| kind == Kind::Call && part.event.phase == EventPhase::After);
        if let Some(&call) = waiting.and_then(|id| by_operation.get(id)) {
            steps[call].add(part);
        }
        clock.join(part.event, steps[index].place);
        by_record.insert(part.record, index);
        by_operation.extend(operation.map(|id| (id, index)));
    }
    steps.sort_by_key(|step| step.place);
    steps
}

fn kind(event: &UniformEvent) -> Option<Kind> {
    let is_echo = |name: &str| ECHOES.contains(&name);
    if is_echo(&event.source.native_type) || event.text("eventType").is_some_and(is_echo) {
        return None;
    }
    let of_main_agent = !is_delegated(event);
    match (event.family, event.actor.kind) {
        (EventFamily::Delegation, _) => Some(Kind::Context),
        _ if event.phase == EventPhase::During => is_script_step(event).then_some(Kind::Call),
        (EventFamily::Message, ActorKind::Tool) => None,
        (EventFamily::Message, ActorKind::User | ActorKind::Operator) if of_main_agent => Some(Kind::Instruction),
        (EventFamily::Message, ActorKind::Model | ActorKind::Agent) if of_main_agent => Some(Kind::Statement),
        (EventFamily::Message, _) => Some(Kind::Aside),
        (EventFamily::Outcome, _) | (EventFamily::Validation | EventFamily::Artifact, ActorKind::System) => {
            Some(Kind::Outcome)
        }
        (EventFamily::Tool | EventFamily::Artifact | EventFamily::Validation, _) => Some(Kind::Call),
        (EventFamily::Permission, _) => Some(Kind::Permission),
        (EventFamily::Context, _) => Some(Kind::Context),
        _ => None,
    }
}

/// A captured Claude run marks a subagent's message only by its parent, the call that started the subagent.
fn is_delegated(event: &UniformEvent) -> bool {
    event.text("agentId").is_some()
        || (event.source.harness == "claude-agent-sdk" && event.relations.parent.known().is_some())
}

/// A command or edit that a script made, with its result in the same record. Anything else in mid-call is progress.
fn is_script_step(event: &UniformEvent) -> bool {
    event.content.references().iter().any(|content| content.role.as_deref() == Some("tool-result"))
}

/// The call that an event belongs to. The steps of a script stand alone, so that they keep their order.
fn operation(event: &UniformEvent) -> Option<&str> {
    event.identity(&OPERATION_IDS).filter(|_| event.phase != EventPhase::During)
}

fn domain(event: &UniformEvent) -> Option<&str> {
    event.native_order.known().map(|order| order.domain.as_str())
}

/// Puts the order domains of a run, such as a session, its hooks and its subagents, on one line.
struct Clock<'a> {
    /// Domains that see the calls of an earlier one again, and so can be placed beside them.
    followers: HashSet<&'a str>,
    reached: HashMap<&'a str, Place>,
}

impl<'a> Clock<'a> {
    fn new(parts: &[Part<'a>]) -> Self {
        let mut first_seen = HashMap::new();
        let calls = parts.iter().filter(|part| part.event.family == EventFamily::Tool);
        let calls = calls.filter_map(|part| operation(part.event).zip(domain(part.event)));
        let followers = calls.filter(|&(id, domain)| *first_seen.entry(id).or_insert(domain) != domain);
        Self { followers: followers.map(|(_, domain)| domain).collect(), reached: HashMap::new() }
    }

    /// The place of the next event of its domain. Within a domain, time never goes back.
    fn advance(&mut self, event: &'a UniformEvent, position: usize) -> Place {
        let Some(domain) = domain(event) else { return AT_THE_END };
        let reached = self.reached.entry(domain).or_default();
        reached.0 = reached.0.max(event.native_time.known().and_then(|time| time.parse().ok()));
        if !self.followers.contains(domain) {
            reached.1 = position;
        }
        *reached
    }

    /// Notes that an event belongs to a step at `place`, so that what follows it comes later than that step.
    fn join(&mut self, event: &UniformEvent, place: Place) {
        if let Some(reached) = domain(event).and_then(|domain| self.reached.get_mut(domain)) {
            *reached = place.max(*reached);
        }
    }
}
