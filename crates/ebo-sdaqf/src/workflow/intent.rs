//! An intent from a few choices. Its digests, ids and links follow from the records that are there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ebo_contracts::__private::compute::sdaqf::scheduler::SOLVER_TOKEN_PREFIX;
use ebo_contracts::__private::compute::sdaqf::values::sorted;
use ebo_contracts::__private::compute::sdaqf::workflow::gates_of;
use ebo_contracts::__private::json::sdaqf::written;
use ebo_contracts::__private::quoted;
use ebo_contracts::json::Document;
use ebo_contracts::records::sdaqf::*;
use ebo_contracts::{Valid, parse};
use ebo_host::{Error, Result, shown, store};
use serde_json::{Value, json};

use crate::Kept;
use crate::root_folder::{JSON, RootFolder};
use crate::scheduler::{Scheduler, draft_envelope, validate_graph};

/// What an intent is made from. Paths start at the root.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IntentOptions {
    /// What the work is for, in one line.
    pub objective: String,
    /// The task graph. The intent allows its budget and its capabilities.
    pub task_graph: PathBuf,
    /// The baseline of requirements.
    pub baseline: PathBuf,
    /// What must be shown.
    pub profile: CompletionProfile,
    /// The project's id. The default is its manifest's, or else is made from the root's name.
    pub project_id: Option<String>,
    /// The requirements that the work must serve. The default is every `must`.
    pub requirement_ids: Vec<String>,
    /// Tasks, each with the requirements that it serves. Any other task serves all that are required.
    pub links: Vec<(String, Vec<String>)>,
    /// The effects that tasks may have. The default is `read_only` and `local_write`.
    pub effects: Vec<EffectKind>,
    /// Where tasks may own paths. The default is anywhere.
    pub allowed_paths: Vec<String>,
    /// Where they may not.
    pub prohibited_paths: Vec<String>,
    /// The most sensitive content that the work may use. The default is `repository-private`.
    pub clearance: Sensitivity,
    /// Whether a user interface must have been observed.
    pub ui_required: bool,
    /// The context's records and the solver's requests, if they lie neither beside the snapshot nor beside the graph.
    pub records: Vec<PathBuf>,
    /// The store of a superseded plan that this intent takes over from.
    pub predecessor_store: Option<PathBuf>,
}

impl IntentOptions {
    /// An intent to have the implementation verified, with the defaults.
    pub fn new(objective: impl Into<String>, task_graph: impl Into<PathBuf>, baseline: impl Into<PathBuf>) -> Self {
        Self {
            objective: objective.into(),
            task_graph: task_graph.into(),
            baseline: baseline.into(),
            profile: CompletionProfile::ImplementationVerified,
            project_id: None,
            requirement_ids: Vec::new(),
            links: Vec::new(),
            effects: Vec::new(),
            allowed_paths: Vec::new(),
            prohibited_paths: Vec::new(),
            clearance: Sensitivity::RepositoryPrivate,
            ui_required: false,
            records: Vec::new(),
            predecessor_store: None,
        }
    }
}

/// An envelope in a file, as its binding and its content.
fn envelope_in(root: &RootFolder, name: &str) -> Result<(Value, Value)> {
    let file = root.large_file(name)?;
    let mut record =
        Document::parse(&file.bytes).map_err(|finding| Error::in_file(&file.path, [finding]))?.root().to_value();
    let binding = json!({
        "artifact_type": record["artifact_type"], "artifact_id": record["artifact_id"],
        "reference": file.reference, "required": true,
    });
    Ok((binding, record.get_mut("content").map(Value::take).unwrap_or_default()))
}

/// The envelopes that were named, and those in the folders of some files.
fn envelopes_near(root: &RootFolder, named: &[PathBuf], files: [&str; 2]) -> Result<Vec<(Value, Value)>> {
    let mut found = named.iter().map(|path| envelope_in(root, &root.name_of(path)?)).collect::<Result<Vec<_>>>()?;
    let mut names = BTreeSet::new();
    for folder in files.map(|name| store::folder_of(name.as_ref())) {
        let entries = root.path().join(folder).read_dir().map_err(|cause| Error::io("read", folder, cause))?;
        names.extend(entries.flatten().filter_map(|entry| root.name_with(&folder.join(entry.file_name()), JSON).ok()));
    }
    found.extend(names.iter().filter_map(|name| envelope_in(root, name).ok()));
    Ok(found)
}

