//! `ebo sdaqf agents mailbox`.

use std::path::PathBuf;

use ebo_contracts::Valid;
use ebo_contracts::records::sdaqf::*;
use ebo_host::shown;
use serde_json::json;

use super::shared::Store;
use super::text;
use crate::cli::Outcome;
use crate::cli::output::Stdout;
use crate::cli::sdaqf::json::file_name;
use crate::cli::sdaqf::options::{At, Printing, print_record};
use crate::cli::values::one_of;
use crate::sdaqf::scheduler::{Answer, Receipt, Report, Scheduler};
use crate::{Error, Result};

const REPLY_EXAMPLE: &str = "Example:
  ebo sdaqf agents mailbox reply run.sqlite3 \"$REQUEST\" succeeded --effect confirmed \\
    --agent-result result.json --evidence tests.log";

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    /// List the last messages that the scheduler sent or adopted
    #[command(after_help = "Example:\n  ebo sdaqf agents mailbox inspect run.sqlite3 --task TSK-BUILD")]
    Inspect {
        #[command(flatten)]
        store: Store,
        /// Only those about this task
        #[arg(long, value_name = "ID")]
        task: Option<String>,
        /// Only those in this direction
        #[arg(long, value_parser = one_of(MessageDirection::ALL, MessageDirection::as_str))]
        direction: Option<MessageDirection>,
        /// The most messages to list, up to 1000
        #[arg(long, value_name = "N", default_value_t = 100)]
        limit: usize,
    },
    /// List the open requests to hosts, one a line: duty, task, role, the id to reply to, and the lease
    #[command(after_help = "Example:\n  ebo sdaqf agents mailbox pending run.sqlite3 --host-id HST-A")]
    Pending {
        #[command(flatten)]
        store: Store,
        /// Only those to this host
        #[arg(long, value_name = "ID")]
        host_id: Option<String>,
    },
    /// Answer a request of the scheduler, as its host
    #[command(after_help = REPLY_EXAMPLE)]
    Reply {
        #[command(flatten)]
        store: Store,
        /// The id of the request
        request: String,
        #[command(flatten)]
        reply: AnswerArguments,
        #[command(flatten)]
        delivery: Delivery,
    },
    /// Approve the proposed attempt of a task that stops for approval
    #[command(after_help = "Example:\n  ebo sdaqf agents mailbox approve run.sqlite3 --task TSK-BUILD")]
    Approve {
        #[command(flatten)]
        store: Store,
        /// The task
        #[arg(long, value_name = "ID")]
        task: String,
        /// Whose approval this is
        #[arg(long, default_value = "owner", value_parser = one_of(ApprovalType::ALL, ApprovalType::as_str))]
        stop: ApprovalType,
        /// Record a refusal instead; the task goes on waiting
        #[arg(long)]
        refuse: bool,
        #[command(flatten)]
        delivery: Delivery,
    },
    /// Report all the capabilities of a host
    #[command(after_help = "Example:\n  ebo sdaqf agents mailbox offer run.sqlite3 --host-id HST-A --capability gpu")]
    Offer {
        #[command(flatten)]
        store: Store,
        /// The host
        #[arg(long, value_name = "ID")]
        host_id: String,
        /// Something that tasks may require of it; repeatable
        #[arg(long = "capability", value_name = "NAME")]
        capabilities: Vec<String>,
        /// It runs the solver: add the token of each solver task
        #[arg(long)]
        solver: bool,
        #[command(flatten)]
        delivery: Delivery,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Word {
    /// To a dispatch: the agent starts
    Accept,
    /// To a dispatch: it does not; needs --effect
    Decline,
    /// To a dispatch: it is still at work
    Heartbeat,
    /// To a dispatch: the task is done; needs --effect and --agent-result
    Succeeded,
    /// To a dispatch: it failed; needs the same
    Failed,
    /// To a dispatch: nobody can say; needs the same
    Unknown,
    /// To a request for a worktree: it was made
    Created,
    /// To a request for a worktree: it was there, untouched
    Unchanged,
    /// To a request for a worktree: it has been merged already
    Integrated,
    /// To a request for a worktree: its state is not known
    Ambiguous,
    /// To a request to cancel: the agent has stopped; needs --effect
    Stopped,
    /// To a request to cancel: it has not; needs --effect
    NotStopped,
}

#[derive(clap::Args)]
pub(in crate::cli) struct AnswerArguments {
    /// The answer
    #[arg(value_enum)]
    answer: Word,
    /// What the attempt has changed; `possible` is for decline, `ambiguous` for the others
    #[arg(long, value_parser = one_of(ObservedEffect::ALL, ObservedEffect::as_str))]
    effect: Option<ObservedEffect>,
    /// The agent's result, a record of the task's role
    #[arg(long, value_name = "FILE")]
    agent_result: Option<PathBuf>,
    /// A file that bears the result out, and must not change afterwards; repeatable
    #[arg(long, value_name = "FILE", requires = "agent_result")]
    evidence: Vec<PathBuf>,
    /// The money spent, in millionths of the graph's currency
    #[arg(long, value_name = "N", default_value_t = 0, requires = "agent_result")]
    microunits: u64,
    /// The tools called
    #[arg(long, value_name = "N", default_value_t = 0, requires = "agent_result")]
    tool_calls: u64,
    /// A line for an acceptance or a heartbeat
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// The digest of the worktree as it was found
    #[arg(long, value_name = "SHA256")]
    digest: Option<String>,
}

impl AnswerArguments {
    fn answer(&self) -> Result<Answer> {
        let needs = |option: &str| Error::cannot_run(format!("this answer needs {option}"));
        let effect = || self.effect.ok_or_else(|| needs("--effect, which says what the attempt has changed"));
        let worktree = |state| Answer::Worktree(state, self.digest.as_deref().map(str::to_ascii_uppercase));
        let result = |outcome| -> Result<Answer> {
            let mut report =
                Report::new(outcome, effect()?, self.agent_result.as_ref().ok_or_else(|| needs("--agent-result"))?);
            (report.evidence, report.microunits, report.tool_calls) =
                (self.evidence.clone(), self.microunits, self.tool_calls);
            Ok(Answer::Result(report))
        };
        Ok(match self.answer {
            Word::Accept => Answer::Accept(self.note.clone()),
            Word::Decline => Answer::Decline(effect()?),
            Word::Heartbeat => Answer::Heartbeat(self.note.as_deref().unwrap_or("The agent is at work.").to_owned()),
            Word::Succeeded => result(TaskOutcome::Succeeded)?,
            Word::Failed => result(TaskOutcome::Failed)?,
            Word::Unknown => result(TaskOutcome::Unknown)?,
            Word::Created => worktree(WorktreeState::Created),
            Word::Unchanged => worktree(WorktreeState::Unchanged),
            Word::Integrated => worktree(WorktreeState::Integrated),
            Word::Ambiguous => worktree(WorktreeState::Ambiguous),
            Word::Stopped => Answer::Stopped(true, effect()?),
            Word::NotStopped => Answer::Stopped(false, effect()?),
        })
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct Delivery {
    /// Write the message to this new file for a later tick, instead of ticking with it now
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    at: At,
}

impl Delivery {
    fn send(
        &self,
        scheduler: &mut Scheduler,
        message: Valid<MailboxMessage>,
        host: &str,
        printing: Printing,
    ) -> Result<()> {
        if let Some(output) = &self.output {
            scheduler.write_message(&message, output)?;
            let printed = json!({"artifact_id": message.artifact_id, "output": file_name(output)});
            return printing.print(&printed, || format!("Wrote {}, for a tick of {host}.", shown(output)));
        }
        let messages = [message];
        let tick = scheduler.tick(host, &messages, self.at.clock())?;
        match tick.receipts.first() {
            Some((_, Receipt::Rejected(why))) => Err(Error::refused(format!(
                "the message was recorded as rejected ({}): {}",
                why.code(),
                why.explanation()
            ))),
            _ => text::print_tick(&tick, &messages, printing),
        }
    }
}

pub(super) fn run(command: Command) -> Outcome {
    match command {
        Command::Inspect { store, task, direction, limit } => store.run("mailbox-inspect", |scheduler, printing| {
            let messages = scheduler.messages(task.as_deref(), direction, limit)?;
            printing.print(&json!({"count": messages.len(), "messages": messages}), || text::messages(&messages))
        }),
        Command::Pending { store, host_id } => store.run("mailbox-pending", |scheduler, printing| {
            let (assignments, mut stdout) = (scheduler.assignments(host_id.as_deref())?, Stdout::new());
            if printing.is_json() {
                return print_record(&json!({"count": assignments.len(), "assignments": assignments}));
            }
            for work in &assignments {
                let (duty, task, request) = (work.duty.as_str(), &work.task, &work.request.artifact_id);
                stdout.line(format_args!("{duty} {} {} {request} {}", task.task_id, task.role_id, work.lease_id))?;
            }
            stdout.finish()
        }),
        Command::Reply { store, request, reply, delivery } => store.run("mailbox-reply", |scheduler, printing| {
            let message = scheduler.answer(&request, reply.answer()?, delivery.at.clock())?;
            let host = message.content.sender.clone();
            delivery.send(scheduler, message, &host, printing)
        }),
        Command::Approve { store, task, stop, refuse, delivery } => {
            store.run("mailbox-approve", |scheduler, printing| {
                let verdict = if refuse { ApprovalVerdict::Rejected } else { ApprovalVerdict::Approved };
                let (message, host) = scheduler.decide(&task, stop, verdict, delivery.at.clock())?;
                delivery.send(scheduler, message, &host, printing)
            })
        }
        Command::Offer { store, host_id, mut capabilities, solver, delivery } => {
            store.run("mailbox-offer", |scheduler, printing| {
                if solver {
                    capabilities.extend(scheduler.solver_tokens()?);
                }
                let message = scheduler.offer(&host_id, &capabilities, delivery.at.clock())?;
                delivery.send(scheduler, message, &host_id, printing)
            })
        }
    }
}
