//! The events of a dataset agree with its capability profile (R19 to R22).

use foldhash::HashSet;

use crate::records::ebo::{
    CapabilityStatus, EventContent, EventParent, NativeOrder, NativeTime, NormalizedDataset, UniformEvent,
};
use crate::rules::{Findings, codes, quoted};

codes! {
    /// An event comes from a native type that the capability profile does not list. Add the type to `nativeTypes`,
    /// or leave such records unmapped.
    UNDECLARED_NATIVE_TYPE = "undeclared-native-type";
    /// The dataset has events of a family that its profile calls unsupported, and counts of that family would be
    /// withheld although there is evidence. Declare the family `partial` or `available`, or leave the records unmapped.
    UNSUPPORTED_FAMILY = "unsupported-family";
    /// An event's order, time, parent, relations or content contradict the profile. An `available` capability admits
    /// `known` and `unknown`, an `unsupported` one only `unsupported` and no relations, a `partial` one everything.
    /// Correct the event, or declare the capability `partial`.
    CAPABILITY_CONTRADICTED = "capability-contradicted";
}

/// A member of an event that a capability of the profile speaks for.
struct Governed {
    capability: &'static str,
    pointer: &'static str,
    is_unsupported: fn(&UniformEvent) -> bool,
}

const PARENTAGE: &str = "evidence:parentage";

const GOVERNED: [Governed; 4] = [
    Governed {
        capability: "evidence:nativeOrder",
        pointer: "nativeOrder",
        is_unsupported: |event| matches!(event.native_order, NativeOrder::Unsupported(_)),
    },
    Governed {
        capability: "evidence:nativeTime",
        pointer: "nativeTime",
        is_unsupported: |event| matches!(event.native_time, NativeTime::Unsupported(_)),
    },
    Governed {
        capability: PARENTAGE,
        pointer: "relations/parent",
        is_unsupported: |event| matches!(event.relations.parent, EventParent::Unsupported(_)),
    },
    Governed {
        capability: "evidence:content",
        pointer: "content",
        is_unsupported: |event| matches!(event.content, EventContent::Unsupported(_)),
    },
];

/// Reports each entry of the profile at the first event that contradicts it.
pub(super) fn check(dataset: &NormalizedDataset, findings: &mut Findings) {
    check_native_types(dataset, findings);
    check_families(dataset, findings);
    for governed in &GOVERNED {
        check_evidence(dataset, governed, findings);
    }
}

fn check_native_types(dataset: &NormalizedDataset, findings: &mut Findings) {
    let declared: HashSet<_> = dataset.capability_profile.native_types.iter().collect();
    // An event of a type that no record has is already reported for differing from its record.
    let mut undeclared: HashSet<_> =
        dataset.native_records.iter().map(|record| &record.native_type).filter(|it| !declared.contains(it)).collect();
    for (i, event) in dataset.events.iter().enumerate() {
        if undeclared.remove(&event.source.native_type) {
            let message = format!("the profile does not list the native type {}", quoted(&event.source.native_type));
            findings.error(UNDECLARED_NATIVE_TYPE, format_args!("/events/{i}/source/nativeType"), message);
        }
    }
}

fn check_families(dataset: &NormalizedDataset, findings: &mut Findings) {
    let mut reported = HashSet::default();
    for (i, event) in dataset.events.iter().enumerate() {
        let status = dataset.capability_profile.family(event.family).status;
        if status == CapabilityStatus::Unsupported && reported.insert(event.family) {
            let message = format!("the profile says that family:{} is unsupported", event.family);
            findings.error(UNSUPPORTED_FAMILY, format_args!("/events/{i}/family"), message);
        }
    }
}

fn check_evidence(dataset: &NormalizedDataset, governed: &Governed, findings: &mut Findings) {
    let Governed { capability, pointer, is_unsupported } = *governed;
    let unsupported = match dataset.capability_profile.capability(capability).map(|it| it.status) {
        Some(CapabilityStatus::Available) => false,
        Some(CapabilityStatus::Unsupported) => true,
        Some(CapabilityStatus::Partial) | None => return,
    };
    if let Some(i) = dataset.events.iter().position(|event| is_unsupported(event) != unsupported) {
        let message = match unsupported {
            true => format!("the profile says that {capability} is unsupported, so this must be \"unsupported\" too"),
            false => format!("the profile says that {capability} is available, so this cannot be \"unsupported\""),
        };
        findings.error(CAPABILITY_CONTRADICTED, format_args!("/events/{i}/{pointer}/status"), message);
    } else if unsupported
        && capability == PARENTAGE
        && let Some(i) = dataset.events.iter().position(|event| !event.relations.known.is_empty())
    {
        let message = format!("the profile says that {capability} is unsupported, so no event has relations");
        findings.error(CAPABILITY_CONTRADICTED, format_args!("/events/{i}/relations/known"), message);
    }
}
