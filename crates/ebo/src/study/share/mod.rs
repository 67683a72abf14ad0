//! A copy of a study for other people: its verdicts, reviews, counts and digests, and no log.

mod mask;
mod redact;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use ebo_contracts::Valid;
use ebo_contracts::records::ebo::{NamedCount, Seal, SharedStudy, StudyGrouping, StudySettings};
use ebo_host::store::Staged;
use ebo_host::{shown, store};

use super::facts::{Gathered, Origin, gather};
use super::folder::{SEAL_FILE, SETTINGS_FILE};
use super::report::{report_on, report_page};
use crate::calibration::refuse_output;
use crate::check::{VerifyOptions, verify};
use crate::{Error, Progress, Result, read_record};

const COPY_FILE: &str = "shared-study.json";
const PAGE_FILE: &str = "report.html";

/// What a copy keeps.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShareOptions {
    /// Keeps no prose: no reason of the judge or a reviewer, and no question of your own.
    pub no_text: bool,
    /// More names to mask, beside the reviewers' and those that home folders and addresses give away.
    pub names: Vec<String>,
    /// How the study is verified first.
    pub verify: VerifyOptions,
}

/// A copy, and what was masked in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shared {
    /// The record that the copy consists of.
    pub record: Valid<SharedStudy>,
    /// By kind, each thing that was masked, and how often. It is for the owner: the copy has only the counts.
    /// Secrets are counted under the empty text.
    pub masked: BTreeMap<&'static str, BTreeMap<String, u64>>,
}

/// Verifies `study`, and writes a copy of it with its report to the new folder `destination`.
///
/// ```
/// # let study = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/study"));
/// # let scratch = tempfile::tempdir()?;
/// # let copy = scratch.path().join("copy");
/// let options = ebo::study::ShareOptions::default();
/// let shared = ebo::study::share(study, &copy, &options, &())?;
/// assert_eq!(ebo::study::check_share(study, &copy, &options, &())?, shared.record.seal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the study does not verify, or `destination` exists or lies in it.
pub fn share(study: &Path, destination: &Path, options: &ShareOptions, progress: &dyn Progress) -> Result<Shared> {
    refuse_output(destination)?;
    if store::refuse_inside(destination, [study]).is_err() && study.exists() {
        let (destination, study) = (shown(destination), shown(study));
        return Err(Error::refused(format!(
            "{destination} lies inside {study}, and would change its seal; choose another place"
        )));
    }
    let shared = copy_of(study, options, progress)?;
    let staged = Staged::beside(destination)?;
    staged.write(COPY_FILE, format!("{}\n", shared.record.canonical()).as_bytes())?;
    staged.write(PAGE_FILE, page_of(&shared.record, study)?.as_bytes())?;
    staged.publish()?;
    Ok(shared)
}

/// Proves that the copy in the folder `copy` came from `study`, by making it again. It gives the study's seal.
///
/// The study must be as it was when it was shared, and `options.names` the same.
///
/// # Errors
///
/// `Refused`, with the cause, if the copy is not what the study gives.
pub fn check_share(study: &Path, copy: &Path, options: &ShareOptions, progress: &dyn Progress) -> Result<String> {
    let given = read_record::<SharedStudy>(copy.join(COPY_FILE))?;
    let fresh = copy_of(study, &ShareOptions { no_text: !given.has_text, ..options.clone() }, progress)?.record;
    // The record is the copy, and may be passed on without its page.
    let page_file = copy.join(PAGE_FILE);
    let page = match std::fs::read(&page_file) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        page => Some(page.map_err(|cause| Error::io("read", &page_file, cause))?),
    };
    let fault = if given.seal != fresh.seal {
        format!("it names the seal {}, and the study now has {}", given.seal, fresh.seal)
    } else if given.digest() != fresh.digest() {
        "it was edited, or made with other names to mask or by another version of ebo".to_owned()
    } else if page.is_some() && page != Some(page_of(&fresh, study)?.into_bytes()) {
        format!("its {PAGE_FILE} was edited or written again")
    } else {
        return Ok(fresh.seal.clone());
    };
    Err(Error::refused(format!("{} is not what {} gives: {fault}", shown(copy), shown(study))))
}

fn copy_of(study: &Path, options: &ShareOptions, progress: &dyn Progress) -> Result<Shared> {
    study.metadata().map_err(|cause| Error::io("read", study, cause))?;
    let verified = verify(&[study], &options.verify, progress)?;
    let Some(seal) = verified.seal.filter(|_| verified.account.verified) else {
        let study = shown(study);
        return Err(Error::refused(format!(
            "{study} does not verify, so it has no seal to share; `ebo verify {study}` says why"
        )));
    };
    // `ebo study` keeps its seal in its folder, and that is the one which its owner knows.
    if study.join(SETTINGS_FILE).exists()
        && read_record::<Seal>(study.join(SEAL_FILE)).is_ok_and(|kept| kept.digest != seal.digest)
    {
        let study = shown(study);
        return Err(Error::refused(format!(
            "{study} has changed since it was sealed; `ebo study {study}` seals it again"
        )));
    }
    let Gathered { mut facts, origin } = gather(&[PathBuf::from(study)], progress)?;
    let Origin::Logs(logs) = origin else {
        return Err(Error::refused(format!("{} is a shared copy already; pass the folder on as it is", shown(study))));
    };
    let masked = redact::redact(&mut facts, &logs.projects, &options.names, !options.no_text)?.masked;
    let counts = masked.iter().map(|(kind, things)| NamedCount::new(*kind, things.values().sum::<u64>())).collect();
    let mut sealed: Vec<_> = seal.records.iter().map(|record| record.digest.clone()).collect();
    sealed.sort();
    Ok(Shared { record: Valid::new(SharedStudy::new(&seal.digest, sealed, !options.no_text, counts, facts))?, masked })
}

fn page_of(copy: &SharedStudy, study: &Path) -> Result<String> {
    let by = read_record::<StudySettings>(study.join(SETTINGS_FILE)).map_or(StudyGrouping::Harness, |it| it.grouped_by);
    let report = report_on(Gathered { facts: copy.facts.clone(), origin: Origin::Copy(copy.seal.clone()) }, by, None)?;
    report_page(&report)
}
