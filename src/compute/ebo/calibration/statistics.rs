//! The two statistics of the reports.

use crate::records::ebo::{
    AvailableProportion, AvailableReliability, Proportion, Reliability, UnavailableProportion, UnavailableReliability,
};

/// The 97.5th percentile of the standard normal distribution.
pub const Z: f64 = 1.959_963_984_540_054;

/// The share `numerator / denominator` of a population, with its 95% Wilson score interval.
pub fn proportion(numerator: u64, denominator: u64, population: &str) -> Proportion {
    if denominator == 0 {
        return UnavailableProportion::new(population).into();
    }
    let (hits, n) = (numerator as f64, denominator as f64);
    let (low, high) = wilson_interval(hits, n);
    AvailableProportion::new(population, numerator, denominator, hits / n, low, high).into()
}

/// The 95% Wilson score interval of `hits` among `n`, which need not be whole.
pub fn wilson_interval(hits: f64, n: f64) -> (f64, f64) {
    let centre = (hits + Z * Z / 2.0) / (n + Z * Z);
    let radius = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    // At the ends the two cancel exactly, which rounding would hide.
    (if hits == 0.0 { 0.0 } else { centre - radius }, if hits == n { 1.0 } else { centre + radius })
}

/// Krippendorff's alpha for nominal data. Each unit is the number of ratings that it got in each category.
pub fn alpha<const CATEGORIES: usize>(
    units: impl IntoIterator<Item = [u64; CATEGORIES]>,
    population: &str,
) -> Reliability {
    let unlike_pairs = |counts: [u64; CATEGORIES]| {
        let all: u64 = counts.iter().sum();
        counts.iter().map(|&count| count as f64 * (all - count) as f64).sum::<f64>()
    };
    let mut pairable = 0;
    let mut observed = 0.0;
    let mut totals = [0; CATEGORIES];
    for unit in units {
        let ratings: u64 = unit.iter().sum();
        if ratings >= 2 {
            pairable += 1;
            observed += unlike_pairs(unit) / (ratings - 1) as f64;
            totals.iter_mut().zip(unit).for_each(|(total, count)| *total += count);
        }
    }
    let by_chance = unlike_pairs(totals);
    if by_chance == 0.0 {
        let reason = match pairable {
            0 => "No assertion has two comparable reviews.",
            _ => "All reviews have one state, so agreement cannot be told from chance.",
        };
        return UnavailableReliability::new(population, pairable, reason).into();
    }
    let ratings: u64 = totals.iter().sum();
    AvailableReliability::new(population, pairable, ratings, 1.0 - (ratings - 1) as f64 * observed / by_chance).into()
}
