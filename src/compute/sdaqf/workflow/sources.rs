//! What the workflow's records are derived from.

use std::sync::Arc;

use crate::compute::sdaqf::values::sorted;
use crate::json::sdaqf::{sha256, written};
use crate::records::sdaqf::*;

/// The records that an intent binds, each valid and read from its pinned file.
#[derive(Clone, Debug)]
pub struct Sources {
    /// The intent.
    pub intent: DevelopmentIntent,
    /// Its file.
    pub intent_binding: RecordBinding,
    /// The requirements.
    pub baseline: RequirementBaseline,
    /// Whether they pass gate G1.
    pub passes_g1: bool,
    /// The context that is known.
    pub context_graph: ContextGraph,
    /// What was selected of it.
    pub selection: ContextSelection,
    /// The selected text.
    pub snapshot: ContextSnapshot,
    /// The tasks.
    pub task_graph: Arc<TaskGraph>,
    /// The task graph's tools.
    pub tools: ToolRegistry,
    /// The solvers.
    pub solver_registry: Option<SolverRegistry>,
    /// The solver tasks' problems.
    pub solver_requests: Vec<SolverRequest>,
    /// How the plan ended that this one takes over from.
    pub predecessor: Option<WorkflowOutcome>,
}

/// What the completed tasks delivered, and what the gates made of it.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// Their files.
    pub bindings: Vec<RecordBinding>,
    /// The ledgers among them.
    pub ledgers: Vec<ClaimEvidenceLedger>,
    /// The ids of the reviews.
    pub review_ids: Vec<String>,
    /// The ids of the solver's verifications.
    pub verification_ids: Vec<String>,
    /// The handoff's id and status.
    pub handoff: Option<(String, WorkStatus)>,
    /// Each task whose files do not count, with the reason.
    pub unusable: Vec<(String, String)>,
    /// Whether there are ledgers, and each passes G2.
    pub passes_g2: bool,
    /// Whether there are reviews, and each passes G3.
    pub passes_g3: bool,
    /// The id of G4's result, if that passed.
    pub g4_id: Option<String>,
}

impl Observed {
    pub(super) fn evidence_ids(&self) -> Vec<String> {
        sorted(self.ledgers.iter().flat_map(|ledger| &ledger.evidence).map(|evidence| &evidence.evidence_id))
    }
}

/// The binding of a record that lies at a path in SDAQF's written form.
pub fn binding(kind: &str, id: &str, path: &str, record: &impl serde::Serialize) -> RecordBinding {
    RecordBinding::new(kind, id, FileReference::new(path, sha256(written(record).as_bytes())))
}

/// An empty list of references.
pub(super) const NONE: [&str; 0] = [];
