//! The table of extractors, and how an adapter's capabilities gate each.

use ebo_contracts::records::ebo::{ObservedValue, StructuralObservation};

use super::follow_up::{Next, failures_followed_by};
use super::measure::{Label, Measure};
use super::run::IndexedDataset;
use super::{checks, counts, resources};

pub(super) struct Extractor {
    pub label: Label<'static>,
    rule: Rule,
}

enum Rule {
    /// Partial evidence supports what it shows, but not a zero.
    Count(for<'a> fn(&IndexedDataset<'a>) -> Measure<'a>),
    /// Partial evidence supports no answer.
    Strict(for<'a> fn(&IndexedDataset<'a>) -> Measure<'a>),
    /// The total of a resource, by the attributes that report it.
    Total(&'static [&'static str]),
}

impl Extractor {
    pub fn observe(&self, run: &IndexedDataset) -> StructuralObservation {
        let blocked = |strict| run.blocked(self.label.requires, strict);
        let measure = match self.rule {
            Rule::Count(count) => {
                let measure = count(run);
                let reason =
                    measure.value.as_ref().ok().and_then(|value| blocked(*value == ObservedValue::Number(0.0)));
                measure.unless(reason)
            }
            Rule::Strict(answer) => answer(run).unless(blocked(true)),
            Rule::Total(aliases) => resources::total(run, &self.label, aliases),
        };
        measure.into_observation(&self.label, [&run.dataset.run_id, &run.dataset.attempt_id])
    }
}

