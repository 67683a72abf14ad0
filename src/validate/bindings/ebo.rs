//! What EBO's records bind.

use super::Key::*;
use super::{Binding, Key, Match, Need, Record, binds};
use crate::records::ebo::*;

const RUN: (Key, Key) = (At("/runId"), At("/runId"));
const ATTEMPT: (Key, Key) = (At("/attemptId"), At("/attemptId"));
const CANDIDATES: &[(Key, Key)] = &[(At("/candidates/0"), At("/left/id")), (At("/candidates/1"), At("/right/id"))];
const BY_REQUEST_DIGEST: Match = Match(&[(At("/requestDigest"), Digest(""))]);

const fn dataset<T: Record>(exact: &'static [Match]) -> Binding {
    binds::<T, NormalizedDataset>("dataset", exact).or_stale(&[RUN, ATTEMPT])
}

const fn vocabulary<T: Record>() -> Binding {
    binds::<T, BehaviorVocabulary>("vocabulary", &[Match(&[(At("/behavior/vocabularyVersion"), At("/version"))])])
        .needed(Need::IfUnchecked)
}

const fn selection<T: Record>() -> Binding {
    binds::<T, ReviewSample>("selection", &[Match(&[(At("/selection/digest"), Digest(""))])]).or_stale(&[]).beside()
}

const fn history<T: Record>() -> Binding {
    binds::<T, ReviewHistory>("history", &[Match(&[(At("/history/digest"), Digest(""))])])
        .or_stale(&[(At("/selection/digest"), At("/selection/digest"))])
}

const fn manifest<T: Record>() -> Binding {
    binds::<T, RunManifest>("manifest", &[Match(&[(At("/bundleId"), At("/bundleId"))])]).needed(Need::IfUnchecked)
}

pub(super) const BINDINGS: &[Binding] = &[
    binds::<BehaviorReview, BehaviorAssertion>("assertion", &[Match(&[(At("/assertion/digest"), Digest(""))])])
        .or_stale(&[(At("/assertion/id"), At("/id"))]),
    dataset::<BehaviorAssertion>(&[Match(&[(At("/dataset/digest"), Digest(""))])]),
    vocabulary::<BehaviorAssertion>(),
    dataset::<CoverageReport>(&[Match(&[RUN, ATTEMPT, (At("/adapter"), At("/adapter"))])]),
    dataset::<ObservationSet>(&[Match(&[(At("/normalization/datasetDigest"), Digest(""))])]),
    binds::<ComparisonReportV1, ComparisonRequestV1>("request", &[BY_REQUEST_DIGEST, Match(CANDIDATES)]),
    binds::<ComparisonReportV2, ComparisonRequestV2>("request", &[BY_REQUEST_DIGEST]).or_stale(CANDIDATES),
    manifest::<CaptureReport>(),
    manifest::<VerifierResult>(),
    manifest::<ExportManifest>(),
    binds::<SemanticJudgment, SemanticJudgeInput>("input", &[Match(&[(At("/input/digest"), Digest(""))])])
        .or_stale(&[RUN, ATTEMPT])
        .beside(),
    binds::<SemanticJudgment, BehaviorAssertion>("assertion", &[Match(&[(At("/assertion/digest"), Digest(""))])])
        .or_stale(&[(At("/assertion/id"), At("/id")), RUN, ATTEMPT]),
    // Hand-written requests reuse ids, and no digest binds one, so only the request kept with a judgment is its own.
    binds::<SemanticJudgment, SemanticJudgeRequest>("request", &[])
        .or_stale(&[(At("/id"), At("/id"))])
        .beside()
        .kept_as("request.json")
        .needed(Need::Never)
        .governs(),
    dataset::<SemanticJudgeInput>(&[Match(&[(At("/dataset/digest"), Digest(""))])]),
    vocabulary::<SemanticJudgeInput>(),
    binds::<SemanticJudgeInput, ObservationSet>(
        "observations",
        &[Match(&[(At("/dataset/digest"), At("/normalization/datasetDigest"))])],
    )
    .needed(Need::Never),
    selection::<ReviewHistory>(),
    selection::<ReviewPacket>(),
    selection::<SavedReviews>(),
    selection::<CalibrationSummary>(),
    history::<CalibrationSummary>(),
    selection::<CalibrationReport>(),
    history::<CalibrationReport>().needed(Need::IfUnchecked),
    binds::<HumanReviewDecision, ReviewSample>(
        "selection",
        &[Match(&[(At("/assertion/digest"), Each("/candidates", &At("/assertion/digest")))])],
    )
    .or_stale(&[(At("/assertion/id"), Each("/candidates", &At("/assertion/id")))]),
    binds::<HumanReviewDecision, ReviewHistory>(
        "history",
        &[
            Match(&[(Digest(""), Each("/decisions", &Digest("")))]),
            Match(&[(At("/previousHistory/digest"), Digest(""))]),
        ],
    )
    .or_stale(&[(At("/id"), Each("/decisions", &At("/id")))])
    .needed(Need::IfUnchecked),
];
