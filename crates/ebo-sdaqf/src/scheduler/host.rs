//! How a program attaches its agents to the scheduler.

use std::time::Duration;

use ebo_contracts::__private::compute::sdaqf::scheduler::State;
use ebo_contracts::__private::compute::sdaqf::values::sorted;
use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::{DispatchPhase, MailboxMessage, Task, WorktreeLeaseStatus};
use ebo_host::{Clock, Result};
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use super::answers::Answer;
use super::handle::Scheduler;

/// How long `run` waits before it asks a busy host again.
const POLL: Duration = Duration::from_millis(100);

/// What the scheduler waits for a host to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Duty {
    /// Make or find the task's worktree, and answer with [`Answer::Worktree`].
    Worktree,
    /// Start the agent, and answer with [`Answer::Accept`], [`Answer::Decline`] or at once with a result.
    Start,
    /// Answer with [`Answer::Result`] once the agent has finished.
    Report,
    /// Stop the agent, and answer with [`Answer::Stopped`].
    Stop,
}

impl Duty {
    /// Its name in listings.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Worktree => "worktree",
            Self::Start => "start",
            Self::Report => "report",
            Self::Stop => "stop",
        }
    }
}

/// A request of the scheduler that is still open.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assignment {
    /// What is to be done.
    pub duty: Duty,
    /// The task, as the graph defines it.
    pub task: Task,
    /// The path from the root of the snapshot that the agent works from.
    pub context_path: String,
    /// The id of the lease. It is the same for all the duties of an attempt, so a host can tell that it has begun one.
    pub lease_id: String,
    /// The message to answer.
    pub request: MailboxMessage,
    #[serde(skip)]
    heartbeat_due_at: Timestamp,
}

/// What starts agents and reports on them. The scheduler itself starts nothing.
pub trait Host {
    /// `HST-` and up to 64 capitals, digits and hyphens.
    fn id(&self) -> &str;

    /// What this host can do. A task is dispatched to it only if it has all that the task requires.
    fn capabilities(&self) -> Vec<String> {
        Vec::new()
    }

    /// Called in every round for each open request, also for one that was made before a crash. It should not take
    /// long: with `None` it is asked again, and for an agent that is at work the heartbeats are sent meanwhile.
    ///
    /// # Errors
    ///
    /// An error ends the round, and none of its answers is delivered.
    fn attend(&mut self, assignment: &Assignment) -> Result<Option<Answer>>;
}

fn heartbeat_interval(state: &State) -> SignedDuration {
    SignedDuration::from_secs(state.policy.heartbeat_seconds().cast_signed())
}

pub(crate) fn assignment(state: &State, task: usize) -> Option<Assignment> {
    let (current, attempt) = (&state.tasks[task], state.tasks[task].attempt.as_ref()?);
    let is_requested = current.worktree.as_ref().is_some_and(|it| it.content.status == WorktreeLeaseStatus::Requested);
    let (duty, request) = match current.projection.dispatch_phase {
        DispatchPhase::NotDispatched if is_requested => (Duty::Worktree, &attempt.worktree_request),
        DispatchPhase::IntentPending => (Duty::Start, &attempt.dispatch),
        DispatchPhase::Accepted => (Duty::Report, &attempt.dispatch),
        DispatchPhase::CancellationRequested => (Duty::Stop, &attempt.cancel_request),
        _ => return None,
    };
    let last_heartbeat: Timestamp = attempt.lease.content.heartbeat_at.parse().ok()?;
    Some(Assignment {
        duty,
        task: state.definition(task).clone(),
        context_path: state.context(task).path.clone(),
        lease_id: attempt.lease_id.clone(),
        request: request.as_ref()?.record().clone(),
        heartbeat_due_at: last_heartbeat.checked_add(heartbeat_interval(state)).ok()?,
    })
}

impl Scheduler {
    /// The open requests to one host or to all, in dispatch order. They come from the store, so a host that lost the
    /// output of a tick finds them here.
    ///
    /// # Errors
    ///
    /// If the store is damaged.
    pub fn assignments(&mut self, host_id: Option<&str>) -> Result<Vec<Assignment>> {
        let state = self.read()?.0.state();
        let all = state.dispatch_order.iter().filter_map(|task| assignment(state, *task));
        Ok(all.filter(|it| host_id.is_none_or(|host| it.request.content.recipient == host)).collect())
    }

    /// Asks a host about each of its open requests, and gives the messages for its next tick. A request whose lease
    /// has run out is not put to it.
    ///
    /// # Errors
    ///
    /// If the host fails, or gives an answer that does not fit its duty.
    pub fn collect(&mut self, host: &mut dyn Host, clock: Clock) -> Result<Vec<Valid<MailboxMessage>>> {
        let (mut messages, capabilities) = (Vec::new(), sorted(host.capabilities()));
        let state = self.read()?.0.state();
        let attempts = state.tasks.iter().filter_map(|task| task.attempt.as_ref());
        let expiries: Vec<_> = attempts.map(|attempt| (attempt.lease_id.clone(), attempt.expires_at)).collect();
        if state.capabilities.get(host.id()).map_or(&[][..], Vec::as_slice) != capabilities {
            messages.push(self.offer(host.id(), &capabilities, clock)?);
        }
        for assignment in self.assignments(Some(host.id()))? {
            if expiries.iter().any(|(lease_id, expiry)| *lease_id == assignment.lease_id && clock.now() >= *expiry) {
                continue;
            }
            let answer = host.attend(&assignment)?.or_else(|| {
                let is_due = assignment.duty == Duty::Report && clock.now() >= assignment.heartbeat_due_at;
                is_due.then(|| Answer::Heartbeat("The host reports that the agent is at work.".to_owned()))
            });
            if let Some(answer) = answer {
                messages.push(self.answer(&assignment.request.artifact_id, answer, clock)?);
            }
        }
        Ok(messages)
    }

    /// Collects a host's answers and ticks with them, until it has no open request left. The graph is then finished,
    /// or waits for something else, such as an approval: [`status`](Self::status) says which.
    ///
    /// # Errors
    ///
    /// As [`collect`](Self::collect) and [`tick`](Self::tick). The ticks before the error stand.
    pub fn run(&mut self, host: &mut dyn Host, clock: Clock) -> Result<()> {
        let mut is_first = true;
        loop {
            let messages = self.collect(host, clock)?;
            let state = self.read()?.0.state();
            // Every tick in a new second is an event, so an idle one is taken only often enough to end leases.
            let is_due = clock.now().duration_since(state.updated_at) >= heartbeat_interval(state);
            if std::mem::take(&mut is_first) || is_due || !messages.is_empty() {
                self.tick(host.id(), &messages, clock)?;
            } else {
                std::thread::sleep(POLL);
            }
            if self.assignments(Some(host.id()))?.is_empty() {
                return Ok(());
            }
        }
    }
}
