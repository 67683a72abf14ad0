//! The wording of figures, the same in a terminal and on a page.

use std::fmt;

use ebo_contracts::records::ebo::{AvailableProportion, Proportion, Reliability};

use crate::output::percent;

pub(crate) const UNAVAILABLE: &str = "unavailable";

/// A proportion, to be shown. It displays as `50% (5 of 10; 24–76%)`.
#[derive(Clone, Copy)]
pub(crate) struct Share<'a>(&'a Proportion);

impl<'a> Share<'a> {
    pub(crate) fn of(proportion: &'a Proportion) -> Self {
        Self(proportion)
    }

    pub(crate) fn known(&self) -> Option<&'a AvailableProportion> {
        if let Proportion::Available(known) = self.0 { Some(known) } else { None }
    }

    pub(crate) fn population(&self) -> &'a str {
        match self.0 {
            Proportion::Available(it) => &it.population,
            Proportion::Unavailable(it) => &it.population,
            _ => UNAVAILABLE,
        }
    }

    pub(crate) fn rate(&self) -> String {
        self.known().map_or_else(|| UNAVAILABLE.to_owned(), |it| format!("{}%", percent(it.rate)))
    }

    pub(crate) fn interval(&self) -> String {
        self.known().map(|it| format!("{}–{}%", percent(it.low), percent(it.high))).unwrap_or_default()
    }

    /// For a sentence: `50%, 95% interval 24–76%`.
    pub(crate) fn rate_with_interval(&self) -> String {
        format!("{}, 95% interval {}", self.rate(), self.interval())
    }

    pub(crate) fn numerator(&self) -> u64 {
        self.known().map_or(0, |it| it.numerator)
    }

    pub(crate) fn count(&self) -> String {
        format!("{} of {}", self.numerator(), self.known().map_or(0, |it| it.denominator))
    }

    /// The low end, the rate and the high end, in percent of a chart's width.
    pub(crate) fn plot(&self) -> Option<[f64; 3]> {
        self.known().map(|it| [it.low, it.rate, it.high].map(width))
    }
}

impl fmt::Display for Share<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.known() {
            Some(_) => write!(f, "{} ({}; {})", self.rate(), self.count(), self.interval()),
            None => write!(f, "{UNAVAILABLE} ({})", self.count()),
        }
    }
}

fn width(share: f64) -> f64 {
    (1000.0 * share).round() / 10.0
}

/// Krippendorff's alpha, to be shown. It displays as the value with its denominator: `0.74 (11)`.
pub(crate) struct Alpha<'a>(&'a Reliability);

impl<'a> Alpha<'a> {
    pub(crate) fn of(reliability: &'a Reliability) -> Self {
        Self(reliability)
    }

    pub(crate) fn value(&self) -> String {
        if let Reliability::Available(it) = self.0 { format!("{:.2}", it.value) } else { UNAVAILABLE.to_owned() }
    }

    /// What it rests on, or why there is none.
    pub(crate) fn basis(&self) -> String {
        match self.0 {
            Reliability::Available(it) => {
                format!("Over {}: {}, with {} reviews.", it.population, it.denominator, it.reviews)
            }
            Reliability::Unavailable(it) => it.reason.clone(),
            _ => String::new(),
        }
    }
}

impl fmt::Display for Alpha<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let denominator = match self.0 {
            Reliability::Available(it) => it.denominator,
            Reliability::Unavailable(it) => it.denominator,
            _ => 0,
        };
        write!(f, "{} ({denominator})", self.value())
    }
}

/// One part of a stacked bar. Its place is in percent of the bar's width.
pub(crate) struct Segment {
    pub name: String,
    /// What gives it its colour.
    pub class: String,
    pub count: u64,
    pub start: f64,
    pub width: f64,
}

/// Lays named counts side by side.
pub(crate) fn stack(counts: &[(&str, u64)]) -> Vec<Segment> {
    let all = counts.iter().map(|(_, count)| *count as f64).sum::<f64>().max(1.0);
    let segments = counts.iter().scan(0.0, |before, &(name, count)| {
        let segment = Segment {
            name: name.to_owned(),
            class: name.to_owned(),
            count,
            start: width(*before / all),
            width: width(count as f64 / all),
        };
        *before += count as f64;
        Some(segment)
    });
    segments.collect()
}
