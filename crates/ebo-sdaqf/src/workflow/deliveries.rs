//! All that the completed tasks delivered, and what the gates say of it.

use std::collections::BTreeSet;

use ebo_contracts::__private::compute::sdaqf::scheduler::State;
use ebo_contracts::__private::compute::sdaqf::workflow::Observed;
use ebo_contracts::__private::json::sdaqf::digest;
use ebo_contracts::records::sdaqf::*;
use ebo_host::{Error, Result};
use jiff::Timestamp;

use super::delivery::Delivery;
use super::handle::Planned;
use crate::checkout::Checkout;
use crate::gate;
use crate::release::{self, ReleaseRecords};
use crate::root_folder::RootFolder;

#[derive(Default)]
pub(super) struct Deliveries {
    pub by_task: Vec<Delivery>,
    pub observed: Observed,
    /// Why a gate has not passed though all the tasks are done.
    pub gate_faults: Vec<String>,
}

impl Deliveries {
    /// Without a checkout of the plan's candidate, no gate passes.
    pub fn of(root: &RootFolder, planned: &Planned, state: &State, checkout: Option<&Checkout>) -> Self {
        let (plan, mut all, mut taken) = (&planned.plan.content, Self::default(), BTreeSet::new());
        if plan.completion_profile == CompletionProfile::PlanOnly {
            return all;
        }
        for task in 0..state.tasks.len() {
            let unshared = |delivery: Option<Delivery>| match delivery
                .iter()
                .flat_map(Delivery::exclusive_names)
                .find(|name| !taken.insert((*name).to_owned()))
                .map(str::to_owned)
            {
                Some(name) => Err(Error::refused(format!("{name} has been delivered before"))),
                None => Ok(delivery),
            };
            match Delivery::read(root, plan, state, task).and_then(unshared) {
                Ok(delivery) => all.by_task.extend(delivery),
                Err(why) => all.observed.unusable.push((state.definition(task).task_id.clone(), why.to_string())),
            }
        }
        for delivery in &all.by_task {
            let observed = &mut all.observed;
            let is_new = |binding: &&RecordBinding| !observed.bindings.contains(binding);
            let bindings: Vec<_> = delivery.bindings.iter().filter(is_new).cloned().collect();
            observed.bindings.extend(bindings);
            observed.ledgers.extend(delivery.ledgers.iter().map(|ledger| (**ledger).clone()));
            observed.review_ids.extend(delivery.review.iter().map(|review| review.review_id.clone()));
            observed.verification_ids.extend(delivery.verification.iter().map(|it| it.artifact_id.clone()));
            observed.handoff = observed.handoff.take().or_else(|| delivery.handoff.clone());
        }
        if let Some(checkout) =
            checkout.filter(|_| state.tasks.iter().all(|task| task.projection.state == WorkStatus::Completed))
        {
            all.decide_gates(planned, checkout);
        }
        all
    }

    fn decide_gates(&mut self, planned: &Planned, checkout: &Checkout) {
        let (plan, baseline) = (&planned.plan.content, &planned.inputs.baseline);
        let ledgers: Vec<_> = self.by_task.iter().flat_map(|delivery| &delivery.ledgers).collect();
        let reviews: Vec<_> = self.by_task.iter().flat_map(|delivery| &delivery.review).collect();
        // The time matters only to the owner's acceptances, and a workflow takes none.
        let (now, mut faults) = (Timestamp::UNIX_EPOCH, Vec::new());
        let mut passes = |name: GateName, needs: &str, results: Vec<Result<GateResult>>| {
            let mut own =
                Vec::from_iter(results.is_empty().then(|| format!("{name}: the tasks did not deliver {needs}")));
            for result in &results {
                match result {
                    Ok(gate) => own.extend(
                        gate.checks
                            .iter()
                            .filter(|it| !it.passed)
                            .map(|it| format!("{}: {}", it.check_id, it.evidence)),
                    ),
                    Err(why) => own.push(format!("{name}: {why}")),
                }
            }
            let passed = results.into_iter().flatten().next().filter(|_| own.is_empty());
            faults.extend(own.into_iter().filter(|_| plan.required_gate_ids.contains(&name)));
            passed
        };
        let g2 = ledgers
            .iter()
            .map(|ledger| gate::implementation(baseline, ledger, &checkout.clone().with_artifacts(ledger)));
        self.observed.passes_g2 = passes(GateName::G2, "a ledger", g2.collect()).is_some();
        let g3 = reviews.iter().map(|review| gate::review(baseline, review, &[], checkout, now));
        self.observed.passes_g3 = passes(GateName::G3, "a review", g3.collect()).is_some();
        let g4 = || {
            let (&[ledger], &[review]) = (&ledgers[..], &reviews[..]) else { return None };
            let ui =
                self.by_task.iter().find_map(|it| it.ui.as_ref()).filter(|ui| ui.ui_present || !plan.ui_required)?;
            let manifest = self.by_task.iter().find_map(|it| it.manifest.as_ref())?;
            let plan = self.by_task.iter().find_map(|it| it.release.clone())?;
            let records = ReleaseRecords {
                baseline: baseline.clone(),
                ledger: ledger.clone(),
                review: review.clone(),
                acceptances: Vec::new(),
                plan,
            };
            Some(release::audit(&records, manifest, ui, checkout, now))
        };
        let g4 = Vec::from_iter(plan.required_gate_ids.contains(&GateName::G4).then(g4).flatten());
        let needs = "one ledger, one review, a release candidate, a manifest and a record of the user interface";
        self.observed.g4_id = passes(GateName::G4, needs, g4).map(|result| format!("M3-GATE-G4-{}", digest(&result)));
        if !matches!(self.observed.handoff, Some((_, WorkStatus::Completed))) {
            faults.push("G2: the tasks did not deliver a handoff whose status is completed".to_owned());
        }
        self.gate_faults = faults;
    }

    /// Each reason why what was delivered is not enough.
    pub fn faults(&self) -> Vec<String> {
        let unusable = self.observed.unusable.iter().map(|(task_id, why)| format!("{task_id}: {why}"));
        unusable.chain(self.gate_faults.iter().cloned()).collect()
    }
}
