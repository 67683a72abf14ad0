//! A whole study in one folder, which each call brings up to date.

mod judging;
mod layout;
mod outcome;
mod rounds;
mod settings;

use std::path::Path;

use ebo_contracts::records::ebo::{NamedCount, Seal, StudySettings};
use ebo_host::store::Lock;
use ebo_host::{shown, store};

use self::judging::judge_runs;
use self::layout::{JUDGMENTS, LOCK_FILE, REPORT_PAGE, REVIEW_PAGE, RUNS};
pub(super) use self::layout::{SEAL_FILE, SETTINGS_FILE};
pub use self::outcome::{Outcome, Plan, PlannedQuestion};
use self::rounds::Rounds;
pub use self::settings::{Judge, Options};
use super::facts::gather;
use super::report::{report_on, report_page, write_report};
use crate::check::{Expected, VerifyOptions, verify};
use crate::evidence::{Corpus, import, refuse_inside_bundle};
use crate::judge::corpus::Stop;
use crate::{Error, Progress, Result, judge, read_record};

/// Begins the study in `folder`, or goes on with it: imports the new logs, records saved reviews, judges what is not
/// judged yet, extends the sample, writes the review page and the report, and seals the whole.
///
/// No model is called before `approve` has seen the [`Plan`] and has said how to reach it. If it gives `None`, the
/// calls wait for another time, and the rest is done.
///
/// ```
/// # let logs = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/logs");
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path().join("study");
/// let mut options = ebo::study::Options::default();
/// options.logs.push(logs.into());
/// let outcome = ebo::study::run(&folder, &options, |_plan| Ok(Some(Default::default())), &())?;
/// assert!(outcome.is_sound());
/// println!("{}", outcome.next_step());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the folder holds no study and no logs are given, no log is found, another process is at work there, or a file
/// cannot be written. A failed judgment or a refused review is no error: see the [`Outcome`].
pub fn run(
    folder: &Path,
    options: &Options,
    approve: impl FnOnce(&Plan) -> Result<Option<judge::Options>>,
    progress: &dyn Progress,
) -> Result<Outcome> {
    refuse_inside_bundle(folder)?;
    // Wrong options are refused before the folder is made. Only under the lock are the saved ones sure to stay.
    settings::updated(folder, options)?;
    let busy = || Error::cannot_run(format!("another command is at work in {}", shown(folder)));
    let _lock = Lock::attempt(&folder.join(LOCK_FILE))?.ok_or_else(busy)?;
    let settings = settings::updated(folder, options)?;
    let mut outcome =
        Outcome { folder: folder.to_owned(), has_question: !settings.questions.is_empty(), ..Outcome::default() };

    settings::save(folder, &settings)?;
    import_logs(folder, &settings, &mut outcome, progress)?;
    let mut rounds = Rounds::read(folder)?;
    rounds.record(&options.saved_reviews, &mut outcome);
    judge_runs(folder, &settings, options, approve, &mut outcome, progress)?;
    if outcome.stop == Some(Stop::Interrupted) {
        return Ok(outcome);
    }
    // A batch that a failing service cut short is drawn from once it is whole.
    if !matches!(outcome.stop, Some(Stop::Backend(_) | Stop::CannotWrite)) {
        outcome.drawn = rounds.extend(settings.review, options.clock, progress)?;
    }
    (outcome.sampled, outcome.waiting) = rounds.count()?;
    if outcome.sampled > 0 {
        store::replace(&folder.join(REVIEW_PAGE), rounds.page(progress)?.as_bytes())?;
    }
    report(folder, &settings, &mut outcome, progress)?;
    seal(folder, options, &mut outcome, progress)?;
    Ok(outcome)
}

fn import_logs(folder: &Path, settings: &StudySettings, outcome: &mut Outcome, progress: &dyn Progress) -> Result<()> {
    let runs = folder.join(RUNS);
    for logs in settings.logs.iter().map(|logs| folder.join(logs)) {
        if matches!(logs.try_exists(), Ok(false)) {
            outcome.missing_logs.push(logs);
            continue;
        }
        let report = import::folder(&logs, &runs, &import::Options::default(), progress)?;
        outcome.imported += report.imported.len();
        outcome.skipped.extend(report.skipped);
    }
    if !runs.exists() || Corpus::find(&runs)?.current().is_empty() {
        return Err(Error::cannot_run("no agent's log was found; name a folder that holds some with --logs PATH"));
    }
    Ok(())
}

fn report(folder: &Path, settings: &StudySettings, outcome: &mut Outcome, progress: &dyn Progress) -> Result<()> {
    let mut gathered = gather(&[folder.to_owned()], progress)?;
    // The page may be sent, so it names no folder above the study's.
    let facts = &mut gathered.facts;
    let paths =
        facts.runs.iter_mut().map(|it| &mut it.bundle_root).chain(facts.assertions.iter_mut().map(|it| &mut it.path));
    for path in paths {
        *path =
            Path::new(&*path).strip_prefix(folder).map_or(path.clone(), |below| below.to_string_lossy().into_owned());
    }
    let skipped = outcome.skipped.len() as u64;
    facts
        .set_aside
        .extend((skipped > 0).then(|| NamedCount::new("files among the logs that were not imported", skipped)));
    let report = report_on(gathered, settings.grouped_by, None)?;
    write_report(&folder.join(REPORT_PAGE), &report_page(&report)?)?;
    outcome.report = Some(report);
    Ok(())
}

/// A new seal must not hide that evidence under the old one was changed.
fn seal(folder: &Path, options: &Options, outcome: &mut Outcome, progress: &dyn Progress) -> Result<()> {
    let file = folder.join(SEAL_FILE);
    let expected = read_record::<Seal>(&file).ok().map(Expected::Listing);
    let verified =
        verify(&[folder], &VerifyOptions { expected, clock: options.clock, ..VerifyOptions::default() }, progress)?;
    let is_of_evidence = |difference: &String| {
        let (how, path) = difference.split_once(": ").unwrap_or_default();
        how != "added" && [RUNS, JUDGMENTS].iter().any(|part| Path::new(path).starts_with(part))
    };
    outcome.changed = verified.account.differences.into_iter().filter(is_of_evidence).collect();
    if let Some(seal) = verified.seal {
        store::replace(&file, seal.canonical().as_bytes())?;
        outcome.seal = Some(seal.digest.clone());
    }
    Ok(())
}
