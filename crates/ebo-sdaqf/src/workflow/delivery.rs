//! The records that one completed task delivered, held to its kind and to the plan.

use std::collections::BTreeSet;

use ebo_contracts::__private::compute::sdaqf::scheduler::State;
use ebo_contracts::json::Document;
use ebo_contracts::records::sdaqf::*;
use ebo_contracts::{Record, Valid};
use ebo_host::{Error, Result};

use crate::agents::skills::capability_of;
use crate::pinning::Pinned;
use crate::release::ReleasePlan;
use crate::root_folder::RootFolder;
use crate::scheduler::SolverEvidence;

/// What one completed task delivered.
#[derive(Default)]
pub(super) struct Delivery {
    pub task_id: String,
    pub message_id: String,
    pub bindings: Vec<RecordBinding>,
    pub agent_result: Option<AgentResult>,
    pub verification: Option<SolverVerification>,
    pub ledgers: Vec<Valid<ClaimEvidenceLedger>>,
    pub review: Option<Valid<IndependentReview>>,
    pub handoff: Option<(String, WorkStatus)>,
    pub release: Option<ReleasePlan>,
    pub ui: Option<Valid<UiValidation>>,
    pub manifest: Option<Valid<StrictProjectManifest>>,
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::refused(otherwise)) }
}

fn by_digest(kind: &str, milestone: &str, file: &FileReference) -> RecordBinding {
    let name = kind.trim_start_matches("automated-").to_ascii_uppercase();
    RecordBinding::new(kind, format!("{milestone}-{name}-{}", file.sha256), file.clone())
}

fn result_of(state: &State, task: usize) -> Option<(&MailboxMessage, &TaskResult)> {
    let current = &state.tasks[task];
    let message = current.result.as_ref().filter(|_| current.projection.state == WorkStatus::Completed)?;
    if let MessagePayload::TaskResult(result) = &message.content.payload {
        Some((message.record(), result))
    } else {
        None
    }
}

/// The kind of record that a file of evidence sets out to be. Anything else, such as a log, shows nothing to a gate.
fn kind_of(file: &Pinned) -> Option<&'static str> {
    let document = Document::parse(&file.bytes).ok()?;
    let has = |members: &[&str]| members.iter().all(|name| document.root().get(name).is_some());
    let is_release =
        document.root().get("schemaVersion").and_then(|tag| tag.as_str()) == Some(ProjectRelease::CONTRACT);
    let kinds = [
        ("evidence-ledger", has(&["claims", "evidence"])),
        ("independent-review", has(&["reviewer_id"])),
        ("automated-handoff", has(&["next_prompt"])),
        ("release-candidate", is_release || has(&["install_evidence_id"])),
        ("ui-validation", has(&["ui_present", "observations"])),
        ("project-manifest", has(&["source_spec", "platforms", "ui"])),
    ];
    kinds.into_iter().find_map(|(kind, is_it)| is_it.then_some(kind))
}

impl Delivery {
    /// None if the task has not completed. An error says why what it delivered cannot count.
    pub fn read(root: &RootFolder, plan: &IntegratedPlanContent, state: &State, task: usize) -> Result<Option<Self>> {
        let (definition, Some((message, result))) = (state.definition(task), result_of(state, task)) else {
            return Ok(None);
        };
        let mut delivery =
            Self { task_id: definition.task_id.clone(), message_id: message.artifact_id.clone(), ..Self::default() };
        delivery.agent_result = Some(root.pinned(&result.agent_result)?.parse::<AgentResult>()?.into_inner());
        delivery.bindings.push(by_digest("agent-result", "M2", &result.agent_result));
        let is_needed = |file: &&FileReference| definition.required_capabilities.contains(&capability_of(&file.sha256));
        delivery
            .bindings
            .extend(message.content.provenance.iter().filter(is_needed).map(|file| by_digest("skill", "M2", file)));
        let files = result.evidence_refs.iter().map(|file| root.pinned(file)).collect::<Result<Vec<_>>>()?;
        if definition.kind == TaskKind::Solver {
            // The scheduler has verified these again, for this graph and task.
            let solved = SolverEvidence::among(&files)?;
            require(
                plan.solver_requests.iter().any(|it| it.artifact_id == solved.result.content.request_id),
                "it solved a request that the plan lacks",
            )?;
            for file in &files {
                let is_result = file.reference == solved.result_file.reference;
                let (kind, id) = if is_result {
                    ("solver-result", &solved.result.artifact_id)
                } else {
                    ("solver-verification", &solved.verification.artifact_id)
                };
                delivery.bindings.push(RecordBinding::new(kind, id, file.reference.clone()));
            }
            delivery.verification = Some(solved.verification.into_inner());
        }
        for (kind, file) in files.iter().filter_map(|file| Some((kind_of(file)?, file))) {
            delivery.add(kind, file, definition.kind, plan).map_err(|why| why.context(&file.reference.path))?;
        }
        match definition.kind {
            TaskKind::Review => delivery.check_review(root, state, definition, result)?,
            TaskKind::Handoff => require(delivery.handoff.is_some(), "a handoff task delivers a handoff")?,
            _ => {}
        }
        Ok(Some(delivery))
    }

