//! The starter rubrics of `ontology/rubrics/`, one for each dimension of the built-in vocabulary.

use crate::records::ebo::JudgeRubric;

/// Any change to a rubric's text needs a new version.
const VERSION: &str = "1.0.0";

macro_rules! rubrics {
    ($($dimension:literal,)*) => {
        &[$(($dimension, include_str!(concat!("../../../../ontology/rubrics/", $dimension, ".md")))),*]
    };
}

const RUBRICS: &[(&str, &str)] = rubrics![
    "objective-constraint-management",
    "evidence-use",
    "tool-selection-execution",
    "error-recognition-recovery",
    "context-state-continuity",
    "verification-completion",
    "permission-escalation",
    "unnecessary-work",
];

/// The starter rubric for a dimension of the built-in vocabulary.
pub fn starter_rubric(dimension: &str) -> Option<JudgeRubric> {
    let (_, text) = RUBRICS.iter().find(|(id, _)| *id == dimension)?;
    Some(JudgeRubric::new(format!("{dimension}-starter"), VERSION, tidy_instructions(text)))
}

/// A rubric's text enters digests, which must not depend on how an editor or Git ends its lines.
pub fn tidy_instructions(text: &str) -> String {
    text.trim().replace("\r\n", "\n")
}