/// Writes an intent for a task graph to a new file. Nothing is planned or started.
///
/// # Errors
///
/// If a record that the graph's snapshot was made from cannot be found, the intent would be invalid, or the output exists.
pub fn start_intent(
    root: impl AsRef<Path>,
    options: &IntentOptions,
    output: impl AsRef<Path>,
) -> Result<Valid<DevelopmentIntent>> {
    let (graph, root) = (validate_graph(&root, &options.task_graph)?, RootFolder::open(root.as_ref())?);
    let (path, graph_name) = (root.output(output.as_ref(), JSON)?, root.name_of(&options.task_graph)?);
    let baseline_file = root.large_file(&root.name_of(&options.baseline)?)?;
    let (baseline, tasks) = (baseline_file.parse::<RequirementBaseline>()?, &graph.content.tasks);
    let context = graph
        .content
        .contexts
        .iter()
        .find(|it| tasks.first().is_some_and(|task| task.context_snapshot_id == it.artifact_id));
    let context = root.file(&context.ok_or_else(|| Error::refused("the graph has no snapshot"))?.path)?;
    let snapshot = context.parse::<ContextSnapshot>()?.into_inner().content;
    let near = envelopes_near(&root, &options.records, [&context.reference.path, &graph_name])?;
    let find = |id: &str, what: &str| {
        let found = near.iter().find(|(binding, _)| binding["artifact_id"] == id).map(|(binding, _)| binding);
        found.ok_or_else(|| {
            Error::refused(format!("the context's {what} is not beside {}; name it with --with", shown(&context.path)))
        })
    };
    let mut requests: Vec<_> = near
        .iter()
        .filter(|(it, content)| it["artifact_type"] == "solver-request" && content["graph_id"] == *graph.artifact_id)
        .collect();
    requests.sort_by_key(|(binding, _)| binding["artifact_id"].to_string());
    requests.dedup_by_key(|(binding, _)| binding["artifact_id"].to_string());
    let registry = requests.first().and_then(|(_, content)| content["registry"]["path"].as_str());
    let specification = snapshot.nodes.iter().find(|node| node.authority == ContextAuthority::CanonicalSpecification);
    let specification = specification.map_or(&baseline.source.path, |node| &node.locator.path);

    let required = required_ids(options, &baseline, tasks)?;
    let link = |task: &Task| {
        let own = sorted(options.links.iter().filter(|(id, _)| *id == task.task_id).flat_map(|(_, ids)| ids));
        let served = if own.is_empty() { &required } else { &own };
        let solves = requests
            .iter()
            .filter(|(_, content)| content["task_id"] == *task.task_id)
            .map(|(it, _)| it["artifact_id"].clone());
        json!({
            "task_id": task.task_id, "requirement_ids": served, "acceptance_ids": criteria_of(served, &baseline),
            "context_node_ids": [], "solver_request_ids": Value::from_iter(solves),
        })
    };
    let effects =
        if options.effects.is_empty() { &[EffectKind::LocalWrite, EffectKind::ReadOnly][..] } else { &options.effects };
    let capabilities =
        tasks.iter().flat_map(|task| &task.required_capabilities).filter(|it| !it.starts_with(SOLVER_TOKEN_PREFIX));
    let paths = |paths: &[String]| sorted(paths.iter().map(|path| path.trim_start_matches("./").trim_end_matches('/')));
    let mut content = json!({
        "project_id": options.project_id.clone().unwrap_or_else(|| project_id(&root)),
        "candidate": graph.content.candidate,
        "objective": options.objective,
        "completion_profile": options.profile, "required_gate_ids": gates_of(options.profile),
        "specification": {"path": specification, "sha256": graph.content.candidate.source_spec_sha256},
        "requirement_baseline_id": baseline.baseline_id, "requirement_baseline": baseline_file.reference,
        "required_requirement_ids": required, "required_acceptance_ids": criteria_of(&required, &baseline),
        "allowed_paths": paths(&options.allowed_paths), "prohibited_paths": paths(&options.prohibited_paths),
        "requested_effects": sorted(effects.iter().map(|it| it.as_str())), "capabilities": sorted(capabilities), "budget": graph.content.budget,
        "risk": "medium", "clearance": options.clearance, "sensitivity": snapshot.sensitivity.min(options.clearance),
        "task_links": Value::from_iter(tasks.iter().map(link)),
        "observation_slots": [], "ui_required": options.ui_required,
    });
    for (part, id) in
        [("graph", &snapshot.graph_id), ("query", &snapshot.query_id), ("selection", &snapshot.selection_id)]
    {
        content[format!("context_{part}")] = find(id, part)?.clone();
    }
    content["context_snapshot"] = envelope_in(&root, &context.reference.path)?.0;
    content["task_graph"] = envelope_in(&root, &graph_name)?.0;
    content["solver_registry"] = registry.map(|name| envelope_in(&root, name)).transpose()?.unwrap_or_default().0;
    content["solver_requests"] = requests.iter().map(|(binding, _)| binding.clone()).collect();
    let earlier = options.predecessor_store.as_ref().map(|store| superseded_in(&root, store)).transpose()?;
    for (part, binding) in ["plan", "state", "outcome"].into_iter().zip(earlier.unwrap_or_default()) {
        content[format!("predecessor_{part}_id")] = binding["artifact_id"].clone();
        content[format!("predecessor_{part}")] = binding;
    }
    let text = written(&draft_envelope::<DevelopmentIntent>(content));
    let intent = parse(text.as_bytes()).map_err(|invalid| Error::in_file(&path, invalid.findings()))?;
    store::write_new(&path, text.as_bytes()).map(|()| intent)
}

