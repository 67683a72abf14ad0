//! Twelve fixed plays of a plan. Each runs the real workflow on a real store, and reports what that run's outcome says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use ebo_contracts::__private::compute::sdaqf::scheduler::Envelope;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Error, Result, store};
use serde::Serialize;
use serde_json::{Value, json};

use super::chain::Chain;
use super::handle::{HOST_ID, Workflow};
use super::request::StepOptions;
use super::stage::{INTENT, LOG, REQUEST, Stage, TASK, solver_task};
use super::stepping::Transition;
use crate::scheduler::at;
use crate::solver::Request;

/// One play.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    name: &'static str,
    task: fn() -> Value,
    /// Gives the ids that show the play's blocker, if it has one.
    play: fn(&mut Stage) -> Result<Vec<String>>,
    ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Closed,
    RecoveredAndClosed,
    Superseded,
    Blocked(&'static str),
}

const NO_UI: &str = "ui-evidence-unavailable";

fn plain() -> Value {
    json!({})
}

fn external() -> Value {
    json!({"effect_kind": "external", "max_attempts": 1})
}

fn stopped() -> Value {
    json!({"effect_kind": "external", "max_attempts": 1, "approval_stops": ["owner"]})
}

const fn blocked(name: &'static str, task: fn() -> Value, play: fn(&mut Stage) -> Result<Vec<String>>) -> Scenario {
    Scenario { name, task, play, ending: Ending::Blocked(name) }
}

impl Scenario {
    /// All twelve.
    pub const ALL: &[Self] = &[
        Self { name: "non-ui-success", task: plain, play: succeed, ending: Ending::Closed },
        Self { name: "crash-and-recovery", task: plain, play: crash, ending: Ending::RecoveredAndClosed },
        Self { name: "candidate-supersession", task: plain, play: succeed, ending: Ending::Superseded },
        Self {
            name: "ui-observation-unavailable",
            task: plain,
            play: succeed_unobserved,
            ending: Ending::Blocked(NO_UI),
        },
        blocked("approval-required", stopped, await_approval),
        blocked("approval-refused", stopped, refuse_approval),
        blocked("approval-expired", stopped, approve_too_late),
        blocked("stale-candidate", plain, change_candidate),
        blocked("stale-context", plain, change_context),
        blocked("lease-lost", plain, lose_lease),
        blocked("solver-inconclusive", solver_task, run_out_of_steps),
        Self {
            name: "ambiguous-external-effect",
            task: external,
            play: end_in_doubt,
            ending: Ending::Blocked("external-effect-ambiguous"),
        },
    ];

    /// Its name, such as `lease-lost`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Plays it to its outcome, and names the parts of the workflow that took part.
    fn perform(self, stage: &mut Stage) -> Result<(Transition, Vec<&'static str>)> {
        let references = (self.play)(stage)?;
        let (options, mut trace) =
            (StepOptions { clock: at(stage.second), ..StepOptions::default() }, vec!["planner", "runtime", "status"]);
        if let (Ending::Blocked(code), Some(simulated)) = (self.ending, &mut stage.workflow.simulated) {
            if references.is_empty() {
                return Err(Error::refused(format!("nothing in the run shows {code}")));
            }
            simulated.blocker = Some(WorkflowBlocker::new(code, references));
            stage.workflow.step(Producer::WorkflowSimulate, &options, None)?;
        } else {
            stage.workflow.run(&options)?;
        }
        stage.workflow.status(None, None)?;
        if self.ending == Ending::RecoveredAndClosed {
            stage.workflow.recover(&options, &[])?;
            stage.workflow.status(None, None)?;
            trace.extend(["recovery", "status"]);
        }
        let closed = if self.ending == Ending::Superseded {
            let (mut successor, path) = (stage.intent.content.clone(), stage.root.join("simulation/successor.json"));
            successor.candidate = stage.other_candidate();
            stage.set_candidate(successor.candidate.clone());
            stage.workflow.scheduler.root.write(&path, &DevelopmentIntent::of(successor))?;
            trace.push("supersession");
            stage.workflow.supersede(&options, path)?
        } else {
            stage.workflow.outcome(&options)?
        };
        stage.workflow.status(None, None)?;
        trace.extend(["outcome", "status"]);
        Ok((closed, trace))
    }
}

