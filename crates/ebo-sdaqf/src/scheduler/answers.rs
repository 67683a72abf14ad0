//! The messages of hosts and of those who approve, made from what the store already knows.

use std::path::PathBuf;

use ebo_contracts::__private::compute::sdaqf::scheduler::{Envelope, SCHEDULER_ID};
use ebo_contracts::__private::compute::sdaqf::values::sorted;
use ebo_contracts::__private::json::sdaqf::digest;
use ebo_contracts::__private::quoted;
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Clock, Error, Result};
use jiff::Timestamp;

use super::evidence::SolverEvidence;
use super::handle::Scheduler;
use super::skills::skill_files;
use crate::root_folder::RootFolder;
use crate::time::in_seconds;

/// What a host says to a request of the scheduler.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// It takes on a dispatch, with a note if it likes.
    Accept(Option<String>),
    /// It turns a dispatch down, having had this effect: `None`, `Possible` or `Confirmed`.
    Decline(ObservedEffect),
    /// It is still at work, and says how far it has come. This extends the lease.
    Heartbeat(String),
    /// The attempt is over.
    Result(Report),
    /// How it found the worktree that was asked for, with the digest of that if it has one.
    Worktree(WorktreeState, Option<String>),
    /// To a request to cancel: whether it stopped the attempt, and what effect that had had.
    Stopped(bool, ObservedEffect),
}

/// How an attempt ended. Paths start at the root, and the files must stay as they are for as long as the store is used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// `Succeeded`, `Failed` or `Unknown`.
    pub outcome: TaskOutcome,
    /// What it changed: `None`, `Confirmed` or `Ambiguous`. Only a failure without effect is tried again.
    pub effect: ObservedEffect,
    /// The agent's result, a record of the task's role.
    pub agent_result: PathBuf,
    /// Logs and the like. For a solver task, the solver's result and its verification.
    pub evidence: Vec<PathBuf>,
    /// The money spent, in millionths.
    pub microunits: u64,
    /// The tools called.
    pub tool_calls: u64,
}

impl Report {
    /// A report without evidence or cost.
    pub fn new(outcome: TaskOutcome, effect: ObservedEffect, agent_result: impl Into<PathBuf>) -> Self {
        Self { outcome, effect, agent_result: agent_result.into(), evidence: Vec::new(), microunits: 0, tool_calls: 0 }
    }

    /// Adds a file of evidence.
    #[must_use]
    pub fn with_evidence(mut self, path: impl Into<PathBuf>) -> Self {
        self.evidence.push(path.into());
        self
    }

    fn payload(&self, root: &RootFolder, kind: TaskKind) -> Result<TaskResult> {
        let mut files = self.evidence.iter().map(|path| root.file(&root.name_of(path)?)).collect::<Result<Vec<_>>>()?;
        files.sort_by(|one, other| one.reference.path.cmp(&other.reference.path));
        files.dedup_by(|one, other| one.reference == other.reference);
        let usage = match kind {
            TaskKind::Solver => SolverEvidence::among(&files)?.usage(self.microunits),
            _ => BudgetUsage::new(self.microunits, 0, 0, self.tool_calls),
        };
        let evidence = files.into_iter().map(|file| file.reference).collect();
        Ok(TaskResult::new(root.input(&self.agent_result)?.reference, self.outcome, self.effect, evidence, usage))
    }
}

impl Answer {
    /// The type of this answer, its payload, and the type of request that it answers.
    fn parts(self, root: &RootFolder, kind: TaskKind) -> Result<(MessageType, MessagePayload, MessageType)> {
        use {MessagePayload as Payload, MessageType as Type};
        let acknowledge = |accepted, effect, note| {
            let payload = Payload::DispatchAcknowledgement(DispatchAcknowledgement::new(accepted, effect, note));
            (Type::DispatchAcknowledgement, payload, Type::DispatchIntent)
        };
        Ok(match self {
            Self::Accept(note) => acknowledge(true, ObservedEffect::None, note),
            Self::Decline(effect) => acknowledge(false, effect, None),
            Self::Heartbeat(progress) => {
                (Type::Heartbeat, Payload::Heartbeat(Heartbeat::new(progress)), Type::DispatchIntent)
            }
            Self::Result(report) => {
                (Type::TaskResult, Payload::TaskResult(report.payload(root, kind)?), Type::DispatchIntent)
            }
            Self::Worktree(state, digest) => {
                let payload = Payload::WorktreeObservation(WorktreeObservation::new("", digest, state));
                (Type::WorktreeObservation, payload, Type::WorktreeRequest)
            }
            Self::Stopped(cancelled, effect) => {
                let payload = Payload::CancelAcknowledgement(CancelAcknowledgement::new(cancelled, effect));
                (Type::CancelAcknowledgement, payload, Type::CancelRequest)
            }
        })
    }
}

