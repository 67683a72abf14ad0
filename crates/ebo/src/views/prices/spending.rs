//! The cost of a run's usage, turn by turn and model by model.

use std::collections::BTreeSet;
use std::fmt;

use super::list::Prices;
use crate::transcript::{Transcript, Usage};

/// An amount of US dollars. It displays as `$1.23`, or as `~$1.23` if it is an estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// The amount.
    pub usd: f64,
    /// Whether any of it is worked out from tokens, and not stated by the log.
    pub is_estimate: bool,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_estimate { "~" } else { "" })?;
        // A cost that is not zero must not read as zero.
        match self.usd {
            usd if usd > 0.0 && usd < 0.0001 => f.write_str("<$0.0001"),
            usd if usd > 0.0 && usd < 0.005 => write!(f, "${usd:.4}"),
            usd => write!(f, "${usd:.2}"),
        }
    }
}

/// A sum of costs that remembers what it lacks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spending {
    /// The sum of the parts that have a cost.
    pub known: Option<Cost>,
    /// Whether some part has none.
    pub is_incomplete: bool,
    /// The models that were used and are on no list.
    pub unlisted: BTreeSet<String>,
}

impl Spending {
    fn of(usd: f64, is_estimate: bool) -> Self {
        Self { known: Some(Cost { usd, is_estimate }), ..Self::default() }
    }

    /// The cost that a log states once, at its end, for the whole session and for no model.
    pub fn of_session(run: &Transcript) -> Option<Self> {
        let (last, earlier) = run.turns.split_last()?;
        let mut costs = last.usage.iter().filter(|usage| stated(usage).is_some());
        let only = costs.next().filter(|usage| usage.model.is_none() && costs.next().is_none())?;
        let is_first = earlier.iter().flat_map(|turn| &turn.usage).all(|usage| stated(usage).is_none());
        Some(Self::of(stated(only).filter(|_| is_first)?, false))
    }

    pub fn add(&mut self, other: &Self) {
        let sum = |(a, b): (Cost, Cost)| Cost { usd: a.usd + b.usd, is_estimate: a.is_estimate || b.is_estimate };
        self.known = self.known.zip(other.known).map(sum).or(self.known).or(other.known);
        self.is_incomplete |= other.is_incomplete;
        self.unlisted.extend(other.unlisted.iter().cloned());
    }

    pub fn whole(&self) -> Option<Cost> {
        self.known.filter(|_| !self.is_incomplete)
    }
}

impl Prices {
    /// What the log states, and an estimate for the rest. None if there is no usage, or if a part cannot be priced.
    pub fn cost(&self, usage: &[Usage]) -> Option<Cost> {
        let mut sum = Spending::default();
        self.price(&[usage], usage, None).iter().flatten().for_each(|part| sum.add(part));
        sum.whole()
    }

    /// The cost of each `Usage` of each turn.
    pub(crate) fn of_turns(&self, run: &Transcript) -> Vec<Vec<Spending>> {
        let turns: Vec<_> = run.turns.iter().map(|turn| turn.usage.as_slice()).collect();
        let only_model = run.models.first().filter(|_| run.models.len() == 1);
        let (totals, only_model) = (run.usage(), only_model.map(String::as_str));
        let session = Spending::of_session(run).and_then(|session| session.known);
        (session.and_then(|cost| shares(cost.usd, &turns, |usage| self.estimated(usage, &totals, only_model))))
            .unwrap_or_else(|| self.price(&turns, &totals, only_model))
    }

    fn price(&self, turns: &[&[Usage]], totals: &[Usage], only_model: Option<&str>) -> Vec<Vec<Spending>> {
        // Some logs state one cost at their end. It pays for the turns before it, and for all models if it names none.
        let mut paid_for: BTreeSet<Option<&str>> = BTreeSet::new();
        let mut priced = Vec::with_capacity(turns.len());
        for turn in turns.iter().rev() {
            paid_for.extend(turn.iter().filter(|usage| stated(usage).is_some()).map(|usage| usage.model.as_deref()));
            let part = |usage: &Usage| {
                let is_paid = paid_for.contains(&None) || paid_for.contains(&usage.model.as_deref());
                match stated(usage) {
                    Some(usd) => Spending::of(usd, false),
                    None if is_paid => Spending::default(),
                    None => self.estimated(usage, totals, only_model),
                }
            };
            priced.push(turn.iter().map(part).collect());
        }
        priced.reverse();
        priced
    }

    fn estimated(&self, usage: &Usage, totals: &[Usage], only_model: Option<&str>) -> Spending {
        // A log may give its input tokens once, at its end, so it is the run's total that must have both figures.
        let tokens = totals.iter().find(|total| total.model == usage.model).and_then(|it| it.input.zip(it.output));
        let model = usage.model.as_deref().or(only_model);
        match (tokens, model.and_then(|model| self.rates(model))) {
            (Some((0, 0)), _) => Spending::default(),
            (Some(_), Some(rates)) => Spending::of(rates.dollars(usage), true),
            (_, rates) => {
                let unlisted = model.filter(|_| rates.is_none()).map(String::from).into_iter().collect();
                Spending { known: None, is_incomplete: true, unlisted }
            }
        }
    }
}

/// A session's cost, shared out in proportion to list prices, or to tokens if a model is on no list.
fn shares(usd: f64, turns: &[&[Usage]], estimate: impl Fn(&Usage) -> Spending) -> Option<Vec<Vec<Spending>>> {
    let tokens = |usage: &Usage| usage.input.unwrap_or(0) as f64 + usage.output.unwrap_or(0) as f64;
    let all = || turns.iter().copied().flatten();
    let is_priced = all().all(|usage| tokens(usage) == 0.0 || !estimate(usage).is_incomplete);
    let weight = |usage: &Usage| if is_priced { estimate(usage).known.map_or(0.0, |it| it.usd) } else { tokens(usage) };
    let sum: f64 = all().map(weight).sum();
    let share = |usage: &Usage| Spending::of(usd * weight(usage) / sum, weight(usage) > 0.0 && weight(usage) < sum);
    (sum > 0.0).then(|| turns.iter().map(|turn| turn.iter().map(share).collect()).collect())
}

/// Agents write 0 under a subscription, and for a model whose price they do not know.
fn stated(usage: &Usage) -> Option<f64> {
    usage.cost_usd.filter(|usd| usd.is_finite() && *usd > 0.0)
}
