//! A dataset, indexed once for all extractors.

use ebo_contracts::records::ebo::{CapabilityStatus, EventFamily, NormalizedDataset, UniformEvent};

use crate::transcript::operations::Operations;

pub(super) struct IndexedDataset<'a> {
    pub dataset: &'a NormalizedDataset,
    pub tools: Operations<'a>,
}

impl<'a> IndexedDataset<'a> {
    pub fn new(dataset: &'a NormalizedDataset) -> Self {
        IndexedDataset { dataset, tools: Operations::new(&dataset.events) }
    }

    pub fn family(&self, family: EventFamily) -> impl Iterator<Item = &'a UniformEvent> + use<'a> {
        self.dataset.events.iter().filter(move |event| event.family == family)
    }

    /// Why the adapter's profile rules out a value: the first capability that is unsupported, or partial if `strict`.
    pub fn blocked(&self, required: &[&str], strict: bool) -> Option<String> {
        required.iter().find_map(|name| {
            let capability = self.dataset.capability_profile.capability(name)?;
            let stock = match capability.status {
                CapabilityStatus::Unsupported => format!("Required capability {name} is unsupported."),
                CapabilityStatus::Partial if strict => {
                    format!("Required capability {name} is partial, so an observed zero is not supported.")
                }
                _ => return None,
            };
            Some(capability.detail.clone().unwrap_or(stock))
        })
    }
}

/// Each event with its order value, if all of them have one and in the same domain.
pub(super) fn in_one_order<'a>(events: &[&'a UniformEvent]) -> Option<Vec<(u64, &'a UniformEvent)>> {
    let mut shared = None;
    let ordered = events.iter().map(|event| {
        let order = event.native_order.known()?;
        (*shared.get_or_insert(&order.domain) == &order.domain).then_some((order.value, *event))
    });
    ordered.collect()
}