/// The extractors of EBO 0.2.1, in the order of a set.
pub(super) const STANDARD: &[Extractor] = &[
    Extractor {
        label: Label {
            id: "model-request-count",
            requires: &["family:model-request"],
            unit: "requests",
            definition: "Distinct source-native inference requests observed in the attempt.",
        },
        rule: Rule::Count(counts::model_requests),
    },
    Extractor {
        label: Label {
            id: "tool-operation-count",
            requires: &["family:tool"],
            unit: "identified-logical-tool-operations",
            definition: "Distinct logical tool operations, deduplicated by source-native operation identity.",
        },
        rule: Rule::Count(counts::tool_operations),
    },
    Extractor {
        label: Label {
            id: "tool-native-record-count",
            requires: &["family:tool"],
            unit: "native-records",
            definition: "Native records carrying mapped or explicitly unprojectable tool evidence.",
        },
        rule: Rule::Count(counts::tool_records),
    },
    Extractor {
        label: Label {
            id: "unidentified-tool-native-record-count",
            requires: &["family:tool"],
            unit: "native-records",
            definition: "Native tool-family records without a resolvable source-native operation identity.",
        },
        rule: Rule::Count(counts::unidentified_tool_records),
    },
    Extractor {
        label: Label {
            id: "tool-error-count",
            requires: &["family:tool"],
            unit: "logical-tool-operations",
            definition: "Distinct logical tool operations with an explicit native failure result.",
        },
        rule: Rule::Count(counts::tool_errors),
    },
    Extractor {
        label: Label {
            id: "repeated-tool-operation-count",
            requires: &["family:tool"],
            unit: "logical-tool-operations",
            definition: "Distinct logical tool operations beyond the first with the same explicit tool identity and input digest.",
        },
        rule: Rule::Count(counts::repeated_operations),
    },
    Extractor {
        label: Label {
            id: "failure-followed-by-same-tool-count",
            requires: &["family:tool", "evidence:nativeOrder"],
            unit: "failed-logical-tool-operations",
            definition: "Failed logical tool operations followed by a distinct operation of the same tool in the same native-order domain.",
        },
        rule: Rule::Count(|run| failures_followed_by(Next::SameTool, &run.tools)),
    },
    Extractor {
        label: Label {
            id: "failure-followed-by-alternate-tool-count",
            requires: &["family:tool", "evidence:nativeOrder"],
            unit: "failed-logical-tool-operations",
            definition: "Failed logical tool operations followed by a distinct operation of another tool in the same native-order domain.",
        },
        rule: Rule::Count(|run| failures_followed_by(Next::AlternateTool, &run.tools)),
    },
    Extractor {
        label: Label {
            id: "validation-after-last-mutation",
            requires: &["family:artifact", "family:validation", "evidence:nativeOrder"],
            unit: "boolean",
            definition: "Whether an explicitly identified validation occurs after the last explicitly identified mutation in one native-order domain.",
        },
        rule: Rule::Strict(counts::validation_after_last_mutation),
    },
    Extractor {
        label: Label {
            id: "compaction-boundary-record-count",
            requires: &["family:context"],
            unit: "native-records",
            definition: "Native records that explicitly identify a compaction boundary.",
        },
        rule: Rule::Count(counts::compactions),
    },
    Extractor {
        label: Label {
            id: "input-token-count",
            requires: &["family:runtime"],
            unit: "tokens",
            definition: "Native-reported input-token total without combining cumulative snapshots or telemetry sources.",
        },
        rule: Rule::Total(&["inputTokens"]),
    },
    Extractor {
        label: Label {
            id: "output-token-count",
            requires: &["family:runtime"],
            unit: "tokens",
            definition: "Native-reported output-token total without combining cumulative snapshots or telemetry sources.",
        },
        rule: Rule::Total(&["outputTokens"]),
    },
    Extractor {
        label: Label {
            id: "cache-read-input-token-count",
            requires: &["family:runtime"],
            unit: "tokens",
            definition: "Native-reported cache-read input-token total.",
        },
        rule: Rule::Total(&["cacheReadInputTokens", "cachedInputTokens"]),
    },
    Extractor {
        label: Label {
            id: "cache-creation-input-token-count",
            requires: &["family:runtime"],
            unit: "tokens",
            definition: "Native-reported cache-creation input-token total.",
        },
        rule: Rule::Total(&["cacheCreationInputTokens", "cacheWriteInputTokens"]),
    },
    Extractor {
        label: Label {
            id: "total-token-count",
            requires: &["family:runtime"],
            unit: "tokens",
            definition: "Native-reported total-token total; component categories are not added to reconstruct it.",
        },
        rule: Rule::Total(&["totalTokens"]),
    },
    Extractor {
        label: Label {
            id: "total-cost-usd",
            requires: &["family:runtime"],
            unit: "usd",
            definition: "Native-reported attempt cost in US dollars; subscription utilization is not inferred.",
        },
        rule: Rule::Total(&["totalCostUsd"]),
    },
    Extractor {
        label: Label {
            id: "attempt-latency-ms",
            requires: &["family:outcome"],
            unit: "milliseconds",
            definition: "Native-reported end-to-end attempt duration in milliseconds.",
        },
        rule: Rule::Total(&["durationMs"]),
    },
];

/// Ours, for imported logs, as the first revision counted them. Stored sets are checked with these.
pub(super) const FIRST_REVISION_CHECKS: &[Extractor] = &[
    Extractor {
        label: Label {
            id: "commands-after-last-edit-count",
            requires: &["family:tool", "evidence:nativeOrder"],
            unit: "commands",
            definition: "Shell commands started after the last successful file edit. Edits are known by the name of \
                the tool, so edits made through a shell are missed.",
        },
        rule: Rule::Count(checks::commands_after_last_edit),
    },
    Extractor {
        label: Label {
            id: "checks-after-last-edit-count",
            requires: &["family:tool", "evidence:nativeOrder"],
            unit: "commands",
            definition: "Shell commands started after the last successful file edit that match the bundle's recorded \
                patterns for tests, builds and linters. It rests on those patterns, and misses edits made through a \
                shell.",
        },
        rule: Rule::Count(checks::checks_after_last_edit),
    },
    Extractor {
        label: Label {
            id: "last-check-after-last-edit-passed",
            requires: &["family:tool", "evidence:nativeOrder"],
            unit: "boolean",
            definition: "Whether the last test, build or linter started after the last successful file edit ended \
                without a reported failure. It rests on the bundle's recorded patterns, and misses edits made through \
                a shell.",
        },
        rule: Rule::Count(checks::last_check_passed),
    },
];
