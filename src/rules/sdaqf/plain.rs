//! The contracts that have no rules but those of their form, and of the files that they pin.

use super::form::Form;
use super::references::check_pinned_files;
use crate::records::sdaqf::*;
use crate::rules::{Chain, Findings, Rules, Subject};

macro_rules! plain {
    ($($record:ty: $form:expr,)*) => {$(
        impl Rules for $record {
            fn alone(record: Subject<Self>, findings: &mut Findings) {
                $form.check(record.document(), findings);
            }
        }
    )*};
}

plain! {
    AgentRegistryV1: Form::LEGACY_REGISTRY,
    ApprovalNote: Form::PLAIN.verbatim(&["scope"]),
    AutomatedHandoff: Form::PLAIN,
    EvaluationExpectation: Form::PLAIN,
    EvaluationResult: Form::PLAIN,
    EvaluationRun: Form::PLAIN,
    EvaluationSuite: Form::PLAIN,
    EvidenceNote: Form::PLAIN.verbatim(&["environment"]),
    ExecutionAttempt: Form::PLAIN.verbatim(&["permission_request"]),
    ExecutionCheckpoint: Form::PLAIN.verbatim(&["stdout", "stderr"]),
    HandoffInput: Form::PLAIN,
    HandoffNote: Form::PLAIN.verbatim(&["git"]),
    LicensedReleaseCandidate: Form::PLAIN,
    MigrationResult: Form::PLAIN,
    OrchestrationRequest: Form::REGISTRY,
    PlatformEvidence: Form::PLAIN,
    ProjectManifest: Form::PLAIN,
    ReleaseCandidate: Form::PLAIN,
    StrictProjectManifest: Form::PLAIN,
    TemplateRegistry: Form::REGISTRY,
    ToolRegistryV1: Form::LEGACY_REGISTRY,
}

macro_rules! plain_with_files {
    ($($record:ty),*) => {$(
        impl Rules for $record {
            fn alone(record: Subject<Self>, findings: &mut Findings) {
                Form::PLAIN.check(record.document(), findings);
            }

            fn linked(record: Subject<Self>, chain: &mut Chain) {
                check_pinned_files(record.node(), &[], chain);
            }
        }
    )*};
}

plain_with_files!(PublicReleaseCandidate, UiValidation);
