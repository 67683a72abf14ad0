//! A store's account of each plan's files. A file is promised before it is written, and confirmed afterwards, so a
//! crash leaves a promise that the same request can still keep.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::compute::sdaqf::scheduler::{History, Refusal, Sealed, require};
use crate::json::sdaqf::digest;
use crate::records::sdaqf::*;

/// An event holds no more receipts.
const MAX_RECEIPTS: usize = 1024;

/// The key of a request, from the members that identify it.
pub fn request_key(members: &Value) -> String {
    format!("M8-IDEM-{}", digest(members))
}

/// Where an epoch stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    /// The plan is promised.
    Open,
    /// An event and a state are promised.
    TransitionReserved,
    /// Every promise has been kept.
    Active,
    /// The outcome is promised, which ends the epoch for good.
    TerminalReserved,
    /// The outcome has been written.
    TerminalConfirmed,
}

/// A point in the scheduler's history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The id of the state there.
    pub state_id: String,
    /// The number of the last event.
    pub sequence: u64,
    /// Its id.
    pub event_id: String,
    /// Its digest.
    pub head_sha256: String,
}

impl Position {
    /// The end of a history.
    pub fn of(history: &History) -> Self {
        let (state, last) = (history.state(), history.entries().last());
        Self {
            state_id: state.record().artifact_id,
            sequence: state.sequence,
            event_id: last.map(|entry| entry.event.artifact_id.clone()).unwrap_or_default(),
            head_sha256: state.head_sha256.clone(),
        }
    }
}

/// The ids of the plan that an epoch takes over from, of the last event of that plan's epoch, of its last state and of
/// its outcome.
pub type Predecessor = [String; 4];

/// The promise of a plan; of an event and a state; or of those two and an outcome.
#[derive(Clone, Debug)]
pub struct Reservation {
    /// The plan whose epoch it belongs to.
    pub plan_id: String,
    /// The request's key.
    pub key: String,
    /// The command.
    pub producer: Producer,
    /// The state that the request starts from.
    pub source_state_id: Option<String>,
    /// The kind, id and path of each record.
    pub files: Vec<(PublishedKind, String, String)>,
    /// For a plan that takes over from another.
    pub predecessor: Option<Predecessor>,
    /// When the request was made.
    pub time: String,
}

/// The life of one plan.
#[derive(Clone, Debug)]
pub struct Epoch {
    /// Its last event, which repeats all its receipts.
    pub head: Arc<Sealed<EpochEvent>>,
    /// Where it stands.
    pub phase: Phase,
    /// The events that made promises, the plan's first.
    pub reservations: Vec<Arc<Sealed<EpochEvent>>>,
}

impl Epoch {
    /// Whether its outcome has been promised.
    pub fn is_closed(&self) -> bool {
        matches!(self.phase, Phase::TerminalReserved | Phase::TerminalConfirmed)
    }

    /// Whether a request was cut short.
    pub fn is_unfinished(&self) -> bool {
        !matches!(self.phase, Phase::Active | Phase::TerminalConfirmed)
    }

    /// The receipt of a record.
    pub fn receipt(&self, artifact_id: &str) -> Option<&FileReceipt> {
        self.head.content.receipts.iter().find(|receipt| receipt.artifact_id == artifact_id)
    }

    /// What a store's table of heads holds of it.
    pub fn summary(&self) -> Value {
        let mut head = json!(self.head.content);
        head.as_object_mut()
            .into_iter()
            .for_each(|head| head.retain(|name, _| name != "cause" && name != "previous_event_id"));
        head["current_event_head_id"] = json!(self.head.artifact_id);
        head["phase"] = json!(self.phase);
        head["terminal_at"] = json!(self.is_closed().then_some(&self.head.content.recorded_at));
        head
    }
}

/// All the epochs of a store.
#[derive(Clone, Debug, Default)]
pub struct Epochs {
    events: Vec<Arc<Sealed<EpochEvent>>>,
    by_plan: BTreeMap<String, Epoch>,
}

impl Epochs {
    /// The events of all, in order.
    pub fn events(&self) -> &[Arc<Sealed<EpochEvent>>] {
        &self.events
    }

    /// Each epoch, by its plan's id.
    pub fn by_plan(&self) -> &BTreeMap<String, Epoch> {
        &self.by_plan
    }

