//! Envelopes with the id and the canonical text that their content gives.

use std::ops::Deref;
use std::sync::Arc;

use serde::Serialize;

use super::values::is_digest;
use crate::json::sdaqf::{canonical, sha256};
use crate::records::sdaqf::*;

/// A record whose id is the digest of its content.
pub trait Envelope: Sized {
    /// What it carries.
    type Content: Serialize;
    /// What comes before the digest in its id.
    const PREFIX: &str;
    /// Its `artifact_type`.
    const TYPE: &str;

    /// Puts content under an id.
    fn wrap(id: String, content: Self::Content) -> Self;

    /// Its `artifact_id`.
    fn id(&self) -> &str;

    /// The envelope of some content.
    fn of(content: Self::Content) -> Self {
        Sealed::<Self>::new(content).record
    }
}

macro_rules! envelopes {
    ($($record:ident($content:ident) = $prefix:literal;)*) => {$(
        impl Envelope for $record {
            type Content = $content;
            const PREFIX: &str = $prefix;
            const TYPE: &str = $record::ARTIFACT_TYPE;

            fn wrap(id: String, content: $content) -> Self {
                Self::new(id, content)
            }

            fn id(&self) -> &str {
                &self.artifact_id
            }
        }
    )*};
}

envelopes! {
    BudgetLedger(BudgetLedgerContent) = "M6-BUDGET-LEDGER-";
    ContextCompaction(ContextCompactionContent) = "CTX-COMPACTION-";
    ContextGraph(ContextGraphContent) = "CTX-GRAPH-";
    ContextHostSummaryProposal(ContextHostSummaryProposalContent) = "CTX-HOST-SUMMARY-PROPOSAL-";
    ContextManifest(ContextManifestContent) = "CTX-MANIFEST-";
    ContextQualityReport(ContextQualityReportContent) = "CTX-QUALITY-REPORT-";
    ContextQuery(ContextQueryContent) = "CTX-QUERY-";
    ContextSelection(ContextSelectionContent) = "CTX-SELECTION-";
    ContextSnapshot(ContextSnapshotContent) = "CTX-SNAPSHOT-";
    DevelopmentIntent(DevelopmentIntentContent) = "M8-DEVELOPMENT-INTENT-";
    EpochEvent(EpochEventContent) = "M6-WORKFLOW-EPOCH-EVENT-";
    IntegratedPlan(IntegratedPlanContent) = "M8-INTEGRATED-PLAN-";
    Lease(LeaseContent) = "M6-LEASE-";
    MailboxMessage(MailboxMessageContent) = "M6-MESSAGE-";
    SchedulerEvent(SchedulerEventContent) = "M6-EVENT-";
    SchedulerState(SchedulerStateContent) = "M6-SCHEDULER-STATE-";
    SolverRegistry(SolverRegistryContent) = "M7-SOLVER-REGISTRY-";
    SolverRequest(SolverRequestContent) = "M7-SOLVER-REQUEST-";
    SolverResult(SolverResultContent) = "M7-SOLVER-RESULT-";
    SolverVerification(SolverVerificationContent) = "M7-SOLVER-VERIFICATION-";
    StoreMigrationApproval(StoreMigrationApprovalContent) = "M6-SCHEDULER-STORE-MIGRATION-APPROVAL-";
    StoreMigrationResult(StoreMigrationResultContent) = "M6-SCHEDULER-STORE-MIGRATION-RESULT-";
    TaskGraph(TaskGraphContent) = "M6-TASK-GRAPH-";
    WorkflowEvent(WorkflowEventContent) = "M8-WORKFLOW-EVENT-";
    WorkflowOutcome(WorkflowOutcomeContent) = "M8-WORKFLOW-OUTCOME-";
    WorkflowState(WorkflowStateContent) = "M8-WORKFLOW-STATE-";
    WorktreeLease(WorktreeLeaseContent) = "M6-WORKTREE-LEASE-";
}

/// An envelope with its canonical text, which is what a store keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct Sealed<T> {
    record: T,
    json: String,
}

/// A message, which the history and the state share.
pub type Message = Arc<Sealed<MailboxMessage>>;

impl<T: Envelope> Sealed<T> {
    /// The content is written once, for both the id and the text.
    pub fn new(content: T::Content) -> Self {
        let text = canonical(&content);
        let id = format!("{}{}", T::PREFIX, sha256(text.as_bytes()));
        let json = format!(
            r#"{{"artifact_id":"{id}","artifact_type":"{}","content":{text},"schema_version":"1.0"}}"#,
            T::TYPE
        );
        Self { record: T::wrap(id, content), json }
    }

    /// The canonical form of the whole envelope.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The envelope.
    pub fn record(&self) -> &T {
        &self.record
    }
}

impl<T> Deref for Sealed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.record
    }
}

/// Whether the text has the shape of an id of `T`.
pub(super) fn is_id_of<T: Envelope>(text: &str) -> bool {
    text.strip_prefix(T::PREFIX).is_some_and(is_digest)
}
