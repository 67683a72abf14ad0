//! `verify`: everything under some paths, each record with the companions that it names.

mod account;
mod attempts;
mod chains;
pub(super) mod codes;
mod finder;
mod large_sets;
mod notes;
mod runs;
mod seal;
mod selections;

use std::path::{Path, PathBuf};

use ebo_contracts::__private::{EditReport, Reading};
use ebo_contracts::records::ebo::{BehaviorAssertion, Seal, VerificationAccount};
use ebo_contracts::{Context, Contract, Finding, Report, Severity, Valid};
use ebo_host::store;
pub use seal::Expected;

use self::chains::Chains;
use self::notes::Notes;
use super::context::with_context;
use crate::calibration::{Remap, refuse_output};
use crate::inventory::{Found, Inventory, Judgments, Origin, without_citations};
use crate::{Clock, Progress, Result};

/// How a study is verified.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// Makes an absent companion a warning, as for a study that was published without its logs.
    pub allow_missing: bool,
    /// The seal that the study must have.
    pub expected: Option<Expected>,
    /// A new file for the seal, which is written only if the study is verified.
    pub seal_file: Option<PathBuf>,
    /// Where the folders that a selection names have been moved to.
    pub remap: Remap,
    /// Your own contracts, beside the built-in ones.
    pub own_contracts: Vec<Contract>,
    /// The repository in which SDAQF's references resolve.
    pub root: Option<PathBuf>,
    /// The time at which expiry is judged.
    pub clock: Clock,
}

/// What [`verify`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    /// What was not read, and then a report for each record, in the order of the paths.
    pub found: Vec<Found>,
    /// The counts, and the verdict: `account.verified`.
    pub account: VerificationAccount,
    /// Absent unless every path was read and every record is valid.
    pub seal: Option<Valid<Seal>>,
}

impl Verified {
    /// Each way in which the study differs from the expected one, as a finding.
    pub fn differences(&self) -> impl Iterator<Item = Finding> {
        self.account.differences.iter().map(|how| Finding::new(codes::UNEXPECTED_SEAL, Severity::Error, "", how))
    }
}

/// Validates every record under `paths`, follows every binding down to the bytes of the logs, and seals the whole.
///
/// ```
/// # let study = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/study");
/// let verified = ebo::check::verify(&[study], &Default::default(), &())?;
/// assert!(verified.account.verified);
/// println!("{:?}", verified.account.seal);
/// # Ok::<(), ebo::Error>(())
/// ```
///
/// # Errors
///
/// If `root` is no folder, or the seal's file exists or cannot be written. An invalid study is no error: see `account`.
pub fn verify(paths: &[impl AsRef<Path>], options: &VerifyOptions, progress: &dyn Progress) -> Result<Verified> {
    if let Some(file) = &options.seal_file {
        refuse_output(file)?;
    }
    let paths: Vec<_> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
    let (mut study, mut found) = Inventory::load(
        &paths,
        Reading { own_contracts: &options.own_contracts, ..Reading::default() },
        without_citations,
    );
    large_sets::check(&mut study)?;
    // A folder that cannot be searched at all is among what was found already.
    if let Ok(corpus) = study.corpus(&paths) {
        Inventory::note_left_out(&corpus, &mut found);
        found.extend(Inventory::without_manifest(&corpus));
    }
    let is_complete = !study.is_empty() && !found.iter().any(|found| matches!(found, Found::Unreadable(_)));
    let notes =
        with_context(options.clock, options.root.as_deref(), |context| follow(&study, options, context, progress))?;
    found.extract_if(.., |found| matches!(found, Found::Skipped)).take(notes.raw_files).for_each(drop);
    let reports = notes.into_reports(&study);

    let listing = seal::of(&study, &paths);
    let differences = options.expected.as_ref().map(|expected| expected.differences(&listing));
    let seal = (is_complete && reports.iter().all(Report::is_valid)).then(|| Valid::new(listing)).transpose()?;
    let account = account::of(&study, &reports, seal.as_deref(), differences.unwrap_or_default());
    if let Some((file, seal)) = options.seal_file.as_ref().zip(seal.as_ref()).filter(|_| account.verified) {
        store::write_new(file, seal.canonical().as_bytes())?;
    }

    for (entry, report) in study.iter().zip(reports) {
        found.push(Found::report(entry.place.clone(), report.with_digest(&entry.record)));
    }
    Ok(Verified { found, account, seal })
}

/// Follows every binding.
fn follow(study: &Inventory, options: &VerifyOptions, context: Context<'_>, progress: &dyn Progress) -> Result<Notes> {
    let chains = Chains::find(study, if options.allow_missing { Severity::Warning } else { Severity::Error });
    let sources = selections::Sources::find(study, &options.remap)?;
    let mut notes = chains.check_without_runs(context, options.root.as_deref());
    let (of_runs, candidates) = runs::check(&chains, &sources, context, progress);
    notes.append(of_runs);
    note_unfinished(study, &mut notes);
    notes.append(sources.check(&chains, candidates, context));
    Ok(notes)
}

fn note_unfinished(study: &Inventory, notes: &mut Notes) {
    let judgments = Judgments::of(study);
    for (index, entry) in study.iter().enumerate() {
        if entry.record.get::<BehaviorAssertion>().is_some_and(|it| judgments.origin(it.digest()) == Origin::Unfinished)
        {
            let message = "no judgment binds this assertion, so it is not counted".to_owned();
            notes.finding(study, index, (codes::UNFINISHED_JUDGMENT, Severity::Warning), "", message);
        }
    }
}