    /// While an outcome is being written, the store takes nothing else.
    pub fn check_not_closing(&self) -> Result<(), Refusal> {
        let is_closing = self.by_plan.values().any(|epoch| epoch.phase == Phase::TerminalReserved);
        require(!is_closing, "a plan of this store was being closed; repeat its `workflow outcome` or `supersede`")
    }

    /// Promises files, with the scheduler at the end of `history`.
    pub fn reserve(&mut self, reservation: Reservation, history: &History) -> Result<(), Refusal> {
        use PublishedKind::{
            IntegratedPlan as Plan, WorkflowEvent as Event, WorkflowOutcome as Outcome, WorkflowState as State,
        };
        self.check_not_closing()?;
        let Reservation { plan_id, key, producer, source_state_id, files, predecessor, time } = reservation;
        let (epoch, position) = (self.by_plan.get(&plan_id), Position::of(history));
        let kinds: Vec<_> = files.iter().map(|(kind, ..)| *kind).collect();
        let (mut content, phase) = match (epoch, &kinds[..]) {
            (None, [Plan]) if files[0].1 == plan_id => (opening(plan_id, predecessor, history), Phase::Open),
            (Some(epoch), [Event, State] | [Event, State, Outcome]) => {
                require(!epoch.is_closed(), "the plan has been closed")?;
                require(epoch.phase != Phase::TransitionReserved, "the plan's last step is unfinished")?;
                require(kinds.len() == 2 || source_state_id.is_some(), "the plan has no state to close")?;
                let [then, now] = [&epoch.head.content.recorded_at, &time].map(|time| time.parse::<Timestamp>().ok());
                require(then <= now, "the time is earlier than the plan's last step")?;
                let (cause, phase) = match kinds.len() {
                    2 => (EpochCause::TransitionReserved, Phase::TransitionReserved),
                    _ => (EpochCause::TerminalReserved, Phase::TerminalReserved),
                };
                (EpochEventContent { cause, ..epoch.head.content.clone() }, phase)
            }
            _ => return Err("a plan is promised once, and before its other files".into()),
        };
        require(source_state_id == content.workflow_state_id, "the state is not the plan's latest")?;
        for (kind, id, path) in files {
            let is_taken = |it: &FileReceipt| it.artifact_id == id || it.path.eq_ignore_ascii_case(&path);
            require(!content.receipts.iter().any(is_taken), "a record or a path is promised twice")?;
            content.receipts.push(FileReceipt::new(kind, &id, &path, producer, ReceiptStatus::Reserved));
            match kind {
                Event => (content.workflow_event_id, content.workflow_event_path) = (Some(id), Some(path)),
                State => (content.workflow_state_id, content.workflow_state_path) = (Some(id), Some(path)),
                Outcome => (content.outcome_id, content.outcome_path) = (Some(id), Some(path)),
                Plan => {}
            }
        }
        // The three files that close a plan must always fit.
        let spare = if phase == Phase::TerminalReserved { 0 } else { 3 };
        require(content.receipts.len() + spare <= MAX_RECEIPTS, "the plan has as many steps as it can hold")?;
        content.receipts.sort_by_cached_key(|receipt| receipt.path.to_ascii_lowercase());
        (content.idempotency_key, content.producer, content.source_state_id) = (key, producer, source_state_id);
        (content.scheduler_state_id, content.scheduler_event_head_id) = (position.state_id, position.event_id);
        (content.scheduler_event_sequence, content.recorded_at) = (position.sequence, time);
        self.append(content, phase);
        Ok(())
    }

    /// Notes that a promised record has been written or, without one, that all of a closed epoch's have. What is
    /// confirmed already stays as it is.
    pub fn confirm(&mut self, plan_id: &str, artifact_id: Option<&str>) -> Result<(), Refusal> {
        let epoch = self.by_plan.get(plan_id).ok_or("the plan has no epoch")?;
        let mut content = epoch.head.content.clone();
        let is_kept = |receipts: &[FileReceipt]| receipts.iter().all(|it| it.status == ReceiptStatus::Confirmed);
        let phase = if let Some(id) = artifact_id {
            let receipt =
                content.receipts.iter_mut().find(|it| it.artifact_id == id).ok_or("nothing promised the record")?;
            if std::mem::replace(&mut receipt.status, ReceiptStatus::Confirmed) == ReceiptStatus::Confirmed {
                return Ok(());
            } else if !epoch.is_closed() {
                self.check_not_closing()?;
            }
            content.cause = EpochCause::ArtifactPublicationConfirmed;
            if is_kept(&content.receipts) && !epoch.is_closed() { Phase::Active } else { epoch.phase }
        } else if epoch.phase == Phase::TerminalConfirmed {
            return Ok(());
        } else {
            require(epoch.is_closed() && is_kept(&content.receipts), "the plan's last files have not been written")?;
            content.cause = EpochCause::TerminalConfirmed;
            Phase::TerminalConfirmed
        };
        self.append(content, phase);
        Ok(())
    }

