//! What a closed plan shows, for programs and as a page for the project's owner.

use std::path::Path;

use askama::Template;
use ebo_contracts::__private::compute::sdaqf::workflow::Phase;
use ebo_contracts::records::sdaqf::{
    Candidate, CompletionProfile, EvidenceStatus, GateName, GateStanding, MeasuredValue, Measurement, OutcomeClaim,
    OutcomeDisposition, Requirement, WorkflowOutcome, WorkflowState, WorkflowTask,
};
use ebo_host::{Error, Result, store};
use serde::Serialize;

use super::claims::{Claim, Classification, Conclusion, claims};
use super::handle::Workflow;
use crate::files::read;

/// What is not shown although a record of some kind was delivered.
const LIMITATIONS: [(&str, &str); 5] = [
    ("automated-handoff", "The handoff is its author's account. Only its baseline and candidate were checked."),
    (
        "independent-review",
        "The review is a reviewer's judgment. Its coverage was checked, but not whether it is right.",
    ),
    ("project-manifest", "The project's manifest is a declaration."),
    ("release-candidate", "The installation was recorded by its task, and not repeated here. Nothing was published."),
    ("ui-validation", "The record of the user interface is its task's account. Nothing was opened here."),
];

/// One requirement of the baseline, with what the ledgers show of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RequirementReport {
    /// Its id.
    pub id: String,
    /// What it asks.
    pub statement: String,
    /// Whether the intent requires it.
    pub is_required: bool,
    /// `verified`, `refuted`, `not verified` or `no evidence`.
    pub standing: &'static str,
    /// The claims about it.
    pub claim_ids: Vec<String>,
}

/// How a plan ended, and on whose word each claim rests. Every step was derived again to make this.
#[derive(Clone, Debug, Serialize, Template)]
#[template(path = "outcome.html")]
#[non_exhaustive]
pub struct WorkflowReport {
    /// The outcome.
    pub outcome_id: String,
    /// The plan.
    pub plan_id: String,
    /// Its last state.
    pub terminal_state_id: String,
    /// The project.
    pub project_id: String,
    /// What the work was for.
    pub objective: String,
    /// What had to be shown.
    pub completion_profile: CompletionProfile,
    /// The state of the repository that all this is about.
    pub candidate: Candidate,
    /// When the plan was closed.
    pub completed_at: String,
    /// How it ended.
    pub disposition: OutcomeDisposition,
    /// What may be claimed of the work.
    pub aggregate_claim_state: OutcomeClaim,
    /// The requirements.
    pub requirements: Vec<RequirementReport>,
    /// The required gates.
    pub gates: Vec<GateStanding>,
    /// The tasks.
    pub tasks: Vec<WorkflowTask>,
    /// The claims of ledgers, agents, solvers, skills and the specification.
    pub claims: Vec<Claim>,
    /// Each blocker, as `code: reference, reference`.
    pub blockers: Vec<String>,
    /// Why what the tasks delivered was not enough.
    pub notes: Vec<String>,
    /// The kinds of effect that could not be proved.
    pub ambiguities: Vec<String>,
    /// Whether a person must look: unless the plan is completed and every claim is a fact.
    pub human_review_required: bool,
    /// The claims to look at.
    pub human_review_claim_ids: Vec<String>,
    /// What the records do not show.
    pub limitations: Vec<String>,
    /// What to do now, in plain words.
    pub next_step: &'static str,
    #[serde(skip)]
    measurements: Vec<Measurement>,
}

fn requirement(requirement: &Requirement, required: &[String], claims: &[Claim]) -> RequirementReport {
    let own: Vec<_> = claims.iter().filter(|claim| claim.requirement_ids.contains(&requirement.id)).collect();
    let standing = match () {
        () if own.is_empty() => "no evidence",
        () if own.iter().any(|claim| !claim.refuting_sources.is_empty()) => "refuted",
        () if own
            .iter()
            .all(|it| (it.classification, it.conclusion) == (Classification::Inference, Conclusion::Supported)) =>
        {
            "verified"
        }
        () => "not verified",
    };
    RequirementReport {
        id: requirement.id.clone(),
        statement: requirement.statement.clone(),
        is_required: required.contains(&requirement.id),
        standing,
        claim_ids: own.iter().map(|claim| claim.claim_id.clone()).collect(),
    }
}

fn next_step(outcome: &WorkflowOutcome) -> &'static str {
    let content = &outcome.content;
    match content.disposition {
        _ if !content.ambiguities.is_empty() => {
            "Find out what the task with the unknown outcome did, before anything is tried again."
        }
        OutcomeDisposition::Completed if content.completion_profile == CompletionProfile::PlanOnly => {
            "Only the plan was checked. To have the work checked, make an intent with a higher profile."
        }
        OutcomeDisposition::Completed => {
            "Read the claims that rest on an agent's or a reviewer's word. Nothing is merged or published for you."
        }
        OutcomeDisposition::Superseded => {
            "Plan the new candidate, with an intent that names this plan as its predecessor."
        }
        OutcomeDisposition::Rejected => "A task failed. Mend the cause, and plan again with a new store.",
        _ => "Remove the blockers, and plan again. Nothing is tried again for you.",
    }
}