    fn add(&mut self, kind: &str, file: &Pinned, task: TaskKind, plan: &IntegratedPlanContent) -> Result<()> {
        let mut binding = by_digest(kind, "M3", &file.reference);
        let is_about = |baseline: &String, candidate: Candidate| {
            require(
                (baseline, &candidate) == (&plan.requirement_baseline_id, &plan.candidate),
                "it is about another baseline or candidate",
            )
        };
        let is_first = kind == "evidence-ledger" || self.bindings.iter().all(|other| other.artifact_type != kind);
        require(is_first, "the task delivers a second record of its kind")?;
        match (kind, task) {
            ("evidence-ledger", _) => {
                let ledger = file.parse::<ClaimEvidenceLedger>()?;
                is_about(
                    &ledger.baseline_id,
                    Candidate::new(&ledger.source_spec_sha256, &ledger.git_head, &ledger.repository_digest),
                )?;
                self.ledgers.push(ledger);
            }
            ("independent-review", TaskKind::Review) => {
                let review = self.review.insert(file.parse()?);
                is_about(&review.baseline_id, review.candidate.clone())?;
                binding.artifact_id.clone_from(&review.review_id);
            }
            ("automated-handoff", TaskKind::Handoff) => {
                let handoff = file.parse::<AutomatedHandoff>()?;
                is_about(
                    &handoff.baseline_id,
                    Candidate::new(&handoff.source_spec_sha256, &handoff.git.head, &handoff.repository_digest),
                )?;
                let is_clear = handoff.incomplete.is_empty()
                    && handoff.open_decisions.is_empty()
                    && handoff.known_problems.is_empty();
                require(is_clear, "it lists incomplete work, an open decision or a known problem")?;
                self.handoff = Some((binding.artifact_id.clone(), handoff.status));
            }
            ("release-candidate", TaskKind::Integration) => self.release = Some(ReleasePlan::read(&file.path)?),
            ("ui-validation", TaskKind::Integration) => {
                require(self.ui.insert(file.parse()?).candidate == plan.candidate, "it is about another candidate")?;
            }
            ("project-manifest", TaskKind::Integration) => {
                let manifest = self.manifest.insert(file.parse()?);
                let is_ours = manifest.project_id == plan.project_id
                    && manifest.source_spec.sha256.eq_ignore_ascii_case(&plan.candidate.source_spec_sha256);
                require(is_ours, "it is of another project or specification")?;
            }
            _ => return Err(Error::refused(format!("a task of the kind {task} cannot deliver this kind of record"))),
        }
        self.bindings.push(binding);
        Ok(())
    }

    /// A review counts only if this task's agent wrote it, about exactly what its targets reported.
    fn check_review(&self, root: &RootFolder, state: &State, task: &Task, result: &TaskResult) -> Result<()> {
        let (Some(review), Some(reviewer)) = (&self.review, &self.agent_result) else {
            return Err(Error::refused("a review task delivers a review"));
        };
        let mut agents = BTreeSet::new();
        for (_, target) in task.review_targets.iter().filter_map(|id| result_of(state, state.place_of(id)?)) {
            let is_cited = result.evidence_refs.iter().any(|file| file.sha256 == target.agent_result.sha256);
            require(is_cited, "a review task cites the agent result of each task that it reviews")?;
            agents.insert(root.pinned(&target.agent_result)?.parse::<AgentResult>()?.into_inner().agent_id);
        }
        require(review.reviewer_id == reviewer.agent_id, "the review is not by the task's agent")?;
        let lists_them = |listed: &[String]| listed.iter().cloned().collect::<BTreeSet<_>>() == agents;
        require(
            lists_them(&review.reviewed_agent_ids) && lists_them(&reviewer.reviewed_agent_ids),
            "the review and the result must list exactly the agents of the reviewed tasks",
        )
    }

    /// What no two deliveries may share.
    pub fn exclusive_names(&self) -> Vec<&str> {
        let own =
            self.bindings.iter().filter(|binding| binding.artifact_type != "skill").map(|binding| {
                match &*binding.artifact_type {
                    "automated-handoff" | "release-candidate" | "ui-validation" | "project-manifest" => {
                        &binding.artifact_type
                    }
                    _ => &binding.artifact_id,
                }
            });
        own.chain(self.ledgers.iter().flat_map(|ledger| &ledger.evidence).map(|it| &it.evidence_id))
            .map(String::as_str)
            .collect()
    }
}
