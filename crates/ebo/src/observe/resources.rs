//! Totals of tokens, cost and time. Readings are added only when they say that they are increments.

use ebo_contracts::records::ebo::{AttributeValue, ObservedValue, UniformEvent};

use super::measure::{Label, Measure};
use super::run::{IndexedDataset, in_one_order};
use crate::transcript::attributes::Attributes;

const LARGEST_EXACT_INTEGER: f64 = 9_007_199_254_740_991.0;
const SNAPSHOT: &str = "cumulative-snapshot";

/// The total of one resource, which events report under any of `aliases`.
pub(super) fn total<'a>(run: &IndexedDataset<'a>, label: &Label, aliases: &[&str]) -> Measure<'a> {
    let resource = Resource { aliases, name: aliases.join("/"), whole: label.unit == "tokens" };
    let reports: Vec<_> = run.dataset.events.iter().filter(|event| semantics(event).is_some()).collect();
    let readings = resource.readings(&reports);
    if let Some(reason) = run.blocked(label.requires, reports.is_empty()) {
        return Measure::unavailable(reason, readings);
    }

    let name = &resource.name;
    let finals = marked(&readings, "cumulative-final");
    let all = |kind| readings.iter().all(|event| semantics(event) == Some(kind));
    if readings.is_empty() {
        Measure::unavailable(format!("No supported native {name} record is available."), [])
    } else if !finals.is_empty() {
        resource.common(finals, format!("Conflicting cumulative-final {name} records are available."))
    } else if all("increment") {
        let sum = resource.values(&readings).map(|values| values.iter().fold(0.0, |sum, value| sum + value));
        let finite = sum.and_then(|sum| if sum.is_finite() { Ok(sum) } else { Err(resource.invalid()) });
        Measure::new(finite.map(ObservedValue::Number), readings)
    } else if all(SNAPSHOT) {
        resource.latest(marked(&reports, SNAPSHOT))
    } else {
        Measure::unavailable(format!("{name} records have overlapping or unordered usage semantics."), readings)
    }
}

fn semantics(event: &UniformEvent) -> Option<&str> {
    match event.attributes.get("resourceSemantics")? {
        AttributeValue::String(text) => Some(text),
        _ => None,
    }
}

fn marked<'a>(events: &[&'a UniformEvent], kind: &str) -> Vec<&'a UniformEvent> {
    events.iter().copied().filter(|event| semantics(event) == Some(kind)).collect()
}

struct Resource<'r> {
    aliases: &'r [&'r str],
    name: String,
    /// Whether a reading must be an integer.
    whole: bool,
}

impl Resource<'_> {
    fn stated(&self, event: &UniformEvent) -> impl Iterator<Item = f64> {
        self.aliases.iter().filter_map(|alias| event.number(alias))
    }

    fn readings<'a>(&self, events: &[&'a UniformEvent]) -> Vec<&'a UniformEvent> {
        events.iter().copied().filter(|event| self.stated(event).next().is_some()).collect()
    }

    fn invalid(&self) -> String {
        format!("{} contains a negative or non-integral native value.", self.name)
    }

    /// One value for each reading.
    fn values(&self, readings: &[&UniformEvent]) -> Result<Vec<f64>, String> {
        let values: Option<Vec<f64>> = readings.iter().map(|event| agreed(self.stated(event))).collect();
        let values = values.ok_or_else(|| format!("{} aliases conflict within one native record.", self.name))?;
        let countable = |value: f64| value.fract() == 0.0 && value <= LARGEST_EXACT_INTEGER;
        let valid = values.iter().all(|value| *value >= 0.0 && (!self.whole || countable(*value)));
        if valid { Ok(values) } else { Err(self.invalid()) }
    }

    fn common<'a>(&self, readings: Vec<&'a UniformEvent>, conflict: String) -> Measure<'a> {
        let value = self.values(&readings).and_then(|values| agreed(values.into_iter()).ok_or(conflict));
        Measure::new(value.map(ObservedValue::Number), readings)
    }

    /// The latest of all snapshots decides, even if it says nothing of this resource.
    fn latest<'a>(&self, snapshots: Vec<&'a UniformEvent>) -> Measure<'a> {
        let name = &self.name;
        let latest = match in_one_order(&snapshots) {
            Some(ordered) => {
                let highest = ordered.iter().map(|(order, _)| *order).max();
                ordered.into_iter().filter(|(order, _)| Some(*order) == highest).map(|(_, event)| event).collect()
            }
            None if snapshots.len() == 1 => snapshots,
            None => {
                let reason = format!("{name} cumulative snapshot records have unknown or unrelated native order.");
                return Measure::unavailable(reason, snapshots);
            }
        };
        let readings = self.readings(&latest);
        if readings.is_empty() {
            return Measure::unavailable(format!("Latest cumulative snapshot omits {name}."), latest);
        }
        self.common(readings, format!("Conflicting latest cumulative {name} snapshots are available."))
    }
}

fn agreed(mut values: impl Iterator<Item = f64>) -> Option<f64> {
    values.next().filter(|first| values.all(|other| other == *first))
}