    fn append(&mut self, mut content: EpochEventContent, phase: Phase) {
        let earlier = self.by_plan.remove(&content.plan_id);
        content.sequence = self.events.len() as u64 + 1;
        content.epoch_sequence = earlier.as_ref().map_or(1, |epoch| epoch.head.content.epoch_sequence + 1);
        content.previous_event_id = earlier.as_ref().map(|epoch| epoch.head.artifact_id.clone());
        let head = Arc::new(Sealed::<EpochEvent>::new(content));
        let mut reservations = earlier.map(|epoch| epoch.reservations).unwrap_or_default();
        reservations.extend(Self::is_reservation(&head).then(|| head.clone()));
        self.events.push(head.clone());
        self.by_plan.insert(head.content.plan_id.clone(), Epoch { head, phase, reservations });
    }

    /// Whether an event makes promises. Replaying it needs the scheduler's history up to its position.
    pub fn is_reservation(event: &EpochEvent) -> bool {
        !matches!(event.content.cause, EpochCause::ArtifactPublicationConfirmed | EpochCause::TerminalConfirmed)
    }

    /// Does what a recorded event says, and demands that it gives that very event.
    pub fn replay(&mut self, recorded: &EpochEvent, history: &History) -> Result<(), Refusal> {
        let event = &recorded.content;
        let earlier = self.by_plan.get(&event.plan_id).map(|epoch| epoch.head.clone());
        let earlier: BTreeMap<_, _> =
            earlier.iter().flat_map(|head| &head.content.receipts).map(|it| (&it.artifact_id, it)).collect();
        let mut changed: Vec<_> = event.receipts.iter().filter(|it| earlier.get(&it.artifact_id) != Some(it)).collect();
        if Self::is_reservation(recorded) {
            // The order in which they are written.
            changed.sort_by_key(|it| (it.artifact_type != PublishedKind::WorkflowEvent, it.artifact_type));
            let ids = [
                &event.predecessor_plan_id,
                &event.predecessor_terminal_event_head_id,
                &event.predecessor_state_id,
                &event.predecessor_outcome_id,
            ];
            let reservation = Reservation {
                plan_id: event.plan_id.clone(),
                key: event.idempotency_key.clone(),
                producer: event.producer,
                source_state_id: event.source_state_id.clone(),
                files: changed.iter().map(|it| (it.artifact_type, it.artifact_id.clone(), it.path.clone())).collect(),
                predecessor: event.predecessor_plan_id.is_some().then(|| ids.map(|id| id.clone().unwrap_or_default())),
                time: event.recorded_at.clone(),
            };
            self.reserve(reservation, history)?;
        } else {
            self.confirm(&event.plan_id, changed.first().map(|receipt| receipt.artifact_id.as_str()))?;
        }
        require(self.events.last().is_some_and(|made| made.record() == recorded), "it is not what its request gives")
    }
}

/// The first event of an epoch, less what every reservation sets.
fn opening(plan_id: String, predecessor: Option<Predecessor>, history: &History) -> EpochEventContent {
    let [plan, head, state, outcome] = predecessor.map_or_else(Default::default, |ids| ids.map(Some));
    let graph = &history.state().graph;
    EpochEventContent {
        sequence: 0,
        epoch_sequence: 0,
        previous_event_id: None,
        cause: EpochCause::EpochOpened,
        plan_id,
        predecessor_plan_id: plan,
        predecessor_terminal_event_head_id: head,
        predecessor_state_id: state,
        predecessor_outcome_id: outcome,
        candidate: graph.content.candidate.clone(),
        graph_id: graph.artifact_id.clone(),
        scheduler_state_id: String::new(),
        scheduler_event_sequence: 0,
        scheduler_event_head_id: String::new(),
        idempotency_key: String::new(),
        producer: Producer::WorkflowPlan,
        source_state_id: None,
        workflow_event_id: None,
        workflow_event_path: None,
        workflow_state_id: None,
        workflow_state_path: None,
        outcome_id: None,
        outcome_path: None,
        receipts: Vec::new(),
        recorded_at: String::new(),
    }
}
