//! Capability profiles, written as tables.

use ebo_contracts::records::ebo::{
    Capability, CapabilityProfile, CapabilityStatus, EvidenceCapabilities, FamilyCapabilities,
};

/// A status and its detail, which is empty if there is none.
type Row<'a> = (CapabilityStatus, &'a str);

pub(crate) struct Profile<'a> {
    /// Message, model request, tool, context, permission, delegation, artifact, validation, runtime, outcome.
    pub(crate) families: [Row<'a>; 10],
    /// Native order, native time, parentage, content.
    pub(crate) evidence: [Row<'a>; 4],
}

impl Profile<'_> {
    pub(crate) fn build(
        &self,
        adapter_id: impl Into<String>,
        harness: impl Into<String>,
        native_types: impl IntoIterator<Item = impl Into<String>>,
    ) -> CapabilityProfile {
        let [message, request, tool, context, permission, delegation, artifact, validation, runtime, outcome] =
            self.families.map(capability);
        let [order, time, parentage, content] = self.evidence.map(capability);
        CapabilityProfile::new(
            adapter_id,
            harness,
            native_types.into_iter().map(Into::into).collect(),
            FamilyCapabilities::new(
                message, request, tool, context, permission, delegation, artifact, validation, runtime, outcome,
            ),
            EvidenceCapabilities::new(order, time, parentage, content),
        )
    }
}

fn capability((status, detail): Row) -> Capability {
    let mut capability = Capability::new(status);
    capability.detail = (!detail.is_empty()).then(|| detail.to_owned());
    capability
}