/// How a play ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The play's name.
    pub scenario: &'static str,
    /// Its outcome's disposition.
    pub outcome: OutcomeDisposition,
    /// The codes of that outcome's blockers.
    pub blockers: BTreeSet<String>,
    /// The outcome's id.
    pub outcome_artifact_id: String,
    /// The id of the last state.
    pub terminal_state_id: String,
    /// The id of the epoch's last event.
    pub current_event_head_id: String,
    /// The last state's measurements, by group and name.
    pub measurements: BTreeMap<String, BTreeMap<String, Value>>,
    /// The id of each record that the play rests on or made.
    pub native_artifact_ids: BTreeSet<String>,
    /// The plan's events, in order.
    pub event_ids: Vec<String>,
    /// The parts of the workflow that were called, in order.
    pub contract_trace: Vec<&'static str>,
}

impl Workflow {
    /// Plays a scenario with a plan's requirements, context and first role, in a folder that is thrown away. It asks Git
    /// nothing, starts no agent, and changes nothing below the root.
    ///
    /// # Errors
    ///
    /// If the store has no such plan, or its files have changed.
    pub fn simulate(&mut self, plan: Option<&Path>, scenario: Scenario) -> Result<Simulation> {
        let planned = self.planned(plan, None)?;
        self.check_predecessor(&planned.inputs)?;
        let cannot_play = |why: Error| why.context(format_args!("cannot play {}", scenario.name));
        let needs_ui = scenario.ending == Ending::Blocked(NO_UI);
        let mut stage =
            Stage::build(&self.scheduler.root, &planned, (scenario.task)(), needs_ui).map_err(cannot_play)?;
        let (Transition { state, outcome, .. }, contract_trace) = scenario.perform(&mut stage).map_err(cannot_play)?;
        let outcome = outcome.ok_or_else(|| cannot_play(Error::refused("it has no outcome")))?;
        let head =
            stage.workflow.scheduler.contents()?.0.epochs()?.events().last().map(|event| event.artifact_id.clone());
        let event_ids: Vec<_> = state.content.event_chain.iter().map(|event| event.artifact_id.clone()).collect();
        let mut ids: BTreeSet<_> = outcome
            .content
            .blockers
            .iter()
            .flat_map(|it| &it.references)
            .chain(&event_ids)
            .chain(&head)
            .cloned()
            .collect();
        ids.extend([&stage.intent.artifact_id, &state.artifact_id, &outcome.artifact_id].map(String::clone));
        let mut measurements: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for it in state.content.measurements {
            let (group, name) = it.name.split_once('.').unwrap_or_default();
            let figure = json!({"status": it.status, "value": it.value, "unit": it.unit, "source_ids": it.source_ids});
            measurements.entry(group.to_owned()).or_default().insert(name.to_owned(), figure);
            ids.extend(it.source_ids);
        }
        Ok(Simulation {
            scenario: scenario.name,
            outcome: outcome.content.disposition,
            blockers: outcome.content.blockers.into_iter().map(|blocker| blocker.code).collect(),
            outcome_artifact_id: outcome.artifact_id,
            terminal_state_id: state.artifact_id,
            current_event_head_id: head.unwrap_or_default(),
            measurements,
            native_artifact_ids: ids,
            event_ids,
            contract_trace,
        })
    }
}

/// The task is dispatched, and its host is never heard from.
fn crash(stage: &mut Stage) -> Result<Vec<String>> {
    stage.tick(&[]).map(|()| Vec::new())
}

fn succeed(stage: &mut Stage) -> Result<Vec<String>> {
    stage.tick(&[])?;
    stage.report(TaskOutcome::Succeeded, ObservedEffect::None, &[LOG])?;
    stage.events(EventCause::VerificationCompleted)
}