impl Workflow {
    /// The report on a closed plan. Without paths, it is on the plan that the store worked on last.
    ///
    /// # Errors
    ///
    /// If the plan is not closed, is stale without having been superseded, or does not derive again to these records.
    pub fn report(
        &mut self,
        outcome: Option<&Path>,
        state: Option<&Path>,
        plan: Option<&Path>,
    ) -> Result<WorkflowReport> {
        let (given, state) =
            (outcome.map(read::<WorkflowOutcome>).transpose()?, state.map(read::<WorkflowState>).transpose()?);
        let planned = self.planned(plan, state.as_deref())?;
        let is_closed = planned.epoch(self.scheduler.contents()?.0.epochs()?)?.phase == Phase::TerminalConfirmed;
        let (last, deliveries) = self.check_steps(&planned, false)?;
        let Some((outcome, last)) = last.filter(|_| is_closed).and_then(|step| Some((step.outcome?, step.state)))
        else {
            return Err(Error::refused("the plan has not been closed; `ebo sdaqf workflow outcome` closes it"));
        };
        if given.is_some_and(|given| *given != outcome) || state.is_some_and(|state| *state != last) {
            return Err(Error::refused("these are not the outcome and the state with which the plan ended"));
        }
        let (intent, baseline) = (planned.inputs.sources.intent.content, &planned.inputs.sources.baseline);
        let (claims, next_step, ended) = (claims(baseline, &deliveries), next_step(&outcome), outcome.content);
        let to_review: Vec<_> =
            claims.iter().filter(|it| it.human_review_required).map(|it| it.claim_id.clone()).collect();
        let was_delivered =
            |kind: &str| ended.observation_artifacts.iter().any(|binding| binding.artifact_type == kind);
        Ok(WorkflowReport {
            outcome_id: outcome.artifact_id,
            requirements: baseline
                .requirements
                .iter()
                .map(|it| requirement(it, &intent.required_requirement_ids, &claims))
                .collect(),
            limitations: LIMITATIONS
                .iter()
                .filter(|(kind, _)| was_delivered(kind))
                .map(|(_, text)| (*text).to_owned())
                .collect(),
            blockers: ended.blockers.iter().map(|it| format!("{}: {}", it.code, it.references.join(", "))).collect(),
            human_review_required: !to_review.is_empty() || ended.disposition != OutcomeDisposition::Completed,
            human_review_claim_ids: to_review,
            plan_id: ended.plan_id,
            terminal_state_id: ended.terminal_state_id,
            project_id: intent.project_id,
            objective: intent.objective,
            completion_profile: ended.completion_profile,
            candidate: ended.candidate,
            completed_at: ended.completed_at,
            disposition: ended.disposition,
            aggregate_claim_state: ended.claim_state,
            gates: ended.gates,
            tasks: last.content.tasks,
            claims,
            notes: deliveries.faults(),
            ambiguities: ended.ambiguities,
            next_step,
            measurements: ended.measurements,
        })
    }
}

impl WorkflowReport {
    /// One HTML page that needs no other file, and has no script.
    ///
    /// # Errors
    ///
    /// Only if the page cannot be formatted.
    pub fn page(&self) -> Result<String> {
        self.render().map_err(Error::cannot_run)
    }

    /// Writes the page to a new file. In the repository, choose a place that Git ignores, or the plan goes stale.
    ///
    /// # Errors
    ///
    /// If the file exists or cannot be written.
    pub fn write_page(&self, path: impl AsRef<Path>) -> Result<()> {
        store::write_new(path.as_ref(), self.page()?.as_bytes())
    }

    /// The verdict in a sentence.
    pub fn headline(&self) -> &'static str {
        match self.disposition {
            OutcomeDisposition::Completed if self.completion_profile == CompletionProfile::PlanOnly => {
                "The plan holds; no work was checked"
            }
            OutcomeDisposition::Completed => "The work is done, and every required gate passed",
            OutcomeDisposition::Superseded => "The plan was superseded",
            OutcomeDisposition::Rejected => "A task failed",
            _ => "The work is blocked",
        }
    }

    /// Each gate's name, question, verdict and tone.
    fn gate_rows(&self) -> Vec<[&'static str; 4]> {
        let row = |gate: &GateStanding| {
            let question = match gate.gate_id {
                GateName::G1 => "Are the requirements fit to build on?",
                GateName::G2 => "Does the evidence show that they are met?",
                GateName::G3 => "Did somebody else review the work?",
                _ => "Does it install, and is it fit to publish?",
            };
            let (verdict, tone) = match gate.status {
                EvidenceStatus::Pass => ("passed", "good"),
                EvidenceStatus::Fail => ("failed", "bad"),
                _ => ("not verified", "open"),
            };
            [gate.gate_id.as_str(), question, verdict, tone]
        };
        self.gates.iter().map(row).collect()
    }

    fn claims_of(&self, requirement: &RequirementReport) -> Vec<&Claim> {
        self.claims.iter().filter(|claim| requirement.claim_ids.contains(&claim.claim_id)).collect()
    }

    /// The claims that are about no requirement, each with how it is known.
    fn other_claims(&self) -> Vec<(&Claim, &'static str)> {
        let known = |claim: &Claim| match claim.classification {
            Classification::Fact => "replayed",
            Classification::Inference => "reported",
            Classification::Assumption => "assumed",
            Classification::Unknown => "unsettled",
        };
        self.claims.iter().filter(|claim| claim.requirement_ids.is_empty()).map(|claim| (claim, known(claim))).collect()
    }

    fn figures(&self) -> Vec<(String, String)> {
        let value = |measurement: &Measurement| match &measurement.value {
            MeasuredValue::Integer(number) => number.to_string(),
            MeasuredValue::String(text) => text.clone(),
            _ => "not available".to_owned(),
        };
        self.measurements.iter().map(|it| (it.name.replace('.', ": ").replace('_', " "), value(it))).collect()
    }
}