impl Scheduler {
    /// The message with which a host answers a request, to be given to a tick. It names the request's own lease, so
    /// the answer of an attempt that has been overtaken is rejected there.
    ///
    /// # Errors
    ///
    /// If the scheduler sent no such request, the answer is not one to its type, or a file of a report is unreadable.
    pub fn answer(&mut self, request_id: &str, answer: Answer, clock: Clock) -> Result<Valid<MailboxMessage>> {
        let (history, root) = self.read()?;
        let mut sent = history.messages().rev().filter(|it| it.content.direction == MessageDirection::SchedulerToHost);
        let request = sent.find(|message| message.artifact_id == request_id).map(|message| &message.content);
        let task = request.and_then(|request| history.state().place_of(request.task_id.as_ref()?));
        let (Some(request), Some(task)) = (request, task) else {
            return Err(Error::refused(format!("the scheduler sent no message {}", quoted(request_id))));
        };
        let mut reply = request.clone();
        let answered;
        (reply.message_type, reply.payload, answered) = answer.parts(root, history.state().definition(task).kind)?;
        if answered != request.message_type {
            let (answer, asked) = (reply.message_type, request.message_type);
            return Err(Error::refused(format!("a {answer} answers a {answered}, but this message is a {asked}")));
        }
        if let (MessagePayload::WorktreeObservation(seen), MessagePayload::WorktreeRequest(asked)) =
            (&mut reply.payload, &request.payload)
        {
            seen.worktree.clone_from(&asked.worktree);
        }
        if reply.message_type == MessageType::TaskResult {
            reply.provenance.truncate(1);
            reply.provenance.extend(skill_files(root, history.state().definition(task))?);
        }
        std::mem::swap(&mut reply.sender, &mut reply.recipient);
        (reply.direction, reply.recorded_at) = (MessageDirection::HostToScheduler, in_seconds(clock.now()));
        reply.causal_parent_message_ids = vec![request_id.to_owned()];
        Ok(Valid::new(MailboxMessage::of(reply))?)
    }

    /// The message with which a host reports all that it can do, to be given to its own tick.
    ///
    /// # Errors
    ///
    /// If the store is damaged, or the id or a capability is malformed.
    pub fn offer(&mut self, host_id: &str, capabilities: &[String], clock: Clock) -> Result<Valid<MailboxMessage>> {
        let payload = MessagePayload::CapabilityObservation(CapabilityObservation::new(sorted(capabilities)));
        let graph = &self.read()?.0.state().graph;
        let content = to_scheduler(graph, MessageType::CapabilityObservation, host_id, payload, clock.now());
        Ok(Valid::new(MailboxMessage::of(content))?)
    }

    /// The message that decides one stop of a task, and the host whose tick should deliver it. It holds for the
    /// attempt that is proposed now, and no longer than that lease.
    ///
    /// # Errors
    ///
    /// If the task has no such stop, or no tick has proposed an attempt.
    pub fn decide(
        &mut self,
        task_id: &str,
        stop: ApprovalType,
        verdict: ApprovalVerdict,
        clock: Clock,
    ) -> Result<(Valid<MailboxMessage>, String)> {
        let (state, now) = (self.read()?.0.state(), clock.now());
        let refuse = |why: &str| Error::refused(format!("the task {} {why}", quoted(task_id)));
        let task = state.place_of(task_id).ok_or_else(|| refuse("is not in the graph"))?;
        if !state.definition(task).approval_stops.contains(&stop) {
            return Err(refuse(&format!("has no stop \"{stop}\"")));
        }
        let attempt = state.tasks[task].attempt.as_ref().filter(|it| it.dispatch.is_none() && now < it.expires_at);
        let attempt =
            attempt.ok_or_else(|| refuse("has no open proposal; a tick makes one when it is the task's turn"))?;
        let (sender, authority) = match stop {
            ApprovalType::Owner => ("HST-OWNER", "Owner"),
            _ => ("HST-TECHNICAL-SANDBOX", "Technical sandbox reviewer"),
        };
        let (lease, decided_at) = (&attempt.lease.content, in_seconds(now));
        let id = format!("APR-{:.16}", digest(&(&attempt.lease_id, stop, verdict, &decided_at)));
        let effect = &state.tasks[task].effect_digest;
        let decision = ApprovalDecision::new(
            id,
            stop,
            verdict,
            "dispatch",
            effect,
            decided_at,
            &lease.expires_at,
            authority,
            None,
        );
        let payload = MessagePayload::ApprovalDecision(decision);
        let mut content = to_scheduler(&state.graph, MessageType::ApprovalDecision, sender, payload, now);
        (content.direction, content.sensitivity) =
            (MessageDirection::OwnerToScheduler, state.context(task).sensitivity);
        (content.task_id, content.lease_id) = (Some(lease.task_id.clone()), Some(attempt.lease_id.clone()));
        (content.attempt, content.fence) = (Some(lease.attempt), Some(lease.fence));
        content.context_snapshot_id = Some(lease.context_snapshot_id.clone());
        content.idempotency_key = Some(lease.idempotency_key.clone());
        Ok((Valid::new(MailboxMessage::of(content))?, lease.owner_id.clone()))
    }
}

/// A host's public message about no task.
fn to_scheduler(
    graph: &TaskGraph,
    message_type: MessageType,
    sender: &str,
    payload: MessagePayload,
    now: Timestamp,
) -> MailboxMessageContent {
    MailboxMessageContent::new(
        message_type,
        MessageDirection::HostToScheduler,
        sender,
        SCHEDULER_ID,
        &graph.artifact_id,
        None,
        graph.content.candidate.clone(),
        None,
        None,
        None,
        None,
        None,
        Sensitivity::Public,
        Vec::new(),
        Vec::new(),
        in_seconds(now),
        payload,
    )
}
