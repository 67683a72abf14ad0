//! `ebo assertions validate`.

use std::path::{Path, PathBuf};

use ebo_contracts::__private::{Inspected, Reading, counted, printable};
use ebo_contracts::records::ebo::{BehaviorAssertion, BehaviorReview, BehaviorVocabulary};
use ebo_contracts::{Record, Valid};
use ebo_host::read::read_bytes;
use serde_json::json;

use crate::cli::output::{Format, print};
use crate::cli::{Outcome, Verdict};
use crate::evidence::Evidence;
use crate::output::json_line;
use crate::{Error, ErrorKind, Result, read_record};

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The folder of a captured or imported run
    bundle: PathBuf,
    /// An ebo.behavior-assertion/v1 about that run
    assertion: PathBuf,
    /// An ebo.behavior-review/v1 of that assertion
    review: Option<PathBuf>,
    /// An ebo.behavior-vocabulary/v1 to use in place of the built-in one
    #[arg(long, value_name = "FILE")]
    vocabulary: Option<PathBuf>,
    /// A sentence, or one JSON object with each citation's resolution
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    match validate(arguments) {
        Ok(success) => print(success)?,
        Err(error) if arguments.format == Format::Json && error.kind() == ErrorKind::Refused => {
            print(json_line(&json!({ "valid": false, "error": error.to_string(), "findings": error.findings() })))?;
            return Ok(Verdict::No);
        }
        Err(error) => return Err(error),
    }
    Ok(Verdict::Yes)
}

/// What to print if the assertion and its review are valid.
fn validate(arguments: &Arguments) -> Result<String> {
    let assertion = Source::<BehaviorAssertion>::read(&arguments.assertion)?;
    let review = arguments.review.as_deref().map(Source::<BehaviorReview>::read).transpose()?;
    let vocabulary = arguments.vocabulary.as_ref().map(read_record::<BehaviorVocabulary>).transpose()?;
    let evidence = Evidence::open(&arguments.bundle)?;
    let grounded = match &vocabulary {
        Some(vocabulary) => evidence.ground_with(&assertion.record, vocabulary),
        None => evidence.ground(&assertion.record),
    };
    let grounded = grounded.map_err(|error| assertion.locate(&error))?;
    let confirmed = match &review {
        Some(review) => grounded.confirm(&review.record).map_err(|error| review.locate(&error))?.is_some(),
        None => false,
    };

    let state = review.as_ref().map_or("unreviewed", |review| review.record.state.as_str());
    let (id, citations) = (&assertion.record.id, grounded.citations());
    if arguments.format == Format::Text {
        let (id, count) = (printable(id), citations.len());
        return Ok(format!("Validated behavior assertion \"{id}\" ({}; review={state}).", counted(count, "citation")));
    }
    let citations = citations.iter().map(|cited| {
        json!({
            "eventId": cited.event.id,
            "nativeReference": cited.event.source.native_reference,
            "resolution": {
                "runId": evidence.run_id(),
                "attemptId": evidence.attempt_id(),
                "digest": cited.digest.to_string(),
            },
        })
    });
    let result = json!({
        "valid": true,
        "id": id,
        "digest": assertion.record.digest().to_string(),
        "citations": citations.collect::<Vec<_>>(),
        "review": state,
        "confirmed": confirmed,
    });
    Ok(json_line(&result))
}

/// A record with the bytes that it came from, so that a later finding can be given its line.
struct Source<'a, T> {
    path: &'a Path,
    bytes: Vec<u8>,
    record: Valid<T>,
}

impl<'a, T: Record> Source<'a, T> {
    fn read(path: &'a Path) -> Result<Self> {
        let bytes = read_bytes(path)?;
        let record = ebo_contracts::parse(&bytes).map_err(|invalid| Error::in_file(path, invalid.findings()))?;
        Ok(Self { path, bytes, record })
    }

    fn locate(&self, error: &Error) -> Error {
        Error::in_file(self.path, Inspected::new(&self.bytes, &Reading::default()).place(error.findings().to_vec()))
    }
}
