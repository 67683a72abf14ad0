//! Makes sampling criteria from a size and the facts to stratify by.

use std::collections::{BTreeMap, BTreeSet};

use ebo_contracts::records::ebo::{CandidateContext, ReviewSampleCriteria, ReviewSourceSet, Stratum, StratumFilters};
use ebo_contracts::{Valid, json};

use super::locate::Locator;
use super::pool::gather;
use crate::{Error, Progress, Result};

/// A fact about an assertion or its run by which a sample can be stratified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Facet {
    /// The harness of the run.
    Harness,
    /// The model that was evaluated.
    Model,
    /// The task of the run.
    Task,
    /// The behavior category of the assertion.
    Category,
    /// What the verifier found.
    Outcome,
    /// Whether the judge abstained.
    Abstention,
}

impl Facet {
    /// Narrows `filters` to the value that `context` has, and names that value.
    fn narrow(self, filters: &mut StratumFilters, context: &CandidateContext) -> String {
        let (filter, value) = match self {
            Self::Harness => (&mut filters.harness_ids, &context.harness_id),
            Self::Model => (&mut filters.model_ids, &context.model_id),
            Self::Task => (&mut filters.task_ids, &context.task_id),
            Self::Category => (&mut filters.category_ids, &context.category_id),
            Self::Outcome => {
                filters.outcomes = Some(vec![context.outcome]);
                return context.outcome.to_string();
            }
            Self::Abstention => {
                filters.abstentions = Some(vec![context.abstained]);
                return if context.abstained { "abstained" } else { "assessed" }.to_owned();
            }
        };
        *filter = Some(vec![value.clone()]);
        value.clone()
    }
}

/// Criteria that draw `size` assertions from all sources alike.
pub fn unstratified_criteria(size: u64, seed: &str) -> Result<Valid<ReviewSampleCriteria>> {
    Ok(Valid::new(ReviewSampleCriteria::new(seed, vec![Stratum::new("all", size, StratumFilters::new())]))?)
}

/// Criteria that draw `size` assertions in all, with a stratum for each combination of `facets` that the sources have.
///
/// The strata get equal shares. What a small one cannot fill goes to the others.
///
/// # Errors
///
/// If a source is not grounded in its bundle, or `size` is less than the number of strata.
pub fn criteria(
    sources: &Valid<ReviewSourceSet>,
    facets: &[Facet],
    size: u64,
    seed: &str,
    progress: &dyn Progress,
) -> Result<Valid<ReviewSampleCriteria>> {
    if facets.is_empty() {
        return unstratified_criteria(size, seed);
    }
    let facets = BTreeSet::from_iter(facets);
    let (pool, _) = gather(&sources.sources, &Locator::as_typed(), progress, |_, _| Ok(()))?;
    // Until the shares are dealt, a stratum's size is the number of its members.
    let mut strata = BTreeMap::new();
    for candidate in &pool {
        let mut filters = StratumFilters::new();
        let values: Vec<_> = facets.iter().map(|facet| facet.narrow(&mut filters, &candidate.context)).collect();
        strata.entry(values).or_insert_with_key(|values| Stratum::new(stratum_id(values), 0, filters)).sample_size += 1;
    }
    let mut strata: Vec<_> = strata.into_values().collect();
    if size < strata.len() as u64 {
        let count = strata.len();
        return Err(Error::refused(format!("a sample of {size} cannot have an assertion from each of {count} strata")));
    }
    deal(size, &mut strata);
    Ok(Valid::new(ReviewSampleCriteria::new(seed, strata))?)
}

/// The values, joined; with a digest in place of their end where they would be too long or could be read two ways.
fn stratum_id(values: &[String]) -> String {
    let joined = values.join(", ");
    if joined.len() <= 256 && !values.iter().any(|value| value.contains(',')) {
        return joined;
    }
    format!("{joined:.200} ({:.16})", json::digest(&serde_json::json!(values)).hex())
}

/// Lowers each stratum's size to its share of `size`, smallest first. What one cannot use goes to the rest.
fn deal(mut size: u64, strata: &mut [Stratum]) {
    let mut smallest_first: Vec<_> = strata.iter_mut().collect();
    smallest_first.sort_by_key(|stratum| stratum.sample_size);
    for (takers, stratum) in (1..=smallest_first.len() as u64).rev().zip(smallest_first) {
        stratum.sample_size = stratum.sample_size.min(size / takers);
        size -= stratum.sample_size;
    }
}
