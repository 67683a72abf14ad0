//! The records that an intent binds, read from their pinned files.

use std::path::Path;
use std::sync::Arc;

use ebo_contracts::__private::compute::sdaqf::scheduler::Envelope;
use ebo_contracts::__private::compute::sdaqf::workflow::{Rejected, Sources};
use ebo_contracts::records::sdaqf::*;
use ebo_contracts::{Record, Valid};
use ebo_host::{Error, Result, shown};

use crate::files::envelope_type_and_id;
use crate::gate;
use crate::root_folder::RootFolder;
use crate::solver::Request;

const KINDS: [&str; 5] =
    [DevelopmentIntent::TYPE, IntegratedPlan::TYPE, WorkflowEvent::TYPE, WorkflowState::TYPE, WorkflowOutcome::TYPE];

/// Checks one of the workflow's five records by itself, and gives its type and id.
///
/// # Errors
///
/// If the file is unreadable, invalid, or another kind of record.
pub fn validate(path: impl AsRef<Path>) -> Result<(String, String)> {
    let path = path.as_ref();
    let (kind, id) = envelope_type_and_id(path)?;
    if !KINDS.contains(&kind.as_str()) {
        return Err(Error::refused(format!(
            "{} is no intent, plan, event, state or outcome of a workflow",
            shown(path)
        )));
    }
    Ok((kind, id))
}

/// The error for a proposal that cannot be planned. Its `source` has the decision.
pub(super) fn rejected(why: Rejected) -> Error {
    Error::refused(&why).caused_by(why)
}

fn pinned<T: Record>(root: &RootFolder, reference: &FileReference) -> Result<Valid<T>> {
    let file = root.large_file(&reference.path)?;
    if file.reference != *reference {
        return Err(Error::refused(format!("{} has changed since it was bound", shown(&file.path))));
    }
    file.parse()
}

/// The envelope that a binding pins.
pub(super) fn bound<T: Record + Envelope>(root: &RootFolder, binding: &RecordBinding) -> Result<Valid<T>> {
    let record = pinned::<T>(root, &binding.reference)?;
    if record.id() != binding.artifact_id || T::TYPE != binding.artifact_type {
        let why = format!("{} has another type or id than its binding says", binding.reference.path);
        return Err(rejected(Rejected::new(why)));
    }
    Ok(record)
}

/// What an intent binds. The gates and the context's checks need proof that their records are valid.
pub(super) struct Inputs {
    pub sources: Sources,
    pub baseline: Valid<RequirementBaseline>,
    pub context_graph: Valid<ContextGraph>,
    pub selection: Valid<ContextSelection>,
    query_id: String,
}

impl Inputs {
    pub fn read(root: &RootFolder, intent_binding: &RecordBinding) -> Result<Self> {
        let intent = bound::<DevelopmentIntent>(root, intent_binding)?.into_inner();
        let asked = &intent.content;
        let baseline = pinned::<RequirementBaseline>(root, &asked.requirement_baseline)?;
        let context_graph = bound::<ContextGraph>(root, &asked.context_graph)?;
        let query_id = bound::<ContextQuery>(root, &asked.context_query)?.into_inner().artifact_id;
        let selection = bound::<ContextSelection>(root, &asked.context_selection)?;
        let task_graph = bound::<TaskGraph>(root, &asked.task_graph)?.into_inner();
        let registry = asked.solver_registry.as_ref().map(|it| bound::<SolverRegistry>(root, it));
        let requests = asked.solver_requests.iter().map(|it| bound::<SolverRequest>(root, it));
        let earlier = asked.predecessor_outcome.as_ref().map(|it| bound::<WorkflowOutcome>(root, it));
        let sources = Sources {
            intent_binding: intent_binding.clone(),
            passes_g1: gate::requirements(&baseline, None).passed,
            baseline: (*baseline).clone(),
            context_graph: (*context_graph).clone(),
            selection: (*selection).clone(),
            snapshot: bound::<ContextSnapshot>(root, &asked.context_snapshot)?.into_inner(),
            tools: pinned::<ToolRegistry>(root, &task_graph.content.tool_registry)?.into_inner(),
            task_graph: Arc::new(task_graph),
            solver_registry: registry.transpose()?.map(Valid::into_inner),
            solver_requests: requests.map(|request| request.map(Valid::into_inner)).collect::<Result<_>>()?,
            predecessor: earlier.transpose()?.map(Valid::into_inner),
            intent,
        };
        Ok(Self { sources, baseline, context_graph, selection, query_id })
    }

    /// Rejects a baseline or context that is not of the intent's candidate, or a context whose parts do not fit.
    pub fn check_context(&self) -> Result<(), Rejected> {
        let Sources { intent, baseline, context_graph: graph, selection, snapshot, .. } = &self.sources;
        let (asked, chosen, shown) = (&intent.content, &selection.content, &snapshot.content);
        let specification = &asked.candidate.source_spec_sha256;
        let fault = if asked.specification.sha256 != *specification {
            "the intent's specification is not its candidate's"
        } else if !baseline.source.sha256.eq_ignore_ascii_case(specification)
            || baseline.baseline_id != asked.requirement_baseline_id
        {
            "the baseline is not the one that the intent names, of the candidate's specification"
        } else if [&graph.content.candidate, &chosen.candidate, &shown.candidate] != [&asked.candidate; 3] {
            "the context is of another candidate than the intent"
        } else if [&chosen.graph_id, &shown.graph_id] != [&graph.artifact_id; 2]
            || [&chosen.query_id, &shown.query_id] != [&self.query_id; 2]
            || shown.selection_id != selection.artifact_id
        {
            "the context's graph, query, selection and snapshot were not made from each other"
        } else {
            return Ok(());
        };
        Err(Rejected::new(fault))
    }

    /// Rejects a task graph or solver request that does not hold, or does not belong to the intent.
    pub fn check_tasks(&self, root: &RootFolder) -> Result<()> {
        let (asked, graph) = (&self.sources.intent.content, &self.sources.task_graph);
        let reject = |why: &dyn std::fmt::Display| rejected(Rejected::new(why.to_string()));
        crate::scheduler::validate_graph(root.path(), &asked.task_graph.reference.path).map_err(|why| reject(&why))?;
        let snapshot = (&asked.context_snapshot.artifact_id, &asked.context_snapshot.reference.sha256);
        if graph.content.candidate != asked.candidate
            || !graph.content.contexts.iter().any(|it| (&it.artifact_id, &it.sha256) == snapshot)
        {
            return Err(reject(&"the task graph is not of the intent's candidate and snapshot"));
        }
        for binding in &asked.solver_requests {
            let request = Request::check(root, root.pinned(&binding.reference)?).map_err(|why| reject(&why))?;
            let posed = &request.record().content;
            if posed.task_graph != asked.task_graph.reference
                || Some(&posed.registry) != asked.solver_registry.as_ref().map(|it| &it.reference)
            {
                return Err(reject(&format!(
                    "{} is for another task graph or solver registry",
                    binding.reference.path
                )));
            }
        }
        Ok(())
    }
}