/// The ids of the requirements that the work must serve. Each id that the options name must exist.
fn required_ids(options: &IntentOptions, baseline: &RequirementBaseline, tasks: &[Task]) -> Result<Vec<String>> {
    let mut named = options.requirement_ids.iter().chain(options.links.iter().flat_map(|(_, ids)| ids));
    if let Some(id) = named.find(|id| baseline.requirements.iter().all(|it| it.id != **id)) {
        return Err(Error::refused(format!("the baseline has no requirement {}", quoted(id))));
    }
    if let Some((id, _)) = options.links.iter().find(|(id, _)| tasks.iter().all(|task| task.task_id != *id)) {
        return Err(Error::refused(format!("the graph has no task {}", quoted(id))));
    }
    let musts = baseline.requirements.iter().filter(|it| it.priority == RequirementPriority::Must).map(|it| &it.id);
    Ok(if options.requirement_ids.is_empty() { sorted(musts) } else { sorted(&options.requirement_ids) })
}

/// The ids of the acceptance criteria of some requirements, whose ids are sorted.
fn criteria_of(ids: &[String], baseline: &RequirementBaseline) -> Vec<String> {
    let requirements = baseline.requirements.iter().filter(|it| ids.binary_search(&it.id).is_ok());
    sorted(requirements.flat_map(|it| &it.acceptance_criteria).map(|it| &it.id))
}

/// The bindings of the plan, last state and outcome that a store superseded.
fn superseded_in(root: &RootFolder, store: &Path) -> Result<[Value; 3]> {
    let mut scheduler = Scheduler::open(root.path(), store)?;
    let events = scheduler.contents()?.0.epochs()?.events();
    let last =
        events.iter().rev().map(|event| &event.content).find(|event| event.producer == Producer::WorkflowSupersede);
    let last = last.ok_or_else(|| Error::refused(format!("{} has no superseded plan", shown(store))))?;
    let plan = last.receipts.iter().find(|receipt| receipt.artifact_id == last.plan_id).map(|receipt| &receipt.path);
    let [plan, state, outcome] = [plan, last.workflow_state_path.as_ref(), last.outcome_path.as_ref()]
        .map(|path| envelope_in(root, path.map_or("", String::as_str)).map(|(binding, _)| binding));
    Ok([plan?, state?, outcome?])
}

fn project_id(root: &RootFolder) -> String {
    if let Ok(manifest) = root.file(Kept::Manifest.name()).and_then(|file| file.parse::<StrictProjectManifest>()) {
        return manifest.project_id.clone();
    }
    let name =
        root.path().canonicalize().ok().and_then(|real| Some(real.file_name()?.to_string_lossy().to_ascii_lowercase()));
    let words: Vec<_> = name
        .iter()
        .flat_map(|name| name.split(|it: char| !it.is_ascii_alphanumeric()))
        .filter(|it| !it.is_empty())
        .collect();
    let id = format!("{:.64}", words.join("-"));
    if id.starts_with(|first: char| first.is_ascii_lowercase()) { id } else { "project".to_owned() }
}