fn succeed_unobserved(stage: &mut Stage) -> Result<Vec<String>> {
    let mut completed = succeed(stage)?;
    let planned = stage.workflow.planned(None, None)?;
    let (history, root) = stage.workflow.scheduler.read()?;
    let chain = Chain::new(&planned, root, None);
    let blockers = chain.subject(history, &chain.deliveries(history).observed, None).blockers();
    completed.retain(|_| blockers.iter().any(|blocker| blocker.code == NO_UI));
    Ok(completed)
}

fn await_approval(stage: &mut Stage) -> Result<Vec<String>> {
    stage.tick(&[])?;
    stage.blocked_by("approval-required")
}

/// Decides the stop at the start, and delivers that at a later second. Gives the decision's id if the task still waits.
fn decide(stage: &mut Stage, verdict: ApprovalVerdict, second: i64) -> Result<Vec<String>> {
    stage.tick(&[])?;
    let (decision, _) = stage.workflow.scheduler.decide(TASK, ApprovalType::Owner, verdict, at(0))?;
    stage.second = second;
    stage.tick(std::slice::from_ref(&decision))?;
    Ok(stage.blocked_by("approval-required")?.iter().map(|_| decision.artifact_id.clone()).collect())
}

fn refuse_approval(stage: &mut Stage) -> Result<Vec<String>> {
    decide(stage, ApprovalVerdict::Rejected, 0)
}

fn approve_too_late(stage: &mut Stage) -> Result<Vec<String>> {
    decide(stage, ApprovalVerdict::Approved, 61)
}

fn change_candidate(stage: &mut Stage) -> Result<Vec<String>> {
    crash(stage)?;
    stage.set_candidate(stage.other_candidate());
    let is_stale = stage.workflow.plan(stage.root.join(INTENT), "workflow/simulation.json", at(0)).is_err();
    stage.set_candidate(stage.intent.content.candidate.clone());
    Ok(Vec::from_iter(is_stale.then(|| stage.intent.artifact_id.clone())))
}

fn change_context(stage: &mut Stage) -> Result<Vec<String>> {
    crash(stage)?;
    let snapshot = stage.intent.content.context_snapshot.clone();
    let file = stage.workflow.scheduler.root.large_file(&snapshot.reference.path)?;
    store::replace(&file.path, &[&file.bytes[..], b"\n"].concat())?;
    let is_stale = stage.workflow.explain(None).is_err();
    store::replace(&file.path, &file.bytes)?;
    Ok(Vec::from_iter(is_stale.then_some(snapshot.artifact_id)))
}

fn lose_lease(stage: &mut Stage) -> Result<Vec<String>> {
    crash(stage)?;
    stage.second = 61;
    stage.tick(&[])?;
    stage.events(EventCause::LeaseExpired)
}

fn run_out_of_steps(stage: &mut Stage) -> Result<Vec<String>> {
    let (request, scheduler) = (Request::read(&stage.root, REQUEST, None, None)?, &mut stage.workflow.scheduler);
    let tokens = scheduler.solver_tokens()?;
    let offer = scheduler.offer(HOST_ID, &tokens, at(0))?;
    let lease_id = scheduler.tick(HOST_ID, &[offer], at(0))?.state.content.lease_ids.concat();
    let files = ["simulation/solution.json", "simulation/verification.json"];
    scheduler.solve(&request, HOST_ID, &lease_id, files[0], at(0))?;
    let outcome = scheduler.verify_solution(&request, HOST_ID, &lease_id, files[0], files[1])?.record().content.outcome;
    stage.report(TaskOutcome::Failed, ObservedEffect::None, &files)?;
    Ok(Vec::from_iter((outcome == VerificationOutcome::Inconclusive).then(|| request.record().artifact_id.clone())))
}

fn end_in_doubt(stage: &mut Stage) -> Result<Vec<String>> {
    stage.tick(&[])?;
    stage.report(TaskOutcome::Unknown, ObservedEffect::Ambiguous, &[LOG])?;
    stage.blocked_by("ambiguous-external-effect")
}
