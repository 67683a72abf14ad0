//! One thread reads the runs and finds what is still to judge. The workers, which mostly wait for a model, judge it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use super::ledger::{Earlier, Ledger, REQUEST};
use super::pace::{Pace, Settings};
use super::report::{Item, Outcome, Stop};
use crate::evidence::{Evidence, Manifest};
use crate::judge::case::Case;
use crate::judge::excerpt::Run;
use crate::judge::options::Options;
use crate::judge::template::Template;
use crate::transcript::Overlaps;
use crate::views::Secrets;
use crate::{Error, Progress, Result};

pub(super) struct Work<'a> {
    pub template: &'a Template,
    pub settings: &'a Settings,
    /// `None` for a plan.
    pub options: Option<&'a Options>,
    pub ledger: Ledger<'a>,
    pub pace: Pace<'a>,
    pub overlaps: Overlaps,
}

struct Job<'a> {
    bundle: &'a Path,
    opened: Arc<(Evidence, Run)>,
    turn: Option<u64>,
}

/// What the reading thread has found so far.
#[derive(Default)]
struct Survey<'a> {
    settled: Vec<Item>,
    /// The places of the runs that were taken up. A copy of a bundle must not be judged beside it.
    claimed: HashSet<PathBuf>,
    /// What a service broke off before. It goes last, so that one input which is always rejected holds up no other.
    deferred: Vec<(&'a Path, Vec<Option<u64>>)>,
}

impl Work<'_> {
    pub fn run_all(&self, bundles: &[PathBuf], progress: &dyn Progress) -> Vec<Item> {
        progress.start(bundles.len() as u64);
        let ((queue, jobs), (done, finished)) = (mpsc::sync_channel::<Job>(0), mpsc::channel());
        let (jobs, mut survey) = (Mutex::new(jobs), Survey::default());
        thread::scope(|scope| {
            // The workers own the receiver, so that the reading thread does not wait for ever if they all panic.
            let jobs = Arc::new(jobs);
            for _ in 0..self.settings.jobs.get() {
                let (jobs, done) = (jobs.clone(), done.clone());
                scope.spawn(move || {
                    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
                    std::iter::from_fn(next).for_each(|job| _ = done.send(self.judge(&job)));
                });
            }
            drop(jobs);
            let start = move |job| _ = queue.send(job);
            for bundle in bundles {
                if let Err(error) = self.take_up(bundle, &mut survey, &start) {
                    survey.settled.push(Item::new(bundle, None, Outcome::Refused(error)));
                }
                progress.advance(1);
            }
            for (bundle, turns) in std::mem::take(&mut survey.deferred) {
                match (!self.pace.must_stop()).then(|| self.open(bundle)) {
                    Some(Ok(opened)) => {
                        turns.into_iter().for_each(|turn| start(Job { bundle, opened: opened.clone(), turn }))
                    }
                    Some(Err(error)) => survey.settled.push(Item::new(bundle, None, Outcome::Refused(error))),
                    None => survey
                        .settled
                        .extend(turns.into_iter().map(|turn| Item::new(bundle, turn, Outcome::NotStarted))),
                }
            }
        });
        survey.settled.extend(finished.try_iter());
        survey.settled
    }

    fn take_up<'b>(&self, bundle: &'b Path, survey: &mut Survey<'b>, start: &dyn Fn(Job<'b>)) -> Result<()> {
        if let Some(original) = self.overlaps.copy_of(bundle) {
            survey.settled.push(Item::new(bundle, None, Outcome::Copy(original.to_owned())));
            return Ok(());
        }
        let manifest = Manifest::read(bundle)?;
        if !survey.claimed.insert(self.ledger.place(&manifest, None)) {
            return Err(Error::refused("another bundle of the corpus has the same run and attempt"));
        }
        let is_interrupted = self.pace.must_stop() && self.pace.state().stop == Some(Stop::Interrupted);
        let mut opened = (self.template.each_turn && !is_interrupted).then(|| self.open(bundle)).transpose()?;
        let turns = match &opened {
            Some(opened) => opened.1.turns_with_work().into_iter().map(Some).collect(),
            None => vec![None],
        };
        let mut deferred = Vec::new();
        for turn in turns {
            let outcome = match self.ledger.earlier(&manifest, turn) {
                _ if self.template.each_turn && turn.is_none() => Outcome::NotStarted,
                Earlier::Proposed(folder) => Outcome::ProposedBefore(folder),
                Earlier::Failed(folder) if !self.settings.retry_failed => Outcome::FailedBefore(folder),
                Earlier::Unjudged => {
                    deferred.push(turn);
                    continue;
                }
                _ if opened.is_none() && self.pace.must_stop() => Outcome::NotStarted,
                _ => {
                    let opened = match &opened {
                        Some(opened) => opened.clone(),
                        None => opened.insert(self.open(bundle)?).clone(),
                    };
                    match self.ledger.of_same_steps(&manifest, turn, || opened.1.steps_digest(turn))? {
                        Some(folder) => Outcome::ProposedBefore(folder),
                        None => {
                            start(Job { bundle, opened, turn });
                            continue;
                        }
                    }
                }
            };
            survey.settled.push(Item::new(bundle, turn, outcome));
        }
        survey.deferred.extend((!deferred.is_empty()).then_some((bundle, deferred)));
        Ok(())
    }

    fn judge(&self, job: &Job) -> Item {
        let mut item = Item::new(job.bundle, job.turn, Outcome::NotStarted);
        if let Err(error) = self.try_until_settled(job, &mut item) {
            item.outcome = Outcome::Refused(error);
        }
        item
    }

    /// Each try is a judgment of its own, of one call.
    fn try_until_settled(&self, job: &Job, item: &mut Item) -> Result<()> {
        let (evidence, run) = &*job.opened;
        let place = self.ledger.place(evidence.manifest(), job.turn);
        let secrets = if self.settings.allow_secrets { Secrets::Shown } else { Secrets::Masked };
        let mut tries = 0;
        while self.pace.wait() {
            tries += 1;
            let number = self.ledger.last_number(&place).saturating_add(tries);
            let request = self.template.numbered_request(evidence, job.turn, number)?;
            let case = Case::of_run(evidence, run, &request, secrets)?;
            (item.events, item.masked_secrets) = (Some(case.events()), case.masked_secrets());
            let Some(options) = self.options else {
                item.outcome = Outcome::Planned(case.characters());
                break;
            };
            let folder = place.join(number.to_string());
            let judged = case.judge_with_files(&folder, options, &[(REQUEST, &request.canonical())]);
            let again = self.pace.account(judged.as_ref().ok(), tries);
            item.outcome = Outcome::Judged(Box::new(judged?), folder);
            if !again {
                break;
            }
        }
        Ok(())
    }

    fn open(&self, bundle: &Path) -> Result<Arc<(Evidence, Run)>> {
        let evidence = Evidence::open(bundle)?;
        let run = Run::among(&evidence, &self.overlaps)?;
        Ok(Arc::new((evidence, run)))
    }
}
